//! What a sanitized build's standard error says, and which of its findings harm nobody.

use crate::language::Build;
use crate::language::crash_report::{CrashReport, cause, first_line, from_line_with, number_after};

/// The checks after which a run goes on, since their findings may be harmless and must then hide no others.
pub(crate) const RECOVERED_CHECKS: &str = "-fsanitize-recover=bounds,alignment,shift-base,nonnull-attribute";

#[derive(Default)]
pub(crate) struct Findings {
    /// The first one that may change a result. Its kind has no line, which only the confirming run can tell.
    pub(crate) harmful: Option<CrashReport>,
    /// Undefined behaviour that does what its author meant with every judge's compiler.
    pub(crate) harmless: Vec<CrashReport>,
}

/// Why a harmless finding is no fault, and when it would be one.
pub(crate) fn excuse(cause: &CrashReport) -> &'static str {
    match cause.kind.starts_with("index") {
        true => {
            "If this is meant to run on into the next rows, it works on the judges; if not, the rows are too short."
        }
        false => "This works with the judges' compilers.",
    }
}

pub(crate) fn findings(stderr: &str, build: &Build) -> Findings {
    let (mut findings, label) = (Findings::default(), format!("{}:", build.traced_as));
    for (place, message) in stderr.lines().filter_map(|line| line.split_once(": runtime error: ")) {
        let line = number_after(place, &label);
        let column = place.rsplit(':').next().and_then(|column| column.parse().ok());
        let statement = line.zip(column).map(|(line, column)| statement_at(build.source_line(line), column));
        let kind =
            message.split(' ').take(3).filter(|word| !word.contains(|letter: char| letter.is_ascii_digit()));
        let found =
            cause(&kind.collect::<Vec<_>>().join(" "), &format!("undefined behaviour: {message}"), line);
        match is_harmless(message, &statement.unwrap_or_default()) {
            true => findings.harmless.extend(found),
            false => findings.harmful = findings.harmful.or(found),
        }
    }
    findings.harmful = findings.harmful.or_else(|| bad_access(stderr, &label));
    findings
}

fn bad_access(stderr: &str, label: &str) -> Option<CrashReport> {
    let report = from_line_with(stderr, "ERROR: AddressSanitizer: ")?;
    let kind = report.split_once("AddressSanitizer: ")?.1.split_whitespace().next()?.trim_end_matches(':');
    let assertion = stderr.rsplit_once("Assertion ").filter(|_| kind == "ABRT");
    let message = assertion
        .map_or(format!("AddressSanitizer: {kind}"), |(_, rest)| format!("assertion {}", first_line(rest)));
    cause(kind, &message, number_after(report, label))
}

/// The statement around a column of a line, without its blanks.
fn statement_at(line: &str, column: usize) -> String {
    const ENDS: [char; 3] = [';', '{', '}'];
    let (before, after) = line.split_at_checked(column.saturating_sub(1)).unwrap_or((line, ""));
    let pieces = before.rsplit(ENDS).take(1).chain(after.split(ENDS).take(1));
    pieces.flat_map(str::split_whitespace).collect()
}

/// An access beyond the whole array is never excused: the address sanitizer reports that by itself.
fn is_harmless(message: &str, statement: &str) -> bool {
    let is_past_a_row = message.strip_prefix("index ").is_some_and(|index| !index.starts_with('-'));
    // As in `cell[0][i]` or `(*cell)[i]`, where `i` runs through all rows; but not as in `cell[0][0]`.
    let is_variable = |at: usize| !statement[at..].starts_with(|letter: char| letter.is_ascii_digit());
    let is_dereferenced = |row: &str| {
        row.split_once(")[").is_some_and(|(name, _)| {
            name.chars().all(|letter| letter.is_alphanumeric() || "*_".contains(letter))
        })
    };
    let walks_first_row = statement
        .match_indices("[0]")
        .any(|(at, _)| statement[at + 3..].starts_with('[') && is_variable(at + 4))
        || statement.split("(*").skip(1).any(is_dereferenced);
    let names_an_end =
        ["fill(", "fill_n(", "memset(", "memcpy(", "copy(", "_element(", "accumulate(", "count(", "sort("]
            .iter()
            .any(|call| statement.contains(call));
    is_past_a_row && (walks_first_row || names_an_end && statement.contains("[0]"))
        || ["misaligned address", "left shift of", "null pointer passed as argument"]
            .iter()
            .any(|idiom| message.contains(idiom))
}
