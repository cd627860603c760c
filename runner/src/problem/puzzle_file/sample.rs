//! From samples as people paste them to a puzzle file that is known to load.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use gridiff_harness::check::{Limits, Outcome, RunMode, Subject, Unusable};
use gridiff_harness::input::{Random, Sizes, numbered_lines};
use gridiff_reader::infer::Inference;

use super::draft::Draft;
use super::load::of_text;
use super::paste::{input_among, join, quote, without_markup};
use super::statement::StatementDraft;
use crate::files::read_text_file;
use crate::problem::testlib;
use crate::program::Options;
use gridiff_reader::Reading;

/// A puzzle file that loads and reads its samples.
#[non_exhaustive]
pub struct Drafted {
    /// Its text and guesses.
    pub draft: Draft,
    /// Sentences on the samples' lines that were not taken for input.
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
    if let Some(drafted) = draft_for_function(path, samples, reference, named)? {
        return Ok(drafted);
    }
    let program =
        testlib::reference(reference, Options::new(Limits::USUAL, None)).context("the reference")?;
    let (mut texts, mut notes) = (Vec::new(), Vec::new());
    for sample in samples {
        let lines = (|| anyhow::Ok(numbered_lines(File::open(sample)?)?))()
            .with_context(|| sample.display().to_string())?;
        let lines = without_markup(lines);
        let input = input_among(&lines, &program).with_context(|| sample.display().to_string())?;
        for stray in [&lines[..input.start], &lines[input.end..]] {
            notes.extend(stray.first().zip(stray.last()).map(|((first, text), (last, _))| {
                let place =
                    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
                format!("{}: {place} ({}) left out, as no part of the input.", sample.display(), quote(text))
            }));
        }
        texts.push(join(&lines[input]));
    }
    let inference = Inference::of(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let mut draft = Draft::of(&inference.context("a sample of at most 8 MB is needed")?, named);

    let unusable = || format!("{}: this sample gives no puzzle file that works", samples[0].display());
    let puzzle = of_text(&draft.text, path, Some(reference)).with_context(unusable)?.puzzle;
    let mut answers = Vec::new();
    for (text, sample) in texts.iter().zip(samples) {
        let input =
            puzzle.read(text.as_bytes(), Sizes::Judge).with_context(|| sample.display().to_string())?;
        answers.push(puzzle.expected(&puzzle.write(&input), RunMode::Confirmed));
    }
    // A sample's answer may be a whole number by chance. These inputs are only guesses, and so may fail.
    let (started, mut random) = (Instant::now(), Random::new(0));
    let inputs = (0..20)
        .take_while(|_| started.elapsed() < Duration::from_secs(1))
        .filter_map(|_| puzzle.generate_up_to(3, &mut random));
    let further = inputs.filter_map(|input| puzzle.expected(&puzzle.write(&input), RunMode::Quick).ok());
    let outputs: Vec<_> = answers.iter().flatten().cloned().chain(further).collect();
    draft.comparison(&outputs);
    Ok(Drafted { draft: draft.finished(), notes, answer: answers.swap_remove(0) })
}

/// `None` unless the samples are JSON and the reference is a function that takes them. A whole program may have
/// a function too, and may read a line of JSON; it is told by printing an answer when it runs by itself.
fn draft_for_function(
    path: &Path,
    samples: &[PathBuf],
    reference: &Path,
    named: &str,
) -> anyhow::Result<Option<Drafted>> {
    const MOST_BYTES: u64 = 64 << 20;
    let texts = samples
        .iter()
        .map(|sample| read_text_file(sample, MOST_BYTES))
        .collect::<anyhow::Result<Vec<_>>>()?;
    let Some(reading) = Reading::of_arguments(&texts) else { return Ok(None) };
    let as_program = testlib::reference(reference, Options::new(Limits::USUAL, None));
    let prints = |text: &str| match as_program.as_ref().map(|program| program.run(text)) {
        Ok(Outcome::Printed(output)) => Some(output).filter(|output| !output.trim().is_empty()),
        _ => None,
    };
    // What it prints without any input comes from the author's own test calls.
    if prints(&texts[0]).is_some_and(|output| prints("") != Some(output)) {
        return Ok(None);
    }
    let as_function = reading.and_then(|reading| {
        let mut read = StatementDraft::of(reading, Some(named));
        Ok((read.load(path, reference)?, read))
    });
    match as_function {
        Ok((problem, read)) => {
            let first = problem.samples.first().context("the reference is too slow for the samples")?;
            let answer = problem.puzzle.expected(&first.text, RunMode::Confirmed);
            Ok(Some(Drafted { draft: read.draft(), notes: vec![], answer }))
        }
        Err(error) if texts[0].trim_start().starts_with(['[', '{', '"']) => Err(error).with_context(|| {
            format!("{}: expected a function's arguments, as in `[[0,0],[1,0]], 3`", samples[0].display())
        }),
        Err(_) => Ok(None),
    }
}
