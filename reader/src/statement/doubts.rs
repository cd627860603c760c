//! The sentences that the schema lacks, each with what would show that an input keeps it all the same.

use super::condition::{Condition, Evidence};

/// A promise or a guess that a generated input may break.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub sentence: String,
    /// An input that meets all of these keeps it. If there are none, no input is known to.
    pub kept_if: Vec<Condition>,
}

impl Doubt {
    pub(super) fn about_every_input(sentence: String) -> Self {
        Self { sentence, kept_if: vec![] }
    }

    /// Whether it promises that the task has an answer.
    pub fn is_on_the_answer(&self) -> bool {
        self.kept_if
            .iter()
            .any(|condition| matches!(condition, Condition::Answered | Condition::AnsweredOnce))
    }

    /// Whether the input is known to keep it.
    pub fn is_kept(&self, evidence: &dyn Evidence) -> bool {
        let holds = |condition: &Condition| condition.holds(evidence);
        !evidence.columns().is_empty() && !self.kept_if.is_empty() && self.kept_if.iter().all(holds)
    }

    /// Adds it to a list. A sentence that has several doubts is kept only where all of them are.
    pub(super) fn add_to(self, doubts: &mut Vec<Self>) {
        match doubts.iter_mut().find(|known| known.sentence == self.sentence) {
            None => doubts.push(self),
            Some(known) if known.kept_if.is_empty() || self.kept_if.is_empty() => known.kept_if.clear(),
            Some(known) if known.kept_if == self.kept_if => {}
            Some(known) => known.kept_if.extend(self.kept_if),
        }
    }
}
