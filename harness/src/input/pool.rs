//! Values that come and go as an input is read, as in a set or a stack.

use std::collections::BTreeMap;

use super::expr::VarId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    /// Each record of this list starts with an empty one.
    pub(crate) home: VarId,
    /// Whether it is the one collection of its home, which `adds` and `removes` are about.
    pub(crate) is_collection: bool,
    pub(crate) changes: Vec<Change>,
}

/// What a record does to a pool, once all its constraints are met.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) var: VarId,
    /// With this, `var` tells kinds of line apart, and lines of this kind add or remove a value that is not known.
    pub(crate) kind: Option<i64>,
    pub(crate) is_removal: bool,
}

/// What a pool has.
#[derive(Clone, Default)]
pub(crate) struct Stock {
    /// How often it has each value.
    pub(crate) counts: BTreeMap<i64, usize>,
    pub(crate) size: usize,
}

impl Stock {
    pub(super) fn change(&mut self, change: &Change, value: i64) {
        if change.kind.is_some_and(|kind| kind != value) {
            return;
        }
        self.size = if change.is_removal { self.size.saturating_sub(1) } else { self.size + 1 };
        if change.kind.is_some() {
            return;
        }
        let count = self.counts.entry(value).or_default();
        if !change.is_removal {
            *count += 1;
        } else if *count > 1 {
            *count -= 1;
        } else {
            self.counts.remove(&value);
        }
    }
}
