//! `gridiff hunt`.

mod args;
mod conclusion;
mod json;
mod sanitized;
mod saved;
mod text;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridiff_harness::check::{Case, Check, Fault, Puzzle, Subject, Tester, Verdict};
use gridiff_harness::search::{Finding, Hunt, Report};
use gridiff_runner::problem::{Problem, Scrutiny};
use gridiff_runner::{Options, Program};

pub(crate) use self::args::HuntCommand;
use self::conclusion::{Conclusion, Grounds};
use self::sanitized::Sanitized;
use crate::progress::Progress;
use crate::{Status, blame};

/// With fewer cases than this, the user will want to know what took the time.
const SLOW_HUNT_CASES: u64 = 100;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// All that a report tells.
struct Summary<'a> {
    puzzle: &'a Puzzle<'a>,
    program: &'a Program,
    report: Report,
    conclusion: Conclusion,
    /// The command that starts to settle an undecided hunt.
    next: Option<String>,
    /// What leaves the report's suspect in doubt.
    doubt: Option<String>,
    /// Sentences on what weakens the result.
    notes: Vec<String>,
    /// The statement's constraints that the schema lacks.
    unread: Vec<&'a str>,
    cases: u64,
    seconds: f64,
    seed: u64,
    is_all: bool,
    from: Option<&'a Path>,
    was_interrupted: bool,
    /// For each fault that is shown, the path of its files without their extension.
    saved: Vec<PathBuf>,
}

/// The findings, or else the suspect.
fn shown(report: &Report) -> &[Finding] {
    if report.findings.is_empty() { report.suspect.as_slice() } else { &report.findings }
}

impl HuntCommand {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let interrupted = crate::signals::catch()?;
        let progress = Progress::start();
        let seed = self.seed.unwrap_or_else(super::fresh_seed);

        progress.announce("building");
        let problem = self.load_problem()?.seeded(seed);
        problem.ensure_reference_answers()?;
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted");
        // With --json, these also go to standard error. The text report has them at its end.
        problem.notes.iter().filter(|_| self.json).for_each(|note| progress.note(&blame::printable(note)));
        let mut notes = Vec::new();
        let from = self.from.as_deref().map(|path| read_own_test(&problem, path)).transpose()?;
        let saved_cases =
            self.out.as_deref().map(|folder| saved::load(&problem, folder, &mut notes)).transpose()?;

        let options = self.with_flags(problem.options());
        let sanitized = Sanitized::start(self.solution.as_deref().filter(|_| !self.no_sanitizers), &options);
        let program = match &self.solution {
            Some(path) => Program::from_file(path, &options)?,
            None => Program::from_command(self.cmd.as_deref().unwrap_or_default(), &options)?,
        };
        let wait_for_sanitized = || {
            progress.announce("building with sanitizers");
            sanitized.wait().map(|program| program as Arc<dyn Subject>)
        };
        let scrutiny = Scrutiny::new(&problem, &options, from.as_ref().map(|case| &*case.text));
        let weigh = |fault: &Fault| scrutiny.weigh(fault);
        let announce = |what: &str| progress.announce(what);

        let started = Instant::now();
        let mut search = self.plan(&problem, &program, seed);
        search.first.splice(..0, saved_cases.unwrap_or_default());
        (search.sanitized, search.doubt) = (&wait_for_sanitized, &weigh);
        (search.interrupted, search.tally, search.announce) = (interrupted, progress.tally(), &announce);
        let mut report = self.search(&search, from.clone())?;
        let quicker = self.quicker_program(&problem, &report);
        if let Some(quicker) = &quicker {
            search.subject = quicker;
            report = go_on_beyond_timeout(&search, report);
        }
        let (cases, seconds) = (progress.tally().load(Ordering::Relaxed), started.elapsed().as_secs_f64());
        let was_interrupted = interrupted.load(Ordering::Relaxed);

        notes.extend(report.findings.first().and_then(|finding| problem.advice_on(&finding.fault)));
        notes.extend([program.notes(), report.notes(), sanitized.notes(), problem.notes_so_far()].concat());
        if report.findings.is_empty()
            && !program.is_on_fast_path()
            && self.cases.is_none()
            && cases < SLOW_HUNT_CASES
        {
            notes.push("Each input needed a new process, since this program cannot be kept warm.".into());
        }
        progress.finish();
        let grounds = Grounds {
            command: &self,
            problem: &problem,
            scrutiny: &scrutiny,
            report: &report,
            was_interrupted,
        };
        let conclusion = grounds.conclude()?;
        if let Some(fault) = &report.blame {
            eprintln!(
                "note: the search for further faults ended early: {}",
                blame::printable(&blame::helper_fault(fault).to_string())
            );
        }

        let puzzle = &problem.puzzle;
        let saving =
            self.out.as_deref().map(|folder| saved::save(puzzle, shown(&report), folder)).transpose();
        let summary = Summary {
            puzzle,
            program: &program,
            next: match &conclusion {
                Conclusion::Undecided(question) => Some(self.next_command(&question.remedy, &program)),
                Conclusion::Fault | Conclusion::NoneFound => None,
            },
            doubt: report.suspect.as_ref().and_then(|suspect| Some(scrutiny.question(&suspect.fault)?.text)),
            conclusion,
            report,
            notes,
            unread: problem.unread(),
            cases,
            seconds,
            seed,
            is_all: self.all,
            from: self.from.as_deref(),
            was_interrupted,
            saved: saving.as_ref().ok().cloned().flatten().unwrap_or_default(),
        };
        crate::print(&if self.json { json::render(&summary)? } else { text::render(&summary) })?;
        saving?;
        Ok(summary.conclusion.status())
    }

    /// The hunt that the flags ask for.
    fn plan<'a>(&self, problem: &'a Problem, program: &'a Program, seed: u64) -> Hunt<'a> {
        let mut hunt = Hunt::new(&problem.puzzle, program, 0);
        (hunt.first, hunt.supply) = (problem.samples.clone(), problem.supply());
        hunt.samples = problem.samples.iter().filter_map(|sample| sample.input.clone()).collect();
        (hunt.seed, hunt.all, hunt.hints) = (seed, self.all, true);
        hunt.time = self.time.or(self.cases.is_none().then_some(DEFAULT_TIME));
        hunt.cases = self.cases.map(u64::from);
        hunt.max_size = self.max_cells.map_or(usize::MAX, usize::from);
        hunt.jobs = self.jobs.map_or_else(crate::default_jobs, usize::from);
        hunt
    }

    fn search(&self, hunt: &Hunt, from: Option<Case>) -> anyhow::Result<Report> {
        let Some(case) = from else { return Ok(hunt.run()) };
        match hunt.shrink_from(case) {
            Ok(report) if self.all => Ok(hunt.go_on(report)),
            Ok(report) => Ok(report),
            Err(_) if hunt.interrupted.load(Ordering::Relaxed) => Ok(Report::default()),
            Err(unusable) => {
                Err(blame::unusable(unusable)).context("the input after --from cannot be judged")
            }
        }
    }

    /// The solution under another of its judge's interpreters, if the only finding is a timeout that this one may not have.
    fn quicker_program(&self, problem: &Problem, report: &Report) -> Option<Program> {
        let ([finding], Some(path), None) = (&report.findings[..], &self.solution, &self.interpreter) else {
            return None;
        };
        if finding.fault.failure.verdict != Verdict::Timeout {
            return None;
        }
        let mut options = self.with_flags(problem.options());
        options.build.interpreter = Some(problem.quicker_interpreter(path)?.into());
        // A source that it cannot run is not submitted for it.
        let program = Program::from_file(path, &options).ok()?;
        let Fault { case, expected, .. } = finding.fault.clone();
        let may_pass = match Tester::new(&problem.puzzle, &program).confirming().check_against(case, expected)
        {
            Check::Pass => true,
            Check::Fault(fault) => fault.failure.is_marginal(),
            Check::Unusable(_) => false,
        };
        may_pass.then_some(program)
    }

    /// Loads the problem. Where its build options are known in advance, the solution is built into the cache meanwhile.
    fn load_problem(&self) -> anyhow::Result<Problem> {
        std::thread::scope(|scope| {
            if let Some((path, options)) =
                self.solution.as_ref().zip(Problem::options_in_advance(self.puzzle.as_ref()))
            {
                // An error shows when the build is asked for again.
                scope.spawn(|| Program::from_file(path, &self.with_flags(options)).is_ok());
            }
            crate::locate::problem(&self.puzzle, self.reference.as_deref())
        })
    }

    fn with_flags(&self, mut options: Options) -> Options {
        (options.time_limit, options.memory_limit_mb) = (self.time_limit, self.memory_limit);
        options.build.interpreter.clone_from(&self.interpreter);
        options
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

fn read_own_test(problem: &Problem, path: &Path) -> anyhow::Result<Case> {
    let read = || problem.read_own_test(File::open(path)?);
    read().with_context(|| path.display().to_string())
}
