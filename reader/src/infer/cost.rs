//! How unlikely a layout is. Of those that fit all samples, the cheapest is taken.
//!
//! With many samples, little fits by chance and any prices would do. They are set for a single sample.

use std::collections::HashSet;

use super::layout::{Count, Form, Id, Item, Length, Part, Repeat, flattened};
use super::variable::{Variable, variables};

pub(super) type Cost = usize;

const LINE: Cost = 20;
pub(super) const WORD: Cost = 30;
pub(super) const ARRAY: Cost = 20;
const REPEAT: Cost = 30;
/// For a repeat whose turns have several lines.
const BLOCK: Cost = 20;
const KIND: Cost = 25;
const POINTS: Cost = 110;
/// For an array that shares its line.
const SHARED_LINE: Cost = 60;
/// For a number of lines or words that nothing states. It must cost more than a header's worth of words.
pub(super) const UNCOUNTED: Cost = 400;
const FIXED_COUNT: Cost = 260;
pub(super) const LAST_LINE: Cost = 90;

/// For a word in a header that counts nothing.
pub(super) const PARAMETER: Cost = 40;
/// For a number that counts a second thing.
const REUSE: Cost = 10;
/// Higher, since any row of a grid would pass for one more array.
const REUSE_BY_ARRAY: Cost = 50;
/// For a grid's side such as `N - 1`, or for as many layers as rows.
const ODD_SIDE: Cost = 120;
/// For a count that the samples hardly put to the test.
pub(super) const WEAK_EVIDENCE: Cost = 140;

fn length(length: Length) -> Cost {
    match length {
        Length::Fixed(_) | Length::Linear { factor: 1, offset: 0, .. } => 0,
        Length::Linear { factor: 1, offset: -1, .. } => 70,
        Length::Linear { factor: 1, offset: 1, .. } => 90,
        Length::Linear { factor: 2, offset: 0, .. } | Length::Product(..) => 110,
        // Groups of three lines or more are better kept together, as a block.
        Length::Linear { factor: 3.., .. } => FIXED_COUNT + 100,
        Length::Linear { .. } | Length::Sum(..) | Length::PowerOfTwo { .. } => 150,
    }
}

/// `count` is that of the list whose records are such lines.
fn parts(parts: &[Part], count: Option<&Count>) -> Cost {
    let part = |part: &Part| match part.form {
        Form::Word => WORD,
        Form::Rest => UNCOUNTED + 2 * WORD,
        // Up to six words are a header and five a record, but lines of a fixed number and width are a grid.
        Form::Words(Length::Fixed(_)) => match count {
            None => 6 * (WORD + PARAMETER) + ARRAY,
            Some(Count::Stated(Length::Fixed(_))) => ARRAY,
            Some(_) => 5 * WORD + ARRAY,
        },
        Form::Characters(Length::Fixed(_)) if count.is_some() => WORD + ARRAY,
        Form::Characters(Length::Fixed(_)) => UNCOUNTED,
        Form::Characters(stated) => ARRAY + length(stated),
        Form::Words(stated) if parts.len() == 1 => {
            ARRAY + length(stated) + if count.is_none() { ARRAY } else { 0 }
        }
        Form::Words(stated) => ARRAY + SHARED_LINE + length(stated),
        Form::Pairs(stated) => 2 * ARRAY + SHARED_LINE + length(stated),
    };
    LINE + parts.iter().map(part).sum::<Cost>()
}

/// The cost of a repeat without its body.
pub(super) fn repeat(count: &Count, is_list: bool) -> Cost {
    let counting = match count {
        Count::Stated(Length::Fixed(_)) => FIXED_COUNT,
        Count::Stated(stated) => length(*stated),
        Count::Until(_) => LAST_LINE,
        Count::UntilEnd => UNCOUNTED,
    };
    REPEAT + counting + if is_list { 0 } else { BLOCK }
}

/// The part of the cost that the item shows by itself.
pub(super) fn item(item: &Item) -> Cost {
    match item {
        Item::Line(line) => parts(line, None),
        Item::Kinds(kinds) => {
            LINE + kinds.iter().map(|kind| KIND + kind.parts.len() * WORD / 2).sum::<Cost>()
        }
        Item::Repeat(whole @ Repeat { count, body, .. }) => {
            let inner = match &body[..] {
                [Item::Line(line)] => parts(line, Some(count)),
                _ => body.iter().map(self::item).sum(),
            };
            repeat(count, whole.is_list()) + inner + WEAK_EVIDENCE * Cost::from(ends_unlike_its_turns(whole))
        }
        // Where both fit, coordinates count from 1.
        Item::Points(points) => POINTS + Cost::from(points.base == 0) + 2 * Cost::from(points.col_first),
        Item::Blank => 0,
    }
}

/// A last line such as `0 0` usually stands in for the first line of a turn, and so has as many words.
fn ends_unlike_its_turns(Repeat { count, body, .. }: &Repeat) -> bool {
    let Count::Until(last) = count else { return false };
    last.len() > 1 && body.first().is_some_and(|first| first.parts().len() != last.len())
}

/// The part of the cost that only the whole layout shows.
pub(super) fn of_whole(layout: &[Item]) -> Cost {
    let (variables, items) = (variables(layout), flattened(layout));
    let line_of = |id: Id| variables.iter().find(|variable| variable.id == id).map_or(id, |found| found.line);
    let mut cost = PARAMETER * variables.iter().filter(|variable| variable.is_parameter()).count();
    let mut used = HashSet::new();
    for item in items {
        // Where two numbers are equal, `N M` has N values but M edges.
        let has_records = matches!(item, Item::Repeat(Repeat { body, .. })
            if matches!(&body[..], [only] if only.parts().len() > 1));
        for id in item.lengths().into_iter().flat_map(Length::variables) {
            let reuse =
                if matches!(item, Item::Line(_)) && layout.contains(item) { REUSE_BY_ARRAY } else { REUSE };
            cost += if used.insert(id) { 0 } else { reuse };
            cost += if has_records { Cost::from(id == line_of(id)) } else { Cost::from(id != line_of(id)) };
        }
    }
    for grid in variables.iter().filter_map(Variable::grid) {
        let is_cube = grid.rows == grid.cols;
        let has_odd_side = grid.sides().any(|side| length(side) > 0);
        let has_odd_layers = !is_cube && [Some(grid.rows), Some(grid.cols)].contains(&grid.layers);
        cost += ODD_SIDE * Cost::from(has_odd_side || has_odd_layers);
        // Rows are mostly stated before columns, next to them, and on the same line.
        if let (Some(rows), Some(cols)) = (grid.rows.as_variable(), grid.cols.as_variable()) {
            let is_apart = line_of(rows) != line_of(cols);
            cost += Cost::from(cols < rows)
                + 5 * Cost::from(rows.abs_diff(cols) > 1)
                + WORD * Cost::from(is_apart);
        }
    }
    cost
}
