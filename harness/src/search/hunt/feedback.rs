//! Lets a lane learn from its results, and still give the same cases on any number of jobs.
//!
//! Results reach the learner in the order of their cases, however the jobs finish, and each result makes it propose
//! one more case. A few proposals are made in advance, so that a job seldom finds none.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::supply::{Maker, Supplied};
use crate::input::Input;

/// What became of a case.
#[derive(Default)]
pub(super) enum Observation {
    Passed {
        input: Input,
        expected: String,
    },
    /// The subject ran for this long on a case that is only about the limits.
    Took(Duration),
    /// The reference did not finish it.
    TooHard,
    /// It was not valid, or the subject failed.
    #[default]
    Nothing,
}

pub(super) trait Learner<'a>: Send {
    /// How many proposals may be without a result.
    fn most_pending(&self) -> usize;

    fn propose(&mut self) -> Maker<'a>;

    /// The result of the oldest proposal that has had none.
    fn learn(&mut self, observation: Observation);
}

pub(super) struct Feedback<'a> {
    state: Mutex<Exchange<'a>>,
    has_proposed: Condvar,
}

/// The maps are by the number of the case within its lane.
struct Exchange<'a> {
    learner: Box<dyn Learner<'a> + 'a>,
    proposals: HashMap<usize, Maker<'a>>,
    /// Those that wait for an earlier one.
    results: HashMap<usize, Observation>,
    receipts_given: usize,
    learned: usize,
}

impl<'a> Feedback<'a> {
    pub(super) fn new(mut learner: Box<dyn Learner<'a> + 'a>) -> Self {
        let proposals = (0..learner.most_pending()).map(|number| (number, learner.propose())).collect();
        let state = Exchange { learner, proposals, results: HashMap::new(), receipts_given: 0, learned: 0 };
        Self { state: Mutex::new(state), has_proposed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, Exchange<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each waits for its proposal. A [`Receipt`] must go with each.
    pub(super) fn makers(self: Arc<Self>) -> impl Iterator<Item = Maker<'a>> + Send {
        (0..).map(move |number| -> Maker<'a> {
            let feedback = self.clone();
            Box::new(move || feedback.make(number))
        })
    }

    fn make(&self, number: usize) -> Supplied {
        let is_missing = |state: &mut Exchange| !state.proposals.contains_key(&number);
        // The lock is poisoned if the learner has panicked.
        let Ok(mut state) = self.has_proposed.wait_while(self.state(), is_missing) else {
            return Supplied::Exhausted;
        };
        let proposal = state.proposals.remove(&number).expect("it was waited for");
        // Making a case takes long.
        drop(state);
        proposal()
    }

    /// Whether the next maker would not have to wait.
    pub(super) fn is_ready(&self) -> bool {
        let state = self.state();
        state.proposals.contains_key(&state.receipts_given)
    }
}

/// Hands in the result of one case when it is dropped, so that none can be forgotten.
pub(super) struct Receipt<'a> {
    feedback: Arc<Feedback<'a>>,
    number: usize,
    observation: Observation,
}

impl<'a> Receipt<'a> {
    pub(super) fn next_of(feedback: Arc<Feedback<'a>>) -> Self {
        let mut state = feedback.state();
        let number = state.receipts_given;
        state.receipts_given += 1;
        drop(state);
        Self { feedback, number, observation: Observation::Nothing }
    }

    pub(super) fn report(mut self, observation: Observation) {
        self.observation = observation;
    }
}

impl Drop for Receipt<'_> {
    fn drop(&mut self) {
        let Exchange { learner, proposals, results, learned, .. } = &mut *self.feedback.state();
        // The waiting jobs wake only once the lock is free. Told this early, they also notice a panic below.
        self.feedback.has_proposed.notify_all();
        results.insert(self.number, std::mem::take(&mut self.observation));
        while let Some(result) = results.remove(learned) {
            learner.learn(result);
            proposals.insert(*learned + learner.most_pending(), learner.propose());
            *learned += 1;
        }
    }
}
