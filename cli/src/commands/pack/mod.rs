//! `gridiff pack`.

mod output;
mod table;
mod trial;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::ensure;
use gridiff_harness::search::{Hunt, Selection, Test};
use gridiff_runner::problem::Problem;
use gridiff_runner::{Program, WrongSolution};

use self::output::Output;
use self::table::Table;
use self::trial::{Trial, slow_reference_note};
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

Exit status: 1 if a wrong solution passes every test.")]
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
        let problem = crate::locate::problem(&self.puzzle, self.reference.as_deref())?.seeded(self.seed);
        let (puzzle, options) = (&problem.puzzle, problem.options());
        ensure!(
            self.output.flat || puzzle.schema.argument_names().is_none(),
            "a package's judge runs whole programs, and this problem's solutions are functions; --flat writes its tests alone"
        );
        ensure!(
            !problem.lacks_checker(),
            "several answers are right, so the tests need a checker; name one in a puzzle file, as in `checker = \"checker.py\"`"
        );
        let build = |path: &PathBuf| Program::from_file(path, &options);
        let wrong = self.wrong.iter().map(build).collect::<anyhow::Result<Vec<_>>>()?;
        let tests = self.select(&problem, &wrong, interrupted, &progress)?;

        let run_all = |program| tests.iter().map(|test| Trial::of(puzzle, program, test)).collect();
        let trials = wrong.iter().map(run_all).collect::<anyhow::Result<Vec<Vec<_>>>>()?;
        let table = Table::new(puzzle.expertise.mistakes, &self.wrong, &tests, &trials);
        let named = table.name(&tests);
        let (mut notes, mut submissions) = (problem.notes_so_far(), Vec::new());
        if !self.output.flat {
            notes.extend(slow_reference_note(puzzle, &named));
            let killed = self.wrong.iter().zip(&trials).filter(|(_, trials)| trials.iter().any(Trial::kills));
            for (path, trials) in killed {
                let verdicts: Vec<_> = trials.iter().filter_map(Trial::verdict_on_a_judge).collect();
                match WrongSolution::new(path, &verdicts, puzzle) {
                    Ok(solution) => submissions.push(solution),
                    Err(cause) => notes.push(format!("{cause:#}")),
                }
            }
        }
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; nothing was written");
        let package = self.output.write(&problem, &named, &submissions)?;
        progress.finish();

        if !self.output.flat && !package.has_solution() {
            notes.push(
                "The package has no accepted submission: the reference is no source that judges take.".into(),
            );
        }
        let unread = problem.unread.iter();
        notes.extend(
            unread.map(|sentence| format!("The tests may break what was not understood: {sentence}")),
        );
        notes.iter().for_each(|note| progress.note(&blame::printable(note)));
        let (count, out) = (tests.len(), self.output.out.display());
        crate::print(&format!("{}Wrote {count} cases to {out}.\n", table.render(&named)))?;
        Ok(if table.survivors().next().is_some() { Status::FaultFound } else { Status::Done })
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
            (hunt.supply, hunt.seed, hunt.max_cells) = (supply, self.seed, HUNTED_CELLS);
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
            progress.note(&format!(
                "The reference crashed on {count} inputs, which are left out. They may break a constraint that was \
                 not read, and so may the tests."
            ));
        }
        let tests = selection.tests;
        ensure!(
            tests.len() > 1,
            "too few inputs keep the puzzle's promises, or the reference finishes too few"
        );
        Ok(tests)
    }
}
