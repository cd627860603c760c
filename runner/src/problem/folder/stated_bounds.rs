//! The names and bounds that a testlib validator states in its calls, such as `readInt(1, MAX_N, "N")`.
//!
//! This is a glance at the source and no parser of C++. What it misreads does little harm: inference passes
//! over bounds that the samples break, and the validator itself judges every input.

use gridiff_reader::infer::Known;

use super::constants::{Constants, arguments};
use crate::language::{Syntax, Tokens, is_word, offset_in};

/// Real validators have a few kilobytes.
const MOST_BYTES: usize = 256 << 10;
/// A longer argument is no constant. This also bounds the depth of brackets.
const MOST_TOKENS: usize = 200;

/// In the order of the source.
pub(super) fn stated_bounds(source: &str) -> Vec<Known> {
    let source = &source[..source.floor_char_boundary(MOST_BYTES)];
    let tokens = Syntax::BRACES.tokens(source);
    let mut constants = Constants::default();
    let mut found = Vec::new();
    for index in 0..tokens.len() {
        let ahead = &tokens[index..tokens.len().min(index + MOST_TOKENS)];
        match *ahead {
            ["const" | "constexpr", ref rest @ ..] => constants.declare(rest),
            ["#", "define", name, ref rest @ ..] if is_word(name) => {
                constants.define(name, on_line_of(source, name, rest));
            }
            ["inf", ".", method, "(", ref rest @ ..] => {
                let assigned = match tokens[..index] {
                    [.., name, "="] if is_word(name) => name,
                    _ => "",
                };
                let call = ReadCall { method, arguments: arguments(rest), assigned };
                if let Some(known) = call.known(&constants) {
                    found.push(known);
                }
            }
            _ => {}
        }
    }
    found
}

/// Those of the tokens after `first` that stand on its line.
fn on_line_of<'s>(source: &str, first: &str, rest: Tokens<'s>) -> Tokens<'s> {
    let offset = |token: &str| offset_in(source, token).expect("the token is from this source");
    let count = rest.partition_point(|token| !source[offset(first)..offset(token)].contains('\n'));
    &rest[..count]
}

/// A call of a method of testlib's `inf`.
struct ReadCall<'s> {
    method: &'s str,
    arguments: Vec<Tokens<'s>>,
    /// The variable that gets its result, or nothing.
    assigned: &'s str,
}

impl ReadCall<'_> {
    fn known(&self, constants: &Constants) -> Option<Known> {
        // The plural forms take a count first.
        let (method, first) = match self.method.strip_suffix('s') {
            Some(singular) => (singular, 1),
            None => (self.method, 0),
        };
        match method {
            "readInt" | "readInteger" | "readLong" | "readUnsignedLong" => {
                let value = |index: usize| constants.value(self.arguments.get(index)?);
                Some(Known::number(self.name_at(first + 2), value(first), value(first + 1)))
            }
            "readDouble" | "readReal" | "readStrictDouble" | "readStrictReal" => {
                Some(Known::string(self.name_at(self.arguments.len().saturating_sub(1)), vec![]))
            }
            "readToken" | "readWord" | "readLine" | "readString" => {
                let name = self.name_at(first + 1);
                let of_class = self.text_at(first).and_then(|pattern| string_of_one_class(name, pattern));
                Some(of_class.unwrap_or_else(|| Known::string(name, vec![])))
            }
            _ => None,
        }
    }

    /// The argument without its quotes, if it is a string literal.
    fn text_at(&self, index: usize) -> Option<&str> {
        let [literal] = self.arguments.get(index)? else { return None };
        literal.strip_prefix('"')?.strip_suffix('"')
    }

    fn name_at(&self, index: usize) -> &str {
        self.text_at(index).unwrap_or(self.assigned)
    }
}

/// `None` unless the pattern is one class, such as `[a-z]{1,20}` or `[01]+`.
fn string_of_one_class(name: &str, pattern: &str) -> Option<Known> {
    let (class, repetition) = pattern.strip_prefix('[')?.rsplit_once(']')?;
    let mut known = Known::string(name, characters_of(class)?);
    let limits = match repetition {
        "+" | "*" => return Some(known),
        "" => "1",
        _ => repetition.strip_prefix('{')?.strip_suffix('}')?,
    };
    let (least, most) = limits.split_once(',').unwrap_or((limits, limits));
    known.least = least.trim().parse().ok();
    known.most = most.trim().parse().ok();
    Some(known)
}

/// Takes what stands between the brackets. `None` if it is negated, or is several classes.
fn characters_of(class: &str) -> Option<Vec<char>> {
    // The source doubles each backslash.
    const BACKSLASH: &str = r"\\\\";
    const BRACKET: &str = r"\\]";
    const MOST_IN_RANGE: usize = 128;

    // A zero stands for a backslash while the escapes are removed.
    let unescaped = class.replace(BACKSLASH, "\0").replace(BRACKET, "").replace('\\', "");
    if class.starts_with('^') || unescaped.contains(']') {
        return None;
    }
    let mut characters = Vec::new();
    if class.contains(BRACKET) {
        characters.push(']');
    }
    let letters: Vec<char> = unescaped.replace('\0', "\\").chars().collect();
    let mut rest = &letters[..];
    loop {
        match *rest {
            [first, '-', last, ..] if is_range(first, last) => {
                characters.extend((first..=last).take(MOST_IN_RANGE));
                rest = &rest[3..];
            }
            [letter, ..] => {
                characters.push(letter);
                rest = &rest[1..];
            }
            [] => return Some(characters),
        }
    }
}

/// `!` is the first of the visible characters.
fn is_range(first: char, last: char) -> bool {
    (first.is_ascii_alphanumeric() && last.is_ascii()) || first == '!'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_give_names_and_constant_bounds() {
        let source = r#"
            #define LIMIT (1 << 4)
            #define MILLION 1'000'000 // of cells
            const long long LEAST = -1'000LL, MOST = 2e9 + 1; // inf.readInt(7, 7, "comment")
            int main() {
                int n = inf.readInt(1, LIMIT - 1);
                ensuref(n > 0, "inf.readInt(8, 8)");
                inf.readLongs(max(n, 2), LEAST, (long long)MOST, "a_i");
                inf.readInt(0, n - 1, format("p[%d]", 1));
                inf.readToken("[a-c.-]{2,20}", "s");
                inf.readLine("[^]+", "line");
                inf.readInt(-MILLION, MILLION, "x");
            }"#;
        let mut word = Known::string("s", "abc.-".chars().collect());
        word.least = Some(2);
        word.most = Some(20);
        let expected = [
            Known::number("n", Some(1), Some(15)),
            Known::number("a_i", Some(-1000), Some(2_000_000_001)),
            Known::number("", Some(0), None),
            word,
            Known::string("line", vec![]),
            Known::number("x", Some(-1_000_000), Some(1_000_000)),
        ];
        assert_eq!(stated_bounds(source), expected);
    }

    #[test]
    fn no_text_makes_it_panic() {
        let source = "/*/ const int é = (((1 << 200; inf.readInt(-(, 9e99 * 9e30, '\\é\"\n#define A (1}\ninf.readToken(\"[a-\\\\]{,\" \"é";
        for (start, _) in source.char_indices() {
            for (len, _) in source[start..].char_indices() {
                stated_bounds(&source[start..][..len]);
            }
        }
        assert_eq!(stated_bounds(&format!("inf.readInt({}", "(".repeat(100_000)))[0].least, None);
    }
}
