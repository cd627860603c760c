//! Puzzle files: a short TOML description of any grid problem.

mod draft;
mod layout;
mod outputs;
mod sample;
mod schema;
mod shape;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridiff_harness::{Limits, Puzzle};
use toml::Spanned;

pub use self::draft::{Draft, draft};
pub use self::sample::{Drafted, draft_from_samples};
use self::schema::{LetterCase, Schema, Time, VERSION, Versioned, Whitespace};
use crate::compare::{Blanks, Comparison};
use crate::problem::{Problem, Sources};
use crate::program::Options;
use crate::referee;

/// For a problem that states none.
pub(crate) const USUAL_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_mb: 256 };

const MOST_BYTES: u64 = 1 << 20;

/// What is wrong with a puzzle file, and at which byte.
struct Mistake(usize, String);

type Checked<T> = Result<T, Mistake>;

fn mistake<T>(at: &Spanned<T>, cause: impl Into<String>) -> Mistake {
    Mistake(at.span().start, cause.into())
}

fn require<T>(holds: bool, at: &Spanned<T>, cause: impl Into<String>) -> Checked<()> {
    if holds { Ok(()) } else { Err(mistake(at, cause)) }
}

/// Reads a puzzle file and builds its programs. A `reference` replaces the file's own.
pub(crate) fn load(path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    anyhow::ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "{} is larger than 1 MB, so it is no puzzle file",
        path.display()
    );
    of_text(&crate::source::decode(&bytes), path, reference)
}

/// The problem that this text would describe as the file at `path`.
fn of_text(text: &str, path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let located = |Mistake(at, cause)| {
        anyhow!(
            "{}: line {}: {cause}",
            path.display(),
            1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
        )
    };
    let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();

    let schema = parse(text).map_err(located)?;
    let shape = schema.shape().map_err(located)?;
    let format = schema.format(&shape).map_err(located)?;
    let (options, comparison) =
        (schema.options().map_err(located)?.with_long_output(), schema.comparison().map_err(located)?);
    let program = |name: &Spanned<String>| -> anyhow::Result<PathBuf> {
        let path = folder.join(name.get_ref());
        require(path.is_file(), name, format!("{} does not exist", path.display()))
            .map(|()| path)
            .map_err(located)
    };
    let reference = reference.map_or_else(|| program(&schema.reference), |path| Ok(path.into()))?;
    let (validator, checker) = (
        schema.validator.as_ref().map(program).transpose()?,
        schema.checker.as_ref().map(program).transpose()?,
    );
    let sources = Sources {
        reference: Some(reference.clone()),
        validator,
        checker,
        includes: vec![folder.clone()],
        comparison,
    };
    let (limits, files) = (options.limits, options.files.clone());
    let time_limit = schema.reference_time_limit.as_ref().map(time).transpose().map_err(located)?;
    let (referees, oracle) = referee::both(
        || sources.build_referees(),
        || referee::reference(&reference, Options { time_limit, ..options.clone() }),
    );
    let (guard, judge) = referees?;
    let puzzle = Puzzle {
        name: schema
            .name
            .clone()
            .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into()),
        shape,
        hint: None,
        format,
        limits,
        files,
        oracle: Box::new(oracle.context("the reference")?),
        never_prints: schema.never_prints.iter().map(|answer| answer.text()).collect(),
        guard,
        judge: Some(judge.unwrap_or(Box::new(comparison))),
        builtin: None,
    };
    Ok(Problem { sources, options, ..puzzle.into() })
}

/// The version is read first, so that a newer file is not blamed for its new keys.
fn parse(text: &str) -> Checked<Schema> {
    let syntax =
        |error: toml::de::Error| Mistake(error.span().map_or(0, |span| span.start), error.message().into());
    let version = toml::from_str::<Versioned>(text).map_err(syntax)?.version;
    let version =
        version.ok_or_else(|| Mistake(0, format!("a puzzle file starts with `version = {VERSION}`")))?;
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
        .ok_or_else(|| mistake(time, "expected seconds up to 600, or a time such as \"500ms\""))
}

impl Schema {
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
