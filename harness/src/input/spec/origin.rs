//! Where a part of a schema comes from.

use std::fmt;

/// Who says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user, on this line of what they wrote, from 1.
    Line(usize),
    /// The statement, in this sentence.
    Sentence(String),
    /// Nobody: we guess it, for this reason.
    Guess(String),
}

/// A part of a schema with its origin. Two are equal if they say the same, whoever says it.
#[derive(Clone, Debug)]
pub struct Stated<T> {
    pub item: T,
    pub origin: Origin,
}

/// Why something is no schema.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SchemaError {
    /// That of the part which is to blame.
    pub origin: Origin,
    /// What is wrong with it.
    pub cause: String,
}

impl<T> Stated<T> {
    pub fn new(item: T, origin: Origin) -> Self {
        Self { item, origin }
    }
}

impl<T: PartialEq> PartialEq for Stated<T> {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Sentence(sentence) => write!(f, "\"{sentence}\""),
            Self::Guess(reason) => write!(f, "a guess ({reason})"),
        }
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.origin, self.cause)
    }
}

impl std::error::Error for SchemaError {}
