//! From samples as people paste them to a puzzle file that is known to load.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use gridiff_harness::check::{Limits, Outcome, Puzzle, RunMode, Subject, Unusable};
use gridiff_harness::input::{Random, Sizes};
use gridiff_reader::Reading;
use gridiff_reader::infer::{Inference, Strength};

use super::contents::PuzzleFile;
use super::draft::Draft;
use super::keys::{PuzzleKeys, Setting, Time};
use super::paste::{PastedLine, input_among, join, pasted_lines};
use super::statement::StatementDraft;
use crate::files::read_text_file;
use crate::language::NothingToCall;
use crate::problem::given::Given;
use crate::problem::loaded::Problem;
use crate::problem::testlib;
use crate::program::{Options, Program};

const MOST_BYTES: u64 = 64 << 20;

/// On the keys that no sample can suggest.
const HINTS: [&str; 2] = [
    "A promise such as \"a path exists\": never_prints = [\"-1\"], or validator = \"validator.py\"",
    "Several right answers: checker = \"checker.py\"",
];

/// A puzzle file that loads and reads its samples.
#[non_exhaustive]
pub struct Drafted {
    /// Its text and guesses.
    pub draft: Draft,
    /// Sentences on how the samples and the reference were taken, such as on lines that are no input.
    pub notes: Vec<String>,
    /// What the reference prints on the first sample.
    pub answer: Result<String, Unusable>,
}

/// Drafts the puzzle file at `path`, without writing it. `named` is the reference's path from that file's folder.
pub fn draft_from_samples(
    path: &Path,
    samples: &[PathBuf],
    reference: &Path,
    named: &str,
) -> anyhow::Result<Drafted> {
    let drafter = SampleDrafter { path, samples, reference, named };
    let mut texts = Vec::new();
    for sample in samples {
        texts.push(read_text_file(sample, MOST_BYTES)?);
    }
    match Reading::of_arguments(&texts) {
        Some(reading) => drafter.for_json(reading, &texts[0]),
        None => drafter.for_program(),
    }
}

/// What the reference prints on a sample when it is run as a whole program.
#[derive(PartialEq)]
enum OwnOutput {
    /// Also if it fails, or is no whole program and so does not build.
    Nothing,
    /// The same as without any input. That is an author's own calls of a function, or an answer by chance.
    Constant,
    Answer,
}

/// Why the reference could not be loaded as a function of the samples.
enum FunctionError {
    /// The samples are no arguments that can be described, or there is nothing to call.
    NoFunction(anyhow::Error),
    /// There is a function, but it does not build, does not take the samples, or fails on them.
    Broken(anyhow::Error),
}

struct SampleDrafter<'a> {
    path: &'a Path,
    samples: &'a [PathBuf],
    reference: &'a Path,
    named: &'a str,
}

impl SampleDrafter<'_> {
    fn reference_as_program(&self) -> anyhow::Result<Program> {
        testlib::reference(self.reference, Options::new(Limits::USUAL, None))
    }

    fn for_program(&self) -> anyhow::Result<Drafted> {
        let program = self.reference_as_program().context("the reference")?;
        let mut texts = Vec::new();
        let mut notes = Vec::new();
        for sample in self.samples {
            texts.push(input_in(sample, &program, &mut notes).with_context(|| sample.display().to_string())?);
        }
        let inputs: Vec<_> = texts.iter().map(String::as_str).collect();
        let inference = Inference::of(&inputs).context("a sample of at most 8 MB is needed")?;

        let unusable =
            || format!("{}: this sample gives no puzzle file that works", self.samples[0].display());
        let mut file = inferred_file(&inference, self.named);
        let puzzle = file
            .to_problem(self.path, &Given::with_reference(self.reference), &drop)
            .with_context(unusable)?
            .puzzle;
        let mut answers = Vec::new();
        for (text, sample) in texts.iter().zip(self.samples) {
            let input =
                puzzle.read(text.as_bytes(), Sizes::Judge).with_context(|| sample.display().to_string())?;
            answers.push(puzzle.expected(&puzzle.write(&input), RunMode::Confirmed));
        }
        let mut outputs: Vec<_> = answers.iter().flatten().cloned().collect();
        outputs.extend(further_outputs(&puzzle));
        file.keys.guess_comparison(&outputs);
        Ok(Drafted { draft: Draft::of(&file, &HINTS), notes, answer: answers.swap_remove(0) })
    }

    /// For samples that are JSON. They are a function's arguments, unless the reference is a whole program.
    fn for_json(&self, reading: anyhow::Result<Reading>, first_text: &str) -> anyhow::Result<Drafted> {
        let own_output = self.run_as_program(first_text);
        if own_output == OwnOutput::Answer {
            return self.for_program();
        }
        let is_bare_value = !first_text.trim_start().starts_with(['[', '{', '"']);
        match self.load_function(reading) {
            Ok((problem, draft)) => for_function(&problem, draft),
            // Numbers are JSON too, and so this is a whole program's input.
            Err(_) if is_bare_value => self.for_program(),
            Err(FunctionError::NoFunction(error)) if own_output == OwnOutput::Constant => {
                let mut drafted = self.for_program()?;
                let cause = error.root_cause();
                drafted
                    .notes
                    .push(format!("The reference is taken for a whole program. As a function: {cause}."));
                Ok(drafted)
            }
            Err(FunctionError::NoFunction(error) | FunctionError::Broken(error)) => {
                let sample = self.samples[0].display();
                Err(error
                    .context(format!("{sample}: expected a function's arguments, as in `[[0,0],[1,0]], 3`")))
            }
        }
    }

    fn load_function(&self, reading: anyhow::Result<Reading>) -> Result<(Problem, Draft), FunctionError> {
        let reading = reading.map_err(FunctionError::NoFunction)?;
        let mut read = StatementDraft::of(&reading, Some(self.named));
        match read.load(self.path, self.reference) {
            Ok(problem) => Ok((problem, read.draft())),
            Err(error) if error.is::<NothingToCall>() => Err(FunctionError::NoFunction(error)),
            Err(error) => Err(FunctionError::Broken(error)),
        }
    }

    fn run_as_program(&self, input: &str) -> OwnOutput {
        let Ok(program) = self.reference_as_program() else { return OwnOutput::Nothing };
        let Outcome::Printed(answer) = program.run(input) else { return OwnOutput::Nothing };
        if answer.trim().is_empty() {
            return OwnOutput::Nothing;
        }
        match program.run("") {
            Outcome::Printed(output) if output == answer => OwnOutput::Constant,
            _ => OwnOutput::Answer,
        }
    }
}

fn for_function(problem: &Problem, draft: Draft) -> anyhow::Result<Drafted> {
    let first = problem.samples.first().context("the reference is too slow for the samples")?;
    let answer = problem.puzzle.expected(&first.text, RunMode::Confirmed);
    Ok(Drafted { draft, notes: vec![], answer })
}

/// The input among a pasted sample's lines. The others are named in `notes`.
fn input_in(sample: &Path, reference: &Program, notes: &mut Vec<String>) -> anyhow::Result<String> {
    let lines = pasted_lines(File::open(sample)?)?;
    let input = input_among(&lines, reference)?;
    for stray in [&lines[..input.start], &lines[input.end..]] {
        if let Some(place) = place_of(stray) {
            notes.push(format!("{}: {place} left out, as no part of the input.", sample.display()));
        }
    }
    Ok(join(&lines[input]))
}

fn place_of(lines: &[PastedLine]) -> Option<String> {
    match lines {
        [] => None,
        [only] => Some(format!("line {} ({})", only.number, only.quoted())),
        [first, .., last] => Some(format!("lines {} to {} ({})", first.number, last.number, first.quoted())),
    }
}

/// `reference` is the brute force's path from the file's folder.
fn inferred_file(inference: &Inference, reference: &str) -> PuzzleFile {
    let reason = match inference.doubt() {
        Some(doubt) => doubt.reason(),
        None => "the input, line by line",
    };
    let keys = PuzzleKeys {
        reference: Some(Setting::plain(reference.into())),
        time_limit: Some(Setting::guessed(Time::Seconds(Limits::USUAL.time.as_secs_f64()), "seconds")),
        memory_limit: Some(Setting::guessed(Limits::USUAL.memory_mb, "megabytes")),
        ..PuzzleKeys::default()
    };
    PuzzleFile { spec: Setting::guessed(inference.spec(Strength::Draft), reason), keys, samples: vec![] }
}

/// The answers to a few more inputs, since a sample's may be a whole number by chance.
fn further_outputs(puzzle: &Puzzle) -> Vec<String> {
    const TRIES: usize = 20;
    const SIZE: usize = 3;
    const PATIENCE: Duration = Duration::from_secs(1);
    let started = Instant::now();
    let mut random = Random::new(0);
    let mut outputs = Vec::new();
    for _ in 0..TRIES {
        if started.elapsed() >= PATIENCE {
            break;
        }
        let Some(input) = puzzle.generate_up_to(SIZE, &mut random) else { continue };
        // These inputs are only guesses, and so may fail.
        if let Ok(output) = puzzle.expected(&puzzle.write(&input), RunMode::Quick) {
            outputs.push(output);
        }
    }
    outputs
}

#[cfg(test)]
mod tests {
    use super::{Draft, HINTS, Inference, inferred_file};
    use crate::problem::puzzle_file::parse::parse;

    #[test]
    fn its_draft_has_the_reasons_as_comments_and_parses_back_to_the_same_contents() {
        let mut file = inferred_file(&Inference::of(&["2 3\n..#\n#..\n"]).unwrap(), "brute.py");
        file.keys.guess_comparison(&["Yes  0.333333".into()]);
        let text = Draft::of(&file, &HINTS).text;
        for part in [
            "\ntime_limit = 2  # seconds\n",
            "\ntolerance = 1e-5  # ",
            "  // the input, line by line\n",
            "\n'''\n\n# A promise",
        ] {
            assert!(text.contains(part), "{part}: {text}");
        }
        assert_eq!(parse(&text).unwrap(), file);
    }
}
