//! Names a known mistake only if it predicts the program on every grid of a sample: grids on which
//! that mistake shows, and others on which it does not. A wrong diagnosis is worse than none.

use std::collections::HashMap;
use std::sync::Mutex;

use super::hunter::Hunter;
use super::report::Finding;
use super::symptom::{Model, expected_number, grid_of};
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

/// A model that predicts this share of its witnesses is likely.
const LIKELY_PERCENT: usize = 70;

/// The orders of moves that are tried for one mistake, each the best fit to all answers so far.
const MOST_ORDERS: usize = 4;

/// What the program printed on each grid, as [`observed`] tells it.
type Observed = HashMap<Grid, Option<i64>>;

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

/// The first of the models that predict most of the answers.
fn best_fit(models: &[Model], answers: &Observed) -> Option<Model> {
    let misses =
        |model: &Model| answers.iter().filter(|(grid, answer)| **answer != Some(model.answer(grid))).count();
    models.iter().copied().min_by_key(misses)
}

/// The grids on which candidates are held against the program, and its answers so far.
struct Examination<'a> {
    /// The grid of the fault.
    known: &'a Grid,
    bystanders: Vec<Grid>,
    /// The models of the program's other bugs.
    others: &'a [Model],
    answers: Observed,
    random: Random,
    deadline: Deadline<'a>,
}

/// How well a model predicts the program.
#[derive(Clone, Copy)]
struct Fit {
    model: Model,
    /// The share of its witnesses that it predicts.
    percent: usize,
    /// Whether it predicts the whole sample.
    is_perfect: bool,
}

impl Hunter<'_> {
    /// One bug hides another's pattern, so each is looked at again on the grids that the others leave alone.
    pub(super) fn diagnose_together(&self, findings: &mut [Finding]) {
        let likely: Vec<_> = findings.iter().filter_map(|finding| finding.likely).collect();
        if likely.len() < 2 {
            return;
        }
        for finding in findings {
            if finding.diagnosis.is_none()
                && let Some(own) = finding.likely
            {
                let mut others = likely.clone();
                others.retain(|other| other.mistake.name != own.mistake.name);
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
        let Some(grid) = grid_of(fault) else { return Opinion::default() };
        let deadline = self.end.within(self.hunt.time);
        if grid.cells.len() > MOST_CELLS || mistakes.is_empty() || deadline.has_passed() {
            return Opinion::default();
        }
        // The user's own reference may have other rules than the known mistakes assume.
        if expected_number(fault) != Some(self.right_answer(grid)) {
            return Opinion::default();
        }
        let mut random = Random::new(self.hunt.seed);
        let mut bystanders = self.bystanders(&mut random);
        bystanders.retain(|sample| self.is_fair(sample, grid, others));
        let answers = Observed::from([(grid.clone(), observed(fault))]);
        let mut examination = Examination { known: grid, bystanders, others, answers, random, deadline };

        let mut perfect = Vec::new();
        let mut likeliest: Option<Fit> = None;
        for mistake in mistakes {
            for fit in self.try_orders(mistake, observed(fault), &mut examination) {
                if fit.percent >= LIKELY_PERCENT && likeliest.is_none_or(|best| fit.percent > best.percent) {
                    likeliest = Some(fit);
                }
                if fit.is_perfect {
                    perfect.push(fit.model);
                }
            }
        }
        // A diagnosis is certain only if exactly one mistake predicts every answer, and there was time to try
        // all the others.
        match perfect[..] {
            [model] if !deadline.has_passed() => {
                Opinion { certain: Some(model.mistake), likely: Some(model) }
            }
            _ => Opinion { certain: None, likely: likeliest.map(|fit| fit.model) },
        }
    }

    /// Whether the sample can show no other bug than the known grid does.
    fn is_fair(&self, sample: &Grid, known: &Grid, others: &[Model]) -> bool {
        // A slip on the one-cell grid is a bug of its own.
        let is_special = sample.cells.len() == 1 && known.cells.len() > 1;
        !is_special && others.iter().all(|other| other.answer(sample) == self.right_answer(sample))
    }

    /// The small stored grids, and random ones.
    fn bystanders(&self, random: &mut Random) -> Vec<Grid> {
        const MOST_STORED_CELLS: usize = 64;
        const SIDES: [usize; 8] = [5, 6, 7, 8, 9, 10, 11, 12];
        let stored = self.hunt.puzzle.stored.iter().filter_map(Input::only_grid);
        let mut grids: Vec<_> =
            stored.filter(|grid| grid.cells.len() <= MOST_STORED_CELLS).cloned().collect();
        for turn in 0..BYSTANDERS {
            if let Some(grid) = self.random_grid(SIDES[turn % SIDES.len()], random) {
                grids.push(grid);
            }
        }
        grids
    }

    /// Measures the mistake in the orders of moves that give the fault's answer, until one fits perfectly.
    fn try_orders(
        &self,
        mistake: &'static Mistake,
        answer: Option<i64>,
        examination: &mut Examination,
    ) -> Vec<Fit> {
        let mut models: Vec<_> = Order::all().map(|order| Model { mistake, order }).collect();
        models.retain(|model| Some(model.answer(examination.known)) == answer);
        let mut fits: Vec<Fit> = Vec::new();
        for _ in 0..MOST_ORDERS {
            let Some(model) = best_fit(&models, &examination.answers) else { break };
            if fits.iter().any(|tried| tried.model.order == model.order) {
                break;
            }
            let fit = self.measure(model, examination);
            fits.push(fit);
            if fit.is_perfect {
                break;
            }
        }
        fits
    }

    fn measure(&self, model: Model, examination: &mut Examination) -> Fit {
        /// This many runs rule out most candidates.
        const FIRST_FEW: usize = 6;
        const PROMISING_PERCENT: usize = 50;
        let Examination { known, bystanders, others, answers, random, deadline } = examination;
        let no_fit = Fit { model, percent: 0, is_perfect: false };
        let mut witnesses = self.witnesses(model, known, random, *deadline);
        witnesses.retain(|witness| self.is_fair(witness, known, others));
        if witnesses.len() < FEWEST_WITNESSES && known.cells.len() > 1 {
            return no_fit;
        }
        let mut run_and_count_hits = |grids: &[Grid]| {
            self.ask(grids, *deadline, answers);
            grids.iter().filter(|&grid| answers.get(grid) == Some(&Some(model.answer(grid)))).count()
        };
        let few = &witnesses[..witnesses.len().min(FIRST_FEW)];
        let first_hits = run_and_count_hits(few);
        if 100 * first_hits < PROMISING_PERCENT * few.len() {
            return no_fit;
        }
        let percent = 100 * run_and_count_hits(&witnesses) / witnesses.len().max(1);
        if percent < 100 {
            return Fit { model, percent, is_perfect: false };
        }
        let bystander_hits = run_and_count_hits(bystanders);
        Fit { model, percent, is_perfect: bystander_hits == bystanders.len() }
    }

    /// Distinct grids on which the mistake is wrong: random ones, and where these are rare, relatives of the known one.
    fn witnesses(&self, model: Model, known: &Grid, random: &mut Random, deadline: Deadline) -> Vec<Grid> {
        const RANDOM_TRIES: usize = 1000;
        const EDITED_TRIES: usize = 2000;
        const SIDES: [usize; 6] = [4, 5, 6, 7, 8, 9];
        let mut found = vec![known.clone()];
        for turn in 0..RANDOM_TRIES + EDITED_TRIES {
            if found.len() == WITNESSES || deadline.has_passed() {
                break;
            }
            let candidate = if turn < RANDOM_TRIES {
                self.random_grid(SIDES[turn % SIDES.len()], random)
            } else {
                self.relative(&found[random.below(found.len())], random)
            };
            if let Some(grid) = candidate
                && model.answer(&grid) != self.right_answer(&grid)
                && !found.contains(&grid)
            {
                found.push(grid);
            }
        }
        found
    }

    fn random_grid(&self, most_side: usize, random: &mut Random) -> Option<Grid> {
        self.hunt.puzzle.generate_up_to(most_side, random)?.only_grid().cloned()
    }

    /// The grid with a few changes, and half of the time with one line doubled.
    fn relative(&self, parent: &Grid, random: &mut Random) -> Option<Grid> {
        let axis = random.pick(&[Axis::Rows, Axis::Cols]);
        let len = parent.len_along(axis);
        let line = random.below(len);
        let is_doubled = random.pick(&[true, false]);
        let goes_on_from = if is_doubled { line } else { line + 1 };
        let grown = parent.select_along(axis, (0..=line).chain(goes_on_from..len));
        let shape = self.hunt.puzzle.schema.grid_shape()?;
        let mutated = mutate(shape, grown, random);
        shape.repair(mutated, |len| random.below(len))
    }

    /// Runs the program on the grids that it has not yet answered.
    fn ask(&self, grids: &[Grid], deadline: Deadline, answers: &mut Observed) {
        let new: Vec<_> = grids.iter().filter(|&grid| !answers.contains_key(grid)).collect();
        let wrong = Mutex::new(Observed::new());
        // No fault is wanted, so that the sweep goes through all grids.
        let note = |fault: &Fault| {
            if let Some(grid) = grid_of(fault) {
                wrong.lock().expect("no panic while locked").insert(grid.clone(), observed(fault));
            }
            false
        };
        let cases = new.iter().filter_map(|&grid| self.hunt.puzzle.case_with(grid));
        let sweep = self.tester(self.hunt.subject).sweep(cases, deadline, &note);
        if sweep.judged != new.len() as u64 {
            return;
        }
        for grid in new {
            answers.insert(grid.clone(), Some(self.right_answer(grid)));
        }
        answers.extend(wrong.into_inner().expect("no panic while locked"));
    }
}
