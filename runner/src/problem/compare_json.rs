//! When two results of a function are the same answer.

use gridiff_harness::check::{Checker, Failure, Ruling, Verdict};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::compare::{Blanks, is_integer, number, without_trailing_blanks};

/// Which lists of a result may be in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    #[default]
    Exact,
    /// The result itself, as for a list of cells.
    Any,
    /// The lists within it too, as for a list of subsets.
    AnyNested,
}

pub(super) struct JsonComparison {
    pub(super) order: Order,
    /// The absolute or relative error that a decimal may have.
    pub(super) tolerance: f64,
    /// Which blanks of a string count, if not all do.
    pub(super) blanks: Option<Blanks>,
    pub(super) ignores_case: bool,
}

/// A result in which all that does not count is made alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Json {
    /// As it is written, since it may have any number of digits.
    Number(String),
    Text(String),
    List(Vec<Json>),
    Other(String),
}

impl JsonComparison {
    /// LeetCode's.
    pub(super) const USUAL_TOLERANCE: f64 = 1e-5;
    pub(super) const EXACT: Self =
        Self { order: Order::Exact, tolerance: 0.0, blanks: None, ignores_case: false };

    fn read(&self, json: &RawValue, depth: usize) -> Option<Json> {
        const DEEPEST: usize = 32;
        let written = json.get();
        if written.starts_with('[') && depth < DEEPEST {
            let items: Vec<&RawValue> = serde_json::from_str(written).ok()?;
            let mut items =
                items.iter().map(|item| self.read(item, depth + 1)).collect::<Option<Vec<_>>>()?;
            if self.order == Order::AnyNested || self.order == Order::Any && depth == 0 {
                items.sort();
            }
            return Some(Json::List(items));
        }
        if written.starts_with(|letter: char| letter == '-' || letter.is_ascii_digit()) {
            return Some(Json::Number(written.into()));
        }
        Some(match serde_json::from_str(written).ok()? {
            serde_json::Value::String(text) => Json::Text(self.what_counts_of(text)),
            other => Json::Other(other.to_string()),
        })
    }

    fn what_counts_of(&self, mut text: String) -> String {
        if self.ignores_case {
            text.make_ascii_lowercase();
        }
        match self.blanks {
            None => text,
            Some(Blanks::Words) => text.split_ascii_whitespace().collect::<Vec<_>>().join(" "),
            Some(Blanks::Lines | Blanks::Folder) => without_trailing_blanks(&text),
        }
    }

    fn is_same(&self, expected: &Json, got: &Json) -> bool {
        match (expected, got) {
            (Json::List(expected), Json::List(got)) => {
                expected.len() == got.len()
                    && expected.iter().zip(got).all(|(one, other)| self.is_same(one, other))
            }
            (Json::Number(expected), Json::Number(got)) => {
                expected == got || self.is_same_number(expected, got)
            }
            _ => expected == got,
        }
    }

    fn is_same_number(&self, expected: &str, got: &str) -> bool {
        /// From here on every decimal is whole, whatever it stands for.
        const ALWAYS_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let (Some(wanted), Some(value)) = (number(expected), number(got)) else { return false };
        let are_rounded = !is_integer(expected) && !is_integer(got) && wanted.abs() >= ALWAYS_WHOLE;
        // Two whole numbers are a count, however large and however written.
        if wanted.fract() == 0.0 && value.fract() == 0.0 && !are_rounded {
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
        read(expected).zip(read(got)).is_some_and(|(expected, got)| self.is_same(&expected, &got))
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::{Blanks, Checker, JsonComparison, Order};

    #[test]
    fn results_are_the_same_by_the_stated_rules() {
        for (order, expected, got, is_same) in [
            (Order::Exact, "[1, 2]", "[1,2]\n", true),
            (Order::Exact, "[1,2]", "[2,1]", false),
            (Order::Exact, "\"a b\"", "\"a  b\"", false),
            (Order::Exact, "true", "1", false),
            (Order::Exact, "[]", "null", false),
            (Order::Exact, "2.00000", "2", true),
            (Order::Exact, "0", "-0.0", true),
            (Order::Exact, "[0.5]", "[0.500001]", true),
            (Order::Exact, "0.5", "0.5001", false),
            (Order::Exact, "1000000", "1000001.0", false),
            (Order::Exact, "1000000.0", "1000001", false),
            (Order::Exact, "1000000", "1000000.5", false),
            (Order::Exact, "1000000.0", "1000000.5", true),
            (Order::Exact, "[123456789012345678901234567890]", "[123456789012345678901234567891]", false),
            (Order::Exact, "9007199254740993", "9007199254740992.0", false),
            (Order::Exact, "1.0e30", "1.0000001e30", true),
            (Order::Exact, "1", "Infinity", false),
            (Order::Any, "[[1,2],[3,4]]", "[[3,4],[1,2]]", true),
            (Order::Any, "[[1,2],[3,4]]", "[[2,1],[3,4]]", false),
            (Order::Any, "[1,1,2]", "[1,2,2]", false),
            (Order::AnyNested, "[[1,4],[2,3]]", "[[3,2],[4,1]]", true),
        ] {
            let comparison = JsonComparison { order, tolerance: 1e-5, ..JsonComparison::EXACT };
            assert_eq!(comparison.is_same_answer(expected, got), is_same, "{order:?} {expected} {got}");
        }
    }

    #[test]
    fn the_keys_on_blanks_and_letters_apply_to_strings() {
        let loose =
            JsonComparison { blanks: Some(Blanks::Words), ignores_case: true, ..JsonComparison::EXACT };
        assert!(loose.is_same_answer(r#"["a b"]"#, r#"[" A  B"]"#));
        assert!(!loose.is_same_answer(r#"["a b"]"#, r#"["a", "b"]"#));
        assert!(!JsonComparison::EXACT.is_same_answer(r#""a""#, r#""A""#));
    }
}
