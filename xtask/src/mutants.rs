//! `cargo xtask mutants`: how soon each source of grids kills each known mistake.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::ensure;
use gridiff_campaign::fuzz::engine;
use gridiff_campaign::{Progress, Sanitizer, Status};
use gridiff_harness::check::{Case, Expertise, Outcome, Puzzle, Subject, Tester};
use gridiff_harness::input::{Input, Random, Style};
use gridiff_harness::search::Effort;
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{PLANT_VARIABLE, Target};

use crate::args::one_or_all;
use crate::project::{Checkout, fuzz_build};

/// The longest sides of the generated grids, in turn.
const SIDES: [usize; 4] = [4, 8, 12, 24];

/// A climb costs a thousand solves, so that style gets this many times fewer grids.
const CLIMB_DIVISOR: usize = 25;

/// A hunt's share of shrinking.
const SHRINK_RUNS: u64 = 25_000;

/// Score stored cases, enumeration, each generator style and libFuzzer on the known mistakes
#[derive(clap::Args)]
pub(crate) struct Mutants {
    /// One puzzle [default: all]
    #[arg(value_parser = crate::args::puzzle_named)]
    puzzle: Option<&'static Builtin>,
    /// The most grids of each style
    #[arg(long, default_value = "5000", value_name = "N")]
    generated: usize,
    /// The most grids of the enumeration
    #[arg(long, default_value = "2500000", value_name = "N")]
    enumerated: usize,
    /// The most executions of libFuzzer, from an empty corpus; 0 leaves it out
    #[arg(long, default_value = "50000", value_name = "N")]
    fuzzed: u64,
    /// The fuzzer's build
    #[arg(long, short, default_value = "none")]
    sanitizer: Sanitizer,
}

/// The first case that kills a mistake.
#[derive(Clone)]
struct Kill {
    /// From 1.
    number: usize,
    case: Case,
}

/// The known mistakes, those that stored cases kill, and those that other sources do.
#[derive(Default)]
struct Score {
    mistakes: usize,
    by_stored: usize,
    by_others: usize,
}

/// For each subject, its first kill among the cases.
fn kills(
    builtin: &Builtin,
    subjects: &[Box<dyn Subject>],
    cases: impl Iterator<Item = Case>,
) -> Vec<Option<Kill>> {
    let mut kills = vec![None; subjects.len()];
    for (index, case) in cases.enumerate() {
        let right = Outcome::Printed(builtin.reference_answer(&case.text).to_string());
        for (subject, kill) in subjects.iter().zip(&mut kills) {
            if kill.is_none() && subject.run(&case.text) != right {
                *kill = Some(Kill { number: index + 1, case: case.clone() });
            }
        }
        if kills.iter().all(Option::is_some) {
            break;
        }
    }
    kills
}

fn table_head(builtin: &Builtin, styles: &[Style]) -> String {
    let mut columns = vec!["stored", "enumerated"];
    columns.extend(styles.iter().map(|style| style.name));
    columns.extend(["libFuzzer", "shrunk to", "proved minimum"]);
    format!("| {} | {} |\n|---|{}\n", builtin.name, columns.join(" | "), "--:|".repeat(columns.len()))
}

fn cells(case: &Case) -> usize {
    case.input.as_ref().map_or(0, Input::cells)
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

impl Mutants {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let binaries = if self.fuzzed > 0 {
            Some(fuzz_build::build(crate::tools::checkout(), self.sanitizer, false)?)
        } else {
            None
        };
        let mut total = Score::default();
        for builtin in one_or_all(self.puzzle) {
            let (table, score) = self.score(builtin, binaries.as_deref())?;
            println!("{table}");
            total.mistakes += score.mistakes;
            total.by_stored += score.by_stored;
            total.by_others += score.by_others;
        }
        let Score { mistakes, by_stored, by_others } = total;
        println!(
            "Each number is the grid that first kills the mistake; - means that none did within the budget."
        );
        println!(
            "Of {mistakes} known mistakes, the stored cases kill {by_stored}, and the other sources together {by_others}."
        );
        Ok(Status::faulty_if(by_stored < mistakes))
    }

    fn enumerated_cases(&self, puzzle: &Puzzle) -> impl Iterator<Item = Case> {
        let inputs = puzzle.schema.enumerable_sizes().flat_map(|size| puzzle.schema.inputs_of_size(size));
        inputs.take(self.enumerated).map(|input| puzzle.case(input))
    }

    fn generated_cases(&self, puzzle: &Puzzle, style: Style) -> impl Iterator<Item = Case> {
        let count = if style.name == Style::CLIMB { self.generated / CLIMB_DIVISOR } else { self.generated };
        let mut random = Random::new(1);
        (0..count).filter_map(move |turn| {
            let input = puzzle.generate_in(style, SIDES[turn % SIDES.len()], &mut random)?;
            Some(puzzle.case(input))
        })
    }

    /// The puzzle's table, and its score.
    fn score(&self, builtin: &'static Builtin, binaries: Option<&Path>) -> anyhow::Result<(String, Score)> {
        let puzzle = Checkout::puzzle_with_cases(builtin)?;
        let subjects: Vec<_> = builtin.mistakes.iter().map(|mistake| builtin.mistaken(mistake)).collect();
        let styles = puzzle.styles();
        let progress = Progress::new(subjects.len() as u64, "mistakes");
        progress.show(0, builtin.name);
        let stored = kills(builtin, &subjects, puzzle.stored_cases().into_iter());
        let enumerated = kills(builtin, &subjects, self.enumerated_cases(&puzzle));
        let mut generated = Vec::new();
        for &style in &styles {
            generated.push(kills(builtin, &subjects, self.generated_cases(&puzzle, style)));
        }

        let mut table = table_head(builtin, &styles);
        let mut by_others = 0;
        for (index, mistake) in builtin.mistakes.iter().enumerate() {
            progress.show(index as u64, builtin.name);
            let fuzzed = match binaries {
                Some(folder) => runs_to_find(folder, builtin, mistake.name, self.fuzzed)?,
                None => None,
            };
            let generated_kills = generated.iter().filter_map(|kills| kills[index].as_ref());
            let largest = generated_kills.map(|kill| &kill.case).max_by_key(|case| cells(case));
            let shrunk = largest.and_then(|start| shrink_unaided(builtin, subjects[index].as_ref(), start));
            let minimum = enumerated[index].as_ref().map(|kill| cells(&kill.case));

            let mut row = Vec::new();
            for kills in [&stored, &enumerated].into_iter().chain(&generated) {
                row.push(or_dash(kills[index].as_ref().map(|kill| kill.number)));
            }
            row.extend([or_dash(fuzzed), or_dash(shrunk), or_dash(minimum)]);
            writeln!(table, "| {} | {} |", mistake.name, row.join(" | "))?;
            if largest.is_some() || minimum.is_some() || fuzzed.is_some() {
                by_others += 1;
            }
        }
        let by_stored = stored.iter().flatten().count();
        Ok((table, Score { mistakes: subjects.len(), by_stored, by_others }))
    }
}

/// The executions after which libFuzzer, from an empty corpus, finds a planted mistake.
fn runs_to_find(
    binaries: &Path,
    builtin: &'static Builtin,
    mistake: &str,
    most: u64,
) -> anyhow::Result<Option<u64>> {
    let artifacts = tempfile::tempdir()?;
    let mut command = Command::new(binaries.join(Target::of_grids(builtin).to_string()));
    engine::add_defaults(&mut command, None, artifacts.path());
    command
        .args(["-seed=1", &format!("-runs={most}")])
        .env(PLANT_VARIABLE, format!("{}/{mistake}", builtin.name));
    let engine::Ended { is_well, pulse } = engine::run(&mut command, |_| Ok(true))?;
    ensure!(is_well || pulse.has_failed(), "libFuzzer failed:\n{}", pulse.tail());
    if pulse.has_failed() { Ok(Some(pulse.executions)) } else { Ok(None) }
}

/// The cells after a hunt's share of shrinking, but without the stored cases, which hold the minimums.
fn shrink_unaided(builtin: &'static Builtin, subject: &dyn Subject, start: &Case) -> Option<usize> {
    let mut puzzle = builtin.to_puzzle();
    puzzle.expertise = Expertise::default();
    let shrunk = Tester::new(&puzzle, subject).shrink(start.clone(), Effort::of_runs(SHRINK_RUNS))?;
    Some(cells(&shrunk.fault.case))
}
