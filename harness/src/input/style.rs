//! Named ways to fill a grid.

use super::grid::Grid;
use super::grid_shape::GridShape;
use super::random::Random;

/// A way to fill a grid.
#[derive(Clone, Copy)]
pub struct Style {
    /// The name for `--style`.
    pub name: &'static str,
    /// What its grids are like.
    pub about: &'static str,
    /// Its share of the default style.
    pub weight: usize,
    /// May ignore fixed cells and quotas: those are seen to afterwards.
    pub paint: fn(&mut Canvas) -> Grid,
}

impl Style {
    /// The name of the default style, which picks one of the others.
    pub const MIXED: &str = "mixed";
    /// The name of the style that hill-climbs toward a large answer.
    pub const CLIMB: &str = "climb";
    pub(crate) const SNAKE: &str = "snake";
    /// The name of a puzzle's own style whose grids have a route.
    pub const PLANTED: &str = "planted";

    /// Whether it paints a grid without solving any. A climb solves hundreds.
    pub fn is_quick(&self) -> bool {
        ![Self::MIXED, Self::CLIMB].contains(&self.name)
    }

    /// Whether it paints a pattern, such as a snake. These are the quick styles that the default does not mix in.
    pub(crate) fn is_regular(&self) -> bool {
        self.weight == 0 && self.is_quick()
    }
}

/// What a style paints with.
pub struct Canvas<'a> {
    pub shape: &'a GridShape,
    /// The styles that it may mix.
    pub styles: &'a [Style],
    pub answerer: Answerer<'a>,
    pub layers: usize,
    /// In all layers, which are painted as one tall grid.
    pub rows: usize,
    pub cols: usize,
    pub random: &'a mut Random,
}

/// Tells a style a grid's answer, or `None` if it has none.
#[derive(Clone, Copy)]
pub struct Answerer<'a> {
    pub answer: &'a dyn Fn(&Grid) -> Option<i64>,
    /// Whether it takes microseconds, and no process.
    pub is_cheap: bool,
}

impl Answerer<'_> {
    /// For grids that are made without asking the reference.
    pub(crate) const NONE: Self = Self { answer: &|_| None, is_cheap: false };
}
