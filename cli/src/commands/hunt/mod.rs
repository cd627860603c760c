//! `gridiff hunt`.

mod json;
mod sanitized;
mod saved;
mod text;

use std::fs::File;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use gridiff_harness::check::{Case, Puzzle, Subject};
use gridiff_harness::input::Sizes;
use gridiff_harness::search::{Hunt as Search, Report};
use gridiff_runner::problem::Problem;
use gridiff_runner::{Options, Program};

use self::sanitized::Sanitized;
use crate::progress::Progress;
use crate::{Status, blame};

/// With fewer cases than this, the user will want to know what took the time.
const SLOW_HUNT_CASES: u64 = 100;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input on which a solution is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff hunt statement.md my.py --reference brute.py
  gridiff hunt dream my.cpp
  gridiff hunt 5827 Main.java --all --out cases
  gridiff hunt dream my.py --from big.in
  gridiff hunt gravity --cmd './a.out --quiet'

The solution runs with your rights: this is not a sandbox.")]
pub(crate) struct Hunt {
    #[arg(help = crate::locate::HELP)]
    puzzle: String,
    /// C, C++, Go, Java, JavaScript, Kotlin, Python or Rust source, or an executable
    #[arg(required_unless_present = "cmd", conflicts_with = "cmd")]
    solution: Option<PathBuf>,
    /// Run this shell command instead
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,
    #[arg(long, value_name = "TRUSTED", help = crate::locate::REFERENCE_HELP)]
    reference: Option<PathBuf>,
    /// How long to search; the whole hunt takes at most 3 times as long [default: 10s]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// Stop searching after this many inputs, whatever the time
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Replay a hunt [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Shrink this failing input instead of searching
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Go on after a fault, and report the distinct ones
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Save each fault's .in, .ans and .svg here, and try the saved ones first
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Generate no input with more cells or elements
    #[arg(long, value_name = "N", help_heading = "Running")]
    max_cells: Option<NonZeroUsize>,
    /// CPU time for one input [default: the judge's, with the language's allowance]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Running")]
    time_limit: Option<Duration>,
    /// Memory for one input [default: the judge's, with the language's allowance]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..1 << 20), help_heading = "Running")]
    memory_limit: Option<u64>,
    /// Run the source with this command, such as pypy3 or node
    #[arg(long, value_name = "COMMAND", conflicts_with = "cmd", help_heading = "Running")]
    interpreter: Option<String>,
    /// Do not run C and C++ under sanitizers
    #[arg(long, help_heading = "Running")]
    no_sanitizers: bool,
    /// Runs at once [default: one for each core, up to 24]
    #[arg(long, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
}

/// `10s`, `1m 30s`, `250ms`, or a bare number of seconds.
fn duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = bare.map_or_else(|| humantime::parse_duration(text), Ok).map_err(|error| error.to_string())?;
    Some(time)
        .filter(|time| !time.is_zero() && *time <= LONGEST)
        .ok_or("it must be above 0 and within a year".into())
}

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

impl Hunt {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let interrupted = crate::signals::catch()?;
        let progress = Progress::start();
        let seed = self.seed.unwrap_or_else(super::fresh_seed);
        progress.announce("building");
        let mut problem = self.load_problem()?.seeded(seed);
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted");
        // The report for people has them anyway.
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
        let mut search = Search::new(puzzle, &program, 0);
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
        notes.extend(
            report.findings.iter().filter_map(|finding| problem.doubt_about(&finding.fault)).map(Into::into),
        );
        notes.dedup();
        notes
            .extend(report.findings.first().and_then(|finding| problem.surer_than(&finding.fault, &program)));
        notes.extend([program.notes(), report.notes(), sanitized.notes(), problem.notes_so_far()].concat());
        if report.findings.is_empty()
            && !program.is_on_fast_path()
            && self.cases.is_none()
            && cases < SLOW_HUNT_CASES
        {
            notes.push("Each input needed a new process, since this program cannot be kept warm.".into());
        }
        progress.finish();
        self.refuse_hollow(&report, &notes, cases, was_interrupted)?;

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

    /// Meanwhile the solution is built into the cache, if it is already known how.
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
    fn refuse_hollow(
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

fn read_case(problem: &Problem, path: &Path) -> anyhow::Result<Case> {
    let read = || problem.read(File::open(path)?, Sizes::Judge);
    read().with_context(|| path.display().to_string())
}
