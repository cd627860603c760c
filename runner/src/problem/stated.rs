//! The outputs that are known without a reference.

use std::collections::HashMap;

use gridiff_harness::check::{Outcome, RunMode, Subject};

/// An input with the output that a statement or a test gives for it.
#[derive(Clone)]
pub(crate) struct Stated {
    pub(super) input: String,
    pub(super) output: String,
}

/// A reference that is told some answers, since it is too slow for them or there is none.
pub(super) struct Prompted {
    reference: Option<Box<dyn Subject>>,
    answers: HashMap<String, String>,
}

impl Prompted {
    pub(super) fn new(reference: Box<dyn Subject>, told: Vec<Stated>) -> Self {
        Self {
            reference: Some(reference),
            answers: told.into_iter().map(|told| (told.input, told.output)).collect(),
        }
    }

    /// It prints nothing.
    pub(super) fn knowing_nothing() -> Self {
        Self { reference: None, answers: HashMap::new() }
    }

    fn answer(&self, text: &str, mode: RunMode) -> Outcome {
        match (self.answers.get(text), &self.reference) {
            (Some(answer), _) => Outcome::Printed(answer.clone()),
            (None, Some(reference)) => mode.run(&**reference, text),
            (None, None) => Outcome::Printed(String::new()),
        }
    }
}

impl Subject for Prompted {
    fn run(&self, text: &str) -> Outcome {
        self.answer(text, RunMode::Quick)
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.answer(text, RunMode::Confirmed)
    }

    fn give_up_shortcuts(&self) -> bool {
        self.reference.as_ref().is_some_and(|reference| reference.give_up_shortcuts())
    }
}

/// The start of an output, on one line.
pub(super) fn excerpt(output: &str) -> String {
    const SHOWN: usize = 100;
    let line = output.trim().replace('\n', " / ");
    let mut excerpt: String = line.chars().take(SHOWN).filter(|letter| !letter.is_control()).collect();
    if line.chars().count() > SHOWN {
        excerpt.push('…');
    }
    excerpt
}
