//! The lines of a schema that say what holds for the values.

use std::fmt::{self, Display};

use super::expr::Expr;
use super::literal::{Literal, Symbols, joined};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// `S, T in "a-z"`.
    Symbols {
        names: Vec<String>,
        symbols: Symbols,
    },
    Chain(Chain),
    /// `S[1][W] = "."` or `A[1] in {1, 2}`.
    Element {
        name: String,
        indices: Vec<Expr>,
        choice: Choice,
    },
    /// `tree(u, v)`, `once(S, "A", "B")` or `border(S) = "#"`.
    Property {
        name: String,
        subjects: Vec<String>,
        listed: Vec<Literal>,
        assigned: Option<Literal>,
    },
}

/// `1 <= H, W <= 1000`. Each expression of a side is compared with each of the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub sides: Vec<Vec<Expr>>,
    /// One fewer than the sides.
    pub relations: Vec<Relation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Different,
    AtLeast,
    Above,
}

/// What one element may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Exactly(Literal),
    Among(Symbols),
}

impl Constraint {
    pub fn comparison(left: Expr, relation: Relation, right: Expr) -> Self {
        Self::Chain(Chain { sides: vec![vec![left], vec![right]], relations: vec![relation] })
    }

    /// `least <= subject <= most`.
    pub fn between(least: Expr, subject: Expr, most: Expr) -> Self {
        let sides = vec![vec![least], vec![subject], vec![most]];
        Self::Chain(Chain { sides, relations: vec![Relation::AtMost; 2] })
    }

    pub fn symbols(name: &str, symbols: Symbols) -> Self {
        Self::Symbols { names: vec![name.into()], symbols }
    }

    /// A property that takes only names, such as `tree(u, v)`.
    pub fn property(name: &str, subjects: &[&str]) -> Self {
        let subjects = subjects.iter().map(|&subject| subject.into()).collect();
        Self::Property { name: name.into(), subjects, listed: vec![], assigned: None }
    }

    /// A property that gives a grid's cells a tile, such as `border(S) = "#"`.
    pub fn assignment(name: &str, grid: &str, tile: Literal) -> Self {
        Self::Property {
            name: name.into(),
            subjects: vec![grid.into()],
            listed: vec![],
            assigned: Some(tile),
        }
    }
}

impl Relation {
    pub const ALL: [Self; 6] =
        [Self::Below, Self::AtMost, Self::Equal, Self::Different, Self::AtLeast, Self::Above];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::Different => "!=",
            Self::AtLeast => ">=",
            Self::Above => ">",
        }
    }
}

impl Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Symbols { names, symbols } => write!(f, "{} in {symbols}", names.join(", ")),
            Self::Chain(Chain { sides, relations }) => {
                for (index, side) in sides.iter().enumerate() {
                    if index > 0 {
                        write!(f, " {} ", relations[index - 1].sign())?;
                    }
                    f.write_str(&joined(side, ", "))?;
                }
                Ok(())
            }
            Self::Element { name, indices, choice } => {
                write!(f, "{name}[{}]", joined(indices, "]["))?;
                match choice {
                    Choice::Exactly(value) => write!(f, " = {value}"),
                    Choice::Among(symbols) => write!(f, " in {symbols}"),
                }
            }
            Self::Property { name, subjects, listed, assigned } => {
                write!(f, "{name}({}", subjects.join(", "))?;
                for value in listed {
                    write!(f, ", {value}")?;
                }
                match assigned {
                    Some(value) => write!(f, ") = {value}"),
                    None => f.write_str(")"),
                }
            }
        }
    }
}
