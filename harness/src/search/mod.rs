//! Looking for inputs on which a subject fails, and making them small.

pub(crate) mod edit;
pub(crate) mod enumerate;
pub(crate) mod generate;
mod hack;
pub(crate) mod hunt;
pub(crate) mod mutate;
mod satisfiable;
mod select;
pub(crate) mod shrink;

pub use self::enumerate::{Enumeration, Fillings};
pub use self::generate::{InputSpace, Palette, adversaries, carve_maze, mutate};
pub use self::hack::{Clues, HashTable};
pub use self::hunt::{DoubtWeight, Finding, Hunt, Report, Stage, Supplied, Supply};
pub use self::select::{Selection, Test};
pub use self::shrink::{Effort, Kinds, Minimal, Predicate, Shrunk, halving_bands, shrink};
