//! A schema's closures under the hunt that `gridiff hunt` makes of a program.

use super::solve::Given;
use super::state::Closures;
use crate::check::{
    Checker, Culprit, Failure, HelperFault, InProcess, Outcome, Puzzle, Ruling, Subject, Validator, Validity,
    Verdict, catch_panic,
};
use crate::diff::comparison::{Found, HuntPlan, Hunted};
use crate::diff::report::{self, quote};
use crate::history::{Actor, History, HistoryFault, Judgement, Watch};
use crate::search::{Finding, Hunt};

/// Makes one call on a text.
fn call<T>(
    closures: &Closures,
    watch: &Watch,
    actor: Actor,
    text: &str,
    work: impl FnOnce(&Given) -> Result<T, Judgement>,
) -> Result<T, Outcome> {
    let input = closures.inputs.read(text.as_bytes()).map_err(Outcome::Aborted)?;
    let given = Given::new(&closures.inputs.puzzle.schema, &input);
    match watch.during(actor, text.as_bytes(), || catch_panic(|| work(&given))) {
        Ok(Ok(result)) => Ok(result),
        Ok(Err(Judgement::Excluded(cause) | Judgement::Misused(cause))) => Err(Outcome::Aborted(cause)),
        Ok(Err(Judgement::Failed(_, failure))) | Err(failure) => Err(Outcome::Failed(failure)),
        Ok(Err(Judgement::Passed)) => unreachable!("it is no reason to stop"),
    }
}

/// The closures in the roles of a problem's own programs.
#[derive(Clone, Copy)]
struct Helpers<'a>(&'a Closures<'a>, &'a Watch<'a>);

impl Subject for Helpers<'_> {
    fn run(&self, text: &str) -> Outcome {
        let Self(closures, watch) = *self;
        call(closures, watch, Actor::Oracle, text, |given| closures.ask_reference(given))
            .map_or_else(|outcome| outcome, Outcome::Printed)
    }
}

impl Validator for Helpers<'_> {
    fn validate(&self, text: &str) -> Validity {
        let Self(closures, watch) = *self;
        match call(closures, watch, Actor::Oracle, text, |given| Ok(closures.assume(given))) {
            Ok(Ok(())) => Validity::Valid,
            Ok(Err(Judgement::Excluded(cause))) => Validity::Invalid(cause),
            Err(Outcome::Failed(panic)) => Validity::Unknown(panic.detail),
            _ => Validity::Unknown("the assumption cannot be called".into()),
        }
    }
}

impl Checker for Helpers<'_> {
    fn judge(&self, input: &str, expected: &str, got: &str) -> Ruling {
        match catch_panic(|| self.0.accepts(input, expected, got)) {
            Ok(true) => Ruling::Accepted,
            Ok(false) => Ruling::Rejected(Failure::new(Verdict::WrongAnswer, "")),
            Err(panic) => Ruling::Unknown(panic.detail),
        }
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        self.0.agree(expected, got)
    }

    fn allows_several_answers(&self) -> bool {
        self.0.acceptance.is_some() || self.0.tolerance.is_some()
    }
}

fn puzzle_of<'a>(closures: &'a Closures, watch: &'a Watch) -> Puzzle<'a> {
    let helpers = Helpers(closures, watch);
    let own = &closures.inputs.puzzle;
    let mut puzzle = Puzzle::new(&own.name, own.schema.clone(), Box::new(helpers));
    if closures.assumption.is_some() {
        puzzle.validator = Some(Box::new(helpers));
    }
    puzzle.checker = Some(Box::new(helpers));
    puzzle.expertise = own.expertise.clone();
    puzzle.stored = own.stored.clone();
    puzzle
}

fn subject_of<'a>(closures: &'a Closures, solver: usize, watch: &'a Watch) -> impl Subject + 'a {
    let (name, solve) = &closures.solvers[solver];
    InProcess(move |text: &str| {
        call(closures, watch, Actor::Solver(solver), text, |given| closures.call(name, solve, given))
            .map_or_else(|outcome| outcome, Outcome::Printed)
    })
}

pub(super) fn hunt_each(closures: &Closures, plan: &HuntPlan) -> Hunted {
    let HuntPlan { seed, cases, max_size, watch } = *plan;
    let puzzle = puzzle_of(closures, watch);
    for solver in 0..closures.solvers.len() {
        let subject = subject_of(closures, solver, watch);
        let report = Hunt { seed, max_size, ..Hunt::new(&puzzle, &subject, cases) }.run();
        if let Some(finding) = report.findings.last() {
            return Hunted::Found(Box::new(found(closures, solver, finding)));
        }
        if let Some(HelperFault { culprit, failure, text }) = &report.blame {
            let who = if *culprit == Culprit::Runner {
                String::new()
            } else {
                format!("the {} failed: ", culprit.name())
            };
            return Hunted::Trouble(format!("{who}{}, on:\n{}", failure.detail, quote(text)));
        }
        let has_all = report.is_exhaustive || !puzzle.schema.is_flat() && report.cleared_below > max_size;
        if report.judged < cases && !has_all || report.covered.is_empty() && cases > 0 {
            return Hunted::Starved(report.judged);
        }
    }
    Hunted::Passed
}

fn found(closures: &Closures, solver: usize, finding: &Finding) -> Found {
    let name = &closures.solvers[solver].0;
    let fault = &finding.fault;
    let [expected, got] =
        super::output::contrasted(fault.expected.as_deref().unwrap_or_default(), &fault.failure.printed);
    let failure = match fault.failure.verdict {
        Verdict::Crash => report::panicked(name, fault.failure.clone()),
        Verdict::Flaky => report::wrong(name, "changes its answer from run to run", expected, got),
        _ => report::wrong(name, "is wrong", expected, got),
    };
    let fault =
        HistoryFault { history: History::of_one(&*fault.case.text), failure, minimal: finding.minimal };
    Found { fault, actor: Actor::Solver(solver), remark: remark(finding) }
}

fn remark(finding: &Finding) -> String {
    match finding.diagnosis {
        Some(mistake) => format!("A known mistake predicts its answers. {}\n", mistake.sentence),
        None => String::new(),
    }
}

/// Names the puzzle's known mistake that the solver makes on this input, if there is one.
pub(super) fn diagnose(closures: &Closures, bytes: &[u8], solver: usize, watch: &Watch) -> String {
    if closures.inputs.puzzle.expertise.mistakes.is_empty() {
        return String::new();
    }
    let Ok(input) = closures.inputs.read(bytes) else { return String::new() };
    let puzzle = puzzle_of(closures, watch);
    let subject = subject_of(closures, solver, watch);
    let first = vec![puzzle.case((*input).clone())];
    Hunt { first, ..Hunt::new(&puzzle, &subject, 1) }.run().findings.last().map(remark).unwrap_or_default()
}
