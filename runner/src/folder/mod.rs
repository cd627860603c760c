//! A problem folder in testcase.ac's layout, as a puzzle whose shape is inferred from its own inputs.

mod panel;
mod supply;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridiff_harness::{Alphabet, Format, Guard, Limits, Puzzle, Shape, Sizes, Sketch, Span};
use serde::Deserialize;

use self::panel::Panel;
pub use self::supply::Tests;
use crate::files::{entries, file_name};
use crate::language::Language;
use crate::problem::{Problem, Sources};
use crate::program::{Options, Program};
use crate::puzzle_file::USUAL_LIMITS;
use crate::referee;

/// The most accepted solutions that are asked beside the reference.
const SECOND_OPINIONS: usize = 2;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Metadata {
    time_limit_ms: Option<u64>,
    memory_limit_mb: Option<u64>,
    is_special_judge: bool,
}

fn metadata(folder: &Path) -> anyhow::Result<Metadata> {
    let path = folder.join("metadata.yaml");
    match fs::read(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Metadata::default()),
        bytes => Ok(serde_norway::from_str::<Option<_>>(&crate::source::decode(&bytes?))
            .with_context(|| path.display().to_string())?
            .unwrap_or_default()),
    }
}

pub(crate) fn load(folder: &Path) -> anyhow::Result<Problem> {
    let files = entries(folder);
    let named = |is_so: &dyn Fn(&str) -> bool| -> Vec<PathBuf> {
        let is_answer = |name: &str| name.ends_with(".out") || name.contains(".out.");
        files
            .iter()
            .filter(|path| path.is_file() && is_so(&file_name(path)) && !is_answer(&file_name(path)))
            .cloned()
            .collect()
    };
    let mut references = named(&|name| name.starts_with("correct"));
    ensure!(
        !references.is_empty(),
        "{} is no problem folder: it has no correct_* solution",
        folder.display()
    );
    // Compiled ones answer soonest.
    references.sort_by_key(|path| !matches!(Language::of(path), Some(Language::C | Language::Cpp)));

    let (metadata, real) = (metadata(folder)?, folder.canonicalize()?);
    let limits = Limits {
        time: metadata
            .time_limit_ms
            .filter(|&ms| ms > 0)
            .map_or(USUAL_LIMITS.time, |ms| Duration::from_millis(ms.min(600_000))),
        memory_mb: metadata
            .memory_limit_mb
            .filter(|&mb| mb > 0)
            .map_or(USUAL_LIMITS.memory_mb, |mb| mb.min(1 << 20)),
    };
    let testlib = real.ancestors().map(|top| top.join("third_party/testlib")).find(|path| path.is_dir());
    let includes: Vec<_> = testlib.into_iter().chain([real.clone()]).collect();
    let optional = |name: &str| Some(folder.join(name)).filter(|path| path.is_file());
    let read = |path: &PathBuf| {
        fs::read(path)
            .map(|bytes| crate::source::decode(&bytes).replace("\r\n", "\n"))
            .with_context(|| format!("cannot read {}", path.display()))
    };
    let fixed = named(&|name| name.starts_with("testcase") || name.contains(".in"))
        .iter()
        .map(read)
        .collect::<anyhow::Result<_>>()?;
    let (seeded, unseeded) =
        (named(&|name| name.starts_with("generator")), named(&|name| name.starts_with("singlegen")));

    let mut notes = Vec::new();
    let mut sources = Sources {
        reference: None,
        validator: optional("validator.cpp"),
        checker: optional("checker.cpp"),
        includes,
    };
    let (referees, (mut tests, solutions)) = referee::both(
        || sources.build_referees(),
        || {
            let others = if sources.checker.is_some() { 0 } else { SECOND_OPINIONS };
            let solutions = build_solutions(&references, limits, others);
            (Tests::build(fixed, &seeded, &unseeded, &sources.includes, &mut notes), solutions)
        },
    );
    let ((guard, checker), (reference, oracle, others)) = (referees?, solutions.context("the reference")?);
    sources.reference = Some(reference);
    ensure!(!tests.is_empty(), "{} has no test and no generator that runs here", folder.display());
    if metadata.is_special_judge && checker.is_none() {
        notes.push(
            "Several answers are right, but the folder has no checker: a fault may be a false alarm.".into(),
        );
    }

    let sketch = guard.as_deref().and_then(|guard| sketch(&tests, guard));
    if sketch.is_none() {
        let cause = if guard.is_none() {
            "The folder has no validator"
        } else {
            "No grid shape fits the folder's inputs"
        };
        notes.push(format!("{cause}, so a failure is not shrunk: the shortest one found is reported."));
    }
    let (format, shape, hint) = sketch.as_ref().map_or_else(shapeless, |sketch| {
        let (shape, hint) = sketch.open_shapes();
        (sketch.format.clone(), shape, hint)
    });
    tests.reading = sketch.map(|_| (format.clone(), shape.clone()));
    let (name, oracle) = (file_name(&real), Box::new(oracle));
    let puzzle = Puzzle {
        name,
        shape,
        hint: Some(hint),
        format,
        limits,
        files: None,
        oracle,
        never_prints: vec![],
        guard,
        judge: checker.or_else(|| (!others.is_empty()).then(|| Box::new(Panel(others)) as _)),
        builtin: None,
    };
    Ok(Problem { puzzle, tests: Some(tests), notes, sources })
}

/// The first that builds, with its path, and up to `others` more. If none does, the first one's error.
fn build_solutions(
    paths: &[PathBuf],
    limits: Limits,
    others: usize,
) -> anyhow::Result<(PathBuf, Program, Vec<Program>)> {
    let mut builds = paths
        .iter()
        .map(|path| referee::reference(path, Options::new(limits, None)).map(|built| (path, built)));
    let first = builds.next().context("there is none")?;
    let (path, oracle) = first.or_else(|error| builds.find_map(Result::ok).ok_or(error))?;
    Ok((path.clone(), oracle, builds.flatten().map(|(_, program)| program).take(others).collect()))
}

/// Stands in where no input is ever read or written as a grid.
fn shapeless() -> (Format, Shape, Shape) {
    let shape = Shape::new(1..=1, 1..=1, Alphabet::Numbers(Span { min: 0, max: 0 }));
    (Format::new(vec![], true), shape.clone(), shape)
}

/// The shape of the folder's inputs, if the validator accepts them as we would write them.
fn sketch(tests: &Tests, guard: &dyn Guard) -> Option<Sketch> {
    const GENERATED: u64 = 48;
    const MOST_BYTES: usize = 8 << 20;
    const PATIENCE: Duration = Duration::from_secs(20);

    let (started, mut bytes) = (Instant::now(), 0);
    let generated = (0..GENERATED)
        .take_while(|_| started.elapsed() < PATIENCE)
        .filter_map(|index| tests.generate(index).ok());
    let texts = tests.fixed.iter().cloned().chain(generated).take_while(|text| {
        bytes += text.len();
        bytes - text.len() < MOST_BYTES
    });
    let texts: Vec<_> = texts.filter(|text| guard.objection(text) == Ok(None)).collect();
    let sketch = Sketch::infer(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
    let (shape, _) = sketch.open_shapes();
    let rewritten =
        texts.iter().find_map(|text| sketch.format.read(&shape, text.as_bytes(), Sizes::Judge).ok())?;
    (guard.objection(&sketch.format.write(&shape, &rewritten)) == Ok(None)).then_some(sketch)
}
