//! A first puzzle file, for a person to correct.

use gridiff_harness::check::Limits;
use gridiff_reader::infer::{Doubt, Inference, Strength};

use super::keys::VERSION;

/// A puzzle file's text, and what is guessed in it.
#[derive(Clone, Default)]
pub struct Draft {
    /// The TOML.
    pub text: String,
    /// Each guess as its line of the file and the reason to check it.
    pub guesses: Vec<(String, String)>,
}

pub(super) fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

impl Draft {
    /// `reference` is the brute force's path from the file's folder.
    pub(super) fn start(version: i64, reference: &str) -> Self {
        let mut draft = Self::default();
        draft.line(format!("version = {version}\nreference = {}", quoted(reference)));
        draft.guess(format!("time_limit = {}", Limits::USUAL.time.as_secs()), "seconds");
        draft.guess(format!("memory_limit = {}", Limits::USUAL.memory_mb), "megabytes");
        draft.line("");
        draft
    }

    /// The start of a file, up to the end of its schema.
    pub(super) fn of(inference: &Inference, reference: &str) -> Self {
        let mut reasons = [inference.doubt().map_or("the input, line by line", Doubt::reason)].into_iter();
        let layout: Vec<_> =
            inference.layout().into_iter().map(|line| (line, reasons.next().unwrap_or_default())).collect();
        let constraints =
            inference.constraints(Strength::Draft).into_iter().map(|guess| (guess.line, guess.reason));
        let constraints: Vec<_> = constraints.collect();
        let mut draft = Self::start(VERSION, reference);
        draft.schema(&layout, &constraints);
        draft
    }

    /// Each line comes with the reason for it.
    pub(super) fn schema(&mut self, layout: &[(String, &str)], constraints: &[(String, &str)]) {
        let schema = format!("{}\n{}", commented(layout), commented(constraints));
        self.line(format!("input = {}", Self::block(&schema)));
        self.guesses
            .extend(layout.iter().chain(constraints).map(|(line, reason)| (line.clone(), remark(reason))));
    }

    /// Lines of text as a TOML string, without escapes where it can be.
    pub(super) fn block(lines: &str) -> String {
        let needs_escapes =
            lines.contains("'''") || lines.contains(|letter: char| letter.is_control() && letter != '\n');
        if needs_escapes { quoted(lines) } else { format!("'''\n{lines}'''") }
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    pub(super) fn guess(&mut self, line: String, doubt: &str) {
        self.line(format!("{line}  # {}", remark(doubt)));
        self.guesses.push((line, remark(doubt)));
    }

    /// Ends the file with the keys that no sample can suggest.
    pub(super) fn finished(mut self) -> Self {
        self.line("\n# A promise such as \"a path exists\": never_prints = [\"-1\"], or validator = \"validator.py\"");
        self.line("# Several right answers: checker = \"checker.py\"");
        self
    }
}

/// Lines of a schema, with their reasons as comments in one column.
fn commented(lines: &[(String, &str)]) -> String {
    let width = lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0).min(40);
    let line = |(line, reason): &(String, &str)| match *reason {
        "" => format!("{line}\n"),
        _ => format!("{line:width$}  // {}\n", remark(reason)),
    };
    lines.iter().map(line).collect()
}

/// A reason as a comment can hold it. It may be a statement's own sentence.
fn remark(reason: &str) -> String {
    const LONGEST: usize = 160;
    let letters = || reason.chars().filter(|letter| !letter.is_control());
    letters().take(LONGEST).chain(letters().nth(LONGEST).map(|_| '…')).collect()
}
