//! From the `PUZZLE` argument to a problem.

use std::path::Path;

use anyhow::bail;
use gridiff_puzzles::{BUILTINS, builtin};
use gridiff_runner::problem::Problem;

/// The help for that argument.
pub(crate) const HELP: &str =
    "A statement (.md, .txt or .html), a puzzle file, a problem folder, or a name from `gridiff list`";

/// The same for a command that takes no trusted solution, which a statement needs.
pub(crate) const SELF_CONTAINED_HELP: &str = "A name from `gridiff list`, a puzzle file or a problem folder";

/// The help for `--reference`.
pub(crate) const REFERENCE_HELP: &str =
    "A solution that you trust, however slow, in place of the problem's own";

/// A built-in name wins over a path; `./dream` is the path.
pub(crate) fn problem(argument: &str, reference: Option<&Path>) -> anyhow::Result<Problem> {
    if let Some(builtin) = builtin(argument) {
        let stored = gridiff_corpus::cases(builtin.name).map(|case| (case.name, case.input));
        let problem = Problem::from(builtin.to_puzzle_with(stored).map_err(anyhow::Error::msg)?);
        let Some(reference) = reference else { return Ok(problem) };
        crate::signals::catch()?;
        return problem.with_reference(reference);
    }
    if !Path::new(argument).exists() {
        bail!("`{argument}` is no puzzle, statement, puzzle file or folder; {}", hint_on(argument));
    }
    crate::signals::catch()?;
    crate::signals::stoppable(|| Problem::load_with(argument.as_ref(), reference))
}

/// What to tell a user whose argument names nothing.
fn hint_on(argument: &str) -> String {
    const MOST_TYPOS: usize = 2;
    let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
    let typos = |name: &str| strsim::damerau_levenshtein(name, &argument.to_lowercase());
    match names.iter().min_by_key(|name| typos(name)) {
        Some(nearest) if typos(nearest) <= MOST_TYPOS => format!("did you mean `{nearest}`?"),
        _ => format!("the built-in ones are {}, and `gridiff new` describes any other", names.join(", ")),
    }
}

/// For a command that takes no trusted solution.
pub(crate) fn self_contained_problem(argument: &str) -> anyhow::Result<Problem> {
    if builtin(argument).is_none() && Problem::is_statement(argument.as_ref()) {
        bail!("{argument} is a statement; make a puzzle file of it first, with `gridiff new`");
    }
    problem(argument, None)
}
