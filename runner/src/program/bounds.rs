//! From a program's limits to the bounds at which one run is stopped.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridiff_harness::check::{Limits, RunMode};

use super::options::Options;
use crate::language::Runtime;
use crate::process::{Ending, Run, RunBounds};

/// Up to this size an input is tiny: any program answers it in about its start-up time.
pub(super) const TINY_BYTES: usize = 1 << 10;

/// A limit with a margin: so many percent of it, and then some more.
struct Margin<T> {
    percent: u32,
    plus: T,
}

/// Of the time limit, for a build with sanitizers.
const SANITIZED_TIME: Margin<Duration> = Margin { percent: 200, plus: Duration::ZERO };
/// Of a confirming run's time. It keeps shrinking from an input whose confirming run would end just in time.
const QUICK_TIME: Margin<Duration> = Margin { percent: 125, plus: Duration::ZERO };
/// Of the time limit.
const QUICK_SLEEP: Margin<Duration> = Margin { percent: 200, plus: Duration::ZERO };
/// Of the time limit.
const CONFIRMING_SLEEP: Margin<Duration> = Margin { percent: 200, plus: Duration::from_millis(500) };
/// Of the slowest run on a tiny input. An endless loop would otherwise cost the whole limit at each step of shrinking.
const FAR_BEYOND_USUAL: Margin<Duration> = Margin { percent: 500, plus: Duration::from_millis(50) };
/// Of the memory limit, in bytes. It lets an endless recursion overflow its stack first.
const OWN_MEMORY: Margin<u64> = Margin { percent: 125, plus: 32 << 20 };
/// The same for a process with sanitizers or a virtual machine, much of which is not the program's.
const SHARED_MEMORY: Margin<u64> = Margin { percent: 300, plus: 256 << 20 };

/// How much more output each byte of the input allows.
const OUTPUT_PER_INPUT_BYTE: usize = 16;
/// Ctrl-C lets a confirming run go on until it is this old.
const CONFIRMING_GRACE: Duration = Duration::from_millis(500);
/// Stands for the time on a tiny input while no run has succeeded, since perhaps none will.
const GUESSED_TINY_TIME: Duration = Duration::from_millis(10);

impl Margin<Duration> {
    fn around(&self, time: Duration) -> Duration {
        time * self.percent / 100 + self.plus
    }
}

impl Margin<u64> {
    fn around(&self, bytes: u64) -> u64 {
        bytes.saturating_mul(self.percent.into()) / 100 + self.plus
    }
}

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
        let shares_memory = is_sanitized || runtime.is_served_in_process;
        let memory_margin = if shares_memory { SHARED_MEMORY } else { OWN_MEMORY };
        Self {
            time_limit: if is_sanitized { SANITIZED_TIME.around(time) } else { time },
            time: if is_sanitized { SANITIZED_TIME.around(time) } else { options.certain_time(runtime) },
            resident_bytes: memory_margin.around(memory),
            stack_bytes: memory,
            output_bytes: options.output_bytes,
            is_trusted: options.build.is_trusted,
            slowest_tiny: AtomicU64::new(0),
        }
    }

    pub(super) fn bounds(&self, input_bytes: usize, mode: RunMode) -> RunBounds {
        let confirming = RunBounds {
            time: self.time,
            sleep: CONFIRMING_SLEEP.around(self.time_limit),
            resident_bytes: self.resident_bytes,
            stack_bytes: self.stack_bytes,
            output_bytes: self.output_bytes + OUTPUT_PER_INPUT_BYTE * input_bytes,
            grace: CONFIRMING_GRACE,
        };
        if mode == RunMode::Confirmed {
            return confirming;
        }
        let quick = RunBounds { grace: Duration::ZERO, ..confirming };
        let slowest = self.slowest_tiny();
        let knows_usual_time = input_bytes <= TINY_BYTES && slowest > Duration::ZERO;
        let may_stop_early = knows_usual_time && !self.is_trusted;
        if may_stop_early {
            let far_beyond_usual = FAR_BEYOND_USUAL.around(slowest);
            RunBounds { time: self.time.min(far_beyond_usual), sleep: far_beyond_usual, ..quick }
        } else {
            RunBounds {
                time: QUICK_TIME.around(self.time),
                sleep: QUICK_SLEEP.around(self.time_limit),
                ..quick
            }
        }
    }

    fn slowest_tiny(&self) -> Duration {
        Duration::from_micros(self.slowest_tiny.load(Relaxed))
    }

    /// Learns how long the program takes on tiny inputs.
    pub(super) fn record(&self, input_bytes: usize, run: &Run) {
        if input_bytes > TINY_BYTES {
            return;
        }
        let time = match run.ending {
            Ending::Exited(exit) if exit.status.success() => exit.cpu + run.asleep,
            Ending::Interrupted => return,
            _ if self.slowest_tiny().is_zero() => GUESSED_TINY_TIME,
            _ => return,
        };
        self.slowest_tiny.fetch_max((time.as_micros() as u64).max(1), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use gridiff_reader::Allowances;

    use super::*;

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
            let mut options = Options::new(LIMITS, None);
            options.build.is_trusted = is_trusted;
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
