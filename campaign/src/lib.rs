//! The night, and what follows it: `fuzz`, `minimize`, `repro`, `regen` and `merge`, for any [`Project`].
//!
//! The product is the program `cargo-gridiff`, for which a project is a crate with `Diff`s. This library lets
//! gridiff's own `cargo xtask` run the same commands, and may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs)]

pub mod artifact;
mod commit;
mod doors;
pub mod fuzz;
mod merge;
mod minimize;
mod progress;
mod project;
mod regen;
mod repro;
pub mod results;
mod shard;
mod status;
pub mod tools;
pub mod triage;
mod workspace;

pub use self::doors::Doors;
pub use self::merge::{Merge, Shardable};
pub use self::minimize::Minimize;
pub use self::progress::Progress;
pub use self::project::{Build, Cases, Fuzzers, Project, Sanitizer, Solvers, Specimen, StoredCase, Target};
pub use self::regen::Regen;
pub use self::repro::Repro;
pub use self::shard::Shard;
pub use self::status::{EXIT_STATUSES, Status, exit_code};
pub use self::workspace::{ROOT_VARIABLE, Workspace};
