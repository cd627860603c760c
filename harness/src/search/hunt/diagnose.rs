//! Names a known mistake only if it predicts the program on every grid of a sample: grids on which
//! that mistake shows, and others on which it does not. A wrong diagnosis is worse than none.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use super::hunter::Hunter;
use super::report::Finding;
use super::symptom::{Model, grid_of};
use crate::check::mistake::{NEVER_ENDS, NO_ROUTE};
use crate::check::order::Order;
use crate::check::{Deadline, Fault, Mistake, Verdict};
use crate::input::grid::Axis;
use crate::input::{Grid, Input, Random};
use crate::search::generate::mutate;

/// Grids on which a candidate is wrong.
const WITNESSES: usize = 24;
/// Fewer witnesses than this are no pattern.
const FEWEST_WITNESSES: usize = 8;
/// Random grids, beside the stored cases.
const BYSTANDERS: usize = 30;

/// The orders of moves that are tried for one mistake, each the best fit to all answers so far.
const MOST_ORDERS: usize = 4;

/// What the program printed on each grid, as [`observed`] tells it.
type Answers = HashMap<Grid, Option<i64>>;

#[derive(Default)]
pub(super) struct Opinion {
    pub(super) certain: Option<&'static Mistake>,
    /// Predicts most of its witnesses, as it would if the program had a second bug.
    pub(super) likely: Option<Model>,
}

/// A run as a known mistake would tell it. Output that is no number matches no mistake.
fn observed(fault: &Fault) -> Option<i64> {
    match fault.failure.verdict {
        Verdict::Crash | Verdict::Timeout | Verdict::Memory => Some(NEVER_ENDS),
        Verdict::WrongAnswer => fault.failure.printed.trim().parse().ok(),
        Verdict::BadOutput | Verdict::Flaky => None,
    }
}

fn into_grid(input: Input) -> Option<Grid> {
    input.only_grid().cloned()
}

/// The first of the models that predict most of the answers.
fn best_fit(models: &[Model], answers: &Answers) -> Option<Model> {
    let misses =
        |model: &Model| answers.iter().filter(|(grid, answer)| **answer != Some(model.answer(grid))).count();
    models.iter().copied().min_by_key(misses)
}

/// The grids on which candidates are held against the program, and its answers so far.
struct Trial<'a> {
    known: &'a Grid,
    bystanders: Vec<Grid>,
    is_fair: &'a dyn Fn(&Grid) -> bool,
    answers: Answers,
    random: Random,
    deadline: Deadline<'a>,
}

impl Hunter<'_> {
    /// One bug hides another's pattern, so each is looked at again on the grids that the others leave alone.
    pub(super) fn diagnose_together(&self, findings: &mut [Finding]) {
        let likely: Vec<_> = findings.iter().filter_map(|finding| finding.likely).collect();
        for finding in findings.iter_mut().filter(|finding| finding.diagnosis.is_none() && likely.len() > 1) {
            if let Some(own) = finding.likely {
                let others: Vec<_> =
                    likely.iter().copied().filter(|other| other.mistake.name != own.mistake.name).collect();
                finding.diagnosis = self.examine(&finding.fault, &others).certain;
            }
        }
    }

    fn right_answer(&self, grid: &Grid) -> i64 {
        self.hunt.puzzle.expertise.second_solver.map_or(NO_ROUTE, |solve| solve(grid))
    }

    /// Grids on which one of the `others` is wrong are left out.
    pub(super) fn examine(&self, fault: &Fault, others: &[Model]) -> Opinion {
        /// Beyond this the fault is one of size, which no known mistake models.
        const MOST_CELLS: usize = 400;
        let mistakes = self.hunt.puzzle.expertise.mistakes;
        let Some(grid) = grid_of(fault).filter(|grid| grid.cells.len() <= MOST_CELLS && !mistakes.is_empty())
        else {
            return Opinion::default();
        };
        let (mut random, deadline) = (Random::new(self.hunt.seed), self.end.within(self.hunt.time));
        // The user's own reference may have other rules than the known mistakes assume.
        if deadline.has_passed() || fault.expected.parse() != Ok(self.right_answer(grid)) {
            return Opinion::default();
        }
        let is_fair = |sample: &Grid| {
            // A slip on the one-cell grid is a bug of its own.
            let is_special = sample.cells.len() == 1 && grid.cells.len() > 1;
            !is_special && others.iter().all(|other| other.answer(sample) == self.right_answer(sample))
        };
        let stored = self
            .hunt
            .puzzle
            .stored_cases()
            .into_iter()
            .filter_map(|case| into_grid(case.input?))
            .filter(|grid| grid.cells.len() <= 64);
        let generated: Vec<_> = (0..BYSTANDERS)
            .filter_map(|turn| into_grid(self.hunt.puzzle.generate_up_to(5 + turn % 8, &mut random)?))
            .collect();
        let bystanders = stored.chain(generated).filter(is_fair).collect();
        let answers = Answers::from([(grid.clone(), observed(fault))]);
        let mut trial = Trial { known: grid, bystanders, is_fair: &is_fair, answers, random, deadline };

        let (mut perfect, mut likely) = (Vec::new(), None);
        for mistake in mistakes {
            let mut models: Vec<_> = Order::all().map(|order| Model { mistake, order }).collect();
            models.retain(|model| Some(model.answer(grid)) == observed(fault));
            let mut tried = Vec::new();
            while tried.len() < MOST_ORDERS
                && let Some(model) =
                    best_fit(&models, &trial.answers).filter(|best| !tried.contains(&best.order))
            {
                tried.push(model.order);
                let (share, is_perfect) = self.put_to_trial(model, &mut trial);
                if share >= 70 && likely.is_none_or(|(best, _)| share > best) {
                    likely = Some((share, model));
                }
                if is_perfect {
                    perfect.push(model);
                    break;
                }
            }
        }
        // A diagnosis is certain only if exactly one mistake predicts every answer, and there was time to try
        // all the others.
        let certain = perfect.pop().filter(|_| perfect.is_empty() && !deadline.has_passed());
        Opinion {
            certain: certain.map(|model| model.mistake),
            likely: certain.or(likely.map(|(_, model)| model)),
        }
    }

    /// The percentage of its witnesses that the model predicts, and whether it predicts the whole sample.
    fn put_to_trial(&self, model: Model, trial: &mut Trial) -> (usize, bool) {
        let mut witnesses = self.witnesses(model, trial.known, &mut trial.random, trial.deadline);
        witnesses.retain(trial.is_fair);
        if witnesses.len() < FEWEST_WITNESSES && trial.known.cells.len() > 1 {
            return (0, false);
        }
        let mut hits = |grids: &[Grid]| {
            self.ask(grids, trial.deadline, &mut trial.answers);
            grids.iter().filter(|&grid| trial.answers.get(grid) == Some(&Some(model.answer(grid)))).count()
        };
        // A few runs rule out most candidates.
        let few = &witnesses[..witnesses.len().min(6)];
        let share =
            if 2 * hits(few) < few.len() { 0 } else { 100 * hits(&witnesses) / witnesses.len().max(1) };
        (share, share == 100 && hits(&trial.bystanders) == trial.bystanders.len())
    }

    /// Distinct grids on which the mistake is wrong: random ones, and where these are rare, relatives of the known one.
    fn witnesses(&self, model: Model, known: &Grid, random: &mut Random, deadline: Deadline) -> Vec<Grid> {
        const RANDOM_TRIES: usize = 1000;
        const EDITED_TRIES: usize = 2000;
        let (shape, mut found, mut seen) =
            (self.hunt.puzzle.schema.grid_shape(), vec![known.clone()], HashSet::from([known.clone()]));
        for turn in (0..RANDOM_TRIES + EDITED_TRIES).take_while(|_| !deadline.has_passed()) {
            let candidate = if turn < RANDOM_TRIES {
                self.hunt.puzzle.generate_up_to(4 + turn % 6, random).and_then(into_grid)
            } else {
                let (parent, axis) =
                    (&found[random.below(found.len())], random.pick(&[Axis::Rows, Axis::Cols]));
                let (len, doubled) = (parent.len_along(axis), random.below(parent.len_along(axis)));
                let grown = parent.select_along(axis, (0..=doubled).chain(doubled + random.below(2)..len));
                shape.and_then(|shape| shape.repair(mutate(shape, grown, random), |len| random.below(len)))
            };
            found.extend(
                candidate.filter(|grid| {
                    model.answer(grid) != self.right_answer(grid) && seen.insert(grid.clone())
                }),
            );
            if found.len() == WITNESSES {
                break;
            }
        }
        found
    }

    /// Runs the program on the grids that it has not yet answered.
    fn ask(&self, grids: &[Grid], deadline: Deadline, answers: &mut Answers) {
        let new: Vec<_> = grids.iter().filter(|&grid| !answers.contains_key(grid)).collect();
        let wrong = Mutex::new(HashMap::new());
        let note = |fault: &Fault| {
            wrong
                .lock()
                .expect("no panic while locked")
                .extend(grid_of(fault).map(|grid| (grid.clone(), observed(fault))));
            false
        };
        let cases = new.iter().filter_map(|&grid| self.hunt.puzzle.case_with(grid));
        let sweep = self.tester(self.hunt.subject).sweep(cases, deadline, &note);
        if sweep.judged == new.len() as u64 {
            answers.extend(new.into_iter().map(|grid| (grid.clone(), Some(self.right_answer(grid)))));
            answers.extend(wrong.into_inner().expect("no panic while locked"));
        }
    }
}
