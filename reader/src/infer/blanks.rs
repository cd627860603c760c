//! Adds to a layout the blank lines that the samples always have. A strict validator asks for them.

use super::layout::{Id, Item};
use super::table::{Before, Table};

pub(super) fn with_blank_lines(layout: Vec<Item>, table: &Table) -> Vec<Item> {
    Blanks { table, before: table.before.clone() }.added_to(layout)
}

struct Blanks<'t> {
    table: &'t Table<'t>,
    /// Without the blank lines that the layout already explains.
    before: Vec<Before>,
}

impl Blanks<'_> {
    fn added_to(&mut self, items: Vec<Item>) -> Vec<Item> {
        let mut found = Vec::new();
        for mut item in items {
            let id = match &mut item {
                Item::Repeat(repeat) => {
                    repeat.body = self.added_to(std::mem::take(&mut repeat.body));
                    let turns = &self.table.columns[repeat.id].turns;
                    let has_gaps = self.explain(turns.iter().map(|turn| turn.end).collect());
                    repeat.body.extend(has_gaps.then_some(Item::Blank));
                    Some(repeat.id)
                }
                Item::Points(points) => Some(points.id),
                Item::Line(parts) => parts.first().map(|part| part.id),
                Item::Kinds(_) | Item::Blank => None,
            };
            found.extend(id.is_some_and(|id| self.explain(self.starts(id))).then_some(Item::Blank));
            found.push(item);
        }
        found
    }

    fn starts(&self, id: Id) -> Vec<usize> {
        let visits = self.table.columns[id].visits.iter().filter(|visit| !visit.lines.is_empty());
        visits.map(|visit| visit.lines.start).collect()
    }

    /// Whether a blank line comes before each of these. One alone is a stray, and a sample's last is often
    /// lost.
    fn explain(&mut self, lines: Vec<usize>) -> bool {
        let is_rule = lines.len() >= 2
            && lines.iter().all(|&line| self.before[line] != Before::Text)
            && lines.iter().any(|&line| self.before[line] == Before::Blank && line + 1 < self.before.len());
        if is_rule {
            lines.into_iter().for_each(|line| self.before[line] = Before::Text);
        }
        is_rule
    }
}
