//! From a puzzle file's keys to its shape.

use std::ops::RangeInclusive;

use gridiff_harness::{Alphabet, Cell, Param, Place, Quota, Shape, Span, Spot};
use toml::Spanned;

use super::schema::{Range, Schema};
use super::{Checked, mistake, require};

/// Full-size grids are generated in memory, several at a time.
const MOST_CELLS: usize = 25_000_000;
const MOST_GRIDS: usize = 1_000_000;
/// Every input has this many, also a shrunk one.
const MOST_NEEDED_GRIDS: usize = 100;

const PLACES: [Place; 5] =
    [Place::TopLeft, Place::TopRight, Place::BottomLeft, Place::BottomRight, Place::Border];

fn span(range: &Spanned<Range>) -> Checked<Span> {
    let (min, max) = match *range.get_ref() {
        Range::Exactly(value) => (value, value),
        Range::Between(min, max) => (min, max),
        Range::AtLeast { .. } => return Err(mistake(range, "this needs an upper limit too: [least, most]")),
    };
    require(min <= max, range, format!("{min} is greater than {max}"))?;
    Ok(Span { min, max })
}

fn lengths(range: &Spanned<Range>, most: usize) -> Checked<RangeInclusive<usize>> {
    let Span { min, max } = span(range)?;
    require(min >= 1 && max <= most as i64, range, format!("this must be from 1 to {most}"))?;
    Ok(min as usize..=max as usize)
}

impl Schema {
    pub(super) fn shape(&self) -> Checked<Shape> {
        let (rows, cols) = match (&self.side, &self.rows, &self.cols) {
            (Some(side), None, None) => (side, side),
            (None, Some(rows), Some(cols)) => (rows, cols),
            (Some(side), ..) => return Err(mistake(side, "give either `side`, or `rows` and `cols`")),
            _ => {
                return Err(mistake(
                    &self.layout,
                    "the grid's size is missing: give `rows` and `cols`, or `side`",
                ));
            }
        };
        let mut shape = Shape::new(lengths(rows, MOST_CELLS)?, lengths(cols, MOST_CELLS)?, self.alphabet()?);
        require(
            shape.max_cells() <= MOST_CELLS,
            cols,
            format!("a grid may have at most {MOST_CELLS} cells"),
        )?;
        shape.square = self.side.is_some();
        shape.grids = self.grids.as_ref().map_or(Ok(1..=1), |grids| lengths(grids, MOST_GRIDS))?;

        if let Some(grids) = &self.grids {
            require(
                *shape.grids.start() <= MOST_NEEDED_GRIDS,
                grids,
                format!("the least number may be at most {MOST_NEEDED_GRIDS}"),
            )?;
        }

        let alphabet = shape.alphabet.clone();
        shape.wall =
            self.wall.as_ref().map(|wall| cell(&alphabet, &wall.get_ref().text(), wall)).transpose()?;
        for (symbol, count) in &self.counts {
            let (min, max) = match *count.get_ref() {
                Range::AtLeast { min } => (min, None),
                _ => span(count).map(|span| (span.min, Some(span.max)))?,
            };
            require(
                (0..=shape.max_cells() as i64).contains(&min),
                count,
                format!("a grid has 0 to {} cells", shape.max_cells()),
            )?;
            shape.quotas.push(Quota {
                cell: cell(&alphabet, symbol, count)?,
                min: min as usize,
                max: max.map_or(usize::MAX, |max| max as usize),
            });
        }
        for (name, symbol) in &self.fixed {
            let place = PLACES.into_iter().find(|place| place.name() == name.replace('_', "-"));
            let place = place.ok_or_else(|| {
                mistake(symbol, format!("`{name}` is none of {}", PLACES.map(Place::name).join(", ")))
            })?;
            shape.fixed.push((place, cell(&alphabet, &symbol.get_ref().text(), symbol)?));
        }
        // A corner overrides the border.
        shape.fixed.sort_by_key(|fixed| fixed.0 == Place::Border);
        for (name, range) in &self.params {
            shape.params.push(Param { name: name.clone(), span: span(range)? });
        }
        for (name, position) in &self.positions {
            require(position.get_ref().base <= 1, position, "`base` is the number of the first row: 0 or 1")?;
            let on = position
                .get_ref()
                .on
                .iter()
                .map(|symbol| cell(&alphabet, &symbol.text(), position))
                .collect::<Checked<_>>()?;
            shape.spots.push(Spot { name: name.clone(), on, base: position.get_ref().base });
        }
        require(
            shape.has_room(),
            cols,
            "even the largest grid cannot meet `counts`, `fixed` and `positions` together",
        )?;
        Ok(shape)
    }

    fn alphabet(&self) -> Checked<Alphabet> {
        match (&self.tiles, &self.numbers) {
            (Some(tiles), None) => {
                let symbols: Vec<_> = tiles.get_ref().iter().map(|symbol| symbol.text()).collect();
                require((1..=256).contains(&symbols.len()), tiles, "there must be 1 to 256 tiles")?;
                for (index, symbol) in symbols.iter().enumerate() {
                    let is_word = !symbol.is_empty()
                        && !symbol.contains(|letter: char| letter.is_whitespace() || letter.is_control());
                    require(
                        is_word,
                        tiles,
                        format!("{symbol:?} cannot be a tile: it is empty or has a blank"),
                    )?;
                    require(
                        !symbols[..index].contains(symbol),
                        tiles,
                        format!("`{symbol}` is listed twice"),
                    )?;
                }
                Ok(Alphabet::of_symbols(symbols))
            }
            (None, Some(numbers)) => {
                let span = span(numbers)?;
                require(
                    Cell::try_from(span.min).and(Cell::try_from(span.max)).is_ok(),
                    numbers,
                    "cells must fit in 32 bits",
                )?;
                Ok(Alphabet::Numbers(span))
            }
            (Some(_), Some(numbers)) => Err(mistake(numbers, "give either `tiles` or `numbers`")),
            (None, None) => Err(mistake(&self.layout, "the cells are missing: give `tiles` or `numbers`")),
        }
    }
}

fn cell<T>(alphabet: &Alphabet, symbol: &str, at: &Spanned<T>) -> Checked<Cell> {
    alphabet.cell(symbol).ok_or_else(|| mistake(at, format!("`{symbol}` is not {}", alphabet.describe())))
}
