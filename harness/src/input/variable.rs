//! A schema's named parts.

use super::alphabet::Alphabet;
use super::expr::{Expr, VarId};
use super::grid::Cell;
use super::grid_shape::GridShape;
use super::span::Span;

/// The list whose one record is the whole input.
pub(crate) const ROOT: VarId = 0;

/// Public only as the result of indexing a schema. Nothing of it can be used outside this crate.
#[derive(Clone, Debug)]
pub struct Variable {
    /// What messages and pictures call it.
    pub(crate) name: String,
    /// The list whose records hold it.
    pub(crate) parent: VarId,
    /// Its place in such a record.
    pub(crate) slot: usize,
    pub(crate) kind: Kind,
    /// All that a scalar or a grid's cell can be, whatever the other variables are.
    pub(crate) alphabet: Alphabet,
    /// What narrows that, given the other variables.
    pub(crate) limits: Vec<Limit>,
    /// `None` if every record has it.
    pub(crate) presence: Option<Presence>,
    /// What it counts, if it is a size.
    pub(crate) role: Option<Role>,
    /// The size of what it numbers, if it is a vertex, a row or another index.
    pub(crate) indexes: Option<VarId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// A number or a symbol.
    Scalar,
    Grid(Box<GridKind>),
    List(ListKind),
}

#[derive(Clone, Debug)]
pub(crate) struct GridKind {
    /// Its layers, rows and columns.
    pub(crate) extent: [Expr; 3],
    /// Its rules, whatever the other variables are.
    pub(crate) shape: GridShape,
    /// How often a tile occurs, for each quota of the shape.
    pub(crate) counts: Vec<Count>,
}

/// How often a value occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) value: Cell,
    pub(crate) min: Expr,
    pub(crate) max: Expr,
}

/// An array of records. A plain array or a string has one field.
#[derive(Clone, Debug)]
pub(crate) struct ListKind {
    pub(crate) len: Expr,
    /// By slot.
    pub(crate) fields: Vec<VarId>,
    /// The fields in the order in which they get their values: sizes, other scalars, arrays.
    pub(crate) order: Vec<VarId>,
}

/// Which records of several kinds have a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Presence {
    /// The field that tells the kinds apart.
    pub(crate) tag: VarId,
    pub(crate) kinds: Vec<i64>,
}

/// A constraint, as one variable sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    AtLeast(Expr),
    AtMost(Expr),
    /// The first is at most the second, and one or both name the variable.
    Ordered(Expr, Expr),
    Different(Expr, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Layers,
    Rows,
    Cols,
    /// The test cases of an input.
    Cases,
    /// The records of a list that hold arrays.
    OuterLength,
    /// The records of any other list.
    Length,
    /// The vertices of a graph, where no array has that length.
    Vertices,
}

impl Kind {
    /// A list without fields.
    pub(super) fn list(len: Expr) -> Self {
        Self::List(ListKind { len, fields: vec![], order: vec![] })
    }
}

impl Variable {
    pub(super) fn new(name: &str, parent: VarId, slot: usize, kind: Kind, alphabet: Alphabet) -> Self {
        Self {
            name: name.into(),
            parent,
            slot,
            kind,
            alphabet,
            limits: vec![],
            presence: None,
            role: None,
            indexes: None,
        }
    }

    pub(super) fn root() -> Self {
        Self::new("the input", ROOT, 0, Kind::list(1.into()), Alphabet::Numbers(Span::ALL))
    }

    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self.kind, Kind::Scalar)
    }

    /// Whether an array's length depends on it.
    pub(crate) fn is_length(&self) -> bool {
        self.role.is_some_and(|role| role != Role::Vertices)
    }

    /// The number of the first of the things that it indexes.
    pub(crate) fn base(&self) -> i64 {
        i64::from(self.alphabet.span().min > 0)
    }

    pub(crate) fn as_grid(&self) -> Option<&GridKind> {
        if let Kind::Grid(grid) = &self.kind { Some(grid) } else { None }
    }

    /// The lengths of an array along each of its axes.
    pub(crate) fn lengths(&self) -> &[Expr] {
        match &self.kind {
            Kind::Scalar => &[],
            Kind::Grid(grid) => &grid.extent,
            Kind::List(list) => std::slice::from_ref(&list.len),
        }
    }
}
