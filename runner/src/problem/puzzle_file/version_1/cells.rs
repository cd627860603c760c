//! The constraints on a grid's cells: their values, their counts, the fixed ones, and those at a position.

use gridiff_harness::input::Alphabet;
use gridiff_harness::input::property::{BORDER, WALL};
use gridiff_harness::input::spec::{Choice, Constraint, Expr, Function, Literal, Relation, Symbols};
use serde_spanned::Spanned;

use super::keys::{GridLine, PositionKeys, Range};
use super::layout::Field;
use super::translation::{BASE, GRID, Translation};
use super::values::{bounds, span, values_of};
use crate::problem::puzzle_file::error::{Checked, error_at, require};

/// In a grid that is a list of points, the value of the tile that those have.
const LISTED_TILE: i64 = 1;

impl Translation<'_> {
    pub(super) fn constrain_cells(&mut self) -> Checked<()> {
        self.values()?;
        self.counts()?;
        self.fixed_cells()?;
        for (name, position) in &self.keys.positions {
            self.position(name, position)?;
        }
        Ok(())
    }

    fn values(&mut self) -> Checked<()> {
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
        if is_short && has_digits {
            let ask = "say whether spaces stand between the digits of a row: `spaced = true` or `false`";
            return Err(error_at(&self.keys.layout, ask));
        }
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
            let count = if self.layout.has_points() && self.alphabet.value(symbol) == Some(LISTED_TILE) {
                Expr::Name(self.name_of(Field::PointCount))
            } else {
                Expr::Call(Function::Count, vec![Expr::name(GRID), tile.into()])
            };
            let (least, constraint) = count_within(count, range)?;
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
        let last_row = self.lines_along(GridLine::Row);
        let last_col = self.lines_along(GridLine::Col);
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

    fn position(&mut self, name: &str, key: &Spanned<PositionKeys>) -> Checked<()> {
        let PositionKeys { base, on } = key.get_ref();
        require(*base <= 1, key, BASE)?;
        let [row, col] =
            [GridLine::Row, GridLine::Col].map(|line| self.name_of(Field::Coordinate(name, line)));
        self.constrain(self.coordinate_bounds(&row, GridLine::Row, *base), key);
        self.constrain(self.coordinate_bounds(&col, GridLine::Col, *base), key);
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
}

/// The range's least count, and what holds the count to the range.
fn count_within(count: Expr, range: &Spanned<Range>) -> Checked<(i64, Constraint)> {
    if let Range::AtLeast { min } = *range.get_ref() {
        return Ok((min, Constraint::comparison(count, Relation::AtLeast, Expr::Number(min.into()))));
    }
    let span = span(range)?;
    Ok((span.min, bounds(count, span)))
}

fn cell_is(row: Expr, col: Expr, choice: Choice) -> Constraint {
    Constraint::Element { name: GRID.into(), indices: vec![row, col], choice }
}
