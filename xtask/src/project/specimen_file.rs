//! What a maintainer points at, as a history to run: a fuzzer's artifact, a grid file or a history file.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail};
use gridiff_campaign::Specimen;
use gridiff_campaign::artifact::{self, folders};
use gridiff_harness::input::{ReadError, Sizes};
use gridiff_puzzles::histories::{Bytes, SolverSet, Target};
use gridiff_puzzles::{BUILTINS, Builtin};

use super::history_file::{self, HistoryFile};
use crate::tools;

/// The control bytes between NUL and tab.
const CONTROL_BYTES: Range<u8> = 1..b'\t';

/// What the file stands for: one history, or for the raw text of `parse` one for each puzzle.
/// `given` says whose file it is, where neither its folder nor its text tells.
pub(super) fn load(path: &Path, given: Option<Target>) -> anyhow::Result<Vec<Specimen>> {
    if path.extension().is_some_and(|extension| extension == history_file::EXTENSION) {
        let (specimen, _) = HistoryFile::read(path)?;
        return Ok(vec![specimen]);
    }
    let bytes = tools::read(path)?;
    let is_from_fuzzer = artifact::is_from_fuzzer(path);
    match target_of(path, given) {
        Some(Target { bytes: Bytes::Grid, builtin: Some(builtin), .. }) if !is_from_fuzzer => {
            match read_grid(builtin, &bytes) {
                Ok(specimen) => Ok(vec![specimen]),
                // A renamed artifact shows by its control bytes, which no saved grid has but in UTF-16.
                Err(_) if bytes.iter().any(|byte| CONTROL_BYTES.contains(byte)) => {
                    Ok(decode(Target::of_grids(builtin), None, &bytes))
                }
                Err(error) => Err(error).with_context(|| path.display().to_string()),
            }
        }
        Some(target) => Ok(decode(target, given.and_then(|given| given.builtin), &bytes)),
        None if is_from_fuzzer => {
            bail!("{} is not in its target's folder; name its target with --puzzle", path.display())
        }
        None => Ok(vec![read_any_grid(path, &bytes)?]),
    }
}

fn target_of(path: &Path, given: Option<Target>) -> Option<Target> {
    let of_folder = folders(path).iter().take(2).find_map(|folder| Target::named(folder));
    match (given, of_folder) {
        // `--puzzle dream` names no byte layout, so a file in the folder of dream-history keeps that target's.
        (Some(given), Some(own)) if given.bytes == Bytes::Grid && own.bytes != Bytes::Grid => of_folder,
        (Some(_), _) => given,
        (None, _) => of_folder,
    }
}

fn decode(target: Target, only: Option<&'static Builtin>, bytes: &[u8]) -> Vec<Specimen> {
    let mut specimens = Vec::new();
    for builtin in target.puzzles(only) {
        specimens.push(Specimen::new(builtin.name, target.decode(&SolverSet::new(builtin), bytes)));
    }
    specimens
}

fn read_grid(builtin: &'static Builtin, text: &[u8]) -> Result<Specimen, ReadError> {
    let set = SolverSet::new(builtin);
    let input = set.puzzle.read(text, Sizes::Judge)?;
    Ok(Specimen::new(builtin.name, set.history_of(input.all_grids())))
}

/// As a grid of the first puzzle that takes it.
fn read_any_grid(path: &Path, text: &[u8]) -> anyhow::Result<Specimen> {
    let mut errors = String::new();
    for builtin in BUILTINS {
        match read_grid(builtin, text) {
            Ok(specimen) => return Ok(specimen),
            Err(error) => errors += &format!("\n  as {}: {error}", builtin.name),
        }
    }
    bail!("{} is no puzzle's grid (a renamed artifact needs --puzzle):{errors}", path.display())
}
