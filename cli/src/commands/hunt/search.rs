//! The search that the flags ask for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Context;
use gridiff_harness::check::{Case, Check, Fault, Subject, Tester, Verdict};
use gridiff_harness::search::{Hunt, Minimal, Report};
use gridiff_runner::Program;
use gridiff_runner::problem::{Problem, Recheck, Scrutiny};

use super::args::HuntCommand;
use super::sanitized::Sanitized;
use crate::blame;
use crate::commands::default_jobs;
use crate::progress::Progress;

/// All that is loaded and built before a search.
pub(super) struct Searcher<'a> {
    pub(super) command: &'a HuntCommand,
    pub(super) problem: &'a Problem,
    pub(super) program: &'a Program,
    pub(super) sanitized: &'a Sanitized,
    pub(super) scrutiny: &'a Scrutiny<'a>,
    pub(super) progress: &'a Progress,
    pub(super) interrupted: &'a AtomicBool,
    pub(super) seed: u64,
}

/// What a search found, and what it took.
pub(super) struct Searched {
    pub(super) report: Report,
    pub(super) cases: u64,
    pub(super) seconds: f64,
    pub(super) was_interrupted: bool,
}

impl Searcher<'_> {
    /// The `saved` cases are tried first. With `from`, that case is shrunk instead.
    pub(super) fn search(&self, saved: Vec<Case>, from: Option<Case>) -> anyhow::Result<Searched> {
        let &Self { sanitized, scrutiny, progress, .. } = self;
        let wait_for_sanitized = || {
            progress.announce("building with sanitizers");
            sanitized.wait().map(|program| program as Arc<dyn Subject>)
        };
        let weigh = |fault: &Fault| scrutiny.weigh(fault);
        let is_sanitized_ready = sanitized.readiness();
        let announce = |what: &str| progress.announce(what);

        let started = Instant::now();
        let mut hunt = self.plan(saved);
        hunt.time_limit = self.program.limits().time;
        hunt.clues = self.program.clues();
        hunt.sanitized = &wait_for_sanitized;
        hunt.is_sanitized_ready = &is_sanitized_ready;
        hunt.doubt = &weigh;
        hunt.announce = &announce;
        let mut report = match from.clone() {
            Some(case) => self.shrink(&hunt, case)?,
            None => hunt.run(),
        };
        let quicker = self.quicker_program(&report);
        if let Some(quicker) = &quicker {
            hunt.subject = quicker;
            report = go_on_beyond_timeout(&hunt, report);
        }
        if report.findings.is_empty()
            && report.blame.is_none()
            && !self.interrupted.load(Ordering::Relaxed)
            && let Some(recheck) = Recheck::of(self.problem, hunt.subject, self.program.is_driven())
        {
            self.recheck(&recheck, from, &mut report)?;
        }
        Ok(Searched {
            report,
            cases: progress.tally().load(Ordering::Relaxed),
            seconds: started.elapsed().as_secs_f64(),
            was_interrupted: self.interrupted.load(Ordering::Relaxed),
        })
    }

    fn plan(&self, saved: Vec<Case>) -> Hunt<'_> {
        let &Self { command, problem, .. } = self;
        let mut hunt = Hunt::new(&problem.puzzle, self.program, 0);
        hunt.first = saved;
        hunt.first.extend_from_slice(&problem.samples);
        hunt.samples = problem.samples.iter().filter_map(|sample| sample.input.clone()).collect();
        hunt.supply = problem.supply();
        hunt.seed = self.seed;
        hunt.time = command.search_time();
        hunt.cases = command.cases.map(u64::from);
        hunt.max_size = command.max_cells.map_or(usize::MAX, usize::from);
        hunt.all = command.all;
        hunt.hints = true;
        hunt.jobs = command.jobs.map_or_else(default_jobs, usize::from);
        hunt.interrupted = self.interrupted;
        hunt.tally = self.progress.tally();
        hunt
    }

    /// A short search among small inputs for one on which the solution contradicts itself. Such faults show on most.
    fn recheck(&self, recheck: &Recheck, from: Option<Case>, report: &mut Report) -> anyhow::Result<()> {
        const PARTS_OF_TIME: u32 = 7;
        const MOST_CASES: u64 = 100;
        const MOST_ELEMENTS: usize = 100;
        let weigh = |fault: &Fault| self.scrutiny.weigh(fault);
        let mut hunt = self.plan(vec![]);
        hunt.subject = recheck;
        hunt.doubt = &weigh;
        hunt.first
            .retain(|sample| sample.input.as_ref().is_some_and(|input| input.elements() <= MOST_ELEMENTS));
        hunt.time = hunt.time.map(|time| time / PARTS_OF_TIME);
        hunt.cases = hunt.cases.map(|cases| cases.min(MOST_CASES));
        hunt.max_size = hunt.max_size.min(MOST_ELEMENTS);
        hunt.all = false;
        hunt.hints = false;
        let mut rechecked = match from {
            Some(case) => self.shrink(&hunt, case)?,
            None => hunt.run(),
        };
        for finding in rechecked.findings.iter_mut().chain(&mut rechecked.suspect) {
            recheck.add_earlier_calls(&mut finding.fault);
            // A smaller input may fail after other calls than these, or on another run.
            if finding.minimal == Minimal::Proved {
                finding.minimal = Minimal::Local;
            }
        }
        if !rechecked.findings.is_empty() || report.suspect.is_none() {
            report.suspect = rechecked.suspect;
        }
        report.findings = rechecked.findings;
        Ok(())
    }

    fn shrink(&self, hunt: &Hunt, case: Case) -> anyhow::Result<Report> {
        match hunt.shrink_from(case) {
            Ok(report) if self.command.all => Ok(hunt.go_on(report)),
            Ok(report) => Ok(report),
            Err(_) if self.interrupted.load(Ordering::Relaxed) => Ok(Report::default()),
            Err(unusable) => {
                Err(blame::unusable(unusable)).context("the input after --from cannot be judged")
            }
        }
    }

    /// The solution under another of its judge's interpreters, if the only finding is a timeout that this one may not have.
    fn quicker_program(&self, report: &Report) -> Option<Program> {
        let [finding] = &report.findings[..] else { return None };
        if finding.fault.failure.verdict != Verdict::Timeout || self.command.interpreter.is_some() {
            return None;
        }
        let path = self.command.solution.as_ref()?;
        let mut options = self.command.with_flags(self.problem.options());
        options.build.interpreter = Some(self.problem.quicker_interpreter(path)?.into());
        // A source that it cannot run is not submitted for it.
        let program = Program::from_file(path, &options).ok()?;
        let Fault { case, expected, .. } = finding.fault.clone();
        let check = Tester::new(&self.problem.puzzle, &program).confirming().check_against(case, expected);
        match check {
            Check::Pass => Some(program),
            Check::Fault(fault) if fault.failure.is_marginal() => Some(program),
            Check::Fault(_) | Check::Unusable(_) => None,
        }
    }
}

/// Looks for a fault that the quicker subject has too. The timeout is only a suspect.
fn go_on_beyond_timeout(hunt: &Hunt, mut report: Report) -> Report {
    let timeout = report.findings.pop();
    let mut report = hunt.go_on(report);
    if report.findings.is_empty() {
        report.suspect = timeout;
    }
    report
}
