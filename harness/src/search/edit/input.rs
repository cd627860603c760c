//! The edits of a whole input. Each ends with a repair, so none needs to know the constraints.

use std::ops::Range;

use super::grid::GridEdit;
use super::mapping::Mapping;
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
    Both {
        first: Box<Self>,
        second: Box<Self>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Survivors {
    AllBut(Range<usize>),
    Only(Range<usize>),
    AllButTwo(usize, usize),
    /// All, and a copy of the band before this one.
    WithCopy(Range<usize>, usize),
    /// Those that some index names.
    Named,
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
    pub(crate) fn both(first: Self, second: Self) -> Self {
        Self::Both { first: Box::new(first), second: Box::new(second) }
    }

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
                let mut kept = Kept::new(survivors.indices(schema, input, size)?);
                if !renumbers {
                    kept = kept.without_renumbering();
                }
                schema.keep(input, size, &kept)?;
            }
            Self::Set(place, value) => *place.value_mut(schema, input)? = Value::Scalar(*value),
            Self::Fill { list, field, band } => {
                for record in list.value_mut(schema, input)?.records_mut().skip(band.start).take(band.len()) {
                    record[schema[*field].slot] = Value::Absent;
                }
            }
            &Self::Swap(ref list, one, other) => {
                let mut records = list.value_mut(schema, input)?.records_mut();
                let between = one.abs_diff(other).checked_sub(1)?;
                let earlier = records.nth(one.min(other))?;
                let later = records.nth(between)?;
                earlier.swap_with_slice(later);
            }
            Self::Map(vars, mapping) => mapping.change(schema, input, vars)?,
            Self::Both { first, second } => {
                first.change(schema, input)?;
                second.change(schema, input)?;
            }
        }
        Some(())
    }
}

/// Other grids and arrays of the same size lose the same lines, and positions stay on their cells.
fn edit_grid(schema: &Schema, input: &mut Input, place: &Place, edit: &GridEdit) -> Option<()> {
    let kind = schema[place.var].as_grid()?;
    let Value::Grid(grid) = std::mem::take(place.value_mut(schema, input)?) else { return None };
    let kept_lines = edit.lines(&grid);
    let extent = grid.extent();
    let edited = edit.change(&kind.shape, *grid)?;
    if !kind.shape.allows_size(edited.rows, edited.cols) {
        return None;
    }
    for (axis, lines) in kept_lines.into_iter().flatten().enumerate() {
        let is_unmoved = lines.iter().copied().eq(0..extent[axis]);
        // As the columns of `G[N][N]` do.
        let shares_earlier_size = kind.extent[..axis].contains(&kind.extent[axis]);
        if is_unmoved || shares_earlier_size {
            continue;
        }
        if let Some((size, 0)) = kind.extent[axis].as_shifted() {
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
            &Self::AllButTwo(one, other) => {
                (0..count).filter(|&index| index != one && index != other).collect()
            }
            Self::WithCopy(band, at) => {
                (0..*at).chain(band.start..count.min(band.end)).chain(*at..count).collect()
            }
            Self::Named => named(schema, input, size, count),
        })
    }
}

/// Which of the `count` things of a size some index names, in rising order.
fn named(schema: &Schema, input: &Input, size: &Place, count: usize) -> Vec<usize> {
    let mut named = Vec::new();
    for var in schema.ids().filter(|&var| schema[var].indexes == Some(size.var)) {
        for (place, value) in schema.places(input, var) {
            if place.of(schema, size.var) == *size
                && let Some(value) = value.as_scalar()
                && let Ok(index) = usize::try_from(value - schema[var].base())
                && index < count
            {
                named.push(index);
            }
        }
    }
    named.sort_unstable();
    named.dedup();
    named
}
