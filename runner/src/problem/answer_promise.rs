//! Whether an input keeps a promise about its answer. Only a reference that says where there is none can tell.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gridiff_harness::check::{Puzzle, RunMode, Unusable};
use gridiff_harness::input::Input;

use super::loaded::Problem;
use super::probes::small_inputs;

/// An input of more values is not known to have only one answer, since each takes a run.
const MOST_VALUES: usize = 40;

fn is_refused(puzzle: &Puzzle, text: &str) -> bool {
    matches!(puzzle.expected(text, RunMode::Quick), Err(Unusable::Excluded(_)))
}

/// Of an input's values, those on which its having an answer hangs.
#[derive(Clone, Copy)]
struct Pivots {
    count: usize,
    among: usize,
}

impl Pivots {
    fn of(puzzle: &Puzzle, input: &Input) -> Option<Self> {
        if input.elements() > MOST_VALUES {
            return None;
        }
        let mut pivots = Self { count: 0, among: 0 };
        for changed in puzzle.schema.each_value_changed(input) {
            pivots.among += 1;
            if changed.is_some_and(|changed| is_refused(puzzle, &puzzle.write(&changed))) {
                pivots.count += 1;
            }
        }
        Some(pivots)
    }
}

pub(super) struct AnswerPromise<'a> {
    problem: &'a Problem,
    /// Whether the reference has refused an input. One that takes the promise on trust never does.
    does_reference_decide: bool,
    pivots_of_samples: OnceLock<Option<usize>>,
}

impl<'a> AnswerPromise<'a> {
    /// Runs the reference, if the problem has such a promise.
    pub(super) fn new(problem: &'a Problem) -> Self {
        const TRIES: usize = 300;
        const PATIENCE: Duration = Duration::from_secs(2);
        let puzzle = &problem.puzzle;
        let is_promised = problem.guesses.unread.iter().any(|doubt| doubt.is_on_the_answer());
        let started = Instant::now();
        let mut probes = small_inputs(puzzle, TRIES).take_while(|_| started.elapsed() < PATIENCE);
        let does_reference_decide = is_promised
            && !puzzle.lacks_answers
            && puzzle.validator.is_none()
            && probes.any(|text| is_refused(puzzle, &text));
        Self { problem, does_reference_decide, pivots_of_samples: OnceLock::new() }
    }

    /// For an input that the reference has not refused.
    pub(super) fn has_answer(&self) -> bool {
        self.does_reference_decide
    }

    /// The same. An answer such as a pair hangs on as many values in every sample. With two answers, fewer values
    /// are a part of both.
    pub(super) fn has_one_answer(&self, input: &Input) -> bool {
        self.has_answer()
            && self.pivots_of_samples().is_some_and(|usual| {
                Pivots::of(&self.problem.puzzle, input).is_some_and(|pivots| pivots.count == usual)
            })
    }

    /// `None` unless they all have as many, and some have other values too.
    fn pivots_of_samples(&self) -> Option<usize> {
        *self.pivots_of_samples.get_or_init(|| {
            let inputs = self.problem.samples.iter().filter_map(|sample| sample.input.as_ref());
            let all: Vec<_> = inputs.filter_map(|input| Pivots::of(&self.problem.puzzle, input)).collect();
            let usual = all.iter().find(|pivots| (1..pivots.among).contains(&pivots.count))?.count;
            if all.iter().all(|pivots| pivots.count == usual) { Some(usual) } else { None }
        })
    }
}
