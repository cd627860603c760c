//! What the C and C++ libraries print when a program ends by an assertion or an exception.

use crate::language::common::build::Build;
use crate::language::common::crash_report::{
    CrashReport, first_line, first_own_line, from_last_line_with, is_raised_on_purpose,
};

/// libstdc++ names the type of an uncaught exception and, on the next line, its message; but no source line.
pub(super) fn read_exception(stderr: &str, build: &Build) -> Option<CrashReport> {
    let report = from_last_line_with(stderr, "terminate called after throwing")?;
    let message = report.lines().take(2).map(str::trim).collect::<Vec<_>>().join(", ");
    let exception = first_line(report).split('\'').nth(1).unwrap_or("exception");
    Some(CrashReport {
        is_out_of_memory: message.contains("bad_alloc"),
        is_deliberate: is_raised_on_purpose(exception, "throw", build.code_at(None)),
        ..CrashReport::at_any_line(exception, &message, None)
    })
}

pub(super) fn read_failed_assertion(stderr: &str, build: &Build) -> Option<CrashReport> {
    let report = from_last_line_with(stderr, ": Assertion `")?;
    let (_, assertion) = first_line(report).split_once(": Assertion ")?;
    let message = format!("assertion {assertion}");
    Some(CrashReport {
        is_deliberate: true,
        ..CrashReport::at_line("assertion", &message, first_own_line(report, build))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_assertion_names_its_line() {
        let build = Build::recorded("my.c", "");
        let report =
            read_failed_assertion("program: my.c:2: main: Assertion `1 > 2' failed.\n", &build).unwrap();
        assert_eq!(report.describe(&build), "my.c:2: assertion `1 > 2' failed.");
        assert!(report.is_deliberate);
    }

    #[test]
    fn an_exception_is_deliberate_if_the_source_throws_its_type() {
        let stderr = "terminate called after throwing an instance of 'std::out_of_range'\n  what():  rows\n";
        let crash = |source| read_exception(stderr, &Build::recorded("my.cpp", source)).unwrap();
        assert!(crash("").message.ends_with("'std::out_of_range', what():  rows"));
        assert!(crash("throw out_of_range(\"rows\");").is_deliberate);
        assert!(!crash("throw logic_error(\"out_of_range\");").is_deliberate);
    }
}
