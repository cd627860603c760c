//! Values that several commands take.

use gridiff_puzzles::histories::Target;
use gridiff_puzzles::{Builtin, builtin};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sanitizer {
    /// The fastest; enough to find wrong answers and panics
    None,
    /// Also finds bad memory accesses
    Address,
}

pub(crate) fn puzzle_named(name: &str) -> Result<&'static Builtin, String> {
    builtin(name).ok_or_else(|| format!("no puzzle is named `{name}`"))
}

/// A puzzle's name or number stands for its target of small grids.
pub(crate) fn target_named(name: &str) -> Result<Target, String> {
    Target::named(builtin(name).map_or(name, |builtin| builtin.name)).ok_or_else(|| {
        let names: Vec<_> = Target::all().map(|target| target.to_string()).collect();
        format!("the targets are {}", names.join(", "))
    })
}

/// Whether the name is safe as that of a file.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}
