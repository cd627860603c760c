//! Reads a function's arguments: one JSON value for each, with any blanks between and within them.

use std::io::Read;

use serde_json::Value as Json;

use super::error::ReadError;
use super::lines::{decoded, is_blank, quote};
use super::progress::error_at;
use crate::input::expr::{Expr, Interval, VarId};
use crate::input::grid::Grid;
use crate::input::layout::{Block, Word};
use crate::input::schema::Schema;
use crate::input::scope::Scope;
use crate::input::value::{Input, Value};
use crate::input::variable::ROOT;

const MOST_BYTES: u64 = 64 << 20;

type Bound<T> = Result<T, String>;

impl Schema {
    pub(super) fn read_arguments(&self, source: impl Read, names: &[String]) -> Result<Input, ReadError> {
        let values = located_values(source)?;
        if values.len() != names.len() {
            let line = values.get(names.len()).or(values.last()).map_or(1, |value| value.0);
            let cause = format!("there must be one JSON value for each argument: {}", names.join(", "));
            return Err(error_at((line, 1), cause));
        }
        let mut binder = Binder { scope: Scope::new(self), known: vec![None; self.variables.len()] };
        // By variable, the line of the first argument that shows it.
        let (mut input, mut lines) = (self.blank(), vec![None; self.variables.len()]);
        for (block, &(line, ref json)) in self.layout.iter().zip(&values) {
            binder.block(block, json, &mut input.record).map_err(|cause| error_at((line, 1), cause))?;
            for &field in &self.list(ROOT).fields {
                let is_shown =
                    binder.known[field].is_some() || input.record[self[field].slot] != Value::Absent;
                lines[field] = lines[field].or(is_shown.then_some(line));
            }
        }
        binder.finish(ROOT, &mut input.record);
        let Some(violation) = self.violation(&input) else { return Ok(input) };
        let line =
            [violation.var].into_iter().chain(self.ancestors(violation.var)).find_map(|var| lines[var]);
        Err(error_at((line.unwrap_or(1), 1), violation.cause))
    }
}

/// Each value with the line on which it starts.
fn located_values(source: impl Read) -> Result<Vec<(usize, Json)>, ReadError> {
    let mut text = String::new();
    let read = decoded(source).take(MOST_BYTES + 1).read_to_string(&mut text);
    if read.map_err(|error| error_at((1, 1), format!("cannot read: {error}")))? as u64 > MOST_BYTES {
        return Err(error_at((1, 1), "the input is larger than 64 MB"));
    }
    let text = text.trim_end_matches(is_blank);
    let (mut stream, mut values) = (serde_json::Deserializer::from_str(text).into_iter(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = text.len() - text[stream.byte_offset()..].trim_start().len();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        match stream.next() {
            Some(Ok(value)) => values.push((line, value)),
            Some(Err(error)) => {
                let cause = "this is no JSON; write each argument as the judge's test box takes it";
                return Err(error_at((error.line(), error.column().max(1)), cause));
            }
            None => return Ok(values),
        }
    }
}

/// Gives JSON values to the schema's variables. Bounds and properties are checked afterwards.
struct Binder<'s> {
    scope: Scope<'s>,
    /// By variable, a scalar's value in the present record, whether it is written or follows from a length.
    known: Vec<Option<i64>>,
}

impl Binder<'_> {
    fn block(&mut self, block: &Block, json: &Json, record: &mut [Value]) -> Bound<()> {
        let schema = self.scope.schema;
        match *block {
            Block::Line(ref words) => self.words(words, json, record)?,
            Block::Rows { grid, is_spaced, .. } => {
                record[schema[grid].slot] = self.grid(grid, is_spaced, json)?
            }
            Block::Repeat { list, ref body, .. } => {
                record[schema[list].slot] = self.list(list, elements(json)?, |binder, json, inner| {
                    let mut parts = body.iter().zip(parts(json, body.len())?);
                    parts.try_for_each(|(block, json)| binder.block(block, json, inner))
                })?
            }
            Block::Kinds { .. } | Block::Points { .. } => {
                unreachable!("the notation refuses these as arguments")
            }
        }
        Ok(())
    }

    fn words(&mut self, words: &[Word], json: &Json, record: &mut [Value]) -> Bound<()> {
        let schema = self.scope.schema;
        for (word, json) in words.iter().zip(parts(json, words.len())?) {
            match *word {
                Word::Value(var) => self.value(var, json).and_then(|value| self.set(var, value))?,
                Word::Words(list) | Word::Letters(list) => {
                    let (inner, items) = (schema.words_of(list), row(json, matches!(word, Word::Words(_)))?);
                    record[schema[list].slot] =
                        self.list(list, &items, |binder, json, record| binder.words(&inner, json, record))?;
                }
                _ => unreachable!("the notation refuses these as arguments"),
            }
        }
        Ok(())
    }

    fn list(
        &mut self,
        list: VarId,
        items: &[Json],
        mut read: impl FnMut(&mut Self, &Json, &mut [Value]) -> Bound<()>,
    ) -> Bound<Value> {
        let kind = self.scope.schema.list(list);
        self.length(&kind.len, items.len())?;
        let mut values = vec![Value::Absent; items.len() * kind.fields.len()];
        self.scope.open(list);
        for (index, (json, record)) in items.iter().zip(values.chunks_mut(kind.fields.len())).enumerate() {
            self.scope.enter(list, index, Interval::point(items.len() as i128));
            read(self, json, record)?;
            self.finish(list, record);
            self.scope.leave(list);
        }
        Ok(Value::list(kind.fields.len(), values))
    }

    fn grid(&mut self, var: VarId, is_spaced: bool, json: &Json) -> Bound<Value> {
        let lengths = self.scope.schema[var].lengths();
        let layers = if lengths[0] == 1.into() { std::slice::from_ref(json) } else { elements(json)? };
        let mut grid = Grid { layers: layers.len(), rows: 0, cols: 0, cells: vec![] };
        self.length(&lengths[0], grid.layers)?;
        for layer in layers {
            grid.rows = elements(layer)?.len();
            self.length(&lengths[1], grid.rows)?;
            for json in elements(layer)? {
                let cells = row(json, is_spaced)?;
                grid.cols = cells.len();
                self.length(&lengths[2], grid.cols)?;
                cells.iter().try_for_each(|json| self.value(var, json).map(|cell| grid.cells.push(cell)))?;
            }
        }
        let is_whole = !grid.cells.is_empty() && grid.cells.len() == grid.layers * grid.rows * grid.cols;
        is_whole
            .then(|| Value::Grid(Box::new(grid)))
            .ok_or("a grid has rows of one length, and is not empty".into())
    }

    /// Checks that `len` equals the array's length. If `len` has a variable without a value, solves for it.
    fn length(&mut self, len: &Expr, actual: usize) -> Bound<()> {
        let wanted = Interval::point(actual as i128);
        if let Some(open) = len.variables().find(|&var| self.known[var].is_none()) {
            let candidates = match len.as_shifted() {
                Some((_, shift)) => (actual as i128 - shift) as i64..=(actual as i128 - shift) as i64,
                None => 0..=2 * actual as i64 + 2,
            };
            let value = candidates.into_iter().find(|&value| {
                self.scope.set(open, value);
                self.scope.interval(len) == wanted
            });
            self.scope.forget(open);
            return value.map_or(Ok(()), |value| self.set(open, value));
        }
        let expected = self.scope.interval(len);
        (expected == wanted)
            .then_some(())
            .ok_or_else(|| format!("a length is {actual}, and must be {}", expected.min))
    }

    fn value(&self, var: VarId, json: &Json) -> Bound<i64> {
        let variable = &self.scope.schema[var];
        let written = json.as_str().map_or_else(|| json.to_string(), Into::into);
        variable.alphabet.value(&written).ok_or_else(|| {
            format!(
                "{} is {}; the judge allows {}",
                variable.name,
                quote(&written),
                variable.alphabet.describe()
            )
        })
    }

    fn set(&mut self, var: VarId, value: i64) -> Bound<()> {
        self.value(var, &self.scope.schema[var].alphabet.word(value).into())?;
        self.scope.set(var, value);
        match self.known[var].replace(value).filter(|&earlier| earlier != value) {
            Some(earlier) => Err(format!(
                "{} is {value}, and an earlier length makes it {earlier}",
                self.scope.schema[var].name
            )),
            None => Ok(()),
        }
    }

    /// Moves a record's scalars into it. A length of which no array gave an example takes its least value.
    fn finish(&mut self, list: VarId, record: &mut [Value]) {
        let schema = self.scope.schema;
        for &var in schema.list(list).fields.iter().filter(|&&var| schema[var].is_scalar()) {
            let value = self.known[var].take().or_else(|| self.scope.span(var).map(|span| span.simplest()));
            record[schema[var].slot] = Value::Scalar(value.unwrap_or(0));
        }
    }
}

fn elements(json: &Json) -> Bound<&[Json]> {
    json.as_array().map(Vec::as_slice).ok_or_else(|| format!("{} is no list", quote(&json.to_string())))
}

/// One part stands for itself, and several stand in a list.
fn parts(json: &Json, count: usize) -> Bound<&[Json]> {
    let parts = if count == 1 { std::slice::from_ref(json) } else { elements(json)? };
    (parts.len() == count)
        .then_some(parts)
        .ok_or_else(|| format!("{} must have {count} values", quote(&json.to_string())))
}

/// A list's elements, or a string's characters.
fn row(json: &Json, is_list: bool) -> Bound<Vec<Json>> {
    if is_list {
        return elements(json).map(<[Json]>::to_vec);
    }
    let string = json.as_str().ok_or_else(|| format!("{} is no string", quote(&json.to_string())))?;
    Ok(string.chars().map(|letter| letter.to_string().into()).collect())
}
