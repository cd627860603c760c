//! Exhaustive proof on small grids, cut into chunks that can run anywhere and in any order.

use gridiff_harness::history::{Feed, History};
use gridiff_harness::input::GridShape;
use gridiff_harness::search::Fillings;

use super::solver_set::SolverSet;
use crate::builtin::Builtin;

/// About this many grids make a chunk, which is then a second's work.
const CHUNK: u128 = 100_000;

/// One grid in this many is also embedded across the edges of words and vectors.
pub(crate) const EMBED_EVERY: u64 = 509;

/// The grids of one size whose first free cells are the same.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// Rows and columns.
    pub size: (usize, usize),
    /// The index of each of those cells among the tiles.
    prefix: Vec<usize>,
}

impl Builtin {
    /// The number of grids of that size, by formula: a sum of multinomials over the tile counts that
    /// the quotas allow. It shares nothing with the enumeration that it checks.
    pub fn count(&self, size: (usize, usize)) -> u128 {
        let fixed: Vec<_> = self.grid_shape().fixed_cells([1, size.0, size.1]).map(|fixed| fixed.1).collect();
        let free = size.0 * size.1 - fixed.len();
        // `ways[n]` fills n cells with the tiles so far.
        let mut ways = vec![0u128; free + 1];
        ways[0] = 1;
        for cell in self.grid_shape().alphabet.cells() {
            let quota = self.grid_shape().quota(cell);
            let given = fixed.iter().filter(|&&fixed| fixed == cell).count();
            let mut with_tile = vec![0u128; free + 1];
            for (cells, sum) in with_tile.iter_mut().enumerate() {
                for uses in 0..=cells {
                    if (quota.min..=quota.max).contains(&(uses + given)) {
                        *sum = sum.saturating_add(ways[cells - uses].saturating_mul(choose(cells, uses)));
                    }
                }
            }
            ways = with_tile;
        }
        ways[free]
    }

    /// Chunks that together have each grid of that size once. Some may be empty.
    pub fn chunks(&self, size: (usize, usize)) -> impl Iterator<Item = Chunk> + Send + use<> {
        let tiles = self.grid_shape().alphabet.cells().count();
        let common = self.grid_shape().common_cells().count().max(2) as u128;
        let depth = (self.count(size) / CHUNK).checked_ilog(common).map_or(0, |depth| depth + 1);
        let prefix = move |index: usize| (0..depth).map(|place| index / tiles.pow(place) % tiles).collect();
        (0..tiles.saturating_pow(depth)).map(move |index| Chunk { size, prefix: prefix(index) })
    }
}

/// The binomial coefficient.
fn choose(from: usize, taken: usize) -> u128 {
    let mut ways = 1u128;
    for index in 0..taken {
        ways = ways.saturating_mul((from - index) as u128) / (index as u128 + 1);
    }
    ways
}

impl Chunk {
    pub(crate) fn grids(&self, shape: &GridShape) -> Fillings {
        Fillings::new(shape, [1, self.size.0, self.size.1], shape.alphabet.cells().collect())
            .starting_with(&self.prefix)
    }
}

impl SolverSet {
    /// Every grid of the chunk once, in histories, each with the number of the chunk's grids in it.
    pub fn histories(&self, chunk: &Chunk) -> impl Iterator<Item = (History, u64)> {
        let mut grids = chunk.grids(&self.shape);
        std::iter::from_fn(move || {
            let mut history = self.across_edges(grids.advance()?);
            let mut count = 1;
            while count < EMBED_EVERY
                && let Some(grid) = grids.advance()
            {
                history.feeds.push(Feed::whole(self.write_grid(grid)));
                count += 1;
            }
            Some((history, count))
        })
    }
}
