//! Every way to fill one grid.

use crate::input::Quota;
use crate::input::grid::{Cell, Grid, Pos};
use crate::input::grid_shape::GridShape;

/// An odometer over the free cells of one size, which never turns to a reading that breaks a quota.
pub struct Fillings {
    grid: Grid,
    free: Vec<Pos>,
    /// Each cell value with its quota, and how often it is used so far.
    choices: Vec<(Quota, usize)>,
    /// The choice for each free cell that is filled.
    digits: Vec<usize>,
    /// How many digits never turn.
    pinned: usize,
    is_started: bool,
    is_possible: bool,
}

impl Fillings {
    /// Uses these cells, and those that a quota asks for.
    pub fn new(shape: &GridShape, extent: [usize; 3], mut cells: Vec<Cell>) -> Self {
        let [layers, rows, cols] = extent;
        let mut grid = Grid::filled(layers * rows, cols, 0).folded(layers);
        let fixed: Vec<_> = shape.fixed_cells(extent).collect();
        fixed.iter().for_each(|&(pos, cell)| grid[pos] = cell);
        for needed in shape.quotas.iter().map(|quota| quota.cell) {
            cells.extend((!cells.contains(&needed)).then_some(needed));
        }
        let uses = |cell| fixed.iter().filter(|fixed| fixed.1 == cell).count();
        let choices: Vec<_> = cells.into_iter().map(|cell| (shape.quota(cell), uses(cell))).collect();
        let free: Vec<_> = grid.positions().filter(|&pos| shape.is_free(&grid, pos)).collect();
        let room = choices
            .iter()
            .fold(0usize, |room, (quota, used)| room.saturating_add(quota.max.saturating_sub(*used)));
        let mut fillings =
            Self { grid, free, choices, digits: vec![], pinned: 0, is_started: false, is_possible: false };
        fillings.is_possible = fillings.choices.iter().all(|(quota, used)| *used <= quota.max)
            && (fillings.owed()..=room).contains(&fillings.free.len());
        fillings
    }

    /// Only the grids whose first free cells have these choices.
    pub fn starting_with(mut self, prefix: &[usize]) -> Self {
        self.is_possible = self.is_possible
            && prefix.iter().all(|&digit| self.push(digit) && self.digits.last() == Some(&digit));
        Self { pinned: prefix.len(), ..self }
    }

    /// How many more cells the quotas' minimums need.
    fn owed(&self) -> usize {
        self.choices.iter().map(|(quota, used)| quota.min.saturating_sub(*used)).sum()
    }

    /// Fills the next free cell with the first choice, from `least` on, that leaves the rest possible.
    fn push(&mut self, least: usize) -> bool {
        let has_slack = self.owed() < self.free.len() - self.digits.len();
        let fits = |&(quota, used): &(Quota, usize)| used < quota.max && (has_slack || used < quota.min);
        let Some(digit) = (least..self.choices.len()).find(|&digit| fits(&self.choices[digit])) else {
            return false;
        };
        self.choices[digit].1 += 1;
        self.grid[self.free[self.digits.len()]] = self.choices[digit].0.cell;
        self.digits.push(digit);
        true
    }

    /// Moves on to the next grid, without copying it.
    pub fn advance(&mut self) -> Option<&Grid> {
        while self.is_possible && self.is_started {
            match self.digits.pop().filter(|_| self.digits.len() >= self.pinned) {
                None => self.is_possible = false,
                Some(digit) => {
                    self.choices[digit].1 -= 1;
                    if self.push(digit + 1) {
                        break;
                    }
                }
            }
        }
        self.is_started = true;
        while self.is_possible && self.digits.len() < self.free.len() {
            self.push(0);
        }
        self.is_possible.then_some(&self.grid)
    }
}

impl Iterator for Fillings {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.advance().cloned()
    }
}
