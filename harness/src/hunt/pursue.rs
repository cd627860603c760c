//! From a suspicious run to a finding that a fresh process stands by.

use std::time::{Duration, Instant};

use super::{Finding, Hunt};
use crate::check::{Check, Checker, Fault};
use crate::shrink::{Effort, Minimal, Shrunk};
use crate::subject::{Failure, Verdict};

/// The runs of the search among smaller grids, where no time limits it.
const SEARCH_RUNS: u64 = 25_000;

/// Shrinking a large grid to the end can take hours, so it has a deadline even where the search has none.
const LARGE_SHRINK: Duration = Duration::from_secs(10);

/// The share of the time that this search may take: the user is waiting, and has a small grid already.
const SEARCH_SHARE: f64 = 0.25;

/// Inputs up to this size are cheap enough to run again and again.
const SMALL_BYTES: usize = 4096;

enum Confirmation {
    Stands(Fault),
    Flaky(Fault),
    Gone,
}

/// Whether a run with this verdict lasts as long as a limit allows, and may differ by load alone.
fn is_at_a_limit(fault: &Fault) -> bool {
    matches!(fault.failure.verdict, Verdict::Timeout | Verdict::Memory)
}

impl Hunt<'_> {
    /// Confirms, shrinks and diagnoses. `None` if a fresh process has no such fault.
    pub(super) fn pursue(
        &self,
        checker: Checker,
        suspect: Fault,
        cleared_below: usize,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Option<Finding> {
        (self.announce)("shrinking a fault");
        let finding =
            |fault, minimal| Finding { fault, minimal, diagnosis: None, likely: None, seen: suspect.clone() };
        let effort = || Effort {
            seed: self.seed,
            search_runs: if self.time.is_some() { u64::MAX } else { SEARCH_RUNS },
            search_time: self.time.map(|time| time.mul_f64(SEARCH_SHARE)),
            deadline: self
                .deadline(self.time.or((suspect.case.text.len() > SMALL_BYTES).then_some(LARGE_SHRINK))),
            cleared_below,
        };
        // Confirming a loop takes the whole time limit, so that is done once, on the shrunk grid.
        let is_cheap = !is_at_a_limit(&suspect) || suspect.case.text.len() > SMALL_BYTES;
        let original = match is_cheap.then(|| confirm(checker, &suspect)) {
            Some(Confirmation::Gone) => return None,
            Some(Confirmation::Flaky(fault)) => return Some(finding(fault, Minimal::Unfinished)),
            Some(Confirmation::Stands(fault)) => Some(fault),
            None => None,
        };
        let quick =
            checker.shrink_fault(self.shortest(checker, suspect.clone(), effort()), effort(), is_wanted);
        let is_unchanged = quick.fault.case == suspect.case;
        let confirmed = original
            .clone()
            .filter(|_| is_unchanged)
            .map_or_else(|| confirm(checker, &quick.fault), Confirmation::Stands);
        let Shrunk { fault, minimal } = match confirmed {
            Confirmation::Stands(fault) => Shrunk { fault, minimal: quick.minimal },
            Confirmation::Flaky(fault) => return Some(finding(fault, Minimal::Unfinished)),
            Confirmation::Gone if is_unchanged => return None,
            // The quick runs led astray, so shrink again with fresh ones.
            Confirmation::Gone => match original
                .map_or_else(|| confirm(checker, &suspect), Confirmation::Stands)
            {
                Confirmation::Stands(fault) if is_at_a_limit(&fault) => {
                    Shrunk { fault, minimal: Minimal::Unfinished }
                }
                Confirmation::Stands(fault) => checker.confirming().shrink_fault(fault, effort(), is_wanted),
                Confirmation::Flaky(fault) => return Some(finding(fault, Minimal::Unfinished)),
                Confirmation::Gone => return None,
            },
        };
        let mut finding = finding(fault, minimal);
        if !std::ptr::addr_eq(checker.subject, self.subject) {
            self.add_plain_result(&mut finding.fault);
            return Some(finding);
        }
        self.add_source_line(&mut finding.fault);
        (self.announce)("looking for a known mistake");
        let opinion = self.examine(&finding.fault, &[]);
        Some(Finding { diagnosis: opinion.certain, likely: opinion.likely, ..finding })
    }

    /// Text without a shape cannot be shrunk, but the problem's own tests may hold a shorter failure.
    fn shortest(&self, checker: Checker, mut best: Fault, effort: Effort) -> Fault {
        const MOST_TRIES: u64 = 1000;
        let (Some(supply), deadline) = (self.supply, self.deadline(effort.search_time)) else { return best };
        let mut cases = (0..MOST_TRIES)
            .take_while(|_| !deadline.has_passed())
            .map_while(|index| supply.case(index))
            .flatten();
        while best.case.input.is_none() {
            let shorter = cases.by_ref().filter(|case| case.text.len() < best.case.text.len());
            match (Checker { jobs: 1, ..checker })
                .sweep(shorter, deadline, &|fault| fault.failure.is_same_kind(&best.failure))
                .fault
            {
                Some(fault) => best = fault,
                None => break,
            }
        }
        best
    }

    fn add_plain_result(&self, fault: &mut Fault) {
        fault.failure.detail += match self.checker(self.subject).confirming().check(fault.case.clone()) {
            Check::Pass => "; the plain build answers right, by luck",
            Check::Fault(_) => "; the plain build fails too",
            Check::Unusable(_) => "",
        };
    }

    /// A signal names no line, but the sanitizers may.
    fn add_source_line(&self, fault: &mut Fault) {
        if fault.failure.verdict == Verdict::Crash
            && !self.deadline(None).has_passed()
            && let Some(sanitized) = (self.sanitized)()
            && let Check::Fault(seen) = self.checker(&*sanitized).confirming().check(fault.case.clone())
            && seen.failure.verdict == Verdict::Crash
        {
            fault.failure.detail =
                format!("{}; the plain build fails too: {}", seen.failure.detail, fault.failure.detail);
        }
    }
}

/// Counts up to `most`, but after the first only for as long as a user would wait.
pub(super) fn repeats_of(most: usize) -> impl Iterator<Item = usize> {
    const PATIENCE: Duration = Duration::from_millis(1500);
    let started = Instant::now();
    (0..most).take_while(move |&repeat| repeat == 0 || started.elapsed() < PATIENCE)
}

/// Runs the case in fresh processes, often enough to tell a steady fault from a flaky one.
fn confirm(checker: Checker, suspect: &Fault) -> Confirmation {
    const QUICK_REPEATS: usize = 12;
    let is_small = suspect.case.text.len() <= SMALL_BYTES;
    let run = |checker: Checker| match checker.check(suspect.case.clone()) {
        Check::Pass => Some(None),
        Check::Fault(fault) => Some(Some(fault)),
        Check::Unusable(_) => None,
    };
    // What a crash had printed up to then is chance.
    let gist = |fault: &Option<Fault>| {
        let failure = &fault.as_ref()?.failure;
        Some((
            failure.verdict,
            if failure.verdict == Verdict::WrongAnswer { failure.printed.clone() } else { String::new() },
        ))
    };
    let Some(first) = run(checker.confirming()) else { return Confirmation::Gone };
    if is_at_a_limit(suspect) || first.as_ref().is_some_and(is_at_a_limit) {
        return first.map_or(Confirmation::Gone, Confirmation::Stands);
    }
    // Quick runs are a cheap hint that fresh ones will differ too.
    let is_steady =
        || repeats_of(QUICK_REPEATS).map_while(|_| run(checker)).all(|again| gist(&again) == gist(&first));
    let repeats = if !is_small {
        usize::from(first.is_some())
    } else if is_steady() {
        1
    } else {
        QUICK_REPEATS
    };
    let differing = repeats_of(repeats)
        .map_while(|_| run(checker.confirming()))
        .find(|again| gist(again) != gist(&first));
    match (first, differing) {
        (Some(fault), None) => Confirmation::Stands(fault),
        (None, None) if checker.subject.give_up_shortcuts() | checker.puzzle.oracle.give_up_shortcuts() => {
            Confirmation::Gone
        }
        (None, None) => flaky(suspect.clone(), None),
        (Some(fault), Some(other)) => flaky(fault, other),
        (None, Some(other)) => flaky(other.unwrap_or(suspect.clone()), None),
    }
}

fn flaky(fault: Fault, other: Option<Fault>) -> Confirmation {
    let tell = |failure: &Failure| match failure.verdict {
        Verdict::WrongAnswer => format!("printed {}", failure.printed.chars().take(40).collect::<String>()),
        _ => format!("failed ({})", failure.detail),
    };
    let other = other.map_or("was right".into(), |other| tell(&other.failure));
    let detail = format!("on the same input, one run {} and another {other}", tell(&fault.failure));
    Confirmation::Flaky(Fault {
        failure: Failure { verdict: Verdict::Flaky, detail, ..fault.failure },
        ..fault
    })
}
