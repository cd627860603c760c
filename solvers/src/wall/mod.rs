//! Break a Wall and Move, as rules for the search in [`layers`]. The charge is the right to break a wall.

mod sweep;
mod walk;
mod word;

use self::word::Tiles;
use crate::backend::Backend;
use crate::layers::{self, Grid};
use crate::solver::impl_solver;
use crate::stream::Stream;

/// Solves Break a Wall and Move (BOJ 2206), on up to 10<sup>8</sup> cells.
///
/// The answer is the fewest cells on a path from corner to corner through at most one wall.
pub struct Wall(Stream<Grid<Tiles>>);

impl_solver!(Wall);

impl Wall {
    /// Every distinct back end that this machine supports, the best first.
    pub fn backends() -> Vec<Backend> {
        layers::backends()
    }
}
