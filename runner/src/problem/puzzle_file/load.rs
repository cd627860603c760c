//! From a puzzle file to its problem.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use gridiff_harness::check::Puzzle;

use gridiff_harness::input::{ReadError, Sizes};
use toml::Spanned;

use super::error::{Checked, FileError, error_at, require};
use super::keys::{Keys, Symbol, Versioned};
use super::parse::parse;
use super::settings;
use crate::files::read_text_file;
use crate::problem::loaded::Problem;
use crate::problem::samples::{Prompted, small_inputs};
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::problem::testlib;
use crate::program::{Options, Program};

/// A sample may be a judge's largest test.
const MOST_BYTES: u64 = 16 << 20;

/// Reads a puzzle file and builds its programs. A `reference` replaces the file's own.
pub(crate) fn load(path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    of_text(&read_text_file(path, MOST_BYTES)?, path, reference)
}

/// Whether the file is a puzzle file, whatever its name.
pub(crate) fn is_one(path: &Path) -> bool {
    let has_version =
        |text: String| toml::from_str(&text).is_ok_and(|keys: Versioned| keys.version.is_some());
    read_text_file(path, MOST_BYTES).is_ok_and(has_version)
}

/// The problem that this text would describe as the file at `path`.
pub(super) fn of_text(text: &str, path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let located = |FileError(at, cause)| {
        let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        anyhow!("{}: line {line}: {cause}", path.display())
    };
    let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
    let parsed = parse(text).map_err(located)?;
    let options = parsed.options().map_err(located)?;
    let comparison = parsed.comparison().map_err(located)?;
    let plain_checker = parsed.plain_checker(comparison).map_err(located)?;
    let guesses = parsed.guesses();
    let (keys, statement) = (parsed.keys, parsed.statement);

    let reference = reference_path(&keys, &folder, reference).map_err(located)?;
    let program =
        |name: &Option<_>| name.as_ref().map(|name| program_path(&folder, name)).transpose().map_err(located);
    let sources = Sources {
        reference: Some(reference.clone()),
        validator: program(&keys.validator)?,
        checker: program(&keys.checker)?,
        statement: None,
        includes: vec![folder.clone()],
        comparison,
    };
    let time_limit = keys.reference_time_limit.as_ref().map(settings::time).transpose().map_err(located)?;
    let (helpers, reference) = both(
        || sources.build_helpers(),
        || testlib::reference(&reference, Options { time_limit, ..options.clone() }),
    );
    let (validator, checker) = helpers?;
    let reference = Arc::new(reference.context("the reference")?);

    let name = keys.name.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
    let mut puzzle = Puzzle::new(name, parsed.schema, Box::new(reference.clone()));
    puzzle.limits = options.limits;
    puzzle.files.clone_from(&options.files);
    puzzle.validator = validator;
    puzzle.checker = Some(checker.unwrap_or(plain_checker));
    puzzle.never_prints = keys.never_prints.iter().map(Symbol::text).collect();
    puzzle.lacks_promises = !statement.unread.is_empty() || !statement.assumed.is_empty();
    puzzle.has_guessed_limits = !guesses.limits.is_empty();
    if !puzzle.has_input() {
        return Err(located(FileError(
            parsed.schema_start,
            "no input was found that obeys all these constraints together".into(),
        )));
    }

    let mut problem = Problem { sources, options, guesses, answers: statement.answers, ..puzzle.into() };
    problem.notes = problem.guesses.assumed.iter().map(|doubt| doubt.sentence.clone()).collect();
    if let Some(denials) = &statement.no_answer {
        problem.essentials.denials = denials.iter().map(Symbol::text).collect();
    }
    problem.essentials.has_optimum_first = statement.optimum_first;
    let mut prompted = Prompted { reference, answers: HashMap::new() };
    for (number, sample) in (1..).zip(statement.sample) {
        let refused =
            |error: ReadError| located(error_at(&sample.input, format!("sample {number}: {error}")));
        let input = problem.puzzle.read(sample.input.get_ref().as_bytes(), Sizes::Judge).map_err(refused)?;
        let case = problem.with_blanks_of(sample.input.get_ref(), problem.puzzle.case(input));
        problem
            .add_sample(number, case, sample.output.as_deref(), &mut prompted)
            .with_context(|| format!("{}: sample {number}", path.display()))?;
    }
    follow_reference_in_place(&mut problem, &prompted.reference);
    problem.puzzle.reference = Box::new(prompted);
    Ok(problem)
}

fn program_path(folder: &Path, name: &Spanned<String>) -> Checked<PathBuf> {
    let path = folder.join(name.get_ref());
    require(path.is_file(), name, format!("{} does not exist", path.display()))?;
    Ok(path)
}

fn reference_path(keys: &Keys, folder: &Path, given: Option<&Path>) -> Checked<PathBuf> {
    match (given, &keys.reference) {
        (Some(path), _) => Ok(path.into()),
        (None, Some(name)) => program_path(folder, name),
        (None, None) => Err(FileError(
            0,
            "name a solution that you trust: `reference = \"brute.py\"` here, or --reference".into(),
        )),
    }
}

/// A solution may leave its answer in its first argument only if the problem asks for that. Otherwise it has
/// forgotten to return it.
fn follow_reference_in_place(problem: &mut Problem, reference: &Program) {
    const TRIES: usize = 10;
    const PROBES: usize = 3;
    let Some(call) = &mut problem.options.build.call else { return };
    let samples = problem.samples.iter().map(|sample| sample.text.clone());
    let mut probes = small_inputs(&problem.puzzle, TRIES).chain(samples).take(PROBES);
    call.may_work_in_place = call.may_work_in_place || probes.any(|text| reference.works_in_place(&text));
}
