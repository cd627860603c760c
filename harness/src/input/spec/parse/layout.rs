//! The lines that stand for lines of the input.

use std::collections::VecDeque;

use super::expr::expression;
use super::tokens::{Parsed, Token, Tokens};
use crate::input::spec::layout::{Block, Content, Grid, GridForm, Kind, Line, Passing, Repeat, Times, Word};
use crate::input::spec::origin::{Origin, SchemaError, Stated};

/// Far more than the compiler takes, and far less than the stack holds.
const MOST_DEPTH: usize = 64;

/// A line of the text that is not blank.
pub(super) struct SourceLine {
    pub(super) number: usize,
    pub(super) indent: usize,
    pub(super) tokens: Tokens,
}

pub(super) struct LayoutParser {
    lines: VecDeque<SourceLine>,
    /// Only for a function are `as list` no two names.
    has_arguments: bool,
    /// That of the line that is being parsed.
    number: usize,
}

impl LayoutParser {
    pub(super) fn new(lines: Vec<SourceLine>, has_arguments: bool) -> Self {
        Self { lines: lines.into(), has_arguments, number: 1 }
    }

    pub(super) fn parse(mut self) -> Result<Vec<Stated<Block>>, SchemaError> {
        self.blocks(0, 0).map_err(|cause| SchemaError { origin: Origin::Line(self.number), cause })
    }

    /// Takes the lines that are indented by `least_indent` or more.
    fn blocks(&mut self, least_indent: usize, depth: usize) -> Parsed<Vec<Stated<Block>>> {
        let mut blocks = Vec::new();
        while let Some(mut line) = self.lines.pop_front_if(|line| line.indent >= least_indent) {
            self.number = line.number;
            blocks.push(self.block(&mut line, depth)?);
        }
        Ok(blocks)
    }

    fn block(&mut self, line: &mut SourceLine, depth: usize) -> Parsed<Stated<Block>> {
        let origin = Origin::Line(line.number);
        if !line.tokens.has(":") {
            return Ok(Stated::new(Block::Line(self.line(&mut line.tokens)?), origin));
        }
        if depth == MOST_DEPTH {
            return Err("blocks are nested too deeply".into());
        }
        let times = times(&mut line.tokens)?;
        line.tokens.expect(":")?;
        let is_inline = line.tokens.peek().is_some();
        let body = if is_inline {
            vec![self.block(line, depth + 1)?]
        } else {
            self.blocks(line.indent + 1, depth + 1)?
        };
        Ok(Stated::new(Block::Repeat(Repeat { times, body, is_inline }), origin))
    }

    fn line(&self, tokens: &mut Tokens) -> Parsed<Line> {
        let content = match &outside_brackets(tokens)[..] {
            [Token::Name(_), Token::Sign("]"), Token::Sign("]"), ..] => Content::Grid(self.grid(tokens)?),
            // A class may have only one method.
            [Token::Text(_), ..] if self.has_arguments => Content::Kinds(self.kinds(tokens)?),
            outside if outside.contains(&Token::Sign("|")) => Content::Kinds(self.kinds(tokens)?),
            _ => Content::Words(self.words(tokens)?),
        };
        let mut line = Line::from(content);
        line.passing = self.passing_at(tokens);
        if let Some(passing) = line.passing {
            tokens.expect_all(&["as", passing.word()])?;
        }
        if tokens.skip("in") {
            line.symbols = Some(tokens.symbols()?);
        }
        tokens.expect_end()?;
        Ok(line)
    }

    fn passing_at(&self, tokens: &Tokens) -> Option<Passing> {
        if !self.has_arguments || !tokens.is_at("as") {
            return None;
        }
        Passing::ALL.into_iter().find(|passing| tokens.is_ahead(1, passing.word()))
    }

    fn grid(&self, tokens: &mut Tokens) -> Parsed<Grid> {
        let name = tokens.name()?;
        let mut lengths = Vec::new();
        while tokens.skip("[") {
            lengths.push(expression(tokens)?);
            tokens.expect("]")?;
        }
        let form = if tokens.skip("with") {
            tokens.expect("gaps")?;
            GridForm::RowsWithGaps
        } else if tokens.is_at("as") && self.passing_at(tokens).is_none() {
            points(tokens)?
        } else {
            GridForm::Rows
        };
        Ok(Grid { name, lengths, form })
    }

    /// Parses `1 x | 2 l r`.
    fn kinds(&self, tokens: &mut Tokens) -> Parsed<Vec<Kind>> {
        let mut kinds = Vec::new();
        while kinds.is_empty() || tokens.skip("|") {
            let first = tokens.literal()?;
            kinds.push(Kind { first, words: self.words(tokens)? });
        }
        Ok(kinds)
    }

    fn words(&self, tokens: &mut Tokens) -> Parsed<Vec<Word>> {
        let mut words = Vec::new();
        while !self.is_after_words(tokens) {
            let mut parts = vec![word(tokens)?];
            while tokens.is_touching() && !self.is_after_words(tokens) {
                if tokens.is_at("(") && matches!(parts.last(), Some(Word::Value(_))) {
                    return Err(tokens.unexpected("a space"));
                }
                parts.push(word(tokens)?);
            }
            words.push(if parts.len() == 1 { parts.remove(0) } else { Word::Joined(parts) });
        }
        Ok(words)
    }

    fn is_after_words(&self, tokens: &Tokens) -> bool {
        tokens.peek().is_none()
            || tokens.is_at("|")
            || tokens.is_at("in")
            || self.passing_at(tokens).is_some()
    }
}

/// The tokens that are left, with only the closing bracket of each length.
fn outside_brackets(tokens: &Tokens) -> Vec<Token> {
    let mut outside = Vec::new();
    let mut depth = 0;
    for token in tokens.rest() {
        match token {
            Token::Sign("[") => depth += 1,
            Token::Sign("]") => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            outside.push(token.clone());
        }
    }
    outside
}

/// Parses `M times` or `T times until "0 0"`.
fn times(tokens: &mut Tokens) -> Parsed<Times> {
    if !tokens.is_ahead(2, "until") {
        let count = expression(tokens)?;
        tokens.expect("times")?;
        return Ok(Times::Counted(count));
    }
    let name = tokens.name()?;
    tokens.expect_all(&["times", "until"])?;
    if tokens.skip("end") {
        Ok(Times::UntilEnd { name })
    } else {
        Ok(Times::UntilLine { name, last: tokens.literal()? })
    }
}

/// Parses `as K points col row from 0`.
fn points(tokens: &mut Tokens) -> Parsed<GridForm> {
    tokens.expect("as")?;
    let count = expression(tokens)?;
    tokens.expect("points")?;
    let is_col_first = tokens.is_at("col");
    tokens.expect_all(if is_col_first { &["col", "row", "from"] } else { &["row", "col", "from"] })?;
    match tokens.literal()?.written().parse() {
        Ok(base @ (0 | 1)) => Ok(GridForm::Points { count, is_col_first, base }),
        _ => Err("points count from 0 or from 1".into()),
    }
}

fn word(tokens: &mut Tokens) -> Parsed<Word> {
    if tokens.skip("(") {
        return bracketed(tokens);
    }
    if !matches!(tokens.peek(), Some(Token::Name(_))) {
        return Ok(Word::Fixed(tokens.literal()?));
    }
    let name = tokens.name()?;
    if tokens.is_at("[") { array(vec![name], tokens) } else { Ok(Word::Value(name)) }
}

/// Parses `(x y)[N]` or `(S[])[N]`, after the first bracket.
fn bracketed(tokens: &mut Tokens) -> Parsed<Word> {
    let first = tokens.name()?;
    if tokens.skip("[") {
        tokens.expect_all(&["]", ")", "["])?;
        let count = expression(tokens)?;
        tokens.expect("]")?;
        return Ok(Word::Strings { name: first, count });
    }
    let mut names = vec![first];
    while !tokens.skip(")") {
        names.push(tokens.name()?);
    }
    array(names, tokens)
}

/// Parses `[N]` or `[]`.
fn array(names: Vec<String>, tokens: &mut Tokens) -> Parsed<Word> {
    tokens.expect("[")?;
    let length = if tokens.is_at("]") { None } else { Some(expression(tokens)?) };
    tokens.expect("]")?;
    Ok(Word::Array { names, length })
}
