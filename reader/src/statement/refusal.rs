//! The kind of problem that no input and output describe.

use anyhow::ensure;

use super::patterns::regex;

/// Fails for a problem whose solution talks to the judge.
pub(super) fn ensure_not_interactive(page: &str) -> anyhow::Result<()> {
    let interactive = regex!(
        r"(?i)(^|[^-\w])interactive\W{1,4}(task|problem)|\b(task|problem) is\W{1,4}interactive|(?m)^interaction$|インタラクティブ|인터랙티브"
    );
    ensure!(
        !interactive.is_match(page),
        "this is an interactive problem: its input depends on the solution's output, so none can be generated"
    );
    Ok(())
}
