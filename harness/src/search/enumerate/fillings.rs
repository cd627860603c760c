//! Every way to fill one grid.

use crate::input::Quota;
use crate::input::grid::{Cell, Grid, Pos};
use crate::input::grid_shape::GridShape;

/// An odometer over the free cells of one size, which never turns to a reading that breaks a quota.
pub struct Fillings {
    grid: Grid,
    free: Vec<Pos>,
    choices: Vec<Stock>,
    /// The choice for each free cell that is filled.
    digits: Vec<usize>,
    /// How many digits never turn.
    pinned: usize,
    is_started: bool,
    is_possible: bool,
}

/// A cell value with its quota, and how often it is used so far.
struct Stock {
    quota: Quota,
    used: usize,
}

impl Fillings {
    /// Uses these cells, and those that a quota asks for.
    pub fn new(shape: &GridShape, extent: [usize; 3], mut cells: Vec<Cell>) -> Self {
        let [layers, rows, cols] = extent;
        let mut grid = Grid::filled(layers * rows, cols, 0).folded(layers);
        let mut fixed = Vec::new();
        for (pos, cell) in shape.fixed_cells(extent) {
            grid[pos] = cell;
            fixed.push(cell);
        }
        for quota in &shape.quotas {
            if !cells.contains(&quota.cell) {
                cells.push(quota.cell);
            }
        }
        let mut choices = Vec::with_capacity(cells.len());
        for cell in cells {
            let quota = shape.quota(cell);
            choices.push(Stock { quota, used: quota.count_in(&fixed) });
        }
        let free = grid.positions().filter(|&pos| shape.is_free(&grid, pos)).collect();
        let mut fillings =
            Self { grid, free, choices, digits: vec![], pinned: 0, is_started: false, is_possible: false };
        fillings.is_possible = fillings.can_meet_quotas();
        fillings
    }

    /// Only the grids whose first free cells have these choices.
    pub fn starting_with(mut self, prefix: &[usize]) -> Self {
        for &digit in prefix {
            if !self.is_possible {
                break;
            }
            self.is_possible = self.push(digit) == Some(digit);
        }
        Self { pinned: prefix.len(), ..self }
    }

    fn can_meet_quotas(&self) -> bool {
        let mut room: usize = 0;
        for stock in &self.choices {
            let Some(left) = stock.quota.max.checked_sub(stock.used) else { return false };
            room = room.saturating_add(left);
        }
        (self.owed()..=room).contains(&self.free.len())
    }

    /// How many more cells the quotas' minimums need.
    fn owed(&self) -> usize {
        self.choices.iter().map(|stock| stock.quota.min.saturating_sub(stock.used)).sum()
    }

    /// Fills the next free cell with the first choice, from `least` on, that leaves the rest possible.
    fn push(&mut self, least: usize) -> Option<usize> {
        let has_slack = self.owed() < self.free.len() - self.digits.len();
        let fits =
            |stock: &Stock| stock.used < stock.quota.max && (has_slack || stock.used < stock.quota.min);
        let digit = (least..self.choices.len()).find(|&digit| fits(&self.choices[digit]))?;
        let stock = &mut self.choices[digit];
        stock.used += 1;
        self.grid[self.free[self.digits.len()]] = stock.quota.cell;
        self.digits.push(digit);
        Some(digit)
    }

    /// Raises the last digit that can rise, and drops those after it. Returns whether there was one.
    fn turn(&mut self) -> bool {
        while self.digits.len() > self.pinned
            && let Some(digit) = self.digits.pop()
        {
            self.choices[digit].used -= 1;
            let raised = self.push(digit + 1);
            if raised.is_some() {
                return true;
            }
        }
        false
    }

    /// Moves on to the next grid, without copying it.
    pub fn advance(&mut self) -> Option<&Grid> {
        if self.is_possible && self.is_started {
            self.is_possible = self.turn();
        }
        if !self.is_possible {
            return None;
        }
        self.is_started = true;
        while self.digits.len() < self.free.len() {
            self.push(0);
        }
        Some(&self.grid)
    }
}

impl Iterator for Fillings {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.advance().cloned()
    }
}
