//! The smallest input, and the largest ones that the reference can answer.

use std::time::Instant;

use super::selection::{Selection, usable};
use crate::check::Unusable;
use crate::input::sorting::sort_by_number;
use crate::input::variable::Role;
use crate::input::{GridShape, Input, Style};
use crate::search::generate::{Blueprint, Scale, adversaries};

const WORST_CASES: usize = 7;

/// Styles that make no worst case of their own.
const MILD_STYLES: [&str; 3] = ["corridors", "uniform", "tiled"];

/// How many inputs are made for one case, since some break a promise.
const TRIES: usize = 6;

/// Each time the reference gives up, the further cases are this many times smaller, as often as this.
const SHRINKAGE: usize = 16;
const MOST_RETREATS: u32 = 3;

/// Below the full size, the reference may take this share of the time limit. It is also the pack's accepted solution,
/// and only the full size is worth a close call.
const SAFE_SHARE: f64 = 0.5;

/// What a full-size case is filled with.
enum Filling {
    Styled(Style),
    Constant(Blueprint),
}

/// What came of the inputs that were made for one case.
#[derive(PartialEq)]
enum Attempt {
    Done,
    TooHard,
}

impl Selection<'_> {
    pub(super) fn add_extremes(&mut self) -> Result<(), Unusable> {
        let schema = &self.puzzle.schema;
        self.add_smallest()?;
        self.add_many_cases()?;
        if let Some(shape) = schema.grid_shape()
            && let Some(largest) = schema.largest_grid(usize::MAX)
        {
            return self.add_large_grids(shape, largest);
        }
        let constants = Blueprint::constants(self.puzzle.narrowest_schema(), &mut self.random);
        let mut cases = Vec::new();
        for _ in constants.len()..WORST_CASES {
            cases.push((String::new(), Filling::Styled(self.puzzle.styles()[0])));
        }
        for (name, blueprint) in constants {
            cases.push((format!("-{name}"), Filling::Constant(blueprint)));
        }
        self.add_full_size(cases, Scale::Long(schema.longest_list()))
    }

    fn add_smallest(&mut self) -> Result<(), Unusable> {
        const MOST_SIZES: usize = 30;
        const MOST_INPUTS: usize = 200;
        let schema = &self.puzzle.schema;
        let enumerated =
            schema.enumerable_sizes().take(MOST_SIZES).flat_map(|size| schema.inputs_of_size(size));
        let plainest = std::iter::once_with(|| schema.repair(schema.blank())).flatten();
        self.add_first("smallest", &mut enumerated.take(MOST_INPUTS).chain(plainest))?;
        Ok(())
    }

    /// Where an input holds test cases, one file can try a thousand small ones.
    fn add_many_cases(&mut self) -> Result<(), Unusable> {
        const MOST_CASES: usize = 1000;
        const SIDES: [usize; 4] = [3, 5, 8, 12];
        let cases = MOST_CASES.min(*self.puzzle.schema.counts(Role::Cases).end());
        if cases <= 1 {
            return Ok(());
        }
        for side in SIDES {
            let scale = Scale::Many { cases, side };
            let attempt = self.add_generated("many", self.puzzle.styles()[0], scale)?;
            if attempt == Attempt::TooHard {
                break;
            }
        }
        Ok(())
    }

    fn add_large_grids(&mut self, shape: &GridShape, (rows, cols): (usize, usize)) -> Result<(), Unusable> {
        let styles = self.puzzle.styles();
        let with_route = *styles.iter().find(|style| style.name == Style::PLANTED).unwrap_or(&styles[0]);
        self.add_generated("widest", with_route, Scale::Grid(*shape.rows.start(), cols))?;
        self.add_generated("tallest", with_route, Scale::Grid(rows, *shape.cols.start()))?;
        let mut styles = adversaries(styles);
        styles.retain(|style| !MILD_STYLES.contains(&style.name));
        let cases = styles
            .into_iter()
            .take(WORST_CASES)
            .map(|style| (format!("-{}", style.name), Filling::Styled(style)));
        self.add_full_size(cases.collect(), Scale::Grid(rows, cols))
    }

    /// Each case has a suffix for its name.
    fn add_full_size(&mut self, cases: Vec<(String, Filling)>, full: Scale) -> Result<(), Unusable> {
        let mut retreats = 0;
        for (suffix, filling) in cases {
            while retreats <= MOST_RETREATS {
                let purpose = format!("{}{suffix}", if retreats == 0 { "full" } else { "large" });
                let before = self.tests.len();
                let started = Instant::now();
                let scale = full.divided(SHRINKAGE.pow(retreats));
                let attempt = match &filling {
                    Filling::Styled(style) => self.add_generated(&purpose, *style, scale)?,
                    Filling::Constant(blueprint) => {
                        let input = blueprint.clone().build_one_case(self.puzzle, scale);
                        self.add_first(&purpose, &mut input.into_iter())?
                    }
                };
                let is_close_call =
                    retreats > 0 && started.elapsed() > self.puzzle.limits.time.mul_f64(SAFE_SHARE);
                if attempt == Attempt::Done && !is_close_call {
                    break;
                }
                self.tests.truncate(before);
                retreats += 1;
            }
        }
        Ok(())
    }

    fn add_generated(&mut self, purpose: &str, style: Style, scale: Scale) -> Result<Attempt, Unusable> {
        let puzzle = self.puzzle;
        let mut random = self.random.fork();
        let mut inputs = (0..TRIES).filter_map(|_| puzzle.generate_at(style, scale, &mut random));
        let Some(solve) = puzzle.expertise.second_solver else { return self.add_first(purpose, &mut inputs) };
        // The longest route makes a solution work hardest; a random large grid often has none.
        let mut inputs: Vec<_> = inputs.collect();
        sort_by_number(&mut inputs, &|input| input.only_grid().map_or(i64::MAX, |grid| -solve(grid)));
        self.add_first(purpose, &mut inputs.into_iter())
    }

    /// Adds the first input that keeps the promises.
    fn add_first(
        &mut self,
        purpose: &str,
        inputs: &mut dyn Iterator<Item = Input>,
    ) -> Result<Attempt, Unusable> {
        for input in inputs {
            let judged = self.judge(purpose, self.puzzle.case(input));
            if let Err(Unusable::Excluded(_)) = judged {
                continue;
            }
            let Some(test) = usable(judged)? else { return Ok(Attempt::TooHard) };
            self.push(test);
            break;
        }
        Ok(Attempt::Done)
    }
}
