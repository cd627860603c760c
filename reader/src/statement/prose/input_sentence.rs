//! One sentence of the input section, as the description of a line or of a run of lines.

use super::cues;
use super::item_reader::ItemReader;
use super::items::{LineItem, declaration, is_running};
use super::nouns::VERBS;
use super::twist::Twist;
use crate::statement::grammar::{Fact, Sentence, split_brackets, tokens_of};
use crate::statement::layout::Node;
use crate::statement::math::{Cursor, Expr, Lexicon, MathTerm, Scope, Token, readable};
use crate::statement::patterns::{any_wording, regex};

/// The lines that a sentence is about.
#[derive(Clone, PartialEq)]
pub(super) enum Placement {
    Line,
    Lines(Expr),
}

#[derive(Clone)]
pub(super) struct InputSentence {
    pub(super) text: String,
    /// What stands in each pair of brackets that has a comparison.
    pub(super) brackets: Vec<Vec<Token>>,
    /// `None` if the sentence describes no line.
    pub(super) place: Option<Placement>,
    pub(super) items: Vec<LineItem>,
    /// The words of such a sentence that belong to no item.
    pub(super) gloss: Vec<Token>,
    /// Those of its names.
    pub(super) scopes: Vec<Scope>,
    pub(super) twist: Twist,
    pub(super) wording: Wording,
}

/// What its words show at a glance.
#[derive(Clone, Copy)]
pub(super) struct Wording {
    /// It says again, and more exactly, what each line of a run holds.
    pub(super) restates_lines: bool,
    /// It names a line by its place, or the start of a test case.
    names_new_line: bool,
    /// It tells of lines that are not all alike, as in "the next 2t lines describe the test cases".
    has_cases: bool,
    is_promise: bool,
}

impl Wording {
    fn of(text: &str) -> Self {
        let text = readable(text);
        let restates = any_wording![
            r"^((in )?(the )?\S+th (of (these|them|those) ?(lines)?|such line|line|one)( of (these|them|those)( \S+)?( lines)?)?|each (of (these|them|those) ?(lines)?|such line|line)|line \w|it) (will )?(contains?|consists|has)\b",
            r"\b(in|on) each line\.?$",
        ];
        let new_line = regex!(
            r"(?i)\b(first|second|third|fourth|fifth|next|following|last|single|only|one) (\w+ )?lines?\b|\blines\b|\btest ?case\b"
        );
        Self {
            restates_lines: restates.is_match(&text),
            names_new_line: new_line.is_match(&text),
            has_cases: regex!(r"(?i)\btest ?cases\b|\bqueries\b.*\blines per\b").is_match(&text),
            is_promise: cues::is_promise(&text),
        }
    }
}

/// The run of lines that the words name, as in "the next n lines", and the words that follow that. Unless a word
/// announces it, a constant number of lines is mostly that of all lines.
fn run_in<'t>(
    words: &'t [Token],
    declared: &[String],
    lexicon: &'t Lexicon,
    takes_constants: bool,
) -> Option<(Placement, &'t [Token])> {
    let mut cursor = Cursor::new(words, lexicon);
    let mut is_announced = false;
    while !cursor.rest.is_empty() {
        let mut ahead = cursor;
        if let Some(count) = ahead.count(declared)
            && (is_announced || takes_constants || count.constant().is_none())
        {
            ahead.skip_any("next following subsequent more other further additional input");
            let is_plural = count.constant() != Some(1);
            if ahead.skip_any("lines rows").is_some() || is_plural && ahead.skip("line") {
                return Some((Placement::Lines(count), ahead.rest));
            }
        }
        is_announced = cursor.is_at_any("next following follow last first");
        cursor.take();
    }
    None
}

/// Whether the subject of the words is one line, or they go on to the next.
fn is_about_line(words: &[Token]) -> bool {
    const LINES: &str = "line input case testcase test query";
    let Some(verb) = words.iter().position(|token| token.is_one_of(VERBS)) else { return false };
    let before_verb = &words[..verb];
    let is_subject = |token: &Token| token.is_one_of(LINES) || token.is_one_of("first second");
    let Some(subject) = before_verb.iter().position(is_subject) else {
        let is_led_in = words[0].is_one_of("then next after finally")
            || words.iter().any(|token| token.is_one_of("followed"));
        return is_led_in && !words[0].is_one_of("if");
    };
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
    /// Lines whose items are left to a later sentence.
    Announcement(Placement),
    Nothing,
}

/// Such as "if t = 1", with the words that follow it.
pub(super) struct KindCondition<'t> {
    pub(super) tag: MathTerm,
    pub(super) firsts: Vec<String>,
    rest: &'t [Token],
}

impl InputSentence {
    /// As one that describes no line.
    pub(super) fn new(text: &str, lexicon: &Lexicon) -> Self {
        let tokens = tokens_of(&cues::without_glosses(text), lexicon);
        let (brackets, gloss) = split_brackets(&tokens, lexicon);
        Self {
            text: text.into(),
            brackets,
            place: None,
            items: vec![],
            gloss,
            scopes: vec![],
            twist: Twist::None,
            wording: Wording::of(text),
        }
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
        if self.twist == Twist::NoLine {
            return Described::Nothing;
        }
        let words = self.gloss.clone();
        let is_forced = self.twist.finds_line();
        let has_own_line = is_about_line(&words);
        let run = run_in(&words, declared, lexicon, is_forced);
        let (place, mut rest) = match (run, announced) {
            (Some(run), Some(lines)) if self.wording.restates_lines => (lines, run.1),
            (Some(run), _) => run,
            (None, Some(lines))
                if self.wording.restates_lines || !has_own_line || !self.wording.names_new_line =>
            {
                (lines, from_verb_on(&words))
            }
            (None, _) if has_own_line || is_forced => (Placement::Line, from_verb_on(&words)),
            (None, _) => return Described::Nothing,
        };
        let mut reader = self.items_in(rest, declared, lexicon);
        if reader.items.is_empty() && is_forced {
            // The values may stand before the verb, or the verb may be missing.
            rest = &words;
            reader = self.items_in(rest, declared, lexicon);
            reader.ensure_item();
        }
        if let Twist::Uncounted(later) = self.twist {
            reader.make_last_an_array(later);
        }
        // "The string contains only letters" describes no further line.
        let is_anonymous = reader.items.iter().all(|item| item.is_unnamed);
        let is_remark = !declared.is_empty() && place == Placement::Line && !self.wording.names_new_line;
        if reader.items.is_empty() || is_anonymous && !is_forced && (is_remark || self.wording.is_promise) {
            if place == Placement::Line || self.wording.has_cases {
                return Described::Nothing;
            }
            return Described::Announcement(place);
        }
        self.take_items(place, reader, declared);
        Described::Items
    }

    fn items_in<'t>(&self, words: &'t [Token], declared: &[String], lexicon: &'t Lexicon) -> ItemReader<'t> {
        let mut cursor = Cursor::new(words, lexicon);
        while cursor.is_at_any(VERBS) || cursor.is_at_any("of each with by") {
            cursor.take();
        }
        let mut reader = ItemReader::new(cursor, declared.into(), self.limited(declared, lexicon));
        reader.run(self.twist != Twist::GlossHasNoItems);
        reader
    }

    fn take_items(&mut self, place: Placement, reader: ItemReader, declared: &mut Vec<String>) {
        self.place = Some(place);
        self.items = reader.items;
        self.gloss = reader.gloss;
        *declared = reader.declared;
    }

    /// Takes it for the rest of some kinds of line, as in "if t = 1, two integers l and r follow".
    pub(super) fn describe_kinds(
        &mut self,
        declared: &[String],
        lexicon: &Lexicon,
    ) -> Option<(MathTerm, Vec<String>)> {
        let words = self.gloss.clone();
        let KindCondition { tag, firsts, rest } = Cursor::new(&words, lexicon).kind_condition()?;
        let goes_on =
            rest.iter().any(|token| token.is_one_of("follow follows followed next rest line given contains"));
        let reader = self.items_in(rest, declared, lexicon);
        if !goes_on || reader.items.iter().all(|item| item.is_unnamed) {
            return None;
        }
        self.take_items(Placement::Line, reader, &mut Vec::new());
        Some((tag, firsts))
    }

    /// The words of its line, as one of these lines.
    pub(super) fn words(&self, place: &Placement) -> Vec<Node> {
        let mut words = Vec::new();
        for item in &self.items {
            let is_down = !self.twist.keeps_rows()
                && matches!(place, Placement::Lines(count) if item.length.as_ref() == Some(count));
            for term in &item.terms {
                words.push(match &item.length {
                    Some(length) if !is_down && item.is_array(term) => array_node(term, length, place),
                    _ => value_node(term, place),
                });
            }
        }
        words
    }
}

impl<'t> Cursor<'t> {
    fn kind_condition(mut self) -> Option<KindCondition<'t>> {
        self.skip_any("if when")?;
        self.skip_phrase("query|event|operation|request");
        let tag = match self.take()? {
            Token::Word(name) | Token::Literal(name) => MathTerm::named(name),
            _ => return None,
        };
        if let Some(Token::Subscript(_)) = self.peek() {
            self.take();
        }
        self.skip_any("= is equals")?;
        self.skip_phrase("equal? to");
        let mut firsts = vec![self.symbol()?];
        while let Some(next) = self.after("or", Self::symbol) {
            firsts.push(next);
        }
        Some(KindCondition { tag, firsts, rest: self.rest })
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
    Node::Value(MathTerm::indexed(&term.name, indices))
}

fn array_node(term: &MathTerm, length: &Expr, place: &Placement) -> Node {
    let run = term.indices.iter().find(|index| matches!(index, Expr::From(_)));
    let mut indices = place.indices();
    indices.push(run.cloned().unwrap_or(Expr::From(1)));
    Node::Repeat { count: length.clone(), body: vec![Node::Value(MathTerm::indexed(&term.name, indices))] }
}
