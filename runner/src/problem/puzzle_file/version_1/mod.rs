//! Version 1, which describes grid problems by a shape and a format.

mod draft;
mod keys;
mod layout;
mod shape;

pub use self::draft::draft;
pub(super) use self::keys::GRID_KEYS;
pub(super) use self::layout::parse;
