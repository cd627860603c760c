//! What reading and writing both ask of a layout.

use crate::input::expr::VarId;
use crate::input::layout::{Block, Word};
use crate::input::schema::Schema;

pub(super) const NO_FORM: &str = "arguments have no fixed text, kinds of lines, points, gaps or `until`";

/// What each record has, in a list that stands on one line.
pub(super) fn words_of(schema: &Schema, list: VarId) -> Vec<Word> {
    match schema.string_in(list) {
        Some(string) => vec![Word::Letters(string)],
        None => schema.list(list).fields.iter().copied().map(Word::Value).collect(),
    }
}

pub(super) fn has_layers(schema: &Schema, grid: VarId) -> bool {
    schema[grid].lengths()[0] != 1.into()
}

/// The blocks of a class: its constructor's arguments, and then its calls.
pub(crate) struct ClassLayout<'a> {
    pub(crate) constructor: &'a [Block],
    pub(super) list: VarId,
    /// Its symbols are the methods' names.
    pub(crate) tag: VarId,
    /// For each method, the tag and then its arguments.
    pub(crate) methods: &'a [Vec<Word>],
}

impl<'a> ClassLayout<'a> {
    pub(crate) fn of(layout: &'a [Block]) -> Option<Self> {
        let [constructor @ .., Block::Repeat { list, body, .. }] = layout else { return None };
        let [Block::Kinds { tag, lines }] = &body[..] else { return None };
        Some(Self { constructor, list: *list, tag: *tag, methods: lines })
    }
}
