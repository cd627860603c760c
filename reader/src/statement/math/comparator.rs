//! The signs that stand between the sides of a formula.

use gridiff_harness::input::spec::Relation;

use super::cursor::Cursor;

/// A schema's relations, and two that it lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparator {
    Below,
    AtMost,
    Equal,
    Different,
    AtLeast,
    Above,
    /// `∈`.
    Within,
    /// `∉`.
    Outside,
}

const BY_SIGN: [(&str, Comparator); 8] = [
    ("<", Comparator::Below),
    ("<=", Comparator::AtMost),
    ("=", Comparator::Equal),
    ("!=", Comparator::Different),
    (">=", Comparator::AtLeast),
    (">", Comparator::Above),
    ("∈", Comparator::Within),
    ("∉", Comparator::Outside),
];

impl Comparator {
    pub(crate) fn is_ascending(self) -> bool {
        matches!(self, Self::Below | Self::AtMost)
    }

    pub(crate) fn is_descending(self) -> bool {
        matches!(self, Self::Above | Self::AtLeast)
    }

    pub(crate) fn is_strict(self) -> bool {
        matches!(self, Self::Below | Self::Above)
    }

    /// The one that holds with the sides swapped, if it is an order.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            _ => self,
        }
    }

    pub(crate) fn to_spec(self) -> Option<Relation> {
        match self {
            Self::Below => Some(Relation::Below),
            Self::AtMost => Some(Relation::AtMost),
            Self::Equal => Some(Relation::Equal),
            Self::Different => Some(Relation::Different),
            Self::AtLeast => Some(Relation::AtLeast),
            Self::Above => Some(Relation::Above),
            Self::Within | Self::Outside => None,
        }
    }
}

impl Cursor<'_> {
    /// Takes a comparator, if one is next.
    pub(crate) fn comparator(&mut self) -> Option<Comparator> {
        for (sign, comparator) in BY_SIGN {
            if self.skip(sign) {
                return Some(comparator);
            }
        }
        None
    }
}
