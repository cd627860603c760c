//! The words by which a sentence that no grammar reads is known to promise something, or nothing.

use regex_lite::Captures;

use super::properties;
use crate::statement::patterns::{any_wording, regex};

/// Whether a sentence outside the constraints says outright that it promises something of the input.
pub(super) fn is_promise(sentence: &str) -> bool {
    let promises = [
        regex!(r"(?i)\bguaranteed\b|\b(constraints|we) guarantee\b|not given as (an )?input"),
        regex!(
            r"(?i)\b(may|can) assume\b.*(\b(input|given|always|exists?|distinct|unique|different|valid|answer|solution|never|no|not|all|exactly|least|most)\b|[`$\d])"
        ),
        regex!(
            r"(?i)(cases|inputs?|tests) (is|are) generated|^there is (only|exactly) one\b.*(`|\b(solution|input)\b)"
        ),
        regex!(r"(?i)^in all (the )?(tests|inputs)\b|(같은|동일한) .*없다"),
        regex!(r"(?i)^(you are given|given|this \w+ has)\b[^,]* the following (\w+ )?properties"),
        regex!("保証|보장|항상.*(주어|있다)|경우(만|는 (주어지지|없다))|중복|서로 다르|절댓값"),
    ];
    let is_theorem = any_wording![
        r"\bunder (the|these)( given| problem'?s?)? (constraints|conditions)",
        r"\bwhether\b|^if it is guaranteed",
        r"\b(you|we|he|she|they) (is|are) guaranteed to\b|\ba guaranteed\b",
        r"\bthat are guaranteed to\b",
    ];
    let is_on_a_sample =
        regex!(r"(?i)\b(first|second|third|fourth|last|this) (sample|example|test case)\b|\bin this case\b");
    promises.iter().any(|promise| promise.is_match(sentence))
        && !is_theorem.is_match(sentence)
        && !is_on_a_sample.is_match(sentence)
}

/// Whether the sentence states a limit that only some of the tests keep.
pub(super) fn is_about_subtask(sentence: &str) -> bool {
    any_wording![
        r"\b(worth|for|scoring) (at least )?\$?\d+\$? ?\\?(points|%|percent)",
        r"\d ?\\?%\$? of (the |all )?(test|point|score|input)",
        r"^\W*(sub(task|problem)|group) ?\d|^in (some|half)( of the)? tests",
    ]
    .is_match(sentence)
}

/// Whether a sentence of the input section only tells what a value means or how the input is laid out, if it
/// has no words that restrict.
pub(super) fn explains(sentence: &str) -> bool {
    let wordings = [
        regex!(
            r"(?i)\b(denot|represent|mean|describ|correspond|indicat|specif|signif|defin)(e|es|s|ing|y|ies|ying|ed|ied)?\b"
        ),
        regex!(
            r"(?i)\b(stands? for|shows?|tells?|gives?|numbered|indexed|enumerated|labell?ed|follows?|followed|following|below|above|separated|format)\b"
        ),
        regex!(
            r"(?i)\b(is|are|equals?|equal to) (the|an?) |\b(if|otherwise)\b|\b(test ?cases?|tests|descriptions?|standard input|root)\b"
        ),
        regex!(
            r"(?i)\b(consists? of|contains?|has|takes) (only |a )?\w+ lines?\b| [—–-] |\b(next|then|last)\b.* lines (each )?contains?\b"
        ),
        any_wording![
            r"\bthere are \S+ lines\b|\bone of \w+ (types|kinds)\b",
            r"\bthe (first|last) (\w+ )?(integer|number)\b.*\b(type|either \d or \d)\b",
            r"^\w+ \S+ is [^\s,]+,? and \w+ \S+ is \S+$|^there are \w_\w ",
        ],
        regex!("与えられる|形式|表す|주어진다|의미|나타낸"),
    ];
    wordings.iter().any(|wording| wording.is_match(sentence))
}

/// Whether these words, which no grammar has read, may restrict a value in a way that no hint covers.
pub(super) fn restricts(words: &str) -> bool {
    let innocent = any_wording![
        r"\bif and only if\b|\bformat of (each|every|one)\b",
        r"(\bassume that( \w+){0,4} )?\b(numbered|indexed|enumerated|labell?ed|numbers?|indices)( \w+){0,6} from (1|0|one|zero) (to|through) \S+",
        r"without (the |any )?(quotes|quotation marks|spaces)",
        r"exactly (one space|\w+ lines?)|\bdecimal notation",
        r"\bin (the |this )?format\b|\bnon-?empty\b",
        r"\bpossibly with leading zeroe?s|\b(first and )?only (input |one )?line",
        r"\b(number|amount|count) of( \S+){1,3}",
        r"\b(same|following) (format|way|manner|order|line|form)",
        r"\b(one|1) (line|per)\b|\bnot\b$",
    ];
    let cue = any_wording![
        r"\b(guarantee\w*|assume|always|never|none|neither|only|exactly|at (least|most)|exceed\w*)\b",
        r"\b((less|greater|smaller|larger|more|fewer|longer|shorter) than|up to)\b",
        r"\b((between|from) -? ?\d\S* (and|to|through)|(in|into|within|fits?) (the )?range|ranging)\b",
        r"\b(positive|non-?(negative|zero|increasing)|zeroe?s|odd|even|primes?|coprime|composite)\b",
        r"\b(parity|divisor of|divides|multiples? of|divisible|powers? of (two|2|ten|10)|perfect)\b",
        r"\b(valid|correct|regular|balanced|convex|(counter-?|anti-?)?clockwise|collinear)\b",
        r"\b(palindrom\w+|leading|decimal|format|must (be|not|satisfy|differ|form)|cannot|once|twice)\b",
        r"\b(pairwise|descending|decreasing|equal (length|size|number)|same)\b",
        r"\b(no (two|three|\w+ (is|are|has|have|will))|do(es)? ?n[o']t|half|picture)\b",
        r"[≤<≥>≠/]|이하|이상|넘지|이내|자연수|以下の整数|以上|相異",
    ];
    cue.is_match(&innocent.replace_all(words, ""))
}

/// The words that explain values which have their limits beside them, without those that then restrict nothing.
pub(super) fn beyond_limits(words: &str) -> String {
    let idle = regex!(
        r"(?i)\b(positive|non-?negative|half|cannot|must be \w+(ed|nd|ew)|has to exceed|once (day|week|year))\b|\bif\b.*"
    );
    idle.replace_all(words, "").into()
}

/// Whether the sentence tells what a value means in some case, as in "if t = 1, Bob must leave".
pub(super) fn explains_a_case(sentence: &str) -> bool {
    regex!(r"(?i)^(if|when) \S+ ?[=>] ?\S+(,| then)[^≤<≥>]*$").is_match(sentence)
}

/// Of the words that explain a single number or a case, those that may say what a number is like. The others, as in
/// "the number of palindromes", tell only what it stands for.
pub(super) fn outright_claims(words: &str) -> String {
    let claim = any_wording![
        r"\b(guarantee\w*|assume|always|never|decimal|leading|format|picture)\b",
        r"\b(odd|even|primes?|coprime|composite|parity|multiples? of|divisible|divisor|powers? of \w+|perfect)\b",
        r"\b(is|are|be) (at least|at most|positive)\b",
        r"\bdo(es)? not exceed",
        r"[≤<≥>≠/]",
    ];
    claim.find_iter(words).map(|found| found.as_str()).collect::<Vec<_>>().join(" ")
}

/// The sentence without the brackets that only explain, as in "0 (for a wall) or 1 (for a floor)".
pub(super) fn without_glosses(sentence: &str) -> String {
    let gloss = regex!(r" ?\([A-Za-z][A-Za-z' -]{3,}\)");
    let kept = |found: &Captures| {
        let is_idle = !restricts(&found[0])
            && properties::mentioned(&found[0]).is_empty()
            && !regex!(r"(?i)\b(not?|or|except)\b").is_match(&found[0]);
        if is_idle { String::new() } else { found[0].to_string() }
    };
    gloss.replace_all(sentence, kept).into()
}
