//! Whether a program's runs still go through a server.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// After this many servers in a row have ended without a reply, no further one is started.
const MOST_LOSSES: u32 = 3;

/// Once closed, the fast path stays closed, and every run gets a fresh process.
pub(super) struct FastPath {
    is_open: AtomicBool,
    /// Whether a server has answered since the last [`give_up`](Self::give_up).
    was_used: AtomicBool,
    losses_in_a_row: AtomicU32,
}

impl FastPath {
    pub(super) fn new(has_server: bool) -> Self {
        Self { is_open: has_server.into(), was_used: false.into(), losses_in_a_row: 0.into() }
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    pub(super) fn close(&self) {
        self.is_open.store(false, Relaxed);
    }

    /// A server's run counts as a result. `has_exited` is false if it was stopped at a bound.
    pub(super) fn record_run(&self, has_exited: bool) {
        self.was_used.store(true, Relaxed);
        if has_exited {
            self.losses_in_a_row.store(0, Relaxed);
        }
    }

    pub(super) fn record_lost_server(&self) {
        if self.losses_in_a_row.fetch_add(1, Relaxed) + 1 >= MOST_LOSSES {
            self.close();
        }
    }

    /// Closes it, and returns whether it may be to blame for a result that a fresh process did not repeat.
    pub(super) fn give_up(&self) -> bool {
        self.is_open.swap(false, Relaxed) | self.was_used.swap(false, Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::FastPath;

    #[test]
    fn it_closes_after_three_lost_servers_in_a_row_and_is_blamed_once() {
        let path = FastPath::new(true);
        let lose = |servers| (0..servers).for_each(|_| path.record_lost_server());
        lose(2);
        path.record_run(true);
        lose(2);
        assert!(path.is_open());
        lose(1);
        assert!(!path.is_open());
        assert!(path.give_up() && !path.give_up());
    }
}
