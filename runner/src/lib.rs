//! Turns a source file or a command into a [`Subject`](gridiff_harness::Subject): builds it, runs it
//! quickly and within limits, and says how it ended. Also turns a puzzle file or a problem folder
//! into a [`Problem`], and writes one out as a [`Package`].
//!
//! This is not a sandbox. A program runs with all the rights of the user.

mod files;
mod language;
mod package;
mod problem;
mod process;
mod program;

pub use files::{entries, file_name, list_folder, write_file, write_new_file};
pub use language::BuildOptions;
pub use package::{NamedTest, Package};
pub use problem::Problem;
pub use problem::folder::Tests;
pub use problem::puzzle_file::{Draft, Drafted, draft, draft_from_samples};
pub use process::{adopt_orphans, interrupt_flag};
pub use program::{Options, Program, exit_status};
