//! A grid's relatives, whose answers follow from its own. They take a small grid to the code for large
//! ones, and they check the reference, which nothing else can.

use gridiff_harness::check::{Failure, NO_ROUTE, Signature, Verdict};
use gridiff_harness::history::History;
use gridiff_harness::input::{Grid, GridShape, Random};
use gridiff_harness::search::adversaries;

use super::contract::Expected;
use super::solver_set::SolverSet;
use crate::builtin::{Builtin, Margins};

/// Above this many cells the reference takes seconds.
pub(crate) const SLOW_CELLS: usize = 100_000;

/// The grid inside as much of the margins as the judge's limits allow, and what that adds to a route.
pub(crate) fn embed(builtin: &Builtin, shape: &GridShape, grid: &Grid, margins: Margins) -> (Grid, i64) {
    /// More rows above only cost time: no solver treats the tenth row unlike the fourth.
    const TOPS: usize = 4;
    /// Enough to end a row at any bit of a word.
    const RIGHTS: usize = 64;
    let room = shape.cols.end().saturating_sub(grid.cols);
    let left = margins.left % (room + 1);
    let top = (margins.top % TOPS).min(shape.rows.end().saturating_sub(grid.rows));
    let right = margins.right % RIGHTS.min(room - left + 1);
    (builtin.embed)(grid, Margins { top, left, right })
}

/// Margins that put the grid's middle on each edge of a 16, 32, 64 and 128 column block.
pub(crate) fn edge_margins(grid: &Grid) -> impl Iterator<Item = Margins> {
    [16usize, 32, 64, 128].into_iter().enumerate().map(|(index, edge)| Margins {
        top: index,
        left: edge.saturating_sub(grid.cols.div_ceil(2)),
        right: index * 11,
    })
}

impl SolverSet {
    pub(super) fn embedded(&self, grid: &Grid, margins: Margins) -> Grid {
        embed(self.builtin, &self.shape, grid, margins).0
    }

    /// The grid, and then the grid across the edges of words and vectors.
    pub fn across_edges(&self, grid: &Grid) -> History {
        let embedded: Vec<_> = edge_margins(grid).map(|margins| self.embedded(grid, margins)).collect();
        self.history_of([grid].into_iter().chain(&embedded))
    }

    /// The grid, the grid inside the margins, and its images under the puzzle's symmetries.
    pub(super) fn with_relatives(&self, grid: &Grid, margins: Margins) -> History {
        let images = self.builtin.symmetries.iter().map(|(_, image)| image(grid));
        let relatives: Vec<_> = [self.embedded(grid, margins)].into_iter().chain(images).collect();
        self.history_of([grid].into_iter().chain(&relatives))
    }

    /// The grid of this seed, with sides up to `side`, and its relatives. The crosscheck is a quick exam of
    /// this history, and a confirming exam of its first input.
    pub fn crosscheck_history(&self, seed: u64, side: usize) -> History {
        const DEFAULT_STYLE_PERCENT: usize = 70;
        let mut random = Random::new(seed);
        let styles = adversaries(self.puzzle.styles());
        let size = self.shape.clamp_size(random.between(side / 2, side), random.between(side / 2, side));
        let style = if random.percent(DEFAULT_STYLE_PERCENT) {
            self.puzzle.styles()[0]
        } else {
            random.pick(&styles)
        };
        let Some(grid) = self.paint(style, size, &mut random) else { return History::default() };
        let margins =
            Margins { top: random.byte().into(), left: random.byte().into(), right: random.byte().into() };
        self.with_relatives(&grid, margins)
    }

    /// The reference's route must obey the rules step by step and have the length that it claims, and its
    /// answers to the grid's relatives must follow from that to the grid.
    pub(super) fn audit(&self, expected: &Expected) -> Result<(), Failure> {
        let Some(grid) = &expected.reading.grid else { return Ok(()) };
        let Some(answer) = expected.answer else { return Ok(()) };
        let complaint = |detail: String| {
            Err(Failure::new(Verdict::WrongAnswer, detail).signed(Signature::Named("audit".into())))
        };
        if let Some(route) = self.puzzle.route(grid)
            && (self.builtin.replay)(grid, &route.steps) != Some(route.answer)
        {
            return complaint("the reference's route breaks the rules".into());
        }
        if grid.cells.len() > SLOW_CELLS {
            return Ok(());
        }
        let (embedded, extra) = embed(self.builtin, &self.shape, grid, Margins { top: 1, left: 3, right: 2 });
        let images = self.builtin.symmetries.iter().map(|&(name, image)| (name, image(grid), answer));
        let embedded_answer = if answer == NO_ROUTE { NO_ROUTE } else { answer + extra };
        for (name, relative, implied) in images.chain([("embedded", embedded, embedded_answer)]) {
            let got = self.builtin.reference_answer(&self.write_grid(&relative));
            if got != implied {
                return complaint(format!(
                    "the reference says {answer}, but {got} and not {implied} to the grid {name}"
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use gridiff_harness::check::Step;
    use gridiff_harness::input::Random;

    use crate::builtin::BUILTINS;

    #[test]
    fn a_replay_refuses_damaged_routes() {
        for builtin in BUILTINS {
            let puzzle = builtin.to_puzzle();
            let mut random = Random::new(1);
            let shape = builtin.grid_shape();
            let mut refused_on_other_grids = 0;
            for _ in 0..200 {
                let Some(input) = puzzle.generate(puzzle.styles()[0], (7, 7), &mut random) else { continue };
                let grid = input.all_grids()[0];
                let Some(route) = puzzle.route(grid).filter(|route| route.steps.len() > 2) else { continue };
                let replay = |grid, steps: &[Step]| (builtin.replay)(grid, steps);
                assert_eq!(replay(grid, &route.steps), Some(route.answer));
                assert_eq!(
                    replay(grid, &route.steps[..route.steps.len() - 1]),
                    None,
                    "{}: stops short",
                    builtin.name
                );
                assert_ne!(
                    replay(grid, &route.steps[1..]),
                    Some(route.answer),
                    "{}: starts late",
                    builtin.name
                );

                // Where an edit leaves no route so short, the old one must have become illegal.
                let edited = shape
                    .repair(gridiff_harness::search::mutate(shape, grid.clone(), &mut random), |_| 0)
                    .unwrap();
                if puzzle.route(&edited).is_none_or(|new| new.answer > route.answer) {
                    assert_eq!(
                        (builtin.replay)(&edited, &route.steps),
                        None,
                        "{}",
                        builtin.grammar().write(&edited)
                    );
                    refused_on_other_grids += 1;
                }
            }
            assert!(refused_on_other_grids > 0, "{}", builtin.name);
        }
    }
}
