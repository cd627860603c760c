//! Puzzle files: a short TOML description of any grid problem.

mod draft;
mod keys;
mod layout;
mod outputs;
mod sample;
mod shape;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridiff_harness::{Limits, Puzzle};
use toml::Spanned;

pub use self::draft::{Draft, draft};
use self::keys::{Keys, LetterCase, Time, VERSION, Versioned, Whitespace};
pub use self::sample::{Drafted, draft_from_samples};
use crate::files::read_text_file;
use crate::problem::compare::{Blanks, Comparison};
use crate::problem::testlib;
use crate::problem::{Problem, Sources};
use crate::program::Options;

/// For a problem that states none.
pub(crate) const USUAL_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_mb: 256 };

const MOST_BYTES: u64 = 1 << 20;

/// What is wrong with a puzzle file, and at which byte.
struct FileError(usize, String);

type Checked<T> = Result<T, FileError>;

fn error_at<T>(at: &Spanned<T>, cause: impl Into<String>) -> FileError {
    FileError(at.span().start, cause.into())
}

fn require<T>(holds: bool, at: &Spanned<T>, cause: impl Into<String>) -> Checked<()> {
    if holds { Ok(()) } else { Err(error_at(at, cause)) }
}

/// Reads a puzzle file and builds its programs. A `reference` replaces the file's own.
pub(crate) fn load(path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    of_text(&read_text_file(path, MOST_BYTES)?, path, reference)
}

/// The problem that this text would describe as the file at `path`.
fn of_text(text: &str, path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let located = |FileError(at, cause)| {
        anyhow!(
            "{}: line {}: {cause}",
            path.display(),
            1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
        )
    };
    let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();

    let keys = parse(text).map_err(located)?;
    let shape = keys.shape().map_err(located)?;
    let format = keys.format(&shape).map_err(located)?;
    let (options, comparison) =
        (keys.options().map_err(located)?.with_long_output(), keys.comparison().map_err(located)?);
    let program = |name: &Spanned<String>| -> anyhow::Result<PathBuf> {
        let path = folder.join(name.get_ref());
        require(path.is_file(), name, format!("{} does not exist", path.display()))
            .map(|()| path)
            .map_err(located)
    };
    let reference = reference.map_or_else(|| program(&keys.reference), |path| Ok(path.into()))?;
    let (validator, checker) =
        (keys.validator.as_ref().map(program).transpose()?, keys.checker.as_ref().map(program).transpose()?);
    let sources = Sources {
        reference: Some(reference.clone()),
        validator,
        checker,
        includes: vec![folder.clone()],
        comparison,
    };
    let (limits, files) = (options.limits, options.files.clone());
    let time_limit = keys.reference_time_limit.as_ref().map(time).transpose().map_err(located)?;
    let (helpers, oracle) = testlib::both(
        || sources.build_helpers(),
        || testlib::reference(&reference, Options { time_limit, ..options.clone() }),
    );
    let (guard, judge) = helpers?;
    let puzzle = Puzzle {
        name: keys
            .name
            .clone()
            .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into()),
        shape,
        hint: None,
        format,
        limits,
        files,
        oracle: Box::new(oracle.context("the reference")?),
        never_prints: keys.never_prints.iter().map(|answer| answer.text()).collect(),
        guard,
        judge: Some(judge.unwrap_or(Box::new(comparison))),
        builtin: None,
    };
    Ok(Problem { sources, options, ..puzzle.into() })
}

/// The version is read first, so that a newer file is not blamed for its new keys.
fn parse(text: &str) -> Checked<Keys> {
    let syntax =
        |error: toml::de::Error| FileError(error.span().map_or(0, |span| span.start), error.message().into());
    let version = toml::from_str::<Versioned>(text).map_err(syntax)?.version;
    let version =
        version.ok_or_else(|| FileError(0, format!("a puzzle file starts with `version = {VERSION}`")))?;
    require(
        *version.get_ref() == VERSION,
        &version,
        format!("this gridiff reads version {VERSION}, not {}", version.get_ref()),
    )?;
    toml::from_str(text).map_err(syntax)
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
        let mut limits = USUAL_LIMITS;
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
