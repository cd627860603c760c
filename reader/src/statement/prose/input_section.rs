//! The input section, sentence by sentence: which lines it describes, and what else each sentence says.

use super::cues;
use super::items::{Item, declaration, is_running};
use super::part::{Part, Place, Spread};
use super::properties::{self, Hint, Source};
use super::statements::Statements;
use crate::statement::grammar::{Fact, Sentence, split_brackets, tokens_of};
use crate::statement::layout::{Format, Node};
use crate::statement::math::{Cursor, Expr, Lexicon, Token, readable};
use crate::statement::patterns::regex;

pub(super) struct InputSection {
    parts: Vec<Part>,
}

fn words_of(tokens: &[Token]) -> String {
    let word = |token: &Token| match token {
        Token::Word(word) => word.clone(),
        Token::Number(number) => number.to_string(),
        Token::Literal(literal) if literal == "▣" => "picture".into(),
        Token::Literal(literal) if !literal.is_ascii() => literal.clone(),
        Token::Sign("/") => "/".into(),
        _ => "_".into(),
    };
    let words: Vec<_> =
        tokens.iter().filter(|token| !matches!(token, Token::Subscript(_))).map(word).collect();
    words.join(" ")
}

impl InputSection {
    /// For a section beside a drawn format, whose sentences only explain that.
    pub(super) fn explaining(sentences: &[String], lexicon: &Lexicon) -> Self {
        let part = |text: &String| {
            let (brackets, gloss) =
                split_brackets(&tokens_of(&cues::without_glosses(text), lexicon), lexicon);
            Part { text: text.clone(), brackets, place: None, items: vec![], gloss }
        };
        Self { parts: sentences.iter().map(part).collect() }
    }

    /// The lexicon has the names that the statement limits.
    pub(super) fn describing(sentences: &[String], lexicon: &Lexicon) -> Self {
        let mut section = Self::explaining(sentences, lexicon);
        let mut declared = Vec::new();
        // Lines that a sentence has announced without saying what they hold.
        let mut announced = None;
        // The last part that describes a run of lines, and the names before it.
        let mut last_run: Option<(usize, Vec<String>)> = None;
        for index in 0..section.parts.len() {
            let part = &section.parts[index];
            if let Some((run, before)) = last_run.take_if(|_| part.restates_lines()) {
                let mut restated = Some(section.parts[run].place.clone().expect("it describes lines"));
                let mut names = before;
                if section.parts[index].describe(&mut restated, &mut names, lexicon) {
                    section.parts[run].give_up_items(|_| true);
                    declared = names;
                }
                continue;
            }
            let before = declared.clone();
            let part = &mut section.parts[index];
            if part.describe(&mut announced, &mut declared, lexicon) {
                last_run = matches!(part.place, Some(Place::Lines(_))).then_some((index, before));
            } else {
                section.name_earlier_items(index, &mut declared, lexicon);
            }
        }
        section
    }

    /// In "It has n integers. The i-th is h_i (1 ≤ h_i ≤ 9)", the later sentence has the name.
    fn name_earlier_items(&mut self, index: usize, declared: &mut Vec<String>, lexicon: &Lexicon) {
        let limited = self.parts[index].limited(declared, lexicon);
        let Some(earlier) = self.parts[..index].iter_mut().rfind(|part| part.place.is_some()) else { return };
        let unnamed = earlier.items.iter_mut().filter(|item| item.is_unnamed && item.terms.len() == 1);
        let known = declared.len();
        for (item, term) in unnamed.zip(limited) {
            declared.push(declaration(&term));
            item.terms = vec![term];
            item.is_unnamed = false;
        }
        if declared.len() > known {
            self.parts[index].place = Some(Place::Line);
        }
    }

    /// The formats that it may describe, the likeliest first.
    pub(super) fn formats(&self) -> Vec<Format> {
        let mut formats = Vec::new();
        for spread in [Spread::AsWritten, Spread::ArraysDown, Spread::AllDown] {
            let mut nodes: Vec<_> = self.parts.iter().flat_map(|part| part.nodes(spread)).collect();
            if nodes.len() > 1
                && let Some(cases) = self.cases()
            {
                let count = Expr::name(cases);
                let mut body = Vec::new();
                for node in nodes.split_off(1) {
                    match node {
                        Node::Repeat { count: lines, body: line } if lines == count => body.extend(line),
                        node => body.push(node),
                    }
                }
                nodes.push(Node::Repeat { count, body });
            }
            if !nodes.is_empty() {
                formats.push(Format::described(nodes));
            }
        }
        formats
    }

    /// The name that counts the test cases.
    fn cases(&self) -> Option<&str> {
        let first = self.parts.iter().find(|part| part.place.is_some())?;
        let [item] = &first.items[..] else { return None };
        let [count] = &item.terms[..] else { return None };
        let cue = regex!(
            r"(?i)\btest ?cases?\b|\b(number|amount) of (\w+ ){0,3}(tests|cases|sets|datasets)\b|\bof (each|the|a) query\b"
        );
        let is_said = self.parts.iter().any(|part| cue.is_match(&part.text));
        (is_said && item.length.is_none()).then_some(&*count.name)
    }

    /// No other layout has our names for the items that have none of their own.
    pub(super) fn forget_unnamed(&mut self) {
        for part in &mut self.parts {
            part.give_up_items(|item| item.is_unnamed);
        }
    }

    pub(super) fn read(&self, lexicon: &Lexicon, into: &mut Statements) {
        for (index, part) in self.parts.iter().enumerate() {
            let text = readable(&part.text);
            if part.place.is_none() {
                let plain = cues::without_glosses(&part.text);
                let whole = Some(Sentence::read(&plain, lexicon)).filter(|whole| whole.is_understood);
                if let Some(whole) = whole.or_else(|| self.read_with_subject(&plain, index, lexicon)) {
                    into.certain.push(Sentence { text, ..whole });
                    continue;
                }
                if properties::promised(&text).is_some() {
                    into.add_unread(Sentence::unread(text));
                    continue;
                }
            }
            let is_idle = part.place.is_none() && cues::promises_nothing(&text);
            let mut unread = part.gloss.clone();
            // In "n — a positive integer", what seems to explain says more.
            if let ([item], [Token::Literal(dash), said @ ..]) = (&part.items[..], &unread[..])
                && dash == "—"
            {
                let claim = Sentence::of_tokens(&part.text, &[&item.subjects(), said].concat(), lexicon);
                let is_claim = said
                    .iter()
                    .any(|token| matches!(token, Token::Word(word) if word == "integer" || word == "string"));
                let words = words_of(said);
                if claim.is_understood && is_claim && !cues::explains(&words) && !words.contains(" of ") {
                    into.certain.push(claim);
                    unread.clear();
                }
            }
            for item in &part.items {
                unread.extend(item.read(&part.text, lexicon, into));
            }
            for inner in &part.brackets {
                let bracket = Sentence::of_tokens(&part.text, inner, lexicon);
                if bracket.is_understood {
                    into.certain.push(bracket);
                } else {
                    unread.extend([&[Token::Sign(";")], &inner[..]].concat());
                }
            }
            let (formulas, words) = Sentence::split_formulas(&part.text, &unread, lexicon);
            let is_conditional =
                part.place.is_none() && regex!(r"(?i)\b(if|when|otherwise)\b").is_match(&text);
            // In the input section an equation names a case, as in "if t = 1".
            let is_equation = |fact: &Fact| fact.as_chain().is_none_or(|chain| chain.relations == ["="]);
            let is_limit =
                |formula: &Sentence| formula.facts.len() > 1 || !formula.facts.iter().all(is_equation);
            let has_limits = formulas.iter().any(is_limit);
            let counts =
                |formula: &Sentence| if formula.is_understood { is_limit(formula) } else { !is_idle };
            into.certain.extend(formulas.into_iter().filter(counts));
            if is_idle {
                continue;
            }
            let mut words = words_of(&words);
            if !part.items.is_empty() && !part.brackets.is_empty() {
                words = cues::beyond_limits(&words);
            }
            let outside_brackets = regex!(r"\([^()]*[≤<][^()]*\)").replace_all(&text, "");
            let is_foreign = !text.is_ascii() && regex!(r"[\u{3040}-\u{d7af}]").is_match(&text);
            let is_explained = part.place.is_some() || cues::explains(&text) || has_limits && !is_conditional;
            let says_more = if cues::is_promise(&text) {
                !has_limits || words.split(' ').count() >= 8
            } else {
                cues::restricts(if is_foreign { &outside_brackets } else { &words })
            };
            if !is_explained || says_more {
                into.certain.push(Sentence::unread(text));
                continue;
            }
            for property in properties::mentioned(&words) {
                into.hints.push(Hint { sentence: text.clone(), property, source: Source::Explanation });
            }
        }
    }

    pub(super) fn read_with_last_subject(&self, text: &str, lexicon: &Lexicon) -> Option<Sentence> {
        self.read_with_subject(text, self.parts.len(), lexicon)
    }

    /// Reads a sentence whose subject is "it" or "the string", as being about the items before that part.
    fn read_with_subject(&self, text: &str, before: usize, lexicon: &Lexicon) -> Option<Sentence> {
        let mut tokens = tokens_of(text, lexicon);
        let earlier = || self.parts[..before].iter().rev().filter(|part| !part.items.is_empty());
        let mut has_subject = false;
        for at in (0..tokens.len()).rev() {
            let is_dummy = at + 2 < tokens.len() && tokens[at + 2].is_one_of("guaranteed");
            let is_first = tokens[..at].iter().all(|token| {
                token.is_one_of("all each every of this these those given it is guaranteed that input")
            });
            let items: Vec<_> = match &tokens[at] {
                token if token.is_one_of("string strings word words line lines row rows name names") => {
                    earlier().flat_map(|part| &part.items).filter(|item| item.is_text).collect()
                }
                token if token.is_one_of("it its they them their") && !is_dummy => {
                    earlier().next()?.items.iter().collect()
                }
                token
                    if is_first
                        && token.is_one_of("numbers integers elements values number integer element") =>
                {
                    earlier().next()?.items.iter().collect()
                }
                _ => continue,
            };
            let is_named = Cursor::new(&tokens[at + 1..], lexicon).term().is_some();
            if !items.is_empty() && !is_named {
                let subjects = items.iter().flat_map(|item| item.subjects());
                tokens.splice(at..=at, subjects.collect::<Vec<_>>());
                has_subject = true;
            }
        }
        tokens.retain(|token| !token.is_one_of("this these those"));
        Some(Sentence::of_tokens(text, &tokens, lexicon))
            .filter(|sentence| has_subject && sentence.is_understood)
    }
}

impl Item {
    /// Its names as the subjects of a sentence, each with a comma after it.
    fn subjects(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        for term in &self.terms {
            tokens.push(Token::Word(term.name.clone()));
            if let [index] = &term.indices[..]
                && !is_running(index)
                && self.length.is_none()
            {
                tokens.push(Token::Subscript(Lexicon::default().formula_tokens(&index.to_string())));
            }
            tokens.push(Token::Sign(","));
        }
        tokens
    }

    /// Adds what is said of it, and returns the words after it if these say nothing that the grammar knows.
    fn read(&self, text: &str, lexicon: &Lexicon, into: &mut Statements) -> Vec<Token> {
        let noun = Token::Word(if self.is_text { "string" } else { "integer" }.into());
        let mut claim = [self.subjects(), vec![noun]].concat();
        // The letters of "n lowercase letters" are what it consists of.
        let has_letters = self.is_text && self.length.is_some() && self.attributes.len() > 1;
        if has_letters || self.attributes == [Token::Word("digits".into())] {
            claim.push(Token::Word("of".into()));
        }
        claim.extend(self.attributes.iter().cloned());
        let whole = Sentence::of_tokens(text, &[&claim[..], &self.trailing].concat(), lexicon);
        if whole.is_understood {
            into.certain.push(whole);
            return vec![];
        }
        into.possible.push(whole);
        into.certain.push(Sentence::of_tokens(text, &claim, lexicon));
        self.trailing.clone()
    }
}
