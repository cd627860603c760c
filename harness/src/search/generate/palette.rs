//! Swarm testing: each grid draws its cells from a palette of its own, in which some are switched off.

use crate::input::alphabet::Alphabet;
use crate::input::grid::{Cell, Grid};
use crate::input::grid_shape::GridShape;
use crate::input::random::Random;
use crate::input::span::Span;
use crate::input::style::Canvas;

pub enum Palette {
    Weighted(Vec<(Cell, usize)>),
    /// Every number equally likely.
    Even(Span),
}

impl Palette {
    pub fn swarm(shape: &GridShape, random: &mut Random) -> Self {
        /// Of more numbers than this, a palette has all or only a few.
        const MOST_LISTED: u64 = 10;
        const EVEN_PERCENT: usize = 30;
        const FEWEST_NUMBERS: usize = 2;
        const MOST_NUMBERS: usize = 8;
        const MOST_NUMBER_WEIGHT: usize = 8;
        const MOST_TILE_WEIGHT: usize = 12;
        /// How often a tile is switched off.
        const OFF_PERCENTS: [usize; 4] = [0, 20, 20, 50];
        /// The plain cell's further weight, in thirds of all the others'.
        const PLAIN_THIRDS: [usize; 5] = [0, 0, 1, 2, 4];
        let mut weights = Vec::new();
        if let Alphabet::Numbers(span) = shape.alphabet
            && span.len() > MOST_LISTED
        {
            if random.percent(EVEN_PERCENT) {
                return Self::Even(span);
            }
            // A few values only, so that ties and extremes meet.
            for _ in 0..random.between(FEWEST_NUMBERS, MOST_NUMBERS) {
                weights.push((random.notable(span), random.between(1, MOST_NUMBER_WEIGHT)));
            }
        } else {
            let off_percent = random.pick(&OFF_PERCENTS);
            for cell in shape.common_cells() {
                let weight =
                    if random.percent(off_percent) { 0 } else { random.between(1, MOST_TILE_WEIGHT) };
                weights.push((cell, weight));
            }
        }
        let total: usize = weights.iter().map(|(_, weight)| weight).sum();
        let plain_thirds = random.pick(&PLAIN_THIRDS);
        weights.push((shape.alphabet.plain(), (total * plain_thirds / 3).max(1)));
        Self::Weighted(weights)
    }

    pub fn even(shape: &GridShape) -> Self {
        match shape.alphabet {
            Alphabet::Tiles(_) if shape.common_cells().next().is_some() => {
                Self::Weighted(shape.common_cells().map(|cell| (cell, 1)).collect())
            }
            _ => Self::Even(shape.alphabet.span()),
        }
    }

    pub fn draw(&self, random: &mut Random) -> Cell {
        match self {
            Self::Weighted(weights) => random.weighted(weights),
            Self::Even(span) => random.within(*span),
        }
    }

    pub(super) fn fill(&self, canvas: &mut Canvas) -> Grid {
        Grid::from_fn(canvas.rows, canvas.cols, |_| self.draw(canvas.random))
    }
}
