//! Which case kills what.

use std::fmt::Write;
use std::path::PathBuf;

use gridiff_harness::check::Mistake;
use gridiff_harness::files::file_name;
use gridiff_harness::search::Test;
use gridiff_runner::NamedTest;

use super::HUNTED_CELLS;
use super::trial::Trial;
use crate::blame;

pub(super) struct Table {
    /// The known mistakes, then the user's wrong solutions.
    wrong_solutions: Vec<String>,
    /// How many of them are known mistakes.
    known: usize,
    /// For each test, those that it kills.
    victims: Vec<Vec<usize>>,
}

impl Table {
    /// `trials` has a row for each of the `wrong` solutions.
    pub(super) fn new(
        mistakes: &[Mistake],
        wrong: &[PathBuf],
        tests: &[Test],
        trials: &[Vec<Trial>],
    ) -> Self {
        let own = wrong.iter().map(|path| blame::printable(&path.to_string_lossy()));
        let victims = |(index, test): (usize, &Test)| {
            let killed = (mistakes.len()..).zip(trials).filter(|(_, trials)| trials[index].kills());
            test.kills.iter().copied().chain(killed.map(|(victim, _)| victim)).collect()
        };
        Self {
            wrong_solutions: mistakes.iter().map(|mistake| mistake.name.into()).chain(own).collect(),
            known: mistakes.len(),
            victims: tests.iter().enumerate().map(victims).collect(),
        }
    }

    pub(super) fn name<'a>(&self, tests: &'a [Test]) -> Vec<NamedTest<'a>> {
        let named = |((number, test), victims): ((usize, &'a Test), &Vec<usize>)| {
            let (suffix, warning) = if test.is_disputed {
                ("-disputed", " Its answer turns on a disputed rule.")
            } else {
                ("", "")
            };
            // This goes into the package, where a path would tell of the setter's machine.
            let without_folder = |&index: &usize| file_name(self.wrong_solutions[index].as_ref());
            let killed: Vec<_> = victims.iter().map(without_folder).collect();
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

    pub(super) fn survivors(&self) -> impl Iterator<Item = &String> {
        self.wrong_solutions
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.victims.iter().any(|victims| victims.contains(index)))
            .map(|(_, name)| name)
    }

    pub(super) fn render(&self, tests: &[NamedTest]) -> String {
        let letters = || ('a'..='z').chain('A'..='Z').chain(std::iter::repeat('+'));
        let width = tests.iter().map(|named| named.name.len()).max().unwrap_or(0);
        let mut out = format!("{:width$}  {:>9}  {:>8}  kills\n", "case", "size", "answer");
        for (NamedTest { name, test, .. }, victims) in tests.iter().zip(&self.victims) {
            let size = test.case.input.as_ref().map_or(String::new(), |input| match &input.all_grids()[..] {
                [] => input.elements().to_string(),
                [grid] => grid.dimensions(),
                grids => format!("{} grids", grids.len()),
            });
            let answer: String =
                blame::printable(test.answer.lines().next().unwrap_or_default()).chars().take(8).collect();
            let marks: String = (0..self.wrong_solutions.len())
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
        letters().zip(&self.wrong_solutions).for_each(|(letter, name)| _ = writeln!(out, "{letter}  {name}"));
        if tests.iter().any(|named| named.test.is_disputed) {
            out += "\nThe answers of the -disputed cases depend on a rule that judges read differently.\n";
        }
        self.survivors().for_each(|name| {
            _ = writeln!(out, "\n{name} passes every case, and a search found no input of up to {HUNTED_CELLS} cells or elements on which it is wrong.")
        });
        out
    }
}
