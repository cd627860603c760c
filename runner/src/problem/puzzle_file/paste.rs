//! Finds the input in a sample as people paste it: with headings, with its answer, or with a damaged line.

use std::cell::LazyCell;
use std::io::Read;
use std::ops::Range;

use anyhow::{bail, ensure};
use gridiff_harness::check::{Outcome, Subject, same_words};
use gridiff_harness::input::{ReadError, numbered_lines};
use gridiff_reader::infer::{Inference, Strength};

/// The most lines that may stand above an input, or below it, and not belong to it.
const MOST_STRAY_LINES: usize = 40;

/// What judges call an input and an answer in their headings.
const INPUT_WORDS: [&str; 4] = ["input", "입력", "入力", "输入"];
const OUTPUT_WORDS: [&str; 5] = ["output", "answer", "출력", "出力", "输出"];

/// A line of a sample that is not blank.
#[derive(Clone)]
pub(super) struct PastedLine {
    pub(super) number: usize,
    /// With single spaces between its words.
    text: String,
}

impl PastedLine {
    pub(super) fn quoted(&self) -> String {
        const SHOWN: usize = 30;
        format!("`{}`", self.text.chars().take(SHOWN).collect::<String>())
    }

    fn is_numbers(&self) -> bool {
        is_numbers(&self.text)
    }

    fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    fn is_heading(&self, words: &[&str]) -> bool {
        const LONGEST: usize = 40;
        self.text.len() <= LONGEST && words.iter().any(|word| self.text.to_lowercase().contains(word))
    }

    /// Whether it looks like a title. A string of the input is mostly one word, all in lower or upper case.
    fn is_prose(&self) -> bool {
        !self.text.bytes().all(|letter| letter.is_ascii_lowercase())
            && !self.text.bytes().all(|letter| letter.is_ascii_uppercase())
    }

    fn is_sentence(&self) -> bool {
        const FEWEST_WORDS: usize = 3;
        let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
        self.text.split(' ').filter(is_word).count() >= FEWEST_WORDS
    }

    /// The cells that it would have as a row.
    fn width(&self) -> usize {
        match self.text.split(' ').count() {
            1 => self.text.chars().count(),
            words => words,
        }
    }
}

fn is_numbers(text: &str) -> bool {
    text.split(' ').all(|word| word.parse::<i64>().is_ok())
}

/// Without the fences of Markdown, and with a heading such as `Input: 3 4` cut down to its numbers.
pub(super) fn pasted_lines(sample: impl Read) -> Result<Vec<PastedLine>, ReadError> {
    let mut lines = Vec::new();
    for (number, text) in numbered_lines(sample)? {
        if !text.starts_with("```") {
            lines.push(PastedLine { number, text });
        }
    }
    for line in lines.iter_mut().take(MOST_STRAY_LINES) {
        if line.is_heading(&INPUT_WORDS)
            && let Some((_, rest)) = line.text.split_once(':')
            && is_numbers(rest.trim())
        {
            line.text = rest.trim().into();
        }
    }
    Ok(lines)
}

/// With one blank line wherever the sample had any. Copying from a web page can put one after every line.
pub(super) fn join(lines: &[PastedLine]) -> String {
    let is_double_spaced = gaps(lines).count() + 1 == lines.len();
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if follows_gap(lines, index) && !is_double_spaced {
            text.push('\n');
        }
        text += &line.text;
        text.push('\n');
    }
    text
}

fn follows_gap(lines: &[PastedLine], index: usize) -> bool {
    index > 0 && lines[index].number > lines[index - 1].number + 1
}

/// The indices of the lines that follow a blank one.
fn gaps(lines: &[PastedLine]) -> impl Iterator<Item = usize> {
    (0..lines.len()).filter(|&index| follows_gap(lines, index))
}

fn inference(lines: &[PastedLine]) -> Option<Inference> {
    Inference::of(&[&join(lines)])
}

fn complexity(lines: &[PastedLine]) -> usize {
    inference(lines).map_or(usize::MAX, |inference| inference.complexity())
}

fn has_grid(lines: &[PastedLine]) -> bool {
    let Some(inference) = inference(lines) else { return false };
    inference.spec(Strength::Wide).compile().is_ok_and(|schema| schema.grid_shape().is_some())
}

fn output(reference: &dyn Subject, lines: &[PastedLine]) -> Option<String> {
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
    if !title.iter().any(PastedLine::has_letters) || has_grid(title) {
        return 0;
    }
    if title.iter().any(PastedLine::is_prose) && has_grid(rest) {
        return header;
    }
    let is_in_the_way = output(reference, lines).is_none() && output(reference, rest).is_some();
    if is_in_the_way { header } else { 0 }
}

/// How many lines come before a pasted answer: a last part that the reference does not need, that only makes
/// the layout more complex, and that either ends with the reference's output or stands apart after a blank
/// line.
fn before_answer(lines: &[PastedLine], reference: &dyn Subject) -> usize {
    /// If the reference fails on the whole, nothing tells where the answer starts, and each try is a run.
    const MOST_BLIND_TRIES: usize = 8;

    let whole_output = output(reference, lines);
    let whole_complexity = LazyCell::new(|| complexity(lines));
    for cut in lines.len().saturating_sub(MOST_STRAY_LINES).max(1)..lines.len() {
        let is_worth_a_run = match &whole_output {
            Some(whole) => is_answer_from(lines, cut, whole),
            None => stands_apart_from(lines, cut) || lines.len() - cut <= MOST_BLIND_TRIES,
        };
        if is_worth_a_run
            && let Some(answer) = output(reference, &lines[..cut])
            && whole_output.as_ref().is_none_or(|whole| *whole == answer)
            && is_answer_from(lines, cut, &answer)
            && complexity(&lines[..cut]) < *whole_complexity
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
    is_output_from(cut) || lines[cut].has_letters() && is_output_from(cut + 1)
}

/// A row that has lost or gained a cell, or a sentence below a grid. Either would fit some far-fetched layout.
fn damaged_line(lines: &[PastedLine]) -> Option<&PastedLine> {
    /// A mended sample is far simpler if its complexity is below this share of the damaged one's.
    const FAR_SIMPLER_PERCENT: usize = 60;

    let (last, above) = lines.split_last()?;
    let is_row = |line: &PastedLine| !line.text.contains(' ') || line.is_numbers();
    if last.is_sentence() && has_grid(above) && above.iter().all(is_row) {
        return Some(last);
    }
    let OddRow { odd, usual } = OddRow::among(lines)?;
    let mut mended = lines.to_vec();
    mended[odd].text.clone_from(&lines[usual].text);
    let is_far_simpler =
        complexity(&mended).saturating_mul(100) < complexity(lines).saturating_mul(FAR_SIMPLER_PERCENT);
    if is_far_simpler && has_grid(&mended) { Some(&lines[odd]) } else { None }
}

/// The indices of the one row that is not as wide as the others, and of one of those.
struct OddRow {
    odd: usize,
    usual: usize,
}

impl OddRow {
    /// `None` unless the first line has the number of the rows and their width.
    fn among(lines: &[PastedLine]) -> Option<Self> {
        /// Narrower lines are likelier to be records than a grid's rows.
        const NARROWEST_GRID: usize = 3;

        let header: Vec<usize> =
            lines.first()?.text.split(' ').filter_map(|word| word.parse().ok()).collect();
        let last = lines.len() - 1;
        if !header.contains(&last) {
            return None;
        }
        // One of the first two rows is a usual one.
        let mut candidates = (1..=last).take(2).filter(|&usual| header.contains(&lines[usual].width()));
        let Self { odd, usual } = candidates.find_map(|usual| Self::unlike(lines, usual))?;

        // Above or below a list of records, such a line is an array or a number of its own.
        let is_outer = odd == 1 || odd == last;
        let width = lines[odd].width();
        let has_own_meaning = header.contains(&width) || width == 1 || lines[usual].width() < NARROWEST_GRID;
        if is_outer && has_own_meaning && lines[odd].is_numbers() {
            return None;
        }
        Some(Self { odd, usual })
    }

    /// `None` unless just one row differs in width from this one.
    fn unlike(lines: &[PastedLine], usual: usize) -> Option<Self> {
        let width = lines[usual].width();
        let unlike: Vec<_> = (1..lines.len()).filter(|&row| lines[row].width() != width).collect();
        match unlike[..] {
            [odd] => Some(Self { odd, usual }),
            _ => None,
        }
    }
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
