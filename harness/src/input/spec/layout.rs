//! The lines of a schema that stand for lines of the input. They declare the names.

use std::fmt::{self, Display};

use super::expr::Expr;
use super::literal::{Literal, Symbols, joined};
use super::origin::Stated;
use crate::input::callee::Nodes;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Line(Line),
    Repeat(Repeat),
}

/// `M times: u v`, or `T times:` above indented lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub times: Times,
    pub body: Vec<Stated<Block>>,
    /// Whether a body of one block follows the colon.
    pub is_inline: bool,
}

/// How often a body comes. The names are those of counts that the input does not state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Times {
    Counted(Expr),
    UntilLine { name: String, last: Literal },
    UntilEnd { name: String },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub content: Content,
    pub passing: Option<Passing>,
    /// Those of its last name.
    pub symbols: Option<Symbols>,
}

/// What follows `as`: how a function gets the line's last name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// Its characters as a list, and not as a string.
    List,
    Nodes(Nodes),
}

impl Passing {
    pub(super) const ALL: [Self; 3] = [Self::List, Self::Nodes(Nodes::LinkedList), Self::Nodes(Nodes::Tree)];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Nodes(Nodes::LinkedList) => "nodes",
            Self::Nodes(Nodes::Tree) => "tree",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Words(Vec<Word>),
    /// `1 x | 2 l r`.
    Kinds(Vec<Kind>),
    Grid(Grid),
}

/// One of several kinds of line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub first: Literal,
    pub words: Vec<Word>,
}

/// `G[H][W]` or `G[L][H][W]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub name: String,
    pub lengths: Vec<Expr>,
    pub form: GridForm,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GridForm {
    Rows,
    /// A blank line follows each layer.
    RowsWithGaps,
    /// `as K points col row from 0`.
    Points {
        count: Expr,
        is_col_first: bool,
        base: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Value(String),
    Fixed(Literal),
    /// `A[N]`, `(x y)[N]`, or without a length `A[]`.
    Array {
        names: Vec<String>,
        length: Option<Expr>,
    },
    /// `(S[])[N]`.
    Strings {
        name: String,
        count: Expr,
    },
    /// Two or more of the others, without spaces between them.
    Joined(Vec<Word>),
}

impl Block {
    pub fn words(words: Vec<Word>) -> Self {
        Self::Line(Content::Words(words).into())
    }

    pub fn blank_line() -> Self {
        Self::words(vec![Word::Fixed(Literal::Text(String::new()))])
    }

    pub fn grid(name: &str, lengths: Vec<Expr>, form: GridForm) -> Self {
        Self::Line(Content::Grid(Grid { name: name.into(), lengths, form }).into())
    }
}

impl Stated<Block> {
    /// Its text, line by line.
    pub(crate) fn lines(&self) -> Vec<Stated<String>> {
        let own = |text: String| Stated::new(text, self.origin.clone());
        let Repeat { times, body, is_inline } = match &self.item {
            Block::Line(line) => return vec![own(line.to_string())],
            Block::Repeat(repeat) => repeat,
        };
        let mut lines = Vec::new();
        for block in body {
            lines.append(&mut block.lines());
        }
        if *is_inline && body.len() == 1 {
            lines[0] = own(format!("{times}: {}", lines[0].item));
            return lines;
        }
        for line in &mut lines {
            line.item.insert_str(0, "  ");
        }
        lines.insert(0, own(format!("{times}:")));
        lines
    }
}

impl Word {
    /// `name[length]`.
    pub fn array(name: &str, length: Option<Expr>) -> Self {
        Self::Array { names: vec![name.into()], length }
    }
}

impl From<Content> for Line {
    fn from(content: Content) -> Self {
        Self { content, passing: None, symbols: None }
    }
}

impl Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Counted(count) => write!(f, "{count} times"),
            Self::UntilLine { name, last } => write!(f, "{name} times until {last}"),
            Self::UntilEnd { name } => write!(f, "{name} times until end"),
        }
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.content {
            Content::Words(words) => f.write_str(&joined(words, " "))?,
            Content::Kinds(kinds) => f.write_str(&joined(kinds, " | "))?,
            Content::Grid(grid) => grid.fmt(f)?,
        }
        if let Some(passing) = self.passing {
            write!(f, " as {}", passing.word())?;
        }
        if let Some(symbols) = &self.symbols {
            write!(f, " in {symbols}")?;
        }
        Ok(())
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.first.fmt(f)?;
        for word in &self.words {
            write!(f, " {word}")?;
        }
        Ok(())
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}[{}]", self.name, joined(&self.lengths, "]["))?;
        match &self.form {
            GridForm::Rows => Ok(()),
            GridForm::RowsWithGaps => f.write_str(" with gaps"),
            GridForm::Points { count, is_col_first, base } => {
                let order = if *is_col_first { "col row" } else { "row col" };
                write!(f, " as {count} points {order} from {base}")
            }
        }
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(name) => f.write_str(name),
            Self::Fixed(literal) => literal.fmt(f),
            Self::Array { names, length } => {
                let length = length.as_ref().map(Expr::to_string).unwrap_or_default();
                match &names[..] {
                    [name] => write!(f, "{name}[{length}]"),
                    _ => write!(f, "({})[{length}]", names.join(" ")),
                }
            }
            Self::Strings { name, count } => write!(f, "({name}[])[{count}]"),
            Self::Joined(parts) => f.write_str(&joined(parts, "")),
        }
    }
}
