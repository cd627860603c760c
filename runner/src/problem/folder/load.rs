//! Builds a folder's programs, and infers its schema.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_harness::check::{Puzzle, RunMode, same_words};
use gridiff_harness::input::Schema;

use super::alternate_references::AlternateReferences;
use super::metadata::Metadata;
use super::schemas;
use super::supply::{Tests, headline};
use crate::files::{file_name, list_folder, read_text_file};
use crate::language::is_c_or_cpp;
use crate::problem::answers::{Answers, Essentials};
use crate::problem::compare::Comparison;
use crate::problem::loaded::Problem;
use crate::problem::side_by_side::{both, each};
use crate::problem::sources::Sources;
use crate::problem::testlib;
use crate::program::{Options, Program};

/// The most accepted solutions that are asked beside the reference.
const SECOND_OPINIONS: usize = 2;

/// The folder's files, by what they are for.
struct Contents {
    solutions: Vec<PathBuf>,
    fixed: Vec<String>,
    /// The fixed tests that have an output beside them.
    answered: Vec<(PathBuf, PathBuf)>,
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
            return Ok(Self {
                solutions,
                fixed,
                answered: vec![],
                seeded: vec![],
                unseeded: vec![],
                validator: None,
                checker,
            });
        }

        let fixed =
            named(&|name| name.starts_with("testcase") || name.ends_with(".in") || name.contains(".in."));
        let with_output = |input: &PathBuf| {
            let output = input.with_file_name(file_name(input).replacen(".in", ".out", 1));
            (output != *input && output.is_file()).then(|| (input.clone(), output))
        };
        Ok(Self {
            solutions,
            answered: fixed.iter().filter_map(with_output).collect(),
            fixed: fixed.iter().map(|path| read_test(path)).collect::<anyhow::Result<_>>()?,
            seeded: named(&|name| name.starts_with("generator")),
            unseeded: named(&|name| name.starts_with("singlegen")),
            validator: named(&|name| name == "validator.cpp").pop(),
            checker,
        })
    }
}

fn read_test(path: &Path) -> anyhow::Result<String> {
    Ok(read_text_file(path, u64::MAX)?.replace("\r\n", "\n"))
}

/// Fails if the reference differs from one of the first small official outputs in more than its blanks.
fn hold_to_outputs(problem: &Problem, answered: &[(PathBuf, PathBuf)]) -> anyhow::Result<()> {
    const MOST_TESTS: usize = 5;
    const MOST_BYTES: u64 = 64 << 10;
    let is_small = |path: &Path| path.metadata().is_ok_and(|metadata| metadata.len() <= MOST_BYTES);
    for (input, output) in answered.iter().filter(|(input, _)| is_small(input)).take(MOST_TESTS) {
        let (text, stated) = (read_test(input)?, read_test(output)?);
        // The search tells of an input that has no answer.
        let Ok(answer) = problem.puzzle.expected(&text, RunMode::Quick) else { continue };
        ensure!(
            same_words(&stated, &answer) || problem.may_both_be_right(&text, stated.trim_end(), &answer)?,
            "{}: the reference gives another answer; name one that you trust with --reference",
            output.display()
        );
    }
    Ok(())
}

/// Builds the folder's programs. A `reference` replaces its accepted solutions.
pub(crate) fn load(folder: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let (metadata, real) = (Metadata::of(folder)?, folder.canonicalize()?);
    let Contents { solutions, fixed, answered, seeded, unseeded, validator, checker } =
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
        Sources { validator, checker, includes, comparison: Comparison::FOLDER, ..Sources::default() };
    let (options, mut notes) = (metadata.options(&real), Vec::new());
    let count = 1 + if sources.checker.is_some() { 0 } else { SECOND_OPINIONS };
    let (solution, mut tests_notes) = (|path: &Path| metadata.adapt(options.clone(), path), Vec::new());
    let helper = |path: &Path| metadata.adapt(testlib::helper_options(&sources.includes), path);
    let ((helpers, mut tests), solutions) = both(
        || {
            both(
                || sources.build_helpers(),
                || Tests::build(fixed, &seeded, &unseeded, &helper, &mut tests_notes),
            )
        },
        || build_solutions(&solutions, count, &solution, &mut notes),
    );
    notes.append(&mut tests_notes);
    let ((validator, checker), mut others) = (helpers?, solutions.context("the reference")?);
    let (reference, oracle) = others.remove(0);
    sources.reference = Some(reference);
    ensure!(
        !tests.is_empty(),
        "{} has no test and no generator that runs here. {}",
        folder.display(),
        notes.join(" ")
    );

    let inferred = match validator.as_deref().zip(sources.validator.as_deref()) {
        Some((validator, source)) => schemas::infer(&tests, validator, source)
            .map_err(|error| format!("No schema fits the folder's inputs ({})", headline(&error))),
        None => Err("The folder has no validator".into()),
    };
    let (schema, narrow) = inferred.unwrap_or_else(|cause| {
        let note = format!("{cause}, so only its own tests are run, and a failure is not shrunk.");
        notes.extend((!metadata.output_only).then_some(note));
        (Schema::opaque(), Schema::opaque())
    });
    tests.schema = (!schema.is_opaque()).then(|| schema.clone());
    let alternates = AlternateReferences(others.into_iter().map(|(_, program)| program).collect());
    let mut puzzle = Puzzle::new(file_name(&real), schema, Box::new(oracle));
    (puzzle.limits, puzzle.narrow_schema) = (options.limits, Some(narrow));
    (puzzle.validator, puzzle.checker) = (validator, Some(checker.unwrap_or(Box::new(alternates))));
    let answers = metadata.is_special_judge.then_some(Answers::Several);
    // Nothing tells whether `-1` is an answer here, or says that there is none.
    let essentials = Essentials { denials: vec![], ..Essentials::default() };
    let problem =
        Problem { tests: Some(tests), notes, sources, options, answers, essentials, ..puzzle.into() };
    hold_to_outputs(&problem, &answered)?;
    Ok(problem)
}

/// The options for a solution to the folder's problem, which are known before anything is built.
pub(crate) fn options(folder: &Path) -> anyhow::Result<Options> {
    Ok(Metadata::of(folder)?.options(&folder.canonicalize()?))
}

/// The first `count` that build, with their paths. If none does, the first one's error.
fn build_solutions(
    paths: &[PathBuf],
    count: usize,
    options: &(dyn Fn(&Path) -> Options + Sync),
    notes: &mut Vec<String>,
) -> anyhow::Result<Vec<(PathBuf, Program)>> {
    let (mut paths, mut built, mut errors) = (paths.iter(), Vec::new(), Vec::new());
    while built.len() < count && paths.len() > 0 {
        let round: Vec<_> = (built.len()..count).zip(&mut paths).collect();
        let programs = each(&round, &|&(rank, path)| {
            let mut options = options(path);
            // A second opinion is asked only about small inputs.
            options.build.is_unoptimized = rank > 0;
            testlib::reference(path, options)
        });
        for ((rank, path), program) in round.into_iter().zip(programs) {
            match program {
                // The one before it has failed, and so it becomes the reference.
                Ok(_) if built.is_empty() && rank > 0 => {
                    built.push((path.clone(), testlib::reference(path, options(path))?))
                }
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
