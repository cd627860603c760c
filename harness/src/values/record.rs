//! The choices that a generator has made, and what it made of them.

use std::ops::Range;

use super::integer::Interval;
use super::letter;
use crate::history::Marks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Whether a list has another element.
    More,
    /// Which of several forms a value takes.
    Variant,
    /// An index into an alphabet.
    Symbol,
    Letter,
    Number(Interval),
    /// A byte for `Arbitrary`, which may stand for anything.
    Byte,
}

impl Kind {
    /// Whether such a choice can change without changing what the later ones stand for.
    pub(super) fn is_value(self) -> bool {
        !matches!(self, Self::More | Self::Variant)
    }
}

/// The choices of one value that was drawn by its type.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) type_name: &'static str,
    pub(super) choices: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct List {
    /// That of its elements.
    pub(super) type_name: &'static str,
    /// Where each element starts, with its [`Kind::More`], and last where the list is told to end.
    pub(super) starts: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(super) choices: Vec<u128>,
    pub(super) kinds: Vec<Kind>,
    /// These two are in the order in which they begin.
    pub(super) parts: Vec<Part>,
    pub(super) lists: Vec<List>,
    /// The elements of all lists.
    pub(crate) size: usize,
}

impl List {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The choices of these elements.
    pub(super) fn choices(&self, elements: Range<usize>) -> Range<usize> {
        self.starts[elements.start]..self.starts[elements.end]
    }
}

/// Takes a choice off the bytes: seven bits from each, the lowest first, while its top bit is set. So a stored
/// choice means the same after its range has been widened. Missing bytes count as 0.
#[inline]
pub(super) fn take_choice(bytes: &mut &[u8]) -> u128 {
    let mut choice = 0;
    let mut shift = 0;
    while let Some(&byte) = bytes.split_off_first() {
        choice |= u128::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 || shift >= u128::BITS {
            break;
        }
    }
    choice
}

impl Record {
    pub(super) fn is_raw(&self) -> bool {
        self.kinds.first() == Some(&Kind::Byte)
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.bytes_of(&self.choices)
    }

    /// The bytes for an edit of its choices.
    pub(super) fn bytes_of(&self, choices: &[u128]) -> Vec<u8> {
        let is_raw = self.is_raw();
        let mut bytes = Vec::with_capacity(choices.len());
        for &choice in choices {
            let mut rest = choice;
            while rest >= 0x80 && !is_raw {
                bytes.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            bytes.push(rest as u8);
        }
        bytes
    }

    /// Its choices, with these in place of that range.
    pub(super) fn spliced(&self, range: Range<usize>, new: &[u128]) -> Vec<u128> {
        [&self.choices[..range.start], new, &self.choices[range.end..]].concat()
    }

    /// The choices of the innermost element or part that has this one.
    pub(super) fn around(&self, index: usize) -> Range<usize> {
        let mut innermost = 0..self.choices.len();
        let elements = self.lists.iter().flat_map(|list| list.starts.windows(2).map(|ends| ends[0]..ends[1]));
        for range in elements.chain(self.parts.iter().map(|part| part.choices.clone())) {
            if range.contains(&index) && range.len() < innermost.len() {
                innermost = range;
            }
        }
        innermost
    }

    /// Fewer elements, fewer choices, and then lower ones. Among raw bytes the last counts most, as in a number.
    pub(super) fn is_simpler_than(&self, other: &Self) -> bool {
        let by_length = (self.size, self.choices.len()).cmp(&(other.size, other.choices.len()));
        let by_choices = || match self.is_raw() {
            true => self.choices.iter().rev().cmp(other.choices.iter().rev()),
            false => self.choices.cmp(&other.choices),
        };
        by_length.then_with(by_choices).is_lt()
    }

    /// Much the same order, for values of different generators too.
    pub(crate) fn complexity(&self) -> impl Iterator<Item = i64> {
        let choices = self.choices.iter().map(|&choice| choice.try_into().unwrap_or(i64::MAX));
        [self.size as i64, self.choices.len() as i64].into_iter().chain(choices)
    }

    pub(crate) fn add_marks(&self, marks: &mut Marks) {
        /// Any bug may need this many symbols that differ.
        const PLAIN_SYMBOLS: u128 = 3;
        for (&choice, kind) in self.choices.iter().zip(&self.kinds) {
            match *kind {
                Kind::Variant if choice > 0 => marks.add_kind(format!("variant {choice}")),
                Kind::Symbol if choice >= PLAIN_SYMBOLS => marks.add_kind(format!("symbol {choice}")),
                Kind::Letter if choice >= PLAIN_SYMBOLS => match letter::of_choice(choice) {
                    letter if letter.is_ascii() => marks.add_kind(letter),
                    _ => marks.add_kind("beyond ASCII"),
                },
                Kind::Number(interval) => {
                    let simplest = interval.number(0);
                    marks.add_number(interval.number(choice).wrapping_sub(simplest), self.size);
                }
                _ => {}
            }
        }
    }
}
