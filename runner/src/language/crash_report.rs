//! What a crash's standard error says about its cause and its source line.

use crate::language::Build;

/// A cause of death.
#[derive(Debug, PartialEq)]
pub(crate) struct CrashReport {
    /// The exception's type, or a word for another kind of cause.
    pub(crate) name: String,
    /// The same for every input that shows this bug.
    pub(crate) kind: String,
    /// In the runtime's own words.
    pub(crate) message: String,
    /// The innermost line of the user's file.
    pub(crate) line: Option<u32>,
}

impl CrashReport {
    pub(crate) fn is_out_of_memory(&self) -> bool {
        ["MemoryError", "bad_alloc", "memory allocation of", "out-of-memory", "allocation-size-too-big"]
            .iter()
            .any(|sign| self.message.contains(sign))
    }

    pub(crate) fn describe(&self, build: &Build) -> String {
        let message: String = self.message.chars().take(300).collect();
        self.line.map_or(message.clone(), |line| format!("{}:{line}: {message}", build.name))
    }
}

pub(crate) fn number_after(text: &str, label: &str) -> Option<u32> {
    text.match_indices(label).find_map(|(at, _)| {
        text[at + label.len()..].split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    })
}

/// The text from the start of the last line that has the sign.
pub(crate) fn from_line_with<'a>(text: &'a str, sign: &str) -> Option<&'a str> {
    Some(&text[text[..text.rfind(sign)?].rfind('\n').map_or(0, |end| end + 1)..])
}

pub(crate) fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}

pub(crate) fn cause(kind: &str, message: &str, line: Option<u32>) -> Option<CrashReport> {
    Some(CrashReport { name: kind.into(), kind: kind.into(), message: message.into(), line })
}

/// An uncaught exception, a panic or a failed assertion.
pub(crate) fn uncaught(stderr: &str, file: &str) -> Option<CrashReport> {
    let line_in = |report| number_after(report, &format!("{file}:"));
    let located = |kind: &str, message: &str, line: Option<u32>| {
        Some(CrashReport { kind: format!("{kind} {line:?}"), ..cause(kind, message, line)? })
    };
    if let Some(report) = from_line_with(stderr, "Traceback (most recent call last)") {
        let message = report.lines().skip(1).find(|line| !line.starts_with(' '))?;
        let label = format!("{file}\", line ");
        let (kind, line) = (
            message.split(':').next()?,
            from_line_with(report, &label).and_then(|frame| number_after(frame, &label)),
        );
        // Where the limit strikes within a recursion is chance.
        return if kind == "RecursionError" {
            cause(kind, message, line)
        } else {
            located(kind, message, line)
        };
    }
    if let Some(report) = from_line_with(stderr, "Exception in thread \"") {
        let report = from_line_with(report, "Caused by: ").unwrap_or(report);
        let message =
            first_line(report).split_once("Caused by: ").or(first_line(report).split_once("\" "))?.1;
        let kind = message.split(':').next()?;
        return if kind.ends_with("StackOverflowError") {
            cause(kind, message, line_in(report))
        } else {
            located(kind, message, line_in(report))
        };
    }
    if let Some(report) = from_line_with(stderr, " panicked at ") {
        return located(
            "panic",
            &format!("panic: {}", report.lines().nth(1).unwrap_or_default()),
            line_in(first_line(report)),
        );
    }
    if let Some(report) = from_line_with(stderr, "terminate called after throwing") {
        let what = report.lines().take(2).map(str::trim).collect::<Vec<_>>().join(", ");
        return cause(first_line(report).split('\'').nth(1).unwrap_or("exception"), &what, None);
    }
    if let Some(report) = from_line_with(stderr, ": Assertion `") {
        return located(
            "assertion",
            &format!("assertion {}", first_line(report).split_once(": Assertion ")?.1),
            line_in(report),
        );
    }
    if let Some((above, _)) = stderr.split_once("\n    at ")
        && let Some(message) = above
            .lines()
            .rfind(|line| line.split([':', ' ']).next().is_some_and(|name| name.ends_with("Error")))
    {
        return located(message.split([':', ' ']).next()?, message, line_in(&stderr[above.len()..]));
    }
    let report = ["has overflowed its stack", "memory allocation of"]
        .iter()
        .find_map(|sign| from_line_with(stderr, sign))?;
    cause("runtime", first_line(report), None)
}

pub(crate) fn signal_name(signal: i32) -> String {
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

/// Whether an exception is a failed assertion, or one that this code raises itself. Any other is a crash.
pub(crate) fn is_deliberate(cause: &CrashReport, code: &str) -> bool {
    let exception = cause.name.rsplit(['.', ':', '$']).next().unwrap_or_default();
    let is_raised = |keyword: &str| {
        code.split(keyword)
            .skip(1)
            .any(|rest| rest.split('(').next().is_some_and(|raised| raised.contains(exception)))
    };
    let is_from_library =
        ["index out of bounds", "called `", "attempt to"].iter().any(|start| cause.message.contains(start));
    let is_own_panic = exception == "panic"
        && !is_from_library
        && ["assert", "panic!"].iter().any(|name| code.contains(name));
    matches!(exception, "assertion" | "AssertionError")
        || is_raised("raise ")
        || is_raised("throw ")
        || is_own_panic
}
