//! Runs that go through a server, and the checks that keep them faithful.

use std::io;
use std::time::Duration;

use gridiff_harness::check::{Outcome, Verdict};

use super::slots::RunSlot;
use super::subject::Program;
use crate::process::{Ending, Persistence, Run, RunBounds, Server};

/// On a larger input a new fork costs little beside the run, and measures its memory.
const MOST_PERSISTENT_BYTES: usize = 4 << 10;

/// A virtual machine's first run loads its library, which takes longer than any later run.
const WARM_UP: Duration = Duration::from_millis(500);

impl Program {
    /// A run by the slot's server. `None` if a fresh process must do it.
    ///
    /// Small inputs run in persistent mode. Some of them are run again without it, since state that leaks from one
    /// run to the next may hide a fault, which no confirmation would notice.
    pub(super) fn run_on_fast_path(
        &self,
        slot: &mut RunSlot,
        input: &str,
        files: &[(&str, &str)],
        bounds: &RunBounds,
    ) -> io::Result<Option<Run>> {
        let persistent = &self.fast_path.persistent;
        let may_persist = input.len() <= MOST_PERSISTENT_BYTES && persistent.is_open();
        let Some(run) = self.run_in_server(slot, input, files, may_persist, bounds)? else {
            return Ok(None);
        };
        let Some(persistence) = run.persistence() else { return Ok(Some(run)) };
        persistent.record_use();
        match persistence {
            Persistence::Kept(_) => persistent.record_survival(),
            Persistence::Spent => persistent.record_loss(),
        }

        let number = self.fast_path.count_persistent_run();
        // Nothing else confirms the crash of a reference.
        let needs_audit = is_audit_due(number) || self.has_crashed_by_accident(&run);
        if !needs_audit {
            return Ok(Some(run));
        }
        self.policy.record(input.len(), &run);
        let audit = self.run_in_server(slot, input, files, false, bounds)?;
        Ok(Some(self.settle_audit(run, audit)))
    }

    /// Returns the run that counts, and ends the persistent mode if the audit has another result.
    fn settle_audit(&self, persistent_run: Run, audit: Option<Run>) -> Run {
        let Some(audit) = audit else { return persistent_run };
        if audit.exit().is_none() {
            return persistent_run;
        }
        if !have_same_result(&audit, &persistent_run) {
            self.fast_path.persistent.close();
        }
        audit
    }

    /// Starts the server if need be. `None` if a fresh process must make the run.
    fn run_in_server(
        &self,
        slot: &mut RunSlot,
        input: &str,
        files: &[(&str, &str)],
        may_persist: bool,
        bounds: &RunBounds,
    ) -> io::Result<Option<Run>> {
        let Some(launch) = &self.build.server else { return Ok(None) };
        let served = &self.fast_path.served;
        let is_in_process = self.build.runtime.is_served_in_process;
        let mut bounds = *bounds;
        if slot.server.is_none() {
            slot.work_dir.prepare(input, files)?;
            slot.server = Server::start(launch, &slot.work_dir, &bounds)?;
            if is_in_process {
                bounds.time = bounds.time.max(WARM_UP);
            }
        }
        let Some(mut server) = slot.server.take() else {
            served.close();
            return Ok(None);
        };
        let run = slot.work_dir.run(input, files, &bounds, || server.run(may_persist, &bounds))?;

        // What fills a warm process may be left from earlier runs.
        let shares_memory = is_in_process || run.persistence().is_some();
        if shares_memory && self.is_out_of_memory(&run) {
            return Ok(None);
        }
        match run.ending {
            Ending::ServerLost => {
                served.record_loss();
                return Ok(None);
            }
            Ending::Exited(_) => {
                served.record_use();
                served.record_survival();
                slot.server = Some(server);
            }
            // The program is still running, and ends when its server is dropped.
            _ => served.record_use(),
        }
        Ok(Some(run))
    }

    fn has_crashed_by_accident(&self, run: &Run) -> bool {
        if run.has_answered() {
            return false;
        }
        self.crash_report(run).is_some_and(|crash| !crash.is_deliberate)
    }

    fn is_out_of_memory(&self, run: &Run) -> bool {
        matches!(self.judge(run), Outcome::Failed(failure) if failure.verdict == Verdict::Memory)
    }
}

/// Whether to audit the persistent run with this number. Most leaks show at once, so audits start dense and then
/// thin out.
fn is_audit_due(number: u64) -> bool {
    const LONGEST_GAP: u64 = 1024;
    number > 1 && (number.is_power_of_two() || number.is_multiple_of(LONGEST_GAP))
}

fn have_same_result(one: &Run, other: &Run) -> bool {
    let status = |run: &Run| run.exit().map(|exit| exit.status);
    one.stdout == other.stdout && status(one) == status(other)
}
