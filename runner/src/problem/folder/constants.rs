//! The values of constant expressions in C++, such as `2 * MAX_N + 1`, as far as validators write them.

use std::collections::HashMap;

use crate::language::{Tokens, is_word};

/// The expressions between commas, up to the bracket or semicolon that ends them.
pub(super) fn arguments(tokens: Tokens<'_>) -> Vec<Tokens<'_>> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "{" => depth += 1,
            ")" | "}" if depth > 0 => depth -= 1,
            "," if depth == 0 => {
                found.push(&tokens[start..index]);
                start = index + 1;
            }
            ")" | ";" if depth == 0 => {
                found.push(&tokens[start..index]);
                break;
            }
            _ => {}
        }
    }
    found
}

#[derive(Default)]
pub(super) struct Constants<'s> {
    values: HashMap<&'s str, i64>,
}

impl<'s> Constants<'s> {
    /// Takes in what follows `const`, such as `int LEAST = 1, MOST = 1e9;`.
    pub(super) fn declare(&mut self, tokens: Tokens<'s>) {
        for declaration in arguments(tokens) {
            if let Some(equals) = declaration.iter().position(|&token| token == "=")
                && let [.., name] = declaration[..equals]
                && is_word(name)
            {
                self.define(name, &declaration[equals + 1..]);
            }
        }
    }

    pub(super) fn define(&mut self, name: &'s str, tokens: Tokens) {
        if let Some(value) = self.value(tokens) {
            self.values.insert(name, value);
        } else {
            self.values.remove(name);
        }
    }

    /// `None` unless the tokens are a constant expression.
    pub(super) fn value(&self, mut tokens: Tokens) -> Option<i64> {
        let mut value = self.sum(&mut tokens)?;
        if let ["<", "<", rest @ ..] = tokens {
            tokens = rest;
            let shift = u32::try_from(self.sum(&mut tokens)?).ok()?;
            value = value.checked_mul(2_i128.checked_pow(shift)?)?;
        }
        if !tokens.is_empty() || value == i64::MIN.into() {
            return None;
        }
        i64::try_from(value).ok()
    }

    fn sum(&self, tokens: &mut Tokens) -> Option<i128> {
        let mut value = self.product(tokens)?;
        while let [sign @ ("+" | "-"), ref rest @ ..] = **tokens {
            *tokens = rest;
            let term = self.product(tokens)?;
            value = if sign == "+" { value.checked_add(term)? } else { value.checked_sub(term)? };
        }
        Some(value)
    }

    fn product(&self, tokens: &mut Tokens) -> Option<i128> {
        let mut value = self.factor(tokens)?;
        while let ["*", rest @ ..] = *tokens {
            *tokens = rest;
            value = value.checked_mul(self.factor(tokens)?)?;
        }
        Some(value)
    }

    fn factor(&self, tokens: &mut Tokens) -> Option<i128> {
        match *tokens.split_off_first()? {
            "-" => self.factor(tokens)?.checked_neg(),
            "(" => {
                let [inside] = arguments(tokens)[..] else { return None };
                *tokens = &tokens[inside.len() + 1..];
                let is_cast = inside.iter().all(|&token| matches!(token, "int" | "long" | "ll"));
                if is_cast { self.factor(tokens) } else { self.value(inside).map(i128::from) }
            }
            "INT_MAX" => Some(i32::MAX.into()),
            "INT_MIN" => Some(i32::MIN.into()),
            "LLONG_MAX" => Some(i64::MAX.into()),
            word => match self.values.get(word) {
                Some(&value) => Some(value.into()),
                None => literal(word, tokens),
            },
        }
    }
}

/// The value of `100`, `1'000LL` or `2e5`. Each further group of digits is a token of the `rest`.
fn literal(first: &str, rest: &mut Tokens) -> Option<i128> {
    let mut written = first.to_string();
    while let ["'", group, after @ ..] = *rest {
        written += group;
        *rest = after;
    }
    let digits = written.trim_end_matches(['u', 'U', 'l', 'L']);
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
    let power = 10_i128.checked_pow(exponent.parse().ok()?)?;
    mantissa.parse::<i128>().ok()?.checked_mul(power)
}
