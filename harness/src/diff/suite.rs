//! A user's closures as a suite. Their history is the calls that one process has seen.

use std::ops::Range;
use std::sync::Mutex;

use super::comparison::{Checking, Comparison};
use super::report::quote;
use crate::check::{Deadline, Failure, RunMode};
use crate::history::{
    Feed, History, HistoryFault, HistoryShrinker, Judgement, Needs, Outline, Replay, Suite, Watch,
};
use crate::search::{Effort, Minimal};

/// The most inputs of a history that are shown, or shrunk one by one.
const MOST_INPUTS: usize = 8;

impl<C: Comparison> Suite for C {
    fn solver_names(&self) -> Vec<String> {
        self.names()
    }

    fn judge(&self, history: &History, solvers: Range<usize>, _: RunMode, watch: &Watch) -> Judgement {
        judge(self, history, &Checking { solvers, ..Checking::under(watch) })
    }

    fn may_keep_state(&self) -> bool {
        true
    }

    fn relatives(&self, _: &History) -> Option<History> {
        None
    }

    fn isolate(&self, fault: HistoryFault, replay: Replay, deadline: Deadline) -> HistoryFault {
        isolate(fault, replay, Effort::of_edits(deadline))
    }

    fn shrink(&self, fault: HistoryFault, replay: Replay, effort: Effort, _: usize) -> HistoryFault {
        shrink(self, fault, replay, effort)
    }

    fn outline(&self, history: &History) -> Outline {
        outline(self, history)
    }

    fn tell(&self, fault: &HistoryFault) -> String {
        tell(self, fault, ", on")
    }

    fn show(&self, history: &History, failures: &[Option<Failure>]) -> String {
        show(self, history, failures)
    }
}

fn judge(comparison: &dyn Comparison, history: &History, checking: &Checking) -> Judgement {
    for feed in &history.feeds {
        for _ in 0..feed.times() {
            match comparison.check(feed.text(), checking) {
                Judgement::Passed => {}
                // A search's journal has these too.
                Judgement::Excluded(_) if !history.is_single() => {}
                other => return other,
            }
        }
    }
    Judgement::Passed
}

fn complexity(history: &History) -> Vec<i64> {
    let calls: usize = history.feeds.iter().map(Feed::times).sum();
    vec![history.feeds.len() as i64, calls as i64, history.bytes() as i64]
}

fn isolate(fault: HistoryFault, replay: Replay, effort: Effort) -> HistoryFault {
    let mut shrinker = HistoryShrinker { complexity: &complexity, replay, effort, best: fault };
    // Where only the number of calls matters, dropping them one by one would take long and gain nothing.
    let feeds = shrinker.best.history.feeds.clone();
    if let [first, .., last] = &feeds[..] {
        let calls = feeds.iter().map(Feed::times).sum();
        let shortest = feeds.iter().min_by_key(|feed| feed.text().len()).unwrap_or(first);
        shrinker.offer(History::new([shortest.clone().repeated(calls), last.clone()]));
        shrinker.offer(History::new([last.clone().repeated(calls)]));
    }
    shrinker.drop_feeds();
    for index in 0..shrinker.best.history.feeds.len() {
        shrinker.drop_repeats(index);
    }
    shrinker.best
}

fn shrink(
    comparison: &dyn Comparison,
    mut fault: HistoryFault,
    replay: Replay,
    effort: Effort,
) -> HistoryFault {
    loop {
        fault = isolate(fault, replay, effort);
        let before = fault.history.clone();
        for index in (0..before.feeds.len()).rev().take(MOST_INPUTS) {
            // Each input that is left gets an equal share, and so does the next round.
            let share = if before.is_single() { 1.0 } else { 1.0 / (index.min(MOST_INPUTS) + 2) as f64 };
            let effort = Effort { deadline: effort.deadline.share(share), ..effort };
            fault = shrink_feed(comparison, fault, index, replay, effort);
        }
        if before.is_single() {
            return fault;
        }
        if fault.history == before {
            fault.minimal = if effort.deadline.has_passed() { Minimal::Unfinished } else { Minimal::Local };
            return fault;
        }
    }
}

fn shrink_feed(
    comparison: &dyn Comparison,
    fault: HistoryFault,
    index: usize,
    replay: Replay,
    effort: Effort,
) -> HistoryFault {
    let feed = &fault.history.feeds[index];
    let with = |bytes: &[u8]| fault.history.with_feed(index, Feed::whole(bytes).repeated(feed.times()));
    let inputs = comparison.inputs();
    let present = Mutex::new(inputs.outline(feed.text()));
    let check = |bytes: &[u8]| {
        let failure = replay(&with(bytes))?;
        if !effort.may_jump && failure.may_shrink_to(&fault.failure) {
            let mut present = present.lock().expect("no panic while locked");
            let edited = inputs.outline(bytes);
            if present.is_far_from(&edited) {
                return None;
            }
            *present = edited;
        }
        Some(failure)
    };
    let (bytes, failure, minimal) = inputs.shrink(feed.text(), fault.failure.clone(), &check, effort);
    HistoryFault { history: with(&bytes), failure, minimal }
}

fn outline(comparison: &dyn Comparison, history: &History) -> Outline {
    let mut outline = comparison.inputs().outline(history.last_text());
    outline.complexity.insert(0, history.feeds.len() as i64);
    if !history.is_single() {
        outline.needs = Needs::EarlierInput;
    }
    outline
}

/// Each input under a heading, of which the first follows a sentence.
fn inputs(comparison: &dyn Comparison, history: &History) -> String {
    let inputs = comparison.inputs();
    let mut told = String::new();
    let left_out = history.feeds.len().saturating_sub(MOST_INPUTS);
    if left_out > 0 {
        told += &format!("{left_out} calls, and then\n");
    }
    for (feed, number) in history.feeds.iter().zip(1..).skip(left_out) {
        match feed.times() {
            _ if history.is_single() => {}
            1 => told += &format!("input {number}:\n"),
            times => told += &format!("input {number}, {times} times:\n"),
        }
        told += &quote(&inputs.text(feed.text()));
    }
    if let Some(last) = history.feeds.last() {
        let named = inputs.named_values(last.text());
        if !named.is_empty() {
            told += &format!("which has:\n{}", quote(&named));
        }
    }
    told
}

/// `which` stands between the failure and its inputs.
pub(super) fn tell(comparison: &dyn Comparison, fault: &HistoryFault, which: &str) -> String {
    let HistoryFault { history, failure, .. } = fault;
    let mut told = format!("{}{which}:\n{}{}", failure.detail, inputs(comparison, history), failure.printed);
    if !history.is_single() {
        told += "It takes these calls in one process, so something is kept from one call to the next.\n";
    }
    told
}

fn show(comparison: &dyn Comparison, history: &History, failures: &[Option<Failure>]) -> String {
    let mut shown = format!("input:\n{}", inputs(comparison, history));
    if comparison.has_reference()
        && let Some(last) = history.feeds.last()
        && let Ok(answer) = comparison.answer(last.text())
    {
        shown += &format!("answer:\n{}", quote(&answer));
    }
    for (name, failure) in comparison.names().iter().zip(failures) {
        shown += &match failure {
            None => format!("\n{name} is right.\n"),
            Some(failure) => format!("\n{}.  <- wrong\n{}", failure.detail, failure.printed),
        };
    }
    shown
}
