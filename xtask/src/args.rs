//! Values that several commands take.

use anyhow::{Context, anyhow};
use gridiff_puzzles::histories::Target;
use gridiff_puzzles::{Builtin, builtin};

pub(crate) fn puzzle_named(name: &str) -> anyhow::Result<&'static Builtin> {
    builtin(name).with_context(|| format!("no puzzle is named `{name}`"))
}

/// A puzzle's name or number stands for its target of small grids.
pub(crate) fn target_named(name: &str) -> anyhow::Result<Target> {
    Target::named(builtin(name).map_or(name, |builtin| builtin.name)).ok_or_else(|| {
        let names: Vec<_> = Target::all().map(|target| target.to_string()).collect();
        anyhow!("no target is named `{name}`; there are {}", names.join(", "))
    })
}
