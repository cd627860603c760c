//! Runs the schedule's cases on all jobs. No job waits for another, so a slow case holds up only its own.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::feedback::{Observation, Receipt};
use super::report::{FEW_INPUTS, Report};
use super::schedule::{Assignment, Budget, LaneTurn, SanitizerState, Schedule, TurnEnding};
use super::stage::Stage;
use super::supply::Supplied;
use crate::check::ledger::{Ledger, SMALL_BYTES};
use crate::check::{Case, Culprit, Deadline, Failure, Fault, HelperFault, Tester, Unusable, Verdict, cutoff};
use crate::input::digest;

/// A run that has started may outlast the search by this share of its time.
const OVERRUN: f64 = 0.5;

/// A run that is then cut off may be a timeout if it has had this share of the search's time.
const SUSPICIOUS_SHARE: f64 = 0.25;

/// Why the search paused.
pub(super) enum Pause {
    /// The time or the cases are used up.
    Over,
    /// It must know whether there is a sanitized build.
    SanitizersDue,
    /// A quick run failed.
    Fault(Stage, Fault),
    /// The subject ran on this case for longer than the search can wait. Only a confirming run can
    /// tell whether that is too long.
    Outlasted(Fault),
    HelperFault(HelperFault),
}

/// What the search runs its cases on.
#[derive(Clone, Copy)]
pub(super) struct Subjects<'a> {
    pub(super) plain: Tester<'a>,
    pub(super) sanitized: Option<Tester<'a>>,
    pub(super) is_sanitized_ready: &'a (dyn Fn() -> bool + Sync),
    /// Is given each fault, and returns whether the search is to pause for it.
    pub(super) screen: &'a (dyn Fn(Stage, &Fault) -> bool + Sync),
}

impl<'a> Subjects<'a> {
    fn tester_for(&self, stage: Stage) -> Tester<'a> {
        match self.sanitized {
            Some(sanitized) if stage == Stage::Sanitizers => sanitized,
            _ => self.plain,
        }
    }
}

pub(super) struct LaneSearch<'a> {
    pub(super) schedule: Schedule<'a>,
    budget: Budget,
    /// The time that it has run, without its pauses.
    elapsed: Duration,
    /// The size of the inputs that are being enumerated.
    enumerating: Option<usize>,
    /// The size of the smallest valid input that the enumeration left out, or that did not pass.
    first_gap: Arc<AtomicUsize>,
    largest: (usize, usize),
    /// The subject's longest run among the slowest inputs.
    pub(super) longest_run: Duration,
    /// The hashes of the first different inputs that were judged.
    different: HashSet<u64>,
    /// Small cases that the reference needed more time for, longest first. What is hard for a brute force often
    /// shows the bug, so they are tried again once the search's own time is over.
    postponed: Vec<(LaneTurn, Case)>,
    /// The earliest cause for a pause, with the number of its turn.
    pause: Option<(u64, Pause)>,
}

impl<'a> LaneSearch<'a> {
    pub(super) fn new(schedule: Schedule<'a>, budget: Budget, first_gap: Arc<AtomicUsize>) -> Self {
        Self {
            schedule,
            budget,
            elapsed: Duration::ZERO,
            enumerating: None,
            first_gap,
            largest: (0, 0),
            longest_run: Duration::ZERO,
            different: HashSet::new(),
            postponed: vec![],
            pause: None,
        }
    }

    /// Every input of a smaller size than this has passed.
    pub(super) fn cleared_below(&self) -> usize {
        let Some(size) = self.enumerating else { return 0 };
        let unfinished = if self.schedule.is_exhausted(Stage::Enumerated) { size + 1 } else { size };
        self.first_gap.load(Ordering::Relaxed).min(unfinished)
    }

    /// Lets the search for slow inputs, and no other, go on for that long.
    pub(super) fn go_into_overtime(&mut self, time: Duration) {
        self.budget.time = Some(self.elapsed + time);
        self.schedule.go_into_overtime(self.budget);
    }

    /// For when quick runs have proved unfaithful.
    pub(super) fn forget_cleared(&mut self) {
        self.first_gap.store(0, Ordering::Relaxed);
    }

    pub(super) fn report_to(&self, report: &mut Report) {
        report.covered = self.schedule.stages().into_iter().filter(|&(_, judged)| judged > 0).collect();
        report.judged = self.schedule.judged_by_answers();
        report.cleared_below = self.cleared_below();
        report.largest = self.largest;
        report.has_judged_many = self.different.len() >= FEW_INPUTS;
        report.is_exhaustive = self.enumerating.is_some()
            && self.schedule.is_exhausted(Stage::Enumerated)
            && self.first_gap.load(Ordering::Relaxed) == usize::MAX;
    }

    /// Searches on, at most until the deadline.
    pub(super) fn resume(&mut self, subjects: Subjects, deadline: Deadline) -> Pause {
        let started = Instant::now();
        let before = self.elapsed;
        let Budget { time, jobs, .. } = self.budget;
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
        if let Some((_, pause)) = self.pause.take() {
            return pause;
        }
        let is_over = self.schedule.is_spent(self.elapsed) || deadline.has_passed();
        if !is_over && self.schedule.sanitizers == SanitizerState::Unknown {
            return Pause::SanitizersDue;
        }
        Pause::Over
    }

    /// Keeps the shortest of the cases that are worth a second try.
    fn postpone(&mut self, turn: LaneTurn, case: Case) {
        if turn.is_retry || turn.stage == Stage::Sanitizers || case.text.len() > SMALL_BYTES {
            return;
        }
        if self.postponed.iter().any(|(_, known)| *known == case) {
            return;
        }
        let place = self.postponed.partition_point(|(_, known)| known.text.len() >= case.text.len());
        self.postponed.insert(place, (turn, case));
        if self.postponed.len() > Ledger::MOST_EXAMPLES {
            self.postponed.remove(0);
        }
    }

    /// Keeps track of how large and how varied the inputs of the plain build were.
    fn note_judged(&mut self, case: &Case) {
        if let Some(input) = &case.input
            && let Some(grid) = input.all_grids().into_iter().max_by_key(|grid| grid.rows * grid.cols)
        {
            let (rows, cols) = self.largest;
            if grid.rows * grid.cols > rows * cols {
                self.largest = grid.size();
            }
        }
        if self.different.len() < FEW_INPUTS {
            self.different.insert(digest(&case.text));
        }
    }
}

/// The search from one pause to the next.
struct Leg<'l, 'a> {
    budget: Budget,
    search: Mutex<&'l mut LaneSearch<'a>>,
    subjects: Subjects<'l>,
    deadline: Deadline<'l>,
    elapsed: &'l (dyn Fn() -> Duration + Sync),
    /// Stops the other jobs' runs.
    is_called_off: AtomicBool,
}

impl<'l, 'a> Leg<'l, 'a> {
    fn search(&self) -> MutexGuard<'_, &'l mut LaneSearch<'a>> {
        self.search.lock().expect("no panic while locked")
    }

    fn work(&self) {
        let is_over = || self.is_called_off.load(Ordering::Relaxed) || self.deadline.has_passed();
        cutoff::until(is_over, || {
            while let Some(assignment) = self.next_turn() {
                self.take_turn(assignment);
            }
        });
    }

    fn take_turn(&self, Assignment { turn, maker, receipt }: Assignment) {
        let started = Instant::now();
        let ending = match cutoff::until(|| self.is_generator_stuck(turn, started), maker) {
            Supplied::Case(case) => self.check(turn, case, receipt),
            Supplied::Missing => TurnEnding::Barren,
            Supplied::Exhausted => TurnEnding::Exhausted,
        };
        self.search().schedule.finish(turn, ending, started.elapsed());
    }

    /// A problem's own generator is a program, and may hang.
    fn is_generator_stuck(&self, turn: LaneTurn, started: Instant) -> bool {
        const LEAST_PATIENCE: Duration = Duration::from_secs(1);
        const SHARE: f64 = 0.5;
        let patience = self.budget.time.map(|time| LEAST_PATIENCE.max(time.mul_f64(SHARE)));
        turn.stage == Stage::Supplied && patience.is_some_and(|patience| started.elapsed() > patience)
    }

    /// A search by count would not repeat if it did.
    fn may_go_on_unsanitized(&self, elapsed: Duration) -> bool {
        const SHARE: f64 = 0.75;
        self.budget.cases.is_none() && self.budget.time.is_some_and(|time| elapsed < time.mul_f64(SHARE))
    }

    fn next_turn(&self) -> Option<Assignment<'a>> {
        let mut search = self.search();
        let elapsed = (self.elapsed)();
        let needs_sanitizers = search.schedule.sanitizers == SanitizerState::Unknown
            && search.schedule.is_warm(elapsed)
            && (!self.may_go_on_unsanitized(elapsed) || (self.subjects.is_sanitized_ready)());
        if search.pause.is_some() || needs_sanitizers || self.deadline.has_passed() {
            return None;
        }
        if !search.schedule.is_spent(elapsed) {
            let next = search.schedule.next_turn(elapsed);
            if next.is_some() {
                return next;
            }
        }
        let (turn, case) = search.postponed.pop()?;
        Some(Assignment {
            turn: search.schedule.retry(turn),
            maker: Box::new(|| Supplied::Case(case)),
            receipt: None,
        })
    }

    fn check(&self, turn: LaneTurn, case: Case, receipt: Option<Receipt>) -> TurnEnding {
        let patience = self.budget.time.map(|time| turn.patience(time, case.text.len()));
        let tester = Tester { patience, ..self.subjects.plain };
        let (ending, observation) = if turn.needs_answer || tester.puzzle.has_promise_on_answer() {
            self.check_after_reference(tester, turn, case)
        } else {
            self.check_alone(tester, turn, case)
        };
        if let Observation::Took(time) = observation
            && turn.stage == Stage::Limits
        {
            let mut search = self.search();
            search.longest_run = search.longest_run.max(time);
        }
        if let Some(receipt) = receipt {
            receipt.report(observation);
        }
        ending
    }

    fn check_after_reference(&self, tester: Tester, turn: LaneTurn, case: Case) -> (TurnEnding, Observation) {
        let started = Instant::now();
        let expected = match tester.expected(&case.text) {
            Ok(expected) => expected,
            Err(unusable) => {
                let is_too_hard = matches!(&unusable, Unusable::Trouble(fault) if fault.is_overload());
                let ending = self.leave_out(turn, &case, unusable);
                let has_lost_patience = tester.patience.is_some_and(|most| started.elapsed() >= most);
                if matches!(ending, TurnEnding::Unanswered) && has_lost_patience {
                    self.search().postpone(turn, case);
                }
                return (ending, if is_too_hard { Observation::TooHard } else { Observation::Nothing });
            }
        };
        let reference_time = started.elapsed();
        let failure = match self.run_subject(turn, &case, &expected) {
            Ok(failure) => failure,
            Err(ending) => return (ending, Observation::Nothing),
        };
        let subject_time = started.elapsed() - reference_time;
        self.note_enumerated(turn, &case, failure.is_none());
        if turn.stage != Stage::Sanitizers {
            self.search().note_judged(&case);
        }
        let mut ending = TurnEnding::Judged(reference_time);
        let mut observation = Observation::Nothing;
        if let Some(failure) = failure {
            let is_marginal = failure.is_marginal();
            let has_paused = self.screen(turn, Fault { case, expected, failure });
            if is_marginal && !has_paused && turn.stage != Stage::Stored {
                ending = TurnEnding::Marginal;
            }
        } else if let Some(input) = case.input {
            observation = Observation::Passed { input, expected: expected.unwrap_or_default() };
        }
        if !turn.needs_answer {
            // The answer only showed that the case is legal. Such a lane looks for longer runs than a marginal one.
            return (TurnEnding::Judged(reference_time), Observation::Took(subject_time));
        }
        (ending, observation)
    }

    /// As a tester does that needs no answers.
    fn check_alone(&self, tester: Tester, turn: LaneTurn, case: Case) -> (TurnEnding, Observation) {
        if let Err(unusable) = tester.validate(&case.text) {
            return (self.leave_out(turn, &case, unusable), Observation::Nothing);
        }
        let started = Instant::now();
        let failure = match self.run_subject(turn, &case, &None) {
            Ok(failure) => failure,
            Err(ending) => return (ending, Observation::Nothing),
        };
        let subject_time = started.elapsed();
        if let Some(failure) = failure {
            match tester.answer_if_any(&case.text) {
                Ok(expected) => self.screen(turn, Fault { case, expected, failure }),
                Err(unusable) => return (self.leave_out(turn, &case, unusable), Observation::Nothing),
            };
        }
        (TurnEnding::RanAlone, Observation::Took(subject_time))
    }

    /// What is wrong with its run, if anything. `Err` if the run could not be judged.
    fn run_subject(
        &self,
        turn: LaneTurn,
        case: &Case,
        expected: &Option<String>,
    ) -> Result<Option<Failure>, TurnEnding> {
        let started = Instant::now();
        match self.subjects.tester_for(turn.stage).assess(case, expected.as_deref()) {
            Ok(failure) => Ok(failure),
            Err(Unusable::Trouble(HelperFault { culprit: Culprit::Runner, .. }))
                if turn.stage != Stage::Sanitizers && self.has_outlasted(started) =>
            {
                self.note_enumerated(turn, case, false);
                let failure = Failure::new(Verdict::Timeout, "");
                let fault = Fault { case: case.clone(), expected: expected.clone(), failure };
                self.pause(turn, Pause::Outlasted(fault));
                Err(TurnEnding::Barren)
            }
            Err(unusable) => Err(self.leave_out(turn, case, unusable)),
        }
    }

    /// Hands the fault to the hunt. Returns whether the search pauses for it.
    fn screen(&self, turn: LaneTurn, fault: Fault) -> bool {
        let is_worth_a_pause = (self.subjects.screen)(turn.stage, &fault);
        if is_worth_a_pause {
            self.pause(turn, Pause::Fault(turn.stage, fault));
        }
        is_worth_a_pause
    }

    fn has_outlasted(&self, started: Instant) -> bool {
        let is_long =
            self.budget.time.is_some_and(|time| started.elapsed() >= time.mul_f64(SUSPICIOUS_SHARE));
        is_long && self.deadline.has_passed() && !self.deadline.is_interrupted()
    }

    fn leave_out(&self, turn: LaneTurn, case: &Case, unusable: Unusable) -> TurnEnding {
        self.note_enumerated(turn, case, matches!(unusable, Unusable::Excluded(_)));
        let Unusable::Trouble(fault) = unusable else { return TurnEnding::Barren };
        if cutoff::is_cut_off() {
            return TurnEnding::Barren;
        }
        if self.is_to_blame(fault.culprit, turn.stage) && !fault.is_overload() {
            self.pause(turn, Pause::HelperFault(fault));
        }
        TurnEnding::Unanswered
    }

    /// Whether a helper that fails on a case of this stage has a bug.
    fn is_to_blame(&self, culprit: Culprit, stage: Stage) -> bool {
        let puzzle = self.subjects.plain.puzzle;
        let is_about_input = matches!(culprit, Culprit::Reference | Culprit::Validator);
        // That build's limits and output are not the program's.
        if stage == Stage::Sanitizers && !is_about_input {
            return false;
        }
        if matches!(stage, Stage::Stored | Stage::Supplied) {
            return true;
        }
        if puzzle.lacks_promises && culprit == Culprit::Reference {
            return false;
        }
        // Where the schema is a guess, our input may be one that the problem's programs need not handle.
        puzzle.narrow_schema.is_none() || culprit == Culprit::Runner
    }

    /// Keeps track of what the enumeration has proved.
    fn note_enumerated(&self, turn: LaneTurn, case: &Case, is_clear: bool) {
        if turn.stage == Stage::Enumerated
            && let Some(input) = &case.input
        {
            let mut search = self.search();
            search.enumerating = search.enumerating.max(Some(input.size()));
            if !is_clear {
                search.first_gap.fetch_min(input.size(), Ordering::Relaxed);
            }
        }
    }

    fn pause(&self, turn: LaneTurn, pause: Pause) {
        let mut search = self.search();
        if search.pause.as_ref().is_none_or(|(first, _)| turn.number < *first) {
            search.pause = Some((turn.number, pause));
        }
        // A search by count must hear the earlier turns out, or it would not repeat exactly.
        if self.budget.cases.is_none() {
            self.is_called_off.store(true, Ordering::Relaxed);
        }
    }
}
