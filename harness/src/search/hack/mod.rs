//! Inputs that are aimed at one program, as someone who has read its source would make them.

mod collisions;
mod constants;
mod lattice;
mod polynomial;
mod tables;
mod texts;

pub(crate) use self::collisions::Collisions;
pub(crate) use self::constants::Constants;
pub use self::tables::HashTable;
pub(crate) use self::texts::has_collision;

/// What a program's source gives away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clues {
    /// Its whole numbers, each once.
    pub constants: Vec<u64>,
    /// The hash tables that it may use.
    pub tables: Vec<HashTable>,
}

/// Whether an input is to hit a weakness, or to be its twin that just misses it. Only a program that fails on the
/// first and passes the second is shown to have that weakness.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Hit,
    Miss,
}
