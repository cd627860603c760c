//! A function's arguments: one JSON value for each, on a line of its own. Any blanks may stand between and within them.
//! A class has two values instead: the names that are called, its own first, and the arguments of each.
//!
//! A line, a record or a block of one part is that part, and one of several parts is their list.

mod bind;
mod named;
mod parts;
mod text;
mod write;

use std::io::Read;

use self::bind::{bind_arguments, bind_calls};
pub(crate) use self::parts::ClassLayout;
use self::parts::NO_FORM;
use self::text::{located_values, whole_text};
use self::write::{write_arguments, write_calls};
use super::contract::{Codec, Sizes};
use super::error::ReadError;
use super::text::is_blank;
use crate::input::callee::Callee;
use crate::input::layout::{Block, End, Word};
use crate::input::schema::Schema;
use crate::input::value::Input;

impl Codec for Callee {
    fn write(&self, schema: &Schema, input: &Input) -> String {
        match self.class.as_ref().zip(ClassLayout::of(&schema.layout)) {
            Some((class, layout)) => write_calls(schema, &class.name, &layout, input),
            None => write_arguments(schema, input),
        }
    }

    fn read(&self, schema: &Schema, source: &mut dyn Read, _: Sizes) -> Result<Input, ReadError> {
        let text = whole_text(source)?;
        let values = located_values(text.trim_end_matches(is_blank))?;
        let miscounted = |count: usize, cause: String| {
            let line = values.get(count).or(values.last()).map_or(1, |&(line, _)| line);
            ReadError::new((line, 1), cause)
        };
        if let Some((class, layout)) = self.class.as_ref().zip(ClassLayout::of(&schema.layout)) {
            let Ok(both) = values[..].try_into() else {
                return Err(miscounted(
                    2,
                    "there must be two JSON lists: the names, and their arguments".into(),
                ));
            };
            return bind_calls(schema, &class.name, &layout, both);
        }
        if values.len() != self.arguments.len() {
            let cause =
                format!("there must be one JSON value for each argument: {}", self.names().join(", "));
            return Err(miscounted(self.arguments.len(), cause));
        }
        bind_arguments(schema, &values)
    }

    fn check_layout(&self, mut layout: &[Block]) -> Result<(), String> {
        if self.class.is_some() {
            let class = ClassLayout::of(layout)
                .ok_or("a class ends with its calls, as in `calls times: \"get\" key | \"put\" key value`")?;
            if !class.methods.iter().all(|words| have_form(words)) {
                return Err(NO_FORM.into());
            }
            layout = class.constructor;
        }
        if self.arguments.len() != layout.len() {
            return Err(format!(
                "{} arguments are named, and {} are described",
                self.arguments.len(),
                layout.len()
            ));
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
        Block::Line(words) => have_form(words),
        Block::Rows { has_gaps, .. } => !has_gaps,
        Block::Repeat { body, end, .. } => *end == End::Counted && body.iter().all(has_form),
        Block::Kinds { .. } | Block::Points { .. } => false,
    }
}

fn have_form(words: &[Word]) -> bool {
    words.iter().all(|word| matches!(word, Word::Value(_) | Word::Words(_) | Word::Letters(_)))
}
