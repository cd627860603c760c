//! When two outputs are the same answer, for a problem without a checker.

use gridiff_harness::check::{Checker, Failure, Ruling, Verdict, same_words};

use super::order::ListOrder;

/// Which blanks count. Those at the end of the output never do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CountedBlanks {
    /// None: only the words count.
    #[default]
    Words,
    /// All but those at the end of a line.
    Lines,
    /// As on testcase.ac: all, but a line may end with one space, or every line break may be a space.
    Folder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Comparison {
    pub(crate) blanks: CountedBlanks,
    pub(crate) order: ListOrder,
    pub(crate) ignores_case: bool,
    /// The absolute or relative error that a decimal may have.
    pub(crate) tolerance: Option<f64>,
    /// Whether that error is the same however large the number is.
    pub(crate) is_absolute: bool,
    /// Whether a whole number may have that error too, as on Kattis.
    pub(crate) tolerates_whole_numbers: bool,
}

/// The value of a word that is written as a number. Rust would also read `inf` and `nan`.
pub(crate) fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text without blanks at the end of any line, or at its own end.
pub(crate) fn without_trailing_blanks(text: &str) -> String {
    text.trim_ascii_end().lines().map(str::trim_ascii_end).collect::<Vec<_>>().join("\n")
}

fn all_match<'a>(
    ones: impl Iterator<Item = &'a str>,
    mut others: impl Iterator<Item = &'a str>,
    matches: impl Fn(&str, &str) -> bool,
) -> bool {
    for one in ones {
        let Some(other) = others.next() else { return false };
        if !matches(one, other) {
            return false;
        }
    }
    others.next().is_none()
}

impl Comparison {
    pub(crate) const FOLDER: Self = Self {
        blanks: CountedBlanks::Folder,
        order: ListOrder::Exact,
        ignores_case: false,
        tolerance: None,
        is_absolute: false,
        tolerates_whole_numbers: false,
    };

    fn is_same_word(&self, expected: &str, got: &str) -> bool {
        if expected == got || (self.ignores_case && expected.eq_ignore_ascii_case(got)) {
            return true;
        }
        // Two whole numbers are a count or an index, however large. But a rounded decimal may print as -0.
        let are_whole = is_integer(expected) && is_integer(got) && got != "-0";
        if are_whole && !self.tolerates_whole_numbers {
            return false;
        }
        self.tolerance.is_some_and(|tolerance| self.is_within(tolerance, expected, got))
    }

    fn is_within(&self, tolerance: f64, expected: &str, got: &str) -> bool {
        /// The margins are for the rounding of both numbers and of the subtraction.
        const MARGIN_OF_TOLERANCE: f64 = 1e-6;
        const MARGIN_OF_VALUE: f64 = 4.0 * f64::EPSILON;
        let (Some(expected), Some(got)) = (number(expected), number(got)) else { return false };
        let scale = if self.is_absolute { 1.0 } else { expected.abs().max(1.0) };
        let margin = MARGIN_OF_TOLERANCE * tolerance * scale + MARGIN_OF_VALUE * expected.abs();
        (expected - got).abs() <= tolerance * scale + margin
    }
}

impl Checker for Comparison {
    fn judge(&self, _text: &str, expected: &str, got: &str) -> Ruling {
        let detail = if same_words(expected, got) {
            "only the spaces and line breaks differ, and they count here"
        } else {
            ""
        };
        Ruling::Rejected(Failure::new(Verdict::WrongAnswer, detail))
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        let expected = expected.trim_ascii_end();
        let got = got.trim_ascii_end();
        let is_same_word = |one: &str, other: &str| self.is_same_word(one, other);
        if self.order != ListOrder::Exact {
            let (expected, got) = self.order.sorted_words(expected, got);
            return all_match(expected.into_iter(), got.into_iter(), is_same_word);
        }
        match self.blanks {
            CountedBlanks::Words => {
                all_match(expected.split_ascii_whitespace(), got.split_ascii_whitespace(), is_same_word)
            }
            CountedBlanks::Lines => all_match(expected.lines(), got.lines(), |one, other| {
                all_match(one.trim_ascii_end().split(' '), other.trim_ascii_end().split(' '), is_same_word)
            }),
            CountedBlanks::Folder => {
                let are_alike_with =
                    |old: &str, new: &str| expected.replace(old, new) == got.replace(old, new);
                expected == got || are_alike_with("\n", " ") || are_alike_with(" \n", "\n")
            }
        }
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::{Checker, Comparison, CountedBlanks};

    #[test]
    fn outputs_are_the_same_by_the_stated_rules() {
        let words = Comparison::default();
        let near = Comparison { tolerance: Some(1e-6), ..words };
        let any_case = Comparison { ignores_case: true, ..words };
        let lines = Comparison { blanks: CountedBlanks::Lines, ..words };
        for (comparison, expected, got, is_same) in [
            (words, "1 2\n3", " 1\n2  3\r\n", true),
            (words, "1 2", "1 2 3", false),
            (words, "1 2 3", "1 2", false),
            (words, "1.0", "1.000", false),
            (words, "Yes", "YES", false),
            (any_case, "Yes", "YES", true),
            (near, "1.0", "1.000001", true),
            (near, "1.0", "1.0000011", false),
            (near, "5", "5.0000000", true),
            (near, "0", "-0", true),
            (near, "2000000.0", "2.000001e6", true),
            (near, "2000000", "2000001", false),
            (Comparison { tolerates_whole_numbers: true, ..near }, "2000000", "2000001", true),
            (Comparison { is_absolute: true, ..near }, "2000000.0", "2000000.5", false),
            (near, "1.0", "nan", false),
            (near, "1e308", "inf", false),
            (lines, " *\n**", " * \r\n**\n\n", true),
            (lines, " *\n**", "*\n**", false),
            (lines, "1\n2", "1 2", false),
            (lines, "1\n\n2", "1\n2", false),
            (Comparison::FOLDER, "1 2", "1\n2\n", true),
            (Comparison::FOLDER, "1\n2", "1 \n2 \n", true),
            (Comparison::FOLDER, "1 2", "1 \n2", false),
            (Comparison::FOLDER, "1 2", "1  2", false),
            (Comparison::FOLDER, " *\n**", "*\n**", false),
            (Comparison::FOLDER, "1\n\n2", "1\n2", false),
        ] {
            assert_eq!(
                comparison.is_same_answer(expected, got),
                is_same,
                "{comparison:?} {expected:?} {got:?}"
            );
        }
    }
}
