//! Random choices. Bugs need values that meet, and independent draws from a wide range never do. So each input has
//! habits of its own: a narrow range, numbers that come again, some kinds of operation and not others.

use super::integer::Interval;
use super::letter;
use super::record::Kind;
use crate::input::Random;

/// How many of its simplest values a number has to choose from.
const SPREADS: [u128; 12] = [2, 3, 4, 6, 8, 12, 16, 32, 100, 256, 1 << 16, u128::MAX];
const ECHO_PERCENTS: [usize; 4] = [0, 15, 30, 60];
const LANDMARK_PERCENTS: [usize; 4] = [0, 0, 5, 30];
/// How often a number is from all its range, whatever the spread.
const STRAY_PERCENTS: [usize; 4] = [0, 0, 5, 30];
const VARIANT_WEIGHTS: [usize; 4] = [0, 1, 3, 9];

/// Of more variants or symbols than this, the first ones are preferred, as among numbers.
const MOST_WEIGHED: usize = 16;

/// Characters on which code for text goes wrong: those of several bytes, with odd cases, and blanks.
const ODD_LETTERS: [char; 16] = [
    'é',
    'É',
    'ß',
    'İ',
    'ς',
    '中',
    '😀',
    '\u{301}',
    '\u{200d}',
    '\u{a0}',
    char::MAX,
    '\0',
    '\n',
    '\r',
    '\t',
    ' ',
];

#[derive(Clone, Copy)]
enum Letters {
    Simplest,
    BothCases,
    Printable,
    Odd,
}

const LETTER_WEIGHTS: [(Letters, usize); 4] =
    [(Letters::Simplest, 5), (Letters::BothCases, 2), (Letters::Printable, 1), (Letters::Odd, 2)];

pub(super) struct Dice<'a> {
    pub(super) random: &'a mut Random,
    /// About how long the outer lists are.
    pub(super) size: usize,
    inner_length: usize,
    last_length: Option<usize>,
    spread: u128,
    echo_percent: usize,
    landmark_percent: usize,
    stray_percent: usize,
    letters: Letters,
    weights: [usize; MOST_WEIGHED],
    numbers: Vec<i128>,
    rolls: usize,
}

impl<'a> Dice<'a> {
    pub(super) fn new(size: usize, random: &'a mut Random) -> Self {
        let mut weights = [1; MOST_WEIGHED];
        if random.percent(60) {
            weights.fill_with(|| random.pick(&VARIANT_WEIGHTS));
        }
        Self {
            size,
            inner_length: random.pick(&[2, 3, 4, 8, size.isqrt() + 1, size]),
            last_length: None,
            spread: random.pick(&SPREADS),
            echo_percent: random.pick(&ECHO_PERCENTS),
            landmark_percent: random.pick(&LANDMARK_PERCENTS),
            stray_percent: random.pick(&STRAY_PERCENTS),
            letters: random.weighted(&LETTER_WEIGHTS),
            weights,
            numbers: Vec::new(),
            rolls: 0,
            random,
        }
    }

    /// Whether a value with that many elements so far is to end as soon as it can.
    pub(super) fn is_spent(&self, elements: usize) -> bool {
        const LISTS: usize = 3;
        elements > LISTS * self.size
    }

    /// The length that a list is to have, if its range allows.
    pub(super) fn length(&mut self, least: usize, most: usize, is_inner: bool) -> usize {
        const SAME_PERCENT: usize = 20;
        const FULL_PERCENT: usize = 60;
        let scale = if is_inner { self.inner_length } else { self.size };
        let top = most.min(least.saturating_add(scale));
        let length = match self.last_length {
            Some(last) if self.random.percent(SAME_PERCENT) => last,
            _ if !is_inner && self.random.percent(FULL_PERCENT) => {
                self.random.between(least.max(top / 2), top)
            }
            _ => self.random.between(least, top),
        };
        self.last_length = Some(length);
        length
    }

    /// A choice up to `last`, inside that many values.
    pub(super) fn roll(&mut self, last: u128, kind: Kind, depth: usize) -> u128 {
        /// Only a type that contains itself lies deeper, and its first variant ends that.
        const USUAL_DEPTH: usize = 5;
        const ROLLS_PER_ELEMENT: usize = 8;
        self.rolls += 1;
        match kind {
            Kind::Variant if depth > USUAL_DEPTH && self.rolls > ROLLS_PER_ELEMENT * self.size => 0,
            Kind::Variant | Kind::Symbol if last < MOST_WEIGHED as u128 => self.weighed(last as usize),
            Kind::Number(interval) => self.number(interval),
            Kind::Letter => self.letter(),
            _ => self.spread_up_to(last),
        }
    }

    fn weighed(&mut self, last: usize) -> u128 {
        let weights = &self.weights[..=last];
        let total = weights.iter().sum();
        if total == 0 {
            return self.random.up_to(last as u128);
        }
        let mut left = self.random.below(total);
        let mut choice = 0;
        while left >= weights[choice] {
            left -= weights[choice];
            choice += 1;
        }
        choice as u128
    }

    fn spread_up_to(&mut self, last: u128) -> u128 {
        if self.spread < u128::MAX && !self.random.percent(self.stray_percent) {
            return self.random.up_to(last.min(self.spread - 1));
        }
        let unused_bits = if self.random.percent(50) { 0 } else { self.random.below(bits(last)) };
        self.random.up_to(last >> unused_bits)
    }

    fn number(&mut self, interval: Interval) -> u128 {
        let notable = if !self.numbers.is_empty() && self.random.percent(self.echo_percent) {
            let earlier = self.random.pick(&self.numbers);
            interval.choice(earlier.wrapping_add(self.random.pick(&[0, 0, 0, 0, 1, -1])))
        } else if self.random.percent(self.landmark_percent) {
            self.landmark(interval)
        } else {
            None
        };
        let choice = notable.unwrap_or_else(|| self.spread_up_to(interval.last_choice()));
        self.numbers.push(interval.number(choice));
        choice
    }

    /// At or beside an end of the range, or a power of two.
    fn landmark(&mut self, interval: Interval) -> Option<u128> {
        let inward = self.random.pick(&[0, 0, 0, 1]).min(interval.last_choice());
        match self.random.below(4) {
            0 => Some(interval.choice_of_place(interval.least + inward)),
            1 => Some(interval.choice_of_place(interval.most - inward)),
            _ => {
                let power = 1i128 << self.random.below(bits(interval.last_choice()));
                let sign = if interval.is_two_sided() { self.random.pick(&[1, -1]) } else { 1 };
                interval.choice(power.wrapping_mul(sign).wrapping_add(self.random.pick(&[-1, 0, 1])))
            }
        }
    }

    fn letter(&mut self) -> u128 {
        const CASE_DISTANCE: u128 = 26;
        let simple = self.random.up_to(self.spread.min(CASE_DISTANCE) - 1);
        match self.letters {
            Letters::BothCases if self.random.percent(50) => simple + CASE_DISTANCE,
            Letters::Printable => self.random.up_to(letter::LAST_PRINTABLE),
            Letters::Odd if self.random.percent(self.stray_percent) => self.random.up_to(letter::LAST_CHOICE),
            Letters::Odd if self.random.percent(50) => {
                letter::choice_of(ODD_LETTERS[self.weighed(ODD_LETTERS.len() - 1) as usize])
            }
            _ => simple,
        }
    }
}

/// At least 1.
fn bits(number: u128) -> usize {
    number.max(1).ilog2() as usize + 1
}
