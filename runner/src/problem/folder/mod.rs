//! A problem folder in testcase.ac's layout, as a puzzle whose schema is inferred from its own inputs.

mod alternate_references;
mod constants;
mod generator;
mod headline;
mod listing;
mod load;
mod metadata;
mod schemas;
mod solutions;
mod stated_bounds;
mod supply;

pub(super) use self::load::{load, options};
pub use self::supply::Tests;
