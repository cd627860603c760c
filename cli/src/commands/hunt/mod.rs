//! `gridiff hunt`.

mod args;
mod json;
mod sanitized;
mod saved;
mod text;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use gridiff_harness::check::{Case, Puzzle, Subject};
use gridiff_harness::input::Sizes;
use gridiff_harness::search::{Hunt, Report};
use gridiff_runner::problem::Problem;
use gridiff_runner::{Options, Program};

pub(crate) use self::args::HuntCommand;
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
    /// Sentences on what weakens the result.
    notes: Vec<String>,
    /// The statement's constraints that an input may break.
    unread: &'a [String],
    cases: u64,
    seconds: f64,
    seed: u64,
    is_all: bool,
    from: Option<&'a Path>,
    was_interrupted: bool,
    /// For each finding, the path of its files without their extension.
    saved: Vec<PathBuf>,
}

impl HuntCommand {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let interrupted = crate::signals::catch()?;
        let progress = Progress::start();
        let seed = self.seed.unwrap_or_else(super::fresh_seed);
        progress.announce("building");
        let mut problem = self.load_problem()?.seeded(seed);
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted");
        // With --json, these also go to standard error. The text report has them at its end.
        problem.notes.iter().filter(|_| self.json).for_each(|note| progress.note(&blame::printable(note)));
        let mut notes = Vec::new();
        let from = self.from.as_deref().map(|path| read_case(&problem, path)).transpose()?;
        let saved_cases = self
            .out
            .as_deref()
            .map(|folder| saved::load(&problem, folder, &mut notes))
            .transpose()?
            .unwrap_or_default();

        let options = self.with_flags(problem.options());
        let sanitized = Sanitized::start(self.solution.as_deref().filter(|_| !self.no_sanitizers), &options);
        let program = match &self.solution {
            Some(path) => Program::from_file(path, &options)?,
            None => Program::from_command(self.cmd.as_deref().unwrap_or_default(), &options)?,
        };
        problem.adapt_to(&program);
        let (puzzle, first) = (&problem.puzzle, [saved_cases, problem.samples.clone()].concat());
        let wait_for_sanitized = || {
            progress.announce("building with sanitizers");
            sanitized.wait().map(|program| program as Arc<dyn Subject>)
        };

        let started = Instant::now();
        let announce = |what: &str| progress.announce(what);
        let mut search = Hunt::new(puzzle, &program, 0);
        (search.sanitized, search.first, search.supply) = (&wait_for_sanitized, first, problem.supply());
        search.samples = problem.samples.iter().filter_map(|sample| sample.input.clone()).collect();
        (search.seed, search.all, search.hints) = (seed, self.all, true);
        search.time = self.time.or(self.cases.is_none().then_some(DEFAULT_TIME));
        search.cases = self.cases.map(u64::from);
        search.max_cells = self.max_cells.map_or(usize::MAX, usize::from);
        search.jobs = self.jobs.map_or_else(crate::default_jobs, usize::from);
        (search.interrupted, search.tally, search.announce) = (interrupted, progress.tally(), &announce);
        let report = match from {
            None => search.run(),
            Some(case) => match search.shrink_from(case) {
                Ok(report) if self.all => search.go_on(report),
                Ok(report) => report,
                Err(_) if interrupted.load(Ordering::Relaxed) => Report::default(),
                Err(unusable) => {
                    return Err(blame::unusable(unusable)).context("the input after --from cannot be judged");
                }
            },
        };
        let (cases, seconds) = (progress.tally().load(Ordering::Relaxed), started.elapsed().as_secs_f64());
        let was_interrupted = interrupted.load(Ordering::Relaxed);
        notes.extend(doubts(&problem, &report, &program));
        notes.extend([program.notes(), report.notes(), sanitized.notes(), problem.notes_so_far()].concat());
        if report.findings.is_empty()
            && !program.is_on_fast_path()
            && self.cases.is_none()
            && cases < SLOW_HUNT_CASES
        {
            notes.push("Each input needed a new process, since this program cannot be kept warm.".into());
        }
        progress.finish();
        self.ensure_something_was_judged(&report, &notes, cases, was_interrupted)?;

        let saving =
            self.out.as_deref().map(|folder| saved::save(puzzle, &report.findings, folder)).transpose();
        let saved = saving.as_ref().ok().cloned().flatten().unwrap_or_default();
        let (is_all, from) = (self.all, self.from.as_deref());
        let summary = Summary {
            puzzle,
            program: &program,
            report,
            notes,
            unread: &problem.unread,
            cases,
            seconds,
            seed,
            is_all,
            from,
            was_interrupted,
            saved,
        };
        crate::print(&if self.json { json::render(&summary)? } else { text::render(&summary) })?;
        saving?;
        Ok(if summary.report.findings.is_empty() { Status::Done } else { Status::FaultFound })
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

    /// A hunt that says nothing about the solution is an error, not a result.
    fn ensure_something_was_judged(
        &self,
        report: &Report,
        notes: &[String],
        cases: u64,
        was_interrupted: bool,
    ) -> anyhow::Result<()> {
        match (report.findings.first(), &report.blame) {
            (None, Some(fault)) => return Err(blame::helper_fault(fault)),
            // The shell's statuses for a command that cannot be run.
            (Some(finding), _)
                if self.cmd.is_some()
                    && matches!(gridiff_runner::exit_status(&finding.fault.failure), Some(126 | 127)) =>
            {
                bail!("the command cannot be run: {}", finding.fault.failure.detail)
            }
            (Some(_), Some(fault)) => {
                eprintln!("note: the search for further faults ended early: {}", blame::helper_fault(fault))
            }
            _ => {}
        }
        let cause = match &report.objection {
            _ if report.left_out().unanswered > 0 => {
                "the reference or the validator finishes none in time".into()
            }
            Some(objection) => format!("none keeps the puzzle's promises; {}", blame::printable(objection)),
            None => "--time is too short".into(),
        };
        ensure!(
            cases > 0 || was_interrupted || !report.findings.is_empty(),
            "no input was judged: {cause}\n{}",
            blame::printable(&notes.join("\n"))
        );
        Ok(())
    }
}

/// Why the real judge may see the findings otherwise.
fn doubts(problem: &Problem, report: &Report, program: &Program) -> Vec<String> {
    let faults = || report.findings.iter().map(|finding| &finding.fault);
    let doubts: BTreeSet<_> = faults().filter_map(|fault| problem.doubt_about(fault)).collect();
    let failed_sample = faults().next().and_then(|fault| problem.note_on_failed_sample(fault, program));
    doubts.into_iter().map(Into::into).chain(failed_sample).collect()
}

fn read_case(problem: &Problem, path: &Path) -> anyhow::Result<Case> {
    let read = || problem.read(File::open(path)?, Sizes::Judge);
    read().with_context(|| path.display().to_string())
}
