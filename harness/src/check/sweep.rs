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

impl Tester<'_> {
    /// Checks the cases on `jobs` threads, until one shows a wanted fault. The deadline cuts runs off.
    pub(crate) fn sweep(
        &self,
        cases: impl Iterator<Item = Case> + Send,
        deadline: Deadline,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Sweep {
        let queue = Mutex::new(cases.fuse().enumerate());
        let is_over = AtomicBool::new(false);
        let found = Mutex::new(Sweep::default());
        let work = || {
            while !is_over.load(Ordering::Relaxed) && !deadline.has_passed() {
                let Some(next) = take_unless(&queue, || deadline.has_passed()) else { return };
                let check = next.map(|(index, case)| (index, self.check(case)));
                let sweep = &mut *found.lock().expect("no panic while locked");
                match check {
                    None => return sweep.is_complete = true,
                    Some((index, Check::Fault(fault)))
                        if sweep.position.is_none_or(|first| index < first) && is_wanted(&fault) =>
                    {
                        (sweep.fault, sweep.position) = (Some(fault), Some(index));
                        sweep.judged += 1;
                        is_over.store(true, Ordering::Relaxed);
                    }
                    Some((_, Check::Fault(fault))) => {
                        sweep.unwanted.insert(fault.failure.verdict);
                        sweep.judged += 1;
                    }
                    Some((_, Check::Pass)) => sweep.judged += 1,
                    Some((_, Check::Unusable(Unusable::Excluded(_)))) => {}
                    Some((_, Check::Unusable(Unusable::Trouble(_)))) => sweep.has_skipped = true,
                }
            }
        };
        let work = || deadline.cut_off(work);
        std::thread::scope(|scope| {
            for _ in 1..self.jobs {
                scope.spawn(work);
            }
            work();
        });
        let mut sweep = found.into_inner().expect("no panic while locked");
        sweep.is_complete &= sweep.fault.is_none();
        sweep
    }
}

/// The queue's next item, unless it is too late. Another thread may have held the queue for long, making a large case.
fn take_unless<I: Iterator>(queue: &Mutex<I>, is_late: impl Fn() -> bool) -> Option<Option<I::Item>> {
    let mut queue = queue.lock().expect("no panic while locked");
    (!is_late()).then(|| queue.next())
}
