//! Puts back the subscripts and the powers that copying from a browser flattens.

use regex_lite::{Captures, Regex};

use crate::statement::patterns::regex;

/// A number that is taken for a power, though it may have been meant as it stands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RestoredPower {
    pub(crate) flat: String,
    pub(crate) power: String,
}

/// Writes `105` as `10^5` and `231` as `2^31`, and adds each change to `changes`.
pub(crate) fn restore_powers(text: &str, changes: &mut Vec<RestoredPower>) -> String {
    let pattern =
        regex!(r"(?<before>[\d,.]\d*)?\b(?:10(?:[2-9]|1[0-8])|2(?:3[0-2]|6[0-4]))\b(?<after>,\d{3}|\.\d)?");
    let restore = |found: &Captures| {
        let flat = found[0].to_string();
        let is_in_longer_number = found.name("before").is_some() || found.name("after").is_some();
        if is_in_longer_number {
            return flat;
        }
        let base = if flat.starts_with("10") { "10" } else { "2" };
        let power = format!("{base}^{}", &flat[base.len()..]);
        changes.push(RestoredPower { flat, power: power.clone() });
        power
    };
    pattern.replace_all(text, restore).into_owned()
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
        let arrays = found(regex!(r"\b([a-zA-Z]+)\d"));
        let sizes = found(regex!(r"\b([a-zA-Z])\b"));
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
            let after = &sentence[found.get(0).expect("a match has a whole").end()..];
            let is_english = regex!("^(an|as|at|am|is|in|it|on)$").is_match(&found[0])
                && regex!("^ [a-zA-Z]").is_match(after);
            if is_english { found[0].to_string() } else { format!("{}_{{{}}}", &found[1], &found[2]) }
        };
        self.in_sentence.replace_all(sentence, subscript).into_owned()
    }
}
