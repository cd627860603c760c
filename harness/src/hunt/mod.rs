//! The hunt for a fault in a stranger's program: search in stages, confirm, shrink, diagnose.

mod diagnose;
mod pursue;
mod stages;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use self::diagnose::is_same_bug;
pub use self::stages::Stage;
use self::stages::Stages;
pub(crate) use self::stages::adversaries;
use crate::builtin::Mistake;
use crate::check::{Check, Checker, Culprit, Deadline, Fault, Rigor, Trouble, Unusable, same_words};
use crate::grid::Input;
use crate::puzzle::{Case, Puzzle};
use crate::shrink::Minimal;
use crate::subject::{Failure, Subject, Verdict};

/// With `all`, more faults than this mean that the program is broken all over.
const MOST_FINDINGS: usize = 6;

/// A problem's own tests, which are searched in place of generated grids.
pub trait Supply: Sync {
    /// The case with this number, or `None` after the last. `Some(None)` is one that could not be made.
    fn case(&self, index: u64) -> Option<Option<Case>>;
}

/// What to hunt, and for how long.
pub struct Hunt<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// The program.
    pub subject: &'a dyn Subject,
    /// Builds the program with sanitizers, if it can be. The clock stops meanwhile.
    pub sanitized: &'a dyn Fn() -> Option<Arc<dyn Subject>>,
    /// Cases to try before all others.
    pub first: Vec<Case>,
    /// Where to get cases, if not from the generator.
    pub supply: Option<&'a dyn Supply>,
    /// Seeds every random choice.
    pub seed: u64,
    /// How long to search. Shrinking a fault may take as long again, and so may diagnosing it.
    pub time: Option<Duration>,
    /// How many cases to search.
    pub cases: Option<u64>,
    /// The most cells of a generated grid.
    pub max_cells: usize,
    /// Whether to go on after a fault, and look for others.
    pub all: bool,
    /// Runs at once.
    pub jobs: usize,
    /// Ends the hunt early.
    pub interrupted: &'a AtomicBool,
    /// Counts the cases that were run, for a progress display to read.
    pub tally: &'a AtomicU64,
    /// Told what the hunt turns to.
    pub announce: &'a dyn Fn(&str),
}

/// A confirmed fault.
#[derive(Clone)]
pub struct Finding {
    /// The smallest case found, as a fresh process ran it.
    pub fault: Fault,
    /// How sure it is that none is smaller.
    pub minimal: Minimal,
    /// The known mistake that predicts the program's answers.
    pub diagnosis: Option<&'static Mistake>,
    /// A known mistake that explains enough of them to tell this fault from others.
    likely: Option<&'static Mistake>,
    /// The fault as the search saw it, whose kind a fresh process may name otherwise.
    seen: Fault,
}

/// How a hunt ended.
#[derive(Default)]
#[non_exhaustive]
pub struct Report {
    /// Distinct faults, in the order found.
    pub findings: Vec<Finding>,
    /// The failure of a program other than the subject that stopped the hunt.
    pub blame: Option<Trouble>,
    /// The cases that each stage judged.
    pub covered: Vec<(Stage, u64)>,
    /// Every input with fewer cells than this passed.
    pub cleared_below: usize,
    /// The size of the largest grid that was judged.
    pub largest: (usize, usize),
    /// Whether some cases were too much for the reference.
    pub reference_gave_up: bool,
    /// Why one of the cases broke a promise.
    pub objection: Option<String>,
}

impl<'a> Hunt<'a> {
    fn checker<'s>(&'s self, subject: &'s dyn Subject) -> Checker<'s> {
        Checker { jobs: self.jobs, tally: Some(self.tally), ..Checker::new(self.puzzle, subject) }
    }

    fn deadline(&self, time: Option<Duration>) -> Deadline<'a> {
        Deadline {
            at: time.and_then(|time| Instant::now().checked_add(time)),
            interrupted: Some(self.interrupted),
        }
    }

    /// Shrinks one case that the user has. `Err` if it cannot be judged; no finding if it passes.
    pub fn shrink_from(&self, case: Case) -> Result<Report, Unusable> {
        let checker = self.checker(self.subject);
        let mut report = Report::default();
        match checker.check(case.clone()) {
            Check::Unusable(unusable) => return Err(unusable),
            Check::Fault(fault) => report.findings.extend(self.pursue(checker, fault, 0, &|_| true)),
            Check::Pass => {
                if let Some(sanitized) = (self.sanitized)()
                    && let checker = self.checker(&*sanitized)
                    && let Check::Fault(fault) = checker.check(case)
                    && fault.failure.verdict == Verdict::Crash
                {
                    report.findings.extend(self.pursue(checker, fault, 0, &|_| true));
                }
            }
        }
        self.acquit_if_reference_wavers(&mut report);
        Ok(report)
    }

    /// Withdraws the last finding, and blames the reference, if that does not always give the same answer.
    fn acquit_if_reference_wavers(&self, report: &mut Report) {
        const REPEATS: usize = 12;
        // With a checker, the reference may give any of the right answers.
        let Some(Finding { fault, .. }) = report.findings.last().filter(|_| self.puzzle.judge.is_none())
        else {
            return;
        };
        let mut answers = pursue::repeats_of(REPEATS)
            .map_while(|_| self.puzzle.expected(&fault.case.text, Rigor::Confirmed).ok());
        if answers.any(|answer| !same_words(&answer, &fault.expected)) {
            let failure = Failure::new(Verdict::Flaky, "its answer changes from run to run");
            report.blame = report.findings.pop().map(|finding| Trouble {
                culprit: Culprit::Reference,
                failure,
                text: finding.fault.case.text,
            });
        }
    }

    /// Searches until a fault is found, or the time or the cases are used up.
    pub fn run(&self) -> Report {
        self.go_on(Report::default())
    }

    /// Like [`run`](Self::run), for faults other than those of the report.
    pub fn go_on(&self, mut report: Report) -> Report {
        let mut stages = Stages::new(self);
        while let Some(stage) = stages.next_turn() {
            (self.announce)(stage.name());
            let sanitized = (stage == Stage::Sanitizers).then(self.sanitized);
            let subject = match &sanitized {
                None => self.subject,
                Some(Some(sanitized)) => &**sanitized,
                Some(None) => {
                    stages.close(stage);
                    continue;
                }
            };
            let checker = self.checker(subject);
            let is_new = |fault: &Fault| {
                let counts = stage != Stage::Sanitizers || fault.failure.verdict == Verdict::Crash;
                counts && !report.findings.iter().any(|known| is_same_bug(known, fault))
            };
            let sweep = stages.take_turn(stage, &checker, &is_new);
            report.objection = sweep.objection;
            match sweep.trouble {
                _ if self.interrupted.load(Ordering::Relaxed) => {}
                Some(trouble) if trouble.is_overload() => report.reference_gave_up = true,
                Some(trouble) if stage != Stage::Sanitizers => {
                    report.blame = self.confirm_trouble(trouble);
                    if report.blame.is_some() {
                        break;
                    }
                }
                _ => {}
            }
            let cleared_below = if stage == Stage::Sanitizers || !report.findings.is_empty() {
                0
            } else {
                stages.cleared_below()
            };
            if let Some(finding) =
                sweep.fault.and_then(|fault| self.pursue(checker, fault, cleared_below, &is_new))
            {
                let is_flaky = finding.fault.failure.verdict == Verdict::Flaky;
                report.findings.push(finding);
                self.acquit_if_reference_wavers(&mut report);
                if !self.all || is_flaky || report.blame.is_some() || report.findings.len() == MOST_FINDINGS {
                    break;
                }
            }
        }
        self.diagnose_together(&mut report.findings);
        stages.report_to(&mut report);
        report
    }

    /// The trouble, unless only the reference's fork server had it.
    fn confirm_trouble(&self, trouble: Trouble) -> Option<Trouble> {
        if trouble.culprit != Culprit::Reference {
            return Some(trouble);
        }
        match self.puzzle.expected(&trouble.text, Rigor::Confirmed) {
            Err(Unusable::Trouble(again)) => Some(again).filter(|again| !again.is_overload()),
            _ => {
                self.puzzle.oracle.give_up_shortcuts();
                None
            }
        }
    }

    /// One bug hides another's pattern, so each is looked at again on the grids that the others leave alone.
    fn diagnose_together(&self, findings: &mut [Finding]) {
        let likely: Vec<_> = findings.iter().filter_map(|finding| finding.likely).collect();
        for finding in findings.iter_mut().filter(|finding| finding.diagnosis.is_none() && likely.len() > 1) {
            if let Some(own) = finding.likely {
                let others: Vec<_> = likely.iter().copied().filter(|other| other.name != own.name).collect();
                finding.diagnosis = self.examine(&finding.fault, &others).certain;
            }
        }
    }
}

fn cells(fault: &Fault) -> Option<usize> {
    fault.case.input.as_ref().map(Input::cells)
}
