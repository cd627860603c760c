//! The types that a closure may return.

use std::fmt::Write;

/// A result that can be written as a judge's output: a number, `bool`, `char` or text, or a `Vec`, a tuple or an
/// `Option` of such results.
pub trait Answer {
    /// How many levels of lists it has. One level is a line, and more are lines of lines.
    const DEPTH: usize = 0;

    /// Appends it to the output.
    fn write(&self, output: &mut String);
}

macro_rules! displayed {
    ($($type:ty),*) => {$(
        impl Answer for $type {
            fn write(&self, output: &mut String) {
                _ = write!(output, "{self}");
            }
        }
    )*};
}

displayed!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64, bool, char, &str, String
);

/// `None` is -1, as judges have it.
impl<T: Answer> Answer for Option<T> {
    const DEPTH: usize = T::DEPTH;

    fn write(&self, output: &mut String) {
        match self {
            Some(answer) => answer.write(output),
            None => output.push_str("-1"),
        }
    }
}

/// Writes one item of a list with that many levels, and what ends it.
fn write_item(item: &impl Answer, depth: usize, output: &mut String) {
    item.write(output);
    output.push(if depth == 1 { ' ' } else { '\n' });
}

impl<T: Answer> Answer for Vec<T> {
    const DEPTH: usize = T::DEPTH + 1;

    fn write(&self, output: &mut String) {
        self.iter().for_each(|item| write_item(item, Self::DEPTH, output));
        output.truncate(output.len() - usize::from(Self::DEPTH == 1 && !self.is_empty()));
    }
}

macro_rules! tuples {
    ($(($($member:ident $item:ident),*))*) => {$(
        impl<$($member: Answer),*> Answer for ($($member,)*) {
            const DEPTH: usize = if $($member::DEPTH == 0)&&* { 1 } else { 2 };

            fn write(&self, output: &mut String) {
                let ($($item,)*) = self;
                $(write_item($item, Self::DEPTH, output);)*
                output.pop();
            }
        }
    )*};
}

tuples! {
    (A a, B b)
    (A a, B b, C c)
    (A a, B b, C c, D d)
}
