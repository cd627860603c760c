//! From the `PUZZLE` argument to a problem.

use std::path::Path;

use anyhow::ensure;
use gridiff_harness::{BUILTINS, builtin};
use gridiff_runner::Problem;

/// The help for that argument.
pub(crate) const HELP: &str = "A name or BOJ number from `gridiff list`, a puzzle file, or a problem folder";

/// A built-in name wins over a path; `./dream` is the path.
pub(crate) fn problem(argument: &str) -> anyhow::Result<Problem> {
    if let Some(builtin) = builtin(argument) {
        return Ok(builtin.puzzle().into());
    }
    let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
    ensure!(
        Path::new(argument).exists(),
        "`{argument}` is no puzzle file or folder, and none of {}",
        names.join(", ")
    );
    crate::catch_interrupts()?;
    Problem::load(argument.as_ref())
}
