//! Notices a call that runs away. Nothing can stop it but the end of its process.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::os;
use super::wire::wired;
use crate::check::{Failure, Verdict};
use crate::history::{Actor, Call, Watch};

const TICK: Duration = Duration::from_millis(4);

/// An oracle is slow by design, so it gets at least this, however hasty a run is.
const ORACLE_TIME: Duration = Duration::from_secs(3);
const ORACLE_MICROS_PER_BYTE: u32 = 50;
const ORACLE_MEGABYTES: usize = 4096;

/// What one call may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub time: Duration,
    /// On top of what the process had before.
    pub megabytes: usize,
}

wired! { struct Allowance { time, megabytes } }

impl Allowance {
    /// For working out what is right on that many bytes, where solvers have this allowance.
    pub(crate) fn of_oracle(self, bytes: usize) -> Self {
        let for_bytes = Duration::from_micros(bytes as u64) * ORACLE_MICROS_PER_BYTE;
        Self { time: self.time.max(ORACLE_TIME + for_bytes), megabytes: self.megabytes.max(ORACLE_MEGABYTES) }
    }
}

/// A call beyond its allowance.
#[derive(Clone, Debug)]
pub struct Overrun {
    pub actor: Actor,
    pub verdict: Verdict,
    /// What follows the actor's name in a sentence.
    pub deed: String,
}

wired! { struct Overrun { actor, verdict, deed } }

impl Overrun {
    /// The failure of the actor with that name.
    pub(crate) fn failure(&self, name: &str) -> Failure {
        Failure::new(self.verdict, format!("{name} {}", self.deed))
    }
}

/// What the process has used up to a moment.
#[derive(Clone, Copy)]
struct Consumption {
    at: Instant,
    processor: Duration,
    megabytes: usize,
}

impl Consumption {
    fn now() -> Self {
        let megabytes = os::resident_megabytes().unwrap_or(0);
        Self { at: Instant::now(), processor: os::processor_time(), megabytes }
    }

    fn overrun(self, start: Self, actor: Actor, allowance: Allowance) -> Option<Overrun> {
        let Allowance { time, megabytes } = allowance;
        if self.megabytes.saturating_sub(start.megabytes) > megabytes {
            return Some(Overrun {
                actor,
                verdict: Verdict::Memory,
                deed: format!("uses more than {megabytes} MB"),
            });
        }
        // A busy machine does not stretch processor time, but a call that only sleeps uses none.
        let wall = self.at - start.at;
        if wall > time && (self.processor - start.processor > time || wall / 2 > time) {
            return Some(Overrun {
                actor,
                verdict: Verdict::Timeout,
                deed: format!("has not returned after {time:.1?}"),
            });
        }
        None
    }
}

/// A watch with the allowances that hold for its calls.
#[derive(Clone)]
pub(crate) struct Guarded<'a> {
    pub(crate) watch: Arc<Watch<'a>>,
    pub(crate) solver: Allowance,
    pub(crate) oracle: Allowance,
}

/// Does the work on a large stack, while this thread looks at whatever `guarded` holds. `give_up` must end the
/// process, and `on_tick` may.
pub(crate) fn watch_over<T: Send>(
    guarded: &Mutex<Option<Guarded>>,
    on_tick: &dyn Fn(),
    give_up: &dyn Fn(Overrun, &Watch),
    work: impl FnOnce() -> T + Send,
) -> T {
    let (running, ended) = mpsc::channel::<()>();
    let work = || {
        let _until_the_end = running;
        work()
    };
    os::on_large_stack(work, || {
        let mut seen: Option<(Arc<Watch>, Call, Consumption)> = None;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            on_tick();
            // The lock is held to the end, so that work which just finishes cannot reply as well.
            let guarded = guarded.lock().expect("no panic while locked");
            let Some(Guarded { watch, solver, oracle }) = &*guarded else { continue };
            let Some(call) = watch.open_call() else { continue };
            let now = Consumption::now();
            match &seen {
                Some((its_watch, its_call, start)) if Arc::ptr_eq(its_watch, watch) && *its_call == call => {
                    let allowance = if call.actor == Actor::Oracle { oracle } else { solver };
                    if let Some(overrun) = now.overrun(*start, call.actor, *allowance) {
                        give_up(overrun, watch);
                    }
                }
                _ => seen = Some((watch.clone(), call, now)),
            }
        }
    })
}
