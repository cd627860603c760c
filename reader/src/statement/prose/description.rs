//! One way to take the input section's sentences for a description of lines.

use super::input_sentence::{Described, InputSentence, Placement};
use super::items::declaration;
use super::listed_kinds::kinds_in;
use super::twist::Twist;
use crate::statement::layout::{Format, Node};
use crate::statement::math::{Expr, Lexicon, Scope};
use crate::statement::patterns::regex;

/// What all descriptions of one section share.
pub(super) struct Describer<'a> {
    /// As sentences that describe no line.
    pub(super) sentences: Vec<InputSentence>,
    /// It has the names that the statement limits.
    pub(super) lexicon: &'a Lexicon,
    /// Those that the section or the story lists by their form.
    pub(super) listed_kinds: &'a [Node],
    /// By sentence, the first words of the kinds that it lists.
    kinds_by_sentence: Vec<Vec<String>>,
    has_cases: bool,
}

/// A line of the input, or a run of like lines.
struct Run {
    place: Placement,
    /// The indices of the sentences that have its items. There is none while it is only announced.
    sentences: Vec<usize>,
    /// Each kind that a condition describes, with the index of that sentence.
    kinds: Vec<(String, usize)>,
    declared_before: Vec<String>,
}

struct Description<'a> {
    lexicon: &'a Lexicon,
    sentences: Vec<InputSentence>,
    runs: Vec<Run>,
    declared: Vec<String>,
    tag: Option<String>,
}

impl<'a> Describer<'a> {
    pub(super) fn new(texts: &[String], lexicon: &'a Lexicon, listed_kinds: &'a [Node]) -> Self {
        let cases = regex!(
            r"(?i)\btest ?cases?\b|\b(number|amount) of (\w+ ){0,3}(tests|cases|sets|datasets|scenarios)\b|\bof (each|the|a) query\b"
        );
        let firsts = |text: &String| {
            let kinds = if listed_kinds.is_empty() { vec![] } else { kinds_in(text, lexicon) };
            kinds.iter().filter_map(Node::first_word).map(String::from).collect()
        };
        Self {
            sentences: texts.iter().map(|text| InputSentence::new(text, lexicon)).collect(),
            lexicon,
            listed_kinds,
            kinds_by_sentence: texts.iter().map(firsts).collect(),
            has_cases: texts.iter().any(|text| cases.is_match(text)),
        }
    }

    /// The sentences and their format, where those with these indices are read with these twists.
    pub(super) fn describe(&self, twists: &[(usize, Twist)]) -> (Vec<InputSentence>, Option<Format>) {
        let mut description = Description {
            lexicon: self.lexicon,
            sentences: self.sentences.clone(),
            runs: vec![],
            declared: vec![],
            tag: None,
        };
        for &(index, twist) in twists {
            description.sentences[index].twist = twist;
        }
        for (index, firsts) in self.kinds_by_sentence.iter().enumerate() {
            let is_in_run = description.runs.last().is_some_and(|run| run.place != Placement::Line);
            if is_in_run && !firsts.is_empty() && description.sentences[index].twist == Twist::None {
                description.sentences[index].scopes = firsts.iter().cloned().map(Scope::Kind).collect();
            } else {
                description.add(index);
            }
        }
        let mut nodes = description.nodes(self.listed_kinds);
        if self.has_cases
            && let [Node::Line(words), _, ..] = &nodes[..]
            && let [Node::Value(count)] = &words[..]
        {
            let count = Expr::Term(count.clone());
            let case = nodes.split_off(1);
            nodes.push(repeated(case, count));
        }
        let format = if nodes.is_empty() { None } else { Some(Format::described(nodes, description.tag)) };
        (description.sentences, format)
    }
}

impl Description<'_> {
    fn add(&mut self, index: usize) {
        if self.add_kinds(index) || self.describe_again(index) {
            return;
        }
        let announced = self.runs.last().filter(|run| run.is_only_announced()).map(|run| run.place.clone());
        let declared_before = self.declared.clone();
        let sentence = &mut self.sentences[index];
        match sentence.describe(announced.clone(), &mut self.declared, self.lexicon) {
            Described::Items => {
                let place = sentence.place.clone().expect("a sentence with items has a place");
                let goes_on = sentence.twist == Twist::SameLine || announced.as_ref() == Some(&place);
                match self.runs.last_mut() {
                    Some(last) if goes_on => last.sentences.push(index),
                    _ => {
                        self.runs.push(Run { place, sentences: vec![index], kinds: vec![], declared_before })
                    }
                }
            }
            Described::Announcement(place) => {
                if announced.as_ref() != Some(&place) {
                    self.runs.push(Run { place, sentences: vec![], kinds: vec![], declared_before });
                }
                self.name_earlier_items(index);
            }
            Described::Nothing => self.name_earlier_items(index),
        }
        let last = self.runs.iter().rev().find_map(|run| run.sentences.first());
        if self.sentences[index].place.is_some() {
            self.sentences[index].scopes.extend(last.map(|&first| Scope::Line(first)));
        }
    }

    /// Returns whether the sentence says what follows the first word of some of the last run's lines.
    fn add_kinds(&mut self, index: usize) -> bool {
        let Some(run) = self.runs.last_mut().filter(|run| run.place != Placement::Line) else { return false };
        let sentence = &mut self.sentences[index];
        let Some((tag, firsts)) = sentence.describe_kinds(&run.declared_before, self.lexicon) else {
            return false;
        };
        self.tag = Some(tag.name);
        sentence.scopes = firsts.iter().cloned().map(Scope::Kind).collect();
        run.kinds.extend(firsts.into_iter().map(|first| (first, index)));
        true
    }

    /// Returns whether the sentence is about the last run. If it has items, they replace those of that.
    fn describe_again(&mut self, index: usize) -> bool {
        let Some(run) = self.runs.last_mut() else { return false };
        let sentence = &mut self.sentences[index];
        if run.place == Placement::Line || run.sentences.is_empty() || !sentence.wording.restates_lines {
            return false;
        }
        let mut declared = run.declared_before.clone();
        if let Described::Items = sentence.describe(Some(run.place.clone()), &mut declared, self.lexicon) {
            sentence.scopes = vec![Scope::Line(index)];
            for earlier in std::mem::replace(&mut run.sentences, vec![index]) {
                self.sentences[earlier].give_up_items(|_| true);
            }
            self.declared = declared;
        }
        true
    }

    /// In "It has n integers. The i-th is h_i (1 ≤ h_i ≤ 9)", the later sentence has the name.
    fn name_earlier_items(&mut self, index: usize) {
        let limited = self.sentences[index].limited(&self.declared, self.lexicon);
        let Some(earlier) = self.sentences[..index].iter_mut().rfind(|sentence| sentence.place.is_some())
        else {
            return;
        };
        let unnamed = earlier.items.iter_mut().filter(|item| item.is_unnamed && item.terms.len() == 1);
        let known = self.declared.len();
        for (item, term) in unnamed.zip(limited) {
            self.declared.push(declaration(&term));
            item.terms = vec![term];
            item.is_unnamed = false;
        }
        if self.declared.len() > known {
            self.sentences[index].place = Some(Placement::Line);
        }
    }

    fn nodes(&mut self, listed_kinds: &[Node]) -> Vec<Node> {
        let mut runs = std::mem::take(&mut self.runs);
        for run in runs.iter_mut().filter(|run| self.names_each_line(run)) {
            run.place = Placement::Line;
        }
        let is_open = |run: &Run| run.place != Placement::Line && self.has_at_most_a_tag(run);
        let of_listed_kinds = if listed_kinds.is_empty() { None } else { runs.iter().rposition(is_open) };
        let mut nodes = Vec::new();
        for (position, run) in runs.iter().enumerate() {
            let mut lines = self.lines_of(run);
            if !run.kinds.is_empty() {
                lines = vec![Node::Kinds(
                    run.kinds.iter().map(|(first, index)| self.kind(run, first, *index)).collect(),
                )];
            } else if of_listed_kinds == Some(position) {
                self.tag = lines.iter().flat_map(Node::terms).next().map(|tag| tag.name.clone());
                lines = vec![Node::Kinds(listed_kinds.into())];
            }
            if matches!(lines[..], [Node::Kinds(_)]) {
                for &index in &run.sentences {
                    self.sentences[index].give_up_items(|item| item.is_unnamed);
                }
            }
            match &run.place {
                Placement::Lines(count) if !lines.is_empty() => {
                    // Its count is a value of the nearest line above it.
                    let own = run.sentences.first().copied().unwrap_or(self.sentences.len());
                    let scope = Scope::Line(own.saturating_sub(1));
                    nodes.push(Node::Repeat { count: count.in_scope(&scope), body: lines });
                }
                _ => nodes.extend(lines),
            }
        }
        nodes
    }

    /// As in "the next three lines contain the strings a, b and c".
    fn names_each_line(&self, run: &Run) -> bool {
        let (Placement::Lines(count), &[only]) = (&run.place, &run.sentences[..]) else { return false };
        let sentence = &self.sentences[only];
        sentence.twist == Twist::AllDown && count.constant() == Some(sentence.words(&run.place).len() as i128)
    }

    /// Whether its lines have no named values but perhaps the first, which may tell their kind.
    fn has_at_most_a_tag(&self, run: &Run) -> bool {
        let items = run.sentences.iter().flat_map(|&index| &self.sentences[index].items);
        let named: Vec<_> = items.filter(|item| !item.is_unnamed).collect();
        match named[..] {
            [] => true,
            [only] => only.terms.len() == 1 && only.length.is_none() && !only.is_text,
            _ => false,
        }
    }

    /// Those of one repetition.
    fn lines_of(&self, run: &Run) -> Vec<Node> {
        let mut words: Vec<_> =
            run.sentences.iter().flat_map(|&index| self.sentences[index].words(&run.place)).collect();
        if words.is_empty() {
            return vec![];
        }
        let first = run.sentences[0];
        for word in &mut words {
            word.set_scope(&Scope::Line(first), &|_| true);
        }
        if self.sentences[first].twist == Twist::AllDown {
            return words.into_iter().map(|word| Node::Line(vec![word])).collect();
        }
        vec![Node::Line(words)]
    }

    /// The run's own values follow its tag on every kind of line.
    fn kind(&self, run: &Run, first: &str, index: usize) -> Node {
        let mut words = vec![Node::Text(first.into())];
        let shared = run.sentences.iter().flat_map(|&own| self.sentences[own].words(&run.place));
        let is_tag = |word: &Node| matches!(word, Node::Value(term) if Some(&term.name) == self.tag.as_ref());
        words.extend(shared.skip_while(|word| !is_tag(word)).skip(1));
        words.extend(self.sentences[index].words(&run.place));
        Node::Line(words)
    }
}

impl Run {
    fn is_only_announced(&self) -> bool {
        self.sentences.is_empty() && self.kinds.is_empty()
    }
}

/// The lines of a test case, `count` times. Those that the statement already repeats so often are not repeated twice.
fn repeated(case: Vec<Node>, count: Expr) -> Node {
    let mut body = Vec::new();
    for node in case {
        match node {
            Node::Repeat { count: lines, body: line }
                if body.is_empty() && lines.as_name() == count.as_name() =>
            {
                body.extend(line)
            }
            node => body.push(node),
        }
    }
    Node::Repeat { count, body }
}
