//! Whether a schema's constraints can all hold at once.

use std::time::Duration;

use crate::check::{Deadline, Puzzle};
use crate::input::Random;

/// A valid input turns up within microseconds, unless there is none or it is huge.
const PATIENCE: Duration = Duration::from_secs(1);

impl Puzzle<'_> {
    /// Whether the generator or the enumerator soon comes upon an input that obeys the schema.
    pub fn has_input(&self) -> bool {
        self.generates_some() || self.enumerates_some()
    }

    fn generates_some(&self) -> bool {
        const LEAST_TRIES: usize = 5;
        const MOST_TRIES: usize = 500;
        const LONGEST_SIDE: usize = 20;
        let mut random = Random::new(0);
        let deadline = Deadline::default().within(Some(PATIENCE));
        for turn in 0..MOST_TRIES {
            if turn >= LEAST_TRIES && deadline.has_passed() {
                break;
            }
            if self.generate_up_to(1 + turn % LONGEST_SIDE, &mut random).is_some() {
                return true;
            }
        }
        false
    }

    fn enumerates_some(&self) -> bool {
        const MOST_SIZES: usize = 20;
        let deadline = Deadline::default().within(Some(PATIENCE));
        for size in self.schema.enumerable_sizes().take(MOST_SIZES) {
            if deadline.has_passed() {
                break;
            }
            let first = deadline.cut_off(|| self.schema.inputs_of_size(size).next());
            if first.is_some() {
                return true;
            }
        }
        false
    }
}
