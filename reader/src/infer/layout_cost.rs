//! The part of a layout's cost that shows without the samples.

use std::collections::HashSet;

use super::cost::{self, Cost};
use super::layout::{
    Form, GridView, Id, Item, Length, LineKind, Part, Points, RepeatCount, RepeatItem, flattened,
};
use super::variable::{LayoutVariable, variables};

/// The part of the cost that the item shows by itself.
pub(super) fn of_item(item: &Item) -> Cost {
    match item {
        Item::Line(parts) => of_line(parts, None),
        Item::Kinds(kinds) => cost::LINE + kinds.iter().map(of_kind).sum::<Cost>(),
        Item::Repeat(repeat) => of_repeat(repeat),
        Item::Points(points) => of_points(points),
        Item::Blank => 0,
    }
}

/// The cost of a repeat whose repetitions have several lines, without those.
pub(super) fn of_empty_block(count: &RepeatCount) -> Cost {
    cost::REPEAT + cost::BLOCK + of_count(count)
}

fn of_length(length: Length) -> Cost {
    match length {
        Length::Fixed(_) | Length::Linear { factor: 1, offset: 0, .. } => 0,
        Length::Linear { factor: 1, offset: -1, .. } => cost::ONE_FEWER,
        Length::Linear { factor: 1, offset: 1, .. } => cost::ONE_MORE,
        Length::Linear { factor: 2, offset: 0, .. } | Length::Product(..) => cost::PRODUCT,
        Length::Linear { factor: 3.., .. } => cost::MULTIPLE,
        Length::Linear { .. } | Length::Sum(..) | Length::PowerOfTwo { .. } => cost::RARE_LENGTH,
    }
}

fn of_count(count: &RepeatCount) -> Cost {
    match count {
        RepeatCount::Stated(Length::Fixed(_)) => cost::FIXED_COUNT,
        RepeatCount::Stated(length) => of_length(*length),
        RepeatCount::Until(_) => cost::LAST_LINE,
        RepeatCount::UntilEnd => cost::UNCOUNTED,
    }
}

/// `list` is the count of the list whose records are such lines.
fn of_line(parts: &[Part], list: Option<&RepeatCount>) -> Cost {
    let of_part = |part: &Part| match part.form {
        Form::Word => cost::WORD,
        Form::Rest => cost::REST_OF_LINE,
        Form::Words(Length::Fixed(_)) => match list {
            None => cost::FIXED_ARRAY,
            // Lines of a fixed number and width are a grid.
            Some(RepeatCount::Stated(Length::Fixed(_))) => cost::ARRAY,
            Some(_) => cost::FIXED_ROW,
        },
        Form::Characters(Length::Fixed(_)) if list.is_some() => cost::WORD + cost::ARRAY,
        Form::Characters(Length::Fixed(_)) => cost::UNCOUNTED,
        Form::Words(length) if parts.len() > 1 => cost::ARRAY + cost::SHARED_LINE + of_length(length),
        Form::Words(length) if list.is_none() => cost::ARRAY + cost::LONE_ARRAY + of_length(length),
        Form::Words(length) | Form::Characters(length) => cost::ARRAY + of_length(length),
        Form::Pairs(length) => 2 * cost::ARRAY + cost::SHARED_LINE + of_length(length),
    };
    cost::LINE + parts.iter().map(of_part).sum::<Cost>()
}

fn of_kind(kind: &LineKind) -> Cost {
    cost::KIND + cost::WORD_OF_KIND * kind.parts.len()
}

fn of_repeat(repeat: &RepeatItem) -> Cost {
    let mut total = cost::REPEAT + of_count(&repeat.count);
    total += match &repeat.body[..] {
        [Item::Line(parts)] => of_line(parts, Some(&repeat.count)),
        body => body.iter().map(of_item).sum(),
    };
    if !repeat.is_list() {
        total += cost::BLOCK;
    }
    if ends_unlike_its_repetitions(repeat) {
        total += cost::WEAK_EVIDENCE;
    }
    total
}

/// A last line such as `0 0` usually stands in for the first line of a repetition, and so has as many words.
fn ends_unlike_its_repetitions(RepeatItem { count, body, .. }: &RepeatItem) -> bool {
    let RepeatCount::Until(last) = count else { return false };
    last.len() > 1 && body.first().is_some_and(|first| first.parts().len() != last.len())
}

fn of_points(points: &Points) -> Cost {
    let mut total = cost::POINTS;
    if points.base == 0 {
        total += cost::POINTS_FROM_ZERO;
    }
    if points.col_first {
        total += cost::POINTS_COLUMN_FIRST;
    }
    total
}

/// The part of the cost that only the whole layout shows.
pub(super) fn of_whole(layout: &[Item]) -> Cost {
    let variables = variables(layout);
    let parameters = variables.iter().filter(|variable| variable.is_parameter()).count();
    let grids = variables.iter().filter_map(LayoutVariable::grid);
    cost::PARAMETER * parameters
        + of_counters(layout, &variables)
        + grids.map(|grid| of_sides(grid, &variables)).sum::<Cost>()
}

/// For which numbers count which items.
fn of_counters(layout: &[Item], variables: &[LayoutVariable]) -> Cost {
    let mut total = 0;
    let mut used = HashSet::new();
    for item in flattened(layout) {
        let is_outer_line = matches!(item, Item::Line(_)) && layout.contains(item);
        for id in item.lengths().into_iter().flat_map(Length::variables) {
            if !used.insert(id) {
                total += if is_outer_line { cost::REUSE_BY_ARRAY } else { cost::REUSE };
            }
            // A line's first number usually counts single values, and its others records.
            let is_first = id == line_of(id, variables);
            let is_usual = if has_records(item) { !is_first } else { is_first };
            if !is_usual {
                total += cost::UNUSUAL_COUNTER;
            }
        }
    }
    total
}

fn has_records(item: &Item) -> bool {
    let Item::Repeat(repeat) = item else { return false };
    matches!(&repeat.body[..], [only] if only.parts().len() > 1)
}

fn of_sides(grid: GridView, variables: &[LayoutVariable]) -> Cost {
    let mut total = 0;
    let has_odd_side = grid.sides().any(|side| of_length(side) > 0);
    // As in `H` layers of `H` by `W`. A cube is usual.
    let has_odd_layers = grid.rows != grid.cols
        && grid.layers.is_some_and(|layers| layers == grid.rows || layers == grid.cols);
    if has_odd_side || has_odd_layers {
        total += cost::ODD_SIDE;
    }
    // Rows are mostly stated before columns, next to them, and on the same line.
    if let (Some(rows), Some(cols)) = (grid.rows.as_variable(), grid.cols.as_variable()) {
        if cols < rows {
            total += cost::COLUMNS_BEFORE_ROWS;
        }
        if rows.abs_diff(cols) > 1 {
            total += cost::SIDES_APART;
        }
        if line_of(rows, variables) != line_of(cols, variables) {
            total += cost::SIDES_ON_TWO_LINES;
        }
    }
    total
}

/// The first variable on its line. The repetition of a repeat is on no line, and stands for itself.
fn line_of(id: Id, variables: &[LayoutVariable]) -> Id {
    variables.iter().find(|variable| variable.id == id).map_or(id, |found| found.first_on_line)
}
