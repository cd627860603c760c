//! From how a run ended to its outcome.

use std::os::unix::process::ExitStatusExt;

use gridiff_harness::{Failure, Limits, Outcome, Verdict};

use crate::language::Build;
use crate::language::crash_report::{self, CrashReport};
use crate::process::{Ending, Exit, Run};

/// The shell reports a command that a signal ended as this plus the signal.
const SHELL_SIGNAL_BASE: i32 = 128;

/// Starts the signature of a failure that only the exit status tells of.
const STATUS: &str = "status ";

/// The status with which a program gave up, if it left no other sign of why.
pub fn exit_status(failure: &Failure) -> Option<i32> {
    failure.signature.strip_prefix(STATUS)?.parse().ok()
}

/// The start of the last line that is not blank.
pub(crate) fn last_line(text: &str) -> String {
    text.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default().chars().take(300).collect()
}

fn failed(run: &Run, verdict: Verdict, signature: &str, detail: String) -> Outcome {
    const SHOWN_BYTES: usize = 2000;
    let printed = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(SHOWN_BYTES)]).trim_end().into();
    Outcome::Failed(Failure { verdict, signature: signature.into(), detail, printed })
}

fn crash(run: &Run, build: &Build, cause: &CrashReport) -> Outcome {
    failed(run, Verdict::Crash, &cause.kind, cause.describe(build))
}

/// As a judge would see the run.
pub(crate) fn judged(run: &Run, build: &Build, limits: Limits) -> Outcome {
    let (seconds, megabytes) = (limits.time.as_secs_f64(), limits.memory_mb);
    let exit = match run.ending {
        Ending::Exited(exit) => exit,
        Ending::Slow => {
            return failed(
                run,
                Verdict::Timeout,
                "",
                format!("still running after the limit of {seconds} s"),
            );
        }
        Ending::Asleep => {
            return failed(
                run,
                Verdict::Timeout,
                "",
                format!("asleep or blocked far beyond the limit of {seconds} s"),
            );
        }
        Ending::Hog => {
            return failed(
                run,
                Verdict::Memory,
                "",
                format!("it uses more than the limit of {megabytes} MB"),
            );
        }
        Ending::Flood => return failed(run, Verdict::BadOutput, "flood", "its output does not end".into()),
        Ending::Interrupted => return Outcome::Aborted("interrupted".into()),
        Ending::Lost => return Outcome::Aborted("the fork server ended".into()),
    };
    let peak_mb = exit.peak_bytes >> 20;
    if let Some(outcome) = death(run, exit, build, limits) {
        outcome
    } else if exit.cpu > limits.time {
        failed(
            run,
            Verdict::Timeout,
            "late",
            format!("it took {:.2} s; the limit is {seconds} s", exit.cpu.as_secs_f64()),
        )
    } else if peak_mb > megabytes {
        failed(run, Verdict::Memory, "", format!("it used {peak_mb} MB; the limit is {megabytes} MB"))
    } else {
        match str::from_utf8(&run.stdout) {
            Ok(text) => Outcome::Printed(text.into()),
            Err(_) => failed(run, Verdict::BadOutput, "binary", "its output is not UTF-8 text".into()),
        }
    }
}

fn death(run: &Run, exit: Exit, build: &Build, limits: Limits) -> Option<Outcome> {
    // An exception in a thread leaves the status at 0, and the output empty.
    if exit.status.success() && !run.stdout.is_empty() {
        return None;
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    let through_shell = exit
        .status
        .code()
        .filter(|code| (1..32).contains(&(code - SHELL_SIGNAL_BASE)))
        .map(|code| code - SHELL_SIGNAL_BASE);
    Some(match (crash_report::uncaught(&stderr, &build.traced_as), exit.status.signal().or(through_shell)) {
        (Some(cause), _) if cause.is_out_of_memory() => {
            failed(run, Verdict::Memory, "", cause.describe(build))
        }
        (Some(cause), _) => crash(run, build, &cause),
        (None, Some(signal)) => {
            let is_overflow = signal == libc::SIGSEGV && exit.peak_bytes >> 20 >= limits.memory_mb * 9 / 10;
            let hint = if is_overflow { ": stack overflow, most likely" } else { "" };
            failed(
                run,
                Verdict::Crash,
                &signal.to_string(),
                format!("{}{hint}", crash_report::signal_name(signal)),
            )
        }
        (None, None) => {
            let code = exit.status.code().filter(|&code| code != 0)?;
            let last = last_line(&stderr);
            failed(
                run,
                Verdict::Crash,
                &format!("{STATUS}{code}"),
                format!("exit status {code}{}{last}", if last.is_empty() { "" } else { ": " }),
            )
        }
    })
}

/// Only a sanitizer's finding counts: this build's time, memory and stack frames are not the program's.
pub(crate) fn sanitized(run: &Run, build: &Build, finding: Option<CrashReport>) -> Outcome {
    match finding {
        Some(cause) if cause.kind != "stack-overflow" && !cause.is_out_of_memory() => {
            crash(run, build, &cause)
        }
        _ if matches!(run.ending, Ending::Exited(exit) if exit.status.success()) => {
            Outcome::Printed(String::from_utf8_lossy(&run.stdout).into())
        }
        _ => Outcome::Aborted("not judged under sanitizers".into()),
    }
}
