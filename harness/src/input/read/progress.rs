//! What the reader knows of the input so far.

use super::error::ReadError;
use crate::input::expr::VarId;
use crate::input::schema::Schema;
use crate::input::scope::Scope;
use crate::input::validate::Violation;
use crate::input::value::Input;

/// How many times the judge's cell count [`Sizes::Oversized`] allows.
pub(crate) const OVERSIZE: usize = 100;

/// Which grid sizes the reader accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// Those of the statement.
    Judge,
    /// Also larger ones, up to 100 times the cells of the judge's largest.
    Oversized,
}

/// A line and a column.
pub(super) type Location = (usize, usize);

pub(super) struct Progress<'s> {
    pub(super) scope: Scope<'s>,
    pub(super) sizes: Sizes,
    /// Whether a grid is larger than the statement allows.
    pub(super) is_oversized: bool,
    /// The last stated number of points, and where it stands.
    pub(super) point_count: Option<(Location, i64)>,
    /// By variable, where each of its values stands. Some rules can only be checked once all is read.
    locations: Vec<Vec<[u32; 2]>>,
    values: usize,
}

pub(super) fn error_at((line, column): Location, cause: impl Into<String>) -> ReadError {
    ReadError { line, column, cause: cause.into() }
}

impl<'s> Progress<'s> {
    pub(super) fn new(schema: &'s Schema, sizes: Sizes) -> Self {
        let locations = vec![vec![]; schema.variables.len()];
        Self {
            scope: Scope::new(schema),
            sizes,
            is_oversized: false,
            point_count: None,
            locations,
            values: 0,
        }
    }

    /// Notes that the variable has that many more values there, unless the input would get too large.
    pub(super) fn note(&mut self, var: VarId, values: usize, location: Location) -> Result<(), ReadError> {
        self.locations[var].push([location.0 as u32, location.1 as u32]);
        // Sizes do not count against the largest grid.
        self.values =
            self.values.saturating_add(if self.scope.schema[var].role.is_some() { 0 } else { values });
        if self.sizes == Sizes::Judge && self.values > Input::MOST_VALUES + Input::MOST_VALUES / 4 {
            return Err(error_at(
                location,
                format!("an input may have at most {} values", Input::MOST_VALUES),
            ));
        }
        Ok(())
    }

    pub(super) fn locate(&self, Violation { var, occurrence, cause }: Violation) -> ReadError {
        let locations = &self.locations[var];
        let [line, column] = locations.get(occurrence).or(locations.last()).copied().unwrap_or([1, 1]);
        error_at((line as usize, column as usize), cause)
    }
}
