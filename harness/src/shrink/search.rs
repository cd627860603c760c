//! The random search among smaller inputs.
//!
//! A walker drifts through failing inputs of one size, and after each few steps tries to lose a line.
//! When it has been stuck for a while it starts again: from a new random fault, or from the best one
//! with a line doubled, which gives it room to change its form.

use std::iter::repeat_with;

use super::edit::{Edit, bands};
use super::{Shrinker, input_of};
use crate::check::{Deadline, Fault};
use crate::generate::mutate;
use crate::grid::{Axis, Grid, Input};
use crate::random::Random;
use crate::shape::Shape;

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
        let cells = self.cells();
        for (side, tries) in
            [(6, 600), (12, 600), (30, 200)].into_iter().filter(|(side, _)| side * side < 4 * cells)
        {
            if let Some(fault) = self.random_fault(side, tries, deadline) {
                return self.offer(fault);
            }
        }
    }

    /// Tries the regular styles at the best's size. A bug that needs only size or a long route shows on one,
    /// from which lines can then be dropped by the hundred; a random grid's route would break.
    pub(super) fn restyle(&mut self, deadline: Deadline) {
        let (puzzle, mut random) = (self.checker.puzzle, self.random.fork());
        let [grid] = &input_of(&self.best).grids[..] else { return };
        let (size, mut styles) = (grid.size(), puzzle.styles());
        styles.retain(|style| style.weight == 0 && style.is_quick());
        let inputs = styles.into_iter().filter_map(|style| puzzle.generate(style, size, &mut random));
        let cells = self.cells();
        if let Some(fault) = self.sweep(inputs.filter(|input| input.cells() <= cells), deadline).fault {
            self.best = fault;
        }
    }

    fn random_fault(&mut self, side: usize, tries: usize, deadline: Deadline) -> Option<Fault> {
        let (puzzle, mut random) = (self.checker.puzzle, self.random.fork());
        self.sweep(repeat_with(|| puzzle.generate_up_to(side, &mut random)).take(tries).flatten(), deadline)
            .fault
    }

    /// Deals the failing grid's tiles into smaller grids of every form. The bug needs the same tiles
    /// there, but edits seldom turn a block into a line.
    fn reshuffled(&mut self, from: &Fault, deadline: Deadline) -> Option<Fault> {
        const TRIES: usize = 60;
        let (shape, mut random, cells) =
            (self.checker.puzzle.likely_shape(&mut self.random), self.random.fork(), self.cells());
        let counts = (self.cleared_below.max(cells * 2 / 3)..cells.min(LARGEST_DEAL + 1))
            .filter(|_| input_of(from).grids.len() == 1);
        let sizes: Vec<_> = counts.flat_map(|cells| shape.sizes_with(cells)).collect();
        let inputs = repeat_with(|| {
            deal(shape, &input_of(from).grids[0], random.pick(&sizes), &mut random).map(Input::from)
        });
        self.sweep(inputs.take(if sizes.is_empty() { 0 } else { TRIES }).flatten(), deadline).fault
    }

    /// Tries the stored cases, which are the smallest grids known for many bugs.
    pub(super) fn try_stored(&mut self, deadline: Deadline) {
        let cells = self.cells();
        let stored = self.checker.puzzle.stored_cases().into_iter().filter_map(|case| case.input);
        if let Some(fault) = self.sweep(stored.filter(|input| input.cells() < cells), deadline).fault {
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
        if !walker.fault.failure.is_same_kind(&self.kind) {
            *walker = Walker::at(self.best.clone());
        }
        if walker.rounds_stuck == PATIENCE {
            let side = self.cells().isqrt().min(12) + self.random.between(1, 4);
            let best = self.best.clone();
            let fresh = self.random.percent(60).then(|| self.random_fault(side, 400, deadline)).flatten();
            *walker = Walker::at(fresh.or_else(|| self.try_edits(&best, 30, grow, deadline)).unwrap_or(best));
        }
        if let Some(fault) = self.reshuffled(&walker.fault, deadline) {
            *walker = Walker::at(fault);
        }
        let cells = input_of(&walker.fault).cells();
        for _ in 0..DRIFTS {
            if let Some(fault) = self.try_edits(&walker.fault, 12, drift, deadline) {
                walker.fault = fault;
            }
        }
        if let Some(fault) = self.try_edits(&walker.fault, 30, lose_line, deadline) {
            walker.fault = fault;
        }
        self.settle(&mut walker.fault, &[bands], deadline);
        walker.rounds_stuck =
            if input_of(&walker.fault).cells() < cells { 0 } else { walker.rounds_stuck + 1 };
        if input_of(&walker.fault).cells() < self.cells() {
            self.offer(walker.fault.clone());
        }
    }

    fn try_edits(
        &mut self,
        from: &Fault,
        tries: usize,
        edit: fn(&Shape, &Grid, &mut Random) -> Option<Grid>,
        deadline: Deadline,
    ) -> Option<Fault> {
        let (shape, input, mut random) =
            (self.checker.puzzle.likely_shape(&mut self.random), input_of(from), self.random.fork());
        let edited = repeat_with(|| -> Option<Input> {
            let index = random.below(input.grids.len());
            let grid = edit(shape, &input.grids[index], &mut random)?;
            Some(input.with_grid(index, shape.repair(grid, |len| random.below(len))?))
                .filter(|edited| edited != input)
        });
        self.sweep(edited.take(tries).flatten(), deadline).fault
    }
}

/// A grid of that size with the other's tiles at random, the plain ones being the first to go.
fn deal(shape: &Shape, from: &Grid, (rows, cols): (usize, usize), random: &mut Random) -> Option<Grid> {
    let plain = shape.alphabet.plain();
    let mut grid =
        Grid { params: from.params.clone(), lists: from.lists.clone(), ..Grid::filled(rows, cols, plain) };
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
    grid.spots = from.spots.iter().map(|_| grid.pos_of(random.below(rows * cols))).collect();
    shape.repair(grid, |len| random.below(len))
}

fn drift(shape: &Shape, grid: &Grid, random: &mut Random) -> Option<Grid> {
    Some(match random.below(20) {
        0 => grid.transposed(),
        1 => grid.mirrored(random.pick(&[Axis::Rows, Axis::Cols])),
        _ => mutate(shape, grid.clone(), random),
    })
}

fn lose_line(shape: &Shape, grid: &Grid, random: &mut Random) -> Option<Grid> {
    let (row, col) = (random.below(grid.rows), random.below(grid.cols));
    let edit = match random.pick(&[Axis::Rows, Axis::Cols]) {
        _ if shape.square => Edit::Drop(row..row + 1, col..col + 1),
        Axis::Rows => Edit::drop_lines(Axis::Rows, row..row + 1),
        Axis::Cols => Edit::drop_lines(Axis::Cols, col..col + 1),
    };
    Some(mutate(shape, edit.apply(shape, grid)?, random))
}

fn grow(shape: &Shape, grid: &Grid, random: &mut Random) -> Option<Grid> {
    let axes = match shape.square {
        true => vec![Axis::Rows, Axis::Cols],
        false => vec![random.pick(&[Axis::Rows, Axis::Cols])],
    };
    Some(axes.into_iter().fold(grid.clone(), |grid, axis| {
        let (len, doubled) = (grid.len_along(axis), random.below(grid.len_along(axis)));
        grid.select_along(axis, (0..=doubled).chain(doubled..len))
    }))
}
