//! The values that each variable may take, before any rule that relates it to others.

use std::ops::RangeInclusive;

use gridiff_harness::input::spec::{Spec, Symbols};

use super::known::Known;
use super::layout::Form;
use super::symbols::{self, MANY_LETTERS};
use super::table::{SeenColumn, Table};
use super::variable::{LayoutVariable, VariableRole};

/// More distinct numbers than this are amounts, not kinds of tile.
const MOST_NUMBERED_TILES: usize = 10;
const MOST_TILES: usize = 96;
const MOST_KEYWORDS: usize = 16;
/// A list of keywords must leave room for a name on its line of the schema.
const MOST_LIST_BYTES: usize = Spec::MOST_LINE_BYTES - 100;
/// Numbers outside this range are amounts too.
const TILE_NUMBERS: RangeInclusive<i64> = -1..=9;

// How often each value must come on average, for the samples to show all that there are.
const TILE_REPEATS: usize = 2;
const KEYWORD_REPEATS: usize = 4;
const NUMBER_REPEATS: usize = 50;
const FREE_TEXT_REPEATS: usize = 100;

/// The least and the greatest.
pub(crate) type Span = (i64, i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Numbers(Span),
    /// Simplest first. An array of them is written without spaces.
    Characters(Vec<char>),
    /// Simplest first.
    Words(Vec<String>),
    /// Each value is a string whose length nothing states.
    Strings {
        characters: Vec<char>,
        lengths: Span,
    },
}

impl Domain {
    pub(super) fn of(variable: &LayoutVariable, table: &Table, known: Option<&Known>) -> Self {
        let column = &table.columns[variable.id];
        let known_characters = known.map_or(&[][..], |known| &known.characters);
        // `0110` is no number if a validator reads it as a string.
        let is_digit_string =
            !known_characters.is_empty() && !known_characters.contains(&' ') && variable.is_word();
        match variable.role {
            VariableRole::Points(_) => Self::Characters(vec!['.', '#']),
            VariableRole::Repetitions => Self::Numbers(column.span().unwrap_or((1, 1))),
            VariableRole::Cells(grid) if !grid.is_spaced => Self::Characters(tiles(column, known_characters)),
            VariableRole::Part(Form::Characters(_)) => Self::Characters(text(column, known_characters)),
            _ if column.is_numeric() && !is_digit_string => numbers(variable, column, known),
            VariableRole::Part(Form::Word) if column.has_single_characters() => {
                Self::Characters(text(column, known_characters))
            }
            _ => keywords(variable, column, known_characters)
                .unwrap_or_else(|| strings(column, known_characters)),
        }
    }

    /// Simplest first. Numbers and strings have none.
    pub(crate) fn symbols(&self) -> Vec<String> {
        match self {
            Self::Characters(characters) => characters.iter().map(char::to_string).collect(),
            Self::Words(words) => words.clone(),
            Self::Numbers(_) | Self::Strings { .. } => vec![],
        }
    }
}

/// Whether numbers in this span are small enough to stand for kinds of tile.
pub(super) fn may_be_tiles((least, most): Span) -> bool {
    TILE_NUMBERS.contains(&least) && TILE_NUMBERS.contains(&most)
}

fn numbers(variable: &LayoutVariable, column: &SeenColumn, known: Option<&Known>) -> Domain {
    let span = column.span().unwrap_or((0, 0));
    let (least, most) = span;
    if variable.is_size || !may_be_tiles(span) {
        return Domain::Numbers(span);
    }
    let Some(tiles) = symbols::tiles(&column.words, MOST_NUMBERED_TILES) else {
        return Domain::Numbers(span);
    };
    let known_span = known.and_then(|known| known.least.zip(known.most));
    let is_map = variable.grid().is_some() && known_span.is_none();
    // Where many values reach both known bounds and miss some between them, those are ruled out.
    let has_holes = (tiles.len() as i64) < most - least + 1;
    let is_choice =
        known_span == Some(span) && column.words.len() >= NUMBER_REPEATS * tiles.len() && has_holes;
    if is_map || is_choice { Domain::Words(tiles) } else { Domain::Numbers(span) }
}

fn text(column: &SeenColumn, known: &[char]) -> Vec<char> {
    symbols::alphabet([&symbols::characters(&column.words), known].concat(), !known.is_empty())
}

/// A few tiles have roles, which their frequency tells. Many are a text.
fn tiles(column: &SeenColumn, known: &[char]) -> Vec<char> {
    let seen = symbols::tiles(&column.words, MANY_LETTERS).unwrap_or_default();
    let rank = |tile: char| seen.iter().position(|seen| seen.starts_with(tile)).unwrap_or(seen.len());
    let mut all = text(column, known);
    // Those without a rank come last, and among them the ground first.
    all.sort_by_key(|&tile| (rank(tile), tile != '.'));
    all
}

/// Words that come again and again, or single characters with spaces between them.
fn keywords(variable: &LayoutVariable, column: &SeenColumn, known: &[char]) -> Option<Domain> {
    if column.has_single_characters() {
        let characters = if variable.grid().is_some() { tiles(column, known) } else { text(column, known) };
        return Some(Domain::Words(characters.iter().map(char::to_string).collect()));
    }
    let most = match variable.grid() {
        Some(_) => MOST_TILES.min(column.words.len() / TILE_REPEATS),
        None => MOST_KEYWORDS.min(column.words.len() / KEYWORD_REPEATS),
    };
    let words = symbols::tiles(&column.words, most)?;
    if Symbols::Words(words.clone()).to_string().len() > MOST_LIST_BYTES {
        return None;
    }
    // Such as `12:30` or `ab7`, but not `L1`.
    let is_code = |word: &&str| word.len() > 2 && word.contains(|sign: char| sign.is_ascii_digit());
    let is_free_text = known.len() >= MANY_LETTERS || column.words.iter().any(is_code);
    // Whatever their characters, a few words that come this often are all there are.
    if is_free_text && column.words.len() < FREE_TEXT_REPEATS * words.len() {
        return None;
    }
    Some(Domain::Words(words))
}

fn strings(column: &SeenColumn, known: &[char]) -> Domain {
    let lengths = span(column.words.iter().map(|word| word.chars().count() as i64));
    Domain::Strings { characters: text(column, known), lengths: lengths.unwrap_or((1, 1)) }
}

pub(super) fn span(values: impl IntoIterator<Item = i64>) -> Option<Span> {
    let mut values = values.into_iter();
    let first = values.next()?;
    Some(values.fold((first, first), |(least, most), value| (least.min(value), most.max(value))))
}
