//! From a problem's statement, or from its samples alone, to a schema, with all that is doubtful in it.
//!
//! This crate is a part of the `gridiff` command, and its interface may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs)]

mod blocks;
pub mod infer;
mod judge;
mod statement;

pub use self::judge::{Allowances, Environment, Judge, TakesAnyCase};
pub use self::statement::{
    Condition, Doubt, Evidence, Judging, MOST_STATEMENT_BYTES, Markup, Passage, PublicStatement, Reading,
    Sample, Trait,
};
