//! The one shrinker: from a failing input to the simplest that fails in the same way.
//!
//! It knows which inputs there are, and a [`Predicate`] that checks one. It knows no reference and no subject.
//!
//! Greedy edits come first. They stall where two values must change together, so a search among
//! smaller inputs follows: through all of them where that fits, which is a proof, and at random
//! otherwise.

mod effort;
mod greedy;
mod grid_passes;
mod passes;
mod predicate;
mod proof;
mod shrinker;
mod stages;
mod steps;
mod tester;
#[cfg(test)]
mod tests;
mod value_passes;
mod wander;

pub use self::effort::{Effort, Minimal, Shrunk};
pub use self::predicate::{Kinds, Predicate};
pub use self::stages::shrink;
pub use self::steps::halving_bands;
