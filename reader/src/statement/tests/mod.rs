//! Each statement comes with inputs that it allows or forbids by its own words. The schema must agree.

mod functions;
mod pages;
mod programs;
mod prose;

use gridiff_harness::input::{Schema, Sizes};

use super::Reading;

/// In a test's inputs and formats, lines stand between semicolons.
fn lines(text: &str) -> String {
    text.replace(';', "\n") + "\n"
}

impl Reading {
    fn schema_text(&self) -> String {
        let rules = self.rules.iter().map(|rule| &rule.line);
        self.layout.iter().chain(rules).chain(&self.fallbacks).map(|line| format!("{line}\n")).collect()
    }

    fn allows(&self, input: &str) -> bool {
        self.schema_text().parse::<Schema>().unwrap().read(lines(input).as_bytes(), Sizes::Judge).is_ok()
    }

    /// Nothing is in doubt, the first input is legal, and each other is not.
    fn assert_decides(&self, inputs: &[&str]) {
        let schema = self.schema_text();
        assert!(self.unread.is_empty() && self.fallbacks.is_empty(), "{:?}\n{schema}", self.unread);
        for (position, input) in inputs.iter().enumerate() {
            assert_eq!(self.allows(input), position == 0, "{input}\n{schema}");
        }
    }
}
