//! From a statement to a puzzle file, with each rule beside the sentence that it came from.

use std::path::Path;

use anyhow::Context;
use gridiff_harness::check::Limits;

use super::draft::{Draft, quoted};
use super::keys::VERSION;
use super::load::of_text;
use crate::files::read_text_file;
use crate::problem::loaded::Problem;
use crate::statement::{Judging, MOST_STATEMENT_BYTES, Markup, Reading, Stated};

/// AtCoder's. A limit that is too high reports nothing false.
const UNSTATED_MEMORY_MB: u64 = 1024;

/// The puzzle file of a statement.
#[non_exhaustive]
pub struct StatementDraft {
    /// Its text, and each line of its schema with the sentence that it came from.
    pub draft: Draft,
    /// The constraints that were not understood.
    pub unread: Vec<String>,
    /// Sentences on what was guessed.
    pub assumed: Vec<String>,
    /// How many samples it has. The schema reads them all.
    pub samples: usize,
}

impl StatementDraft {
    /// Reads a statement. `reference` is the trusted solution's path from the folder of the puzzle file.
    pub fn read(statement: &Path, reference: Option<&str>) -> anyhow::Result<Self> {
        let text = read_text_file(statement, MOST_STATEMENT_BYTES)?;
        let reading = Reading::of_statement(&text, Markup::of(statement).unwrap_or(Markup::None));
        Ok(Self::of(reading.with_context(|| statement.display().to_string())?, reference))
    }

    pub(super) fn of(reading: Reading, reference: Option<&str>) -> Self {
        let Reading { layout, rules, fallbacks, unread, mut assumed, samples, judging, is_function } =
            reading;
        if !rules.is_empty() && !fallbacks.is_empty() {
            assumed.push(format!(
                "These limits are the samples', since none were read: {}.",
                fallbacks.join(", ")
            ));
        } else if rules.is_empty() {
            assumed.push("All limits are guessed from the samples.".into());
        }
        let mut draft = Draft::default();
        draft.line(format!("version = {VERSION}"));
        draft.line(
            reference
                .map_or("# reference = \"brute.py\"".into(), |path| format!("reference = {}", quoted(path))),
        );
        draft.judging(&judging, is_function);
        let layout: Vec<_> = layout.into_iter().map(|line| (line, "")).collect();
        let stated = rules.iter().map(|rule| (rule.line.clone(), &*rule.source));
        let constraints: Vec<_> =
            stated.chain(fallbacks.into_iter().map(|line| (line, "guessed from the samples"))).collect();
        draft.line("");
        draft.schema(&layout, &constraints);
        draft.sentences(
            "unread",
            &unread,
            "Reports show these. State each above or in a validator, and then remove it here.",
        );
        draft.sentences("assumed", &assumed, "Reports show these. Check each, and then remove it here.");
        for sample in &samples {
            draft.line(format!("\n[[sample]]\ninput = {}", Draft::block(&sample.input)));
            sample.output.iter().for_each(|output| draft.line(format!("output = {}", Draft::block(output))));
        }
        Self { draft, unread, assumed, samples: samples.len() }
    }

    /// The problem that the draft would describe as the file at `path`. That holds the reference to the samples.
    pub fn load(&self, path: &Path, reference: &Path) -> anyhow::Result<Problem> {
        of_text(&self.draft.text, path, Some(reference))
    }
}

/// Reads a statement and builds the reference.
pub(crate) fn load(statement: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let draft = StatementDraft::read(statement, None)?;
    let needs =
        || format!("{} is a statement; give a solution that you trust with --reference", statement.display());
    let mut problem = draft.load(statement, reference.with_context(needs)?)?;
    // Nobody has checked this reading, and a promise may hide anywhere in the prose.
    problem.puzzle.lacks_promises = true;
    problem.sources.statement = Some(statement.into());
    Ok(problem)
}

impl Draft {
    fn judging(&mut self, judging: &Judging, is_function: bool) {
        let unstated = |value: u64| Some((value.to_string(), "no limit was stated".into()));
        let stated = |stated: &Stated<()>, value: &str| {
            stated.as_ref().map(|(_, source)| (quoted(value), source.clone()))
        };
        let time = judging
            .time_limit
            .as_ref()
            .map(|(time, source)| (time.as_secs_f64().to_string(), source.clone()));
        let memory = judging.memory_limit_mb.as_ref().map(|(mb, source)| (mb.to_string(), source.clone()));
        let order = judging.any_order.as_ref();
        let one = Some((quoted("one"), "nothing says that several are right".into()));
        for (key, value) in [
            ("time_limit", time.or(unstated(Limits::USUAL.time.as_secs()))),
            ("memory_limit", memory.or(unstated(UNSTATED_MEMORY_MB))),
            (
                "tolerance",
                judging.tolerance.as_ref().map(|(places, source)| (format!("1e-{places}"), source.clone())),
            ),
            ("letter_case", stated(&judging.ignores_case, "any").filter(|_| !is_function)),
            (
                "order",
                order.map(|(is_nested, source)| {
                    (quoted(if *is_nested { "any-nested" } else { "any" }), source.clone())
                }),
            ),
            ("answers", stated(&judging.has_several_answers, "several").or(one)),
        ] {
            value.into_iter().for_each(|(value, source)| self.guess(format!("{key} = {value}"), &source));
        }
    }

    fn sentences(&mut self, key: &str, sentences: &[String], advice: &str) {
        if !sentences.is_empty() {
            let items: String =
                sentences.iter().map(|sentence| format!("  {},\n", quoted(sentence))).collect();
            self.line(format!("\n# {advice}\n{key} = [\n{items}]"));
        }
    }
}
