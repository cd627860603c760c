//! What the program of a user's `Diff` can be asked, beyond what any worker can.

use std::path::PathBuf;

pub use super::cases::CaseInputs;
use super::search::{Job, Searched};
use crate::worker::questions;

questions! {
    /// Runs a test or a proof. A traced one announces each call with its input, so that an abort loses none.
    Search { job: Job, is_traced: bool } -> Searched;

    /// Their folder, and their `.in` files.
    ListCases {} -> (PathBuf, Vec<PathBuf>);

    /// The file may be any that is written like a case's.
    ReadCase { path: PathBuf } -> CaseInputs;

    /// What its `.snap` file is to hold. It fails unless the reference gives the stored answer.
    SnapshotCase { path: PathBuf } -> String;

    /// Gives the `.in` file.
    SaveCase { name: String, case: CaseInputs } -> PathBuf;
}
