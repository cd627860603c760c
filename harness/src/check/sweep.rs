//! Checking many cases at once, until the first that fails.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::case::{Case, Check, Fault, Unusable};
use super::deadline::Deadline;
use super::failure::Verdict;
use super::tester::Tester;

/// What a run through many cases found.
#[derive(Debug, Default)]
pub(crate) struct Sweep {
    /// The first wanted fault in the order of the cases, however many threads ran them.
    pub(crate) fault: Option<Fault>,
    /// That fault's index among the cases.
    pub(crate) position: Option<usize>,
    /// Whether a valid case went unjudged, because another program failed on it.
    pub(crate) has_skipped: bool,
    /// The verdicts of the faults that were not wanted.
    pub(crate) unwanted: HashSet<Verdict>,
    /// Cases on which the subject was judged.
    pub(crate) judged: u64,
    /// Whether the cases ran out before a fault or the deadline came.
    pub(crate) is_complete: bool,
}

impl Sweep {
    /// Checks the cases on `jobs` threads, until one shows a wanted fault. The deadline cuts runs off.
    pub(crate) fn run(
        cases: &mut (dyn Iterator<Item = Case> + Send),
        check: &(dyn Fn(Case) -> Check + Sync),
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
        jobs: usize,
        deadline: Deadline,
    ) -> Self {
        let queue = Mutex::new(cases.fuse().enumerate());
        let found = Mutex::new(Self::default());
        let is_over = AtomicBool::new(false);
        let work = || {
            while !is_over.load(Ordering::Relaxed) && !deadline.has_passed() {
                let mut cases = queue.lock().expect("no panic while locked");
                // Another thread may have held the queue for long, making a large case.
                if deadline.has_passed() {
                    return;
                }
                let next = cases.next();
                drop(cases);
                let Some((index, case)) = next else {
                    found.lock().expect("no panic while locked").is_complete = true;
                    return;
                };
                let checked = check(case);
                let mut sweep = found.lock().expect("no panic while locked");
                sweep.note(index, checked, is_wanted);
                if sweep.fault.is_some() {
                    is_over.store(true, Ordering::Relaxed);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..jobs {
                scope.spawn(|| deadline.cut_off(work));
            }
            deadline.cut_off(work);
        });
        let mut sweep = found.into_inner().expect("no panic while locked");
        sweep.is_complete &= sweep.fault.is_none();
        sweep
    }

    fn note(&mut self, index: usize, checked: Check, is_wanted: &dyn Fn(&Fault) -> bool) {
        match checked {
            Check::Pass => self.judged += 1,
            Check::Fault(fault) => {
                self.judged += 1;
                if self.position.is_none_or(|first| index < first) && is_wanted(&fault) {
                    self.fault = Some(fault);
                    self.position = Some(index);
                } else {
                    self.unwanted.insert(fault.failure.verdict);
                }
            }
            Check::Unusable(Unusable::Excluded(_)) => {}
            Check::Unusable(Unusable::Trouble(_)) => self.has_skipped = true,
        }
    }
}

impl Tester<'_> {
    /// [`Sweep::run`] with this tester's check and threads.
    pub(crate) fn sweep(
        &self,
        mut cases: impl Iterator<Item = Case> + Send,
        deadline: Deadline,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Sweep {
        Sweep::run(&mut cases, &|case| self.check(case), is_wanted, self.jobs, deadline)
    }
}
