//! The types that can be drawn without a generator. Stored cases depend on the choices that each makes.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use super::draw::Draw;

/// A type whose values can be drawn. With the feature `derive`, structs and enums get it by `#[derive(Generate)]`.
#[diagnostic::on_unimplemented(
    message = "gridiff cannot generate a `{Self}`",
    note = "derive `Generate` for it, or give `Diff::drawn` a generator"
)]
pub trait Generate: Sized {
    /// Builds one from choices. Its parts come from [`Draw::any`].
    fn generate(draw: &mut Draw) -> Self;
}

impl Draw<'_> {
    /// Any value of the type.
    pub fn any<T: Generate>(&mut self) -> T {
        let part = self.open_part(type_name::<T>());
        let value = T::generate(self);
        self.close_part(part);
        value
    }
}

macro_rules! generate {
    ($($(<$($item:ident: $($bound:path)|*),*>)? for $type:ty => |$draw:ident| $value:expr;)*) => {$(
        impl $(<$($item: Generate $(+ $bound)*),*>)? Generate for $type {
            fn generate($draw: &mut Draw) -> Self {
                $value
            }
        }
    )*};
}

generate! {
    for () => |_draw| ();
    for bool => |draw| draw.symbol(2) == 1;
    for char => |draw| draw.letter();
    for String => |draw| draw.list(.., Draw::letter).into_iter().collect();
    <T:> for Option<T> => |draw| (draw.variant(2) == 1).then(|| draw.any());
    <T:, E:> for Result<T, E> => |draw| if draw.variant(2) == 0 { Ok(draw.any()) } else { Err(draw.any()) };
    <T:> for Box<T> => |draw| Box::new(draw.any());
    <T:> for Rc<T> => |draw| Rc::new(draw.any());
    <T:> for Arc<T> => |draw| Arc::new(draw.any());
    <T:> for Vec<T> => |draw| draw.list(.., Draw::any);
    <T:> for Box<[T]> => |draw| Vec::generate(draw).into();
    <T:> for VecDeque<T> => |draw| Vec::generate(draw).into();
    <T: Ord> for BinaryHeap<T> => |draw| Vec::generate(draw).into();
    <T: Ord> for BTreeSet<T> => |draw| Self::from_iter(Vec::generate(draw));
    <T: Eq | Hash> for HashSet<T> => |draw| Self::from_iter(Vec::generate(draw));
    <K: Ord, V:> for BTreeMap<K, V> => |draw| Self::from_iter(Vec::generate(draw));
    <K: Eq | Hash, V:> for HashMap<K, V> => |draw| Self::from_iter(Vec::generate(draw));
    <T: PartialOrd> for Range<T> => |draw| {
        let (start, end) = ordered_pair(draw);
        start..end
    };
    <T: PartialOrd> for RangeInclusive<T> => |draw| {
        let (start, end) = ordered_pair(draw);
        start..=end
    };
}

fn ordered_pair<T: Generate + PartialOrd>(draw: &mut Draw) -> (T, T) {
    let one = draw.any();
    let other = draw.any();
    if other < one { (other, one) } else { (one, other) }
}

impl<T: Generate, const LEN: usize> Generate for [T; LEN] {
    fn generate(draw: &mut Draw) -> Self {
        std::array::from_fn(|_| draw.any())
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {
        generate! { $(for $integer => |draw| draw.int(..);)* }
    };
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

macro_rules! floats {
    ($($float:ident $bits:ty),*) => {$(
        /// Any at all: whole numbers, fractions, the largest, the least, infinities and NaN.
        impl Generate for $float {
            fn generate(draw: &mut Draw) -> Self {
                const ODD: [$float; 6] =
                    [0.0, $float::EPSILON, $float::MIN_POSITIVE, $float::MAX, $float::INFINITY, $float::NAN];
                let form = draw.symbol(5);
                let digits: $bits = draw.int(0..=<$bits>::MAX >> 1);
                let magnitude = match form {
                    0 => digits as Self,
                    1 => digits as Self / 4.0,
                    2 => digits as Self / 10.0,
                    3 => ODD[(digits % ODD.len() as $bits) as usize],
                    _ => Self::from_bits(digits),
                };
                if bool::generate(draw) { -magnitude } else { magnitude }
            }
        }
    )*};
}

floats!(f32 u32, f64 u64);

macro_rules! tuples {
    ($(($($member:ident)*))*) => {
        generate! { $(<$($member:),*> for ($($member,)*) => |draw| ($(draw.any::<$member>(),)*);)* }
    };
}

tuples!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));
