//! The library's front door: a schema, a reference and solvers as plain closures.
//!
//! `docs/library.md` is the manual.

mod answer;
mod argument;
mod callee;
mod cases;
mod climb;
mod closure;
mod description;
mod fuzz;
mod fuzzed;
mod growth;
mod output;
mod replay;
mod report;
mod role;
mod run;
mod seeded;
mod solvers;
mod watchdog;

pub use self::answer::Answer;
pub use self::argument::Argument;
pub use self::closure::Solve;
pub use self::description::Diff;
pub use self::fuzz::Fuzz;
#[doc(hidden)]
pub use self::fuzz::{cross_into, mutate_in_place, start_fuzzing};
