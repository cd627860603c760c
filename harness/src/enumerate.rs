//! Every valid input, smallest first.

use crate::alphabet::Span;
use crate::grid::{Cell, Grid, Input, Pos};
use crate::shape::{Quota, Shape};

/// A span with more values than this would hold the enumeration at one cell for ever.
const WIDEST_SPAN: u64 = 64;

/// How many of the simplest values stand in for a wider span.
const STAND_INS: usize = 3;

/// No enumeration gets through one size of inputs that are larger than this.
pub(crate) const MOST_ENUMERATED_CELLS: usize = 1024;

fn values(span: Span) -> impl Iterator<Item = i64> {
    span.values().take(if span.len() > WIDEST_SPAN { STAND_INS } else { usize::MAX })
}

type Boxed<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

impl Shape {
    /// Whether [`inputs_with`](Self::inputs_with) leaves nothing out, so that it can prove something.
    pub(crate) fn is_enumerable(&self) -> bool {
        let mut spans = self.params.iter().map(|param| param.span).chain([self.alphabet.span()]);
        self.lists.is_empty() && spans.all(|span| span.len() <= WIDEST_SPAN)
    }

    /// The number of cells below which there is no input.
    pub(crate) fn min_cells(&self) -> usize {
        self.smallest_grid() * self.grids.start()
    }

    fn smallest_grid(&self) -> usize {
        self.least_cells((*self.rows.start(), *self.cols.start()))
    }

    /// The allowed sizes of a layer with exactly that many cells, fewest rows first.
    pub fn sizes_with(&self, cells: usize) -> impl Iterator<Item = (usize, usize)> + Send {
        let rows = *self.rows.start()..=cells.min(*self.rows.end());
        rows.filter(move |&rows| cells.is_multiple_of(rows) && self.allows_size(rows, cells / rows))
            .map(move |rows| (rows, cells / rows))
    }

    /// Every input with exactly that many cells in all. Its lists are the simplest.
    pub fn inputs_with(&self, cells: usize) -> impl Iterator<Item = Input> + Send {
        let counts = *self.grids.start()..=(cells / self.smallest_grid()).min(*self.grids.end());
        counts.flat_map(move |count| self.batches(cells, count)).map(|grids| Input { grids })
    }

    fn batches(&self, cells: usize, count: usize) -> Boxed<'_, Vec<Grid>> {
        let grids_with = move |cells: usize| {
            let layers = (*self.layers.start()..=cells.min(*self.layers.end()))
                .filter(move |&layers| cells.is_multiple_of(layers));
            layers.flat_map(move |layers| {
                self.sizes_with(cells / layers).flat_map(move |size| self.grids_of(layers, size))
            })
        };
        if count == 1 {
            return Box::new(grids_with(cells).map(|grid| vec![grid]));
        }
        let smallest = self.smallest_grid();
        let splits = (smallest..=cells - (count - 1) * smallest)
            .filter(move |&last| grids_with(last).next().is_some());
        Box::new(splits.flat_map(move |last| {
            let firsts = self.batches(cells - last, count - 1);
            firsts.flat_map(move |before| grids_with(last).map(move |grid| [&before[..], &[grid]].concat()))
        }))
    }

    fn grids_of(&self, layers: usize, (rows, cols): (usize, usize)) -> Boxed<'_, Grid> {
        let mut grids: Boxed<Grid> = Box::new(Fillings::new(self, (layers * rows, cols)).map(move |grid| {
            let mut grid = grid.folded(layers);
            self.repair_lists(&mut grid);
            grid
        }));
        for param in &self.params {
            grids = Box::new(grids.flat_map(|grid| {
                values(param.span)
                    .map(move |value| Grid { params: [&grid.params[..], &[value]].concat(), ..grid.clone() })
            }));
        }
        for spot in &self.spots {
            grids = Box::new(grids.flat_map(move |grid| {
                let allowed: Vec<Pos> = grid.positions().filter(|&pos| spot.may_lie_on(grid[pos])).collect();
                allowed
                    .into_iter()
                    .map(move |pos| Grid { spots: [&grid.spots[..], &[pos]].concat(), ..grid.clone() })
            }));
        }
        grids
    }
}

/// An odometer over the free cells of one size, which never turns to a reading that breaks a quota.
pub(crate) struct Fillings {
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
    pub(crate) fn new(shape: &Shape, (rows, cols): (usize, usize)) -> Self {
        let mut grid = Grid::filled(rows, cols, 0);
        let fixed: Vec<_> = shape.fixed_cells((rows, cols)).collect();
        fixed.iter().for_each(|&(pos, cell)| grid[pos] = cell);
        let mut cells: Vec<Cell> = values(shape.alphabet.span()).map(|value| value as Cell).collect();
        for needed in shape
            .quotas
            .iter()
            .map(|quota| quota.cell)
            .chain(shape.spots.iter().flat_map(|spot| spot.on.clone()))
        {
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
    pub(crate) fn starting_with(mut self, prefix: &[usize]) -> Self {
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
    pub(crate) fn advance(&mut self) -> Option<&Grid> {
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
