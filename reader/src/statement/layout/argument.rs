//! What the examples show of one argument: how deep its lists are, how long, and what they hold.

use anyhow::ensure;
use gridiff_harness::input::Nodes;
use serde_json::Value as Json;

use super::quantity::{ValueType, is_decimal};

pub(super) struct SampleArgument<'a> {
    pub(super) name: &'a str,
    /// By example.
    values: Vec<&'a Json>,
    /// How many lists stand around its numbers or strings.
    pub(super) depth: usize,
    pub(super) value_type: ValueType,
    /// Its innermost lists stand for such a structure.
    pub(super) nodes: Option<Nodes>,
}

impl<'a> SampleArgument<'a> {
    pub(super) fn new(name: &'a str, values: Vec<&'a Json>, nodes: Option<Nodes>) -> anyhow::Result<Self> {
        ensure!(
            !name.starts_with(|first: char| first.is_ascii_digit()),
            "`{name}` is no name of an argument"
        );
        let mut depth = 0;
        let mut leaves = values.clone();
        while leaves.iter().any(|value| value.is_array()) {
            ensure!(leaves.iter().all(|value| value.is_array()), "`{name}` has lists of uneven depth");
            leaves = elements(&leaves);
            depth += 1;
        }
        ensure!(
            !leaves.iter().any(|value| value.is_null() || value.is_object()),
            "`{name}` has null or objects; arguments must be numbers, booleans, strings and lists of these"
        );
        Ok(Self { name, values, depth, value_type: common_type(&leaves), nodes })
    }

    fn leaves(&self) -> impl Iterator<Item = &Json> {
        self.values.iter().flat_map(|value| within(value, self.depth))
    }

    /// Its whole numbers in all examples.
    pub(super) fn numbers(&self) -> Vec<i64> {
        self.leaves().filter_map(Json::as_i64).collect()
    }

    /// Its values in all examples, as a schema's symbols write them.
    pub(super) fn words(&self) -> Vec<String> {
        self.leaves().map(word).collect()
    }

    /// For each example, the lengths of the lists or strings at that depth.
    fn lengths_by_example(&self, depth: usize) -> Vec<Vec<i64>> {
        self.values
            .iter()
            .map(|value| within(value, depth).into_iter().filter_map(length).collect())
            .collect()
    }

    /// The lengths of the lists or strings at that depth, in all examples.
    pub(super) fn lengths(&self, depth: usize) -> Vec<i64> {
        self.lengths_by_example(depth).concat()
    }

    /// Whether those lengths are the same within each example.
    pub(super) fn shows_one_length(&self, depth: usize) -> bool {
        self.lengths_by_example(depth).iter().all(|lengths| are_equal(lengths))
    }

    pub(super) fn is_square(&self) -> bool {
        let mut sides = self.lengths_by_example(0).into_iter().zip(self.lengths_by_example(1));
        sides.all(|(rows, cols)| rows.first() == cols.first())
    }

    /// The one length that they have in all examples, and not only within each.
    pub(super) fn constant_length(&self, depth: usize) -> Option<i64> {
        let lengths = self.lengths(depth);
        if are_equal(&lengths) { lengths.first().copied() } else { None }
    }
}

fn are_equal(lengths: &[i64]) -> bool {
    lengths.iter().all(|&length| length == lengths[0])
}

/// Those of all the lists among the values.
fn elements<'a>(values: &[&'a Json]) -> Vec<&'a Json> {
    values.iter().copied().filter_map(Json::as_array).flatten().collect()
}

/// What stands within that many lists.
fn within(value: &Json, depth: usize) -> Vec<&Json> {
    let mut values = vec![value];
    for _ in 0..depth {
        values = elements(&values);
    }
    values
}

fn length(value: &Json) -> Option<i64> {
    match value {
        Json::Array(elements) => Some(elements.len() as i64),
        Json::String(text) => Some(text.chars().count() as i64),
        _ => None,
    }
}

fn word(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

fn common_type(leaves: &[&Json]) -> ValueType {
    if leaves.iter().all(|leaf| leaf.is_i64()) {
        ValueType::Number
    } else if leaves.iter().all(|leaf| leaf.is_number() && is_decimal(&leaf.to_string())) {
        ValueType::Decimal
    } else if leaves.iter().all(|leaf| leaf.is_string()) {
        ValueType::Characters
    } else if leaves.iter().all(|leaf| leaf.is_boolean()) {
        ValueType::Boolean
    } else {
        ValueType::Words
    }
}
