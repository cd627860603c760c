//! Puts back the subscripts and the powers that copying from a browser flattens.

use std::cmp::Reverse;

use anyhow::Context;
use regex_lite::{Captures, Regex};

use crate::statement::patterns::regex;

/// A number that is taken for a power, though it may have been meant as it stands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RestoredPower {
    pub(crate) flat: String,
    pub(crate) power: String,
}

/// Whether it has a number such as `2⋅105`, which nobody writes.
pub(crate) fn has_flat_power(text: &str) -> bool {
    regex!(r"\d ?[⋅·×] ?10\d\b").is_match(text)
}

/// Whether its limits have kept their exponents. One in the title is no formula's, and says nothing of that.
pub(crate) fn shows_exponents(text: &str) -> bool {
    let below_title = regex!(r"^\s*[A-Z]\d?\. .*").replace(text, "");
    let has_raised = regex!(r"[\^⁰¹²³⁴⁵⁶⁷⁸⁹]").is_match(&below_title);
    regex!(r"\$.*\$").is_match(text) || has_raised && !has_flat_power(text)
}

/// Writes `105` as `10^5` and `231` as `2^31`, and adds each change to `changes`.
pub(crate) fn restore_powers(text: &str, changes: &mut Vec<RestoredPower>) -> String {
    // The powers that statements have: 10^2 to 10^18, 2^30 to 2^32, and 2^60 to 2^64. Not those in `1,105` or `105.5`.
    let pattern = regex!(
        r"(?<before>\d[,.]|[\^_]\{?)?\b(?:10(?:[2-9]|1[0-8])|2(?:3[0-2]|6[0-4]))\b(?<after>,\d{3}|\.\d)?"
    );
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

/// The same for a text that is known to have lost its exponents. There, `220` is a power too where it is a strict
/// bound, or where 1 is taken from it.
pub(crate) fn restore_sure_powers(text: &str) -> String {
    let text = restore_powers(text, &mut Vec::new());
    let text = regex!(r"<\s?2([1-6]\d)\b").replace_all(&text, "<2^{$1}");
    let text = regex!(r"\b2([1-6]\d)(\s?[−-]\s?1)\b").replace_all(&text, "2^{$1}$2");

    // The most pairs, whose fraction has lost its line.
    regex!(r"(\w⋅?\(\w[−+]1\))2\b").replace_all(&text, "$1/2").into_owned()
}

/// Writes `a1,…,an` as `a_{1},…,a_{n}` and `ai` as `a_{i}`, in a copy that draws no format. `all` is its whole text.
pub(crate) fn restore_subscripts(sentence: &str, all: &str) -> String {
    let last = regex!(r"([…⋯]|\.\.\.)([,≤<≥>+]?\s?[a-zA-Z]′?)((?:[ij],)?\d?⋅?[a-z](?:[−+-]\d)?)\b");
    let sentence = last.replace_all(sentence, "$1${2}_{$3}");
    let glued = regex!(r"\b([a-z])1([a-z])2\s?([…⋯]|\.\.\.)");
    let sentence = glued.replace_all(&sentence, "${1}_{1}${2}_{2}$3");
    let indexed = regex!(r"(\bof |[_\\]\{?)?\b([a-zA-Z]′?)([ij](?:[−+-]1\b)?(?:,\s?[ij]|,\d)?|ij|\d)\b");
    let restore = |found: &Captures| {
        let before = found.get(1).map_or("", |before| before.as_str());
        let name = &found[2];
        let index = &found[3];
        // An array starts at 1, or as the parents in a tree do at 2.
        let is_array = ["1", "2,…", "2,⋯", &format!("2,{name}3")]
            .iter()
            .any(|start| all.contains(&format!("{name}{start}")));
        let is_square = index == "2" && !is_array;
        if !before.is_empty() && before != "of " || found[0].eq_ignore_ascii_case("hi") && all.contains("Hi ")
        {
            found[0].to_string()
        } else if !is_square {
            format!("{before}{name}_{{{index}}}")
        } else if before.is_empty() {
            // Elsewhere it may be a half.
            found[0].to_string()
        } else {
            format!("{before}{name}^{{2}}")
        }
    };
    indexed.replace_all(&sentence, restore).into_owned()
}

/// The arrays of an input format whose subscripts are lost, as in `A1 A2 … AN`.
pub(crate) struct Subscripts {
    in_format: Regex,
    in_sentence: Regex,
}

/// A pattern such as `AB|A|B` for all that `name` captures. The longest comes first, since the first match wins.
fn any_name(format: &str, name: &Regex) -> String {
    let mut names: Vec<_> = name.captures_iter(format).map(|found| found[1].to_string()).collect();
    names.sort_unstable();
    names.dedup();
    names.sort_by_key(|name| Reverse(name.len()));
    names.join("|")
}

impl Subscripts {
    /// `None` if the format has subscripts, or needs none.
    pub(crate) fn lost_in(format: &str) -> anyhow::Result<Option<Self>> {
        // The `A` of `A1`.
        let arrays = any_name(format, regex!(r"\b([a-zA-Z]+)\d"));
        if arrays.is_empty() || format.contains(['_', '[']) {
            return Ok(None);
        }
        // A letter that stands alone.
        let mut sizes = any_name(format, regex!(r"\b([a-zA-Z])\b"));
        if sizes.is_empty() {
            sizes.push('N');
        }
        // `N`, `2N`, `i` or `12`.
        let atom = format!(r"(?:\d*(?:{sizes}|[ijk])|\d+)");
        // Also `N-1` or `N+M`.
        let sum = format!(r"{atom}(?:[−+-]{atom})?");
        // Also an element, as the `K1` of `A1,K1`.
        let index = format!(r"(?:(?:{arrays}){atom}|{sum})");
        let compiled = |pattern: String| Regex::new(&pattern).context("it has too many names");
        Ok(Some(Self {
            // `AN-1`, `A1,K1` or `AK1`.
            in_format: compiled(format!("({arrays})({sum}(?:,{index})*|{index})"))?,
            // Whole words only: `Ai`, `Ai+1`, `Ai,j` or `Aij`.
            in_sentence: compiled(format!(r"\b({arrays})({atom}(?:[−+-]1)?(?:,{atom})*|ij)\b"))?,
        }))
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
