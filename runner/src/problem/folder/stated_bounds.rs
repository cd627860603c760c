//! The names and bounds that a testlib validator states in its calls, such as `readInt(1, MAX_N, "N")`.
//!
//! This is a glance at the source and no parser of C++. What it misreads does little harm: inference passes
//! over bounds that the samples break, and the validator itself judges every input.

use std::collections::HashMap;

use gridiff_reader::infer::Known;

/// Real validators have a few kilobytes.
const MOST_BYTES: usize = 256 << 10;
/// A longer argument is no constant. This also bounds the depth of brackets.
const MOST_TOKENS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'s> {
    /// A name or a number.
    Word(&'s str),
    /// Without its quotes.
    Text(&'s str),
    Sign(char),
}

use Token::{Sign, Text, Word};

/// In the order of the source.
pub(super) fn stated_bounds(source: &str) -> Vec<Known> {
    let tokens = tokens(&source[..source.floor_char_boundary(MOST_BYTES)]);
    let (mut constants, mut found) = (Constants::default(), Vec::new());
    for index in 0..tokens.len() {
        let ahead = &tokens[index..tokens.len().min(index + MOST_TOKENS)];
        match *ahead {
            [Word("const" | "constexpr"), ref rest @ ..] => constants.declare(rest),
            [Sign('#'), Word("define"), Word(name), ref rest @ ..] => {
                let line = rest.split(|&token| token == Sign('\n')).next().unwrap_or_default();
                constants.define(name, line);
            }
            [Word("inf"), Sign('.'), Word(method), Sign('('), ref rest @ ..] => {
                let assigned = match tokens[..index] {
                    [.., Word(name), Sign('=')] => name,
                    _ => "",
                };
                found.extend(call(method, &arguments(rest), assigned, &constants));
            }
            _ => {}
        }
    }
    found
}

fn call(method: &str, arguments: &[&[Token]], assigned: &str, constants: &Constants) -> Option<Known> {
    let value = |index: usize| constants.value(arguments.get(index)?);
    let text = |index: usize| match arguments.get(index) {
        Some([Text(text)]) => Some(*text),
        _ => None,
    };
    let name = |index| text(index).unwrap_or(assigned);
    // The plural forms take a count first.
    let first = usize::from(method.ends_with('s'));
    match method.strip_suffix('s').unwrap_or(method) {
        "readInt" | "readInteger" | "readLong" | "readUnsignedLong" => {
            Some(Known::number(name(first + 2), value(first), value(first + 1)))
        }
        "readDouble" | "readReal" | "readStrictDouble" | "readStrictReal" => {
            Some(Known::string(name(arguments.len().saturating_sub(1)), vec![]))
        }
        "readToken" | "readWord" | "readLine" | "readString" => {
            let mut known = Known::string(name(first + 1), vec![]);
            if let Some((characters, lengths)) = text(first).and_then(one_class) {
                (known.characters, (known.least, known.most)) = (characters, lengths);
            }
            Some(known)
        }
        _ => None,
    }
}

type Lengths = (Option<i64>, Option<i64>);

/// The characters and lengths of a pattern that is one class, such as `[a-z]{1,20}` or `[01]+`.
fn one_class(pattern: &str) -> Option<(Vec<char>, Lengths)> {
    let (class, repetition) = pattern.strip_prefix('[')?.rsplit_once(']')?;
    // The source doubles each backslash.
    let unescaped = class.replace("\\\\\\\\", "\0").replace("\\\\]", "").replace('\\', "");
    if class.starts_with('^') || unescaped.contains(']') {
        return None;
    }
    let lengths = match repetition {
        "" => (Some(1), Some(1)),
        "+" | "*" => (None, None),
        _ => {
            let limits = repetition.strip_prefix('{')?.strip_suffix('}')?;
            let (least, most) = limits.split_once(',').unwrap_or((limits, limits));
            (least.trim().parse().ok(), most.trim().parse().ok())
        }
    };
    let mut characters: Vec<char> = class.contains("\\\\]").then_some(']').into_iter().collect();
    let mut rest = &unescaped.chars().collect::<Vec<_>>()[..];
    while let [first, after @ ..] = rest {
        rest = match after {
            ['-', last, after @ ..] if first.is_ascii_alphanumeric() && last.is_ascii() || *first == '!' => {
                characters.extend((*first..=*last).take(128));
                after
            }
            _ => {
                characters.push(if *first == '\0' { '\\' } else { *first });
                after
            }
        };
    }
    Some((characters, lengths))
}

/// Without comments. Only the line break that ends a preprocessor's line is kept.
fn tokens(mut source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut is_directive) = (Vec::new(), false);
    while let Some(first) = source.chars().next() {
        let up_to = |end: &str| source.find(end).unwrap_or(source.len());
        let len = if source.starts_with("//") {
            up_to("\n")
        } else if source.starts_with("/*") {
            (up_to("*/") + 2).min(source.len())
        } else if first == '"' || first == '\'' {
            let mut is_escaped = false;
            let closes = |sign| {
                let closes = sign == first && !is_escaped;
                is_escaped = sign == '\\' && !is_escaped;
                closes
            };
            let inside = source[1..].find(closes).unwrap_or(source.len() - 1);
            tokens.push(Text(&source[1..=inside]));
            (inside + 2).min(source.len())
        } else if first.is_ascii_alphanumeric() || first == '_' {
            let is_part = |sign: char| {
                sign.is_ascii_alphanumeric()
                    || sign == '_'
                    || first.is_ascii_digit() && matches!(sign, '\'' | '.')
            };
            let len = source.find(|sign| !is_part(sign)).unwrap_or(source.len());
            tokens.push(Word(&source[..len]));
            len
        } else {
            tokens.extend((!first.is_whitespace() || first == '\n' && is_directive).then_some(Sign(first)));
            is_directive = first == '#' || is_directive && first != '\n';
            first.len_utf8()
        };
        source = &source[len..];
    }
    tokens
}

/// The expressions between commas, up to the bracket or semicolon that ends them.
fn arguments<'t, 's>(tokens: &'t [Token<'s>]) -> Vec<&'t [Token<'s>]> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            Sign('(' | '{') => depth += 1,
            Sign(')' | '}') if depth > 0 => depth -= 1,
            Sign(sign @ (',' | ')' | ';')) if depth == 0 => {
                found.push(&tokens[start..index]);
                start = index + 1;
                if sign != ',' {
                    break;
                }
            }
            _ => {}
        }
    }
    found
}

#[derive(Default)]
struct Constants<'s>(HashMap<&'s str, i64>);

impl<'s> Constants<'s> {
    /// Takes in what follows `const`, such as `int LEAST = 1, MOST = 1e9;`.
    fn declare(&mut self, tokens: &[Token<'s>]) {
        for declaration in arguments(tokens) {
            let equals = declaration.iter().position(|&token| token == Sign('='));
            if let Some(([.., Word(name)], [_, value @ ..])) = equals.map(|at| declaration.split_at(at)) {
                self.define(name, value);
            }
        }
    }

    fn define(&mut self, name: &'s str, tokens: &[Token]) {
        match self.value(tokens) {
            Some(value) => self.0.insert(name, value),
            None => self.0.remove(name),
        };
    }

    /// `None` unless the tokens are a constant expression.
    fn value(&self, mut tokens: &[Token]) -> Option<i64> {
        let mut value = self.sum(&mut tokens)?;
        if let [Sign('<'), Sign('<'), rest @ ..] = tokens {
            tokens = rest;
            value = value.checked_mul(2_i128.checked_pow(self.sum(&mut tokens)?.try_into().ok()?)?)?;
        }
        i64::try_from(value).ok().filter(|&value| tokens.is_empty() && value != i64::MIN)
    }

    fn sum(&self, tokens: &mut &[Token]) -> Option<i128> {
        let mut value = self.product(tokens)?;
        while let [Sign(sign @ ('+' | '-')), rest @ ..] = *tokens {
            *tokens = rest;
            let term = self.product(tokens)?;
            value = if *sign == '+' { value.checked_add(term) } else { value.checked_sub(term) }?;
        }
        Some(value)
    }

    fn product(&self, tokens: &mut &[Token]) -> Option<i128> {
        let mut value = self.factor(tokens)?;
        while let [Sign('*'), rest @ ..] = *tokens {
            *tokens = rest;
            value = value.checked_mul(self.factor(tokens)?)?;
        }
        Some(value)
    }

    fn factor(&self, tokens: &mut &[Token]) -> Option<i128> {
        match *tokens.split_off_first()? {
            Sign('-') => self.factor(tokens)?.checked_neg(),
            Sign('(') => {
                let [inside] = arguments(tokens)[..] else { return None };
                *tokens = &tokens[inside.len() + 1..];
                let is_cast = inside.iter().all(|token| matches!(token, Word("int" | "long" | "ll")));
                if is_cast { self.factor(tokens) } else { self.value(inside).map(i128::from) }
            }
            Word("INT_MAX") => Some(i32::MAX.into()),
            Word("INT_MIN") => Some(i32::MIN.into()),
            Word("LLONG_MAX") => Some(i64::MAX.into()),
            Word(word) => self.0.get(word).map(|&value| value.into()).or_else(|| literal(word)),
            _ => None,
        }
    }
}

/// The value of `100`, `1'000LL` or `2e5`.
fn literal(word: &str) -> Option<i128> {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((&digits, "0"));
    mantissa.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_give_names_and_constant_bounds() {
        let source = r#"
            #define LIMIT (1 << 4)
            const long long LEAST = -1'000LL, MOST = 2e9 + 1; // inf.readInt(7, 7, "comment")
            int main() {
                int n = inf.readInt(1, LIMIT - 1);
                ensuref(n > 0, "inf.readInt(8, 8)");
                inf.readLongs(max(n, 2), LEAST, (long long)MOST, "a_i");
                inf.readInt(0, n - 1, format("p[%d]", 1));
                inf.readToken("[a-c.-]{2,20}", "s");
                inf.readLine("[^]+", "line");
            }"#;
        let mut word = Known::string("s", "abc.-".chars().collect());
        (word.least, word.most) = (Some(2), Some(20));
        let expected = [
            Known::number("n", Some(1), Some(15)),
            Known::number("a_i", Some(-1000), Some(2_000_000_001)),
            Known::number("", Some(0), None),
            word,
            Known::string("line", vec![]),
        ];
        assert_eq!(stated_bounds(source), expected);
    }

    #[test]
    fn no_text_makes_it_panic() {
        let source = "/*/ const int é = (((1 << 200; inf.readInt(-(, 9e99 * 9e30, '\\é\"\n#define A (1}\ninf.readToken(\"[a-\\\\]{,\" \"é";
        for (start, _) in source.char_indices() {
            source[start..].char_indices().for_each(|(len, _)| drop(stated_bounds(&source[start..][..len])));
        }
        assert_eq!(stated_bounds(&format!("inf.readInt({}", "(".repeat(100_000)))[0].least, None);
    }
}
