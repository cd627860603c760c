//! The part of a layout's cost that only the samples' values show: how easily it could fit them by accident.

use std::collections::HashSet;

use super::cost::{self, Cost};
use super::layout::{Form, GridView, Item, Length, Part, RepeatCount, RepeatItem, flattened};
use super::table::{SeenColumn, Table};
use super::variable::{LayoutVariable, VariableRole, variables};

/// A line of so many values often fits by accident.
const MOST_SHORT_LENGTH: usize = 3;
/// So many digits in a row are likelier a number than cells.
const MOST_NUMBER_DIGITS: usize = 2;
/// Values up to this are likelier a grid's cells than vertices.
const MOST_CELL_VALUE: i64 = 2;

pub(super) fn value_cost(layout: &[Item], table: &Table) -> Cost {
    let variables = variables(layout);
    let mut total = variables.iter().map(|variable| of_variable(variable, &variables, table)).sum();
    for item in flattened(layout) {
        if let Item::Repeat(RepeatItem { id, count: RepeatCount::UntilEnd, .. }) = item {
            total += cost::FREE_LENGTH * table.columns[*id].visits.len();
        }
    }
    let is_zero = |part: &Part| table.columns[part.id].words.iter().all(|&word| word == "0");
    if let [.., Item::Repeat(_), Item::Line(last)] = layout
        && last.iter().all(is_zero)
    {
        total += cost::MISSED_LAST_LINE;
    }
    total
}

fn of_variable(variable: &LayoutVariable, variables: &[LayoutVariable], table: &Table) -> Cost {
    let column = &table.columns[variable.id];
    match variable.role {
        VariableRole::Points(_) | VariableRole::Repetitions if column.repetitions.is_empty() => {
            cost::UNCOUNTED
        }
        VariableRole::Points(_) if column.repetitions.len() == 1 => cost::WEAK_EVIDENCE,
        VariableRole::Points(_) | VariableRole::Repetitions => 0,
        _ if variable.is_glued() => of_chance(variable, variables, table),
        _ => of_chance(variable, variables, table) + of_words(column),
    }
}

/// How easily the variable's lines could fit by accident.
fn of_chance(variable: &LayoutVariable, variables: &[LayoutVariable], table: &Table) -> Cost {
    let column = &table.columns[variable.id];
    let lengths = || column.visits.iter().map(|visit| visit.values.len());
    let longest = lengths().max().unwrap_or(0);
    if longest == 0 {
        return cost::UNCOUNTED;
    }
    let is_always_short = longest <= MOST_SHORT_LENGTH && lengths().all(|length| length == longest);
    match variable.role {
        VariableRole::Part(Form::Rest) => cost::FREE_LENGTH * column.visits.len(),
        VariableRole::Part(Form::Word) if variable.is_of_kind && column.visits.len() == 1 => {
            cost::WORD_OF_RARE_KIND
        }
        VariableRole::Part(Form::Word) => 0,
        VariableRole::Cells(grid)
            if grid.layers.is_some() && table.columns[grid.repeat].span() == Some((1, 1)) =>
        {
            cost::SINGLE_LAYER
        }
        _ if is_always_short => of_short_lines(variable, longest, variables, table),
        _ => 0,
    }
}

/// For an array or for rows that always have `width` values.
fn of_short_lines(
    variable: &LayoutVariable,
    width: usize,
    variables: &[LayoutVariable],
    table: &Table,
) -> Cost {
    let column = &table.columns[variable.id];
    let shares_line = variables.iter().any(|other| other.shares_line_with(variable) && other.is_word());
    let is_digits = variable.is_glued() && column.is_numeric();
    match variable.role {
        VariableRole::Part(Form::Words(length)) if borrows_side(length, None, variables) => {
            cost::SHORT_ARRAY_BY_SIDE
        }
        VariableRole::Part(Form::Words(_) | Form::Pairs(_)) if shares_line || width == 1 => {
            cost::WEAK_EVIDENCE
        }
        VariableRole::Part(Form::Words(_)) => cost::SHORT_ARRAY,
        VariableRole::Part(_) if is_digits => cost::WEAK_EVIDENCE,
        VariableRole::Cells(grid) if grid.is_spaced && borrows_side(grid.cols, Some(grid), variables) => {
            cost::WEAK_EVIDENCE
        }
        VariableRole::Cells(_) if is_digits && width <= MOST_NUMBER_DIGITS && !has_leading_zero(column) => {
            cost::SHORT_DIGIT_ROWS
        }
        VariableRole::Cells(grid) if grid.rows == grid.cols && looks_like_edges(variable, grid, table) => {
            cost::EDGES_AS_GRID
        }
        _ => 0,
    }
}

/// A line of coordinates or a query often has as many words as a grid has rows or columns. `own` is the grid whose
/// rows have the length.
fn borrows_side(length: Length, own: Option<GridView>, variables: &[LayoutVariable]) -> bool {
    // Rows borrow only from an earlier grid of another height. Two grids of one shape share their sides.
    let may_lend = |grid: &GridView| own.is_none_or(|own| grid.cells < own.cells && grid.rows != own.rows);
    let others = variables.iter().filter_map(LayoutVariable::grid).filter(may_lend);
    let mut sides = others.flat_map(|grid| grid.sides()).filter_map(Length::as_variable);
    sides.any(|side| length.variables().any(|id| id == side))
}

fn has_leading_zero(column: &SeenColumn) -> bool {
    column.visits.iter().any(|visit| visit.values.len() > 1 && column.words[visit.values.start] == "0")
}

fn of_words(column: &SeenColumn) -> Cost {
    let has_strings = !column.is_numeric() && !column.has_single_characters();
    if !has_strings {
        return 0;
    }
    let mut total = cost::STRING;
    if column.words.iter().any(|word| !word.contains(char::is_alphanumeric)) {
        total += cost::DRAWN_STRING;
    }
    if !column.numbers.is_empty() {
        total += cost::NUMBERS_AMONG_STRINGS;
    }
    total
}

/// Whether the rows are different pairs or triples, whose first two numbers a parameter or a side bounds.
pub(super) fn looks_like_edges(cells: &LayoutVariable, grid: GridView, table: &Table) -> bool {
    let column = &table.columns[cells.id];
    if !grid.is_spaced || !column.is_numeric() || column.visits.len() < 2 {
        return false;
    }
    let mut seen = HashSet::new();
    let mut has_vertices = false;
    for visit in &column.visits {
        let row = &column.numbers[visit.values.clone()];
        let (&[from, to] | &[from, to, _]) = row else { return false };
        let others = cells.visible.iter().filter(|&&id| grid.cols.as_variable() != Some(id));
        let Some(bound) = others.filter_map(|&id| table.number_at(id, visit.lines.start)).max() else {
            return false;
        };
        if from.min(to) < 0 || from.max(to) > bound || !seen.insert(row) {
            return false;
        }
        has_vertices |= from.max(to) > MOST_CELL_VALUE;
    }
    has_vertices
}
