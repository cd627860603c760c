//! The hunt for a fault in a stranger's program: search in stages, confirm, shrink, diagnose.

mod confirm;
mod diagnose;
mod feedback;
mod hint;
mod hunter;
mod kin;
mod lanes;
mod novelty;
mod patience;
mod plan;
mod pursue;
mod report;
mod run;
mod sanitizers;
mod schedule;
mod search;
mod shares;
mod slowness;
mod stage;
mod supply;
mod suspects;
mod symptom;
mod tables;

pub use self::plan::{DoubtWeight, Hunt};
pub use self::report::{Finding, Report};
pub use self::stage::Stage;
pub use self::supply::{Supplied, Supply};
