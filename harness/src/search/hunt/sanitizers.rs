//! What the sanitized build adds: source lines for crashes, and undefined behaviour that the plain build survives.

use std::sync::Arc;

use super::confirm::Confirmation;
use super::hunter::Hunter;
use super::plan::DoubtWeight;
use super::pursue::Pursuit;
use super::report::{Finding, Report};
use crate::check::{Failure, Fault, Subject, Tester, Verdict};
use crate::search::shrink::Kinds;

impl Hunter<'_> {
    /// Waits for the build, but no longer than the search may take.
    pub(super) fn wait_for_sanitized(&self) -> Option<Arc<dyn Subject>> {
        let deadline = self.end.within(self.hunt.time);
        deadline.cut_off(self.hunt.sanitized)
    }

    /// That build's runs say nothing about the other programs, so they stay out of the ledger.
    pub(super) fn sanitizing<'s>(&'s self, sanitized: &'s dyn Subject) -> Tester<'s> {
        Tester { ledger: None, ..self.tester(sanitized) }
    }

    /// Does work that the report can do without. `None` if the hunt is over.
    fn if_time_allows<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        if self.end.has_passed() {
            return None;
        }
        Some(self.end.cut_off(work))
    }

    /// The plain build's fault on the input of a sanitizer's fault, if it has one.
    pub(super) fn plain_fault(&self, fault: &Fault) -> Option<Fault> {
        let tester = self.tester(self.hunt.subject);
        match self.if_time_allows(|| tester.assess(&fault.case, fault.expected.as_deref()))? {
            Ok(Some(failure)) => Some(Fault { failure, ..fault.clone() }),
            Ok(None) | Err(_) => None,
        }
    }

    /// How a fresh run of the sanitized build crashes on the fault's case, if it does.
    fn sanitized_crash(&self, fault: &Fault) -> Option<Failure> {
        let sanitized = self.wait_for_sanitized()?;
        match self.sanitizing(&*sanitized).confirming().assess(&fault.case, fault.expected.as_deref()) {
            Ok(Some(failure)) if failure.verdict == Verdict::Crash => Some(failure),
            _ => None,
        }
    }

    /// A signal names no line, but the sanitizers may.
    pub(super) fn add_source_line(&self, fault: &mut Fault) {
        if fault.failure.verdict != Verdict::Crash || self.end.has_passed() {
            return;
        }
        if let Some(seen) = self.end.cut_off(|| self.sanitized_crash(fault)) {
            fault.failure.detail =
                format!("{}; the plain build fails too: {}", seen.detail, fault.failure.detail);
        }
    }

    /// Reports what only the sanitizers saw, after all that a judge would see.
    pub(super) fn add_undefined_behaviour(&self, unconfirmed_faults: Vec<Fault>, report: &mut Report) {
        if unconfirmed_faults.is_empty() {
            return;
        }
        let Some(sanitized) = self.wait_for_sanitized() else { return };
        let tester = self.sanitizing(&*sanitized);
        for unconfirmed in unconfirmed_faults {
            let wants_more = self.hunt.all && !self.end.has_passed();
            let is_worth_pursuing = report.findings.is_empty() || wants_more;
            if !is_worth_pursuing {
                self.mention_undefined_behaviour(tester, unconfirmed);
                continue;
            }
            let Some(finding) = self.pursue_undefined_behaviour(tester, unconfirmed) else { continue };
            if self.doubt_about(&finding.fault) == DoubtWeight::NONE {
                report.findings.push(finding);
            } else if report.suspect.is_none() {
                report.suspect = Some(finding);
            }
        }
    }

    fn mention_undefined_behaviour(&self, tester: Tester, mut fault: Fault) {
        let confirmation = self.if_time_allows(|| self.confirm(tester, &mut fault));
        if confirmation != Some(Confirmation::Gone) {
            self.remark(format!("On another input, the sanitizers found this too: {}", fault.failure.detail));
        }
    }

    fn pursue_undefined_behaviour(&self, tester: Tester, unconfirmed: Fault) -> Option<Finding> {
        let is_wanted = &|fault: &Fault| fault.failure.verdict == Verdict::Crash;
        let mut finding =
            self.pursue(Pursuit { is_wanted, ..Pursuit::new(tester, Kinds::Same) }, unconfirmed)?;
        finding.is_undefined_behaviour = true;
        let plain = self.tester(self.hunt.subject).confirming();
        let Fault { case, expected, failure } = &mut finding.fault;
        match self.if_time_allows(|| plain.assess(case, expected.as_deref())) {
            Some(Ok(None)) if expected.is_some() => {
                failure.detail += "; the plain build answers right, by luck"
            }
            Some(Ok(Some(_))) => failure.detail += "; the plain build fails too",
            Some(Ok(None) | Err(_)) | None => {}
        }
        Some(finding)
    }
}
