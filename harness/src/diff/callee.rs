//! A user's closure as a subject, with what its calls so far have shown.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::closure::Solve;
use super::output;
use super::role::ClosureRole;
use super::watchdog::Watchdog;
use crate::check::ledger::SMALL_BYTES;
use crate::check::subject::catch_panic;
use crate::check::{Outcome, Subject};
use crate::input::Schema;

/// Shrinking ends on the smallest inputs, and those come early in a run.
const MOST_REMEMBERED: usize = 100_000;

/// [`Solve::solve`], with its schema.
type BoundSolve<'a> = Box<dyn Fn(&str) -> Result<(String, Duration), String> + Send + Sync + 'a>;

pub(super) struct Callee<'a> {
    pub(super) role: ClosureRole,
    solve: BoundSolve<'a>,
    watchdog: Arc<Watchdog>,
    record: Mutex<PastCalls>,
}

#[derive(Default)]
struct PastCalls {
    last_time: Duration,
    /// By the hash of a small input, that of the text that its first call gave.
    first_answers: HashMap<u64, u64>,
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

impl<'a> Callee<'a> {
    pub(super) fn new<A>(
        role: ClosureRole,
        solve: impl Solve<A> + 'a,
        schema: Schema,
        watchdog: Arc<Watchdog>,
    ) -> Self {
        let solve = Box::new(move |text: &str| solve.solve(&schema, text));
        Self { role, solve, watchdog, record: Mutex::default() }
    }

    /// The same, with results that are only text.
    pub(super) fn without_values(self) -> Self {
        let with_values = self.solve;
        let solve = Box::new(move |text: &str| {
            let (whole, time) = with_values(text)?;
            Ok((output::text(&whole).into(), time))
        });
        Self { solve, ..self }
    }

    fn remember(&self, input: &str, output: &str, time: Duration) {
        let mut record = self.record();
        record.last_time = time;
        if input.len() <= SMALL_BYTES && record.first_answers.len() < MOST_REMEMBERED {
            record.first_answers.entry(hash(input)).or_insert_with(|| hash(output::text(output)));
        }
    }

    fn record(&self) -> MutexGuard<'_, PastCalls> {
        self.record.lock().expect("no panic while locked")
    }

    pub(super) fn last_time(&self) -> Duration {
        self.record().last_time
    }

    /// Whether its first call on this input gave the text of `then`, and so not that of `now`.
    pub(super) fn has_changed(&self, input: &str, then: &str, now: &str) -> bool {
        let then = output::text(then);
        let now = output::text(now);
        then != now && self.record().first_answers.get(&hash(input)) == Some(&hash(then))
    }
}

impl Subject for Callee<'_> {
    fn run(&self, text: &str) -> Outcome {
        match self.watchdog.during(&self.role, text, || catch_panic(|| (self.solve)(text))) {
            Ok(Ok((output, time))) => {
                self.remember(text, &output, time);
                Outcome::Printed(output)
            }
            Ok(Err(cause)) => Outcome::Aborted(format!("{} cannot take the input: {cause}", self.role)),
            Err(panic) => Outcome::Failed(panic),
        }
    }
}
