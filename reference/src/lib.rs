//! The rules of each puzzle, executable: a breadth-first search over explicit states, one cell a step.
//!
//! Everything else in gridiff is judged against this crate, so it is written to be read and is never
//! optimized. Each `solve` takes clean judge text and returns a best [`Route`], or `None` where the
//! judge expects `-1`.
//!
//! ```
//! let route = gridiff_reference::dream::solve("1 4\n1 2 3 1\n").unwrap();
//! assert_eq!(route.answer, 3);
//! assert!(route.states[2].smells);
//! ```
//!
//! # Panics
//!
//! On text that is not a valid input. `gridiff-harness` has the reader that checks users' files.

#![forbid(unsafe_code)]

mod board;
pub mod dream;
pub mod gravity;
pub mod keys;
pub mod marbles;
mod search;
pub mod wall;

pub use search::Route;
