//! Finds the cheapest layout that all samples have.
//!
//! Layouts grow item by item, the most promising first, with a cursor in every sample. A block's body is found
//! on its first turn, and closing the block tests that body on all the others.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::slice;

use super::cost::{self, Cost};
use super::cursor::{Cursor, Effort};
use super::kinds::kinds;
use super::layout::{Count, Form, Item, Length, Part, Repeat};
use super::prefix::{Block, Prefix};
use super::propose::Place;
use super::sample::Sample;
use super::table::Table;
use super::value_cost::value_cost;

/// Of the layouts that have come equally far, each pass pursues only so many. The narrow pass finds a usual
/// layout soon, whose cost then cuts the wide pass short.
const RIVALS_BY_PASS: [usize; 2] = [3, 12];
/// A pass ends after this many steps, each of about the time that reading a word takes, and so many more for
/// each line of the samples.
const MOST_EFFORT: usize = 5_000_000;
const MOST_EFFORT_PER_LINE: usize = 20;
const PROPOSAL_EFFORT: usize = 1500;
const CURSOR_EFFORT: usize = 8;
const ITEM_EFFORT: usize = 24;

struct Search<'a> {
    samples: &'a [Sample<'a>],

    /// By priority, then by age.
    queue: BTreeMap<(Cost, usize), Prefix<'a>>,
    pushed: usize,
    effort: Effort,
    most_effort: usize,
    best_cost: Cost,
    best: Vec<Item>,
}

/// If no wanted layout fits, the layout is any number of lines of any words.
pub(super) fn cheapest_layout<'a>(samples: &'a [Sample<'a>]) -> (Vec<Item>, Cost) {
    let (queue, effort) = (BTreeMap::new(), Effort(0));
    let most_effort =
        MOST_EFFORT + MOST_EFFORT_PER_LINE * samples.iter().map(|sample| sample.lines.len()).sum::<usize>();
    let mut search =
        Search { samples, queue, pushed: 0, effort, most_effort, best_cost: Cost::MAX, best: vec![] };
    let body = vec![Item::Line(vec![Part { id: 1, form: Form::Rest }])];
    let last_resort = Item::Repeat(Repeat { id: 0, count: Count::UntilEnd, body });
    search.consider(slice::from_ref(&last_resort), cost::item(&last_resort));
    // Little fits a long sample by chance, and each pass over it is slow.
    let passes = if most_effort > 2 * MOST_EFFORT { 1 } else { RIVALS_BY_PASS.len() };
    RIVALS_BY_PASS.into_iter().take(passes).for_each(|rivals| search.pass(rivals));
    (search.best, search.best_cost)
}

impl<'a> Search<'a> {
    fn pass(&mut self, most_rivals: usize) {
        (self.queue, self.effort) = (BTreeMap::new(), Effort(0));
        self.push(Prefix::empty(self.samples.iter().map(|sample| Cursor::new(&sample.lines)).collect()));
        let mut rivals: HashMap<_, usize> = HashMap::new();
        while let Some((_, prefix)) = self.queue.pop_first().filter(|_| self.effort.0 < self.most_effort) {
            let count = rivals.entry(prefix.progress()).or_default();
            *count += 1;
            if *count <= most_rivals && self.may_improve(prefix.cost) {
                self.expand(&Rc::new(prefix));
            }
        }
    }

    fn may_improve(&self, cost: Cost) -> bool {
        cost < self.best_cost && self.effort.0 < self.most_effort
    }

    fn expand(&mut self, prefix: &Rc<Prefix<'a>>) {
        self.effort.0 += PROPOSAL_EFFORT + 5 * CURSOR_EFFORT * prefix.cursors.len();
        if let Some((before, block)) = prefix.closed() {
            self.extend(before, block);
        }
        if !prefix.has_room() {
            return;
        }
        let (place, id) = (Place::new(&prefix.cursors, &prefix.visible), prefix.next_id);
        for item in
            place.lines(id).into_iter().map(Item::Line).chain(place.points(id)).chain(place.layers(id))
        {
            self.extend(prefix, item);
        }
        let rows = place.lines(id + 1);
        for count in place.counts(prefix.block.as_deref().map(Block::turns)) {
            self.effort.0 +=
                prefix.cursors.iter().filter_map(|cursor| cursor.rows(&count)).map(<[_]>::len).sum::<usize>();
            let triangle =
                count.stated().map(|_| vec![Part { id: id + 1, form: Form::Words(Length::of(id)) }]);
            for row in rows.iter().cloned().chain(triangle).map(Item::Line).chain(kinds(
                &prefix.cursors,
                &count,
                id + 1,
            )) {
                self.extend(prefix, Item::Repeat(Repeat { id, count: count.clone(), body: vec![row] }));
            }
            if let Some(opened) = prefix.opening(count) {
                self.push(opened);
            }
        }
    }

    /// Goes on with the item, if every sample does.
    fn extend(&mut self, prefix: &Prefix<'a>, item: Item) {
        self.effort.0 += ITEM_EFFORT;
        if !self.may_improve(prefix.cost + cost::item(&item)) {
            return;
        }
        let read = |cursor: &Cursor<'a>| {
            self.effort.0 += CURSOR_EFFORT;
            let mut cursor = cursor.clone();
            cursor.read(slice::from_ref(&item), &mut self.effort).map(|()| cursor)
        };
        let Some(cursors) = prefix.cursors.iter().map(read).collect::<Option<Vec<_>>>() else { return };
        let has_moved = cursors
            .iter()
            .zip(&prefix.cursors)
            .any(|(after, before)| after.rest().len() < before.rest().len());
        match prefix.followed_by(item, cursors) {
            _ if !has_moved => {}

            whole if whole.is_whole() => self.consider(&whole.items, whole.cost),
            longer => self.push(longer),
        }
    }

    fn push(&mut self, prefix: Prefix<'a>) {
        self.effort.0 += 4 * ITEM_EFFORT + CURSOR_EFFORT * prefix.cursors.len();
        self.pushed += 1;
        self.queue.insert((prefix.priority(), self.pushed), prefix);
    }

    fn consider(&mut self, layout: &[Item], cost_of_items: Cost) {
        self.effort.0 += PROPOSAL_EFFORT / 4;
        let cost = cost_of_items + cost::of_whole(layout);
        if cost < self.best_cost {
            let table = Table::new(layout, self.samples);
            self.effort.0 += 2 * table.columns.iter().map(|column| column.words.len()).sum::<usize>();
            let cost = cost + value_cost(layout, &table);
            if cost < self.best_cost {
                (self.best_cost, self.best) = (cost, layout.into());
            }
        }
    }
}
