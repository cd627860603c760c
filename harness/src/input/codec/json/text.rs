//! From text to the JSON values in it.

use std::io::Read;

use nojson::{JsonParseError, RawJson};

use crate::input::codec::error::ReadError;
use crate::input::codec::text::{MOST_BYTES, TOO_LARGE, decoded};

pub(super) fn whole_text(source: &mut dyn Read) -> Result<String, ReadError> {
    let mut text = String::new();
    if let Err(error) = decoded(source).take(MOST_BYTES as u64 + 1).read_to_string(&mut text) {
        return Err(ReadError::new((1, 1), format!("cannot read: {error}")));
    }
    if text.len() > MOST_BYTES {
        return Err(ReadError::new((1, 1), TOO_LARGE));
    }
    Ok(text)
}

/// Each value with the line on which it starts.
pub(super) fn located_values(text: &str) -> Result<Vec<(usize, RawJson<'_>)>, ReadError> {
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
