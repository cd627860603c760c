//! One line of values.

use super::state::ReadState;
use crate::input::alphabet::Alphabet;
use crate::input::codec::contract::Sizes;
use crate::input::codec::error::ReadError;
use crate::input::codec::text::{Lexeme, Lines, quote};
use crate::input::expr::{Interval, VarId};
use crate::input::layout::Word;
use crate::input::schema::Schema;
use crate::input::value::Value;
use crate::input::variable::{Role, Variable};

/// Reads the current line, and stays on it.
pub(super) struct LineReader<'a, 's, 'r> {
    pub(super) lines: &'a Lines<'r>,
    pub(super) state: &'a mut ReadState<'s>,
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
        let schema = self.state.scope.schema;
        let texts: Vec<_> = self.lines.words().collect();
        let mut rest = &texts[..];
        for (index, word) in words.iter().enumerate() {
            let is_last = index + 1 == words.len();
            match *word {
                Word::Words(list) => record[schema[list].slot] = self.list(list, &mut rest, is_last)?,
                Word::Letters(list) => record[schema[list].slot] = self.letters(list, &mut rest, is_last)?,
                _ => {
                    let Some(&text) = rest.split_off_first() else {
                        let cause = format!("{} is missing", schema.name_of(word));
                        return Err(self.lines.error(self.lines.end_column(), cause));
                    };
                    self.word(word, text, record)?;
                }
            }
        }
        let Some(extra) = rest.first() else { return Ok(()) };
        let names: Vec<_> = words.iter().map(|word| schema.name_of(word)).collect();
        let cause = format!("extra {} after {}", quote(extra.text), names.join(" and "));
        Err(self.lines.error(extra.column, cause))
    }

    fn word(&mut self, word: &Word, text: Lexeme, record: &mut [Value]) -> Result<(), ReadError> {
        let schema = self.state.scope.schema;
        match *word {
            Word::Value(var) => record[schema[var].slot] = Value::Scalar(self.scalar(var, text)?),
            Word::Text(ref fixed) if fixed == text.text => {}
            Word::Joined(ref parts) => {
                let mut rest = text;
                for (index, part) in parts.iter().enumerate() {
                    let Some(end) = end_of(part, parts.get(index + 1), rest.text) else {
                        return Err(self.unexpected(word, text));
                    };
                    let (own, later) = rest.text.split_at(end);
                    self.word(part, Lexeme { text: own, ..rest }, record)?;
                    rest = Lexeme { column: rest.column + own.chars().count(), text: later };
                }
                if !rest.text.is_empty() {
                    return Err(self.unexpected(word, text));
                }
            }
            Word::Text(_) | Word::Words(_) | Word::Letters(_) => return Err(self.unexpected(word, text)),
        }
        Ok(())
    }

    fn unexpected(&self, word: &Word, text: Lexeme) -> ReadError {
        let expected = self.state.scope.schema.name_of(word);
        self.lines.error(text.column, format!("expected {expected}, found {}", quote(text.text)))
    }

    fn scalar(&mut self, var: VarId, text: Lexeme) -> Result<i64, ReadError> {
        let variable = &self.state.scope.schema[var];
        let value = match variable.alphabet {
            Alphabet::Numbers(_) if variable.decimals.is_none() => number(self.lines, &variable.name, text)?,
            _ => spelled_value(self.lines, variable, text)?,
        };
        self.state.note(var, 1, (self.lines.number(), text.column))?;
        if self.state.scope.try_set(var, value) {
            return Ok(value);
        }
        let is_side = matches!(variable.role, Some(Role::Layers | Role::Rows | Role::Cols));
        if self.state.sizes == Sizes::Oversized && is_side && value > variable.alphabet.span().max {
            self.state.is_oversized = true;
            self.state.scope.set(var, value);
            return Ok(value);
        }
        Err(self.refusal(var, value, text))
    }

    /// The error for a value that some constraint is against.
    fn refusal(&mut self, var: VarId, value: i64, text: Lexeme) -> ReadError {
        let scope = &mut self.state.scope;
        let variable = &scope.schema[var];
        let name = &variable.name;
        let cause = match scope.span(var) {
            Some(span) if !span.contains(value) && !variable.has_symbols() => {
                let [value, least, most] = [value, span.min, span.max].map(|number| variable.word(number));
                format!("{name} is {value}; the judge allows {least} to {most}")
            }
            _ => format!("{name} is {}, which breaks a constraint", text.text),
        };
        self.lines.error(text.column, cause).citing(scope.origin_against(var, value))
    }

    /// Takes a string from the front of the texts. The last one on a line may have blanks in it.
    fn letters(&mut self, var: VarId, texts: &mut &[Lexeme], takes_all: bool) -> Result<Value, ReadError> {
        let scope = &self.state.scope;
        let count = if takes_all {
            texts.len()
        } else if scope.interval(&scope.schema.list(var).len).max == 0 {
            0
        } else {
            texts.len().min(1)
        };
        let (own, rest) = texts.split_at(count);
        *texts = rest;
        let mut letters = Vec::new();
        for lexeme in own {
            letters.extend(lexeme.characters());
        }
        self.list(var, &mut &letters[..], true)
    }

    /// Takes the list's values from the front of the texts; all of them if its length is not stated.
    fn list(&mut self, var: VarId, texts: &mut &[Lexeme], takes_all: bool) -> Result<Value, ReadError> {
        let schema = self.state.scope.schema;
        let fields = &schema.list(var).fields;
        let string = schema.string_in(var);
        let width = if string.is_some() { 1 } else { fields.len() };
        let len = self.settle_length(var, width, texts, takes_all)?;
        self.state.scope.open(var);
        self.state.note(var, 0, (self.lines.number(), texts.first().map_or(1, |first| first.column)))?;
        let (own, rest) = texts.split_at(len * width);
        *texts = rest;
        let mut values = Vec::with_capacity(own.len());
        for (index, record) in own.chunks(width).enumerate() {
            self.state.scope.enter(var, index, Interval::point(len as i128));
            if let Some(string) = string {
                let letters: Vec<_> = record[0].characters().collect();
                values.push(Value::Scalar(letters.len() as i64));
                values.push(self.list(string, &mut &letters[..], true)?);
                self.state.note(fields[0], 0, (self.lines.number(), record[0].column))?;
            } else {
                for (&field, &text) in fields.iter().zip(record) {
                    values.push(Value::Scalar(self.scalar(field, text)?));
                }
            }
            self.state.scope.leave(var);
        }
        Ok(Value::list(fields.len(), values))
    }

    /// How many records of `width` texts the list has. A length that is not stated gets that value.
    fn settle_length(
        &mut self,
        var: VarId,
        width: usize,
        texts: &[Lexeme],
        takes_all: bool,
    ) -> Result<usize, ReadError> {
        let scope = &mut self.state.scope;
        let schema = scope.schema;
        let len = &schema.list(var).len;
        let mut lens = scope.interval(len).lengths();
        let mut unstated = None;
        if lens.start() != lens.end()
            && let Some((size, _)) = len.as_shifted()
        {
            unstated = Some(size);
            if let Some(span) = scope.span(size) {
                lens = Interval::from(span).lengths();
            }
        }
        let least = lens.start().saturating_mul(width);
        let most = lens.end().saturating_mul(width);
        let count = if takes_all { texts.len() } else { texts.len().min(most) };
        if !(least..=most).contains(&count) || !count.is_multiple_of(width) {
            let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let column = texts.get(most).map_or(self.lines.end_column(), |extra| extra.column);
            let cause = format!("this line of {} has {count} items; expected {wanted}", schema[var].name);
            return Err(self.lines.error(column, cause));
        }
        if let Some(size) = unstated {
            scope.set(size, (count / width) as i64);
        }
        Ok(count / width)
    }
}

/// Where a part of a joined word ends, in a text that starts with it.
fn end_of(part: &Word, next: Option<&Word>, text: &str) -> Option<usize> {
    match (part, next) {
        (Word::Text(fixed), _) if text.starts_with(fixed) => Some(fixed.len()),
        (Word::Text(_), _) => None,
        // A value has at least one character, which may be a sign.
        (_, Some(Word::Text(next))) => text.match_indices(next).map(|(at, _)| at).find(|&at| at > 0),
        _ => Some(text.len()),
    }
}

/// A symbol or a decimal.
fn spelled_value(lines: &Lines, variable: &Variable, word: Lexeme) -> Result<i64, ReadError> {
    let Variable { name, symbols_origin, .. } = variable;
    variable.value(word.text).ok_or_else(|| {
        let cause = format!("{name} is {}; expected {}", quote(word.text), variable.describe());
        lines.error(word.column, cause).citing(symbols_origin.clone())
    })
}

pub(super) fn number(lines: &Lines, name: &str, word: Lexeme) -> Result<i64, ReadError> {
    if let Ok(number) = word.text.parse() {
        return Ok(number);
    }
    let cause = if word.text.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{name} is too large: {}", quote(word.text))
    } else {
        format!("expected {name}, found {}", quote(word.text))
    };
    Err(lines.error(word.column, cause))
}
