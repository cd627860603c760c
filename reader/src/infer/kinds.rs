//! Lists whose lines are of several kinds, such as `1 x` and `2 l r`.

use std::collections::BTreeMap;

use super::cursor::Cursor;
use super::layout::{Count, Form, Id, Item, Kind, numbered};
use super::sample::number;

const MOST_KINDS: usize = 16;
const MOST_WORDS: usize = 8;

/// The lines of a repeat that starts at the cursors as several kinds, if their first words go with different
/// forms.
pub(super) fn kinds(cursors: &[Cursor], count: &Count, mut id: Id) -> Option<Item> {
    let mut groups: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
    for line in cursors.iter().filter_map(|cursor| cursor.rows(count)).flatten() {
        let (&tag, words) = line.words.split_first()?;
        let is_tag = number(tag)
            .map_or(!tag.contains(|sign: char| sign.is_ascii_digit()), |tag| (-1..=20).contains(&tag));
        let group = groups.entry(tag).or_default();
        group.push(words);
        (is_tag && words.len() < MOST_WORDS && group[0].len() == words.len() && groups.len() <= MOST_KINDS)
            .then_some(())?;
    }
    let traits: Vec<_> = groups.values().map(|rows| Traits::of(rows)).collect();
    traits.iter().any(|one| one.differ_from(&traits[0])).then_some(())?;
    // Numbered kinds count from 0 or 1. Other numbers are values of a header that is no part of the list.
    let tags: Vec<_> = groups.keys().filter_map(|tag| number(tag)).collect();
    let is_numbered = tags.len() == groups.len() && tags.iter().all(|&tag| tag <= tags.len() as i64 + 1);
    (tags.is_empty() || is_numbered).then_some(())?;
    let kind = |(tag, rows): (&str, Vec<&[&str]>)| {
        let parts = numbered(vec![Form::Word; rows[0].len()], id);
        id += parts.len();
        Kind { tag: tag.into(), parts }
    };
    Some(Item::Kinds(groups.into_iter().map(kind).collect()))
}

/// What tells one kind of line from another.
struct Traits {
    width: usize,
    /// Whether the first two words never descend, as a range's ends do. `None` if the rows are too few to tell.
    is_range: Option<bool>,
}

impl Traits {
    fn of(rows: &[&[&str]]) -> Self {
        let ascends = |row: &&[&str]| matches!(row, [left, right, ..] if number(left).is_some() && number(left) <= number(right));
        Self { width: rows[0].len(), is_range: (rows.len() >= 40).then(|| rows.iter().all(ascends)) }
    }

    fn differ_from(&self, other: &Self) -> bool {
        self.width != other.width
            || self.is_range.zip(other.is_range).is_some_and(|(one, other)| one != other)
    }
}
