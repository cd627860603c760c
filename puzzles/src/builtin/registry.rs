//! The registry of built-in puzzles.

use super::description::Builtin;
use super::{dream, gravity, keys, marbles, wall};

/// Every built-in puzzle.
pub static BUILTINS: &[&Builtin] =
    &[&dream::PUZZLE, &gravity::PUZZLE, &wall::PUZZLE, &keys::PUZZLE, &marbles::PUZZLE];

/// The built-in puzzle with that name or BOJ number.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS
        .iter()
        .copied()
        .find(|builtin| builtin.name.eq_ignore_ascii_case(name) || name.parse() == Ok(builtin.boj))
}
