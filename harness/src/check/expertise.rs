//! What may be known about one problem beyond its schema and its reference. General code asks for the part that
//! it needs, and does without it where there is none.

use super::case::Case;
use super::mistake::Mistake;
use super::route::Route;
use crate::input::{Grid, Style};

/// A solver that is written for reading, and so takes a grid.
pub type SolveGrid = fn(&Grid) -> i64;

/// Styles, known mistakes and the like. Only the built-in puzzles have any.
#[derive(Clone, Default)]
pub struct Expertise {
    /// Wrong solvers of the kinds that people write.
    pub mistakes: &'static [Mistake],
    /// For problem packages.
    pub statement: Option<Statement>,
    /// Generator styles of its own, which replace general ones of the same name.
    pub styles: &'static [Style],
    /// The statement's own inputs.
    pub samples: Vec<Case>,
    /// A right solver that takes linear time and runs in this process. It is never a solver under test.
    pub second_solver: Option<SolveGrid>,
    pub routes: Option<&'static dyn Routes>,
}

/// What a problem package needs beside tests.
#[derive(Clone, Copy)]
pub struct Statement {
    /// The problem's title.
    pub title: &'static str,
    /// The task in LaTeX, without the input's format.
    pub task: &'static str,
    /// A right solution in C++.
    pub solution: &'static str,
}

/// How to find and to draw routes.
pub trait Routes: Sync {
    fn find(&self, grid: &Grid) -> Option<Route>;

    /// What the arrows and marks mean.
    fn legend(&self) -> &'static str;
}
