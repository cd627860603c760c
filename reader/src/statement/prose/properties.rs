//! The wordings by which a sentence that no grammar reads promises or mentions a property.

use gridiff_harness::input::property::{ACYCLIC, CONNECTED, DISTINCT, PERMUTATION, SIMPLE, SORTED, TREE};

use crate::statement::grammar::Claim::{self, NoLoops, NoRepeatedEdges, Property};
use crate::statement::patterns::{any_wording, regex};

/// A property that a sentence mentions in passing, as in "the edges of the tree".
pub(crate) struct Hint {
    pub(crate) sentence: String,
    pub(crate) property: Claim,
    pub(crate) source: HintSource,
}

/// How sure it is that a hint is about the input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HintSource {
    /// It also speaks of much that is not in the input.
    Story,
    /// A sentence of the input section that explains.
    Explanation,
    /// A sentence that promises the property outright.
    Promise,
}

/// The properties that the sentence promises, if it says nothing else.
pub(super) fn promised(sentence: &str) -> Option<Vec<Claim>> {
    let frame = any_wording![
        r"^(also,? |additionally,? |moreover,? )?((it is|it's|you are)( also)? guaranteed,? that,? |you (may|can) assume that |it is known that |the inputs? (is|are) generated such that )?((for|in) (each|every) test ?case,? )?",
        r",? (i\. ?e\.|that is,).*|, (meaning|which means) .*|\.$",
    ];
    let promise = frame.replace_all(sentence, "");
    if let Some(claims) = claimed(&promise) {
        return Some(claims.into());
    }
    let mut claims = Vec::new();
    for clause in regex!(r",? and (also )?(that )?|; |, (that|the) ").split(&promise) {
        claims.extend(claimed(clause)?);
    }
    Some(claims)
}

fn claimed(clause: &str) -> Option<&'static [Claim]> {
    let wordings: [(_, &[Claim]); _] = [
        (
            regex!(
                r"(?i)^(\S+ ){0,6}(forms?|is|defines?|describes?|specif(y|ies)|represents?|makes?|constitutes?) an? ((valid|correct|undirected|rooted|weighted) )*tree( structure| (on|with) \S+ vertices)?$"
            ),
            &[Property(TREE)],
        ),
        (
            any_wording![
                r"^(any|every|each) \w+ (is reachable|can be reached) from (any|every|each) other\b[^,;]*$",
                r"^(it is possible to|one can|you can) \w+ (from )?(any|every|each) \w+ (to|from) (any|every|each)\b[^,;]*$",
                r"^(it is possible to|one can|you can) \w+ between (any|every|each) (two|pair of) [^,;]*$",
                r"^(\S+ ){1,3}is connected$",
                r"^(for|between) (any|every|each) (two|pair of) [^,;]*, (it is possible to|one can|you can) (get|go|travel)\b[^,;]*$",
                r"^there (is|exists) (a|at least one) (direct or indirect )?(path|route|way)( \([^()]*\))? between (any|every|each) (two|pair of) \w+$",
                r"^((by )?using [^,;]*,? )?(it is possible to|it's possible to|one can|you can) \w+ (from )?(any|every|each|one) \w+ (starting )?(to|from) (any|every|each)\b[^,;]*$",
            ],
            &[Property(CONNECTED)],
        ),
        (
            any_wording![
                r"^(\S+ ){1,3}connect \S+ (distinct|different) pairs of \w+$",
                r"^no (edge|road|link|pair|\(unordered\) pair)( \S+){0,3} (appears|occurs|(is|will be) (given|listed|mentioned))( in the input)? (twice|more than once)( in the input)?$",
                r"^(there is|there can be|there exists) (at most|no more than|not more than) one (\w+ )?\w+ (between|connecting) (any|each|every|a) (two|pair of) \w+$",
                r"^no two \w+ are (connected|linked) (by|with) more than one \w+$",
                r"^no two \w+ (connect|join|link) the same (pair of|two) \w+$",
                r"^there are no (repeated|duplicate|multiple|parallel) \w+( between the same (pair of )?\w+)?$",
                r"^each pair of \w+ (may have|has) at most one (direct )?\w+$",
                r"^(between )?(any|each|every) (two|pair of) \w+,? (is|are|there is|can be) (\w+ed by |\w+ed with )?(at most|no more than) one (\w+ )?\w+$",
            ],
            &[NoRepeatedEdges],
        ),
        (
            any_wording![
                r"^(there is )?no \w+ (connects|connecting|joins|links|goes from|leads from) (an? |any )?\w+ (with|to) itself$",
                r"^(every|each) \w+ (is|will be \w+ed|runs) between two (different|distinct) \w+$",
                r"^(every|each) \w+ (connects|joins) two (different|distinct) \w+$",
                r"^the endpoints of (each|every) \w+ are (different|distinct)$",
            ],
            &[NoLoops],
        ),
        (
            regex!(
                r"(?i)^(the (given )?graph (does ?n[o']t (contain|have)|(contains|has) no)|there are no) (any )?((self-?)?loops (and|or) (no )?(multiple|parallel) edges|(multiple|parallel) edges (and|or) (no )?(self-?)?loops)( in the graph| between the same \w+)?$"
            ),
            &[Property(SIMPLE)],
        ),
        (
            any_wording![
                r"^(all )?(\S+ ){1,6}(are|will be) (all )?(pairwise )?(distinct|different|unique)$",
                r"^all (\S+ ){1,5}(at|on|have) (pairwise )?(distinct|different) \w+( of time)?$",
            ],
            &[Property(DISTINCT)],
        ),
        (
            regex!(
                r"(?i)^no two (given )?\w+ (coincide|match|are (equal|(the |exactly the |the exact )same|identical))$"
            ),
            &[Property(DISTINCT)],
        ),
        (
            regex!(
                r"(?i)^no two (different |distinct )?\w+ (are( \w+)? (at|in|on)|have|share|occupy) the same \w+( \w+ on them)?$"
            ),
            &[Property(DISTINCT)],
        ),
        (
            regex!(
                r"(?i)^(no \w+ (appears|occurs) (twice|more than once)|(each|the same) (\S+ ){1,3}(appears|occurs) (in the (input|list) )?at most once)( in the (input|list))?$"
            ),
            &[Property(DISTINCT)],
        ),
        (
            regex!(
                r"(?i)^(\S+ ){1,5}(are|is) (given|sorted|listed) in (the )?(non-?decreasing|chronological) order( of (their )?\S+)?$"
            ),
            &[Property(SORTED)],
        ),
        (
            regex!(
                r"(?i)^(\S+ ){1,5}(are|is) (given|sorted|listed) in (the )?(strictly )?((increasing|ascending) order( of (their )?\S+)?|order of (strict(ly)? )?increasing( of)? \S+)$"
            ),
            &[Property(SORTED), Property(DISTINCT)],
        ),
    ];

    // These differ from each other, and their values need not.
    if regex!(r"(?i)\b(arrays|strings|sequences|permutations) \S+ and \S+ are\b").is_match(clause) {
        return None;
    }
    let says_more = any_wording![
        r"\b(if|when|unless|except|but|not all|each (line|row)|adjacent|consecutive|neighbou?ring)\b",
        r"\b(sums?|(values|numbers|integers) in (the )?input|and (that|all|the|no|there))\b",
    ];
    let (_, claims) = wordings.iter().find(|(wording, _)| wording.is_match(clause))?;
    if says_more.is_match(clause) { None } else { Some(claims) }
}

/// The properties that the words mention.
pub(super) fn mentioned(words: &str) -> Vec<Claim> {
    let cues = [
        (
            any_wording![
                r"\b(are|is|all|pairwise) (all |pairwise |mutually )?(distinct|different|unique)\b",
                r"\b(distinct|different|unique) (positive |non-?negative )?(integers|numbers|values|points|strings|elements|words|coordinates|positions|heights)\b",
                r"\bno (duplicates?|two .* (same|equal|coincide))\b",
                r"\b(each|every)\b.* (has|have|is given|gets) an? (unique|different|distinct) ",
                r"\bstrictly (increasing|ascending)",
            ],
            DISTINCT,
        ),
        (
            regex!(
                r"(?i)\b(sorted|ascending|increasing|non-?decreasing|chronological|from (the )?(lowest|smallest|least|shortest|earliest) to)\b"
            ),
            SORTED,
        ),
        (regex!(r"(?i)\bpermutations?\b"), PERMUTATION),
        (
            regex!(
                r"(?i)\btree\b|\b\w ?[-−] ?1 (\S+ ){0,2}(roads|edges|paths|corridors|bridges|tunnels|links)\b"
            ),
            TREE,
        ),
        (
            regex!(r"(?i)\bsimple( \w+){0,3} graph|\bat most one (edge|road)|\b(no|without) (self-?)?loops"),
            SIMPLE,
        ),
        (
            any_wording![
                r"\bconnected( \w+){0,3} graph|\b(graph|network) is connected",
                r"\b(from|reach) (any|every|each)\b.* (to|from) (any|every|each|all)\b",
                r"\b(path|route|way|travel|move)\b.* between (any|every|each) (two|pair)",
            ],
            CONNECTED,
        ),
        (regex!(r"(?i)\b(acyclic|no (directed )?cycles?|dag)\b"), ACYCLIC),
    ];
    let counted = regex!(r"(?i)\b((number|amount|count) of|two) (distinct|different|unique)\b");
    let definition = regex!(r"(?i)\bpermutation\b[^.]* is (an? )?(array|sequence)\b.*");
    let words = counted.replace_all(words, "");
    let words = definition.replace_all(&words, "permutation");
    cues.into_iter().filter(|(cue, _)| cue.is_match(&words)).map(|(_, property)| Property(property)).collect()
}
