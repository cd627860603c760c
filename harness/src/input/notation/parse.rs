//! From the whole text to a schema: the input's lines first, then symbols, comparisons and properties.

use std::str::FromStr;

use super::constraints::RELATIONS;
use super::lines::Line;
use super::parser::{Parser, Unmarked};
use super::properties::PROPERTIES;
use super::tokens::{Parsed, Token, Tokens};
use crate::input::alphabet::Alphabet;
use crate::input::builder::Unsatisfiable;
use crate::input::expr::{Expr, VarId};
use crate::input::layout::{Block, End, Word};
use crate::input::property::Property;
use crate::input::schema::Schema;
use crate::input::value::Input;
use crate::input::variable::{Kind, Limit, ROOT};

const MOST_LINES: usize = 500;
const MOST_LINE_BYTES: usize = 4000;

/// Why some text is no schema.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct SchemaError {
    /// The line of the text, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

/// What a line is for, in the order in which lines are parsed.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Arguments,
    Layout,
    Symbols,
    Comparison,
    Property,
}

impl FromStr for Schema {
    type Err = SchemaError;

    fn from_str(text: &str) -> Result<Self, SchemaError> {
        let mut parser = Parser::new();
        let layout = parser.parse(text).map_err(|cause| SchemaError { line: parser.line, cause })?;
        let names: Vec<_> = parser.schema().variables.iter().map(|variable| variable.name.clone()).collect();
        let schema = parser.builder.finish(layout).map_err(|Unsatisfiable(var)| SchemaError {
            line: parser.declared_on.get(var).copied().unwrap_or(1),
            cause: no_value(&names[var]),
        })?;
        match schema.least_elements() {
            ..=Input::MOST_VALUES => Ok(schema),
            least => {
                let cause = format!(
                    "even the smallest input has {least} values; the limit is {}",
                    Input::MOST_VALUES
                );
                Err(SchemaError { line: 1, cause })
            }
        }
    }
}

fn no_value(name: &str) -> String {
    format!("the constraints leave `{name}` no value")
}

/// `is_known` tells whether an earlier line has the name.
fn purpose(tokens: &Tokens, is_known: impl Fn(&str) -> bool) -> Purpose {
    let has_relation =
        tokens.rest().any(|token| matches!(token, Token::Sign(sign) if RELATIONS.contains(sign)));
    let has_sign = |sign| tokens.rest().any(|token| *token == Token::Sign(sign));
    let has_in = tokens.rest().any(|token| *token == Token::Name("in".into()));
    match (tokens.peek(), tokens.ahead(1)) {
        (_, Some(Token::Sign("("))) if tokens.is_at("arguments") => Purpose::Arguments,
        (Some(Token::Name(name)), Some(Token::Sign("("))) if PROPERTIES.contains(&&**name) => {
            Purpose::Property
        }
        (Some(Token::Name(name)), Some(Token::Sign("["))) if is_known(name) && (has_relation || has_in) => {
            Purpose::Property
        }
        _ if has_relation => Purpose::Comparison,
        // A misspelt property. On a line of the input, `[` follows each pair of brackets.
        (Some(Token::Name(_)), Some(Token::Sign("("))) if !has_sign("[") && !has_sign(":") => {
            Purpose::Property
        }
        (Some(Token::Name(name)), _) if is_known(name) && has_in && !has_sign(":") => Purpose::Symbols,
        _ => Purpose::Layout,
    }
}

impl Parser {
    fn parse(&mut self, text: &str) -> Parsed<Vec<Block>> {
        let lines = self.lines(text)?;
        let of = |wanted| lines.iter().filter(move |line| line.0 == wanted).map(|line| line.1.clone());
        for Line { number, mut tokens, .. } in of(Purpose::Arguments) {
            self.line = number;
            self.argument_names(&mut tokens)?;
        }
        let mut layout = self.blocks(&mut of(Purpose::Layout).peekable(), ROOT, 0)?;
        if self.schema().ids().is_empty() {
            return Err("the input has no values: its lines come first, as in `N M`".into());
        }
        for Line { number, mut tokens, .. } in of(Purpose::Symbols) {
            self.line = number;
            let vars = tokens.list(|tokens| self.variable(tokens))?;
            tokens.expect("in").and_then(|()| self.give_symbols(&vars, &mut tokens))?;
            tokens.expect_end()?;
        }
        self.settle_blocks(&mut layout)?;
        self.settle_arguments(&layout)?;
        for Line { number, mut tokens, .. } in of(Purpose::Comparison) {
            self.line = number;
            self.chain(&mut tokens)?;
        }
        self.settle_empty_arrays(&layout)?;
        self.narrow()?;
        for Line { number, mut tokens, .. } in of(Purpose::Property) {
            self.line = number;
            self.property(&mut tokens)?;
        }
        self.for_each_variable(Self::make_room_for_counts)?;
        self.narrow()?;
        self.for_each_variable(|parser, var| parser.require_bounds(var))?;
        self.note_cut_bounds();
        Ok(layout)
    }

    fn lines(&mut self, text: &str) -> Parsed<Vec<(Purpose, Line)>> {
        let (mut lines, mut names) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            self.line = number;
            if number > MOST_LINES || line.len() > MOST_LINE_BYTES {
                return Err(format!("a schema has at most {MOST_LINES} lines of {MOST_LINE_BYTES} bytes"));
            }
            let tokens = Tokens::of(line)?;
            let purpose = purpose(&tokens, |name| names.contains(&Token::Name(name.into())));
            names.extend(tokens.rest().filter(|_| purpose == Purpose::Layout).cloned());
            let indent = line.chars().take_while(|letter| letter.is_whitespace()).count();
            lines.extend(tokens.peek().is_some().then_some((purpose, Line { number, indent, tokens })));
        }
        Ok(lines)
    }

    fn turn_to(&mut self, var: VarId) {
        self.line = self.declared_on.get(var).copied().unwrap_or(self.line);
    }

    fn for_each_variable(&mut self, work: impl Fn(&mut Self, VarId) -> Parsed<()>) -> Parsed<()> {
        self.schema().ids().try_for_each(|var| {
            self.turn_to(var);
            work(self, var)
        })
    }

    fn narrow(&mut self) -> Parsed<()> {
        self.builder.narrow().map_err(|Unsatisfiable(var)| {
            self.turn_to(var);
            no_value(&self.schema()[var].name)
        })
    }

    fn require_bounds(&self, var: VarId) -> Parsed<()> {
        /// A bound beyond this counts as missing unless a line states it, since it may derive from an unbounded variable.
        const FAR: i64 = i64::MAX / 4 * 3;
        let variable = &self.schema()[var];
        let (Alphabet::Numbers(span), Kind::Scalar | Kind::Grid(_)) = (&variable.alphabet, &variable.kind)
        else {
            return Ok(());
        };
        let stated = || self.schema().variables.iter().flat_map(|other| &other.limits);
        let is_far_below =
            |limit: &Limit| matches!(limit, Limit::AtLeast(Expr::Number(least)) if *least <= (-FAR).into());
        let is_far_above =
            |limit: &Limit| matches!(limit, Limit::AtMost(Expr::Number(most)) if *most >= FAR.into());
        let is_limited_below = variable.limits.iter().any(|limit| matches!(limit, Limit::AtLeast(_)));
        let is_limited_above = variable.limits.iter().any(|limit| matches!(limit, Limit::AtMost(_)));
        let has_lower = span.min > -FAR || is_limited_below && stated().any(is_far_below);
        let has_upper = span.max < FAR || is_limited_above && stated().any(is_far_above);
        let name = &variable.name;
        (has_lower && has_upper)
            .then_some(())
            .ok_or_else(|| format!("`{name}` needs both bounds, as in `1 <= {name} <= 100`, or symbols"))
    }

    /// Finishes the parts of the layout that depend on symbols, such as whether a row has spaces.
    fn settle_blocks(&mut self, blocks: &mut [Block]) -> Parsed<()> {
        for block in blocks {
            match block {
                Block::Line(words) => self.settle_line(words)?,
                Block::Kinds { lines, .. } => {
                    lines.iter_mut().try_for_each(|words| self.settle_line(words))?
                }
                Block::Rows { grid, is_spaced, .. } => *is_spaced = !self.is_joined(*grid),
                &mut Block::Points { grid, .. } => {
                    self.turn_to(grid);
                    self.give_point_symbols(grid)?
                }
                Block::Repeat { body, end, .. } => {
                    self.settle_blocks(body)?;
                    if let (End::Line(last), Some(Block::Line(first))) = (end, body.first()) {
                        self.rule_out(first, last);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the variable's values are written side by side, as a string.
    fn is_joined(&self, var: VarId) -> bool {
        self.characters.contains(&var) && !self.listed.contains(&var)
    }

    fn settle_line(&mut self, words: &mut [Word]) -> Parsed<()> {
        let count = words.len();
        for (index, word) in words.iter_mut().enumerate() {
            let Word::Words(list) = *word else { continue };
            self.turn_to(list);
            if let Some(string) = self.schema().string_in(list)
                && !self.characters.contains(&self.schema().list(string).fields[0])
            {
                let name = &self.schema()[string].name;
                return Err(format!("the strings need characters, as in `{name} in \"a-z\"`"));
            }
            if matches!(self.schema().list(list).fields[..], [only] if self.is_joined(only)) {
                *word = Word::Letters(list);
            }
            let Some(len) = self.known(&format!("|{}|", self.schema()[list].name)) else { continue };
            let is_string = *word == Word::Letters(list);
            if index + 1 < count && !is_string {
                return Err("numbers whose count is not stated must end their line".into());
            } else if (count == 1 || index + 1 < count) && !self.has_arguments() {
                self.unmarked.push(Unmarked { len, has_own_line: count == 1 });
            }
        }
        Ok(())
    }

    /// Keeps a line of values from being the one that ends their list.
    fn rule_out(&mut self, line: &[Word], last: &str) {
        let as_value = |(word, text): (&Word, &str)| match *word {
            Word::Value(var) => Some((var, self.schema()[var].alphabet.value(text)?)),
            _ => None,
        };
        let pairs: Option<(Vec<_>, Vec<_>)> = line.iter().zip(last.split(' ')).map(as_value).collect();
        // In `N A[N]`, the line `0` has both.
        let may_be_empty = |word: &Word| matches!(word, Word::Words(_) | Word::Letters(_));
        let rest = line.get(last.split(' ').count()..);
        if let Some((vars, values)) = pairs.filter(|_| rest.is_some_and(|rest| rest.iter().all(may_be_empty)))
        {
            self.builder.rule(Property::Sentinel(values), vars);
        }
    }
}
