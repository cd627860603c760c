//! A closure's result as the output of a subject, and when two such outputs agree.
//!
//! Judge text cannot tell `None` from `Some(-1)`, or `["a b"]` from `["a", "b"]`. So the result's type and its exact
//! value follow the text.

use std::any::type_name;

use super::answer::Answer;
use crate::check::same_words;

/// Stands before the type, and again before the value. Neither can hold it.
const MARK: &str = "\n\0gridiff\0";

pub(super) fn of<T: Answer>(answer: &T) -> String {
    /// Most outputs then need no second allocation.
    const USUAL_BYTES: usize = 1024;
    let mut output = String::with_capacity(if T::DEPTH > 0 { USUAL_BYTES } else { 0 });
    answer.write(&mut output);
    if !T::IS_TEXT {
        output.extend([MARK, type_name::<T>(), MARK]);
        answer.write_value(&mut output);
    }
    output
}

/// What follows an output's text.
struct TypedValue<'a> {
    type_name: &'a str,
    value: &'a str,
}

/// `None` for an output that is only text.
fn typed(output: &str) -> Option<TypedValue<'_>> {
    let (_text, rest) = output.split_once(MARK)?;
    let (type_name, value) = rest.split_once(MARK)?;
    Some(TypedValue { type_name, value })
}

/// An output as a judge would see it, and as cases store it.
pub(super) fn text(output: &str) -> &str {
    output.split_once(MARK).map_or(output, |(text, _)| text).trim_end()
}

/// Line breaks count, since they are all that tells the text of `[[1], [2, 3]]` from that of `[[1, 2], [3]]`.
pub(super) fn same_lines(one: &str, other: &str) -> bool {
    let one = text(one).lines();
    let other = text(other).lines();
    one.clone().count() == other.clone().count() && one.zip(other).all(|(one, other)| same_words(one, other))
}

pub(super) fn agree(one: &str, other: &str) -> bool {
    if one == other {
        return true;
    }
    match (typed(one), typed(other)) {
        (Some(one), Some(other)) if one.type_name == other.type_name => one.value == other.value,
        _ => same_lines(one, other),
    }
}

/// Two outputs in the form that tells floats from whole numbers, if both have it.
pub(super) fn most_exact<'a>(one: &'a str, other: &'a str) -> [&'a str; 2] {
    match (typed(one), typed(other)) {
        (Some(one), Some(other)) if one.type_name == other.type_name => [one.value, other.value],
        _ => [text(one), text(other)],
    }
}

/// Two outputs that do not agree, in the form that shows how they differ.
pub(super) fn contrasted<'a>(expected: &'a str, got: &'a str) -> [&'a str; 2] {
    match (typed(expected), typed(got)) {
        (Some(one), Some(other)) if same_lines(expected, got) => [one.value, other.value],
        _ => [text(expected), text(got)],
    }
}
