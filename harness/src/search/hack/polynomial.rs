//! The polynomial hashes that a source may compute, and differences between two texts that they cannot see.

use std::fmt;

use super::lattice::{Congruence, small_solution};
use crate::input::property::is_prime;

/// The modulus of arithmetic that overflows. What collides under it does so under 2^32 too.
const OVERFLOW: u128 = 1 << 64;

/// Under a smaller modulus, random inputs collide on their own.
const LEAST_MODULUS: u64 = 100_000;

const MOST_SINGLES: usize = 16;

/// This many of the likeliest are also tried in pairs.
const MOST_PAIRED: usize = 6;

/// The lengths at which a difference is looked for.
const LENGTHS: [usize; 15] = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 40, 48];

/// The least length at which Thue and Morse's word collides with its complement, under every odd base.
const THUE_MORSE_LENGTH: usize = 1024;

/// `hash = (hash * base + value) % modulus`, for each value of a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Polynomial {
    base: u128,
    modulus: u128,
}

impl Polynomial {
    fn hash(self, values: impl Iterator<Item = i64>) -> u128 {
        let mut hash = 0;
        for value in values {
            hash = (hash * self.base + i128::from(value).rem_euclid(self.modulus as i128) as u128)
                % self.modulus;
        }
        hash
    }

    fn congruence(self, len: usize) -> Congruence {
        let powers = std::iter::successors(Some(1), |power| Some(power * self.base % self.modulus));
        let mut weights: Vec<_> = powers.take(len).map(|power| power as i128).collect();
        weights.reverse();
        Congruence { weights, modulus: self.modulus as i128 }
    }
}

/// What a program may hash its texts with.
#[derive(Clone)]
pub(crate) struct TextHash(Kind);

#[derive(Clone)]
enum Kind {
    /// All of these at once.
    Known(Vec<Polynomial>),
    /// Any odd base, which may be random, with arithmetic that overflows.
    AnyBase,
}

/// In which directions a difference is to be invisible. A test for palindromes hashes in both.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Directions {
    Forward,
    Both,
}

impl TextHash {
    /// Those that these constants suggest. Of each kind, the likeliest come first.
    pub(crate) fn suggested_by(constants: &[u64]) -> Vec<Self> {
        let mut moduli = vec![(OVERFLOW, 3)];
        for &modulus in constants.iter().filter(|&&constant| constant >= LEAST_MODULUS) {
            moduli.push((modulus.into(), if is_prime(modulus as i64) { 4 } else { 1 }));
        }
        let mut ranked = Vec::new();
        for &base in constants.iter().filter(|&&constant| constant > 1) {
            for &(modulus, likelihood) in moduli.iter().filter(|(modulus, _)| *modulus != base.into()) {
                ranked
                    .push((likelihood * likelihood_as_base(base), Polynomial { base: base.into(), modulus }));
            }
        }
        ranked.sort_by_key(|&(likelihood, _)| std::cmp::Reverse(likelihood));
        let singles: Vec<_> = ranked.into_iter().take(MOST_SINGLES).map(|(_, single)| single).collect();
        // A collision under one hash is the shorter, so all of those come before the pairs.
        let mut hashes: Vec<_> = singles.iter().map(|&single| Self(Kind::Known(vec![single]))).collect();
        for (index, &single) in singles.iter().enumerate().take(MOST_PAIRED) {
            hashes.extend(singles[..index].iter().map(|&other| Self(Kind::Known(vec![other, single]))));
        }
        hashes.push(Self(Kind::AnyBase));
        hashes
    }

    /// Equal for two texts of one length that collide.
    pub(super) fn of(&self, values: impl Iterator<Item = i64> + Clone) -> Vec<u128> {
        /// Stands for any odd base.
        const SOME_BASE: Polynomial = Polynomial { base: 0x9e37_79b9_7f4a_7c15, modulus: OVERFLOW };
        match &self.0 {
            Kind::Known(polynomials) => {
                polynomials.iter().map(|single| single.hash(values.clone())).collect()
            }
            Kind::AnyBase => vec![SOME_BASE.hash(values)],
        }
    }

    /// What may be added to the values of a text without changing its hash. No part of it is beyond `reach`.
    pub(super) fn blind_spot(&self, directions: Directions, reach: i64) -> Option<Vec<i64>> {
        let Kind::Known(polynomials) = &self.0 else {
            return Some(
                (0..THUE_MORSE_LENGTH).map(|index| 1 - 2 * (index.count_ones() as i64 % 2)).collect(),
            );
        };
        for len in LENGTHS {
            let mut congruences = Vec::new();
            for polynomial in polynomials {
                congruences.push(polynomial.congruence(len));
                if directions == Directions::Both {
                    let mut backward = polynomial.congruence(len);
                    backward.weights.reverse();
                    congruences.push(backward);
                }
            }
            // There are hardly solutions while the differences are fewer than the hashes.
            let bits_of_hashes: f64 = congruences.iter().map(|each| (each.modulus as f64).log2()).sum();
            let is_promising = len as f64 * (2.0 * reach as f64 + 1.0).log2() >= bits_of_hashes;
            if is_promising && let Some(difference) = small_solution(len, &congruences, reach) {
                return Some(difference);
            }
        }
        None
    }
}

fn likelihood_as_base(base: u64) -> u32 {
    const MOST_DIGIT_BASE: u64 = 10;
    let is_prime = is_prime(base as i64);
    match base {
        ..=MOST_DIGIT_BASE => 2,
        _ if base < LEAST_MODULUS => 3 + 2 * u32::from(is_prime),
        _ => 1 + u32::from(is_prime),
    }
}

impl fmt::Display for TextHash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Kind::Known(polynomials) = &self.0 else { return write!(out, "any odd base modulo 2^64") };
        for (index, &Polynomial { base, modulus }) in polynomials.iter().enumerate() {
            let modulus = if modulus == OVERFLOW { "2^64".into() } else { modulus.to_string() };
            write!(out, "{}base {base} modulo {modulus}", if index > 0 { " and with " } else { "" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By Horner's rule, with the signs of a difference.
    fn remainder(difference: &[i64], base: u64, modulus: u128) -> i128 {
        let mut sum: i128 = 0;
        for &part in difference {
            sum = (sum * i128::from(base) + i128::from(part)) % modulus as i128;
        }
        sum
    }

    #[test]
    fn a_blind_spot_is_small_and_hashes_to_nothing() {
        const MERSENNE: u128 = (1 << 61) - 1;
        let rows: [(&[(u64, u128)], i64); 7] = [
            (&[(26, 998_244_353)], 25),
            (&[(911_382_323, 972_663_749)], 25),
            (&[(131, OVERFLOW)], 25),
            (&[(1_000_003, MERSENNE)], 25),
            (&[(131, 1_000_000_007), (137, 1_000_000_009)], 25),
            (&[(13_331, 1_000_000_007)], 9),
            (&[(233, 1_000_000_007)], 1),
        ];
        for (pairs, reach) in rows {
            let polynomials = pairs.iter().map(|&(base, modulus)| Polynomial { base: base.into(), modulus });
            let hash = TextHash(Kind::Known(polynomials.collect()));
            let difference = hash.blind_spot(Directions::Forward, reach).unwrap_or_else(|| panic!("{hash}"));
            assert!(
                difference.iter().any(|&part| part != 0) && difference.iter().all(|part| part.abs() <= reach)
            );
            for &(base, modulus) in pairs {
                assert_eq!(remainder(&difference, base, modulus), 0, "{hash}");
            }
        }
    }

    #[test]
    fn a_blind_spot_in_both_directions_may_be_reversed() {
        let hash = TextHash(Kind::Known(vec![Polynomial { base: 31, modulus: 1_000_000_007 }]));
        let mut difference = hash.blind_spot(Directions::Both, 25).unwrap();
        assert_eq!(remainder(&difference, 31, 1_000_000_007), 0);
        difference.reverse();
        assert_eq!(remainder(&difference, 31, 1_000_000_007), 0);
    }

    #[test]
    fn thue_and_morse_defeat_every_odd_base() {
        let difference = TextHash(Kind::AnyBase).blind_spot(Directions::Forward, 1).unwrap();
        for base in (3..300).step_by(2) {
            assert_eq!(remainder(&difference, base, OVERFLOW), 0, "{base}");
        }
    }
}
