//! Turns a source file or a command into a [`Subject`](gridiff_harness::Subject): builds it, runs it
//! quickly and within limits, and says how it ended.
//!
//! This is not a sandbox. A program runs with all the rights of the user.

mod autopsy;
mod build;
mod files;
mod process;
mod program;
mod source;
mod verdict;

pub use build::BuildOptions;
pub use files::{entries, write_file, write_new_file};
pub use process::{adopt_orphans, interrupt_flag};
pub use program::{Options, Program};
