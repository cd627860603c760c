//! Whose turn it is: weighted fair queueing over the lanes.
//!
//! The next case comes from the lane that would be furthest behind its share after running it. A costly case
//! thus waits until the cheap lanes have had as much time, and a lane that overspends sits out until they catch up.
//! In a search that is limited by cases, each case costs 1, and the order is the same on every machine.

use std::time::Duration;

use super::feedback::Receipt;
use super::lanes::Lane;
use super::shares::RunCost;
use super::stage::Stage;
use super::supply::Maker;
use crate::check::Case;

/// Larger inputs wait for this many small ones, or for half of the time.
const SMALL_FIRST: u64 = 300;

/// The share with which a lane makes its first tries: that of all large lanes together. With its own, a
/// slow program would never get to the next size.
const OPENING_SHARE: f64 = 24.0;
const OPENING_TRIES: u64 = 3;

/// A second spent on a case that was not judged costs its lane this many more, so that other lanes get the time.
const WASTE_PENALTY: f64 = 2.0;

/// Longer than a program's start takes on an idle machine.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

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

/// The right to run one case of a lane.
#[derive(Clone, Copy)]
pub(super) struct LaneTurn {
    /// Counts the turns of all lanes.
    pub(super) number: u64,
    pub(super) stage: Stage,
    /// Whether its case has been tried before, with less patience.
    pub(super) is_retry: bool,
    lane: usize,
    expected_seconds: f64,
    least_patience: Duration,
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

    fn keeps_up(&self) -> bool {
        self.finished > self.unanswered
    }
}

pub(super) struct Schedule<'a> {
    budget: Budget,
    lanes: Vec<Lane<'a>>,
    accounts: Vec<Account>,
    /// The turns that were given out.
    issued: u64,
    /// Those of them that found a valid case in their lane, or may yet.
    turns: u64,
    /// Allows for the reference's start. It doubles until the reference first answers.
    least_patience: Duration,
    has_answer: bool,
    /// `None` until it is known whether there is a sanitized build.
    pub(super) has_sanitizers: Option<bool>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(lanes: Vec<Lane<'a>>, budget: Budget) -> Self {
        let accounts = lanes.iter().map(|_| Account::default()).collect();
        Self {
            budget,
            lanes,
            accounts,
            issued: 0,
            turns: 0,
            least_patience: LEAST_PATIENCE,
            has_answer: false,
            has_sanitizers: None,
        }
    }

    /// Whether the cheap lanes have had their first chance, so that it is worth waiting for the sanitized build.
    pub(super) fn is_warm(&self, elapsed: Duration) -> bool {
        /// That takes a quarter of the cases or a fifth of the time, and in a long search no more than these.
        const MOST_CASES: u64 = 250;
        const MOST_TIME: Duration = Duration::from_secs(2);
        match self.budget.cases {
            Some(cases) => self.issued >= MOST_CASES.min(cases / 4),
            None => elapsed >= MOST_TIME.min(self.budget.time.unwrap_or_default() / 5),
        }
    }

    pub(super) fn is_spent(&self, elapsed: Duration) -> bool {
        self.budget.time.is_some_and(|most| elapsed >= most)
            || self.budget.cases.is_some_and(|most| self.turns >= most || self.issued >= most_draws(most))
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

    /// The open lane with the lowest [place](Self::place), and among equals the first.
    fn furthest_behind(&self, elapsed: Duration) -> Option<usize> {
        let open = (0..self.lanes.len()).filter(|&lane| self.is_open(lane, elapsed));
        let places = open.map(|lane| (lane, self.place(lane)));
        let (lane, _) = places.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        Some(lane)
    }

    fn start_turn(&mut self, lane: usize) -> LaneTurn {
        let expected_seconds = self.expected_seconds(lane);
        self.accounts[lane].started += 1;
        self.accounts[lane].pending_seconds += expected_seconds;
        self.issued += 1;
        self.turns += 1;
        LaneTurn {
            number: self.issued,
            stage: self.lanes[lane].stage,
            is_retry: false,
            lane,
            expected_seconds,
            least_patience: self.least_patience(lane),
        }
    }

    /// A second turn for the case of this one.
    pub(super) fn retry(&mut self, turn: LaneTurn) -> LaneTurn {
        self.issued += 1;
        self.turns += 1;
        self.accounts[turn.lane].started += 1;
        LaneTurn { number: self.issued, is_retry: true, expected_seconds: 0.0, ..turn }
    }

    fn is_open(&self, index: usize, elapsed: Duration) -> bool {
        let lane = &self.lanes[index];
        if self.accounts[index].is_closed || self.lacks_build_for(lane.stage) {
            return false;
        }
        // A search by count lets a job wait for results, so that it repeats exactly.
        if self.budget.cases.is_none() && lane.feedback.as_ref().is_some_and(|feedback| !feedback.is_ready())
        {
            return false;
        }
        let Some(below) = lane.follows else { return true };
        let below = &self.accounts[below];
        if self.budget.cases.is_some() {
            // Waiting for a result would make the order depend on timing.
            let may_keep_up = below.keeps_up() || below.finished == 0;
            return may_keep_up && (lane.cost == RunCost::Cheap || self.is_warm(elapsed));
        }
        let is_due = self.issued >= SMALL_FIRST || self.budget.time.is_some_and(|time| elapsed >= time / 2);
        below.keeps_up() && (is_due || below.is_closed) && !(lane.is_huge && self.holds_huge_input())
    }

    fn lacks_build_for(&self, stage: Stage) -> bool {
        stage == Stage::Sanitizers && self.has_sanitizers != Some(true)
    }

    fn holds_huge_input(&self) -> bool {
        self.lanes
            .iter()
            .zip(&self.accounts)
            .any(|(lane, account)| lane.is_huge && account.started > account.finished)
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

    fn is_opening(&self, lane: usize) -> bool {
        let account = &self.accounts[lane];
        self.lanes[lane].follows.is_some() && account.judged == 0 && account.started < OPENING_TRIES
    }

    /// What the lane will have spent after its next case, for each unit of its share.
    fn place(&self, index: usize) -> f64 {
        /// In a search by count, a case that the reference does not finish costs as many others.
        const UNANSWERED_COST: u64 = 50;
        let lane = &self.lanes[index];
        let account = &self.accounts[index];
        if self.budget.cases.is_some() {
            return (account.started + 1 + UNANSWERED_COST * account.unanswered) as f64 / lane.share.of_cases;
        }
        let spent = account.seconds + account.pending_seconds + self.expected_seconds(index);
        if !self.is_opening(index) {
            return (spent + WASTE_PENALTY * account.wasted_seconds) / lane.share.of_time;
        }
        let place = spent / OPENING_SHARE;
        // However slow the subject is, a size gets one try: it may be too slow there, which is a fault.
        if account.started == 0 { place.min(self.halfway()) } else { place }
    }

    /// The place that all lanes will have reached after half of the search's time.
    fn halfway(&self) -> f64 {
        let whole = self.budget.time.map_or(f64::MAX, |time| time.as_secs_f64() * self.budget.jobs as f64);
        let mut shares = 0.0;
        for (lane, account) in self.lanes.iter().zip(&self.accounts) {
            if !account.is_closed {
                shares += lane.share.of_time;
            }
        }
        0.5 * whole / shares
    }

    fn least_patience(&self, lane: usize) -> Duration {
        const TIMES_USUAL: u32 = 10;
        let account = &self.accounts[lane];
        let usual = account.reference_time.div_f64(account.judged.max(1) as f64);
        self.least_patience.max(TIMES_USUAL * usual)
    }

    pub(super) fn finish(&mut self, turn: LaneTurn, ending: TurnEnding, took: Duration) {
        let account = &mut self.accounts[turn.lane];
        account.pending_seconds -= turn.expected_seconds;
        account.seconds += took.as_secs_f64();
        account.finished += 1;
        match ending {
            TurnEnding::Exhausted => {
                account.is_closed = true;
                self.turns -= 1;
            }
            TurnEnding::Barren => {
                account.wasted_seconds += took.as_secs_f64();
                self.turns -= 1;
            }
            TurnEnding::Marginal => {
                account.judged += 1;
                account.is_closed = true;
            }
            TurnEnding::Unanswered => {
                account.wasted_seconds += took.as_secs_f64();
                account.unanswered += 1;
                if !self.has_answer {
                    self.least_patience = self.least_patience.max(2 * turn.least_patience.min(took));
                }
            }
            TurnEnding::Judged(reference_time) => {
                account.judged += 1;
                account.reference_time += reference_time;
                if !self.has_answer {
                    self.has_answer = true;
                    self.least_patience = LEAST_PATIENCE.max(2 * reference_time);
                }
            }
        }
    }

    pub(super) fn set_sanitizers(&mut self, are_there: bool) {
        self.has_sanitizers = Some(are_there);
        if !are_there {
            self.close(Stage::Sanitizers);
        }
    }

    /// The next case of a stage, whatever its share is.
    pub(super) fn case_out_of_turn(&mut self, stage: Stage) -> Option<Case> {
        let lane = self.lanes.iter_mut().find(|lane| lane.stage == stage)?;
        let maker = lane.makers.next()?;
        maker().into_case()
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

impl LaneTurn {
    /// How long to wait for the reference on a text of that length, in a search of that time.
    pub(super) fn patience(self, time: Duration, bytes: usize) -> Duration {
        /// Shares of that time. A generated input's is the root of its bytes over the divisor, within these bounds.
        const RETRY_SHARE: f64 = 0.3;
        const STORED_SHARE: f64 = 0.5;
        const LEAST_SHARE: f64 = 0.02;
        const MOST_SHARE: f64 = 0.25;
        const DIVISOR: f64 = 1600.0;
        if self.is_retry {
            return time.mul_f64(RETRY_SHARE).max(4 * self.least_patience);
        }
        let share = match self.stage {
            Stage::Stored => STORED_SHARE,
            _ => ((bytes as f64).sqrt() / DIVISOR).clamp(LEAST_SHARE, MOST_SHARE),
        };
        time.mul_f64(share).max(self.least_patience)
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
        let hunt = Hunt::new(&puzzle, &*puzzle.reference, 0);
        let mut schedule = Schedule::new(
            lanes(&hunt, Default::default()),
            Budget { time: Some(TIME), cases: None, jobs: 1 },
        );
        schedule.set_sanitizers(false);
        let mut elapsed = Duration::ZERO;
        let mut turns = Vec::new();
        while !schedule.is_spent(elapsed) {
            let Assignment { turn, maker, receipt } = schedule.next_turn(elapsed).unwrap();
            let case = maker().into_case().unwrap();
            let input = case.input.unwrap();
            let cells = input.cells();
            let patience = turn.patience(TIME, case.text.len());
            let answer_time = Duration::from_secs_f64(reference(cells as f64).min(1e6));
            let was_judged = answer_time < patience;
            let (ending, took) = if was_judged {
                (
                    TurnEnding::Judged(answer_time),
                    answer_time + Duration::from_secs_f64(subject(cells as f64)),
                )
            } else {
                (TurnEnding::Unanswered, patience)
            };
            if let Some(receipt) = receipt {
                receipt.report(match took.checked_sub(answer_time) {
                    Some(subject_time) => Observation::Passed { input, expected: "1".into(), subject_time },
                    None => Observation::TooHard,
                });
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
        let turns = simulate(|cells| 0.002 + cells.exp2() * 1e-7, |_| 0.002);
        let judged: f64 = turns.iter().filter(|turn| turn.was_judged).map(|turn| turn.seconds).sum();
        assert!(judged >= 0.5 * TIME.as_secs_f64(), "{judged}");
    }

    #[test]
    fn a_slow_subject_gets_small_grids_first_and_still_meets_the_largest() {
        let turns = simulate(|_| 0.0, |cells| 0.02 + cells * 2e-6);
        assert!(turns[..200].iter().all(|turn| turn.cells <= 400));
        assert!(turns.iter().any(|turn| turn.cells == 1_000_000));
    }
}
