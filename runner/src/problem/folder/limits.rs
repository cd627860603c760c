//! Asks a folder's validator how small and how large a grid may be. The folder's own inputs seldom show that.

use std::ops::RangeInclusive;

use gridiff_harness::check::Puzzle;
use gridiff_harness::compat::{Shape, Sketch};
use gridiff_harness::input::Random;

/// No larger grid is made only to ask about it.
const MOST_CELLS: usize = 4_500_000;
const LONGEST_SIDE: usize = 200_000;

type Sides = RangeInclusive<usize>;

/// The sides that statements name as limits, in rising order.
fn likely_limits() -> Vec<usize> {
    let round = (150..=1000).step_by(50).chain((1500..=10_000).step_by(500)).chain([
        20_000,
        50_000,
        100_000,
        LONGEST_SIDE,
    ]);
    let mut limits: Vec<_> = (1..=128).chain(round).chain([256, 512, 1024, 2048]).collect();
    limits.sort_unstable();
    limits
}

/// Narrows the puzzle's hint to the sizes that the validator takes. `seen` is the shape of the folder's own inputs.
pub(super) fn learn(
    puzzle: &mut Puzzle,
    Sketch { format, seen, .. }: &Sketch,
    [shape, hint]: [&mut Shape; 2],
) {
    let is_stated = [&hint.rows, &hint.cols].map(|sides| sides.start() != sides.end());
    for (sides, _) in [&mut hint.rows, &mut hint.cols].into_iter().zip(is_stated).filter(|side| side.1) {
        *sides = 1..=LONGEST_SIDE.max(*sides.end());
    }
    hint.grids = *hint.grids.start()..=*seen.grids.end();
    hint.layers = *hint.layers.start()..=*seen.layers.end();
    for (list, seen) in hint.lists.iter_mut().zip(&seen.lists) {
        list.lens = *list.lens.start()..=*seen.lens.end();
    }
    puzzle.hint = Some(format.to_schema(hint));
    puzzle.schema = format.to_schema(hint);
    let short = |sides: &Sides| 8.clamp(*sides.start(), *sides.end());
    let learnt = |is_stated: bool, sides: &Sides, size: &dyn Fn(usize) -> (usize, usize)| match is_stated {
        true => accepted_sides(puzzle, sides, size),
        false => sides.clone(),
    };
    let rows =
        learnt(is_stated[0], &seen.rows, &|rows| (rows, if seen.square { rows } else { short(&seen.cols) }));
    let cols = if seen.square {
        rows.clone()
    } else {
        learnt(is_stated[1], &seen.cols, &|cols| (short(&seen.rows), cols))
    };
    for (wide, narrow) in [(&mut shape.rows, &rows), (&mut shape.cols, &cols)] {
        *wide = *wide.start()..=*wide.end().max(narrow.end());
    }
    (hint.rows, hint.cols) = (rows, cols);
}

fn accepted_sides(puzzle: &Puzzle, seen: &Sides, size: &dyn Fn(usize) -> (usize, usize)) -> Sides {
    let is_accepted = |side: &usize| accepts(puzzle, size(*side));
    let limits = likely_limits();
    let smaller = &limits[..limits.partition_point(|side| side < seen.start())];
    let least = smaller.get(smaller.partition_point(|side| !is_accepted(side))).unwrap_or(seen.start());
    let larger: Vec<_> = limits
        .iter()
        .copied()
        .filter(|&side| side > *seen.end() && size(side).0 * size(side).1 <= MOST_CELLS)
        .collect();
    let accepted = larger.partition_point(is_accepted);
    // A validator that takes any size does not know the statement's limit.
    let most = larger[..accepted].last().filter(|_| accepted < larger.len()).unwrap_or(seen.end());
    *least..=*most
}

fn accepts(puzzle: &Puzzle, size: (usize, usize)) -> bool {
    let (styles, mut random) = (puzzle.styles(), Random::new(0));
    let tries = if size.0 * size.1 <= 10_000 { 12 } else { 2 };
    let named = ["open", "uniform", "mixed"].iter().cycle().take(tries);
    let inputs = named.filter_map(|name| {
        puzzle.generate(*styles.iter().find(|style| style.name == *name)?, size, &mut random)
    });
    inputs.map(|input| puzzle.write(&input)).any(|text| puzzle.check_promises(&text).is_ok())
}
