//! Comparisons between the records of two arrays of one length, and between a record and the one before it.
//!
//! Each array gets its own version, in which the other values are recalled. So `L <= R` limits each `R` by its `L`,
//! and also keeps `L` low enough for some `R`.

use super::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, VarId};
use crate::input::schema::Schema;
use crate::input::variable::{Inequality, ROOT};

/// The record in which a value stands: its list, and how far after the present record it comes.
#[derive(Clone, Copy, PartialEq)]
struct Anchor {
    list: VarId,
    shift: i8,
}

impl Schema {
    fn anchor_of(&self, leaf: &Expr) -> Option<Anchor> {
        match *leaf {
            Expr::Value(var) if self[var].is_scalar() => Some(Anchor { list: self[var].parent, shift: 0 }),
            Expr::Recalled { var, shift, .. } => Some(Anchor { list: self[var].parent, shift }),
            _ => None,
        }
    }

    /// Whether the two lists have a record for each of the other's.
    fn run_side_by_side(&self, one: VarId, other: VarId) -> bool {
        one != ROOT
            && other != ROOT
            && self[one].parent == self[other].parent
            && self[one].lengths() == self[other].lengths()
    }

    /// The innermost records that the inequality names.
    fn anchors(&self, inequality: &Inequality) -> Vec<Anchor> {
        let mut anchors = Vec::new();
        for leaf in inequality.leaves() {
            if let Some(anchor) = self.anchor_of(leaf)
                && !anchors.contains(&anchor)
            {
                anchors.push(anchor);
            }
        }
        let lists: Vec<_> = anchors.iter().map(|anchor| anchor.list).collect();
        anchors.retain(|outer| {
            !lists.iter().any(|&list| list != outer.list && self.is_within(list, outer.list))
        });
        anchors
    }

    /// The leaf as a record at the anchor sees it.
    fn seen_from(&self, anchor: Anchor, leaf: &Expr) -> Expr {
        match (leaf, self.anchor_of(leaf)) {
            (&Expr::Index(list), _) if self.run_side_by_side(list, anchor.list) => {
                Expr::Index(anchor.list) + -i128::from(anchor.shift)
            }
            (&(Expr::Value(var) | Expr::Recalled { var, .. }), Some(own)) => {
                if own == anchor {
                    Expr::Value(var)
                } else if self.run_side_by_side(own.list, anchor.list) {
                    Expr::Recalled { var, list: anchor.list, shift: own.shift - anchor.shift }
                } else {
                    leaf.clone()
                }
            }
            _ => leaf.clone(),
        }
    }
}

impl Compiler {
    /// The inequality itself, or a version of it for each of the records that it relates.
    pub(super) fn aligned(&mut self, inequality: Inequality) -> Compiled<Vec<Inequality>> {
        let schema = self.schema();
        let anchors = schema.anchors(&inequality);
        let mut versions = vec![inequality.clone()];
        if anchors.len() > 1
            && anchors.iter().all(|other| schema.run_side_by_side(anchors[0].list, other.list))
        {
            let version = |&anchor: &Anchor| inequality.with_leaves(&|leaf| schema.seen_from(anchor, leaf));
            versions = anchors.iter().map(version).collect();
        }
        for leaf in versions.iter().flat_map(Inequality::leaves) {
            if let &Expr::Recalled { var, .. } = leaf {
                self.recall(var)?;
            }
        }
        Ok(versions)
    }

    fn recall(&mut self, var: VarId) -> Compiled<()> {
        let schema = &mut self.builder.schema;
        if schema[var].presence.is_some() {
            let name = &schema[var].name;
            return Err(format!("only some kinds of line have `{name}`, so no other line can refer to it"));
        }
        if !schema.recalled.contains(&var) {
            schema.recalled.push(var);
        }
        Ok(())
    }
}
