//! Values as bytes, between two processes of one machine. serde would double what a user of the library compiles.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use super::os;
use crate::check::{Failure, RunMode, Signature, Verdict};
use crate::history::{Actor, Feed, History, HistoryFault, Judgement, Marks, Needs, Outline, Telltale};
use crate::search::Minimal;

pub trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);

    /// `None` if the bytes are no such value.
    fn take(input: &mut &[u8]) -> Option<Self>;

    fn to_bytes(&self) -> Box<[u8]> {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        bytes.into()
    }
}

/// Implements [`Wire`] for a struct by its fields, or for an enum by its variants.
macro_rules! wired {
    (struct $name:ident { $($field:ident),* }) => {
        #[allow(unused_variables)]
        impl $crate::worker::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::worker::wire::Wire::put(&self.$field, out);)*
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::worker::wire::Wire::take(input)?),* })
            }
        }
    };
    (enum $name:ident { $($variant:ident $(($($item:ident),*))?),* }) => {
        impl $crate::worker::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($($item),*))? => {
                        $crate::worker::wire::put_bytes(stringify!($variant).as_bytes(), out);
                        $($($crate::worker::wire::Wire::put($item, out);)*)?
                    })*
                }
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                let tag = $crate::worker::wire::take_bytes(input)?;
                $(if tag == stringify!($variant).as_bytes() {
                    $($(let $item = $crate::worker::wire::Wire::take(input)?;)*)?
                    return Some(Self::$variant $(($($item),*))?);
                })*
                None
            }
        }
    };
}
pub(crate) use wired;

pub(crate) fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    bytes.len().put(out);
    out.extend_from_slice(bytes);
}

pub(crate) fn take_bytes<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = usize::take(input)?;
    input.split_off(..len)
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(Self::from_le_bytes(input.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}

numbers!(i32, i64, u32, u64, usize);

impl Wire for () {
    fn put(&self, _: &mut Vec<u8>) {}

    fn take(_: &mut &[u8]) -> Option<Self> {
        Some(())
    }
}

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(*input.split_off_first()? != 0)
    }
}

impl Wire for Duration {
    fn put(&self, out: &mut Vec<u8>) {
        (self.as_secs(), self.subsec_nanos()).put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(Self::new(Wire::take(input)?, Wire::take(input)?))
    }
}

impl Wire for Box<[u8]> {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self, out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(take_bytes(input)?.into())
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(str::from_utf8(take_bytes(input)?).ok()?.into())
    }
}

impl Wire for OsString {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_encoded_bytes(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(os::string_of(take_bytes(input)?))
    }
}

impl Wire for PathBuf {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_os_str().as_encoded_bytes(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(OsString::take(input)?.into())
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        for item in self {
            item.put(out);
        }
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let mut items = Vec::new();
        for _ in 0..usize::take(input)? {
            items.push(T::take(input)?);
        }
        Some(items)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some((A::take(input)?, B::take(input)?))
    }
}

impl Wire for Range<usize> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.start, self.end).put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(usize::take(input)?..usize::take(input)?)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(if bool::take(input)? { Some(T::take(input)?) } else { None })
    }
}

impl<T: Wire> Wire for Result<T, String> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_ok().put(out);
        match self {
            Ok(value) => value.put(out),
            Err(error) => error.put(out),
        }
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(if bool::take(input)? { Ok(T::take(input)?) } else { Err(String::take(input)?) })
    }
}

impl Wire for Feed {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.text(), out);
        self.cuts().to_vec().put(out);
        self.times().put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(Self::whole(take_bytes(input)?).cut_at(Vec::take(input)?).repeated(usize::take(input)?))
    }
}

impl Wire for Marks {
    fn put(&self, out: &mut Vec<u8>) {
        Vec::from_iter(self.0.clone()).put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Some(Self(BTreeSet::from_iter(Vec::take(input)?)))
    }
}

wired! { struct History { feeds } }
wired! { struct HistoryFault { history, failure, minimal } }
wired! { struct Failure { verdict, signature, detail, printed } }
wired! { struct Outline { needs, size, marks, telltale, complexity } }
wired! { enum Telltale { SymptomOrInput, Symptom, SymptomAndInput } }
wired! { enum Verdict { WrongAnswer, Crash, Timeout, Memory, BadOutput, Flaky } }
wired! {
    enum Signature {
        None, Marginal, StackOverflow, Panic(place), Signal(signal), Status(status), BadAccess, Named(name), Unparsed
    }
}
wired! { enum Minimal { Proved, Local, Unfinished } }
wired! { enum RunMode { Quick, Confirmed } }
wired! { enum Needs { Input, BadText, Cut, EarlierInput } }
wired! { enum Actor { Oracle, Solver(index) } }
wired! { enum Judgement { Passed, Excluded(cause), Failed(actor, failure), Misused(cause) } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_arrive_as_they_were_sent_and_a_part_is_none() {
        let history =
            History::new([Feed::whole(*b"1 1\n\xff\n").cut_at([2, 5]).repeated(3), Feed::whole("")]);
        let failure = Failure::new(Verdict::Crash, "two\nlines").signed(Signature::Panic("a.rs:1:2".into()));
        let sent = (history, Judgement::Failed(Actor::Solver(4), failure));
        let bytes = sent.to_bytes();
        assert_eq!(Wire::take(&mut &bytes[..]), Some(sent));
        for len in 0..bytes.len() {
            assert_eq!(<(History, Judgement)>::take(&mut &bytes[..len]), None);
        }
    }
}
