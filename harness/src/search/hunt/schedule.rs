//! Whose turn it is: weighted fair queueing over the lanes.
//!
//! The next case comes from the lane that would be furthest behind its share after running it. A costly case
//! thus waits until the cheap lanes have had as much time, and a lane that overspends sits out until they catch up.
//! In a search that is limited by cases, each case costs 1, and the order is the same on every machine.

use std::time::Duration;

use super::feedback::Receipt;
use super::lanes::Lane;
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
    cases.saturating_mul(100).saturating_add(1000)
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
pub(super) struct Turn {
    /// Counts the turns of all lanes.
    pub(super) number: u64,
    pub(super) stage: Stage,
    /// Whether its case has been tried before, with less patience.
    pub(super) is_retry: bool,
    lane: usize,
    expected_seconds: f64,
    least_patience: Duration,
}

/// How a turn ended.
#[derive(Clone, Copy)]
pub(super) enum Ending {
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
        (self.finished > 0).then(|| self.seconds / self.finished as f64)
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
        let least_patience = LEAST_PATIENCE;
        Self {
            budget,
            lanes,
            accounts,
            issued: 0,
            turns: 0,
            least_patience,
            has_answer: false,
            has_sanitizers: None,
        }
    }

    /// Whether the cheap lanes have had their first chance, so that it is worth waiting for the sanitized build.
    pub(super) fn is_warm(&self, elapsed: Duration) -> bool {
        match (self.budget.cases, self.budget.time) {
            (Some(most), _) => self.issued >= most.min(1000) / 4,
            (None, time) => elapsed >= time.unwrap_or_default().min(Duration::from_secs(10)) / 5,
        }
    }

    pub(super) fn is_spent(&self, elapsed: Duration) -> bool {
        self.budget.time.is_some_and(|most| elapsed >= most)
            || self.budget.cases.is_some_and(|most| self.turns >= most || self.issued >= most_draws(most))
    }

    /// The next case, or `None` if no lane has one.
    pub(super) fn next_turn(&mut self, elapsed: Duration) -> Option<(Turn, Maker<'a>, Option<Receipt<'a>>)> {
        loop {
            let open = (0..self.lanes.len()).filter(|&lane| self.is_open(lane, elapsed));
            let places = open.map(|lane| (lane, self.place(lane)));
            let (lane, _) = places.min_by(|one, other| one.1.total_cmp(&other.1))?;
            let Some(maker) = self.lanes[lane].makers.next() else {
                self.accounts[lane].is_closed = true;
                continue;
            };
            let (expected_seconds, least_patience) = (self.expected_seconds(lane), self.least_patience(lane));
            self.accounts[lane].started += 1;
            self.accounts[lane].pending_seconds += expected_seconds;
            (self.issued, self.turns) = (self.issued + 1, self.turns + 1);
            let stage = self.lanes[lane].stage;
            return Some((
                Turn { number: self.issued, stage, is_retry: false, lane, expected_seconds, least_patience },
                maker,
                self.lanes[lane].feedback.clone().map(Receipt::next_of),
            ));
        }
    }

    /// A second turn for the case of this one.
    pub(super) fn retry(&mut self, turn: Turn) -> Turn {
        self.issued += 1;
        self.turns += 1;
        self.accounts[turn.lane].started += 1;
        Turn { number: self.issued, is_retry: true, expected_seconds: 0.0, ..turn }
    }

    fn is_open(&self, index: usize, elapsed: Duration) -> bool {
        let lane = &self.lanes[index];
        if self.accounts[index].is_closed
            || lane.stage == Stage::Sanitizers && self.has_sanitizers != Some(true)
        {
            return false;
        }
        // A search by count lets a job wait for results, so that it repeats exactly.
        if self.budget.cases.is_none() && lane.feedback.as_ref().is_some_and(|feedback| !feedback.is_ready())
        {
            return false;
        }
        let Some(below) = lane.follows.map(|below| &self.accounts[below]) else { return true };
        match (self.budget.cases, self.budget.time) {
            // Waiting for a result would make the order depend on timing.
            (Some(_), _) => {
                (below.keeps_up() || below.finished == 0) && (!lane.is_costly || self.is_warm(elapsed))
            }
            (None, time) => {
                let is_due = self.issued >= SMALL_FIRST || time.is_some_and(|time| elapsed >= time / 2);
                below.keeps_up() && (is_due || below.is_closed) && !(lane.is_huge && self.holds_huge_input())
            }
        }
    }

    fn holds_huge_input(&self) -> bool {
        self.lanes
            .iter()
            .zip(&self.accounts)
            .any(|(lane, account)| lane.is_huge && account.started > account.finished)
    }

    fn expected_seconds(&self, lane: usize) -> f64 {
        const GROWTH: f64 = 4.0;
        let from_below = || Some(GROWTH * self.accounts[self.lanes[lane].follows?].mean_seconds()?);
        self.accounts[lane].mean_seconds().or_else(from_below).unwrap_or(0.001)
    }

    fn is_opening(&self, lane: usize) -> bool {
        let account = &self.accounts[lane];
        self.lanes[lane].follows.is_some() && account.judged == 0 && account.started < OPENING_TRIES
    }

    /// What the lane will have spent after its next case, for each unit of its share.
    fn place(&self, index: usize) -> f64 {
        /// In a search by count, a case that the reference does not finish costs as many others.
        const UNANSWERED_COST: u64 = 50;
        let (lane, account) = (&self.lanes[index], &self.accounts[index]);
        if self.budget.cases.is_some() {
            return (account.started + 1 + UNANSWERED_COST * account.unanswered) as f64 / lane.share.of_cases;
        }
        let spent = account.seconds + account.pending_seconds + self.expected_seconds(index);
        if !self.is_opening(index) {
            return (spent + WASTE_PENALTY * account.wasted_seconds) / lane.share.of_time;
        }
        // However slow the subject is, a size gets one try: it may be too slow there, which is a fault.
        let whole = self.budget.time.map_or(f64::MAX, |time| time.as_secs_f64() * self.budget.jobs as f64);
        let shares = self.lanes.iter().zip(&self.accounts).filter(|(_, account)| !account.is_closed);
        let halfway = 0.5 * whole / shares.map(|(lane, _)| lane.share.of_time).sum::<f64>();
        (spent / OPENING_SHARE).min(if account.started == 0 { halfway } else { f64::MAX })
    }

    fn least_patience(&self, lane: usize) -> Duration {
        let account = &self.accounts[lane];
        let usual = account.reference_time.div_f64(account.judged.max(1) as f64);
        self.least_patience.max(10 * usual)
    }

    pub(super) fn finish(&mut self, turn: Turn, ending: Ending, took: Duration) {
        let account = &mut self.accounts[turn.lane];
        account.pending_seconds -= turn.expected_seconds;
        account.seconds += took.as_secs_f64();
        account.finished += 1;
        match ending {
            Ending::Exhausted => {
                account.is_closed = true;
                self.turns -= 1;
            }
            Ending::Barren => {
                account.wasted_seconds += took.as_secs_f64();
                self.turns -= 1;
            }
            Ending::Marginal => {
                account.judged += 1;
                account.is_closed = true;
            }
            Ending::Unanswered => {
                account.wasted_seconds += took.as_secs_f64();
                account.unanswered += 1;
                if !self.has_answer {
                    self.least_patience = self.least_patience.max(2 * turn.least_patience.min(took));
                }
            }
            Ending::Judged(reference_time) => {
                account.judged += 1;
                account.reference_time += reference_time;
                if !std::mem::replace(&mut self.has_answer, true) {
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
        lane.makers.next()?().into_case()
    }

    pub(super) fn close(&mut self, stage: Stage) {
        let lanes = self.lanes.iter().zip(&mut self.accounts);
        lanes.filter(|(lane, _)| lane.stage == stage).for_each(|(_, account)| account.is_closed = true);
    }

    /// Whether a stage has given all the cases that it has.
    pub(super) fn is_exhausted(&self, stage: Stage) -> bool {
        self.lanes.iter().zip(&self.accounts).all(|(lane, account)| lane.stage != stage || account.is_closed)
    }

    /// Each stage that had cases to give, with the number that it judged.
    pub(super) fn stages(&self) -> Vec<(Stage, u64)> {
        use Stage::*;
        let judged = |stage| {
            let accounts = self.lanes.iter().zip(&self.accounts).filter(|(lane, account)| {
                let is_absent = lane.stage == Sanitizers && self.has_sanitizers != Some(true);
                lane.stage == stage && !is_absent && (account.started > 0 || !account.is_closed)
            });
            Some((stage, accounts.map(|(_, account)| account.judged).reduce(|sum, judged| sum + judged)?))
        };
        [Stored, Supplied, Enumerated, Small, Medium, Thin, FullSize, Sanitizers]
            .into_iter()
            .filter_map(judged)
            .collect()
    }
}

impl Turn {
    /// How long to wait for the reference on a text of that length, in a search of that time.
    pub(super) fn patience(self, time: Duration, bytes: usize) -> Duration {
        let share = match self.stage {
            _ if self.is_retry => return time.mul_f64(0.3).max(4 * self.least_patience),
            Stage::Stored => 0.5,
            _ => ((bytes as f64).sqrt() / 1600.0).clamp(0.02, 0.25),
        };
        time.mul_f64(share).max(self.least_patience)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{InProcess, Outcome, Puzzle};
    use crate::search::hunt::{Hunt, feedback::Observation, lanes::lanes};

    const TIME: Duration = Duration::from_secs(10);

    /// Plays a search of Wall on one job, with these seconds for the reference and the subject on so many cells.
    /// Returns each turn's cells and seconds, and whether it was judged.
    fn simulate(reference: fn(f64) -> f64, subject: fn(f64) -> f64) -> Vec<(usize, f64, bool)> {
        let schema = "N M \n G[N][M] in \"01\" \n 1 <= N, M <= 1000".parse().unwrap();
        let mut puzzle = Puzzle::new("wall", schema, Box::new(InProcess(|_: &str| Outcome::answer(0))));
        puzzle.expertise.second_solver = Some(|_| 0);
        let hunt = Hunt::new(&puzzle, &*puzzle.reference, 0);
        let mut schedule = Schedule::new(
            lanes(&hunt, Default::default()),
            Budget { time: Some(TIME), cases: None, jobs: 1 },
        );
        schedule.set_sanitizers(false);
        let (mut elapsed, mut turns) = (Duration::ZERO, Vec::new());
        while !schedule.is_spent(elapsed) {
            let (turn, maker, receipt) = schedule.next_turn(elapsed).unwrap();
            let case = maker().into_case().unwrap();
            let input = case.input.unwrap();
            let (cells, patience) = (input.cells(), turn.patience(TIME, case.text.len()));
            let answer_time = Duration::from_secs_f64(reference(cells as f64).min(1e6));
            let (ending, took) = match answer_time < patience {
                true => (
                    Ending::Judged(answer_time),
                    answer_time + Duration::from_secs_f64(subject(cells as f64)),
                ),
                false => (Ending::Unanswered, patience),
            };
            if let Some(receipt) = receipt {
                receipt.report(match took.checked_sub(answer_time) {
                    Some(subject_time) => Observation::Passed { input, expected: "1".into(), subject_time },
                    None => Observation::TooHard,
                });
            }
            schedule.finish(turn, ending, took);
            elapsed += took;
            turns.push((cells, took.as_secs_f64(), answer_time < patience));
        }
        turns
    }

    #[test]
    fn small_grids_have_had_half_of_the_time_whenever_one_starts() {
        let references: [fn(f64) -> f64; 3] =
            [|_| 0.002, |cells| 0.002 + cells * 1e-6, |cells| 0.002 + cells * cells * 1e-7];
        for (index, reference) in references.into_iter().enumerate() {
            let (mut small, mut all) = (0.0, 0.0);
            for (cells, seconds, _) in simulate(reference, |cells| 0.002 + cells * 1e-7) {
                assert!(cells > 256 || small >= 0.45 * all, "reference {index}: {small} of {all}");
                small += if cells <= 256 { seconds } else { 0.0 };
                all += seconds;
            }
            assert!(small >= 0.5 * all, "reference {index}: {small} of {all}");
        }
    }

    #[test]
    fn an_exponential_reference_leaves_much_of_the_time_to_what_it_can_do() {
        let turns = simulate(|cells| 0.002 + cells.exp2() * 1e-7, |_| 0.002);
        let judged: f64 = turns.iter().filter(|turn| turn.2).map(|turn| turn.1).sum();
        assert!(judged >= 0.5 * TIME.as_secs_f64(), "{judged}");
    }

    #[test]
    fn a_slow_subject_gets_small_grids_first_and_still_meets_the_largest() {
        let turns = simulate(|_| 0.0, |cells| 0.02 + cells * 2e-6);
        assert!(turns[..200].iter().all(|turn| turn.0 <= 400));
        assert!(turns.iter().any(|turn| turn.0 == 1_000_000));
    }
}
