//! The types that a closure may return.

use std::fmt::{Arguments, Write};

/// A result that can be written as a judge's output: a number, `bool`, `char` or text, or a `Vec`, a tuple or an
/// `Option` of such results.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be written as a judge's output",
    note = "after `.values()`, a result may have any type with `PartialEq` and `Debug`"
)]
pub trait Answer {
    /// How many levels of lists it has. One level is a line, and more are lines of lines.
    const DEPTH: usize = 0;

    /// Whether two results of this type are compared as a judge compares their text, and not as values.
    const IS_TEXT: bool = false;

    /// Appends it to the output.
    fn write(&self, output: &mut String);

    /// Appends a text that only equal values share.
    fn write_value(&self, output: &mut String) {
        let mut text = String::new();
        self.write(&mut text);
        append(output, format_args!("{text:?}"));
    }
}

/// Allocates nothing for the text, of which a long list has many.
fn append(output: &mut String, text: Arguments) {
    output.write_fmt(text).expect("a string takes any text");
}

macro_rules! displayed {
    ($is_text:literal, |$value:ident| $normal:expr, $($type:ty),*) => {$(
        impl Answer for $type {
            const IS_TEXT: bool = $is_text;

            fn write(&self, output: &mut String) {
                append(output, format_args!("{self}"));
            }

            fn write_value(&self, output: &mut String) {
                let $value = self;
                append(output, format_args!("{:?}", $normal));
            }
        }
    )*};
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Answer for $integer {
            const IS_TEXT: bool = true;

            // In a fuzz target's own code, it would be instrumented.
            #[inline(never)]
            fn write(&self, output: &mut String) {
                output.push_str(itoa::Buffer::new().format(*self));
            }

            fn write_value(&self, output: &mut String) {
                self.write(output);
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
displayed!(true, |it| it, bool, &str, String);
displayed!(false, |it| it, char);
// Adding 0 turns -0 into the 0 that it equals.
displayed!(false, |it| it + 0.0, f32, f64);

/// In its text, `None` is -1, as judges have it.
impl<T: Answer> Answer for Option<T> {
    const DEPTH: usize = T::DEPTH;

    fn write(&self, output: &mut String) {
        match self {
            Some(answer) => answer.write(output),
            None => output.push_str("-1"),
        }
    }

    fn write_value(&self, output: &mut String) {
        match self {
            Some(answer) => {
                output.push_str("Some(");
                answer.write_value(output);
                output.push(')');
            }
            None => output.push_str("None"),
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
        for item in self {
            write_item(item, Self::DEPTH, output);
        }
        // A line does not end with a space.
        if Self::DEPTH == 1 && !self.is_empty() {
            output.pop();
        }
    }

    fn write_value(&self, output: &mut String) {
        output.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                output.push_str(", ");
            }
            item.write_value(output);
        }
        output.push(']');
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

            fn write_value(&self, output: &mut String) {
                let ($($item,)*) = self;
                output.push('(');
                $(
                    $item.write_value(output);
                    output.push_str(", ");
                )*
                output.truncate(output.len() - ", ".len());
                output.push(')');
            }
        }
    )*};
}

tuples! {
    (A a, B b)
    (A a, B b, C c)
    (A a, B b, C c, D d)
}
