//! What a worker's end says about the call that it was making.

use std::process::ExitStatus;

use super::os;
use crate::check::{Failure, Signature, Verdict};

const SEGMENTATION_FAULT: i32 = 11;

/// The failure of the actor with that name. `log` is the end of what the worker printed.
pub(super) fn failure(name: &str, status: ExitStatus, log: &str) -> Failure {
    let report = log.split_once("ERROR: AddressSanitizer: ").map(|(_, report)| report);
    let is_overflow = report.is_some_and(|report| report.starts_with("stack-overflow"))
        || log.contains("has overflowed its stack");
    let (signature, deed) = if is_overflow {
        (Signature::StackOverflow, "overflows its stack".into())
    } else if let Some(report) = report {
        (Signature::BadAccess, bad_access(report))
    } else if let Some(signal) = os::ending_signal(status) {
        (Signature::Signal(signal), format!("is ended by signal {signal}{}", cause(signal, log)))
    } else {
        let code = status.code().unwrap_or_default();
        (Signature::Status(code), format!("ends the process with status {code}"))
    };
    Failure::new(Verdict::Crash, format!("{name} {deed}")).signed(signature)
}

fn cause(signal: i32, log: &str) -> String {
    // A fuzz target lacks the handler with which Rust tells the two apart.
    if signal == SEGMENTATION_FAULT {
        return " (a stack overflow or a bad pointer)".into();
    }
    match log.lines().rfind(|line| !line.trim().is_empty() && !line.starts_with("note:")) {
        Some(last_words) => format!(" ({})", last_words.trim()),
        None => String::new(),
    }
}

/// The kind of access, and the first source line in the report that is not the toolchain's.
fn bad_access(report: &str) -> String {
    let kind = report.split_whitespace().next().unwrap_or("unknown");
    let is_own =
        |word: &&str| word.contains(".rs:") && !word.starts_with("/rustc/") && !word.contains("/rustlib/");
    let here = std::env::current_dir().unwrap_or_default().join("").display().to_string();
    let place = match report.split_whitespace().find(is_own) {
        Some(place) => format!(" at {}", place.strip_prefix(&here).unwrap_or(place)),
        None => String::new(),
    };
    format!("makes a bad access{place} (AddressSanitizer: {kind})")
}
