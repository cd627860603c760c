//! Holding a subject against a puzzle.

pub(crate) mod case;
pub(crate) mod cutoff;
pub(crate) mod deadline;
pub(crate) mod expertise;
pub(crate) mod failure;
pub(crate) mod helpers;
pub(crate) mod ledger;
pub(crate) mod mistake;
pub(crate) mod order;
pub(crate) mod puzzle;
pub(crate) mod route;
pub(crate) mod subject;
pub(crate) mod sweep;
pub(crate) mod tester;

pub use self::case::{Case, Check, Culprit, Fault, HelperFault, Unusable};
pub use self::cutoff::{abandonable, is_cut_off};
pub use self::deadline::Deadline;
pub use self::expertise::{Expertise, Routes, SolveGrid, Statement};
pub use self::failure::{Failure, Signature, Verdict};
pub use self::helpers::{Checker, Ruling, Validator, Validity, same_words};
pub use self::ledger::LeftOut;
pub use self::mistake::{Mistake, NEVER_ENDS, NO_ROUTE};
pub use self::order::Order;
pub use self::puzzle::{Limits, Puzzle};
pub use self::route::{Route, Step, strides};
pub use self::subject::{InProcess, Outcome, RunMode, Subject, catch_panic};
pub use self::tester::Tester;
