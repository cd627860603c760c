//! The puzzles' fuzz targets.

use std::path::PathBuf;
use std::process::Command;

use gridiff_campaign::{Cases, Fuzzers, Sanitizer, Specimen};
use gridiff_puzzles::histories::{Bytes, PLANT_VARIABLE, SolverSet, Target};
use gridiff_puzzles::{Builtin, builtin};

use super::checkout::Checkout;
use super::{cases, fuzz_build};
use crate::args::target_named;
use crate::tools;

// The targets' shares of the time.
const RECIPE_WEIGHT: f64 = 5.0;
const TEXT_WEIGHT: f64 = 1.0;
const USUAL_WEIGHT: f64 = 3.0;

/// The share of the time of a target's build with the sanitizer.
const SANITIZED_WEIGHT: f64 = 1.5;

/// As a campaign knows it. `only` limits `parse` to one puzzle.
pub(crate) fn described(target: Target, only: Option<&'static Builtin>) -> gridiff_campaign::Target {
    let weight = match target.bytes {
        Bytes::Recipe => RECIPE_WEIGHT,
        Bytes::Text => TEXT_WEIGHT,
        _ => USUAL_WEIGHT,
    };
    // Between them, these two reach every size and every way to cut a text.
    let is_sanitized = matches!(target.bytes, Bytes::Recipe | Bytes::History);
    gridiff_campaign::Target {
        name: target.to_string(),
        weight,
        sanitized_weight: if is_sanitized { Some(SANITIZED_WEIGHT) } else { None },
        max_len: Some(target.max_len()),
        diffs: target.puzzles(only).iter().map(|builtin| builtin.name.into()).collect(),
    }
}

/// The stored cases, and some generated inputs.
pub(crate) fn seeds_of(checkout: &Checkout, target: Target) -> anyhow::Result<Vec<Vec<u8>>> {
    let mut seeds = Vec::new();
    let all = checkout.cases()?;
    for builtin in target.puzzles(None) {
        let mut grids = Vec::new();
        for case in all.iter().filter(|case| case.diff == builtin.name) {
            grids.extend(cases::grid(case)?);
        }
        seeds.extend(target.seeds(&checkout.solver_set(builtin)?, &grids));
    }
    if target.bytes == Bytes::Text {
        for path in checkout.parse_seeds()? {
            seeds.push(tools::read(&path)?);
        }
    }
    Ok(seeds)
}

impl Fuzzers for Checkout {
    /// A puzzle's name stands for all targets that test it.
    fn targets(&self, named: Option<&str>) -> anyhow::Result<Vec<gridiff_campaign::Target>> {
        let Some(name) = named else {
            return Ok(Target::all().map(|target| described(target, None)).collect());
        };
        let named = target_named(name)?;
        let Target { bytes: Bytes::Grid, builtin: Some(puzzle), .. } = named else {
            let mut target = described(named, None);
            target.sanitized_weight = Some(SANITIZED_WEIGHT);
            return Ok(vec![target]);
        };
        let tests_puzzle = |target: &Target| target.builtin.is_none_or(|its| its.name == puzzle.name);
        Ok(Target::all().filter(tests_puzzle).map(|target| described(target, Some(puzzle))).collect())
    }

    fn build_fuzzers(&self, sanitizer: Sanitizer, is_quiet: bool) -> anyhow::Result<()> {
        fuzz_build::build(tools::checkout(), sanitizer, is_quiet)?;
        Ok(())
    }

    fn fuzzer(&self, target: &gridiff_campaign::Target, sanitizer: Sanitizer) -> anyhow::Result<Command> {
        let mut command =
            Command::new(fuzz_build::binaries(tools::checkout(), sanitizer)?.join(&target.name));
        command.env(PLANT_VARIABLE, self.workspace.planted().unwrap_or_default());
        let only_puzzle = if let [only] = &target.diffs[..] { only } else { "" };
        command.env(Target::PUZZLE_VARIABLE, only_puzzle);
        Ok(command)
    }

    fn seeds(&self, target: &gridiff_campaign::Target) -> anyhow::Result<Vec<Vec<u8>>> {
        seeds_of(self, target_named(&target.name)?)
    }

    fn decode(&self, target: &gridiff_campaign::Target, inputs: &[Vec<u8>]) -> anyhow::Result<Vec<Specimen>> {
        let layout = target_named(&target.name)?;
        let mut specimens = Vec::new();
        for builtin in target.diffs.iter().filter_map(|diff| builtin(diff)) {
            let set = SolverSet::new(builtin);
            for bytes in inputs {
                specimens.push(Specimen::new(builtin.name, layout.decode(&set, bytes)));
            }
        }
        Ok(specimens)
    }

    fn sources(&self) -> Vec<(PathBuf, String)> {
        vec![(tools::checkout().join("solvers/src"), String::new())]
    }
}
