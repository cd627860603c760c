//! Which passes run when.

use self::Pass::{OnEachGrid, OnInput};
use super::grid_passes::{self as grid, GridEdits};
use super::steps::SMALL;
use super::value_passes::{self as value, Edits};
use crate::input::{Grid, GridShape, Input, Schema};
use crate::search::edit::Edit;

/// Lists edits of one kind, the boldest first.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    OnInput(for<'a> fn(&'a Schema, &'a Input) -> Edits<'a>),
    OnEachGrid(for<'a> fn(&'a GridShape, &'a Grid) -> GridEdits<'a>),
}

/// Passes whose few inputs are all far smaller than a large one, and so cheap to run in any language.
pub(super) const BIG_CUTS: [Pass; 3] =
    [OnInput(value::windows), OnInput(value::cases), OnEachGrid(grid::windows)];

/// Passes that take a few hundred runs on any input. On a large one, the first of the others would take all the time.
pub(super) const COARSE_PASSES: [Pass; 7] = [
    OnInput(value::wide_bands),
    OnEachGrid(grid::layers),
    OnEachGrid(grid::corners),
    OnEachGrid(grid::round_bands),
    OnEachGrid(grid::wide_blocks),
    OnInput(value::columns),
    OnInput(value::wide_fills),
];

/// Passes that take about as many runs as the input has values, the most promising first.
pub(super) const CHEAP_PASSES: [Pass; 14] = [
    OnInput(value::windows),
    OnInput(value::bands),
    OnEachGrid(grid::layers),
    OnEachGrid(grid::corners),
    OnEachGrid(grid::round_bands),
    OnEachGrid(grid::bands),
    OnEachGrid(grid::blocks),
    OnInput(value::columns),
    OnInput(value::fills),
    OnInput(value::ties),
    OnInput(value::scalars),
    OnEachGrid(grid::cells),
    OnEachGrid(grid::moves),
    OnInput(value::swaps),
];

/// Passes for when the cheap ones are stuck.
pub(super) const COSTLY_PASSES: [Pass; 4] =
    [OnEachGrid(grid::seams), OnInput(compensated), OnEachGrid(grid::pairs), OnInput(value::transfers)];

/// Passes for a promise that no schema knows, which dropping a half or one element mostly breaks.
pub(super) const PASSES_FOR_REFUSALS: [Pass; 2] = [OnInput(value::shifted_bands), OnInput(value::pairs)];

/// Passes that only make an input smaller.
pub(super) const LOSE_ANY: [Pass; 2] = [OnInput(value::bands), OnEachGrid(grid::bands)];

impl Pass {
    pub(super) fn edits<'a>(self, schema: &'a Schema, input: &'a Input) -> Edits<'a> {
        match self {
            OnInput(pass) => pass(schema, input),
            OnEachGrid(pass) => Box::new(schema.grid_places(input).flat_map(move |(place, grid)| {
                let kind = schema[place.var].as_grid().expect("the place is a grid's");
                pass(&kind.shape, grid).map(move |edit| Edit::Grid(place.clone(), edit))
            })),
        }
    }
}

/// Each dropped line or element, together with one changed number that may make up for it.
fn compensated<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    const MOST_NUDGES: usize = SMALL / 2;
    if input.elements() > SMALL {
        return Box::new(std::iter::empty());
    }
    let lines = OnEachGrid(grid::single_lines).edits(schema, input);
    let drops = lines.chain(value::single_elements(schema, input));
    Box::new(drops.flat_map(|drop| {
        let nudges = value::nudges(schema, input).take(MOST_NUDGES);
        nudges.map(move |first| Edit::both(first, drop.clone()))
    }))
}
