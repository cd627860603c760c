//! A statement's sentences, by what they may be.

use anyhow::ensure;

use super::cues::{is_about_subtask, is_promise, promises_nothing, restricts, without_glosses};
use super::input_section::InputSection;
use super::paragraphs::{Breaks, joined, one_for_each_line, sentences_of};
use super::statements::Statements;
use super::story;
use crate::statement::condition::Condition;
use crate::statement::doubts::Doubt;
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::layout::{Format, is_format_row};
use crate::statement::math::{Lexicon, Subscripts, Token, readable, restore_powers};
use crate::statement::page::{Line, Page, Style};
use crate::statement::patterns::regex;

/// No statement has more, and each is tried on every sample.
const MOST_CONSTRAINTS: usize = 200;

#[derive(Default)]
pub(crate) struct Prose {
    constraints: Vec<String>,
    /// The outright promises of the story, the output section and the notes.
    promises: Vec<String>,
    input: Vec<String>,
    /// What stands above the input section and the samples.
    story: Vec<String>,
    /// The input section as a description of lines, where it is read as one.
    described: Option<InputSection>,
    /// On the powers that were put back.
    pub(crate) assumed: Vec<Doubt>,
}

impl Prose {
    /// The page's input section, in which no sentence is broken over lines.
    pub(crate) fn input_lines(page: &Page) -> Vec<Line> {
        // The format for hacks is another one.
        let is_on_hacks = |line: &Line| regex!(r"(?i)^hack(s|ing)?( format)?:?$").is_match(&line.text);
        let end = page.input.iter().position(is_on_hacks).unwrap_or(page.input.len());
        joined(&page.input[..end], Breaks::Usually)
    }

    pub(crate) fn of(page: &Page, lost: Option<&Subscripts>) -> anyhow::Result<Self> {
        let restored = |sentences: Vec<String>| match lost {
            Some(lost) => sentences.iter().map(|sentence| lost.restore_sentence(sentence)).collect(),
            None => sentences,
        };
        let running = |lines: &[Line]| {
            let lines = joined(lines, Breaks::Usually);
            restored(sentences_of(lines.iter().filter(|line| line.style != Style::Verbatim)))
        };
        // A table's cell looks like a row of a format.
        let is_cell =
            |line: &Line| line.style == Style::Prose && !line.text.contains('$') && restricts(&line.text);
        let is_sentence =
            |line: &&Line| (!is_format_row(line) || is_cell(line)) && line.style != Style::Heading;
        let mut prose = Self {
            constraints: restored(sentences_of(&joined(&page.constraints, Breaks::OnlyMidPhrase))),
            input: restored(sentences_of(Self::input_lines(page).iter().filter(is_sentence)))
                .iter()
                .flat_map(|sentence| one_for_each_line(sentence))
                .collect(),
            story: running(&page.story),
            ..Self::default()
        };
        for sentences in [&mut prose.story, &mut running(&page.output), &mut running(&page.notes)] {
            prose.promises.extend(sentences.extract_if(.., |sentence| is_promise(sentence)));
        }
        for sentences in [&mut prose.constraints, &mut prose.promises, &mut prose.input, &mut prose.story] {
            sentences.retain(|sentence| !is_about_subtask(sentence));
        }
        // Such a sentence says again what the one before it says.
        for sentences in [&mut prose.constraints, &mut prose.promises, &mut prose.input] {
            sentences.retain(|sentence| {
                !regex!("^(In other words|That is|More formally|Formally),").is_match(sentence)
            });
        }
        ensure!(
            prose.constraints.len() + prose.promises.len() + prose.input.len() <= MOST_CONSTRAINTS,
            "its input and constraints have more than {MOST_CONSTRAINTS} sentences; keep the statement alone"
        );
        prose.story.truncate(MOST_CONSTRAINTS);
        if !regex!(r"[\^⁰¹²³⁴⁵⁶⁷⁸⁹]|\$.*\$").is_match(&page.text()) {
            prose.restore_powers();
        }
        Ok(prose)
    }

    /// Whether there is no statement, but only samples.
    pub(crate) fn is_empty(&self) -> bool {
        self.constraints.is_empty() && self.input.is_empty() && self.story.is_empty()
    }

    fn restore_powers(&mut self) {
        let mut changes = Vec::new();
        for sentence in self
            .constraints
            .iter_mut()
            .chain(&mut self.promises)
            .chain(&mut self.input)
            .chain(&mut self.story)
        {
            let (restored, new) = restore_powers(sentence);
            *sentence = restored;
            changes.extend(new);
        }
        changes.sort_unstable();
        changes.dedup();
        let Some(least) = changes.iter().filter_map(|(flat, _)| flat.parse().ok()).min() else { return };
        let changes: Vec<_> =
            changes.iter().map(|(flat, power)| format!("{flat} is taken for {power}")).collect();
        self.assumed.push(Doubt {
            sentence: format!("The copy shows no exponents, so {}.", changes.join(", ")),
            kept_if: vec![Condition::EachUpTo(least)],
        });
    }

    /// Reads the input section as a description of lines, and gives the formats that it may describe.
    pub(crate) fn describe_lines(&mut self) -> Vec<Format> {
        let names = self.names_in_order(&self.read(&Lexicon::default()).facts());
        let described = InputSection::describing(&self.input, &Lexicon { names, ..Lexicon::default() });
        self.described.insert(described).formats()
    }

    /// For when the format that it describes does not fit the samples.
    pub(crate) fn forget_names_of_lines(&mut self) {
        if let Some(described) = &mut self.described {
            described.forget_unnamed();
        }
    }

    pub(crate) fn read(&self, lexicon: &Lexicon) -> Statements {
        let mut statements = Statements::default();
        for (index, text) in self.constraints.iter().chain(&self.promises).enumerate() {
            // Outside the constraints, "it" is likelier the answer than a value of the input.
            let is_about_input =
                index < self.constraints.len() || !regex!(r"(?i)that (it|they)\b").is_match(text);
            let text = &without_glosses(text);
            let mut sentence = Sentence::read(text, lexicon);
            if !sentence.is_understood
                && is_about_input
                && let Some(described) = &self.described
            {
                sentence = described.read_with_last_subject(text, lexicon).unwrap_or(sentence);
            }
            if sentence.is_understood {
                statements.certain.push(sentence);
            } else if !promises_nothing(&readable(text)) {
                statements.add_unread(sentence);
            }
        }
        match &self.described {
            Some(described) => described.read(lexicon, &mut statements),
            None => InputSection::explaining(&self.input, lexicon).read(lexicon, &mut statements),
        }
        let stated = self
            .constraints
            .iter()
            .chain(&self.promises)
            .chain(&self.input)
            .map(|sentence| sentence.to_lowercase());
        story::read(&self.story, &stated.collect::<Vec<_>>().join("\n"), lexicon, &mut statements);
        statements
    }

    /// The story's definitions of tuples, as in "where `edges[i] = [u, v]`".
    pub(crate) fn definitions(&self, lexicon: &Lexicon) -> Vec<Fact> {
        let formulas = self.story.iter().flat_map(|sentence| Sentence::formulas_in(sentence, lexicon));
        formulas.flat_map(|formula| formula.facts).filter(|fact| matches!(fact, Fact::Members(..))).collect()
    }

    /// The names that the facts limit, in the order in which the input section mentions them.
    pub(crate) fn names_in_order(&self, facts: &[Fact]) -> Vec<String> {
        let mut names = Vec::new();
        for term in facts.iter().flat_map(Fact::terms) {
            if !term.name.is_empty() && !names.contains(&term.name) {
                names.push(term.name.clone());
            }
        }
        let all = names.clone();
        let is_product =
            |name: &String| name.len() > 1 && name.chars().all(|letter| all.contains(&letter.into()));
        names.retain(|name| !is_product(name));
        let lexicon = Lexicon { names: names.clone(), ..Lexicon::default() };
        let tokens: Vec<_> = self.input.iter().flat_map(|sentence| lexicon.tokens(sentence)).collect();
        let first_mention =
            |name: &String| tokens.iter().position(|token| *token == Token::Word(name.clone()));
        names.sort_by_key(|name| first_mention(name).unwrap_or(usize::MAX));
        names
    }
}
