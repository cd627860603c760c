//! The keys of a puzzle file, as TOML has them. docs/puzzle-files.md says what they mean.

use std::collections::BTreeMap;

use gridiff_harness::Cell;
use serde::Deserialize;
use toml::Spanned;

pub(super) const VERSION: i64 = 1;

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub(super) version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    #[serde(rename = "version")]
    _version: i64,
    pub(super) name: Option<String>,
    pub(super) reference: Spanned<String>,
    pub(super) reference_time_limit: Option<Spanned<Time>>,
    pub(super) validator: Option<Spanned<String>>,
    pub(super) checker: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) never_prints: Vec<Symbol>,
    pub(super) tolerance: Option<Spanned<f64>>,
    pub(super) letter_case: Option<LetterCase>,
    pub(super) whitespace: Option<Whitespace>,
    pub(super) time_limit: Option<Spanned<Time>>,
    pub(super) memory_limit: Option<Spanned<u64>>,
    pub(super) files: Option<Spanned<[String; 2]>>,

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
    pub(super) positions: BTreeMap<String, Spanned<Position>>,
    #[serde(default)]
    pub(super) lists: BTreeMap<String, Spanned<List>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    pub(super) length: Spanned<Range>,
    pub(super) items: Vec<Spanned<Item>>,
    pub(super) base: Option<usize>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"expected "row", "col", [least, most] or a list of strings"#)]
pub(super) enum Item {
    Line(Line),
    Numbers(Cell, Cell),
    Symbols(Vec<String>),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Line {
    Row,
    Col,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Position {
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

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a string or a whole number")]
pub(super) enum Symbol {
    Text(String),
    Number(i64),
}

impl Symbol {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected seconds, or a time such as \"500ms\"")]
pub(super) enum Time {
    Seconds(f64),
    Text(String),
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LetterCase {
    Exact,
    Any,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Whitespace {
    Words,
    Lines,
}
