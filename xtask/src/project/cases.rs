//! The cases in `corpus/`: grids with their `.ans`, and histories.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_campaign::{Cases, Specimen, StoredCase};
use gridiff_harness::input::{Grid, Sizes};
use gridiff_puzzles::histories::{SolverSet, Target};
use gridiff_puzzles::{BUILTINS, GROUPS};

use super::checkout::Checkout;
use super::history_file::{self, HistoryFile};
use super::snapshot;
use crate::args::puzzle_named;
use crate::tools;

const GRID_EXTENSION: &str = "in";
const REGRESSIONS: &str = "regressions";
pub(crate) const COVERAGE: &str = "coverage";

fn stored(puzzle: &str, group: &str, path: PathBuf) -> StoredCase {
    let name = gridiff_harness::files::file_stem(&path);
    StoredCase {
        diff: puzzle.into(),
        id: format!("{puzzle}/{group}/{name}"),
        name,
        path,
        is_for_coverage: group == COVERAGE,
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

/// Its grid, unless it is a history.
pub(super) fn grid(case: &StoredCase) -> anyhow::Result<Option<Grid>> {
    if has_extension(&case.path, history_file::EXTENSION) {
        return Ok(None);
    }
    let puzzle = puzzle_named(&case.diff)?.to_puzzle();
    let text = tools::read(&case.path)?;
    let input = puzzle.read(&text[..], Sizes::Judge).with_context(|| tools::shown(&case.path))?;
    ensure!(puzzle.write(&input).as_bytes() == text, "{} is not clean judge text", tools::shown(&case.path));
    Ok(Some(input.all_grids()[0].clone()))
}

/// Writes a new case of that group with the reference's answers, as plain judge text if that can hold it.
pub(crate) fn create_in(
    checkout: &Checkout,
    group: &str,
    name: &str,
    specimen: &Specimen,
) -> anyhow::Result<StoredCase> {
    let builtin = puzzle_named(&specimen.diff)?;
    let set = SolverSet::new(builtin);
    let path =
        |extension| checkout.workspace.path(format!("corpus/{}/{group}/{name}.{extension}", builtin.name));
    for taken in [GRID_EXTENSION, history_file::EXTENSION].map(path) {
        ensure!(!taken.exists(), "{} holds another case; choose another --name", tools::shown(&taken));
    }
    let (path, text) = match set.as_grid(&specimen.history) {
        Some(grid) if !specimen.needs_sanitizer => {
            let text = set.write_grid(&grid);
            // The answer goes first: the `.in` makes the case.
            tools::write(&path("ans"), format!("{}\n", builtin.reference_answer(&text)))?;
            (path(GRID_EXTENSION), text)
        }
        _ => (path(history_file::EXTENSION), HistoryFile::of(specimen)?.text()?),
    };
    tools::write(&path, text)?;
    Ok(stored(builtin.name, group, path))
}

fn verify_answers(case: &StoredCase, set: &SolverSet) -> anyhow::Result<()> {
    if has_extension(&case.path, GRID_EXTENSION) {
        let stored = tools::read_text(&case.path.with_extension("ans"))?;
        let stored = stored.trim();
        let answer = set.builtin.reference_answer(&tools::read_text(&case.path)?);
        ensure!(stored == answer.to_string(), "the .ans file says {stored}, but the reference says {answer}");
        return Ok(());
    }
    let (specimen, answers) = HistoryFile::read(&case.path)?;
    let told = |answer: Option<i64>| answer.map_or("no answer".into(), |answer| answer.to_string());
    for (index, (feed, stored)) in specimen.history.feeds.iter().zip(answers).enumerate() {
        let number = index + 1;
        let answer = set.answer(feed);
        ensure!(
            stored == answer,
            "input {number} has {}, but the reference gives {}",
            told(stored),
            told(answer)
        );
    }
    Ok(())
}

impl Cases for Checkout {
    fn cases(&self) -> anyhow::Result<Vec<StoredCase>> {
        let mut cases = Vec::new();
        for builtin in BUILTINS {
            for group in GROUPS {
                let folder = self.workspace.path(format!("corpus/{}/{group}", builtin.name));
                for path in tools::list_folder(&folder)? {
                    if has_extension(&path, GRID_EXTENSION) || has_extension(&path, history_file::EXTENSION) {
                        cases.push(stored(builtin.name, group, path));
                    }
                }
            }
        }
        Ok(cases)
    }

    fn read_case(&self, case: &StoredCase) -> anyhow::Result<Specimen> {
        if let Some(grid) = grid(case)? {
            let set = SolverSet::new(puzzle_named(&case.diff)?);
            return Ok(Specimen::new(&case.diff, set.history_of([&grid])));
        }
        let (specimen, _) = HistoryFile::read(&case.path)?;
        let path = tools::shown(&case.path);
        ensure!(
            specimen.diff == case.diff,
            "{path} is for {}, but lies among {}'s cases",
            specimen.diff,
            case.diff
        );
        Ok(specimen)
    }

    fn create_case(&self, name: &str, specimen: &Specimen) -> anyhow::Result<StoredCase> {
        create_in(self, REGRESSIONS, name, specimen)
    }

    /// Coverage cases have none: nobody reads their drawings.
    fn snapshot(&self, case: &StoredCase) -> anyhow::Result<Option<(PathBuf, String)>> {
        let set = SolverSet::new(puzzle_named(&case.diff)?);
        let specimen = self.read_case(case)?;
        verify_answers(case, &set)?;
        if case.is_for_coverage {
            return Ok(None);
        }
        let path = self.snapshots().join(format!("{}.snap", case.id.replace('/', "__")));
        Ok(Some((path, snapshot::file(&set, &specimen, grid(case)?))))
    }

    fn snapshot_files(&self) -> anyhow::Result<Vec<PathBuf>> {
        tools::snapshots_in(&self.snapshots())
    }

    /// cargo-fuzz finds targets only by their `[[bin]]` tables, so these follow the registry.
    fn generated_files(&self) -> anyhow::Result<BTreeMap<PathBuf, String>> {
        const SOURCE: &str = "//! Written by `cargo xtask regen`.\n\n#![no_main]\n\n\
                              gridiff_harness::fuzz_target!(gridiff_fuzz::Fuzzer::new(env!(\"CARGO_BIN_NAME\")));\n";
        let mut files = BTreeMap::new();
        if self.workspace.root.is_some() {
            return Ok(files);
        }
        let folder = tools::checkout().join("fuzz");
        let present = tools::read_text(&folder.join("Cargo.toml"))?;
        let mut manifest = present.split("\n[[bin]]").next().unwrap_or_default().to_string();
        for target in Target::all() {
            manifest += &format!(
                "\n[[bin]]\nname = \"{target}\"\npath = \"fuzz_targets/{target}.rs\"\ntest = false\ndoc = false\n"
            );
            files.insert(folder.join(format!("fuzz_targets/{target}.rs")), SOURCE.into());
        }
        files.insert(folder.join("Cargo.toml"), manifest);
        Ok(files)
    }
}
