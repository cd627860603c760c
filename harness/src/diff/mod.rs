//! The library's front door: inputs, a reference and solvers as plain closures.
//!
//! `docs/library.md` is the manual.

mod cases;
mod climb;
mod closures;
mod comparison;
mod description;
pub mod fuzz;
mod inputs;
mod lead;
pub mod questions;
mod reentry;
mod report;
mod run;
mod search;
mod serve;
mod suite;
mod typed;

pub use self::cases::is_case_snapshot;
pub use self::closures::{Answer, Closures, Solve};
pub use self::comparison::Comparison;
pub use self::description::{CASES_ROOT_VARIABLE, Diff};
pub use self::inputs::Argument;
pub use self::typed::{Holds, Steps, Values};
