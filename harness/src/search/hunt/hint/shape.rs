//! Hints from which inputs the program gets wrong.

use std::collections::HashSet;

use super::lab::{Lab, Trial};
use crate::check::Verdict;
use crate::input::alphabet::Alphabet;
use crate::input::expr::VarId;
use crate::input::variable::{ROOT, Role};
use crate::input::{Grid, Input, Schema, Span};
use crate::search::edit::{Edit, Survivors};
use crate::search::generate::Scale;

const FEWEST_WITNESSES: usize = 10;

/// Each test case is right alone, and wrong after another.
pub(super) fn carried_over(lab: &mut Lab) -> Option<String> {
    const SURVEYED: usize = 100;
    let is_predicted = |lab: &mut Lab, Trial { input, expected, failure }: &Trial| {
        let Some(failure) = failure else { return true };
        // A program that stops early, or runs its answers together, is also right on one case.
        let (right, got) = (expected.lines(), failure.printed.lines());
        let starts_well = right.clone().count() == got.clone().count()
            && right.zip(got).take(1).all(|(one, other)| one == other.trim_end());
        failure.verdict == Verdict::WrongAnswer && starts_well && is_right_case_by_case(lab, input)
    };
    is_right_case_by_case(lab, lab.counterexample).then_some(())?;
    let witnesses =
        lab.survey(SURVEYED, is_predicted)?.iter().filter(|trial| trial.failure.is_some()).count();
    (witnesses >= FEWEST_WITNESSES).then(|| {
        format!(
            "On all {witnesses} further inputs that it got wrong, each test case is right alone. \
             Look for something that is not reset, input that is left unread, or a wrong case number."
        )
    })
}

fn is_right_case_by_case(lab: &mut Lab, input: &Input) -> bool {
    let schema = &lab.puzzle.schema;
    let counts = schema.ids().filter(|&var| schema[var].role == Some(Role::Cases));
    let Some((size, count)) = counts.flat_map(|var| schema.places(input, var)).next() else { return false };
    let count = count.as_scalar().unwrap_or(0) as usize;
    count > 1
        && (0..count).all(|case| {
            let only = Edit::Keep {
                size: size.clone(),
                survivors: Survivors::Only(case..case + 1),
                renumbers: false,
            };
            only.apply(schema, input)
                .and_then(|alone| lab.trial(alone))
                .is_some_and(|trial| trial.failure.is_none())
        })
}

/// Right on every square grid, and wrong on others.
pub(super) fn sides_mixed_up(lab: &mut Lab) -> Option<String> {
    const PAIRS: usize = 150;
    /// Sides are drawn from this many values, starting at the schema's minimum.
    const REACH: usize = 7;
    let is_square = |input: &Input| input.all_grids().iter().all(|grid| grid.rows == grid.cols);
    let puzzle = lab.puzzle;
    let shape = puzzle.narrowest_schema().grid_shape().filter(|_| !is_square(lab.counterexample))?;
    let (mut squares, mut witnesses) = (0, 0);
    for _ in 0..PAIRS {
        let [rows, cols] = [&shape.rows, &shape.cols].map(|sides| sides.start() + lab.random.below(REACH));
        let side = lab.random.pick(&[rows, cols]);
        for scale in [Scale::Grid(side, side), Scale::Grid(rows, cols)] {
            let input = puzzle.generate_at(puzzle.styles()[0], scale, &mut lab.random);
            let Some(Trial { input, failure, .. }) = input.and_then(|input| lab.trial(input)) else {
                continue;
            };
            // Bugs about a single line, or about odd and even, spare the squares too.
            let tells =
                |grid: &&Grid| grid.rows.min(grid.cols) > 2 && (grid.rows + grid.cols).is_multiple_of(2);
            match (is_square(&input), failure) {
                (true, Some(_)) => return None,
                (true, None) => squares += 1,
                (false, failure) => {
                    witnesses += usize::from(failure.is_some() && input.all_grids().iter().all(tells))
                }
            }
        }
    }
    (2 * witnesses >= FEWEST_WITNESSES && 2 * squares >= PAIRS && !lab.is_cut_short()).then(|| {
        format!("It is right on all {squares} square grids that were tried, and wrong on many others. Rows and columns may be mixed up.")
    })
}

/// Right while a number of the input is below the counterexample's, and wrong from there on.
pub(super) fn threshold(lab: &mut Lab) -> Option<String> {
    /// A smaller counterexample is only the first that has room for some pattern.
    const FEWEST_BELOW: u64 = 5;
    const CHEAP_LENGTH: i64 = 100;
    let (schema, input): (&Schema, _) = (&lab.puzzle.schema, lab.counterexample);
    schema.ids().filter(|&var| schema[var].parent == ROOT).find_map(|var| {
        let (variable, first) = (&schema[var], schema.places(input, var).next()?.1.as_scalar()?);
        let Alphabet::Numbers(span) = variable.alphabet else { return None };
        (first > span.simplest() && first.abs_diff(span.simplest()) >= FEWEST_BELOW).then_some(())?;
        let last = if variable.is_length() { span.clamp(CHEAP_LENGTH.max(2 * first)) } else { span.max };
        let wrong = trials_between(lab, var, [first, last], true)?;
        let right = trials_between(lab, var, [first - 1, span.simplest()], false)?;
        (wrong + right >= 2 * FEWEST_WITNESSES).then(|| {
            format!(
                "It is right on all {right} inputs that were tried with {name} up to {}, \
                 and wrong on all {wrong} with {name} from {first} on.",
                first - 1,
                name = variable.name
            )
        })
    })
}

/// How many distinct random inputs were judged that have the variable between these values, many of them at the
/// `edge` or near it. `None` if they are few, or if one does not end as predicted.
fn trials_between(lab: &mut Lab, var: VarId, [edge, far]: [i64; 2], fails: bool) -> Option<usize> {
    const TRIES: usize = 48;
    const FEWEST: usize = 3;
    let span = Span { min: edge.min(far), max: edge.max(far) };
    let (mut seen, mut judged) = (HashSet::new(), 0);
    for turn in 0..TRIES {
        let value = match turn % 3 {
            0 => edge,
            1 => span.clamp(edge.saturating_add((far - edge).signum() * (turn / 3 + 1) as i64)),
            _ => lab.random.within(span),
        };
        let input = lab.puzzle.generate_with(var, value, &mut lab.random);
        let is_new = |input: &Input| seen.insert(lab.puzzle.write(input));
        if let Some(trial) = input.filter(is_new).and_then(|input| lab.trial(input)) {
            (trial.failure.is_some() == fails).then_some(())?;
            judged += 1;
        }
    }
    (judged >= FEWEST && !lab.is_cut_short()).then_some(judged)
}
