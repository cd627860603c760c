//! A user's closures, one input at a time.

use std::ops::Range;

use super::inputs::Inputs;
use super::report;
use crate::check::{Failure, catch_panic};
use crate::history::{ALL_SOLVERS, Actor, HistoryFault, Judgement, REFERENCE, Watch};

/// Inputs with the closures that are held to them. Only gridiff implements it; it is public so that a function can
/// return `Diff<'static, impl Comparison>`.
pub trait Comparison: Send + Sync {
    #[doc(hidden)]
    fn inputs(&self) -> &dyn Inputs;

    /// Those of its solvers and invariants.
    #[doc(hidden)]
    fn names(&self) -> Vec<String>;

    /// Whether a reference runs, whose time then says how large inputs may get.
    #[doc(hidden)]
    fn has_reference(&self) -> bool;

    #[doc(hidden)]
    fn check(&self, bytes: &[u8], checking: &Checking) -> Judgement;

    /// The reference's answer, as a case stores it.
    #[doc(hidden)]
    fn answer(&self, bytes: &[u8]) -> Result<String, Judgement>;

    #[doc(hidden)]
    fn is_same_answer(&self, stored: &str, now: &str) -> bool;

    /// A search of its own among the inputs up to a size, if it has a better one than random inputs.
    #[doc(hidden)]
    fn hunt(&self, _hunt: &HuntPlan) -> Option<Hunted> {
        None
    }

    /// A sentence on why that solver fails on the input, or nothing.
    #[doc(hidden)]
    fn remark(&self, _bytes: &[u8], _solver: usize, _watch: &Watch) -> String {
        String::new()
    }
}

/// How one input is checked.
pub struct Checking<'a> {
    pub(super) solvers: Range<usize>,
    /// A larger input is excluded.
    pub(super) max_size: usize,
    pub(super) watch: &'a Watch<'a>,
}

pub struct HuntPlan<'a> {
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) max_size: usize,
    pub(super) watch: &'a Watch<'a>,
}

pub enum Hunted {
    Passed,
    /// So few inputs were valid that only this many ran.
    Starved(u64),
    Found(Box<Found>),
    Trouble(String),
}

/// What a search has stopped at.
pub struct Found {
    pub(super) fault: HistoryFault,
    pub(super) actor: Actor,
    /// A sentence on its cause, or nothing.
    pub(super) remark: String,
}

impl<'a> Checking<'a> {
    /// All solvers, on an input of any size.
    pub(super) fn under(watch: &'a Watch<'a>) -> Self {
        Self { solvers: ALL_SOLVERS, max_size: usize::MAX, watch }
    }

    /// Works out what is right.
    pub(super) fn ask_oracle<T>(
        &self,
        bytes: &[u8],
        work: impl FnOnce() -> Result<T, Judgement>,
    ) -> Result<T, Judgement> {
        match self.watch.during(Actor::Oracle, bytes, || catch_panic(work)) {
            Ok(result) => result,
            Err(panic) => Err(Judgement::Failed(Actor::Oracle, report::panicked(REFERENCE, panic))),
        }
    }

    /// Runs a solver, unless it is left out. `work` gives its failure.
    pub(super) fn try_solver(
        &self,
        index: usize,
        name: &str,
        bytes: &[u8],
        work: &dyn Fn() -> Result<Option<Failure>, Judgement>,
    ) -> Result<(), Judgement> {
        if !self.solvers.contains(&index) {
            return Ok(());
        }
        let actor = Actor::Solver(index);
        match self.watch.during(actor, bytes, || catch_panic(work)) {
            Ok(failure) => failure?.map_or(Ok(()), |failure| Err(Judgement::Failed(actor, failure))),
            Err(panic) => Err(Judgement::Failed(actor, report::panicked(name, panic))),
        }
    }

    pub(super) fn admit(&self, size: usize) -> Result<(), Judgement> {
        if size > self.max_size { Err(Judgement::Excluded("it is beyond `max_size`".into())) } else { Ok(()) }
    }
}

pub(super) fn breaks_assumption() -> Judgement {
    Judgement::Excluded("it breaks the assumption".into())
}

pub(super) fn nothing_to_test() -> Judgement {
    Judgement::Misused("there is nothing to test; `.solver(name, ..)` adds a solver".into())
}
