//! From a puzzle file to its problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{Checker, Puzzle};
use gridiff_harness::input::{Schema, Sizes};

use super::contents::PuzzleFile;
use super::error::ContentError;
use super::keys::{PuzzleKeys, Setting, value_of};
use super::parse::{has_version, parse};
use crate::files::read_text_file;
use crate::language::Role;
use crate::problem::given::{Given, Meanwhile};
use crate::problem::loaded::Problem;
use crate::problem::probes::small_inputs;
use crate::problem::programs::Programs;
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::problem::stated::Prompted;
use crate::program::{Options, Program};

/// A sample may be a judge's largest test.
const MOST_BYTES: u64 = 16 << 20;

/// Reads a puzzle file and builds its programs.
pub(crate) fn load(path: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
    let text = read_text_file(path, MOST_BYTES)?;
    let file = parse(&text).with_context(|| path.display().to_string())?;
    file.to_problem(path, given, meanwhile)
}

/// Whether the file is a puzzle file, whatever its name.
pub(crate) fn is_one(path: &Path) -> bool {
    read_text_file(path, MOST_BYTES).is_ok_and(|text| has_version(&text))
}

/// All that can be checked before a program is built.
pub(super) struct CheckedFile {
    /// The file's, with what the user has given in their place.
    keys: PuzzleKeys,
    schema: Schema,
    options: Options,
    plain_checker: Box<dyn Checker>,
    reference_time_limit: Option<Duration>,
    sources: Sources,
}

impl PuzzleFile {
    /// The problem that this would describe as the file at `path`.
    pub(super) fn to_problem(
        &self,
        path: &Path,
        given: &Given,
        meanwhile: Meanwhile,
    ) -> anyhow::Result<Problem> {
        let schema = self.spec.value.compile().map_err(ContentError::from);
        self.with_schema(schema.with_context(|| path.display().to_string())?, path, given, meanwhile)
    }

    /// The same with this schema in place of its own.
    pub(super) fn with_schema(
        &self,
        schema: Schema,
        path: &Path,
        given: &Given,
        meanwhile: Meanwhile,
    ) -> anyhow::Result<Problem> {
        let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
        let checked = self.check(schema, &folder, given).with_context(|| path.display().to_string())?;
        let options = Options { time_limit: checked.reference_time_limit, ..checked.options.clone() };
        let ((), built) = both(
            || meanwhile(checked.options.clone()),
            || Programs::build(&checked.sources, &checked.schema, &options),
        );
        let (programs, reference) = built?;
        let mut problem =
            self.with_programs(checked, path, programs).with_context(|| path.display().to_string())?;
        if let Some(reference) = reference {
            follow_reference_in_place(&mut problem, &reference).context("cannot run the reference")?;
        }
        Ok(problem)
    }

    /// The problem, given its programs. They are held to the samples.
    pub(super) fn with_programs(
        &self,
        checked: CheckedFile,
        path: &Path,
        programs: Programs,
    ) -> anyhow::Result<Problem> {
        let mut problem = checked.without_programs(path);
        problem.install(programs)?;
        if !problem.puzzle.schema.is_opaque() && !problem.puzzle.has_input() {
            return Err(self
                .spec
                .error("no input was found that obeys all these constraints together")
                .into());
        }
        self.add_samples(&mut problem)?;
        Ok(problem)
    }

    pub(super) fn check(
        &self,
        schema: Schema,
        folder: &Path,
        given: &Given,
    ) -> Result<CheckedFile, ContentError> {
        let keys = self.keys.clone().with_given(given);
        let options = keys.options(&schema)?;
        let mut sources = Sources {
            includes: vec![folder.into()],
            comparison: keys.comparison(&schema)?,
            ..Sources::default()
        };
        if let Some(references) = &keys.reference {
            for name in references.value.each() {
                sources.references.push(program_path(folder, name, references)?);
            }
        }
        for (path, key) in [
            (&mut sources.generator, &keys.generator),
            (&mut sources.validator, &keys.validator),
            (&mut sources.checker, &keys.checker),
        ] {
            *path = key.as_ref().map(|key| program_path(folder, &key.value, key)).transpose()?;
        }
        sources.replace_with(given);
        sources.lacks_reference = sources.references.is_empty();
        Ok(CheckedFile {
            options,
            plain_checker: keys.plain_checker(&schema)?,
            reference_time_limit: keys.reference_time_limit.as_ref().map(Setting::duration).transpose()?,
            keys,
            schema,
            sources,
        })
    }

    fn add_samples(&self, problem: &mut Problem) -> anyhow::Result<()> {
        let mut prompted = Vec::new();
        for (number, sample) in (1..).zip(&self.samples) {
            let text = &sample.input.value;
            let input = problem
                .puzzle
                .read(text.as_bytes(), Sizes::Judge)
                .map_err(|error| sample.input.error(format!("sample {number}: {error}")))?;
            let case = problem.with_blanks_of(text, problem.puzzle.case(input));
            let added = problem.add_sample(number, case, sample.output.as_deref());
            prompted.extend(added.with_context(|| format!("sample {number}"))?);
        }
        problem.wrap_reference(|reference| Prompted::new(reference, prompted));
        Ok(())
    }
}

impl CheckedFile {
    fn without_programs(self, path: &Path) -> Problem {
        let Self { mut keys, schema, options, plain_checker, sources, .. } = self;
        if sources.lacks_reference && keys.never_prints.take().is_some() {
            keys.assumed.push("Without a reference, no input is held to `never_prints`.".into());
        }
        let guesses = keys.guesses(&schema);
        let name = match &keys.name {
            Some(name) => name.value.clone(),
            None => gridiff_harness::files::file_stem(path),
        };
        let mut puzzle = Puzzle::new(name, schema, Box::new(Prompted::knowing_nothing()));
        puzzle.lacks_answers = true;
        puzzle.limits = options.limits;
        puzzle.files.clone_from(&options.files);
        puzzle.checker = Some(plain_checker);
        puzzle.never_prints = keys.excluded_outputs();
        puzzle.has_decimal_answers = keys.tolerance.is_some();
        puzzle.lacks_promises = !keys.unread.is_empty() || !keys.assumed.is_empty();
        puzzle.has_guessed_limits = guesses.may_be_too_narrow();
        Problem {
            notes: guesses.assumed.iter().map(|doubt| doubt.sentence.clone()).collect(),
            answers: value_of(&keys.answers),
            essentials: keys.essentials(),
            has_test_cases: value_of(&keys.test_cases) == Some(true),
            sources,
            options,
            guesses,
            ..puzzle.into()
        }
    }
}

/// The file of that name, which the key has.
fn program_path<T>(folder: &Path, name: &str, key: &Setting<T>) -> Result<PathBuf, ContentError> {
    let path = folder.join(name);
    if !path.is_file() {
        return Err(key.error(format!("{} does not exist", path.display())));
    }
    Ok(path)
}

/// A solution may leave its answer in its first argument only if the problem asks for that. Otherwise it has
/// forgotten to return it.
fn follow_reference_in_place(problem: &mut Problem, reference: &Program) -> std::io::Result<()> {
    const TRIES: usize = 10;
    const PROBES: usize = 3;
    let Role::Function(call) = &mut problem.options.build.role else { return Ok(()) };
    if call.may_work_in_place {
        return Ok(());
    }
    let samples = problem.samples.iter().map(|sample| sample.text.clone());
    for text in small_inputs(&problem.puzzle, TRIES).chain(samples).take(PROBES) {
        call.may_work_in_place = reference.probe_in_place(&text)?;
        if call.may_work_in_place {
            break;
        }
    }
    Ok(())
}
