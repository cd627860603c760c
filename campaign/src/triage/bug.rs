//! Sorts a campaign's shrunk failures into bugs.
//!
//! Only a fix can prove that two failures have one cause. What there is to go by is their symptoms, and what shrinking
//! has left of their inputs. Whatever hid behind a bug shows once it is fixed.

use std::collections::BTreeSet;

use gridiff_harness::check::{Failure, Signature, Verdict};
use gridiff_harness::history;
use gridiff_harness::worker::Sighting;
use serde::{Deserialize, Serialize};

/// What a history that has been shrunk still needs in order to fail, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Needs {
    #[serde(rename = "grid")]
    Input,
    BadText,
    Cut,
    EarlierInput,
    Sanitizer,
}

/// [`history::Telltale`], as results store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Telltale {
    SymptomOrInput,
    Symptom,
    #[default]
    SymptomAndInput,
}

/// How a `Diff`'s solvers fail, and on what kind of input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Symptom {
    #[serde(rename = "puzzle")]
    pub(super) diff: String,
    pub(super) needs: Needs,
    /// Whether a parser is wrong about what is valid.
    is_misparse: bool,
    /// A panic's place, the promise that a parser breaks, or the closure that is wrong.
    pub(super) signature: String,
    #[serde(default)]
    is_panic: bool,
    #[serde(default)]
    size: usize,
    #[serde(default)]
    marks: BTreeSet<String>,
    #[serde(default)]
    telltale: Telltale,
}

/// The signature of a solver that hangs or eats all memory. Which limit it meets first is chance.
const RUNAWAY: &str = "runaway";

/// A failure's signature as results store it.
fn stored_signature(failure: &Failure) -> String {
    match &failure.signature {
        _ if failure.verdict.is_at_a_limit() => RUNAWAY.into(),
        Signature::None | Signature::Marginal | Signature::Unparsed => String::new(),
        Signature::StackOverflow => "stack overflow".into(),
        Signature::Panic(text) | Signature::Named(text) => text.clone(),
        Signature::Signal(signal) => format!("signal {signal}"),
        Signature::Status(status) => format!("status {status}"),
        Signature::BadAccess => "sanitizer".into(),
    }
}

impl Symptom {
    pub(super) fn of(diff: &str, Sighting { fault, outline, .. }: &Sighting) -> Self {
        let failure = &fault.failure;
        Self {
            diff: diff.into(),
            needs: match outline.needs {
                _ if failure.signature == Signature::BadAccess => Needs::Sanitizer,
                history::Needs::Input => Needs::Input,
                history::Needs::BadText => Needs::BadText,
                history::Needs::Cut => Needs::Cut,
                history::Needs::EarlierInput => Needs::EarlierInput,
            },
            is_misparse: failure.verdict == Verdict::BadOutput,
            signature: stored_signature(failure),
            is_panic: matches!(failure.signature, Signature::Panic(_)),
            size: outline.size,
            marks: outline.marks.0.clone(),
            telltale: match outline.telltale {
                history::Telltale::SymptomOrInput => Telltale::SymptomOrInput,
                history::Telltale::Symptom => Telltale::Symptom,
                history::Telltale::SymptomAndInput => Telltale::SymptomAndInput,
            },
        }
    }

    pub(super) fn needs_sanitizer(&self) -> bool {
        self.needs == Needs::Sanitizer
    }

    /// Whether shrinking cannot tell the two apart, and so may lead from one to the other.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
        self.diff == other.diff && self.signature == other.signature
    }

    /// Whether its input may tell it from a bug with the same symptom.
    pub(super) fn is_told_by_input(&self) -> bool {
        self.telltale == Telltale::SymptomOrInput && self.needs == Needs::Input && !self.is_panic
    }

    fn has_size_of(&self, other: &Self) -> bool {
        self.size.max(other.size) <= 2 * self.size.min(other.size) + 1
    }

    pub(super) fn may_be_bug_of(&self, other: &Self) -> bool {
        // The same panic or the same broken promise lies in code that the two share.
        if self.diff != other.diff {
            let is_same_misparse = self.is_misparse && self.needs == other.needs;
            return self.telltale == Telltale::SymptomAndInput
                && self.signature == other.signature
                && (self.is_panic || is_same_misparse);
        }
        if self.telltale == Telltale::SymptomAndInput {
            return self.may_be_bug_of_back_ends(other);
        }
        // Where only their order matters, numbers may shrink to either side of 0.
        let is_excused = |mark: &String| mark == history::Marks::NEGATIVE && self.size == other.size;
        let is_same_input =
            self.has_size_of(other) && self.marks.symmetric_difference(&other.marks).all(is_excused);
        self.signature == other.signature
            && self.needs == other.needs
            && (is_same_input || !self.is_told_by_input())
    }

    fn may_be_bug_of_back_ends(&self, other: &Self) -> bool {
        if self.needs_sanitizer() != other.needs_sanitizer() {
            return false;
        }
        if self.is_misparse || other.is_misparse {
            return self.needs == other.needs || self.is_misparse == other.is_misparse;
        }
        // Shrinking leaves a grid the tiles that its bug needs, and perhaps some more.
        let has_like_tiles = self.marks.is_subset(&other.marks) || other.marks.is_subset(&self.marks);
        // What an earlier input has left behind can go wrong in any way, on any grid.
        let is_left_over = self.needs == Needs::EarlierInput && other.needs == Needs::EarlierInput;
        self.signature == other.signature || is_left_over || self.has_size_of(other) && has_like_tiles
    }
}

/// The items, sorted into bugs. Two that may each be the bug of a third are one.
pub(super) fn group<T>(items: Vec<T>, symptom: impl Fn(&T) -> &Symptom) -> Vec<Vec<T>> {
    let mut bugs: Vec<Vec<T>> = Vec::new();
    for item in items {
        let related =
            bugs.extract_if(.., |bug| bug.iter().any(|other| symptom(other).may_be_bug_of(symptom(&item))));
        let mut bug: Vec<_> = related.flatten().collect();
        bug.push(item);
        bugs.push(bug);
    }
    bugs
}

#[cfg(test)]
mod tests {
    use super::Needs::*;
    use super::*;

    fn symptom(diff: &str, needs: Needs, signature: &str) -> Symptom {
        Symptom {
            diff: diff.into(),
            needs,
            is_misparse: signature == "refuses",
            signature: signature.into(),
            is_panic: signature.ends_with(":1"),
            size: 5,
            marks: BTreeSet::new(),
            telltale: Telltale::SymptomAndInput,
        }
    }

    fn bugs(symptoms: &[(&str, Needs, &str)]) -> usize {
        let symptoms = symptoms.iter().map(|&(diff, needs, signature)| symptom(diff, needs, signature));
        group(symptoms.collect(), |symptom| symptom).len()
    }

    #[test]
    fn the_many_symptoms_of_one_bug_are_one() {
        assert_eq!(
            bugs(&[("dream", Input, ""), ("dream", EarlierInput, "walk.rs:9:1"), ("dream", Input, RUNAWAY)]),
            1
        );
        assert_eq!(bugs(&[("dream", Cut, "refuses"), ("dream", Input, ""), ("dream", Input, "refuses")]), 1);
        assert_eq!(bugs(&[("dream", Cut, "refuses"), ("keys", Cut, "refuses"), ("wall", Cut, "refuses")]), 1);
        assert_eq!(bugs(&[("keys", Input, "sheet.rs:9:1"), ("wall", Cut, "sheet.rs:9:1")]), 1);
    }

    #[test]
    fn unrelated_symptoms_are_bugs_of_their_own() {
        assert_eq!(
            bugs(&[("dream", Input, ""), ("dream", Cut, "refuses"), ("dream", Sanitizer, "sanitizer")]),
            3
        );
        assert_eq!(
            bugs(&[
                ("dream", Input, ""),
                ("wall", Input, ""),
                ("keys", Input, RUNAWAY),
                ("marbles", Input, RUNAWAY)
            ]),
            4
        );
    }

    #[test]
    fn what_tells_two_bugs_apart_depends_on_the_inputs() {
        use Telltale::*;
        for (telltale, [by_symptom, by_input]) in
            [(SymptomOrInput, [true, true]), (Symptom, [true, false]), (SymptomAndInput, [false, false])]
        {
            let one = super::Symptom { telltale, ..symptom("own", Input, "fast") };
            let panic = super::Symptom { telltale, ..symptom("own", Input, "lib.rs:9:1") };
            assert_eq!(one.may_be_bug_of(&panic), !by_symptom);
            assert_eq!(one.may_be_bug_of(&super::Symptom { size: 65, ..one.clone() }), !by_input);
            assert_eq!(
                one.may_be_bug_of(&super::Symptom { marks: ["13".into()].into(), ..one.clone() }),
                !by_input
            );
            assert!(one.may_be_bug_of(&super::Symptom { size: 7, ..one.clone() }));
            assert!(!one.may_be_bug_of(&super::Symptom { size: 65, ..panic }));
        }
    }
}
