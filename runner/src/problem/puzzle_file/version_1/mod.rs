//! Version 1, which describes grid problems by a shape and a format.

mod keys;
mod layout;
mod shape;

pub(super) use self::keys::GRID_KEYS;
pub(super) use self::layout::{parse, words};
