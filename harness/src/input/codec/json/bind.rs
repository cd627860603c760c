//! From JSON values to an input.

use std::borrow::Cow;

use nojson::{RawJson, RawJsonValue};

use super::parts::{ClassLayout, NO_FORM, has_layers, words_of};
use crate::input::alphabet::Alphabet;
use crate::input::callee::Nodes;
use crate::input::codec::error::ReadError;
use crate::input::codec::text::quote;
use crate::input::expr::{Expr, Interval, VarId};
use crate::input::grid::Grid;
use crate::input::layout::{Block, Word};
use crate::input::schema::Schema;
use crate::input::scope::Scope;
use crate::input::spec::Origin;
use crate::input::value::{Input, Value};
use crate::input::variable::ROOT;

/// A value with the line on which it starts.
type Located<'a> = (usize, RawJson<'a>);

pub(super) fn bind_arguments(schema: &Schema, values: &[Located]) -> Result<Input, ReadError> {
    let mut binder = Binder::new(schema);
    let mut input = schema.blank();
    // By variable, the line of the first argument that shows it.
    let mut lines = vec![None; schema.variables.len()];
    for (block, &(line, ref json)) in schema.layout.iter().zip(values) {
        binder.block(block, json.value(), &mut input.record).map_err(|misfit| misfit.on_line(line))?;
        for &field in &schema.list(ROOT).fields {
            if binder.known[field].is_some() || input.record[schema[field].slot] != Value::Absent {
                lines[field].get_or_insert(line);
            }
        }
    }
    binder.finish(ROOT, &mut input.record);
    if_valid(schema, input, &lines)
}

pub(super) fn bind_calls(
    schema: &Schema,
    class: &str,
    layout: &ClassLayout,
    [(names_line, names), (line, arguments)]: &[Located; 2],
) -> Result<Input, ReadError> {
    let names = elements(names.value()).map_err(|cause| ReadError::new((*names_line, 1), cause))?;
    if names.first().is_none_or(|&first| written(first) != class) {
        return Err(ReadError::new((*names_line, 1), format!("the first name must be \"{class}\"")));
    }
    let mut binder = Binder::new(schema);
    let mut input = schema.blank();
    binder
        .calls(layout, &names, arguments.value(), &mut input.record)
        .map_err(|misfit| misfit.on_line(*line))?;
    binder.finish(ROOT, &mut input.record);
    if_valid(schema, input, &vec![Some(*line); schema.variables.len()])
}

/// `lines` has the line of each variable that the text shows.
fn if_valid(schema: &Schema, input: Input, lines: &[Option<usize>]) -> Result<Input, ReadError> {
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

impl Misfit {
    fn on_line(self, line: usize) -> ReadError {
        ReadError::new((line, 1), self.cause).citing(self.origin)
    }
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

impl<'s> Binder<'s> {
    fn new(schema: &'s Schema) -> Self {
        Self { scope: Scope::new(schema), known: vec![None; schema.variables.len()] }
    }

    /// The first of the names is the class's.
    fn calls(
        &mut self,
        layout: &ClassLayout,
        names: &[Json],
        arguments: Json,
        root: &mut [Value],
    ) -> Result<(), Misfit> {
        let arguments = exactly(arguments, names.len())?;
        for (block, json) in layout.constructor.iter().zip(exactly(arguments[0], layout.constructor.len())?) {
            self.block(block, json, root)?;
        }
        let calls: Vec<_> = names.iter().zip(arguments).skip(1).collect();
        root[self.scope.schema[layout.list].slot] =
            self.list(layout.list, &calls, |binder, &(&name, json), call| {
                let method = binder.value(layout.tag, &written(name))?;
                binder.scalar(layout.tag, &written(name))?;
                let words = &layout.methods[method as usize][1..];
                for (word, json) in words.iter().zip(exactly(json, words.len())?) {
                    binder.words(std::slice::from_ref(word), json, call)?;
                }
                Ok(())
            })?;
        Ok(())
    }

    fn tree(&mut self, list: VarId, json: Json) -> Result<Value, Misfit> {
        let [gap, value] = self.scope.schema.list(list).fields[..] else {
            unreachable!("a node has these two")
        };
        let mut nodes = Vec::new();
        let mut nulls = 0;
        let mut free = 1;
        for element in elements(json)? {
            if element.kind().is_null() {
                nulls += 1;
                continue;
            }
            if nulls >= free {
                return Err(format!("the node {} has no parent", quote(element.as_raw_str())).into());
            }
            free += 1 - nulls;
            nodes.push((std::mem::take(&mut nulls), element));
        }
        self.list(list, &nodes, |binder, &(nulls, element): &(i64, Json), _| {
            binder.scalar(gap, &nulls.to_string())?;
            binder.scalar(value, &written(element))
        })
    }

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
                Word::Words(list) if schema.list(list).nodes == Some(Nodes::Tree) => {
                    record[schema[list].slot] = self.tree(list, json)?;
                }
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
        if let Some(value) = variable.value(written).or_else(|| equal_decimal(&variable.alphabet, written)) {
            return Ok(value);
        }
        let cause =
            format!("{} is {}; the judge allows {}", variable.name, quote(written), variable.describe());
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
            let is_absent = schema[var].presence.as_ref().is_some_and(|presence| {
                record[schema[presence.tag].slot]
                    .as_scalar()
                    .is_none_or(|kind| !presence.kinds.contains(&kind))
            });
            if is_absent {
                continue;
            }
            let value = self.known[var].take().or_else(|| Some(self.scope.span(var)?.simplest()));
            record[schema[var].slot] = Value::Scalar(value.unwrap_or(0));
        }
    }
}

/// A schema may list decimals as symbols, and JSON may write `2.5` as `2.50000`.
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
    if count == 1 { Ok(vec![json]) } else { exactly(json, count) }
}

fn exactly(json: Json, count: usize) -> Result<Vec<Json>, String> {
    let parts = elements(json)?;
    if parts.len() != count {
        return Err(format!("{} must have {count} values", quote(json.as_raw_str())));
    }
    Ok(parts)
}
