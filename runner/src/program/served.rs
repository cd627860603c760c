//! Runs that go through a server, and the checks that keep them faithful.

use std::io;
use std::time::Duration;

use gridiff_harness::check::{Outcome, Verdict};

use super::subject::{Program, Worker};
use crate::process::{Bounds, Ending, Persistence, Run, Server};

/// On a larger input a new fork costs little beside the run, and measures its memory.
const MOST_PERSISTENT_BYTES: usize = 4 << 10;

impl Program {
    /// A run by the worker's server. `None` if a fresh process must do it.
    ///
    /// Small inputs run in persistent mode. Some of them are run again without it, since state that leaks from one
    /// run to the next may hide a fault, which no confirmation would notice.
    pub(super) fn run_on_fast_path(
        &self,
        worker: &mut Worker,
        input: &str,
        files: &[(&str, &str)],
        bounds: &Bounds,
    ) -> io::Result<Option<Run>> {
        let persistent = &self.fast_path.persistent;
        let may_persist = input.len() <= MOST_PERSISTENT_BYTES && persistent.is_open();
        let Some(run) = self.run_in_server(worker, input, files, may_persist, bounds)? else {
            return Ok(None);
        };
        let Some(persistence) = run.exit().and_then(|exit| exit.persistence) else { return Ok(Some(run)) };
        persistent.record_run(persistence != Persistence::Spent);
        if persistence == Persistence::Spent {
            persistent.record_loss();
        }
        // Nothing else confirms the crash of a reference.
        let has_failed = run.stdout.is_empty() || run.exit().is_some_and(|exit| !exit.status.success());
        let has_crashed = has_failed && self.crash_report(&run).is_some_and(|crash| !crash.is_deliberate);
        if !self.fast_path.is_audit_due() && !has_crashed {
            return Ok(Some(run));
        }
        self.policy.record(input.len(), &run);
        let audit = self.run_in_server(worker, input, files, false, bounds)?;
        let Some((audit, exit)) = audit.and_then(|audit| audit.exit().map(|exit| (audit, exit))) else {
            return Ok(Some(run));
        };
        if audit.stdout != run.stdout || Some(exit.status) != run.exit().map(|exit| exit.status) {
            persistent.close();
        }
        Ok(Some(audit))
    }

    /// Starts the server if need be.
    fn run_in_server(
        &self,
        Worker { server: idle, work_dir }: &mut Worker,
        input: &str,
        files: &[(&str, &str)],
        may_persist: bool,
        bounds: &Bounds,
    ) -> io::Result<Option<Run>> {
        /// A virtual machine's first run loads its library, which takes longer than any later run.
        const WARM_UP: Duration = Duration::from_millis(500);
        let Some(launch) = &self.build.server else { return Ok(None) };
        let (served, is_in_process) = (&self.fast_path.served, self.build.runtime.is_served_in_process);
        let is_warming_up = is_in_process && idle.is_none();
        if idle.is_none() {
            work_dir.prepare(input, files)?;
            *idle = Server::start(launch, work_dir, bounds)?;
        }
        let Some(mut server) = idle.take() else {
            served.close();
            return Ok(None);
        };
        let time = if is_warming_up { bounds.time.max(WARM_UP) } else { bounds.time };
        let run =
            work_dir.run(input, files, bounds, || server.run(may_persist, &Bounds { time, ..*bounds }))?;
        let shares_memory = is_in_process || run.exit().is_some_and(|exit| exit.persistence.is_some());
        match run.ending {
            // What fills a warm process may be left from earlier runs.
            _ if shares_memory && self.is_out_of_memory(&run) => return Ok(None),
            Ending::ServerLost => {
                served.record_loss();
                return Ok(None);
            }
            Ending::Exited(_) => {
                served.record_run(true);
                *idle = Some(server);
            }
            // The program is still running, and ends when its server is dropped.
            _ => served.record_run(false),
        }
        Ok(Some(run))
    }

    fn is_out_of_memory(&self, run: &Run) -> bool {
        matches!(self.judge(run), Outcome::Failed(failure) if failure.verdict == Verdict::Memory)
    }
}
