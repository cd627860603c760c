//! Each statement comes with inputs that it allows or forbids by its own words. The schema must agree.

mod copies;
mod functions;
mod pages;
mod programs;
mod promises;
mod prose;

use gridiff_harness::input::spec::{Origin, Spec};
use gridiff_harness::input::{Schema, Sizes};

use super::Reading;
use super::layout::Fallback;

/// In a test's inputs and formats, lines stand between semicolons.
fn lines(text: &str) -> String {
    text.replace(';', "\n") + "\n"
}

impl Reading {
    /// Also checks that the text which a user gets says the same.
    fn schema(&self) -> Schema {
        let spec = self.spec();
        assert_eq!(spec.to_string().parse::<Spec>().unwrap(), spec, "{spec}");
        spec.compile().unwrap()
    }

    /// The constraints that have this origin.
    fn constraints_by(&self, origin: &Origin) -> Vec<String> {
        let own = self.spec().constraints.into_iter().filter(|constraint| constraint.origin == *origin);
        own.map(|constraint| constraint.item.to_string()).collect()
    }

    fn fallbacks(&self) -> Vec<String> {
        self.constraints_by(&Fallback::origin())
    }

    fn allows(&self, input: &str) -> bool {
        self.schema().read(lines(input).as_bytes(), Sizes::Judge).is_ok()
    }

    /// Nothing is in doubt, the first input is legal, and each other is not.
    fn assert_decides(&self, inputs: &[&str]) {
        let schema = self.spec();
        assert!(self.unread.is_empty() && self.fallbacks().is_empty(), "{:?}\n{schema}", self.unread);
        for (position, input) in inputs.iter().enumerate() {
            assert_eq!(self.allows(input), position == 0, "{input}\n{schema}");
        }
    }
}
