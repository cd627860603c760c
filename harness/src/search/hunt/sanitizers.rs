//! What the sanitized build adds: source lines for crashes, and undefined behaviour that the plain build survives.

use std::sync::Arc;

use super::confirm::Confirmation;
use super::hunter::Hunter;
use super::plan::Doubt;
use super::pursue::Pursuit;
use super::report::Report;
use crate::check::{Fault, Subject, Tester, Verdict};
use crate::search::shrink::Kinds;

impl Hunter<'_> {
    /// Waits for the build, but no longer than the search may take.
    pub(super) fn sanitized(&self) -> Option<Arc<dyn Subject>> {
        let deadline = self.end.within(self.hunt.time);
        deadline.cut_off(self.hunt.sanitized)
    }

    /// That build's runs say nothing about the other programs, so they stay out of the ledger.
    pub(super) fn sanitizing<'s>(&'s self, sanitized: &'s dyn Subject) -> Tester<'s> {
        Tester { ledger: None, ..self.tester(sanitized) }
    }

    /// Does work that the report can do without.
    fn if_time_allows<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        (!self.end.has_passed()).then(|| self.end.cut_off(work))?
    }

    /// The plain build's fault on the input of a sanitizer's finding, if it has one.
    pub(super) fn plain_fault(&self, finding: &Fault) -> Option<Fault> {
        let tester = self.tester(self.hunt.subject);
        let failure = self.if_time_allows(|| tester.assess(&finding.case, &finding.expected).ok()?)?;
        Some(Fault { failure, ..finding.clone() })
    }

    /// A signal names no line, but the sanitizers may.
    pub(super) fn add_source_line(&self, fault: &mut Fault) {
        let seen = || {
            let sanitized = self.sanitized()?;
            self.sanitizing(&*sanitized).confirming().assess(&fault.case, &fault.expected).ok()?
        };
        if fault.failure.verdict == Verdict::Crash
            && let Some(seen) = self.if_time_allows(seen).filter(|seen| seen.verdict == Verdict::Crash)
        {
            fault.failure.detail =
                format!("{}; the plain build fails too: {}", seen.detail, fault.failure.detail);
        }
    }

    /// Reports what only the sanitizers saw, after all that a judge would see.
    pub(super) fn add_undefined_behaviour(&self, unconfirmed_faults: Vec<Fault>, report: &mut Report) {
        let Some(sanitized) = unconfirmed_faults.first().and_then(|_| self.sanitized()) else { return };
        let tester = self.sanitizing(&*sanitized);
        for mut unconfirmed in unconfirmed_faults {
            if !report.findings.is_empty() && (!self.hunt.all || self.end.has_passed()) {
                if self.if_time_allows(|| Some(self.confirm(tester, &mut unconfirmed)))
                    != Some(Confirmation::Gone)
                {
                    self.remark(format!(
                        "On another input, the sanitizers found this too: {}",
                        unconfirmed.failure.detail
                    ));
                }
                continue;
            }
            let is_wanted = &|fault: &Fault| fault.failure.verdict == Verdict::Crash;
            let pursuit = Pursuit {
                tester,
                kinds: Kinds::Same,
                is_confirmed: false,
                keeps_suspects: false,
                cleared_below: 0,
                is_wanted,
            };
            let Some(mut finding) = self.pursue(pursuit, unconfirmed) else { continue };
            let (plain, fault) = (self.tester(self.hunt.subject).confirming(), &mut finding.fault);
            fault.failure.detail +=
                match self.if_time_allows(|| plain.assess(&fault.case, &fault.expected).ok()) {
                    Some(None) => "; the plain build answers right, by luck",
                    Some(Some(_)) => "; the plain build fails too",
                    None => "",
                };
            finding.is_undefined_behaviour = true;
            if self.doubt_about(&finding.fault) == Doubt::NONE {
                report.findings.push(finding);
            } else if report.suspect.is_none() {
                report.suspect = Some(finding);
            }
        }
    }
}
