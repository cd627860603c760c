//! The part of a layout's cost that only the samples' values show: how easily it could fit them by accident.

use std::collections::HashSet;

use super::cost::{ARRAY, Cost, LAST_LINE, PARAMETER, UNCOUNTED, WEAK_EVIDENCE, WORD};
use super::layout::{Count, Form, Grid, Item, Length, Part, Repeat, flattened};
use super::table::{Column, Table, Visit};
use super::variable::{Role, Variable, variables};

/// For each time that an uncounted length occurs.
const FREE_LENGTH: Cost = 20;
const STRING: Cost = 50;
const NUMBERS_AMONG_STRINGS: Cost = 60;

pub(super) fn value_cost(layout: &[Item], table: &Table) -> Cost {
    let variables = variables(layout);
    let of_variable = |variable: &Variable| match variable.role {
        Role::Points(_) | Role::Turns { .. } => match table.columns[variable.id].turns.len() {
            0 => UNCOUNTED,
            1 if matches!(variable.role, Role::Points(_)) => WEAK_EVIDENCE,
            _ => 0,
        },
        _ if variable.is_glued() => chance(variable, &variables, table),
        _ => chance(variable, &variables, table) + words(&table.columns[variable.id]),
    };
    let runs_to_the_end = flattened(layout).into_iter().map(|item| match item {
        Item::Repeat(Repeat { id, count: Count::UntilEnd, .. }) => table.columns[*id].visits.len(),
        _ => 0,
    });
    // Zeros after a grid or a list are the line that ends the input.
    let is_zero = |part: &Part| table.columns[part.id].words.iter().all(|&word| word == "0");
    let misses_last_line =
        matches!(layout, [.., Item::Repeat(_), Item::Line(last)] if last.iter().all(is_zero));
    variables.iter().map(of_variable).sum::<Cost>()
        + FREE_LENGTH * runs_to_the_end.sum::<usize>()
        + 2 * LAST_LINE * Cost::from(misses_last_line)
}

/// How easily the variable's lines could fit by accident. Short ones often do.
fn chance(variable: &Variable, variables: &[Variable], table: &Table) -> Cost {
    let column = &table.columns[variable.id];
    let lengths = || column.visits.iter().map(|visit| visit.values.len());
    let longest = lengths().max().unwrap_or(0);
    let is_always_short = longest < 4 && lengths().all(|length| length == longest);
    let shares_line = || variables.iter().any(|other| other.line == variable.line && other.is_word());
    // A line of coordinates or a query often has as many words as the grid has rows or columns.
    let borrows_side = |length: Length, own: Option<Grid>| {
        let is_unlike = |grid: &Grid| own.is_none_or(|own| own.cells > grid.cells && own.rows != grid.rows);
        let mut others = variables.iter().filter_map(Variable::grid).filter(is_unlike);
        others.any(|grid| length.variables().any(|id| grid.sides().any(|side| side == Length::of(id))))
    };
    let is_digits = variable.is_glued() && column.is_numeric();
    match variable.role {
        _ if longest == 0 => UNCOUNTED,
        Role::Part(Form::Rest) => FREE_LENGTH * column.visits.len(),
        Role::Part(Form::Word) => STRING * Cost::from(variable.is_of_kind && column.visits.len() == 1),
        Role::Cells(grid) if grid.layers.is_some() && table.columns[grid.repeat].span() == Some((1, 1)) => {
            PARAMETER
        }
        _ if !is_always_short => 0,
        Role::Part(Form::Words(length)) if borrows_side(length, None) => 2 * WEAK_EVIDENCE,
        Role::Part(Form::Words(_) | Form::Pairs(_)) if shares_line() || longest == 1 => WEAK_EVIDENCE,
        Role::Part(Form::Words(_)) => 2 * ARRAY,
        Role::Part(_) if is_digits => WEAK_EVIDENCE,
        Role::Cells(grid) if grid.is_spaced && borrows_side(grid.cols, Some(grid)) => WEAK_EVIDENCE,
        Role::Cells(_) if is_digits && longest < 3 && !has_leading_zero(column) => WORD + 5,
        Role::Cells(grid) if grid.rows == grid.cols && looks_like_edges(variable, grid, table) => {
            WEAK_EVIDENCE / 2
        }
        _ => 0,
    }
}

fn has_leading_zero(column: &Column) -> bool {
    column.visits.iter().any(|visit| visit.values.len() > 1 && column.words[visit.values.start] == "0")
}

fn words(column: &Column) -> Cost {
    let has_strings = !column.is_numeric() && column.words.iter().any(|word| word.chars().nth(1).is_some());
    let is_mixed = !column.is_numeric() && !column.numbers.is_empty();
    let is_drawn = has_strings && column.words.iter().any(|word| !word.contains(char::is_alphanumeric));
    STRING * (Cost::from(has_strings) + Cost::from(is_drawn))
        + NUMBERS_AMONG_STRINGS * Cost::from(has_strings && is_mixed)
}

/// Whether the rows are different pairs or triples, whose first two numbers a parameter or a side bounds.
pub(super) fn looks_like_edges(cells: &Variable, grid: Grid, table: &Table) -> bool {
    let column = &table.columns[cells.id];
    let others = || cells.visible.iter().filter(|&&id| grid.cols.as_variable() != Some(id));
    let mut seen = HashSet::new();
    let is_edge = |visit: &Visit| {
        let row = &column.numbers[visit.values.clone()];
        let bound = others().filter_map(|&id| table.number_at(id, visit.lines.start)).max().unwrap_or(-1);
        (2..=3).contains(&row.len())
            && row[..2].iter().all(|end| (0..=bound).contains(end))
            && seen.insert(row)
    };
    let has_vertices = || {
        column.visits.iter().any(|visit| column.numbers[visit.values.start..][..2].iter().any(|&end| end > 2))
    };
    grid.is_spaced
        && column.is_numeric()
        && column.visits.len() >= 2
        && column.visits.iter().all(is_edge)
        && has_vertices()
}
