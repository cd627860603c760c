//! Closures that borrow one Rust value, and whose results are compared as values.

mod builder;
mod holds;
mod state;
mod steps;

pub use self::holds::Holds;
pub use self::state::Values;
pub use self::steps::Steps;
