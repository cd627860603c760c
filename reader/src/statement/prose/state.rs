//! What a sentence promises of a collection that queries change.

use crate::statement::patterns::{any_wording, regex};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StatePromise {
    NotEmpty,
    Present,
    Absent,
    /// A value of the query is at most the number that the collection has.
    WithinSize,
}

impl StatePromise {
    /// `None` unless that is all that the sentence promises.
    pub(crate) fn of(sentence: &str) -> Option<Self> {
        let not_empty = any_wording![
            r"\b(not (be )?|non-?)empty\b",
            r"\bat least one (element|ball|number|integer|value|item)\b",
            r"\bcalls to .* are valid",
        ];
        let absent = any_wording![
            r"\b(not|n't) (yet |already |currently )?(exist|be|contained|present|belong|occur)?\w* ?(in|to) (the |[A-Z]\b)",
        ];
        let present = any_wording![
            r"\b(exists?|existing|contained|present|belongs?|is|be) (in|to) (the |[A-Z]\b)",
            r"\bat least one `?[a-z]`? is\b",
        ];
        let within_size = any_wording![
            r"\b(not greater than|not exceed|at most|(less than )?or equal to) the (current )?(length|size|number of elements)",
            r"\b(length|size) of \S+( \S+)? is at least `?[a-z]\b",
            r"\bhas at least `?[a-z]`? (elements|numbers)",
        ];
        let says_more = any_wording![
            r"\b(distinct|different|unique|sum|path|edge|range|two|after|never|than|equal|odd|even)\b",
            r"\b(minimum|maximum|largest|smallest|greatest|last|top|only)\b (\w+ )?(that|which|in|of)\b",
            r"\b(and|but) (it|its|that|there|the|in|for|[a-z] is)\b",
        ];
        let wordings = [
            (within_size, Self::WithinSize),
            (not_empty, Self::NotEmpty),
            (absent, Self::Absent),
            (present, Self::Present),
        ];
        let (wording, promise) = wordings.into_iter().find(|(wording, _)| wording.is_match(sentence))?;
        if says_more.is_match(&wording.replace(sentence, " ")) { None } else { Some(promise) }
    }
}

/// Whether the story says that there is something before the first query.
pub(super) fn starts_filled(story: &[String]) -> bool {
    let start = regex!(r"(?i)\b(initial(ly)?|at first|(at|in) the (very )?(beginning|start))\b");
    let nothing = regex!(r"(?i)\b(empty|no|nothing)\b");
    story.iter().any(|sentence| start.is_match(sentence) && !nothing.is_match(sentence))
}
