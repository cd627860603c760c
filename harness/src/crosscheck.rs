//! Checks that need no reference, for grids beyond any enumeration and for the references themselves.

use crate::builtin::Margins;
use crate::grid::Grid;
use crate::hunt::adversaries;
use crate::lineup::Lineup;
use crate::random::Random;

/// Above this many cells the reference and the textbook solvers take seconds.
const SLOW_CELLS: usize = 100_000;

impl Lineup {
    /// Generates the grid of this seed, with sides up to `side`, and checks it in three ways:
    ///
    /// - its images under the puzzle's symmetries have its answer;
    /// - so has its embedding, but for the known difference;
    /// - the reference's route obeys the rules step by step, and has the length that it claims.
    pub fn crosscheck(&self, seed: u64, side: usize) -> Result<(), String> {
        let (mut random, styles) = (Random::new(seed), adversaries(&self.puzzle));
        let size =
            self.puzzle.shape.clamp_size(random.between(side / 2, side), random.between(side / 2, side));
        let style = if random.percent(70) { self.puzzle.styles()[0] } else { random.pick(&styles) };
        let Some(mut input) = self.puzzle.generate(style, size, &mut random) else { return Ok(()) };
        let grid = input.grids.remove(0);
        let margins = Margins { top: random.below(256), left: random.below(256), right: random.below(256) };
        self.crosscheck_grid(&grid, margins)
            .map_err(|complaint| format!("{complaint}, on:\n{}", self.puzzle.write_grid(&grid)))
    }

    fn crosscheck_grid(&self, grid: &Grid, margins: Margins) -> Result<(), String> {
        let text = self.puzzle.write_grid(grid);
        let answer = self.builtin.solve(text.as_bytes()).map_err(|error| error.to_string())?;
        let images = self.builtin.symmetries.iter().map(|&(name, image)| (name, (image(grid), answer)));
        for (name, (image, answer)) in
            [("as it is", (grid.clone(), answer)), ("embedded", self.embed(grid, margins, answer))]
                .into_iter()
                .chain(images)
        {
            let (text, is_slow) = (self.puzzle.write_grid(&image), image.cells.len() > SLOW_CELLS);
            if let Err(wrong) =
                self.expect(if is_slow { self.backends } else { self.solvers.len() }, &image, &text, answer)
            {
                let failure = &wrong.fault.failure;
                return Err(format!(
                    "{name}, the answer should be {answer}, but {} says {}{}",
                    wrong.solver, failure.printed, failure.detail
                ));
            }
            if (!is_slow || name == "as it is") && self.builtin.reference_answer(&text) != answer {
                return Err(format!("{name}, the answer should be {answer}, but the reference differs"));
            }
        }
        match (self.builtin.route)(grid, &text) {
            Some(route) if (self.builtin.replay)(grid, &route.steps) != Some(route.answer) => {
                Err("the reference's route breaks the rules".into())
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{BUILTINS, Random, Step};

    #[test]
    fn a_replay_refuses_damaged_routes() {
        for builtin in BUILTINS {
            let (puzzle, mut random) = (builtin.puzzle(), Random::new(1));
            let mut refused_on_other_grids = 0;
            for _ in 0..200 {
                let Some(input) = puzzle.generate(puzzle.styles()[0], (7, 7), &mut random) else { continue };
                let grid = &input.grids[0];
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
                let edited = puzzle
                    .shape
                    .repair(crate::generate::mutate(&puzzle.shape, grid.clone(), &mut random), |_| 0)
                    .unwrap();
                if puzzle.route(&edited).is_none_or(|new| new.answer > route.answer) {
                    assert_eq!(
                        (builtin.replay)(&edited, &route.steps),
                        None,
                        "{}",
                        puzzle.write_grid(&edited)
                    );
                    refused_on_other_grids += 1;
                }
            }
            assert!(refused_on_other_grids > 0, "{}", builtin.name);
        }
    }
}
