//! The fuzz targets. No fuzz engine is known here, so plain tests run the same code.

use std::fmt;

use gridiff_harness::check::RunMode;
use gridiff_harness::history::History;
use gridiff_harness::history::HistoryFault;
use gridiff_harness::input::{Grid, Random};

use super::layout::{Grids, Layout, Recipes, Sequences, Texts};
use super::solver_set::SolverSet;
use crate::builtin::{BUILTINS, Builtin, Margins};

/// What a target's bytes stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bytes {
    /// A small grid, cell by cell.
    Grid,
    /// A recipe for a grid of any size.
    Recipe,
    /// Recipes for several inputs, which may be damaged and cut.
    History,
    /// Raw text.
    Text,
}

/// A fuzz target: `dream`, `dream-recipe`, `dream-history`, the same for each other puzzle, and `parse`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Target {
    /// What its bytes stand for.
    pub bytes: Bytes,
    /// `None` for `parse`, which serves every puzzle.
    pub builtin: Option<&'static Builtin>,
}

impl Target {
    /// The target that gives raw text to every puzzle's parsers.
    pub const PARSE: Self = Self { bytes: Bytes::Text, builtin: None };

    /// The environment variable that limits `parse` to the puzzle that it names.
    pub const PUZZLE_VARIABLE: &str = "GRIDIFF_PUZZLE";

    /// Every target.
    pub fn all() -> impl Iterator<Item = Self> {
        let of = |&builtin| {
            [Bytes::Grid, Bytes::Recipe, Bytes::History].map(|bytes| Self { bytes, builtin: Some(builtin) })
        };
        BUILTINS.iter().flat_map(of).chain([Self::PARSE])
    }

    /// The puzzle's target of small grids, which has the puzzle's name.
    pub fn of_grids(builtin: &'static Builtin) -> Self {
        Self { bytes: Bytes::Grid, builtin: Some(builtin) }
    }

    /// The target of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|target| target.to_string() == name)
    }

    fn layout(self) -> &'static dyn Layout {
        match self.bytes {
            Bytes::Grid => &Grids,
            Bytes::Recipe => &Recipes,
            Bytes::History => &Sequences,
            Bytes::Text => &Texts,
        }
    }

    /// The puzzles whose solvers it runs, or of those only the one given.
    pub fn puzzles(self, only: Option<&'static Builtin>) -> Vec<&'static Builtin> {
        match self.builtin.or(only) {
            Some(builtin) => vec![builtin],
            None => BUILTINS.to_vec(),
        }
    }

    /// The most bytes that are worth trying.
    pub fn max_len(self) -> usize {
        self.layout().max_len()
    }

    /// What the bytes stand for. Any bytes decode.
    pub fn decode(self, set: &SolverSet, bytes: &[u8]) -> History {
        self.layout().decode(set, bytes)
    }

    /// What its corpus starts with, given the puzzle's stored cases.
    pub fn seeds(self, set: &SolverSet, stored: &[Grid]) -> Vec<Vec<u8>> {
        let mut seeds = self.layout().seeds(set, stored, &mut Random::new(0));
        seeds.retain(|seed| seed.len() <= self.max_len());
        seeds
    }

    /// Holds every solver to what the bytes stand for.
    pub fn check(self, set: &SolverSet, bytes: &[u8]) -> Result<(), Box<HistoryFault>> {
        /// One recipe in this many also audits the reference, which takes as long as some fifty others.
        const AUDIT_EVERY: usize = 251;
        /// Beyond this the reference is left to `minimize`, which has no fuzzer's time limit.
        const MOST_CONFIRMED_BYTES: usize = 100_000;
        let history = self.decode(set, bytes);
        let confirmed = || {
            if history.bytes() > MOST_CONFIRMED_BYTES {
                return None;
            }
            set.check(&history, RunMode::Confirmed).err()
        };
        let is_audited =
            || bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>().is_multiple_of(AUDIT_EVERY);
        let failure = match set.check(&history, RunMode::Quick) {
            Err(failure) => confirmed().or(Some(failure)),
            Ok(()) if self.bytes == Bytes::Recipe && is_audited() => confirmed(),
            Ok(()) => None,
        };
        match failure {
            Some(failure) => Err(Box::new(HistoryFault::new(history, failure))),
            None => Ok(()),
        }
    }

    /// Changes what the bytes stand for. `None` leaves this turn to the fuzzer's own mutations.
    pub fn mutate(self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        self.layout().mutate(set, bytes, random)
    }

    /// Joins what two inputs stand for.
    pub fn cross(self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        self.layout().cross(set, one, other, random)
    }
}

impl SolverSet {
    /// The bytes that stand for the grid in the puzzle's target of small grids, unless a side is longer than 256.
    pub fn encode(&self, grid: &Grid) -> Option<Vec<u8>> {
        super::layout::grid::encode(&self.shape, grid, Margins::default())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stem = self.builtin.map_or("parse", |builtin| builtin.name);
        f.pad(&format!("{stem}{}", self.layout().suffix()))
    }
}
