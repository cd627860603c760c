//! Which of the references' disagreements count.

use super::loaded::Problem;
use super::question::Question;
use super::references::Dispute;

impl Problem {
    /// A checker that fails on it leaves it a dispute.
    fn is_real(&self, dispute: &Dispute) -> bool {
        !self.may_both_be_right(&dispute.text, dispute.expected.trim_end(), &dispute.printed).unwrap_or(false)
    }

    /// Asks the further references about this input. A stated output outranks them all.
    pub(super) fn dispute_on(&self, text: &str, expected: &str) -> Option<Dispute> {
        let further = self.further_references.as_ref()?;
        if self.stated.iter().any(|stated| stated.input == text) {
            return None;
        }
        further.ask(text, expected).into_iter().find(|dispute| self.is_real(dispute))
    }

    /// Fails if a further reference has only ever crashed.
    pub fn ensure_references_have_worked(&self) -> anyhow::Result<()> {
        self.further_references.as_ref().map_or(Ok(()), |further| further.ensure_each_works())
    }

    /// About the shortest input so far on which the references have disagreed.
    pub fn question_on_references(&self) -> Option<Question> {
        let kept = self.further_references.as_ref()?.kept().clone();
        Some(kept.iter().find(|dispute| self.is_real(dispute))?.question())
    }
}
