//! From a suspicious run to a finding that a fresh process stands by.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::confirm::Confirmation;
use super::hunter::Hunter;
use super::plan::DoubtWeight;
use super::report::Finding;
use super::supply::Supplied;
use super::symptom::{Symptom, is_larger_than, size_of};
use crate::check::ledger::SMALL_BYTES;
use crate::check::{Case, Check, Failure, Fault, Tester, Verdict};
use crate::input::Input;
use crate::search::shrink::{Effort, Kinds, Minimal, Shrunk};

/// The runs of the search among smaller grids, where no time limits it.
const SEARCH_RUNS: u64 = 25_000;

/// With a fresh process for each, those runs could take an hour.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);

/// Shrinking a large grid to the end can take hours, so it has a deadline even where the search has none.
const LARGE_SHRINK: Duration = Duration::from_secs(10);

/// The share of the time that this search may take: the user is waiting, and has a small grid already.
const SEARCH_SHARE: f64 = 0.25;

/// The share of the time for telling whether a fault that a fresh run has shown is flaky.
const FLAKINESS_SHARE: f64 = 0.5;

/// How to pursue an unconfirmed fault.
#[derive(Clone, Copy)]
pub(super) struct Pursuit<'a> {
    pub(super) tester: Tester<'a>,
    pub(super) kinds: Kinds,
    /// Whether the fault comes from a confirming run.
    pub(super) is_confirmed: bool,
    /// Whether the smaller faults that are too doubtful to shrink to become the hunt's suspects.
    pub(super) keeps_suspects: bool,
    /// Every input with fewer cells than this has passed a quick run.
    pub(super) cleared_below: usize,
    pub(super) is_wanted: &'a (dyn Fn(&Fault) -> bool + Sync),
}

impl<'a> Pursuit<'a> {
    /// For a fault from a quick run, about which nothing else is known.
    pub(super) fn new(tester: Tester<'a>, kinds: Kinds) -> Self {
        Self {
            tester,
            kinds,
            is_confirmed: false,
            keeps_suspects: false,
            cleared_below: 0,
            is_wanted: &|_| true,
        }
    }

    /// For when quick runs have led astray: nothing that they showed counts any more.
    fn with_fresh_runs(self) -> Self {
        Self { tester: self.tester.confirming(), cleared_below: 0, ..self }
    }
}

/// Where a shrink came from, in case its result does not hold.
struct Trail {
    original: Fault,
    /// The last few on the way, the latest last.
    timeouts: Vec<Fault>,
}

fn unfinished(fault: Fault) -> Shrunk {
    Shrunk { fault, minimal: Minimal::Unfinished }
}

/// Whether a proof passed over smaller inputs only because quick runs on them failed in another way.
fn rests_on_quick_verdicts(pursuit: Pursuit, shrunk: &Shrunk) -> bool {
    let smallest = pursuit.tester.ledger.and_then(|ledger| ledger.entries().smallest_failure);
    let has_smaller = smallest.is_some_and(|smallest| is_larger_than(&shrunk.fault, smallest.size));
    has_smaller && shrunk.minimal == Minimal::Proved && pursuit.kinds == Kinds::Same
}

impl Hunter<'_> {
    /// Weighing a fault may take a run, which the search's deadline must not cut off.
    pub(super) fn doubt_about(&self, fault: &Fault) -> DoubtWeight {
        self.unhurried(|| (self.hunt.doubt)(fault))
    }

    /// Confirms and shrinks. `None` if no fresh process shows such a fault.
    pub(super) fn pursue(&self, mut pursuit: Pursuit, unconfirmed: Fault) -> Option<Finding> {
        (self.hunt.announce)("shrinking a fault");
        let is_beyond_reference = unconfirmed.expected.is_none() && !self.hunt.puzzle.lacks_answers;
        if is_beyond_reference {
            pursuit.tester = pursuit.tester.not_needing_answers();
        }
        let seen = Symptom::of(&unconfirmed);
        let DoubtWeight(first_doubt) = self.doubt_about(&unconfirmed);
        let least_doubt = AtomicU32::new(first_doubt);
        // The jobs share these, and cannot share the hunter.
        let doubt_about = self.hunt.doubt;
        let suspects = &self.suspects;
        let is_wanted = &|fault: &Fault| {
            if !(pursuit.is_wanted)(fault) {
                return false;
            }
            let doubt = doubt_about(fault);
            let DoubtWeight(weight) = doubt;
            let least_before = least_doubt.fetch_min(weight, Ordering::Relaxed);
            if weight <= least_before {
                return true;
            }
            if pursuit.keeps_suspects {
                suspects.add(doubt, fault);
            }
            false
        };
        let Shrunk { fault, mut minimal } =
            self.confirm_and_shrink(Pursuit { is_wanted, ..pursuit }, unconfirmed)?;
        // Smaller inputs may have passed only for want of an answer.
        if is_beyond_reference && minimal == Minimal::Proved {
            minimal = Minimal::Local;
        }
        Some(Finding {
            fault,
            minimal,
            diagnosis: None,
            hint: None,
            is_undefined_behaviour: false,
            likely: None,
            seen,
        })
    }

    /// Finds out what it cheaply can about a fault before time goes into shrinking it.
    fn vet(&self, pursuit: &mut Pursuit, unconfirmed: &mut Fault) -> Confirmation {
        let quick = unconfirmed.failure.clone();
        if pursuit.is_confirmed {
            // A fresh run has shown the fault already. Only check that it is not flaky.
            if quick.verdict.is_at_a_limit() {
                return Confirmation::Stands;
            }
            let deadline = self.end.within(self.hunt.time.map(|time| time.mul_f64(FLAKINESS_SHARE)));
            return match deadline.cut_off(|| self.confirm(pursuit.tester.confirming(), unconfirmed)) {
                Confirmation::Flaky => Confirmation::Flaky,
                Confirmation::Stands | Confirmation::Gone | Confirmation::Unjudged => Confirmation::Stands,
            };
        }
        // Confirming a loop takes the whole time limit, so that is done once, on the shrunk input.
        if quick.verdict.is_at_a_limit() {
            if unconfirmed.case.text.len() > SMALL_BYTES {
                return Confirmation::Stands;
            }
            match self.briefly_afresh(pursuit.tester, &unconfirmed.case) {
                Check::Pass => return Confirmation::Gone,
                Check::Fault(fault) if !fault.failure.verdict.is_at_a_limit() => *unconfirmed = fault,
                Check::Fault(_) | Check::Unusable(_) => return Confirmation::Stands,
            }
        }
        let confirmation = self.confirm(pursuit.tester, unconfirmed);
        pursuit.is_confirmed = true;
        if !quick.may_shrink_to(&unconfirmed.failure) {
            *pursuit = pursuit.with_fresh_runs();
        }
        confirmation
    }

    fn confirm_and_shrink(&self, mut pursuit: Pursuit, mut original: Fault) -> Option<Shrunk> {
        match self.vet(&mut pursuit, &mut original) {
            Confirmation::Stands => {}
            Confirmation::Flaky => return Some(unfinished(original)),
            Confirmation::Gone => return None,
            Confirmation::Unjudged => {
                self.leave_unconfirmed(&original);
                return None;
            }
        }
        let (mut shrunk, timeouts) = self.shrink_noting_timeouts(pursuit, original.clone());
        let quick = shrunk.fault.failure.clone();
        let is_unchanged = shrunk.fault.case == original.case;
        let confirmation = if is_unchanged && pursuit.is_confirmed {
            Confirmation::Stands
        } else {
            self.confirm(pursuit.tester, &mut shrunk.fault)
        };
        match confirmation {
            Confirmation::Stands => Some(self.settle(pursuit, shrunk, &quick, Trail { original, timeouts })),
            Confirmation::Flaky => Some(unfinished(shrunk.fault)),
            Confirmation::Gone | Confirmation::Unjudged if pursuit.is_confirmed => {
                Some(self.shrink_again(pursuit, original))
            }
            Confirmation::Gone if is_unchanged => None,
            Confirmation::Gone => self.start_over(pursuit, original),
            Confirmation::Unjudged => {
                let instead = if is_unchanged { None } else { self.start_over(pursuit, original) };
                if instead.is_none() {
                    self.leave_unconfirmed(&shrunk.fault);
                }
                instead
            }
        }
    }

    /// Decides how much of the shrinking holds, now that a fresh process has confirmed its result. `quick` is how
    /// the shrinker saw that fail.
    fn settle(&self, pursuit: Pursuit, shrunk: Shrunk, quick: &Failure, trail: Trail) -> Shrunk {
        // Times vary, and the last step of shrinking is likely to have been a slow run.
        if shrunk.fault.failure.is_marginal() && !quick.is_marginal() {
            return self.last_beyond_margin(pursuit, trail, shrunk);
        }
        if !quick.may_shrink_to(&shrunk.fault.failure) {
            return self.shrink_again(pursuit, shrunk.fault);
        }
        let was_stopped_too_early = self.retry_smallest_timeout(pursuit.tester, &shrunk);
        if was_stopped_too_early {
            return self.shrink_again(pursuit, shrunk.fault);
        }
        if !rests_on_quick_verdicts(pursuit, &shrunk) {
            shrunk
        } else if quick.verdict.is_at_a_limit() {
            Shrunk { minimal: Minimal::Local, ..shrunk }
        } else {
            self.shrink_again(pursuit, shrunk.fault)
        }
    }

    /// Goes back to a fault that no fresh process has run yet, since what it was shrunk to was not confirmed.
    fn start_over(&self, pursuit: Pursuit, mut original: Fault) -> Option<Shrunk> {
        if self.end.has_passed() {
            self.leave_unconfirmed(&original);
            return None;
        }
        match self.confirm(pursuit.tester, &mut original) {
            Confirmation::Stands => Some(self.shrink_again(pursuit, original)),
            Confirmation::Flaky => Some(unfinished(original)),
            Confirmation::Gone => None,
            Confirmation::Unjudged => {
                self.leave_unconfirmed(&original);
                None
            }
        }
    }

    /// Also returns the last few timeouts on the way, the latest last.
    fn shrink_noting_timeouts(&self, pursuit: Pursuit, fault: Fault) -> (Shrunk, Vec<Fault>) {
        const MOST_KEPT: usize = 7;
        let timeouts = Mutex::new(Vec::new());
        let is_wanted = &|fault: &Fault| {
            let is_wanted = (pursuit.is_wanted)(fault);
            if is_wanted && fault.failure.verdict == Verdict::Timeout {
                let mut timeouts = timeouts.lock().expect("no panic while locked");
                timeouts.push(fault.clone());
                if timeouts.len() > MOST_KEPT {
                    timeouts.remove(0);
                }
            }
            is_wanted
        };
        let shrunk = self.shrink(Pursuit { is_wanted, ..pursuit }, fault);
        (shrunk, timeouts.into_inner().expect("no panic while locked"))
    }

    /// Goes back along the trail, to an input that is clearly larger than the one that turned out marginal.
    fn last_beyond_margin(&self, pursuit: Pursuit, trail: Trail, marginal: Shrunk) -> Shrunk {
        const CLEARLY_LARGER_PERCENT: usize = 110;
        let least_bytes = (marginal.fault.case.text.len() * CLEARLY_LARGER_PERCENT).div_ceil(100);
        let candidates = match trail.timeouts.into_iter().rfind(|fault| fault.case.text.len() >= least_bytes)
        {
            Some(larger) => vec![larger, trail.original],
            None => vec![trail.original],
        };
        for mut fault in candidates {
            let confirmation = self.confirm(pursuit.tester, &mut fault);
            if confirmation == Confirmation::Stands && !fault.failure.is_marginal() {
                return unfinished(fault);
            }
        }
        marginal
    }

    /// Keeps the hunt from ending as if nothing had failed. Only the first such fault gets a remark.
    pub(super) fn leave_unconfirmed(&self, unconfirmed: &Fault) {
        if self.has_unconfirmed.get() {
            return;
        }
        self.has_unconfirmed.set(true);
        let obstacle = if self.end.has_passed() {
            "the hunt was over before that was confirmed"
        } else {
            "a fresh run to confirm that could not be judged"
        };
        self.remark(format!(
            "A run ended as `{}` on an input of {} bytes, but {obstacle}.",
            unconfirmed.failure.verdict.name(),
            unconfirmed.case.text.len()
        ));
    }

    /// Shrinks a confirmed fault with fresh runs alone.
    fn shrink_again(&self, pursuit: Pursuit, confirmed: Fault) -> Shrunk {
        if confirmed.failure.verdict.is_at_a_limit() {
            return unfinished(confirmed);
        }
        let mut shrunk = self.shrink(pursuit.with_fresh_runs(), confirmed.clone());
        if shrunk.fault.case == confirmed.case || shrunk.fault.failure.verdict.is_at_a_limit() {
            return shrunk;
        }
        let seen = shrunk.fault.failure.clone();
        match self.confirm(pursuit.tester.confirming(), &mut shrunk.fault) {
            Confirmation::Stands if seen.may_shrink_to(&shrunk.fault.failure) => shrunk,
            Confirmation::Stands | Confirmation::Flaky => unfinished(shrunk.fault),
            Confirmation::Gone | Confirmation::Unjudged => unfinished(confirmed),
        }
    }

    /// Gives more time to a smaller input on which a quick run was stopped. Returns whether it then ends.
    fn retry_smallest_timeout(&self, tester: Tester, shrunk: &Shrunk) -> bool {
        let Some(ledger) = tester.ledger else { return false };
        let Some(case) = ledger.entries().smallest_timeout.take() else { return false };
        let is_smaller = case.input.as_ref().map(Input::size) < size_of(&shrunk.fault);
        if !is_smaller || shrunk.minimal == Minimal::Proved || shrunk.fault.failure.verdict.is_at_a_limit() {
            return false;
        }
        let ends = match self.briefly_afresh(tester, &case) {
            Check::Pass => true,
            Check::Fault(fault) => fault.failure.verdict != Verdict::Timeout,
            Check::Unusable(_) => false,
        };
        if !ends && !self.end.is_interrupted() {
            self.remark(format!(
                "It may also be too slow on this smaller input, where it was stopped:\n{}",
                case.text.trim_end()
            ));
        }
        ends
    }

    /// A confirming run that is cut off long before the time limit.
    fn briefly_afresh(&self, tester: Tester, case: &Case) -> Check {
        const PATIENCE: Duration = Duration::from_secs(1);
        /// It takes at most one part in so many of a short search's time.
        const PARTS: u32 = 3;
        let patience = self.hunt.time.map_or(PATIENCE, |time| PATIENCE.min(time / PARTS));
        self.end.within(Some(patience)).cut_off(|| tester.confirming().check(case.clone()))
    }

    fn shrink(&self, pursuit: Pursuit, fault: Fault) -> Shrunk {
        let Pursuit { tester, kinds, cleared_below, is_wanted, .. } = pursuit;
        let effort = self.effort(&fault, cleared_below);
        let tester = self.impatient(tester);
        if tester.puzzle.shows_only_on_given_test(&fault) {
            return unfinished(fault);
        }
        let fault = match self.simplify_supplied(tester, &fault, effort, is_wanted) {
            Some(shrunk) if self.hunt.supply.is_some_and(|supply| supply.stands_alone()) => return shrunk,
            Some(shrunk) => shrunk.fault,
            None => self.shortest(tester, fault, effort),
        };
        let supply = self.hunt.supply;
        tester.shrink_fault(
            fault,
            effort,
            kinds,
            &|text| supply.is_none_or(|supply| supply.allows(text)),
            is_wanted,
        )
    }

    fn simplify_supplied(
        &self,
        tester: Tester,
        first: &Fault,
        effort: Effort,
        is_wanted: &dyn Fn(&Fault) -> bool,
    ) -> Option<Shrunk> {
        let supply = self.hunt.supply?;
        let fails = |case| match tester.check(case) {
            Check::Fault(fault)
                if fault.failure.may_shrink_to(&first.failure)
                    && !fault.failure.is_marginal()
                    && is_wanted(&fault) =>
            {
                Some(fault)
            }
            _ => None,
        };
        // The schema's edits get the rest.
        let deadline =
            if supply.stands_alone() { effort.deadline } else { effort.deadline.share(SEARCH_SHARE) };
        deadline.cut_off(|| supply.simplify(first, &fails))
    }

    fn effort(&self, fault: &Fault, cleared_below: usize) -> Effort<'_> {
        let seed = self.hunt.seed;
        if let Some(time) = self.hunt.time {
            let deadline = self.end.within(Some(time));
            let search_time = Some(time.mul_f64(SEARCH_SHARE));
            return Effort {
                seed,
                search_runs: u64::MAX,
                search_time,
                deadline,
                cleared_below,
                may_jump: true,
            };
        }
        let is_large = fault.case.text.len() > SMALL_BYTES;
        let deadline = if is_large { self.end.within(Some(LARGE_SHRINK)) } else { self.end };
        Effort {
            seed,
            search_runs: SEARCH_RUNS,
            search_time: Some(LONGEST_SEARCH),
            deadline,
            cleared_below,
            may_jump: true,
        }
    }

    /// Text that fits no schema cannot be shrunk, but the supply may hold a shorter failure.
    fn shortest(&self, tester: Tester, mut best: Fault, effort: Effort) -> Fault {
        const MOST_TRIES: u64 = 1000;
        let Some(supply) = self.hunt.supply else { return best };
        let deadline = effort.deadline.within(effort.search_time);
        let tester = Tester { jobs: 1, ..tester };
        let mut cases = (0..MOST_TRIES)
            .take_while(|_| !deadline.has_passed())
            .map(|index| deadline.cut_off(|| supply.case(index)))
            .take_while(|supplied| !supplied.is_exhausted())
            .filter_map(Supplied::into_case);
        while best.case.input.is_none() {
            let shorter = cases.by_ref().filter(|case| case.text.len() < best.case.text.len());
            let sweep = tester.sweep(shorter, deadline, &|fault| best.failure.may_shrink_to(&fault.failure));
            let Some(fault) = sweep.fault else { break };
            best = fault;
        }
        best
    }
}
