//! The built-in puzzles through their public interface. One binary, since each would link for seconds.

mod conformance;
mod generate;
mod golden_bytes;
mod histories;
mod mistakes;
mod read;
mod shrink;
mod targets;

use std::path::Path;

use gridiff_harness::check::{Case, Puzzle};
use gridiff_harness::input::Sizes;
use gridiff_puzzles::builtin;

/// With the cases of `corpus/`.
fn puzzle(name: &str) -> Puzzle<'static> {
    builtin(name).unwrap().to_puzzle_in(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus"))).unwrap()
}

fn case(puzzle: &Puzzle, text: &str) -> Case {
    puzzle.case(puzzle.read(text.as_bytes(), Sizes::Judge).unwrap())
}

#[test]
#[should_panic = "the number of columns = 4\n    the grid = [\"0110\"]\nexpected:\n    -1\n"]
fn a_diff_of_a_built_in_puzzle_brings_its_reference() {
    let folder = tempfile::tempdir().unwrap();
    let straight = |rows: usize, cols: usize, _: Vec<Vec<u8>>| rows + cols - 1;
    gridiff_puzzles::diff("wall").cases_in(folder.path()).solver("straight", straight).test();
}
