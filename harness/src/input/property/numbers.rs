//! Each value is a prime, a power of two or a square.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::Wording;
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::demand::{Demand, Direction, Known};
use crate::input::expr::Expr;

pub const PRIME: Definition = Definition {
    name: "prime",
    member_kind: MemberKind::Number,
    values: Values::None,
    declare: |compiler, usage| declare(compiler, usage, Numbers::Primes),
};

pub const POWER_OF_TWO: Definition = Definition {
    name: "power_of_two",
    declare: |compiler, usage| declare(compiler, usage, Numbers::PowersOfTwo),
    ..PRIME
};

pub const SQUARE: Definition = Definition {
    name: "square",
    declare: |compiler, usage| declare(compiler, usage, Numbers::Squares),
    ..PRIME
};

fn declare(compiler: &mut Compiler, usage: Usage, numbers: Numbers) -> Compiled<()> {
    compiler.imply(Expr::Number(numbers.least().into()), Expr::Value(usage.members[0]))?;
    compiler.demand(usage.members[0], numbers);
    Ok(())
}

#[derive(Clone, Copy, Debug)]
enum Numbers {
    Primes,
    PowersOfTwo,
    Squares,
}

impl Numbers {
    fn least(self) -> i64 {
        match self {
            Self::Primes => 2,
            Self::PowersOfTwo => 1,
            Self::Squares => 0,
        }
    }
}

impl Demand for Numbers {
    fn may_hold(&self, known: &dyn Known, value: i64) -> bool {
        match self {
            Self::Primes => is_prime(value),
            Self::PowersOfTwo | Self::Squares => self.next(known, value, Direction::Down) == Some(value),
        }
    }

    fn next(&self, _: &dyn Known, from: i64, direction: Direction) -> Option<i64> {
        if from < self.least() {
            return if direction == Direction::Up { Some(self.least()) } else { None };
        }
        let (below, above) = match self {
            Self::Primes => {
                return std::iter::successors(Some(from), |&value| direction.step(value))
                    .find(|&value| is_prime(value));
            }
            Self::PowersOfTwo => (1 << from.ilog2(), 2_i64.checked_pow(from.ilog2() + 1)),
            Self::Squares => (from.isqrt().pow(2), (from.isqrt() + 1).checked_pow(2)),
        };
        if below == from || direction == Direction::Down { Some(below) } else { above }
    }

    fn sentence(&self, wording: &dyn Wording) -> String {
        let noun = match self {
            Self::Primes => "a prime",
            Self::PowersOfTwo => "a power of two",
            Self::Squares => "the square of a whole number",
        };
        format!("{} is {noun}.", wording.names())
    }

    fn cpp(&self, value: &str) -> String {
        match self {
            Self::Primes => format!("is_prime({value})"),
            Self::PowersOfTwo => format!("({value} & ({value} - 1)) == 0"),
            Self::Squares => format!("is_square({value})"),
        }
    }
}

/// Miller and Rabin's test. With the primes up to 37 as witnesses, it is exact for 64 bits.
pub fn is_prime(number: i64) -> bool {
    const WITNESSES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(number @ 2..) = u128::try_from(number) else { return false };
    if let Some(&divisor) = WITNESSES.iter().find(|&&small| number.is_multiple_of(small)) {
        return divisor == number;
    }
    let twos = (number - 1).trailing_zeros();
    WITNESSES.into_iter().all(|witness| {
        let first = power_modulo(witness, (number - 1) >> twos, number);
        let squares = std::iter::successors(Some(first), |value| Some(value * value % number));
        first == 1 || squares.take(twos as usize).any(|value| value == number - 1)
    })
}

fn power_modulo(mut base: u128, mut exponent: u128, modulus: u128) -> u128 {
    let mut power = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    power
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn a_prime_has_no_divisor() {
        for number in -3..5000 {
            assert_eq!(
                is_prime(number),
                number > 1 && (2..number).all(|divisor| number % divisor != 0),
                "{number}"
            );
        }
        assert!(is_prime((1 << 61) - 1));
        // It passes for a prime under each witness up to 23.
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
    }
}
