//! `gridiff pack`.

mod filing;
mod output;
mod table;
mod trial;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{anyhow, ensure};
use gridiff_harness::search::{DoubtWeight, Hunt, Selection, Test};
use gridiff_runner::problem::Problem;
use gridiff_runner::{Package, Program};

use self::filing::Filing;
use self::output::Output;
use self::table::Table;
use self::trial::Trial;
use crate::progress::Progress;
use crate::{Status, blame};

/// The hunt for a case that kills a wrong solution is bounded by count, so that it repeats exactly.
const HUNTED_CASES: u64 = 20_000;
const HUNTED_CELLS: usize = 2500;

/// Write a problem package whose tests catch wrong solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff pack dream --out dream
  gridiff pack crate.toml --out crate --format 2025-09 slow.py greedy.cpp
  gridiff pack statement.md --reference brute.py --out crate.zip
  gridiff pack gravity --out test --flat && oj test

Exit status: 1 if a wrong solution passes every test; 2, with nothing written, if the tests may be illegal.")]
pub(crate) struct Pack {
    #[arg(help = crate::locate::HELP)]
    puzzle: String,
    /// Wrong solutions that the tests must catch
    #[arg(value_name = "WRONG")]
    wrong: Vec<PathBuf>,
    #[arg(long, value_name = "TRUSTED", help = crate::locate::REFERENCE_HELP)]
    reference: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
}

impl Pack {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        self.output.check()?;
        let (interrupted, progress) = (crate::signals::catch()?, Progress::start());
        progress.announce("building");
        let mut problem = crate::locate::problem(&self.puzzle, self.reference.as_deref())?.seeded(self.seed);
        problem.ensure_tests_are_sound().map_err(|error| self.with_first_step(error))?;
        if let Some(format) = self.output.format() {
            problem = problem.judged_as(format).map_err(|error| self.with_first_step(error))?;
        }
        let (puzzle, options) = (&problem.puzzle, problem.options());
        let build = |path: &PathBuf| Program::from_file(path, &options);
        let wrong = self.wrong.iter().map(build).collect::<anyhow::Result<Vec<_>>>()?;
        let tests = self.select(&problem, &wrong, interrupted, &progress)?;

        let run_all = |program| tests.iter().map(|test| Trial::of(puzzle, program, test)).collect();
        let trials = wrong.iter().map(run_all).collect::<anyhow::Result<Vec<Vec<_>>>>()?;
        let table = Table::new(puzzle.expertise.mistakes, &self.wrong, &tests, &trials);
        let named = table.name(&tests);
        let mut notes = problem.notes_so_far();
        let package = match self.output.format() {
            None => Package::flat(&named),
            Some(format) => {
                progress.announce("running the reference as a submission");
                let mut filing = Filing::new(&problem, format);
                filing.add_reference(&named);
                for (path, trials) in self.wrong.iter().zip(&trials) {
                    filing.add_wrong(path, trials);
                }
                notes.append(&mut filing.notes);
                Package::new(format, &problem, &named, &filing.submissions)?
            }
        };
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; nothing was written");
        self.output.write(&package)?;
        progress.finish();

        notes.extend_from_slice(package.notes());
        notes.iter().for_each(|note| progress.note(&blame::printable(note)));
        let (count, out) = (tests.len(), self.output.out.display());
        crate::print(&format!("{}Wrote {count} cases to {out}.\n", table.render(&named)))?;
        Ok(if table.survivors().next().is_some() { Status::FaultFound } else { Status::Done })
    }

    /// What a refusal asks for is written in a puzzle file, which a statement must be turned into first.
    fn with_first_step(&self, refusal: anyhow::Error) -> anyhow::Error {
        if !Problem::is_statement(self.puzzle.as_ref()) {
            return refusal;
        }
        let command = crate::pasteable::draft_statement(self.puzzle.as_ref(), self.reference.as_deref());
        anyhow!("{refusal:#}\nThis drafts a puzzle file: {command}")
    }

    fn select(
        &self,
        problem: &Problem,
        wrong: &[Program],
        interrupted: &AtomicBool,
        progress: &Progress,
    ) -> anyhow::Result<Vec<Test>> {
        let (puzzle, supply) = (&problem.puzzle, problem.supply());
        progress.announce("making the extreme cases");
        let mut selection =
            Selection::start(puzzle, supply, self.seed, interrupted).map_err(blame::unusable)?;
        selection.tests.retain(|test| problem.samples.is_empty() || !test.is_sample());
        for sample in &problem.samples {
            selection.add("sample", sample.clone()).map_err(blame::unusable)?;
        }
        'solutions: for program in wrong {
            progress.announce(program.name());
            for test in &selection.tests {
                if Trial::of(puzzle, program, test)?.kills() {
                    continue 'solutions;
                }
            }
            let mut hunt = Hunt::new(puzzle, program, HUNTED_CASES);
            (hunt.supply, hunt.seed, hunt.max_size) = (supply, self.seed, HUNTED_CELLS);
            hunt.doubt = &|fault| DoubtWeight(fault.failure.is_marginal().into());
            (hunt.jobs, hunt.interrupted, hunt.tally) =
                (crate::default_jobs(), interrupted, progress.tally());
            let mut report = hunt.run();
            match (report.findings.pop(), report.blame) {
                (Some(finding), _) => selection.add("found", finding.fault.case).map_err(blame::unusable)?,
                (None, Some(fault)) => return Err(blame::helper_fault(&fault)),
                (None, None) => {}
            }
        }
        progress.announce("choosing cases");
        selection.fill().map_err(blame::unusable)?;
        if let count @ 1.. = selection.unanswered() {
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
