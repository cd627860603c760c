//! What a hunt is asked to do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::supply::Supply;
use crate::check::{Case, Fault, Puzzle, Subject};
use crate::input::Input;
use crate::search::hack::Clues;

/// How likely it is that the real judge would not count a fault. Only the order of two doubts has a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DoubtWeight(pub u32);

impl DoubtWeight {
    /// The fault is certain.
    pub const NONE: Self = Self(0);
}

/// What to hunt, and for how long.
#[non_exhaustive]
pub struct Hunt<'a> {
    /// The puzzle.
    pub(crate) puzzle: &'a Puzzle<'a>,
    /// The program.
    pub subject: &'a dyn Subject,
    /// Builds the program with sanitizers, if it can be. The search's clock stops meanwhile.
    pub sanitized: &'a dyn Fn() -> Option<Arc<dyn Subject>>,
    /// Whether that would not have to wait. Until then, a search by time goes on without it for most of its time.
    pub is_sanitized_ready: &'a (dyn Fn() -> bool + Sync),
    /// Cases to try before all others.
    pub first: Vec<Case>,
    /// Inputs that someone made by hand. Small changes to them keep much that chance seldom makes, such as the
    /// statement's own words.
    pub samples: Vec<Input>,
    /// What the subject's source gives away.
    pub clues: Clues,
    /// The subject's own, with its language's allowance.
    pub time_limit: Duration,
    /// Where to get cases, if not from the generator.
    pub supply: Option<&'a dyn Supply>,
    /// Weighs each fault. Only a certain one ends the search, and shrinking never adds to the doubt.
    pub doubt: &'a (dyn Fn(&Fault) -> DoubtWeight + Sync),
    /// Seeds every random choice.
    pub seed: u64,
    /// How long to search. The whole hunt takes at most three times as long, plus one confirmation.
    pub time: Option<Duration>,
    /// How many cases to judge. The search gives up if valid ones are too rare for that.
    pub cases: Option<u64>,
    /// The most cells or elements of a generated input.
    pub max_size: usize,
    /// Whether to go on after a fault, and look for others.
    pub all: bool,
    /// Whether to make the experiments that give a finding its [`hint`](super::Finding::hint).
    pub hints: bool,
    /// Runs at once.
    pub jobs: usize,
    /// Ends the hunt early.
    pub interrupted: &'a AtomicBool,
    /// Counts the cases that were run, for a progress display to read.
    pub tally: &'a AtomicU64,
    /// Told what the hunt turns to.
    pub announce: &'a dyn Fn(&str),
}

impl<'a> Hunt<'a> {
    /// A hunt through that many cases, on one job and without sanitizers. Set the fields to change that.
    pub fn new(puzzle: &'a Puzzle<'a>, subject: &'a dyn Subject, cases: u64) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        static UNREAD: AtomicU64 = AtomicU64::new(0);
        Self {
            puzzle,
            subject,
            sanitized: &|| None,
            is_sanitized_ready: &|| true,
            first: vec![],
            samples: vec![],
            clues: Clues::default(),
            time_limit: puzzle.limits.time,
            supply: None,
            doubt: &|_| DoubtWeight::NONE,
            seed: 1,
            time: None,
            cases: Some(cases),
            max_size: usize::MAX,
            all: false,
            hints: false,
            jobs: 1,
            interrupted: &NEVER,
            tally: &UNREAD,
            announce: &|_| (),
        }
    }
}
