//! What a user brings to a problem, beside its description.

use std::path::PathBuf;

use gridiff_reader::Judge;

use crate::program::Options;

/// Each part takes the place of the problem's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Given {
    /// The first gives the answers, and the others are held against it.
    pub references: Vec<PathBuf>,
    /// Takes a seed, and prints a legal input.
    pub generator: Option<PathBuf>,
    /// Rules inputs out.
    pub validator: Option<PathBuf>,
    /// Judges outputs.
    pub checker: Option<PathBuf>,
    /// Where the solution is submitted.
    pub judge: Option<Judge>,
    /// Which outputs are right, short of a checker.
    pub answers: Option<Answers>,
    /// The absolute or relative error that a decimal may have.
    pub tolerance: Option<f64>,
}

/// The rules for outputs that need no program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// Only the reference's.
    One,
    /// The reference's lines in any order, or its values if it prints one line of them.
    AnyOrder,
    /// The reference's lines, each with its values in any order.
    AnyValues,
    /// Several, which all start with the same count or optimum, or all say that there is none.
    OptimumFirst,
    /// Several, or else all say that there is none.
    Several,
}

impl Given {
    pub(super) fn with_reference(path: impl Into<PathBuf>) -> Self {
        Self { references: vec![path.into()], ..Self::default() }
    }
}

/// Is told a problem's options as soon as they are known, and works while the problem's own programs are built.
pub type Meanwhile<'a> = &'a (dyn Fn(Options) + Sync);
