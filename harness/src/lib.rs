//! Differential testing of contest solvers.
//!
//! [`Diff`] holds your own solvers against your reference, as a test, as a proof and as a fuzz target.
//!
//! The modules are for those who need more.
//! Inputs of a [`Schema`](input::Schema) come from the corpus, the enumerator, the generator or a fuzzer's bytes.
//! A [`Tester`](check::Tester) holds a [`Subject`] against a [`Puzzle`](check::Puzzle) on them,
//! and shrinks what fails.
//!
//! ```
//! use gridiff_harness::builtin::builtin;
//! use gridiff_harness::check::Tester;
//! use gridiff_harness::input::Sizes;
//! use gridiff_harness::search::{Effort, Minimal};
//!
//! let dream = builtin("dream").unwrap();
//! let (puzzle, wrong) = (dream.to_puzzle(), dream.mistaken(dream.mistake("stale-smell").unwrap()));
//! let input = puzzle.read(&b"2 6\n1 1 2 4 3 0\n0 0 0 0 1 1\n"[..], Sizes::Judge).unwrap();
//! let shrunk = Tester::new(&puzzle, wrong.as_ref()).shrink(puzzle.case(input), Effort::of_runs(10_000)).unwrap();
//! assert_eq!(shrunk.fault.case.text, "1 5\n1 2 4 3 1\n");
//! assert_eq!(shrunk.minimal, Minimal::Proved);
//! ```

#![forbid(unsafe_code)]

pub mod builtin;
pub mod check;
pub mod compat;
pub mod diff;
pub mod differential;
pub mod draw;
pub mod input;
pub mod search;

#[doc(no_inline)]
pub use self::compat::*;
pub use self::diff::Diff;
