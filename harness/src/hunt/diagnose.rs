//! Names a known mistake only if it predicts the program on every grid of a sample: grids on which
//! that mistake shows, and others on which it does not. A wrong diagnosis is worse than none.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use super::{Finding, Hunt, cells};
use crate::builtin::{Mistake, NEVER_ENDS, NO_ROUTE};
use crate::check::{Deadline, Fault};
use crate::generate::mutate;
use crate::grid::{Axis, Grid};
use crate::random::Random;
use crate::subject::Verdict;

/// Grids on which a candidate is wrong.
const WITNESSES: usize = 24;
/// Fewer witnesses than this are no pattern.
const FEWEST_WITNESSES: usize = 8;
/// Random grids, beside the stored cases.
const BYSTANDERS: usize = 30;

#[derive(Default)]
pub(super) struct Opinion {
    pub(super) certain: Option<&'static Mistake>,
    /// Predicts most of its witnesses, as it would if the program had a second bug.
    pub(super) likely: Option<&'static Mistake>,
}

/// A run as a known mistake would tell it. Output that is no number matches no mistake.
fn observed(fault: &Fault) -> Option<i64> {
    match fault.failure.verdict {
        Verdict::Crash | Verdict::Timeout | Verdict::Memory => Some(NEVER_ENDS),
        Verdict::WrongAnswer => fault.failure.printed.trim().parse().ok(),
        Verdict::BadOutput | Verdict::Flaky => None,
    }
}

fn grid_of(fault: &Fault) -> Option<&Grid> {
    fault.case.input.as_ref()?.grids.first()
}

/// Whether a new fault may be no more than a known one again.
pub(super) fn is_same_bug(known: &Finding, new: &Fault) -> bool {
    if let (Some(mistake), Some(grid)) = (known.likely, grid_of(new)) {
        return new.expected.parse() != Ok((mistake.solve)(grid));
    }
    // One bug tends to err in one direction: it finds routes that are not there, or misses some that are.
    let is_too_hopeful = |fault: &Fault| {
        let length = |text: &str| {
            text.trim().parse::<i64>().ok().map(|answer| if answer == NO_ROUTE { i64::MAX } else { answer })
        };
        (fault.failure.verdict == Verdict::WrongAnswer)
            .then(|| Some(length(&fault.failure.printed)? < length(&fault.expected)?))
    };
    let symptom = |fault: &Fault| (cells(fault) == Some(1), is_too_hopeful(fault));
    [&known.fault, &known.seen]
        .into_iter()
        .any(|old| old.failure.is_same_kind(&new.failure) && symptom(old) == symptom(new))
}

impl Hunt<'_> {
    fn right_answer(&self, grid: &Grid) -> i64 {
        self.puzzle
            .builtin
            .map_or(NO_ROUTE, |builtin| builtin.reference_answer(&self.puzzle.write_grid(grid)))
    }

    /// Grids on which one of the `others` is wrong are left out.
    pub(super) fn examine(&self, fault: &Fault, others: &[&Mistake]) -> Opinion {
        /// Beyond this the fault is one of size, which no known mistake models.
        const MOST_CELLS: usize = 400;
        let (Some(builtin), Some(grid)) =
            (self.puzzle.builtin, grid_of(fault).filter(|grid| grid.cells.len() <= MOST_CELLS))
        else {
            return Opinion::default();
        };
        let (mut random, deadline) = (Random::new(self.seed), self.deadline(self.time));
        let is_fair = |sample: &Grid| {
            // A slip on the one-cell grid is a bug of its own.
            let is_special = sample.cells.len() == 1 && grid.cells.len() > 1;
            !is_special && others.iter().all(|other| (other.solve)(sample) == self.right_answer(sample))
        };
        let stored = self
            .puzzle
            .stored_cases()
            .into_iter()
            .filter_map(|case| case.input?.grids.pop())
            .filter(|grid| grid.cells.len() <= 64);
        let generated: Vec<_> = (0..BYSTANDERS)
            .filter_map(|turn| self.puzzle.generate_up_to(5 + turn % 8, &mut random)?.grids.pop())
            .collect();
        let bystanders: Vec<_> = stored.chain(generated).filter(is_fair).collect();

        let mut answers = HashMap::new();
        let (mut perfect, mut likely) = (Vec::new(), None);
        for mistake in
            builtin.mistakes.iter().filter(|mistake| Some((mistake.solve)(grid)) == observed(fault))
        {
            let mut witnesses = self.witnesses(mistake, grid, &mut random);
            witnesses.retain(is_fair);
            if witnesses.len() < FEWEST_WITNESSES && grid.cells.len() > 1 {
                continue;
            }
            let mut hits = |grids: &[Grid]| {
                self.ask(grids, deadline, &mut answers);
                grids.iter().filter(|&grid| answers.get(grid) == Some(&Some((mistake.solve)(grid)))).count()
            };
            // A few runs rule out most candidates.
            let few = &witnesses[..witnesses.len().min(6)];
            let share =
                if 2 * hits(few) < few.len() { 0 } else { 100 * hits(&witnesses) / witnesses.len().max(1) };
            if share >= 70 && likely.is_none_or(|(best, _)| share > best) {
                likely = Some((share, mistake));
            }
            if share == 100 && hits(&bystanders) == bystanders.len() {
                perfect.push(mistake);
            }
        }
        // Where two predict all, each has failed to show on the other's witnesses, and neither is
        // certain. Nor is one whose rivals were left untried.
        let certain = perfect.pop().filter(|_| perfect.is_empty() && !deadline.has_passed());
        Opinion { certain, likely: certain.or(likely.map(|(_, mistake)| mistake)) }
    }

    /// Distinct grids on which the mistake is wrong: random ones, and where these are rare, relatives of the known one.
    fn witnesses(&self, mistake: &Mistake, known: &Grid, random: &mut Random) -> Vec<Grid> {
        const RANDOM_TRIES: usize = 1000;
        const EDITED_TRIES: usize = 2000;
        let (shape, mut found, mut seen) =
            (&self.puzzle.shape, vec![known.clone()], HashSet::from([known.clone()]));
        for turn in 0..RANDOM_TRIES + EDITED_TRIES {
            let candidate = if turn < RANDOM_TRIES {
                self.puzzle.generate_up_to(4 + turn % 6, random).and_then(|mut input| input.grids.pop())
            } else {
                let (parent, axis) =
                    (&found[random.below(found.len())], random.pick(&[Axis::Rows, Axis::Cols]));
                let (len, doubled) = (parent.len_along(axis), random.below(parent.len_along(axis)));
                let grown = parent.select_along(axis, (0..=doubled).chain(doubled + random.below(2)..len));
                shape.repair(mutate(shape, grown, random), |len| random.below(len))
            };
            found.extend(candidate.filter(|grid| {
                (mistake.solve)(grid) != self.right_answer(grid) && seen.insert(grid.clone())
            }));
            if found.len() == WITNESSES {
                break;
            }
        }
        found
    }

    /// Runs the program on the grids that it has not yet answered.
    fn ask(&self, grids: &[Grid], deadline: Deadline, answers: &mut HashMap<Grid, Option<i64>>) {
        let new: Vec<_> = grids.iter().filter(|&grid| !answers.contains_key(grid)).collect();
        let wrong = Mutex::new(HashMap::new());
        let note = |fault: &Fault| {
            wrong
                .lock()
                .expect("no panic while locked")
                .extend(grid_of(fault).map(|grid| (grid.clone(), observed(fault))));
            false
        };
        let cases = new.iter().map(|&grid| self.puzzle.case(grid.clone().into()));
        let sweep = self.checker(self.subject).sweep(cases, deadline, &note);
        if sweep.judged == new.len() as u64 {
            answers.extend(new.into_iter().map(|grid| (grid.clone(), Some(self.right_answer(grid)))));
            answers.extend(wrong.into_inner().expect("no panic while locked"));
        }
    }
}
