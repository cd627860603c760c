//! The one question that runs solvers in the process that is asked.

use std::ops::Range;

use super::messages::questions;
use super::watchdog::Allowance;
use crate::check::RunMode;
use crate::history::{History, Judgement};

questions! {
    Run { history: History, solvers: Range<usize>, mode: RunMode, solver: Allowance, oracle: Allowance } -> Judgement;
}
