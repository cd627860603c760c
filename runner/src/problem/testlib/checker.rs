//! A program that judges an output.

use gridiff_harness::check::{Checker, Failure, Ruling, Verdict};

use super::ending::{cause, last_words, run_to_exit};
use crate::problem::compare::{Comparison, CountedBlanks, without_trailing_blanks};
use crate::program::Program;

/// testlib's exit statuses for a wrong answer and for partial points.
const WRONG_ANSWER_STATUSES: [i32; 2] = [1, 7];
/// Those for an output that is malformed, has extra text, or ends early.
const BAD_OUTPUT_STATUSES: [i32; 3] = [2, 4, 8];

/// testlib's order: the input, the solution's output, the right answer.
const CHECKER_FILES: [&str; 3] = ["case.input", "case.output", "case.answer"];

/// A checker program. It gets the three [`CHECKER_FILES`], and its exit status is the verdict.
pub(super) struct CheckerProgram {
    program: Program,
    comparison: Comparison,
    /// Otherwise its answer's file is empty, even for a sample.
    has_answers: bool,
}

impl CheckerProgram {
    pub(super) fn new(program: Program, comparison: Comparison, has_answers: bool) -> Self {
        Self { program: program.with_args(&CHECKER_FILES), comparison, has_answers }
    }
}

impl Checker for CheckerProgram {
    fn judge(&self, text: &str, expected: &str, got: &str) -> Ruling {
        let [input, output, answer] = CHECKER_FILES;
        // Some of testcase.ac's checkers count on this, and refuse a final line break.
        let (expected, got) = match self.comparison.blanks {
            CountedBlanks::Folder => (without_trailing_blanks(expected), without_trailing_blanks(got)),
            _ if self.has_answers => (format!("{expected}\n"), got.into()),
            _ => (String::new(), got.into()),
        };
        let files = [(input, text), (output, &got), (answer, &expected)];
        let (run, status) = match run_to_exit(&self.program, "", &files) {
            Ok(ended) => ended,
            Err(cause) => return Ruling::Unknown(cause),
        };
        // An uncaught exception ends with 1, and a Go panic with 2. Neither is a verdict.
        let has_crashed = self.program.crash_report(&run).is_some();
        let verdict = match status.code() {
            Some(0) => return Ruling::Accepted,
            Some(code) if WRONG_ANSWER_STATUSES.contains(&code) && !has_crashed => Verdict::WrongAnswer,
            Some(code) if BAD_OUTPUT_STATUSES.contains(&code) && !has_crashed => Verdict::BadOutput,
            _ => return Ruling::Unknown(cause(&self.program, &run)),
        };
        Ruling::Rejected(Failure::new(verdict, format!("the checker says: {}", last_words(&run))))
    }

    fn needs_answer(&self) -> bool {
        false
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        self.comparison.is_same_answer(expected, got)
    }
}
