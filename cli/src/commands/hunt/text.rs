//! The report for people.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use gridiff_harness::{Finding, Input, Minimal, Picture, Stage, Verdict};

use super::Summary;
use crate::blame::{excerpt, printable};

const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const DIM: Style = Style::new().dimmed();

/// Larger inputs would scroll the verdict off the screen.
const MOST_DRAWN: (usize, usize) = (40, 60);
const MOST_PASTED_BYTES: usize = 8000;
const MOST_STEPS: usize = 25;

pub(super) fn render(summary: &Summary) -> String {
    let mut out = String::new();
    let findings = &summary.report.findings;
    for (index, finding) in findings.iter().enumerate() {
        if findings.len() > 1 {
            _ = writeln!(out, "{BOLD}── Fault {} of {} ──{BOLD:#}", index + 1, findings.len());
        }
        tell_finding(&mut out, summary, finding);
        tell_input(&mut out, finding, summary.saved.get(index));
    }
    if findings.is_empty() {
        tell_coverage(&mut out, summary);
    }
    for note in &summary.notes {
        _ = writeln!(out, "{WARNING}Note:{WARNING:#} {}\n", printable(note));
    }
    let stop = if summary.was_interrupted { "Interrupted after " } else { "" };
    _ = writeln!(
        out,
        "{DIM}{stop}{} grids in {:.1} s; --seed {} replays this hunt.{DIM:#}",
        summary.cases, summary.seconds, summary.seed
    );
    out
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
    let grids = fault.case.input.as_ref().map_or(&[][..], Input::grids);
    let place = match grids {
        [] => format!("an input of {} bytes", fault.case.text.len()),
        [grid] => format!("a {} grid", grid.dimensions()),
        _ => format!("an input of {} grids", grids.len()),
    };
    let size = match minimal {
        Minimal::Proved => ", the smallest possible",
        Minimal::Local => " (no step shrinks it further)",
        Minimal::Unfinished if grids.is_empty() => " (the shortest found; it cannot be shrunk as a grid)",
        Minimal::Unfinished if fault.failure.verdict == Verdict::Flaky => "",
        Minimal::Unfinished if summary.was_interrupted => " (shrinking was interrupted)",
        Minimal::Unfinished => " (shrinking ran out of time; a longer --time goes further)",
    };
    _ = writeln!(out, "{BAD}{verdict}{BAD:#} on {place}{size}.\n");
    _ = writeln!(
        out,
        "  expected  {GOOD}{}{GOOD:#}",
        excerpt(&fault.expected, 8).replace('\n', "\n            ")
    );
    if !fault.failure.printed.is_empty() {
        _ = writeln!(
            out,
            "  got       {BAD}{}{BAD:#}",
            excerpt(&fault.failure.printed, 8).replace('\n', "\n            ")
        );
    }
    if !fault.failure.detail.is_empty() {
        _ = writeln!(out, "  {}", printable(&fault.failure.detail));
    }
    for grid in grids
        .iter()
        .filter(|grid| grids.len() <= 4 && grid.height() <= MOST_DRAWN.0 && grid.size().1 <= MOST_DRAWN.1)
    {
        let route = summary.puzzle.route(grid);
        _ = write!(
            out,
            "\n{}",
            Picture::new(summary.puzzle, grid, route.as_ref()).text_with_steps(MOST_STEPS)
        );
    }
    if let Some(mistake) = diagnosis {
        _ = writeln!(out, "\n{BOLD}A known mistake predicts its answers.{BOLD:#}\n{}", mistake.sentence);
        if mistake.disputed {
            let beyond = if summary.is_all { "" } else { " --all looks for faults beyond it." };
            _ = writeln!(out, "This rule is disputed, and the judge may accept it.{beyond}");
        }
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

fn tell_coverage(out: &mut String, summary: &Summary) {
    let (report, name) = (&summary.report, printable(summary.program.name()));
    if let Some(path) = summary.from.filter(|_| !summary.is_all && !summary.was_interrupted) {
        _ = writeln!(
            out,
            "{GOOD}No fault found{GOOD:#}: {name} is right on {}. Without --from, the hunt tries other grids.",
            path.display()
        );
        return;
    }
    let judged: u64 = report.covered.iter().map(|stage| stage.1).sum();
    _ = writeln!(
        out,
        "{GOOD}No fault found{GOOD:#} in {name}, on {judged} input{}. This is no proof; a longer --time tries more.\n",
        if judged == 1 { "" } else { "s" }
    );
    for &(stage, count) in &report.covered {
        let note = match stage {
            Stage::Enumerated if report.cleared_below > 2 => {
                format!(": all with up to {} cells", report.cleared_below - 1)
            }
            _ => String::new(),
        };
        _ = writeln!(out, "{count:>9}  {}{note}", stage.name());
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
    _ = writeln!(out, "\n{largest}Limits: {} s and {} MB.", limits.time.as_secs_f64(), limits.memory_mb);
    if !summary.notes.is_empty() {
        out.push('\n');
    }
}
