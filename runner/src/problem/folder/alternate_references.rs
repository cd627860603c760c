//! Second opinions. Shrinking ends on inputs smaller than any test of the judge, where an accepted
//! solution, and so the reference, may well be wrong.

use gridiff_harness::check::{Checker, Outcome, Ruling, Subject, is_cut_off};

use crate::problem::compare::Comparison;
use crate::program::Program;

/// On larger inputs the reference is as well tested as any, and the others would only cost time.
const SMALL_BYTES: usize = 4096;

/// A folder's further accepted solutions. What one of them prints is right too.
pub(super) struct AlternateReferences(pub(super) Vec<Program>);

impl Checker for AlternateReferences {
    fn judge(&self, text: &str, expected: &str, got: &str) -> Ruling {
        let asked = if text.len() <= SMALL_BYTES { &self.0[..] } else { &[] };
        for program in asked {
            match program.run(text) {
                Outcome::Printed(answer) if self.is_same_answer(&answer, got) => return Ruling::Accepted,
                Outcome::Aborted(cause) if !is_cut_off() => return Ruling::Unknown(cause),
                _ => {}
            }
        }
        Comparison::FOLDER.judge(text, expected, got)
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        Comparison::FOLDER.is_same_answer(expected, got)
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}
