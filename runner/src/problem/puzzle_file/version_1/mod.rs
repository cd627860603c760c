//! Version 1, which describes a grid problem by keys in place of a schema. They are translated into one.

mod keys;
mod layout;
mod translation;
mod values;

pub(super) use self::keys::GRID_KEYS;
pub(super) use self::translation::spec_of;
