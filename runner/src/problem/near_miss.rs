//! Outputs that would be right if the problem compared them more loosely.

use gridiff_harness::check::Checker;

use super::compare::{Comparison, CountedBlanks};
use super::compare_json::JsonComparison;
use super::order::ListOrder;

/// All that sets an output apart from the right one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NearMiss {
    Blanks,
    LetterCase,
    /// Whole numbers that are within the error that a decimal may have.
    WholeNumbers,
    Decimals,
    Order,
}

impl NearMiss {
    /// The largest error that judges commonly allow.
    const LOOSEST_TOLERANCE: f64 = 1e-3;

    pub(super) fn in_text(strict: Comparison, expected: &str, got: &str) -> Option<Self> {
        let tolerance = strict.tolerance.unwrap_or(0.0).max(Self::LOOSEST_TOLERANCE);
        let looser = [
            (Self::Blanks, Comparison { blanks: CountedBlanks::Words, ..strict }),
            (Self::LetterCase, Comparison { ignores_case: true, ..strict }),
            (Self::WholeNumbers, Comparison { tolerates_whole_numbers: true, ..strict }),
            (Self::Decimals, Comparison { tolerance: Some(tolerance), ..strict }),
        ];
        if let Some((miss, _)) =
            looser.into_iter().find(|(_, comparison)| comparison.is_same_answer(expected, got))
        {
            return Some(miss);
        }
        let on_one_line = expected.replace('\n', " ");
        let in_any_order = Comparison { order: ListOrder::AnyValues, ..strict };
        if strict.order != ListOrder::Exact && in_any_order.is_same_answer(&on_one_line, got) {
            return Some(Self::Order);
        }
        None
    }

    pub(super) fn in_json(expected: &str, got: &str) -> Option<Self> {
        let loosest = JsonComparison { order: ListOrder::AnyNested, ..JsonComparison::EXACT };
        if loosest.is_same_answer(expected, got) { Some(Self::Order) } else { None }
    }

    pub(super) fn question(self) -> &'static str {
        match self {
            Self::Blanks => "Does the judge ignore blanks?",
            Self::LetterCase => "Does the judge take the letters in either case?",
            Self::WholeNumbers => "Is this answer a real number, which may have the stated error?",
            Self::Decimals => "What error does the judge allow?",
            Self::Order => "Does the judge take any order?",
        }
    }

    /// What a puzzle file would need to say so.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Blanks => "`whitespace = \"words\"`",
            Self::LetterCase => "`letter_case = \"any\"`",
            Self::WholeNumbers => "a `checker`",
            Self::Decimals => "a `tolerance`, such as 1e-6,",
            Self::Order => "`order = \"any\"` or `\"any-nested\"`",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Comparison, CountedBlanks, NearMiss};

    #[test]
    fn a_near_miss_is_told_from_a_wrong_answer() {
        let words = Comparison::default();
        let near = Comparison { tolerance: Some(1e-6), ..words };
        for (comparison, expected, got, miss) in [
            (Comparison { blanks: CountedBlanks::Lines, ..words }, " *", "*", Some(NearMiss::Blanks)),
            (words, "Yes", "YES", Some(NearMiss::LetterCase)),
            (words, "1.0", "1.000", Some(NearMiss::Decimals)),
            (near, "2000000", "2000001", Some(NearMiss::WholeNumbers)),
            (words, "2000000", "2000001", None),
            (words, "3", "4", None),
            (words, "Yes", "No", None),
        ] {
            assert_eq!(NearMiss::in_text(comparison, expected, got), miss, "{expected} {got}");
        }
    }
}
