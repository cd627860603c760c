//! From samples as people paste them to a puzzle file that is known to load.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use gridiff_harness::check::{Limits, Outcome, RunMode, Subject, Unusable, same_words};
use gridiff_harness::compat::{Section, Sketch};
use gridiff_harness::input::{Random, Sizes};

use super::draft::{self, Draft, draft};
use super::load::of_text;
use crate::problem::testlib;
use crate::program::{Options, Program};

/// The most lines that may stand above an input, or below it, and not belong to it.
const MOST_STRAY_LINES: usize = 40;

/// What judges call an input and an answer in their headings.
const INPUT_WORDS: [&str; 4] = ["input", "입력", "入力", "输入"];
const OUTPUT_WORDS: [&str; 5] = ["output", "answer", "출력", "出力", "输出"];

type Lines = [(usize, String)];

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
    let program =
        testlib::reference(reference, Options::new(Limits::USUAL, None)).context("the reference")?;
    let (mut texts, mut notes) = (Vec::new(), Vec::new());
    for sample in samples {
        let lines = (|| anyhow::Ok(Sketch::lines(File::open(sample)?)?))()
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
        texts.push(Sketch::join(&lines[input]));
    }
    let sketch = Sketch::infer(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let sketch = sketch.context("no grid was recognised: the samples have no layout in common")?;

    let first = draft(&sketch, named);
    let unusable = || format!("{}: this sample gives no puzzle file that works", samples[0].display());
    let puzzle = of_text(&first.text, path, Some(reference)).with_context(unusable)?.puzzle;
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
    Ok(Drafted {
        draft: draft::with_outputs(&sketch, named, &outputs),
        notes,
        answer: answers.swap_remove(0),
    })
}

fn quote(line: &str) -> String {
    format!("`{}`", line.chars().take(30).collect::<String>())
}

/// Without the fences of Markdown, and with a heading such as `Input: 3 4` cut down to its numbers.
fn without_markup(mut lines: Vec<(usize, String)>) -> Vec<(usize, String)> {
    lines.retain(|(_, line)| !line.starts_with("```"));
    for (_, line) in
        lines.iter_mut().take(MOST_STRAY_LINES).filter(|(_, line)| is_heading(line, &INPUT_WORDS))
    {
        if let Some((_, numbers)) = line.split_once(':').filter(|(_, rest)| is_numbers(rest.trim())) {
            *line = numbers.trim().into();
        }
    }
    lines
}

fn is_numbers(line: &str) -> bool {
    line.split(' ').all(|word| word.parse::<i64>().is_ok())
}

fn is_heading(line: &str, words: &[&str]) -> bool {
    const LONGEST: usize = 40;
    line.len() <= LONGEST && words.iter().any(|word| line.to_lowercase().contains(word))
}

/// The cells that a line would have as a row.
fn width(line: &str) -> usize {
    match line.split(' ').count() {
        1 => line.chars().count(),
        words => words,
    }
}

fn is_grid(lines: &Lines) -> bool {
    let Some(sketch) = Sketch::infer(&[&Sketch::join(lines)]) else { return false };
    // If enough of its rows pass for headers any text fits, also a grid that has lost a cell or gained a line.
    let header_lines =
        sketch.format.sections.iter().filter(|section| matches!(section, Section::Fields(_))).count();
    let is_plain_grid = |end: usize| {
        Sketch::infer(&[&Sketch::join(&lines[..end])]).is_some_and(|plain| plain.format.sections.len() == 2)
    };
    let has_odd_row = || {
        let widths: Vec<_> = lines[1..].iter().map(|(_, line)| width(line)).collect();
        let counts_rows = lines[0].1.split(' ').any(|word| word.parse() == Ok(widths.len()));
        counts_rows
            && widths.iter().take(2).any(|usual| widths.iter().filter(|width| *width != usual).count() == 1)
    };
    let is_far_fetched = header_lines > 2 && (has_odd_row() || is_plain_grid(lines.len() - 1));
    !is_far_fetched
}

/// The lines that are the input, without a title or heading above it and an answer below it.
fn input_among(lines: &Lines, reference: &Program) -> anyhow::Result<std::ops::Range<usize>> {
    ensure!(!lines.is_empty(), "line 1: the sample is empty");
    let heading = lines
        .iter()
        .take(MOST_STRAY_LINES)
        .take_while(|(_, line)| !is_numbers(line))
        .position(|(_, line)| is_heading(line, &INPUT_WORDS));
    let start = heading.map_or(0, |heading| heading + 1);
    let end = (start..lines.len())
        .find(|&index| {
            [&OUTPUT_WORDS[..], &INPUT_WORDS].iter().any(|words| is_heading(&lines[index].1, words))
        })
        .unwrap_or(lines.len());
    // A title has no digits to give a size, and is followed by a line that has nothing else.
    let header = (start..end).take(MOST_STRAY_LINES).find(|&index| is_numbers(&lines[index].1));
    let starts = [start].into_iter().chain(header.filter(|&header| header > start));
    for start in starts {
        let end = start + before_answer(&lines[start..end], reference);
        if is_grid(&lines[start..end]) {
            return Ok(start..end);
        }
    }
    Err(first_misfit(
        lines.get(header.unwrap_or(start)..end).filter(|rest| !rest.is_empty()).unwrap_or(lines),
    ))
}

/// How many lines come before a pasted answer: a last part that the reference does not need, and that either
/// ends with its output or stands apart after a blank line.
fn before_answer(lines: &Lines, reference: &Program) -> usize {
    let run = |lines: &Lines| match reference.run(&Sketch::join(lines)) {
        Outcome::Printed(output) => Some(output),
        Outcome::Failed(_) | Outcome::Aborted(_) => None,
    };
    let cuts = (lines.len().saturating_sub(MOST_STRAY_LINES).max(1)..lines.len())
        .filter(|&cut| is_grid(&lines[..cut]));
    let whole = std::cell::LazyCell::new(|| run(lines));
    let is_answer = |&cut: &usize| {
        let Some(output) =
            run(&lines[..cut]).filter(|output| whole.as_ref().is_none_or(|whole| whole == output))
        else {
            return false;
        };
        let gaps = (1..lines.len()).filter(|&index| lines[index].0 > lines[index - 1].0 + 1);
        let stands_apart = gaps.eq([cut]) && width(&lines[cut].1) != width(&lines[cut - 1].1);
        // A heading in any language may come first.
        let has_heading = lines[cut].1.contains(char::is_alphabetic);
        let mut answers =
            [cut].into_iter().chain(has_heading.then_some(cut + 1)).map(|from| Sketch::join(&lines[from..]));
        stands_apart || !output.trim().is_empty() && answers.any(|answer| same_words(&answer, &output))
    };
    cuts.take(3).find(is_answer).unwrap_or(lines.len())
}

/// Names the line at which the text stops being a grid.
fn first_misfit(lines: &Lines) -> anyhow::Error {
    let after_grid = (1..lines.len()).rev().take(MOST_STRAY_LINES).find(|&cut| is_grid(&lines[..cut]));
    let differs = |one: usize, other: usize| width(&lines[one].1) != width(&lines[other].1);
    let ragged = || {
        (2..lines.len())
            .find(|&index| differs(index, index - 1) && !differs(index - 1, index.saturating_sub(2).max(1)))
    };
    let (number, line) = &lines[ragged().or(after_grid).unwrap_or(0)];
    anyhow!(
        "line {number}: no grid was recognised at {}: sizes must stand above rows of equal length, and nothing else",
        quote(line)
    )
}
