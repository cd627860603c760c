//! From the keys of version 1 to a [`Spec`], block by block. Each part has the line of its key as its origin.

use gridiff_harness::input::Span;
use gridiff_harness::input::spec::{Block, Expr, GridForm, Literal, Repeat, Spec, Stated, Times, Word};
use serde_spanned::Spanned;

use super::keys::{GridKeys, GridLine};
use super::layout::{Entry, Field};
use super::lists::list_lengths;
use super::translation::{GRID, Translation};
use super::values::{bounds, lengths, span};
use crate::problem::puzzle_file::error::{Checked, error_at, require};

const MOST_GRIDS: usize = 1_000_000;
/// The highest minimum for `grids`. Even a shrunk input has that many grids.
const MOST_NEEDED_GRIDS: i64 = 100;

const GRID_COUNT: &str = "the number of grids";

/// The schema that a file's text describes.
pub(in crate::problem::puzzle_file) fn spec_of(text: &str) -> Checked<Spec> {
    let keys: GridKeys = toml_edit::de::from_str(text)?;
    let mut translation = Translation::new(text, &keys)?;
    let blocks = translation.blocks()?;
    translation.constrain_cells()?;
    let layout = translation.batch(blocks)?;
    Ok(Spec { arguments: None, class: None, layout, constraints: translation.constraints })
}

impl Translation<'_> {
    /// Those of one grid, and of what stands beside it.
    fn blocks(&mut self) -> Checked<Vec<Stated<Block>>> {
        let mut blocks = Vec::new();
        for (entry, line) in self.layout.entries.clone() {
            let block = self.block(&entry, line)?;
            blocks.push(self.stated(block, line));
        }
        Ok(blocks)
    }

    fn block(&mut self, entry: &Entry, line: &Spanned<String>) -> Checked<Block> {
        let mut extent = vec![self.lines_along(GridLine::Row), self.lines_along(GridLine::Col)];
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
