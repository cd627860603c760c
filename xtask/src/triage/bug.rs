//! Sorts a campaign's shrunk failures into bugs.
//!
//! Only a fix can prove that two failures have one cause. A bug seldom keeps to one symptom, though: an index
//! that is off gives a wrong answer here and a panic there. So failures count as one bug unless there is a
//! reason to think otherwise, and whatever hid behind a bug shows once it is fixed.

use gridiff_harness::check::{Failure, Signature, Verdict};
use gridiff_puzzles::histories::{History, SolverSet};
use serde::{Deserialize, Serialize};

/// What a history that has been shrunk still needs in order to fail, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Needs {
    /// No more than a valid grid.
    Grid,
    BadText,
    Cut,
    EarlierInput,
    Sanitizer,
}

/// How a puzzle's solvers fail.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Symptom {
    puzzle: String,
    pub(super) needs: Needs,
    /// Whether a parser is wrong about what is valid.
    is_misparse: bool,
    /// A panic's place, or the promise that a parser breaks. Empty for a wrong answer.
    pub(super) signature: String,
    #[serde(default)]
    is_panic: bool,
}

/// The signature of a solver that hangs or eats all memory. Which limit it meets first is chance.
const RUNAWAY: &str = "runaway";
const SANITIZER: &str = "sanitizer";

/// A failure's signature as results store it.
fn stored_signature(failure: &Failure) -> String {
    match &failure.signature {
        _ if failure.verdict.is_at_a_limit() => RUNAWAY.into(),
        Signature::None | Signature::Marginal => String::new(),
        Signature::StackOverflow => "stack overflow".into(),
        Signature::Panic(text) | Signature::Named(text) => text.clone(),
        Signature::Signal(signal) => format!("signal {signal}"),
        Signature::Status(status) => format!("status {status}"),
        Signature::BadAccess => SANITIZER.into(),
    }
}

impl Symptom {
    pub(super) fn of(set: &SolverSet, history: &History, failure: &Failure) -> Self {
        let needs = match &history.feeds[..] {
            _ if failure.signature == Signature::BadAccess => Needs::Sanitizer,
            [feed] if feed.times() > 1 => Needs::EarlierInput,
            [feed] if !feed.cuts().is_empty() => Needs::Cut,
            [feed] if !set.is_clean(feed) => Needs::BadText,
            [_] => Needs::Grid,
            _ => Needs::EarlierInput,
        };
        Self {
            puzzle: set.builtin.name.into(),
            needs,
            is_misparse: failure.verdict == Verdict::BadOutput,
            signature: stored_signature(failure),
            is_panic: matches!(failure.signature, Signature::Panic(_)),
        }
    }

    pub(super) fn needs_sanitizer(&self) -> bool {
        self.needs == Needs::Sanitizer
    }

    /// Within a puzzle, two symptoms are two bugs if they differ both in what they need and in whether a parser
    /// misjudges text, or if only one needs the sanitizer. Across puzzles, they are one bug in shared code if
    /// they are the same panic or the same broken promise.
    pub(super) fn may_be_bug_of(&self, other: &Self) -> bool {
        if self.puzzle == other.puzzle {
            let is_alike =
                self.is_misparse == other.is_misparse && self.needs_sanitizer() == other.needs_sanitizer();
            return self.needs == other.needs || is_alike;
        }
        self.signature == other.signature && (self.is_panic || self.is_misparse && self.needs == other.needs)
    }
}

/// The items, sorted into bugs. Two that may each be the bug of a third are one.
pub(super) fn group<T>(items: Vec<T>, symptom: impl Fn(&T) -> Symptom) -> Vec<Vec<T>> {
    let mut bugs: Vec<Vec<T>> = Vec::new();
    for item in items {
        let own = symptom(&item);
        let related = bugs.extract_if(.., |bug| bug.iter().any(|other| symptom(other).may_be_bug_of(&own)));
        let bug = related.flatten().chain([item]).collect();
        bugs.push(bug);
    }
    bugs
}

#[cfg(test)]
mod tests {
    use super::Needs::*;
    use super::*;

    fn bugs(symptoms: &[(&str, Needs, &str)]) -> usize {
        let symptom = |&(puzzle, needs, signature): &(&str, Needs, &str)| Symptom {
            puzzle: puzzle.into(),
            needs,
            is_misparse: ["accepts", "refuses"].contains(&signature),
            signature: signature.into(),
            is_panic: signature.ends_with(":1"),
        };
        group(symptoms.to_vec(), symptom).len()
    }

    #[test]
    fn the_many_symptoms_of_one_bug_are_one() {
        assert_eq!(
            bugs(&[("dream", Grid, ""), ("dream", EarlierInput, "walk.rs:9:1"), ("dream", Grid, RUNAWAY)]),
            1
        );
        assert_eq!(bugs(&[("dream", Cut, "refuses"), ("dream", Grid, ""), ("dream", Grid, "refuses")]), 1);
        assert_eq!(bugs(&[("dream", Cut, "refuses"), ("keys", Cut, "refuses"), ("wall", Cut, "refuses")]), 1);
        assert_eq!(bugs(&[("keys", Grid, "sheet.rs:9:1"), ("wall", Cut, "sheet.rs:9:1")]), 1);
    }

    #[test]
    fn unrelated_symptoms_are_bugs_of_their_own() {
        assert_eq!(
            bugs(&[("dream", Grid, ""), ("dream", Cut, "refuses"), ("dream", Sanitizer, SANITIZER)]),
            3
        );
        assert_eq!(
            bugs(&[
                ("dream", Grid, ""),
                ("wall", Grid, ""),
                ("keys", Grid, RUNAWAY),
                ("marbles", Grid, RUNAWAY)
            ]),
            4
        );
    }
}
