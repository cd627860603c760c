//! Closures that take a schema's values as their arguments, and whose results are a judge's output.

mod answer;
mod builder;
mod check;
mod hunt;
mod output;
mod solve;
mod state;

pub use self::answer::Answer;
pub use self::solve::Solve;
pub use self::state::Closures;
