//! The signs that stand between the sides of a formula.

use gridiff_harness::input::spec::Relation;

use super::cursor::Cursor;

/// A schema's relations, and one that it lacks.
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
}

const BY_SIGN: [(&str, Comparator); 7] = [
    ("<", Comparator::Below),
    ("<=", Comparator::AtMost),
    ("=", Comparator::Equal),
    ("!=", Comparator::Different),
    (">=", Comparator::AtLeast),
    (">", Comparator::Above),
    ("∈", Comparator::Within),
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

    pub(crate) fn to_spec(self) -> Option<Relation> {
        match self {
            Self::Below => Some(Relation::Below),
            Self::AtMost => Some(Relation::AtMost),
            Self::Equal => Some(Relation::Equal),
            Self::Different => Some(Relation::Different),
            Self::AtLeast => Some(Relation::AtLeast),
            Self::Above => Some(Relation::Above),
            Self::Within => None,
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
