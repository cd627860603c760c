//! A worker that gives histories to a puzzle's solvers, so that a solver which hangs, aborts or eats all
//! memory takes only the worker with it. One worker serves many requests, since a start costs a hundred runs.

#![forbid(unsafe_code)]

mod watchdog;
mod wire;

use std::io::{self, Write};

use gridiff_harness::check::RunMode;
use gridiff_puzzles::histories::SolverSet;

use self::watchdog::{Limits, Watchdog};
pub use self::wire::{Reply, Request};

const ORACLE: &str = "an oracle or the tolerant reader";

/// Answers the requests on standard input until it ends.
pub fn serve(set: &SolverSet) -> io::Result<()> {
    let (watchdog, mut input) = (Watchdog::start(), io::stdin().lock());
    while let Some((request, history)) = Request::read(&mut input)? {
        let exam = watchdog.watch(request.first_solver, ORACLE, Limits::of_oracle(history.bytes()), || {
            set.exam(&history, request.mode)
        });
        let mut reply = Reply::Passed;
        for (solver, name) in set.names().enumerate().skip(request.first_solver) {
            // This tells who is to blame for an abort, but costs too much for a quick run.
            if request.mode == RunMode::Confirmed {
                send(&Reply::Starting(solver))?;
            }
            let run = || exam.run(solver);
            let result = if exam.is_audit(solver) {
                run()
            } else {
                watchdog.watch(solver, name, Limits::of_solver(request.limit), run)
            };
            if let Err(failure) = result {
                reply = Reply::Failed(solver, failure);
                break;
            }
        }
        send(&reply)?;
    }
    Ok(())
}

fn send(reply: &Reply) -> io::Result<()> {
    io::stdout().write_all(reply.line().as_bytes())
}
