//! A user's closure as a subject, with what its calls so far have shown.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::closure::Solve;
use super::output;
use super::watchdog::Watchdog;
use crate::check::ledger::SMALL_BYTES;
use crate::check::subject::catch_panic;
use crate::check::{Outcome, Subject};
use crate::input::Schema;

/// Shrinking ends on the smallest inputs, and those come early in a run.
const MOST_REMEMBERED: usize = 100_000;

type Call<'a> = Box<dyn Fn(&str) -> Result<(String, Duration), String> + Send + Sync + 'a>;

pub(super) struct Callee<'a> {
    pub(super) name: String,
    call: Call<'a>,
    watchdog: Arc<Watchdog>,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    last_time: Duration,
    /// By the hash of a small input, that of the text that its first call gave.
    first_answers: HashMap<u64, u64>,
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

impl<'a> Callee<'a> {
    pub(super) fn new<A>(
        name: &str,
        solve: impl Solve<A> + 'a,
        schema: Schema,
        watchdog: Arc<Watchdog>,
    ) -> Self {
        let call = Box::new(move |text: &str| solve.solve(&schema, text));
        Self { name: name.into(), call, watchdog, record: Mutex::default() }
    }

    /// The same, with results that are only text.
    pub(super) fn without_values(self) -> Self {
        let Self { call, .. } = self;
        let call = move |text: &str| call(text).map(|(whole, time)| (output::text(&whole).into(), time));
        Self { call: Box::new(call), ..self }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no panic while locked")
    }

    pub(super) fn last_time(&self) -> Duration {
        self.record().last_time
    }

    /// Whether its first call on this input gave the text of `then`, and so not that of `now`.
    pub(super) fn has_changed(&self, input: &str, then: &str, now: &str) -> bool {
        let (then, now) = (output::text(then), output::text(now));
        then != now && self.record().first_answers.get(&hash(input)) == Some(&hash(then))
    }
}

impl Subject for Callee<'_> {
    fn run(&self, text: &str) -> Outcome {
        match self.watchdog.during(&self.name, text, || catch_panic(|| (self.call)(text))) {
            Ok(Ok((output, time))) => {
                let mut record = self.record();
                record.last_time = time;
                if text.len() <= SMALL_BYTES && record.first_answers.len() < MOST_REMEMBERED {
                    record.first_answers.entry(hash(text)).or_insert_with(|| hash(output::text(&output)));
                }
                Outcome::Printed(output)
            }
            Ok(Err(cause)) => Outcome::Aborted(format!("{} cannot take the input: {cause}", self.name)),
            Err(panic) => Outcome::Failed(panic),
        }
    }
}
