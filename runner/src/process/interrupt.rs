//! The flag that Ctrl-C sets.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Once set, by a signal handler, runs stop early and end as aborted.
pub fn interrupt_flag() -> &'static Arc<AtomicBool> {
    &INTERRUPTED
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
