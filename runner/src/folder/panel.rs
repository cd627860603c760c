//! Second opinions. Shrinking ends on inputs smaller than any test of the judge, where an accepted
//! solution, and so the reference, may well be wrong.

use gridiff_harness::{Failure, Judge, Outcome, Subject, Verdict, same_words};

use crate::program::Program;

/// On larger inputs the reference is as well tested as any, and the others would only cost time.
const SMALL_BYTES: usize = 4096;

/// A folder's further accepted solutions. What one of them prints is right too.
pub(super) struct Panel(pub(super) Vec<Program>);

impl Judge for Panel {
    fn objection(&self, text: &str, _expected: &str, got: &str) -> Result<Option<Failure>, String> {
        let agrees = |program: &Program| match program.run(text) {
            Outcome::Printed(answer) => same_words(&answer, got),
            Outcome::Failed(_) | Outcome::Aborted(_) => false,
        };
        let is_right = text.len() <= SMALL_BYTES && self.0.iter().any(agrees);
        Ok((!is_right).then(|| Failure::new(Verdict::WrongAnswer, "")))
    }
}
