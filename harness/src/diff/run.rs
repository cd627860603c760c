//! The test and the proof.

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::cases::CaseInputs;
use super::comparison::{Comparison, Found};
use super::description::Diff;
use super::reentry::{self, Duty, Reentry};
use super::search::{Job, search};
use super::serve::Library;
use crate::check::RunMode;
use crate::history::{ALL_SOLVERS, History, HistoryFault, Judgement, Watch};
use crate::worker::{Allowance, Care, Guarded, Outcome, Overrun, Worker, os, watch_over};

/// The exit status of a test that has failed.
const RED_TEST: i32 = 101;

impl<C: Comparison> Diff<'_, C> {
    /// Replays the stored cases and checks their snapshots, and then runs seeded inputs through every solver.
    ///
    /// # Panics
    /// On a fault, which is first shrunk and stored; and if the reference fails, or valid inputs are too rare.
    #[track_caller]
    pub fn test(&self) {
        self.library().run(None);
    }

    /// Replays the stored cases, and then runs every input of a schema with up to that many cells and elements. Where
    /// an input is only a few numbers, its size is the sum of their absolute values. Returns how many ran.
    ///
    /// # Panics
    /// As [`test`](Self::test) does, and if a range is too wide to go through.
    #[track_caller]
    pub fn prove(&self, size: usize) -> u64 {
        self.library().run(Some((size, None)))
    }

    /// Like [`prove`](Self::prove), for the inputs that also obey these constraints, such as `0 <= A <= 3`.
    #[track_caller]
    pub fn prove_within(&self, size: usize, constraints: &str) -> u64 {
        self.library().run(Some((size, Some(constraints.into()))))
    }
}

impl Library<'_> {
    #[track_caller]
    fn run(self, proof: Option<(usize, Option<String>)>) -> u64 {
        let settings = self.settings;
        let job = Job { seed: settings.seed, cases: settings.cases, max_size: settings.max_size, proof };
        let outcome = match reentry::enter() {
            Duty::Repeat(outcome) => outcome,
            Duty::Serve(parent) => self.serve(parent),
            Duty::Lead(Some(reentry)) if settings.has_workers => {
                os::on_large_stack(|| self.run_in_workers(&reentry, &job), || {})
            }
            Duty::Lead(_) => self.run_here(&job, true),
        };
        reentry::leave(&outcome);
        match outcome {
            Ok(count) => count,
            Err(told) => panic!("{}: {}", settings.name, told.trim_end()),
        }
    }

    fn run_in_workers(self, reentry: &Reentry, job: &Job) -> Outcome {
        let scratch =
            tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        let launch = reentry.launch(scratch.path());
        let worker = match Worker::start(&launch, RunMode::Quick) {
            Ok(worker) if worker.name == self.settings.name => worker,
            _ => {
                eprintln!(
                    "{}: a second run of this test does not get here, so it has no workers.",
                    self.settings.name
                );
                return self.run_here(job, true);
            }
        };
        let snapshots = self.replay_stored(&|case| {
            let launch =
                if case.needs_sanitizer { reentry.sanitized_launch(scratch.path())? } else { launch.clone() };
            self.replayer(launch).judge(&case.history, Care::CONFIRMING)
        })?;
        assert_snapshots(job, &snapshots);
        let count = self.search_in(worker, &launch, job)?;
        // What the closures did to their variables is lost with the worker, but they are now known to return.
        if self.settings.has_captures { self.run_here(job, false) } else { Ok(count) }
    }

    /// Holds the reference and every solver to the stored cases, and returns each one's path and snapshot.
    pub(super) fn replay_stored(
        self,
        judge: &dyn Fn(&CaseInputs) -> Result<Judgement, String>,
    ) -> Result<Vec<(Box<Path>, String)>, String> {
        let mut snapshots = Vec::new();
        for path in self.cases().list()? {
            let case = self.cases().read(&path)?;
            let judgement = judge(&case).map_err(|cause| format!("{}: {cause}", path.display()))?;
            self.expect_passed(&path, case.clone(), judgement)?;
            let snapshot = self.cases().snapshot(&path, &case)?;
            snapshots.push((path.into(), snapshot));
        }
        Ok(snapshots)
    }

    fn run_here(self, job: &Job, replays_stored: bool) -> Outcome {
        // The memory of this process is also that of other tests.
        let solver = Allowance { megabytes: usize::MAX, ..self.settings.allowance };
        let watch = Arc::new(Watch::new(true, None));
        let guarded = Mutex::new(Some(Guarded { watch: watch.clone(), solver, oracle: solver.of_oracle(0) }));
        watch_over(&guarded, &|| {}, &|overrun, watch| self.give_up(overrun, watch), || {
            let judge = |case: &CaseInputs| {
                if case.needs_sanitizer {
                    return Err("it needs AddressSanitizer, and so a test with workers".into());
                }
                Ok(self.suite.judge(&case.history, ALL_SOLVERS, RunMode::Confirmed, &watch))
            };
            if replays_stored {
                assert_snapshots(job, &self.replay_stored(&judge)?);
            }
            self.conclude(search(self.comparison, job, &watch)?, |mut found, _| {
                found.remark +=
                    "No new process has confirmed this, so earlier calls may have had a part in it.\n";
                Ok(self.store_and_tell(found))
            })
        })
    }

    /// Nothing can stop a call in this process, but its input need not be lost.
    fn give_up(self, overrun: Overrun, watch: &Watch) {
        let actor = overrun.actor;
        let last = History::new(watch.journal().feeds.pop());
        let fault = HistoryFault::new(last, overrun.failure(&actor.name(self.comparison.names())));
        let told = self.store_and_tell(Found { fault, actor, remark: String::new() });
        // The test harness shows what `eprintln!` has printed only when a test returns. If stderr is closed, the
        // exit status is all that is left to tell with.
        writeln!(std::io::stderr(), "\n{}: {told}", self.settings.name).ok();
        std::process::exit(RED_TEST)
    }
}

/// The answers have been checked by now, so no snapshot can bless a wrong one. A proof leaves them to the test.
#[cfg(feature = "insta")]
fn assert_snapshots(job: &Job, snapshots: &[(Box<Path>, String)]) {
    if job.proof.is_some() {
        return;
    }
    for (path, snapshot) in snapshots {
        let path = std::path::absolute(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let name = crate::files::file_stem(&path);
        insta::with_settings!({
            snapshot_path => path.parent().unwrap_or(&path),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(name, snapshot);
        });
    }
}

#[cfg(not(feature = "insta"))]
fn assert_snapshots(_: &Job, _: &[(Box<Path>, String)]) {}
