//! The report for people.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use gridiff_harness::check::Verdict;
use gridiff_harness::draw::Picture;
use gridiff_harness::input::{Grid, Input};
use gridiff_harness::search::{Finding, Minimal, Stage};
use gridiff_runner::problem::{Question, Remedy};

use super::Summary;
use super::conclusion::Conclusion;
use crate::blame::{excerpt, printable};

const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const DIM: Style = Style::new().dimmed();

/// Larger inputs would scroll the verdict off the screen.
const MOST_DRAWN: (usize, usize) = (40, 60);
const MOST_DRAWN_GRIDS: usize = 4;
const MOST_PASTED_BYTES: usize = 8000;
const MOST_STEPS: usize = 25;

pub(super) fn render(summary: &Summary) -> String {
    let mut out = String::new();
    match &summary.conclusion {
        Conclusion::Fault => tell_findings(&mut out, summary),
        Conclusion::NoneFound => tell_none_found(&mut out, summary),
        Conclusion::Undecided(question) => tell_undecided(&mut out, summary, question),
    }
    for note in &summary.notes {
        _ = writeln!(out, "{WARNING}Note:{WARNING:#} {}\n", printable(note));
    }
    let stop = if summary.was_interrupted { "Interrupted after " } else { "" };
    _ = writeln!(
        out,
        "{DIM}{stop}{} {} in {:.1} s; --seed {} replays this hunt.{DIM:#}",
        summary.cases,
        if has_grids(summary) { "grids" } else { "inputs" },
        summary.seconds,
        summary.seed
    );
    out
}

fn tell_findings(out: &mut String, summary: &Summary) {
    let findings = &summary.report.findings;
    for (index, finding) in findings.iter().enumerate() {
        if findings.len() > 1 {
            _ = writeln!(out, "{BOLD}── Fault {} of {} ──{BOLD:#}", index + 1, findings.len());
        }
        tell_finding(out, summary, finding);
        tell_input(out, finding, summary.saved.get(index));
    }
    if let Some((suspect, doubt)) = summary.report.suspect.as_ref().zip(summary.doubt.as_ref()) {
        _ = writeln!(out, "{WARNING}It may also fail on a smaller input.{WARNING:#} {}\n", printable(doubt));
        tell_difference(out, suspect);
        tell_input(out, suspect, None);
    }
}

fn tell_undecided(out: &mut String, summary: &Summary, question: &Question) {
    let name = printable(summary.program.name());
    if let Some(suspect) = &summary.report.suspect {
        let deed = match suspect.fault.failure.verdict {
            _ if suspect.is_undefined_behaviour => "trips a sanitizer",
            Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Flaky => "differs from the reference",
            Verdict::Crash => "crashes",
            Verdict::Timeout => "is slow",
            Verdict::Memory => "needs much memory",
        };
        _ = writeln!(
            out,
            "{WARNING}Undecided{WARNING:#}: {name} {deed} on {}, but that may be no fault.\n",
            place_of(suspect)
        );
        tell_difference(out, suspect);
        tell_input(out, suspect, summary.saved.first());
    } else {
        _ = writeln!(
            out,
            "{WARNING}Undecided{WARNING:#}: nothing shows that {name} is right, or that it is wrong.\n"
        );
        tell_coverage(out, summary);
    }
    _ = writeln!(out, "{BOLD}{}{BOLD:#}", printable(&question.text));
    _ = writeln!(out, "To settle it:\n\n    {}\n", printable(summary.next.as_deref().unwrap_or_default()));
    if let Remedy::Edit(advice) = &question.remedy {
        _ = writeln!(out, "{advice}\n");
    }
    tell_unread(out, summary);
}

fn tell_unread(out: &mut String, summary: &Summary) {
    if summary.unread.is_empty() {
        return;
    }
    _ = writeln!(
        out,
        "{WARNING}The inputs were not held to what was not understood in the statement:{WARNING:#}"
    );
    for sentence in &summary.unread {
        _ = writeln!(out, "  - {}", printable(sentence));
    }
    out.push('\n');
}

fn has_grids(summary: &Summary) -> bool {
    summary.puzzle.schema.grid_shape().is_some()
}

/// Such as "a 2x3 grid" or "an input of 5 elements".
fn describe(input: &Input) -> String {
    match (&input.all_grids()[..], input.elements()) {
        ([grid], _) => {
            let size = grid.dimensions();
            let digits = size.split('x').next().unwrap_or_default();
            // Eight, eighty, eleven and eighteen, also before "thousand".
            let is_vowel_sound =
                digits.starts_with('8') || digits.len() % 3 == 2 && ["11", "18"].contains(&&digits[..2]);
            format!("{} {size} grid", if is_vowel_sound { "an" } else { "a" })
        }
        ([], 0) => "this input".into(),
        ([], 1) => "an input of 1 element".into(),
        ([], elements) => format!("an input of {elements} elements"),
        (grids, _) => format!("an input of {} grids", grids.len()),
    }
}

fn place_of(finding: &Finding) -> String {
    let case = &finding.fault.case;
    case.input.as_ref().map_or(format!("an input of {} bytes", case.text.len()), describe)
}

fn tell_difference(out: &mut String, Finding { fault, .. }: &Finding) {
    let indented = |output: &str| excerpt(output, 8).replace('\n', "\n            ");
    _ = writeln!(out, "  expected  {GOOD}{}{GOOD:#}", indented(&fault.expected));
    if !fault.failure.printed.is_empty() {
        _ = writeln!(out, "  got       {BAD}{}{BAD:#}", indented(&fault.failure.printed));
    }
    if !fault.failure.detail.is_empty() {
        _ = writeln!(out, "  {}", printable(&fault.failure.detail));
    }
}

fn tell_finding(out: &mut String, summary: &Summary, finding: &Finding) {
    let Finding { fault, minimal, diagnosis, .. } = finding;
    let verdict = match fault.failure.verdict {
        _ if finding.is_undefined_behaviour => "Undefined behaviour",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::Crash => "Crash",
        Verdict::Timeout => "Time limit exceeded",
        Verdict::Memory => "Memory limit exceeded",
        Verdict::BadOutput => "Bad output",
        Verdict::Flaky => "Answers that change from run to run",
    };
    let input = fault.case.input.as_ref();

    let size = match minimal {
        Minimal::Proved => ", the smallest possible",
        Minimal::Local if summary.report.suspect.is_some() => " (smaller ones are in doubt)",
        Minimal::Local => " (no step shrinks it further)",
        Minimal::Unfinished if input.is_none() => {
            " (the shortest found; it fits no schema, and cannot be shrunk)"
        }
        Minimal::Unfinished if fault.failure.verdict == Verdict::Flaky => "",
        Minimal::Unfinished if summary.was_interrupted => " (shrinking was interrupted)",
        Minimal::Unfinished => " (shrinking ran out of time; a longer --time goes further)",
    };
    _ = writeln!(out, "{BAD}{verdict}{BAD:#} on {}{size}.\n", place_of(finding));
    tell_difference(out, finding);

    let is_drawn = |grid: &Grid| grid.height() <= MOST_DRAWN.0 && grid.size().1 <= MOST_DRAWN.1;
    let drawn = input.filter(|input| input.all_grids().len() <= MOST_DRAWN_GRIDS);
    for picture in drawn.map_or(vec![], |input| Picture::of_each(summary.puzzle, input, is_drawn)) {
        _ = write!(out, "\n{}", picture.text_with_steps(MOST_STEPS));
    }
    if let Some(mistake) = diagnosis {
        _ = writeln!(out, "\n{BOLD}A known mistake predicts its answers.{BOLD:#}\n{}", mistake.sentence);
        if mistake.disputed {
            let beyond = if summary.is_all { "" } else { " --all looks for faults beyond it." };
            _ = writeln!(out, "This rule is disputed, and the judge may accept it.{beyond}");
        }
    }
    if let Some(hint) = &finding.hint {
        _ = writeln!(out, "\n{BOLD}Hint.{BOLD:#} {}", printable(hint));
    }
}

fn tell_input(out: &mut String, finding: &Finding, saved: Option<&std::path::PathBuf>) {
    let text = &finding.fault.case.text;
    if text.len() <= MOST_PASTED_BYTES {
        _ = writeln!(out, "\n{BOLD}Input{BOLD:#}\n{}", printable(text));
    } else if saved.is_none() {
        _ = writeln!(out, "\nThe input is too long to show; --out DIR saves it.");
    }
    if let Some(stem) = saved {
        _ = writeln!(out, "Saved as {}.in, with its answer beside it.\n", stem.display());
    }
}

fn tell_none_found(out: &mut String, summary: &Summary) {
    let (report, name) = (&summary.report, printable(summary.program.name()));
    if let Some(path) = summary.from.filter(|_| !summary.is_all && !summary.was_interrupted) {
        _ = writeln!(
            out,
            "{GOOD}No fault found{GOOD:#}: {name} is right on {}. Without --from, the hunt tries other inputs.",
            path.display()
        );
        return;
    }
    let judged = report.judged();
    _ = writeln!(
        out,
        "{GOOD}No fault found{GOOD:#} in {name}, on {judged} input{}. This is no proof; a longer --time tries more.\n",
        if judged == 1 { "" } else { "s" }
    );
    tell_coverage(out, summary);
    tell_unread(out, summary);
}

fn tell_coverage(out: &mut String, summary: &Summary) {
    let report = &summary.report;
    for &(stage, count) in &report.covered {
        let note = match stage {
            Stage::Enumerated if report.cleared_below > 2 => {
                let most = report.cleared_below - 1;
                match has_grids(summary) {
                    true => format!(": all with up to {most} cells"),
                    false => format!(": all up to size {most}"),
                }
            }
            _ => String::new(),
        };
        _ = writeln!(out, "{count:>9}  {}{note}", stage.name_for(has_grids(summary)));
    }
    let left_out = report.left_out();
    for (count, cause) in [
        (left_out.by_validator, "ruled out by the validator"),
        (left_out.by_reference, "ruled out by the reference's answer"),
        (left_out.unanswered, "left without an answer to compare with"),
    ] {
        if count > 0 {
            _ = writeln!(out, "{DIM}{count:>9}  more were {cause}{DIM:#}");
        }
    }
    let (limits, (rows, cols)) = (summary.program.limits(), report.largest);
    let largest = if rows > 0 { format!("The largest grid was {rows}x{cols}. ") } else { String::new() };
    _ = writeln!(out, "\n{largest}Limits: {} s and {} MB.\n", limits.time.as_secs_f64(), limits.memory_mb);
}
