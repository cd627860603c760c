//! The report for scripts. Fields may be added, and never removed.

use gridiff_harness::search::Finding;
use serde::Serialize;

use super::Summary;
use super::conclusion::Conclusion;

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

/// A smaller input than a certain fault's, which may be illegal.
#[derive(Serialize)]
struct Doubtful<'a> {
    #[serde(flatten)]
    fault: Fault<'a>,
    question: Option<&'a str>,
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
    unread: &'a [&'a str],
    question: Option<&'a str>,
    next: Option<&'a str>,
    doubtful: Option<Doubtful<'a>>,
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
    let mut faults = super::shown(&summary.report).iter().map(fault);
    let mut first = faults.next().unwrap_or_default();
    let (mut question, mut doubtful) = (None, None);
    match &summary.conclusion {
        Conclusion::Fault => {
            let suspect = summary.report.suspect.as_ref();
            doubtful =
                suspect.map(|suspect| Doubtful { fault: fault(suspect), question: summary.doubt.as_deref() });
        }
        Conclusion::NoneFound => first.verdict = "none-found",
        Conclusion::Undecided(open) => {
            first.verdict = "undecided";
            question = Some(&*open.text);
        }
    }
    let gridiff_harness::check::LeftOut { by_validator, by_reference, unanswered, .. } =
        summary.report.left_out();
    let object = Object {
        first,
        cases: summary.cases,
        seconds: (summary.seconds * 1e3).round() / 1e3,
        seed: summary.seed,
        others: faults.collect(),
        fast_path: summary.program.is_on_fast_path(),
        interrupted: summary.was_interrupted,
        left_out: LeftOut { by_validator, by_reference, unanswered },
        notes: &summary.notes,
        unread: &summary.unread,
        question,
        next: summary.next.as_deref(),
        doubtful,
    };
    Ok(serde_json::to_string(&object)? + "\n")
}
