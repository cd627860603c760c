//! The names of the first release, which programs written against it still use. [`problem`] has their successors.

use std::io::Read;
use std::path::{Path, PathBuf};

use gridiff_harness::compat::{Alphabet, Case, Format, Puzzle, Shape, Sizes, Sketch, Span, Supply};

use crate::files::list_folder;
use crate::package::{Contents, NamedTest, Package, PackageFormat, Submissions};
pub use crate::problem::puzzle_file::draft;
use crate::problem::puzzle_file::version_1_of;
use crate::problem::sources::Sources;
use crate::problem::{self, read_case};
pub use crate::problem::{Draft, Tests};

/// A puzzle with a shape, and the tests that came with it.
pub struct Problem {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A problem folder's own sources of inputs.
    pub tests: Option<Tests>,
    /// What the user should know about it.
    pub notes: Vec<String>,
    sources: Sources,
}

impl From<Puzzle> for Problem {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, tests: None, notes: vec![], sources: Sources::default() }
    }
}

impl Problem {
    /// Loads a puzzle file of version 1 or a problem folder, and builds its programs.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let problem::Problem { puzzle, mut tests, notes, sources, .. } = problem::Problem::load(path)?;
        let Some(own) = &mut tests else {
            let (shape, format) = version_1_of(path)?;
            return Ok(Self { puzzle: Puzzle::with_shape(puzzle, shape, format), tests, notes, sources });
        };
        let sketch = own.schema.as_ref().and_then(|_| sketch(own));
        let nothing = Shape::new(1..=1, 1..=1, Alphabet::Numbers(Span { min: 0, max: 0 }));
        let (shape, hint) = sketch.as_ref().map_or((nothing.clone(), nothing), Sketch::open_shapes);
        own.schema = sketch.as_ref().map(|sketch| sketch.format.to_schema(&shape));
        let format = sketch.map_or(Format::new(vec![], true), |sketch| sketch.format);
        Ok(Self {
            puzzle: Puzzle { hint: Some(hint), ..Puzzle::with_shape(puzzle, shape, format) },
            tests,
            notes,
            sources,
        })
    }

    /// The same problem, with its generators' seeds drawn from this one.
    pub fn seeded(mut self, seed: u64) -> Self {
        self.tests.iter_mut().for_each(|tests| tests.seed = seed);
        self
    }

    /// Its own tests, if it has any.
    pub fn supply(&self) -> Option<&dyn Supply> {
        self.tests.as_ref().map(|tests| tests as _)
    }

    /// Reads a user's input.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> anyhow::Result<Case> {
        read_case(&self.puzzle.lower(), self.tests.as_ref(), source, sizes)
    }
}

/// The grid that a folder's inputs have, if they are grids.
fn sketch(tests: &Tests) -> Option<Sketch> {
    const GENERATED: u64 = 48;
    let generated: Vec<_> = (0..GENERATED).filter_map(|index| tests.generate(index).ok()).collect();
    Sketch::infer(&tests.fixed.iter().chain(&generated).map(String::as_str).collect::<Vec<_>>())
}

impl Package {
    /// The package in the [legacy](PackageFormat::Legacy) format, for a puzzle with a shape.
    pub fn kattis(problem: &Problem, tests: &[NamedTest]) -> anyhow::Result<Self> {
        let (puzzle, own) = (&problem.puzzle.lower(), &problem.sources);
        let submissions = &Submissions { accepted: own.reference.clone(), wrong: vec![] };
        Self::of(&Contents { format: PackageFormat::Legacy, puzzle, own, samples: &[], tests, submissions })
    }
}

/// The visible entries of a folder, by name; none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    list_folder(folder).unwrap_or_default()
}
