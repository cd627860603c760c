//! Tells what each line of the text is for, and hands it on.

use std::str::FromStr;

use super::constraint;
use super::layout::{LayoutParser, SourceLine};
use super::tokens::{Parsed, Token, Tokens};
use crate::input::spec::constraint::{Constraint, Relation};
use crate::input::spec::expr::Function;
use crate::input::spec::origin::{Origin, SchemaError, Stated};
use crate::input::spec::whole::Spec;

enum Purpose {
    Arguments,
    Layout,
    /// With the parser for its kind.
    Constraint(fn(&mut Tokens) -> Parsed<Constraint>),
}

impl FromStr for Spec {
    type Err = SchemaError;

    fn from_str(text: &str) -> Result<Self, SchemaError> {
        let mut sorter = Sorter::default();
        for (number, line) in (1..).zip(text.lines()) {
            sorter.take(number, line).map_err(|cause| SchemaError { origin: Origin::Line(number), cause })?;
        }
        let Sorter { mut spec, layout_lines, .. } = sorter;
        spec.layout = LayoutParser::new(layout_lines, spec.arguments.is_some()).parse()?;
        Ok(spec)
    }
}

/// Parses all but the lines of the layout, which it gathers: their indentation ties them together.
#[derive(Default)]
struct Sorter {
    spec: Spec,
    layout_lines: Vec<SourceLine>,
}

impl Sorter {
    fn take(&mut self, number: usize, line: &str) -> Parsed<()> {
        if number > Spec::MOST_LINES || line.len() > Spec::MOST_LINE_BYTES {
            return Err(format!(
                "a schema has at most {} lines of {} bytes",
                Spec::MOST_LINES,
                Spec::MOST_LINE_BYTES
            ));
        }
        let mut tokens = Tokens::of(line)?;
        if tokens.peek().is_none() {
            return Ok(());
        }
        match self.purpose(&tokens) {
            Purpose::Arguments if self.spec.arguments.is_some() => {
                return Err("the arguments are named on an earlier line too".into());
            }
            Purpose::Arguments => {
                if !tokens.skip("arguments") {
                    tokens.expect("class")?;
                    self.spec.class = Some(tokens.name()?);
                }
                self.spec.arguments = Some(Stated::new(argument_names(&mut tokens)?, Origin::Line(number)));
            }
            Purpose::Constraint(parse) => self.spec.constrain(parse(&mut tokens)?, Origin::Line(number)),
            Purpose::Layout => {
                let indent = line.chars().take_while(|letter| letter.is_whitespace()).count();
                self.layout_lines.push(SourceLine { number, indent, tokens });
                return Ok(());
            }
        }
        tokens.expect_end()
    }

    fn purpose(&self, tokens: &Tokens) -> Purpose {
        let has_relation = Relation::ALL.iter().any(|relation| tokens.has(relation.sign()));
        let Some(Token::Name(first)) = tokens.peek() else {
            return if has_relation { Purpose::Constraint(constraint::chain) } else { Purpose::Layout };
        };
        let is_call = tokens.is_ahead(1, "(");
        let is_declared = self.layout_lines.iter().any(|line| line.tokens.has(first));
        let is_class = first == "class" && tokens.is_ahead(2, "(") && !tokens.has("[");
        if is_class || is_call && first == "arguments" {
            Purpose::Arguments
        } else if is_call && Function::named(first).is_none() && may_be_property(tokens) {
            Purpose::Constraint(constraint::property)
        } else if is_declared && tokens.is_ahead(1, "[") && (has_relation || tokens.has("in")) {
            Purpose::Constraint(constraint::element)
        } else if has_relation {
            Purpose::Constraint(constraint::chain)
        } else if is_declared && tokens.has("in") && !tokens.has(":") {
            Purpose::Constraint(constraint::symbols)
        } else {
            Purpose::Layout
        }
    }
}

/// A line of the input has `[` after each pair of brackets, and a property has no relation but `=`.
fn may_be_property(tokens: &Tokens) -> bool {
    let compares =
        Relation::ALL.iter().any(|&relation| relation != Relation::Equal && tokens.has(relation.sign()));
    !compares && !tokens.has("[") && !tokens.has(":")
}

/// Parses `(grid, k)` or `()`.
fn argument_names(tokens: &mut Tokens) -> Parsed<Vec<String>> {
    tokens.expect("(")?;
    if tokens.skip(")") {
        return Ok(vec![]);
    }
    let names = tokens.list(Tokens::name)?;
    tokens.expect(")")?;
    Ok(names)
}
