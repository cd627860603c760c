//! Whether two faults of one hunt are one report.

use crate::check::mistake::NO_ROUTE;
use crate::check::order::Order;
use crate::check::{Failure, Fault, Mistake, Verdict};
use crate::input::{Grid, Input};

/// A known mistake, in a program that tries its moves in one order.
#[derive(Clone, Copy)]
pub(super) struct Model {
    pub(super) mistake: &'static Mistake,
    pub(super) order: Order,
}

impl Model {
    pub(super) fn answer(self, grid: &Grid) -> i64 {
        (self.mistake.model)(grid, self.order)
    }
}

pub(super) fn grid_of(fault: &Fault) -> Option<&Grid> {
    fault.case.input.as_ref()?.only_grid()
}

pub(super) fn size_of(fault: &Fault) -> Option<usize> {
    fault.case.input.as_ref().map(Input::size)
}

/// Whether the fault's input is known, and is larger than that.
pub(super) fn is_larger_than(fault: &Fault, size: usize) -> bool {
    size_of(fault).is_some_and(|own| own > size)
}

/// One bug tends to err in one direction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bias {
    /// It finds routes that are not there.
    TooHopeful,
    /// It misses some that are.
    TooWary,
}

impl Bias {
    /// `None` unless the fault is a wrong number.
    fn of(fault: &Fault) -> Option<Self> {
        if fault.failure.verdict != Verdict::WrongAnswer {
            return None;
        }
        let got = route_length(&fault.failure.printed)?;
        let expected = route_length(fault.expected.as_ref()?)?;
        Some(if got < expected { Self::TooHopeful } else { Self::TooWary })
    }
}

/// The right output, if that is known and is one number.
pub(super) fn expected_number(fault: &Fault) -> Option<i64> {
    fault.expected.as_ref()?.parse().ok()
}

fn route_length(output: &str) -> Option<i64> {
    match output.trim().parse().ok()? {
        NO_ROUTE => Some(i64::MAX),
        length => Some(length),
    }
}

/// What two faults of one bug tend to share.
#[derive(Clone)]
pub(super) struct Symptom {
    /// Only its verdict and its signature.
    failure: Failure,
    is_on_one_cell: bool,
    bias: Option<Bias>,
}

impl Symptom {
    pub(super) fn of(fault: &Fault) -> Self {
        Self {
            is_on_one_cell: size_of(fault) == Some(1),
            bias: Bias::of(fault),
            ..Self::of_failure(&fault.failure)
        }
    }

    /// For a failure that names its cause, as a sanitizer's does, so that the input adds nothing.
    pub(super) fn of_failure(failure: &Failure) -> Self {
        let failure = Failure::new(failure.verdict, "").signed(failure.signature.clone());
        Self { failure, is_on_one_cell: false, bias: None }
    }

    /// The one rule for "is it one report". It is stricter than [`Failure::may_shrink_to`].
    pub(super) fn is_one_report_with(&self, other: &Self) -> bool {
        self.failure.may_shrink_to(&other.failure)
            && self.is_on_one_cell == other.is_on_one_cell
            && self.bias == other.bias
    }
}
