//! A user's crate as a project. Each fuzz target is one `Diff`, and is known by the target's name.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use gridiff_campaign::artifact::{folders, is_from_fuzzer};
use gridiff_campaign::{
    Build, Cases, Doors, Fuzzers, Project, Sanitizer, Solvers, Specimen, StoredCase, Target, Workspace, tools,
};
use gridiff_harness::diff::CASES_ROOT_VARIABLE;
use gridiff_harness::diff::is_case_snapshot;
use gridiff_harness::diff::questions::{CaseInputs, ListCases, ReadCase, SaveCase, SnapshotCase};
use gridiff_harness::files::file_stem;
use gridiff_harness::history::History;
use gridiff_harness::worker::Launch;

use crate::build::{Builder, named_packages};
use crate::metadata::Metadata;
use crate::scan;

/// The sanitizer gets a fifth of the time.
const WEIGHT: f64 = 4.0;
const SANITIZED_WEIGHT: f64 = 1.0;

pub(crate) struct OwnCrate {
    workspace: Workspace,
    names: Vec<String>,
    sources: Vec<(PathBuf, String)>,
    builder: Builder,
    doors: Doors,
}

impl OwnCrate {
    pub(crate) fn open(workspace: Workspace) -> anyhow::Result<Self> {
        let fuzz_folder = workspace.checkout.join("fuzz");
        ensure!(
            fuzz_folder.join("Cargo.toml").exists(),
            "this crate has no fuzz targets; `cargo gridiff init` writes them"
        );
        let metadata = Metadata::with_dependencies(&fuzz_folder)?;
        let fuzz_crate = metadata.package_in(&fuzz_folder)?;
        let mut names = Vec::new();
        for program in fuzz_crate.targets_of("bin") {
            if scan::is_gridiff_target(&tools::read_text(&program.src_path)?) {
                names.push(program.name.clone());
            }
        }
        ensure!(
            !names.is_empty(),
            "no fuzz target of this crate is gridiff's; `cargo gridiff init` writes them"
        );
        let mut sources = Vec::new();
        for package in named_packages(&metadata, fuzz_crate) {
            if let Some(folder) = package.library().and_then(|library| library.src_path.parent()) {
                let top = if package.folder() == workspace.checkout {
                    Path::new("")
                } else {
                    package.name.as_ref()
                };
                let prefix = top.join(folder.strip_prefix(package.folder()).unwrap_or(folder)).join("");
                sources.push((folder.into(), prefix.display().to_string()));
            }
        }
        let builder = Builder::new(&metadata, fuzz_crate, names.clone())?;
        Ok(Self { workspace, names, sources, builder, doors: Doors::default() })
    }

    /// What tells a `Diff` where its cases are.
    fn environment(&self) -> [(String, OsString); 2] {
        let manifest_folder = self.workspace.checkout.join("fuzz");
        [
            ("CARGO_MANIFEST_DIR".into(), manifest_folder.into()),
            (CASES_ROOT_VARIABLE.into(), self.workspace.path("").into()),
        ]
    }

    /// The folder of a `Diff`'s cases, and their `.in` files.
    fn list_cases(&self, diff: &str) -> anyhow::Result<(PathBuf, Vec<PathBuf>)> {
        self.doors.ask(self, diff, &ListCases {})
    }

    fn stored_case(&self, diff: &str, path: &Path) -> StoredCase {
        let name = file_stem(path);
        StoredCase {
            diff: diff.into(),
            id: format!("{diff}/{name}"),
            name,
            path: path.into(),
            is_for_coverage: false,
        }
    }

    fn read(&self, diff: &str, file: &Path) -> anyhow::Result<Specimen> {
        let CaseInputs { history, needs_sanitizer } =
            self.doors.ask(self, diff, &ReadCase { path: std::path::absolute(file)? })?;
        Ok(Specimen { diff: diff.into(), history, needs_sanitizer })
    }

    /// A target by its own name, or by that of its function.
    fn named(&self, name: &str) -> anyhow::Result<&String> {
        if let Some(found) = self.names.iter().find(|own| own.replace('_', "-") == name.replace('_', "-")) {
            return Ok(found);
        }
        bail!("no target is named `{name}`; there are {}", self.names.join(", "))
    }

    /// The target that keeps its cases in that folder.
    fn keeper_of(&self, folder: &Path) -> anyhow::Result<Option<&String>> {
        for name in &self.names {
            if is_same_folder(&self.list_cases(name)?.0, folder) {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The folders in `tests/cases/` that have cases, whether or not a target reads them.
    fn folders_with_cases(&self) -> anyhow::Result<Vec<PathBuf>> {
        let is_case = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "in");
        let mut found = Vec::new();
        for folder in tools::list_folder(&self.workspace.path("tests/cases"))? {
            if folder.is_dir() && tools::list_folder(&folder)?.iter().any(is_case) {
                found.push(folder);
            }
        }
        Ok(found)
    }

    fn owner_of(&self, file: &Path) -> anyhow::Result<&String> {
        let real_file = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        let folder = real_file.with_file_name("");
        if let Some(keeper) = self.keeper_of(&folder)? {
            return Ok(keeper);
        }
        if let Some(stray) = self.folders_with_cases()?.iter().find(|found| is_same_folder(found, &folder)) {
            bail!(note_on_stray(stray));
        }
        if let [only] = &self.names[..] {
            return Ok(only);
        }
        if let Some(named) = folders(file).first().and_then(|folder| self.named(folder).ok()) {
            return Ok(named);
        }
        bail!(
            "{} is in no target's folder; name one of {} with --target",
            file.display(),
            self.names.join(", ")
        )
    }
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn note_on_stray(folder: &Path) -> String {
    format!(
        "{} has cases that no fuzz target reads. If their `Diff` was renamed, rename the folder too. If it has no \
         target, return it from a `pub fn` at the top of its test, and run `cargo gridiff init`.",
        tools::shown(folder)
    )
}

impl Project for OwnCrate {
    fn workspace(&self) -> &Workspace {
        &self.workspace
    }
}

impl Fuzzers for OwnCrate {
    fn targets(&self, named: Option<&str>) -> anyhow::Result<Vec<Target>> {
        let names = match named {
            Some(name) => vec![self.named(name)?.clone()],
            None => self.names.clone(),
        };
        let target = |name: String| Target {
            diffs: vec![name.clone()],
            name,
            weight: WEIGHT,
            sanitized_weight: Some(SANITIZED_WEIGHT),
            max_len: None,
        };
        Ok(names.into_iter().map(target).collect())
    }

    fn build_fuzzers(&self, sanitizer: Sanitizer, is_quiet: bool) -> anyhow::Result<()> {
        self.builder.build(sanitizer.into(), is_quiet)
    }

    fn fuzzer(&self, target: &Target, sanitizer: Sanitizer) -> anyhow::Result<Command> {
        let mut command = Command::new(self.builder.program(&target.name, sanitizer.into()));
        command.current_dir(&self.workspace.checkout).envs(self.environment());
        Ok(command)
    }

    /// A target's mutator brings in the stored cases and the examples itself.
    fn seeds(&self, _: &Target) -> anyhow::Result<Vec<Vec<u8>>> {
        Ok(Vec::new())
    }

    fn decode(&self, target: &Target, inputs: &[Vec<u8>]) -> anyhow::Result<Vec<Specimen>> {
        Ok(inputs.iter().map(|bytes| Specimen::new(&target.name, History::of_one(&**bytes))).collect())
    }

    fn sources(&self) -> Vec<(PathBuf, String)> {
        self.sources.clone()
    }
}

impl Solvers for OwnCrate {
    fn launch(&self, diff: &str, build: Build) -> anyhow::Result<Launch> {
        self.builder.build(build, build != Build::Plain)?;
        Ok(Launch {
            env: self.environment().into(),
            folder: Some(self.workspace.checkout.clone()),
            is_sanitized: build == Build::Sanitized,
            ..Launch::of_fuzz_target(self.builder.program(diff, build))
        })
    }

    fn may_keep_state(&self) -> bool {
        true
    }

    fn artifact_folders(&self) -> Vec<String> {
        self.names.clone()
    }

    fn specimens(&self, file: &Path, given: Option<&str>) -> anyhow::Result<Vec<Specimen>> {
        let diff = match given {
            Some(name) => self.named(name)?,
            None => self.owner_of(file)?,
        };
        if is_from_fuzzer(file) {
            return Ok(vec![Specimen::new(diff, History::of_one(tools::read(file)?))]);
        }
        Ok(vec![self.read(diff, file)?])
    }
}

impl Cases for OwnCrate {
    fn cases(&self) -> anyhow::Result<Vec<StoredCase>> {
        let mut cases = Vec::new();
        for diff in &self.names {
            cases.extend(self.list_cases(diff)?.1.iter().map(|path| self.stored_case(diff, path)));
        }
        Ok(cases)
    }

    fn notes_on_stray_cases(&self) -> anyhow::Result<Vec<String>> {
        let mut notes = Vec::new();
        for folder in self.folders_with_cases()? {
            if self.keeper_of(&folder)?.is_none() {
                notes.push(note_on_stray(&folder));
            }
        }
        Ok(notes)
    }

    fn read_case(&self, case: &StoredCase) -> anyhow::Result<Specimen> {
        self.read(&case.diff, &case.path)
    }

    fn create_case(&self, name: &str, specimen: &Specimen) -> anyhow::Result<StoredCase> {
        let case =
            CaseInputs { history: specimen.history.clone(), needs_sanitizer: specimen.needs_sanitizer };
        let path = self.doors.ask(self, &specimen.diff, &SaveCase { name: name.into(), case })?;
        Ok(self.stored_case(&specimen.diff, &path))
    }

    fn snapshot(&self, case: &StoredCase) -> anyhow::Result<Option<(PathBuf, String)>> {
        let snapshot = self.doors.ask(self, &case.diff, &SnapshotCase { path: case.path.clone() })?;
        Ok(Some((case.path.with_extension("snap"), snapshot)))
    }

    /// `cases_in` may name a folder that has the user's other snapshots too.
    fn snapshot_files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut files = BTreeSet::new();
        for diff in &self.names {
            for path in tools::snapshots_in(&self.list_cases(diff)?.0)? {
                if is_case_snapshot(&String::from_utf8_lossy(&tools::read(&path)?)) {
                    files.insert(path);
                }
            }
        }
        Ok(Vec::from_iter(files))
    }

    fn generated_files(&self) -> anyhow::Result<BTreeMap<PathBuf, String>> {
        Ok(BTreeMap::new())
    }
}
