//! Holds a solution to its own answers: on another run, for each test case alone, and after other calls.

use gridiff_harness::check::{Failure, Fault, Outcome, RunMode, Signature, Subject, Verdict};
use gridiff_harness::input::Sizes;

use super::loaded::Problem;
use super::stated::excerpt;

/// So many of the samples, each of at most so many bytes, are the calls that come before another.
const EARLIER_SAMPLES: usize = 3;
const EARLIER_BYTES: usize = 1000;

/// A solution that fails wherever it contradicts itself.
pub struct Recheck<'a> {
    problem: &'a Problem,
    solution: &'a dyn Subject,
    /// With a reference or a checker, the first two would show nothing new.
    runs_again: bool,
    runs_cases_alone: bool,
    runs_after_others: bool,
}

/// A run of several calls, the last of which does not get the answer that it gets alone.
struct Sequel {
    earlier: String,
    outcome: Outcome,
}

impl<'a> Recheck<'a> {
    /// `None` if there is nothing to hold it to. `is_driven` tells whether it can answer several calls in one run.
    pub fn of(problem: &'a Problem, solution: &'a dyn Subject, is_driven: bool) -> Option<Self> {
        let runs_again = !problem.puzzle.judges_every_output();
        let runs_after_others = is_driven && problem.options.build.environment().shares_process;
        let mut recheck = Self { problem, solution, runs_again, runs_cases_alone: false, runs_after_others };
        recheck.runs_cases_alone = runs_again && problem.has_test_cases && recheck.do_samples_split();
        if runs_again || runs_after_others { Some(recheck) } else { None }
    }

    /// Whether the samples show that an output is its test cases' outputs end to end, which `Case #2` would not be.
    fn do_samples_split(&self) -> bool {
        let may_be_numbered = |line: &str| {
            line.contains('1') && line.contains(|letter: char| letter.is_alphabetic() || letter == '#')
        };
        let mut is_shown = false;
        let mut may_number = false;
        for stated in &self.problem.stated {
            may_number |= stated.output.lines().next().is_some_and(may_be_numbered);
            match self.case_by_case(&stated.input, RunMode::Quick) {
                Some(alone) if self.agree(&stated.output, &alone) => is_shown = true,
                Some(_) => return false,
                None => {}
            }
        }
        is_shown || !may_number
    }

    /// What it prints on each test case alone, end to end. `None` unless there are several, and it answers all.
    fn case_by_case(&self, text: &str, mode: RunMode) -> Option<String> {
        let schema = &self.problem.puzzle.schema;
        let cases = schema.each_case_alone(&schema.read(text.as_bytes(), Sizes::Judge).ok()?)?;
        if cases.len() < 2 {
            return None;
        }
        let mut outputs = String::new();
        for case in &cases {
            let Outcome::Printed(output) = mode.run(self.solution, &schema.write(case)) else { return None };
            outputs += output.trim_end();
            outputs.push('\n');
        }
        Some(outputs)
    }

    fn agree(&self, one: &str, other: &str) -> bool {
        if self.problem.lacks_checker() {
            return self.problem.essentials.agree(one, other);
        }
        self.problem.puzzle.is_same_answer(one, other) || self.problem.is_excused(one, other)
    }

    fn after(&self, earlier: String, text: &str, alone: &str, mode: RunMode) -> Option<Sequel> {
        let outcome = mode.run(self.solution, &format!("{earlier}{text}"));
        let is_alike = match &outcome {
            Outcome::Printed(output) => self.agree(alone, last_line(output)),
            Outcome::Failed(failure) => failure.verdict.is_at_a_limit(),
            Outcome::Aborted(_) => true,
        };
        if is_alike { None } else { Some(Sequel { earlier, outcome }) }
    }

    /// Tries the samples and the input itself as earlier calls. One of them is enough for most faults.
    fn sequel(&self, text: &str, alone: &str, mode: RunMode) -> Option<Sequel> {
        let has_several_calls = alone.trim_end().contains('\n');
        if has_several_calls {
            return None;
        }
        let samples = self.problem.samples.iter().map(|sample| &*sample.text);
        let mut earlier: Vec<_> =
            samples.filter(|sample| sample.len() <= EARLIER_BYTES).take(EARLIER_SAMPLES).collect();
        earlier.push(text);
        let after_all = self.after(earlier.concat(), text, alone, mode)?;
        earlier.sort_by_key(|call| call.len());
        let after_one = earlier.into_iter().find_map(|call| self.after(call.into(), text, alone, mode));
        Some(after_one.unwrap_or(after_all))
    }

    fn outcome(&self, text: &str, mode: RunMode) -> Outcome {
        let first = match mode.run(self.solution, text) {
            Outcome::Printed(first) => first,
            other => return other,
        };
        let contradiction = |verdict, kind: &str, detail: String, printed: &str| {
            let failure = Failure::new(verdict, detail).signed(Signature::Named(kind.into()));
            Outcome::Failed(Failure { printed: printed.trim_end().into(), ..failure })
        };
        // The forks of one server have the same addresses, so only a fresh process may differ by these.
        if self.runs_again
            && let Outcome::Printed(again) = self.solution.confirm(text)
            && !self.agree(&first, &again)
        {
            let detail = format!("on the same input, another run printed `{}`", excerpt(&again));
            return contradiction(Verdict::Flaky, "again", detail, &first);
        }
        if self.runs_cases_alone
            && let Some(alone) = self.case_by_case(text, mode)
            && !self.agree(&first, &alone)
        {
            let detail = format!(
                "with each test case in a run of its own, it prints `{}`: something is not reset between them",
                excerpt(&alone)
            );
            return contradiction(Verdict::WrongAnswer, "alone", detail, &first);
        }
        let sequel = if self.runs_after_others { self.sequel(text, &first, mode) } else { None };
        match sequel.map(|sequel| sequel.outcome) {
            Some(Outcome::Printed(output)) if self.runs_again => {
                contradiction(Verdict::WrongAnswer, "after", String::new(), last_line(&output))
            }
            Some(Outcome::Printed(output)) => Outcome::Printed(last_line(&output).into()),
            Some(failed) => failed,
            None => Outcome::Printed(first),
        }
    }

    /// If the fault needs earlier calls in the same process, makes them a part of its input.
    pub fn add_earlier_calls(&self, fault: &mut Fault) {
        if !self.runs_after_others {
            return;
        }
        let Outcome::Printed(alone) = self.solution.confirm(&fault.case.text) else { return };
        let Some(sequel) = self.sequel(&fault.case.text, &alone, RunMode::Confirmed) else { return };
        let Outcome::Printed(answers) = self.solution.confirm(&sequel.earlier) else { return };
        fault.case.text.insert_str(0, &sequel.earlier);
        fault.case.input = None;
        if let Some(expected) = &mut fault.expected {
            expected.insert_str(0, &answers);
        }
        if let Outcome::Printed(output) = &sequel.outcome {
            fault.failure.printed = output.trim_end().into();
        }
        let separator = if fault.failure.detail.is_empty() { "" } else { "; " };
        fault.failure.detail += &format!(
            "{separator}alone, the last call gets `{}`: something survives from one call to the next, and the judge \
             makes all calls in one process",
            excerpt(&alone)
        );
    }
}

fn last_line(output: &str) -> &str {
    output.trim_end().lines().last().unwrap_or_default()
}

impl Subject for Recheck<'_> {
    fn run(&self, text: &str) -> Outcome {
        self.outcome(text, RunMode::Quick)
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.outcome(text, RunMode::Confirmed)
    }

    fn give_up_shortcuts(&self) -> bool {
        self.solution.give_up_shortcuts()
    }
}
