//! When two results of a function are the same answer.

use gridiff_harness::check::{Checker, Failure, Ruling, Verdict};
use serde_json::value::RawValue;

use super::compare::{CountedBlanks, is_integer, number, without_trailing_blanks};
use super::order::ListOrder;

pub(super) struct JsonComparison {
    pub(super) order: ListOrder,
    /// The absolute or relative error that a decimal may have.
    pub(super) tolerance: f64,
    /// Which blanks of a string count, if not all do.
    pub(super) blanks: Option<CountedBlanks>,
    pub(super) ignores_case: bool,
}

/// A result in which all that does not count is made alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Normalized {
    /// As it is written, since it may have any number of digits.
    Number(String),
    Text(String),
    List(Vec<Normalized>),
    Other(String),
}

pub(super) fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

impl JsonComparison {
    /// LeetCode's.
    pub(super) const USUAL_TOLERANCE: f64 = 1e-5;
    pub(super) const EXACT: Self =
        Self { order: ListOrder::Exact, tolerance: 0.0, blanks: None, ignores_case: false };

    fn read(&self, json: &RawValue, depth: usize) -> Option<Normalized> {
        const DEEPEST: usize = 32;
        let written = json.get();
        if written.starts_with('[') && depth < DEEPEST {
            let items: Vec<&RawValue> = serde_json::from_str(written).ok()?;
            let mut items =
                items.iter().map(|item| self.read(item, depth + 1)).collect::<Option<Vec<_>>>()?;
            if self.order.is_free_at(depth) {
                items.sort();
            }
            return Some(Normalized::List(items));
        }
        if written.starts_with(|letter: char| letter == '-' || letter.is_ascii_digit()) {
            return Some(Normalized::Number(written.into()));
        }
        Some(match serde_json::from_str(written).ok()? {
            serde_json::Value::String(text) => Normalized::Text(self.what_counts_of(text)),
            other => Normalized::Other(other.to_string()),
        })
    }

    fn what_counts_of(&self, mut text: String) -> String {
        if self.ignores_case {
            text.make_ascii_lowercase();
        }
        match self.blanks {
            None => text,
            Some(CountedBlanks::Words) => text.split_ascii_whitespace().collect::<Vec<_>>().join(" "),
            Some(CountedBlanks::Lines | CountedBlanks::Folder) => without_trailing_blanks(&text),
        }
    }

    fn is_same(&self, expected: &Normalized, got: &Normalized) -> bool {
        match (expected, got) {
            (Normalized::List(expected), Normalized::List(got)) => {
                expected.len() == got.len()
                    && expected.iter().zip(got).all(|(one, other)| self.is_same(one, other))
            }
            (Normalized::Number(expected), Normalized::Number(got)) => {
                expected == got || self.is_same_number(expected, got)
            }
            _ => expected == got,
        }
    }

    fn is_same_number(&self, expected: &str, got: &str) -> bool {
        /// From here on every decimal is whole, whatever it stands for.
        const ALWAYS_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let (Some(wanted), Some(value)) = (number(expected), number(got)) else { return false };
        let are_whole = wanted.fract() == 0.0 && value.fract() == 0.0;
        let is_surely_exact = is_integer(expected) || is_integer(got) || wanted.abs() < ALWAYS_WHOLE;
        // Two whole numbers are a count, however large and however written.
        if are_whole && is_surely_exact {
            return digits(expected, wanted) == digits(got, value);
        }
        let scale = if is_integer(expected) { 1.0 } else { wanted.abs().max(1.0) };
        (wanted - value).abs() <= self.tolerance * scale
    }
}

/// A whole number without a point or an exponent.
fn digits(written: &str, value: f64) -> String {
    if value == 0.0 {
        "0".into()
    } else if is_integer(written) {
        written.into()
    } else {
        format!("{value:.0}")
    }
}

impl Checker for JsonComparison {
    fn judge(&self, _text: &str, _expected: &str, _got: &str) -> Ruling {
        Ruling::Rejected(Failure::new(Verdict::WrongAnswer, ""))
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        if expected.trim() == got.trim() {
            return true;
        }
        let read = |output| self.read(serde_json::from_str(output).ok()?, 0);
        if let (Some(expected), Some(got)) = (read(expected), read(got)) {
            return self.is_same(&expected, &got);
        }
        // Several calls have a line each.
        let [expected, got] = [expected, got].map(|output| output.trim().lines().collect::<Vec<_>>());
        expected.len() > 1
            && expected.len() == got.len()
            && expected.iter().zip(got).all(|(expected, got)| self.is_same_answer(expected, got))
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::{Checker, CountedBlanks, JsonComparison, ListOrder};

    #[test]
    fn results_are_the_same_by_the_stated_rules() {
        for (order, expected, got, is_same) in [
            (ListOrder::Exact, "[1, 2]", "[1,2]\n", true),
            (ListOrder::Exact, "[1,2]", "[2,1]", false),
            (ListOrder::Exact, "\"a b\"", "\"a  b\"", false),
            (ListOrder::Exact, "true", "1", false),
            (ListOrder::Exact, "[]", "null", false),
            (ListOrder::Exact, "2.00000", "2", true),
            (ListOrder::Exact, "0", "-0.0", true),
            (ListOrder::Exact, "[0.5]", "[0.500001]", true),
            (ListOrder::Exact, "0.5", "0.5001", false),
            (ListOrder::Exact, "1000000", "1000001.0", false),
            (ListOrder::Exact, "1000000.0", "1000001", false),
            (ListOrder::Exact, "1000000", "1000000.5", false),
            (ListOrder::Exact, "1000000.0", "1000000.5", true),
            (ListOrder::Exact, "[123456789012345678901234567890]", "[123456789012345678901234567891]", false),
            (ListOrder::Exact, "9007199254740993", "9007199254740992.0", false),
            (ListOrder::Exact, "1.0e30", "1.0000001e30", true),
            (ListOrder::Exact, "1", "Infinity", false),
            (ListOrder::Any, "[[1,2],[3,4]]", "[[3,4],[1,2]]", true),
            (ListOrder::Any, "[[1,2],[3,4]]", "[[2,1],[3,4]]", false),
            (ListOrder::Any, "[1,1,2]", "[1,2,2]", false),
            (ListOrder::AnyNested, "[[1,4],[2,3]]", "[[3,2],[4,1]]", true),
        ] {
            let comparison = JsonComparison { order, tolerance: 1e-5, ..JsonComparison::EXACT };
            assert_eq!(comparison.is_same_answer(expected, got), is_same, "{order:?} {expected} {got}");
        }
    }

    #[test]
    fn the_keys_on_blanks_and_letters_apply_to_strings() {
        let loose = JsonComparison {
            blanks: Some(CountedBlanks::Words),
            ignores_case: true,
            ..JsonComparison::EXACT
        };
        assert!(loose.is_same_answer(r#"["a b"]"#, r#"[" A  B"]"#));
        assert!(!loose.is_same_answer(r#"["a b"]"#, r#"["a", "b"]"#));
        assert!(!JsonComparison::EXACT.is_same_answer(r#""a""#, r#""A""#));
    }
}
