//! The sentences that promise nothing of the input.

use crate::statement::patterns::{any_wording, regex};

/// Whether each of its clauses advises the reader, tells a rule of the story, remarks on the layout, or widens what is
/// allowed.
pub(super) fn promises_nothing(sentence: &str) -> bool {
    let joint = any_wording![
        r"\b(but|however)\b",
        r",? and (is|are|has|have|it is|all|no|their|its|the \w+ (is|are|occur))\b",
        r", (forming|such that)\b",
    ];
    let is_idle =
        |clause| advises(clause) || tells_a_rule(clause) || is_on_the_layout(clause) || permits(clause);
    joint.split(sentence).all(is_idle)
}

fn advises(clause: &str) -> bool {
    let wording = any_wording![
        r"%I64|%lld|\b(fast|faster) (input|i/o|io|read)|\bhacks?\b|\bpretests?\b",
        r"\bit (can|may) be (shown|proved|proven)\b",
        r"\b(use|need)\b.*\b64-bit",
        r"\b(may|might|can|could|does|do)( ?not|n't) fit\b",
        r"^(see|refer to|look at|pay attention|have a look)\b[^,]*\b(samples?|examples?|notes?|illustrations?)\b",
        r"^the input limits for\b|^(an? )?(important )?note\.?$",
        r"^(also|besides|moreover|furthermore|additionally)[,:]?$",
    ];
    wording.is_match(clause)
}

fn tells_a_rule(clause: &str) -> bool {
    let wording = any_wording![
        r"^print\b|^your output\b|^answers? (within|will be accepted)\b|\bwants? to (know|find out)\b",
        r"^[^,]*\bare (mutual|bidirectional|two-way|undirected)( \w+)?\.?$",
        r"^(all|each|every|the)\b[^,]* (is|are) (a )?(one-way|directed|unidirectional)( \w+)?\.?$",
        r"\b(infinite|infinitely|unlimited|optimally|instantly|instantaneous(ly)?|negligible|takes? no time)\b",
    ];
    wording.is_match(clause)
}

fn is_on_the_layout(clause: &str) -> bool {
    let wording = any_wording![
        r"\bnot sep\w+ by spaces|\b(empty|blank) line\b",
        r"^the input consists of \w+ (rows|lines)\.?$|^the first line of the input is$",
        r"\b(type|kind) of (the )?query\b.* is (first given|given first)",
        r"^[^,]*\b(is|are) (given|measured|expressed) in (\w+s|percent)\.?$",
        r"^all (\w+ ){0,4}(values|numbers|inputs)( \w+){0,3} (are|is an) integers?(,? (except|other than)( for)? \w+)?\.?$",
        // A string has only the symbols that are listed, or else those of the samples.
        r"\b(no|not contain( any)?|n't contain( any)?) (other|extra) (characters|symbols)\.?$",
        r"^(each|every) (character|symbol)( of (the|a|this) \w+)? (is|will be) (either |one of )?(an? )?[`'\x22]",
    ];
    wording.is_match(clause)
}

fn permits(clause: &str) -> bool {
    let outright = any_wording![
        r"\bmay not be (distinct|different|unique|sorted)|\bmight not be\b|\bcan differ\b|\bis arbitrary\b",
        r"\b(can|may)\b.* more than once\.?$",
        r"^[^,]*\b(can|may|might) (exceed|be (greater|larger|more) than)\b",
        r"^[^,]*\bin no particular order\.?$",
        r"(\bnot|n't) (necessarily|guaranteed|(have|need) to be)\b|^it is acceptable\b",
    ];
    let unless_restricted = any_wording![
        r"\b(may|might|can|could)( also| possibly| even)? (be|have|contain|coincide|repeat|occur|appear|exist)\b",
        r"\b(may|might|can|could)( also)? (overlap|intersect|equal|consist|connect|start|lie|touch|\w+ the same)\b",
        r"\b(in )?(arbitrary|any) order\b|\b(is|are) (allowed|possible)\b",
    ];
    let restriction = any_wording![
        r"\b(no|not|never|only|most|least|exactly|guaranteed|assume|always|either|represented|reached)\b",
        r"\b(between \d|from \d|up to|exceed|possible to)\b|n't|[≤<≥>≠]",
    ];
    if regex!(r"(?i)\bno (additional|further|other) (constraints|restrictions)|\bno limit on\b")
        .is_match(clause)
    {
        return true;
    }
    // As in "no road can appear more than once" and "it is connected and not necessarily simple".
    let says_more = regex!(r"(?i)(^|\bthat )(no|none|neither)\b|\b(is|are) \w+ and not\b");
    !says_more.is_match(clause)
        && (outright.is_match(clause) || unless_restricted.is_match(clause) && !restriction.is_match(clause))
}
