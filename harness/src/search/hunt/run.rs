//! The course of a hunt: what it does at each pause of the search.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::confirm::Confirmation;
use super::hunter::Hunter;
use super::lanes::lanes;
use super::plan::{Doubt, Hunt};
use super::pursue::Pursuit;
use super::report::{Finding, Report, is_new};
use super::schedule::{Budget, Schedule};
use super::search::{Pause, Search, Subjects};
use super::stage::Stage;
use super::suspects::Suspects;
use super::symptom::size_of;
use crate::check::{Case, Check, Culprit, Fault, HelperFault, RunMode, Subject, Tester, Unusable, Verdict};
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
        if report.blame.is_none() {
            hunter.search(&mut report);
        }
        hunter.close(report)
    }
}

fn is_new_crash(fault: &Fault, known: &[Fault]) -> bool {
    fault.failure.verdict == Verdict::Crash
        && known.iter().all(|known| !known.failure.is_same_kind(&fault.failure))
}

impl<'a> Hunter<'a> {
    fn shrink_from(&self, case: Case, report: &mut Report) -> Result<(), Unusable> {
        let tester = self.tester(self.hunt.subject);
        let expected = self.unhurried(|| tester.expected(&case.text))?;
        if let Some(failure) = self.unhurried(|| tester.confirming().assess(&case, &expected))? {
            let pursuit = Pursuit {
                tester,
                kinds: Kinds::Same,
                is_confirmed: true,
                keeps_suspects: true,
                cleared_below: 0,
                is_wanted: &|_| true,
            };
            if let Some(finding) = self.pursue(pursuit, Fault { case, expected, failure }) {
                self.add_finding(finding, Kinds::Same, report);
            }
            self.pursue_suspects(report);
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
        // Each job holds an input, and where even the smallest is huge, one at a time is enough.
        let jobs = jobs.min(Input::MOST_VALUES / puzzle.narrowest_schema().least_elements().max(1)).max(1);
        let budget = Budget { time, cases, jobs };
        let first_gap = Arc::new(AtomicUsize::new(if puzzle.may_be_too_narrow() { 0 } else { usize::MAX }));
        Search::new(Schedule::new(lanes(self.hunt, first_gap.clone()), budget), budget, first_gap)
    }

    fn search(&self, report: &mut Report) {
        let (mut search, mut sanitized) = (self.new_search(), None::<Arc<dyn Subject>>);
        // What only the sanitizers object to waits until the end, so that it hides nothing that a judge would see.
        let mut undefined: Vec<Fault> = Vec::new();
        let doubtfully_undefined = Suspects::default();
        let (doubt_about, suspects) = (self.hunt.doubt, &self.suspects);
        while !self.is_satisfied(report) {
            (self.hunt.announce)("searching");
            let is_wanted = |stage, fault: &Fault| {
                let (is_news, suspects) = match stage {
                    Stage::Sanitizers => (is_new_crash(fault, &undefined), &doubtfully_undefined),
                    _ => (is_new(fault, &report.findings), suspects),
                };
                if !is_news {
                    return false;
                }
                let doubt = doubt_about(fault);
                if doubt != Doubt::NONE {
                    suspects.add(doubt, fault);
                }
                doubt == Doubt::NONE
            };
            let (plain, sanitizing) =
                (self.tester(self.hunt.subject), sanitized.as_deref().map(|build| self.sanitizing(build)));
            match search.resume(Subjects { plain, sanitized: sanitizing, is_wanted: &is_wanted }, self.end) {
                Pause::Over => break,
                Pause::SanitizersDue => {
                    sanitized = self.sanitized();
                    search.schedule.set_sanitizers(sanitized.is_some());
                }
                Pause::HelperFault(fault) => report.blame = self.confirm_helper_fault(fault),
                Pause::Fault(Stage::Sanitizers, finding) => match self.plain_fault(&finding) {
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
                Pause::Fault(_, fault) => self.follow_up(fault, false, &mut search, report),
                Pause::Outlasted(mut fault) => {
                    if self.confirm(plain, &mut fault) != Confirmation::Gone {
                        self.follow_up(fault, true, &mut search, report);
                    }
                }
            }
        }
        if report.findings.is_empty() && self.suspects.is_slow() {
            self.try_full_size(&mut search, report);
        }
        if report.blame.is_none() {
            self.pursue_suspects(report);
            if undefined.is_empty() && report.findings.is_empty() && report.suspect.is_none() {
                undefined.extend(doubtfully_undefined.take().into_iter().next());
            }
            self.add_undefined_behaviour(undefined, report);
        }
        self.diagnose_together(&mut report.findings);
        self.sum_up(&search, report);
    }

    fn follow_up(&self, unconfirmed: Fault, is_confirmed: bool, search: &mut Search, report: &mut Report) {
        let doubt = self.doubt_about(&unconfirmed);
        if doubt != Doubt::NONE {
            return self.suspects.add(doubt, &unconfirmed);
        }
        let pursuit = Pursuit {
            tester: self.tester(self.hunt.subject),
            kinds: Kinds::Any,
            is_confirmed,
            keeps_suspects: true,
            cleared_below: search.cleared_below(),
            is_wanted: &|fault| is_new(fault, &report.findings),
        };
        match self.pursue(pursuit, unconfirmed) {
            Some(finding) => self.add_finding(finding, Kinds::Any, report),
            None => search.forget_cleared(),
        }
    }

    /// A slow program uses up the search's time on inputs that are only just too much for it. A larger one
    /// leaves no doubt.
    fn try_full_size(&self, search: &mut Search, report: &mut Report) {
        const TRIES: usize = 4;
        let tester = Tester { patience: self.hunt.time, ..self.tester(self.hunt.subject) };
        for _ in 0..TRIES {
            if self.end.has_passed() || self.is_satisfied(report) {
                return;
            }
            let Some(case) = search.schedule.case_out_of_turn(Stage::FullSize) else { continue };
            if let Check::Fault(fault) = self.unhurried(|| tester.confirming().check(case)) {
                self.follow_up(fault, true, search, report);
            }
        }
    }

    /// Confirms and shrinks the best suspect, unless there is a finding that it would add nothing to.
    fn pursue_suspects(&self, report: &mut Report) {
        for suspect in self.suspects.take() {
            let is_worth_showing = match &report.findings[..] {
                [] => true,
                [finding] => size_of(&suspect) < size_of(&finding.fault) && !self.end.has_passed(),
                _ => false,
            };
            if !is_worth_showing || suspect.failure.is_marginal() && !report.findings.is_empty() {
                continue;
            }
            let pursuit = Pursuit {
                tester: self.tester(self.hunt.subject),
                kinds: Kinds::Any,
                is_confirmed: false,
                keeps_suspects: false,
                cleared_below: 0,
                is_wanted: &|_| true,
            };
            let Some(mut finding) = self.pursue(pursuit, suspect) else { continue };
            if self.doubt_about(&finding.fault) == Doubt::NONE {
                report.findings.clear();
                return self.add_finding(finding, Kinds::Any, report);
            }
            self.add_source_line(&mut finding.fault);
            if finding.minimal == Minimal::Proved {
                finding.minimal = Minimal::Local;
            }
            report.suspect = Some(finding);
            return;
        }
    }

    fn sum_up(&self, search: &Search, report: &mut Report) {
        search.report_to(report);
        if report.findings.is_empty() {
            report.entries = self.ledger.entries().clone();
            // The checker is asked only where the outputs differ, so its failure may be all that hides a fault.
            let mut faults = report.entries.helper_faults.iter().map(|known| &known.examples[0]);
            report.blame =
                report.blame.take().or(faults.find(|fault| fault.culprit == Culprit::Checker).cloned());
            let has_grids = self.hunt.puzzle.schema.grid_shape().is_some();
            report.remark_on_coverage(&search.schedule.stages(), has_grids);
        }
    }

    fn is_satisfied(&self, report: &Report) -> bool {
        let is_flaky = report.findings.iter().any(|finding| finding.fault.failure.verdict == Verdict::Flaky);
        let enough = if self.hunt.all { MOST_FINDINGS } else { self.known_findings + 1 };
        is_flaky || report.blame.is_some() || report.findings.len() >= enough
    }

    /// Adds a finding with its diagnosis and hint, unless it has become doubtful or the reference is to blame.
    fn add_finding(&self, mut finding: Finding, kinds: Kinds, report: &mut Report) {
        let doubt = self.doubt_about(&finding.fault);
        if doubt != Doubt::NONE {
            return self.suspects.add(doubt, &finding.fault);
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
        let hint = self.hunt.hints.then(|| self.hint(&finding.fault)).flatten();
        report.findings.push(Finding { hint, diagnosis: opinion.certain, likely: opinion.likely, ..finding });
    }

    /// A smaller input that failed even once, in whichever part of the hunt, stands against a proof.
    fn heed_smaller_failure(&self, finding: &mut Finding, kinds: Kinds) {
        let smallest = self.ledger.entries().smallest_failure;
        let Some((least, verdict)) = smallest.filter(|&(least, _)| Some(least) < size_of(&finding.fault))
        else {
            return;
        };
        if verdict != finding.fault.failure.verdict {
            self.remark(format!("A run on a smaller input, of size {least}, ended as `{}`.", verdict.name()));
        }
        if finding.minimal == Minimal::Proved
            && (kinds == Kinds::Any || verdict == finding.fault.failure.verdict)
        {
            finding.minimal = Minimal::Local;
        }
    }

    /// The fault, unless only the reference's fork server had it.
    fn confirm_helper_fault(&self, fault: HelperFault) -> Option<HelperFault> {
        let puzzle = self.hunt.puzzle;
        if fault.culprit != Culprit::Reference {
            return Some(fault);
        }
        match self.unhurried(|| puzzle.expected(&fault.text, RunMode::Confirmed)) {
            _ if self.end.is_interrupted() => None,
            Err(Unusable::Trouble(again)) => Some(again).filter(|again| !again.is_overload()),
            // Without a shortcut to blame, it fails only now and then.
            _ => (!puzzle.reference.give_up_shortcuts()).then_some(fault),
        }
    }
}
