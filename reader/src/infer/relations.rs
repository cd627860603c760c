//! Gathers the regularities of the samples, and finds those that bound one number by another.

use gridiff_harness::input::property::{DISTINCT, PERMUTATION};
use gridiff_harness::input::spec::Relation;

use super::evidence::{Evidence, FEW, last_of};
use super::layout::{Form, Id, Length};
use super::regularity::{Regularity, limit_of};
use super::variable::{LayoutVariable, VariableRole};
use super::{graphs, grids, sequences};

/// Only this many of the latest numbers are tried as limits.
const MOST_LIMITS: usize = 8;

// In a few samples, this many pairs show an order. Fewer do where the two numbers share a limit.
const LEAST_ORDERED_PAIRS: usize = 4;
const LEAST_ORDERED_PAIRS_WITHIN_A_LIMIT: usize = 2;

pub(super) fn regularities(evidence: &Evidence) -> Vec<Regularity> {
    let mut found = Vec::new();
    for grid in evidence.variables.iter().filter_map(|variable| evidence.grid(variable)) {
        found.extend(grids::regularities(evidence, grid));
    }
    for variable in evidence.variables {
        found.extend(sequences::regularities(evidence, variable));
    }
    for (one, other) in evidence.neighbours() {
        add_position_or_edges(evidence, one, other, &mut found);
    }
    for variable in evidence.variables {
        add_limit(evidence, variable, &mut found);
    }
    for (one, other) in evidence.neighbours() {
        add_order(evidence, one.id, other.id, &mut found);
        add_distinct_pairs(evidence, one, other, &mut found);
    }
    found
}

fn add_position_or_edges(
    evidence: &Evidence,
    one: &LayoutVariable,
    other: &LayoutVariable,
    found: &mut Vec<Regularity>,
) {
    let is_explained = |id| limit_of(found, id).is_some() || is_numbering(found, id);
    if is_explained(one.id) || is_explained(other.id) {
        return;
    }
    if let Some(position) = grids::position(evidence, one, other, found) {
        found.extend(position);
    } else if let Some(edges) = graphs::edges(evidence, one, other) {
        found.extend(edges);
    }
}

fn add_limit(evidence: &Evidence, variable: &LayoutVariable, found: &mut Vec<Regularity>) {
    if is_numbering(found, variable.id) {
        if let Some(limited) = own_length(evidence, variable) {
            found.push(limited);
        }
    } else if limit_of(found, variable.id).is_none()
        && let Some(limit) = tightest_limit(evidence, variable)
    {
        found.push(Regularity::Limited { id: variable.id, base: None, limit });
    }
}

fn add_order(evidence: &Evidence, one: Id, other: Id, found: &mut Vec<Regularity>) {
    let Some(relation) = order(evidence, one, other, found) else { return };
    // That an edge's ends differ is known already, and a few samples write the lesser first out of habit.
    if starts_simple_edge(found, one) && (relation == Relation::Different || evidence.is_scarce()) {
        return;
    }
    found.push(Regularity::Compared(one, relation, other));
}

/// For the first two numbers of a line, such as a point's coordinates.
fn add_distinct_pairs(
    evidence: &Evidence,
    one: &LayoutVariable,
    other: &LayoutVariable,
    found: &mut Vec<Regularity>,
) {
    let is_distinct = |id| is_numbering(found, id) || found.contains(&Regularity::Has(DISTINCT, vec![id]));
    let is_implied = starts_simple_edge(found, one.id) || is_distinct(one.id) || is_distinct(other.id);
    if one.starts_line() && !is_implied && sequences::has_distinct_pairs(evidence, one, other) {
        found.push(Regularity::Has(DISTINCT, vec![one.id, other.id]));
    }
}

/// Whether the variable is the first end of edges that are no loops, and that never repeat.
fn starts_simple_edge(found: &[Regularity], id: Id) -> bool {
    found.iter().any(|regularity| regularity.first_of_different_ends() == Some(id))
}

/// Whether the variable's values are just the numbers up to its length.
fn is_numbering(found: &[Regularity], id: Id) -> bool {
    found.contains(&Regularity::Index(id)) || found.contains(&Regularity::Has(PERMUTATION, vec![id]))
}

/// The limit of a numbering, as in `1 <= P <= N` for a permutation `P[N]`.
fn own_length(evidence: &Evidence, variable: &LayoutVariable) -> Option<Regularity> {
    let length = match variable.role {
        VariableRole::Part(Form::Words(length) | Form::Pairs(length)) => length,
        VariableRole::Part(Form::Word) => variable.list_length()?,
        _ => return None,
    };
    if !length.variables().all(|id| variable.visible.contains(&id)) {
        return None;
    }
    let (base, _) = evidence.column(variable.id).span()?;
    let limit = if base == 1 { length } else { last_of(length.as_variable()?, base) };
    Some(Regularity::Limited { id: variable.id, base: Some(base), limit })
}

fn tightest_limit(evidence: &Evidence, variable: &LayoutVariable) -> Option<Length> {
    if !evidence.is_number(variable.id) || matches!(variable.role, VariableRole::Repetitions) {
        return None;
    }
    let (least, most) = evidence.column(variable.id).span()?;
    // In a few samples, one size is below another by chance, and so are the cells of a grid.
    if evidence.is_scarce() && (variable.is_size || variable.grid().is_some() || least < 0) {
        return None;
    }
    let limits = possible_limits(evidence, variable, least).into_iter();
    let with_slack = limits.filter_map(|limit| Some((limit, slack(evidence, variable.id, most, limit)?)));
    let (limit, _) = with_slack.min_by_key(|&(_, slack)| slack)?;
    Some(limit)
}

/// `least` is the variable's least value.
fn possible_limits(evidence: &Evidence, variable: &LayoutVariable, least: i64) -> Vec<Length> {
    // A size limits what it does not count, and a header's number limits those of a list.
    let is_likely = |other: &LayoutVariable| {
        if other.is_size {
            !variable.is_counted_by(other.id)
        } else {
            variable.list.is_some() && other.list.is_none()
        }
    };
    let is_candidate = |other: &&LayoutVariable| {
        variable.visible.contains(&other.id)
            && evidence.is_number(other.id)
            && (!evidence.is_scarce() || is_likely(other))
    };
    let mut limits = Vec::new();
    for other in evidence.variables.iter().filter(is_candidate).rev().take(MOST_LIMITS) {
        limits.push(last_of(other.id, 1));
        if least == 0 || !evidence.is_scarce() {
            limits.push(last_of(other.id, 0));
        }
    }
    limits.extend(evidence.variables.iter().filter_map(|grid| area(grid, variable)));
    limits
}

/// How far the variable stays below the limit, added up over the samples. `None` if it exceeds the limit, or if
/// the limit tells nothing. `most` is its greatest value.
fn slack(evidence: &Evidence, id: Id, most: i64, limit: Length) -> Option<i128> {
    let column = evidence.column(id);
    let mut slack = 0;
    let mut lowest_limit = i64::MAX;
    let mut is_approached = false;
    for visit in &column.visits {
        let Some(&greatest) = column.numbers[visit.values.clone()].iter().max() else { continue };
        let limit = evidence.value_at(limit, visit.lines.start)?;
        if greatest > limit {
            return None;
        }
        slack += i128::from(limit) - i128::from(greatest);
        lowest_limit = lowest_limit.min(limit);
        is_approached |= is_at_least_half(greatest, limit);
    }
    // Among many samples, a limit must rule out something that the range of the values does not.
    let is_telling = is_approached && (evidence.is_scarce() || most > lowest_limit);
    if is_telling { Some(slack) } else { None }
}

fn is_at_least_half(value: i64, whole: i64) -> bool {
    let greater_half = whole - whole / 2;
    value >= greater_half
}

/// The number of the grid's cells, if the variable comes after both of its sides.
fn area(grid: &LayoutVariable, variable: &LayoutVariable) -> Option<Length> {
    let (rows, cols) = match grid.role {
        VariableRole::Cells(grid) => (grid.rows.as_variable()?, grid.cols.as_variable()?),
        VariableRole::Points(points) => (points.rows, points.cols),
        _ => return None,
    };
    let sees_both = variable.visible.contains(&rows) && variable.visible.contains(&cols);
    if sees_both { Some(Length::Product(rows, cols)) } else { None }
}

/// How the first of two neighbours always compares with the second, unless chance or their ranges explain it.
fn order(evidence: &Evidence, one: Id, other: Id, found: &[Regularity]) -> Option<Relation> {
    let left = evidence.column(one);
    let right = evidence.column(other);
    let shares_limit = limit_of(found, one).is_some() && limit_of(found, one) == limit_of(found, other);
    let is_telling = if evidence.is_scarce() {
        let least_pairs = if shares_limit { LEAST_ORDERED_PAIRS_WITHIN_A_LIMIT } else { LEAST_ORDERED_PAIRS };
        let is_position = found.iter().any(|regularity| regularity.has_coordinate(one));
        left.numbers.len() >= least_pairs && !is_position
    } else {
        left.numbers.len() > FEW
    };
    if !is_telling {
        return None;
    }
    let ranges_overlap = left.numbers.iter().max()? >= right.numbers.iter().min()?;
    let is_explained_by_ranges = !(shares_limit || ranges_overlap);
    if is_explained_by_ranges {
        return None;
    }
    let pairs = || left.numbers.iter().zip(&right.numbers);
    let is_ordered = pairs().all(|(left, right)| left <= right);
    let is_different = pairs().all(|(left, right)| left != right);
    match (is_ordered, is_different) {
        (true, true) => Some(Relation::Below),
        (true, false) => Some(Relation::AtMost),
        (false, true) if shares_limit => Some(Relation::Different),
        (false, _) => None,
    }
}
