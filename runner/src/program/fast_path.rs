//! Which shortcuts a program's runs still take.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

/// After this many servers or persistent forks in a row have not outlived a run, no further one is started.
const MOST_LOSSES: u32 = 3;

pub(super) struct FastPath {
    /// Without it, every run gets a fresh process.
    pub(super) served: Shortcut,
    /// Without it, every served run gets a new fork or class loader.
    pub(super) persistent: Shortcut,
    persistent_runs: AtomicU64,
}

impl FastPath {
    pub(super) fn new(has_server: bool) -> Self {
        Self {
            served: Shortcut::new(has_server),
            persistent: Shortcut::new(has_server),
            persistent_runs: 0.into(),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.served.is_open()
    }

    /// Counts a run in persistent mode, and returns its number, from 1.
    pub(super) fn count_persistent_run(&self) -> u64 {
        self.persistent_runs.fetch_add(1, Relaxed) + 1
    }

    /// For when a fresh process did not repeat a result. Turns off the persistent mode or, if that was not used,
    /// the server. Returns whether either may be to blame.
    pub(super) fn give_up(&self) -> bool {
        self.persistent.close();
        let has_persisted = self.persistent.take_blame();
        if has_persisted {
            return true;
        }
        let was_open = self.served.is_open();
        self.served.close();
        let was_used = self.served.take_blame();
        was_used || was_open
    }
}

/// Once closed, it stays closed.
pub(super) struct Shortcut {
    is_open: AtomicBool,
    /// Whether it has given a result since it was last blamed.
    was_used: AtomicBool,
    losses_in_a_row: AtomicU32,
}

impl Shortcut {
    fn new(is_open: bool) -> Self {
        Self { is_open: is_open.into(), was_used: false.into(), losses_in_a_row: 0.into() }
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    pub(super) fn close(&self) {
        self.is_open.store(false, Relaxed);
    }

    /// It has given a result.
    pub(super) fn record_use(&self) {
        self.was_used.store(true, Relaxed);
    }

    /// What made a run is fit for another.
    pub(super) fn record_survival(&self) {
        self.losses_in_a_row.store(0, Relaxed);
    }

    /// What made a run has not outlived it.
    pub(super) fn record_loss(&self) {
        let losses = self.losses_in_a_row.fetch_add(1, Relaxed) + 1;
        if losses >= MOST_LOSSES {
            self.close();
        }
    }

    /// Returns whether it was used, and forgets that.
    fn take_blame(&self) -> bool {
        self.was_used.swap(false, Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::FastPath;

    #[test]
    fn it_closes_after_three_lost_servers_in_a_row_and_is_blamed_once() {
        let path = FastPath::new(true);
        path.served.record_loss();
        path.served.record_loss();
        path.served.record_use();
        path.served.record_survival();
        path.served.record_loss();
        path.served.record_loss();
        assert!(path.is_open());

        path.served.record_loss();
        assert!(!path.is_open());
        assert!(path.give_up());
        assert!(!path.give_up());
    }

    #[test]
    fn the_persistent_mode_is_given_up_before_the_server() {
        let path = FastPath::new(true);
        path.persistent.record_use();
        assert!(path.give_up());
        assert!(!path.persistent.is_open());
        assert!(path.is_open());

        assert!(path.give_up());
        assert!(!path.is_open());
    }
}
