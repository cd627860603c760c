//! An input format as AtCoder draws it. Each run with an ellipsis, across or down, is folded into a repetition.

use crate::statement::math::{Cursor, Expr, Lexicon, Operator, Subscripts, Term, Token};
use crate::statement::page::{Line, Style};
use crate::statement::patterns::regex;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Value(Term),
    Text(String),
    Dots,
    Line(Vec<Node>),
    /// Lines that are told apart by their first word.
    Kinds(Vec<Node>),
    /// Within a line it repeats words, and elsewhere lines.
    Repeat {
        count: Expr,
        body: Vec<Node>,
    },
}

pub(crate) struct Format {
    /// `None` if it is not understood.
    nodes: Option<Vec<Node>>,
    pub(crate) lost_subscripts: Option<Subscripts>,
}

/// The most words or lines of one element, as in `K_1` and the line below it.
const LONGEST_PERIOD: usize = 4;

/// A longer block is no format.
const MOST_BYTES: usize = 4000;

/// Whether a line of the input section is a row of a format, and no sentence.
pub(crate) fn is_format_row(line: &Line) -> bool {
    let sentence = regex!(r"(^|\s)[A-Za-z]{2,},? \S*\s*[a-z]{2,}|[a-z]{3}[:.]$|[\u{3040}-\u{d7af}]");
    let comparison = regex!(r"[≤≦≥≠]|\\(le|leq|ge|geq|ne|neq|lt)\b|[\w}] ?<=? ?[\w\\].* ?<=? ?\w|\w ?<= ?\w");
    let is_plain = matches!(line.style, Style::Unknown | Style::Prose) && !sentence.is_match(&line.text);
    (line.style == Style::Verbatim || is_plain) && !comparison.is_match(&line.text)
}

impl Format {
    pub(crate) fn of(section: &[Line]) -> Self {
        let lines: Vec<_> = section.iter().filter(|line| !line.text.is_empty()).collect();
        let blocks = lines
            .split(|line| !is_format_row(line))
            .filter(|block| (1..=MOST_BYTES).contains(&block.iter().map(|line| line.text.len()).sum()));
        let mut blocks: Vec<Vec<_>> =
            blocks.map(|block| block.iter().map(|line| line.text.replace('`', "")).collect()).collect();
        let lost_subscripts = Subscripts::lost_in(&blocks.concat().join("\n"));
        if let Some(subscripts) = &lost_subscripts {
            blocks.iter_mut().flatten().for_each(|row| *row = subscripts.restore_format(row));
        }
        Self { nodes: Self::fold_blocks(&blocks), lost_subscripts }
    }

    /// A format that sentences describe.
    pub(crate) fn described(nodes: Vec<Node>) -> Self {
        Self { nodes: Some(nodes), lost_subscripts: None }
    }

    pub(super) fn nodes(&self) -> Option<Vec<Node>> {
        self.nodes.clone()
    }

    /// Takes the block of the whole input, and then those of a test case or a query.
    fn fold_blocks(blocks: &[Vec<String>]) -> Option<Vec<Node>> {
        let mut blocks = blocks.iter().map(|block| rows(block));
        let mut nodes = fold(blocks.next()??)?;
        let is_only_count = matches!(&nodes[..], [Node::Line(words)] if words.len() == 1);
        if is_only_count && blocks.len() > 0 {
            let count = Expr::Term(nodes[0].terms().first().copied()?.clone());
            nodes
                .push(Node::Repeat { count, body: vec![Node::Line(vec![Node::Value(Term::named("case"))])] });
        }
        fill_in(&mut nodes, &mut blocks).map(|()| nodes)
    }
}

/// Replaces each placeholder, such as `case_i` or `query_i`, by the next block.
fn fill_in(nodes: &mut [Node], blocks: &mut dyn Iterator<Item = Option<Vec<Node>>>) -> Option<()> {
    for node in nodes {
        let Node::Repeat { body, .. } = node else { continue };
        if matches!(body[0].terms()[..], [only] if body.len() == 1 && only.name.len() > 2) {
            let mut rows = blocks.next()??;
            let starts_with_text =
                |row: &Node| matches!(row, Node::Line(words) if matches!(words[0], Node::Text(_)));
            *body = if rows.iter().all(starts_with_text) {
                rows.extend(blocks.flatten().flatten().filter(starts_with_text));
                vec![Node::Kinds(rows)]
            } else {
                fold(rows)?
            };
            body.iter_mut().for_each(|node| node.generalize(0, &Expr::name("i"), 1));
            fill_in(body, blocks)?;
        }
    }
    Some(())
}

fn rows(block: &[String]) -> Option<Vec<Node>> {
    let mut rows = block.iter().map(|row| words(row)).collect::<Option<Vec<_>>>()?;
    // After `a_{11}`, each subscript of `a` is two without a comma.
    let is_first_cell = |term: &&Term| term.indices == [Expr::Number(11)];
    let tables: Vec<_> = rows.iter().flatten().flat_map(Node::terms).filter(is_first_cell).cloned().collect();
    for word in rows.iter_mut().flatten() {
        if let Node::Value(Term { name, indices }) = word
            && tables.iter().any(|table| table.name == *name)
        {
            *indices = match &indices[..] {
                [Expr::Number(both)] => vec![Expr::Number(both / 10), Expr::Number(both % 10)],
                [Expr::Binary(Operator::Multiply, pair)] => pair.to_vec(),
                apart => apart.to_vec(),
            };
        }
    }
    let line = |words: Vec<Node>| match words.iter().all(|word| *word == Node::Dots) {
        true => Some(Node::Dots),
        false => fold(words).map(Node::Line),
    };
    rows.into_iter().map(line).collect()
}

fn words(row: &str) -> Option<Vec<Node>> {
    let lexicon = Lexicon::default();
    let tokens = lexicon.formula_tokens(row);
    let mut cursor = Cursor::new(&tokens, &lexicon);
    let is_blank = tokens.iter().all(|token| matches!(token, Token::Sign(_)));
    let mut words = Vec::new();
    while !cursor.rest.is_empty() {
        words.push(match cursor.attempt(Cursor::term) {
            Some(term) => Node::Value(term),
            None => match cursor.take()? {
                Token::Number(number) => Node::Text(number.to_string()),
                Token::Word(text) | Token::Literal(text) => Node::Text(text.clone()),
                Token::Sign(sign) if is_blank || *sign == "…" => Node::Dots,
                Token::Sign(sign) => Node::Text(sign.to_string()),
                _ => return None,
            },
        });
    }
    Some(words)
}

impl Node {
    pub(super) fn children(&self) -> &[Self] {
        match self {
            Self::Line(nodes) | Self::Kinds(nodes) | Self::Repeat { body: nodes, .. } => nodes,
            Self::Value(_) | Self::Text(_) | Self::Dots => &[],
        }
    }

    pub(super) fn terms(&self) -> Vec<&Term> {
        if let Self::Value(term) = self {
            vec![term]
        } else {
            self.children().iter().flat_map(Self::terms).collect()
        }
    }

    /// Makes an axis of the index that has this value, which is mostly at position `axis`.
    fn generalize(&mut self, axis: usize, value: &Expr, first: i128) {
        match self {
            Self::Value(Term { indices, .. }) => {
                let at =
                    [axis].into_iter().chain(0..indices.len()).find(|&at| indices.get(at) == Some(value));
                at.into_iter().for_each(|at| indices[at] = Expr::From(first));
            }
            Self::Line(nodes) | Self::Kinds(nodes) | Self::Repeat { body: nodes, .. } => {
                nodes.iter_mut().for_each(|node| node.generalize(axis, value, first))
            }
            Self::Text(_) | Self::Dots => {}
        }
    }
}

/// One element of a run: a few words, or a few lines.
#[derive(Clone, Copy)]
struct Element<'a>(&'a [Node]);

impl<'a> Element<'a> {
    fn names(self) -> Vec<&'a str> {
        let mut names: Vec<_> = self.0.iter().flat_map(Node::terms).map(|term| &*term.name).collect();
        names.dedup();
        names
    }

    fn index(self, axis: usize) -> Option<&'a Expr> {
        self.0.iter().flat_map(Node::terms).next()?.indices.get(axis)
    }

    /// The position of the index in which it differs from a later element of the same run.
    fn axis_to(self, later: Self) -> Option<usize> {
        let mut axes = (0..).take_while(|&axis| self.index(axis).and(later.index(axis)).is_some());
        axes.find(|&axis| self.index(axis) != later.index(axis)).filter(|_| self.names() == later.names())
    }

    fn is_just_before(self, next: Self, axis: usize) -> bool {
        self.axis_to(next) == Some(axis)
            && self.index(axis).map(|index| index.plus(1)) == next.index(axis).map(|index| index.plus(0))
    }

    /// The length of the array that is its only line.
    fn width(self) -> Option<Expr> {
        let [Node::Line(words)] = self.0 else { return None };
        match &words[..] {
            [Node::Repeat { count, .. }] => Some(count.clone()),
            _ => (self.names().len() == 1).then_some(Expr::Number(words.len() as i128)),
        }
    }
}

fn fold(mut nodes: Vec<Node>) -> Option<Vec<Node>> {
    nodes.dedup_by(|one, other| *one == Node::Dots && *other == Node::Dots);
    while let Some(dots) = nodes.iter().position(|node| *node == Node::Dots) {
        nodes.remove(dots);
        let (range, repeat) = (1..=LONGEST_PERIOD).find_map(|period| run_at(&nodes, dots, period))?;
        nodes.splice(range, [repeat]);
    }
    // An ellipsis may be left out, and a short run needs none.
    for gap in (1..nodes.len()).rev() {
        let is_run = |(range, repeat): &(std::ops::Range<usize>, Node)| matches!(repeat, Node::Repeat { count, .. } if count.constant().is_none_or(|count| count > 2 && count == range.len() as i128));
        if let Some((range, repeat)) = run_at(&nodes, gap, 1).filter(is_run) {
            nodes.splice(range, [repeat]);
        }
    }
    Some(nodes)
}

/// The run that has elements of this length on both sides of the gap, and the repetition that replaces it.
fn run_at(nodes: &[Node], gap: usize, period: usize) -> Option<(std::ops::Range<usize>, Node)> {
    let element = |start: usize| nodes.get(start..start + period).map(Element);
    let (mut first, mut last) = (gap.checked_sub(period)?, gap);
    let axis = element(first)?.axis_to(element(last)?)?;
    while first >= period && element(first - period)?.is_just_before(element(first)?, axis) {
        first -= period;
    }
    while element(last + period)
        .is_some_and(|next| Element(&nodes[last..last + period]).is_just_before(next, axis))
    {
        last += period;
    }
    let (start, end) = (element(first)?, element(last)?);
    let &Expr::Number(from) = start.index(axis)? else { return None };
    let count = end.index(axis)?.plus(1 - from);
    let (model, width) = triangle(start, element(first + period)?, end, axis).unwrap_or((start, None));
    let mut body = model.0.to_vec();
    body.iter_mut().for_each(|node| node.generalize(axis, model.index(axis).unwrap_or(&count), from));
    if let ([Node::Line(words)], Some(width)) = (&mut body[..], width)
        && let [Node::Repeat { count, .. }] = &mut words[..]
    {
        *count = width;
    }
    Some((first..last + period, Node::Repeat { count, body }))
}

/// For rows that grow or shrink by one: the row that shows an array, and the length of each.
fn triangle<'a>(
    first: Element<'a>,
    second: Element,
    last: Element<'a>,
    axis: usize,
) -> Option<(Element<'a>, Option<Expr>)> {
    let (top, bottom, turn) = (first.width()?, last.width()?, Expr::Call("index", vec![]));
    if let Expr::Number(least) = top
        && bottom
            .split_shift()
            .0
            .is_some_and(|core| Some(core) == last.index(axis).and_then(|index| index.split_shift().0))
    {
        return Some((last, Some(turn.plus(least - 1))));
    }
    let shrinks =
        top.constant().is_none() && (bottom.constant().is_some() || second.width() == Some(top.plus(-1)));
    shrinks.then(|| (first, Some(top.plus(1).apply(Operator::Subtract, turn))))
}
