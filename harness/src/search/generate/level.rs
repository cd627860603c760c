//! How high a value is, in terms that hold at any size of input.

use crate::input::property::is_prime;
use crate::input::{Random, Span};

#[derive(Clone, Copy)]
pub(super) enum Level {
    /// That far from the least value that is allowed to the greatest.
    Share(f64),
    /// This one, or the nearest that is allowed.
    Value(i64),
}

/// The values on which programs tend to be slowest.
#[derive(Clone, Copy)]
enum Kind {
    Greatest,
    Part,
    AnyMagnitude,
    Prime,
    ManyDivisors,
    PowerOfTwo,
    AllBitsSet,
}

const KIND_WEIGHTS: [(Kind, usize); 7] = [
    (Kind::Greatest, 20),
    (Kind::Part, 6),
    (Kind::AnyMagnitude, 8),
    (Kind::Prime, 3),
    (Kind::ManyDivisors, 1),
    (Kind::PowerOfTwo, 1),
    (Kind::AllBitsSet, 1),
];

impl Level {
    pub(super) const LEAST: Self = Self::Share(0.0);
    pub(super) const GREATEST: Self = Self::Share(1.0);

    /// Mostly a high one. `span` has all values that the variable can have.
    pub(super) fn random(span: Span, random: &mut Random) -> Self {
        Self::of_kind(random.weighted(&KIND_WEIGHTS), span, random)
    }

    /// One of each kind.
    pub(super) fn of_each_kind(span: Span, random: &mut Random) -> [Self; KIND_WEIGHTS.len()] {
        KIND_WEIGHTS.map(|(kind, _)| Self::of_kind(kind, span, random))
    }

    fn of_kind(kind: Kind, span: Span, random: &mut Random) -> Self {
        const PARTS: [f64; 4] = [0.5, 0.5, 0.25, 0.01];
        let top = span.max.max(2);
        match kind {
            Kind::Greatest => Self::GREATEST,
            Kind::Part => Self::Share(random.pick(&PARTS)),
            Kind::AnyMagnitude => Self::Value(random.of_any_magnitude(top as usize) as i64),
            Kind::Prime => Self::Value((2..=top).rfind(|&value| is_prime(value)).unwrap_or(top)),
            Kind::ManyDivisors => Self::Value(with_many_divisors(top)),
            Kind::PowerOfTwo => Self::Value(1 << top.ilog2()),
            Kind::AllBitsSet => Self::Value((1 << top.saturating_add(1).ilog2()) - 1),
        }
    }

    /// A level between a half and twice this one, and often much nearer.
    pub(super) fn nudged(self, random: &mut Random) -> Self {
        const STEPS: usize = 1 << 20;
        const WIDEST_FACTORS: [f64; 3] = [2.0, 1.25, 1.05];
        let from_minus_one_to_one = 2.0 * random.below(STEPS) as f64 / STEPS as f64 - 1.0;
        let factor = random.pick(&WIDEST_FACTORS).powf(from_minus_one_to_one);
        match self {
            Self::Share(share) => Self::Share((share * factor).min(1.0)),
            Self::Value(value) => Self::Value((value as f64 * factor).round() as i64),
        }
    }

    pub(super) fn within(self, span: Span) -> i64 {
        match self {
            Self::Share(share) => between(span.min, span.max, share),
            Self::Value(value) => span.clamp(value),
        }
    }
}

/// The value that lies this share of the way from one to the other. Both ends are exact.
pub(super) fn between(from: i64, to: i64, share: f64) -> i64 {
    if share >= 1.0 {
        return to;
    }
    let distance = i128::from(to) - i128::from(from);
    (i128::from(from) + (share * distance as f64).round() as i128) as i64
}

/// The greatest number up to `most` that all of 1, 2, 3 and so on divide, for as long as there is one.
fn with_many_divisors(most: i64) -> i64 {
    let mut common = 1;
    for divisor in 2.. {
        let mut multiples = (1..=divisor).map_while(|times| i64::checked_mul(common, times));
        match multiples.find(|multiple| multiple % divisor == 0) {
            Some(multiple) if multiple <= most => common = multiple,
            _ => break,
        }
    }
    most / common * common
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_costly_values_of_a_span_all_come_up() {
        let span = Span { min: 1, max: 1_000_000_000 };
        let mut random = Random::new(1);
        let values: Vec<_> = (0..500).map(|_| Level::random(span, &mut random).within(span)).collect();
        // 931,170,240 has 1,344 divisors, which no number of the span exceeds.
        for costly in [1_000_000_000, 999_999_937, 931_170_240, 1 << 29, (1 << 29) - 1] {
            assert!(values.contains(&costly), "{costly}");
        }
    }

    #[test]
    fn the_ends_of_the_widest_span_are_exact() {
        assert_eq!(Level::LEAST.within(Span::ALL), i64::MIN);
        assert_eq!(Level::GREATEST.within(Span::ALL), i64::MAX);
        assert!(with_many_divisors(i64::MAX) > i64::MAX / 2);
    }
}
