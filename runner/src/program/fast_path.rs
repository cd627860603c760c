//! Which shortcuts a program's runs still take.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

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

    /// Counts a run in persistent mode. Most leaks show at once, so audits start dense and then thin out.
    pub(super) fn is_audit_due(&self) -> bool {
        let runs = self.persistent_runs.fetch_add(1, Relaxed) + 1;
        runs > 1 && (runs.is_power_of_two() || runs.is_multiple_of(1024))
    }

    /// For when a fresh process did not repeat a result. Turns off the persistent mode or, if that was not used,
    /// the server. Returns whether either may be to blame.
    pub(super) fn give_up(&self) -> bool {
        if self.persistent.close_after_use() {
            return true;
        }
        let was_open = self.served.is_open();
        self.served.close_after_use() || was_open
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

    /// Its run counts as a result. `can_go_on` tells whether what made the run is fit for another.
    pub(super) fn record_run(&self, can_go_on: bool) {
        self.was_used.store(true, Relaxed);
        if can_go_on {
            self.losses_in_a_row.store(0, Relaxed);
        }
    }

    pub(super) fn record_loss(&self) {
        if self.losses_in_a_row.fetch_add(1, Relaxed) + 1 >= MOST_LOSSES {
            self.close();
        }
    }

    /// Closes it, and returns whether it was used.
    fn close_after_use(&self) -> bool {
        self.close();
        self.was_used.swap(false, Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::FastPath;

    #[test]
    fn it_closes_after_three_lost_servers_in_a_row_and_is_blamed_once() {
        let path = FastPath::new(true);
        let lose = |servers| (0..servers).for_each(|_| path.served.record_loss());
        lose(2);
        path.served.record_run(true);
        lose(2);
        assert!(path.is_open());
        lose(1);
        assert!(!path.is_open());
        assert!(path.give_up() && !path.give_up());
    }

    #[test]
    fn the_persistent_mode_is_given_up_before_the_server() {
        let path = FastPath::new(true);
        path.persistent.record_run(true);
        assert!(path.give_up() && path.is_open() && !path.persistent.is_open());
        assert!(path.give_up() && !path.is_open());
    }
}
