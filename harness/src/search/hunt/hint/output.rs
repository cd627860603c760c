//! Hints from how the wrong output relates to the right one.

use std::collections::HashSet;

use super::lab::{Lab, Trial};
use crate::check::{Failure, Fault, Verdict};

const SURVEYED: usize = 240;
const FEWEST_WITNESSES: usize = 12;

/// With fewer different right answers among the witnesses, a relation between numbers may be chance.
const FEWEST_ANSWERS: usize = 5;

const NO_ANSWER: &str = "-1";

/// A way in which a right answer becomes a wrong output.
#[derive(Clone, Copy)]
enum Misprint<'a> {
    Wrapped { bits: u32 },
    InPlaceOfNoAnswer(&'a str),
    OffBy(i128),
    AmongOtherLines,
}

pub(super) fn misprint(lab: &mut Lab, fault: &Fault) -> Option<String> {
    let first_wrong = words(&fault.expected, &fault.failure.printed)
        .and_then(|mut words| words.find(|(one, other)| one != other));
    let candidates = [32, 16, 8].map(|bits| Misprint::Wrapped { bits }).into_iter().chain([
        Misprint::InPlaceOfNoAnswer(first_wrong.unwrap_or_default().1),
        Misprint::OffBy(1),
        Misprint::OffBy(-1),
        Misprint::AmongOtherLines,
    ]);
    candidates.filter(|misprint| misprint.predicts(&fault.expected, Some(&fault.failure))).find_map(
        |misprint| {
            let trials =
                lab.survey(SURVEYED, |_, trial| misprint.predicts(&trial.expected, trial.failure.as_ref()))?;
            let witnesses: Vec<_> = trials.iter().filter(|trial| trial.failure.is_some()).collect();
            misprint.is_borne_out(&witnesses).then(|| misprint.tell(witnesses.len()))
        },
    )
}

/// The words of both texts in pairs, if they are equally many.
fn words<'a>(expected: &'a str, got: &'a str) -> Option<impl Iterator<Item = (&'a str, &'a str)>> {
    // A function's result is JSON.
    let split = |text: &'a str| {
        text.split(|c: char| c.is_whitespace() || "[],".contains(c)).filter(|word| !word.is_empty())
    };
    (split(expected).count() == split(got).count()).then(|| split(expected).zip(split(got)))
}

impl Misprint<'_> {
    /// Whether a run with this result is what a program with this misprint, and no other bug, would make.
    fn predicts(self, expected: &str, failure: Option<&Failure>) -> bool {
        let got = match failure {
            None => expected,
            Some(Failure { verdict: Verdict::WrongAnswer | Verdict::BadOutput, printed, .. }) => printed,
            Some(_) => return false,
        };
        // Leading zeros and a plus sign belong to a format, and not to a value.
        let number =
            |word: &str| word.parse::<i64>().ok().filter(|value| value.to_string() == word).map(i128::from);
        let each_word = |fits: &dyn Fn(&str, &str) -> bool| {
            let Some(words) = words(expected, got).map(Vec::from_iter) else { return false };
            // With the same words, the fault lies in what is between them.
            let differs = words.iter().any(|(right, printed)| right != printed);
            differs == failure.is_some() && words.iter().all(|(right, printed)| fits(right, printed))
        };
        match self {
            Self::Wrapped { bits } => each_word(&|right, printed| {
                let is_wrapped = |(right, printed): (i128, i128)| {
                    (right - printed) % (1 << bits) == 0 && (-1 << (bits - 1)..1 << bits).contains(&printed)
                };
                right == printed || number(right).zip(number(printed)).is_some_and(is_wrapped)
            }),
            Self::InPlaceOfNoAnswer(constant) => {
                each_word(&|right, printed| printed == if right == NO_ANSWER { constant } else { right })
            }
            Self::OffBy(step) => each_word(&|right, printed| {
                // Programs mostly print -1 and 0 in a branch of their own, so these may be right.
                let is_special = right == printed && [NO_ANSWER, "0"].contains(&right);
                is_special || number(right).is_some_and(|right| Some(right + step) == number(printed))
            }),
            Self::AmongOtherLines => {
                let mut lines = got.lines().map(str::trim);
                let has_more = failure.is_none() || got.lines().count() > expected.lines().count();
                has_more
                    && !expected.is_empty()
                    && expected.lines().all(|right| lines.any(|line| line == right.trim()))
            }
        }
    }

    fn is_borne_out(self, witnesses: &[&Trial]) -> bool {
        let answers: HashSet<_> = witnesses.iter().map(|trial| &trial.expected).collect();
        let is_about_numbers = matches!(self, Self::Wrapped { .. } | Self::OffBy(_));
        witnesses.len() >= FEWEST_WITNESSES && (!is_about_numbers || answers.len() >= FEWEST_ANSWERS)
    }

    fn tell(self, witnesses: usize) -> String {
        let seen = format!("On all {witnesses} further inputs that it got wrong,");
        match self {
            Self::Wrapped { bits } => {
                format!(
                    "{seen} it printed the right answer wrapped to {bits} bits. That is an integer overflow."
                )
            }
            Self::InPlaceOfNoAnswer(constant) => {
                format!("{seen} it printed {constant} where -1 is expected, and it never printed -1.")
            }
            Self::OffBy(step) => format!(
                "It is off by one. It printed 1 {} than the right answer on {witnesses} further inputs, \
                 and was right on none whose answer is not 0 or -1.",
                if step > 0 { "more" } else { "less" }
            ),
            Self::AmongOtherLines => format!(
                "{seen} it printed the right answer among other lines. \
                 It may print debug output, go on after answering, or list too much."
            ),
        }
    }
}
