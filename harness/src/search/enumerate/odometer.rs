//! Every sequence of choices, where each choice may depend on those before it.
//!
//! The caller builds its result from the start for each reading. The odometer repeats the choices so far, and
//! adds a wheel for each new one.

use crate::input::expr::VarId;
use crate::input::value::Value;

pub(super) type Choices = Box<dyn Iterator<Item = Value> + Send>;

pub(super) struct Wheel {
    pub(super) var: VarId,
    present: Value,
    later: Choices,
}

#[derive(Default)]
pub(super) struct Odometer {
    pub(super) wheels: Vec<Wheel>,
    /// The wheels that the present reading has used.
    used: usize,
}

impl Odometer {
    /// `None` if there is nothing to choose from.
    pub(super) fn choose(&mut self, var: VarId, choices: impl FnOnce() -> Choices) -> Option<Value> {
        if self.used == self.wheels.len() {
            let mut later = choices();
            self.wheels.push(Wheel { var, present: later.next()?, later });
        }
        self.used += 1;
        Some(self.wheels[self.used - 1].present.clone())
    }

    /// Skips what is left on the last wheel.
    pub(super) fn exhaust_last(&mut self) {
        self.wheels.truncate(self.used.saturating_sub(1));
    }

    /// Moves on to the next reading; `false` after the last.
    pub(super) fn turn(&mut self) -> bool {
        self.used = 0;
        while let Some(wheel) = self.wheels.last_mut() {
            if let Some(next) = wheel.later.next() {
                wheel.present = next;
                return true;
            }
            self.wheels.pop();
        }
        false
    }
}
