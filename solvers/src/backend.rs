//! The ways in which a solver can be made to run.

use std::fmt;

use crate::arch::Isa;
use crate::header::Shape;

/// One way of parsing and searching. All give the same answers.
///
/// The first of a solver's `backends()` is the fastest. The others let tests reach, on any machine
/// and with small grids, the code that would otherwise need another processor or a huge input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend {
    pub(crate) isa: Isa,
    always_narrow: bool,
}

impl Backend {
    pub(crate) fn best() -> Self {
        Self { isa: Isa::best(), always_narrow: false }
    }

    pub(crate) fn supported() -> Vec<Self> {
        let portable = |always_narrow| Self { isa: Isa::Portable, always_narrow };
        let mut all = vec![Self::best(), portable(false), portable(true)];
        all.dedup();
        all
    }

    /// Whether to use the puzzle's layout for tall, thin grids, on which a 64-bit word for each row
    /// would waste most of a lot of memory.
    pub(crate) fn is_narrow(self, shape: Shape) -> bool {
        self.always_narrow || (shape.cols < 32 && shape.rows > 4096)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.always_narrow { "narrow" } else { self.isa.name() })
    }
}
