//! What the reader knows of the input so far.

use crate::input::codec::contract::Sizes;
use crate::input::codec::error::{Location, ReadError};
use crate::input::expr::VarId;
use crate::input::schema::Schema;
use crate::input::scope::Scope;
use crate::input::validate::Violation;
use crate::input::value::Input;

pub(super) struct Reading<'s> {
    pub(super) scope: Scope<'s>,
    pub(super) sizes: Sizes,
    /// Whether a grid is larger than the statement allows.
    pub(super) is_oversized: bool,
    /// By variable, where each of its values stands. Some rules can only be checked once all is read.
    locations: Vec<Vec<[u32; 2]>>,
    values: usize,
}

impl<'s> Reading<'s> {
    pub(super) fn new(schema: &'s Schema, sizes: Sizes) -> Self {
        let locations = vec![vec![]; schema.variables.len()];
        Self { scope: Scope::new(schema), sizes, is_oversized: false, locations, values: 0 }
    }

    /// Notes that the variable has that many more values there, unless the input would get too large.
    pub(super) fn note(&mut self, var: VarId, values: usize, location: Location) -> Result<(), ReadError> {
        self.locations[var].push([location.0 as u32, location.1 as u32]);
        // Sizes do not count against the largest grid.
        if self.scope.schema[var].role.is_none() {
            self.values = self.values.saturating_add(values);
        }
        if self.sizes == Sizes::Judge && self.values > Input::MOST_VALUES + Input::MOST_VALUES / 4 {
            return Err(ReadError::new(
                location,
                format!("an input may have at most {} values", Input::MOST_VALUES),
            ));
        }
        Ok(())
    }

    pub(super) fn locate(&self, violation: Violation) -> ReadError {
        let locations = &self.locations[violation.var];
        let [line, column] =
            locations.get(violation.occurrence).or(locations.last()).copied().unwrap_or([1, 1]);
        let (cause, origin) = violation.explain(self.scope.schema);
        ReadError::new((line as usize, column as usize), cause).citing(origin)
    }
}
