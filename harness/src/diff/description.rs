//! What is to be compared.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::callee::Callee;
use super::cases::StoredCase;
use super::climb::Climb;
use super::closure::Solve;
use super::output::{Acceptance, Agreement};
use super::role::ClosureRole;
use super::watchdog::Watchdog;
use crate::check::subject::InProcess;
use crate::check::{Failure, Outcome, Puzzle, Subject, Validator, Validity};
use crate::input::Schema;

/// Where the puzzle's reference comes from.
pub(super) enum ReferenceSource<'a> {
    /// None has been given yet.
    Missing,
    BuiltIn,
    Closure(Arc<Callee<'a>>),
}

/// A problem with its reference and its solvers. The same value runs as a seeded [`test`](Self::test), as an
/// exhaustive [`prove`](Self::prove), and in [`fuzz_target!`](crate::fuzz_target).
#[must_use = "it runs only with `test`, `prove` or `fuzz_target!`"]
pub struct Diff<'a> {
    pub(super) puzzle: Puzzle<'a>,
    /// The schema as it was written, unless the puzzle is built in.
    pub(super) notation: Option<String>,
    pub(super) reference: ReferenceSource<'a>,
    pub(super) solvers: Vec<Arc<Callee<'a>>>,
    pub(super) watchdog: Arc<Watchdog>,
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) max_size: Option<usize>,
    /// How far a fuzzer's inputs have grown.
    pub(super) fuzzer_climb: Mutex<Option<Climb>>,
    /// The folder's cases, which a fuzzer reads once.
    pub(super) fuzzer_cases: OnceLock<Result<Vec<StoredCase>, String>>,
    pub(super) time_limit: Duration,
    pub(super) folder: PathBuf,
}

impl<'a> Diff<'a> {
    /// The problem with that [`Schema`]. Its name is that of the folder of its cases.
    ///
    /// # Panics
    /// If the text is no schema, or allows values that no input can have.
    #[track_caller]
    pub fn new(name: &str, schema: &str) -> Self {
        let parsed: Schema = match schema.parse() {
            Ok(parsed) => parsed,
            Err(error) => panic!("the schema of {name}, {error}"),
        };
        if let Some(omission) = parsed.omissions().first() {
            panic!("the schema of {name} allows inputs that would go untested: {omission}");
        }
        let missing =
            InProcess(|_: &str| Outcome::Aborted("there is no reference; `.reference(..)` gives one".into()));
        let mut puzzle = Puzzle::new(name, parsed, Box::new(missing));
        puzzle.checker = Some(Box::new(Agreement));
        assert!(
            puzzle.has_input(),
            "the schema of {name}: no input was found that obeys all its constraints"
        );
        Self { notation: Some(schema.into()), reference: ReferenceSource::Missing, ..Self::of_puzzle(puzzle) }
    }

    /// For a puzzle that brings its own reference.
    #[doc(hidden)]
    pub fn of_puzzle(puzzle: Puzzle<'a>) -> Self {
        // A fuzz target's crate lies in that of the tests.
        let mut root = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        if root.ends_with("fuzz") {
            root.pop();
        }
        Self {
            folder: root.join("tests/cases").join(&puzzle.name),
            puzzle,
            notation: None,
            reference: ReferenceSource::BuiltIn,
            solvers: vec![],
            watchdog: Arc::default(),
            seed: 1,
            cases: 5000,
            max_size: None,
            fuzzer_climb: Mutex::default(),
            fuzzer_cases: OnceLock::new(),
            time_limit: Duration::from_secs(20),
        }
    }

    /// The source of right answers.
    pub fn reference<A>(mut self, solve: impl Solve<A> + 'a) -> Self {
        let reference = self.callee(ClosureRole::Reference, solve);
        self.puzzle.reference = Box::new(reference.clone());
        self.reference = ReferenceSource::Closure(reference);
        self
    }

    /// Adds a solver that must agree with the reference. A panic in it is a fault.
    pub fn solver<A>(mut self, name: &str, solve: impl Solve<A> + 'a) -> Self {
        self.solvers.push(self.callee(ClosureRole::Solver(name.into()), solve));
        self
    }

    /// A promise that no schema can state: only inputs for which this returns `true` are run.
    pub fn assuming<A>(mut self, is_valid: impl Solve<A> + 'a) -> Self {
        self.puzzle.validator = Some(Box::new(Assumption(self.callee(ClosureRole::Assumption, is_valid))));
        self
    }

    /// For several right answers, or a tolerance. It is asked where a solver's output differs from the
    /// reference's, and gets the input, the reference's output and the solver's.
    pub fn accepting(mut self, is_right: impl Fn(&str, &str, &str) -> bool + Send + Sync + 'a) -> Self {
        self.puzzle.checker = Some(Box::new(Acceptance(is_right)));
        self
    }

    /// Inputs to try before generated ones, such as a judge's samples. Shrinking tries them too.
    ///
    /// # Panics
    /// If one does not obey the schema.
    #[track_caller]
    pub fn examples<'t>(mut self, inputs: impl IntoIterator<Item = &'t str>) -> Self {
        for (number, text) in (1..).zip(inputs) {
            if let Err(error) = self.puzzle.store(text) {
                panic!("example {number} of {}, {error}", self.puzzle.name);
            }
        }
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

    /// The most cells and elements in a generated input. By default, inputs grow to the schema's limits for as long
    /// as the reference stays quick.
    pub fn max_size(self, max_size: usize) -> Self {
        Self { max_size: Some(max_size), ..self }
    }

    /// When one call of a closure counts as endless in a test or a proof; after 20 s by default.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Where its cases are kept; `tests/cases/NAME` of the crate by default.
    pub fn cases_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    fn callee<A>(&self, role: ClosureRole, solve: impl Solve<A> + 'a) -> Arc<Callee<'a>> {
        let callee = Callee::new(role, solve, self.puzzle.schema.clone(), self.watchdog.clone());
        // A built-in puzzle's answer is a number, and its known mistakes are held against that.
        Arc::new(if self.notation.is_some() { callee } else { callee.without_values() })
    }
}

struct Assumption<'a>(Arc<Callee<'a>>);

impl Validator for Assumption<'_> {
    fn validate(&self, text: &str) -> Validity {
        match self.0.run(text) {
            Outcome::Printed(verdict) => match verdict.as_str() {
                "true" => Validity::Valid,
                "false" => Validity::Invalid("the assumption is false".into()),
                _ => Validity::Unknown("the assumption must return a `bool`".into()),
            },
            Outcome::Failed(Failure { detail: cause, .. }) | Outcome::Aborted(cause) => {
                Validity::Unknown(cause)
            }
        }
    }
}
