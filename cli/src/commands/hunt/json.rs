//! The report for scripts. Fields may be added, and never removed.

use gridiff_harness::check::LeftOut;
use gridiff_harness::search::Finding;
use serde::Serialize;

use super::conclusion::Conclusion;
use super::summary::{Summary, shown};

#[derive(Default, Serialize)]
struct FaultJson<'a> {
    verdict: &'a str,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    got: Option<&'a str>,
    minimal: Option<&'a str>,
    detail: Option<&'a str>,
    diagnosis: Option<&'a str>,
    mistake: Option<&'a str>,
    hint: Option<&'a str>,
    disputed: bool,
    undefined_behaviour: bool,
}

/// A smaller input than a certain fault's, which may be illegal.
#[derive(Serialize)]
struct DoubtfulJson<'a> {
    #[serde(flatten)]
    fault: FaultJson<'a>,
    question: Option<&'a str>,
}

#[derive(Serialize)]
struct LeftOutJson {
    by_validator: u64,
    by_reference: u64,
    unanswered: u64,
}

#[derive(Serialize)]
struct ReportJson<'a> {
    #[serde(flatten)]
    first: FaultJson<'a>,
    cases: u64,
    seconds: f64,
    seed: u64,
    others: Vec<FaultJson<'a>>,
    fast_path: bool,
    interrupted: bool,
    left_out: LeftOutJson,
    notes: &'a [String],
    unread: &'a [&'a str],
    question: Option<&'a str>,
    next: Option<&'a str>,
    doubtful: Option<DoubtfulJson<'a>>,
}

fn fault_json(finding: &Finding) -> FaultJson<'_> {
    let Finding { fault, minimal, diagnosis, hint, is_undefined_behaviour, .. } = finding;
    let detail = &fault.failure.detail;
    FaultJson {
        verdict: fault.failure.verdict.name(),
        input: Some(&fault.case.text),
        expected: fault.expected.as_deref(),
        got: Some(&fault.failure.printed),
        minimal: Some(minimal.name()),
        detail: if detail.is_empty() { None } else { Some(detail) },
        diagnosis: diagnosis.map(|mistake| mistake.sentence),
        mistake: diagnosis.map(|mistake| mistake.name),
        hint: hint.as_deref(),
        disputed: diagnosis.is_some_and(|mistake| mistake.disputed),
        undefined_behaviour: *is_undefined_behaviour,
    }
}

pub(super) fn render(summary: &Summary) -> anyhow::Result<String> {
    let mut faults = shown(summary.report).iter().map(fault_json);
    let mut first = faults.next().unwrap_or_default();
    let mut question = None;
    let mut doubtful = None;
    match &summary.conclusion {
        Conclusion::Fault => {
            if let Some(suspect) = &summary.report.suspect {
                doubtful =
                    Some(DoubtfulJson { fault: fault_json(suspect), question: summary.doubt.as_deref() });
            }
        }
        Conclusion::NoneFound => first.verdict = "none-found",
        Conclusion::Undecided(open) => {
            first.verdict = "undecided";
            question = Some(&*open.text);
        }
    }
    let LeftOut { by_validator, by_reference, unanswered, .. } = summary.report.left_out();
    let object = ReportJson {
        first,
        cases: summary.cases,
        seconds: (summary.seconds * 1e3).round() / 1e3,
        seed: summary.seed,
        others: faults.collect(),
        fast_path: summary.program.is_on_fast_path(),
        interrupted: summary.was_interrupted,
        left_out: LeftOutJson { by_validator, by_reference, unanswered },
        notes: &summary.notes,
        unread: &summary.unread,
        question,
        next: summary.next.as_deref(),
        doubtful,
    };
    Ok(serde_json::to_string(&object)? + "\n")
}
