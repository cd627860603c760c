//! The stored cases, with which every kind of run starts.

use super::cases::{self, StoredCase};
use super::description::Diff;
use super::{output, report};
use crate::check::RunMode;

impl Diff<'_> {
    pub(super) fn ensure_a_solver(&self) -> Result<(), String> {
        if self.solvers.is_empty() {
            return Err("there is nothing to test; `.solver(name, ..)` adds a solver".into());
        }
        Ok(())
    }

    /// Holds the reference and every solver to the stored cases, and returns the text of each one's answer.
    pub(super) fn replay(&self, stored_cases: &[StoredCase]) -> Result<Vec<String>, String> {
        let mut answers = Vec::new();
        for stored in stored_cases {
            answers.push(self.replay_one(stored)?);
        }
        Ok(answers)
    }

    /// The folder's cases as they are now, unless there is no solver to run them on.
    pub(super) fn load_cases(&self) -> Result<Vec<StoredCase>, String> {
        self.ensure_a_solver()?;
        cases::load(&self.folder, &self.puzzle)
    }

    fn replay_one(&self, stored: &StoredCase) -> Result<String, String> {
        let path = stored.path.display();
        let Some(answer) = self.answer(&stored.case.text, RunMode::Confirmed)? else {
            return Err(format!("{path} breaks the assumption"));
        };
        if let Some(old) = &stored.answer
            && !self.puzzle.is_same_answer(old, &answer)
        {
            let old = report::quote(output::text(old));
            let new = report::quote(output::text(&answer));
            return Err(format!(
                "{path} is stored with the answer\n{old}but the reference now says\n{new}\
                 If the reference was wrong before, delete the `.ans` file."
            ));
        }
        if let Some((solver, fault)) = self.first_fault(&stored.case, &answer)? {
            return Err(format!("{}The case is {path}.", report::fault(&solver.role, &fault, None)));
        }
        Ok(output::text(&answer).into())
    }
}
