//! The names of the first release, which programs written against it still use. Nothing else here does.
//!
//! | Here | Now |
//! |---|---|
//! | [`Shape`], [`Format`] | [`Schema`](crate::input::Schema), which [`Format::to_schema`] makes of the two |
//! | [`Puzzle`], [`Hunt`], [`Selection`], [`Picture`], [`Grid`] | The same names in `check`, `search`, `draw` and `input` |
//! | [`Checker`], [`Judge`], [`Guard`] | `Tester`, `Checker` and `Validator` in [`check`](crate::check) |
//! | [`Rigor`], [`Trouble`] | `RunMode` and `HelperFault` in [`check`](crate::check) |
//! | [`Lineup`] | [`SolverSet`](crate::differential::SolverSet) |

mod format;
mod grid;

mod lineup;
mod lower;
mod puzzle;
mod raise;
mod search;
mod shape;
mod sketch;

pub use self::format::{Batch, Field, Format, Records, Section};
pub use self::grid::Grid;
pub use self::lineup::{Disagreement, Lineup};
pub use self::puzzle::{Picture, Puzzle, svg};
pub use self::search::{Checker, Hunt, Selection};
pub use self::shape::{Cell, Item, List, Param, Place, Quota, Shape, Spot};
pub use self::sketch::Sketch;
pub use crate::builtin::{BUILTINS, Builtin, Margins, SolveError, builtin};
pub use crate::check::{
    Case, Check, Checker as Judge, Culprit, Deadline, Failure, Fault, HelperFault as Trouble, LeftOut,
    Limits, Mistake, Outcome, Route, RunMode as Rigor, Step, Subject, Unusable, Validator as Guard, Verdict,
    is_cut_off, same_words,
};
pub use crate::differential::{Chunk, PLANT_VARIABLE};
pub use crate::input::{Alphabet, Colour, Input, Pos, Random, ReadError, Sizes, Span, Style, Tile};
pub use crate::search::{Effort, Finding, Minimal, Report, Shrunk, Stage, Supply, Test};
