//! From an input to JSON.

use std::fmt::Write;

use nojson::RawJson;

use super::parts::{ClassLayout, NO_FORM, has_layers, words_of};
use crate::input::alphabet::Alphabet;
use crate::input::callee::Nodes;
use crate::input::expr::VarId;
use crate::input::layout::{Block, Word};
use crate::input::schema::Schema;
use crate::input::value::{Input, Value};

pub(super) fn write_arguments(schema: &Schema, input: &Input) -> String {
    let mut writer = Writer { schema, text: String::with_capacity(2 * input.elements() + 16) };
    for block in &schema.layout {
        writer.block(block, &input.record);
        writer.text.push('\n');
    }
    writer.text
}

pub(super) fn write_calls(schema: &Schema, class: &str, layout: &ClassLayout, input: &Input) -> String {
    let mut names = nojson::Json(class).to_string();
    let mut writer = Writer { schema, text: String::new() };
    writer.list(layout.constructor, |writer, block| writer.block(block, &input.record));
    for call in input.record[schema[layout.list].slot].records() {
        let method = call[schema[layout.tag].slot].as_scalar().unwrap_or(0);
        write!(names, ",{}", nojson::Json(&*schema[layout.tag].alphabet.word(method)))
            .expect("a string takes any text");
        writer.text.push(',');
        writer.list(&layout.methods[method as usize][1..], |writer, word| writer.word(word, call));
    }
    format!("[{names}]\n[{}]\n", writer.text)
}

pub(super) struct Writer<'a> {
    pub(super) schema: &'a Schema,
    pub(super) text: String,
}

impl Writer<'_> {
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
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

    pub(super) fn block(&mut self, block: &Block, record: &[Value]) {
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

    pub(super) fn word(&mut self, word: &Word, record: &[Value]) {
        let schema = self.schema;
        let scalar = |record: &[Value], var: VarId| record[schema[var].slot].as_scalar().unwrap_or(0);
        match *word {
            Word::Value(var) => self.scalar(var, scalar(record, var)),
            Word::Letters(list) => {
                let letter = schema.list(list).fields[0];
                self.string(letter, record[schema[list].slot].records().map(|inner| scalar(inner, letter)));
            }
            Word::Words(list) if schema.list(list).nodes == Some(Nodes::Tree) => {
                let [gap, value] = schema.list(list).fields[..] else { unreachable!("a node has these two") };
                self.list(record[schema[list].slot].records(), |writer, node| {
                    writer.text += &"null,".repeat(scalar(node, gap) as usize);
                    writer.scalar(value, scalar(node, value));
                });
            }
            Word::Words(list) => {
                let words = words_of(schema, list);
                self.list(record[schema[list].slot].records(), |writer, inner| writer.words(&words, inner));
            }
            Word::Text(_) | Word::Joined(_) => unreachable!("{NO_FORM}"),
        }
    }

    pub(super) fn scalar(&mut self, var: VarId, value: i64) {
        let variable = &self.schema[var];
        if variable.decimals.is_some() {
            self.text.push_str(&variable.word(value));
            return;
        }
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
