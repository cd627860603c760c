//! The hunt for a fault in a stranger's program: search in stages, confirm, shrink, diagnose.

mod confirm;
mod diagnose;
mod lanes;
mod pursue;
mod report;
mod sanitizers;
mod schedule;
mod search;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use self::confirm::Confirmation;
use self::diagnose::is_same_bug;
pub use self::lanes::Stage;
pub(crate) use self::lanes::adversaries;
use self::pursue::Pursuit;
pub use self::report::{Finding, Report};
use self::schedule::{Budget, Schedule};
use self::search::{Pause, Search, Subjects};
use crate::check::{Checker, Culprit, Deadline, Fault, Rigor, Trouble, Unusable};
use crate::cutoff;
use crate::grid::Input;
use crate::ledger::Ledger;
use crate::puzzle::{Case, Puzzle};
use crate::shape::Shape;
use crate::shrink::{Kinds, Minimal};
use crate::subject::{Subject, Verdict};

/// After this many times the search's time, nothing starts but the confirmation that a report needs.
const WHOLE_TIME: f64 = 2.6;

/// With `all`, more faults than this mean that the program is broken all over.
const MOST_FINDINGS: usize = 6;

/// A problem's own tests, which are searched in place of generated grids, or beside them under a guard.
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
    /// Builds the program with sanitizers, if it can be. The search's clock stops meanwhile.
    pub sanitized: &'a dyn Fn() -> Option<Arc<dyn Subject>>,
    /// Cases to try before all others.
    pub first: Vec<Case>,
    /// Where to get cases, if not from the generator.
    pub supply: Option<&'a dyn Supply>,
    /// Seeds every random choice.
    pub seed: u64,
    /// How long to search. The whole hunt takes at most three times as long, plus one confirmation.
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

impl Hunt<'_> {
    /// Shrinks one case that the user has. `Err` if it cannot be judged; no finding if it passes.
    pub fn shrink_from(&self, case: Case) -> Result<Report, Unusable> {
        let mut report = Report::default();
        let hunter = Hunter::new(self, &mut report);
        hunter.shrink_from(case, &mut report)?;
        Ok(hunter.close(report))
    }

    /// Searches until a fault is found, or the time or the cases are used up.
    pub fn run(&self) -> Report {
        self.go_on(Report::default())
    }

    /// Like [`run`](Self::run), for faults other than those of the report.
    pub fn go_on(&self, mut report: Report) -> Report {
        let hunter = Hunter::new(self, &mut report);
        if report.blame.is_none() {
            hunter.search(&mut report);
        }
        hunter.close(report)
    }
}

/// A hunt under way.
struct Hunter<'a> {
    hunt: &'a Hunt<'a>,
    end: Deadline<'a>,
    /// When Ctrl-C was first noticed.
    interrupted_at: OnceCell<Instant>,
    /// The findings of the report from which it goes on.
    known_findings: usize,
    ledger: Ledger,
    remarks: RefCell<Vec<String>>,
}

impl<'a> Hunter<'a> {
    fn new(hunt: &'a Hunt<'a>, report: &mut Report) -> Self {
        let at = report.end.or_else(|| Instant::now().checked_add(hunt.time?.mul_f64(WHOLE_TIME)));
        Self {
            hunt,
            end: Deadline { at, interrupted: Some(hunt.interrupted) },
            interrupted_at: OnceCell::new(),
            known_findings: report.findings.len(),
            ledger: Ledger::of(std::mem::take(&mut report.entries)),
            remarks: RefCell::default(),
        }
    }

    fn close(self, mut report: Report) -> Report {
        (report.entries, report.end) = (self.ledger.entries().clone(), self.end.at);
        report.objection.clone_from(&report.entries.objection);
        report.reference_gave_up = report.entries.troubles.iter().any(|(trouble, _)| trouble.is_overload());
        report.remarks.extend(self.remarks.take());
        report
    }

    fn remark(&self, remark: String) {
        self.remarks.borrow_mut().push(remark);
    }

    fn checker<'s>(&'s self, subject: &'s dyn Subject) -> Checker<'s> {
        let Hunt { puzzle, jobs, tally, .. } = *self.hunt;
        Checker { jobs, tally: Some(tally), ledger: Some(&self.ledger), ..Checker::new(puzzle, subject) }
    }

    fn shrink_from(&self, case: Case, report: &mut Report) -> Result<(), Unusable> {
        let checker = self.checker(self.hunt.subject);
        let expected = self.unhurried(|| checker.expected(&case.text))?;
        if let Some(failure) = self.unhurried(|| checker.confirming().assess(&case, &expected))? {
            let pursuit = Pursuit {
                checker,
                kinds: Kinds::Same,
                is_confirmed: true,
                cleared_below: 0,
                is_wanted: &|_| true,
            };
            if let Some(finding) = self.pursue(pursuit, Fault { case, expected, failure }) {
                self.add_finding(finding, Kinds::Same, report);
            }
        } else if let Some(sanitized) = self.sanitized()
            && let Ok(Some(failure)) = cutoff::until(
                || self.end.has_passed(),
                || self.sanitizing(&*sanitized).assess(&case, &expected),
            )
            && failure.verdict == Verdict::Crash
        {
            self.add_undefined_behaviour(vec![Fault { case, expected, failure }], report);
        }
        Ok(())
    }

    fn new_search(&self) -> Search<'a> {
        let Hunt { puzzle, time, cases, jobs, max_cells, .. } = *self.hunt;
        let shape = puzzle.hint.as_ref().unwrap_or(&puzzle.shape);
        // Each job holds an input, which may be of the largest size.
        let jobs =
            jobs.min(2 * Shape::MOST_VALUES / shape.least_values(shape.largest_size(max_cells))).max(1);
        let budget = Budget { time, cases, jobs };
        let can_prove = puzzle.hint.is_none() && shape.is_enumerable();
        Search::new(Schedule::new(lanes::lanes(self.hunt), budget), budget, can_prove)
    }

    fn search(&self, report: &mut Report) {
        let (mut search, mut sanitized) = (self.new_search(), None);
        // What only the sanitizers object to waits until the end, so that it hides nothing that a judge would see.
        let mut undefined: Vec<Fault> = Vec::new();
        while !self.is_satisfied(report) {
            (self.hunt.announce)("searching");
            let is_new = |fault: &Fault| !report.findings.iter().any(|known| is_same_bug(known, fault));
            let is_wanted = |stage, fault: &Fault| match stage {
                Stage::Sanitizers => {
                    fault.failure.verdict == Verdict::Crash
                        && undefined.iter().all(|known| !known.failure.is_same_kind(&fault.failure))
                }
                _ => is_new(fault),
            };
            let checker = self.checker(self.hunt.subject);
            let sanitizing = sanitized.as_ref().map(|subject: &Arc<dyn Subject>| self.sanitizing(&**subject));
            let subjects = Subjects { plain: checker, sanitized: sanitizing, is_wanted: &is_wanted };
            let mut is_confirmed = false;
            let suspect = match search.resume(subjects, self.end) {
                Pause::Over => break,
                Pause::SanitizersDue => {
                    sanitized = self.sanitized();
                    search.schedule.set_sanitizers(sanitized.is_some());
                    continue;
                }
                Pause::Trouble(trouble) => {
                    report.blame = self.confirm_trouble(trouble);
                    continue;
                }
                Pause::Suspect(Stage::Sanitizers, finding) => match self.plain_fault(&finding) {
                    Some(fault) if is_new(&fault) => fault,
                    plain => {
                        undefined.extend(plain.is_none().then_some(finding));
                        if !self.hunt.all || plain.is_some() {
                            search.schedule.close(Stage::Sanitizers);
                        }
                        continue;
                    }
                },
                Pause::Suspect(_, fault) => fault,
                Pause::Outlasted(mut fault) => match self.confirm(checker, &mut fault) {
                    Confirmation::Gone => continue,
                    Confirmation::Stands | Confirmation::Flaky => {
                        is_confirmed = true;
                        fault
                    }
                },
            };
            let cleared_below = search.cleared_below();
            let pursuit =
                Pursuit { checker, kinds: Kinds::Any, is_confirmed, cleared_below, is_wanted: &is_new };
            match self.pursue(pursuit, suspect) {
                Some(finding) => self.add_finding(finding, Kinds::Any, report),
                None => search.forget_cleared(),
            }
        }
        if report.blame.is_none() {
            self.add_undefined_behaviour(undefined, report);
        }
        self.diagnose_together(&mut report.findings);
        search.report_to(report);
        if report.findings.is_empty() {
            report.entries = self.ledger.entries().clone();
            let shape = &self.hunt.puzzle.shape;
            let is_exhaustive = search.schedule.is_over()
                || report.cleared_below > shape.max_cells().saturating_mul(*shape.grids.end());
            report.remark_on_coverage(&search.schedule.stages(), is_exhaustive);
        }
    }

    fn is_satisfied(&self, report: &Report) -> bool {
        let is_flaky = report.findings.iter().any(|finding| finding.fault.failure.verdict == Verdict::Flaky);
        let enough = if self.hunt.all { MOST_FINDINGS } else { self.known_findings + 1 };
        is_flaky || report.blame.is_some() || report.findings.len() >= enough
    }

    /// Adds a finding with its diagnosis, unless the reference is to blame.
    fn add_finding(&self, mut finding: Finding, kinds: Kinds, report: &mut Report) {
        report.blame = self.wavering_of_reference(&finding.fault);
        if report.blame.is_some() {
            return;
        }
        if report.findings.is_empty() {
            self.heed_smaller_failure(&mut finding, kinds);
        }
        self.add_source_line(&mut finding.fault);
        (self.hunt.announce)("looking for a known mistake");
        let opinion = self.examine(&finding.fault, &[]);
        report.findings.push(Finding { diagnosis: opinion.certain, likely: opinion.likely, ..finding });
    }

    /// A smaller input that failed even once, in whichever part of the hunt, stands against a proof.
    fn heed_smaller_failure(&self, finding: &mut Finding, kinds: Kinds) {
        let smallest = self.ledger.entries().smallest_failure;
        let Some((least, verdict)) = smallest.filter(|&(least, _)| Some(least) < cells(&finding.fault))
        else {
            return;
        };
        if verdict != finding.fault.failure.verdict {
            self.remark(format!(
                "A run on a smaller input, of {least} cells, ended as `{}`.",
                verdict.name()
            ));
        }
        if finding.minimal == Minimal::Proved
            && (kinds == Kinds::Any || verdict == finding.fault.failure.verdict)
        {
            finding.minimal = Minimal::Local;
        }
    }

    /// The trouble, unless only the reference's fork server had it.
    fn confirm_trouble(&self, trouble: Trouble) -> Option<Trouble> {
        let puzzle = self.hunt.puzzle;
        if trouble.culprit != Culprit::Reference {
            return Some(trouble);
        }
        match self.unhurried(|| puzzle.expected(&trouble.text, Rigor::Confirmed)) {
            _ if self.end.is_interrupted() => None,
            Err(Unusable::Trouble(again)) => Some(again).filter(|again| !again.is_overload()),
            // Without a shortcut to blame, it fails only now and then.
            _ => (!puzzle.oracle.give_up_shortcuts()).then_some(trouble),
        }
    }
}

fn cells(fault: &Fault) -> Option<usize> {
    fault.case.input.as_ref().map(Input::cells)
}

#[cfg(test)]
impl<'a> Hunt<'a> {
    /// On one job, without sanitizers, and with grids of up to 400 cells.
    fn of_cases(puzzle: &'a Puzzle, subject: &'a dyn Subject, cases: u64) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        static UNREAD: AtomicU64 = AtomicU64::new(0);
        Self {
            puzzle,
            subject,
            sanitized: &|| None,
            first: vec![],
            supply: None,
            seed: 1,
            time: None,
            cases: Some(cases),
            max_cells: 400,
            all: false,
            jobs: 1,
            interrupted: &NEVER,
            tally: &UNREAD,
            announce: &|_| (),
        }
    }
}
