//! What a generator makes its choices with.

use std::any::type_name;
use std::ops::{RangeBounds, RangeInclusive};

use super::dice::Dice;
use super::integer::{Integer, Interval};
use super::letter;
use super::record::{Kind, List, Part, Record, take_choice};

/// No choices end a type whose simplest value contains itself.
const MOST_DEPTH: usize = 2000;

/// Room for so many elements is made at once, where a list's range promises them.
const MOST_RESERVED: usize = 1024;

pub(super) enum Source<'a> {
    Bytes(&'a [u8]),
    Dice(Box<Dice<'a>>),
}

/// Makes the choices from which a generator builds a value. Whatever is built from them shrinks, with no further
/// code: toward shorter lists, earlier variants and numbers nearer to zero.
///
/// ```
/// use gridiff_harness::Draw;
///
/// /// The number of vertices, and edges with weights.
/// fn graph(draw: &mut Draw) -> (usize, Vec<(usize, usize, u32)>) {
///     let n = draw.int(1..=30);
///     (n, draw.list(.., |draw| (draw.int(0..n), draw.int(0..n), draw.int(1..=100))))
/// }
/// ```
pub struct Draw<'a> {
    pub(super) source: Source<'a>,
    pub(super) record: Option<Record>,
    /// The elements of all lists so far.
    pub(super) size: usize,
    open_lists: usize,
    depth: usize,
}

/// A list that is being drawn.
struct OpenList {
    len: usize,
    least: usize,
    most: usize,
    /// Where dice decide.
    wanted: usize,
    /// Its place in the record.
    index: usize,
}

impl<'a> Draw<'a> {
    pub(super) fn new(source: Source<'a>, record: Option<Record>) -> Self {
        Self { source, record, size: 0, open_lists: 0, depth: 0 }
    }

    pub(crate) fn of_bytes(bytes: &'a [u8]) -> Self {
        Self::new(Source::Bytes(bytes), None)
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// An integer in the range.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        T::from_place(self.place(Interval::of(range)))
    }

    /// A number in the range, often a whole one or an end.
    ///
    /// # Panics
    /// If the range is empty or not finite.
    #[track_caller]
    pub fn float(&mut self, range: RangeInclusive<f64>) -> f64 {
        const STEPS: u64 = 1 << 53;
        let (least, most) = range.into_inner();
        assert!(least <= most && least.is_finite() && most.is_finite(), "floats need a finite range");
        let is_fraction = self.symbol(2) == 1;
        let whole = self.int(least.floor() as i64..=most.ceil() as i64) as f64;
        // Mirrored, so that the simplest fractions are halves and quarters.
        let fraction =
            (self.int(0..STEPS).reverse_bits() >> (STEPS - 1).leading_zeros()) as f64 / STEPS as f64;
        let number = match is_fraction {
            false => whole,
            true if least <= whole && whole + fraction <= most => whole + fraction,
            true => least * (1.0 - fraction) + most * fraction,
        };
        number.clamp(least, most)
    }

    /// Which of that many forms a value takes, from 0. Put a form that does not recurse first.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn variant(&mut self, count: usize) -> usize {
        assert!(count > 0, "there is no variant to draw");
        self.choose(count as u128 - 1, Kind::Variant) as usize
    }

    /// One of these, the simplest first.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.symbol(choices.len())].clone()
    }

    /// A list whose length is in the range.
    #[track_caller]
    pub fn list<T>(&mut self, len: impl RangeBounds<usize>, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut list = self.open_list(Interval::of(len), type_name::<T>());
        let mut items = Vec::with_capacity(list.least.min(MOST_RESERVED));
        while self.has_more(&mut list) {
            items.push(item(self));
        }
        items
    }

    /// A text of these characters, the simplest first, whose length is in the range.
    #[track_caller]
    pub fn text(&mut self, alphabet: &str, len: impl RangeBounds<usize>) -> String {
        self.text_of(alphabet, Interval::of(len))
    }

    fn text_of(&mut self, alphabet: &str, len: Interval) -> String {
        let mut letters = Vec::with_capacity(alphabet.len());
        letters.extend(alphabet.chars());
        let mut list = self.open_list(len, "letter of an alphabet");
        let mut text = String::with_capacity(list.least.min(MOST_RESERVED));
        while self.has_more(&mut list) {
            text.push(self.pick(&letters));
        }
        text
    }

    pub(super) fn letter(&mut self) -> char {
        letter::of_choice(self.choose(letter::LAST_CHOICE, Kind::Letter))
    }

    #[track_caller]
    pub(super) fn symbol(&mut self, count: usize) -> usize {
        assert!(count > 0, "there is nothing to pick from");
        self.choose(count as u128 - 1, Kind::Symbol) as usize
    }

    fn place(&mut self, interval: Interval) -> u128 {
        interval.place(self.choose(interval.last_choice(), Kind::Number(interval)))
    }

    #[inline]
    fn choose(&mut self, last: u128, kind: Kind) -> u128 {
        let choice = match &mut self.source {
            Source::Bytes(bytes) => match take_choice(bytes) {
                choice if choice <= last => choice,
                choice => choice % (last + 1),
            },
            Source::Dice(dice) => dice.roll(last, kind, self.depth),
        };
        self.note(choice, kind);
        choice
    }

    #[inline]
    pub(super) fn note(&mut self, choice: u128, kind: Kind) {
        if let Some(record) = &mut self.record {
            record.choices.push(choice);
            record.kinds.push(kind);
        }
    }

    /// Returns the part's place in the record.
    pub(super) fn open_part(&mut self, type_name: &'static str) -> usize {
        self.depth += 1;
        assert!(self.depth < MOST_DEPTH, "`{type_name}` never ends; its first variant must not contain it");
        let Some(record) = &mut self.record else { return 0 };
        let start = record.choices.len();
        record.parts.push(Part { type_name, choices: start..start });
        record.parts.len() - 1
    }

    pub(super) fn close_part(&mut self, index: usize) {
        self.depth -= 1;
        if let Some(record) = &mut self.record {
            record.parts[index].choices.end = record.choices.len();
        }
    }

    fn open_list(&mut self, len: Interval, type_name: &'static str) -> OpenList {
        let mut list =
            OpenList { len: 0, least: len.least as usize, most: len.most as usize, wanted: 0, index: 0 };
        if let Source::Dice(dice) = &mut self.source {
            list.wanted = dice.length(list.least, list.most, self.open_lists > 0);
        }
        if let Some(record) = &mut self.record {
            list.index = record.lists.len();
            record.lists.push(List { type_name, starts: Vec::new() });
        }
        self.open_lists += 1;
        list
    }

    /// This is a choice even where the range leaves none, so that an element can be cut out of any list.
    fn has_more(&mut self, list: &mut OpenList) -> bool {
        let is_wanted = match &mut self.source {
            Source::Bytes(bytes) => take_choice(bytes) != 0,
            Source::Dice(dice) => list.len < list.wanted && !dice.is_spent(self.size),
        };
        let has_more = list.len < list.least || is_wanted && list.len < list.most;
        if let Some(record) = &mut self.record {
            record.lists[list.index].starts.push(record.choices.len());
        }
        self.note(has_more.into(), Kind::More);
        if has_more {
            list.len += 1;
            self.size += 1;
        } else {
            self.open_lists -= 1;
        }
        has_more
    }
}
