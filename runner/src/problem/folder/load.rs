//! From a folder to its problem.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_harness::check::{Puzzle, RunMode, same_words};
use gridiff_harness::input::Schema;

use super::alternate_references::AlternateReferences;
use super::listing::{AnsweredTest, FolderListing, read_test};
use super::metadata::Metadata;
use super::schemas;
use super::solutions::AcceptedSolutions;
use super::supply::Tests;
use crate::files::file_name;
use crate::problem::answers::RightAnswers;
use crate::problem::compare::Comparison;
use crate::problem::given::{Given, Meanwhile};
use crate::problem::headline::headline;
use crate::problem::inferred_schemas::InferredSchemas;
use crate::problem::loaded::Problem;
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::problem::testlib::{self, Helpers};
use crate::program::Options;

/// The most accepted solutions that are asked beside the reference.
const SECOND_OPINIONS: usize = 2;

/// Builds the folder's programs. A given reference replaces its accepted solutions.
pub(crate) fn load(folder: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
    let metadata = Metadata::of(folder)?;
    let mut options = metadata.options(&folder.canonicalize()?);
    if let Some(judge) = given.judge {
        options.set_judge(judge);
    }
    let ((), problem) = both(|| meanwhile(options.clone()), || with_own_programs(folder, &metadata, given));
    problem?.with_given(given)
}

fn with_own_programs(folder: &Path, metadata: &Metadata, given: &Given) -> anyhow::Result<Problem> {
    let canonical = folder.canonicalize()?;
    let mut listing = FolderListing::of(folder, metadata)?;
    if let Some(path) = given.references.first() {
        listing.solutions = vec![path.into()];
    }
    ensure!(
        !listing.solutions.is_empty(),
        "{} has no correct_* solution; if it is a problem folder, give one that you trust with --reference",
        folder.display()
    );
    let options = metadata.options(&canonical);
    let mut sources = Sources {
        validator: listing.validator.take(),
        checker: listing.checker.take(),
        includes: includes(&canonical),
        comparison: Comparison::FOLDER,
        ..Sources::default()
    };

    let FolderPrograms { solutions, helpers, mut tests, mut notes } =
        FolderPrograms::build(&mut listing, &sources, metadata, &options)?;
    ensure!(
        !tests.is_empty(),
        "{} has no test and no generator that runs here. {}",
        folder.display(),
        notes.join(" ")
    );
    sources.references = vec![solutions.reference_path];

    let schemas = match infer_schemas(&tests, &helpers, &sources) {
        Ok(schemas) => {
            tests.schema = Some(schemas.wide.clone());
            tests.stands_alone = false;
            schemas
        }
        Err(cause) => {
            if !metadata.output_only {
                notes.push(format!("{cause}, so only its own tests are run, and a failure is not shrunk."));
            }
            InferredSchemas::opaque()
        }
    };
    let mut puzzle = Puzzle::new(file_name(&canonical), schemas.wide, Box::new(solutions.reference));
    puzzle.limits = options.limits;
    puzzle.narrow_schema = Some(schemas.narrow);
    puzzle.validator = helpers.validator;
    puzzle.checker = Some(helpers.checker.unwrap_or(Box::new(AlternateReferences(solutions.alternates))));

    let mut problem = Problem { tests: Some(tests), notes, sources, options, ..puzzle.into() };
    if metadata.is_special_judge {
        problem.answers = Some(RightAnswers::Several);
    }
    // Nothing tells whether `-1` is an answer here, or says that there is none.
    problem.essentials.denials.clear();
    hold_to_outputs(&problem, &listing.answered)?;
    Ok(problem)
}

/// Where the headers of the folder at this canonical path lie: in the checkout's testlib, and in itself.
fn includes(folder: &Path) -> Vec<PathBuf> {
    match folder.ancestors().map(|top| top.join("third_party/testlib")).find(|path| path.is_dir()) {
        Some(testlib) => vec![testlib, folder.into()],
        None => vec![folder.into()],
    }
}

struct FolderPrograms {
    solutions: AcceptedSolutions,
    helpers: Helpers,
    tests: Tests,
    /// Sentences on those that are left out.
    notes: Vec<String>,
}

impl FolderPrograms {
    /// Builds all side by side. The fixed tests move from the listing into the [`Tests`].
    fn build(
        listing: &mut FolderListing,
        sources: &Sources,
        metadata: &Metadata,
        options: &Options,
    ) -> anyhow::Result<Self> {
        let count = if sources.checker.is_some() { 1 } else { 1 + SECOND_OPINIONS };
        let for_solution = |path: &Path| metadata.adapt(options.clone(), path);
        let for_generator = |path: &Path| metadata.adapt(testlib::helper_options(&sources.includes), path);
        let fixed = std::mem::take(&mut listing.fixed);
        let mut on_generators = Vec::new();

        let build_solutions = || AcceptedSolutions::build(&listing.solutions, count, &for_solution);
        let build_helpers = || sources.build_helpers(&Schema::opaque());
        let build_tests =
            || Tests::build(fixed, &listing.seeded, &listing.unseeded, &for_generator, &mut on_generators);
        let ((helpers, tests), solutions) = both(|| both(build_helpers, build_tests), build_solutions);

        let helpers = helpers?;
        let solutions = solutions.context("the reference")?;
        let notes = [solutions.notes.clone(), on_generators].concat();
        Ok(Self { solutions, helpers, tests, notes })
    }
}

/// An error is the start of a sentence for the user.
fn infer_schemas(tests: &Tests, helpers: &Helpers, sources: &Sources) -> Result<InferredSchemas, String> {
    let (Some(validator), Some(source)) = (&helpers.validator, &sources.validator) else {
        return Err("The folder has no validator".into());
    };
    schemas::infer(tests, &**validator, source)
        .map_err(|error| format!("No schema fits the folder's inputs ({})", headline(&error)))
}

/// Fails if the reference differs from one of the first small official outputs in more than its blanks.
fn hold_to_outputs(problem: &Problem, answered: &[AnsweredTest]) -> anyhow::Result<()> {
    const MOST_TESTS: usize = 5;
    const MOST_BYTES: u64 = 64 << 10;
    let is_small = |path: &Path| path.metadata().is_ok_and(|metadata| metadata.len() <= MOST_BYTES);
    for test in answered.iter().filter(|test| is_small(&test.input)).take(MOST_TESTS) {
        let text = read_test(&test.input)?;
        let stated = read_test(&test.output)?;
        // The search tells of an input that has no answer.
        let Ok(answer) = problem.puzzle.expected(&text, RunMode::Quick) else { continue };
        ensure!(
            same_words(&stated, &answer) || problem.may_both_be_right(&text, stated.trim_end(), &answer)?,
            "{}: the reference gives another answer; name one that you trust with --reference",
            test.output.display()
        );
    }
    Ok(())
}
