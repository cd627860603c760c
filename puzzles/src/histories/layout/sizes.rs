//! Sizes and places that reach the judge's limits and the edges of words, at a small cost on average.

use gridiff_harness::input::{GridShape, Random};

#[derive(Clone, Copy)]
enum Proportions {
    Thinnest,
    Square,
    Between,
}

const PROPORTIONS: [(Proportions, usize); 3] =
    [(Proportions::Thinnest, 1), (Proportions::Square, 3), (Proportions::Between, 4)];

/// At least `least` cells. Each doubling is a little more than half as likely as the one before, so that
/// grids of every magnitude get about the same share of the time.
pub(super) fn affordable_cells(least: usize, random: &mut Random) -> usize {
    const STEPS: usize = 1 << 24;
    const TAIL: f64 = 0.85;
    let rarity = STEPS as f64 / random.between(1, STEPS) as f64;
    (least as f64 * rarity.powf(1.0 / TAIL)) as usize
}

/// A number from `least` to `most`, with every magnitude equally likely.
pub(super) fn any_magnitude(least: usize, most: usize, random: &mut Random) -> usize {
    let top = random.between(least.ilog2() as usize, most.ilog2() as usize);
    random.between(least.max(1 << top), most.min((2 << top) - 1))
}

/// A number close to this one that is within 1 of the edge of a byte, a vector or a word.
pub(super) fn near_edge(number: usize, random: &mut Random) -> usize {
    let block = 1 << number.clamp(8, 64).ilog2();
    let edge = (number + block / 2) / block * block;
    (edge + random.below(3)).saturating_sub(1)
}

/// A size with about that many cells, of any proportions.
pub(super) fn size_with(shape: &GridShape, cells: usize, random: &mut Random) -> (usize, usize) {
    const WIDE_PERCENT: usize = 65;
    let limit = *shape.cols.end();
    let cells = cells.clamp(1, shape.max_cells());
    let long = match random.weighted(&PROPORTIONS) {
        Proportions::Thinnest => cells.min(limit),
        Proportions::Square => cells.isqrt(),
        Proportions::Between => any_magnitude(cells.isqrt(), cells.min(limit), random),
    };
    let short = cells / long;
    let long = sometimes_near_edge(long, random);
    let short = sometimes_near_edge(short, random);
    if random.percent(WIDE_PERCENT) { shape.clamp_size(short, long) } else { shape.clamp_size(long, short) }
}

fn sometimes_near_edge(side: usize, random: &mut Random) -> usize {
    /// One less than the first edge.
    const LEAST_SIDE: usize = 7;
    const PERCENT: usize = 30;
    if side >= LEAST_SIDE && random.percent(PERCENT) { near_edge(side, random) } else { side }
}

/// Up to three rows, which are as often as not wider than a block of the vector parsers.
pub(super) fn few_wide_rows(shape: &GridShape, random: &mut Random) -> (usize, usize) {
    let limit = *shape.cols.end();
    let most_cols = limit.min(random.pick(&[255, limit]));
    let mut cols = any_magnitude(limit.min(16), most_cols, random);
    let rows = random.between(1, 3);
    if random.percent(50) {
        cols = near_edge(cols, random);
    }
    shape.clamp_size(rows, cols)
}
