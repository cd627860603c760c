//! What a maintainer points at, as a history to run: a fuzzer's artifact, a grid file or a history file.

use std::path::Path;

use anyhow::{Context, bail};
use gridiff_harness::input::Sizes;
use gridiff_puzzles::histories::{Bytes, History, HistoryFault, SolverSet, Target};
use gridiff_puzzles::{BUILTINS, Builtin};

use crate::history_file::{self, HistoryFile};
use crate::replay::{Build, Care, Replayer};
use crate::store::Store;
use crate::tools;

/// libFuzzer starts an artifact's name with what it saw.
const ARTIFACT_PREFIXES: [&str; 6] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];

/// A history for one puzzle's solvers.
#[derive(Clone)]
pub(crate) struct Specimen {
    pub(crate) builtin: &'static Builtin,
    pub(crate) history: History,
    /// Whether it is known to fail only under the sanitizer.
    pub(crate) needs_sanitizer: bool,
}

/// Whether a fuzzer, `verify` or `crosscheck` wrote the file.
pub(crate) fn is_artifact(path: &Path) -> bool {
    ARTIFACT_PREFIXES.iter().any(|prefix| tools::file_name(path).starts_with(prefix))
        && (path.extension().is_none() || folders(path).nth(1).is_some_and(|folder| folder == "artifacts"))
}

/// Whether the file was written because something failed on it. A slow input on a busy machine is no failure.
pub(crate) fn records_failure(path: &Path) -> bool {
    is_artifact(path) && !tools::file_name(path).starts_with("slow-unit-")
}

/// The names of the file's folder, of the one above, and so on.
fn folders(path: &Path) -> impl Iterator<Item = String> {
    let path = std::path::absolute(path).unwrap_or(path.into());
    path.ancestors().skip(1).map(tools::file_name).collect::<Vec<_>>().into_iter()
}

impl Specimen {
    pub(crate) fn new(builtin: &'static Builtin, history: History) -> Self {
        Self { builtin, history, needs_sanitizer: false }
    }

    /// What the file stands for: one history, or for the raw text of `parse` one for each puzzle.
    /// `given` says whose file it is, where neither its folder nor its text tells.
    pub(crate) fn load(path: &Path, given: Option<Target>) -> anyhow::Result<Vec<Self>> {
        if path.extension().is_some_and(|extension| extension == history_file::EXTENSION) {
            return Ok(vec![HistoryFile::read(path)?.0]);
        }
        let (bytes, own) =
            (tools::read(path)?, folders(path).take(2).find_map(|folder| Target::named(&folder)));
        let decode = |target: Target, only| {
            let specimen = |builtin| Self::new(builtin, target.decode(&SolverSet::new(builtin), &bytes));
            Ok(target.puzzles(only).into_iter().map(specimen).collect())
        };
        let read = |builtin: &'static Builtin| {
            let set = SolverSet::new(builtin);
            set.puzzle
                .read(&bytes[..], Sizes::Judge)
                .map(|input| vec![Self::new(builtin, set.history_of(input.all_grids()))])
        };
        let is_from_fuzzer = is_artifact(path) || tools::is_sha1(&tools::file_name(path));
        // `--puzzle dream` names no byte layout, so a file in the folder of dream-history keeps that target's.
        let own_layout = own
            .filter(|own| own.bytes != Bytes::Grid && given.is_none_or(|given| given.bytes == Bytes::Grid));
        match own_layout.or(given).or(own) {
            Some(Target { bytes: Bytes::Grid, builtin: Some(builtin), .. }) if !is_from_fuzzer => {
                match read(builtin) {
                    // A renamed artifact shows by its control bytes, which no saved grid has but in UTF-16.
                    Err(_) if bytes.iter().any(|byte| (1..9).contains(byte)) => {
                        decode(Target::of_grids(builtin), None)
                    }
                    grid => grid.with_context(|| path.display().to_string()),
                }
            }
            Some(target) => decode(target, given.and_then(|given| given.builtin)),
            None if is_from_fuzzer => {
                bail!("{} is not in its target's folder; name its target with --puzzle", path.display())
            }
            None => BUILTINS.iter().find_map(|builtin| read(builtin).ok()).with_context(|| {
                let errors = BUILTINS
                    .iter()
                    .filter_map(|builtin| Some(format!("\n  as {}: {}", builtin.name, read(builtin).err()?)));
                let errors: String = errors.collect();
                format!("{} is no puzzle's grid (a renamed artifact needs --puzzle):{errors}", path.display())
            }),
        }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.history, self.needs_sanitizer) == (&other.history, other.needs_sanitizer)
    }

    /// Fails unless every solver is right, under the sanitizer too if that is needed.
    pub(crate) fn verify(&self, store: &Store) -> anyhow::Result<()> {
        for build in [Build::Plain].into_iter().chain(self.needs_sanitizer.then_some(Build::Sanitized)) {
            let replayer = Replayer::new(store, self.builtin, build)?;
            if let Some(failing) = self.examine(&replayer)? {
                let failing = replayer.isolate(failing)?;
                bail!("{}, on:\n{}", failing.failure.detail, replayer.set.describe(&failing.history));
            }
        }
        Ok(())
    }

    /// All that is asked of a stored case: the reference's judgement, and for a grid its embeddings too.
    pub(crate) fn examine(&self, replayer: &Replayer) -> anyhow::Result<Option<HistoryFault>> {
        match (replayer.failing(&self.history, Care::Confirming)?, replayer.set.as_grid(&self.history)) {
            (None, Some(grid)) => replayer.failing(&replayer.set.across_edges(&grid), Care::Quick),
            (failing, _) => Ok(failing),
        }
    }
}
