//! From files on which something failed to one small stored case for each bug.
//!
//! Each file is run again (`sight`). The failures are shrunk a little, and sorted into bugs (`bug`). The best of each
//! bug is shrunk further and stored (`settle`).

mod bug;
mod finding;
mod lead;
mod reproduced;
mod run;
mod settle;
mod sight;
mod task;

pub use self::finding::{Finding, Findings, Triaged};
pub use self::task::Triage;
