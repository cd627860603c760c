//! The pieces of what a red test says.

use crate::check::{Failure, Signature, Verdict};

const MOST_LINES: usize = 40;
const MOST_COLUMNS: usize = 300;

/// The first lines of a text, indented.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::new();
    let mut lines = text.lines();
    for line in lines.by_ref().take(MOST_LINES) {
        quoted += &match line.char_indices().nth(MOST_COLUMNS) {
            Some((cut, _)) => format!("    {}…\n", &line[..cut]),
            None => format!("    {line}\n"),
        };
    }
    if lines.next().is_some() {
        quoted += "    …\n";
    }
    quoted
}

/// A solver's wrong result. `deed` follows its name.
pub(super) fn wrong(solver: &str, deed: &str, expected: &str, got: &str) -> Failure {
    let printed =
        format!("expected:\n{}got:\n{}{}", quote(expected), quote(got), first_difference(expected, got));
    Failure { printed, ..broken(solver, deed) }
}

/// The same without results to show.
pub(super) fn broken(solver: &str, deed: &str) -> Failure {
    Failure::new(Verdict::WrongAnswer, format!("{solver} {deed}")).signed(Signature::Named(solver.into()))
}

/// `panic` is as it was caught.
pub(super) fn panicked(name: &str, panic: Failure) -> Failure {
    Failure { detail: format!("{name} panics"), printed: panic.detail + "\n", ..panic }
}

/// Both texts around the place where they part, with a mark below it. Single words need none.
fn first_difference(expected: &str, got: &str) -> String {
    const CONTEXT: usize = 36;
    let is_word = |text: &str| !text.contains([' ', '\n']) && text.len() <= CONTEXT;
    if is_word(expected) && is_word(got) || expected == got {
        return String::new();
    }
    let same: String = expected
        .chars()
        .zip(got.chars())
        .take_while(|(one, other)| one == other)
        .map(|pair| pair.0)
        .collect();
    let line = same.matches('\n').count() + 1;
    let line_start = same.rfind('\n').map_or(0, |newline| newline + 1);
    let column = same[line_start..].chars().count();
    let skipped = column.saturating_sub(CONTEXT);
    let window = |text: &str| {
        let line = text[line_start..].lines().next().unwrap_or_default();
        line.chars().skip(skipped).take(2 * CONTEXT).collect::<String>()
    };
    format!(
        "first difference, at line {line}, column {}:\n    {}\n    {}\n    {}^\n",
        column + 1,
        window(expected),
        window(got),
        " ".repeat(column - skipped)
    )
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    #[test]
    fn the_first_difference_is_marked_however_far_in_it_is() {
        assert_eq!(first_difference("12", "13"), "");
        assert_eq!(
            first_difference("é\n1 2", "é\n1 3"),
            "first difference, at line 2, column 3:\n    1 2\n    1 3\n      ^\n"
        );
        let long = "7 ".repeat(500);
        let told = first_difference(&format!("{long}8 9"), &format!("{long}0 9"));
        let lines: Vec<_> = told.lines().collect();
        let place = lines[3].find('^').unwrap();
        assert_eq!([&lines[1][place..], &lines[2][place..]], ["8 9", "0 9"]);
    }
}
