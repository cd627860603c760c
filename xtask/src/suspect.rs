//! What a maintainer points at: a stored case, a fuzzer's artifact, or a grid file.

use std::path::Path;

use anyhow::{Context, bail};
use gridiff_harness::{BUILTINS, Builtin, Grid, Sizes, builtin};

use crate::fuzz::PARSE_TARGET;
use crate::store::Store;
use crate::tools;

/// libFuzzer starts an artifact's name with what it saw.
const ARTIFACT_PREFIXES: [&str; 6] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];

/// Something to run the solvers on.
pub(crate) enum Suspect {
    /// The grids that the file stands for. An artifact has two: bare and embedded.
    Grids(&'static Builtin, Vec<Grid>),
    /// An artifact of the `parse` target.
    Text(Vec<u8>),
}

/// The `--puzzle` argument.
pub(crate) fn puzzle_named(name: &str) -> Result<&'static Builtin, String> {
    builtin(name).ok_or_else(|| format!("no puzzle is named `{name}`"))
}

impl Suspect {
    /// A file, or else a case by its name, with or without puzzle and group before it.
    pub(crate) fn find(
        store: &Store,
        argument: &Path,
        puzzle: Option<&'static Builtin>,
    ) -> anyhow::Result<Self> {
        if argument.exists() {
            return Self::load(store, argument, puzzle);
        }
        let name = argument.to_string_lossy();
        let mut cases = store.cases();
        cases.retain(|case| {
            let names = [case.id(), format!("{}/{}", case.builtin.name, case.name), case.name.clone()];
            names.contains(&name.to_string()) && puzzle.is_none_or(|puzzle| puzzle.name == case.builtin.name)
        });
        match &cases[..] {
            [] => bail!("`{name}` is neither a file nor a case in corpus/"),
            [case] => Ok(Self::Grids(case.builtin, vec![case.grid()?])),
            _ => bail!(
                "`{name}` may be {}",
                cases.iter().map(|case| case.id()).collect::<Vec<_>>().join(" or ")
            ),
        }
    }

    pub(crate) fn load(store: &Store, path: &Path, puzzle: Option<&'static Builtin>) -> anyhow::Result<Self> {
        let (bytes, name) = (tools::read(path)?, tools::file_name(path));
        let folders: Vec<_> =
            std::path::absolute(path)?.ancestors().skip(1).take(2).map(tools::file_name).collect();
        let puzzle = puzzle.or_else(|| folders.iter().find_map(|folder| builtin(folder)));
        let is_named_by_hash = tools::is_sha1(&name);
        let is_from_fuzzer = path.extension().is_none()
            && (is_named_by_hash || ARTIFACT_PREFIXES.iter().any(|p| name.starts_with(p)));
        if folders[0] == PARSE_TARGET {
            return Ok(Self::Text(bytes));
        }
        let read = |builtin: &'static Builtin| {
            builtin
                .puzzle()
                .read(&bytes[..], Sizes::Judge)
                .map(|input| Self::Grids(builtin, input.grids().to_vec()))
        };
        let decode = |builtin: &'static Builtin| {
            anyhow::Ok(Self::Grids(builtin, store.lineup(builtin)?.decode(&bytes).to_vec()))
        };
        match puzzle {
            Some(builtin) if is_from_fuzzer => decode(builtin),
            None if is_from_fuzzer => {
                bail!("{} is not in its target's folder; name its puzzle with --puzzle", path.display())
            }
            // A renamed artifact shows by its control bytes, which no saved grid has but in UTF-16.
            Some(builtin) if read(builtin).is_err() && bytes.iter().any(|byte| (1..9).contains(byte)) => {
                decode(builtin)
            }
            Some(builtin) => read(builtin).with_context(|| path.display().to_string()),
            None => BUILTINS.iter().find_map(|builtin| read(builtin).ok()).with_context(|| {
                let errors = BUILTINS
                    .iter()
                    .filter_map(|builtin| Some(format!("\n  as {}: {}", builtin.name, read(builtin).err()?)));
                format!(
                    "{} is no puzzle's grid (a renamed artifact needs --puzzle):{}",
                    path.display(),
                    errors.collect::<String>()
                )
            }),
        }
    }
}

/// What the `parse` target says of these bytes.
pub(crate) fn text_complaint(bytes: &[u8]) -> Option<String> {
    BUILTINS.iter().find_map(|builtin| gridiff_harness::Lineup::new(builtin).fuzz_text(bytes).err())
}
