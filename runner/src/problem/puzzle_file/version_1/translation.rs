//! What all parts of a translation share: the keys, the names of their numbers, and the constraints so far.

use gridiff_harness::input::spec::{Constraint, Expr, Origin, Stated};
use gridiff_harness::input::{Alphabet, Span};
use serde_spanned::Spanned;

use super::keys::{GridKeys, GridLine};
use super::layout::{Field, LayoutEntries};
use super::sizes::GridSizes;
use super::values::span;
use crate::problem::puzzle_file::error::{Checked, error_at, line_at};
use crate::problem::puzzle_file::keys::Symbol;

pub(super) const GRID: &str = "the grid";
pub(super) const BASE: &str = "`base` must give the number of the first row: 0 or 1";

/// The spec is never printed, so its names are the phrases that messages use.
pub(super) struct Translation<'k> {
    text: &'k str,
    pub(super) keys: &'k GridKeys,
    pub(super) sizes: GridSizes,
    pub(super) alphabet: Alphabet,
    pub(super) layout: LayoutEntries<'k>,
    pub(super) constraints: Vec<Stated<Constraint>>,
}

fn alphabet_of(keys: &GridKeys) -> Checked<Alphabet> {
    match (&keys.tiles, &keys.numbers) {
        (Some(tiles), None) => Ok(Alphabet::of_symbols(tiles.get_ref().iter().map(Symbol::text))),
        (None, Some(numbers)) => Ok(Alphabet::Numbers(span(numbers)?)),
        (Some(_), Some(numbers)) => Err(error_at(numbers, "give either `tiles` or `numbers`")),
        (None, None) => Err(error_at(&keys.layout, "the cells are missing: give `tiles` or `numbers`")),
    }
}

impl<'k> Translation<'k> {
    pub(super) fn new(text: &'k str, keys: &'k GridKeys) -> Checked<Self> {
        let sizes = GridSizes::of(keys)?;
        let alphabet = alphabet_of(keys)?;
        Ok(Self { text, keys, sizes, alphabet, layout: LayoutEntries::of(keys)?, constraints: vec![] })
    }

    pub(super) fn stated<T, K>(&self, item: T, key: &Spanned<K>) -> Stated<T> {
        Stated::new(item, Origin::Line(line_at(self.text, key.span().start)))
    }

    pub(super) fn constrain<K>(&mut self, constraint: Constraint, key: &Spanned<K>) {
        self.constraints.push(self.stated(constraint, key));
    }

    pub(super) fn name_of(&self, field: Field) -> String {
        match field {
            Field::Layers => "the number of layers".into(),
            Field::Rows if self.keys.side.is_some() => "the grid's side".into(),
            Field::Rows => "the number of rows".into(),
            Field::Cols => "the number of columns".into(),
            Field::PointCount => "the number of points".into(),
            Field::Param(name) => name.into(),
            Field::Coordinate(name, GridLine::Row) => format!("{name}.row"),
            Field::Coordinate(name, GridLine::Col) => format!("{name}.col"),
            Field::ListLength(name) => format!("the number of {name}"),
        }
    }

    /// The field's name, or its one value if the layout leaves it out.
    pub(super) fn size(&self, field: Field, span: Span) -> Expr {
        if self.layout.states(field) {
            Expr::Name(self.name_of(field))
        } else {
            Expr::Number(span.min.into())
        }
    }

    pub(super) fn lines_along(&self, line: GridLine) -> Expr {
        if line == GridLine::Row || self.keys.side.is_some() {
            self.size(Field::Rows, self.sizes.rows)
        } else {
            self.size(Field::Cols, self.sizes.cols)
        }
    }

    pub(super) fn coordinate_bounds(&self, name: &str, line: GridLine, base: usize) -> Constraint {
        let base = base as i128;
        Constraint::between(Expr::Number(base), Expr::name(name), self.lines_along(line).plus(base - 1))
    }
}
