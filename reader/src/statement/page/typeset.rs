//! What a browser's copy makes of typeset formulas, beside losing their scripts.
//!
//! | Copy of `1 ≤ n ≤ 10^5` | Comes from |
//! |---|---|
//! | `1≤𝑛≤105`, and a line break | The formula for screen readers alone |
//! | `1≤n≤1051≤n≤105`, or `1≤n≤1051 \le n \le 10^5` | The visible formula, and then that or its source |
//! | `1≤n≤105`, and then a line for each of `1`, `≤`, `n`, `≤`, `10` and `5` | Both, in a newer browser |

use super::line::plain;
use crate::statement::math::readable;
use crate::statement::patterns::regex;

/// No formula has more characters.
const LONGEST: usize = 200;
/// A lone `a` in these marks is a name, and no article.
const MARKED_A: &str = r"\(a\)";

/// The text with each formula once, and within its sentence. `None` if it shows none of these forms.
pub(super) fn with_formulas_once(text: &str) -> Option<String> {
    let plain_text: String = text.chars().map(plain).collect();
    without_token_lines(&plain_text).or_else(|| without_twins(&plain_text)).or_else(|| without_breaks(text))
}

fn is_comparison(formula: &str) -> bool {
    formula.contains(['≤', '⩽', '<'])
}

/// Whether the line goes on with the sentence in which a formula has ended the line above.
fn goes_on(line: &str) -> bool {
    regex!(r#"^([ ),.;:—–'"]|-?th\b)"#).is_match(line)
}

fn without_breaks(text: &str) -> Option<String> {
    if !regex!(r"[\u{1d400}-\u{1d7ff}]").is_match(text) {
        return None;
    }
    let lone_a = regex!(r"(^|[ (])\u{1d44e}($|[ ,.)])");
    let mut joined = String::new();
    let mut ends_in_formula = false;
    for line in text.lines() {
        if ends_in_formula && goes_on(line) {
            joined.pop();
        }
        ends_in_formula = line.ends_with(|last: char| !last.is_ascii_alphabetic() && !" .:".contains(last));
        joined.extend(lone_a.replace_all(line, format!("${{1}}{MARKED_A}$2")).chars().map(plain));
        joined.push('\n');
    }
    Some(joined)
}

fn without_token_lines(text: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().collect();
    let mut rest = &lines[..];
    let mut joined = String::new();
    let mut has_comparison = false;
    while let Some(&line) = rest.split_off_first() {
        let Some((start, count)) = formula_spelled_by(line, rest) else {
            joined += &format!("{line}\n");
            continue;
        };
        has_comparison |= is_comparison(&line[start..]);
        joined += &line[..start];
        joined += &formula_of(&rest[..count]);
        rest = &rest[count..];
        if !rest.first().is_some_and(|next| goes_on(next)) {
            joined.push('\n');
        }
    }
    if has_comparison { Some(joined) } else { None }
}

/// Where the longest end of the line starts that the next lines spell out, and how many these are.
fn formula_spelled_by(line: &str, next: &[&str]) -> Option<(usize, usize)> {
    let mut spelled = String::new();
    let mut longest = None;
    for (count, token) in (1..).zip(next.iter().take(LONGEST).take_while(|token| !token.is_empty())) {
        spelled += token;
        if let Some(before) = line.strip_suffix(&spelled)
            && !before.ends_with(char::is_alphanumeric)
        {
            longest = Some((before.len(), count));
        }
    }
    longest
}

/// Of two numbers in a row, the second is an exponent.
fn formula_of(tokens: &[&str]) -> String {
    if tokens == ["a"] {
        return MARKED_A.into();
    }
    let is_number = |token: &str| token.bytes().all(|byte| byte.is_ascii_digit());
    let mut formula = String::new();
    for (index, &token) in tokens.iter().enumerate() {
        let is_exponent =
            index > 0 && ["2", "10"].contains(&tokens[index - 1]) && is_number(token) && token != "000";
        formula += &if is_exponent { format!("^{{{token}}}") } else { token.into() };
    }
    formula
}

/// A character of a line as it is typeset, with the place of its source.
struct Glyph {
    shown: char,
    start: usize,
    end: usize,
}

/// Blanks, braces and most commands of TeX show nothing.
fn glyphs(line: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for found in regex!(r"\\[a-zA-Z]+|\\.|[^\s{}^_]").find_iter(line) {
        let shown =
            if found.as_str().starts_with('\\') { readable(found.as_str()) } else { found.as_str().into() };
        if shown.starts_with('\\') {
            continue;
        }
        for letter in shown.chars() {
            let shown = match letter {
                '⋅' | '·' => '×',
                '−' => '-',
                '⋯' => '…',
                '⩽' => '≤',
                _ => letter,
            };
            glyphs.push(Glyph { shown, start: found.start(), end: found.end() });
        }
    }
    glyphs
}

fn without_twins(text: &str) -> Option<String> {
    let mut single = String::new();
    let mut has_comparison = false;
    for line in text.lines() {
        let glyphs = glyphs(line);
        let mut copied = 0;
        let mut at = 0;
        while at < glyphs.len() {
            let Some(Twins { formula, count }) = twins_at(line, &glyphs[at..]) else {
                at += 1;
                continue;
            };
            has_comparison |= is_comparison(&readable(&formula));
            single += &line[copied.min(glyphs[at].start)..glyphs[at].start];
            single += &formula;
            at += count;
            copied = glyphs[at - 1].end + closing_braces(&line[glyphs[at - 1].end..]).len();
        }
        single += &format!("{}\n", &line[copied..]);
    }
    if has_comparison { Some(single) } else { None }
}

fn closing_braces(rest: &str) -> &str {
    &rest[..rest.len() - rest.trim_start_matches('}').len()]
}

/// A formula that stands two or three times in a row.
struct Twins {
    /// From its second copy, which may be its source.
    formula: String,
    /// The glyphs of all copies.
    count: usize,
}

fn twins_at(line: &str, glyphs: &[Glyph]) -> Option<Twins> {
    if line[..glyphs[0].start].ends_with(char::is_alphanumeric) {
        return None;
    }
    let has_gap = |pair: &[Glyph]| line[pair[0].end.min(pair[1].start)..pair[1].start].contains(' ');
    let unbroken = glyphs.windows(2).take(LONGEST).take_while(|pair| !has_gap(pair)).count();
    let shown = |range: std::ops::Range<usize>| glyphs[range].iter().map(|glyph| glyph.shown);
    for len in (1..=unbroken).rev() {
        for copies in [3, 2] {
            let count = copies * len;
            if count > glyphs.len() || !shown(len..count).eq(shown(0..count - len)) {
                continue;
            }
            let [end_of_second, end] = [2 * len, count].map(|count| glyphs[count - 1].end);
            let source = format!(
                "{}{}",
                &line[glyphs[len - 1].end..end_of_second],
                closing_braces(&line[end_of_second..])
            );
            let is_source = source.contains(['\\', '^', '_']);
            let is_whole_word =
                !regex!(r"^[a-zA-Z\d]").is_match(&line[end..]) || line[end..].starts_with("th ");
            if is_whole_word && (copies == 2 || len > 1 || source.starts_with(char::is_alphabetic)) {
                let formula = if is_source || source == "a" { format!(r"\({source}\)") } else { source };
                return Some(Twins { formula, count });
            }
        }
    }
    None
}
