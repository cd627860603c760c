//! The command that starts to settle an undecided hunt.

use std::path::Path;
use std::time::Duration;

use gridiff_runner::Program;
use gridiff_runner::problem::{Description, Problem, Remedy};

use super::args::{DEFAULT_TIME, HuntCommand};
use crate::pasteable::{self, ThisCommand};

impl HuntCommand {
    pub(super) fn next_command(&self, remedy: &Remedy, problem: &Problem, program: &Program) -> String {
        /// Enough of a step that it need seldom be taken twice.
        const LONGER: u32 = 6;
        let puzzle = Path::new(&self.puzzle);
        let again = ThisCommand::with_problem(&self.puzzle, &self.puzzle);
        match (remedy, problem.description()) {
            (Remedy::Edit(_), Some(Description::Statement)) => self.draft_command("--statement"),
            (Remedy::Edit(_), Some(Description::Tests)) => self.draft_command("--tests"),
            (Remedy::Edit(_), _) => again.after_editing(puzzle),
            (Remedy::AddChecker, _) => again.after_editing(&puzzle.join("checker.cpp")),
            (Remedy::Mend(path), _) => again.after_editing(path),
            (Remedy::WriteChecker, _) => pasteable::skeleton("checker", puzzle),
            (Remedy::WriteValidator, _) => pasteable::skeleton("validator", puzzle),
            (Remedy::GiveReference, _) => {
                let brute = pasteable::free_path(Path::new("brute.py"));
                again.with("--reference", &brute.to_string_lossy()).after_editing(&brute)
            }
            (Remedy::GiveTolerance, _) => again.with("--tolerance", "1e-6").to_string(),
            (Remedy::GiveTimeLimit, _) => {
                again.with("--time-limit", &in_seconds(program.limits().time)).to_string()
            }
            (Remedy::NameInterpreter, _) => again.with("--interpreter", "python3").to_string(),
            (Remedy::SearchLonger, _) => {
                let longer = LONGER * self.time.unwrap_or(DEFAULT_TIME);
                again.with("--time", &in_seconds(longer.max(DEFAULT_TIME))).to_string()
            }
        }
    }

    /// It goes on to the same hunt on the draft, if the hunt has flags that the draft does not hold.
    fn draft_command(&self, flag: &str) -> String {
        let source = Path::new(&self.puzzle);
        let draft = pasteable::draft(flag, source, self.given.reference.first().map(Path::new));
        if !self.given.exceed_a_draft() {
            return draft;
        }
        let file = pasteable::draft_path(flag, source);
        let again = ThisCommand::with_problem(&self.puzzle, &file.to_string_lossy());
        format!("{draft} && {}", again.after_editing(&file))
    }
}

fn in_seconds(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}
