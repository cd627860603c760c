//! From the keys of version 1 to a [`Spec`]. Each part has the line of its key as its origin.

use gridiff_harness::input::property::{BORDER, WALL};
use gridiff_harness::input::spec::{
    Block, Choice, Constraint, Expr, Function, GridForm, Literal, Origin, Relation, Repeat, Spec, Stated,
    Symbols, Times, Word,
};
use gridiff_harness::input::{Alphabet, Input, Span};
use serde_spanned::Spanned;

use super::keys::{GridKeys, Item, Line, List, Position, Range};
use super::layout::{Entry, Field, Layout, Records};
use super::values::{bounds, lengths, ordered, span, values_of};
use crate::problem::puzzle_file::error::{Checked, error_at, line_at, require};
use crate::problem::puzzle_file::keys::Symbol;

const MOST_CELLS: usize = Input::MOST_VALUES;
const MOST_GRIDS: usize = 1_000_000;
/// The highest minimum for `grids`. Even a shrunk input has that many grids.
const MOST_NEEDED_GRIDS: i64 = 100;
const MOST_RECORDS: usize = 1_000_000;
const MOST_ITEMS: usize = 16;
const BASE: &str = "`base` must give the number of the first row: 0 or 1";

const GRID: &str = "the grid";
const GRID_COUNT: &str = "the number of grids";

/// The schema that a file's text describes.
pub(in crate::problem::puzzle_file) fn spec_of(text: &str) -> Checked<Spec> {
    let keys: GridKeys = toml_edit::de::from_str(text)?;
    Translation::new(text, &keys)?.spec()
}

/// The spec is never printed, so its names are the phrases that messages use.
struct Translation<'k> {
    text: &'k str,
    keys: &'k GridKeys,
    sizes: Sizes,
    alphabet: Alphabet,
    layout: Layout<'k>,
    constraints: Vec<Stated<Constraint>>,
}

struct Sizes {
    layers: Span,
    rows: Span,
    cols: Span,
}

impl Sizes {
    fn of(keys: &GridKeys) -> Checked<Self> {
        let (rows, cols) = match (&keys.side, &keys.rows, &keys.cols) {
            (Some(side), None, None) => (side, side),
            (None, Some(rows), Some(cols)) => (rows, cols),
            (Some(side), ..) => return Err(error_at(side, "give either `side`, or `rows` and `cols`")),
            _ => {
                return Err(error_at(
                    &keys.layout,
                    "the grid's size is missing: give `rows` and `cols`, or `side`",
                ));
            }
        };
        let mut sizes = Self {
            layers: Span { min: 1, max: 1 },
            rows: lengths(rows, 1..=MOST_CELLS)?,
            cols: lengths(cols, 1..=MOST_CELLS)?,
        };
        if let Some(layers) = &keys.layers {
            sizes.layers = lengths(layers, 1..=MOST_CELLS)?;
            let is_plain = keys.fixed.is_empty() && keys.positions.is_empty();
            require(is_plain, layers, "`layers` cannot go with `fixed` or `positions`")?;
        }
        require(
            sizes.most_cells() <= MOST_CELLS as i64,
            cols,
            format!("a grid may have at most {MOST_CELLS} cells"),
        )?;
        Ok(sizes)
    }

    fn most_cells(&self) -> i64 {
        self.layers.max.saturating_mul(self.rows.max).saturating_mul(self.cols.max)
    }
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
    fn new(text: &'k str, keys: &'k GridKeys) -> Checked<Self> {
        let sizes = Sizes::of(keys)?;
        let alphabet = alphabet_of(keys)?;
        Ok(Self { text, keys, sizes, alphabet, layout: Layout::of(keys)?, constraints: vec![] })
    }

    fn spec(mut self) -> Checked<Spec> {
        let mut blocks = Vec::new();
        for (entry, line) in self.layout.entries.clone() {
            let block = self.block(&entry, line)?;
            blocks.push(self.stated(block, line));
        }
        self.cells()?;
        self.counts()?;
        self.fixed_cells()?;
        for (name, position) in &self.keys.positions {
            self.position(name, position)?;
        }
        let layout = self.batch(blocks)?;
        Ok(Spec { arguments: None, layout, constraints: self.constraints })
    }

    fn stated<T, K>(&self, item: T, key: &Spanned<K>) -> Stated<T> {
        Stated::new(item, Origin::Line(line_at(self.text, key.span().start)))
    }

    fn constrain<K>(&mut self, constraint: Constraint, key: &Spanned<K>) {
        self.constraints.push(self.stated(constraint, key));
    }

    fn name_of(&self, field: Field) -> String {
        match field {
            Field::Layers => "the number of layers".into(),
            Field::Rows if self.keys.side.is_some() => "the grid's side".into(),
            Field::Rows => "the number of rows".into(),
            Field::Cols => "the number of columns".into(),
            Field::PointCount => "the number of points".into(),
            Field::Param(name) => name.into(),
            Field::Coordinate(name, Line::Row) => format!("{name}.row"),
            Field::Coordinate(name, Line::Col) => format!("{name}.col"),
            Field::ListLength(name) => format!("the number of {name}"),
        }
    }

    /// The field's name, or its one value if the layout leaves it out.
    fn size(&self, field: Field, span: Span) -> Expr {
        if self.layout.states(field) {
            Expr::Name(self.name_of(field))
        } else {
            Expr::Number(span.min.into())
        }
    }

    fn lines_along(&self, line: Line) -> Expr {
        if line == Line::Row || self.keys.side.is_some() {
            self.size(Field::Rows, self.sizes.rows)
        } else {
            self.size(Field::Cols, self.sizes.cols)
        }
    }

    fn coordinate_bounds(&self, name: &str, line: Line, base: usize) -> Constraint {
        let base = base as i128;
        Constraint::between(Expr::Number(base), Expr::name(name), self.lines_along(line).plus(base - 1))
    }

    fn block(&mut self, entry: &Entry, line: &Spanned<String>) -> Checked<Block> {
        let mut extent = vec![self.lines_along(Line::Row), self.lines_along(Line::Col)];
        if self.keys.has_layers() {
            extent.insert(0, self.size(Field::Layers, self.sizes.layers));
        }
        match *entry {
            Entry::Fields(ref fields) => {
                for &field in fields {
                    self.bound_field(field, line)?;
                }
                Ok(Block::words(fields.iter().map(|&field| Word::Value(self.name_of(field))).collect()))
            }
            Entry::Grid if self.keys.gap => Ok(Block::grid(GRID, extent, GridForm::RowsWithGaps)),
            Entry::Grid => Ok(Block::grid(GRID, extent, GridForm::Rows)),
            Entry::Points { is_col_first, base } => {
                let has_two_tiles = self.keys.tiles.as_ref().is_some_and(|tiles| tiles.get_ref().len() == 2);
                let needs = "`cells at` needs one layer and two `tiles`: unlisted, then listed";
                require(has_two_tiles && !self.keys.has_layers(), line, needs)?;
                let count = Expr::Name(self.name_of(Field::PointCount));
                Ok(Block::grid(GRID, extent, GridForm::Points { count, is_col_first, base }))
            }
            Entry::List(name, records) => self.list(name, records, line),
        }
    }

    fn bound_field(&mut self, field: Field, line: &Spanned<String>) -> Checked<()> {
        let span = match field {
            Field::Layers => self.sizes.layers,
            Field::Rows => self.sizes.rows,
            Field::Cols => self.sizes.cols,
            Field::PointCount => Span { min: 0, max: self.sizes.most_cells() },
            Field::Param(name) => span(&self.keys.params[name])?,
            Field::ListLength(name) => list_lengths(&self.keys.lists[name])?,
            Field::Coordinate(..) => return Ok(()),
        };
        self.constrain(bounds(Expr::Name(self.name_of(field)), span), line);
        Ok(())
    }

    fn list(&mut self, name: &str, records: Records, line: &Spanned<String>) -> Checked<Block> {
        let key = &self.keys.lists[name];
        let list = key.get_ref();
        require(
            (1..=MOST_ITEMS).contains(&list.items.len()),
            key,
            format!("a record has 1 to {MOST_ITEMS} items"),
        )?;
        require(list.base.map_or(!list.has_coordinates(), |base| base <= 1), key, BASE)?;
        let span = list_lengths(key)?;
        let length = self.size(Field::ListLength(name), span);
        if records == Records::Lines {
            let mut words = Vec::new();
            for (number, item) in (1..).zip(&list.items) {
                let member = format!("item {number} of {name}");
                self.item(&member, item, list, true)?;
                words.push(Word::Value(member));
            }
            let body = vec![self.stated(Block::words(words), line)];
            return Ok(Block::Repeat(Repeat { times: Times::Counted(length), body, is_inline: true }));
        }
        require(list.items.len() == 1, line, "records of several items need `lines`")?;
        if records == Records::Letters {
            let is_short =
                item_alphabet(&list.items[0])?.is_some_and(|alphabet| alphabet.is_single_character());
            require(is_short, line, "`letters` must be single characters")?;
        }
        self.item(name, &list.items[0], list, records == Records::Words)?;
        if self.layout.states(Field::ListLength(name)) || span.min == span.max {
            return Ok(Block::words(vec![Word::array(name, Some(length))]));
        }
        self.constrain(bounds(Expr::length_of(name), span), &list.length);
        Ok(Block::words(vec![Word::array(name, None)]))
    }

    fn item(&mut self, name: &str, item: &Spanned<Item>, list: &List, is_spaced: bool) -> Checked<()> {
        if let Item::Line(line) = *item.get_ref() {
            self.constrain(self.coordinate_bounds(name, line, list.base.unwrap_or(0)), item);
        }
        if let Some(alphabet) = item_alphabet(item)? {
            self.constrain(values_of(name, &alphabet, is_spaced), item);
        }
        Ok(())
    }

    fn cells(&mut self) -> Checked<()> {
        let values = values_of(GRID, &self.alphabet, self.is_spaced()?);
        match (&self.keys.tiles, &self.keys.numbers) {
            (Some(tiles), _) => self.constrain(values, tiles),
            (None, Some(numbers)) => self.constrain(values, numbers),
            (None, None) => unreachable!("one of them gave the alphabet"),
        }
        if let Some(wall) = &self.keys.wall {
            self.constrain(
                Constraint::assignment(WALL.name, GRID, self.tile(&wall.get_ref().text(), wall)?),
                wall,
            );
        }
        Ok(())
    }

    fn is_spaced(&self) -> Checked<bool> {
        let is_short = self.alphabet.is_single_character();
        if let Some(spaced) = &self.keys.spaced {
            require(*spaced.get_ref() || is_short, spaced, "cells of several characters need spaces")?;
            return Ok(*spaced.get_ref());
        }
        // Digits are written both ways, and a wrong guess would make every solution look wrong.
        let has_digits = (0..10).any(|digit| self.alphabet.value(&digit.to_string()).is_some());
        let ask = "say whether spaces stand between the digits of a row: `spaced = true` or `false`";
        require(!is_short || !has_digits, &self.keys.layout, ask)?;
        Ok(!is_short)
    }

    fn tile<K>(&self, symbol: &str, key: &Spanned<K>) -> Checked<Literal> {
        let Some(cell) = self.alphabet.value(symbol) else {
            return Err(error_at(key, format!("`{symbol}` is not {}", self.alphabet.describe())));
        };
        Ok(Literal::Text(self.alphabet.word(cell).into()))
    }

    fn counts(&mut self) -> Checked<()> {
        let mut needed_cells: i64 = 0;
        for (symbol, range) in &self.keys.counts {
            let tile = self.tile(symbol, range)?;
            // The points' own count is the one that an input states.
            let count = if self.layout.has_points() && self.alphabet.value(symbol) == Some(1) {
                Expr::Name(self.name_of(Field::PointCount))
            } else {
                Expr::Call(Function::Count, vec![Expr::name(GRID), tile.into()])
            };
            let (least, constraint) = match *range.get_ref() {
                Range::AtLeast { min } => {
                    (min, Constraint::comparison(count, Relation::AtLeast, Expr::Number(min.into())))
                }
                _ => (span(range)?.min, bounds(count, span(range)?)),
            };
            needed_cells = needed_cells.saturating_add(least.max(0));
            require(
                needed_cells <= self.sizes.most_cells(),
                range,
                "even the largest grid cannot meet the counts",
            )?;
            self.constrain(constraint, range);
        }
        Ok(())
    }

    fn fixed_cells(&mut self) -> Checked<()> {
        let first = Expr::Number(1);
        let last_row = self.lines_along(Line::Row);
        let last_col = self.lines_along(Line::Col);
        for (place, symbol) in &self.keys.fixed {
            let corner = match &*place.replace('_', "-") {
                "top-left" => Some([&first, &first]),
                "top-right" => Some([&first, &last_col]),
                "bottom-left" => Some([&last_row, &first]),
                "bottom-right" => Some([&last_row, &last_col]),
                "border" => None,
                _ => {
                    let places = "top-left, top-right, bottom-left, bottom-right, border";
                    return Err(error_at(symbol, format!("`{place}` is none of {places}")));
                }
            };
            let tile = self.tile(&symbol.get_ref().text(), symbol)?;
            let constraint = match corner {
                Some([row, col]) => cell_is(row.clone(), col.clone(), Choice::Exactly(tile)),
                None => Constraint::assignment(BORDER.name, GRID, tile),
            };
            self.constrain(constraint, symbol);
        }
        Ok(())
    }

    fn position(&mut self, name: &str, key: &Spanned<Position>) -> Checked<()> {
        let Position { base, on } = key.get_ref();
        require(*base <= 1, key, BASE)?;
        let [row, col] = [Line::Row, Line::Col].map(|line| self.name_of(Field::Coordinate(name, line)));
        self.constrain(self.coordinate_bounds(&row, Line::Row, *base), key);
        self.constrain(self.coordinate_bounds(&col, Line::Col, *base), key);
        let mut tiles = Vec::new();
        for symbol in on {
            let tile = self.tile(&symbol.text(), key)?.written();
            if !tiles.contains(&tile) {
                tiles.push(tile);
            }
        }
        // Stating that any tile will do has pictures mark the position.
        if let Alphabet::Tiles(all) = &self.alphabet
            && on.is_empty()
        {
            tiles = all.iter().map(|tile| tile.symbol.clone()).collect();
        }
        if !tiles.is_empty() {
            self.constrain(
                cell_is(Expr::Name(row), Expr::Name(col), Choice::Among(Symbols::Words(tiles))),
                key,
            );
        }
        Ok(())
    }

    /// The whole input, given the blocks of one grid.
    fn batch(&mut self, blocks: Vec<Stated<Block>>) -> Checked<Vec<Stated<Block>>> {
        let Some(grids) = &self.keys.grids else {
            return match &self.keys.until {
                Some(until) => Err(error_at(until, "`until` needs `grids`, their number")),
                None => Ok(blocks),
            };
        };
        let count = lengths(grids, 1..=MOST_GRIDS)?;
        require(
            count.min <= MOST_NEEDED_GRIDS,
            grids,
            format!("the least number may be at most {MOST_NEEDED_GRIDS}"),
        )?;
        self.constrain(bounds(Expr::name(GRID_COUNT), count), grids);
        let mut layout = Vec::new();
        let times = match &self.keys.until {
            Some(until) => {
                require(!until.get_ref().trim().is_empty(), until, "the last line is empty")?;
                Times::UntilLine { name: GRID_COUNT.into(), last: Literal::Text(until.get_ref().clone()) }
            }
            None => {
                layout.push(self.stated(Block::words(vec![Word::Value(GRID_COUNT.into())]), grids));
                Times::Counted(Expr::name(GRID_COUNT))
            }
        };
        layout.push(self.stated(Block::Repeat(Repeat { times, body: blocks, is_inline: false }), grids));
        Ok(layout)
    }
}

fn list_lengths(list: &Spanned<List>) -> Checked<Span> {
    lengths(&list.get_ref().length, 0..=MOST_RECORDS)
}

/// `None` for a row or a column.
fn item_alphabet(item: &Spanned<Item>) -> Checked<Option<Alphabet>> {
    Ok(match item.get_ref() {
        Item::Line(_) => None,
        &Item::Numbers(min, max) => Some(Alphabet::Numbers(ordered(min.into(), max.into(), item)?)),
        Item::Symbols(symbols) => Some(Alphabet::of_symbols(symbols.clone())),
    })
}

fn cell_is(row: Expr, col: Expr, choice: Choice) -> Constraint {
    Constraint::Element { name: GRID.into(), indices: vec![row, col], choice }
}
