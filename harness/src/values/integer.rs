//! Integers of every width as places on one line, and as choices.

use std::ops::{Bound, RangeBounds};

/// Any of Rust's integer types.
pub trait Integer: Copy {
    #[doc(hidden)]
    const ALL: Interval;

    #[doc(hidden)]
    fn to_place(self) -> u128;

    #[doc(hidden)]
    fn from_place(place: u128) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const ALL: Interval = {
                let zero = (Self::MIN as u128).wrapping_neg();
                Interval { least: 0, most: zero.wrapping_add(Self::MAX as u128), zero }
            };

            #[inline]
            fn to_place(self) -> u128 {
                (self as u128).wrapping_add(Self::ALL.zero)
            }

            #[inline]
            fn from_place(place: u128) -> Self {
                place.wrapping_sub(Self::ALL.zero) as Self
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// The places of a range. Its choices go outward from the number nearest to zero: 0, 1, -1, 2 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub(super) least: u128,
    pub(super) most: u128,
    /// The place of 0, which may lie outside.
    zero: u128,
}

impl Interval {
    /// # Panics
    /// If the range is empty.
    #[inline]
    #[track_caller]
    pub(super) fn of<T: Integer>(range: impl RangeBounds<T>) -> Self {
        let least = match range.start_bound() {
            Bound::Included(least) => Some(least.to_place()),
            Bound::Excluded(below) => below.to_place().checked_add(1),
            Bound::Unbounded => Some(T::ALL.least),
        };
        let most = match range.end_bound() {
            Bound::Included(most) => Some(most.to_place()),
            Bound::Excluded(above) => above.to_place().checked_sub(1),
            Bound::Unbounded => Some(T::ALL.most),
        };
        match (least, most) {
            (Some(least), Some(most)) if least <= most => Self { least, most, zero: T::ALL.zero },
            _ => panic!("nothing can be drawn from an empty range"),
        }
    }

    pub(super) fn last_choice(self) -> u128 {
        self.most - self.least
    }

    fn simplest(self) -> u128 {
        self.zero.clamp(self.least, self.most)
    }

    /// How far it reaches on both sides of its simplest place.
    fn radius(self) -> u128 {
        (self.simplest() - self.least).min(self.most - self.simplest())
    }

    pub(super) fn is_two_sided(self) -> bool {
        self.radius() > 0
    }

    pub(super) fn place(self, choice: u128) -> u128 {
        let simplest = self.simplest();
        let radius = self.radius();
        if choice <= 2 * radius {
            let distance = choice.div_ceil(2);
            return if choice % 2 == 1 { simplest + distance } else { simplest - distance };
        }
        let distance = choice - radius;
        if self.most - simplest > radius { simplest + distance } else { simplest - distance }
    }

    /// The number of a choice. The widest wrap around.
    pub(super) fn number(self, choice: u128) -> i128 {
        self.place(choice).wrapping_sub(self.zero) as i128
    }

    /// The choice of a number, if it is in the range.
    pub(super) fn choice(self, number: i128) -> Option<u128> {
        let place = (number as u128).wrapping_add(self.zero);
        (self.least..=self.most).contains(&place).then(|| self.choice_of_place(place))
    }

    pub(super) fn choice_of_place(self, place: u128) -> u128 {
        let distance = place.abs_diff(self.simplest());
        if distance > self.radius() {
            return distance + self.radius();
        }
        2 * distance - u128::from(place > self.simplest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers<T: Integer>(range: impl RangeBounds<T>) -> Vec<T> {
        let interval = Interval::of(range);
        let mut numbers = Vec::new();
        for choice in 0..=interval.last_choice() {
            assert_eq!(interval.choice(interval.number(choice)), Some(choice));
            numbers.push(T::from_place(interval.place(choice)));
        }
        numbers
    }

    #[test]
    fn choices_go_outward_from_zero_and_give_each_number_once() {
        assert_eq!(numbers(-1..=3), [0, 1, -1, 2, 3]);
        assert_eq!(numbers(-3..2i8), [0, 1, -1, -2, -3]);
        assert_eq!(numbers(-7..=-5i128), [-5, -6, -7]);
        assert_eq!(numbers(u128::MAX - 1..), [u128::MAX - 1, u128::MAX]);
        assert_eq!(numbers::<i8>(..)[253..], [127, -127, -128]);
        assert_eq!(i128::from_place(i128::ALL.place(u128::MAX)), i128::MIN);
    }
}
