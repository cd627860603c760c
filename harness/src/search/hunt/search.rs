//! Runs the schedule's cases on all jobs. No job waits for another, so a slow case holds up only its own.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::feedback::{Observation, Receipt};
use super::report::{FEW_INPUTS, Report};
use super::schedule::{Budget, Ending, Schedule, Turn};
use super::stage::Stage;
use super::supply::{Maker, Supplied};
use crate::check::ledger::Ledger;
use crate::check::ledger::SMALL_BYTES;
use crate::check::{Case, Culprit, Deadline, Failure, Fault, HelperFault, Tester, Unusable, Verdict, cutoff};
use crate::input::Input;

/// A run that has started may outlast the search by this share of its time.
const OVERRUN: f64 = 0.5;

/// Why the search paused.
pub(super) enum Pause {
    /// The time or the cases are used up.
    Over,
    /// It must know whether there is a sanitized build.
    SanitizersDue,
    /// A quick run failed.
    Fault(Stage, Fault),
    /// The subject ran on this case for longer than the search can wait. Only a confirming run can tell whether that is too long.
    Outlasted(Fault),
    HelperFault(HelperFault),
}

/// What the search runs its cases on.
#[derive(Clone, Copy)]
pub(super) struct Subjects<'a> {
    pub(super) plain: Tester<'a>,
    pub(super) sanitized: Option<Tester<'a>>,
    pub(super) is_wanted: &'a (dyn Fn(Stage, &Fault) -> bool + Sync),
}

pub(super) struct Search<'a> {
    pub(super) schedule: Schedule<'a>,
    budget: Budget,
    /// The time that it has run, without its pauses.
    elapsed: Duration,
    /// The size of the inputs that are being enumerated.
    enumerating: Option<usize>,
    /// The size of the smallest valid input that the enumeration left out, or that did not pass.
    first_gap: Arc<AtomicUsize>,
    largest: (usize, usize),
    /// The hashes of the first different inputs that were judged.
    different: HashSet<u64>,
    /// Small cases that the reference needed more time for, longest first. What is hard for a brute force often
    /// shows the bug, so they are tried again once the search's own time is over.
    postponed: Vec<(Turn, Case)>,
    /// The earliest cause for a pause, with the number of its turn.
    pause: Option<(u64, Pause)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(schedule: Schedule<'a>, budget: Budget, first_gap: Arc<AtomicUsize>) -> Self {
        Self {
            schedule,
            budget,
            elapsed: Duration::ZERO,
            enumerating: None,
            first_gap,
            largest: (0, 0),
            different: HashSet::new(),
            postponed: vec![],
            pause: None,
        }
    }

    /// Every input of a smaller size than this has passed.
    pub(super) fn cleared_below(&self) -> usize {
        let Some(size) = self.enumerating else { return 0 };
        let is_whole = self.schedule.is_exhausted(Stage::Enumerated);
        self.first_gap.load(Ordering::Relaxed).min(size + usize::from(is_whole))
    }

    /// For when quick runs have proved unfaithful.
    pub(super) fn forget_cleared(&mut self) {
        self.first_gap.store(0, Ordering::Relaxed);
    }

    pub(super) fn report_to(&self, report: &mut Report) {
        report.covered = self.schedule.stages().into_iter().filter(|&(_, judged)| judged > 0).collect();
        report.cleared_below = self.cleared_below();
        report.largest = self.largest;
        report.has_judged_many = self.different.len() >= FEW_INPUTS;
        report.is_exhaustive = self.enumerating.is_some()
            && self.schedule.is_exhausted(Stage::Enumerated)
            && self.first_gap.load(Ordering::Relaxed) == usize::MAX;
    }

    /// Searches on, at most until the deadline.
    pub(super) fn resume(&mut self, subjects: Subjects, deadline: Deadline) -> Pause {
        let (started, before, Budget { time, jobs, .. }) = (Instant::now(), self.elapsed, self.budget);
        let last_run = time.map(|time| time.mul_f64(1.0 + OVERRUN).saturating_sub(before));
        let leg = Leg {
            budget: self.budget,
            search: Mutex::new(self),
            subjects,
            deadline: deadline.within(last_run),
            elapsed: &|| before + started.elapsed(),
            is_called_off: AtomicBool::new(false),
        };
        std::thread::scope(|scope| {
            for _ in 1..jobs {
                scope.spawn(|| leg.work());
            }
            leg.work();
        });
        self.elapsed += started.elapsed();
        match self.pause.take() {
            Some((_, pause)) => pause,
            None if self.schedule.is_spent(self.elapsed) || deadline.has_passed() => Pause::Over,
            None if self.schedule.has_sanitizers.is_none() => Pause::SanitizersDue,
            None => Pause::Over,
        }
    }
}

/// The search from one pause to the next.
struct Leg<'l, 'a> {
    budget: Budget,
    search: Mutex<&'l mut Search<'a>>,
    subjects: Subjects<'l>,
    deadline: Deadline<'l>,
    elapsed: &'l (dyn Fn() -> Duration + Sync),
    /// Stops the other jobs' runs.
    is_called_off: AtomicBool,
}

impl<'l, 'a> Leg<'l, 'a> {
    fn search(&self) -> MutexGuard<'_, &'l mut Search<'a>> {
        self.search.lock().expect("no panic while locked")
    }

    fn work(&self) {
        let is_over = || self.is_called_off.load(Ordering::Relaxed) || self.deadline.has_passed();
        cutoff::until(is_over, || {
            while let Some((turn, maker, receipt)) = self.next_turn() {
                let started = Instant::now();
                let is_late = || self.is_generator_stuck(turn, started);
                let ending = match cutoff::until(is_late, maker) {
                    Supplied::Exhausted => Ending::Exhausted,
                    Supplied::Missing => Ending::Barren,
                    Supplied::Case(case) => self.check(turn, case, receipt),
                };
                self.search().schedule.finish(turn, ending, started.elapsed());
            }
        });
    }

    /// A problem's own generator is a program, and may hang.
    fn is_generator_stuck(&self, turn: Turn, started: Instant) -> bool {
        let patience = self.budget.time.map(|time| (time / 2).max(Duration::from_secs(1)));
        turn.stage == Stage::Supplied && patience.is_some_and(|patience| started.elapsed() > patience)
    }

    fn next_turn(&self) -> Option<(Turn, Maker<'a>, Option<Receipt<'a>>)> {
        let (mut search, elapsed) = (self.search(), (self.elapsed)());
        let needs_sanitizers = search.schedule.has_sanitizers.is_none() && search.schedule.is_warm(elapsed);
        if search.pause.is_some() || needs_sanitizers || self.deadline.has_passed() {
            return None;
        }
        if !search.schedule.is_spent(elapsed)
            && let Some(next) = search.schedule.next_turn(elapsed)
        {
            return Some(next);
        }
        let (turn, case) = search.postponed.pop()?;
        Some((search.schedule.retry(turn), Box::new(|| Supplied::Case(case)), None))
    }

    fn postpone(&self, turn: Turn, case: Case) {
        let postponed = &mut self.search().postponed;
        let is_worth_it = !turn.is_retry && turn.stage != Stage::Sanitizers && case.text.len() <= SMALL_BYTES;
        if is_worth_it && postponed.iter().all(|(_, known)| *known != case) {
            postponed.insert(
                postponed.partition_point(|(_, known)| known.text.len() >= case.text.len()),
                (turn, case),
            );
            postponed.drain(..postponed.len().saturating_sub(Ledger::MOST_EXAMPLES));
        }
    }

    fn check(&self, turn: Turn, case: Case, receipt: Option<Receipt>) -> Ending {
        let tester = self
            .subjects
            .sanitized
            .filter(|_| turn.stage == Stage::Sanitizers)
            .unwrap_or(self.subjects.plain);
        let patience = self.budget.time.map(|time| turn.patience(time, case.text.len()));
        let started = Instant::now();
        let expected = match (Tester { patience, ..self.subjects.plain }).expected(&case.text) {
            Ok(expected) => expected,
            Err(unusable) => {
                let is_too_hard = matches!(&unusable, Unusable::Trouble(fault) if fault.is_overload());
                if let Some(receipt) = receipt.filter(|_| is_too_hard) {
                    receipt.report(Observation::TooHard);
                }
                let ending = self.leave_out(turn, &case, unusable);
                if matches!(ending, Ending::Unanswered)
                    && patience.is_some_and(|most| started.elapsed() >= most)
                {
                    self.postpone(turn, case);
                }
                return ending;
            }
        };
        let judged = Ending::Judged(started.elapsed());
        let started = Instant::now();
        let failure = match tester.assess(&case, &expected) {
            Ok(failure) => failure,
            Err(Unusable::Trouble(HelperFault { culprit: Culprit::Runner, .. }))
                if turn.stage != Stage::Sanitizers && self.has_outlasted(started) =>
            {
                self.note(turn, &case, false);
                self.pause(
                    turn,
                    Pause::Outlasted(Fault { case, expected, failure: Failure::new(Verdict::Timeout, "") }),
                );
                return Ending::Barren;
            }
            Err(unusable) => return self.leave_out(turn, &case, unusable),
        };
        let subject_time = started.elapsed();
        self.note(turn, &case, failure.is_none());
        if turn.stage != Stage::Sanitizers {
            let (mut search, grids) = (self.search(), case.input.iter().flat_map(Input::all_grids));
            let sizes = grids.map(|grid| grid.size()).chain([search.largest]);
            search.largest = sizes.max_by_key(|(rows, cols)| rows * cols).unwrap_or_default();
            if search.different.len() < FEW_INPUTS {
                search.different.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&case.text));
            }
        }
        if let Some(failure) = failure {
            let fault = Fault { case, expected, failure };
            if (self.subjects.is_wanted)(turn.stage, &fault) {
                self.pause(turn, Pause::Fault(turn.stage, fault));
            } else if fault.failure.is_marginal() && turn.stage != Stage::Stored {
                return Ending::Marginal;
            }
        } else if let Some((receipt, input)) = receipt.zip(case.input) {
            receipt.report(Observation::Passed { input, expected, subject_time });
        }
        judged
    }

    fn has_outlasted(&self, started: Instant) -> bool {
        let is_long = self.budget.time.is_some_and(|time| started.elapsed() >= time.mul_f64(OVERRUN / 2.0));
        is_long && self.deadline.has_passed() && !self.deadline.is_interrupted()
    }

    fn leave_out(&self, turn: Turn, case: &Case, unusable: Unusable) -> Ending {
        self.note(turn, case, matches!(unusable, Unusable::Excluded(_)));
        let Unusable::Trouble(fault) = unusable else { return Ending::Barren };
        if cutoff::is_cut_off() {
            return Ending::Barren;
        }
        let is_about_input = matches!(fault.culprit, Culprit::Reference | Culprit::Validator);
        let is_to_blame = match turn.stage {
            // That build's limits and output are not the program's.
            Stage::Sanitizers if !is_about_input => false,
            Stage::Stored | Stage::Supplied => true,
            _ if self.subjects.plain.puzzle.lacks_promises && fault.culprit == Culprit::Reference => false,
            // Where the schema is a guess, our input may be one that the problem's programs need not handle.
            _ => self.subjects.plain.puzzle.narrow_schema.is_none() || fault.culprit == Culprit::Runner,
        };
        if is_to_blame && !fault.is_overload() {
            self.pause(turn, Pause::HelperFault(fault));
        }
        Ending::Unanswered
    }

    /// Keeps track of what the enumeration has proved.
    fn note(&self, turn: Turn, case: &Case, is_clear: bool) {
        if let (Stage::Enumerated, Some(input)) = (turn.stage, &case.input) {
            let mut search = self.search();
            search.enumerating = search.enumerating.max(Some(input.size()));
            search.first_gap.fetch_min(if is_clear { usize::MAX } else { input.size() }, Ordering::Relaxed);
        }
    }

    fn pause(&self, turn: Turn, pause: Pause) {
        let mut search = self.search();
        if search.pause.as_ref().is_none_or(|(first, _)| turn.number < *first) {
            search.pause = Some((turn.number, pause));
        }
        // A search by count must hear the earlier turns out, or it would not repeat exactly.
        self.is_called_off.store(self.budget.cases.is_none(), Ordering::Relaxed);
    }
}
