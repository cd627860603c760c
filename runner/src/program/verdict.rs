//! From how a run ended to its outcome.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use gridiff_harness::{Failure, Limits, Outcome, Verdict};

use crate::language::{Build, CrashReport, read_crash};
use crate::process::{Ending, Exit, Run};

/// The status with which a program gave up, if it left no other sign of why.
pub fn exit_status(failure: &Failure) -> Option<i32> {
    let status = ExitStatus::from_raw(failure.signature.parse().ok()?);
    status.code().filter(|_| failure.verdict == Verdict::Crash)
}

/// A crash without a report is known only by its wait status, so that number is its signature.
/// It holds either the signal or the exit code, and [`exit_status`] reads it back.
fn signature_of(status: ExitStatus) -> String {
    status.into_raw().to_string()
}

/// The start of the last line that is not blank.
pub(crate) fn last_line(text: &str) -> String {
    text.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default().chars().take(300).collect()
}

/// The outcome as a judge would see it.
pub(super) fn judged(run: &Run, build: &Build, limits: Limits) -> Outcome {
    let (seconds, megabytes) = (limits.time.as_secs_f64(), limits.memory_mb);
    let failure = match run.ending {
        Ending::Exited(exit) => {
            let failure = crash(run, exit, build, limits).or_else(|| over_a_limit(exit, limits));
            match (failure, str::from_utf8(&run.stdout)) {
                (Some(failure), _) => failure,
                (None, Ok(text)) => return Outcome::Printed(text.into()),
                (None, Err(_)) => signed(Verdict::BadOutput, "binary", "its output is not UTF-8 text"),
            }
        }
        Ending::TooMuchTime => {
            Failure::new(Verdict::Timeout, format!("still running after the limit of {seconds} s"))
        }
        Ending::TooMuchSleep => {
            Failure::new(Verdict::Timeout, format!("asleep or blocked far beyond the limit of {seconds} s"))
        }
        Ending::TooMuchMemory => {
            Failure::new(Verdict::Memory, format!("it uses more than the limit of {megabytes} MB"))
        }
        Ending::TooMuchOutput => signed(Verdict::BadOutput, "flood", "its output does not end"),
        Ending::Interrupted => return Outcome::Aborted("interrupted".into()),
        Ending::ServerLost => return Outcome::Aborted("the fork server ended".into()),
    };
    failed(run, failure)
}

/// Only a sanitizer's finding counts: this build's time, memory and stack frames are not the program's.
pub(super) fn sanitized(run: &Run, build: &Build, finding: Option<CrashReport>) -> Outcome {
    match finding.filter(|report| !report.is_out_of_memory) {
        Some(report) => failed(run, reported(&report, build)),
        None if matches!(run.ending, Ending::Exited(exit) if exit.status.success()) => {
            Outcome::Printed(String::from_utf8_lossy(&run.stdout).into())
        }
        None => Outcome::Aborted("not judged under sanitizers".into()),
    }
}

/// Whether the limit lies between what the run is known to have used and what it may have used.
pub(super) fn is_memory_in_doubt(exit: &Exit, limits: Limits) -> bool {
    (exit.peak_bytes >> 20..exit.peak_bytes_at_most >> 20).contains(&limits.memory_mb)
}

/// The failure, with the start of what the run printed.
fn failed(run: &Run, failure: Failure) -> Outcome {
    const SHOWN_BYTES: usize = 2000;
    let printed = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(SHOWN_BYTES)]).trim_end().into();
    Outcome::Failed(Failure { printed, ..failure })
}

/// A failure whose signature sets it apart from others with the same verdict.
fn signed(verdict: Verdict, signature: &str, detail: impl Into<String>) -> Failure {
    Failure { signature: signature.into(), ..Failure::new(verdict, detail) }
}

fn reported(report: &CrashReport, build: &Build) -> Failure {
    match report.is_out_of_memory {
        true => Failure::new(Verdict::Memory, report.describe(build)),
        false => signed(Verdict::Crash, &report.signature, report.describe(build)),
    }
}

fn over_a_limit(exit: Exit, Limits { time, memory_mb }: Limits) -> Option<Failure> {
    if exit.cpu > time {
        let detail =
            format!("it took {:.2} s; the limit is {} s", exit.cpu.as_secs_f64(), time.as_secs_f64());
        return Some(signed(Verdict::Timeout, "late", detail));
    }
    let peak_mb = exit.peak_bytes >> 20;
    (peak_mb > memory_mb)
        .then(|| Failure::new(Verdict::Memory, format!("it used {peak_mb} MB; the limit is {memory_mb} MB")))
}

fn crash(run: &Run, exit: Exit, build: &Build, limits: Limits) -> Option<Failure> {
    // A status of 0 is not enough: an exception in a thread leaves it so, and the output empty.
    if exit.status.success() && !run.stdout.is_empty() {
        return None;
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    if let Some(report) = read_crash(&stderr, build) {
        return Some(reported(&report, build));
    }
    if let Some(signal) = fatal_signal(exit.status) {
        // The stack may grow as large as the memory limit.
        let is_stack_full = signal == libc::SIGSEGV && exit.peak_bytes >> 20 >= limits.memory_mb * 9 / 10;
        let hint = if is_stack_full { ": stack overflow, most likely" } else { "" };
        let signature = signature_of(ExitStatus::from_raw(signal));
        return Some(signed(Verdict::Crash, &signature, format!("{}{hint}", signal_name(signal))));
    }
    let (code, last_words) = (exit.status.code().filter(|&code| code != 0)?, last_line(&stderr));
    let colon = if last_words.is_empty() { "" } else { ": " };
    Some(signed(Verdict::Crash, &signature_of(exit.status), format!("exit status {code}{colon}{last_words}")))
}

/// The signal that ended the program. A shell in between exits with 128 plus that signal.
fn fatal_signal(status: ExitStatus) -> Option<i32> {
    status.signal().or_else(|| Some(status.code()? - 128).filter(|signal| (1..32).contains(signal)))
}

fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (segmentation fault)".into(),
        libc::SIGABRT => "SIGABRT (aborted)".into(),
        libc::SIGFPE => "SIGFPE (division by zero)".into(),
        libc::SIGBUS => "SIGBUS (bad memory access)".into(),
        libc::SIGILL => "SIGILL (illegal instruction; a function may lack its return)".into(),
        libc::SIGKILL => "SIGKILL (killed)".into(),
        other => format!("signal {other}"),
    }
}
