//! The types that a closure's arguments may have.

use std::any::type_name;

use crate::input::Datum;

/// A type that a value of the input converts to: an integer, `f64`, `char`, `String`, or a `Vec`, a tuple or an
/// `Option` of such types.
#[diagnostic::on_unimplemented(
    message = "no value of a schema becomes a `{Self}`",
    note = "take integers, `f64`, `char`, `String`, or a `Vec`, a tuple or an `Option` of these; `Diff::of` takes other types"
)]
pub trait Argument: Sized {
    /// `Err` says why the value is none of this type.
    fn from_datum(datum: &Datum) -> Result<Self, String>;
}

fn misfit<T>(datum: &Datum) -> String {
    let found = match datum {
        Datum::Number(_) | Datum::Decimal { .. } => format!("the number {datum}"),
        Datum::Symbol(symbol) => format!("the symbol `{symbol}`"),
        Datum::List(items) => format!("a list of {} values", items.len()),
        Datum::Absent => "a value that only some kinds of line have".into(),
    };
    let mut name = type_name::<T>().to_string();
    for path in ["alloc::vec::", "alloc::string::", "core::option::"] {
        name = name.replace(path, "");
    }
    format!("{found} is no `{name}`")
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Argument for $integer {
            fn from_datum(datum: &Datum) -> Result<Self, String> {
                let value = match *datum {
                    Datum::Number(number) => number.try_into().ok(),
                    Datum::Symbol(symbol) => symbol.parse().ok(),
                    _ => None,
                };
                value.ok_or_else(|| misfit::<Self>(datum))
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Argument for f64 {
    fn from_datum(datum: &Datum) -> Result<Self, String> {
        datum.to_string().parse().map_err(|_| misfit::<Self>(datum))
    }
}

impl Argument for char {
    fn from_datum(datum: &Datum) -> Result<Self, String> {
        let Datum::Symbol(symbol) = datum else { return Err(misfit::<Self>(datum)) };
        symbol.parse().map_err(|_| misfit::<Self>(datum))
    }
}

impl Argument for String {
    fn from_datum(datum: &Datum) -> Result<Self, String> {
        match datum {
            Datum::Symbol(_) | Datum::Decimal { .. } => Ok(datum.to_string()),
            Datum::List(letters) => letters.iter().map(char::from_datum).collect(),
            _ => Err(misfit::<Self>(datum)),
        }
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn from_datum(datum: &Datum) -> Result<Self, String> {
        let Datum::List(items) = datum else { return Err(misfit::<Self>(datum)) };
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(T::from_datum(item)?);
        }
        Ok(values)
    }
}

impl<T: Argument> Argument for Option<T> {
    fn from_datum(datum: &Datum) -> Result<Self, String> {
        match datum {
            Datum::Absent => Ok(None),
            _ => T::from_datum(datum).map(Some),
        }
    }
}

macro_rules! tuples {
    ($(($($member:ident $item:ident),*))*) => {$(
        impl<$($member: Argument),*> Argument for ($($member,)*) {
            fn from_datum(datum: &Datum) -> Result<Self, String> {
                match datum {
                    Datum::List(items) if let [$($item),*] = &items[..] => Ok(($($member::from_datum($item)?,)*)),
                    _ => Err(misfit::<Self>(datum)),
                }
            }
        }
    )*};
}

tuples! {
    (A a, B b)
    (A a, B b, C c)
    (A a, B b, C c, D d)
    (A a, B b, C c, D d, E e)
    (A a, B b, C c, D d, E e, F f)
    (A a, B b, C c, D d, E e, F f, G g)
    (A a, B b, C c, D d, E e, F f, G g, H h)
}
