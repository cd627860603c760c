//! What the lines so far have declared.

use std::collections::{HashMap, HashSet};

use super::tokens::{Parsed, Token, Tokens};
use crate::input::alphabet::Alphabet;
use crate::input::builder::Builder;
use crate::input::expr::VarId;
use crate::input::schema::Schema;
use crate::input::variable::Kind;

const MOST_VARIABLES: usize = 200;
const MOST_SYMBOLS: usize = 256;

/// An array whose length is not stated, and which does not end a line of other values.
#[derive(Clone, Copy)]
pub(super) struct Unmarked {
    pub(super) len: VarId,
    /// If so, a blank line can stand for it.
    pub(super) has_own_line: bool,
}

pub(super) struct Parser {
    pub(super) builder: Builder,
    /// An array's name stands for the variable of its values.
    names: HashMap<String, VarId>,
    /// The variables whose symbols are written without spaces.
    pub(super) characters: HashSet<VarId>,
    /// Those of them that a function gets as a list, and not as a string.
    pub(super) listed: HashSet<VarId>,
    /// The names that so far stand only in a length of a function's argument.
    pub(super) unwritten: HashSet<VarId>,
    /// The variables that a line allows to be 0, as in `0 <= |S|`.
    pub(super) stated_from_zero: HashSet<VarId>,
    /// The unstated lengths of the arrays that nothing would show if they were empty.
    pub(super) unmarked: Vec<Unmarked>,
    /// By variable, the number of the line that declares it.
    pub(super) declared_on: Vec<usize>,
    /// The number of the line that is being parsed.
    pub(super) line: usize,
}

impl Parser {
    pub(super) fn new() -> Self {
        Self {
            builder: Builder::new(),
            names: HashMap::new(),
            characters: HashSet::new(),
            listed: HashSet::new(),
            unwritten: HashSet::new(),
            stated_from_zero: HashSet::new(),
            unmarked: vec![],
            declared_on: vec![],
            line: 1,
        }
    }

    pub(super) fn schema(&self) -> &Schema {
        &self.builder.schema
    }

    pub(super) fn known(&self, name: &str) -> Option<VarId> {
        self.names.get(name).copied()
    }

    pub(super) fn variable(&self, tokens: &mut Tokens) -> Parsed<VarId> {
        let name = tokens.name()?;
        self.known(&name).ok_or_else(|| {
            // As in `a_i` for `A`.
            let stem = name.split('_').next().unwrap_or_default();
            let meant = self.names.keys().filter(|known| known.eq_ignore_ascii_case(stem)).min();
            let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            format!("`{name}` stands on no earlier line of the input{hint}")
        })
    }

    /// Gives the name to a variable that has just been declared.
    pub(super) fn register(&mut self, name: &str, var: VarId) -> Parsed<VarId> {
        self.declared_on.resize(self.schema().variables.len(), self.line);
        if var > MOST_VARIABLES {
            return Err(format!("a schema may have at most {MOST_VARIABLES} names"));
        }
        match self.names.insert(name.into(), var) {
            Some(_) => Err(format!("`{name}` stands on an earlier line too")),
            None => Ok(var),
        }
    }

    /// What follows `in`: the symbols, and whether they are characters.
    pub(super) fn symbols(&self, tokens: &mut Tokens) -> Parsed<(Vec<String>, bool)> {
        let (symbols, are_characters) = match tokens.peek() {
            Some(Token::Text(text)) => (characters(text), true),
            Some(Token::Set(words)) => (words.clone(), false),
            _ => return Err(tokens.unexpected("characters in quotes or words in braces")),
        };
        tokens.take();
        if !(1..=MOST_SYMBOLS).contains(&symbols.len()) {
            return Err(format!("there must be 1 to {MOST_SYMBOLS} symbols"));
        }
        // Only between quotes is a space no gap between two values.
        let is_blank = |letter: char| letter.is_whitespace() && !(letter == ' ' && self.has_arguments());
        for (index, symbol) in symbols.iter().enumerate() {
            if symbol.is_empty() || symbol.contains(|letter: char| is_blank(letter) || letter.is_control()) {
                return Err(format!("{symbol:?} cannot be a symbol: it is empty or has a blank"));
            } else if symbols[..index].contains(symbol) {
                return Err(format!("`{symbol}` is listed twice"));
            }
        }
        Ok((symbols, are_characters))
    }

    /// Parses what follows `in`, and gives these symbols to the variables. A second list narrows the first.
    pub(super) fn give_symbols(&mut self, vars: &[VarId], tokens: &mut Tokens) -> Parsed<()> {
        let (symbols, are_characters) = self.symbols(tokens)?;
        let alphabet = Alphabet::of_symbols(symbols.clone());
        for &var in vars {
            let variable = &self.schema()[var];
            if !variable.limits.is_empty() {
                return Err(format!("`{}` is a size, and cannot have symbols", variable.name));
            } else if matches!(variable.alphabet, Alphabet::Tiles(_)) {
                symbols.iter().try_for_each(|symbol| self.value_of(var, symbol).map(drop))?;
            } else {
                self.characters.extend(are_characters.then_some(var));
            }
            let variable = &mut self.builder.schema.variables[var];
            variable.alphabet = alphabet.clone();
            if let Kind::Grid(grid) = &mut variable.kind {
                grid.shape.wall = alphabet.value("#");
            }
        }
        Ok(())
    }

    /// The value of the variable that is written so.
    pub(super) fn value_of(&self, var: VarId, written: &str) -> Parsed<i64> {
        let variable = &self.schema()[var];
        variable.alphabet.value(written).ok_or_else(|| format!("`{}` cannot be `{written}`", variable.name))
    }
}

/// Each character, with ranges such as `a-z` written out.
fn characters(text: &str) -> Vec<String> {
    let (letters, mut all) = (text.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &letters[..];
    loop {
        match *rest {
            [first, '-', last, ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() && first < last =>
            {
                all.extend(first..=last);
                rest = &rest[3..];
            }
            [letter, ..] => {
                all.push(letter);
                rest = &rest[1..];
            }
            [] => return all.into_iter().map(String::from).collect(),
        }
    }
}
