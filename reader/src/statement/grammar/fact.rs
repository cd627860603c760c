//! What a sentence can state, in the statement's own names.

use gridiff_harness::input::property::{Definition, MemberKind};

use crate::statement::math::{Comparator, Expr, MathTerm, Scope};

/// An unnamed term stands for whatever array or value the fact fits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    Chain(Chain),
    IsString(MathTerm),
    /// Each value or character is one of these.
    OneOf(MathTerm, Vec<String>),
    NoneOf(MathTerm, Vec<String>),
    /// The first character is one of these, or is none of them.
    Starts {
        string: MathTerm,
        symbols: Vec<String>,
        is_denied: bool,
    },
    /// How often a symbol occurs, as a relation to an amount.
    Count {
        within: MathTerm,
        symbol: String,
        relation: Comparator,
        amount: Expr,
    },
    /// Several terms are the members of a tuple.
    Has(Claim, Vec<MathTerm>),
    /// It need not be whole. It may have a limit on its digits after the point.
    Real(MathTerm, Option<(Comparator, i128)>),
    /// It is the first word of a line, and tells the line's kind.
    IsTag(MathTerm),
    /// Names for the members of a list's tuples, as in `edges[i] = [u, v]`.
    Members(MathTerm, Vec<String>),
}

/// Such as `1 <= H, W <= 100`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub(crate) sides: Vec<Vec<Expr>>,
    /// One fewer than the sides.
    pub(crate) relations: Vec<Comparator>,
}

/// What a statement says of a whole array or graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    /// One that takes only names.
    Property(Definition),
    NoLoops,
    NoRepeatedEdges,
}

impl Claim {
    pub(crate) fn is(self, property: Definition) -> bool {
        self == Self::Property(property)
    }

    pub(crate) fn is_about_numbers(self) -> bool {
        matches!(self, Self::Property(property) if property.member_kind == MemberKind::Number)
    }

    pub(crate) fn is_about_edges(self) -> bool {
        match self {
            Self::Property(property) => property.member_kind == MemberKind::Edges,
            Self::NoLoops | Self::NoRepeatedEdges => true,
        }
    }
}

impl Chain {
    pub(crate) fn of(left: Expr, relation: Comparator, right: Expr) -> Self {
        Self { sides: vec![vec![left], vec![right]], relations: vec![relation] }
    }

    pub(crate) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.sides.iter().flatten()
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &MathTerm> {
        self.exprs().flat_map(Expr::terms)
    }

    pub(crate) fn is_ascending(&self) -> bool {
        self.relations.iter().all(|relation| relation.is_ascending())
    }

    /// The first expression of its first side, which is the lower bound if it ascends.
    pub(crate) fn least(&self) -> &Expr {
        &self.sides[0][0]
    }

    /// The first expression of its last side.
    pub(crate) fn most(&self) -> &Expr {
        &self.sides[self.sides.len() - 1][0]
    }

    /// Each two expressions that it compares, with their relation.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&Expr, Comparator, &Expr)> {
        let mut pairs = Vec::new();
        for (sides, &relation) in self.sides.windows(2).zip(&self.relations) {
            for left in &sides[0] {
                pairs.extend(sides[1].iter().map(|right| (left, relation, right)));
            }
        }
        pairs.into_iter()
    }
}

impl Fact {
    pub(crate) fn as_chain(&self) -> Option<&Chain> {
        if let Self::Chain(chain) = self { Some(chain) } else { None }
    }

    /// The same of the values that have these names there.
    pub(crate) fn in_scope(&self, scope: &Scope) -> Self {
        let mut fact = self.clone();
        match &mut fact {
            Self::Chain(chain) => {
                for expr in chain.sides.iter_mut().flatten() {
                    *expr = expr.in_scope(scope);
                }
            }
            Self::Has(_, terms) => {
                for term in terms {
                    *term = term.in_scope(scope);
                }
            }
            Self::IsString(term)
            | Self::OneOf(term, _)
            | Self::NoneOf(term, _)
            | Self::Members(term, _)
            | Self::Real(term, _)
            | Self::IsTag(term)
            | Self::Starts { string: term, .. }
            | Self::Count { within: term, .. } => *term = term.in_scope(scope),
        }
        fact
    }

    pub(crate) fn has_scope(&self) -> bool {
        self.terms().iter().any(|term| term.scope != Scope::Anywhere)
    }

    pub(crate) fn terms(&self) -> Vec<&MathTerm> {
        match self {
            Self::Chain(chain) => chain.terms().collect(),
            Self::Has(_, terms) => terms.iter().collect(),
            Self::IsString(term)
            | Self::OneOf(term, _)
            | Self::NoneOf(term, _)
            | Self::Members(term, _)
            | Self::Real(term, _)
            | Self::IsTag(term)
            | Self::Starts { string: term, .. }
            | Self::Count { within: term, .. } => vec![term],
        }
    }
}
