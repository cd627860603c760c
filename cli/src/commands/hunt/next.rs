//! The command that starts to settle an undecided hunt.

use std::path::Path;
use std::time::Duration;

use gridiff_runner::Program;
use gridiff_runner::problem::{Problem, Remedy};

use super::args::{DEFAULT_TIME, HuntCommand};
use crate::pasteable::{self, Drafting, ThisCommand};

impl HuntCommand {
    pub(super) fn next_command(&self, remedy: &Remedy, problem: &Problem, program: &Program) -> String {
        /// Enough of a step that it need seldom be taken twice.
        const LONGER: u32 = 6;
        let puzzle = Path::new(&self.puzzle);
        let again = ThisCommand::with_problem(&self.puzzle, &self.puzzle);
        match remedy {
            Remedy::Edit(_) => self.draft_command(problem).unwrap_or_else(|| again.after_editing(puzzle)),
            Remedy::AddChecker => again.after_editing(&puzzle.join("checker.cpp")),
            Remedy::Mend(path) => again.after_editing(path),
            Remedy::WriteChecker => pasteable::skeleton("checker", puzzle),
            Remedy::WriteValidator => pasteable::skeleton("validator", puzzle),
            Remedy::GiveReference => {
                let brute = pasteable::free_path(Path::new("brute.py"));
                again.with("--reference", &brute.to_string_lossy()).after_editing(&brute)
            }
            Remedy::GiveTolerance => again.with("--tolerance", "1e-6").to_string(),
            Remedy::GiveTimeLimit => {
                again.with("--time-limit", &in_seconds(program.limits().time)).to_string()
            }
            Remedy::NameInterpreter => again.with("--interpreter", "python3").to_string(),
            Remedy::SearchLonger => {
                let longer = LONGER * self.time.unwrap_or(DEFAULT_TIME);
                again.with("--time", &in_seconds(longer.max(DEFAULT_TIME))).to_string()
            }
        }
    }

    /// It goes on to the same hunt on the draft, if the hunt has flags that the draft does not hold.
    fn draft_command(&self, problem: &Problem) -> Option<String> {
        let reference = self.given.reference.first().map(Path::new);
        let Drafting { command, file } =
            Drafting::of(self.puzzle.as_ref(), problem.description()?, reference)?;
        if !self.given.exceed_a_draft() {
            return Some(command);
        }
        let again = ThisCommand::with_problem(&self.puzzle, &file.to_string_lossy());
        Some(format!("{command} && {}", again.after_editing(&file)))
    }
}

fn in_seconds(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}
