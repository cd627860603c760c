//! Gathers the rules that all samples obey, and finds those that bound one number by another.

use super::evidence::{Evidence, FEW, last_of};
use super::layout::{Count, Form, Id, Length};
use super::rule::{Order, Rule, limit_of};
use super::variable::{Role, Variable};
use super::{graphs, grids, sequences};

/// Only this many of the latest numbers are tried as limits.
const MOST_LIMITS: usize = 8;

pub(super) fn rules(evidence: &Evidence) -> Vec<Rule> {
    let grids = evidence.variables.iter().filter_map(|variable| evidence.grid(variable));
    let mut rules: Vec<_> = grids.flat_map(|grid| grids::rules(evidence, grid)).collect();
    rules.extend(evidence.variables.iter().flat_map(|variable| sequences::rules(evidence, variable)));
    for pair @ (one, other) in evidence.neighbours() {
        if [one.id, other.id].iter().all(|&id| limit_of(&rules, id).is_none() && !is_numbering(&rules, id)) {
            let found = grids::position(evidence, pair, &rules).or_else(|| graphs::edges(evidence, pair));
            rules.extend(found.into_iter().flatten());
        }
    }
    for variable in evidence.variables {
        if is_numbering(&rules, variable.id) {
            rules.extend(own_length(evidence, variable));
        } else if limit_of(&rules, variable.id).is_none() {
            rules.extend(tightest_limit(evidence, variable));
        }
    }
    for pair @ (one, other) in evidence.neighbours() {
        let is_edge = rules
            .iter()
            .any(|rule| matches!(rule, Rule::Simple(from, _) | Rule::Tree(from, _) if *from == one.id));
        let order = order(evidence, pair, &rules)
            .filter(|&order| !is_edge || order != Order::Different && !evidence.is_scarce());
        rules.extend(order.map(|order| Rule::Ordered(one.id, order, other.id)));
        let is_settled = |id| is_numbering(&rules, id) || rules.contains(&Rule::Distinct(vec![id]));
        if !is_edge && one.id == one.line && !is_settled(one.id) && !is_settled(other.id) {
            rules.extend(sequences::distinct_pairs(evidence, pair));
        }
    }
    rules
}

/// Whether the variable's values are just the numbers up to its length.
fn is_numbering(rules: &[Rule], variable: Id) -> bool {
    rules.iter().any(|rule| matches!(rule, Rule::Index(id) | Rule::Permutation { id, .. } if *id == variable))
}

fn own_length(evidence: &Evidence, variable: &Variable) -> Option<Rule> {
    let length = match (variable.role, &variable.list) {
        (Role::Part(Form::Words(length) | Form::Pairs(length)), _) => length,
        (Role::Part(Form::Word), Some((_, Count::Stated(length)))) => *length,
        _ => return None,
    };
    length.variables().all(|id| variable.visible.contains(&id)).then_some(())?;
    let (base, _) = evidence.column(variable.id).span()?;
    let limit = if base == 1 { length } else { last_of(length.as_variable()?, base) };
    Some(Rule::Limited { id: variable.id, base: Some(base), limit })
}

fn tightest_limit(evidence: &Evidence, variable: &Variable) -> Option<Rule> {
    let (id, column) = (variable.id, evidence.column(variable.id));
    let (least, most) =
        column.span().filter(|_| evidence.is_number(id) && !matches!(variable.role, Role::Turns { .. }))?;
    // In a few samples, one size is below another by chance, and so are the cells of a grid.
    if evidence.is_scarce() && (variable.is_size || variable.grid().is_some() || least < 0) {
        return None;
    }
    let is_likely = |other: &Variable| match other.is_size {
        true => !variable.is_counted_by(other.id),
        false => variable.list.is_some() && other.list.is_none(),
    };
    let is_candidate = |other: &&Variable| {
        variable.visible.contains(&other.id)
            && evidence.is_number(other.id)
            && (!evidence.is_scarce() || is_likely(other))
    };
    let candidates = evidence.variables.iter().filter(is_candidate).rev().take(MOST_LIMITS);
    let mut limits: Vec<_> =
        candidates.flat_map(|other| [last_of(other.id, 1), last_of(other.id, 0)]).collect();
    limits.retain(|limit| limit.as_variable().is_some() || least == 0 || !evidence.is_scarce());
    limits.extend(evidence.variables.iter().filter_map(|other| area(other, variable)));
    let slack = |&limit: &Length| {
        let (mut slack, mut lowest, mut is_reached) = (0_i128, i64::MAX, false);
        for visit in column.visits.iter().filter(|visit| !visit.values.is_empty()) {
            let greatest = *column.numbers[visit.values.clone()].iter().max()?;
            let limit = evidence.value_at(limit, visit.lines.start).filter(|&limit| greatest <= limit)?;
            (slack, lowest) = (slack + i128::from(limit) - i128::from(greatest), lowest.min(limit));
            is_reached |= greatest >= limit - limit / 2;
        }
        // Among many samples, a limit must rule out something that the range of the values does not.
        (is_reached && (evidence.is_scarce() || most > lowest)).then_some((slack, limit))
    };
    let (_, limit) = limits.iter().filter_map(slack).min_by_key(|(slack, _)| *slack)?;
    Some(Rule::Limited { id, base: None, limit })
}

/// The number of the grid's cells, if the variable comes after both of its sides.
fn area(grid: &Variable, variable: &Variable) -> Option<Length> {
    let (rows, cols) = match grid.role {
        Role::Cells(grid) => (grid.rows.as_variable()?, grid.cols.as_variable()?),
        Role::Points(points) => (points.rows, points.cols),
        _ => return None,
    };
    [rows, cols].iter().all(|side| variable.visible.contains(side)).then_some(Length::Product(rows, cols))
}

/// How the first of two neighbours always compares with the second, unless chance or their ranges explain it.
fn order(evidence: &Evidence, (one, other): (&Variable, &Variable), rules: &[Rule]) -> Option<Order> {
    let (left, right) = (evidence.column(one.id), evidence.column(other.id));
    let shares_limit =
        limit_of(rules, one.id).is_some() && limit_of(rules, one.id) == limit_of(rules, other.id);
    let is_position = rules
        .iter()
        .any(|rule| matches!(rule, Rule::Position { row, col, .. } if [*row, *col].contains(&one.id)));
    let is_telling = match evidence.is_scarce() {
        true => left.numbers.len() >= 2 && (shares_limit || left.numbers.len() >= 4) && !is_position,
        false => left.numbers.len() > FEW,
    };
    (is_telling && (shares_limit || left.span()?.1 >= right.span()?.0)).then_some(())?;
    let always = |holds: fn(&i64, &i64) -> bool| {
        left.numbers.iter().zip(&right.numbers).all(|(left, right)| holds(left, right))
    };
    match (always(i64::le), always(i64::ne)) {
        (true, true) => Some(Order::Below),
        (true, false) => Some(Order::AtMost),
        (false, is_different) => (is_different && shares_limit).then_some(Order::Different),
    }
}
