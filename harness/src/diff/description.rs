//! What is to be compared.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::closure::Solve;
use super::watchdog::Watchdog;
use crate::builtin::builtin;
use crate::check::subject::{InProcess, catch_panic};
use crate::check::{Checker, Failure, Outcome, Puzzle, Subject, Validator, Verdict, same_words};
use crate::input::Schema;

/// What reports call the reference.
pub(super) const REFERENCE: &str = "the reference";

/// A problem with its reference and its solvers. The same value runs as a seeded [`test`](Self::test), as an
/// exhaustive [`prove`](Self::prove), and in [`fuzz_target!`](crate::fuzz_target).
///
/// ```
/// use gridiff_harness::Diff;
///
/// let diff = Diff::new("range", "N \n A[N] \n 1 <= N <= 1000 \n -10^9 <= A <= 10^9")
///     .reference(|_: usize, a: Vec<i64>| a.iter().flat_map(|x| a.iter().map(move |y| x - y)).max())
///     .solver("linear", |_: usize, a: Vec<i64>| Some(a.iter().max()? - a.iter().min()?))
///     .max_size(30);
/// diff.test();
/// assert_eq!(diff.prove_within(3, "-1 <= A <= 1"), 3 + 9 + 27);
/// ```
#[must_use = "it runs only with `test`, `prove` or `fuzz_target!`"]
pub struct Diff<'a> {
    pub(super) puzzle: Puzzle<'a>,
    /// The schema as it was written, unless the puzzle is built in.
    pub(super) notation: Option<String>,
    pub(super) solvers: Vec<(String, Box<dyn Subject + 'a>)>,
    pub(super) watchdog: Arc<Watchdog>,
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) max_size: usize,
    pub(super) time_limit: Duration,
    pub(super) folder: PathBuf,
}

impl<'a> Diff<'a> {
    /// The problem with that [`Schema`]. Its name is that of the folder of its cases.
    ///
    /// # Panics
    /// If the text is no schema.
    #[track_caller]
    pub fn new(name: &str, schema: &str) -> Self {
        let parsed = match schema.parse() {
            Ok(parsed) => parsed,
            Err(error) => panic!("the schema of {name}, {error}"),
        };
        let missing =
            InProcess(|_: &str| Outcome::Aborted("there is no reference; `.reference(..)` gives one".into()));
        let mut puzzle = Puzzle::new(name, parsed, Box::new(missing));
        puzzle.checker = Some(Box::new(SameLines));
        Self { notation: Some(schema.into()), ..Self::of(puzzle) }
    }

    /// A built-in puzzle, by name or BOJ number, with its reference, styles and stored cases.
    ///
    /// # Panics
    /// If there is no such puzzle.
    #[track_caller]
    pub fn builtin(name: &str) -> Self {
        let Some(builtin) = builtin(name) else { panic!("no puzzle is named `{name}`") };
        Self::of(builtin.to_puzzle())
    }

    fn of(puzzle: Puzzle<'a>) -> Self {
        // A fuzz target's crate lies in that of the tests.
        let mut root = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        if root.ends_with("fuzz") {
            root.pop();
        }
        Self {
            folder: root.join("tests/cases").join(&puzzle.name),
            puzzle,
            notation: None,
            solvers: vec![],
            watchdog: Arc::default(),
            seed: 1,
            cases: 5000,
            max_size: 500,
            time_limit: Duration::from_secs(20),
        }
    }

    /// The source of right answers.
    pub fn reference<A>(mut self, solve: impl Solve<A> + 'a) -> Self {
        self.puzzle.reference = self.subject(REFERENCE, solve);
        self
    }

    /// Adds a solver that must agree with the reference. A panic in it is a fault.
    pub fn solver<A>(mut self, name: &str, solve: impl Solve<A> + 'a) -> Self {
        self.solvers.push((name.into(), self.subject(name, solve)));
        self
    }

    /// A promise that no schema can state: only inputs for which this returns `true` are run.
    pub fn assuming<A>(mut self, is_valid: impl Solve<A> + 'a) -> Self {
        self.puzzle.validator = Some(Box::new(Assumption(self.subject("the assumption", is_valid))));
        self
    }

    /// For several right answers, or a tolerance. It is asked where a solver's output differs from the
    /// reference's, and gets the input, the reference's output and the solver's.
    pub fn accepting(mut self, is_right: impl Fn(&str, &str, &str) -> bool + Send + Sync + 'a) -> Self {
        self.puzzle.checker = Some(Box::new(Acceptance(is_right)));
        self
    }

    /// Seeds the test's inputs; 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many inputs the test runs through each solver; 5,000 by default.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// The most cells and elements in a generated input, which the reference must manage; 500 by default.
    pub fn max_size(self, max_size: usize) -> Self {
        Self { max_size, ..self }
    }

    /// When one call of a closure counts as endless in a test or a proof; after 20 s by default.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Where its cases are kept; `tests/cases/NAME` of the crate by default.
    pub fn cases_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    fn subject<A>(&self, name: &str, solve: impl Solve<A> + 'a) -> Box<dyn Subject + 'a> {
        let (schema, watchdog, name): (Schema, _, _) =
            (self.puzzle.schema.clone(), self.watchdog.clone(), name.to_string());
        Box::new(InProcess(move |text: &str| {
            match watchdog.during(&name, text, || catch_panic(|| solve.solve(&schema, text))) {
                Ok(Ok(output)) => Outcome::Printed(output),
                Ok(Err(cause)) => Outcome::Aborted(format!("{name} cannot take the input: {cause}")),
                Err(panic) => Outcome::Failed(panic),
            }
        }))
    }
}

/// Line breaks count, since they are all that tells `[[1], [2, 3]]` from `[[1, 2], [3]]`.
fn same_lines(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|output| output.trim_end().lines());
    one.clone().count() == other.clone().count() && one.zip(other).all(|(one, other)| same_words(one, other))
}

struct SameLines;

impl Checker for SameLines {
    fn objection(&self, _: &str, _: &str, _: &str) -> Result<Option<Failure>, String> {
        Ok(Some(Failure::new(Verdict::WrongAnswer, "")))
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        same_lines(expected, got)
    }

    fn allows_several_answers(&self) -> bool {
        false
    }
}

struct Acceptance<F>(F);

impl<F: Fn(&str, &str, &str) -> bool + Send + Sync> Checker for Acceptance<F> {
    fn objection(&self, text: &str, expected: &str, got: &str) -> Result<Option<Failure>, String> {
        let is_right = catch_panic(|| self.0(text, expected, got)).map_err(|panic| panic.detail)?;
        Ok((!is_right).then(|| Failure::new(Verdict::WrongAnswer, "")))
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        same_lines(expected, got)
    }
}

struct Assumption<'a>(Box<dyn Subject + 'a>);

impl Validator for Assumption<'_> {
    fn objection(&self, text: &str) -> Result<Option<String>, String> {
        match self.0.run(text) {
            Outcome::Printed(verdict) => match verdict.parse::<bool>() {
                Ok(is_valid) => Ok((!is_valid).then(|| "the assumption is false".into())),
                Err(_) => Err("the assumption must return a `bool`".into()),
            },
            Outcome::Failed(Failure { detail: cause, .. }) | Outcome::Aborted(cause) => Err(cause),
        }
    }
}
