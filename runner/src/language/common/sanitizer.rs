//! What a sanitized build's standard error says, and which of its findings harm nobody.

use super::build::Build;
use super::crash_report::{CrashReport, first_line, first_own_line, from_last_line_with};

/// The checks after which a run goes on, since their findings may be harmless and must then hide no others.
pub(crate) const RECOVERED_CHECKS: &str = "-fsanitize-recover=bounds,alignment,shift-base,nonnull-attribute";

/// What the sanitizers found in one run. No signature has a line, since only a confirming run looks lines up.
#[derive(Default)]
pub(crate) struct SanitizerReports {
    /// The first finding that may change a result.
    pub(crate) harmful: Option<CrashReport>,
    /// Undefined behaviour that does what its author meant with every judge's compiler, each with a
    /// sentence that says so.
    pub(crate) harmless: Vec<(CrashReport, &'static str)>,
}

impl SanitizerReports {
    pub(crate) fn read(stderr: &str, build: &Build) -> Self {
        let mut findings = Self::default();
        for (place, message) in stderr.lines().filter_map(|line| line.split_once(": runtime error: ")) {
            let line = first_own_line(place, build);
            let report = CrashReport::at_any_line(
                &name_of_check(message),
                &format!("undefined behaviour: {message}"),
                line,
            );
            let statement = match (line, column_of(place)) {
                (Some(line), Some(column)) => statement_at(build.source_line(line), column),
                _ => String::new(),
            };
            if let Some(excuse) = excuse(message, &statement) {
                findings.harmless.push((report, excuse));
            } else if findings.harmful.is_none() {
                findings.harmful = Some(report);
            }
        }
        if findings.harmful.is_none() {
            findings.harmful = address_report(stderr, build);
        }
        findings
    }
}

/// The last part of `FILE:LINE:COLUMN`.
fn column_of(place: &str) -> Option<usize> {
    place.rsplit(':').next()?.parse().ok()
}

/// The first words of a message name the check. The numbers among them differ from input to input.
fn name_of_check(message: &str) -> String {
    const NAMING_WORDS: usize = 3;
    let has_digit = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    let words: Vec<_> = message.split(' ').take(NAMING_WORDS).filter(|word| !has_digit(word)).collect();
    words.join(" ")
}

/// The address sanitizer's report, with which it also ends a program that aborts.
fn address_report(stderr: &str, build: &Build) -> Option<CrashReport> {
    let report = from_last_line_with(stderr, "ERROR: AddressSanitizer: ")?;
    let (_, description) = report.split_once("AddressSanitizer: ")?;
    let kind = description.split_whitespace().next()?.trim_end_matches(':');
    let message = match stderr.rsplit_once("Assertion ") {
        Some((_, assertion)) if kind == "ABRT" => format!("assertion {}", first_line(assertion)),
        _ => format!("AddressSanitizer: {kind}"),
    };
    Some(CrashReport {
        is_out_of_memory: matches!(kind, "stack-overflow" | "out-of-memory" | "allocation-size-too-big"),
        ..CrashReport::at_any_line(kind, &message, first_own_line(report, build))
    })
}

/// The statement around a column of a line, without its blanks.
fn statement_at(line: &str, column: usize) -> String {
    const ENDS: [char; 3] = [';', '{', '}'];
    let (before, after) = line.split_at_checked(column.saturating_sub(1)).unwrap_or((line, ""));
    let start = before.rsplit(ENDS).next().unwrap_or_default();
    let end = after.split(ENDS).next().unwrap_or_default();
    start.split_whitespace().chain(end.split_whitespace()).collect()
}

/// Why the undefined behaviour in this statement is no fault, or `None` if it may be one.
///
/// An access beyond the whole array is never excused: the address sanitizer reports that by itself.
fn excuse(message: &str, statement: &str) -> Option<&'static str> {
    const IDIOMS: [&str; 3] = ["misaligned address", "left shift of", "null pointer passed as argument"];
    let is_past_a_row = message.strip_prefix("index ").is_some_and(|index| !index.starts_with('-'));
    let starts_at_first_row = indexes_first_row_by_variable(statement)
        || indexes_dereferenced_array(statement)
        || is_range_from_first_row(statement);
    if is_past_a_row && starts_at_first_row {
        return Some(
            "If this is meant to run on into the next rows, it works on the judges; if not, the rows are too short.",
        );
    }
    if IDIOMS.iter().any(|idiom| message.contains(idiom)) {
        return Some("This works with the judges' compilers.");
    }
    None
}

/// As in `cell[0][i]`, where `i` runs through all rows; but not as in `cell[0][9]`.
fn indexes_first_row_by_variable(statement: &str) -> bool {
    for (at, zero) in statement.match_indices("[0]") {
        let Some(index) = statement[at + zero.len()..].strip_prefix('[') else { continue };
        if !index.starts_with(|letter: char| letter.is_ascii_digit()) {
            return true;
        }
    }
    false
}

/// As in `(*cell)[i]`.
fn indexes_dereferenced_array(statement: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || "*_".contains(letter));
    let mut dereferenced = statement.split("(*").skip(1).filter_map(|rest| rest.split_once(")["));
    dereferenced.any(|(name, _)| is_name(name))
}

/// As in `fill(&cell[0][0], &cell[9][0], 1)`, which names the end of the array by an index past it.
fn is_range_from_first_row(statement: &str) -> bool {
    const CALLS: [&str; 9] =
        ["fill(", "fill_n(", "memset(", "memcpy(", "copy(", "_element(", "accumulate(", "count(", "sort("];
    statement.contains("[0]") && CALLS.iter().any(|call| statement.contains(call))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAST_A_ROW: &str = "index 4 out of bounds for type 'int [4]'";

    fn is_harmless(code: &str, column: usize, message: &str) -> bool {
        let stderr = format!("my.c:1:{column}: runtime error: {message}\n");
        let findings = SanitizerReports::read(&stderr, &Build::recorded("my.c", code));
        assert_eq!(findings.harmless.is_empty(), findings.harmful.is_some());
        findings.harmful.is_none()
    }

    #[test]
    fn only_running_on_from_the_first_row_is_excused() {
        for code in
            ["cell[0][i] = 1;", "cube[0][0][i] = 1;", "(*cell)[i] = 1;", "fill(&cell[0][0], &cell[3][4], 1);"]
        {
            assert!(is_harmless(code, 1, PAST_A_ROW), "{code}");
        }
        for code in ["cell[0][4] = 1;", "cell[r][c] = 1;", "cell[r][c] = 1; cell[0][i] = 1;"] {
            assert!(!is_harmless(code, 1, PAST_A_ROW), "{code}");
        }
        assert!(is_harmless("cell[r][c] = 1; cell[0][i] = 1;", 17, PAST_A_ROW));
        assert!(!is_harmless("cell[0][i] = 1;", 1, "index -1 out of bounds for type 'int [4]'"));
    }

    #[test]
    fn a_harmless_finding_does_not_hide_a_bad_access() {
        let stderr =
            "my.c:1:9: runtime error: left shift of 1 by 31 places cannot be represented in type 'int'
==4352==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000014 at pc 0x558c382241ba
READ of size 4 at 0x602000000014 thread T0
    #0 0x558c382241b9 in main /cache/my.c:3\n";
        let build = Build::recorded("my.c", "");
        let SanitizerReports { harmful, harmless } = SanitizerReports::read(stderr, &build);
        assert_eq!(harmful.unwrap().describe(&build), "my.c:3: AddressSanitizer: heap-buffer-overflow");
        assert_eq!(harmless.len(), 1);
    }
}
