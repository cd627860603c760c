//! The built-in puzzles: each has a reference, optimized solvers, styles, routes and known mistakes.

pub(crate) mod description;
mod dream;
mod flat_search;
pub(crate) mod grammar;
mod gravity;
mod keys;
mod marbles;
mod margins;
mod registry;
mod solve;
mod wall;

pub use self::description::{Builtin, GROUPS};
pub use self::margins::Margins;
pub use self::registry::{BUILTINS, builtin};
pub use self::solve::SolveError;
