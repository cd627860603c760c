//! From a puzzle file's text to its keys and its schema.

use gridiff_harness::input::Schema;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::error::{Checked, FileError, error_at, require};
use super::keys::{COMMON_KEYS, Keys, SCHEMA_KEYS, SchemaKeys, StatementKeys, VERSION, Versioned};
use super::version_1::{self, GRID_KEYS};

pub(super) struct Parsed {
    pub(super) keys: Keys,
    pub(super) statement: StatementKeys,
    pub(super) schema: Schema,
    /// The byte at which the schema starts, or in a file of version 1 the layout.
    pub(super) schema_start: usize,
}

pub(super) fn parse(text: &str) -> Checked<Parsed> {
    let mut table = DeTable::parse(text)?;
    lift_keys_from_samples(table.get_mut())?;
    // The version is read first, so that a newer file is not blamed for its new keys.
    let version = read::<Versioned>(&table)?.version;
    let version =
        version.ok_or_else(|| FileError(0, format!("a puzzle file starts with `version = {VERSION}`")))?;
    let own_keys = match *version.get_ref() {
        1 => &GRID_KEYS[..],
        VERSION => &SCHEMA_KEYS,
        other => {
            return Err(error_at(
                &version,
                format!("this gridiff reads versions 1 to {VERSION}, not {other}"),
            ));
        }
    };
    let known = [&COMMON_KEYS[..], own_keys].concat();
    for key in table.get_ref().keys() {
        let name: &str = key.get_ref();
        let cause = if SCHEMA_KEYS.contains(&name) {
            format!("`{name}` needs `version = {VERSION}`")
        } else {
            format!("unknown field `{name}`, expected one of `{}`", known.join("`, `"))
        };
        require(known.contains(&name), key, cause)?;
    }

    let (keys, statement) = (read(&table)?, read(&table)?);
    if *version.get_ref() == 1 {
        let schema = version_1::schema_of(text)?;
        let schema_start = table.get_ref().get("layout").map_or(0, |layout| layout.span().start);
        return Ok(Parsed { keys, statement, schema, schema_start });
    }
    let SchemaKeys { input } = read(&table)?;
    let schema = input.get_ref().parse().map_err(|error| {
        let FileError(at, cause) = FileError::of_schema(text, start_of_content(text, &input), error);
        // A string with escaped line breaks has fewer lines in the file.
        FileError(at.min(input.span().end), cause)
    })?;
    Ok(Parsed { keys, statement, schema, schema_start: input.span().start })
}

fn read<'t, T: Deserialize<'t>>(table: &Spanned<DeTable<'t>>) -> Checked<T> {
    Ok(T::deserialize(Deserializer::from(table.clone()))?)
}

/// To TOML, a key that is added at the end of a file belongs to the last sample.
fn lift_keys_from_samples(table: &mut DeTable) -> Checked<()> {
    let Some(DeValue::Array(samples)) = table.get_mut("sample").map(Spanned::get_mut) else { return Ok(()) };
    let mut lifted = Vec::new();
    for sample in samples.iter_mut() {
        let DeValue::Table(sample) = sample.get_mut() else { continue };
        let is_misplaced =
            |name: &str| name != "input" && (COMMON_KEYS.contains(&name) || SCHEMA_KEYS.contains(&name));
        let misplaced: Vec<_> = sample.keys().filter(|key| is_misplaced(key.get_ref())).cloned().collect();
        lifted.extend(misplaced.iter().filter_map(|key| sample.remove_entry(key)));
    }
    for (key, value) in lifted {
        require(!table.contains_key(&key), &key, format!("`{}` is given twice", key.get_ref()))?;
        table.insert(key, value);
    }
    Ok(())
}

/// The byte of the file at which the string's first line starts.
fn start_of_content(text: &str, string: &Spanned<String>) -> usize {
    let written = &text[string.span()];
    // TOML drops a line break that follows the opening quotes.
    match written.split_once('\n') {
        Some((quotes, _)) if quotes.trim_end_matches('\r').len() == 3 => {
            string.span().start + quotes.len() + 1
        }
        _ => string.span().start,
    }
}
