//! What a program's source gives away: its numbers, and its hash tables.

use std::sync::LazyLock;

use gridiff_harness::search::{Clues, HashTable};
use regex_lite::Regex;

use crate::language::{Syntax, offset_in};

/// A source with more has tables of them, which say little.
const MOST_CONSTANTS: usize = 64;

const NUMBER: &str = r"(?:0x[\da-f_']+|\d[\d_']*(?:\.\d*)?(?:e\+?\d+)?)[uln]*(?:_?[iu](?:32|64|128|size))?";

/// Numbers with operators between them. A bracket after a number ends a cast or a shift.
static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"\b{NUMBER}(?:[\s)]*(?:\*\*|<<|[-+*])\s*{NUMBER})*")).expect("the pattern is valid")
});

/// The words that a source has if it uses a table.
const TABLES: [(HashTable, &str, &[&str]); 4] = [
    (HashTable::Unordered, "C++", &["unordered_"]),
    (HashTable::PolicyBased, "C++", &["gp_hash_table"]),
    (HashTable::PythonDict, "Python", &["dict", "Counter", "{"]),
    (HashTable::PythonSet, "Python", &["set", "{"]),
];

pub(super) fn clues_in(source: &str, language: &str, syntax: &Syntax) -> Clues {
    let code = code_of(source, syntax);
    let mut constants = Vec::new();
    for expression in EXPRESSION.find_iter(&code.to_lowercase()) {
        for value in values_of(expression.as_str()) {
            if !constants.contains(&value) && constants.len() < MOST_CONSTANTS {
                constants.push(value);
            }
        }
    }
    let mut tables = Vec::new();
    for (table, its_language, words) in TABLES {
        if language == its_language && words.iter().any(|word| code.contains(word)) {
            tables.push(table);
        }
    }
    Clues { constants, tables }
}

/// The source with a blank in place of each comment and string. It keeps the directives, where constants are defined.
fn code_of(source: &str, syntax: &Syntax) -> String {
    let mut code = String::new();
    let mut end = 0;
    for token in (Syntax { has_directives: false, ..*syntax }).tokens(source) {
        let start = offset_in(source, token).unwrap_or(end);
        let is_literal = token.len() > 1 && token.ends_with(['"', '\'', '`']);
        if start > end || is_literal {
            code.push(' ');
        }
        if !is_literal {
            code.push_str(token);
        }
        end = start + token.len();
    }
    code
}

/// The value of a sum, and then those of its terms: `h * 31 + 7` means no 38.
fn values_of(expression: &str) -> Vec<u64> {
    let expression = expression.replace([' ', '\t', '\r', '\n', ')', '_', '\''], "").replace("e+", "e");
    let mut terms = Vec::new();
    let mut total = Some(0i128);
    for signed in expression.replace('-', "+-").split('+') {
        let term = product(signed.trim_start_matches('-'));
        let sign = if signed.starts_with('-') { -1 } else { 1 };
        total = total.zip(term).and_then(|(total, term)| total.checked_add(sign * term));
        terms.push(term);
    }
    [total].into_iter().chain(terms).filter_map(|value| u64::try_from(value?).ok()).collect()
}

fn product(term: &str) -> Option<i128> {
    let mut product: i128 = 1;
    for factor in term.replace("**", "^").split('*') {
        let value = if let Some((base, exponent)) = factor.split_once('^') {
            number(base)?.checked_pow(number(exponent)?.try_into().ok()?)?
        } else if let Some((value, bits)) = factor.split_once("<<") {
            number(value)?.checked_mul(2i128.checked_pow(number(bits)?.try_into().ok()?)?)?
        } else {
            number(factor)?
        };
        product = product.checked_mul(value)?;
    }
    Some(product)
}

/// `None` unless it is whole.
fn number(literal: &str) -> Option<i128> {
    let (digits, _suffix) = literal.split_once(['u', 'l', 'n', 'i']).unwrap_or((literal, ""));
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i128::from_str_radix(hexadecimal, 16).ok();
    }
    if let Ok(whole) = digits.parse() {
        return Some(whole);
    }
    let real: f64 = digits.parse().ok()?;
    if real.fract() == 0.0 { Some(real as i128) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_constant(source: &str) -> Option<u64> {
        clues_in(source, "C++", &Syntax::BRACES).constants.first().copied()
    }

    #[test]
    fn a_constant_is_read_in_each_language_s_spelling() {
        for spelling in [
            "#define MOD 1000000007",
            "const int MOD = 1e9 + 7;",
            "long long MOD = (long long)(1E+9) + 7LL;",
            "MOD = 10**9+7",
            "MOD = 1'000'000'007;",
            "const MOD: u64 = 1_000_000_007u64;",
            "const MOD = 1000000007n;",
            "m = 0x3B9ACA07",
            "m = 2.5e8 * 4 + 7",
            "m = (1ULL << 30) - 73741817",
        ] {
            assert_eq!(first_constant(spelling), Some(1_000_000_007), "{spelling}");
        }
    }

    #[test]
    fn comments_strings_names_and_fractions_are_no_constants() {
        assert_eq!(first_constant("// 2024\nint64_t x2 = f(\"77\", '7') /* 5 */ * 0.25;"), None);
        assert_eq!(first_constant("x = 10 ** 100 ** 100 + 1 << 999"), None);
    }

    #[test]
    fn the_terms_of_a_sum_count_too() {
        assert_eq!(clues_in("h * 31 + 7", "C++", &Syntax::BRACES).constants, [38, 31, 7]);
    }

    #[test]
    fn a_table_is_seen_only_in_its_own_language_s_code() {
        let tables = |source, language| clues_in(source, language, &Syntax::BRACES).tables;
        assert_eq!(tables("int main() { unordered_set<int> seen; }", "C++"), [HashTable::Unordered]);
        assert_eq!(tables("int main() { set<int> seen; } // unordered_map", "C++"), []);
        assert_eq!(tables("seen = set()", "Python"), [HashTable::PythonSet]);
    }
}
