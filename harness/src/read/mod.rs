//! The one tolerant reader: what people really save in, a valid input or an error with its place out.

mod grid;
mod lines;
mod list;

use std::io::Read;

use self::grid::GridReader;
use self::lines::Lines;
use crate::format::{Batch, Format, Section};
use crate::grid::{Grid, Input};
use crate::shape::Shape;

/// How many times the judge's cell count [`Sizes::Oversized`] allows.
pub(crate) const OVERSIZE: usize = 100;

/// The longest line of numbers, and the blanks that a row may have on top of its share.
const SHORT_LINE: usize = 1 << 16;

/// Why some text is not an input of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: String,
}

/// Which grid sizes the reader accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// Those of the statement.
    Judge,
    /// Also larger ones, up to 100 times the cells of the judge's largest.
    Oversized,
}

impl Format {
    /// Reads an input, forgiving all that cannot change its meaning.
    pub fn read(&self, shape: &Shape, source: impl Read, sizes: Sizes) -> Result<Input, ReadError> {
        self.read_by_row(shape, source, sizes, &mut |_| ())
    }

    /// Like [`read`](Self::read), and calls `after_row`, which may take the cells read so far.
    pub(crate) fn read_by_row(
        &self,
        shape: &Shape,
        source: impl Read,
        sizes: Sizes,
        after_row: &mut dyn FnMut(&mut Grid),
    ) -> Result<Input, ReadError> {
        let mut lines = Lines::new(source);
        let first_line = longest_line(shape, 0);
        if !lines.advance(first_line)? {
            return Err(ReadError { line: 1, column: 1, cause: "the input is empty".into() });
        }
        let (least, most) = (*shape.grids.start(), *shape.grids.end());
        let count = match self.batch {
            Batch::Single => Some(1),
            Batch::Counted => {
                let (column, count) = grid::numbers(&lines, &["the number of grids".into()])?[0];
                if !(least as i64..=most as i64).contains(&count) {
                    return Err(
                        lines.error(column, format!("{count} grids; there must be {least} to {most}"))
                    );
                }
                lines.advance(first_line)?;
                Some(count as usize)
            }
            Batch::Until(_) => None,
        };
        let (mut grids, mut values) = (Vec::new(), 0);
        while count != Some(grids.len()) {
            if let Batch::Until(last_line) = &self.batch {
                let is_last = lines.words().map(|word| word.text).eq(last_line.split(' '));
                if is_last && grids.len() >= least {
                    lines.advance(first_line)?;
                    break;
                } else if is_last || grids.len() == most {
                    return Err(
                        lines.error(1, format!("there must be {least} to {most} grids before `{last_line}`"))
                    );
                } else if lines.words().next().is_none() {
                    return Err(
                        lines.error(1, format!("the input ends without its last line, `{last_line}`"))
                    );
                }
            }
            let grid = GridReader::new(&mut lines, shape, sizes).read(&self.sections, after_row)?;
            values += grid.values();
            if sizes == Sizes::Judge && values > Shape::MOST_VALUES {
                let cause =
                    format!("an input may have at most {} cells and list entries", Shape::MOST_VALUES);
                return Err(lines.error(1, cause));
            }
            grids.push(grid);
        }
        match lines.words().next() {
            None => Ok(Input { grids }),
            Some(word) => {
                let rows = grids.last().map_or(0, Grid::height);
                let last = match self.sections.last() {
                    Some(&Section::List(index, _)) => shape.lists[index].name.clone(),
                    _ => format!("grid's {rows} rows"),
                };
                Err(lines.error(word.column, format!("extra text after the last of the {last}")))
            }
        }
    }
}

/// The most bytes in a line, beside a grid with that many columns.
fn longest_line(shape: &Shape, cols: usize) -> usize {
    let entries = shape.lists.iter().map(|list| list.lens.end().saturating_mul(list.items.len()));
    entries.fold(cols.max(*shape.cols.end()), usize::max).saturating_mul(16).saturating_add(SHORT_LINE)
}

/// Any text as numbered lines of words with single spaces, for when there is no format yet.
pub(crate) fn numbered_lines(source: impl Read) -> Result<Vec<(usize, String)>, ReadError> {
    const MOST_BYTES: usize = 64 << 20;
    let (mut lines, mut numbered, mut bytes) = (Lines::new(source), Vec::new(), 0);
    while lines.advance(MOST_BYTES)? {
        let line = lines.words().map(|word| word.text).collect::<Vec<_>>().join(" ");
        bytes += line.len() + 1;
        if bytes > MOST_BYTES {
            return Err(lines.error(1, "the input is larger than 64 MB"));
        }
        numbered.push((lines.number(), line));
    }
    Ok(numbered)
}
