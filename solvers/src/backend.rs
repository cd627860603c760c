//! The ways in which a solver can be made to run.

use std::fmt;

use crate::arch::Isa;
use crate::header::Shape;

/// One way of parsing and searching. All give the same answers, on every solver.
///
/// The first of a solver's `backends()` is the one that it picks itself. The others let tests reach,
/// on any machine and with small grids, code that otherwise needs another processor or a huge input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend {
    pub(crate) isa: Isa,
    pub(crate) method: Method,
    always_narrow: bool,
}

/// How a puzzle that has both uses its search by words and its search by cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Whichever suits the frontier.
    Adaptive,
    Words,
    Cells,
    /// Each in turn, to test the hand-overs.
    Alternating,
}

impl Backend {
    pub(crate) const PORTABLE: Self =
        Self { isa: Isa::Portable, method: Method::Adaptive, always_narrow: false };
    pub(crate) const NARROW: Self = Self { always_narrow: true, ..Self::PORTABLE };

    pub(crate) fn best() -> Self {
        Self { isa: Isa::best(), ..Self::PORTABLE }
    }

    pub(crate) fn with(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Whether to use the puzzle's layout for tall, thin grids, on which a 64-bit word for each row
    /// would waste most of a lot of memory.
    pub(crate) fn is_narrow(self, shape: Shape) -> bool {
        self.always_narrow || (shape.cols < 32 && shape.rows > 4096)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = if self.always_narrow { "-narrow" } else { "" };
        let method = match self.method {
            Method::Adaptive => "",
            Method::Words => "-words",
            Method::Cells => "-cells",
            Method::Alternating => "-alternating",
        };
        f.pad(&[self.isa.name(), layout, method].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_back_end_has_the_best_instructions() {
        assert_eq!(Backend::best().isa, Isa::best());
    }

    #[test]
    fn only_tall_thin_grids_are_narrow_unless_all_are() {
        for (rows, cols, narrow) in
            [(1, 1, false), (4096, 31, false), (4097, 32, false), (4097, 31, true), (1_000_000, 1, true)]
        {
            assert_eq!(Backend::PORTABLE.is_narrow(Shape { rows, cols }), narrow, "{rows} by {cols}");
            assert!(Backend::NARROW.is_narrow(Shape { rows, cols }));
        }
    }
}
