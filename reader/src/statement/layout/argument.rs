//! What the examples show of one argument: how deep its lists are, how long, and what they hold.

use anyhow::{bail, ensure};
use serde_json::Value as Json;

use super::variable::Form;

pub(super) struct Argument<'a> {
    pub(super) name: &'a str,
    /// By example.
    values: Vec<&'a Json>,
    /// How many lists stand around its numbers or strings.
    pub(super) depth: usize,
    pub(super) form: Form,
}

impl<'a> Argument<'a> {
    pub(super) fn new(name: &'a str, values: Vec<&'a Json>) -> anyhow::Result<Self> {
        let mut argument = Self { name, values, depth: 0, form: Form::Number };
        while argument.leaves().iter().any(|value| value.is_array()) {
            ensure!(
                argument.leaves().iter().all(|value| value.is_array()),
                "`{name}` has lists of uneven depth"
            );
            argument.depth += 1;
        }
        let leaves = argument.leaves();
        if leaves.iter().any(|value| value.is_null() || value.is_object()) {
            bail!(
                "`{name}` has null or objects; arguments must be numbers, booleans, strings and lists of these"
            );
        }
        let form = |value: &&Json| match value {
            Json::String(_) => Form::Characters,
            Json::Bool(_) => Form::Boolean,
            _ if value.is_i64() => Form::Number,
            _ => Form::Words,
        };
        let common =
            leaves.iter().map(form).reduce(|one, other| if one == other { one } else { Form::Words });
        argument.form = common.unwrap_or_default();
        Ok(argument)
    }

    /// What stands within that many lists, in one example.
    fn within(value: &'a Json, depth: usize) -> Vec<&'a Json> {
        (0..depth)
            .fold(vec![value], |level, _| level.into_iter().filter_map(Json::as_array).flatten().collect())
    }

    pub(super) fn leaves(&self) -> Vec<&'a Json> {
        self.values.iter().flat_map(|value| Self::within(value, self.depth)).collect()
    }

    /// For each example, the lengths of the lists or strings at that depth.
    pub(super) fn lengths(&self, depth: usize) -> Vec<Vec<i64>> {
        let length =
            |value: &Json| value.as_array().map(Vec::len).or(value.as_str().map(|text| text.chars().count()));
        let lengths = |value: &&'a Json| {
            Self::within(value, depth).into_iter().filter_map(length).map(|len| len as i64).collect()
        };
        self.values.iter().map(lengths).collect()
    }

    /// Whether those lengths are the same within each example.
    pub(super) fn is_even_at(&self, depth: usize) -> bool {
        self.lengths(depth).iter().all(|lengths| lengths.iter().all(|length| *length == lengths[0]))
    }

    pub(super) fn is_square(&self) -> bool {
        let is_square = |(rows, cols): (&Vec<i64>, &Vec<i64>)| rows.first() == cols.first();
        self.lengths(0).iter().zip(&self.lengths(1)).all(is_square)
    }

    /// The one length that they have in all examples.
    pub(super) fn constant_length(&self, depth: usize) -> Option<i64> {
        let lengths = self.lengths(depth).concat();
        lengths.first().copied().filter(|first| lengths.iter().all(|length| length == first))
    }
}

/// A value as a schema's symbols write it.
pub(super) fn word(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
