//! Follows a schema's layout through the lines of an input.

use std::io::Read;

use super::grid::GridReader;
use super::line::LineReader;
use super::state::ReadState;
use crate::input::codec::contract::{OVERSIZE, Sizes};
use crate::input::codec::error::ReadError;
use crate::input::codec::text::Lines;
use crate::input::expr::{Expr, Interval, VarId};
use crate::input::grid::Grid;
use crate::input::layout::{Block, End, Word};
use crate::input::schema::Schema;
use crate::input::value::{Input, Value};
use crate::input::variable::{ROOT, VariableKind};

/// Bytes that a line may have for each of its values, and on top of all these.
const BYTES_PER_VALUE: usize = 24;
const SPARE_BYTES: usize = 1 << 16;

impl Schema {
    /// The most values on one line.
    fn longest_line(&self) -> usize {
        let scope = self.scope_at(ROOT);
        let longest = |var: VarId| match &self[var].kind {
            VariableKind::Scalar => 1,
            VariableKind::Grid(grid) => *grid.shape.cols.end(),
            VariableKind::List(list) => {
                scope.interval(&list.len).lengths().end().saturating_mul(list.fields.len())
            }
        };
        self.ids().map(longest).fold(0, usize::saturating_add).min(Input::MOST_VALUES)
    }
}

pub(super) struct BlockReader<'a, 's> {
    lines: Lines<'a>,
    state: ReadState<'s>,
    /// The most values that a line is expected to have.
    longest_line: usize,
    after_row: &'a mut dyn FnMut(&mut Grid),
    last: LastRead,
}

/// What was read last, for a message about any text after it.
#[derive(Clone, Copy, PartialEq)]
enum LastRead {
    /// Nothing, or a line that ends in no array.
    Other,
    List(VarId),
    Grid {
        rows: usize,
    },
}

impl<'a, 's> BlockReader<'a, 's> {
    pub(super) fn new(
        schema: &'s Schema,
        source: &'a mut dyn Read,
        sizes: Sizes,
        after_row: &'a mut dyn FnMut(&mut Grid),
    ) -> Self {
        Self {
            lines: Lines::new(source),
            state: ReadState::new(schema, sizes),
            longest_line: schema.longest_line(),
            after_row,
            last: LastRead::Other,
        }
    }

    /// Also checks the rules that need the whole input.
    pub(super) fn valid_input(&mut self) -> Result<Input, ReadError> {
        let input = self.input()?;
        if !self.state.is_oversized
            && let Some(violation) = self.schema().violation(&input)
        {
            return Err(self.state.locate(violation));
        }
        Ok(input)
    }

    fn schema(&self) -> &'s Schema {
        self.state.scope.schema
    }

    fn line_bytes(&self) -> usize {
        self.longest_line.saturating_mul(BYTES_PER_VALUE).saturating_add(SPARE_BYTES)
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        self.lines.advance(self.line_bytes())?;
        Ok(())
    }

    fn is_at_end(&self) -> bool {
        self.lines.words().next().is_none()
    }

    pub(super) fn input(&mut self) -> Result<Input, ReadError> {
        let schema = self.schema();
        let mut input = schema.blank();
        self.advance()?;
        let is_empty = self.is_at_end();
        match self.record(ROOT, &schema.layout, &mut input.record) {
            Ok(()) => {}
            Err(_) if is_empty => return Err(ReadError::new((1, 1), "the input is empty")),
            Err(error) => return Err(error),
        }
        let Some(extra) = self.lines.words().next() else { return Ok(input) };
        let last = match self.last {
            LastRead::Other => "the end of the input".into(),
            LastRead::List(list) => format!("the last of the {}", schema[list].name),
            LastRead::Grid { rows } => format!("the last of the grid's {rows} rows"),
        };
        Err(self.lines.error(extra.column, format!("extra text after {last}")))
    }

    fn record(&mut self, list: VarId, blocks: &[Block], record: &mut [Value]) -> Result<(), ReadError> {
        for block in blocks {
            self.block(block, record)?;
        }
        let schema = self.schema();
        for &var in &schema.list(list).fields {
            let value = &mut record[schema[var].slot];
            if schema[var].is_scalar() && *value == Value::Absent && self.state.scope.is_present(var) {
                *value = Value::Scalar(self.unwritten(var)?);
            }
        }
        Ok(())
    }

    /// A size that is not written has only one possible value once its record is read.
    fn unwritten(&mut self, var: VarId) -> Result<i64, ReadError> {
        let scope = &mut self.state.scope;
        let value = match scope.value(var) {
            Some(value) => value,
            None => scope.span(var).map_or(0, |span| span.simplest()),
        };
        scope.set(var, value);
        let line_above = self.lines.number().saturating_sub(1).max(1);
        self.state.note(var, 0, (line_above, 1))?;
        Ok(value)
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
        let schema = self.schema();
        if self.take_blank_line(words) {
            for list in words.iter().filter_map(list_of) {
                self.state.scope.open(list);
                record[schema[list].slot] = Value::list(schema.list(list).fields.len(), vec![]);
            }
            return Ok(());
        }
        if self.is_at_end() {
            return Err(self.lines.error(1, format!("the input ends before {}", schema.name_of(&words[0]))));
        }
        LineReader { lines: &self.lines, state: &mut self.state }.read(words, record)?;
        self.last = words.last().and_then(list_of).map_or(LastRead::Other, LastRead::List);
        if self.state.is_oversized {
            self.check_oversize()?;
        }
        self.advance()
    }

    /// Passes over the line if it has only arrays, and these are empty. Returns whether it did.
    fn take_blank_line(&mut self, words: &[Word]) -> bool {
        let schema = self.schema();
        let is_empty = |list| self.state.scope.interval(&schema.list(list).len).max == 0;
        if words.iter().all(|word| list_of(word).is_some_and(is_empty)) {
            // The blank line may be left out.
            self.lines.take_blank();
            return true;
        }
        // An array whose length is not stated is empty if it may be, and a blank line or the end says so.
        if let [word] = words
            && let Some(list) = list_of(word)
            && let Expr::Value(len) = schema.list(list).len
            && self.state.scope.value(len).is_none()
            && self.state.scope.span(len).is_some_and(|span| span.min == 0)
            && (self.lines.take_blank() || self.is_at_end())
        {
            self.state.scope.set(len, 0);
            return true;
        }
        false
    }

    /// Refuses a grid that is far too large as soon as its header is read.
    fn check_oversize(&mut self) -> Result<(), ReadError> {
        for grid in self.schema().variables.iter().filter_map(|variable| variable.as_grid()) {
            let [layers, rows, cols] =
                grid.extent.each_ref().map(|len| *self.state.scope.interval(len).lengths().start());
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
        let variable = &self.schema()[var];
        let kind = variable.as_grid().expect("the block is a grid's");
        let line_bytes = self.line_bytes();
        let location = (self.lines.number(), 1);
        let scope = &mut self.state.scope;
        let (Some(extent), Some(shape)) = (scope.extent(kind), scope.grid_shape(var, kind)) else {
            let cause = format!("the values before {} leave it no size or no cells", variable.name);
            return Err(ReadError::new(location, cause));
        };
        self.state.note(var, extent.into_iter().fold(1, usize::saturating_mul), location)?;
        let origin_against = &mut |text: &str| self.state.scope.origin_against_text(var, text);
        let reader = GridReader::new(&mut self.lines, line_bytes, &shape, extent, origin_against);
        let [layers, rows, _] = extent;
        self.last = LastRead::Grid { rows: layers * rows };
        match *block {
            Block::Points { is_col_first, base, .. } => reader.points(is_col_first, base),
            _ => reader.rows(self.after_row),
        }
    }

    fn repeat(&mut self, var: VarId, body: &[Block], end: &End) -> Result<Value, ReadError> {
        let list = self.schema().list(var);
        let width = list.fields.len();
        let len = self.state.scope.interval(&list.len);
        self.state.scope.open(var);
        self.state.note(var, 0, (self.lines.number(), 1))?;
        let mut values = Vec::new();
        let mut count = 0;
        while self.has_another_record(var, end, count, len)? {
            self.state.scope.enter(var, count, len);
            values.resize(values.len() + width, Value::Absent);
            self.record(var, body, &mut values[count * width..])?;
            self.state.scope.leave(var);
            count += 1;
        }
        if len.min != len.max
            && let Some((size, _)) = list.len.as_shifted()
        {
            self.state.scope.set(size, count as i64);
        }
        if self.last == LastRead::Other {
            self.last = LastRead::List(var);
        }
        if let End::Line(_) = end {
            self.advance()?;
        }
        Ok(Value::list(width, values))
    }

    /// Whether the list goes on after `count` records. It is an error if its length would then not lie in `len`.
    fn has_another_record(
        &self,
        var: VarId,
        end: &End,
        count: usize,
        len: Interval,
    ) -> Result<bool, ReadError> {
        let (least, most) = len.lengths().into_inner();
        let is_over = match end {
            End::Counted => count == most,
            End::Line(last) => self.lines.words().map(|word| word.text).eq(last.split(' ')),
            End::Input => self.is_at_end(),
        };
        if is_over && count >= least {
            return Ok(false);
        }
        if let End::Line(last) = end
            && self.is_at_end()
        {
            return Err(self.lines.error(1, format!("the input ends without its last line, `{last}`")));
        }
        if is_over || count == most {
            let name = &self.schema()[var].name;
            return Err(self.lines.error(1, format!("there must be {least} to {most} {name}")));
        }
        Ok(true)
    }
}

/// The array that the word stands for, if it is one.
fn list_of(word: &Word) -> Option<VarId> {
    match *word {
        Word::Words(list) | Word::Letters(list) => Some(list),
        Word::Value(_) | Word::Text(_) | Word::Joined(_) => None,
    }
}
