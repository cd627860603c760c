//! Quoting other programs: their output, and their failures, which are not the solution's.

use anyhow::anyhow;
use gridiff_harness::check::{Culprit, HelperFault, Unusable};

/// A program's text without the control characters that would act on a terminal.
pub(crate) fn printable(text: &str) -> String {
    let is_plain = |letter: char| !letter.is_control() || letter == '\n' || letter == '\t';
    text.chars()
        .flat_map(|letter| if is_plain(letter) { vec![letter] } else { letter.escape_debug().collect() })
        .collect()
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
    const WIDTH: usize = 200;
    let cut =
        |line: &str| line.chars().take(WIDTH).chain(line.chars().nth(WIDTH).map(|_| '…')).collect::<String>();
    let shown: Vec<_> = output.lines().take(most_lines).map(cut).collect();
    printable(&shown.join("\n")) + if output.lines().nth(most_lines).is_some() { " …" } else { "" }
}
