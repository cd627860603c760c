//! From a puzzle file's keys to its shape.

use std::ops::RangeInclusive;

use gridiff_harness::compat::{
    Alphabet, Cell, Format, Input, Item, List, Param, Place, Quota, Shape, Span, Spot,
};
use toml::Spanned;

use super::keys::{self, GridKeys, Line, Position, Range};
use crate::problem::puzzle_file::error::{Checked, error_at, require};
use crate::problem::puzzle_file::keys::Symbol;

const MOST_CELLS: usize = Input::MOST_VALUES;
const MOST_GRIDS: usize = 1_000_000;
/// The highest minimum for `grids`. Even a shrunk input has that many grids.
const MOST_NEEDED_GRIDS: usize = 100;
const MOST_RECORDS: usize = 1_000_000;
const MOST_ITEMS: usize = 16;

const BASE: &str = "`base` must give the number of the first row: 0 or 1";

const PLACES: [Place; 5] =
    [Place::TopLeft, Place::TopRight, Place::BottomLeft, Place::BottomRight, Place::Border];

fn span(range: &Spanned<Range>) -> Checked<Span> {
    let (min, max) = match *range.get_ref() {
        Range::Exactly(value) => (value, value),
        Range::Between(min, max) => (min, max),
        Range::AtLeast { .. } => return Err(error_at(range, "this needs an upper limit too: [least, most]")),
    };
    ordered(min, max, range)
}

fn ordered<T>(min: i64, max: i64, at: &Spanned<T>) -> Checked<Span> {
    require(min <= max, at, format!("{min} is greater than {max}"))?;
    Ok(Span { min, max })
}

fn lengths(range: &Spanned<Range>, allowed: RangeInclusive<usize>) -> Checked<RangeInclusive<usize>> {
    let (Span { min, max }, (least, most)) = (span(range)?, allowed.into_inner());
    require(
        min >= least as i64 && max <= most as i64,
        range,
        format!("this must be from {least} to {most}"),
    )?;
    Ok(min as usize..=max as usize)
}

impl GridKeys {
    pub(super) fn shape(&self) -> Checked<Shape> {
        let (rows, cols) = self.sides()?;
        let mut shape =
            Shape::new(lengths(rows, 1..=MOST_CELLS)?, lengths(cols, 1..=MOST_CELLS)?, self.alphabet()?);
        shape.square = self.side.is_some();
        if let Some(layers) = &self.layers {
            shape.layers = lengths(layers, 1..=MOST_CELLS)?;
            require(
                self.fixed.is_empty() && self.positions.is_empty(),
                layers,
                "`layers` cannot go with `fixed` or `positions`",
            )?;
        }
        require(
            shape.max_cells() <= MOST_CELLS,
            cols,
            format!("a grid may have at most {MOST_CELLS} cells"),
        )?;
        if let Some(grids) = &self.grids {
            shape.grids = lengths(grids, 1..=MOST_GRIDS)?;
            require(
                *shape.grids.start() <= MOST_NEEDED_GRIDS,
                grids,
                format!("the least number may be at most {MOST_NEEDED_GRIDS}"),
            )?;
        }

        let alphabet = &shape.alphabet;
        shape.wall =
            self.wall.as_ref().map(|wall| cell(alphabet, &wall.get_ref().text(), wall)).transpose()?;
        shape.quotas =
            self.counts.iter().map(|(symbol, count)| quota(&shape, symbol, count)).collect::<Checked<_>>()?;
        shape.fixed = self
            .fixed
            .iter()
            .map(|(place, symbol)| fixed(alphabet, place, symbol))
            .collect::<Checked<_>>()?;
        // A corner overrides the border.
        shape.fixed.sort_by_key(|fixed| fixed.0 == Place::Border);
        for (name, range) in &self.params {
            shape.params.push(Param { name: name.clone(), span: span(range)? });
        }
        shape.spots =
            self.positions.iter().map(|(name, keys)| spot(alphabet, name, keys)).collect::<Checked<_>>()?;
        shape.lists = self.lists.iter().map(|(name, keys)| list(name, keys)).collect::<Checked<_>>()?;
        let least = Format::new(vec![], true).to_schema(&shape).least_elements();
        require(
            least <= Input::MOST_VALUES,
            self.grids.as_ref().unwrap_or(cols),
            format!(
                "even the smallest input has {least} cells and list entries; the limit is {}",
                Input::MOST_VALUES
            ),
        )?;
        require(
            shape.has_room(),
            cols,
            "even the largest grid cannot meet `counts`, `fixed` and `positions` together",
        )?;
        Ok(shape)
    }

    fn sides(&self) -> Checked<(&Spanned<Range>, &Spanned<Range>)> {
        match (&self.side, &self.rows, &self.cols) {
            (Some(side), None, None) => Ok((side, side)),
            (None, Some(rows), Some(cols)) => Ok((rows, cols)),
            (Some(side), ..) => Err(error_at(side, "give either `side`, or `rows` and `cols`")),
            _ => Err(error_at(&self.layout, "the grid's size is missing: give `rows` and `cols`, or `side`")),
        }
    }

    fn alphabet(&self) -> Checked<Alphabet> {
        match (&self.tiles, &self.numbers) {
            (Some(symbols), None) => tiles(symbols.get_ref().iter().map(Symbol::text).collect(), symbols),
            (None, Some(numbers)) => {
                let span = span(numbers)?;
                require(
                    Cell::try_from(span.min).and(Cell::try_from(span.max)).is_ok(),
                    numbers,
                    "cells must fit in 32 bits",
                )?;
                Ok(Alphabet::Numbers(span))
            }
            (Some(_), Some(numbers)) => Err(error_at(numbers, "give either `tiles` or `numbers`")),
            (None, None) => Err(error_at(&self.layout, "the cells are missing: give `tiles` or `numbers`")),
        }
    }
}

fn cell<T>(alphabet: &Alphabet, symbol: &str, at: &Spanned<T>) -> Checked<Cell> {
    alphabet.cell(symbol).ok_or_else(|| error_at(at, format!("`{symbol}` is not {}", alphabet.describe())))
}

fn tiles<T>(symbols: Vec<String>, at: &Spanned<T>) -> Checked<Alphabet> {
    require((1..=256).contains(&symbols.len()), at, "there must be 1 to 256 symbols")?;
    for (index, symbol) in symbols.iter().enumerate() {
        let is_word = !symbol.is_empty()
            && !symbol.contains(|letter: char| letter.is_whitespace() || letter.is_control());
        require(is_word, at, format!("{symbol:?} cannot be a symbol: it is empty or has a blank"))?;
        require(!symbols[..index].contains(symbol), at, format!("`{symbol}` is listed twice"))?;
    }
    Ok(Alphabet::of_symbols(symbols))
}

fn quota(shape: &Shape, symbol: &str, count: &Spanned<Range>) -> Checked<Quota> {
    let (min, max) = match *count.get_ref() {
        Range::AtLeast { min } => (min, usize::MAX),
        _ => span(count).map(|span| (span.min, span.max as usize))?,
    };
    let most = shape.max_cells();
    require((0..=most as i64).contains(&min), count, format!("a grid has 0 to {most} cells"))?;
    Ok(Quota { cell: cell(&shape.alphabet, symbol, count)?, min: min as usize, max })
}

fn fixed(alphabet: &Alphabet, name: &str, symbol: &Spanned<Symbol>) -> Checked<(Place, Cell)> {
    let place = PLACES.into_iter().find(|place| place.name() == name.replace('_', "-"));
    let unknown = || error_at(symbol, format!("`{name}` is none of {}", PLACES.map(Place::name).join(", ")));
    Ok((place.ok_or_else(unknown)?, cell(alphabet, &symbol.get_ref().text(), symbol)?))
}

fn spot(alphabet: &Alphabet, name: &str, keys: &Spanned<Position>) -> Checked<Spot> {
    let &Position { base, ref on } = keys.get_ref();
    require(base <= 1, keys, BASE)?;
    let on = on.iter().map(|symbol| cell(alphabet, &symbol.text(), keys)).collect::<Checked<_>>()?;
    Ok(Spot { name: name.into(), on, base })
}

fn list(name: &str, keys: &Spanned<keys::List>) -> Checked<List> {
    let keys::List { length, items, base } = keys.get_ref();
    let item = |item: &Spanned<keys::Item>| match *item.get_ref() {
        keys::Item::Line(Line::Row) => Ok(Item::Row),
        keys::Item::Line(Line::Col) => Ok(Item::Col),
        keys::Item::Numbers(min, max) => {
            ordered(min.into(), max.into(), item).map(Alphabet::Numbers).map(Item::Value)
        }
        keys::Item::Symbols(ref symbols) => tiles(symbols.clone(), item).map(Item::Value),
    };
    let items: Vec<_> = items.iter().map(item).collect::<Checked<_>>()?;
    require((1..=MOST_ITEMS).contains(&items.len()), keys, format!("a record has 1 to {MOST_ITEMS} items"))?;
    let list = List { name: name.into(), lens: 0..=MOST_RECORDS, items, base: base.unwrap_or(0) };
    require(base.map_or(!list.has_coordinates(), |base| base <= 1), keys, BASE)?;
    Ok(List { lens: lengths(length, list.lens)?, ..list })
}
