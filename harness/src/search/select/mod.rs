//! Picks a small set of tests that catches many wrong solutions.
//!
//! A [`selection`] starts with the samples and the [`extremes`]. It is filled by the [`kills`] of known mistakes
//! where a puzzle has them, and otherwise by the [`variety`] of inputs and answers.

mod extremes;
mod features;
mod kills;
mod pack;
mod selection;
mod variety;

pub use self::selection::{Selection, Test};
