//! The grids on which the solvers are timed: our own, and a judge's tests.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridiff_harness::input::{Random, Style};
use gridiff_puzzles::{Builtin, builtin};

use super::peers;
use crate::tools;

/// The puzzles whose grids are large enough to time.
pub(super) const PUZZLES: [&str; 3] = ["dream", "gravity", "wall"];

pub(super) struct Workload {
    pub(super) puzzle: &'static str,
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) answer: String,
    /// It has at least half as many cells as the judge allows.
    pub(super) is_full_size: bool,
    /// The same shape with ten times the cells.
    pub(super) larger: Option<PathBuf>,
}

impl Workload {
    /// One of our own grids, which the reference answers.
    pub(super) fn of(builtin: &Builtin, path: &Path, larger: Option<PathBuf>) -> anyhow::Result<Self> {
        Ok(Self {
            puzzle: builtin.name,
            name: tools::file_name(&path.with_extension("")),
            path: path.into(),
            answer: builtin.reference_answer(&tools::read_text(path)?).to_string(),
            is_full_size: true,
            larger,
        })
    }
}

fn largest_sides(builtin: &Builtin) -> (usize, usize) {
    let shape = builtin.grid_shape();
    (*shape.rows.end(), *shape.cols.end())
}

/// The grids of `workloads.py`, and for a puzzle that has none there, one of each of its styles.
pub(super) fn own(seed: u64, scratch: &Path) -> anyhow::Result<Vec<Workload>> {
    for scale in ["1", "10"] {
        let mut script = Command::new("python3");
        script.arg(peers::sources().join("workloads.py")).arg(scratch.join(scale));
        tools::output(script.args([&seed.to_string(), scale]))?;
    }
    let mut workloads = Vec::new();
    for path in tools::list_folder(&scratch.join("1"))? {
        let larger = scratch.join("10").join(tools::file_name(&path));
        workloads.push(Workload::of(peers::puzzle_of(&path)?, &path, Some(larger))?);
    }
    for builtin in PUZZLES.into_iter().filter_map(builtin) {
        if workloads.iter().any(|workload| workload.puzzle == builtin.name) {
            continue;
        }
        let puzzle = builtin.to_puzzle();
        for style in puzzle.styles().into_iter().filter(|style| style.name != Style::MIXED) {
            let input = puzzle.generate(style, largest_sides(builtin), &mut Random::new(seed));
            let path = scratch.join(format!("{}-{}.in", builtin.name, style.name));
            tools::write(&path, puzzle.write(&input.context("the largest grid has room")?))?;
            workloads.push(Workload::of(builtin, &path, None)?);
        }
    }
    Ok(workloads)
}

/// The tests in `folder`, which is named for a puzzle or holds folders that are.
pub(super) fn of_judge(folder: &Path) -> anyhow::Result<Vec<Workload>> {
    let mut workloads = Vec::new();
    for builtin in PUZZLES.into_iter().filter_map(builtin) {
        let is_its_own = tools::file_name(folder).contains(builtin.name);
        let mut inputs =
            tools::list_folder(&if is_its_own { folder.into() } else { folder.join(builtin.name) })?;
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        // So 10 comes after 9.
        inputs.sort_by_key(|path| path.as_os_str().len());
        for path in inputs {
            workloads.push(judges_test(builtin, path)?);
        }
    }
    ensure!(
        !workloads.is_empty(),
        "{} has no tests: they are named like dream/1.in, for {}",
        folder.display(),
        PUZZLES.join(", ")
    );
    Ok(workloads)
}

fn judges_test(builtin: &Builtin, path: PathBuf) -> anyhow::Result<Workload> {
    let answer =
        ["out", "ans"].map(|extension| path.with_extension(extension)).into_iter().find(|path| path.exists());
    let answer = answer.with_context(|| format!("{} has no .out or .ans beside it", path.display()))?;
    let sides =
        tools::read_text(&path)?.split_whitespace().take(2).map(str::parse).collect::<Result<Vec<f64>, _>>();
    let cells: f64 =
        sides.with_context(|| format!("{}: line 1 is not `N M`", path.display()))?.iter().product();
    let (rows, cols) = largest_sides(builtin);
    Ok(Workload {
        puzzle: builtin.name,
        name: format!("{}/{}", builtin.name, tools::file_name(&path)),
        answer: tools::read_text(&answer)?.trim().into(),
        is_full_size: 2.0 * cells >= (rows * cols) as f64,
        larger: None,
        path,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judges_tests_are_read_in_order_with_their_answers() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = || of_judge(folder.path()).err().unwrap().to_string();
        let write =
            |name: &str, text: &str| tools::write(&folder.path().join("gravity").join(name), text).unwrap();
        assert!(refusal().contains("has no tests"));
        write("10.in", "500 250\r\n");
        assert!(refusal().ends_with("10.in has no .out or .ans beside it"));
        write("10.out", "7\r\n");
        write("9.in", "500 249\n");
        write("9.ans", "-1\n");
        for folder in [folder.path(), &folder.path().join("gravity")] {
            let tests = of_judge(folder).unwrap();
            let read: Vec<_> =
                tests.iter().map(|test| (&*test.name, &*test.answer, test.is_full_size)).collect();
            assert_eq!(read, [("gravity/9.in", "-1", false), ("gravity/10.in", "7", true)]);
        }
    }
}
