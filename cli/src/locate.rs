//! From the `PUZZLE` argument to a puzzle.

use anyhow::Context;
use gridiff_harness::{BUILTINS, Builtin, Puzzle, builtin};

pub(crate) fn puzzle(argument: &str) -> anyhow::Result<Puzzle> {
    builtin(argument).map(Builtin::puzzle).with_context(|| {
        let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
        format!("no puzzle is named `{argument}`; there are {}", names.join(", "))
    })
}
