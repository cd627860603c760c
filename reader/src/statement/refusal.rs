//! The kinds of problem that no input and output describe.

use anyhow::{bail, ensure};

use super::patterns::regex;

/// Fails for a problem whose solution talks to the judge, or is a class with many calls.
pub(super) fn check_kind(page: &str, is_function: bool) -> anyhow::Result<()> {
    let interactive = regex!(
        r"(?i)(^|[^-\w])interactive\W{1,4}(task|problem)|\b(task|problem) is\W{1,4}interactive|(?m)^interaction$|インタラクティブ|인터랙티브"
    );
    ensure!(
        !interactive.is_match(page),
        "this is an interactive problem: its input depends on the solution's output, so none can be generated"
    );
    let calls = regex!(r#"(?m)^Input\s*:?\s*\[\s*"[A-Z]\w+"\s*,\s*"[a-z]\w*".*\n\s*\[\s*\["#);
    if is_function && calls.is_match(page) {
        bail!("this is a design problem, with a class of several methods; gridiff runs a single function");
    }
    Ok(())
}

/// Fails if an argument is made of nodes.
pub(super) fn check_arguments(page: &str, names: &[String]) -> anyhow::Result<()> {
    let is_named = |pattern: &regex_lite::Regex| names.iter().any(|name| pattern.is_match(name));
    let kind = if is_named(regex!(r"^(head\w?|l\d|list\w)$")) && regex!("(?i)linked.list").is_match(page) {
        "a linked list"
    } else if is_named(regex!(r"^root\d?$")) || page.contains("Node.val") {
        "a tree or another structure of nodes"
    } else {
        return Ok(());
    };
    bail!(
        "this problem takes {kind}; gridiff passes only numbers, booleans, strings, characters and lists of these"
    )
}
