//! The rules that all samples may have in common, beyond their layout and the ranges of their values.

use super::layout::{Id, Length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Below,
    AtMost,
    Different,
}

/// Cells that always hold the same tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    FirstCorner,
    LastCorner,
    Border,
    Diagonal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// The variable counts from `base`, and goes no further than `limit`.
    Limited {
        id: Id,
        base: Option<i64>,
        limit: Length,
    },
    Ordered(Id, Order, Id),
    /// Two numbers name a cell, which may always hold the same tile.
    Position {
        grid: Id,
        row: Id,
        col: Id,
        base: i64,
        on: Option<String>,
    },
    Index(Id),
    Permutation {
        id: Id,
        base: i64,
    },
    Sorted(Id),
    Distinct(Vec<Id>),
    Simple(Id, Id),
    Connected(Id, Id),
    Tree(Id, Id),
    Once(Id, Vec<String>),
    Fixed(Id, Region, String),
    Wall(Id, String),
    Symmetric(Id),
}

pub(super) fn limit_of(rules: &[Rule], variable: Id) -> Option<Length> {
    rules.iter().find_map(|rule| match rule {
        Rule::Limited { id, limit, .. } if *id == variable => Some(*limit),
        _ => None,
    })
}
