//! Programs written against the first release. They keep to its names, and so test `compat` too.

mod codec;
mod conformance;
mod generate;
mod mistakes;
mod read;
mod shrink;

use gridiff_harness::{Grid, Puzzle, Sizes, builtin};

fn puzzle(name: &str) -> Puzzle {
    builtin(name).unwrap().puzzle()
}

fn grid(puzzle: &Puzzle, text: &str) -> Grid {
    puzzle.read(text.as_bytes(), Sizes::Judge).unwrap().grids()[0].clone()
}
