//! Finds the input in a sample as people paste it: with headings, with its answer, or with a damaged line.

use std::ops::Range;

use anyhow::{bail, ensure};
use gridiff_harness::check::{Outcome, Subject, same_words};
use gridiff_reader::infer::{Inference, Strength};

/// The most lines that may stand above an input, or below it, and not belong to it.
const MOST_STRAY_LINES: usize = 40;

/// What judges call an input and an answer in their headings.
const INPUT_WORDS: [&str; 4] = ["input", "입력", "入力", "输入"];
const OUTPUT_WORDS: [&str; 5] = ["output", "answer", "출력", "出力", "输出"];

/// A sample's lines that are not blank, each with its number.
type Lines = [(usize, String)];

/// With one blank line wherever the sample had any. Copying from a web page can put one after every line.
pub(super) fn join(lines: &Lines) -> String {
    let is_double_spaced = gaps(lines).count() + 1 == lines.len();
    let ends = lines.windows(2).map(|pair| pair[1].0 > pair[0].0 + 1 && !is_double_spaced).chain([false]);
    lines
        .iter()
        .zip(ends)
        .flat_map(|((_, line), has_gap)| [line.as_str(), if has_gap { "\n\n" } else { "\n" }])
        .collect()
}

/// The indices of the lines that follow a blank one.
fn gaps(lines: &Lines) -> impl Iterator<Item = usize> {
    (1..lines.len()).filter(|&index| lines[index].0 > lines[index - 1].0 + 1)
}

pub(super) fn quote(line: &str) -> String {
    format!("`{}`", line.chars().take(30).collect::<String>())
}

/// Without the fences of Markdown, and with a heading such as `Input: 3 4` cut down to its numbers.
pub(super) fn without_markup(mut lines: Vec<(usize, String)>) -> Vec<(usize, String)> {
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

fn inference(lines: &Lines) -> Option<Inference> {
    Inference::of(&[&join(lines)])
}

fn complexity(lines: &Lines) -> usize {
    inference(lines).map_or(usize::MAX, |inference| inference.complexity())
}

fn has_grid(lines: &Lines) -> bool {
    inference(lines).is_some_and(|inference| {
        inference.schema(Strength::Wide).is_ok_and(|schema| schema.grid_shape().is_some())
    })
}

fn output(reference: &dyn Subject, lines: &Lines) -> Option<String> {
    match reference.run(&join(lines)) {
        Outcome::Printed(output) => Some(output),
        Outcome::Failed(_) | Outcome::Aborted(_) => None,
    }
}

/// The lines that are the input, without a title or heading above it and an answer below it.
pub(super) fn input_among(lines: &Lines, reference: &dyn Subject) -> anyhow::Result<Range<usize>> {
    ensure!(!lines.is_empty(), "line 1: the sample is empty");
    let above_numbers =
        lines[..lines.len() - 1].iter().take(MOST_STRAY_LINES).take_while(|(_, line)| !is_numbers(line));
    let start = above_numbers
        .map(|(_, line)| is_heading(line, &INPUT_WORDS))
        .position(|is_so| is_so)
        .map_or(0, |heading| heading + 1);
    let end = start + before_heading(&lines[start..]);
    let start = start + title_lines(&lines[start..end], reference);
    let end = start + before_answer(&lines[start..end], reference);
    if let Some((number, line)) = damaged_line(&lines[start..end]) {
        bail!(
            "line {number}: {} does not fit the grid, whose rows are of equal length; mend or delete it",
            quote(line)
        );
    }
    Ok(start..end)
}

/// How many lines come before a further heading. A word such as `answer` may also be one of a list of strings.
fn before_heading(lines: &Lines) -> usize {
    let heading = (1..lines.len()).find(|&index| {
        [&OUTPUT_WORDS[..], &INPUT_WORDS].iter().any(|words| is_heading(&lines[index].1, words))
    });
    heading.filter(|&heading| complexity(&lines[..heading]) < complexity(lines)).unwrap_or(lines.len())
}

/// Whether the line looks like a title. A string of the input is mostly one word, all in lower or upper case.
fn is_prose(line: &str) -> bool {
    !line.bytes().all(|letter| letter.is_ascii_lowercase())
        && !line.bytes().all(|letter| letter.is_ascii_uppercase())
}

/// How many lines stand above the first numbers, if they are prose above a grid or the reference fails on them.
fn title_lines(lines: &Lines, reference: &dyn Subject) -> usize {
    let header = lines.iter().take(MOST_STRAY_LINES).position(|(_, line)| is_numbers(line));
    let is_title = |&header: &usize| {
        let (title, rest) = lines.split_at(header);
        let is_in_the_way = || output(reference, lines).is_none() && output(reference, rest).is_some();
        title.iter().any(|(_, line)| line.contains(char::is_alphabetic))
            && !has_grid(title)
            && (title.iter().any(|(_, line)| is_prose(line)) && has_grid(rest) || is_in_the_way())
    };
    header.filter(is_title).unwrap_or(0)
}

/// How many lines come before a pasted answer: a last part that the reference does not need, that only makes
/// the layout more complex, and that either ends with the reference's output or stands apart after a blank
/// line.
fn before_answer(lines: &Lines, reference: &dyn Subject) -> usize {
    /// If the reference fails on the whole, nothing tells where the answer starts, and each try is a run.
    const MOST_BLIND_TRIES: usize = 8;

    let stands_apart = |cut: usize| gaps(lines).eq([cut]) && width(&lines[cut].1) != width(&lines[cut - 1].1);
    let is_answer = |cut: usize, output: &str| {
        // A heading in any language may come first.
        let has_heading = lines[cut].1.contains(char::is_alphabetic);
        let mut answers =
            [cut].into_iter().chain(has_heading.then_some(cut + 1)).map(|from| join(&lines[from..]));
        stands_apart(cut) || !output.trim().is_empty() && answers.any(|answer| same_words(&answer, output))
    };
    let (whole, whole_complexity) =
        (output(reference, lines), std::cell::LazyCell::new(|| complexity(lines)));
    let is_worth_a_run = |&cut: &usize| match &whole {
        Some(whole) => is_answer(cut, whole),
        None => stands_apart(cut) || lines.len() - cut <= MOST_BLIND_TRIES,
    };
    let is_needless = |&cut: &usize| {
        let is_same = |output: &String| whole.as_ref().is_none_or(|whole| whole == output);
        output(reference, &lines[..cut]).filter(is_same).is_some_and(|output| is_answer(cut, &output))
            && complexity(&lines[..cut]) < *whole_complexity
    };
    let cuts = lines.len().saturating_sub(MOST_STRAY_LINES).max(1)..lines.len();
    cuts.filter(is_worth_a_run).find(is_needless).unwrap_or(lines.len())
}

/// A row that has lost or gained a cell, or a sentence below a grid. Either would fit some far-fetched layout.
fn damaged_line(lines: &Lines) -> Option<&(usize, String)> {
    let (last, above) = lines.split_last()?;
    let is_sentence =
        last.1.split(' ').filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic)).count() >= 3;
    if is_sentence && has_grid(above) && above.iter().all(|(_, line)| !line.contains(' ') || is_numbers(line))
    {
        return Some(last);
    }
    let (odd, usual) = odd_row(lines)?;
    let mut mended = lines.to_vec();
    mended[odd].1.clone_from(&lines[usual].1);
    let is_far_simpler = complexity(&mended).saturating_mul(5) < complexity(lines).saturating_mul(3);
    (is_far_simpler && has_grid(&mended)).then(|| &lines[odd])
}

/// The one row that is not as wide as the others, and one of those, if the first line counts the rows.
fn odd_row(lines: &Lines) -> Option<(usize, usize)> {
    let header: Vec<usize> = lines.first()?.1.split(' ').filter_map(|word| word.parse().ok()).collect();
    let (rows, width_of) = (1..lines.len(), |row: usize| width(&lines[row].1));
    let only_unlike =
        |usual: usize| match rows.clone().filter(|&row| width_of(row) != width_of(usual)).collect::<Vec<_>>()
            [..]
        {
            [odd] if header.contains(&width_of(usual)) => Some((odd, usual)),
            _ => None,
        };
    let (odd, usual) = rows.clone().take(2).find_map(only_unlike).filter(|_| header.contains(&rows.len()))?;
    // Above or below a list of records, such a line is an array or a number of its own.
    let is_outer = odd == 1 || odd == rows.len();
    let has_own_meaning = header.contains(&width_of(odd)) || width_of(odd) == 1 || width_of(usual) < 3;
    (!is_outer || !has_own_meaning || !is_numbers(&lines[odd].1)).then_some((odd, usual))
}

#[cfg(test)]
mod tests {
    use gridiff_harness::input::numbered_lines;

    use super::*;

    /// Prints the second number of its input, or 0.
    struct Second;

    impl Subject for Second {
        fn run(&self, text: &str) -> Outcome {
            let mut numbers = text.split_whitespace().map_while(|word| word.parse::<i64>().ok());
            Outcome::Printed(numbers.nth(1).unwrap_or(0).to_string())
        }
    }

    fn input(sample: &str) -> Result<String, String> {
        let lines = without_markup(numbered_lines(sample.as_bytes()).unwrap());
        input_among(&lines, &Second).map(|input| join(&lines[input])).map_err(|error| error.to_string())
    }

    const GRID: &str = "4 3\n0 0 -1 0\n0 1 0 0\n-1 0 0 1\n";

    #[test]
    fn what_was_pasted_with_an_input_is_left_out() {
        for clean in [GRID, "4 3\n10 20 30 40\n"] {
            for (above, below) in [
                ("", "\n7\n"),
                ("", "3\n"),
                ("", "예제 출력 1\n3\n"),
                ("", "Salida\n3\n"),
                ("Sample Input 1\n\n", ""),
                ("SAMPLE INPUT:\n```\n", "```\nINPUT DETAILS:\n\nFour by three.\n"),
                ("Input: ", "Output: 3\n"),
            ] {
                assert_eq!(input(&format!("{above}{clean}{below}")), Ok(clean.into()), "{above}{below}");
            }
        }
        assert_eq!(input(&format!("Tomatoes\n{GRID}")), Ok(GRID.into()));
        assert_eq!(input(&GRID.replace('\n', "\n\n")), Ok(GRID.into()));
    }

    #[test]
    fn what_only_resembles_an_answer_a_title_or_a_damaged_row_is_kept() {
        for sample in [
            "3\n5\n9\n5\n",
            "3\nquestion\nanswer\nreply\n",
            "abcde\n2\n1 3\n2 4\n",
            "3\n100\n200\n50\n",
            "3 2\n7 8 9\n1 2\n2 3\n",
            "4 2\n1 5\n1 6\n2\n1 7\n",
            "input\n",
        ] {
            assert_eq!(input(sample), Ok(sample.into()));
        }
    }

    #[test]
    fn a_damaged_line_is_located() {
        for (sample, place) in [
            (&*GRID.replace("0 1 0 0", "0 1 0"), "line 3: "),
            (&format!("{GRID}see the note\n"), "line 5: "),
            ("3 4\n..#.\n#...\n.#.\n", "line 4: "),
            ("\n", "line 1: "),
        ] {
            assert!(input(sample).is_err_and(|error| error.starts_with(place)), "{sample}");
        }
    }
}
