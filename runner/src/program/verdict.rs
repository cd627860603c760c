//! From how a run ended to its outcome.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use gridiff_harness::check::{Failure, Limits, Outcome, Signature, Verdict};

use super::set_up::what_is_missing;
use crate::language::{Build, CrashReport, read_crash, shortened};
use crate::process::{Ending, Exit, Run};

/// The start of the last line that is not blank.
pub(crate) fn last_line(text: &str) -> String {
    shortened(text.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default())
}

/// The outcome as a judge would see it. A run of `certain_time` is too slow on any machine.
pub(super) fn judged(run: &Run, build: &Build, limits: Limits, certain_time: Duration) -> Outcome {
    if let Some(cause) = what_is_missing(run, build.is_command) {
        let mut message = format!("{} cannot run here: {cause}", build.name);
        if let Some(installation) = &build.installation
            && installation.modules.iter().any(|module| cause.contains(module))
        {
            message += &format!("\nThis installs its libraries: {}", installation.command);
        }
        return Outcome::Aborted(message);
    }
    let seconds = limits.time.as_secs_f64();
    let megabytes = limits.memory_mb;
    let failure = match run.ending {
        Ending::Exited(exit) => {
            if let Some(failure) = crash(run, exit, build, limits) {
                failure
            } else if let Some(failure) = over_a_limit(exit, limits, certain_time) {
                failure
            } else if let Ok(text) = str::from_utf8(&run.stdout) {
                return Outcome::Printed(text.into());
            } else {
                bad_output("binary", "its output is not UTF-8 text")
            }
        }
        Ending::TooMuchTime => {
            Failure::new(Verdict::Timeout, format!("still running far beyond the limit of {seconds} s"))
        }
        Ending::TooMuchSleep => {
            Failure::new(Verdict::Timeout, format!("asleep or blocked far beyond the limit of {seconds} s"))
        }
        Ending::TooMuchMemory => {
            Failure::new(Verdict::Memory, format!("it uses more than the limit of {megabytes} MB"))
        }
        Ending::TooMuchOutput => bad_output("flood", "its output does not end"),
        Ending::Interrupted => return Outcome::Aborted("interrupted".into()),
        Ending::ServerLost => return Outcome::Aborted("the fork server ended".into()),
    };
    failed(run, failure)
}

/// Only a sanitizer's finding counts: this build's time, memory and stack frames are not the program's.
pub(super) fn sanitized(run: &Run, build: &Build, finding: Option<CrashReport>) -> Outcome {
    if let Some(report) = finding
        && !report.is_out_of_memory
    {
        failed(run, reported(&report, build))
    } else if run.has_succeeded() {
        Outcome::Printed(String::from_utf8_lossy(&run.stdout).into())
    } else {
        Outcome::Aborted("not judged under sanitizers".into())
    }
}

/// Whether the limit lies between what the run is known to have used and what it may have used.
pub(super) fn is_memory_in_doubt(exit: &Exit, limits: Limits) -> bool {
    let least_mb = exit.peak_bytes >> 20;
    let most_mb = exit.peak_bytes_at_most >> 20;
    (least_mb..most_mb).contains(&limits.memory_mb)
}

/// The failure, with the start of what the run printed.
fn failed(run: &Run, failure: Failure) -> Outcome {
    const SHOWN_BYTES: usize = 2000;
    let kept_bytes = if failure.is_marginal() { run.stdout.len() } else { run.stdout.len().min(SHOWN_BYTES) };
    let printed = String::from_utf8_lossy(&run.stdout[..kept_bytes]).trim_end().into();
    Outcome::Failed(Failure { printed, ..failure })
}

fn bad_output(kind: &str, detail: &str) -> Failure {
    Failure::new(Verdict::BadOutput, detail).signed(Signature::Named(kind.into()))
}

fn reported(report: &CrashReport, build: &Build) -> Failure {
    if report.is_out_of_memory {
        Failure::new(Verdict::Memory, report.describe(build))
    } else {
        Failure::new(Verdict::Crash, report.describe(build)).signed(report.signature.clone())
    }
}

fn over_a_limit(exit: Exit, Limits { time, memory_mb }: Limits, certain_time: Duration) -> Option<Failure> {
    if exit.cpu > time {
        let detail =
            format!("it took {:.2} s; the limit is {} s", exit.cpu.as_secs_f64(), time.as_secs_f64());
        let signature = if exit.cpu < certain_time { Signature::Marginal } else { Signature::None };
        return Some(Failure::new(Verdict::Timeout, detail).signed(signature));
    }
    let peak_mb = exit.peak_bytes >> 20;
    if peak_mb > memory_mb {
        return Some(Failure::new(
            Verdict::Memory,
            format!("it used {peak_mb} MB; the limit is {memory_mb} MB"),
        ));
    }
    None
}

fn crash(run: &Run, exit: Exit, build: &Build, limits: Limits) -> Option<Failure> {
    if run.has_answered() {
        return None;
    }
    let stderr = run.stderr_text();
    if let Some(report) = read_crash(&stderr, build) {
        return Some(reported(&report, build));
    }
    if let Some(signal) = fatal_signal(exit.status) {
        let is_overflow = signal == libc::SIGSEGV && may_have_filled_stack(exit, limits);
        let hint = if is_overflow { ": stack overflow, most likely" } else { "" };
        let detail = format!("{}{hint}", signal_name(signal));
        return Some(Failure::new(Verdict::Crash, detail).signed(Signature::Signal(signal)));
    }
    let code = exit.status.code()?;
    if code == 0 {
        return None;
    }
    let last_words = last_line(&stderr);
    let colon = if last_words.is_empty() { "" } else { ": " };
    let detail = format!("exit status {code}{colon}{last_words}");
    Some(Failure::new(Verdict::Crash, detail).signed(Signature::Status(code)))
}

/// The stack may grow as large as the memory limit.
fn may_have_filled_stack(exit: Exit, limits: Limits) -> bool {
    const NEARLY_FULL_PERCENT: u64 = 90;
    exit.peak_bytes >> 20 >= limits.memory_mb * NEARLY_FULL_PERCENT / 100
}

/// The signal that ended the program.
fn fatal_signal(status: ExitStatus) -> Option<i32> {
    /// A shell in between exits with this plus the signal.
    const SHELL_OFFSET: i32 = 128;
    const LAST_SIGNAL: i32 = 31;
    if let Some(signal) = status.signal() {
        return Some(signal);
    }
    let signal = status.code()? - SHELL_OFFSET;
    if (1..=LAST_SIGNAL).contains(&signal) { Some(signal) } else { None }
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

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory_mb: 100 };

    fn exit(wait_status: i32) -> Exit {
        let status = ExitStatus::from_raw(wait_status);
        Exit { status, cpu: LIMITS.time, peak_bytes: 1 << 20, peak_bytes_at_most: 1 << 20, persistence: None }
    }

    fn run(ending: Ending, stdout: &[u8], stderr: &str) -> Run {
        Run { ending, stdout: stdout.into(), stderr: stderr.into(), asleep: Duration::ZERO }
    }

    /// `None` if the run gave an answer or was aborted.
    fn failure(ending: Ending, stdout: &[u8], stderr: &str) -> Option<Failure> {
        match judged(&run(ending, stdout, stderr), &Build::recorded("my", ""), LIMITS, 2 * LIMITS.time) {
            Outcome::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    #[test]
    fn each_ending_has_its_verdict() {
        let with_peak = |megabytes: u64| Ending::Exited(Exit { peak_bytes: megabytes << 20, ..exit(0) });
        for (ending, verdict) in [
            (with_peak(100), None),
            (with_peak(101), Some(Verdict::Memory)),
            (Ending::Exited(Exit { cpu: Duration::from_millis(1001), ..exit(0) }), Some(Verdict::Timeout)),
            (Ending::TooMuchTime, Some(Verdict::Timeout)),
            (Ending::TooMuchSleep, Some(Verdict::Timeout)),
            (Ending::TooMuchMemory, Some(Verdict::Memory)),
            (Ending::TooMuchOutput, Some(Verdict::BadOutput)),
            (Ending::Interrupted, None),
            (Ending::ServerLost, None),
        ] {
            assert_eq!(failure(ending, b"1\n", "").map(|failure| failure.verdict), verdict, "{ending:?}");
        }
        assert_eq!(failure(Ending::Exited(exit(0)), b"\xFF", "").unwrap().verdict, Verdict::BadOutput);
    }

    #[test]
    fn a_timeout_is_marginal_below_twice_the_limit() {
        let is_marginal = |millis| {
            let ending = Ending::Exited(Exit { cpu: Duration::from_millis(millis), ..exit(0) });
            failure(ending, b"1\n", "").unwrap().is_marginal()
        };
        assert!(is_marginal(1999));
        assert!(!is_marginal(2000));
    }

    #[test]
    fn a_missing_library_is_no_failure_unless_the_program_did_without_it() {
        let missing =
            "Traceback (most recent call last):\n  File\nModuleNotFoundError: No module named 'a'\n";
        assert_eq!(failure(Ending::Exited(exit(1 << 8)), b"", missing), None);
        let later = format!(
            "{missing}\nDuring handling of the above exception, another exception occurred:\n\n\
             Traceback (most recent call last):\n  File\nIndexError: 1\n"
        );
        assert_eq!(failure(Ending::Exited(exit(1 << 8)), b"", &later).unwrap().detail, "IndexError: 1");
    }

    #[test]
    fn a_signal_is_the_same_crash_through_a_shell() {
        let direct = failure(Ending::Exited(exit(libc::SIGFPE)), b"", "");
        let through_shell = failure(Ending::Exited(exit((128 + libc::SIGFPE) << 8)), b"", "");
        assert_eq!(direct, through_shell);
        assert_eq!(direct.unwrap().detail, "SIGFPE (division by zero)");
    }

    #[test]
    fn a_segmentation_fault_at_the_memory_limit_hints_at_the_stack() {
        let hints = |megabytes: u64| {
            let ending = Ending::Exited(Exit { peak_bytes: megabytes << 20, ..exit(libc::SIGSEGV) });
            failure(ending, b"", "").unwrap().detail.contains("stack overflow")
        };
        assert!(hints(95));
        assert!(!hints(50));
    }

    #[test]
    fn an_exception_in_a_thread_is_a_crash_unless_an_answer_came() {
        let stderr = "Exception in thread \"solver\" java.lang.ArithmeticException: / by zero\n";
        assert_eq!(failure(Ending::Exited(exit(0)), b"", stderr).unwrap().verdict, Verdict::Crash);
        assert_eq!(failure(Ending::Exited(exit(0)), b"1\n", stderr), None);
    }

    #[test]
    fn a_sanitized_build_is_not_blamed_for_its_time_or_memory() {
        let judge = |ending, finding| sanitized(&run(ending, b"", ""), &Build::recorded("my", ""), finding);
        let aborted = Ending::Exited(exit(1 << 8));
        assert!(matches!(judge(aborted, Some(CrashReport::default())), Outcome::Failed(_)));
        let out_of_memory = CrashReport { is_out_of_memory: true, ..CrashReport::default() };
        assert!(matches!(judge(aborted, Some(out_of_memory)), Outcome::Aborted(_)));
        assert!(matches!(judge(Ending::TooMuchTime, None), Outcome::Aborted(_)));
    }
}
