//! Random numbers that are the same for a seed on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::span::Span;

/// A named portable generator. Ranges are cut here, since `rand` is free to change how it cuts them.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

#[derive(Clone, Copy)]
enum Landmark {
    Least,
    Greatest,
    Simple,
    Any,
}

/// Picking from a table is quicker than drawing by weight, and this is done for each value.
const LANDMARKS: [Landmark; 8] = {
    use Landmark::*;
    [Least, Greatest, Simple, Simple, Simple, Simple, Any, Any]
};

impl Random {
    /// The stream of that seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// An independent stream, whose use leaves this one alone.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// A number below `len`: the draw is a fraction of 2^64, and this is that fraction of `len`.
    fn scaled(&mut self, len: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(len)) >> 64) as u64
    }

    /// A number from 0 to `most`, of any width.
    pub(crate) fn up_to(&mut self, most: u128) -> u128 {
        if most < u128::from(u64::MAX) {
            return self.scaled(most as u64 + 1).into();
        }
        let bits = u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64());
        most.checked_add(1).map_or(bits, |len| bits % len)
    }

    /// A number up to `most` that is as likely to have one number of digits as any other.
    pub(crate) fn of_any_magnitude(&mut self, most: usize) -> usize {
        let magnitudes = 1 + most.max(1).ilog2() as usize;
        let top = most.min(2 << self.below(magnitudes));
        self.between(top / 2, top)
    }

    /// A number from 0 to `len - 1`.
    pub fn below(&mut self, len: usize) -> usize {
        self.scaled(len as u64) as usize
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A choice in proportion to its weight. At least one weight is above 0.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, usize)]) -> T {
        let mut left = self.below(choices.iter().map(|(_, weight)| weight).sum());
        for &(choice, weight) in choices {
            if left < weight {
                return choice;
            }
            left -= weight;
        }
        unreachable!("the draw is below the sum of the weights")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index + 1));
        }
    }

    pub(crate) fn within(&mut self, span: Span) -> i64 {
        span.min.wrapping_add_unsigned(self.scaled(span.len()))
    }

    /// A value that is often an end of the span or near its simplest.
    pub(crate) fn notable(&mut self, span: Span) -> i64 {
        const SIMPLEST_FEW: usize = 5;
        match self.pick(&LANDMARKS) {
            Landmark::Least => span.min,
            Landmark::Greatest => span.max,
            Landmark::Simple => span.values().take(self.between(1, SIMPLEST_FEW)).last().unwrap_or(span.min),
            Landmark::Any => self.within(span),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn the_stream_is_xoshiro256_plus_plus_seeded_by_splitmix64() {
        // The top 16 bits of the first outputs for seed 0, from the algorithms' definitions.
        let mut random = Random::new(0);
        assert_eq!([(); 3].map(|()| random.below(1 << 16)), [0x5317, 0x61da, 0x5c0f]);
    }
}
