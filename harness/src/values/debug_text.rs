//! What `Debug` writes, taken apart. It is all that is known of a user's type.

/// A quoted text or character, a word or number, or one other character.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.+-".contains(letter);
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let len = match first {
            '"' | '\'' => quoted_len(rest, first).unwrap_or(1),
            _ if is_in_word(first) => rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(len);
        rest = after;
        Some(token)
    })
}

fn quoted_len(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    for (index, letter) in text.char_indices().skip(1) {
        if letter == quote && !is_escaped {
            return Some(index + 1);
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

/// A pair of brackets that is being read.
#[derive(Default)]
struct Group {
    opener: String,
    is_unordered: bool,
    items: Vec<String>,
    item: String,
}

impl Group {
    fn into_items(mut self) -> Vec<String> {
        self.items.push(self.item);
        if self.is_unordered {
            for item in &mut self.items {
                *item = item.trim_start().into();
            }
            // The shorter key first, which puts numbers in their order.
            self.items.sort_by_cached_key(|item| (item.find(':').unwrap_or(item.len()), item.clone()));
        }
        self.items
    }

    fn into_text(self) -> String {
        let separator = if self.is_unordered { ", " } else { "," };
        self.opener.clone() + &self.into_items().join(separator)
    }
}

/// The text's parts between its outermost commas, with each map and set in order.
fn items(text: &str) -> Vec<String> {
    let mut outer: Vec<Group> = Vec::new();
    let mut group = Group::default();
    for token in tokens(text) {
        match token {
            "(" | "[" | "{" => {
                // A struct has its name before the brace.
                let is_named =
                    group.item.trim_end().ends_with(|last: char| last.is_alphanumeric() || last == '>');
                let inner = Group {
                    opener: token.into(),
                    is_unordered: token == "{" && !is_named,
                    ..Group::default()
                };
                outer.push(std::mem::replace(&mut group, inner));
            }
            ")" | "]" | "}" if let Some(around) = outer.pop() => {
                let inner = std::mem::replace(&mut group, around);
                group.item += &(inner.into_text() + token);
            }
            "," => group.items.push(std::mem::take(&mut group.item)),
            _ => group.item += token,
        }
    }
    while let Some(around) = outer.pop() {
        let unclosed = std::mem::replace(&mut group, around);
        group.item += &unclosed.into_text();
    }
    group.into_items()
}

/// The same text for equal values, although a hash map writes its entries in any order.
pub(crate) fn in_order(text: &str) -> String {
    if text.contains('{') { items(text).join(",") } else { text.into() }
}

/// A line `name = value` for each member of a tuple or field of a struct, or else one for the whole.
pub(crate) fn named_lines(text: &str) -> String {
    let text = in_order(text);
    let mut lines = String::new();
    if let Some(members) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        for (index, member) in items(members).iter().filter(|member| !member.is_empty()).enumerate() {
            lines += &assignment(&format!("input.{index}"), member.trim());
        }
    } else if let Some((name, fields)) = text.strip_suffix(" }").and_then(|rest| rest.split_once(" { "))
        && name.chars().all(char::is_alphanumeric)
    {
        lines += &format!("input is {name}, with\n");
        for field in items(fields) {
            let (name, value) = field.trim().split_once(": ").unwrap_or(("..", &field));
            lines += &assignment(name, value);
        }
    }
    if lines.is_empty() { assignment("input", &text) } else { lines }
}

/// A long list of compound values, such as operations, has one on each line.
fn assignment(name: &str, value: &str) -> String {
    const WIDTH: usize = 80;
    match value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(list) if value.len() > WIDTH && list.contains(['(', '[', '{']) => {
            let lines: String = items(list).iter().map(|item| format!("    {},\n", item.trim())).collect();
            format!("{name} = [\n{lines}]\n")
        }
        _ => format!("{name} = {value}\n"),
    }
}

/// Whether two texts are the same but for floats within the tolerance, absolute or relative. Whole numbers are exact.
pub(crate) fn are_close(one: &str, other: &str, tolerance: f64) -> bool {
    let are_close = |one: &str, other: &str| match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(x), Ok(y)) if x.is_finite() && y.is_finite() && [one, other].concat().contains(['.', 'e']) => {
            (x - y).abs() <= tolerance * x.abs().max(y.abs()).max(1.0)
        }
        _ => false,
    };
    let mut others = tokens(other);
    tokens(one).all(|one| others.next().is_some_and(|other| one == other || are_close(one, other)))
        && others.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_maps_and_sets_are_put_in_order() {
        assert_eq!(
            in_order(r#"S { b: {10: "}, {", 9: '{'}, a: [{2, 1}, 0] }"#),
            r#"S { b: {9: '{', 10: "}, {"}, a: [{1, 2}, 0] }"#
        );
        assert_eq!(in_order("it's ) odd {(, "), "it's ) odd {(, ");
    }

    #[test]
    fn each_value_gets_a_name() {
        assert_eq!(named_lines(r#"("a, b", [1, 2])"#), "input.0 = \"a, b\"\ninput.1 = [1, 2]\n");
        assert_eq!(
            named_lines("Graph { n: 2, edges: [(0, 1)] }"),
            "input is Graph, with\nn = 2\nedges = [(0, 1)]\n"
        );
        assert_eq!(named_lines("[P { x: 1 }]"), "input = [P { x: 1 }]\n");
    }

    #[test]
    fn a_tolerance_is_for_floats_alone() {
        assert!(are_close("(1.0, Some(1e20))", "(0.9999999, Some(1.0000001e20))", 1e-6));
        for (one, other) in [
            ("1.0", "1.01"),
            ("1000000000", "1000000001"),
            ("inf", "1e308"),
            ("[1.0]", "[1.0, 1.0]"),
            ("\"1.0\"", "\"1.00\""),
        ] {
            assert!(!are_close(one, other, 1e-6), "{one} {other}");
        }
    }
}
