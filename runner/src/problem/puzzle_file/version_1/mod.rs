//! Version 1, which describes a grid problem by keys in place of a schema. They are translated into one.

mod blocks;
mod cells;
mod keys;
mod layout;
mod lists;
mod sizes;
mod translation;
mod values;

pub(super) use self::blocks::spec_of;
pub(super) use self::keys::GRID_KEYS;
