//! Windows' `long`, which has 32 bits.

use crate::language::common::tokens::{Syntax, offset_in};

/// The directives are code here, since macros name types.
const SYNTAX: Syntax = Syntax { raw_strings: &[("R\"(", ")\"")], quotes: &["\""], ..Syntax::BRACES };

/// The library's names for `long`, with those for `int`.
const NAMES: [(&str, &str); 9] = [
    ("LONG_MAX", "INT_MAX"),
    ("LONG_MIN", "INT_MIN"),
    ("ULONG_MAX", "UINT_MAX"),
    ("atol", "atoi"),
    ("stol", "stoi"),
    ("__builtin_clzl", "__builtin_clz"),
    ("__builtin_ctzl", "__builtin_ctz"),
    ("__builtin_parityl", "__builtin_parity"),
    ("__builtin_popcountl", "__builtin_popcount"),
];

/// The source with `int` for each `long`, in its types, literals and formats. `None` if it has none.
pub(super) fn with_short_longs(text: &str) -> Option<String> {
    let tokens = SYNTAX.tokens(text);
    // `#define long long long` is a common way round the trouble.
    let is_redefined = tokens.windows(2).any(|pair| pair == ["define", "long"]);
    let mut narrowed = String::new();
    let mut copied = 0;
    for tokens in tokens.chunk_by(|one, next| !ends_directive(text, one, next)) {
        for (index, &token) in tokens.iter().enumerate() {
            if token == "long" && is_redefined {
                continue;
            }
            let Some(replacement) = replacement(tokens, index) else { continue };
            let start = offset_in(text, token)?;
            narrowed += &text[copied..start];
            narrowed += &replacement;
            copied = start + token.len();
        }
    }
    if copied == 0 { None } else { Some(narrowed + &text[copied..]) }
}

/// Whether a directive ends between the two tokens. A type does not go on past that.
fn ends_directive(text: &str, token: &str, next: &str) -> bool {
    let (Some(start), Some(end)) = (offset_in(text, token), offset_in(text, next)) else { return false };
    text[start..end].contains('\n')
        && text[..start].rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('#'))
}

fn replacement(tokens: &[&str], index: usize) -> Option<String> {
    let token = tokens[index];
    if token == "long" {
        return for_type(tokens, index).map(String::from);
    }
    if token.starts_with('"') {
        return for_format(token);
    }
    if token.starts_with(|first: char| first.is_ascii_digit()) {
        let is_fraction = tokens[..index].ends_with(&["."]);
        return if is_fraction { None } else { for_literal(token) };
    }
    NAMES.iter().find(|(long, _)| *long == token).map(|&(_, int)| int.into())
}

/// It never writes `int`, which many sources define as `long long`.
fn for_type(tokens: &[&str], index: usize) -> Option<&'static str> {
    let is_part =
        |token: &&&str| matches!(**token, "long" | "int" | "signed" | "unsigned" | "double" | "const");
    let before = tokens[..index].iter().rev().take_while(is_part);
    let others: Vec<&str> = before.chain(tokens[index + 1..].iter().take_while(is_part)).copied().collect();
    if others.contains(&"long") || others.contains(&"double") {
        None
    } else if others.contains(&"signed") || others.contains(&"unsigned") {
        Some("")
    } else {
        Some("signed")
    }
}

/// Without its one `L`, a literal is an `int` if it fits 32 bits.
fn for_literal(token: &str) -> Option<String> {
    let digits = token.trim_end_matches(['l', 'L', 'u', 'U']);
    let is_decimal = !token.starts_with("0x") && digits.contains(['e', 'E']);
    if is_decimal || token[digits.len()..].matches(['l', 'L']).count() != 1 {
        return None;
    }
    Some(token.replace(['l', 'L'], ""))
}

fn for_format(string: &str) -> Option<String> {
    let mut parts = Vec::new();
    for (index, part) in string.split('%').enumerate() {
        let after_width =
            part.trim_start_matches(|letter: char| letter.is_ascii_digit() || "-+*.".contains(letter));
        let is_long =
            index > 0 && ["ld", "li", "lu", "lx", "lo"].iter().any(|name| after_width.starts_with(name));
        parts.push(if is_long { part.replacen('l', "", 1) } else { part.into() });
    }
    let narrowed = parts.join("%");
    if narrowed == string { None } else { Some(narrowed) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_long_becomes_an_int() {
        let text =
            "#define ul unsigned long\nlong int a = 1L << 40, b = 7ul + LONG_MAX; printf(\"%3ld %lld\", a);";
        let narrowed =
            "#define ul unsigned \nsigned int a = 1 << 40, b = 7u + INT_MAX; printf(\"%3d %lld\", a);";
        assert_eq!(with_short_longs(text).unwrap(), narrowed);
    }

    #[test]
    fn what_is_as_wide_on_windows_stays() {
        for text in [
            "long long a = 1LL; unsigned long long int b = 2ull; long int long c;",
            "long double x = 1.0L + 1e9L; printf(\"%Lf %lf long\", x); // long",
            "#define long long long\nlong a;",
        ] {
            assert_eq!(with_short_longs(text), None, "{text}");
        }
    }
}
