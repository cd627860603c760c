//! Hints from how the wrong output relates to the right one.

use std::collections::HashSet;

use super::lab::{Lab, Probe};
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
    let expected = fault.expected.as_ref()?;
    let pairs = word_pairs(expected, &fault.failure.printed).unwrap_or_default();
    let first_wrong = pairs.iter().find(|(right, printed)| right != printed).map(|&(_, printed)| printed);
    let candidates = [
        Misprint::Wrapped { bits: 32 },
        Misprint::Wrapped { bits: 16 },
        Misprint::Wrapped { bits: 8 },
        Misprint::InPlaceOfNoAnswer(first_wrong.unwrap_or_default()),
        Misprint::OffBy(1),
        Misprint::OffBy(-1),
        Misprint::AmongOtherLines,
    ];
    for misprint in candidates {
        if !misprint.predicts(expected, Some(&fault.failure)) {
            continue;
        }
        let witnesses =
            lab.survey(SURVEYED, &|_, probe| misprint.predicts(&probe.expected, probe.failure.as_ref()));
        if let Some(witnesses) = witnesses
            && misprint.is_borne_out(&witnesses)
        {
            return Some(misprint.tell(witnesses.len()));
        }
    }
    None
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // A function's result is JSON.
    text.split(|c: char| c.is_whitespace() || "[],".contains(c)).filter(|word| !word.is_empty())
}

/// The words of both texts in pairs, if they are equally many.
fn word_pairs<'a>(expected: &'a str, got: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    if words(expected).count() != words(got).count() {
        return None;
    }
    Some(words(expected).zip(words(got)).collect())
}

/// Leading zeros and a plus sign belong to a format, and not to a value.
fn number(word: &str) -> Option<i128> {
    word.parse::<i64>().ok().filter(|value| value.to_string() == word).map(i128::from)
}

/// Whether the printed word is the right one, as a signed or an unsigned integer of that width would hold it.
fn is_wrapped(right: &str, printed: &str, bits: u32) -> bool {
    if right == printed {
        return true;
    }
    let (Some(right), Some(printed)) = (number(right), number(printed)) else { return false };
    let modulus = 1 << bits;
    (right - printed) % modulus == 0 && (-modulus / 2..modulus).contains(&printed)
}

fn is_off_by(right: &str, printed: &str, step: i128) -> bool {
    // Programs mostly print -1 and 0 in a branch of their own, so these may be right.
    let is_special = right == printed && [NO_ANSWER, "0"].contains(&right);
    is_special || number(right).is_some_and(|right| Some(right + step) == number(printed))
}

/// Whether the output has all the expected lines, in their order.
fn has_all_lines(expected: &str, got: &str) -> bool {
    let mut lines = got.lines().map(str::trim);
    !expected.is_empty() && expected.lines().all(|right| lines.any(|line| line == right.trim()))
}

impl Misprint<'_> {
    /// Whether a run with this result is what a program with this misprint, and no other bug, would make.
    fn predicts(self, expected: &str, failure: Option<&Failure>) -> bool {
        let got = match failure {
            None => expected,
            Some(Failure { verdict: Verdict::WrongAnswer | Verdict::BadOutput, printed, .. }) => printed,
            Some(_) => return false,
        };
        let each_word = |fits: &dyn Fn(&str, &str) -> bool| {
            let Some(pairs) = word_pairs(expected, got) else { return false };
            // With the same words, the fault lies in what is between them.
            let differs = pairs.iter().any(|(right, printed)| right != printed);
            differs == failure.is_some() && pairs.iter().all(|(right, printed)| fits(right, printed))
        };
        match self {
            Self::Wrapped { bits } => each_word(&|right, printed| is_wrapped(right, printed, bits)),
            Self::InPlaceOfNoAnswer(constant) => each_word(&|right, printed| {
                if right == NO_ANSWER { printed == constant } else { printed == right }
            }),
            Self::OffBy(step) => each_word(&|right, printed| is_off_by(right, printed, step)),
            Self::AmongOtherLines => {
                let has_more = failure.is_none() || got.lines().count() > expected.lines().count();
                has_more && has_all_lines(expected, got)
            }
        }
    }

    fn is_borne_out(self, witnesses: &[Probe]) -> bool {
        let answers: HashSet<_> = witnesses.iter().map(|probe| &probe.expected).collect();
        let fewest_answers = match self {
            Self::Wrapped { .. } | Self::OffBy(_) => FEWEST_ANSWERS,
            Self::InPlaceOfNoAnswer(_) | Self::AmongOtherLines => 1,
        };
        witnesses.len() >= FEWEST_WITNESSES && answers.len() >= fewest_answers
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
