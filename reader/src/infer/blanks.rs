//! Adds to a layout the blank lines that the samples always have. A strict validator asks for them.

use std::mem;

use super::layout::{Id, Item};
use super::table::{Before, Table};

pub(super) fn with_blank_lines(layout: Vec<Item>, table: &Table) -> Vec<Item> {
    UnclaimedBlanks { table, before: table.before.clone() }.add_to(layout)
}

struct UnclaimedBlanks<'t> {
    table: &'t Table<'t>,
    /// Without the blank lines that the layout already has.
    before: Vec<Before>,
}

impl UnclaimedBlanks<'_> {
    fn add_to(&mut self, items: Vec<Item>) -> Vec<Item> {
        let mut found = Vec::new();
        for mut item in items {
            if let Item::Repeat(repeat) = &mut item {
                repeat.body = self.add_to(mem::take(&mut repeat.body));
                let ends: Vec<_> = self.table.columns[repeat.id]
                    .repetitions
                    .iter()
                    .map(|repetition| repetition.end)
                    .collect();
                self.claim(&ends, &mut repeat.body);
            }
            if let Some(id) = first_id(&item) {
                self.claim(&self.starts(id), &mut found);
            }
            found.push(item);
        }
        found
    }

    fn starts(&self, id: Id) -> Vec<usize> {
        let visits = self.table.columns[id].visits.iter().filter(|visit| !visit.lines.is_empty());
        visits.map(|visit| visit.lines.start).collect()
    }

    /// Adds a blank line to the items, if one comes before each of these lines.
    fn claim(&mut self, lines: &[usize], items: &mut Vec<Item>) {
        if self.all_follow_blanks(lines) {
            items.push(Item::Blank);
            for &line in lines {
                self.before[line] = Before::Text;
            }
        }
    }

    /// One blank line alone is a stray, and a sample's last is often lost.
    fn all_follow_blanks(&self, lines: &[usize]) -> bool {
        let is_last = |line: usize| line + 1 == self.before.len();
        let may_follow_blank = |&line: &usize| matches!(self.before[line], Before::Blank | Before::End);
        let shows_blank = |&line: &usize| self.before[line] == Before::Blank && !is_last(line);
        lines.len() > 1 && lines.iter().all(may_follow_blank) && lines.iter().any(shows_blank)
    }
}

fn first_id(item: &Item) -> Option<Id> {
    match item {
        Item::Repeat(repeat) => Some(repeat.id),
        Item::Points(points) => Some(points.id),
        Item::Line(parts) => parts.first().map(|part| part.id),
        Item::Kinds(_) | Item::Blank => None,
    }
}
