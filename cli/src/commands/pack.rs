//! `gridiff pack`.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::ensure;
use gridiff_harness::{Check, Checker, Hunt, Puzzle, Selection, Supply, Test};
use gridiff_runner::{NamedTest, Options, Package, Program};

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
  gridiff pack crate.toml --out crate slow.py greedy.cpp
  gridiff pack gravity --out test --flat && oj test

Exit status: 1 if a wrong solution passes every test.")]
pub(crate) struct Pack {
    #[arg(help = crate::locate::HELP)]
    puzzle: String,
    /// Wrong solutions that the tests must catch
    #[arg(value_name = "WRONG")]
    wrong: Vec<PathBuf>,
    /// The folder to write, which must be empty or absent
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Write only NAME.in and NAME.out, for `oj test`
    #[arg(long)]
    flat: bool,
}

impl Pack {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        Package::check_vacant(&self.out)?;
        let (interrupted, progress) = (crate::catch_interrupts()?, Progress::start());
        progress.announce("building");
        let problem = crate::locate::problem(&self.puzzle)?.seeded(self.seed);
        let (puzzle, supply) = (&problem.puzzle, problem.supply());
        let options = Options::new(puzzle.limits, puzzle.files.clone());
        let wrong = self
            .wrong
            .iter()
            .map(|path| Program::from_file(path, &options))
            .collect::<anyhow::Result<Vec<_>>>()?;

        progress.announce("making the extreme cases");
        let mut selection = Selection::start(puzzle, supply, self.seed).map_err(blame::unusable)?;
        for program in &wrong {
            progress.announce(program.name());
            if !selection.tests.iter().any(|test| kills(puzzle, program, test)) {
                let found = self.hunt(puzzle, supply, program, interrupted, &progress).run().findings.pop();
                found
                    .map(|finding| selection.add("found", finding.fault.case))
                    .transpose()
                    .map_err(blame::unusable)?;
            }
        }
        progress.announce("choosing cases");
        let tests = selection.finish().map_err(blame::unusable)?;
        ensure!(
            tests.len() > 1,
            "too few inputs keep the puzzle's promises, or the reference finishes too few"
        );

        let mistakes = puzzle.builtin.map_or(&[][..], |builtin| builtin.mistakes);
        let victims = |test: &Test| {
            let programs = wrong.iter().enumerate().filter(|(_, program)| kills(puzzle, program, test));
            test.kills.iter().copied().chain(programs.map(|(index, _)| mistakes.len() + index)).collect()
        };
        let names = mistakes
            .iter()
            .map(|mistake| mistake.name.into())
            .chain(self.wrong.iter().map(|path| blame::printable(&path.to_string_lossy())));
        let table = Table {
            suspects: names.collect(),
            known: mistakes.len(),
            victims: tests.iter().map(victims).collect(),
        };
        let named = table.name(&tests);
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; nothing was written");
        if self.flat { Package::flat(&named) } else { Package::kattis(&problem, &named)? }
            .write(&self.out)?;
        progress.finish();
        crate::print(&format!(
            "{}Wrote {} cases to {}.\n",
            table.render(&named),
            tests.len(),
            self.out.display()
        ))?;
        Ok(if table.survivors().next().is_some() { Status::FaultFound } else { Status::Done })
    }

    fn hunt<'a>(
        &self,
        puzzle: &'a Puzzle,
        supply: Option<&'a dyn Supply>,
        program: &'a Program,
        interrupted: &'a AtomicBool,
        progress: &'a Progress,
    ) -> Hunt<'a> {
        Hunt {
            puzzle,
            subject: program,
            sanitized: &|| None,
            first: vec![],
            supply,
            seed: self.seed,
            time: None,
            cases: Some(HUNTED_CASES),
            max_cells: HUNTED_CELLS,
            all: false,
            jobs: crate::default_jobs(),
            interrupted,
            tally: progress.tally(),
            announce: &|_| (),
        }
    }
}

fn kills(puzzle: &Puzzle, program: &Program, test: &Test) -> bool {
    matches!(
        Checker::new(puzzle, program).confirming().check_against(test.case.clone(), test.answer.clone()),
        Check::Fault(_)
    )
}

/// Which case kills what.
struct Table {
    /// The known mistakes, then the user's wrong solutions.
    suspects: Vec<String>,
    /// How many of them are known mistakes.
    known: usize,
    /// For each test, the suspects that it kills.
    victims: Vec<Vec<usize>>,
}

impl Table {
    fn name<'a>(&self, tests: &'a [Test]) -> Vec<NamedTest<'a>> {
        let named = |((number, test), victims): ((usize, &'a Test), &Vec<usize>)| {
            let (suffix, warning) = if test.is_disputed {
                ("-disputed", " Its answer turns on a disputed rule.")
            } else {
                ("", "")
            };
            let killed: Vec<_> = victims.iter().map(|&index| &*self.suspects[index]).collect();
            let kills =
                if killed.is_empty() { String::new() } else { format!(" Kills {}.", killed.join(", ")) };
            NamedTest {
                name: format!("{number:02}-{}{suffix}", test.purpose),
                test,
                description: format!("{}.{kills}{warning}", test.purpose),
            }
        };
        (1..).zip(tests).zip(&self.victims).map(named).collect()
    }

    fn survivors(&self) -> impl Iterator<Item = &String> {
        self.suspects
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.victims.iter().any(|victims| victims.contains(index)))
            .map(|(_, name)| name)
    }

    fn render(&self, tests: &[NamedTest]) -> String {
        let letters = || ('a'..='z').chain('A'..='Z').chain(std::iter::repeat('+'));
        let width = tests.iter().map(|named| named.name.len()).max().unwrap_or(0);
        let mut out = format!("{:width$}  {:>9}  {:>8}  kills\n", "case", "size", "answer");
        for (NamedTest { name, test, .. }, victims) in tests.iter().zip(&self.victims) {
            let size = test.case.input.as_ref().map_or(String::new(), |input| match input.grids() {
                [grid] => grid.dimensions(),
                grids => format!("{} grids", grids.len()),
            });
            let answer: String =
                blame::printable(test.answer.lines().next().unwrap_or_default()).chars().take(8).collect();
            let marks: String = (0..self.suspects.len())
                .zip(letters())
                .map(|(index, letter)| {
                    if victims.contains(&index) {
                        letter
                    } else if test.is_scored() || index >= self.known {
                        '.'
                    } else {
                        ' '
                    }
                })
                .collect();
            _ = writeln!(out, "{}", format!("{name:width$}  {size:>9}  {answer:>8}  {marks}").trim_end());
        }
        out.push('\n');
        letters().zip(&self.suspects).for_each(|(letter, name)| _ = writeln!(out, "{letter}  {name}"));
        if tests.iter().any(|named| named.test.is_disputed) {
            out += "\nThe answers of the -disputed cases depend on a rule that judges read differently.\n";
        }
        self.survivors().for_each(|name| {
            _ = writeln!(out, "\n{name} passes every case, and a search found no grid on which it is wrong.")
        });
        out
    }
}
