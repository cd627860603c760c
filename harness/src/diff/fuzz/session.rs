//! One run of a fuzz target: what libFuzzer's calls come to.

use std::sync::Mutex;

use super::invocation::Invocation;
use super::night::Night;
use super::target::{Checked, Fuzz};
use crate::diff::serve::Parent;
use crate::input::Random;
use crate::worker::os;

/// libFuzzer's own mutation: of the first `len` bytes, to at most `max_len`. It returns their new number.
type NativeMutator = fn(bytes: &mut [u8], len: usize, max_len: usize) -> usize;

pub struct Session {
    target: Box<dyn Fuzz>,
    native: NativeMutator,
    invocation: Invocation,
    night: Option<Mutex<Night>>,
}

fn give_up(cause: &str) -> ! {
    eprintln!("\n{}", cause.trim_end());
    std::process::exit(1)
}

impl Session {
    pub fn new(target: Box<dyn Fuzz>, native: NativeMutator) -> Self {
        Self {
            target,
            native,
            invocation: Invocation::of_this_process(),
            night: Night::of_this_process().map(Mutex::new),
        }
    }

    /// Runs before the first input.
    pub fn start(&self) {
        if let Some(parent) = Parent::of_this_process() {
            self.target.serve(parent);
        }
        if self.invocation.has_defaults() {
            return os::give_signals_a_stack();
        }
        if self.night.is_none()
            && self.invocation.is_search()
            && let Err(cause) = self.target.prepare(self.invocation.corpus())
        {
            give_up(&cause);
        }
        let error = self.invocation.restart(self.target.limits());
        give_up(&format!("cannot start again with the default limits: {error}"))
    }

    /// Whether the bytes may join the corpus. Outside a campaign, a fault aborts, which makes libFuzzer keep them.
    pub fn check(&self, bytes: &[u8]) -> bool {
        let (suite, fault) = match self.target.check(bytes) {
            Checked::Passed => return true,
            Checked::Excluded => return false,
            Checked::Failed(suite, fault) => (suite, fault),
            Checked::Misused(cause) => os::exit_at_once(&cause),
        };
        let Some(night) = &self.night else {
            os::cancel_alarm();
            // A panic would bury the input in a backtrace.
            eprintln!("\n{}\n", self.target.report(suite, &fault, self.invocation.is_search()).trim_end());
            std::process::abort()
        };
        if let Err(error) =
            night.lock().expect("no panic while locked").note(&*self.target, bytes, suite, *fault)
        {
            os::exit_at_once(&error.to_string());
        }
        false
    }

    /// Changes the first `len` bytes, and returns their new number.
    pub fn mutate(&self, bytes: &mut [u8], len: usize, max_len: usize, seed: u32) -> usize {
        let native = |bytes: &mut Vec<u8>, most: usize| {
            let len = bytes.len();
            bytes.resize(len.max(most), 0);
            let len = (self.native)(bytes, len, most);
            bytes.truncate(len);
        };
        let mutant = self.target.mutate(&bytes[..len], &native, &mut Random::new(seed.into()));
        match mutant.and_then(|mutant| copy(&mutant, &mut bytes[..max_len])) {
            Some(len) => len,
            None => (self.native)(bytes, len, max_len),
        }
    }

    /// Fills `out` with something of both, and returns its length, or 0.
    pub fn cross(&self, one: &[u8], other: &[u8], out: &mut [u8], seed: u32) -> usize {
        /// libFuzzer asks for a crossover as often as for a mutation, which is far more often than it pays.
        const ONE_IN: usize = 6;
        let mut random = Random::new(seed.into());
        if random.below(ONE_IN) != 0 {
            return 0;
        }
        self.target.cross(one, other, &mut random).and_then(|crossed| copy(&crossed, out)).unwrap_or(0)
    }
}

/// The number of bytes, if they fit.
fn copy(bytes: &[u8], out: &mut [u8]) -> Option<usize> {
    out.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(bytes.len())
}
