//! Turns a source file or a command into a [`Subject`](gridiff_harness::check::Subject): builds it, runs it
//! quickly and within limits, and says how it ended. Also turns a statement, a puzzle file or a problem
//! folder into a [`Problem`](problem::Problem), and writes one out as a [`Package`].
//!
//! This is not a sandbox. A program runs with all the rights of the user.

mod files;
mod language;
mod package;
pub mod problem;
mod process;
mod program;

pub use language::BuildOptions;
pub use package::{NamedTest, Package, PackageFormat, Submissions, WrongSolution};
pub use process::{adopt_orphans, interrupt_flag};
pub use program::{Options, Program};
