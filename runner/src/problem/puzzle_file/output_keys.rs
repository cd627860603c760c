//! The keys on comparing outputs, guessed from what the reference prints.

use super::keys::{LetterCase, PuzzleKeys, Setting, Whitespace};
use crate::problem::compare::{is_integer, number, without_trailing_blanks};

const USUAL_TOLERANCE: f64 = 1e-6;

/// C++ streams print six digits unless told otherwise, which is too few for the usual tolerance.
const STREAM_DIGITS: usize = 6;
const STREAM_TOLERANCE: f64 = 1e-5;

impl PuzzleKeys {
    pub(super) fn guess_comparison(&mut self, outputs: &[String]) {
        let words = || outputs.iter().flat_map(|output| output.split_whitespace());
        if let Some(digits) = words().filter(|word| is_decimal(word)).map(significant_digits).max() {
            let tolerance = if digits == STREAM_DIGITS { STREAM_TOLERANCE } else { USUAL_TOLERANCE };
            let reason = "the reference prints decimals; copy the statement's error";
            self.tolerance = Some(Setting::guessed(tolerance, reason));
        }
        if words().any(has_letters) {
            let reason = "or \"any\", if the judge takes YES for Yes";
            self.letter_case = Some(Setting::guessed(LetterCase::Exact, reason));
        }
        if outputs.iter().any(|output| is_laid_out(output)) {
            let reason = "the reference lays its output out; \"words\" ignores all blanks";
            self.whitespace = Some(Setting::guessed(Whitespace::Lines, reason));
        }
    }
}

fn is_decimal(word: &str) -> bool {
    !is_integer(word) && number(word).is_some()
}

fn has_letters(word: &str) -> bool {
    number(word).is_none() && word.contains(|letter: char| letter.is_ascii_alphabetic())
}

fn is_laid_out(output: &str) -> bool {
    without_trailing_blanks(output).lines().any(|line| line.starts_with(' ') || line.contains("  "))
}

fn significant_digits(decimal: &str) -> usize {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    mantissa.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count()
}
