//! One sentence of the input section, as the description of a line or of a run of lines.

use super::cues;
use super::items::{Item, ItemReader, VERBS, declaration, is_running};
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::layout::Node;
use crate::statement::math::{Cursor, Expr, Lexicon, Term, Token, readable};
use crate::statement::patterns::regex;

/// The lines that a sentence is about.
#[derive(Clone, PartialEq)]
pub(super) enum Place {
    Line,
    Lines(Expr),
}

pub(super) struct Part {
    pub(super) text: String,
    /// What stands in each pair of brackets that has a comparison.
    pub(super) brackets: Vec<Vec<Token>>,
    /// `None` if the sentence describes no line.
    pub(super) place: Option<Place>,
    pub(super) items: Vec<Item>,
    /// The words of such a sentence that belong to no item.
    pub(super) gloss: Vec<Token>,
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
    let subject =
        words.iter().position(|token| token.is_one_of("line input case testcase test query first second"))?;
    let verb = words.iter().position(|token| token.is_one_of(VERBS))?;
    let is_line = words[subject].is_one_of("line input case testcase test query")
        || words[subject..verb.max(subject)].iter().skip(1).all(|token| token.is_one_of("one"))
        || words[..verb].iter().any(|token| token.is_one_of("line"));
    (subject < verb && is_line).then(|| (Place::Line, &words[verb..]))
}

fn after_verb(words: &[Token]) -> &[Token] {
    &words[words.iter().position(|token| token.is_one_of(VERBS)).unwrap_or(words.len())..]
}

/// Where the values of one sentence stand, which its words seldom tell for certain.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spread {
    AsWritten,
    /// In "the next n lines contain n integers", each line has one.
    ArraysDown,
    /// Each value has a line of its own.
    AllDown,
}

impl Part {
    /// Whether it says again, and more exactly, what each line of a run holds.
    pub(super) fn restates_lines(&self) -> bool {
        regex!(r"(?i)^(the \S+th (of (these|them|those) ?(lines)?|line|one)|each (of (these|them|those) ?(lines)?|line)) (will )?(contains?|consists|has)\b")
            .is_match(&readable(&self.text))
    }

    /// The terms that its brackets limit and that no earlier line has, each once.
    pub(super) fn limited(&self, declared: &[String], lexicon: &Lexicon) -> Vec<Term> {
        let formulas =
            self.brackets.iter().flat_map(|inner| Sentence::formulas_among(&self.text, inner, lexicon));
        let facts: Vec<Fact> = formulas.flat_map(|formula| formula.facts).collect();
        let mut limited: Vec<Term> = Vec::new();
        for term in facts.iter().flat_map(Fact::terms) {
            if !["", "i", "j"].contains(&&*term.name)
                && !declared.contains(&declaration(term))
                && !limited.contains(term)
            {
                limited.push(term.clone());
            }
        }
        limited
    }

    /// Makes what is said of these items a gloss.
    pub(super) fn give_up_items(&mut self, is_meant: fn(&Item) -> bool) {
        for item in self.items.extract_if(.., |item| is_meant(item)) {
            self.gloss.extend(item.attributes.into_iter().chain(item.trailing));
        }
    }

    /// Takes it for the description of a line, and says whether it is one. If it only announces lines, these are
    /// the next sentence's.
    pub(super) fn describe(
        &mut self,
        announced: &mut Option<Place>,
        declared: &mut Vec<String>,
        lexicon: &Lexicon,
    ) -> bool {
        let words = self.gloss.clone();
        let (place, rest) = match (place_in(&words, declared, lexicon), announced.take()) {
            (Some((Place::Lines(count), rest)), _) => (Place::Lines(count), rest),
            (Some((_, rest)), Some(lines)) => (lines, rest),
            (Some((place, rest)), None) => (place, rest),
            (None, Some(lines)) => (lines, after_verb(&words)),
            (None, None) => return false,
        };
        let limited = self.limited(declared, lexicon);

        let mut cursor = Cursor::new(rest, lexicon);
        while cursor.skip_any(VERBS).or_else(|| cursor.skip_any("of each with by")).is_some() {}
        let mut reader =
            ItemReader { cursor, declared: declared.clone(), limited, items: vec![], gloss: vec![] };
        reader.run();

        // "The string contains only letters" describes no further line.
        let is_new_line = regex!(
            r"(?i)\b(first|second|third|fourth|fifth|next|following|last|single|only|one) (\w+ )?lines?\b|\blines\b|\btest ?case\b"
        );
        let is_anonymous = reader.items.iter().all(|item| item.is_unnamed);
        let is_remark = !declared.is_empty() && place == Place::Line && !is_new_line.is_match(&self.text);
        if reader.items.is_empty() || is_anonymous && (is_remark || cues::is_promise(&self.text)) {
            // In "the next 2t lines describe the test cases", the lines are not all alike.
            let has_cases = regex!(r"(?i)\btest ?cases\b|\bqueries\b.*\blines per\b").is_match(&self.text);
            *announced = Some(place).filter(|place| *place != Place::Line && !has_cases);
            return false;
        }
        self.place = Some(place);
        self.items = reader.items;
        self.gloss = reader.gloss;
        *declared = reader.declared;
        true
    }

    pub(super) fn nodes(&self, spread: Spread) -> Vec<Node> {
        let Some(place) = self.place.clone() else { return vec![] };
        if self.items.is_empty() {
            return vec![];
        }
        let mut words = Vec::new();
        for item in &self.items {
            let is_down =
                spread != Spread::AsWritten && item.length.clone().map(Place::Lines).as_ref() == Some(&place);
            let length = if is_down { None } else { item.length.as_ref() };
            for term in &item.terms {
                let first = term.indices.iter().find(|index| matches!(index, Expr::From(_))).cloned();
                let mut indices = if place == Place::Line { vec![] } else { vec![Expr::From(1)] };
                let Some(count) = length.cloned() else {
                    // A statement writes `x_1` for a value of each line, and `x_{i,1}` if it numbers the lines too.
                    let place = if term.indices.first().is_some_and(is_running) { indices.len() } else { 0 };
                    indices.splice(
                        place..place,
                        term.indices.iter().filter(|index| !is_running(index)).cloned(),
                    );
                    words.push(Node::Value(Term { name: term.name.clone(), indices }));
                    continue;
                };
                indices.push(first.unwrap_or(Expr::From(1)));
                let body = vec![Node::Value(Term { name: term.name.clone(), indices })];
                words.push(Node::Repeat { count, body });
            }
        }
        match place {
            Place::Line if spread == Spread::AllDown => {
                words.into_iter().map(|word| Node::Line(vec![word])).collect()
            }
            Place::Line => vec![Node::Line(words)],
            Place::Lines(count) => vec![Node::Repeat { count, body: vec![Node::Line(words)] }],
        }
    }
}
