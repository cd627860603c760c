//! The course of a hunt: what it does at each pause of the search.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use super::confirm::Confirmation;
use super::hunter::Hunter;
use super::lanes::lanes;
use super::plan::{DoubtWeight, Hunt};
use super::pursue::Pursuit;
use super::report::{Finding, Report, is_new};
use super::schedule::{Budget, SanitizerState, Schedule};
use super::search::{LaneSearch, Pause, Subjects};
use super::stage::Stage;
use super::suspects::Suspects;
use super::symptom::{Symptom, is_larger_than, size_of};
use crate::check::ledger::FailedRun;
use crate::check::{Case, Check, Culprit, Fault, HelperFault, RunMode, Subject, Unusable, Verdict};
use crate::input::Input;
use crate::search::shrink::{Kinds, Minimal};

/// With `all`, more faults than this mean that the program is broken all over.
const MOST_FINDINGS: usize = 6;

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
        if report.blame.is_none() && !hunter.end.has_passed() {
            hunter.search(&mut report);
        }
        hunter.close(report)
    }
}

/// What only the sanitizers object to. It waits until the end, so that it hides nothing that a judge would see.
#[derive(Default)]
struct Undefined {
    certain: Vec<Fault>,
    doubtful: Suspects,
}

impl Undefined {
    fn is_new(&self, fault: &Fault) -> bool {
        let symptom = Symptom::of_failure(&fault.failure);
        let is_same = |known: &Fault| Symptom::of_failure(&known.failure).is_one_report_with(&symptom);
        fault.failure.verdict == Verdict::Crash && !self.certain.iter().any(is_same)
    }

    /// The certain faults, or the best doubtful one if there is nothing else to report.
    fn worth_adding_to(self, report: &Report) -> Vec<Fault> {
        let has_nothing_else =
            self.certain.is_empty() && report.findings.is_empty() && report.suspect.is_none();
        if !has_nothing_else {
            return self.certain;
        }
        let mut doubtful = self.doubtful.take();
        doubtful.truncate(1);
        doubtful
    }
}

impl<'a> Hunter<'a> {
    fn shrink_from(&self, case: Case, report: &mut Report) -> Result<(), Unusable> {
        let tester = self.tester(self.hunt.subject);
        let expected = self.unhurried(|| tester.expected(&case.text))?;
        let Some(failure) = self.unhurried(|| tester.confirming().assess(&case, expected.as_deref()))? else {
            self.try_sanitizers_on(case, expected, report);
            return Ok(());
        };
        let pursuit =
            Pursuit { is_confirmed: true, keeps_suspects: true, ..Pursuit::new(tester, Kinds::Same) };
        if let Some(finding) = self.pursue(pursuit, Fault { case, expected, failure }) {
            self.add_finding(finding, Kinds::Same, report);
        }
        self.pursue_suspects(report);
        Ok(())
    }

    /// For a case that the plain build passes. Only a crash counts: that build's limits are not the program's.
    fn try_sanitizers_on(&self, case: Case, expected: Option<String>, report: &mut Report) {
        let Some(sanitized) = self.wait_for_sanitized() else { return };
        let check = self.end.cut_off(|| self.sanitizing(&*sanitized).check_against(case, expected));
        if let Check::Fault(fault) = check
            && fault.failure.verdict == Verdict::Crash
        {
            self.add_undefined_behaviour(vec![fault], report);
        }
    }

    fn new_search(&self) -> LaneSearch<'a> {
        let Hunt { puzzle, time, cases, jobs, .. } = *self.hunt;
        // Each job holds an input, and where even the smallest is huge, one at a time is enough.
        let inputs_that_fit = Input::MOST_VALUES / puzzle.narrowest_schema().least_elements().max(1);
        let budget = Budget { time, cases, jobs: jobs.min(inputs_that_fit).max(1) };
        let first_gap = Arc::new(AtomicUsize::new(if puzzle.may_be_too_narrow() { 0 } else { usize::MAX }));
        let schedule = Schedule::new(lanes(self.hunt, first_gap.clone()), budget);
        LaneSearch::new(schedule, budget, first_gap)
    }

    fn search(&self, report: &mut Report) {
        let mut search = self.new_search();
        let undefined = self.search_until_satisfied(&mut search, report);
        if report.findings.is_empty() && report.blame.is_none() && !self.suspects.is_slow() {
            self.try_hash_tables(&mut search, report);
        }
        if report.blame.is_none() {
            self.pursue_suspects(report);
            self.add_undefined_behaviour(undefined.worth_adding_to(report), report);
        }
        self.diagnose_together(&mut report.findings);
        self.sum_up(&search, report);
    }

    fn search_until_satisfied(&self, search: &mut LaneSearch, report: &mut Report) -> Undefined {
        let mut sanitized = None;
        let mut undefined = Undefined::default();
        while !self.is_satisfied(report) {
            (self.hunt.announce)("searching");
            match self.resume(search, sanitized.as_deref(), &report.findings, &undefined) {
                Pause::Over if search.schedule.is_overtime => break,
                Pause::Over => {
                    let Some(time) = self.overtime(search, report) else { break };
                    search.go_into_overtime(time);
                }
                Pause::SanitizersDue => {
                    sanitized = self.wait_for_sanitized();
                    let build =
                        if sanitized.is_some() { SanitizerState::Ready } else { SanitizerState::Missing };
                    search.schedule.set_sanitizers(build);
                }
                Pause::HelperFault(fault) => report.blame = self.confirm_helper_fault(fault),
                Pause::Fault(Stage::Sanitizers, fault) => {
                    self.follow_up_sanitized(fault, &mut undefined, search, report);
                }
                Pause::Fault(_, fault) => self.follow_up(fault, RunMode::Quick, search, report),
                Pause::Outlasted(fault) => self.follow_up_outlasted(fault, search, report),
            }
        }
        undefined
    }

    /// A fault of the sanitized build is an ordinary one if the plain build fails on its input too.
    fn follow_up_sanitized(
        &self,
        fault: Fault,
        undefined: &mut Undefined,
        search: &mut LaneSearch,
        report: &mut Report,
    ) {
        match self.plain_fault(&fault) {
            Some(plain) if is_new(&plain, &report.findings) => {
                self.follow_up(plain, RunMode::Quick, search, report)
            }
            Some(_) => search.schedule.close(Stage::Sanitizers),
            None => {
                undefined.certain.push(fault);
                if !self.hunt.all {
                    search.schedule.close(Stage::Sanitizers);
                }
            }
        }
    }

    fn follow_up_outlasted(&self, mut fault: Fault, search: &mut LaneSearch, report: &mut Report) {
        let tester = self.tester(self.hunt.subject);
        if fault.expected.is_none() {
            let Ok(expected) = self.unhurried(|| self.impatient(tester).answer_if_any(&fault.case.text))
            else {
                return;
            };
            fault.expected = expected;
        }
        match self.confirm(tester, &mut fault) {
            Confirmation::Stands | Confirmation::Flaky => {
                self.follow_up(fault, RunMode::Confirmed, search, report)
            }
            Confirmation::Gone => {}
            Confirmation::Unjudged => self.leave_unconfirmed(&fault),
        }
    }

    /// Searches until the next pause. Only a new and certain fault causes one; a doubtful one becomes a suspect.
    fn resume(
        &self,
        search: &mut LaneSearch,
        sanitized: Option<&dyn Subject>,
        findings: &[Finding],
        undefined: &Undefined,
    ) -> Pause {
        // The jobs share these, and cannot share the hunter.
        let doubt_about = self.hunt.doubt;
        let suspects = &self.suspects;
        let screen = &|stage, fault: &Fault| {
            let suspects = match stage {
                Stage::Sanitizers if undefined.is_new(fault) => &undefined.doubtful,
                Stage::Sanitizers => return false,
                _ if is_new(fault, findings) => suspects,
                _ => return false,
            };
            let doubt = doubt_about(fault);
            if doubt == DoubtWeight::NONE {
                return true;
            }
            suspects.add(doubt, fault);
            false
        };
        let plain = self.tester(self.hunt.subject);
        let sanitized = sanitized.map(|build| self.sanitizing(build));
        let is_sanitized_ready = self.hunt.is_sanitized_ready;
        search.resume(Subjects { plain, sanitized, is_sanitized_ready, screen }, self.end)
    }

    pub(super) fn follow_up(
        &self,
        unconfirmed: Fault,
        seen_in: RunMode,
        search: &mut LaneSearch,
        report: &mut Report,
    ) {
        let doubt = self.doubt_about(&unconfirmed);
        if doubt != DoubtWeight::NONE {
            self.suspects.add(doubt, &unconfirmed);
            return;
        }
        let pursuit = Pursuit {
            tester: self.tester(self.hunt.subject),
            kinds: Kinds::Any,
            is_confirmed: seen_in == RunMode::Confirmed,
            keeps_suspects: true,
            cleared_below: search.cleared_below(),
            is_wanted: &|fault| is_new(fault, &report.findings),
        };
        match self.pursue(pursuit, unconfirmed) {
            Some(finding) => self.add_finding(finding, Kinds::Any, report),
            None => search.forget_cleared(),
        }
    }

    /// How long the search for slow inputs is to go on, if the program has come near its limit. Such a program has had
    /// only a few large inputs, or ones that were only just too much for it.
    fn overtime(&self, search: &LaneSearch, report: &Report) -> Option<Duration> {
        /// A run is near the limit from one part in so many of it on.
        const NEAR: u32 = 5;
        const SHARE: f64 = 0.6;
        let is_near_limit = self.suspects.is_slow() || search.longest_run >= self.hunt.time_limit / NEAR;
        if is_near_limit && report.findings.is_empty() { Some(self.hunt.time?.mul_f64(SHARE)) } else { None }
    }

    /// Confirms and shrinks the best suspect, unless there is a finding that it would add nothing to.
    fn pursue_suspects(&self, report: &mut Report) {
        for suspect in self.suspects.take() {
            if !self.is_worth_showing(&suspect, &report.findings) {
                continue;
            }
            let pursuit = Pursuit::new(self.tester(self.hunt.subject), Kinds::Any);
            let Some(mut finding) = self.pursue(pursuit, suspect) else { continue };
            if self.doubt_about(&finding.fault) == DoubtWeight::NONE {
                report.findings.clear();
                self.add_finding(finding, Kinds::Any, report);
                return;
            }
            self.add_source_line(&mut finding.fault);
            if finding.minimal == Minimal::Proved {
                finding.minimal = Minimal::Local;
            }
            report.suspect = Some(finding);
            return;
        }
    }

    fn is_worth_showing(&self, suspect: &Fault, findings: &[Finding]) -> bool {
        match findings {
            [] => true,
            [finding] => {
                size_of(suspect) < size_of(&finding.fault)
                    && !suspect.failure.is_marginal()
                    && !self.end.has_passed()
            }
            _ => false,
        }
    }

    fn sum_up(&self, search: &LaneSearch, report: &mut Report) {
        search.report_to(report);
        if !report.findings.is_empty() {
            return;
        }
        report.entries = self.ledger.entries().clone();
        if report.blame.is_none() {
            // The checker is asked only where the outputs differ, so its failure may be all that hides a fault.
            let mut faults = report.entries.helper_faults.iter().map(|known| known.shortest());
            report.blame = faults.find(|fault| fault.culprit == Culprit::Checker).cloned();
        }
        let has_grids = self.hunt.puzzle.schema.grid_shape().is_some();
        report.remark_on_coverage(&search.schedule.stages(), has_grids);
    }

    fn is_satisfied(&self, report: &Report) -> bool {
        let is_flaky = report.findings.iter().any(|finding| finding.fault.failure.verdict == Verdict::Flaky);
        let enough = if self.hunt.all { MOST_FINDINGS } else { self.known_findings + 1 };
        is_flaky || report.blame.is_some() || report.findings.len() >= enough
    }

    /// Adds a finding with its diagnosis and hint, unless it has become doubtful or the reference is to blame.
    fn add_finding(&self, mut finding: Finding, kinds: Kinds, report: &mut Report) {
        let doubt = self.doubt_about(&finding.fault);
        if doubt != DoubtWeight::NONE {
            self.suspects.add(doubt, &finding.fault);
            return;
        }
        report.blame = self.flaky_reference(&finding.fault);
        if report.blame.is_some() {
            return;
        }
        if report.findings.is_empty() {
            self.heed_smaller_failure(&mut finding, kinds);
        }
        self.add_source_line(&mut finding.fault);
        (self.hunt.announce)("looking for a known mistake");
        let opinion = self.examine(&finding.fault, &[]);
        finding.diagnosis = opinion.certain;
        finding.likely = opinion.likely;
        if self.hunt.hints {
            finding.hint = self.hint(&finding.fault);
        }
        report.findings.push(finding);
    }

    /// A smaller input that failed even once, in whichever part of the hunt, stands against a proof.
    fn heed_smaller_failure(&self, finding: &mut Finding, kinds: Kinds) {
        let Some(FailedRun { size, verdict }) = self.ledger.entries().smallest_failure else { return };
        if !is_larger_than(&finding.fault, size) {
            return;
        }
        let has_same_verdict = verdict == finding.fault.failure.verdict;
        if !has_same_verdict {
            self.remark(format!("A run on a smaller input, of size {size}, ended as `{}`.", verdict.name()));
        }
        if finding.minimal == Minimal::Proved && (kinds == Kinds::Any || has_same_verdict) {
            finding.minimal = Minimal::Local;
        }
    }

    /// The fault, unless only the reference's fork server had it.
    fn confirm_helper_fault(&self, fault: HelperFault) -> Option<HelperFault> {
        let puzzle = self.hunt.puzzle;
        if fault.culprit != Culprit::Reference {
            return Some(fault);
        }
        let answer = self.unhurried(|| puzzle.expected(&fault.text, RunMode::Confirmed));
        if self.end.is_interrupted() {
            return None;
        }
        if let Err(Unusable::Trouble(again)) = answer {
            return if again.is_overload() { None } else { Some(again) };
        }
        // Without a shortcut to blame, it fails only now and then.
        let had_shortcut = puzzle.reference.give_up_shortcuts();
        if had_shortcut { None } else { Some(fault) }
    }
}
