//! The lines of a pasted sample, and what they look like, alone and together.

use std::io::Read;

use gridiff_harness::input::{ReadError, numbered_lines};
use gridiff_reader::infer::{Inference, Strength};

/// The most lines that may stand above an input, or below it, and not belong to it.
pub(super) const MOST_STRAY_LINES: usize = 40;

/// What judges call an input and an answer in their headings.
pub(super) const INPUT_WORDS: [&str; 4] = ["input", "입력", "入力", "输入"];
pub(super) const OUTPUT_WORDS: [&str; 5] = ["output", "answer", "출력", "出力", "输出"];

/// A line of a sample that is not blank.
#[derive(Clone)]
pub(crate) struct PastedLine {
    pub(crate) number: usize,
    /// With single spaces between its words.
    pub(super) text: String,
}

impl PastedLine {
    pub(crate) fn quoted(&self) -> String {
        const SHOWN: usize = 30;
        format!("`{}`", self.text.chars().take(SHOWN).collect::<String>())
    }

    pub(super) fn is_numbers(&self) -> bool {
        is_numbers(&self.text)
    }

    pub(super) fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    pub(super) fn is_heading(&self, words: &[&str]) -> bool {
        const LONGEST: usize = 40;
        self.text.len() <= LONGEST && words.iter().any(|word| self.text.to_lowercase().contains(word))
    }

    /// Whether it looks like a title. A string of the input is mostly one word, all in lower or upper case.
    pub(super) fn is_prose(&self) -> bool {
        let is_all = |is_of_case: fn(&u8) -> bool| self.text.as_bytes().iter().all(is_of_case);
        let is_in_one_case = is_all(u8::is_ascii_lowercase) || is_all(u8::is_ascii_uppercase);
        !is_in_one_case
    }

    pub(super) fn is_sentence(&self) -> bool {
        const FEWEST_WORDS: usize = 3;
        let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
        self.text.split(' ').filter(is_word).count() >= FEWEST_WORDS
    }

    /// The cells that it would have as a row.
    pub(super) fn width(&self) -> usize {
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
pub(crate) fn pasted_lines(sample: impl Read) -> Result<Vec<PastedLine>, ReadError> {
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
pub(crate) fn join(lines: &[PastedLine]) -> String {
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
pub(super) fn gaps(lines: &[PastedLine]) -> impl Iterator<Item = usize> {
    (0..lines.len()).filter(|&index| follows_gap(lines, index))
}

fn inference(lines: &[PastedLine]) -> Option<Inference> {
    Inference::of(&[&join(lines)])
}

pub(super) fn complexity(lines: &[PastedLine]) -> usize {
    inference(lines).map_or(usize::MAX, |inference| inference.complexity())
}

pub(super) fn has_grid(lines: &[PastedLine]) -> bool {
    let Some(inference) = inference(lines) else { return false };
    inference.spec(Strength::Wide).compile().is_ok_and(|schema| schema.grid_shape().is_some())
}
