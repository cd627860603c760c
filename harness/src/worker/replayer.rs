//! Runs histories in workers. One worker serves many, since a start costs a hundred runs.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::launch::Launch;
use super::process::{Asked, End, Worker};
use super::run::Run;
use super::watchdog::Allowance;
use crate::check::{Failure, RunMode, Verdict};
use crate::history::{ALL_SOLVERS, Actor, History, Judgement, Replay, Suite};

/// The usual patience, once a solver is known to hang.
const AFTER_A_HANG: Duration = Duration::from_millis(500);

/// How long a solver gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// No more than this, since a shrinker may meet an endless loop at every step.
    Hasty(Duration),
    /// Its whole allowance, until it has once used that up.
    Usual,
    Full,
}

/// How much care a run gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Care {
    pub mode: RunMode,
    pub patience: Patience,
    /// In a new process, nothing that ran before can matter.
    pub is_fresh: bool,
}

impl Care {
    pub const QUICK: Self = Self { mode: RunMode::Quick, patience: Patience::Usual, is_fresh: false };
    pub const CONFIRMING: Self = Self { mode: RunMode::Confirmed, patience: Patience::Full, is_fresh: true };
}

/// What the solvers printed for debugging, which would otherwise go unseen.
fn last_lines(log: &str) -> String {
    const MOST_LINES: usize = 20;
    let mut lines: Vec<_> =
        log.lines().rev().take(MOST_LINES).map(|line| format!("    {line:.300}\n")).collect();
    if !lines.is_empty() {
        lines.push("printed:\n".into());
    }
    lines.into_iter().rev().collect()
}

/// One build of a suite's solvers, which any number of threads may run at once.
pub struct Replayer<'a> {
    pub(super) suite: &'a dyn Suite,
    pub(super) launch: Launch,
    pub(super) allowance: Allowance,
    idle: Mutex<Vec<Worker>>,
    has_seen_hang: Arc<AtomicBool>,
}

impl<'a> Replayer<'a> {
    pub(crate) fn new(suite: &'a dyn Suite, allowance: Allowance, launch: Launch) -> Self {
        Self { suite, launch, allowance, idle: Mutex::default(), has_seen_hang: Arc::default() }
    }

    /// Shares with other replayers whether a solver has hung.
    pub(super) fn remembering(self, has_seen_hang: Arc<AtomicBool>) -> Self {
        Self { has_seen_hang, ..self }
    }

    /// The first failure, if anything fails.
    pub fn run(&self, history: &History, care: Care) -> Result<Option<Failure>, String> {
        Ok(self.judge(history, care)?.into_failure())
    }

    pub(crate) fn judge(&self, history: &History, care: Care) -> Result<Judgement, String> {
        self.judge_by(ALL_SOLVERS, history, care)
    }

    /// Each solver's confirmed failure, in the order of their names.
    pub(super) fn run_each(&self, history: &History) -> Result<Vec<Option<Failure>>, String> {
        let mut failures = vec![None; self.suite.solver_names().len()];
        let mut next = 0;
        while next < failures.len() {
            match self.judge_by(next..failures.len(), history, Care::CONFIRMING)? {
                Judgement::Failed(Actor::Solver(solver), failure) => {
                    failures[solver] = Some(failure);
                    next = solver + 1;
                }
                Judgement::Failed(Actor::Oracle, failure) => return Err(failure.detail),
                Judgement::Excluded(cause) | Judgement::Misused(cause) => return Err(cause),
                Judgement::Passed => break,
            }
        }
        Ok(failures)
    }

    /// Lends a shrinker these solvers. The first error of a worker is returned when it has done.
    pub(super) fn lend<T>(&self, care: Care, shrink: impl FnOnce(Replay) -> T) -> Result<T, String> {
        let first_error = OnceLock::new();
        let shrunk = shrink(&|history| {
            if first_error.get().is_some() {
                return None;
            }
            self.run(history, care).unwrap_or_else(|error| {
                first_error.get_or_init(|| error);
                None
            })
        });
        first_error.into_inner().map_or(Ok(shrunk), Err)
    }

    /// Who is to blame for a worker's end, and how.
    pub(crate) fn blame(&self, end: &End, patience: Patience) -> (Actor, Failure) {
        let name = match end.actor {
            Some(actor) => actor.name(self.suite.solver_names()),
            None => "a solver".into(),
        };
        let failure = end.failure(&name);
        if failure.verdict == Verdict::Timeout && !matches!(patience, Patience::Hasty(_)) {
            self.has_seen_hang.store(true, Ordering::Relaxed);
        }
        (end.actor.unwrap_or(Actor::Solver(0)), failure)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().expect("no panic while locked")
    }

    fn judge_by(&self, solvers: Range<usize>, history: &History, care: Care) -> Result<Judgement, String> {
        let spare = if care.is_fresh { None } else { self.idle().pop() };
        let mut worker = match spare {
            Some(worker) => worker,
            None => Worker::start(&self.launch, care.mode)?,
        };
        let solver = Allowance { time: self.time_limit(history, care.patience), ..self.allowance };
        let oracle = self.allowance.of_oracle(history.bytes());
        match worker.dare(&Run { history: history.clone(), solvers, mode: care.mode, solver, oracle })? {
            Asked::Answered(Judgement::Misused(cause)) => Err(cause),
            Asked::Answered(Judgement::Failed(actor, mut failure)) if care == Care::CONFIRMING => {
                failure.printed += &last_lines(&worker.finish());
                Ok(Judgement::Failed(actor, failure))
            }
            Asked::Answered(judgement) => {
                if !care.is_fresh {
                    self.idle().push(worker);
                }
                Ok(judgement)
            }
            Asked::Ended(end) => {
                let (actor, failure) = self.blame(&end, care.patience);
                Ok(Judgement::Failed(actor, failure))
            }
        }
    }

    /// Reading and writing take a right solver some 20 ns a byte at worst.
    fn time_limit(&self, history: &History, patience: Patience) -> Duration {
        let most = match patience {
            Patience::Hasty(time) => time,
            Patience::Usual if self.has_seen_hang.load(Ordering::Relaxed) => AFTER_A_HANG,
            Patience::Usual | Patience::Full => Duration::MAX,
        };
        let nanos_per_byte = if self.launch.is_sanitized { 1500 } else { 300 };
        let for_bytes = Duration::from_nanos((history.bytes() as u64).saturating_mul(nanos_per_byte));
        self.allowance.time.min(most).saturating_add(for_bytes)
    }
}
