//! The folder after `--out`.

use std::cmp::Reverse;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use gridiff_harness::check::{Case, Fault, Puzzle};
use gridiff_harness::draw::{Picture, svg};
use gridiff_harness::files::{file_name, list_folder, write_new_file};
use gridiff_harness::input::Sizes;
use gridiff_harness::search::Finding;
use gridiff_runner::problem::{OwnTests, Problem};

/// A larger picture would take seconds to draw, and no viewer would open it.
const MOST_DRAWN_CELLS: usize = 100_000;

/// What comes before the number in a saved file's name.
fn prefix(puzzle: &Puzzle) -> String {
    puzzle.name.replace(|letter: char| !letter.is_alphanumeric(), "-") + "-"
}

/// What earlier hunts have saved.
#[derive(Default)]
pub(super) struct SavedCases {
    /// Newest first.
    pub(super) cases: Vec<Case>,
    /// On the files that cannot be read.
    pub(super) notes: Vec<String>,
}

impl SavedCases {
    /// The folder may hold other puzzles' inputs too, so only a file with this puzzle's name gets a note.
    pub(super) fn load(problem: &Problem, folder: &Path) -> anyhow::Result<Self> {
        ensure!(folder.is_dir() || !folder.exists(), "--out {}: this is not a folder", folder.display());
        let prefix = prefix(&problem.puzzle);
        let has_its_name = |path: &Path| file_name(path).starts_with(&prefix);
        let mut paths = list_folder(folder)?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        // An inferred schema accepts nearly any text, so take only the files with its name.
        if problem.puzzle.narrow_schema.is_some() && problem.puzzle.validator.is_none() {
            paths.retain(|path| has_its_name(path));
        }
        paths.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok())
        });
        let mut saved = Self::default();
        for path in &paths {
            match read_case(problem, path) {
                Ok(case) => saved.cases.push(case),
                Err(error) if has_its_name(path) => {
                    saved.notes.push(format!("A saved input is left out: {}: {error:#}", path.display()));
                }
                Err(_) => {}
            }
        }
        Ok(saved)
    }
}

fn read_case(problem: &Problem, path: &Path) -> anyhow::Result<Case> {
    problem.read(File::open(path)?, Sizes::Judge)
}

/// One of the files of a fault.
struct FaultFile {
    extension: &'static str,
    text: String,
}

impl FaultFile {
    fn is_absent_or_same(&self, stem: &Path) -> bool {
        let path = stem.with_extension(self.extension);
        !path.exists() || std::fs::read(path).is_ok_and(|present| present == self.text.as_bytes())
    }
}

/// Adds each finding to a tool's tests, and returns where each is.
pub(super) fn save_as_tests(findings: &[Finding], place: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let add = |Finding { fault, .. }: &Finding| {
        OwnTests::add_to(place, &fault.case.text, fault.expected.as_deref())
    };
    findings.iter().map(add).collect()
}

/// Returns the path of each finding's input.
pub(super) fn save(puzzle: &Puzzle, findings: &[Finding], folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for finding in findings {
        let files = files_of(puzzle, &finding.fault);
        let stem = free_stem(puzzle, &files, folder);
        for file in &files {
            write_new_file(&stem.with_extension(file.extension), &file.text)?;
        }
        inputs.push(stem.with_extension("in"));
    }
    Ok(inputs)
}

fn files_of(puzzle: &Puzzle, fault: &Fault) -> Vec<FaultFile> {
    let mut files = Vec::new();
    if let Some(answer) = &fault.expected {
        files.push(FaultFile { extension: "ans", text: format!("{answer}\n") });
    }
    files.push(FaultFile { extension: "in", text: fault.case.text.clone() });
    let pictures = match &fault.case.input {
        Some(input) if input.cells() <= MOST_DRAWN_CELLS => Picture::of_each(puzzle, input, |_| true),
        _ => vec![],
    };
    if !pictures.is_empty() {
        let caption = match &fault.expected {
            Some(answer) => format!("{}: the answer is {}", puzzle.name, crate::blame::excerpt(answer, 1)),
            None => puzzle.name.clone(),
        };
        files.push(FaultFile { extension: "svg", text: svg(&caption, &pictures) });
    }
    files
}

/// With the first number whose files are absent or the same, so that nothing is overwritten.
fn free_stem(puzzle: &Puzzle, files: &[FaultFile], folder: &Path) -> PathBuf {
    let mut number: u64 = 1;
    loop {
        let stem = folder.join(format!("{}{number}", prefix(puzzle)));
        if files.iter().all(|file| file.is_absent_or_same(&stem)) {
            return stem;
        }
        number += 1;
    }
}
