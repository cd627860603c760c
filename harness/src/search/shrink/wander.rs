//! The random search among smaller inputs.
//!
//! A wanderer drifts through failing inputs of one size, and after each few steps tries to lose a line or an element.
//! When it has been stuck for a while it starts again: from a new random fault, or from the best one
//! with one of these doubled, which gives it room to change its form.

use super::passes::LOSE_ANY;
use super::shrinker::{Shrinker, input_of};
use crate::check::{Deadline, Fault};
use crate::input::{Grid, GridShape, Input, Random, Schema, Style};
use crate::search::mutate::{drift, gain_one, lose_one};

/// The sides of the random inputs that are tried in place of a large one, each with its number of tries.
const JUMPS: [(usize, usize); 3] = [(6, 600), (12, 600), (30, 200)];

/// The rounds without a loss after which the wanderer starts again.
const PATIENCE: usize = 12;
const DRIFTS_PER_ROUND: usize = 6;

// How many inputs a step of each kind may try.
const DRIFT_TRIES: usize = 12;
const RESIZE_TRIES: usize = 30;
const DEAL_TRIES: usize = 60;
const FRESH_TRIES: usize = 400;

/// Beyond this many cells, a random deal has no chance.
const LARGEST_DEAL: usize = 16;

pub(super) struct Wanderer {
    fault: Fault,
    rounds_stuck: usize,
}

impl Wanderer {
    pub(super) fn at(fault: Fault) -> Self {
        Self { fault, rounds_stuck: 0 }
    }
}

impl Shrinker<'_> {
    /// Tries random inputs of growing size, for as long as these have a fair chance to be smaller than the best.
    pub(super) fn jump(&mut self, deadline: Deadline) {
        /// A side is only the most that a random input has. Many have half of it, and so this many times fewer cells.
        const OVERSTATEMENT: usize = 4;
        let elements = self.elements();
        for (side, tries) in JUMPS {
            if side * side >= OVERSTATEMENT * elements {
                break;
            }
            if let Some(fault) = self.random_fault(side, tries, deadline) {
                self.offer(fault);
                return;
            }
        }
    }

    /// Tries the regular styles at the best's size. A bug that needs only size or a long route shows on one,
    /// from which lines can then be dropped by the hundred; a random grid's route would break.
    pub(super) fn restyle(&mut self, deadline: Deadline) {
        let space = self.space;
        let mut random = self.random.fork();
        let Some(grid) = input_of(&self.best).only_grid() else { return };
        let size = grid.size();
        let most = self.size();
        let mut styles = space.styles();
        styles.retain(Style::is_regular);
        let inputs = styles.into_iter().filter_map(|style| space.generate(style, size, &mut random));
        if let Some(fault) = self.first_fault(&mut inputs.filter(|input| input.size() <= most), deadline) {
            self.best = fault;
        }
    }

    /// Tries the stored cases, which are the smallest grids known for many bugs.
    pub(super) fn try_stored(&mut self, deadline: Deadline) {
        let size = self.size();
        let mut smaller = self.space.stored.iter().filter(|input| input.size() < size).cloned();
        if let Some(fault) = self.first_fault(&mut smaller, deadline) {
            self.offer(fault);
        }
    }

    /// One round of the walk.
    pub(super) fn wander(&mut self, wanderer: &mut Wanderer, deadline: Deadline) {
        // A round in which every edit is invalid must still use up the budget.
        self.runs += 1;
        // An enumeration may have gone on to a smaller fault of another kind.
        if !wanderer.fault.failure.may_shrink_to(&self.kind) {
            *wanderer = Wanderer::at(self.best.clone());
        }
        if wanderer.rounds_stuck == PATIENCE {
            *wanderer = Wanderer::at(self.new_start(deadline));
        }
        if let Some(fault) = self.reshuffled(&wanderer.fault, deadline) {
            *wanderer = Wanderer::at(fault);
        }
        let size_before = input_of(&wanderer.fault).size();
        for _ in 0..DRIFTS_PER_ROUND {
            if let Some(fault) = self.try_edits(&wanderer.fault, DRIFT_TRIES, drift, deadline) {
                wanderer.fault = fault;
            }
        }
        if let Some(fault) = self.try_edits(&wanderer.fault, RESIZE_TRIES, lose_one, deadline) {
            wanderer.fault = fault;
        }
        self.settle(&mut wanderer.fault, &LOSE_ANY, deadline);
        let size = input_of(&wanderer.fault).size();
        if size < size_before {
            wanderer.rounds_stuck = 0;
        } else {
            wanderer.rounds_stuck += 1;
        }
        if size < self.size() {
            self.offer(wanderer.fault.clone());
        }
    }

    fn new_start(&mut self, deadline: Deadline) -> Fault {
        const FRESH_PERCENT: usize = 60;
        const LONGEST_SIDE: usize = 12;
        const MOST_MARGIN: usize = 4;
        let side = self.elements().isqrt().min(LONGEST_SIDE) + self.random.between(1, MOST_MARGIN);
        if self.random.percent(FRESH_PERCENT) {
            let fresh = self.random_fault(side, FRESH_TRIES, deadline);
            if let Some(fresh) = fresh {
                return fresh;
            }
        }
        let best = self.best.clone();
        self.try_edits(&best, RESIZE_TRIES, gain_one, deadline).unwrap_or(best)
    }

    fn random_fault(&mut self, side: usize, tries: usize, deadline: Deadline) -> Option<Fault> {
        let space = self.space;
        let mut random = self.random.fork();
        self.first_fault_in(tries, &mut || space.generate_up_to(side, &mut random), deadline)
    }

    /// Deals the failing grid's tiles into smaller grids of every form. The bug needs the same tiles
    /// there, but edits seldom turn a block into a line.
    fn reshuffled(&mut self, from: &Fault, deadline: Deadline) -> Option<Fault> {
        let input = input_of(from);
        let schema = self.space.likely_schema_of(input, &mut self.random);
        let mut random = self.random.fork();
        let (place, grid) = schema.grid_places(input).next()?;
        let shape = &schema[place.var].as_grid()?.shape;
        let sizes = self.sizes_to_deal(shape);
        if sizes.is_empty() {
            return None;
        }
        let mut deal_once = || {
            let mut dealt = input.clone();
            schema.put_grid(&mut dealt, &place, deal(shape, grid, random.pick(&sizes), &mut random)?)?;
            schema.repair(dealt)
        };
        self.first_fault_in(DEAL_TRIES, &mut deal_once, deadline)
    }

    /// Those with up to a third fewer cells than the best grid, unless they are cleared.
    fn sizes_to_deal(&self, shape: &GridShape) -> Vec<(usize, usize)> {
        let Some(best) = input_of(&self.best).only_grid() else { return vec![] };
        let cells = best.cells.len();
        let other_elements = self.size() - cells;
        let least = (cells * 2 / 3).max(self.cleared_below.saturating_sub(other_elements));
        let mut sizes = Vec::new();
        for fewer in least..cells.min(LARGEST_DEAL + 1) {
            sizes.extend(shape.sizes_with(fewer));
        }
        sizes
    }

    fn try_edits(
        &mut self,
        from: &Fault,
        tries: usize,
        edit: fn(&Schema, &Input, &mut Random) -> Option<Input>,
        deadline: Deadline,
    ) -> Option<Fault> {
        let input = input_of(from);
        let schema = self.space.likely_schema_of(input, &mut self.random);
        let mut random = self.random.fork();
        let mut edit_once = || edit(schema, input, &mut random).filter(|edited| edited != input);
        self.first_fault_in(tries, &mut edit_once, deadline)
    }

    /// A try that makes no input counts too.
    fn first_fault_in(
        &mut self,
        tries: usize,
        make: &mut (dyn FnMut() -> Option<Input> + Send),
        deadline: Deadline,
    ) -> Option<Fault> {
        self.first_fault(&mut (0..tries).filter_map(|_| make()), deadline)
    }
}

/// Another form may need a wall more or less.
#[derive(Clone, Copy)]
enum WallChange {
    OneMore,
    OneLess,
    AsMany,
}

/// A grid of that size with the other's tiles at random, the plain ones being the first to go.
fn deal(shape: &GridShape, from: &Grid, (rows, cols): (usize, usize), random: &mut Random) -> Option<Grid> {
    let plain = shape.alphabet.plain();
    let mut grid = Grid::filled(rows, cols, plain);
    let mut places: Vec<_> = grid.positions().filter(|&pos| shape.is_free(&grid, pos)).collect();
    let mut tiles = Vec::new();
    for pos in from.positions() {
        if shape.is_free(from, pos) && from[pos] != plain {
            tiles.push(from[pos]);
        }
    }
    let change = random.pick(&[WallChange::OneMore, WallChange::OneLess, WallChange::AsMany]);
    if let Some(wall) = shape.wall {
        match change {
            WallChange::OneMore => tiles.push(wall),
            WallChange::OneLess => {
                if let Some(index) = tiles.iter().position(|&tile| tile == wall) {
                    tiles.swap_remove(index);
                }
            }
            WallChange::AsMany => {}
        }
    }
    while !tiles.is_empty() && !places.is_empty() {
        let tile = tiles.swap_remove(random.below(tiles.len()));
        let pos = places.swap_remove(random.below(places.len()));
        grid[pos] = tile;
    }
    shape.repair(grid, |len| random.below(len))
}
