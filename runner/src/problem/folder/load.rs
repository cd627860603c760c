//! Builds a folder's programs, and infers its schema.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridiff_harness::check::{Puzzle, Validator};
use gridiff_harness::compat::Sketch;
use gridiff_harness::input::{Schema, Sizes};

use super::alternate_references::AlternateReferences;
use super::limits;
use super::metadata::Metadata;
use super::supply::Tests;
use super::supply::headline;
use crate::files::{file_name, list_folder, read_text_file};
use crate::language::is_c_or_cpp;
use crate::problem::compare::Comparison;
use crate::problem::loaded::Problem;
use crate::problem::sources::Sources;
use crate::problem::testlib;
use crate::program::{Options, Program};

/// The most accepted solutions that are asked beside the reference.
const SECOND_OPINIONS: usize = 2;

/// The folder's files, by what they are for.
struct Contents {
    solutions: Vec<PathBuf>,
    fixed: Vec<String>,
    seeded: Vec<PathBuf>,
    unseeded: Vec<PathBuf>,
    validator: Option<PathBuf>,
    checker: Option<PathBuf>,
}

impl Contents {
    fn of(folder: &Path, metadata: &Metadata) -> anyhow::Result<Self> {
        let files = list_folder(folder)?;
        let named = |is_so: &dyn Fn(&str) -> bool| -> Vec<PathBuf> {
            let is_wanted = |name: &str| is_so(name) && !name.ends_with(".out") && !name.contains(".out.");
            files.iter().filter(|path| path.is_file() && is_wanted(&file_name(path))).cloned().collect()
        };
        let mut solutions = named(&|name| name.starts_with("correct"));
        // Compiled ones answer soonest.
        solutions.sort_by_key(|path| !is_c_or_cpp(path));
        let checker = named(&|name| name == "checker.cpp").pop();
        if metadata.output_only {
            let fixed = vec![String::new()];
            return Ok(Self { solutions, fixed, seeded: vec![], unseeded: vec![], validator: None, checker });
        }
        let read = |path: &PathBuf| read_text_file(path, u64::MAX).map(|text| text.replace("\r\n", "\n"));
        let fixed = named(&|name| name.starts_with("testcase") || name.contains(".in"));
        Ok(Self {
            solutions,
            fixed: fixed.iter().map(read).collect::<anyhow::Result<_>>()?,
            seeded: named(&|name| name.starts_with("generator")),
            unseeded: named(&|name| name.starts_with("singlegen")),
            validator: named(&|name| name == "validator.cpp").pop(),
            checker,
        })
    }
}

/// Builds the folder's programs. A `reference` replaces its accepted solutions.
pub(crate) fn load(folder: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let (metadata, real) = (Metadata::of(folder)?, folder.canonicalize()?);
    let Contents { solutions, fixed, seeded, unseeded, validator, checker } =
        Contents::of(folder, &metadata)?;
    let solutions = reference.map_or(solutions, |path| vec![path.into()]);
    ensure!(
        !solutions.is_empty(),
        "{} has no correct_* solution; if it is a problem folder, give one that you trust with --reference",
        folder.display()
    );
    let testlib = real.ancestors().map(|top| top.join("third_party/testlib")).find(|path| path.is_dir());
    let includes = testlib.into_iter().chain([real.clone()]).collect();
    let mut sources =
        Sources { reference: None, validator, checker, includes, comparison: Comparison::FOLDER };
    let (options, mut notes) = (metadata.options(&real), Vec::new());
    let (helpers, (mut tests, solutions)) = testlib::both(
        || sources.build_helpers(),
        || {
            let count = 1 + if sources.checker.is_some() { 0 } else { SECOND_OPINIONS };
            let solutions =
                build_solutions(&solutions, count, &|path| metadata.adapt(options.clone(), path), &mut notes);
            let helper = |path: &Path| metadata.adapt(testlib::helper_options(&sources.includes), path);
            (Tests::build(fixed, &seeded, &unseeded, &helper, &mut notes), solutions)
        },
    );
    let ((guard, checker), mut others) = (helpers?, solutions.context("the reference")?);
    let (reference, oracle) = others.remove(0);
    sources.reference = Some(reference);
    ensure!(
        !tests.is_empty(),
        "{} has no test and no generator that runs here. {}",
        folder.display(),
        notes.join(" ")
    );
    if metadata.is_special_judge && checker.is_none() {
        notes.push(
            "Several answers are right, but the folder has no checker: a fault may be a false alarm.".into(),
        );
    }

    let sketch = guard.as_deref().and_then(|guard| sketch(&tests, guard));
    if sketch.is_none() && !metadata.output_only {
        let cause = if guard.is_none() {
            "The folder has no validator"
        } else {
            "No grid shape fits the folder's inputs"
        };
        notes.push(format!("{cause}, so only its own tests are run, and a failure is not shrunk."));
    }
    let alternates = AlternateReferences(others.into_iter().map(|(_, program)| program).collect());
    let mut puzzle = Puzzle::new(file_name(&real), Schema::opaque(), Box::new(oracle));
    (puzzle.limits, puzzle.hint) = (options.limits, Some(Schema::opaque()));
    (puzzle.validator, puzzle.checker) = (guard, Some(checker.unwrap_or(Box::new(alternates))));
    if let Some(sketch) = sketch {
        let (mut shape, mut hint) = sketch.open_shapes();
        limits::learn(&mut puzzle, &sketch, [&mut shape, &mut hint]);
        (puzzle.schema, puzzle.hint) =
            (sketch.format.to_schema(&shape), Some(sketch.format.to_schema(&hint)));
        tests.schema = Some(puzzle.schema.clone());
    }
    Ok(Problem { puzzle, tests: Some(tests), notes, sources, options })
}

/// The first `count` that build, with their paths. If none does, the first one's error.
fn build_solutions(
    paths: &[PathBuf],
    count: usize,
    options: &dyn Fn(&Path) -> Options,
    notes: &mut Vec<String>,
) -> anyhow::Result<Vec<(PathBuf, Program)>> {
    let (mut built, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        if built.len() < count {
            match testlib::reference(path, options(path)) {
                Ok(program) => built.push((path.clone(), program)),
                Err(error) => errors.push(error),
            }
        }
    }
    if built.is_empty() {
        return Err(errors.swap_remove(0));
    }
    notes.extend(errors.iter().map(|error| format!("An accepted solution is left out: {}", headline(error))));
    Ok(built)
}

/// The shape of the folder's inputs, if the validator accepts them as we would write them.
fn sketch(tests: &Tests, guard: &dyn Validator) -> Option<Sketch> {
    const GENERATED: u64 = 48;
    const MOST_BYTES: usize = 8 << 20;
    const PATIENCE: Duration = Duration::from_secs(5);

    let started = Instant::now();
    let valid = |texts: &mut dyn Iterator<Item = String>| -> Vec<String> {
        let mut bytes = 0;
        let texts = std::iter::from_fn(|| (started.elapsed() < PATIENCE).then(|| texts.next())?);
        let texts = texts.take_while(|text| {
            bytes += text.len();
            bytes - text.len() < MOST_BYTES / 2
        });
        texts.filter(|text| guard.objection(text) == Ok(None)).collect()
    };
    let generated = |first: u64| {
        let indices = (first..GENERATED).step_by(2).take_while(|_| started.elapsed() < PATIENCE);
        indices.filter_map(|index| tests.generate(index).ok())
    };
    // The single generators' inputs are the largest, and may have values that no other has.
    let (even, odd) = testlib::both(
        || valid(&mut tests.fixed.iter().cloned().chain(generated(0))),
        || valid(&mut generated(1).chain(tests.single_inputs())),
    );
    let texts = [even, odd].concat();
    let sketch = Sketch::infer(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
    let (shape, _) = sketch.open_shapes();
    let rewritten =
        texts.iter().find_map(|text| sketch.format.read(&shape, text.as_bytes(), Sizes::Judge).ok())?;
    (guard.objection(&sketch.format.write(&shape, &rewritten)) == Ok(None)).then_some(sketch)
}
