//! The keys with which version 1 describes a grid.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_spanned::Spanned;

use crate::problem::puzzle_file::keys::Symbol;

pub(crate) const GRID_KEYS: [&str; 17] = [
    "layout",
    "rows",
    "cols",
    "side",
    "layers",
    "grids",
    "until",
    "tiles",
    "numbers",
    "spaced",
    "gap",
    "wall",
    "counts",
    "fixed",
    "params",
    "positions",
    "lists",
];

#[derive(Deserialize)]
pub(super) struct GridKeys {
    pub(super) layout: Spanned<Vec<Spanned<String>>>,
    pub(super) rows: Option<Spanned<Range>>,
    pub(super) cols: Option<Spanned<Range>>,
    pub(super) side: Option<Spanned<Range>>,
    pub(super) layers: Option<Spanned<Range>>,
    pub(super) grids: Option<Spanned<Range>>,
    pub(super) until: Option<Spanned<String>>,

    pub(super) tiles: Option<Spanned<Vec<Symbol>>>,
    pub(super) numbers: Option<Spanned<Range>>,
    pub(super) spaced: Option<Spanned<bool>>,
    #[serde(default)]
    pub(super) gap: bool,
    pub(super) wall: Option<Spanned<Symbol>>,
    #[serde(default)]
    pub(super) counts: BTreeMap<String, Spanned<Range>>,
    #[serde(default)]
    pub(super) fixed: BTreeMap<String, Spanned<Symbol>>,
    #[serde(default)]
    pub(super) params: BTreeMap<String, Spanned<Range>>,
    #[serde(default)]
    pub(super) positions: BTreeMap<String, Spanned<PositionKeys>>,
    #[serde(default)]
    pub(super) lists: BTreeMap<String, Spanned<ListKeys>>,
}

impl GridKeys {
    /// Whether a grid may have more than one.
    pub(super) fn has_layers(&self) -> bool {
        match self.layers.as_ref().map(Spanned::get_ref) {
            None | Some(Range::Exactly(1) | Range::Between(1, 1)) => false,
            Some(_) => true,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct ListKeys {
    pub(super) length: Spanned<Range>,
    pub(super) items: Vec<Spanned<RecordItem>>,
    pub(super) base: Option<usize>,
}

impl ListKeys {
    pub(super) fn has_coordinates(&self) -> bool {
        self.items.iter().any(|item| matches!(item.get_ref(), RecordItem::Line(_)))
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"expected "row", "col", [least, most] or a list of strings"#)]
pub(super) enum RecordItem {
    Line(GridLine),
    Numbers(i32, i32),
    Symbols(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum GridLine {
    Row,
    Col,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct PositionKeys {
    pub(super) base: usize,
    #[serde(default)]
    pub(super) on: Vec<Symbol>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a number, [least, most] or { min = least }")]
pub(super) enum Range {
    Exactly(i64),
    Between(i64, i64),
    AtLeast { min: i64 },
}
