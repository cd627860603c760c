//! Lines of words, as a whole program reads them.

mod blocks;
mod codec;
mod grid;
mod line;
mod state;
mod write;

pub(super) use self::codec::JudgeLines;
pub use self::write::write_rows;
