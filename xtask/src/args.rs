//! Values that several commands take.

use anyhow::{Context, anyhow};
use gridiff_puzzles::histories::Target;
use gridiff_puzzles::{BUILTINS, Builtin, builtin};

pub(crate) fn puzzle_named(name: &str) -> anyhow::Result<&'static Builtin> {
    builtin(name).with_context(|| format!("no puzzle is named `{name}`"))
}

pub(crate) fn one_or_all(puzzle: Option<&'static Builtin>) -> Vec<&'static Builtin> {
    match puzzle {
        Some(puzzle) => vec![puzzle],
        None => BUILTINS.to_vec(),
    }
}

/// A puzzle's name or number stands for its target of small grids.
pub(crate) fn target_named(name: &str) -> anyhow::Result<Target> {
    let target_name = builtin(name).map_or(name, |builtin| builtin.name);
    Target::named(target_name).ok_or_else(|| {
        let names: Vec<_> = Target::all().map(|target| target.to_string()).collect();
        anyhow!("no target is named `{name}`; there are {}", names.join(", "))
    })
}
