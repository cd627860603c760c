//! What a crash's standard error says about its cause, and helpers for reading it.

use gridiff_harness::check::Signature;

use super::build::Build;

/// The cause of a crash, and its place in the source.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct CrashReport {
    /// The same for every input that shows this bug, and different for most other bugs.
    pub(crate) signature: Signature,
    /// In the runtime's own words.
    pub(crate) message: String,
    /// The innermost line of the user's file.
    pub(crate) line: Option<u32>,
    pub(crate) is_out_of_memory: bool,
    /// Whether it is a failed assertion, or an exception that the program raises itself.
    /// That is how a validator refuses an input.
    pub(crate) is_deliberate: bool,
}

impl CrashReport {
    /// A crash that is the same bug only if both its `kind`, such as the exception's type, and its line are.
    pub(crate) fn at_line(kind: &str, message: &str, line: Option<u32>) -> Self {
        Self::at_any_line(&format!("{kind} {line:?}"), message, line)
    }

    /// A crash whose line does not tell bugs apart.
    pub(crate) fn at_any_line(kind: &str, message: &str, line: Option<u32>) -> Self {
        Self { signature: Signature::Named(kind.into()), message: message.into(), line, ..Self::default() }
    }

    /// A recursion may overflow at any of its lines.
    pub(crate) fn of_stack_overflow(message: &str, line: Option<u32>) -> Self {
        Self { signature: Signature::StackOverflow, message: message.into(), line, ..Self::default() }
    }

    /// The start of the message, after the file and line if the line is known.
    pub(crate) fn describe(&self, build: &Build) -> String {
        let message = shortened(&self.message);
        match self.line {
            Some(line) => format!("{}:{line}: {message}", build.name),
            None => message,
        }
    }
}

/// As much of a program's message as a report quotes.
pub(crate) fn shortened(message: &str) -> String {
    const MOST_LETTERS: usize = 300;
    message.chars().take(MOST_LETTERS).collect()
}

/// Whether the exception is a failed assertion, or `code` raises it with the `keyword`, such as `throw`.
pub(crate) fn is_raised_on_purpose(exception: &str, keyword: &str, code: &str) -> bool {
    let short_name = exception.rsplit(['.', ':', '$']).next().unwrap_or_default();
    let keyword = format!("{keyword} ");
    let mut raised = code.split(&keyword).skip(1).filter_map(|rest| rest.split('(').next());
    short_name == "AssertionError" || raised.any(|expression| expression.contains(short_name))
}

/// The line number of the first `FILE:LINE` in the text that names the build's own file.
pub(crate) fn first_own_line(text: &str, build: &Build) -> Option<u32> {
    number_after(text, &format!("{}:", build.traced_as))
}

/// The first number that directly follows the label.
pub(crate) fn number_after(text: &str, label: &str) -> Option<u32> {
    text.match_indices(label).find_map(|(at, _)| leading_number(&text[at + label.len()..]))
}

fn leading_number(text: &str) -> Option<u32> {
    let digits = text.split(|letter: char| !letter.is_ascii_digit()).next()?;
    digits.parse().ok()
}

/// The rest of the text, from the start of the last line that contains the marker.
pub(crate) fn from_last_line_with<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    let before = &text[..text.rfind(marker)?];
    match before.rfind('\n') {
        Some(line_break) => Some(&text[line_break + 1..]),
        None => Some(text),
    }
}

pub(crate) fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}
