//! Random edits of a valid input that give another, for the shrinker's search and for fuzzers.

use std::ops::Range;

use super::edit::{Edit, GridEdit, Survivors};
use super::generate::{any_value, mutate};
use crate::input::complete::Plain;
use crate::input::expr::VarId;
use crate::input::grid::Axis;
use crate::input::place::Place;
use crate::input::value::Value;
use crate::input::variable::{Variable, VariableKind};
use crate::input::{Input, Random, Schema, Span};

/// A value of one of these variables. Each variable is as likely as any other, however many values it has.
fn any_place<'a>(
    schema: &'a Schema,
    input: &'a Input,
    vars: &[VarId],
    random: &mut Random,
) -> Option<(Place, &'a Value)> {
    let var = *vars.get(random.below(vars.len()))?;
    let count = schema.places(input, var).count();
    schema.places(input, var).nth(random.below(count))
}

/// How often a variable drifts. A grid has many cells, and comes up more often than a number beside it.
fn drift_weight(variable: &Variable) -> usize {
    match variable.kind {
        VariableKind::Grid(_) => 6,
        VariableKind::Scalar if variable.is_length() => 0,
        VariableKind::Scalar => 2,
        VariableKind::List(_) => 1,
    }
}

#[derive(Clone, Copy)]
enum GridDrift {
    Transpose,
    Mirror,
    Cells,
}

const GRID_DRIFTS: [(GridDrift, usize); 3] =
    [(GridDrift::Transpose, 1), (GridDrift::Mirror, 1), (GridDrift::Cells, 18)];

#[derive(Clone, Copy)]
enum NumberDrift {
    /// To another value of the input.
    Echo,
    ByOne,
    ByPowerOfTwo,
    Anywhere,
}

const NUMBER_DRIFTS: [(NumberDrift, usize); 4] = [
    (NumberDrift::Echo, 2),
    (NumberDrift::ByOne, 1),
    (NumberDrift::ByPowerOfTwo, 1),
    (NumberDrift::Anywhere, 4),
];

/// Changes a few cells or one value, or the order of lines or records, and keeps the size.
pub(crate) fn drift(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    let mut vars = Vec::new();
    for var in schema.ids() {
        vars.extend(std::iter::repeat_n(var, drift_weight(&schema[var])));
    }
    let (place, value) = any_place(schema, input, &vars, random)?;
    let edit = match value {
        Value::Grid(grid) => match random.weighted(&GRID_DRIFTS) {
            GridDrift::Transpose => Edit::Grid(place, GridEdit::Transpose),
            GridDrift::Mirror => Edit::Grid(place, GridEdit::Mirror(random.pick(&Axis::BOTH))),
            GridDrift::Cells => {
                let shape = &schema[place.var].as_grid()?.shape;
                let mut edited = input.clone();
                schema.put_grid(&mut edited, &place, mutate(shape, (**grid).clone(), random))?;
                return schema.complete(edited, &mut Plain { random: Some(random) });
            }
        },
        &Value::Scalar(old) => {
            let other = any_place(schema, input, &vars, random).and_then(|(_, other)| other.as_scalar());
            let new = drifted(old, other, schema[place.var].alphabet.span(), random);
            Edit::Set(place, new)
        }
        list => {
            let len = list.records().len();
            Edit::Swap(place, random.below(len), random.below(len))
        }
    };
    edit.apply(schema, input)
}

/// Another value of the input, one near the old one, or any.
fn drifted(old: i64, other: Option<i64>, span: Span, random: &mut Random) -> i64 {
    const HIGHEST_BIT: usize = 62;
    let bits = 1 + old.unsigned_abs().max(1).ilog2() as usize;
    let step = 1 << random.below(bits).min(HIGHEST_BIT);
    match random.weighted(&NUMBER_DRIFTS) {
        NumberDrift::Echo => other.unwrap_or_else(|| any_value(span, random)),
        NumberDrift::ByOne => old.saturating_add(random.pick(&[-1, 1])),
        NumberDrift::ByPowerOfTwo => old.saturating_add(random.pick(&[-step, step])),
        NumberDrift::Anywhere => any_value(span, random),
    }
}

/// Drops one line or element, and then drifts, which may make up for the loss.
pub(crate) fn lose_one(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    let smaller = resize(schema, input, random, &drop_lines, &|at, _, _| Survivors::AllBut(at..at + 1))?;
    Some(drift(schema, &smaller, random).unwrap_or(smaller))
}

/// Repeats one line or element.
pub(crate) fn gain_one(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    resize(schema, input, random, &GridEdit::Double, &|at, _, _| Survivors::WithCopy(at..at + 1, at))
}

/// Repeats a few elements in a row.
pub(crate) fn gain_stretch(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    let stretch = |at, _, random: &mut Random| Survivors::WithCopy(stretch_from(at, random), at);
    resize(schema, input, random, &GridEdit::Double, &stretch)
}

/// Copies a few elements to anywhere, into themselves too.
pub(crate) fn splice(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    let stretch =
        |at, count, random: &mut Random| Survivors::WithCopy(stretch_from(at, random), random.below(count));
    resize(schema, input, random, &GridEdit::Double, &stretch)
}

fn stretch_from(at: usize, random: &mut Random) -> Range<usize> {
    const LONGEST: usize = 8;
    at..at + random.between(2, LONGEST)
}

/// Drops two elements, which are often neighbours.
pub(crate) fn lose_two(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    let pair = |at, count, random: &mut Random| {
        Survivors::AllButTwo(at, if random.percent(50) { at + 1 } else { random.below(count) })
    };
    resize(schema, input, random, &drop_lines, &pair)
}

/// The second change may make up for the first.
pub(crate) fn drift_twice(schema: &Schema, input: &Input, random: &mut Random) -> Option<Input> {
    drift(schema, &drift(schema, input, random)?, random)
}

fn drop_lines(row: Option<usize>, col: Option<usize>) -> GridEdit {
    let band = |at: Option<usize>| at.map_or(0..0, |at| at..at + 1);
    GridEdit::Drop(band(row), band(col))
}

/// A few edits of any kind. `None` if they leave the input as it was.
pub(crate) fn variation(schema: &Schema, original: &Input, random: &mut Random) -> Option<Input> {
    const EDIT_COUNTS: [usize; 6] = [1, 1, 2, 3, 5, 10];
    let mut input = original.clone();
    for _ in 0..random.pick(&EDIT_COUNTS) {
        let edit = random.pick(&[drift, drift, drift, drift, lose_one, gain_one]);
        if let Some(edited) = edit(schema, &input, random) {
            input = edited;
        }
    }
    if input == *original { None } else { Some(input) }
}

/// Picks a row or a column, or both of a square grid; or else one of the things that a size counts. `on_size`
/// is told its index, and how many there are.
fn resize(
    schema: &Schema,
    input: &Input,
    random: &mut Random,
    on_grid: &dyn Fn(Option<usize>, Option<usize>) -> GridEdit,
    on_size: &dyn Fn(usize, usize, &mut Random) -> Survivors,
) -> Option<Input> {
    let mut vars: Vec<_> = schema.ids().filter(|&var| schema[var].as_grid().is_some()).collect();
    for var in schema.element_counts() {
        if schema[var].role.is_some() && schema[var].alphabet.span().len() > 1 {
            vars.push(var);
        }
    }
    let (place, value) = any_place(schema, input, &vars, random)?;
    let edit = if let Value::Grid(grid) = value {
        let row = Some(random.below(grid.rows));
        let col = Some(random.below(grid.cols));
        let axis = random.pick(&Axis::BOTH);
        let edit = if schema[place.var].as_grid()?.shape.square {
            on_grid(row, col)
        } else if axis == Axis::Rows {
            on_grid(row, None)
        } else {
            on_grid(None, col)
        };
        Edit::Grid(place, edit)
    } else {
        match usize::try_from(value.as_scalar()?).ok()? {
            0 => Edit::Set(place, 1),
            count @ 1..=Input::MOST_VALUES => Edit::Keep {
                size: place,
                survivors: on_size(random.below(count), count, random),
                renumbers: random.percent(50),
            },
            _ => return None,
        }
    };
    edit.apply(schema, input)
}
