//! A hunt under way: its clock, its ledger and its remarks.

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Instant;

use super::plan::Hunt;
use super::report::Report;
use super::suspects::Suspects;
use crate::check::ledger::Ledger;
use crate::check::{Deadline, Subject, Tester};

/// After this many times the search's time, nothing starts but the confirmation that a report needs.
const WHOLE_TIME: f64 = 2.6;

pub(super) struct Hunter<'a> {
    pub(super) hunt: &'a Hunt<'a>,
    pub(super) end: Deadline<'a>,
    /// When Ctrl-C was first noticed.
    pub(super) interrupted_at: OnceCell<Instant>,
    /// The findings of the report from which it goes on.
    pub(super) known_findings: usize,
    pub(super) ledger: Ledger,
    pub(super) suspects: Suspects,
    /// Whether a failed run could be neither confirmed nor refuted.
    pub(super) has_unconfirmed: Cell<bool>,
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
            suspects: Suspects::default(),
            has_unconfirmed: Cell::new(report.has_unconfirmed),
            remarks: RefCell::default(),
        }
    }

    pub(super) fn close(self, mut report: Report) -> Report {
        report.entries = self.ledger.entries().clone();
        report.end = self.end.at;
        report.objection.clone_from(&report.entries.objection);
        report.reference_gave_up =
            report.entries.helper_faults.iter().any(|known| known.shortest().is_overload());
        report.has_unconfirmed = self.has_unconfirmed.get();
        report.remarks.extend(self.remarks.take());
        report
    }

    pub(super) fn remark(&self, remark: String) {
        self.remarks.borrow_mut().push(remark);
    }

    /// For work after the search, in which one input on which the reference hangs must not use up the time.
    pub(super) fn impatient<'s>(&self, tester: Tester<'s>) -> Tester<'s> {
        const HANGS_THAT_FIT: u32 = 25;
        const TIMES_SLOWEST: u32 = 3;
        let slowest = self.ledger.entries().slowest_answer;
        let patience = self.hunt.time.map(|time| (time / HANGS_THAT_FIT).max(TIMES_SLOWEST * slowest));
        Tester { patience, ..tester }
    }

    pub(super) fn tester<'s>(&'s self, subject: &'s dyn Subject) -> Tester<'s> {
        let Hunt { puzzle, jobs, tally, .. } = *self.hunt;
        Tester { jobs, tally: Some(tally), ledger: Some(&self.ledger), ..Tester::new(puzzle, subject) }
    }
}
