//! Changes to an input, for shrinking and for mutation.

mod grid;
mod input;
mod lone_changes;
mod mapping;
mod test_cases;

pub(crate) use self::grid::GridEdit;
pub(crate) use self::input::{Edit, Survivors};
pub(crate) use self::mapping::Mapping;
