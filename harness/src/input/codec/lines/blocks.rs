//! Follows a schema's layout through the lines of an input.

use std::io::Read;

use super::grid::GridReader;
use super::line::LineReader;
use super::reading::Reading;
use crate::input::codec::contract::{OVERSIZE, Sizes};
use crate::input::codec::error::ReadError;
use crate::input::codec::text::Lines;
use crate::input::expr::{Expr, Interval, VarId};
use crate::input::grid::Grid;
use crate::input::layout::{Block, End, Word};
use crate::input::schema::Schema;
use crate::input::value::{Input, Value};
use crate::input::variable::{Kind, ROOT};

/// Bytes that a line may have for each of its values, and on top of all these.
const BYTES_PER_VALUE: usize = 24;
const SPARE_BYTES: usize = 1 << 16;

impl Schema {
    /// The most values on one line.
    fn longest_line(&self) -> usize {
        let scope = self.scope_at(ROOT);
        let longest = |var: VarId| match &self[var].kind {
            Kind::Scalar => 1,
            Kind::Grid(grid) => *grid.shape.cols.end(),
            Kind::List(list) => scope.interval(&list.len).lengths().end().saturating_mul(list.fields.len()),
        };
        self.ids().map(longest).fold(0, usize::saturating_add).min(Input::MOST_VALUES)
    }
}

pub(super) struct Reader<'a, 's> {
    lines: Lines<'a>,
    reading: Reading<'s>,
    /// The most values that a line is expected to have.
    longest_line: usize,
    after_row: &'a mut dyn FnMut(&mut Grid),
    /// The last array or line that was read, and the number of its rows if it is a grid.
    last: (VarId, Option<usize>),
}

impl<'a, 's> Reader<'a, 's> {
    pub(super) fn new(
        schema: &'s Schema,
        source: &'a mut dyn Read,
        sizes: Sizes,
        after_row: &'a mut dyn FnMut(&mut Grid),
    ) -> Self {
        Self {
            lines: Lines::new(source),
            reading: Reading::new(schema, sizes),
            longest_line: schema.longest_line(),
            after_row,
            last: (ROOT, None),
        }
    }

    /// Also checks the rules that need the whole input.
    pub(super) fn valid_input(&mut self) -> Result<Input, ReadError> {
        let input = self.input()?;
        if !self.reading.is_oversized
            && let Some(violation) = self.schema().violation(&input)
        {
            return Err(self.reading.locate(violation));
        }
        Ok(input)
    }

    fn schema(&self) -> &'s Schema {
        self.reading.scope.schema
    }

    fn line_bytes(&self) -> usize {
        self.longest_line.saturating_mul(BYTES_PER_VALUE).saturating_add(SPARE_BYTES)
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        self.lines.advance(self.line_bytes()).map(drop)
    }

    fn is_at_end(&self) -> bool {
        self.lines.words().next().is_none()
    }

    pub(super) fn input(&mut self) -> Result<Input, ReadError> {
        let (schema, mut input) = (self.schema(), self.schema().blank());
        self.advance()?;
        let is_empty = self.is_at_end();
        self.record(ROOT, &schema.layout, &mut input.record)
            .map_err(|error| if is_empty { ReadError::new((1, 1), "the input is empty") } else { error })?;
        let Some(extra) = self.lines.words().next() else { return Ok(input) };
        let last = match self.last {
            (_, Some(rows)) => format!("the last of the grid's {rows} rows"),
            (ROOT, None) => "the end of the input".into(),
            (list, None) => format!("the last of the {}", schema[list].name),
        };
        Err(self.lines.error(extra.column, format!("extra text after {last}")))
    }

    fn record(&mut self, list: VarId, blocks: &[Block], record: &mut [Value]) -> Result<(), ReadError> {
        blocks.iter().try_for_each(|block| self.block(block, record))?;
        // A size that is not written has only one possible value by now.
        let schema = self.schema();
        for &var in &schema.list(list).fields {
            let scope = &mut self.reading.scope;
            if schema[var].is_scalar() && record[schema[var].slot] == Value::Absent && scope.is_present(var) {
                let value =
                    scope.value(var).or_else(|| scope.span(var).map(|span| span.simplest())).unwrap_or(0);
                scope.set(var, value);
                record[schema[var].slot] = Value::Scalar(value);
                self.reading.note(var, 0, (self.lines.number().saturating_sub(1).max(1), 1))?;
            }
        }
        Ok(())
    }

    fn block(&mut self, block: &Block, record: &mut [Value]) -> Result<(), ReadError> {
        let schema = self.schema();
        match *block {
            Block::Line(ref words) => self.line(words, record)?,
            Block::Kinds { tag, ref lines } => {
                let kind = self.lines.words().next().and_then(|first| schema[tag].alphabet.value(first.text));
                self.line(&lines[kind.unwrap_or(0) as usize], record)?
            }
            Block::Rows { grid, .. } | Block::Points { grid, .. } => {
                record[schema[grid].slot] = Value::Grid(Box::new(self.grid(grid, block)?))
            }
            Block::Repeat { list, ref body, ref end } => {
                record[schema[list].slot] = self.repeat(list, body, end)?
            }
        }
        Ok(())
    }

    fn line(&mut self, words: &[Word], record: &mut [Value]) -> Result<(), ReadError> {
        let (is_at_end, schema, scope) = (self.is_at_end(), self.schema(), &mut self.reading.scope);
        let list_of =
            |word: &Word| if let Word::Words(list) | Word::Letters(list) = *word { Some(list) } else { None };
        let is_empty =
            |word| list_of(word).is_some_and(|list| scope.interval(&schema.list(list).len).max == 0);
        let mut is_blank = words.iter().all(is_empty);
        if is_blank {
            self.lines.take_blank();
        } else if let [word] = words
            && let Some(list) = list_of(word)
            && let Expr::Value(len) = schema.list(list).len
            && scope.value(len).is_none()
            && scope.span(len).is_some_and(|span| span.min == 0)
            && (self.lines.take_blank() || is_at_end)
        {
            scope.set(len, 0);
            is_blank = true;
        }
        if is_blank {
            for list in words.iter().filter_map(list_of) {
                scope.open(list);
                record[schema[list].slot] = Value::list(schema.list(list).fields.len(), vec![]);
            }
            return Ok(());
        }
        if is_at_end {
            return Err(self.lines.error(1, format!("the input ends before {}", schema.name_of(&words[0]))));
        }
        LineReader { lines: &self.lines, reading: &mut self.reading }.read(words, record)?;
        self.last = (words.last().and_then(list_of).unwrap_or(ROOT), None);
        if self.reading.is_oversized {
            self.check_oversize()?;
        }
        self.advance()
    }

    /// Refuses a grid that is far too large as soon as its header is read.
    fn check_oversize(&mut self) -> Result<(), ReadError> {
        for grid in self.schema().variables.iter().filter_map(|variable| variable.as_grid()) {
            let [layers, rows, cols] =
                grid.extent.each_ref().map(|len| *self.reading.scope.interval(len).lengths().start());
            let limit = grid.shape.max_cells().saturating_mul(OVERSIZE);
            if layers.saturating_mul(rows).saturating_mul(cols) > limit {
                let size = Grid { layers, rows, cols, cells: vec![] }.dimensions().replace('x', " x ");
                let cause =
                    format!("{size} is too large: the limit is {limit} cells, {OVERSIZE} times the judge's");
                return Err(self.lines.error(1, cause));
            }
            self.longest_line = self.longest_line.max(cols);
        }
        Ok(())
    }

    fn grid(&mut self, var: VarId, block: &Block) -> Result<Grid, ReadError> {
        let (schema, line_bytes, location) = (self.schema(), self.line_bytes(), (self.lines.number(), 1));
        let (scope, kind) = (&mut self.reading.scope, schema[var].as_grid().expect("the block is a grid's"));
        let unusable = || {
            ReadError::new(
                location,
                format!("the values before {} leave it no size or no cells", schema[var].name),
            )
        };
        let (extent, shape) = scope.extent(kind).zip(scope.grid_shape(var, kind)).ok_or_else(unusable)?;
        self.reading.note(var, extent.into_iter().fold(1, usize::saturating_mul), location)?;
        let origin_against = &mut |text: &str| self.reading.scope.origin_against_text(var, text);
        let reader = GridReader::new(&mut self.lines, line_bytes, &shape, extent, origin_against);
        self.last = (var, Some(extent[0] * extent[1]));
        match *block {
            Block::Points { is_col_first, base, .. } => reader.points(is_col_first, base),
            _ => reader.rows(self.after_row),
        }
    }

    fn repeat(&mut self, var: VarId, body: &[Block], end: &End) -> Result<Value, ReadError> {
        let (schema, mut values) = (self.schema(), Vec::new());
        let (list, name) = (schema.list(var), &schema[var].name);
        let (len, width) = (self.reading.scope.interval(&list.len), list.fields.len());
        let (least, most) = len.lengths().into_inner();
        self.reading.scope.open(var);
        self.reading.note(var, 0, (self.lines.number(), 1))?;
        for index in 0.. {
            let is_over = match end {
                End::Counted => index == most,
                End::Line(last) => self.lines.words().map(|word| word.text).eq(last.split(' ')),
                End::Input => self.is_at_end(),
            };
            match end {
                _ if is_over && index >= least => break,
                End::Line(last) if self.is_at_end() => {
                    return Err(self
                        .lines
                        .error(1, format!("the input ends without its last line, `{last}`")));
                }
                _ if is_over || index == most => {
                    return Err(self.lines.error(1, format!("there must be {least} to {most} {name}")));
                }
                _ => {}
            }
            self.reading.scope.enter(var, index, len);
            values.resize(values.len() + width, Value::Absent);
            self.record(var, body, &mut values[index * width..])?;
            self.reading.scope.leave(var);
        }
        if let Some((count, _)) = list.len.as_shifted().filter(|_| len != Interval::point(len.min)) {
            self.reading.scope.set(count, (values.len() / width) as i64);
        }
        if self.last.0 == ROOT {
            self.last = (var, None);
        }
        if let End::Line(_) = end {
            self.advance()?;
        }
        Ok(Value::list(width, values))
    }
}
