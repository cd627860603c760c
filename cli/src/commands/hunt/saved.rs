//! The folder after `--out`.

use std::cmp::Reverse;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_harness::check::{Case, Puzzle};
use gridiff_harness::draw::{Picture, svg};
use gridiff_harness::files::{file_name, list_folder, write_new_file};
use gridiff_harness::input::Sizes;
use gridiff_harness::search::Finding;
use gridiff_runner::problem::Problem;

/// A larger picture would take seconds to draw, and no viewer would open it.
const MOST_DRAWN_CELLS: usize = 100_000;

/// What comes before the number in a saved file's name.
fn prefix(puzzle: &Puzzle) -> String {
    puzzle.name.replace(|letter: char| !letter.is_alphanumeric(), "-") + "-"
}

/// The folder's inputs of this puzzle, newest first. It may hold other puzzles' too, so only a file
/// with this puzzle's name gets a note if it cannot be read.
pub(super) fn load(problem: &Problem, folder: &Path, notes: &mut Vec<String>) -> anyhow::Result<Vec<Case>> {
    ensure!(folder.is_dir() || !folder.exists(), "--out {}: this is not a folder", folder.display());
    let mut paths = list_folder(folder)?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    // A folder without a validator accepts any text, so take only the files with its name.
    if problem.tests.is_some() && problem.puzzle.validator.is_none() {
        paths.retain(|path| file_name(path).starts_with(&prefix(&problem.puzzle)));
    }
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()));
    let mut cases = Vec::new();
    for path in &paths {
        let read = || problem.read(File::open(path)?, Sizes::Judge);
        match read().with_context(|| path.display().to_string()) {
            Ok(case) => cases.push(case),
            Err(error) if file_name(path).starts_with(&prefix(&problem.puzzle)) => {
                notes.push(format!("A saved input is left out: {error:#}"))
            }
            Err(_) => {}
        }
    }
    Ok(cases)
}

/// Each finding takes the first number whose files are absent or the same, so nothing is overwritten.
pub(super) fn save(puzzle: &Puzzle, findings: &[Finding], folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let save_one = |finding: &Finding| {
        let fault = &finding.fault;
        let drawn = fault.case.input.iter().filter(|input| input.cells() <= MOST_DRAWN_CELLS);
        let pictures: Vec<_> = drawn.flat_map(|input| Picture::of_each(puzzle, input, |_| true)).collect();
        let caption = format!("{}: the answer is {}", puzzle.name, crate::blame::excerpt(&fault.expected, 1));
        let mut files = vec![("ans", format!("{}\n", fault.expected)), ("in", fault.case.text.clone())];
        files.extend((!pictures.is_empty()).then(|| ("svg", svg(&caption, &pictures))));

        let stem = |number| folder.join(format!("{}{number}", prefix(puzzle)));
        let is_free_or_same = |stem: &PathBuf| {
            files.iter().all(|(extension, text)| {
                let path = stem.with_extension(extension);
                !path.exists() || std::fs::read(path).is_ok_and(|present| present == text.as_bytes())
            })
        };
        let stem = (1..u64::MAX).map(stem).find(is_free_or_same).expect("numbers do not run out");
        files
            .iter()
            .try_for_each(|(extension, text)| write_new_file(&stem.with_extension(extension), text))?;
        Ok(stem)
    };
    findings.iter().map(save_one).collect()
}
