//! The input section, sentence by sentence: which lines it describes, and what else each sentence says.

use super::cues::{self, Hint};
use super::items::{Item, ItemReader, is_running};
use super::section::Statements;
use crate::statement::grammar::{Fact, Sentence, is_order, tokens_of};
use crate::statement::layout::{Format, Node};
use crate::statement::math::{Cursor, Expr, Lexicon, Term, Token, readable};
use crate::statement::patterns::regex;

const VERBS: &str = "contains contain containing consists consist consisting has have is are gives give holds \
    includes include describes describe follow follows given";

/// The lines that a sentence is about.
#[derive(Clone, PartialEq)]
enum Place {
    Line,
    Lines(Expr),
}

struct Part {
    text: String,
    /// What stands in each pair of brackets that has a comparison.
    brackets: Vec<Vec<Token>>,
    /// `None` if the sentence describes no line.
    place: Option<Place>,
    items: Vec<Item>,
    /// The words of such a sentence that belong to no item.
    gloss: Vec<Token>,
}

pub(super) struct InputSection {
    parts: Vec<Part>,
    /// The name that counts the test cases.
    cases: Option<String>,
}

/// The brackets that have a comparison, and all other tokens.
fn split_brackets(tokens: &[Token], lexicon: &Lexicon) -> (Vec<Vec<Token>>, Vec<Token>) {
    let (mut cursor, mut brackets, mut rest) = (Cursor::new(tokens, lexicon), Vec::new(), Vec::new());
    while !cursor.rest.is_empty() {
        match cursor.attempt(|ahead| ahead.bracket().filter(|inner| inner.iter().any(is_order))) {
            Some(inner) => brackets.push(inner.to_vec()),
            None => rest.extend(cursor.take().cloned()),
        }
    }
    (brackets, rest)
}

/// The lines that the words name, and the words that follow that.
fn place_in<'t>(
    words: &'t [Token],
    declared: &[String],
    lexicon: &'t Lexicon,
) -> Option<(Place, &'t [Token])> {
    let mut cursor = Cursor::new(words, lexicon);
    let mut is_announced = false;
    while !cursor.rest.is_empty() {
        let mut ahead = cursor;
        if let Some(count) = ahead.count(declared).filter(|count| is_announced || count.constant().is_none())
        {
            ahead.skip_any("next following subsequent more other");
            if ahead.skip_any("lines rows").is_some() {
                return Some((Place::Lines(count), ahead.rest));
            }
        }
        is_announced = cursor.skip_any("next following follow last").is_some();
        if !is_announced {
            cursor.take();
        }
    }
    let is_word = |token: &Token, words: &str| {
        Cursor::new(std::slice::from_ref(token), lexicon).skip_any(words).is_some()
    };
    let subject = words.iter().position(|token| is_word(token, "line input case testcase test"))?;
    let verb = words.iter().position(|token| is_word(token, VERBS))?;
    (subject < verb).then(|| (Place::Line, &words[verb..]))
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
            let (brackets, gloss) = split_brackets(&tokens_of(text, lexicon), lexicon);
            Part { text: text.clone(), brackets, place: None, items: vec![], gloss }
        };
        Self { parts: sentences.iter().map(part).collect(), cases: None }
    }

    /// The lexicon has the names that the statement limits.
    pub(super) fn describing(sentences: &[String], lexicon: &Lexicon) -> Self {
        let mut section = Self::explaining(sentences, lexicon);
        let mut declared = Vec::new();
        // Lines that a sentence has announced without saying what they hold.
        let mut announced = None;
        for part in &mut section.parts {
            let words = part.gloss.clone();
            let (place, rest) = match (place_in(&words, &declared, lexicon), announced.take()) {
                (Some((Place::Lines(count), rest)), _) => (Place::Lines(count), rest),
                (Some((_, rest)), Some(lines)) => (lines, rest),
                (Some((place, rest)), None) => (place, rest),
                (None, Some(lines)) => (lines, after_verb(&words, lexicon)),
                (None, None) => continue,
            };
            let facts =
                part.brackets.iter().flat_map(|inner| Sentence::formulas_among(&part.text, inner, lexicon));
            let facts: Vec<Fact> = facts.flat_map(|formula| formula.facts).collect();
            let mut limited: Vec<Term> = facts.iter().flat_map(Fact::terms).cloned().collect();
            limited.retain(|term| !term.name.is_empty() && !declared.contains(&term.name));
            let mut cursor = Cursor::new(rest, lexicon);
            while cursor.skip_any(VERBS).or_else(|| cursor.skip_any("of each")).is_some() {}
            let mut reader =
                ItemReader { cursor, declared: declared.clone(), limited, items: vec![], gloss: vec![] };
            reader.run();
            // "The string contains only letters" describes no further line.
            let is_new_line = regex!(
                r"(?i)\b(first|second|third|fourth|fifth|next|following|last|single|only|one) (\w+ )?lines?\b|\blines\b"
            );
            let is_anonymous = reader.items.iter().all(|item| item.is_unnamed);
            let is_remark = is_anonymous
                && !declared.is_empty()
                && place == Place::Line
                && !is_new_line.is_match(&part.text);
            if reader.items.is_empty()
                || is_remark && section.cases.is_none()
                || cues::is_promise(&part.text) && is_anonymous
            {
                announced = Some(place).filter(|place| *place != Place::Line);
                continue;
            }
            if let ([item], true) = (&reader.items[..], declared.is_empty())
                && let [count] = &item.terms[..]
                && regex!(r"(?i)\b(number|amount) of (\w+ ){0,3}(test ?cases|tests|cases|test sets|sets of|datasets)").is_match(&part.text)
            {
                section.cases = Some(count.name.clone());
            }
            let counts_cases = matches!(&place, Place::Lines(count) if count.as_name() == section.cases.as_deref() && section.cases.is_some());
            part.place = Some(if counts_cases { Place::Line } else { place });
            part.items = reader.items;
            part.gloss = reader.gloss;
            declared = reader.declared;
        }
        section
    }

    /// `None` if it describes no line.
    pub(super) fn format(&self) -> Option<Format> {
        let mut nodes: Vec<_> = self.parts.iter().filter_map(Part::node).collect();
        if let Some(cases) = self.cases.as_ref().filter(|_| nodes.len() > 1) {
            let body = nodes.split_off(1);
            nodes.push(Node::Repeat { count: Expr::name(cases), body });
        }
        (!nodes.is_empty()).then(|| Format::described(nodes))
    }

    /// Makes what is said of the items without a name a gloss, since no other layout has our names for them.
    pub(super) fn forget_unnamed(&mut self) {
        for part in &mut self.parts {
            for item in part.items.extract_if(.., |item| item.is_unnamed) {
                part.gloss.extend(item.attributes.into_iter().chain(item.trailing));
            }
        }
    }

    pub(super) fn read(&self, lexicon: &Lexicon, into: &mut Statements) {
        for (index, part) in self.parts.iter().enumerate() {
            let text = readable(&part.text);
            if part.place.is_none() {
                let whole = Sentence::read(&part.text, lexicon);
                let whole = Some(whole).filter(|whole| whole.is_understood);
                if let Some(whole) = whole.or_else(|| self.read_with_subject(&part.text, index, lexicon)) {
                    into.certain.push(whole);
                    continue;
                }
            }
            let mut unread = part.gloss.clone();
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
            into.certain
                .extend(formulas.into_iter().filter(|formula| !formula.is_understood || is_limit(formula)));
            if cues::promises_nothing(&text) && part.place.is_none() {
                continue;
            }
            let words = words_of(&words);
            let is_foreign = !text.is_ascii() && regex!(r"[\u{3040}-\u{d7af}]").is_match(&text);
            let is_explained = part.place.is_some() || cues::explains(&text) || has_limits && !is_conditional;
            let is_promise = cues::is_promise(&text) && !(has_limits && words.split(' ').count() < 8);
            if !is_explained
                || is_promise
                || cues::restricts(if is_foreign { &text } else { &words }) && !cues::is_promise(&text)
            {
                into.certain.push(Sentence { text, facts: vec![], is_understood: false });
                continue;
            }
            for property in cues::properties(&words) {
                into.hints.push(Hint { sentence: text.clone(), property, is_in_story: false });
            }
        }
    }

    pub(super) fn read_with_last_subject(&self, text: &str, lexicon: &Lexicon) -> Option<Sentence> {
        self.read_with_subject(text, self.parts.len(), lexicon)
    }

    /// Reads a sentence whose subject is "it" or "the string", as being about the items before that part.
    fn read_with_subject(&self, text: &str, before: usize, lexicon: &Lexicon) -> Option<Sentence> {
        let mut tokens = tokens_of(text, lexicon);
        let is_one_of = |token: &Token, words: &str| {
            Cursor::new(std::slice::from_ref(token), lexicon).skip_any(words).is_some()
        };
        let earlier = || self.parts[..before].iter().rev().filter(|part| !part.items.is_empty());
        let mut has_subject = false;
        for at in (0..tokens.len()).rev() {
            let is_dummy = at + 2 < tokens.len() && is_one_of(&tokens[at + 2], "guaranteed");
            let is_first = tokens[..at].iter().all(|token| {
                is_one_of(token, "all each every of these those given it is guaranteed that input")
            });
            let items: Vec<_> = match &tokens[at] {
                token if is_one_of(token, "string strings word words line lines row rows name names") => {
                    earlier().flat_map(|part| &part.items).filter(|item| item.is_text).collect()
                }
                token if is_one_of(token, "it its they them their") && !is_dummy => {
                    earlier().next()?.items.iter().collect()
                }
                token
                    if is_first
                        && is_one_of(token, "numbers integers elements values number integer element") =>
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
        tokens.retain(|token| !is_one_of(token, "these those"));
        Some(Sentence::of_tokens(text, &tokens, lexicon))
            .filter(|sentence| has_subject && sentence.is_understood)
    }
}

fn after_verb<'t>(words: &'t [Token], lexicon: &Lexicon) -> &'t [Token] {
    let is_verb = |token: &Token| Cursor::new(std::slice::from_ref(token), lexicon).skip_any(VERBS).is_some();
    &words[words.iter().position(is_verb).unwrap_or(words.len())..]
}

impl Part {
    fn node(&self) -> Option<Node> {
        let is_repeated = matches!(self.place.as_ref()?, Place::Lines(_));
        let mut words = Vec::new();
        for item in &self.items {
            for term in &item.terms {
                let first = term.indices.iter().find(|index| matches!(index, Expr::From(_))).cloned();
                let mut indices = if is_repeated { vec![Expr::From(1)] } else { vec![] };
                let Some(count) = item.length.clone() else {
                    indices.extend(term.indices.iter().filter(|index| !is_running(index)).cloned());
                    words.push(Node::Value(Term { name: term.name.clone(), indices }));
                    continue;
                };
                indices.push(first.unwrap_or(Expr::From(1)));
                let body = vec![Node::Value(Term { name: term.name.clone(), indices })];
                words.push(Node::Repeat { count, body });
            }
        }
        Some(match self.place.clone()? {
            Place::Line => Node::Line(words),
            Place::Lines(count) => Node::Repeat { count, body: vec![Node::Line(words)] },
        })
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
        into.certain.push(Sentence::of_tokens(text, &claim, lexicon));
        self.trailing.clone()
    }
}
