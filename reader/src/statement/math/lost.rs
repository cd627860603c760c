//! Puts back the subscripts and the powers that copying from a browser flattens.

use regex_lite::{Captures, Regex};

use crate::statement::patterns::regex;

/// Writes `105` as `10^5` and `231` as `2^31`. Gives each change too, since the number may have been meant.
pub(crate) fn restore_powers(text: &str) -> (String, Vec<(String, String)>) {
    let mut changes = Vec::new();
    let restored = regex!(r"([\d,.]\d*)?\b(?:(10)([2-9]|1[0-8])|(2)(3[0-2]|6[0-4]))\b(,\d{3}|\.\d)?")
        .replace_all(text, |found: &Captures| {
            let parts: Vec<_> =
                (2..=5).filter_map(|group| found.get(group)).map(|part| part.as_str()).collect();
            if found.get(1).is_some() || found.get(6).is_some() {
                return found[0].to_string();
            }
            changes.push((parts.concat(), parts.join("^")));
            parts.join("^")
        });
    (restored.into_owned(), changes)
}

/// The arrays of an input format whose subscripts are lost, as in `A1 A2 … AN`.
pub(crate) struct Subscripts {
    in_format: Regex,
    in_sentence: Regex,
}

impl Subscripts {
    /// `None` if the format has subscripts, or needs none.
    pub(crate) fn lost_in(format: &str) -> Option<Self> {
        let found = |pattern: &Regex| {
            let mut names: Vec<_> = pattern.captures_iter(format).map(|found| found[1].to_string()).collect();
            names.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
            names.dedup();
            names.join("|")
        };
        let (arrays, sizes) = (found(regex!(r"\b([a-zA-Z]+)\d")), found(regex!(r"\b([a-zA-Z])\b")));
        if arrays.is_empty() || format.contains(['_', '[']) {
            return None;
        }
        let atom = format!(r"(?:\d*(?:{}|[ijk])|\d+)", if sizes.is_empty() { "N" } else { &sizes });
        let part = format!(r"{atom}(?:[−+-]{atom})?");
        let nested = format!(r"(?:(?:{arrays}){atom}|{part})");
        Some(Self {
            in_format: Regex::new(&format!("({arrays})({part}(?:,{nested})*|{nested})")).ok()?,
            in_sentence: Regex::new(&format!(r"\b({arrays})({atom}(?:[−+-]1)?(?:,{atom})*|ij)\b")).ok()?,
        })
    }

    pub(crate) fn restore_format(&self, row: &str) -> String {
        let subscript = |found: &Captures| format!("{}_{{{}}}", &found[1], self.restore_format(&found[2]));
        self.in_format.replace_all(row, subscript).into_owned()
    }

    pub(crate) fn restore_sentence(&self, sentence: &str) -> String {
        let subscript = |found: &Captures| {
            let after = &sentence[found.get(0).map_or(0, |whole| whole.end())..];
            let is_english = regex!("^(an|as|at|am|is|in|it|on)$").is_match(&found[0])
                && regex!("^ [a-zA-Z]").is_match(after);
            if is_english { found[0].to_string() } else { format!("{}_{{{}}}", &found[1], &found[2]) }
        };
        self.in_sentence.replace_all(sentence, subscript).into_owned()
    }
}
