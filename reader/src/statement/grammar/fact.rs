//! What a sentence can state, in the statement's own names.

use crate::statement::math::{Expr, Term};
use crate::statement::traits::Trait;

/// A term with an empty name stands for whatever array or value the fact fits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    Chain(Chain),
    IsString(Term),
    /// Each value or character is one of these.
    OneOf(Term, Vec<String>),
    NoneOf(Term, Vec<String>),
    /// The first character is one of these, or is none of them.
    Starts {
        string: Term,
        symbols: Vec<String>,
        is_denied: bool,
    },
    /// How often a symbol occurs, as a relation to an amount.
    Count {
        within: Term,
        symbol: String,
        relation: &'static str,
        amount: Expr,
    },
    /// Several terms are the members of a tuple.
    Has(Property, Vec<Term>),
    /// No schema can state it, but an input can be tested for it.
    Shows(Trait, Term),
    /// Names for the members of a list's tuples, as in `edges[i] = [u, v]`.
    Members(Term, Vec<String>),
}

/// Such as `1 <= H, W <= 100`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub(crate) sides: Vec<Vec<Expr>>,
    /// One fewer than the sides.
    pub(crate) relations: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Distinct,
    Sorted,
    /// Sorted along both rows and columns.
    Monotone,
    Permutation,
    Symmetric,
    Simple,
    NoLoops,
    NoRepeatedEdges,
    Connected,
    Tree,
    Acyclic,
}

impl Chain {
    pub(crate) fn of(left: Expr, relation: &'static str, right: Expr) -> Self {
        Self { sides: vec![vec![left], vec![right]], relations: vec![relation] }
    }

    pub(crate) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.sides.iter().flatten()
    }

    /// Each two expressions that it compares, with their relation.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&Expr, &'static str, &Expr)> {
        self.sides.windows(2).zip(&self.relations).flat_map(|(sides, &relation)| {
            sides[0].iter().flat_map(move |left| sides[1].iter().map(move |right| (left, relation, right)))
        })
    }
}

impl Fact {
    pub(crate) fn as_chain(&self) -> Option<&Chain> {
        if let Self::Chain(chain) = self { Some(chain) } else { None }
    }

    pub(crate) fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Chain(chain) => chain.exprs().flat_map(Expr::terms).collect(),
            Self::Has(_, terms) => terms.iter().collect(),
            Self::IsString(term)
            | Self::OneOf(term, _)
            | Self::NoneOf(term, _)
            | Self::Members(term, _)
            | Self::Shows(_, term)
            | Self::Starts { string: term, .. }
            | Self::Count { within: term, .. } => vec![term],
        }
    }
}
