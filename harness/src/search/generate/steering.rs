//! Random inputs in which some of the values are chosen.

use super::dice::Dice;
use crate::input::complete::{Gap, ValueSource};
use crate::input::expr::VarId;
use crate::input::{Grid, GridShape, Random};

/// Chooses values. One that is not allowed in its place moves to the nearest that is.
pub(crate) trait Steering {
    /// `None` leaves the value to chance.
    fn scalar(&mut self, gap: &Gap, random: &mut Random) -> Option<i64>;

    /// Changes cells of a random grid.
    fn grid(&mut self, _var: VarId, _grid: &mut Grid, _random: &mut Random) {}
}

pub(super) struct Steered<'a> {
    pub(super) dice: Dice<'a>,
    pub(super) steering: &'a mut dyn Steering,
}

impl ValueSource for Steered<'_> {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        match self.steering.scalar(&gap, self.dice.random()?) {
            Some(value) => Some(value),
            None => self.dice.scalar(gap),
        }
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, extent: [usize; 3]) -> Option<Grid> {
        let mut grid = self.dice.grid(var, shape, extent)?;
        let random = self.dice.random()?;
        self.steering.grid(var, &mut grid, random);
        shape.repair(grid, |len| random.below(len))
    }

    fn random(&mut self) -> Option<&mut Random> {
        self.dice.random()
    }
}
