//! What all samples may have in common, beyond their layout and the ranges of their values.

use gridiff_harness::input::property::{Definition, MemberKind, SIMPLE, TREE};
use gridiff_harness::input::spec::Relation;

use super::layout::{GridView, Id, Length};

/// Cells that may always hold the same tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zone {
    FirstCorner,
    LastCorner,
    Border,
    Diagonal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Regularity {
    /// The variable counts from `base`, and goes no further than `limit`.
    Limited {
        id: Id,
        base: Option<i64>,
        limit: Length,
    },
    Compared(Id, Relation, Id),
    /// Two numbers name a cell, which may always hold the same tile.
    Position {
        grid: Id,
        row: Id,
        col: Id,
        on: Option<String>,
    },
    /// The variable numbers the records of its list.
    Index(Id),
    /// A property that takes only names.
    Has(Definition, Vec<Id>),
    /// Each grid has each of these tiles once.
    Once(Id, Vec<String>),
    Fixed(GridView, Zone, String),
    Wall(Id, String),
}

impl Regularity {
    /// The limit that it gives the variable.
    pub(super) fn limit_of(&self, variable: Id) -> Option<Length> {
        match *self {
            Self::Limited { id, limit, .. } if id == variable => Some(limit),
            _ => None,
        }
    }

    pub(super) fn has_coordinate(&self, variable: Id) -> bool {
        matches!(*self, Self::Position { row, col, .. } if row == variable || col == variable)
    }

    /// The ends of the edges, if it is about a graph.
    pub(super) fn ends(&self) -> Option<[Id; 2]> {
        match self {
            Self::Has(property, ends) if property.member_kind == MemberKind::Edges => {
                Some([ends[0], ends[1]])
            }
            _ => None,
        }
    }

    /// The first end of the edges, if it says that none of them is a loop.
    pub(super) fn first_of_different_ends(&self) -> Option<Id> {
        match self {
            Self::Has(property, ends) if [SIMPLE, TREE].contains(property) => Some(ends[0]),
            _ => None,
        }
    }
}

pub(super) fn limit_of(regularities: &[Regularity], variable: Id) -> Option<Length> {
    regularities.iter().find_map(|regularity| regularity.limit_of(variable))
}
