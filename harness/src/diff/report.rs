//! What a red test says.

use super::output;
use super::role::ClosureRole;
use crate::check::{Culprit, Fault, HelperFault, Verdict};
use crate::search::Minimal;

/// The first lines of a text, indented.
pub(super) fn quote(text: &str) -> String {
    const MOST_LINES: usize = 40;
    const MOST_COLUMNS: usize = 300;
    let mut quoted = String::new();
    let mut lines = text.lines();
    for line in lines.by_ref().take(MOST_LINES) {
        quoted += &match line.char_indices().nth(MOST_COLUMNS) {
            Some((cut, _)) => format!("    {}…\n", &line[..cut]),
            None => format!("    {line}\n"),
        };
    }
    if lines.next().is_some() {
        quoted += "    …\n";
    }
    quoted
}

/// `minimal` is `None` for a case that was stored.
pub(super) fn fault(
    solver: &ClosureRole,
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
        told += &format!("got:\n{}", quote(got));
    }
    if !failure.detail.is_empty() {
        told += &format!("{}\n", failure.detail);
    }
    told
}

pub(super) fn helper_fault(HelperFault { culprit, failure, text }: &HelperFault) -> String {
    match culprit {
        Culprit::Runner => format!("{}, on:\n{}", failure.detail, quote(text)),
        _ => format!("the {} failed: {}, on:\n{}", culprit.name(), failure.detail, quote(text)),
    }
}
