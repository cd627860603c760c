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
        let mut weights: Vec<(Cell, usize)> = match shape.alphabet {
            Alphabet::Numbers(span) if span.len() > 10 && random.percent(30) => return Self::Even(span),
            // A few values only, so that ties and extremes meet.
            Alphabet::Numbers(span) if span.len() > 10 => {
                (0..random.between(2, 8)).map(|_| (random.notable(span), random.between(1, 8))).collect()
            }
            _ => {
                let off = random.pick(&[0, 20, 20, 50]);
                shape
                    .common_cells()
                    .map(|cell| (cell, if random.percent(off) { 0 } else { random.between(1, 12) }))
                    .collect()
            }
        };
        let total: usize = weights.iter().map(|weight| weight.1).sum();
        weights.push((shape.alphabet.plain(), (total * random.pick(&[0, 0, 1, 2, 4]) / 3).max(1)));
        Self::Weighted(weights)
    }

    pub(super) fn even(shape: &GridShape) -> Self {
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

    pub(crate) fn fill(&self, canvas: &mut Canvas) -> Grid {
        Grid::from_fn(canvas.rows, canvas.cols, |_| self.draw(canvas.random))
    }
}
