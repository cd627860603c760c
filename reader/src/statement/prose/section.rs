//! A statement's sentences, by what they may be.

use anyhow::ensure;

use super::cues::{is_about_subtask, is_promise, restricts, without_glosses};
use super::idle::promises_nothing;
use super::input_section::InputSection;
use super::kind_story::KindStory;
use super::listed_kinds::listed_kinds;
use super::paragraphs::{Breaks, joined, one_for_each_line, sentences_of};
use super::promises::PromiseReader;
use super::quoted::{QuotedSymbols, symbols_in, with_symbols_for_nouns};
use super::restatements::{is_restatement, split_restatement};
use super::state::{StatePromise, starts_filled};
use super::statements::Statements;
use super::story;
use crate::statement::condition::Condition;
use crate::statement::doubts::Doubt;
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::layout::{Format, Node, is_format_row};
use crate::statement::math::{
    Lexicon, Subscripts, Token, readable, restore_powers, restore_subscripts, shows_exponents,
};
use crate::statement::page::{LineStyle, Page, PageLine};
use crate::statement::patterns::regex;

/// No statement has more, and each is tried on every sample.
const MOST_CONSTRAINTS: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Prose {
    constraints: Vec<String>,
    /// The outright promises of the story, the output section and the notes.
    promises: Vec<String>,
    input: Vec<String>,
    /// Those parts of the three that say something a second time.
    restatements: Vec<String>,
    /// What stands above the input section and the samples.
    story: Vec<String>,
    /// The input section as a description of lines, where it is read as one.
    described: Option<InputSection>,
    kind_stories: Vec<KindStory>,
    /// On the powers that were put back.
    pub(crate) assumed: Vec<Doubt>,
}

impl Prose {
    /// The page's input section, in which no sentence is broken over lines.
    pub(crate) fn input_lines(page: &Page) -> Vec<PageLine> {
        // The format for hacks is another one.
        let is_on_hacks = |line: &PageLine| regex!(r"(?i)^hack(s|ing)?( format)?:?$").is_match(&line.text);
        let end = page.input.iter().position(is_on_hacks).unwrap_or(page.input.len());
        joined(&page.input[..end], Breaks::Usually)
    }

    pub(crate) fn of(page: &Page, lost: Option<&Subscripts>) -> anyhow::Result<Self> {
        let mut prose = Self {
            constraints: with_subscripts(
                sentences_of(&joined(&page.constraints, Breaks::OnlyMidPhrase)),
                lost,
            ),
            input: input_sentences(page, lost),
            story: running_sentences(&page.story, lost),
            ..Self::default()
        };
        prose.kind_stories = [KindStory::all_in(&prose.story), KindStory::all_in(&prose.input)].concat();
        prose.promises.extend(prose.story.extract_if(.., |sentence| is_promise(sentence)));
        for lines in [&page.output, &page.notes] {
            prose
                .promises
                .extend(running_sentences(lines, lost).into_iter().filter(|sentence| is_promise(sentence)));
        }
        prose.story.retain(|sentence| !is_about_subtask(sentence));
        for sentences in [&mut prose.constraints, &mut prose.promises, &mut prose.input] {
            sentences.retain(|sentence| !is_about_subtask(sentence));
            let restated = sentences.iter().filter_map(|sentence| split_restatement(sentence));
            prose.restatements.extend(restated.map(|(_, again)| again.to_string()));
            sentences.retain(|sentence| !is_restatement(sentence));
        }
        ensure!(
            prose.constraints.len() + prose.promises.len() + prose.input.len() <= MOST_CONSTRAINTS,
            "its input and constraints have more than {MOST_CONSTRAINTS} sentences; keep the statement alone"
        );
        prose.story.truncate(MOST_CONSTRAINTS);
        if !shows_exponents(&page.text()) {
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
        for sentences in [&mut self.constraints, &mut self.promises, &mut self.input, &mut self.story] {
            for sentence in sentences {
                *sentence = restore_powers(sentence, &mut changes);
            }
        }
        changes.sort_unstable();
        changes.dedup();
        let Some(least) = changes.iter().filter_map(|change| change.flat.parse().ok()).min() else { return };
        let changes: Vec<_> =
            changes.iter().map(|change| format!("{} is taken for {}", change.flat, change.power)).collect();
        self.assumed.push(Doubt {
            sentence: format!("The copy shows no exponents, so {}.", changes.join(", ")),
            kept_if: vec![Condition::EachUpTo(least)],
        });
    }

    /// Puts back those that a copy has lost, where no drawn format shows which names have any.
    pub(crate) fn with_subscripts(mut self) -> Self {
        let all = [&self.constraints[..], &self.input].concat().join("\n");
        if all.contains(['_', '$']) && !all.contains(r"\(") {
            return self;
        }
        for sentences in [&mut self.constraints, &mut self.promises, &mut self.input, &mut self.story] {
            for sentence in sentences {
                *sentence = restore_subscripts(sentence, &all);
            }
        }
        self
    }

    /// The kinds of line that the input section lists by their form, or else the story.
    pub(crate) fn listed_kinds(&self) -> Vec<Node> {
        let lexicon = self.limited_names();
        let in_input = listed_kinds(&self.input, &lexicon);
        if in_input.is_empty() { listed_kinds(&self.story, &lexicon) } else { in_input }
    }

    fn limited_names(&self) -> Lexicon {
        Lexicon { names: self.names_in_order(&self.read(&Lexicon::default()).facts()), ..Lexicon::default() }
    }

    /// Each way to read the input section as a description of lines whose format fits, the plainest first.
    pub(crate) fn descriptions(&self, fits: &dyn Fn(&Format) -> bool) -> Vec<(Self, Format)> {
        let readings =
            InputSection::describing(&self.input, &self.limited_names(), &self.listed_kinds(), fits);
        let described = |(section, format)| (Self { described: Some(section), ..self.clone() }, format);
        readings.into_iter().map(described).collect()
    }

    /// For when no format that it describes fits the samples.
    pub(crate) fn beside_other_layout(self) -> Self {
        Self {
            described: Some(InputSection::beside_other_layout(&self.input, &self.limited_names())),
            ..self
        }
    }

    /// Whether a sentence may promise something of the state between queries.
    pub(crate) fn promises_state(&self) -> bool {
        let mut all = self
            .constraints
            .iter()
            .chain(&self.promises)
            .chain(self.input.iter().filter(|text| is_promise(text)));
        all.any(|sentence| StatePromise::of(&readable(sentence)).is_some())
    }

    pub(crate) fn quoted_symbols(&self) -> QuotedSymbols {
        let in_input = symbols_in(&[&self.constraints[..], &self.input].concat());
        QuotedSymbols { in_input, in_story: symbols_in(&self.story) }
    }

    pub(crate) fn read(&self, lexicon: &Lexicon) -> Statements {
        let mut statements = Statements::default();
        let all: Vec<_> = self.input.iter().chain(&self.constraints).chain(&self.story).collect();
        let reword = &|promise: &str| with_symbols_for_nouns(promise, &all);
        for (index, text) in self.constraints.iter().chain(&self.promises).enumerate() {
            // Outside the constraints, "it" is likelier the answer than a value of the input.
            let is_about_input =
                index < self.constraints.len() || !regex!(r"(?i)that (it|they)\b").is_match(text);
            let with_subject = &|clause: &str| match &self.described {
                Some(described) if is_about_input => described.read_with_last_subject(clause, lexicon),
                _ => None,
            };
            let is_read = PromiseReader { lexicon, with_subject }.read(&reword(text), &mut statements);
            if !is_read && !promises_nothing(&readable(text)) {
                let sentence = Sentence::read(&without_glosses(text), lexicon);
                statements.certain.push(Sentence { text: readable(text), ..sentence });
            }
        }
        match &self.described {
            Some(described) => described.read(lexicon, reword, &mut statements),
            None => InputSection::explaining(&self.input, lexicon).read(lexicon, reword, &mut statements),
        }
        let stated = [&self.constraints[..], &self.promises, &self.input].concat().join("\n").to_lowercase();
        story::read(&self.story, &stated, lexicon, &mut statements);
        for text in &self.restatements {
            let sentence = Sentence::read(text, lexicon);
            // An equation mostly explains a case, as in "empty (i.e. a_i = 0)".
            if sentence.is_understood && !text.contains('=') {
                statements.possible.push(sentence);
            }
        }
        statements.kinds.clone_from(&self.kind_stories);
        statements.starts_filled = starts_filled(&self.story);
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
            if !term.is_unnamed() && !names.contains(&term.name) {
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

fn with_subscripts(sentences: Vec<String>, lost: Option<&Subscripts>) -> Vec<String> {
    match lost {
        Some(lost) => sentences.iter().map(|sentence| lost.restore_sentence(sentence)).collect(),
        None => sentences,
    }
}

/// Without those of code blocks and quotations.
fn running_sentences(lines: &[PageLine], lost: Option<&Subscripts>) -> Vec<String> {
    let lines = joined(lines, Breaks::Usually);
    with_subscripts(sentences_of(lines.iter().filter(|line| line.style != LineStyle::Verbatim)), lost)
}

/// Without the rows of a drawn format.
fn input_sentences(page: &Page, lost: Option<&Subscripts>) -> Vec<String> {
    // A table's cell looks like a row of a format.
    let is_cell =
        |line: &PageLine| line.style == LineStyle::Prose && !line.text.contains('$') && restricts(&line.text);
    let mut lines = Prose::input_lines(page);
    lines.retain(|line| (!is_format_row(line) || is_cell(line)) && line.style != LineStyle::Heading);
    let sentences = with_subscripts(sentences_of(&lines), lost);
    sentences.iter().flat_map(|sentence| one_for_each_line(sentence)).collect()
}
