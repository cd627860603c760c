//! The lists of records that stand beside a grid.

use gridiff_harness::input::spec::{Block, Expr, Repeat, Times, Word};
use gridiff_harness::input::{Alphabet, Span};
use serde_spanned::Spanned;

use super::keys::{ListKeys, RecordItem};
use super::layout::{Field, Records};
use super::translation::{BASE, Translation};
use super::values::{bounds, lengths, ordered, values_of};
use crate::problem::puzzle_file::error::{Checked, require};

const MOST_RECORDS: usize = 1_000_000;
const MOST_ITEMS: usize = 16;

impl Translation<'_> {
    pub(super) fn list(&mut self, name: &str, records: Records, line: &Spanned<String>) -> Checked<Block> {
        let key = &self.keys.lists[name];
        let list = key.get_ref();
        require(
            (1..=MOST_ITEMS).contains(&list.items.len()),
            key,
            format!("a record has 1 to {MOST_ITEMS} items"),
        )?;
        match list.base {
            Some(base) => require(base <= 1, key, BASE)?,
            None => require(!list.has_coordinates(), key, BASE)?,
        }
        let span = list_lengths(key)?;
        let length = self.size(Field::ListLength(name), span);
        if records == Records::Lines {
            let mut words = Vec::new();
            for (number, item) in (1..).zip(&list.items) {
                let member = format!("item {number} of {name}");
                self.item(&member, item, list, true)?;
                words.push(Word::Value(member));
            }
            let body = vec![self.stated(Block::words(words), line)];
            return Ok(Block::Repeat(Repeat { times: Times::Counted(length), body, is_inline: true }));
        }
        require(list.items.len() == 1, line, "records of several items need `lines`")?;
        if records == Records::Letters {
            let is_short =
                item_alphabet(&list.items[0])?.is_some_and(|alphabet| alphabet.is_single_character());
            require(is_short, line, "`letters` must be single characters")?;
        }
        self.item(name, &list.items[0], list, records == Records::Words)?;
        if self.layout.states(Field::ListLength(name)) || span.min == span.max {
            return Ok(Block::words(vec![Word::array(name, Some(length))]));
        }
        self.constrain(bounds(Expr::length_of(name), span), &list.length);
        Ok(Block::words(vec![Word::array(name, None)]))
    }

    fn item(
        &mut self,
        name: &str,
        item: &Spanned<RecordItem>,
        list: &ListKeys,
        is_spaced: bool,
    ) -> Checked<()> {
        if let RecordItem::Line(line) = *item.get_ref() {
            self.constrain(self.coordinate_bounds(name, line, list.base.unwrap_or(0)), item);
        }
        if let Some(alphabet) = item_alphabet(item)? {
            self.constrain(values_of(name, &alphabet, is_spaced), item);
        }
        Ok(())
    }
}

pub(super) fn list_lengths(list: &Spanned<ListKeys>) -> Checked<Span> {
    lengths(&list.get_ref().length, 0..=MOST_RECORDS)
}

/// `None` for a row or a column.
fn item_alphabet(item: &Spanned<RecordItem>) -> Checked<Option<Alphabet>> {
    Ok(match item.get_ref() {
        RecordItem::Line(_) => None,
        &RecordItem::Numbers(min, max) => Some(Alphabet::Numbers(ordered(min.into(), max.into(), item)?)),
        RecordItem::Symbols(symbols) => Some(Alphabet::of_symbols(symbols.clone())),
    })
}
