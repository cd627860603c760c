//! From a program's limits to the bounds at which one run is stopped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gridiff_harness::check::{Limits, RunMode};

use super::options::Options;
use crate::language::Runtime;
use crate::process::{Bounds, Ending, Run};

/// Up to this size an input is tiny: any program answers it in about its start-up time.
pub(super) const TINY_BYTES: usize = 1 << 10;

/// Chooses the bounds of each run of one program, and learns from its runs how fast it is.
pub(super) struct BoundsPolicy {
    time_limit: Duration,
    /// A run goes on beyond the limit, until it is too slow for any machine.
    time: Duration,
    resident_bytes: u64,
    stack_bytes: u64,
    output_bytes: usize,
    is_trusted: bool,
    /// The microseconds of the slowest run on a tiny input; 0 before the first.
    slowest_tiny: AtomicU64,
}

impl BoundsPolicy {
    pub(super) fn new(options: &Options, runtime: &Runtime, is_sanitized: bool) -> Self {
        let Limits { time, memory_mb } = options.limits_for(runtime);
        let memory = memory_mb << 20;
        Self {
            time_limit: if is_sanitized { 2 * time } else { time },
            time: if is_sanitized { 2 * time } else { options.certain_time(runtime) },
            resident_bytes: match is_sanitized || runtime.is_served_in_process {
                // Much of what such a process holds is not the program's.
                true => 3 * memory + (256 << 20),
                // The margin lets an endless recursion overflow its stack first.
                false => memory * 5 / 4 + (32 << 20),
            },
            stack_bytes: memory,
            output_bytes: options.output_bytes,
            is_trusted: options.is_trusted,
            slowest_tiny: AtomicU64::new(0),
        }
    }

    pub(super) fn bounds(&self, input_bytes: usize, mode: RunMode) -> Bounds {
        let slowest = Duration::from_micros(self.slowest_tiny.load(Relaxed));
        let may_stop_early = input_bytes <= TINY_BYTES && !slowest.is_zero() && !self.is_trusted;
        let (time, sleep) = match mode {
            RunMode::Confirmed => (self.time, 2 * self.time_limit + Duration::from_millis(500)),
            // An endless loop would otherwise cost the whole limit at each step of shrinking.
            RunMode::Quick if may_stop_early => {
                let far_beyond_usual = Duration::from_millis(50) + 5 * slowest;
                (self.time.min(far_beyond_usual), far_beyond_usual)
            }
            // The margin keeps shrinking from an input whose confirming run would end just in time.
            RunMode::Quick => (self.time * 5 / 4, 2 * self.time_limit),
        };
        Bounds {
            time,
            sleep,
            resident_bytes: self.resident_bytes,
            stack_bytes: self.stack_bytes,
            output_bytes: self.output_bytes + 16 * input_bytes,
            grace: if mode == RunMode::Confirmed { Duration::from_millis(500) } else { Duration::ZERO },
        }
    }

    /// Learns how long the program takes on tiny inputs.
    pub(super) fn record(&self, input_bytes: usize, run: &Run) {
        const GUESS: Duration = Duration::from_millis(10);
        let time = match run.ending {
            _ if input_bytes > TINY_BYTES => return,
            Ending::Exited(exit) if exit.status.success() => exit.cpu + run.asleep,
            Ending::Interrupted => return,
            // No run has succeeded yet, and perhaps none will, so start from a guess.
            _ if self.slowest_tiny.load(Relaxed) == 0 => GUESS,
            _ => return,
        };
        self.slowest_tiny.fetch_max((time.as_micros() as u64).max(1), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Allowances;

    const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_mb: 100 };

    #[test]
    fn a_run_is_stopped_where_no_judge_would_accept_it() {
        let time = |options: Options| {
            let policy = BoundsPolicy::new(&options, &Runtime::INTERPRETER, false);
            policy.bounds(0, RunMode::Confirmed).time.as_secs()
        };
        let with = |allowances| Options { allowances, ..Options::new(LIMITS, None) };
        assert_eq!(time(with(Allowances::TimeAndMemory)), 16);
        assert_eq!(time(with(Allowances::Unknown)), 8);
        assert_eq!(time(with(Allowances::None)), 4);
        assert_eq!(time(Options { is_time_guessed: true, ..with(Allowances::None) }), 10);
        assert_eq!(
            time(Options { time_limit: Some(Duration::from_secs(1)), ..with(Allowances::Unknown) }),
            2
        );
    }

    #[test]
    fn only_a_quick_run_of_an_untrusted_program_on_a_tiny_input_is_stopped_early() {
        let is_stopped_early = |is_trusted, input_bytes, mode| {
            let options = Options { is_trusted, ..Options::new(LIMITS, None) };
            let policy = BoundsPolicy::new(&options, &Runtime::NATIVE, false);
            policy.record(
                1,
                &Run { ending: Ending::TooMuchTime, stdout: vec![], stderr: vec![], asleep: Duration::ZERO },
            );
            policy.bounds(input_bytes, mode).time < LIMITS.time
        };
        assert!(is_stopped_early(false, TINY_BYTES, RunMode::Quick));
        assert!(!is_stopped_early(true, TINY_BYTES, RunMode::Quick));
        assert!(!is_stopped_early(false, TINY_BYTES + 1, RunMode::Quick));
        assert!(!is_stopped_early(false, TINY_BYTES, RunMode::Confirmed));
    }
}
