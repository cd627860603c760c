//! Finds the input in a sample as people paste it: with headings, with its answer, or with a damaged line.

mod damage;
mod lines;

use std::cell::LazyCell;
use std::ops::Range;

use anyhow::{bail, ensure};
use gridiff_harness::check::{Outcome, Subject, same_words};

use self::damage::damaged_line;
use self::lines::{INPUT_WORDS, MOST_STRAY_LINES, OUTPUT_WORDS, complexity, gaps, has_grid};
pub(super) use self::lines::{PastedLine, join, pasted_lines};

/// `None` if the reference fails on these lines.
fn run_on(reference: &dyn Subject, lines: &[PastedLine]) -> Option<String> {
    match reference.run(&join(lines)) {
        Outcome::Printed(output) => Some(output),
        Outcome::Failed(_) | Outcome::Aborted(_) => None,
    }
}

/// The lines that are the input, without a title or heading above it and an answer below it.
pub(super) fn input_among(lines: &[PastedLine], reference: &dyn Subject) -> anyhow::Result<Range<usize>> {
    ensure!(!lines.is_empty(), "line 1: the sample is empty");
    let start = through_heading(lines);
    let end = start + before_heading(&lines[start..]);
    let start = start + title_lines(&lines[start..end], reference);
    let end = start + before_answer(&lines[start..end], reference);
    if let Some(line) = damaged_line(&lines[start..end]) {
        bail!(
            "line {}: {} does not fit the grid, whose rows are of equal length; mend or delete it",
            line.number,
            line.quoted()
        );
    }
    Ok(start..end)
}

/// How many lines there are up to and with the input's heading, if one stands above the first numbers.
fn through_heading(lines: &[PastedLine]) -> usize {
    let all_but_last = &lines[..lines.len() - 1];
    let mut above_numbers = all_but_last.iter().take(MOST_STRAY_LINES).take_while(|line| !line.is_numbers());
    above_numbers.position(|line| line.is_heading(&INPUT_WORDS)).map_or(0, |heading| heading + 1)
}

/// How many lines come before a further heading. A word such as `answer` may also be one of a list of strings.
fn before_heading(lines: &[PastedLine]) -> usize {
    let is_heading = |line: &PastedLine| line.is_heading(&OUTPUT_WORDS) || line.is_heading(&INPUT_WORDS);
    match (1..lines.len()).find(|&index| is_heading(&lines[index])) {
        Some(heading) if complexity(&lines[..heading]) < complexity(lines) => heading,
        _ => lines.len(),
    }
}

/// How many lines stand above the first numbers, if they are prose above a grid or the reference fails on them.
fn title_lines(lines: &[PastedLine], reference: &dyn Subject) -> usize {
    let Some(header) = lines.iter().take(MOST_STRAY_LINES).position(PastedLine::is_numbers) else { return 0 };
    let (title, rest) = lines.split_at(header);
    let may_be_title = title.iter().any(PastedLine::has_letters) && !has_grid(title);
    if !may_be_title {
        return 0;
    }
    if title.iter().any(PastedLine::is_prose) && has_grid(rest) {
        return header;
    }
    let is_in_the_way = run_on(reference, lines).is_none() && run_on(reference, rest).is_some();
    if is_in_the_way { header } else { 0 }
}

/// How many lines come before a pasted answer: a last part that the reference does not need, that only makes
/// the layout more complex, and that either ends with the reference's output or stands apart after a blank
/// line.
fn before_answer(lines: &[PastedLine], reference: &dyn Subject) -> usize {
    /// If the reference fails on the whole, nothing tells where the answer starts, and each try is a run.
    const MOST_BLIND_TRIES: usize = 8;

    let whole_output = run_on(reference, lines);
    let whole_complexity = LazyCell::new(|| complexity(lines));
    for cut in lines.len().saturating_sub(MOST_STRAY_LINES).max(1)..lines.len() {
        let is_worth_a_run = match &whole_output {
            Some(whole) => is_answer_from(lines, cut, whole),
            None => stands_apart_from(lines, cut) || lines.len() - cut <= MOST_BLIND_TRIES,
        };
        if !is_worth_a_run {
            continue;
        }
        let Some(answer) = run_on(reference, &lines[..cut]) else { continue };
        let is_unneeded = whole_output.as_ref().is_none_or(|whole| *whole == answer);
        if is_unneeded && is_answer_from(lines, cut, &answer) && complexity(&lines[..cut]) < *whole_complexity
        {
            return cut;
        }
    }
    lines.len()
}

/// Whether the only blank line comes before `cut`, and the lines around it differ in width.
fn stands_apart_from(lines: &[PastedLine], cut: usize) -> bool {
    gaps(lines).eq([cut]) && lines[cut].width() != lines[cut - 1].width()
}

/// Whether the lines from `cut` on look like an answer, given the reference's output.
fn is_answer_from(lines: &[PastedLine], cut: usize, output: &str) -> bool {
    if stands_apart_from(lines, cut) {
        return true;
    }
    if output.trim().is_empty() {
        return false;
    }
    let is_output_from = |start: usize| same_words(&join(&lines[start..]), output);
    // A heading in any language may come first.
    is_output_from(cut) || (lines[cut].has_letters() && is_output_from(cut + 1))
}

#[cfg(test)]
mod tests {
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
        let lines = pasted_lines(sample.as_bytes()).unwrap();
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
