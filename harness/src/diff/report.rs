//! What a red test says.

use std::fmt::Write;

use super::output;
use crate::check::{Culprit, Fault, HelperFault, Unusable, Verdict};
use crate::search::Minimal;

/// The first lines of a text, indented.
pub(super) fn quote(text: &str) -> String {
    const MOST_LINES: usize = 40;
    const MOST_COLUMNS: usize = 300;
    let cut = |line: &str| {
        line.chars().take(MOST_COLUMNS).chain(line.chars().nth(MOST_COLUMNS).map(|_| '…')).collect::<String>()
    };
    let lines =
        text.lines().take(MOST_LINES).map(cut).chain(text.lines().nth(MOST_LINES).map(|_| "…".into()));
    lines.map(|line| format!("    {line}\n")).collect()
}

/// `minimal` is `None` for a case that was stored.
pub(super) fn fault(
    solver: &str,
    Fault { case, expected, failure }: &Fault,
    minimal: Option<Minimal>,
) -> String {
    let what = match failure.verdict {
        Verdict::Crash => "panics",
        Verdict::Flaky => "changes its answer from run to run",
        _ => "is wrong",
    };
    let which = match minimal {
        Some(Minimal::Proved) => "this input, the smallest possible",
        Some(Minimal::Local) => "this input, which no step shrinks further",
        Some(Minimal::Unfinished) => "this input",
        None => "a stored case",
    };
    let [expected, got] = output::contrasted(expected, &failure.printed);
    let mut told =
        format!("{solver} {what} on {which}:\n{}expected:\n{}", quote(&case.text), quote(expected));
    if !failure.printed.is_empty() {
        _ = write!(told, "got:\n{}", quote(got));
    }
    if !failure.detail.is_empty() {
        _ = writeln!(told, "{}", failure.detail);
    }
    told
}

pub(super) fn helper_fault(HelperFault { culprit, failure, text }: &HelperFault) -> String {
    match culprit {
        Culprit::Runner => format!("{}, on:\n{}", failure.detail, quote(text)),
        _ => format!("the {} failed: {}, on:\n{}", culprit.name(), failure.detail, quote(text)),
    }
}

/// `Ok` for an input that only breaks a promise.
pub(super) fn unusable(unusable: Unusable) -> Result<(), String> {
    match unusable {
        Unusable::Excluded(_) => Ok(()),
        Unusable::Trouble(fault) => Err(helper_fault(&fault)),
    }
}
