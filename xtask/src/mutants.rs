//! `cargo xtask mutants`: how soon each source of grids kills each known mistake.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::ensure;
use gridiff_campaign::fuzz::engine;
use gridiff_campaign::{Progress, Sanitizer, Status};
use gridiff_harness::check::{Case, Expertise, Outcome, Subject, Tester};
use gridiff_harness::input::{Input, Random};
use gridiff_harness::search::Effort;
use gridiff_puzzles::histories::{PLANT_VARIABLE, Target};
use gridiff_puzzles::{BUILTINS, Builtin};

use crate::project::{Checkout, fuzz_build};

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

/// The first case that kills a mistake, and its number from 1.
type Kill = Option<(usize, Case)>;

/// For each subject, its first kill among the cases.
fn kills(builtin: &Builtin, subjects: &[Box<dyn Subject>], cases: impl Iterator<Item = Case>) -> Vec<Kill> {
    let mut kills: Vec<Kill> = vec![None; subjects.len()];
    for (index, case) in cases.enumerate() {
        let right = Outcome::Printed(builtin.reference_answer(&case.text).to_string());
        for (subject, kill) in subjects.iter().zip(&mut kills).filter(|(_, kill)| kill.is_none()) {
            *kill = (subject.run(&case.text) != right).then(|| (index + 1, case.clone()));
        }
        if kills.iter().all(Option::is_some) {
            break;
        }
    }
    kills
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
        let mut total = [0; 3];
        for builtin in self.puzzle.map_or(BUILTINS.to_vec(), |puzzle| vec![puzzle]) {
            let (table, score) = self.score(builtin, binaries.as_deref())?;
            println!("{table}");
            total = [0, 1, 2].map(|index| total[index] + score[index]);
        }
        let [mistakes, by_stored, by_others] = total;
        println!(
            "Each number is the grid that first kills the mistake; - means that none did within the budget."
        );
        println!(
            "Of {mistakes} known mistakes, the stored cases kill {by_stored}, and the other sources together {by_others}."
        );
        Ok(Status::faulty_if(by_stored < mistakes))
    }

    /// The puzzle's table; and its mistakes, those that stored cases kill, and those that other sources do.
    fn score(
        &self,
        builtin: &'static Builtin,
        binaries: Option<&Path>,
    ) -> anyhow::Result<(String, [usize; 3])> {
        let puzzle = Checkout::puzzle_with_cases(builtin)?;
        let subjects: Vec<_> = builtin.mistakes.iter().map(|mistake| builtin.mistaken(mistake)).collect();
        let (styles, progress) = (puzzle.styles(), Progress::new(subjects.len() as u64, "mistakes"));
        progress.show(0, builtin.name);
        let stored = kills(builtin, &subjects, puzzle.stored_cases().into_iter());
        let inputs = puzzle.schema.enumerable_sizes().flat_map(|size| puzzle.schema.inputs_of_size(size));
        let enumerated =
            kills(builtin, &subjects, inputs.take(self.enumerated).map(|input| puzzle.case(input)));
        let in_style = |style: &gridiff_harness::input::Style| {
            // A climb costs a thousand solves.
            let (count, mut random) = (
                if style.name == gridiff_harness::input::Style::CLIMB {
                    self.generated / 25
                } else {
                    self.generated
                },
                Random::new(1),
            );
            let inputs = (0..count)
                .filter_map(|turn| puzzle.generate_in(*style, [4, 8, 12, 24][turn % 4], &mut random));
            kills(builtin, &subjects, inputs.map(|input| puzzle.case(input)))
        };
        let generated: Vec<_> = styles.iter().map(in_style).collect();

        let names: Vec<_> = styles.iter().map(|style| style.name).collect();
        let mut table = format!(
            "| {} | stored | enumerated | {} | libFuzzer | shrunk to | proved minimum |\n",
            builtin.name,
            names.join(" | ")
        );
        writeln!(table, "|---|{}", "--:|".repeat(names.len() + 5))?;
        let mut by_others = 0;
        for (index, mistake) in builtin.mistakes.iter().enumerate() {
            progress.show(index as u64, builtin.name);
            let fuzzed = match binaries {
                Some(folder) => runs_to_find(folder, builtin, mistake.name, self.fuzzed)?,
                None => None,
            };
            let start = generated
                .iter()
                .filter_map(|kills| kills[index].as_ref())
                .map(|kill| &kill.1)
                .max_by_key(|case| cells(case));
            let shrunk = start.and_then(|start| shrink_unaided(builtin, subjects[index].as_ref(), start));
            let counts = [&stored, &enumerated]
                .into_iter()
                .chain(&generated)
                .map(|kills| or_dash(kills[index].as_ref().map(|kill| kill.0)));
            let minimum = enumerated[index].as_ref().map(|kill| cells(&kill.1));
            let row: Vec<_> = counts.chain([or_dash(fuzzed), or_dash(shrunk), or_dash(minimum)]).collect();
            writeln!(table, "| {} | {} |", mistake.name, row.join(" | "))?;
            by_others += usize::from(start.is_some() || minimum.is_some() || fuzzed.is_some());
        }
        Ok((table, [subjects.len(), stored.iter().flatten().count(), by_others]))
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
    Ok(pulse.has_failed().then_some(pulse.executions))
}

/// The cells after a hunt's share of shrinking, but without the stored cases, which hold the minimums.
fn shrink_unaided(builtin: &'static Builtin, subject: &dyn Subject, start: &Case) -> Option<usize> {
    let mut puzzle = builtin.to_puzzle();
    puzzle.expertise = Expertise::default();
    Tester::new(&puzzle, subject)
        .shrink(start.clone(), Effort::of_runs(25_000))
        .map(|shrunk| cells(&shrunk.fault.case))
}
