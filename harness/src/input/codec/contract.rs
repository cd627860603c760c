//! What a codec for text does.

use std::io::Read;

use super::error::ReadError;
use crate::input::layout::Block;
use crate::input::schema::Schema;
use crate::input::value::Input;

/// How many times the judge's cell count [`Sizes::Oversized`] allows.
pub const OVERSIZE: usize = 100;

/// Which grid sizes a reader accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// Those of the statement.
    Judge,
    /// Also larger ones, up to 100 times the cells of the judge's largest.
    Oversized,
}

pub(crate) trait Codec {
    fn write(&self, schema: &Schema, input: &Input) -> String;

    /// Forgives all that cannot change the input's meaning. For anything else it gives the place and the cause.
    fn read(&self, schema: &Schema, source: &mut dyn Read, sizes: Sizes) -> Result<Input, ReadError>;

    /// Fails if the blocks have no form in it.
    fn check_layout(&self, layout: &[Block]) -> Result<(), String>;

    /// Whether its text shows where an array ends, so that no length need be stated and any array may be empty.
    fn shows_lengths(&self) -> bool;

    fn allows_in_symbol(&self, letter: char) -> bool;
}
