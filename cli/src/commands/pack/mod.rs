//! `gridiff pack`.

mod destination;
mod filing;
mod kill_table;
mod killers;
mod test_run;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{anyhow, bail, ensure};
use gridiff_harness::search::{Selection, Test};
use gridiff_runner::problem::{Description, Problem};
use gridiff_runner::{Package, Program};

use self::destination::Destination;
use self::filing::Filing;
use self::kill_table::KillTable;
use self::killers::{first_killer, hunt_killer};
use self::test_run::TestRun;
use crate::locate::GivenArgs;
use crate::progress::Progress;
use crate::{Status, blame};

/// Write a problem package whose tests catch wrong solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff pack dream --out dream
  gridiff pack crate.toml --out crate --format 2025-09 slow.py greedy.cpp
  gridiff pack statement.md --reference brute.py --out crate.zip
  gridiff pack gravity --out test --flat && oj test

Exit status: 1 if a wrong solution passes every test; 2, with nothing written, if the tests may be illegal.")]
pub(crate) struct PackCommand {
    #[arg(value_name = "PROBLEM", help = crate::locate::HELP)]
    puzzle: String,
    /// Wrong solutions that the tests must catch
    #[arg(value_name = "WRONG")]
    wrong: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    given: GivenArgs,
}

impl PackCommand {
    pub(crate) fn run(mut self) -> anyhow::Result<Status> {
        self.puzzle = crate::locate::with_piped_statement(self.puzzle)?;
        self.destination.check()?;
        let interrupted = crate::signals::catch()?;
        let progress = Progress::start();
        progress.announce("building");
        let problem = self.load_problem()?;
        let puzzle = &problem.puzzle;
        let options = problem.options();
        let mut wrong = Vec::new();
        for path in &self.wrong {
            wrong.push(Program::from_file(path, &options)?);
        }
        let tests = self.select(&problem, &wrong, interrupted, &progress)?;

        if let Some(question) = problem.question_on_references() {
            bail!("nothing was written. {}", question.text);
        }
        let mut runs = Vec::new();
        for program in &wrong {
            runs.push(TestRun::of_each(puzzle, program, &tests)?);
        }
        let table = KillTable::new(puzzle.expertise.mistakes, &self.wrong, &tests, &runs);
        let named = table.name(&tests);
        let mut notes = problem.notes_so_far();
        let package = match self.destination.format() {
            None => Package::flat(&named),
            Some(format) => {
                progress.announce("running the reference as a submission");
                let mut filing = Filing::new(&problem, format);
                filing.add_reference(&named);
                for (path, runs) in self.wrong.iter().zip(&runs) {
                    filing.add_wrong(path, runs);
                }
                notes.append(&mut filing.notes);
                Package::new(format, &problem, &named, &filing.submissions)?
            }
        };
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; nothing was written");
        self.destination.write(&package)?;
        progress.finish();

        notes.extend_from_slice(package.notes());
        for note in &notes {
            progress.note(&blame::printable(note));
        }
        let out = self.destination.out.display();
        crate::print(&format!("{}Wrote {} cases to {out}.\n", table.render(&named)?, tests.len()))?;
        Ok(if table.survivors().is_empty() { Status::Done } else { Status::FaultFound })
    }

    /// The problem as the package's judge would see it. Fails if its tests may be illegal.
    fn load_problem(&self) -> anyhow::Result<Problem> {
        let problem = crate::locate::problem(&self.puzzle, &self.given, &drop)?.seeded(self.seed);
        problem.ensure_tests_are_sound().map_err(|error| self.with_first_step(error))?;
        match self.destination.format() {
            Some(format) => problem.judged_as(format).map_err(|error| self.with_first_step(error)),
            None => Ok(problem),
        }
    }

    /// What a refusal asks for is written in a puzzle file, which a statement must be turned into first.
    fn with_first_step(&self, refusal: anyhow::Error) -> anyhow::Error {
        let path = Path::new(&self.puzzle);
        let reference = self.given.reference.first().map(Path::new);
        match crate::pasteable::Drafting::of(path, Description::of(path), reference) {
            Some(drafting) => anyhow!("{refusal:#}\nThis drafts a puzzle file: {}", drafting.command),
            None => refusal,
        }
    }

    fn select(
        &self,
        problem: &Problem,
        wrong: &[Program],
        interrupted: &AtomicBool,
        progress: &Progress,
    ) -> anyhow::Result<Vec<Test>> {
        let puzzle = &problem.puzzle;
        progress.announce("making the extreme cases");
        let mut selection =
            Selection::start(puzzle, problem.supply(), self.seed, interrupted).map_err(blame::unusable)?;
        if !problem.samples.is_empty() {
            selection.tests.retain(|test| !test.is_sample());
        }
        for sample in &problem.samples {
            selection.add("sample", sample.clone()).map_err(blame::unusable)?;
        }
        for program in wrong {
            progress.announce(program.name());
            if first_killer(puzzle, program, &selection.tests)?.is_some() {
                continue;
            }
            if let Some(case) = hunt_killer(problem, program, self.seed, interrupted, progress.tally())? {
                selection.add("found", case).map_err(blame::unusable)?;
            }
        }
        progress.announce("choosing cases");
        selection.fill().map_err(blame::unusable)?;
        let count = selection.unanswered();
        if count > 0 {
            let crashes = format!("the reference crashes on {count} of the inputs that were tried");
            if puzzle.validator.is_none() {
                return Err(self.with_first_step(anyhow!(
                    "{crashes}, so the schema may lack a promise, and the tests may break it. Mend the reference, or state \
                     the promise in a puzzle file"
                )));
            }
            progress.note(&format!("These are left out: {crashes}."));
        }
        let tests = selection.tests;
        ensure!(
            tests.len() > 1,
            "too few inputs keep the puzzle's promises, or the reference finishes too few"
        );
        Ok(tests)
    }
}
