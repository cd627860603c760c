//! Text that was copied from a browser.

use super::headings::{Section, section_of};
use super::line::{LineStyle, PageLine};
use super::typeset::with_formulas_once;
use crate::statement::math::{has_flat_power, restore_sure_powers, shows_exponents};
use crate::statement::patterns::regex;

pub(super) fn lines(text: &str) -> Vec<PageLine> {
    let text = text.replace('\u{a0}', " ");
    let (statement, samples) = text.split_at(start_of_samples(&text));
    let mut text = mended(statement) + &with_cells_apart(samples);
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

fn start_of_samples(text: &str) -> usize {
    let is_above_them = |line: &&str| {
        !matches!(
            section_of(line.trim()),
            Some(Section::Examples | Section::SampleInput | Section::SampleTable)
        )
    };
    text.split_inclusive('\n').take_while(is_above_them).map(str::len).sum()
}

/// Only a copy that shows other signs of typesetting has surely lost its exponents.
fn mended(statement: &str) -> String {
    let has_scripts = regex!(r"\u{200b}\n| \n\d+\n ").is_match(statement) || shows_exponents(statement);
    let once = if statement.contains("\u{200b}\n") { None } else { with_formulas_once(statement) };
    let is_typeset = once.is_some() || statement.contains("≤\u{2009}") || has_flat_power(statement);
    let statement = once.unwrap_or_else(|| statement.into());
    if is_typeset && !has_scripts { restore_sure_powers(&statement) } else { statement }
}

/// In a table of samples, a tab may part the input's last line from the output's first.
fn with_cells_apart(samples: &str) -> String {
    let is_table = |line: &str| section_of(line.trim()) == Some(Section::SampleTable);
    if !samples.lines().any(is_table) {
        return samples.into();
    }
    samples.lines().map(|line| line.replace('\t', if is_table(line) { " " } else { "\n" }) + "\n").collect()
}
