//! Whose turn it is: weighted fair queueing over the lanes.
//!
//! The next case comes from the lane that would be furthest behind its share after running it. A costly case
//! thus waits until the cheap lanes have had as much time, and a lane that overspends sits out until they catch up.
//!
//! A search by time charges a lane the seconds that its cases take. A search by count charges 1 for each case, and
//! `UNANSWERED_COST` more for one that the reference does not answer. Its order is so the same on every machine, and
//! on any number of jobs as long as every case is answered and no supply runs dry: these two count from when the
//! turn finishes, which with several jobs is a matter of timing.

use std::time::Duration;

use super::feedback::Receipt;
use super::lanes::Lane;
use super::patience::{Patience, StartAllowance};
use super::shares::RunCost;
use super::stage::Stage;
use super::supply::Maker;

/// The cheap lanes have had their first chance after one part in so many of the cases or of the time, and in a long
/// search after the most.
const WARM_UP_PARTS_OF_CASES: u64 = 4;
const MOST_WARM_UP_CASES: u64 = 250;
const WARM_UP_PARTS_OF_TIME: u32 = 5;
const MOST_WARM_UP_TIME: Duration = Duration::from_secs(2);

/// In a search by count, a case that the reference does not answer costs as much as this many others on top.
const UNANSWERED_COST: u64 = 50;

/// Larger inputs wait for this many small ones, or for this share of the time.
const SMALL_FIRST_CASES: u64 = 300;
const SMALL_FIRST_SHARE: f64 = 0.5;

/// However slow the subject is, each size gets one try by this share of the time: it may be too slow there, which
/// is a fault.
const FIRST_TRY_SHARE: f64 = 0.5;

/// The share with which a lane makes its first tries: that of all large lanes together. With its own, a
/// slow program would never get to the next size.
const OPENING_SHARE: f64 = 24.0;
const OPENING_TRIES: u64 = 3;

/// A second spent on a case that was not judged costs its lane this many more, so that other lanes get the time.
const WASTE_PENALTY: f64 = 2.0;

/// A search for that many cases gives up after this many draws, since valid cases are then too rare.
fn most_draws(cases: u64) -> u64 {
    const DRAWS_PER_CASE: u64 = 100;
    const SPARE_DRAWS: u64 = 1000;
    cases.saturating_mul(DRAWS_PER_CASE).saturating_add(SPARE_DRAWS)
}

/// What limits a search.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) time: Option<Duration>,
    pub(super) cases: Option<u64>,
    pub(super) jobs: usize,
}

/// Whether there is a sanitized build, without which its lanes cannot run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SanitizerState {
    /// Nobody has waited for it yet.
    Unknown,
    Ready,
    Missing,
}

/// The right to run one case of a lane.
#[derive(Clone, Copy)]
pub(super) struct LaneTurn {
    /// Counts the turns of all lanes.
    pub(super) number: u64,
    pub(super) stage: Stage,
    /// Whether its case has been tried before, with less patience.
    pub(super) is_retry: bool,
    pub(super) needs_answer: bool,
    lane: usize,
    expected_seconds: f64,
    patience: Patience,
}

/// A turn with what a job needs to take it.
pub(super) struct Assignment<'a> {
    pub(super) turn: LaneTurn,
    pub(super) maker: Maker<'a>,
    /// For a lane that learns from its results.
    pub(super) receipt: Option<Receipt<'a>>,
}

/// How a turn ended.
#[derive(Clone, Copy)]
pub(super) enum TurnEnding {
    /// The lane has no more cases.
    Exhausted,
    /// It made no valid case.
    Barren,
    /// The subject was judged to be just too slow, and so would be on the lane's other cases.
    Marginal,
    /// The reference or another helper failed on the case, or did not finish it.
    Unanswered,
    /// The subject ran, after the reference had answered in this time.
    Judged(Duration),
    /// The subject ran without the reference.
    RanAlone,
}

#[derive(Default)]
struct Account {
    is_closed: bool,
    started: u64,
    finished: u64,
    judged: u64,
    unanswered: u64,
    seconds: f64,
    /// The part of `seconds` that went to cases that were not judged.
    wasted_seconds: f64,
    /// What the running cases are expected to take.
    pending_seconds: f64,
    reference_time: Duration,
}

impl Account {
    fn mean_seconds(&self) -> Option<f64> {
        if self.finished == 0 {
            return None;
        }
        Some(self.seconds / self.finished as f64)
    }

    fn usual_reference_time(&self) -> Duration {
        self.reference_time.div_f64(self.judged.max(1) as f64)
    }

    fn keeps_up(&self) -> bool {
        self.finished > self.unanswered
    }
}

pub(super) struct Schedule<'a> {
    budget: Budget,
    lanes: Vec<Lane<'a>>,
    accounts: Vec<Account>,
    turns_issued: u64,
    /// Those of them that found a valid case in their lane, or may yet.
    valid_turns: u64,
    start_allowance: StartAllowance,
    pub(super) sanitizers: SanitizerState,
    /// Whether the search's own time is over, and only the lane of the slowest inputs goes on.
    pub(super) is_overtime: bool,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(lanes: Vec<Lane<'a>>, budget: Budget) -> Self {
        let accounts = lanes.iter().map(|_| Account::default()).collect();
        Self {
            budget,
            lanes,
            accounts,
            turns_issued: 0,
            valid_turns: 0,
            start_allowance: StartAllowance::new(),
            sanitizers: SanitizerState::Unknown,
            is_overtime: false,
        }
    }

    pub(super) fn go_into_overtime(&mut self, budget: Budget) {
        self.budget = budget;
        self.is_overtime = true;
    }

    /// Whether the cheap lanes have had their first chance, so that it is worth waiting for the sanitized build.
    pub(super) fn is_warm(&self, elapsed: Duration) -> bool {
        match self.budget.cases {
            Some(cases) => self.is_warm_by_count(cases),
            None => self.is_warm_by_time(elapsed),
        }
    }

    pub(super) fn is_spent(&self, elapsed: Duration) -> bool {
        self.budget.time.is_some_and(|time| elapsed >= time)
            || self.budget.cases.is_some_and(|cases| self.is_spent_by_count(cases))
    }

    /// The next case, or `None` if no lane has one.
    pub(super) fn next_turn(&mut self, elapsed: Duration) -> Option<Assignment<'a>> {
        loop {
            let lane = self.furthest_behind(elapsed)?;
            let Some(maker) = self.lanes[lane].makers.next() else {
                self.accounts[lane].is_closed = true;
                continue;
            };
            let turn = self.start_turn(lane);
            let receipt = self.lanes[lane].feedback.clone().map(Receipt::next_of);
            return Some(Assignment { turn, maker, receipt });
        }
    }

    /// The open lane with the earliest virtual finish, and among equals the first. That is what the lane will have
    /// spent after its next case, for each unit of its share.
    fn furthest_behind(&self, elapsed: Duration) -> Option<usize> {
        let mut earliest: Option<(usize, f64)> = None;
        for lane in 0..self.lanes.len() {
            if self.accounts[lane].is_closed || self.lacks_build_for(self.lanes[lane].stage) {
                continue;
            }
            let finish = match self.budget.cases {
                Some(cases) if self.is_open_by_count(lane, cases) => self.virtual_finish_by_count(lane),
                None if self.is_open_by_time(lane, elapsed) => self.virtual_finish_by_time(lane),
                _ => continue,
            };
            if earliest.is_none_or(|(_, earliest)| finish < earliest) {
                earliest = Some((lane, finish));
            }
        }
        earliest.map(|(lane, _)| lane)
    }

    fn start_turn(&mut self, lane: usize) -> LaneTurn {
        let expected_seconds = self.expected_seconds(lane);
        self.accounts[lane].pending_seconds += expected_seconds;
        self.count_turn(lane);
        LaneTurn {
            number: self.turns_issued,
            stage: self.lanes[lane].stage,
            is_retry: false,
            needs_answer: self.lanes[lane].needs_answers,
            lane,
            expected_seconds,
            patience: self.start_allowance.patience(self.accounts[lane].usual_reference_time()),
        }
    }

    /// A second turn for the case of this one.
    pub(super) fn retry(&mut self, turn: LaneTurn) -> LaneTurn {
        self.count_turn(turn.lane);
        LaneTurn { number: self.turns_issued, is_retry: true, expected_seconds: 0.0, ..turn }
    }

    fn count_turn(&mut self, lane: usize) {
        self.accounts[lane].started += 1;
        self.turns_issued += 1;
        self.valid_turns += 1;
    }

    fn lacks_build_for(&self, stage: Stage) -> bool {
        stage == Stage::Sanitizers && self.sanitizers != SanitizerState::Ready
    }

    fn expected_seconds(&self, lane: usize) -> f64 {
        /// How many times longer than those of the lane below a new lane's cases are taken to be.
        const GROWTH: f64 = 4.0;
        const FIRST_GUESS: f64 = 0.001;
        if let Some(seconds) = self.accounts[lane].mean_seconds() {
            return seconds;
        }
        if let Some(below) = self.lanes[lane].follows
            && let Some(seconds) = self.accounts[below].mean_seconds()
        {
            return GROWTH * seconds;
        }
        FIRST_GUESS
    }

    pub(super) fn finish(&mut self, turn: LaneTurn, ending: TurnEnding, took: Duration) {
        let account = &mut self.accounts[turn.lane];
        account.pending_seconds -= turn.expected_seconds;
        account.seconds += took.as_secs_f64();
        account.finished += 1;
        match ending {
            TurnEnding::Exhausted => {
                account.is_closed = true;
                self.valid_turns -= 1;
            }
            TurnEnding::Barren => {
                account.wasted_seconds += took.as_secs_f64();
                self.valid_turns -= 1;
            }
            TurnEnding::Marginal => {
                account.judged += 1;
                account.is_closed = true;
            }
            TurnEnding::Unanswered => {
                account.wasted_seconds += took.as_secs_f64();
                account.unanswered += 1;
                self.start_allowance.note_silence(turn.patience, took);
            }
            TurnEnding::RanAlone => account.judged += 1,
            TurnEnding::Judged(reference_time) => {
                account.judged += 1;
                account.reference_time += reference_time;
                self.start_allowance.note_answer(reference_time);
            }
        }
    }

    pub(super) fn set_sanitizers(&mut self, build: SanitizerState) {
        self.sanitizers = build;
        if build == SanitizerState::Missing {
            self.close(Stage::Sanitizers);
        }
    }

    pub(super) fn close(&mut self, stage: Stage) {
        for (lane, account) in self.lanes.iter().zip(&mut self.accounts) {
            if lane.stage == stage {
                account.is_closed = true;
            }
        }
    }

    /// Whether a stage has given all the cases that it has.
    pub(super) fn is_exhausted(&self, stage: Stage) -> bool {
        self.lanes.iter().zip(&self.accounts).all(|(lane, account)| lane.stage != stage || account.is_closed)
    }

    /// How many cases were judged, without those that were only about crashes and limits.
    pub(super) fn judged_by_answers(&self) -> u64 {
        let lanes = self.lanes.iter().zip(&self.accounts);
        lanes.filter(|(lane, _)| lane.needs_answers).map(|(_, account)| account.judged).sum()
    }

    /// Each stage that had cases to give, with the number that it judged.
    pub(super) fn stages(&self) -> Vec<(Stage, u64)> {
        let mut stages = Vec::new();
        for stage in Stage::ALL {
            let mut had_cases = false;
            let mut judged = 0;
            for (lane, account) in self.lanes.iter().zip(&self.accounts) {
                if lane.stage == stage && (account.started > 0 || !account.is_closed) {
                    had_cases = true;
                    judged += account.judged;
                }
            }
            if had_cases && !self.lacks_build_for(stage) {
                stages.push((stage, judged));
            }
        }
        stages
    }
}

/// The search by count. It reads no clock, and lets a job wait for a lane's feedback, so that it repeats exactly.
impl Schedule<'_> {
    fn is_warm_by_count(&self, cases: u64) -> bool {
        self.turns_issued >= MOST_WARM_UP_CASES.min(cases / WARM_UP_PARTS_OF_CASES)
    }

    fn is_spent_by_count(&self, cases: u64) -> bool {
        self.valid_turns >= cases || self.turns_issued >= most_draws(cases)
    }

    fn is_open_by_count(&self, index: usize, cases: u64) -> bool {
        let lane = &self.lanes[index];
        let Some(below) = lane.follows else { return true };
        let below = &self.accounts[below];
        // Waiting for a first result would make the order depend on timing.
        let may_keep_up = below.keeps_up() || below.finished == 0;
        may_keep_up && (lane.cost == RunCost::Cheap || self.is_warm_by_count(cases))
    }

    fn virtual_finish_by_count(&self, lane: usize) -> f64 {
        let account = &self.accounts[lane];
        let cost = account.started + 1 + UNANSWERED_COST * account.unanswered;
        cost as f64 / self.lanes[lane].share.of_cases
    }
}

/// The search by time.
impl Schedule<'_> {
    fn is_warm_by_time(&self, elapsed: Duration) -> bool {
        elapsed >= MOST_WARM_UP_TIME.min(self.budget.time.unwrap_or_default() / WARM_UP_PARTS_OF_TIME)
    }

    fn is_open_by_time(&self, index: usize, elapsed: Duration) -> bool {
        let lane = &self.lanes[index];
        // In overtime, a job has nothing better to do than to wait for feedback.
        let is_due = if self.is_overtime {
            lane.stage == Stage::Limits
        } else {
            lane.feedback.as_ref().is_none_or(|feedback| feedback.is_ready())
        };
        if !is_due {
            return false;
        }
        let Some(below) = lane.follows else { return true };
        if lane.is_huge && self.holds_huge_input() {
            return false;
        }
        let below = &self.accounts[below];
        below.keeps_up() && (below.is_closed || self.are_larger_inputs_due(elapsed))
    }

    fn are_larger_inputs_due(&self, elapsed: Duration) -> bool {
        self.turns_issued >= SMALL_FIRST_CASES
            || self.budget.time.is_some_and(|time| elapsed >= time.mul_f64(SMALL_FIRST_SHARE))
    }

    fn holds_huge_input(&self) -> bool {
        self.lanes
            .iter()
            .zip(&self.accounts)
            .any(|(lane, account)| lane.is_huge && account.started > account.finished)
    }

    fn virtual_finish_by_time(&self, index: usize) -> f64 {
        let lane = &self.lanes[index];
        let account = &self.accounts[index];
        let spent = account.seconds + account.pending_seconds + self.expected_seconds(index);
        let is_opening = lane.follows.is_some() && account.judged == 0 && account.started < OPENING_TRIES;
        if !is_opening {
            return (spent + WASTE_PENALTY * account.wasted_seconds) / lane.share.of_time;
        }
        let finish = spent / OPENING_SHARE;
        if account.started == 0 { finish.min(FIRST_TRY_SHARE * self.virtual_end()) } else { finish }
    }

    /// What each lane will have spent for each unit of its share, when the search's time is up.
    fn virtual_end(&self) -> f64 {
        let Some(time) = self.budget.time else { return f64::INFINITY };
        let mut shares = 0.0;
        for (lane, account) in self.lanes.iter().zip(&self.accounts) {
            if !account.is_closed {
                shares += lane.share.of_time;
            }
        }
        time.as_secs_f64() * self.budget.jobs as f64 / shares
    }
}

impl LaneTurn {
    /// How long to wait for the reference on a text of that length, in a search of that time.
    pub(super) fn patience(self, time: Duration, bytes: usize) -> Duration {
        if self.is_retry {
            self.patience.on_retry(time)
        } else {
            self.patience.on_first_try(time, self.stage, bytes)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{InProcess, Outcome, Puzzle};
    use crate::search::hunt::Hunt;
    use crate::search::hunt::feedback::Observation;
    use crate::search::hunt::lanes::lanes;

    const TIME: Duration = Duration::from_secs(10);

    struct Played {
        cells: usize,
        seconds: f64,
        was_judged: bool,
    }

    /// Plays a search of Wall on one job, with these seconds for the reference and the subject on so many cells.
    fn simulate(reference: fn(f64) -> f64, subject: fn(f64) -> f64) -> Vec<Played> {
        let schema = "N M \n G[N][M] in \"01\" \n 1 <= N, M <= 1000".parse().unwrap();
        let mut puzzle = Puzzle::new("wall", schema, Box::new(InProcess(|_: &str| Outcome::answer(0))));
        puzzle.expertise.second_solver = Some(|_| 0);
        let hunt = Hunt { cases: None, ..Hunt::new(&puzzle, &*puzzle.reference, 0) };
        let mut schedule = Schedule::new(
            lanes(&hunt, Default::default()),
            Budget { time: Some(TIME), cases: None, jobs: 1 },
        );
        schedule.set_sanitizers(SanitizerState::Missing);
        let mut elapsed = Duration::ZERO;
        let mut turns = Vec::new();
        while !schedule.is_spent(elapsed) {
            let Assignment { turn, maker, receipt } = schedule.next_turn(elapsed).unwrap();
            let Some(case) = maker().into_case() else {
                schedule.finish(turn, TurnEnding::Barren, Duration::ZERO);
                continue;
            };
            let input = case.input.unwrap();
            let cells = input.cells();
            let patience = turn.patience(TIME, case.text.len());
            let answer_time = Duration::from_secs_f64(reference(cells as f64).min(1e6));
            let subject_time = Duration::from_secs_f64(subject(cells as f64));
            let was_judged = !turn.needs_answer || answer_time < patience;
            let (ending, took, observation) = if !turn.needs_answer {
                (TurnEnding::RanAlone, subject_time, Observation::Took(subject_time))
            } else if was_judged {
                let passed = Observation::Passed { input, expected: "1".into() };
                (TurnEnding::Judged(answer_time), answer_time + subject_time, passed)
            } else {
                (TurnEnding::Unanswered, patience, Observation::TooHard)
            };
            if let Some(receipt) = receipt {
                receipt.report(observation);
            }
            schedule.finish(turn, ending, took);
            elapsed += took;
            turns.push(Played { cells, seconds: took.as_secs_f64(), was_judged });
        }
        turns
    }

    #[test]
    fn small_grids_have_had_half_of_the_time_whenever_one_starts() {
        let references: [fn(f64) -> f64; 3] =
            [|_| 0.002, |cells| 0.002 + cells * 1e-6, |cells| 0.002 + cells * cells * 1e-7];
        for (index, reference) in references.into_iter().enumerate() {
            let mut small = 0.0;
            let mut all = 0.0;
            for Played { cells, seconds, .. } in simulate(reference, |cells| 0.002 + cells * 1e-7) {
                assert!(cells > 256 || small >= 0.45 * all, "reference {index}: {small} of {all}");
                if cells <= 256 {
                    small += seconds;
                }
                all += seconds;
            }
            assert!(small >= 0.5 * all, "reference {index}: {small} of {all}");
        }
    }

    #[test]
    fn an_exponential_reference_leaves_much_of_the_time_to_what_it_can_do() {
        let turns = simulate(|cells| 0.002 + cells.exp2() * 1e-7, |cells| 0.002 + cells * 1e-6);
        let judged: f64 = turns.iter().filter(|turn| turn.was_judged).map(|turn| turn.seconds).sum();
        assert!(judged >= 0.5 * TIME.as_secs_f64(), "{judged}");
    }

    #[test]
    fn an_exponential_reference_does_not_keep_the_subject_from_the_largest_grids() {
        let turns = simulate(|cells| 0.002 + cells.exp2() * 1e-7, |cells| 0.002 + cells * 1e-6);
        assert!(turns.iter().any(|turn| turn.was_judged && turn.cells == 1_000_000));
    }

    #[test]
    fn a_slow_subject_gets_small_grids_first_and_still_meets_the_largest() {
        let turns = simulate(|_| 0.0, |cells| 0.02 + cells * 2e-6);
        assert!(turns[..200].iter().all(|turn| turn.cells <= 400));
        assert!(turns.iter().any(|turn| turn.cells == 1_000_000));
    }
}
