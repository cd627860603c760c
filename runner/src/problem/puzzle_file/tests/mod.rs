//! What a puzzle file or a statement means for a hunt, with closures in place of programs.

mod comparing;
mod grounds;
mod packages;
mod pasted_json;
mod version_1;

use std::path::Path;
use std::sync::Arc;

use gridiff_harness::check::{Outcome, Subject};
use gridiff_harness::search::{Hunt, Report};

use super::contents::PuzzleFile;
use super::error::ContentError;
use super::parse::parse;
use super::statement::StatementDraft;
use crate::problem::programs::Programs;
use crate::problem::{Given, Problem, Scrutiny};

/// A program that prints what the closure makes of its input.
struct Printing<F>(F);

impl<F: Fn(&str) -> String + Send + Sync> Subject for Printing<F> {
    fn run(&self, text: &str) -> Outcome {
        Outcome::Printed(self.0(text))
    }
}

fn saying(output: &'static str) -> impl Subject {
    Printing(move |_: &str| output.to_string())
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn load(file: &PuzzleFile, reference: impl Subject + 'static) -> anyhow::Result<Problem> {
    let schema = file.spec.value.compile().map_err(ContentError::from)?;
    let checked = file.check(schema, Path::new("."), &Given::with_reference("closure"))?;
    let mut programs = Programs::default();
    programs.reference = Some(Arc::new(reference));
    file.with_programs(checked, Path::new("p.toml"), programs)
}

fn of_file(text: &str, reference: impl Subject + 'static) -> anyhow::Result<Problem> {
    load(&parse(text)?, reference)
}

fn of_statement(markdown: &str, reference: impl Subject + 'static) -> Problem {
    let draft = StatementDraft::of_text(markdown, Path::new("s.md"), None).unwrap();
    load(&draft.file, reference).unwrap()
}

/// What a hunt may claim.
#[derive(Debug, PartialEq)]
enum Claim {
    NoneFound,
    /// On this input.
    Fault(String),
    Undecided {
        input: String,
        question: String,
    },
}

impl Claim {
    fn fault(input: &str) -> Self {
        Self::Fault(input.into())
    }

    fn asks(&self, words: &str) -> bool {
        matches!(self, Self::Undecided { question, .. } if question.contains(words))
    }
}

/// Bounded by count, so that it is the same on every machine.
fn hunt(problem: &Problem, solution: &dyn Subject) -> Report {
    let scrutiny = Scrutiny::new(problem, &problem.options(), None);
    let doubt = |fault: &_| scrutiny.weigh(fault);
    let mut hunt = Hunt::new(&problem.puzzle, solution, 300);
    hunt.seed = 1;
    hunt.max_size = 400;
    hunt.first.clone_from(&problem.samples);
    hunt.samples = problem.samples.iter().filter_map(|sample| sample.input.clone()).collect();
    hunt.doubt = &doubt;
    hunt.run()
}

fn claim(problem: &Problem, solution: &dyn Subject) -> Claim {
    let report = hunt(problem, solution);
    if let Some(finding) = report.findings.first() {
        return Claim::fault(&finding.fault.case.text);
    }
    let Some(suspect) = &report.suspect else {
        assert!(report.blame.is_none() && report.judged > 0);
        return Claim::NoneFound;
    };
    let question = Scrutiny::new(problem, &problem.options(), None).question(&suspect.fault).unwrap();
    Claim::Undecided { input: suspect.fault.case.text.clone(), question: question.text }
}
