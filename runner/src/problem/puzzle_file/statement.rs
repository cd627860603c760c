//! From a statement to a puzzle file, with each rule beside the sentence that it came from.

use std::path::Path;

use anyhow::Context;
use gridiff_harness::check::Limits;

use super::draft::{Draft, quoted};
use super::keys::VERSION;
use super::load::of_text;
use crate::files::read_text_file;
use crate::problem::loaded::Problem;
use gridiff_reader::Judge;
use gridiff_reader::{Doubt, Judging, MOST_STATEMENT_BYTES, Markup, Reading};

/// AtCoder's. A limit that is too high reports nothing false.
const UNSTATED_MEMORY_MB: u64 = 1024;

/// The puzzle file of a statement.
pub struct StatementDraft {
    reading: Reading,
    /// The trusted solution's path from the folder of the puzzle file.
    reference: Option<String>,
}

impl StatementDraft {
    /// Reads a statement. `reference` is the trusted solution's path from the folder of the puzzle file.
    pub fn read(statement: &Path, reference: Option<&str>) -> anyhow::Result<Self> {
        let text = read_text_file(statement, MOST_STATEMENT_BYTES)?;
        Self::of_text(&text, statement, reference).with_context(|| statement.display().to_string())
    }

    /// Like [`read`](Self::read), for the text that the file at `statement` has.
    pub fn of_text(text: &str, statement: &Path, reference: Option<&str>) -> anyhow::Result<Self> {
        let reading = Reading::of_statement(text, Markup::of(statement).unwrap_or(Markup::None))?;
        Ok(Self::of(reading, reference))
    }

    pub(super) fn of(reading: Reading, reference: Option<&str>) -> Self {
        Self { reading, reference: reference.map(String::from) }
    }

    /// The constraints that were not understood.
    pub fn unread(&self) -> Vec<&str> {
        sentences(&self.reading.unread)
    }

    /// Sentences on the guesses that may let an illegal input through.
    pub fn assumed(&self) -> Vec<&str> {
        sentences(&self.reading.assumed)
    }

    /// The lines of the schema that may rule out a legal input.
    pub fn guessed_limits(&self) -> Vec<&str> {
        self.reading.guessed_limits.iter().map(String::as_str).collect()
    }

    /// How many samples it has. The schema reads them all.
    pub fn samples(&self) -> usize {
        self.reading.samples.len()
    }

    /// Its text, and each line of its schema with the sentence that it came from.
    pub fn draft(&self) -> Draft {
        let Reading { layout, rules, fallbacks, samples, judging, is_function, .. } = &self.reading;
        let mut draft = Draft::default();
        draft.line(format!("version = {VERSION}"));
        match &self.reference {
            Some(path) => draft.line(format!("reference = {}", quoted(path))),
            None => draft.line("# reference = \"brute.py\""),
        }
        draft.limits(judging);
        draft.answers(judging, *is_function);
        draft.guessed_keys(judging, *is_function);

        let layout: Vec<_> = layout.iter().map(|line| (line.clone(), "")).collect();
        let stated = rules.iter().map(|rule| (rule.line.clone(), &*rule.source));
        let guessed = fallbacks.iter().map(|line| (line.clone(), "guessed from the samples"));
        draft.line("");
        draft.schema(&layout, &stated.chain(guessed).collect::<Vec<_>>());

        let settle = "Until a list is gone, a verdict that rests on it is undecided.";
        draft.list("unread", &self.unread(), &format!("State each above or in a validator. {settle}"));
        draft.list("assumed", &self.assumed(), &format!("Check each against the statement. {settle}"));
        draft.conditions(self.reading.unread.iter().chain(&self.reading.assumed));
        draft.list(
            "guessed_limits",
            &self.guessed_limits(),
            &format!("Write the true limits above. {settle}"),
        );
        for sample in samples {
            draft.line(format!("\n[[sample]]\ninput = {}", Draft::block(&sample.input)));
            if let Some(output) = &sample.output {
                draft.line(format!("output = {}", Draft::block(output)));
            }
        }
        draft
    }

    /// The problem that the draft would describe as the file at `path`. That holds the reference to the samples.
    pub fn load(&mut self, path: &Path, reference: &Path) -> anyhow::Result<Problem> {
        let loaded = of_text(&self.draft().text, path, Some(reference));
        if loaded.is_ok() || !self.reading.judging.has_layout {
            return loaded;
        }
        // Blanks that the reference does not keep do not matter.
        self.reading.judging.has_layout = false;
        let without_layout = self.load(path, reference);
        self.reading.judging.has_layout = without_layout.is_err();
        without_layout
    }
}

fn sentences(doubts: &[Doubt]) -> Vec<&str> {
    doubts.iter().map(|doubt| &*doubt.sentence).collect()
}

/// Reads a statement and builds the reference.
pub(crate) fn load(statement: &Path, reference: Option<&Path>) -> anyhow::Result<Problem> {
    let mut draft = StatementDraft::read(statement, None)?;
    let needs =
        || format!("{} is a statement; give a solution that you trust with --reference", statement.display());
    let mut problem = draft.load(statement, reference.with_context(needs)?)?;
    // Nobody has checked this reading, and a promise may hide anywhere in the prose.
    problem.puzzle.lacks_promises = true;
    problem.sources.statement = Some(statement.into());
    Ok(problem)
}

impl Draft {
    fn limits(&mut self, judging: &Judging) {
        let (judge, source) =
            judging.judge.clone().unwrap_or((Judge::Other, "no judge's marks were found".into()));
        let name = toml::Value::try_from(judge).expect("a judge is written as its name");
        self.guess(format!("judge = {name}"), &source);
        if judge == Judge::Baekjoon
            && let Some(((), source)) = &judging.has_no_extra_time
        {
            self.guess("extra_time = false".into(), source);
        }
        match &judging.time_limit {
            Some((time, source)) => self.guess(format!("time_limit = {}", time.as_secs_f64()), source),
            None => {
                self.guess(format!("# time_limit = {}", Limits::USUAL.time.as_secs()), "no limit was read")
            }
        }
        match &judging.memory_limit_mb {
            Some((megabytes, source)) => self.guess(format!("memory_limit = {megabytes}"), source),
            None => self.guess(format!("memory_limit = {UNSTATED_MEMORY_MB}"), "no limit was read"),
        }
    }

    fn answers(&mut self, judging: &Judging, is_function: bool) {
        if let Some((places, source)) = &judging.tolerance {
            self.guess(format!("tolerance = 1e-{places}"), source);
            if judging.is_error_absolute && !is_function {
                self.guess("absolute_error = true".into(), "no relative error is allowed");
            }
        }
        if !is_function && let Some(((), source)) = &judging.ignores_case {
            self.guess("letter_case = \"any\"".into(), source);
        }
        if judging.has_layout && !is_function {
            self.guess("whitespace = \"lines\"".into(), "a sample's output is laid out with blanks");
        }
        if let Some((is_nested, source)) = &judging.any_order {
            self.guess(format!("order = {}", quoted(if *is_nested { "any-nested" } else { "any" })), source);
        }
        if let Some(((), source)) = &judging.in_place {
            self.guess("in_place = true".into(), source);
        }
        match &judging.has_several_answers {
            Some(((), source)) => {
                self.guess("answers = \"several\"".into(), source);
                let denials = toml::Value::from(judging.no_answer.clone());
                self.guess(format!("no_answer = {denials}"), "the lines that say that there is none");
                if let Some(((), source)) = &judging.has_optimum_first {
                    self.guess("optimum_first = true".into(), source);
                }
            }
            None => self.guess("answers = \"one\"".into(), "nothing says that several are right"),
        }
    }

    fn guessed_keys(&mut self, judging: &Judging, is_function: bool) {
        let mut keys = Vec::new();
        if judging.time_limit.is_none() {
            keys.push("time_limit");
        }
        if judging.tolerance.is_none() && judging.has_decimals && !is_function {
            keys.push("tolerance");
        }
        // Many of its checkers take either case, whether or not the statement says so.
        if judging.ignores_case.is_none()
            && judging.has_verdict_words
            && matches!(judging.judge, Some((Judge::Codeforces, _)))
        {
            keys.push("letter_case");
        }
        if !keys.is_empty() {
            self.line(format!("guessed_keys = {}  # each until this file gives it", toml::Value::from(keys)));
        }
    }

    fn list(&mut self, key: &str, items: &[&str], advice: &str) {
        if !items.is_empty() {
            let items: String = items.iter().map(|item| format!("  {},\n", quoted(item))).collect();
            self.line(format!("\n# {advice}\n{key} = [\n{items}]"));
        }
    }

    fn conditions<'a>(&mut self, doubts: impl Iterator<Item = &'a Doubt>) {
        for doubt in doubts.filter(|doubt| !doubt.kept_if.is_empty()) {
            // A key is a string on one line, which JSON writes as TOML does.
            let sentence = serde_json::Value::from(&*doubt.sentence).to_string().replace('\x7f', "\\u007f");
            let conditions =
                toml::Value::try_from(&doubt.kept_if).expect("a condition's numbers have 63 bits");
            self.line(format!("kept_if.{sentence} = {conditions}"));
        }
    }
}
