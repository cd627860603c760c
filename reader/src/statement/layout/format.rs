//! An input format, as AtCoder draws it or as sentences describe it.

use std::slice;

use gridiff_harness::input::spec::Origin;

use super::fold::fold;
use super::kinds::keep_apart;
use super::node::{Node, generalize};
use crate::statement::math::{Cursor, Expr, Lexicon, MathTerm, Operator, Subscripts, Token, readable};
use crate::statement::page::{LineStyle, PageLine};
use crate::statement::patterns::regex;

/// A longer block is no format.
const MOST_BYTES: usize = 4000;

/// A longer name, alone on a repeated line, stands for lines that are drawn further down.
const LONGEST_VALUE_NAME: usize = 2;

pub(crate) struct Format {
    /// An error says why it is of no use.
    pub(super) nodes: Result<Vec<Node>, String>,
    /// That of the layout which comes from it.
    pub(super) origin: Origin,
    pub(crate) lost_subscripts: Option<Subscripts>,
    /// The statement's name for the first word of a line that has several kinds.
    pub(super) tag: Option<String>,
}

/// The rows of a format between two sentences.
type Drawing = Vec<String>;

/// Whether a line of the input section is a row of a format, and no sentence.
pub(crate) fn is_format_row(line: &PageLine) -> bool {
    // Two English words, a word that ends a sentence, or Japanese or Korean.
    let sentence = regex!(r"(^|\s)[A-Za-z]{2,},? \S*\s*[a-z]{2,}|[a-z]{3}[:.]$|[\u{3040}-\u{d7af}]");
    // `≤` in any spelling, or two `<`. A single one may be a symbol of the input.
    let comparison = regex!(r"[≤≦≥≠]|\\(le|leq|ge|geq|ne|neq|lt)\b|[\w}] ?<=? ?[\w\\].* ?<=? ?\w|\w ?<= ?\w");
    let is_plain =
        matches!(line.style, LineStyle::Unknown | LineStyle::Prose) && !sentence.is_match(&line.text);
    (line.style == LineStyle::Verbatim || is_plain) && !comparison.is_match(&line.text)
}

impl Format {
    /// The format that the input section draws, if it draws one. `listed_kinds` are the kinds of line that its
    /// sentences or the story list, which it may leave out.
    pub(crate) fn drawn(section: &[PageLine], listed_kinds: &[Node]) -> Option<Self> {
        let mut drawings = drawings(section);
        if drawings.is_empty() {
            return None;
        }
        let all_rows = drawings.concat();
        let origin = Origin::Sentence(readable(&all_rows.join(" / ")));
        let lost_subscripts = match Subscripts::lost_in(&all_rows.join("\n")) {
            Ok(lost) => lost,
            Err(error) => {
                return Some(Self {
                    nodes: Err(format!("{error:#}")),
                    origin,
                    lost_subscripts: None,
                    tag: None,
                });
            }
        };
        if let Some(subscripts) = &lost_subscripts {
            for row in drawings.iter_mut().flatten() {
                *row = subscripts.restore_format(row);
            }
        }
        let nodes = nodes(&drawings, listed_kinds).ok_or_else(|| "it is not understood".into());
        Some(Self { nodes, origin, lost_subscripts, tag: None })
    }

    /// A format that sentences describe.
    pub(crate) fn described(nodes: Vec<Node>, tag: Option<String>) -> Self {
        let origin = Origin::Guess("the input section seems to describe these lines".into());
        Self { nodes: Ok(nodes), origin, lost_subscripts: None, tag }
    }

    /// The names in it.
    pub(crate) fn names(&self) -> Vec<String> {
        self.nodes
            .iter()
            .flatten()
            .flat_map(Node::terms)
            .map(|term| term.name.clone())
            .chain(self.tag.clone())
            .collect()
    }

    /// The same, where no two kinds of line share a value.
    pub(crate) fn with_kinds_apart(mut self) -> Self {
        if let Ok(nodes) = &mut self.nodes {
            keep_apart(nodes, &|_| true);
        }
        self
    }

    pub(crate) fn has_lines_of(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

fn drawings(section: &[PageLine]) -> Vec<Drawing> {
    let lines: Vec<_> = section.iter().filter(|line| !line.text.is_empty()).collect();
    let mut drawings = Vec::new();
    for rows in lines.split(|line| !is_format_row(line)) {
        let bytes: usize = rows.iter().map(|row| row.text.len()).sum();
        if (1..=MOST_BYTES).contains(&bytes) {
            drawings.push(rows.iter().map(|row| row.text.replace('`', "")).collect());
        }
    }
    drawings
}

/// Takes the drawing of the whole input, and then those of a test case or a query.
fn nodes(drawings: &[Drawing], listed_kinds: &[Node]) -> Option<Vec<Node>> {
    let (whole, details) = drawings.split_first()?;
    let mut nodes = fold(rows(whole)?)?;
    // A lone `T`, and then the drawing of a test case.
    let is_only_count = matches!(&nodes[..], [Node::Line(words)] if words.len() == 1);
    if is_only_count && !details.is_empty() {
        let count = Expr::Term(nodes[0].terms().first().copied()?.clone());
        let placeholder = Node::Line(vec![Node::Value(MathTerm::named("case"))]);
        nodes.push(Node::Repeat { count, body: vec![placeholder] });
    }
    fill_in(&mut nodes, &mut details.iter(), listed_kinds)?;
    Some(nodes)
}

/// Replaces each placeholder by the next drawing, or else by the listed kinds.
fn fill_in(nodes: &mut [Node], drawings: &mut slice::Iter<Drawing>, listed_kinds: &[Node]) -> Option<()> {
    for node in nodes {
        if let Node::Repeat { body, .. } = node
            && is_placeholder(body)
        {
            let is_listed = drawings.len() == 0 && !listed_kinds.is_empty();
            *body = if is_listed { vec![Node::Kinds(listed_kinds.into())] } else { next_body(drawings)? };
            // The `i` of `N_i` numbers the test case.
            generalize(body, 0, &Expr::name("i"), 1);
            fill_in(body, drawings, listed_kinds)?;
        }
    }
    Some(())
}

/// Such as `case_i` or `query_i`.
fn is_placeholder(body: &[Node]) -> bool {
    let [line] = body else { return false };
    matches!(line.terms()[..], [only] if only.name.len() > LONGEST_VALUE_NAME)
}

/// Kinds of line go on through all the drawings that are left.
fn next_body(drawings: &mut slice::Iter<Drawing>) -> Option<Vec<Node>> {
    let starts_with_text = |row: &Node| matches!(row, Node::Line(words) if matches!(words[0], Node::Text(_)));
    let mut lines = rows(drawings.next()?)?;
    if !lines.iter().all(starts_with_text) {
        return fold(lines);
    }
    lines.extend(drawings.filter_map(|drawing| rows(drawing)).flatten().filter(starts_with_text));
    Some(vec![Node::Kinds(lines)])
}

/// Each row as a folded line, or as an ellipsis.
fn rows(drawing: &[String]) -> Option<Vec<Node>> {
    let mut rows = drawing.iter().map(|row| words(row)).collect::<Option<Vec<_>>>()?;
    split_joined_indices(&mut rows);
    let mut lines = Vec::new();
    for words in rows {
        if words.iter().all(|word| *word == Node::Dots) {
            lines.push(Node::Dots);
        } else {
            lines.push(Node::Line(fold(words)?));
        }
    }
    Some(lines)
}

/// After `a_{11}`, each subscript of `a` is two without a comma.
fn split_joined_indices(rows: &mut [Vec<Node>]) {
    let first_cells =
        rows.iter().flatten().flat_map(Node::terms).filter(|term| term.indices == [Expr::Number(11)]);
    let tables: Vec<_> = first_cells.map(|term| term.name.clone()).collect();
    for word in rows.iter_mut().flatten() {
        if let Node::Value(MathTerm { name, indices, .. }) = word
            && tables.contains(name)
        {
            match &indices[..] {
                [Expr::Number(both)] => *indices = vec![Expr::Number(both / 10), Expr::Number(both % 10)],
                [Expr::Binary(Operator::Multiply, pair)] => *indices = pair.to_vec(),
                _ => {}
            }
        }
    }
}

/// A line that starts with a fixed word, from the tokens of all its words.
pub(crate) fn kind_of_line(first: &str, rest: &[Token]) -> Option<Node> {
    let mut words = fold(words_of(rest)?)?;
    words.insert(0, Node::Text(first.into()));
    Some(Node::Line(words))
}

fn words(row: &str) -> Option<Vec<Node>> {
    words_of(&Lexicon::default().formula_tokens(row))
}

fn words_of(tokens: &[Token]) -> Option<Vec<Node>> {
    let lexicon = Lexicon::default();
    let mut cursor = Cursor::new(tokens, &lexicon);
    let has_only_signs = tokens.iter().all(|token| matches!(token, Token::Sign(_)));
    let mut words = Vec::new();
    while !cursor.rest.is_empty() {
        if let Some(term) = cursor.attempt(Cursor::term) {
            words.push(Node::Value(term));
            continue;
        }
        words.push(match cursor.take()? {
            Token::Number(number) => Node::Text(number.to_string()),
            Token::Word(text) | Token::Literal(text) => Node::Text(text.clone()),
            Token::Sign(sign) if has_only_signs || *sign == "…" => Node::Dots,
            Token::Sign(sign) => Node::Text(sign.to_string()),
            _ => return None,
        });
    }
    Some(words)
}
