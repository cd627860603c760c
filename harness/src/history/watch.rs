//! Who is running on what. It is known outside the running thread, which may never come back.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::feed::{Feed, History};

/// Beyond these, the journal forgets its oldest inputs.
const MOST_INPUTS: usize = 200_000;
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    /// Whatever works out what is right.
    Oracle,
    /// By its index.
    Solver(usize),
}

/// What reports call the oracle.
pub const REFERENCE: &str = "the reference";

impl Actor {
    /// Its name among these solvers.
    pub(crate) fn name(self, mut solvers: Vec<String>) -> String {
        match self {
            Self::Oracle => REFERENCE.into(),
            Self::Solver(solver) => solvers.swap_remove(solver),
        }
    }
}

/// A call that has not yet returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Call {
    pub actor: Actor,
    /// Tells it from the actor's other calls.
    number: u64,
}

/// Is told of each call before it starts, with its input if the journal has taken that in.
type Listener<'a> = &'a (dyn Fn(Actor, Option<&[u8]>) + Sync);

pub struct Watch<'a> {
    /// `None` where nobody looks, as under a fuzzer.
    state: Option<Mutex<State>>,
    listener: Option<Listener<'a>>,
}

#[derive(Default)]
struct State {
    last_call: Option<Call>,
    is_open: bool,
    oracle_time: Duration,
    journal: Option<Journal>,
}

/// The inputs so far, of which a failure may need more than the last.
#[derive(Default)]
struct Journal {
    inputs: VecDeque<Box<[u8]>>,
    bytes: usize,
}

impl Journal {
    fn add(&mut self, input: &[u8]) {
        while (self.inputs.len() >= MOST_INPUTS || self.bytes > MOST_BYTES)
            && let Some(oldest) = self.inputs.pop_front()
        {
            self.bytes -= oldest.len();
        }
        self.bytes += input.len();
        self.inputs.push_back(input.into());
    }
}

impl State {
    /// Returns whether the journal took the input.
    fn open(&mut self, actor: Actor, input: &[u8]) -> bool {
        let previous = self.last_call;
        self.last_call = Some(Call { actor, number: previous.map_or(0, |call| call.number + 1) });
        self.is_open = true;
        let Some(journal) = &mut self.journal else { return false };
        // Each input goes to the oracle, and then to the solvers in their order.
        let is_in_turn = previous.is_some_and(|call| call.actor == Actor::Oracle || call.actor < actor);
        let is_handed_on = is_in_turn && journal.inputs.back().is_some_and(|last| **last == *input);
        if !is_handed_on {
            journal.add(input);
        }
        !is_handed_on
    }
}

impl<'a> Watch<'a> {
    /// Notes nothing.
    pub const OFF: Self = Self { state: None, listener: None };

    pub fn new(keeps_journal: bool, listener: Option<Listener<'a>>) -> Self {
        let state = State { journal: keeps_journal.then(Journal::default), ..State::default() };
        Self { state: Some(Mutex::new(state)), listener }
    }

    fn state(&self) -> Option<MutexGuard<'_, State>> {
        Some(self.state.as_ref()?.lock().expect("no panic while locked"))
    }

    /// Makes one call on an input. `work` must not panic.
    pub fn during<T>(&self, actor: Actor, input: &[u8], work: impl FnOnce() -> T) -> T {
        let started = self.open(actor, input);
        let result = work();
        self.close(actor, started);
        result
    }

    fn open(&self, actor: Actor, input: &[u8]) -> Option<Instant> {
        let is_taken = self.state()?.open(actor, input);
        if let Some(listener) = self.listener {
            listener(actor, is_taken.then_some(input));
        }
        Some(Instant::now())
    }

    fn close(&self, actor: Actor, started: Option<Instant>) {
        let (Some(mut state), Some(started)) = (self.state(), started) else { return };
        state.is_open = false;
        if actor == Actor::Oracle {
            state.oracle_time = started.elapsed();
        }
    }

    pub fn open_call(&self) -> Option<Call> {
        let state = self.state()?;
        if state.is_open { state.last_call } else { None }
    }

    /// That of the oracle's last call.
    pub fn oracle_time(&self) -> Duration {
        self.state().map_or(Duration::ZERO, |state| state.oracle_time)
    }

    /// The inputs so far, if it keeps a journal.
    pub fn journal(&self) -> History {
        let Some(state) = self.state() else { return History::default() };
        let inputs = state.journal.iter().flat_map(|journal| &journal.inputs);
        History::new(inputs.map(|input| Feed::whole(&**input)))
    }
}
