//! Runs that fail for what this machine lacks, and so say nothing about the program.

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
    if run.stderr.is_empty() {
        return None;
    }
    let has_failed = !run.exit()?.status.success() || run.stdout.is_empty();
    let stderr = String::from_utf8_lossy(&run.stderr);
    let tells = |line: &&str| {
        let has_any = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
        // A later program of a pipe may print something all the same.
        let is_from_shell = is_command && line.starts_with("/bin/sh: ");
        if is_from_shell && (line.ends_with("not found") || has_any(&MISSING_FOR_A_COMMAND)) {
            return true;
        }
        has_failed && (has_any(&MISSING) || is_command && has_any(&MISSING_FOR_A_COMMAND))
    };
    // Python shows an import that the program tried and did without above the error that ended it.
    let last_report = stderr.rsplit("During handling of the above exception").next()?;
    last_report.lines().find(tells).map(|line| line.trim().chars().take(300).collect())
}
