//! Bessie's Dream, as rules for the search in [`layers`]. The charge is the smell.

mod sweep;
mod walk;
mod word;

use self::word::Tiles;
use crate::backend::Backend;
use crate::layers::{self, Grid};
use crate::solver::impl_solver;
use crate::stream::Stream;

/// Solves Bessie's Dream (USACO December 2015 Gold, BOJ 11965), on up to 10<sup>8</sup> cells.
///
/// The answer is the fewest moves from the top-left tile to the bottom-right one.
pub struct Dream(Stream<Grid<Tiles>>);

impl_solver!(Dream);

impl Dream {
    /// Every distinct back end that this machine supports, the best first.
    pub fn backends() -> Vec<Backend> {
        layers::backends()
    }
}
