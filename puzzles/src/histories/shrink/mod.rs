//! Shrinks a history of grids: drops inputs, and then shrinks each that is left.
//!
//! A valid grid in one chunk goes to the grid shrinker. Any other text is edited line by line.

mod shrinker;
mod stages;
mod text;
