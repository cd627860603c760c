//! gridiff's five built-in puzzles. Each has a schema, a reference, very fast solvers, styles of grids, routes and
//! known mistakes.
//!
//! [`diff`] holds a solver of your own against one of them.
//!
//! ```should_panic
//! # let folder = tempfile::tempdir().unwrap();
//! gridiff_puzzles::diff("wall")
//!     .solver("straight", |rows: usize, cols: usize, _: Vec<Vec<u8>>| rows + cols - 1)
//! #   .cases_in(folder.path())
//!     .test();
//! ```

#![forbid(unsafe_code)]

mod builtin;
// For gridiff's own crates. It may change in any release, as may the hidden names below.
#[doc(hidden)]
pub mod histories;

use gridiff_harness::Diff;

#[doc(hidden)]
pub use self::builtin::{BUILTINS, Builtin, GROUPS, Margins, SolveError, builtin};

/// The puzzle of that name or BOJ number, with its reference, its styles and its known mistakes.
///
/// # Panics
/// If there is no such puzzle.
#[track_caller]
pub fn diff(name: &str) -> Diff<'static> {
    let Some(builtin) = builtin(name) else { panic!("no puzzle is named `{name}`") };
    Diff::of_puzzle(builtin.to_puzzle())
}
