//! A problem folder's sources of inputs.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::ensure;
use gridiff_harness::check::Case;
use gridiff_harness::input::{Schema, Sizes};
use gridiff_harness::search::{Supplied, Supply};

use crate::problem::generator::{GeneratorProgram, seed_of};
use crate::problem::headline::headline;
use crate::problem::side_by_side::{both, each};
use crate::program::Options;

/// Cases from fixed generators are large and slow, so they wait until this many others have run.
const BEFORE_LARGE: u64 = 60;

/// A compiled generator gets this many turns for each of an interpreted one, which is far slower to start.
const NATIVE_TURNS: usize = 8;

/// One of a folder's own inputs, which may be yet to be made.
#[derive(Clone, Copy)]
pub(super) enum OwnInput {
    /// The fixed test with this index.
    Fixed(usize),
    /// The seeded generators' input with this number.
    Seeded(u64),
    /// What the unseeded generator with this index writes.
    Unseeded(usize),
}

/// The fixed tests and the generators of a problem folder.
pub struct Tests {
    /// Shortest first.
    pub(in crate::problem) fixed: Vec<String>,
    seeded: Vec<GeneratorProgram>,
    /// Indices into `seeded`, in the order of their turns.
    turns: Vec<usize>,
    unseeded: Vec<GeneratorProgram>,
    /// How to read an input, if the folder's can be shrunk.
    pub(super) schema: Option<Schema>,
    /// Beside a problem's own tests, only its validator can tell whether ours are fair.
    pub(in crate::problem) stands_alone: bool,
    pub(in crate::problem) seed: u64,
    /// The first failure of a generator that works for other seeds, or of a single one.
    first_failure: OnceLock<String>,
}

impl Tests {
    /// Generators that do not work here, such as those in another language, are named in `notes`.
    pub(super) fn build(
        mut fixed: Vec<String>,
        seeded: &[PathBuf],
        unseeded: &[PathBuf],
        options: &(dyn Fn(&Path) -> Options + Sync),
        notes: &mut Vec<String>,
    ) -> Self {
        let build_seeded = |path: &PathBuf| GeneratorProgram::build_seeded(path, options(path));
        let build_unseeded = |path: &PathBuf| GeneratorProgram::build(path, &options(path));
        let (seeded, unseeded) = both(|| each(seeded, &build_seeded), || each(unseeded, &build_unseeded));
        let seeded = those_that_work(seeded, notes);
        let unseeded = those_that_work(unseeded, notes);
        fixed.sort_by_key(String::len);
        Self {
            fixed,
            turns: turns_of(&seeded),
            seeded,
            unseeded,
            schema: None,
            stands_alone: true,
            seed: 0,
            first_failure: OnceLock::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.seeded.is_empty() && self.unseeded.is_empty()
    }

    pub(crate) fn is_only_the_empty_input(&self) -> bool {
        self.fixed == [""] && self.seeded.is_empty() && self.unseeded.is_empty()
    }

    pub(crate) fn first_failure(&self) -> Option<&str> {
        self.first_failure.get().map(String::as_str)
    }

    /// The generated input with this number.
    pub fn generate(&self, index: u64) -> anyhow::Result<String> {
        ensure!(!self.turns.is_empty(), "the folder has no generator that runs here");
        let turn = index % self.turns.len() as u64;
        self.seeded[self.turns[turn as usize]].run(Some(seed_of(self.seed, index)), "", &self.first_failure)
    }

    pub(super) fn fixed_inputs(&self) -> impl Iterator<Item = OwnInput> {
        (0..self.fixed.len()).map(OwnInput::Fixed)
    }

    /// None if the folder has no such generator.
    pub(super) fn seeded_inputs(&self, count: u64) -> impl Iterator<Item = OwnInput> {
        let count = if self.seeded.is_empty() { 0 } else { count };
        (0..count).map(OwnInput::Seeded)
    }

    pub(super) fn unseeded_inputs(&self) -> impl Iterator<Item = OwnInput> {
        (0..self.unseeded.len()).map(OwnInput::Unseeded)
    }

    pub(super) fn make(&self, input: OwnInput) -> anyhow::Result<String> {
        match input {
            OwnInput::Fixed(index) => Ok(self.fixed[index].clone()),
            OwnInput::Seeded(number) => self.generate(number),
            OwnInput::Unseeded(index) => self.unseeded[index].run(None, "", &self.first_failure),
        }
    }

    /// A search's order: the fixed tests, some seeded inputs, the unseeded ones, and then seeded ones without end.
    fn input_at(&self, index: u64) -> Option<OwnInput> {
        let Some(generated) = index.checked_sub(self.fixed.len() as u64) else {
            return Some(OwnInput::Fixed(index as usize));
        };
        let first_large = if self.seeded.is_empty() { 0 } else { BEFORE_LARGE };
        let large = first_large..first_large + self.unseeded.len() as u64;
        if large.contains(&generated) {
            Some(OwnInput::Unseeded((generated - first_large) as usize))
        } else if self.seeded.is_empty() {
            None
        } else {
            Some(OwnInput::Seeded(generated))
        }
    }

    /// The text as a case, with its values if it fits the folder's schema.
    pub(crate) fn case_of(&self, text: String) -> Case {
        let input = self.schema.as_ref().and_then(|schema| schema.read(text.as_bytes(), Sizes::Judge).ok());
        Case { text, input }
    }
}

impl Supply for Tests {
    fn case(&self, index: u64) -> Supplied {
        let Some(input) = self.input_at(index) else { return Supplied::Exhausted };
        match self.make(input) {
            Ok(text) => Supplied::Case(self.case_of(text)),
            // The report has the first such failure.
            Err(_) => Supplied::Missing,
        }
    }

    fn stands_alone(&self) -> bool {
        self.stands_alone
    }
}

/// The others are named in `notes`.
fn those_that_work(
    built: Vec<anyhow::Result<GeneratorProgram>>,
    notes: &mut Vec<String>,
) -> Vec<GeneratorProgram> {
    let mut generators = Vec::new();
    for generator in built {
        match generator {
            Ok(generator) => generators.push(generator),
            Err(error) => notes.push(format!("A generator is left out: {}", headline(&error))),
        }
    }
    generators
}

fn turns_of(generators: &[GeneratorProgram]) -> Vec<usize> {
    let mut turns = Vec::new();
    for round in 0..NATIVE_TURNS {
        for (index, generator) in generators.iter().enumerate() {
            if round == 0 || generator.is_native() {
                turns.push(index);
            }
        }
    }
    turns
}
