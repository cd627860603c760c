//! A function's arguments: one JSON value for each, on a line of its own. Any blanks may stand between and within them.
//!
//! A line, a record or a block of one part is that part, and one of several parts is their list.

use std::borrow::Cow;
use std::fmt::Write;
use std::io::Read;

use nojson::{JsonParseError, RawJson, RawJsonValue};

use super::contract::{Codec, Sizes};
use super::error::ReadError;
use super::text::{decoded, is_blank, quote};
use crate::input::alphabet::Alphabet;
use crate::input::expr::{Expr, Interval, VarId};
use crate::input::grid::Grid;
use crate::input::layout::{Arguments, Block, End, Word};
use crate::input::schema::Schema;
use crate::input::scope::Scope;
use crate::input::spec::Origin;
use crate::input::value::{Input, Value};
use crate::input::variable::ROOT;

const MOST_BYTES: u64 = 64 << 20;

const NO_FORM: &str = "arguments have no fixed text, kinds of lines, points, gaps or `until`";

impl Codec for Arguments {
    fn write(&self, schema: &Schema, input: &Input) -> String {
        let mut writer = Writer { schema, text: String::with_capacity(2 * input.elements() + 16) };
        for block in &schema.layout {
            writer.block(block, &input.record);
            writer.text.push('\n');
        }
        writer.text
    }

    fn read(&self, schema: &Schema, source: &mut dyn Read, _: Sizes) -> Result<Input, ReadError> {
        let text = whole_text(source)?;
        let values = located_values(text.trim_end_matches(is_blank))?;
        if values.len() != self.0.len() {
            let line = values.get(self.0.len()).or(values.last()).map_or(1, |&(line, _)| line);
            let cause = format!("there must be one JSON value for each argument: {}", self.0.join(", "));
            return Err(ReadError::new((line, 1), cause));
        }
        bind(schema, &values)
    }

    fn check_layout(&self, layout: &[Block]) -> Result<(), String> {
        if self.0.len() != layout.len() {
            return Err(format!("{} arguments are named, and {} are described", self.0.len(), layout.len()));
        }
        if layout.iter().all(has_form) { Ok(()) } else { Err(NO_FORM.into()) }
    }

    fn shows_lengths(&self) -> bool {
        true
    }

    /// Between quotes, a space is no gap between two values.
    fn allows_in_symbol(&self, letter: char) -> bool {
        letter == ' ' || !letter.is_whitespace() && !letter.is_control()
    }
}

fn has_form(block: &Block) -> bool {
    match block {
        Block::Line(words) => {
            words.iter().all(|word| matches!(word, Word::Value(_) | Word::Words(_) | Word::Letters(_)))
        }
        Block::Rows { has_gaps, .. } => !has_gaps,
        Block::Repeat { body, end, .. } => *end == End::Counted && body.iter().all(has_form),
        Block::Kinds { .. } | Block::Points { .. } => false,
    }
}

/// What each record has, in a list that stands on one line.
fn words_of(schema: &Schema, list: VarId) -> Vec<Word> {
    match schema.string_in(list) {
        Some(string) => vec![Word::Letters(string)],
        None => schema.list(list).fields.iter().copied().map(Word::Value).collect(),
    }
}

fn has_layers(schema: &Schema, grid: VarId) -> bool {
    schema[grid].lengths()[0] != 1.into()
}

struct Writer<'a> {
    schema: &'a Schema,
    text: String,
}

impl Writer<'_> {
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.text.push('[');
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text.push(',');
            }
            write(self, item);
        }
        self.text.push(']');
    }

    fn parts<T>(&mut self, parts: &[T], mut write: impl FnMut(&mut Self, &T)) {
        match parts {
            [only] => write(self, only),
            several => self.list(several, write),
        }
    }

    fn block(&mut self, block: &Block, record: &[Value]) {
        let schema = self.schema;
        match *block {
            Block::Line(ref words) => self.words(words, record),
            Block::Repeat { list, ref body, .. } => {
                let records = record[schema[list].slot].records();
                self.list(records, |writer, inner| {
                    writer.parts(body, |writer, block| writer.block(block, inner))
                });
            }
            Block::Rows { grid: var, is_spaced, .. } => {
                let Some(grid) = record[schema[var].slot].as_grid() else { return };
                let write_layer = |writer: &mut Self, cells: &[i64]| {
                    writer.list(cells.chunks(grid.cols), |writer, row| writer.row(var, row, is_spaced));
                };
                if has_layers(schema, var) {
                    self.list(grid.cells.chunks(grid.rows * grid.cols), write_layer);
                } else {
                    write_layer(self, &grid.cells);
                }
            }
            Block::Kinds { .. } | Block::Points { .. } => unreachable!("{NO_FORM}"),
        }
    }

    fn row(&mut self, var: VarId, cells: &[i64], is_list: bool) {
        if is_list {
            self.list(cells, |writer, &cell| writer.scalar(var, cell));
        } else {
            self.string(var, cells.iter().copied());
        }
    }

    fn words(&mut self, words: &[Word], record: &[Value]) {
        self.parts(words, |writer, word| writer.word(word, record));
    }

    fn word(&mut self, word: &Word, record: &[Value]) {
        let schema = self.schema;
        let scalar = |record: &[Value], var: VarId| record[schema[var].slot].as_scalar().unwrap_or(0);
        match *word {
            Word::Value(var) => self.scalar(var, scalar(record, var)),
            Word::Letters(list) => {
                let letter = schema.list(list).fields[0];
                self.string(letter, record[schema[list].slot].records().map(|inner| scalar(inner, letter)));
            }
            Word::Words(list) => {
                let words = words_of(schema, list);
                self.list(record[schema[list].slot].records(), |writer, inner| writer.words(&words, inner));
            }
            Word::Text(_) | Word::Joined(_) => unreachable!("{NO_FORM}"),
        }
    }

    fn scalar(&mut self, var: VarId, value: i64) {
        let variable = &self.schema[var];
        let Alphabet::Tiles(tiles) = &variable.alphabet else {
            self.text.push_str(itoa::Buffer::new().format(value));
            return;
        };
        let symbol = &tiles[value as usize].symbol;
        if !variable.has_characters && is_bare(symbol) {
            self.text.push_str(symbol);
        } else {
            self.string(var, [value].into_iter());
        }
    }

    fn string(&mut self, var: VarId, values: impl Iterator<Item = i64>) {
        let string: String = values.map(|value| self.schema[var].alphabet.word(value)).collect();
        write!(self.text, "{}", nojson::Json(string)).expect("a string takes any text");
    }
}

/// Whether JSON writes the word without quotes.
fn is_bare(word: &str) -> bool {
    RawJson::parse(word).is_ok_and(|json| {
        let value = json.value();
        value.as_raw_str() == word && (value.kind().is_bool() || value.kind().is_number())
    })
}

fn whole_text(source: &mut dyn Read) -> Result<String, ReadError> {
    let mut text = String::new();
    if let Err(error) = decoded(source).take(MOST_BYTES + 1).read_to_string(&mut text) {
        return Err(ReadError::new((1, 1), format!("cannot read: {error}")));
    }
    if text.len() as u64 > MOST_BYTES {
        return Err(ReadError::new((1, 1), "the input is larger than 64 MB"));
    }
    Ok(text)
}

/// Each value with the line on which it starts.
fn located_values(text: &str) -> Result<Vec<(usize, RawJson<'_>)>, ReadError> {
    let mut values = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let parsed = match RawJson::parse(rest) {
            Err(JsonParseError::UnexpectedTrailingChar { position, .. }) => RawJson::parse(&rest[..position]),
            parsed => parsed,
        };
        let json = parsed.map_err(|error| no_json(text, start + error.position()))?;
        rest = rest[json.text().len()..].trim_start();
        values.push((line, json));
    }
    Ok(values)
}

fn no_json(text: &str, position: usize) -> ReadError {
    let before = &text[..text.floor_char_boundary(position)];
    let line = 1 + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
    ReadError::new((line, column), "this is no JSON; write each argument as the judge's test box takes it")
}

fn bind(schema: &Schema, values: &[(usize, RawJson)]) -> Result<Input, ReadError> {
    let mut binder = Binder { scope: Scope::new(schema), known: vec![None; schema.variables.len()] };
    let mut input = schema.blank();
    // By variable, the line of the first argument that shows it.
    let mut lines = vec![None; schema.variables.len()];
    for (block, &(line, ref json)) in schema.layout.iter().zip(values) {
        if let Err(Misfit { cause, origin }) = binder.block(block, json.value(), &mut input.record) {
            return Err(ReadError::new((line, 1), cause).citing(origin));
        }
        for &field in &schema.list(ROOT).fields {
            if binder.known[field].is_some() || input.record[schema[field].slot] != Value::Absent {
                lines[field].get_or_insert(line);
            }
        }
    }
    binder.finish(ROOT, &mut input.record);
    let Some(violation) = schema.violation(&input) else { return Ok(input) };
    let line = [violation.var].into_iter().chain(schema.ancestors(violation.var)).find_map(|var| lines[var]);
    let (cause, origin) = violation.explain(schema);
    Err(ReadError::new((line.unwrap_or(1), 1), cause).citing(origin))
}

type Json<'a> = RawJsonValue<'a, 'a>;

/// Why a JSON value is not what its argument takes.
struct Misfit {
    cause: String,
    origin: Option<Origin>,
}

impl From<String> for Misfit {
    fn from(cause: String) -> Self {
        Self { cause, origin: None }
    }
}

/// Gives JSON values to the schema's variables. Constraints between them are checked afterwards.
struct Binder<'s> {
    scope: Scope<'s>,
    /// By variable, a scalar's value in the present record, whether it is written or follows from a length.
    known: Vec<Option<i64>>,
}

impl Binder<'_> {
    fn block(&mut self, block: &Block, json: Json, record: &mut [Value]) -> Result<(), Misfit> {
        let schema = self.scope.schema;
        match *block {
            Block::Line(ref words) => self.words(words, json, record)?,
            Block::Rows { grid, is_spaced, .. } => {
                record[schema[grid].slot] = self.grid(grid, is_spaced, json)?
            }
            Block::Repeat { list, ref body, .. } => {
                record[schema[list].slot] = self.list(list, &elements(json)?, |binder, &json, inner| {
                    for (block, json) in body.iter().zip(parts(json, body.len())?) {
                        binder.block(block, json, inner)?;
                    }
                    Ok(())
                })?;
            }
            Block::Kinds { .. } | Block::Points { .. } => unreachable!("{NO_FORM}"),
        }
        Ok(())
    }

    fn words(&mut self, words: &[Word], json: Json, record: &mut [Value]) -> Result<(), Misfit> {
        let schema = self.scope.schema;
        for (word, json) in words.iter().zip(parts(json, words.len())?) {
            match *word {
                Word::Value(var) => self.scalar(var, &written(json))?,
                Word::Words(list) => {
                    let inner = words_of(schema, list);
                    record[schema[list].slot] =
                        self.list(list, &elements(json)?, |binder, &json, record| {
                            binder.words(&inner, json, record)
                        })?;
                }
                Word::Letters(list) => {
                    let letter = schema.list(list).fields[0];
                    record[schema[list].slot] =
                        self.list(list, &letters(json)?, |binder, text, _| binder.scalar(letter, text))?;
                }
                Word::Text(_) | Word::Joined(_) => unreachable!("{NO_FORM}"),
            }
        }
        Ok(())
    }

    fn list<T>(
        &mut self,
        list: VarId,
        items: &[T],
        mut read: impl FnMut(&mut Self, &T, &mut [Value]) -> Result<(), Misfit>,
    ) -> Result<Value, Misfit> {
        let kind = self.scope.schema.list(list);
        self.length(&kind.len, items.len())?;
        let mut values = vec![Value::Absent; items.len() * kind.fields.len()];
        self.scope.open(list);
        for (index, (item, record)) in items.iter().zip(values.chunks_mut(kind.fields.len())).enumerate() {
            self.scope.enter(list, index, Interval::point(items.len() as i128));
            read(self, item, record)?;
            self.finish(list, record);
            self.scope.leave(list);
        }
        Ok(Value::list(kind.fields.len(), values))
    }

    fn grid(&mut self, var: VarId, is_list: bool, json: Json) -> Result<Value, Misfit> {
        let schema = self.scope.schema;
        let lengths = schema[var].lengths();
        let layers = if has_layers(schema, var) { elements(json)? } else { vec![json] };
        let mut grid = Grid { layers: layers.len(), rows: 0, cols: 0, cells: vec![] };
        self.length(&lengths[0], grid.layers)?;
        for layer in layers {
            let rows = elements(layer)?;
            grid.rows = rows.len();
            self.length(&lengths[1], grid.rows)?;
            for row in rows {
                let cells =
                    if is_list { elements(row)?.into_iter().map(written).collect() } else { letters(row)? };
                grid.cols = cells.len();
                self.length(&lengths[2], grid.cols)?;
                for cell in cells {
                    grid.cells.push(self.value(var, &cell)?);
                }
            }
        }
        if grid.cells.is_empty() || grid.cells.len() != grid.layers * grid.rows * grid.cols {
            return Err(String::from("a grid has rows of one length, and is not empty").into());
        }
        Ok(Value::Grid(Box::new(grid)))
    }

    /// Checks that `len` equals the array's length. If `len` has a variable without a value, solves for it.
    fn length(&mut self, len: &Expr, actual: usize) -> Result<(), Misfit> {
        let wanted = Interval::point(actual as i128);
        let Some(open) = len.variables().find(|&var| self.known[var].is_none()) else {
            let expected = self.scope.interval(len);
            if expected != wanted {
                return Err(format!("a length is {actual}, and must be {}", expected.min).into());
            }
            return Ok(());
        };
        let mut candidates = 0..=2 * actual as i64 + 2;
        if let Some((_, shift)) = len.as_shifted() {
            let only = (actual as i128 - shift) as i64;
            candidates = only..=only;
        }
        for value in candidates {
            self.scope.set(open, value);
            if self.scope.interval(len) == wanted {
                return self.scalar(open, &value.to_string());
            }
        }
        self.scope.forget(open);
        Ok(())
    }

    fn value(&mut self, var: VarId, written: &str) -> Result<i64, Misfit> {
        let variable = &self.scope.schema[var];
        if let Some(value) =
            variable.alphabet.value(written).or_else(|| equal_decimal(&variable.alphabet, written))
        {
            return Ok(value);
        }
        let cause = format!(
            "{} is {}; the judge allows {}",
            variable.name,
            quote(written),
            variable.alphabet.describe()
        );
        Err(Misfit { cause, origin: self.scope.origin_against_text(var, written) })
    }

    fn scalar(&mut self, var: VarId, written: &str) -> Result<(), Misfit> {
        let value = self.value(var, written)?;
        self.scope.set(var, value);
        match self.known[var].replace(value) {
            Some(earlier) if earlier != value => {
                let name = &self.scope.schema[var].name;
                Err(format!("{name} is {value}, and an earlier length makes it {earlier}").into())
            }
            _ => Ok(()),
        }
    }

    /// Moves a record's scalars into it. A length of which no array gave an example takes its least value.
    fn finish(&mut self, list: VarId, record: &mut [Value]) {
        let schema = self.scope.schema;
        for &var in schema.list(list).fields.iter().filter(|&&var| schema[var].is_scalar()) {
            let value = self.known[var].take().or_else(|| Some(self.scope.span(var)?.simplest()));
            record[schema[var].slot] = Value::Scalar(value.unwrap_or(0));
        }
    }
}

/// Decimals are symbols to a schema, but JSON may write `2.5` as `2.50000`.
fn equal_decimal(alphabet: &Alphabet, written: &str) -> Option<i64> {
    let Alphabet::Tiles(tiles) = alphabet else { return None };
    let decimal: f64 = written.parse().ok()?;
    let index =
        tiles.iter().position(|tile| tile.symbol.contains('.') && tile.symbol.parse() == Ok(decimal))?;
    Some(index as i64)
}

/// A string without its quotes, or any other value as it stands.
fn written(json: Json) -> Cow<str> {
    if json.kind().is_string()
        && let Ok(string) = json.to_unquoted_string_str()
    {
        return string;
    }
    json.as_raw_str().into()
}

fn elements(json: Json) -> Result<Vec<Json>, String> {
    match json.to_array() {
        Ok(elements) => Ok(elements.collect()),
        Err(_) => Err(format!("{} is no list", quote(json.as_raw_str()))),
    }
}

fn letters(json: Json) -> Result<Vec<Cow<str>>, String> {
    match json.to_unquoted_string_str() {
        Ok(string) => Ok(string.chars().map(|letter| letter.to_string().into()).collect()),
        Err(_) => Err(format!("{} is no string", quote(json.as_raw_str()))),
    }
}

/// One part stands for itself, and several stand in a list.
fn parts(json: Json, count: usize) -> Result<Vec<Json>, String> {
    let parts = if count == 1 { vec![json] } else { elements(json)? };
    if parts.len() != count {
        return Err(format!("{} must have {count} values", quote(json.as_raw_str())));
    }
    Ok(parts)
}
