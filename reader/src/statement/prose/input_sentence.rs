//! One sentence of the input section, as the description of a line or of a run of lines.

use super::cues;
use super::item_reader::ItemReader;
use super::items::{LineItem, declaration, is_running};
use super::nouns::VERBS;
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::layout::Node;
use crate::statement::math::{Cursor, Expr, Lexicon, MathTerm, Token, readable};
use crate::statement::patterns::regex;

/// The lines that a sentence is about.
#[derive(Clone, PartialEq)]
pub(super) enum Placement {
    Line,
    Lines(Expr),
}

pub(super) struct InputSentence {
    pub(super) text: String,
    /// What stands in each pair of brackets that has a comparison.
    pub(super) brackets: Vec<Vec<Token>>,
    /// `None` if the sentence describes no line.
    pub(super) place: Option<Placement>,
    pub(super) items: Vec<LineItem>,
    /// The words of such a sentence that belong to no item.
    pub(super) gloss: Vec<Token>,
}

/// The run of lines that the words name, as in "the next n lines", and the words that follow that.
fn run_in<'t>(
    words: &'t [Token],
    declared: &[String],
    lexicon: &'t Lexicon,
) -> Option<(Placement, &'t [Token])> {
    let mut cursor = Cursor::new(words, lexicon);
    let mut is_announced = false;
    while !cursor.rest.is_empty() {
        let mut ahead = cursor;
        if let Some(count) = ahead.count(declared)
            && (is_announced || count.constant().is_none())
        {
            ahead.skip_any("next following subsequent more other");
            if ahead.skip_any("lines rows").is_some() {
                return Some((Placement::Lines(count), ahead.rest));
            }
        }
        is_announced = cursor.is_at_any("next following follow last");
        cursor.take();
    }
    None
}

/// Whether the subject of the words is one line.
fn is_about_line(words: &[Token]) -> bool {
    const LINES: &str = "line input case testcase test query";
    let Some(verb) = words.iter().position(|token| token.is_one_of(VERBS)) else { return false };
    let before_verb = &words[..verb];
    let is_subject = |token: &Token| token.is_one_of(LINES) || token.is_one_of("first second");
    let Some(subject) = before_verb.iter().position(is_subject) else { return false };
    words[subject].is_one_of(LINES)
        || before_verb[subject + 1..].iter().all(|token| token.is_one_of("one"))
        || before_verb.iter().any(|token| token.is_one_of("line"))
}

fn from_verb_on(words: &[Token]) -> &[Token] {
    &words[words.iter().position(|token| token.is_one_of(VERBS)).unwrap_or(words.len())..]
}

/// What a sentence adds to the description of the input's lines.
pub(super) enum Described {
    Items,
    /// Lines whose items are left to the next sentence.
    Announcement(Placement),
    Nothing,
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

impl InputSentence {
    /// Whether it says again, and more exactly, what each line of a run holds.
    pub(super) fn restates_lines(&self) -> bool {
        regex!(r"(?i)^(the \S+th (of (these|them|those) ?(lines)?|line|one)|each (of (these|them|those) ?(lines)?|line)) (will )?(contains?|consists|has)\b")
            .is_match(&readable(&self.text))
    }

    /// The terms that its brackets limit and that no earlier line has, each once.
    pub(super) fn limited(&self, declared: &[String], lexicon: &Lexicon) -> Vec<MathTerm> {
        let formulas =
            self.brackets.iter().flat_map(|inner| Sentence::formulas_among(&self.text, inner, lexicon));
        let facts: Vec<Fact> = formulas.flat_map(|formula| formula.facts).collect();
        let mut limited: Vec<MathTerm> = Vec::new();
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
    pub(super) fn give_up_items(&mut self, is_meant: fn(&LineItem) -> bool) {
        for item in self.items.extract_if(.., |item| is_meant(item)) {
            self.gloss.extend(item.attributes.into_iter().chain(item.trailing));
        }
    }

    /// Takes it for the description of a line. `announced` are the lines that an earlier sentence left to it.
    pub(super) fn describe(
        &mut self,
        announced: Option<Placement>,
        declared: &mut Vec<String>,
        lexicon: &Lexicon,
    ) -> Described {
        let words = self.gloss.clone();
        let (place, rest) = match (run_in(&words, declared, lexicon), announced) {
            (Some(run), _) => run,
            (None, Some(lines)) => (lines, from_verb_on(&words)),
            (None, None) if is_about_line(&words) => (Placement::Line, from_verb_on(&words)),
            (None, None) => return Described::Nothing,
        };

        let mut cursor = Cursor::new(rest, lexicon);
        while cursor.is_at_any(VERBS) || cursor.is_at_any("of each with by") {
            cursor.take();
        }
        let mut reader = ItemReader::new(cursor, declared.clone(), self.limited(declared, lexicon));
        reader.run();

        // "The string contains only letters" describes no further line.
        let is_new_line = regex!(
            r"(?i)\b(first|second|third|fourth|fifth|next|following|last|single|only|one) (\w+ )?lines?\b|\blines\b|\btest ?case\b"
        );
        let is_anonymous = reader.items.iter().all(|item| item.is_unnamed);
        let is_remark = !declared.is_empty() && place == Placement::Line && !is_new_line.is_match(&self.text);
        if reader.items.is_empty() || is_anonymous && (is_remark || cues::is_promise(&self.text)) {
            // In "the next 2t lines describe the test cases", the lines are not all alike.
            let has_cases = regex!(r"(?i)\btest ?cases\b|\bqueries\b.*\blines per\b").is_match(&self.text);
            if place == Placement::Line || has_cases {
                return Described::Nothing;
            }
            return Described::Announcement(place);
        }
        self.place = Some(place);
        self.items = reader.items;
        self.gloss = reader.gloss;
        *declared = reader.declared;
        Described::Items
    }

    pub(super) fn nodes(&self, spread: Spread) -> Vec<Node> {
        let Some(place) = self.place.clone() else { return vec![] };
        if self.items.is_empty() {
            return vec![];
        }
        let mut words = Vec::new();
        for item in &self.items {
            let is_down = spread != Spread::AsWritten
                && matches!(&place, Placement::Lines(count) if item.length.as_ref() == Some(count));
            for term in &item.terms {
                words.push(match &item.length {
                    Some(length) if !is_down => array_node(term, length, &place),
                    _ => value_node(term, &place),
                });
            }
        }
        match place {
            Placement::Line if spread == Spread::AllDown => {
                words.into_iter().map(|word| Node::Line(vec![word])).collect()
            }
            Placement::Line => vec![Node::Line(words)],
            Placement::Lines(count) => vec![Node::Repeat { count, body: vec![Node::Line(words)] }],
        }
    }
}

impl Placement {
    /// The index that tells its lines apart, if they are several.
    fn indices(&self) -> Vec<Expr> {
        match self {
            Self::Line => vec![],
            Self::Lines(_) => vec![Expr::From(1)],
        }
    }
}

fn value_node(term: &MathTerm, place: &Placement) -> Node {
    let fixed: Vec<_> = term.indices.iter().filter(|index| !is_running(index)).cloned().collect();
    // A statement writes `x_1` for a value of each line, and `x_{i,1}` if it numbers the lines too.
    let indices = if term.indices.first().is_some_and(is_running) {
        [place.indices(), fixed].concat()
    } else {
        [fixed, place.indices()].concat()
    };
    Node::Value(MathTerm { name: term.name.clone(), indices })
}

fn array_node(term: &MathTerm, length: &Expr, place: &Placement) -> Node {
    let run = term.indices.iter().find(|index| matches!(index, Expr::From(_)));
    let mut indices = place.indices();
    indices.push(run.cloned().unwrap_or(Expr::From(1)));
    let body = vec![Node::Value(MathTerm { name: term.name.clone(), indices })];
    Node::Repeat { count: length.clone(), body }
}
