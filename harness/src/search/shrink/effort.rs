//! What shrinking may spend, and what it gives.

use std::time::Duration;

use crate::check::{Deadline, Fault};

/// How sure it is that nothing smaller fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimal {
    /// Every smaller input was run, and none fails in this way.
    Proved,
    /// No shrinking step helps.
    Local,
    /// Time ran out, or the input has no known schema.
    Unfinished,
}

impl Minimal {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Local => "local",
            Self::Unfinished => "unfinished",
        }
    }
}

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// Seeds the random search.
    pub seed: u64,
    /// The runs that the search among smaller inputs may take.
    pub search_runs: u64,
    /// The time that it may take, unless a proof is within reach.
    pub search_time: Option<Duration>,
    /// The end of all shrinking.
    pub deadline: Deadline<'a>,
    /// Every input of a smaller size than this is known to pass.
    pub cleared_below: usize,
    /// Without jumps there are only edits. Shrinking then seldom leaves one bug for another that has a smaller input.
    pub may_jump: bool,
}

impl<'a> Effort<'a> {
    /// Bounded by runs alone, so that the result is the same on every machine.
    pub fn of_runs(search_runs: u64) -> Self {
        let deadline = Deadline::default();
        Self { seed: 0, search_runs, search_time: None, deadline, cleared_below: 0, may_jump: true }
    }

    /// Edits alone, until the deadline.
    pub fn of_edits(deadline: Deadline<'a>) -> Self {
        Self { deadline, may_jump: false, ..Self::of_runs(0) }
    }
}

/// A fault after shrinking.
#[derive(Clone, Debug)]
pub struct Shrunk {
    /// The simplest fault found.
    pub fault: Fault,
    /// How sure it is that none is smaller.
    pub minimal: Minimal,
}
