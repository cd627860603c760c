//! Quoting other programs: their output, and their failures, which are not the solution's.

use anyhow::anyhow;
use gridiff_harness::check::{Culprit, HelperFault, Unusable};

/// A program's text without the control characters that would act on a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && letter != '\n' && letter != '\t' {
            printable.extend(letter.escape_debug());
        } else {
            printable.push(letter);
        }
    }
    printable
}

pub(crate) fn helper_fault(HelperFault { culprit, failure, text }: &HelperFault) -> anyhow::Error {
    const MOST_LINES: usize = 40;
    if *culprit == Culprit::Runner {
        return anyhow!("{}", failure.detail);
    }
    anyhow!(
        "the {} failed, so this says nothing about the solution: {}\non this input:\n{}",
        culprit.name(),
        printable(&failure.detail),
        excerpt(text, MOST_LINES)
    )
}

pub(crate) fn unusable(unusable: Unusable) -> anyhow::Error {
    match unusable {
        Unusable::Excluded(objection) => {
            anyhow!("it breaks a promise of the puzzle: {}", printable(&objection))
        }
        Unusable::Trouble(cause) => helper_fault(&cause),
    }
}

/// The first lines of a program's output, safe to print.
pub(crate) fn excerpt(output: &str, most_lines: usize) -> String {
    let shown: Vec<_> = output.lines().take(most_lines).map(cut_to_width).collect();
    let mut excerpt = printable(&shown.join("\n"));
    if output.lines().nth(most_lines).is_some() {
        excerpt += " …";
    }
    excerpt
}

fn cut_to_width(line: &str) -> String {
    const WIDTH: usize = 200;
    match line.char_indices().nth(WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}
