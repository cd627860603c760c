//! Hints from which inputs the program gets wrong.

use std::collections::HashSet;

use super::lab::{Lab, Probe};
use crate::check::Verdict;
use crate::input::alphabet::Alphabet;
use crate::input::expr::VarId;
use crate::input::variable::{ROOT, Role};
use crate::input::{Grid, Input, Span};
use crate::search::generate::Scale;

const FEWEST_WITNESSES: usize = 10;

/// Each test case is right alone, and wrong after another.
pub(super) fn carried_over(lab: &mut Lab) -> Option<String> {
    const SURVEYED: usize = 100;
    let passes_alone = run_case_by_case(lab, lab.counterexample);
    if !passes_alone {
        return None;
    }
    let witnesses = lab.survey(SURVEYED, &fails_only_after_a_case)?.len();
    if witnesses < FEWEST_WITNESSES {
        return None;
    }
    Some(format!(
        "On all {witnesses} further inputs that it got wrong, each test case is right alone. \
         Look for something that is not reset, input that is left unread, or a wrong case number."
    ))
}

fn fails_only_after_a_case(lab: &mut Lab, Probe { input, expected, failure }: &Probe) -> bool {
    let Some(failure) = failure else { return true };
    // A program that stops early, or runs its answers together, is also right on one case.
    let has_all_lines = expected.lines().count() == failure.printed.lines().count();
    let starts_well = expected.lines().next() == failure.printed.lines().next().map(str::trim_end);
    let looks_carried_over = failure.verdict == Verdict::WrongAnswer && has_all_lines && starts_well;
    if !looks_carried_over {
        return false;
    }
    run_case_by_case(lab, input)
}

/// Runs each test case of the input alone. Returns whether there are several, and all pass.
fn run_case_by_case(lab: &mut Lab, input: &Input) -> bool {
    let schema = &lab.puzzle.schema;
    let has_cases = schema.ids().any(|var| schema[var].role == Some(Role::Cases));
    if !has_cases {
        return false;
    }
    let cases = schema.each_case_alone(input).unwrap_or_default();
    if cases.len() < 2 {
        return false;
    }
    for alone in cases {
        let Some(probe) = lab.probe(alone) else { return false };
        if probe.failure.is_some() {
            return false;
        }
    }
    true
}

/// Right on every square grid, and wrong on others.
pub(super) fn sides_mixed_up(lab: &mut Lab) -> Option<String> {
    const PAIRS: usize = 150;
    const FEWEST_SQUARES: usize = PAIRS / 2;
    /// Only some of the grids are telling.
    const FEWEST_TELLING: usize = FEWEST_WITNESSES / 2;
    /// Sides are drawn from this many values, starting at the schema's minimum.
    const REACH: usize = 7;
    let puzzle = lab.puzzle;
    let shape = puzzle.narrowest_schema().grid_shape()?;
    if is_square(lab.counterexample) {
        return None;
    }
    let mut squares = 0;
    let mut witnesses = 0;
    for _ in 0..PAIRS {
        let rows = shape.rows.start() + lab.random.below(REACH);
        let cols = shape.cols.start() + lab.random.below(REACH);
        let side = lab.random.pick(&[rows, cols]);
        for scale in [Scale::Grid(side, side), Scale::Grid(rows, cols)] {
            let Some(input) = puzzle.generate_at(puzzle.styles()[0], scale, &mut lab.random) else {
                continue;
            };
            let Some(Probe { input, failure, .. }) = lab.probe(input) else { continue };
            if is_square(&input) {
                if failure.is_some() {
                    return None;
                }
                squares += 1;
            } else if failure.is_some() && input.all_grids().into_iter().all(is_telling) {
                witnesses += 1;
            }
        }
    }
    if witnesses < FEWEST_TELLING || squares < FEWEST_SQUARES || lab.is_cut_short() {
        return None;
    }
    Some(format!(
        "It is right on all {squares} square grids that were tried, and wrong on many others. \
         Rows and columns may be mixed up."
    ))
}

fn is_square(input: &Input) -> bool {
    input.all_grids().iter().all(|grid| grid.rows == grid.cols)
}

/// Bugs about a single line, or about odd and even, spare the squares too. They would spare this grid as well.
fn is_telling(grid: &Grid) -> bool {
    grid.rows.min(grid.cols) > 2 && (grid.rows + grid.cols).is_multiple_of(2)
}

/// Right while a number of the input is below the counterexample's, and wrong from there on.
pub(super) fn threshold(lab: &mut Lab) -> Option<String> {
    let schema = &lab.puzzle.schema;
    schema.ids().filter(|&var| schema[var].parent == ROOT).find_map(|var| threshold_of(lab, var))
}

fn threshold_of(lab: &mut Lab, var: VarId) -> Option<String> {
    /// A smaller counterexample is only the first that has room for some pattern.
    const FEWEST_BELOW: u64 = 5;
    /// A length is tried up to this, or up to this many times the counterexample's.
    const CHEAP_LENGTH: i64 = 100;
    const STRETCH: i64 = 2;
    /// On both sides of the threshold together.
    const FEWEST_JUDGED: usize = 2 * FEWEST_WITNESSES;
    let schema = &lab.puzzle.schema;
    let variable = &schema[var];
    let (_, value) = schema.places(lab.counterexample, var).next()?;
    let first = value.as_scalar()?;
    let Alphabet::Numbers(span) = variable.alphabet else { return None };
    if first <= span.simplest()
        || first.abs_diff(span.simplest()) < FEWEST_BELOW
        || variable.decimals.is_some()
    {
        return None;
    }
    let last = if variable.is_length() { span.clamp(CHEAP_LENGTH.max(STRETCH * first)) } else { span.max };
    let wrong = probe_between(lab, var, first, last, Prediction::Fails)?;
    let right = probe_between(lab, var, first - 1, span.simplest(), Prediction::Passes)?;
    if wrong + right < FEWEST_JUDGED {
        return None;
    }
    Some(format!(
        "It is right on all {right} inputs that were tried with {name} up to {}, \
         and wrong on all {wrong} with {name} from {first} on.",
        first - 1,
        name = variable.name
    ))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prediction {
    Passes,
    Fails,
}

/// How many distinct random inputs were judged that have the variable between these values, many of them at the
/// `edge` or near it. `None` if they are few, or if one does not end as predicted.
fn probe_between(lab: &mut Lab, var: VarId, edge: i64, far: i64, prediction: Prediction) -> Option<usize> {
    const ROUNDS: i64 = 16;
    const FEWEST: usize = 3;
    let span = Span { min: edge.min(far), max: edge.max(far) };
    let inward = (far - edge).signum();
    let mut seen = HashSet::new();
    let mut judged = 0;
    for round in 1..=ROUNDS {
        let near = span.clamp(edge.saturating_add(inward * round));
        // Each round ends with a value from anywhere.
        for chosen in [Some(edge), Some(near), None] {
            let value = chosen.unwrap_or_else(|| lab.random.within(span));
            let Some(input) = lab.puzzle.generate_with(var, value, &mut lab.random) else { continue };
            let Some(probe) = lab.probe_if_new(input, &mut seen) else { continue };
            let ending = if probe.failure.is_some() { Prediction::Fails } else { Prediction::Passes };
            if ending != prediction {
                return None;
            }
            judged += 1;
        }
    }
    if judged < FEWEST || lab.is_cut_short() {
        return None;
    }
    Some(judged)
}
