//! `fuzz`: the overnight command.

mod campaign;
mod command;
pub mod corpus;
pub mod engine;
mod flags;
mod lane;
mod lines;
mod record;
mod report;
mod schedule;

pub use self::command::Fuzz;
pub use self::flags::rust_flags;
pub use self::record::{Record, Tally};
