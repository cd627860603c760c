//! The report for people.

use std::fmt::{self, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use gridiff_harness::check::Verdict;
use gridiff_harness::draw::Picture;
use gridiff_harness::input::{Grid, Input};
use gridiff_harness::search::{Finding, Minimal, Stage};
use gridiff_runner::problem::{Question, Remedy};

use super::conclusion::Conclusion;
use super::structures;
use super::summary::Summary;
use crate::blame::{excerpt, printable};

const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const DIM: Style = Style::new().dimmed();

/// Larger inputs would scroll the verdict off the screen.
const MOST_DRAWN_ROWS: usize = 40;
const MOST_DRAWN_COLS: usize = 60;
const MOST_DRAWN_GRIDS: usize = 4;
const MOST_PASTED_BYTES: usize = 8000;
const MOST_STEPS: usize = 25;
const MOST_OUTPUT_LINES: usize = 8;

pub(super) fn render(summary: &Summary) -> Result<String, fmt::Error> {
    let mut out = String::new();
    match &summary.conclusion {
        Conclusion::Fault => tell_findings(&mut out, summary)?,
        Conclusion::NoneFound => tell_none_found(&mut out, summary)?,
        Conclusion::Undecided(question) => tell_undecided(&mut out, summary, question)?,
    }
    for note in &summary.notes {
        writeln!(out, "{WARNING}Note:{WARNING:#} {}\n", printable(note))?;
    }
    let stop = if summary.was_interrupted { "Interrupted after " } else { "" };
    writeln!(
        out,
        "{DIM}{stop}{} {} in {:.1} s; --seed {} replays this hunt.{DIM:#}",
        summary.cases,
        if has_grids(summary) { "grids" } else { "inputs" },
        summary.seconds,
        summary.seed
    )?;
    Ok(out)
}

fn tell_findings(out: &mut String, summary: &Summary) -> fmt::Result {
    let findings = &summary.report.findings;
    for (index, finding) in findings.iter().enumerate() {
        if findings.len() > 1 {
            writeln!(out, "{BOLD}── Fault {} of {} ──{BOLD:#}", index + 1, findings.len())?;
        }
        tell_finding(out, summary, finding)?;
        tell_input(out, finding, summary.saved.get(index))?;
    }
    if let Some(suspect) = &summary.report.suspect
        && let Some(doubt) = &summary.doubt
    {
        writeln!(out, "{WARNING}It may also fail on a smaller input.{WARNING:#} {}\n", printable(doubt))?;
        tell_difference(out, summary, suspect)?;
        tell_input(out, suspect, None)?;
    }
    Ok(())
}

fn tell_undecided(out: &mut String, summary: &Summary, question: &Question) -> fmt::Result {
    let name = printable(summary.program.name());
    if let Some(suspect) = &summary.report.suspect {
        let deed = deed_of(summary, suspect);
        writeln!(
            out,
            "{WARNING}Undecided{WARNING:#}: {name} {deed} on {}, but that may be no fault.\n",
            place_of(suspect)
        )?;
        tell_difference(out, summary, suspect)?;
        tell_hint(out, suspect)?;
        tell_input(out, suspect, summary.saved.first())?;
    } else {
        writeln!(
            out,
            "{WARNING}Undecided{WARNING:#}: nothing shows that {name} is right, or that it is wrong.\n"
        )?;
        tell_coverage(out, summary)?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(&question.text))?;
    writeln!(out, "To settle it:\n\n    {}\n", printable(summary.next.as_deref().unwrap_or_default()))?;
    match &question.remedy {
        Remedy::Edit(advice) => writeln!(out, "{advice}\n")?,
        Remedy::WriteChecker => writeln!(out, "Finish that function, and give it with --checker.\n")?,
        Remedy::WriteValidator => writeln!(out, "Finish that function, and give it with --validator.\n")?,
        Remedy::GiveReference => writeln!(out, "Any solution that you trust will do, however slow.\n")?,
        _ => {}
    }
    tell_unread(out, summary)
}

/// What a suspect does, in words that pass no verdict.
fn deed_of(summary: &Summary, suspect: &Finding) -> &'static str {
    if suspect.is_undefined_behaviour {
        return "trips a sanitizer";
    }
    match suspect.fault.failure.verdict {
        Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Flaky if summary.puzzle.lacks_answers => {
            "may answer wrongly"
        }
        Verdict::WrongAnswer | Verdict::BadOutput | Verdict::Flaky => "differs from the reference",
        Verdict::Crash => "crashes",
        Verdict::Timeout => "is slow",
        Verdict::Memory => "needs much memory",
    }
}

fn tell_unread(out: &mut String, summary: &Summary) -> fmt::Result {
    if summary.unread.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "{WARNING}The inputs were not held to what was not understood in the statement:{WARNING:#}"
    )?;
    for sentence in &summary.unread {
        writeln!(out, "  - {}", printable(sentence))?;
    }
    writeln!(out)
}

fn has_grids(summary: &Summary) -> bool {
    summary.puzzle.schema.grid_shape().is_some()
}

/// Such as "a 2x3 grid" or "an input of 5 elements".
fn describe(input: &Input) -> String {
    match (&input.all_grids()[..], input.elements()) {
        ([grid], _) => {
            let size = grid.dimensions();
            format!("{} {size} grid", article_before(&size))
        }
        ([], 0) => "this input".into(),
        ([], 1) => "an input of 1 element".into(),
        ([], elements) => format!("an input of {elements} elements"),
        (grids, _) => format!("an input of {} grids", grids.len()),
    }
}

/// "a" or "an", for a text that starts with a number.
fn article_before(text: &str) -> &'static str {
    let digits = text.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    // Also before "thousand" and "million".
    let is_eleven_or_eighteen =
        digits.len() % 3 == 2 && (digits.starts_with("11") || digits.starts_with("18"));
    if digits.starts_with('8') || is_eleven_or_eighteen { "an" } else { "a" }
}

fn place_of(finding: &Finding) -> String {
    let case = &finding.fault.case;
    match &case.input {
        Some(input) => describe(input),
        None => format!("an input of {} bytes", case.text.len()),
    }
}

fn tell_difference(out: &mut String, summary: &Summary, Finding { fault, .. }: &Finding) -> fmt::Result {
    let indented = |output: &str| excerpt(output, MOST_OUTPUT_LINES).replace('\n', "\n            ");
    if let Some(answer) = &fault.expected {
        writeln!(out, "  expected  {GOOD}{}{GOOD:#}", indented(answer))?;
    }
    if !fault.failure.printed.is_empty() {
        writeln!(out, "  got       {BAD}{}{BAD:#}", indented(&fault.failure.printed))?;
    }
    if !fault.failure.detail.is_empty() {
        writeln!(out, "  {}", printable(&fault.failure.detail))?;
    }
    if let Some(callee) = summary.puzzle.schema.callee() {
        structures::draw(out, callee, fault)?;
    }
    Ok(())
}

fn tell_finding(out: &mut String, summary: &Summary, finding: &Finding) -> fmt::Result {
    let size = remark_on_size(summary, finding);
    writeln!(out, "{BAD}{}{BAD:#} on {}{size}.\n", heading_of(finding), place_of(finding))?;
    tell_difference(out, summary, finding)?;
    if let Some(input) = &finding.fault.case.input
        && input.all_grids().len() <= MOST_DRAWN_GRIDS
    {
        for picture in Picture::of_each(summary.puzzle, input, fits_the_screen) {
            write!(out, "\n{}", picture.text_with_steps(MOST_STEPS))?;
        }
    }
    if let Some(mistake) = &finding.diagnosis {
        writeln!(out, "\n{BOLD}A known mistake predicts its answers.{BOLD:#}\n{}", mistake.sentence)?;
        if mistake.disputed {
            let beyond = if summary.is_all { "" } else { " --all looks for faults beyond it." };
            writeln!(out, "This rule is disputed, and the judge may accept it.{beyond}")?;
        }
    }
    tell_hint(out, finding)
}

fn tell_hint(out: &mut String, finding: &Finding) -> fmt::Result {
    if let Some(hint) = &finding.hint {
        writeln!(out, "\n{BOLD}Hint.{BOLD:#} {}", printable(hint))?;
    }
    Ok(())
}

fn heading_of(finding: &Finding) -> &'static str {
    if finding.is_undefined_behaviour {
        return "Undefined behaviour";
    }
    match finding.fault.failure.verdict {
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::Crash => "Crash",
        Verdict::Timeout => "Time limit exceeded",
        Verdict::Memory => "Memory limit exceeded",
        Verdict::BadOutput => "Bad output",
        Verdict::Flaky => "Answers that change from run to run",
    }
}

/// Whether a smaller input may show the fault, and why.
fn remark_on_size(summary: &Summary, Finding { fault, minimal, .. }: &Finding) -> &'static str {
    match minimal {
        Minimal::Proved => ", the smallest possible",
        Minimal::Local if summary.report.suspect.is_some() => " (smaller ones are in doubt)",
        Minimal::Local => " (no step shrinks it further)",
        Minimal::Unfinished if summary.puzzle.shows_only_on_given_test(fault) => {
            " (a given test, which only a reference or a checker would let shrink)"
        }
        Minimal::Unfinished if fault.case.input.is_none() => {
            " (the shortest found; it fits no schema, and cannot be shrunk)"
        }
        Minimal::Unfinished if fault.failure.verdict == Verdict::Flaky => "",
        Minimal::Unfinished if summary.was_interrupted => " (shrinking was interrupted)",
        Minimal::Unfinished => " (shrinking ran out of time; a longer --time goes further)",
    }
}

fn fits_the_screen(grid: &Grid) -> bool {
    let (_, cols) = grid.size();
    grid.height() <= MOST_DRAWN_ROWS && cols <= MOST_DRAWN_COLS
}

fn tell_input(out: &mut String, finding: &Finding, saved: Option<&PathBuf>) -> fmt::Result {
    let text = &finding.fault.case.text;
    if text.len() <= MOST_PASTED_BYTES {
        writeln!(out, "\n{BOLD}Input{BOLD:#}\n{}", printable(text))?;
    } else if saved.is_none() {
        writeln!(out, "\nThe input is too long to show; --out DIR saves it.")?;
    }
    if let Some(path) = saved {
        let answer = if finding.fault.expected.is_none() { "" } else { ", with its answer beside it" };
        writeln!(out, "Saved as {}{answer}.\n", path.display())?;
    }
    Ok(())
}

fn tell_none_found(out: &mut String, summary: &Summary) -> fmt::Result {
    let name = printable(summary.program.name());
    if let Some(path) = summary.from
        && !summary.is_all
        && !summary.was_interrupted
    {
        writeln!(
            out,
            "{GOOD}No fault found{GOOD:#}: {name} is right on {}. Without --from, the hunt tries other inputs.",
            path.display()
        )?;
        return Ok(());
    }
    let judged = summary.report.judged;
    writeln!(
        out,
        "{GOOD}No fault found{GOOD:#} in {name}, on {judged} input{}. This is no proof; a longer --time tries more.\n",
        if judged == 1 { "" } else { "s" }
    )?;
    tell_coverage(out, summary)?;
    tell_unread(out, summary)
}

fn tell_coverage(out: &mut String, summary: &Summary) -> fmt::Result {
    let report = summary.report;
    for &(stage, count) in &report.covered {
        let note = if stage == Stage::Enumerated { remark_on_enumeration(summary) } else { String::new() };
        let is_generated = stage == Stage::Supplied && summary.has_generator;
        let name = if is_generated { "from the generator" } else { stage.name_for(has_grids(summary)) };
        writeln!(out, "{count:>9}  {name}{note}")?;
    }
    let left_out = report.left_out();
    for (count, cause) in [
        (left_out.by_validator, "ruled out by the validator"),
        (left_out.by_reference, "ruled out by the reference's answer"),
        (left_out.unanswered, "left without an answer to compare with"),
    ] {
        if count > 0 {
            writeln!(out, "{DIM}{count:>9}  more were {cause}{DIM:#}")?;
        }
    }
    let limits = summary.program.limits();
    let (rows, cols) = report.largest;
    let largest = if rows > 0 { format!("The largest grid was {rows}x{cols}. ") } else { String::new() };
    writeln!(out, "\n{largest}Limits: {} s and {} MB.\n", limits.time.as_secs_f64(), limits.memory_mb)
}

/// Up to which size all inputs were tried, if that says anything.
fn remark_on_enumeration(summary: &Summary) -> String {
    let most = summary.report.cleared_below.saturating_sub(1);
    if most <= 1 {
        String::new()
    } else if has_grids(summary) {
        format!(": all with up to {most} cells")
    } else {
        format!(": all up to size {most}")
    }
}
