//! Text that was copied from a browser.

use super::line::{LineStyle, PageLine};
use crate::statement::patterns::regex;

pub(super) fn lines(text: &str) -> Vec<PageLine> {
    let mut text = text.replace('\u{a0}', " ");
    // Of a typeset formula, a browser gives each raised or lowered part a line. A fraction starts with its divisor.
    let scripts = [
        (regex!(" \n′\n "), "'"),
        (regex!(" \n([^\n]+)\n\u{200b}\n "), "_{$1}"),
        (regex!(" \n([^\n ]+)\n "), "^{$1}"),
    ];
    let others = [
        (regex!("\n?\u{e020}\n?="), "≠"),
        // Codeforces ends each formula with a line break.
        (regex!("(\\S)\n( [(a-z—–]|\\)[ .,]|[,.] [a-zA-Z]{2})"), "$1$2"),
        (regex!("∑ ?\n[^\n]+\n[^\n]+\n\u{200b}\n "), "∑"),
        (regex!(" \n([^\n ][^\n]*)\n([^\n]+)\n\u{200b}\n "), "(($2)/($1))"),
    ];
    // The second round is for a script within a script.
    for (pattern, replacement) in scripts.iter().chain(&scripts).chain(&others) {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text.lines().map(|line| PageLine::new(line, LineStyle::Unknown)).collect()
}
