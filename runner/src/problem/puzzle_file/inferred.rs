//! The puzzle file of a problem that only some legal inputs describe: a tool's tests, or a generator's outputs.

use std::path::Path;

use anyhow::{Context, ensure};
use gridiff_harness::input::Schema;
use gridiff_harness::input::spec::Spec;
use gridiff_reader::Judge;
use gridiff_reader::infer::{Inference, Strength};

use super::contents::{PuzzleFile, StatedSample};
use super::draft::Draft;
use super::keys::{PuzzleKeys, Setting, Time};
use crate::problem::generator::Generator;
use crate::problem::given::{Given, Meanwhile};
use crate::problem::guesses::GuessedKey;
use crate::problem::inferred_schemas::InferredSchemas;
use crate::problem::loaded::Problem;
use crate::problem::own_tests::OwnTests;
use crate::problem::side_by_side::{both, each};
use crate::problem::testlib;

/// `inputs` names them in sentences.
fn keys_for(inputs: &str, judge: Option<Judge>) -> PuzzleKeys {
    let mut keys = PuzzleKeys {
        judge: judge.map(Setting::plain),
        guessed_keys: vec![GuessedKey::TimeLimit, GuessedKey::Tolerance, GuessedKey::LetterCase],
        assumed: vec![format!("The layout and the limits are guessed from {inputs}.")],
        guessed_limits: vec![format!("the limits of {inputs}")],
        ..PuzzleKeys::default()
    };
    let usual = keys.environment().limits;
    keys.memory_limit = Some(Setting::guessed(usual.memory_mb, "no limit is known"));
    keys.take_standing_limits();
    keys
}

/// Both are opaque if none fits.
fn infer_schemas(inputs: &[&str], narrow: Strength) -> InferredSchemas {
    if let Some(inference) = Inference::of(inputs)
        && let Ok(wide) = inference.schema(Strength::Wide)
        && let Ok(narrow) = inference.schema(narrow)
    {
        return InferredSchemas { wide, narrow };
    }
    InferredSchemas::opaque()
}

fn without_schema(keys: PuzzleKeys) -> PuzzleFile {
    PuzzleFile { spec: Setting::plain(Spec::default()), keys, samples: vec![] }
}

fn file_of_tests(own: &OwnTests, judge: Option<Judge>) -> PuzzleFile {
    let mut keys = keys_for("the tests", judge.or(own.judge));
    keys.name = Some(Setting::plain(own.name.clone()));
    if let Some(milliseconds) = own.time_limit_ms {
        keys.time_limit = Some(Setting::plain(Time::Seconds(milliseconds as f64 / 1e3)));
    }
    if let Some(megabytes) = own.memory_limit_mb {
        keys.memory_limit = Some(Setting::plain(megabytes));
    }
    without_schema(keys)
}

fn inputs_of<'a>(own: &'a OwnTests, path: &Path) -> anyhow::Result<Vec<&'a str>> {
    ensure!(!own.tests.is_empty(), "{} has no test with an input", path.display());
    Ok(own.tests.iter().map(|test| &*test.input).collect())
}

pub(crate) fn load_tests(path: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
    let own = OwnTests::read(path)?;
    let schemas = infer_schemas(&inputs_of(&own, path)?, Strength::Draft);
    let mut problem = file_of_tests(&own, given.judge).with_schema(schemas.wide, path, given, meanwhile)?;
    problem.puzzle.narrow_schema = Some(schemas.narrow);
    problem.add_tests(&own)?;
    Ok(problem)
}

pub(crate) fn load_generator(path: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
    ensure!(
        given.generator.is_none(),
        "{} is taken for a generator, and --generator names another",
        path.display()
    );
    let file = without_schema(keys_for("the generator's inputs", given.judge));
    let options = file.keys.options(&Schema::opaque())?;
    // The others are built into the cache meanwhile, and tell of an error when they are asked for again.
    let build_references = || each(&given.references, &|path| testlib::reference(path, options.clone()));
    let (_, generator) =
        both(|| both(|| meanwhile(options.clone()), build_references), || Generator::build(path, &[]));
    let generator = generator?;
    let examples = generator.examples();
    ensure!(
        examples.iter().any(|text| !text.trim().is_empty()),
        "{} is taken for a generator, but it prints nothing",
        path.display()
    );
    let schemas = infer_schemas(&examples.iter().map(String::as_str).collect::<Vec<_>>(), Strength::Narrow);
    let mut problem = file.with_schema(schemas.wide, path, given, &drop)?;
    problem.puzzle.narrow_schema = Some(schemas.narrow);
    problem.notes.clear();
    problem.set_generator(generator)?;
    Ok(problem)
}

/// Drafts the puzzle file of a tool's tests. `reference` is the trusted solution's path from that file's folder.
pub fn draft_from_tests(path: &Path, reference: Option<&str>) -> anyhow::Result<Draft> {
    /// Larger tests stay where they are.
    const MOST_SAMPLE_BYTES: usize = 4096;
    let own = OwnTests::read(path)?;
    let inference = Inference::of(&inputs_of(&own, path)?).context("a test of at most 8 MB is needed")?;
    let mut file = file_of_tests(&own, None);
    file.spec = Setting::guessed(inference.spec(Strength::Draft), "the input, line by line");
    file.keys.reference = reference.map(|path| Setting::plain(path.into()));
    for test in own.tests.iter().filter(|test| test.input.len() <= MOST_SAMPLE_BYTES) {
        file.samples
            .push(StatedSample { input: Setting::plain(test.input.clone()), output: test.output.clone() });
    }
    Ok(Draft::of(&file, &[]))
}
