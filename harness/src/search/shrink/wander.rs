//! The random search among smaller inputs.
//!
//! A walker drifts through failing inputs of one size, and after each few steps tries to lose a line or an element.
//! When it has been stuck for a while it starts again: from a new random fault, or from the best one
//! with one of these doubled, which gives it room to change its form.

use std::iter::repeat_with;

use super::passes::LOSE_ANY;
use super::shrinker::{Shrinker, input_of};
use crate::check::{Deadline, Fault};
use crate::input::{Grid, GridShape, Input, Random, Schema};
use crate::search::mutate::{drift, gain_one, lose_one};

/// Beyond this many cells, a random deal has no chance.
const LARGEST_DEAL: usize = 16;

pub(super) struct Walker {
    fault: Fault,
    rounds_stuck: usize,
}

impl Walker {
    pub(super) fn at(fault: Fault) -> Self {
        Self { fault, rounds_stuck: 0 }
    }
}

impl Shrinker<'_> {
    /// Tries random inputs of growing size, all far smaller than the best.
    pub(super) fn jump(&mut self, deadline: Deadline) {
        let size = self.elements();
        for (side, tries) in
            [(6, 600), (12, 600), (30, 200)].into_iter().filter(|(side, _)| side * side < 4 * size)
        {
            if let Some(fault) = self.random_fault(side, tries, deadline) {
                return self.offer(fault);
            }
        }
    }

    /// Tries the regular styles at the best's size. A bug that needs only size or a long route shows on one,
    /// from which lines can then be dropped by the hundred; a random grid's route would break.
    pub(super) fn restyle(&mut self, deadline: Deadline) {
        let (puzzle, mut random) = (self.tester.puzzle, self.random.fork());
        let Some(grid) = input_of(&self.best).only_grid() else { return };
        let (size, mut styles) = (grid.size(), puzzle.styles());
        styles.retain(|style| style.weight == 0 && style.is_quick());
        let inputs = styles.into_iter().filter_map(|style| puzzle.generate(style, size, &mut random));
        let most = self.size();
        if let Some(fault) = self.sweep(inputs.filter(|input| input.size() <= most), deadline).fault {
            self.best = fault;
        }
    }

    fn random_fault(&mut self, side: usize, tries: usize, deadline: Deadline) -> Option<Fault> {
        let (puzzle, mut random) = (self.tester.puzzle, self.random.fork());
        self.sweep(repeat_with(|| puzzle.generate_up_to(side, &mut random)).take(tries).flatten(), deadline)
            .fault
    }

    /// Deals the failing grid's tiles into smaller grids of every form. The bug needs the same tiles
    /// there, but edits seldom turn a block into a line.
    fn reshuffled(&mut self, from: &Fault, deadline: Deadline) -> Option<Fault> {
        const TRIES: usize = 60;
        let (schema, input, mut random) = (
            self.tester.puzzle.likely_schema_of(input_of(from), &mut self.random),
            input_of(from),
            self.random.fork(),
        );
        let ((place, grid), cells) =
            (schema.grid_places(input).next()?, input_of(&self.best).only_grid()?.cells.len());
        let shape = &schema[place.var].as_grid()?.shape;
        let least = (cells * 2 / 3).max(self.cleared_below.saturating_sub(self.size() - cells));
        let sizes: Vec<_> =
            (least..cells.min(LARGEST_DEAL + 1)).flat_map(|cells| shape.sizes_with(cells)).collect();
        let inputs = repeat_with(|| {
            let mut dealt = input.clone();
            schema.put_grid(&mut dealt, &place, deal(shape, grid, random.pick(&sizes), &mut random)?)?;
            schema.repair(dealt)
        });
        self.sweep(inputs.take(if sizes.is_empty() { 0 } else { TRIES }).flatten(), deadline).fault
    }

    /// Tries the stored cases, which are the smallest grids known for many bugs.
    pub(super) fn try_stored(&mut self, deadline: Deadline) {
        let most = self.size();
        let stored = self.tester.puzzle.stored_cases().into_iter().filter_map(|case| case.input);
        if let Some(fault) = self.sweep(stored.filter(|input| input.size() < most), deadline).fault {
            self.offer(fault);
        }
    }

    /// One round of the walk.
    pub(super) fn wander(&mut self, walker: &mut Walker, deadline: Deadline) {
        const PATIENCE: usize = 12;
        const DRIFTS: usize = 6;

        // A round in which every edit is invalid must still use up the budget.
        self.runs += 1;
        // An enumeration may have gone on to a smaller fault of another kind.
        if !walker.fault.failure.may_shrink_to(&self.kind) {
            *walker = Walker::at(self.best.clone());
        }
        if walker.rounds_stuck == PATIENCE {
            let side = self.elements().isqrt().min(12) + self.random.between(1, 4);
            let best = self.best.clone();
            let fresh = self.random.percent(60).then(|| self.random_fault(side, 400, deadline)).flatten();
            *walker =
                Walker::at(fresh.or_else(|| self.try_edits(&best, 30, gain_one, deadline)).unwrap_or(best));
        }
        if let Some(fault) = self.reshuffled(&walker.fault, deadline) {
            *walker = Walker::at(fault);
        }
        let size = input_of(&walker.fault).size();
        for _ in 0..DRIFTS {
            if let Some(fault) = self.try_edits(&walker.fault, 12, drift, deadline) {
                walker.fault = fault;
            }
        }
        if let Some(fault) = self.try_edits(&walker.fault, 30, lose_one, deadline) {
            walker.fault = fault;
        }
        self.settle(&mut walker.fault, &LOSE_ANY, deadline);
        walker.rounds_stuck = if input_of(&walker.fault).size() < size { 0 } else { walker.rounds_stuck + 1 };
        if input_of(&walker.fault).size() < self.size() {
            self.offer(walker.fault.clone());
        }
    }

    fn try_edits(
        &mut self,
        from: &Fault,
        tries: usize,
        edit: fn(&Schema, &Input, &mut Random) -> Option<Input>,
        deadline: Deadline,
    ) -> Option<Fault> {
        let (schema, input, mut random) = (
            self.tester.puzzle.likely_schema_of(input_of(from), &mut self.random),
            input_of(from),
            self.random.fork(),
        );
        let edited = repeat_with(|| edit(schema, input, &mut random).filter(|edited| edited != input));
        self.sweep(edited.take(tries).flatten(), deadline).fault
    }
}

/// A grid of that size with the other's tiles at random, the plain ones being the first to go.
fn deal(shape: &GridShape, from: &Grid, (rows, cols): (usize, usize), random: &mut Random) -> Option<Grid> {
    let plain = shape.alphabet.plain();
    let mut grid = Grid::filled(rows, cols, plain);
    let mut places: Vec<_> = grid.positions().filter(|&pos| shape.is_free(&grid, pos)).collect();
    let mut tiles: Vec<_> = from
        .positions()
        .filter(|&pos| shape.is_free(from, pos) && from[pos] != plain)
        .map(|pos| from[pos])
        .collect();
    // Another form may need a wall more or less.
    match (random.below(3), shape.wall) {
        (0, Some(wall)) => tiles.push(wall),
        (1, Some(wall)) => {
            _ = tiles.iter().position(|&tile| tile == wall).map(|index| tiles.swap_remove(index))
        }
        _ => {}
    }
    while !tiles.is_empty() && !places.is_empty() {
        grid[places.swap_remove(random.below(places.len()))] = tiles.swap_remove(random.below(tiles.len()));
    }
    shape.repair(grid, |len| random.below(len))
}
