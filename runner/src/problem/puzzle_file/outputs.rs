//! The keys on comparing outputs, drafted from what the reference prints.

use super::draft::Draft;
use crate::problem::compare::{is_integer, number, without_trailing_blanks};

impl Draft {
    pub(super) fn comparison(&mut self, outputs: &[String]) {
        let words = || outputs.iter().flat_map(|output| output.split_whitespace());
        let decimals = words().filter(|word| !is_integer(word) && number(word).is_some());
        if let Some(digits) = decimals.map(significant_digits).max() {
            // C++ streams print six digits unless told otherwise, which is too few for the usual tolerance.
            let tolerance = if digits == 6 { "1e-5" } else { "1e-6" };
            self.guess(
                format!("tolerance = {tolerance}"),
                "the reference prints decimals; copy the statement's error",
            );
        }
        if words()
            .any(|word| number(word).is_none() && word.contains(|letter: char| letter.is_ascii_alphabetic()))
        {
            self.guess("letter_case = \"exact\"".into(), "or \"any\", if the judge takes YES for Yes");
        }
        let is_drawn = |output: &String| {
            without_trailing_blanks(output).lines().any(|line| line.starts_with(' ') || line.contains("  "))
        };
        if outputs.iter().any(is_drawn) {
            self.guess(
                "whitespace = \"lines\"".into(),
                "the reference lays its output out; \"words\" ignores all blanks",
            );
        }
    }
}

fn significant_digits(decimal: &str) -> usize {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    mantissa.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count()
}
