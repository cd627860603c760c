//! The harness through its public interface. One binary, since each would link for seconds.

mod codec;
mod conformance;
mod generate;
mod histories;
mod mistakes;
mod read;
mod shrink;
mod targets;
mod verdicts;

use gridiff_harness::{Grid, Puzzle, Sizes, builtin};

fn puzzle(name: &str) -> Puzzle {
    builtin(name).unwrap().puzzle()
}

fn grid(puzzle: &Puzzle, text: &str) -> Grid {
    puzzle.read(text.as_bytes(), Sizes::Judge).unwrap().grids()[0].clone()
}
