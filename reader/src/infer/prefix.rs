//! The start of a layout, with the place that it has reached in each sample.

use std::hash::Hash;
use std::rc::Rc;
use std::{mem, slice};

use super::cost::{self, Cost};
use super::cursor::Cursor;
use super::layout::{Count, Form, Id, Item, Length, Repeat, flattened, sizes};

const MOST_ITEMS: usize = 16;
const MOST_OPEN_BLOCKS: usize = 2;

// Some starts are cheap, many, and seldom right. They wait in the search as if they cost this much more.

/// For a block, for each item before it but the first.
const LATE_BLOCK_DELAY: Cost = 120;
const NESTED_BLOCK_DELAY: Cost = 300;
/// For each word of a header that counts nothing yet: any line passes for a header.
const IDLE_WORD_DELAY: Cost = 40;
/// For an array of one or two values: any small number passes for its length.
const SHORT_ARRAY_DELAY: Cost = 100;

#[derive(Default)]
pub(super) struct Prefix<'a> {
    /// The innermost open block.
    pub(super) block: Option<Rc<Block<'a>>>,
    /// The items of that block so far, or those outside all blocks.
    pub(super) items: Vec<Item>,
    /// One for each sample in which the block has a turn, shortest sample first.
    pub(super) cursors: Vec<Cursor<'a>>,
    /// The single words that a length may name.
    pub(super) visible: Vec<Id>,
    /// Those that no length has named yet.
    idle: Vec<Id>,
    pub(super) next_id: Id,
    pub(super) cost: Cost,
    delay: Cost,
}

pub(super) struct Block<'a> {
    before: Rc<Prefix<'a>>,
    count: Count,
    /// For this block and those around it, the lines left at its start and its turns, in the longest sample.
    extents: Vec<(usize, usize)>,
}

impl Block<'_> {
    /// In the longest sample; 1 where no number states them.
    pub(super) fn turns(&self) -> usize {
        self.extents.last().map_or(1, |extent| extent.1)
    }
}

impl<'a> Prefix<'a> {
    pub(super) fn empty(cursors: Vec<Cursor<'a>>) -> Self {
        Self { cursors, ..Self::default() }
    }

    /// The lowest comes first.
    pub(super) fn priority(&self) -> Cost {
        self.cost + self.delay + IDLE_WORD_DELAY * self.idle.len()
    }

    /// Equal for those that have come equally far, in like blocks and by a like last item.
    pub(super) fn progress(&self) -> impl Eq + Hash + use<> {
        let lines_left: Vec<_> = self.cursors.iter().map(|cursor| cursor.rest().len()).collect();
        (self.extents(), self.items.last().map(mem::discriminant), lines_left)
    }

    fn extents(&self) -> Vec<(usize, usize)> {
        self.block.as_ref().map_or(vec![], |block| block.extents.clone())
    }

    pub(super) fn is_whole(&self) -> bool {
        self.block.is_none() && self.cursors.iter().all(|cursor| cursor.rest().is_empty())
    }

    /// Whether one more item would leave lines enough for the open block's other turns.
    pub(super) fn has_room(&self) -> bool {
        let other_turns = self.block.as_ref().map_or(0, |block| block.turns() - 1);
        let is_never_empty = |item: &&Item| matches!(item, Item::Line(parts) if parts[0].form == Form::Word);
        let least_lines = other_turns * self.items.iter().filter(is_never_empty).count().max(1);
        self.items.len() < MOST_ITEMS
            && self.cursors.last().is_some_and(|cursor| cursor.rest().len() > least_lines)
    }

    /// `cursors` have read the item.
    pub(super) fn followed_by(&self, item: Item, cursors: Vec<Cursor<'a>>) -> Self {
        let own_parts = if let Item::Line(parts) = &item { &parts[..] } else { &[] };
        let words: Vec<_> =
            own_parts.iter().filter(|part| part.form == Form::Word).map(|part| part.id).collect();
        let named = sizes(slice::from_ref(&item));
        let is_short = |&length: &Length| cursors.iter().all(|cursor| cursor.length(length) <= Some(2));
        let parts = flattened(slice::from_ref(&item)).into_iter().flat_map(Item::parts);
        let short_arrays = parts.filter_map(|part| part.length()).filter(is_short).count();
        Self {
            block: self.block.clone(),
            visible: [&self.visible[..], &words].concat(),
            idle: self.idle.iter().chain(&words).copied().filter(|id| !named.contains(id)).collect(),
            next_id: item.ids_end(),
            cost: self.cost + cost::item(&item),
            delay: self.delay + SHORT_ARRAY_DELAY * short_arrays,
            items: [&self.items[..], &[item]].concat(),
            cursors,
        }
    }

    /// Each open block multiplies the work, so only the usual counts open one, and only if it ever repeats.
    pub(super) fn opening(self: &Rc<Self>, count: Count) -> Option<Self> {
        let (stated, mut extents) = (count.stated(), self.extents());
        let is_usual = match stated {
            Some(length @ (Length::Fixed(_) | Length::Linear { factor: 1, offset: -1..=0, .. })) => {
                self.cursors.iter().any(|cursor| cursor.length(length) > Some(1))
            }
            Some(_) => false,
            None => extents.is_empty() && self.items.len() <= 1,
        };
        (is_usual && extents.len() < MOST_OPEN_BLOCKS).then_some(())?;
        let has_turn = |cursor: &&Cursor| cursor.rows(&count).is_some_and(|rows| !rows.is_empty());
        let cursors: Vec<_> = self.cursors.iter().filter(has_turn).cloned().collect();
        let delay =
            LATE_BLOCK_DELAY * self.items.len().saturating_sub(1) + NESTED_BLOCK_DELAY * extents.len();
        let longest = cursors.last()?;
        extents.push((longest.rest().len(), stated.and_then(|length| longest.length(length)).unwrap_or(1)));
        Some(Self {
            items: vec![],
            cursors,
            visible: self.visible.clone(),
            idle: self
                .idle
                .iter()
                .copied()
                .filter(|&id| stated.is_none_or(|length| length.variables().all(|size| size != id)))
                .collect(),
            next_id: self.next_id + 1,
            cost: self.cost + cost::repeat(&count, false),
            delay: self.delay + delay,
            block: Some(Rc::new(Block { before: self.clone(), count, extents })),
        })
    }

    /// The open block as one item, and what came before it. Lists are proposed as a whole, and not found this
    /// way.
    pub(super) fn closed(&self) -> Option<(&Self, Item)> {
        let Block { before, count, .. } = self.block.as_deref()?;
        let repeat = Repeat { id: before.next_id, count: count.clone(), body: self.items.clone() };
        (!repeat.body.is_empty() && !repeat.is_list()).then_some((before, Item::Repeat(repeat)))
    }
}
