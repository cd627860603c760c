//! Tries each rule on the samples.

use anyhow::anyhow;
use gridiff_harness::input::{Schema, Sizes};

use super::render::{Renderer, Wording};
use crate::statement::doubts::Doubt;
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::keeping;
use crate::statement::layout::{Fallback, Layout, Limit};
use crate::statement::patterns::regex;
use crate::statement::prose::Statements;

/// A line of the schema, and where it comes from.
#[derive(Clone)]
pub struct Rule {
    pub line: String,
    pub source: String,
    /// Whether the statement may allow what it rules out.
    pub(crate) is_guess: bool,
}

pub(crate) struct Rules<'a> {
    pub(super) renderer: Renderer<'a>,
    samples: &'a [&'a str],
    pub(crate) accepted: Vec<Rule>,
    /// Those that are still needed.
    pub(crate) fallbacks: Vec<Fallback>,
}

impl<'a> Rules<'a> {
    /// Fails unless the layout reads every sample.
    pub(crate) fn new(layout: &'a Layout, facts: &'a [Fact], samples: &'a [&'a str]) -> anyhow::Result<Self> {
        let rules = Self {
            renderer: Renderer { layout, facts },
            samples,
            accepted: vec![],
            fallbacks: layout.fallbacks.clone(),
        };
        rules.check(&[], &rules.fallbacks).map(|()| rules)
    }

    /// Adds the rules of all that is stated, and gives a doubt for each sentence that they do not cover.
    pub(crate) fn add_all(&mut self, statements: &Statements) -> Vec<Doubt> {
        let mut lacking = vec![vec![]; statements.certain.len()];
        // A property depends on the true bounds: they say which vertices a graph has.
        for wants_bounds in [true, false] {
            let is_due = |fact: &&Fact| matches!(fact, Fact::Chain(_) | Fact::OneOf(..)) == wants_bounds;
            for (sentence, lacking) in statements.certain.iter().zip(&mut lacking) {
                lacking.extend(
                    sentence.facts.iter().filter(is_due).filter(|fact| !self.add(fact, &sentence.text)),
                );
            }
            for sentence in &statements.possible {
                for fact in sentence.facts.iter().filter(is_due) {
                    self.add(fact, &sentence.text);
                }
            }
            self.drop_fallbacks();
        }
        let mut doubts = Vec::new();
        for (sentence, lacking) in statements.certain.iter().zip(lacking) {
            if !sentence.is_understood || !lacking.is_empty() {
                let kept_if = keeping::conditions(sentence, &lacking, self.renderer.layout, &self.fallbacks);
                Doubt { sentence: sentence.text.clone(), kept_if }.add_to(&mut doubts);
            }
        }
        for hint in &statements.hints {
            if let Some(doubt) = self.follow(hint) {
                doubt.add_to(&mut doubts);
            }
        }
        self.suppose_tree();
        // What the rest of a sentence or its condition says may lift a rule that was read from it.
        let is_partly_read = |source: &String| {
            let is_cut_short = |sentence: &Sentence| {
                !sentence.is_understood && !sentence.facts.is_empty() && sentence.text == *source
            };
            let is_conditional = regex!(r"(?i)^(if|when|unless)\b").is_match(source);
            statements.certain.iter().any(is_cut_short)
                || is_conditional && doubts.iter().any(|doubt| doubt.sentence == *source)
        };
        for rule in &mut self.accepted {
            rule.is_guess |= is_partly_read(&rule.source);
        }
        for doubt in doubts.iter().filter(|doubt| doubt.kept_if.is_empty()) {
            self.guess(&doubt.sentence);
        }
        doubts
    }

    /// Adds what the sentence may mean.
    fn guess(&mut self, sentence: &str) {
        let (before, source) = (self.accepted.len(), format!("guessed from: {sentence}"));
        for guess in self.renderer.guesses(sentence) {
            self.add(&guess, &source);
        }
        self.mark_as_guesses(before);
    }

    /// The rules from this index on.
    pub(super) fn mark_as_guesses(&mut self, first: usize) {
        for rule in &mut self.accepted[first..] {
            rule.is_guess = true;
        }
    }

    pub(super) fn add(&mut self, fact: &Fact, source: &str) -> bool {
        let before = self.accepted.len();
        let holds = self.renderer.wordings(fact).into_iter().any(|wording| self.try_wording(wording, source));
        // A number that is held as a string starts with another digit than 0, and so is never 0 itself.
        let allows_zero = fact
            .as_chain()
            .is_some_and(|chain| chain.sides[0][0].constant() == Some(0) && chain.relations[0] == "<=");
        for rule in &mut self.accepted[before..] {
            rule.is_guess = allows_zero && rule.line.ends_with("[1] in \"1-9\"");
        }
        holds
    }

    pub(super) fn try_wording(&mut self, mut wording: Wording, source: &str) -> bool {
        wording.retain(|line| !self.accepted.iter().any(|rule| rule.line == *line));
        let is_replaced = |fallback: &Fallback| {
            wording.iter().any(|line| line.starts_with(&format!("{} in ", fallback.subject)))
        };
        let fallbacks: Vec<_> =
            self.fallbacks.iter().filter(|fallback| !is_replaced(fallback)).cloned().collect();
        let holds = wording.is_empty() || self.check(&wording, &fallbacks).is_ok();
        if holds {
            self.fallbacks = fallbacks;
            self.accepted.extend(wording.into_iter().map(|line| Rule {
                line,
                source: source.into(),
                is_guess: false,
            }));
        }
        holds
    }

    /// Keeps only what the schema cannot do without. A size needs no lower bound to be a schema, but it needs one
    /// to be right.
    fn drop_fallbacks(&mut self) {
        for position in (0..self.fallbacks.len()).rev() {
            let mut others = self.fallbacks.clone();
            let Fallback { subject, limit } = others.remove(position);
            let is_lower_bound = matches!(limit, Limit::AtLeast(_));
            let is_stated = self.accepted.iter().any(|Rule { line, .. }| {
                let limited = line
                    .split_once('<')
                    .filter(|(lesser, _)| is_lower_bound && !lesser.contains('|'))
                    .map_or(&**line, |sides| sides.1);
                limited
                    .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                    .any(|word| word == subject.trim_matches('|'))
            });
            if is_stated && self.check(&[], &others).is_ok() {
                self.fallbacks = others;
            }
        }
    }

    fn check(&self, more: &[String], fallbacks: &[Fallback]) -> anyhow::Result<()> {
        let fallbacks = Fallback::lines(fallbacks);
        let rules = self.accepted.iter().map(|rule| &rule.line).chain(more).chain(&fallbacks);
        let text: String =
            self.renderer.layout.lines.iter().chain(rules).flat_map(|line| [line, "\n"]).collect();
        let schema = text
            .parse::<Schema>()
            .map_err(|error| anyhow!("no schema describes this input: {}", error.cause))?;
        (1..).zip(self.samples).try_for_each(|(number, sample)| {
            schema
                .read(sample.as_bytes(), Sizes::Judge)
                .map(drop)
                .map_err(|error| anyhow!("sample {number}: {error}"))
        })
    }
}
