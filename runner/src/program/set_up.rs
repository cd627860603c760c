//! Runs that fail for what this machine lacks, and so say nothing about the program.

use crate::language::shortened;
use crate::process::Run;

/// How runtimes say that a library or the program itself is missing.
const MISSING: [&str; 10] = [
    "ModuleNotFoundError: ",
    "ImportError: ",
    ": can't open file ",
    "Error: Cannot find module ",
    "[ERR_MODULE_NOT_FOUND]",
    "java.lang.ClassNotFoundException: ",
    "error while loading shared libraries",
    "cannot load such file",
    " in @INC ",
    "No space left on device",
];

/// A command may also name files, and its programs get the same errors for them as the shell does.
const MISSING_FOR_A_COMMAND: [&str; 4] =
    ["No such file", "Permission denied", "Unable to access jarfile", "Exec format error"];

/// The line of standard error that tells what the run lacked.
pub(super) fn what_is_missing(run: &Run, is_command: bool) -> Option<String> {
    if run.stderr.is_empty() || run.exit().is_none() {
        return None;
    }
    let has_failed = !run.has_answered();
    let stderr = run.stderr_text();
    // Python shows an import that the program tried and did without above the error that ended it.
    let last_report = stderr.rsplit("During handling of the above exception").next()?;
    for line in last_report.lines() {
        // The shell is believed even without a failure: a later program of a pipe may print something all the same.
        if is_command && is_complaint_of_the_shell(line) {
            return Some(shortened(line.trim()));
        }
        if has_failed && is_complaint_of_a_program(line, is_command) {
            return Some(shortened(line.trim()));
        }
    }
    None
}

fn is_complaint_of_the_shell(line: &str) -> bool {
    line.starts_with("/bin/sh: ") && (line.ends_with("not found") || has_any(line, &MISSING_FOR_A_COMMAND))
}

fn is_complaint_of_a_program(line: &str, is_command: bool) -> bool {
    has_any(line, &MISSING) || (is_command && has_any(line, &MISSING_FOR_A_COMMAND))
}

fn has_any(line: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| line.contains(mark))
}
