//! What's Up With Gravity.

mod dijkstra;
mod faulty_search;
mod mistakes;
mod puzzle;
mod replay;
mod styles;
mod tiles;

pub(super) use self::puzzle::PUZZLE;
