//! The report for scripts. Fields may be added, and never removed.

use gridiff_harness::search::Finding;
use serde::Serialize;

use super::Summary;

#[derive(Default, Serialize)]
struct Fault<'a> {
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

#[derive(Serialize)]
struct LeftOut {
    by_validator: u64,
    by_reference: u64,
    unanswered: u64,
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    first: Fault<'a>,
    cases: u64,
    seconds: f64,
    seed: u64,
    others: Vec<Fault<'a>>,
    fast_path: bool,
    interrupted: bool,
    left_out: LeftOut,
    notes: &'a [String],
    unread: &'a [String],
}

fn fault(Finding { fault, minimal, diagnosis, hint, is_undefined_behaviour, .. }: &Finding) -> Fault<'_> {
    Fault {
        verdict: fault.failure.verdict.name(),
        input: Some(&fault.case.text),
        expected: Some(&fault.expected),
        got: Some(&fault.failure.printed),
        minimal: Some(minimal.name()),
        detail: Some(&*fault.failure.detail).filter(|detail| !detail.is_empty()),
        diagnosis: diagnosis.map(|mistake| mistake.sentence),
        mistake: diagnosis.map(|mistake| mistake.name),
        hint: hint.as_deref(),
        disputed: diagnosis.is_some_and(|mistake| mistake.disputed),
        undefined_behaviour: *is_undefined_behaviour,
    }
}

pub(super) fn render(summary: &Summary) -> anyhow::Result<String> {
    let mut faults = summary.report.findings.iter().map(fault);
    let gridiff_harness::check::LeftOut { by_validator, by_reference, unanswered, .. } =
        summary.report.left_out();
    let object = Object {
        first: faults.next().unwrap_or(Fault { verdict: "none-found", ..Fault::default() }),
        cases: summary.cases,
        seconds: (summary.seconds * 1e3).round() / 1e3,
        seed: summary.seed,
        others: faults.collect(),
        fast_path: summary.program.is_on_fast_path(),
        interrupted: summary.was_interrupted,
        left_out: LeftOut { by_validator, by_reference, unanswered },
        notes: &summary.notes,
        unread: summary.unread,
    };
    Ok(serde_json::to_string(&object)? + "\n")
}
