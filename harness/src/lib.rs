//! gridiff's machinery, free of files, processes and terminals.
//!
//! Grids come from the corpus, the enumerator, the generator or a fuzzer's bytes. A [`Checker`] holds
//! a [`Subject`] against a [`Puzzle`] on them, and shrinks what fails.
//!
//! ```
//! use gridiff_harness::{Checker, Effort, Minimal, Sizes, builtin};
//!
//! let dream = builtin("dream").unwrap();
//! let (puzzle, wrong) = (dream.puzzle(), dream.mistaken(dream.mistake("stale-smell").unwrap()));
//! let input = puzzle.read(&b"2 6\n1 1 2 4 3 0\n0 0 0 0 1 1\n"[..], Sizes::Judge).unwrap();
//! let shrunk = Checker::new(&puzzle, wrong.as_ref()).shrink(puzzle.case(input), Effort::of_runs(10_000)).unwrap();
//! assert_eq!(shrunk.fault.case.text, "1 5\n1 2 4 3 1\n");
//! assert_eq!(shrunk.minimal, Minimal::Proved);
//! ```

#![forbid(unsafe_code)]

mod alphabet;
mod builtin;
mod check;
mod compat;
mod cutoff;
pub mod differential;
mod draw;
mod enumerate;
mod format;
mod generate;
mod grammar;
mod grid;
mod hunt;
mod infer;
mod ledger;
mod list;
mod order;
mod puzzle;
mod puzzles;
mod random;
mod read;
mod route;
mod select;
mod shape;
mod shrink;
mod solve;
mod subject;
mod sweep;

pub use alphabet::{Alphabet, Colour, Span, Tile};
pub use builtin::{Builtin, Margins, Mistake};
pub use check::{Check, Checker, Culprit, Deadline, Fault, Rigor, Trouble, Unusable, same_words};
pub use compat::{Disagreement, Lineup};
pub use cutoff::is_cut_off;
pub use differential::plant::PLANT_VARIABLE;
pub use differential::verify::Chunk;
pub use draw::{Picture, svg};
pub use format::{Batch, Field, Format, Records, Section};
pub use generate::Style;
pub use grid::{Cell, Grid, Input, Pos};
pub use hunt::{Finding, Hunt, Report, Stage, Supply};
pub use infer::Sketch;
pub use ledger::LeftOut;
pub use list::{Item, List};
pub use puzzle::{Case, Guard, Judge, Limits, Puzzle};
pub use puzzles::{BUILTINS, builtin};
pub use random::Random;
pub use read::{ReadError, Sizes};
pub use route::{Route, Step};
pub use select::{Selection, Test};
pub use shape::{Param, Place, Quota, Shape, Spot};
pub use shrink::{Effort, Minimal, Shrunk};
pub use solve::SolveError;
pub use subject::{Failure, Outcome, Subject, Verdict};
