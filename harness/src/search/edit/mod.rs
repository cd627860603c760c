//! Changes to an input, for shrinking and for mutation.

mod grid;
mod input;

pub(crate) use self::grid::GridEdit;
pub(crate) use self::input::{Edit, Mapping, Survivors};
