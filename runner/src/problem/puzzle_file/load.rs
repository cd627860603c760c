//! From a puzzle file to its problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridiff_harness::check::{Checker, Limits, Puzzle};
use gridiff_harness::compat::{Format, Shape};
use gridiff_harness::input::{Random, ReadError, Schema, SchemaError, Sizes};
use serde::de::IgnoredAny;
use toml::Spanned;

use super::error::{Checked, FileError, error_at, require};
use super::keys::{
    COMMON_KEYS, Keys, LetterCase, SCHEMA_KEYS, SchemaKeys, StatementKeys, Time, VERSION, Versioned,
    Whitespace,
};
use super::version_1::{self, GRID_KEYS};
use crate::files::read_text_file;
use crate::language::Call;
use crate::problem::compare::{Blanks, Comparison};
use crate::problem::compare_json::JsonComparison;
use crate::problem::loaded::Problem;
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::problem::testlib;
use crate::program::Options;

const MOST_BYTES: u64 = 1 << 20;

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
        anyhow!(
            "{}: line {}: {cause}",
            path.display(),
            1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
        )
    };
    let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();

    let (keys, schema, stated_at) = parse(text).map_err(located)?;
    let statement: StatementKeys = toml::from_str(text).map_err(|error| located(error.into()))?;
    let (mut options, comparison) =
        (keys.options().map_err(located)?.with_long_output(), keys.comparison().map_err(located)?);
    options.build.call = schema.argument_names().map(|names| Call { arguments: names.to_vec() });
    let plain_checker = plain_checker(&schema, comparison, &statement).map_err(located)?;
    let program = |name: &Spanned<String>| -> anyhow::Result<PathBuf> {
        let path = folder.join(name.get_ref());
        require(path.is_file(), name, format!("{} does not exist", path.display()))
            .map(|()| path)
            .map_err(located)
    };
    let reference = match (reference, &keys.reference) {
        (Some(path), _) => path.into(),
        (None, Some(name)) => program(name)?,
        (None, None) => {
            let cause = "name a solution that you trust: `reference = \"brute.py\"` here, or --reference";
            return Err(located(FileError(0, cause.into())));
        }
    };
    let (validator, checker) =
        (keys.validator.as_ref().map(program).transpose()?, keys.checker.as_ref().map(program).transpose()?);
    let sources = Sources {
        reference: Some(reference.clone()),
        validator,
        checker,
        statement: None,
        includes: vec![folder.clone()],
        comparison,
    };
    let (limits, files) = (options.limits, options.files.clone());
    let time_limit = keys.reference_time_limit.as_ref().map(time).transpose().map_err(located)?;
    let (helpers, oracle) = both(
        || sources.build_helpers(),
        || testlib::reference(&reference, Options { time_limit, ..options.clone() }),
    );
    let (validator, checker) = helpers?;
    let name =
        keys.name.clone().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
    let mut puzzle = Puzzle::new(name, schema, Box::new(oracle.context("the reference")?));
    (puzzle.limits, puzzle.files) = (limits, files);
    (puzzle.validator, puzzle.checker) = (validator, Some(checker.unwrap_or(plain_checker)));
    puzzle.never_prints = keys.never_prints.iter().map(|answer| answer.text()).collect();
    if let Some(input) = stated_at.filter(|_| !has_input(&puzzle)) {
        return Err(located(FileError(
            input,
            "no input was found that obeys all these constraints together".into(),
        )));
    }
    let StatementKeys { answers, unread, assumed, sample, .. } = statement;
    puzzle.lacks_promises = !unread.is_empty() || !assumed.is_empty();
    let mut problem = Problem { sources, options, answers, unread, notes: assumed, ..puzzle.into() };
    for (number, sample) in (1..).zip(sample) {
        let refused =
            |error: ReadError| located(error_at(&sample.input, format!("sample {number}: {error}")));
        let input = problem.puzzle.read(sample.input.get_ref().as_bytes(), Sizes::Judge).map_err(refused)?;
        let case = problem.puzzle.case(input);
        problem
            .add_sample(number, case, sample.output.as_deref())
            .with_context(|| format!("{}: sample {number}", path.display()))?;
    }
    Ok(problem)
}

/// How outputs are compared if the problem has no checker.
fn plain_checker(schema: &Schema, comparison: Comparison, keys: &StatementKeys) -> Checked<Box<dyn Checker>> {
    match (schema.argument_names(), &keys.order) {
        (Some(_), order) => Ok(Box::new(JsonComparison {
            order: order.as_ref().map(|order| *order.get_ref()).unwrap_or_default(),
            tolerance: comparison.tolerance.unwrap_or(JsonComparison::USUAL_TOLERANCE),
        })),
        (None, Some(order)) => Err(error_at(order, "`order` is for the list that a function returns")),
        (None, None) => Ok(Box::new(comparison)),
    }
}

/// Whether the enumerator or the generator comes upon a valid input.
fn has_input(puzzle: &Puzzle) -> bool {
    let (schema, mut random) = (&puzzle.schema, Random::new(0));
    let tries = if schema.least_elements() <= 10_000 { 500 } else { 5 };
    (0..tries).any(|turn| puzzle.generate_up_to(1 + turn % 20, &mut random).is_some())
        || schema.enumerable_sizes().take(20).any(|size| schema.inputs_of_size(size).next().is_some())
}

/// The keys that every version has, and the schema. For version 2, also the byte at which the schema starts.
fn parse(text: &str) -> Checked<(Keys, Schema, Option<usize>)> {
    // The version is read first, so that a newer file is not blamed for its new keys.
    let version = toml::from_str::<Versioned>(text)?.version;
    let version =
        version.ok_or_else(|| FileError(0, format!("a puzzle file starts with `version = {VERSION}`")))?;
    let own_keys = match *version.get_ref() {
        1 => &GRID_KEYS[..],
        VERSION => &SCHEMA_KEYS,
        other => {
            return Err(error_at(
                &version,
                format!("this gridiff reads versions 1 to {VERSION}, not {other}"),
            ));
        }
    };
    let known = [&COMMON_KEYS[..], own_keys].concat();
    for key in toml::from_str::<BTreeMap<Spanned<String>, IgnoredAny>>(text)?.keys() {
        let cause = match key.get_ref().as_str() {
            key if SCHEMA_KEYS.contains(&key) => format!("`{key}` needs `version = {VERSION}`"),
            _ => format!("unknown field `{key}`, expected one of `{}`", known.join("`, `")),
        };
        require(known.contains(&key.get_ref().as_str()), key, cause)?;
    }
    let keys = toml::from_str(text)?;
    if *version.get_ref() == 1 {
        let (shape, format) = version_1::parse(text)?;
        return Ok((keys, format.to_schema(&shape), None));
    }
    let SchemaKeys { input } = toml::from_str(text)?;
    let schema = input
        .get_ref()
        .parse()
        .map_err(|SchemaError { line, cause, .. }| FileError(start_of_line(text, &input, line), cause))?;
    Ok((keys, schema, Some(input.span().start)))
}

/// The byte of the file at which that line of the string starts.
fn start_of_line(text: &str, string: &Spanned<String>, line: usize) -> usize {
    let written = &text[string.span()];
    // TOML drops a line break that follows the opening quotes.
    let dropped = usize::from(written.get(3..).is_some_and(|rest| rest.starts_with(['\r', '\n'])));
    let breaks = written.match_indices('\n').take(line + dropped - 1);
    string.span().start + breaks.last().map_or(0, |(at, _)| at + 1)
}

/// The shape and the format of a file of version 1.
pub(crate) fn version_1_of(path: &Path) -> anyhow::Result<(Shape, Format)> {
    let text = read_text_file(path, MOST_BYTES)?;
    version_1::parse(&text)
        .map_err(|_| anyhow!("{} is not of version 1; `problem::Problem` opens it", path.display()))
}

fn time(time: &Spanned<Time>) -> Checked<Duration> {
    let parsed = match time.get_ref() {
        Time::Seconds(seconds) => Duration::try_from_secs_f64(*seconds).ok(),
        Time::Text(text) => humantime::parse_duration(text).ok(),
    };
    let is_sensible = |time: &Duration| !time.is_zero() && time.as_secs() <= 600;
    parsed
        .filter(is_sensible)
        .ok_or_else(|| error_at(time, "expected seconds up to 600, or a time such as \"500ms\""))
}

impl Keys {
    fn comparison(&self) -> Checked<Comparison> {
        if let Some(tolerance) = &self.tolerance {
            require(
                (0.0..1.0).contains(tolerance.get_ref()),
                tolerance,
                "expected an error below 1, such as 1e-6",
            )?;
        }
        Ok(Comparison {
            blanks: if self.whitespace == Some(Whitespace::Lines) { Blanks::Lines } else { Blanks::Words },
            ignores_case: self.letter_case == Some(LetterCase::Any),
            tolerance: self.tolerance.as_ref().map(|tolerance| *tolerance.get_ref()),
        })
    }

    fn options(&self) -> Checked<Options> {
        let mut limits = Limits::USUAL;
        limits.time = self.time_limit.as_ref().map_or(Ok(limits.time), time)?;
        if let Some(memory) = &self.memory_limit {
            require((1..1 << 20).contains(memory.get_ref()), memory, "expected megabytes, such as 256")?;
            limits.memory_mb = *memory.get_ref();
        }
        let Some(files) = &self.files else { return Ok(Options::new(limits, None)) };
        let [input, output] = files.get_ref().clone();
        let is_name = |name: &String| Path::new(name).file_name() == Some(name.as_ref());
        require(
            is_name(&input) && is_name(&output) && input != output,
            files,
            "expected two file names without folders: input, then output",
        )?;
        Ok(Options::new(limits, Some((input, output))))
    }
}
