//! The wordings by which a statement says that more than one output is right.

use super::patterns::{any_wording, regex};

/// Whether the sentence leaves the choice of an answer to the solution.
pub(super) fn allows_any(sentence: &str) -> bool {
    let wordings = [
        regex!(
            r"(?i)\b(print|output|return|find|report|construct|choose|give|pick|write)(ing|s)?( out)? (any|whichever|whatever|an arbitrary|an example)\b"
        ),
        regex!(r"(?i)\b(print|output|return)(ing)? either( of them| one)?\.?$|^construct an? "),
        regex!(
            r"(?i)\b(print|output|return|find|construct|show) (only )?one\b( such| of (them|these|those|the (\w+ )?(answers|solutions|ways))| way| possible|\.|$)"
        ),
        any_wording![
            r"\bany\b.* ((is|are|be) (accepted|acceptable|allowed to be printed|considered correct)|will do)",
            r"\bany of them (may|can) be|\bany (such|correct|valid|suitable) ",
        ],
        any_wording![
            r"\b(also|both) (be )?(an? )?(accepted|acceptable|(considered )?correct|(valid|possible) (answer|output|solution)s?)\b",
            r"\b(another|other) (correct|valid|possible) (answer|output|solution)",
        ],
        regex!(
            r"(?i)\b(all|every) (valid|correct|such) (answers?|solutions?|outputs?) (is|are|will be) accepted"
        ),
        regex!(
            r"(?i)^(print|output) an? (index|position|divisor|pair|vertex|cell|point) (of an?|such|that|with|where|whose)\b"
        ),
        regex!(r"(?i)^(multiple|several) (answers|solutions) (are|may)|\baccepts (all|any)\b"),
        regex!(r"(?i)\b(ties?|same|equal|order\w*)\b.*\b(arbitrar(y|ily)|does ?n[o']t matter)"),
        regex!("どれを出力|いずれを出力|どれでも|아무거나|아무 것이나|그 중 하나"),
    ];
    (wordings.iter().any(|wording| wording.is_match(sentence)) || waives_optimum(sentence))
        && !ignores_case(sentence)
}

/// Whether its "any" is a part of what is counted or optimized, as in "print the best sum over any valid order".
pub(super) fn asks_for_a_value(sentence: &str) -> bool {
    let value = regex!(
        r"(?i)\b(print|output|return)\b[^.,]* the (number of|maxim|minim|largest|smallest|sum|total)[^.,]* any\b"
    );
    value.is_match(sentence) && !regex!(r"(?i)\b(multiple|several|and|then|in any)\b").is_match(sentence)
}

pub(super) fn waives_optimum(sentence: &str) -> bool {
    regex!(r"(?i)\b(do(es)? ?n[o']t|need not|no need|not required|not necessary)\b.* (minimi[sz]e|maximi[sz]e|be (the )?minim)")
        .is_match(sentence)
}

/// Whether the output section's first sentence asks for one least or greatest whole number on the first line.
pub(super) fn asks_for_optimum_first(sentence: &str) -> bool {
    let wording = regex!(
        r"(?i)\bfirst (output )?line\b.*\b(minim(um|al)|maxim(um|al)|smallest|largest|least|greatest|fewest) (\w+ ){0,2}(number|amount|count|cost|sum|length|size|value)\b"
    );
    let has_more = regex!(r"(?i)\b(two|three|integers|numbers|and|or|real|at least|any|if)\b");
    wording.is_match(sentence) && !has_more.is_match(sentence)
}

/// Whether the sentence says which of several answers is wanted.
pub(super) fn breaks_ties(sentence: &str) -> bool {
    regex!(
        r"(?i)lexicogra|unique|\b(multiple|several|more than one)\b.*\b(print|output|choose|find) (the|one with)\b"
    )
    .is_match(sentence)
}

/// Like [`allows_any`] for a sentence of the story, where "choose any" is a move of a game.
pub(super) fn story_allows_any(sentence: &str) -> bool {
    let is_about_answer = any_wording![
        r"\b(print|output|return|answers?|solutions?|accepted|construct|will do|also (be )?correct)\b",
        r"\bfind (any|one|an example)\b",
        r"\b(ordered|listed|broken|sorted|printed)\b.*arbitrar|出力|출력",
    ];
    allows_any(sentence) && is_about_answer.is_match(sentence)
}

/// Whether a sentence of the output section asks for something to be built.
pub(super) fn asks_for_construction(sentence: &str) -> bool {
    any_wording![
        r"\byour (choice|answer in the following)|\byou (made|constructed|found)",
        r"satisf.*, print (it|them)\b",
        r"\b(print|output) an? (sequence|permutation|string|array|grid|matrix|way|set|tree|graph|pair|arrangement|assignment)\b.*\b(that satisf|satisfying|such that)",
        r"\bprint such\b|exists? such an? .*print",
    ]
    .is_match(sentence)
}

/// Whether the output section as a whole describes something of the solution's own making, and not values that the
/// input decides. It is asked only where the outputs are more than a number.
pub(super) fn describes_construction(section: &str) -> bool {
    const THING: &str = r"permutation|array|sequence|matri(x|ces)|grid|table|string|graph|tree|colou?ring|program|arrangement";
    let signs = [
        // Only what the solution chooses needs limits.
        regex!(r"\((?:[^()]*[,;] ?)?-?\d+ ?[≤<] ?[a-hk-zA-Z][^()≤<]*[≤<][^()]*\)"),
        regex!(
            r"(?i)\b(in|of) your (final )?(solution|picture|colou?ring|graph|tree|array|sequence|set|construction|plan)\b"
        ),
        regex!(&format!(
            r"(?i)\b(print|output) an? (\w+ )?({THING})\b[^.]*\b(which|that|such|of integers from)\b"
        )),
        regex!(&format!(
            r"(?i)\b(possible|impossible|there (is|exists?) (a|no)|does not exist|no such)\b.*\b(print|output)\b[^.]*(\b[a-z] (space.separated |given |distinct )*(integers|numbers|strings|lines)|\b({THING}))\b"
        )),
        regex!(r"(?i)\b(print|output)\b[^.]*\b(two|three|[a-z]) (\w+ )?integers\b[^.—]*\bsuch that\b"),
        regex!(
            r"(?i)\b(shuffled|reordered|rearranged|found (graph|array|sequence|set)|is (a )?permutation of)\b"
        ),
    ];
    let is_decided = any_wording![
        r"\bmodulo\b|\berror\b",
        r"\bth (of them|one|integer|number)\b[^.]*\b(minim|maxim|number of|answer)",
        r"\bin (\w+ )?(increasing|ascending|decreasing|descending|following) order",
    ];
    signs.iter().any(|sign| sign.is_match(section)) && !is_decided.is_match(section)
}

/// Whether a sentence of the story sets the task of finding some one thing, or of arranging the input.
pub(super) fn sets_construction(sentence: &str) -> bool {
    let task = regex!(
        r"(?i)(^|\b(to|please|should|must|help \w+) )((find|build|restore|come up with|generate|create) (an?|some|such an?) (\w+ )?(permutation|array|sequence|matrix|grid|table|string|graph|tree|colou?ring|arrangement|way|set|subset|pair|partition|path|route|order)\b|(rearrange|reorder|shuffle)\b.*\b(so|such) )"
    );
    task.is_match(sentence) && !regex!(r"(?i)\b(number of|how many)\b").is_match(sentence)
}

pub(super) fn allows_any_order(sentence: &str) -> bool {
    any_wording![
        r"\b(print|output|return)\w*\b.* in (any|an arbitrary|arbitrary) order",
        r"order of .*(output|answer|result).* does not matter",
        r"\bin (any|arbitrary) order,? (print|output)",
    ]
    .is_match(sentence)
}

pub(super) fn ignores_case(sentence: &str) -> bool {
    let wording = any_wording![
        r"case.insensitive|not case.sensitive",
        r"\w in any (\(.*\) )?(letter |letters? )?(case|register)",
        r"\bany (letter )?case \(",
        r"\b(either|in|any|both) (an? )?(upper|lower)[- ]*(case)?( letters?)? (or|and) (in )?(upper|lower)",
        r"\barbitrary (letter )?case",
        r"\bcase of .*(letter|answer|word).* (not matter|ignored|arbitrar)",
        r"\bany capitali[sz]ation|\byEs\b.*\b(recogni[sz]ed|accepted)",
    ];
    wording.is_match(sentence)
        && regex!(r"(?i)\b(print|output|answer|judge|checker|yes|write|letter)|insensitive")
            .is_match(sentence)
        && !regex!(r"(?i)\bnot case.insensitive").is_match(sentence)
}
