//! One line of values.

use super::reading::Reading;
use crate::input::alphabet::Alphabet;
use crate::input::codec::contract::Sizes;
use crate::input::codec::error::ReadError;
use crate::input::codec::text::{Lines, Word as Text, quote};
use crate::input::expr::{Interval, VarId};
use crate::input::layout::Word;
use crate::input::schema::Schema;
use crate::input::value::Value;
use crate::input::variable::Role;

/// Reads the current line, and stays on it.
pub(super) struct LineReader<'a, 's, 'r> {
    pub(super) lines: &'a Lines<'r>,
    pub(super) reading: &'a mut Reading<'s>,
}

impl Schema {
    /// What a message calls a part of a line.
    pub(super) fn name_of(&self, word: &Word) -> String {
        match *word {
            Word::Value(var) | Word::Words(var) | Word::Letters(var) => self[var].name.clone(),
            Word::Text(ref text) => quote(text),
            Word::Joined(ref parts) => parts.iter().map(|part| self.name_of(part)).collect(),
        }
    }
}

impl LineReader<'_, '_, '_> {
    pub(super) fn read(&mut self, words: &[Word], record: &mut [Value]) -> Result<(), ReadError> {
        let (schema, texts) = (self.reading.scope.schema, self.lines.words().collect::<Vec<_>>());
        let mut rest = &texts[..];
        for (index, word) in words.iter().enumerate() {
            let is_last = index + 1 == words.len();
            match *word {
                Word::Words(list) => record[schema[list].slot] = self.list(list, &mut rest, is_last)?,
                Word::Letters(list) => {
                    let is_empty = self.reading.scope.interval(&schema.list(list).len).max == 0;
                    let count = if is_last { rest.len() } else { rest.len().min(usize::from(!is_empty)) };
                    let own = rest.split_off(..count).unwrap_or_default();
                    let letters: Vec<_> = own.iter().copied().flat_map(Text::characters).collect();
                    record[schema[list].slot] = self.list(list, &mut &letters[..], true)?;
                }
                _ => {
                    let missing = || self.at_end(format!("{} is missing", schema.name_of(word)));
                    let text = *rest.split_off_first().ok_or_else(missing)?;
                    self.word(word, text, record)?;
                }
            }
        }
        let Some(extra) = rest.first() else { return Ok(()) };
        let names: Vec<_> = words.iter().map(|word| schema.name_of(word)).collect();
        Err(self
            .lines
            .error(extra.column, format!("extra {} after {}", quote(extra.text), names.join(" and "))))
    }

    fn at_end(&self, cause: String) -> ReadError {
        self.lines.error(self.lines.end_column(), cause)
    }

    fn word(&mut self, word: &Word, text: Text, record: &mut [Value]) -> Result<(), ReadError> {
        let (schema, lines) = (self.reading.scope.schema, self.lines);
        let unexpected = || {
            lines.error(text.column, format!("expected {}, found {}", schema.name_of(word), quote(text.text)))
        };
        match *word {
            Word::Value(var) => record[schema[var].slot] = Value::Scalar(self.scalar(var, text)?),
            Word::Text(ref fixed) if fixed == text.text => {}

            Word::Joined(ref parts) => {
                let mut rest = text;
                for (index, part) in parts.iter().enumerate() {
                    let end = match (part, parts.get(index + 1)) {
                        (Word::Text(fixed), _) => rest.text.starts_with(fixed).then_some(fixed.len()),
                        // A value has at least one character, which may be a sign.
                        (_, Some(Word::Text(next))) => {
                            rest.text.match_indices(next).map(|found| found.0).find(|&at| at > 0)
                        }
                        _ => Some(rest.text.len()),
                    };
                    let (own, later) = rest.text.split_at(end.ok_or_else(unexpected)?);
                    self.word(part, Text { text: own, ..rest }, record)?;
                    rest = Text { column: rest.column + own.chars().count(), text: later };
                }
                rest.text.is_empty().then_some(()).ok_or_else(unexpected)?;
            }
            Word::Text(_) | Word::Words(_) | Word::Letters(_) => return Err(unexpected()),
        }
        Ok(())
    }

    fn scalar(&mut self, var: VarId, text: Text) -> Result<i64, ReadError> {
        let (reading, lines) = (&mut *self.reading, self.lines);
        let variable = &reading.scope.schema[var];
        let (name, alphabet) = (&variable.name, &variable.alphabet);
        let value = match alphabet {
            Alphabet::Numbers(_) => number(lines, name, text)?,
            Alphabet::Tiles(_) => alphabet.value(text.text).ok_or_else(|| {
                let cause = format!("{name} is {}; expected {}", quote(text.text), alphabet.describe());
                lines.error(text.column, cause).citing(variable.symbols_origin.clone())
            })?,
        };
        reading.note(var, 1, (lines.number(), text.column))?;
        if reading.scope.try_set(var, value) {
            return Ok(value);
        }
        let is_side = matches!(variable.role, Some(Role::Layers | Role::Rows | Role::Cols));
        if reading.sizes == Sizes::Oversized && is_side && value > alphabet.span().max {
            reading.is_oversized = true;
            reading.scope.set(var, value);
            return Ok(value);
        }
        let cause = match reading.scope.span(var).filter(|span| !span.contains(value)) {
            Some(span) if matches!(alphabet, Alphabet::Numbers(_)) => {
                format!("{name} is {value}; the judge allows {} to {}", span.min, span.max)
            }
            _ => format!("{name} is {}, which breaks a constraint", text.text),
        };
        Err(lines.error(text.column, cause).citing(reading.scope.origin_against(var, value)))
    }

    /// Takes the list's values from the front of the texts; all of them if its length is not stated.
    fn list(&mut self, var: VarId, texts: &mut &[Text], takes_all: bool) -> Result<Value, ReadError> {
        let (schema, scope) = (self.reading.scope.schema, &mut self.reading.scope);
        let (list, name) = (schema.list(var), &schema[var].name);
        let string = schema.string_in(var);
        let width = if string.is_some() { 1 } else { list.fields.len() };
        let mut lens = scope.interval(&list.len).lengths();
        let unstated = list.len.as_shifted().filter(|_| lens.start() != lens.end()).map(|shifted| shifted.0);
        if let Some(span) = unstated.and_then(|len| scope.span(len)) {
            lens = Interval::from(span).lengths();
        }
        let (least, most) = (lens.start().saturating_mul(width), lens.end().saturating_mul(width));
        let count = if takes_all { texts.len() } else { texts.len().min(most) };
        if !(least..=most).contains(&count) || !count.is_multiple_of(width) {
            let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let column = texts.get(most).map_or(self.lines.end_column(), |extra| extra.column);
            return Err(self
                .lines
                .error(column, format!("this line of {name} has {count} items; expected {wanted}")));
        }
        let (len, mut values) = (count / width, Vec::with_capacity(count));
        unstated.into_iter().for_each(|unstated| scope.set(unstated, len as i64));
        scope.open(var);
        self.reading.note(var, 0, (self.lines.number(), texts.first().map_or(1, |first| first.column)))?;
        for (index, record) in texts.split_off(..count).unwrap_or_default().chunks(width).enumerate() {
            self.reading.scope.enter(var, index, Interval::point(len as i128));
            if let Some(string) = string {
                let letters: Vec<_> = record[0].characters().collect();
                values.extend([
                    Value::Scalar(letters.len() as i64),
                    self.list(string, &mut &letters[..], true)?,
                ]);
                self.reading.note(list.fields[0], 0, (self.lines.number(), record[0].column))?;
            } else {
                for (&field, &text) in list.fields.iter().zip(record) {
                    values.push(Value::Scalar(self.scalar(field, text)?));
                }
            }
            self.reading.scope.leave(var);
        }
        Ok(Value::list(list.fields.len(), values))
    }
}

pub(super) fn number(lines: &Lines, name: &str, word: Text) -> Result<i64, ReadError> {
    word.text.parse().map_err(|_| {
        let cause = match word.text.bytes().all(|byte| byte.is_ascii_digit()) {
            true => format!("{name} is too large: {}", quote(word.text)),
            false => format!("expected {name}, found {}", quote(word.text)),
        };
        lines.error(word.column, cause)
    })
}
