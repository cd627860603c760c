//! Lists whose lines are of several kinds, such as `1 x` and `2 l r`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cursor::SampleCursor;
use super::layout::{Form, Id, Item, LineKind, RepeatCount, numbered};
use super::sample::number;

const MOST_KINDS: usize = 16;
/// With the tag.
const MOST_WORDS: usize = 8;
/// Other numbers name no kind.
const TAG_NUMBERS: RangeInclusive<i64> = -1..=20;
/// Fewer rows may all ascend by chance.
const LEAST_RANGE_ROWS: usize = 40;

/// By tag, the words that follow it on each line.
type RowsByTag<'a> = BTreeMap<&'a str, Vec<&'a [&'a str]>>;

/// The lines of a repeat that starts at the cursors as several kinds, if their first words go with different
/// forms.
pub(super) fn kinds(cursors: &[SampleCursor], count: &RepeatCount, mut id: Id) -> Option<Item> {
    let groups = rows_by_tag(cursors, count)?;
    let shapes: Vec<_> = groups.values().map(|rows| KindShape::of(rows)).collect();
    let are_alike = !shapes.iter().any(|shape| shape.differs_from(&shapes[0]));
    if are_alike || !has_usual_tags(&groups) {
        return None;
    }
    let mut kinds = Vec::new();
    for (tag, rows) in groups {
        let parts = numbered(vec![Form::Word; rows[0].len()], id);
        id += parts.len();
        kinds.push(LineKind { tag: tag.into(), parts });
    }
    Some(Item::Kinds(kinds))
}

/// `None` unless each line starts with a tag, which decides its width.
fn rows_by_tag<'a>(cursors: &[SampleCursor<'a>], count: &RepeatCount) -> Option<RowsByTag<'a>> {
    let mut groups = RowsByTag::new();
    for line in cursors.iter().filter_map(|cursor| cursor.rows(count)).flatten() {
        let (&tag, words) = line.words.split_first()?;
        if !is_tag(tag) || line.words.len() > MOST_WORDS {
            return None;
        }
        let group = groups.entry(tag).or_default();
        group.push(words);
        if group[0].len() != words.len() || groups.len() > MOST_KINDS {
            return None;
        }
    }
    Some(groups)
}

fn is_tag(word: &str) -> bool {
    match number(word) {
        Some(number) => TAG_NUMBERS.contains(&number),
        None => !word.contains(|sign: char| sign.is_ascii_digit()),
    }
}

/// Numbered kinds count from 0 or 1. Other numbers are values of a header that is no part of the list.
fn has_usual_tags(groups: &RowsByTag) -> bool {
    let numbers: Vec<_> = groups.keys().filter_map(|tag| number(tag)).collect();
    if numbers.is_empty() {
        return true;
    }
    // The samples may lack one kind, as with the tags 1 and 3.
    let most_kinds = numbers.len() as i64 + 1;
    numbers.len() == groups.len() && numbers.iter().all(|&tag| tag <= most_kinds)
}

/// What tells one kind of line from another.
struct KindShape {
    width: usize,
    /// Whether the first two words never descend, as a range's ends do. `None` if the rows are too few to tell.
    is_range: Option<bool>,
}

impl KindShape {
    fn of(rows: &[&[&str]]) -> Self {
        let is_range =
            if rows.len() >= LEAST_RANGE_ROWS { Some(rows.iter().all(|row| ascends(row))) } else { None };
        Self { width: rows[0].len(), is_range }
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.width != other.width
            || self.is_range.zip(other.is_range).is_some_and(|(one, other)| one != other)
    }
}

fn ascends(row: &[&str]) -> bool {
    let [left, right, ..] = row else { return false };
    number(left).zip(number(right)).is_some_and(|(left, right)| left <= right)
}
