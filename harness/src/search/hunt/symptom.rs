//! Telling the faults of one hunt apart, where their failures are of the same kind.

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

/// What two faults of one bug tend to share.
#[derive(Clone)]
pub(super) struct Symptom {
    failure: Failure,
    is_on_one_cell: bool,
    /// One bug tends to err in one direction: it finds routes that are not there, or misses some that are.
    is_too_hopeful: Option<bool>,
}

impl Symptom {
    pub(super) fn of(fault: &Fault) -> Self {
        let Failure { verdict, signature, printed, .. } = &fault.failure;
        let length = |text: &str| {
            text.trim().parse::<i64>().ok().map(|answer| if answer == NO_ROUTE { i64::MAX } else { answer })
        };
        let lengths =
            length(printed).zip(length(&fault.expected)).filter(|_| *verdict == Verdict::WrongAnswer);
        Self {
            failure: Failure { signature: signature.clone(), ..Failure::new(*verdict, "") },
            is_on_one_cell: size_of(fault) == Some(1),
            is_too_hopeful: lengths.map(|(got, expected)| got < expected),
        }
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        self.failure.is_same_kind(&other.failure)
            && (self.is_on_one_cell, self.is_too_hopeful) == (other.is_on_one_cell, other.is_too_hopeful)
    }
}
