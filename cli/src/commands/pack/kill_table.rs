//! Which test kills what.

use std::fmt::{self, Write};
use std::path::PathBuf;

use gridiff_harness::check::Mistake;
use gridiff_harness::files::file_name;
use gridiff_harness::search::Test;
use gridiff_runner::NamedTest;

use super::killers::HUNTED_CELLS;
use super::test_run::TestRun;
use crate::blame;

const SIZE_WIDTH: usize = 9;
const ANSWER_WIDTH: usize = 8;

pub(super) struct KillTable {
    /// The known mistakes, then the user's wrong solutions.
    wrong_solutions: Vec<String>,
    /// How many of them are known mistakes.
    known: usize,
    /// For each test, those that it kills.
    victims: Vec<Vec<usize>>,
}

impl KillTable {
    /// `runs` has a row for each of the `wrong` solutions.
    pub(super) fn new(
        mistakes: &[Mistake],
        wrong: &[PathBuf],
        tests: &[Test],
        runs: &[Vec<TestRun>],
    ) -> Self {
        let known = mistakes.len();
        let mut wrong_solutions: Vec<String> = mistakes.iter().map(|mistake| mistake.name.into()).collect();
        wrong_solutions.extend(wrong.iter().map(|path| blame::printable(&path.to_string_lossy())));

        let mut victims: Vec<Vec<usize>> = tests.iter().map(|test| test.kills.to_vec()).collect();
        for (solution, row) in runs.iter().enumerate() {
            for (test, run) in row.iter().enumerate() {
                if run.kills() {
                    victims[test].push(known + solution);
                }
            }
        }
        Self { wrong_solutions, known, victims }
    }

    pub(super) fn name<'a>(&self, tests: &'a [Test]) -> Vec<NamedTest<'a>> {
        let mut named = Vec::new();
        for (index, test) in tests.iter().enumerate() {
            let mut name = format!("{:02}-{}", index + 1, test.purpose);
            if test.is_disputed {
                name += "-disputed";
            }
            named.push(NamedTest { name, test, description: self.describe(test, &self.victims[index]) });
        }
        named
    }

    fn describe(&self, test: &Test, victims: &[usize]) -> String {
        let mut description = format!("{}.", test.purpose);
        if !victims.is_empty() {
            // This goes into the package, where a path would tell of the setter's machine.
            let names: Vec<_> =
                victims.iter().map(|&victim| file_name(self.wrong_solutions[victim].as_ref())).collect();
            description += &format!(" Kills {}.", names.join(", "));
        }
        if test.is_disputed {
            description += " Its answer turns on a disputed rule.";
        }
        description
    }

    /// The wrong solutions that no test kills.
    pub(super) fn survivors(&self) -> Vec<&str> {
        let mut survivors = Vec::new();
        for (solution, name) in self.wrong_solutions.iter().enumerate() {
            if !self.victims.iter().any(|victims| victims.contains(&solution)) {
                survivors.push(name.as_str());
            }
        }
        survivors
    }

    pub(super) fn render(&self, tests: &[NamedTest]) -> Result<String, fmt::Error> {
        let width = tests.iter().map(|named| named.name.len()).max().unwrap_or(0);
        let row = |name: &str, size: &str, answer: &str, kills: &str| {
            format!("{name:width$}  {size:>SIZE_WIDTH$}  {answer:>ANSWER_WIDTH$}  {kills}")
        };
        let mut out = String::new();
        writeln!(out, "{}", row("case", "size", "answer", "kills"))?;
        for (NamedTest { name, test, .. }, victims) in tests.iter().zip(&self.victims) {
            let row = row(name, &size_of(test), &start_of_answer(test), &self.marks(test, victims));
            writeln!(out, "{}", row.trim_end())?;
        }
        writeln!(out)?;
        for (solution, name) in self.wrong_solutions.iter().enumerate() {
            writeln!(out, "{}  {name}", letter_of(solution))?;
        }
        if tests.iter().any(|named| named.test.is_disputed) {
            writeln!(
                out,
                "\nThe answers of the -disputed cases depend on a rule that judges read differently."
            )?;
        }
        for name in self.survivors() {
            writeln!(
                out,
                "\n{name} passes every case, and a search found no input of up to {HUNTED_CELLS} cells or \
                 elements on which it is wrong."
            )?;
        }
        Ok(out)
    }

    /// For each wrong solution: its letter if the test kills it, a dot if not, and a blank if that was not tried.
    fn marks(&self, test: &Test, victims: &[usize]) -> String {
        let mut marks = String::new();
        for solution in 0..self.wrong_solutions.len() {
            if victims.contains(&solution) {
                marks.push(letter_of(solution));
            } else if test.is_scored() || solution >= self.known {
                marks.push('.');
            } else {
                marks.push(' ');
            }
        }
        marks
    }
}

fn letter_of(solution: usize) -> char {
    ('a'..='z').chain('A'..='Z').nth(solution).unwrap_or('+')
}

fn size_of(test: &Test) -> String {
    let Some(input) = &test.case.input else { return String::new() };
    match &input.all_grids()[..] {
        [] => input.elements().to_string(),
        [grid] => grid.dimensions(),
        grids => format!("{} grids", grids.len()),
    }
}

fn start_of_answer(test: &Test) -> String {
    let first_line = test.answer.lines().next().unwrap_or_default();
    blame::printable(first_line).chars().take(ANSWER_WIDTH).collect()
}
