//! The start of a layout, with the place that it has reached in each sample.

use std::hash::Hash;
use std::rc::Rc;
use std::{mem, slice};

use super::cost::{self, Cost};
use super::cursor::SampleCursor;
use super::layout::{Form, Id, Item, Length, Part, RepeatCount, RepeatItem, flattened, sizes};
use super::layout_cost;

const MOST_ITEMS: usize = 16;
const MOST_OPEN_BLOCKS: usize = 2;
/// An array that is never longer is short.
const MOST_SHORT_LENGTH: usize = 2;

#[derive(Default)]
pub(super) struct Prefix<'a> {
    /// The innermost.
    block: Option<Rc<OpenBlock<'a>>>,
    /// The items of that block so far, or those outside all blocks.
    pub(super) items: Vec<Item>,
    /// One for each sample in which the block has a repetition, shortest sample first.
    pub(super) cursors: Vec<SampleCursor<'a>>,
    /// The single words that a length may name.
    pub(super) visible: Vec<Id>,
    /// Those that no length has named yet.
    idle: Vec<Id>,
    pub(super) next_id: Id,
    pub(super) cost: Cost,
    delay: Cost,
}

struct OpenBlock<'a> {
    before: Rc<Prefix<'a>>,
    count: RepeatCount,
    /// Of the blocks around it, outermost first, and then its own.
    extents: Vec<BlockExtent>,
}

/// Where a block stands in the longest sample.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlockExtent {
    /// At its start.
    lines_left: usize,
    /// 1 where no number states them.
    repetitions: usize,
}

impl<'a> Prefix<'a> {
    pub(super) fn empty(cursors: Vec<SampleCursor<'a>>) -> Self {
        Self { cursors, ..Self::default() }
    }

    /// The lowest comes first.
    pub(super) fn priority(&self) -> Cost {
        self.cost + self.delay + cost::IDLE_WORD_DELAY * self.idle.len()
    }

    /// Equal for those that have come equally far, in like blocks and by a like last item.
    pub(super) fn rivalry(&self) -> impl Eq + Hash + use<> {
        let lines_left: Vec<_> = self.cursors.iter().map(|cursor| cursor.rest().len()).collect();
        (self.extents().to_vec(), self.items.last().map(mem::discriminant), lines_left)
    }

    fn extents(&self) -> &[BlockExtent] {
        match &self.block {
            Some(block) => &block.extents,
            None => &[],
        }
    }

    /// Those of the innermost open block, in the longest sample.
    pub(super) fn repetitions(&self) -> Option<usize> {
        self.extents().last().map(|extent| extent.repetitions)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.block.is_none() && self.cursors.iter().all(|cursor| cursor.rest().is_empty())
    }

    /// Whether one more item would leave lines enough for the open block's other repetitions.
    pub(super) fn has_room(&self) -> bool {
        let other_repetitions = self.repetitions().unwrap_or(1) - 1;
        let is_never_empty = |item: &&Item| matches!(item, Item::Line(parts) if parts[0].form == Form::Word);
        let least_lines_of_each = self.items.iter().filter(is_never_empty).count().max(1);
        let least_lines = other_repetitions * least_lines_of_each;
        self.items.len() < MOST_ITEMS
            && self.cursors.last().is_some_and(|cursor| cursor.rest().len() > least_lines)
    }

    /// `cursors` have read the item.
    pub(super) fn followed_by(&self, item: Item, cursors: Vec<SampleCursor<'a>>) -> Self {
        let own_parts = if let Item::Line(parts) = &item { &parts[..] } else { &[] };
        let words: Vec<_> =
            own_parts.iter().filter(|part| part.form == Form::Word).map(|part| part.id).collect();
        let named = sizes(slice::from_ref(&item));
        Self {
            block: self.block.clone(),
            visible: [&self.visible[..], &words].concat(),
            idle: self.idle.iter().chain(&words).copied().filter(|id| !named.contains(id)).collect(),
            next_id: item.ids_end(),
            cost: self.cost + layout_cost::of_item(&item),
            delay: self.delay + cost::SHORT_ARRAY_DELAY * short_arrays(&item, &cursors),
            items: [&self.items[..], &[item]].concat(),
            cursors,
        }
    }

    /// It with a block open, if that is worth trying.
    pub(super) fn opening(self: &Rc<Self>, count: RepeatCount) -> Option<Self> {
        if !self.may_open(&count) {
            return None;
        }
        let cursors: Vec<_> = self.cursors.iter().filter(|cursor| cursor.has_rows(&count)).cloned().collect();
        let longest = cursors.last()?;
        let mut extent = BlockExtent { lines_left: longest.rest().len(), repetitions: 1 };
        let mut idle = self.idle.clone();
        if let Some(length) = count.stated() {
            extent.repetitions = longest.length(length)?;
            idle.retain(|&id| length.variables().all(|size| size != id));
        }
        let delay = cost::LATE_BLOCK_DELAY * self.items.len().saturating_sub(1)
            + cost::NESTED_BLOCK_DELAY * self.extents().len();
        let extents = [self.extents(), &[extent]].concat();
        Some(Self {
            items: vec![],
            cursors,
            visible: self.visible.clone(),
            idle,
            next_id: self.next_id + 1,
            cost: self.cost + layout_cost::of_empty_block(&count),
            delay: self.delay + delay,
            block: Some(Rc::new(OpenBlock { before: self.clone(), count, extents })),
        })
    }

    /// Each open block multiplies the work, so only the usual counts open one, and only if it ever repeats.
    fn may_open(&self, count: &RepeatCount) -> bool {
        if self.extents().len() >= MOST_OPEN_BLOCKS {
            return false;
        }
        match count.stated() {
            Some(length) if length.is_usual() || matches!(length, Length::Fixed(_)) => self
                .cursors
                .iter()
                .filter_map(|cursor| cursor.length(length))
                .any(|repetitions| repetitions > 1),
            Some(_) => false,
            // Test cases that nothing counts follow at most one line of header.
            None => self.block.is_none() && self.items.len() <= 1,
        }
    }

    /// The open block as one item, and what came before it. Lists are proposed as a whole, and not found this
    /// way.
    pub(super) fn closed(&self) -> Option<(&Self, Item)> {
        let OpenBlock { before, count, .. } = self.block.as_deref()?;
        let repeat = RepeatItem { id: before.next_id, count: count.clone(), body: self.items.clone() };
        if repeat.body.is_empty() || repeat.is_list() {
            return None;
        }
        Some((before, Item::Repeat(repeat)))
    }
}

/// How many of the item's arrays are short in all samples. The cursors have read it.
fn short_arrays(item: &Item, cursors: &[SampleCursor]) -> usize {
    let is_short = |&length: &Length| {
        cursors.iter().filter_map(|cursor| cursor.length(length)).all(|len| len <= MOST_SHORT_LENGTH)
    };
    let parts = flattened(slice::from_ref(item)).into_iter().flat_map(Item::parts);
    parts.filter_map(Part::length).filter(is_short).count()
}
