//! What a statement says a second time, after "i.e." or the like. It is often the more exact version.

use crate::statement::patterns::regex;

const MARKER: &str = r"(?:i\. ?e\.|that is\b|in other words|(?:more )?formally)";

/// Whether the whole sentence says again what the one before it says.
pub(super) fn is_restatement(sentence: &str) -> bool {
    regex!(&format!("(?i)^{MARKER},")).is_match(sentence)
}

/// What stands before the marker, and what stands after it.
pub(super) fn split_restatement(sentence: &str) -> Option<(&str, &str)> {
    let found = regex!(&format!(r"(?i)^(?:(.*?)(?:,| \() ?)?{MARKER},? (.*?)\)?\.?$")).captures(sentence)?;
    Some((found.get(1).map_or("", |before| before.as_str()), found.get(2)?.as_str()))
}

/// The sentence without its restatements and examples in brackets.
pub(super) fn without_restatements(sentence: &str) -> String {
    regex!(&format!(r"(?i) ?\(({MARKER}|e\. ?g\.)([^()]|\([^()]*\))*\)")).replace_all(sentence, "").into()
}
