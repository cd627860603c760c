//! Finds the cheapest layout that all samples have.
//!
//! Layouts grow item by item, the most promising first, with a cursor in every sample. A block's body is found
//! on its first repetition, and closing the block tests that body on all the others.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::slice;

use super::cost::Cost;
use super::cursor::{SampleCursor, StepCounter};
use super::kinds::kinds;
use super::layout::{Form, Item, Length, Part, RepeatCount, RepeatItem};
use super::layout_cost;
use super::prefix::Prefix;
use super::propose::Proposer;
use super::sample::SplitSample;
use super::table::Table;
use super::value_cost::value_cost;

/// Of the layouts that have come equally far, each pass pursues only so many. The narrow pass finds a usual
/// layout soon, whose cost then cuts the wide pass short.
const NARROW_PASS_RIVALS: usize = 3;
const WIDE_PASS_RIVALS: usize = 12;
/// Little fits longer samples by chance, and each pass over them is slow.
const MOST_WIDE_PASS_LINES: usize = 250_000;

/// A pass ends after this many steps, and so many more for each line of the samples.
const MOST_STEPS: usize = 5_000_000;
const MOST_STEPS_PER_LINE: usize = 20;

// The steps that each piece of work counts for. A step is about the time that reading a word takes.

const PROPOSE_STEPS: usize = 1500;
const PROPOSE_STEPS_PER_CURSOR: usize = 40;
const EXTEND_STEPS: usize = 24;
const EXTEND_STEPS_PER_CURSOR: usize = 8;
const PUSH_STEPS: usize = 96;
const PUSH_STEPS_PER_CURSOR: usize = 8;
const CONSIDER_STEPS: usize = 375;
const CONSIDER_STEPS_PER_WORD: usize = 2;

struct LayoutSearch<'a> {
    samples: &'a [SplitSample<'a>],
    /// By priority, then by age.
    queue: BTreeMap<(Cost, usize), Prefix<'a>>,
    pushed: usize,
    /// In this pass.
    spent: StepCounter,
    most_steps: usize,
    best_cost: Cost,
    best: Vec<Item>,
}

/// If no wanted layout fits, the layout is any number of lines of any words.
pub(super) fn cheapest_layout<'a>(samples: &'a [SplitSample<'a>]) -> (Vec<Item>, Cost) {
    let lines: usize = samples.iter().map(|sample| sample.lines.len()).sum();
    let mut search = LayoutSearch {
        samples,
        queue: BTreeMap::new(),
        pushed: 0,
        spent: StepCounter::default(),
        most_steps: MOST_STEPS + MOST_STEPS_PER_LINE * lines,
        best_cost: Cost::MAX,
        best: vec![],
    };
    let body = vec![Item::Line(vec![Part { id: 1, form: Form::Rest }])];
    let last_resort = Item::Repeat(RepeatItem { id: 0, count: RepeatCount::UntilEnd, body });
    search.consider(slice::from_ref(&last_resort), layout_cost::of_item(&last_resort));
    search.pass(NARROW_PASS_RIVALS);
    if lines <= MOST_WIDE_PASS_LINES {
        search.pass(WIDE_PASS_RIVALS);
    }
    (search.best, search.best_cost)
}

impl<'a> LayoutSearch<'a> {
    fn pass(&mut self, most_rivals: usize) {
        self.queue.clear();
        self.spent = StepCounter::default();
        let cursors = self.samples.iter().map(|sample| SampleCursor::new(&sample.lines)).collect();
        self.push(Prefix::empty(cursors));
        let mut rivals: HashMap<_, usize> = HashMap::new();
        while self.has_steps_left()
            && let Some((_, prefix)) = self.queue.pop_first()
        {
            let count = rivals.entry(prefix.rivalry()).or_default();
            *count += 1;
            if *count <= most_rivals && self.may_improve(prefix.cost) {
                self.expand(&Rc::new(prefix));
            }
        }
    }

    fn has_steps_left(&self) -> bool {
        self.spent.steps < self.most_steps
    }

    fn may_improve(&self, cost: Cost) -> bool {
        cost < self.best_cost && self.has_steps_left()
    }

    fn expand(&mut self, prefix: &Rc<Prefix<'a>>) {
        self.spent.steps += PROPOSE_STEPS + PROPOSE_STEPS_PER_CURSOR * prefix.cursors.len();
        if let Some((before, block)) = prefix.closed() {
            self.extend(before, block);
        }
        if !prefix.has_room() {
            return;
        }
        let proposer = Proposer::new(&prefix.cursors, &prefix.visible);
        let id = prefix.next_id;
        let lines = proposer.lines(id).into_iter().map(Item::Line);
        for item in lines.chain(proposer.points(id)).chain(proposer.layers(id)) {
            self.extend(prefix, item);
        }
        // A list takes an id of its own, before those of its row.
        let rows = proposer.lines(id + 1);
        for count in proposer.counts(prefix.repetitions()) {
            self.extend_by_lists(prefix, &count, &rows);
            if let Some(opened) = prefix.opening(count) {
                self.push(opened);
            }
        }
    }

    /// Tries a list of each of the rows, a triangle, and a list of several kinds of line.
    fn extend_by_lists(&mut self, prefix: &Prefix<'a>, count: &RepeatCount, rows: &[Vec<Part>]) {
        for lines in prefix.cursors.iter().filter_map(|cursor| cursor.rows(count)) {
            self.spent.steps += lines.len();
        }
        let id = prefix.next_id;
        let row_id = id + 1;
        let list_of = |row| Item::Repeat(RepeatItem { id, count: count.clone(), body: vec![row] });
        for row in rows {
            self.extend(prefix, list_of(Item::Line(row.clone())));
        }
        if count.stated().is_some() {
            let growing = Part { id: row_id, form: Form::Words(Length::of(id)) };
            self.extend(prefix, list_of(Item::Line(vec![growing])));
        }
        if let Some(kinds) = kinds(&prefix.cursors, count, row_id) {
            self.extend(prefix, list_of(kinds));
        }
    }

    /// Goes on with the item, if every sample does.
    fn extend(&mut self, prefix: &Prefix<'a>, item: Item) {
        self.spent.steps += EXTEND_STEPS;
        if !self.may_improve(prefix.cost + layout_cost::of_item(&item)) {
            return;
        }
        let mut cursors = Vec::new();
        let mut has_moved = false;
        for before in &prefix.cursors {
            self.spent.steps += EXTEND_STEPS_PER_CURSOR;
            let mut cursor = before.clone();
            if cursor.read(slice::from_ref(&item), &mut self.spent).is_none() {
                return;
            }
            has_moved |= cursor.rest().len() < before.rest().len();
            cursors.push(cursor);
        }
        if !has_moved {
            return;
        }
        let longer = prefix.followed_by(item, cursors);
        if longer.is_whole() {
            self.consider(&longer.items, longer.cost);
        } else {
            self.push(longer);
        }
    }

    fn push(&mut self, prefix: Prefix<'a>) {
        self.spent.steps += PUSH_STEPS + PUSH_STEPS_PER_CURSOR * prefix.cursors.len();
        self.pushed += 1;
        self.queue.insert((prefix.priority(), self.pushed), prefix);
    }

    fn consider(&mut self, layout: &[Item], cost_of_items: Cost) {
        self.spent.steps += CONSIDER_STEPS;
        let mut cost = cost_of_items + layout_cost::of_whole(layout);
        if cost >= self.best_cost {
            return;
        }
        let table = Table::new(layout, self.samples);
        let words: usize = table.columns.iter().map(|column| column.words.len()).sum();
        self.spent.steps += CONSIDER_STEPS_PER_WORD * words;
        cost += value_cost(layout, &table);
        if cost < self.best_cost {
            self.best_cost = cost;
            self.best = layout.into();
        }
    }
}
