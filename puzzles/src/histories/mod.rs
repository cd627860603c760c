//! Differential testing of the built-in solvers.
//!
//! Fuzzing, the proof and the crosscheck all make histories. A [`SolverSet`] gives one to each of a puzzle's solvers,
//! and holds them against an oracle that is none of them. It is the suite of the puzzle's own `Diff`.
//!
//! ```
//! use gridiff_harness::check::RunMode;
//! use gridiff_harness::history::{Feed, History};
//! use gridiff_puzzles::histories::SolverSet;
//!
//! let history = History::new([Feed::whole("1 2\n1 1\n"), Feed::whole("1 5\n1 2 4 3 1\n").cut_at([7])]);
//! assert!(SolverSet::named("dream", None)?.check(&history, RunMode::Confirmed).is_ok());
//!
//! let failure = SolverSet::named("dream", Some("dream/stale-smell"))?.check(&history, RunMode::Confirmed);
//! assert_eq!(failure.unwrap_err().detail, "at input 2, the reference says -1, but stale-smell says 4");
//! # Ok::<(), String>(())
//! ```

mod contract;
pub(crate) mod crosscheck;
mod describe;
pub(crate) mod layout;
pub(crate) mod plant;
mod show;
mod shrink;
pub(crate) mod solver_set;
mod suite;
mod target;
pub(crate) mod verify;

pub use self::plant::PLANT_VARIABLE;
pub use self::show::route_text;
pub use self::solver_set::SolverSet;
pub use self::target::{Bytes, Target};
pub use self::verify::Chunk;
