//! What may be known about one problem beyond its schema and its reference. General code asks for the part that
//! it needs, and does without it where there is none.

use super::mistake::Mistake;
use super::route::Route;
use crate::input::{Grid, Style};

/// A solver that is written for reading, and so takes a grid.
pub(crate) type SolveGrid = fn(&Grid) -> i64;

/// Styles, known mistakes and the like. Only the built-in puzzles have any.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Expertise {
    /// Wrong solvers of the kinds that people write.
    pub mistakes: &'static [Mistake],
    /// For problem packages.
    pub statement: Option<Statement>,
    /// Generator styles of its own, which replace general ones of the same name.
    pub(crate) styles: &'static [Style],
    pub(crate) stored: Vec<&'static gridiff_corpus::Case>,
    /// A right solver that takes linear time and runs in this process. It is never a solver under test.
    pub(crate) second_solver: Option<SolveGrid>,
    pub(crate) routes: Option<&'static dyn Routes>,
}

/// What a problem package needs beside tests.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Statement {
    /// The problem's title.
    pub title: &'static str,
    /// The task in LaTeX, without the input's format.
    pub task: &'static str,
    /// A right solution in C++.
    pub solution: &'static str,
}

/// How to find and to draw routes.
pub(crate) trait Routes: Sync {
    fn find(&self, grid: &Grid) -> Option<Route>;

    /// What the arrows and marks mean.
    fn legend(&self) -> &'static str;
}
