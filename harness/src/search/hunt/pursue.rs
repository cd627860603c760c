//! From a suspicious run to a finding that a fresh process stands by.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::confirm::Confirmation;
use super::hunter::Hunter;
use super::plan::Doubt;
use super::report::Finding;
use super::supply::Supplied;
use super::symptom::{Symptom, size_of};
use crate::check::ledger::SMALL_BYTES;
use crate::check::{Case, Check, Fault, Tester, Verdict};
use crate::search::shrink::{Effort, Kinds, Minimal, Shrunk};

/// The runs of the search among smaller grids, where no time limits it.
const SEARCH_RUNS: u64 = 25_000;

/// With a fresh process for each, those runs could take an hour.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);

/// Shrinking a large grid to the end can take hours, so it has a deadline even where the search has none.
const LARGE_SHRINK: Duration = Duration::from_secs(10);

/// The share of the time that this search may take: the user is waiting, and has a small grid already.
const SEARCH_SHARE: f64 = 0.25;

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

impl Pursuit<'_> {
    /// For when quick runs have led astray: nothing that they showed counts any more.
    fn with_fresh_runs(self) -> Self {
        Self { tester: self.tester.confirming(), cleared_below: 0, ..self }
    }
}

fn unfinished(fault: Fault) -> Shrunk {
    Shrunk { fault, minimal: Minimal::Unfinished }
}

impl Hunter<'_> {
    /// Weighing a fault may take a run, which the search's deadline must not cut off.
    pub(super) fn doubt_about(&self, fault: &Fault) -> Doubt {
        self.unhurried(|| (self.hunt.doubt)(fault))
    }

    /// Confirms and shrinks. `None` if a fresh process has no such fault.
    pub(super) fn pursue(&self, pursuit: Pursuit, unconfirmed: Fault) -> Option<Finding> {
        (self.hunt.announce)("shrinking a fault");
        let seen = Symptom::of(&unconfirmed);
        let least_doubt = AtomicU32::new(self.doubt_about(&unconfirmed).0);
        let (doubt_about, suspects) = (self.hunt.doubt, &self.suspects);
        let is_wanted = &|fault: &Fault| {
            if !(pursuit.is_wanted)(fault) {
                return false;
            }
            let doubt = doubt_about(fault);
            let is_no_worse = doubt.0 <= least_doubt.fetch_min(doubt.0, Ordering::Relaxed);
            if !is_no_worse && pursuit.keeps_suspects {
                suspects.add(doubt, fault);
            }
            is_no_worse
        };
        let Shrunk { fault, minimal } =
            self.confirm_and_shrink(Pursuit { is_wanted, ..pursuit }, unconfirmed)?;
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
            let deadline = self.end.within(self.hunt.time.map(|time| time / 2));
            let check = || deadline.cut_off(|| self.confirm(pursuit.tester.confirming(), unconfirmed));
            let is_flaky = (!quick.verdict.is_at_a_limit()).then(check) == Some(Confirmation::Flaky);
            return if is_flaky { Confirmation::Flaky } else { Confirmation::Stands };
        }
        // Confirming a loop takes the whole time limit, so that is done once, on the shrunk input.
        if quick.verdict.is_at_a_limit() {
            let is_small = unconfirmed.case.text.len() <= SMALL_BYTES;
            match is_small.then(|| self.briefly_afresh(pursuit.tester, &unconfirmed.case)) {
                Some(Check::Pass) => return Confirmation::Gone,
                Some(Check::Fault(fault)) if !fault.failure.verdict.is_at_a_limit() => *unconfirmed = fault,
                _ => return Confirmation::Stands,
            }
        }
        let confirmation = self.confirm(pursuit.tester, unconfirmed);
        pursuit.is_confirmed = true;
        if !quick.is_same_kind(&unconfirmed.failure) {
            *pursuit = pursuit.with_fresh_runs();
        }
        confirmation
    }

    fn confirm_and_shrink(&self, mut pursuit: Pursuit, mut original: Fault) -> Option<Shrunk> {
        match self.vet(&mut pursuit, &mut original) {
            Confirmation::Stands => {}
            Confirmation::Flaky => return Some(unfinished(original)),
            Confirmation::Gone => return self.drop_unconfirmed(&original),
        }
        let (mut shrunk, path) = self.shrink_noting_timeouts(pursuit, original.clone());
        let (quick, is_unchanged) = (shrunk.fault.failure.clone(), shrunk.fault.case == original.case);
        let confirmation = match is_unchanged && pursuit.is_confirmed {
            true => Confirmation::Stands,
            false => self.confirm(pursuit.tester, &mut shrunk.fault),
        };
        let restart = match confirmation {
            Confirmation::Flaky => return Some(unfinished(shrunk.fault)),
            // Times vary, and the last step of shrinking is likely to have been a slow run.
            Confirmation::Stands if shrunk.fault.failure.is_marginal() && !quick.is_marginal() => {
                return Some(self.last_beyond_margin(pursuit, path, shrunk));
            }
            Confirmation::Stands if !quick.is_same_kind(&shrunk.fault.failure) => shrunk.fault,
            Confirmation::Stands if self.was_hidden_by_timeouts(pursuit.tester, &shrunk) => shrunk.fault,
            Confirmation::Stands if !self.rests_on_quick_verdicts(pursuit, &shrunk) => return Some(shrunk),
            Confirmation::Stands if quick.verdict.is_at_a_limit() => {
                return Some(Shrunk { minimal: Minimal::Local, ..shrunk });
            }
            Confirmation::Stands => shrunk.fault,
            Confirmation::Gone if pursuit.is_confirmed => original,
            Confirmation::Gone if is_unchanged => return self.drop_unconfirmed(&original),
            Confirmation::Gone if self.end.has_passed() => return self.leave_unconfirmed(&original),
            Confirmation::Gone => match self.confirm(pursuit.tester, &mut original) {
                Confirmation::Stands => original,
                Confirmation::Flaky => return Some(unfinished(original)),
                Confirmation::Gone => return self.drop_unconfirmed(&original),
            },
        };
        Some(self.shrink_again(pursuit, restart))
    }

    /// Also returns the first fault and the last few timeouts on the way from it.
    fn shrink_noting_timeouts(&self, pursuit: Pursuit, fault: Fault) -> (Shrunk, Vec<Fault>) {
        const MOST_KEPT: usize = 8;
        let path = Mutex::new(vec![fault.clone()]);
        let is_wanted = &|fault: &Fault| {
            let is_wanted = (pursuit.is_wanted)(fault);
            if is_wanted && fault.failure.verdict == Verdict::Timeout {
                let mut path = path.lock().expect("no panic while locked");
                path.push(fault.clone());
                if path.len() > MOST_KEPT {
                    path.remove(1);
                }
            }
            is_wanted
        };
        let shrunk = self.shrink(Pursuit { is_wanted, ..pursuit }, fault);
        (shrunk, path.into_inner().expect("no panic while locked"))
    }

    /// Goes back along the path, to an input that is clearly larger than the one that turned out marginal.
    fn last_beyond_margin(&self, pursuit: Pursuit, mut path: Vec<Fault>, marginal: Shrunk) -> Shrunk {
        let first = path.remove(0);
        let is_clearly_larger =
            |fault: &Fault| 10 * fault.case.text.len() >= 11 * marginal.fault.case.text.len();
        for mut fault in path.into_iter().rfind(is_clearly_larger).into_iter().chain([first]) {
            if self.confirm(pursuit.tester, &mut fault) == Confirmation::Stands
                && !fault.failure.is_marginal()
            {
                return unfinished(fault);
            }
        }
        marginal
    }

    /// Drops an unconfirmed fault that is gone, or whose confirmation Ctrl-C has cut off.
    fn drop_unconfirmed(&self, unconfirmed: &Fault) -> Option<Shrunk> {
        self.end.is_interrupted().then(|| self.leave_unconfirmed(unconfirmed))?
    }

    fn leave_unconfirmed(&self, unconfirmed: &Fault) -> Option<Shrunk> {
        self.has_unconfirmed.set(true);
        self.remark(format!(
            "A run ended as `{}` on an input of {} bytes, but the hunt was over before that was confirmed.",
            unconfirmed.failure.verdict.name(),
            unconfirmed.case.text.len()
        ));
        None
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
            Confirmation::Stands if seen.is_same_kind(&shrunk.fault.failure) => shrunk,
            Confirmation::Stands | Confirmation::Flaky => unfinished(shrunk.fault),
            Confirmation::Gone => unfinished(confirmed),
        }
    }

    /// Whether a proof passed over smaller inputs only because quick runs on them failed in another way.
    fn rests_on_quick_verdicts(&self, pursuit: Pursuit, shrunk: &Shrunk) -> bool {
        let smallest = pursuit.tester.ledger.and_then(|ledger| ledger.entries().smallest_failure);
        let has_smaller = smallest.is_some_and(|(least, _)| Some(least) < size_of(&shrunk.fault));
        has_smaller && shrunk.minimal == Minimal::Proved && pursuit.kinds == Kinds::Same
    }

    /// Whether a smaller input, on which a quick run was stopped early, ends if it is given more time.
    fn was_hidden_by_timeouts(&self, tester: Tester, shrunk: &Shrunk) -> bool {
        let stopped = tester.ledger.and_then(|ledger| ledger.entries().smallest_timeout.take());
        let is_smaller = |case: &Case| case.input.as_ref().map(|input| input.size()) < size_of(&shrunk.fault);
        let is_open = shrunk.minimal != Minimal::Proved && !shrunk.fault.failure.verdict.is_at_a_limit();
        let Some(case) = stopped.filter(|case| is_open && is_smaller(case)) else { return false };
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
        let deadline = self.end.within(Some(self.hunt.time.map_or(PATIENCE, |time| PATIENCE.min(time / 3))));
        deadline.cut_off(|| tester.confirming().check(case.clone()))
    }

    fn shrink(&self, pursuit: Pursuit, fault: Fault) -> Shrunk {
        let Pursuit { tester, kinds, cleared_below, is_wanted, .. } = pursuit;
        let time = self.hunt.time;
        let effort = Effort {
            seed: self.hunt.seed,
            search_runs: if time.is_some() { u64::MAX } else { SEARCH_RUNS },
            search_time: Some(time.map_or(LONGEST_SEARCH, |time| time.mul_f64(SEARCH_SHARE))),
            deadline: self.end.within(time.or((fault.case.text.len() > SMALL_BYTES).then_some(LARGE_SHRINK))),
            cleared_below,
        };
        // One input on which the reference hangs must not use up the time.
        let answer_time = tester.ledger.map_or(Duration::ZERO, |ledger| ledger.entries().slowest_answer);
        let tester = Tester { patience: time.map(|time| (time / 25).max(3 * answer_time)), ..tester };
        tester.shrink_fault(self.shortest(tester, fault, effort), effort, kinds, is_wanted)
    }

    /// Text that fits no schema cannot be shrunk, but the problem's own tests may hold a shorter failure.
    fn shortest(&self, tester: Tester, mut best: Fault, effort: Effort) -> Fault {
        const MOST_TRIES: u64 = 1000;
        let (Some(supply), deadline) = (self.hunt.supply, effort.deadline.within(effort.search_time)) else {
            return best;
        };
        let mut cases = (0..MOST_TRIES)
            .take_while(|_| !deadline.has_passed())
            .map(|index| deadline.cut_off(|| supply.case(index)))
            .take_while(|supplied| !supplied.is_exhausted())
            .filter_map(Supplied::into_case);
        while best.case.input.is_none() {
            let shorter = cases.by_ref().filter(|case| case.text.len() < best.case.text.len());
            match (Tester { jobs: 1, ..tester })
                .sweep(shorter, deadline, &|fault| fault.failure.is_same_kind(&best.failure))
                .fault
            {
                Some(fault) => best = fault,
                None => break,
            }
        }
        best
    }
}
