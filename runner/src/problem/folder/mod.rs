//! A problem folder in testcase.ac's layout, as a puzzle whose schema is inferred from its own inputs.

mod alternate_references;
mod constants;
mod listing;
mod load;
mod metadata;
mod schemas;
mod solutions;
mod stated_bounds;
mod supply;

pub(super) use self::listing::{has_solution, is_one};
pub(super) use self::load::load;
pub use self::supply::Tests;
