//! The input section, sentence by sentence: which lines it describes, and what else each sentence says.

use super::input_sentence::{Described, InputSentence, Placement, Spread};
use super::items::{LineItem, declaration};
use super::statements::Statements;
use super::{cues, properties};
use crate::statement::grammar::{Sentence, split_brackets, tokens_of};
use crate::statement::layout::{Format, Node};
use crate::statement::math::{Cursor, Expr, Lexicon, Token, readable};
use crate::statement::patterns::regex;

pub(super) struct InputSection {
    sentences: Vec<InputSentence>,
}

/// A sentence that describes a run of lines, which a later one may describe again.
struct RunOfLines {
    sentence: usize,
    declared_before: Vec<String>,
}

impl InputSection {
    /// For a section beside a drawn format, whose sentences only explain that.
    pub(super) fn explaining(texts: &[String], lexicon: &Lexicon) -> Self {
        let sentence = |text: &String| {
            let tokens = tokens_of(&cues::without_glosses(text), lexicon);
            let (brackets, gloss) = split_brackets(&tokens, lexicon);
            InputSentence { text: text.clone(), brackets, place: None, items: vec![], gloss }
        };
        Self { sentences: texts.iter().map(sentence).collect() }
    }

    /// The lexicon has the names that the statement limits.
    pub(super) fn describing(texts: &[String], lexicon: &Lexicon) -> Self {
        let mut section = Self::explaining(texts, lexicon);
        let mut declared = Vec::new();
        // Lines that a sentence has announced without saying what they hold.
        let mut announced = None;
        let mut last_run = None;
        for index in 0..section.sentences.len() {
            let sentence = &mut section.sentences[index];
            if sentence.restates_lines()
                && let Some(run) = last_run.take()
            {
                section.describe_again(run, index, &mut declared, lexicon);
                continue;
            }
            let declared_before = declared.clone();
            match sentence.describe(announced.take(), &mut declared, lexicon) {
                Described::Items if sentence.place == Some(Placement::Line) => last_run = None,
                Described::Items => last_run = Some(RunOfLines { sentence: index, declared_before }),
                Described::Announcement(lines) => {
                    announced = Some(lines);
                    section.name_earlier_items(index, &mut declared, lexicon);
                }
                Described::Nothing => section.name_earlier_items(index, &mut declared, lexicon),
            }
        }
        section
    }

    /// If the sentence with this index has items, they replace those of the run.
    fn describe_again(
        &mut self,
        run: RunOfLines,
        index: usize,
        declared: &mut Vec<String>,
        lexicon: &Lexicon,
    ) {
        let lines = self.sentences[run.sentence].place.clone();
        let mut names = run.declared_before;
        if let Described::Items = self.sentences[index].describe(lines, &mut names, lexicon) {
            self.sentences[run.sentence].give_up_items(|_| true);
            *declared = names;
        }
    }

    /// In "It has n integers. The i-th is h_i (1 ≤ h_i ≤ 9)", the later sentence has the name.
    fn name_earlier_items(&mut self, index: usize, declared: &mut Vec<String>, lexicon: &Lexicon) {
        let limited = self.sentences[index].limited(declared, lexicon);
        let Some(earlier) = self.sentences[..index].iter_mut().rfind(|sentence| sentence.place.is_some())
        else {
            return;
        };
        let unnamed = earlier.items.iter_mut().filter(|item| item.is_unnamed && item.terms.len() == 1);
        let known = declared.len();
        for (item, term) in unnamed.zip(limited) {
            declared.push(declaration(&term));
            item.terms = vec![term];
            item.is_unnamed = false;
        }
        if declared.len() > known {
            self.sentences[index].place = Some(Placement::Line);
        }
    }

    /// The formats that it may describe, the likeliest first.
    pub(super) fn formats(&self) -> Vec<Format> {
        let mut formats = Vec::new();
        for spread in [Spread::AsWritten, Spread::ArraysDown, Spread::AllDown] {
            let mut nodes: Vec<_> =
                self.sentences.iter().flat_map(|sentence| sentence.nodes(spread)).collect();
            if nodes.len() > 1
                && let Some(cases) = self.cases()
            {
                let case = nodes.split_off(1);
                nodes.push(repeated(case, Expr::name(cases)));
            }
            if !nodes.is_empty() {
                formats.push(Format::described(nodes));
            }
        }
        formats
    }

    /// The name that counts the test cases.
    fn cases(&self) -> Option<&str> {
        let first = self.sentences.iter().find(|sentence| sentence.place.is_some())?;
        let [item] = &first.items[..] else { return None };
        let [count] = &item.terms[..] else { return None };
        let cue = regex!(
            r"(?i)\btest ?cases?\b|\b(number|amount) of (\w+ ){0,3}(tests|cases|sets|datasets)\b|\bof (each|the|a) query\b"
        );
        let is_said = self.sentences.iter().any(|sentence| cue.is_match(&sentence.text));
        if is_said && item.length.is_none() { Some(&count.name) } else { None }
    }

    /// No other layout has our names for the items that have none of their own.
    pub(super) fn forget_unnamed(&mut self) {
        for sentence in &mut self.sentences {
            sentence.give_up_items(|item| item.is_unnamed);
        }
    }

    pub(super) fn read(&self, lexicon: &Lexicon, into: &mut Statements) {
        for (index, sentence) in self.sentences.iter().enumerate() {
            let text = readable(&sentence.text);
            if sentence.place.is_some() {
                sentence.read_in_pieces(lexicon, into);
            } else if let Some(whole) = self.read_whole(index, lexicon) {
                into.certain.push(Sentence { text, ..whole });
            } else if properties::promised(&text).is_some() {
                into.add_unread(Sentence::unread(text));
            } else {
                sentence.read_in_pieces(lexicon, into);
            }
        }
    }

    /// The sentence with this index, if the grammar understands all of it.
    fn read_whole(&self, index: usize, lexicon: &Lexicon) -> Option<Sentence> {
        let plain = cues::without_glosses(&self.sentences[index].text);
        let whole = Sentence::read(&plain, lexicon);
        if whole.is_understood {
            return Some(whole);
        }
        read_with_subject(&plain, &self.sentences[..index], lexicon)
    }

    pub(super) fn read_with_last_subject(&self, text: &str, lexicon: &Lexicon) -> Option<Sentence> {
        read_with_subject(text, &self.sentences, lexicon)
    }
}

/// The lines of a test case, `count` times. Those that the statement already repeats so often are not repeated twice.
fn repeated(case: Vec<Node>, count: Expr) -> Node {
    let mut body = Vec::new();
    for node in case {
        match node {
            Node::Repeat { count: lines, body: line } if lines == count => body.extend(line),
            node => body.push(node),
        }
    }
    Node::Repeat { count, body }
}

/// Reads a sentence whose subject is "it" or "the string", as being about the items of earlier sentences.
fn read_with_subject(text: &str, earlier: &[InputSentence], lexicon: &Lexicon) -> Option<Sentence> {
    let mut tokens = tokens_of(text, lexicon);
    let mut has_subject = false;
    for at in (0..tokens.len()).rev() {
        let items = items_meant_by(&tokens, at, earlier);
        if items.is_empty() {
            continue;
        }
        let is_named = Cursor::new(&tokens[at + 1..], lexicon).term().is_some();
        if !is_named {
            tokens.splice(at..=at, items.into_iter().flat_map(LineItem::subjects));
            has_subject = true;
        }
    }
    if !has_subject {
        return None;
    }
    tokens.retain(|token| !token.is_one_of("this these those"));
    let sentence = Sentence::of_tokens(text, &tokens, lexicon);
    if sentence.is_understood { Some(sentence) } else { None }
}

/// The items of earlier sentences for which the token at this index stands.
fn items_meant_by<'s>(tokens: &[Token], at: usize, earlier: &'s [InputSentence]) -> Vec<&'s LineItem> {
    let token = &tokens[at];
    if token.is_one_of("string strings word words line lines row rows name names") {
        return earlier
            .iter()
            .rev()
            .flat_map(|sentence| &sentence.items)
            .filter(|item| item.is_text)
            .collect();
    }
    let is_dummy = tokens.get(at + 2).is_some_and(|later| later.is_one_of("guaranteed"));
    let is_pronoun = token.is_one_of("it its they them their") && !is_dummy;
    let is_opening = |token: &Token| {
        token.is_one_of("all each every of this these those given it is guaranteed that input")
    };
    let is_first_noun = token.is_one_of("numbers integers elements values number integer element")
        && tokens[..at].iter().all(is_opening);
    match earlier.iter().rfind(|sentence| !sentence.items.is_empty()) {
        Some(last) if is_pronoun || is_first_noun => last.items.iter().collect(),
        _ => vec![],
    }
}
