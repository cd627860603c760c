//! A hunt under way: its clock, its ledger, and what it does at each pause of the search.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::time::Instant;

use super::confirm::Confirmation;
use super::diagnose::is_new;
use super::pursue::Pursuit;
use super::schedule::{Budget, Schedule};
use super::search::{Pause, Search, Subjects};
use super::{Finding, Hunt, Report, Stage, cells, lanes};
use crate::check::{Checker, Culprit, Deadline, Fault, Rigor, Trouble, Unusable};
use crate::ledger::Ledger;
use crate::puzzle::Case;
use crate::shape::Shape;
use crate::shrink::{Kinds, Minimal};
use crate::subject::{Subject, Verdict};

/// After this many times the search's time, nothing starts but the confirmation that a report needs.
const WHOLE_TIME: f64 = 2.6;

/// With `all`, more faults than this mean that the program is broken all over.
const MOST_FINDINGS: usize = 6;

pub(super) struct Hunter<'a> {
    pub(super) hunt: &'a Hunt<'a>,
    pub(super) end: Deadline<'a>,
    /// When Ctrl-C was first noticed.
    pub(super) interrupted_at: OnceCell<Instant>,
    /// The findings of the report from which it goes on.
    known_findings: usize,
    ledger: Ledger,
    remarks: RefCell<Vec<String>>,
}

impl<'a> Hunter<'a> {
    pub(super) fn new(hunt: &'a Hunt<'a>, report: &mut Report) -> Self {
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

    pub(super) fn close(self, mut report: Report) -> Report {
        (report.entries, report.end) = (self.ledger.entries().clone(), self.end.at);
        report.objection.clone_from(&report.entries.objection);
        report.reference_gave_up =
            report.entries.troubles.iter().any(|known| known.examples[0].is_overload());
        report.remarks.extend(self.remarks.take());
        report
    }

    pub(super) fn remark(&self, remark: String) {
        self.remarks.borrow_mut().push(remark);
    }

    pub(super) fn checker<'s>(&'s self, subject: &'s dyn Subject) -> Checker<'s> {
        let Hunt { puzzle, jobs, tally, .. } = *self.hunt;
        Checker { jobs, tally: Some(tally), ledger: Some(&self.ledger), ..Checker::new(puzzle, subject) }
    }

    pub(super) fn shrink_from(&self, case: Case, report: &mut Report) -> Result<(), Unusable> {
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
            && let Ok(Some(failure)) =
                self.end.cut_off(|| self.sanitizing(&*sanitized).assess(&case, &expected))
            && failure.verdict == Verdict::Crash
        {
            self.add_undefined_behaviour(vec![Fault { case, expected, failure }], report);
        }
        Ok(())
    }

    fn new_search(&self) -> Search<'a> {
        let Hunt { puzzle, time, cases, jobs, .. } = *self.hunt;
        let shape = puzzle.generated_shape();
        // Each job holds an input, and where even the smallest is huge, one at a time is enough.
        let jobs = jobs.min(Shape::MOST_VALUES / shape.least_values(shape.largest_size(0))).max(1);
        let budget = Budget { time, cases, jobs };
        let can_prove = puzzle.hint.is_none() && shape.is_enumerable();
        Search::new(Schedule::new(lanes::lanes(self.hunt), budget), budget, can_prove)
    }

    pub(super) fn search(&self, report: &mut Report) {
        let (mut search, mut sanitized) = (self.new_search(), None::<Arc<dyn Subject>>);
        // What only the sanitizers object to waits until the end, so that it hides nothing that a judge would see.
        let mut undefined: Vec<Fault> = Vec::new();
        while !self.is_satisfied(report) {
            (self.hunt.announce)("searching");
            let is_wanted = |stage, fault: &Fault| match stage {
                Stage::Sanitizers => {
                    fault.failure.verdict == Verdict::Crash
                        && undefined.iter().all(|known| !known.failure.is_same_kind(&fault.failure))
                }
                _ => is_new(fault, &report.findings),
            };
            let (plain, sanitizing) =
                (self.checker(self.hunt.subject), sanitized.as_deref().map(|build| self.sanitizing(build)));
            match search.resume(Subjects { plain, sanitized: sanitizing, is_wanted: &is_wanted }, self.end) {
                Pause::Over => break,
                Pause::SanitizersDue => {
                    sanitized = self.sanitized();
                    search.schedule.set_sanitizers(sanitized.is_some());
                }
                Pause::Trouble(trouble) => report.blame = self.confirm_trouble(trouble),
                Pause::Suspect(Stage::Sanitizers, finding) => match self.plain_fault(&finding) {
                    Some(fault) if is_new(&fault, &report.findings) => {
                        self.follow_up(fault, false, &mut search, report)
                    }
                    Some(_) => search.schedule.close(Stage::Sanitizers),
                    None if self.hunt.all => undefined.push(finding),
                    None => {
                        undefined.push(finding);
                        search.schedule.close(Stage::Sanitizers);
                    }
                },
                Pause::Suspect(_, fault) => self.follow_up(fault, false, &mut search, report),
                Pause::Outlasted(mut fault) => {
                    if self.confirm(plain, &mut fault) != Confirmation::Gone {
                        self.follow_up(fault, true, &mut search, report);
                    }
                }
            }
        }
        if report.blame.is_none() {
            self.add_undefined_behaviour(undefined, report);
        }
        self.diagnose_together(&mut report.findings);
        self.sum_up(&search, report);
    }

    fn follow_up(&self, suspect: Fault, is_confirmed: bool, search: &mut Search, report: &mut Report) {
        let (checker, cleared_below) = (self.checker(self.hunt.subject), search.cleared_below());
        let is_wanted = &|fault: &Fault| is_new(fault, &report.findings);
        match self
            .pursue(Pursuit { checker, kinds: Kinds::Any, is_confirmed, cleared_below, is_wanted }, suspect)
        {
            Some(finding) => self.add_finding(finding, Kinds::Any, report),
            None => search.forget_cleared(),
        }
    }

    fn sum_up(&self, search: &Search, report: &mut Report) {
        search.report_to(report);
        if report.findings.is_empty() {
            report.entries = self.ledger.entries().clone();
            // The checker is asked only where the outputs differ, so its failure may be all that hides a fault.
            let mut troubles = report.entries.troubles.iter().map(|known| &known.examples[0]);
            report.blame =
                report.blame.take().or(troubles.find(|trouble| trouble.culprit == Culprit::Checker).cloned());
            let shape = &self.hunt.puzzle.shape;
            let most_cells = shape.max_cells().saturating_mul(*shape.grids.end());
            let is_exhaustive = search.schedule.is_over() || report.cleared_below > most_cells;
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
