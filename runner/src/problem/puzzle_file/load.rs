//! From a puzzle file to its problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use gridiff_harness::check::{Checker, Puzzle, Subject};
use gridiff_harness::input::{Schema, Sizes};

use super::contents::PuzzleFile;
use super::error::ContentError;
use super::keys::{Setting, value_of};
use super::parse::{has_version, parse};
use crate::files::read_text_file;
use crate::problem::loaded::Problem;
use crate::problem::probes::small_inputs;
use crate::problem::samples::Prompted;
use crate::problem::side_by_side::both;
use crate::problem::sources::Sources;
use crate::problem::testlib::{self, Helpers};
use crate::program::{Options, Program};

/// A sample may be a judge's largest test.
const MOST_BYTES: u64 = 16 << 20;

/// Reads a puzzle file and builds its programs. A `reference` replaces the file's own.
pub(crate) fn load(path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let text = read_text_file(path, MOST_BYTES)?;
    let file = parse(&text).with_context(|| path.display().to_string())?;
    file.to_problem(path, reference)
}

/// Whether the file is a puzzle file, whatever its name.
pub(crate) fn is_one(path: &Path) -> bool {
    read_text_file(path, MOST_BYTES).is_ok_and(|text| has_version(&text))
}

/// All that can be checked before a program is built.
pub(super) struct CheckedFile {
    schema: Schema,
    options: Options,
    plain_checker: Box<dyn Checker>,
    reference: PathBuf,
    reference_time_limit: Option<Duration>,
    sources: Sources,
}

impl PuzzleFile {
    /// The problem that this would describe as the file at `path`. A `reference` replaces its own.
    pub(super) fn to_problem(&self, path: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
        let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
        let checked = self.check(&folder, reference).with_context(|| path.display().to_string())?;
        let options = Options { time_limit: checked.reference_time_limit, ..checked.options.clone() };
        let (helpers, reference) =
            both(|| checked.sources.build_helpers(), || testlib::reference(&checked.reference, options));
        let helpers = helpers?;
        let reference = Arc::new(reference.context("the reference")?);
        let mut problem = self
            .with_programs(checked, path, reference.clone(), helpers)
            .with_context(|| path.display().to_string())?;
        follow_reference_in_place(&mut problem, &reference).context("cannot run the reference")?;
        Ok(problem)
    }

    /// The problem, given its programs. The reference is held to the samples.
    pub(super) fn with_programs(
        &self,
        checked: CheckedFile,
        path: &Path,
        reference: Arc<dyn Subject>,
        helpers: Helpers,
    ) -> anyhow::Result<Problem> {
        let mut problem = self.without_samples(checked, path, Arc::clone(&reference), helpers);
        if !problem.puzzle.has_input() {
            return Err(self
                .spec
                .error("no input was found that obeys all these constraints together")
                .into());
        }
        let mut prompted = Prompted::new(reference);
        self.add_samples(&mut problem, &mut prompted)?;
        problem.puzzle.reference = Box::new(prompted);
        Ok(problem)
    }

    pub(super) fn check(&self, folder: &Path, reference: Option<&Path>) -> Result<CheckedFile, ContentError> {
        let keys = &self.keys;
        let schema = self.spec.value.compile()?;
        let options = keys.options(&schema)?;
        let plain_checker = keys.plain_checker(&schema)?;
        let reference = match reference {
            Some(path) => path.into(),
            None => program_path(folder, &keys.reference)?.ok_or_else(lacks_reference)?,
        };
        let sources = Sources {
            reference: Some(reference.clone()),
            validator: program_path(folder, &keys.validator)?,
            checker: program_path(folder, &keys.checker)?,
            statement: None,
            includes: vec![folder.into()],
            comparison: keys.comparison(&schema)?,
        };
        let reference_time_limit = keys.reference_time_limit.as_ref().map(Setting::duration).transpose()?;
        Ok(CheckedFile { schema, options, plain_checker, reference, reference_time_limit, sources })
    }

    fn without_samples(
        &self,
        checked: CheckedFile,
        path: &Path,
        reference: Arc<dyn Subject>,
        helpers: Helpers,
    ) -> Problem {
        let CheckedFile { schema, options, plain_checker, sources, .. } = checked;
        let keys = &self.keys;
        let guesses = keys.guesses(&schema);
        let name = match &keys.name {
            Some(name) => name.value.clone(),
            None => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        let mut puzzle = Puzzle::new(name, schema, Box::new(reference));
        puzzle.limits = options.limits;
        puzzle.files.clone_from(&options.files);
        puzzle.validator = helpers.validator;
        puzzle.checker = Some(helpers.checker.unwrap_or(plain_checker));
        puzzle.never_prints = keys.excluded_outputs();
        puzzle.lacks_promises = !keys.unread.is_empty() || !keys.assumed.is_empty();
        puzzle.has_guessed_limits = guesses.may_be_too_narrow();

        Problem {
            notes: guesses.assumed.iter().map(|doubt| doubt.sentence.clone()).collect(),
            answers: value_of(&keys.answers),
            essentials: keys.essentials(),
            sources,
            options,
            guesses,
            ..puzzle.into()
        }
    }

    fn add_samples(&self, problem: &mut Problem, prompted: &mut Prompted) -> anyhow::Result<()> {
        for (number, sample) in (1..).zip(&self.samples) {
            let text = &sample.input.value;
            let input = problem
                .puzzle
                .read(text.as_bytes(), Sizes::Judge)
                .map_err(|error| sample.input.error(format!("sample {number}: {error}")))?;
            let case = problem.with_blanks_of(text, problem.puzzle.case(input));
            problem
                .add_sample(number, case, sample.output.as_deref(), prompted)
                .with_context(|| format!("sample {number}"))?;
        }
        Ok(())
    }
}

/// The file that the key names, if the key is given.
fn program_path(folder: &Path, key: &Option<Setting<String>>) -> Result<Option<PathBuf>, ContentError> {
    let Some(name) = key else { return Ok(None) };
    let path = folder.join(&name.value);
    if !path.is_file() {
        return Err(name.error(format!("{} does not exist", path.display())));
    }
    Ok(Some(path))
}

/// Only a user's own file comes without a reference beside it, so there is a first line to cite.
fn lacks_reference() -> ContentError {
    ContentError::on_line(
        1,
        "name a solution that you trust: `reference = \"brute.py\"` here, or --reference",
    )
}

/// A solution may leave its answer in its first argument only if the problem asks for that. Otherwise it has
/// forgotten to return it.
fn follow_reference_in_place(problem: &mut Problem, reference: &Program) -> std::io::Result<()> {
    const TRIES: usize = 10;
    const PROBES: usize = 3;
    let Some(call) = &mut problem.options.build.call else { return Ok(()) };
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
