//! Which parts of an answer may come in any order.

use serde::{Deserialize, Serialize};

/// A program's output is a list of lines, each a list of values. A function's result is lists as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ListOrder {
    #[default]
    Exact,
    /// The outermost list, as for a list of cells.
    Any,
    /// Only the lists within it, as for the answers to several test cases.
    AnyValues,
    /// Both, as for a list of subsets.
    AnyNested,
}

type Line<'a> = Vec<&'a str>;

fn lines_of(output: &str) -> Vec<Line<'_>> {
    let lines = output.lines().map(|line| line.split_ascii_whitespace().collect::<Line>());
    lines.filter(|line| !line.is_empty()).collect()
}

/// The words of the output in lines as long as the model's, since line breaks do not count.
fn broken_like<'a>(model: &[Line], output: &'a str) -> Vec<Line<'a>> {
    let mut words = output.split_ascii_whitespace();
    let mut lines: Vec<Line> = model.iter().map(|line| words.by_ref().take(line.len()).collect()).collect();
    lines.push(words.collect());
    lines.retain(|line| !line.is_empty());
    lines
}

impl ListOrder {
    /// Whether a list within so many others may be in any order.
    pub(super) fn is_free_at(self, depth: usize) -> bool {
        match self {
            Self::Exact => false,
            Self::Any => depth == 0,
            Self::AnyValues => depth > 0,
            Self::AnyNested => true,
        }
    }

    /// The words of two outputs, each sorted as far as its order is free. A first line that counts the rest stays first,
    /// and the values of an only line are the outermost list.
    pub(super) fn sorted_words<'a>(self, expected: &'a str, got: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
        let model = lines_of(expected);
        let count = match &model[..] {
            [first, _, ..] if first.len() == 1 => first[0].parse::<usize>().ok(),
            _ => None,
        };
        let counts_lines = count == Some(model.len().saturating_sub(1));
        let head = usize::from(counts_lines || count.is_some() && model.len() == 2);
        let is_one_line = model.len() == head + 1 && !counts_lines;
        let has_ragged_lines = model.iter().skip(head).any(|line| line.len() != model[head].len());
        let other =
            if self.is_free_at(0) && has_ragged_lines { lines_of(got) } else { broken_like(&model, got) };
        let sorted = |mut lines: Vec<Line<'a>>| {
            if self.is_free_at(1) || is_one_line {
                for line in &mut lines {
                    line.sort_by_cached_key(|word| word.to_lowercase());
                }
            }
            if self.is_free_at(0) && head < lines.len() {
                lines[head..].sort_by_cached_key(|line| line.join(" ").to_lowercase());
            }
            lines.concat()
        };
        (sorted(model), sorted(other))
    }
}

#[cfg(test)]
mod tests {
    use super::ListOrder::{Any, AnyNested, AnyValues};

    #[test]
    fn only_what_is_free_may_move() {
        for (order, expected, got, is_same) in [
            (Any, "1 2\n3 4\n", "3 4\n1 2\n", true),
            (Any, "1 2\n3 4\n", "2 1\n3 4\n", false),
            (Any, "3\n5 6 7\n", "3\n7\n5\n6\n", true),
            (Any, "2\n1\n3\n", "1\n2\n3\n", false),
            (Any, "1\n3 5\n", "1\n5 3\n", false),
            (Any, "1 2\n3\n", "3\n1 2\n", true),
            (Any, "1 2\n", "2 1 1\n", false),
            (Any, "", "1\n", false),
            (AnyValues, "1 2\n3 4\n", "2 1\n4 3\n", true),
            (AnyValues, "1 2\n3 4\n", "3 4\n1 2\n", false),
            (AnyNested, "1 2\n3 4\n", "4 3\n2 1\n", true),
            (AnyNested, "1 2\n3 4\n", "1 3\n2 4\n", false),
        ] {
            let (one, other) = order.sorted_words(expected, got);
            assert_eq!(one == other, is_same, "{order:?} {expected:?} {got:?}");
        }
    }
}
