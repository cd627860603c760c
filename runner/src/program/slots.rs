//! The work folders and servers of a program, which threads borrow for one run each.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::process::{IoFiles, Server, WorkDir, current_cpu};

/// What one thread needs to run the program: a work folder, and the server that runs in it.
pub(super) struct RunSlot {
    /// Declared first so that it ends first, and writes nothing to a folder that is being removed.
    pub(super) server: Option<Server>,
    pub(super) work_dir: WorkDir,
}

#[derive(Default)]
pub(super) struct RunSlots {
    idle: Mutex<Vec<RunSlot>>,
}

impl RunSlots {
    /// Lends an idle slot, or a new one with these files. After an error the slot is discarded.
    pub(super) fn lend<T>(
        &self,
        io_files: &IoFiles,
        work: impl FnOnce(&mut RunSlot) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut slot = match self.take_idle() {
            Some(slot) => slot,
            None => RunSlot { server: None, work_dir: WorkDir::new(io_files)? },
        };
        let result = work(&mut slot)?;
        locked(&self.idle).push(slot);
        Ok(result)
    }

    /// One that last ran on this CPU, if there is one.
    fn take_idle(&self) -> Option<RunSlot> {
        let here = current_cpu();
        let mut idle = locked(&self.idle);
        match idle.iter().rposition(|slot| slot.server.as_ref().and_then(Server::cpu) == here) {
            Some(near) => Some(idle.swap_remove(near)),
            None => idle.pop(),
        }
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
