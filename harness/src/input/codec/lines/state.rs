//! What the reader knows of the input so far.

use crate::input::codec::contract::Sizes;
use crate::input::codec::error::{Location, ReadError};
use crate::input::expr::VarId;
use crate::input::schema::Schema;
use crate::input::scope::Scope;
use crate::input::validate::Violation;
use crate::input::value::Input;

pub(super) struct ReadState<'s> {
    pub(super) scope: Scope<'s>,
    pub(super) sizes: Sizes,
    /// Whether a grid is larger than the statement allows.
    pub(super) is_oversized: bool,
    /// By variable, where each of its values stands. Some rules can only be checked once all is read.
    locations: Vec<Vec<PackedLocation>>,
    values: usize,
}

/// There is one for each value, so it is half the size of a [`Location`].
#[derive(Clone, Copy)]
struct PackedLocation {
    line: u32,
    column: u32,
}

impl<'s> ReadState<'s> {
    pub(super) fn new(schema: &'s Schema, sizes: Sizes) -> Self {
        let locations = vec![vec![]; schema.variables.len()];
        Self { scope: Scope::new(schema), sizes, is_oversized: false, locations, values: 0 }
    }

    /// Notes that the variable has that many more values there, unless the input would get too large.
    pub(super) fn note(&mut self, var: VarId, values: usize, location: Location) -> Result<(), ReadError> {
        let (line, column) = location;
        self.locations[var].push(PackedLocation { line: line as u32, column: column as u32 });
        // Sizes do not count against the largest grid.
        if self.scope.schema[var].role.is_none() {
            self.values = self.values.saturating_add(values);
        }
        if self.sizes == Sizes::Judge && self.values > Input::MOST_VALUES_WITH_SLACK {
            return Err(ReadError::new(
                location,
                format!("an input may have at most {} values", Input::MOST_VALUES),
            ));
        }
        Ok(())
    }

    pub(super) fn locate(&self, violation: Violation) -> ReadError {
        let locations = &self.locations[violation.var];
        let location = match locations.get(violation.occurrence).or(locations.last()) {
            Some(packed) => (packed.line as usize, packed.column as usize),
            None => (1, 1),
        };
        let (cause, origin) = violation.explain(self.scope.schema);
        ReadError::new(location, cause).citing(origin)
    }
}
