//! The edits of a whole input. Each ends with a repair, so none needs to know the constraints.

use std::borrow::Cow;
use std::ops::Range;

use super::grid::GridEdit;
use crate::input::expr::VarId;
use crate::input::keep::Kept;
use crate::input::place::Place;
use crate::input::value::Value;
use crate::input::variable::Role;
use crate::input::{Input, Schema};

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Grid(Place, GridEdit),
    /// Keeps some of the things that a size counts.
    Keep {
        size: Place,
        survivors: Survivors,
        renumbers: bool,
    },
    Set(Place, i64),
    /// Gives the field its simplest value in these records.
    Fill {
        list: Place,
        field: VarId,
        band: Range<usize>,
    },
    /// Swaps two records of a list.
    Swap(Place, usize, usize),
    /// Changes every value of these variables.
    Map(Vec<VarId>, Mapping),
    Both(Box<(Edit, Edit)>),
}

#[derive(Clone, Debug)]
pub(crate) enum Survivors {
    AllBut(Range<usize>),
    Only(Range<usize>),
    /// All, and this one twice.
    WithTwin(usize),
    /// Those that some index names.
    Named,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mapping {
    Replace {
        from: i64,
        to: i64,
    },
    /// To the simplest numbers that are in the same order.
    Rank,
    /// Shifts them until the least is the simplest.
    ToOrigin,
    Divide(i64),
    Lower(i64),
    /// Takes this much out of each wider gap between one value and the next higher.
    CloseGaps(i64),
}

impl Schema {
    /// The variables that count elements, records or vertices, but no lines of a grid.
    pub(crate) fn element_counts(&self) -> impl Iterator<Item = VarId> + Send {
        self.ids().filter(|&var| match self[var].role {
            Some(Role::Layers | Role::Rows | Role::Cols) => false,
            role => role.is_some() || self.has_indices(var),
        })
    }

    pub(crate) fn has_indices(&self, size: VarId) -> bool {
        self.variables.iter().any(|variable| variable.indexes == Some(size))
    }
}

impl Edit {
    /// The edited input, made valid again.
    pub(crate) fn apply(&self, schema: &Schema, input: &Input) -> Option<Input> {
        let mut edited = input.clone();
        self.change(schema, &mut edited)?;
        schema.repair(edited)
    }

    fn change(&self, schema: &Schema, input: &mut Input) -> Option<()> {
        match self {
            Self::Grid(place, edit) => edit_grid(schema, input, place, edit)?,
            Self::Keep { size, survivors, renumbers } => {
                let kept = Kept::new(survivors.indices(schema, input, size)?);
                schema.keep(input, size, &if *renumbers { kept } else { kept.without_renumbering() })?
            }
            Self::Set(place, value) => *place.value_mut(schema, input)? = Value::Scalar(*value),
            Self::Fill { list, field, band } => {
                let records = list.value_mut(schema, input)?.records_mut().skip(band.start).take(band.len());
                records.for_each(|record| record[schema[*field].slot] = Value::Absent);
            }
            &Self::Swap(ref list, one, other) => {
                let mut records = list.value_mut(schema, input)?.records_mut();
                records
                    .nth(one.min(other))?
                    .swap_with_slice(records.nth(one.abs_diff(other).checked_sub(1)?)?);
            }
            Self::Map(vars, mapping) => mapping.change(schema, input, vars)?,
            Self::Both(edits) => {
                edits.0.change(schema, input).and_then(|()| edits.1.change(schema, input))?
            }
        }
        Some(())
    }
}

/// Other grids and arrays of the same size lose the same lines, and positions stay on their cells.
fn edit_grid(schema: &Schema, input: &mut Input, place: &Place, edit: &GridEdit) -> Option<()> {
    let (kind, Value::Grid(grid)) =
        (schema[place.var].as_grid()?, std::mem::take(place.value_mut(schema, input)?))
    else {
        return None;
    };
    let (lines, extent) = (edit.lines(&grid), grid.extent());
    let edited = edit
        .change(&kind.shape, Cow::Owned(*grid))
        .filter(|grid| kind.shape.allows_size(grid.rows, grid.cols))?;
    for (axis, lines) in lines.into_iter().flatten().enumerate() {
        let is_moved =
            !lines.iter().copied().eq(0..extent[axis]) && !kind.extent[..axis].contains(&kind.extent[axis]);
        if let Some((size, 0)) = kind.extent[axis].as_shifted().filter(|_| is_moved) {
            schema.keep(input, &place.of(schema, size), &Kept::new(lines))?;
        }
    }
    schema.put_grid(input, place, edited)
}

impl Survivors {
    fn indices(&self, schema: &Schema, input: &Input, size: &Place) -> Option<Vec<usize>> {
        let count = usize::try_from(size.value(schema, input)?.as_scalar()?).ok()?;
        Some(match self {
            Self::AllBut(band) => (0..band.start.min(count)).chain(band.end..count).collect(),
            Self::Only(band) => (band.start..band.end.min(count)).collect(),
            &Self::WithTwin(twin) => (0..count.min(twin + 1)).chain(twin..count).collect(),
            Self::Named => {
                let indices = schema.ids().filter(|&var| schema[var].indexes == Some(size.var));
                let places = indices.flat_map(|var| schema.places(input, var));
                let own = places.filter(|(place, _)| place.of(schema, size.var) == *size);
                let named = own.filter_map(|(place, value)| {
                    usize::try_from(value.as_scalar()? - schema[place.var].base()).ok()
                });
                let mut named: Vec<_> = named.filter(|&index| index < count).collect();
                named.sort_unstable();
                named.dedup();
                named
            }
        })
    }
}

impl Mapping {
    fn change(self, schema: &Schema, input: &mut Input, vars: &[VarId]) -> Option<()> {
        let mut used = Vec::new();
        vars.iter()
            .for_each(|&var| schema.change_all(input, var, &mut |value| used.extend(value.as_scalar())));
        used.sort_unstable();
        used.dedup();
        let (least, origin) = (*used.first()?, vars.iter().map(|&var| schema[var].alphabet.plain()).min()?);
        let above_gaps: Vec<_> = match self {
            Self::CloseGaps(step) => used
                .windows(2)
                .filter(|pair| pair[1].saturating_sub(pair[0]) > step)
                .map(|pair| pair[1])
                .collect(),
            _ => vec![],
        };
        let map = |value: i64| match self {
            Self::Replace { from, to } if value == from => to,
            Self::Replace { .. } => value,
            Self::Rank => origin.saturating_add(used.partition_point(|&used| used < value) as i64),
            Self::ToOrigin => value.saturating_sub(least).saturating_add(origin),
            Self::Divide(divisor) => value / divisor,
            Self::Lower(step) => value - step * value.signum(),
            Self::CloseGaps(step) => {
                let gaps = above_gaps.partition_point(|&above| above <= value);
                value.saturating_sub(step.saturating_mul(gaps as i64))
            }
        };
        for &var in vars {
            schema.change_all(input, var, &mut |value| {
                if let Value::Scalar(value) = value {
                    *value = map(*value);
                }
            });
        }
        Some(())
    }
}
