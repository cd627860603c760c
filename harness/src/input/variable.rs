//! A schema's named parts.

use std::borrow::Cow;
use std::sync::Arc;

use super::alphabet::Alphabet;
use super::callee::Nodes;
use super::decimals::Decimals;
use super::demand::Demand;
use super::expr::{Expr, Interval, VarId};
use super::grid::Cell;
use super::grid_shape::GridShape;
use super::quota::Quota;
use super::span::Span;
use super::spec::{Origin, Stated};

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
    pub(crate) kind: VariableKind,
    /// All that a scalar or a grid's cell can be, whatever the other variables are.
    pub(crate) alphabet: Alphabet,
    /// Whether its symbols are characters, which stand side by side in an array and in quotes in JSON.
    pub(crate) has_characters: bool,
    /// Who states its symbols, if it has any.
    pub(crate) symbols_origin: Option<Origin>,
    /// What narrows the alphabet, given the other variables.
    pub(crate) limits: Vec<Limit>,
    /// What else each of a scalar's values must meet.
    pub(crate) demands: Vec<Stated<Arc<dyn Demand>>>,
    /// `None` unless it is a scalar with a decimal point.
    pub(crate) decimals: Option<Decimals>,
    /// Whether it gets its values after the other fields of its record, since it depends on their arrays.
    pub(crate) comes_last: bool,
    /// `None` if every record has it.
    pub(crate) presence: Option<Presence>,
    /// What it counts, if it is a size.
    pub(crate) role: Option<Role>,
    /// The size of what it numbers, if it is a vertex, a row or another index.
    pub(crate) indexes: Option<VarId>,
}

#[derive(Clone, Debug)]
pub(crate) enum VariableKind {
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
    /// What a function gets it as, if not as a list. A tree's fields are each node's gap and its value.
    pub(crate) nodes: Option<Nodes>,
}

/// Which records of several kinds have a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Presence {
    /// The field that tells the kinds apart.
    pub(crate) tag: VarId,
    pub(crate) kinds: Vec<i64>,
}

/// What a comparison comes down to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inequality {
    AtMost(Expr, Expr),
    Different(Expr, Expr),
}

/// An inequality, as one variable sees it.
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

impl Count {
    pub(crate) fn unlimited(value: Cell) -> Self {
        Self { value, min: 0.into(), max: usize::MAX.into() }
    }

    /// Its widest limits, given what is known of the expressions.
    pub(crate) fn quota(&self, evaluate: impl Fn(&Expr) -> Interval) -> Quota {
        let min = *evaluate(&self.min).lengths().start();
        let max = *evaluate(&self.max).lengths().end();
        Quota { cell: self.value, min, max }
    }
}

impl Inequality {
    pub(crate) fn sides(&self) -> [&Expr; 2] {
        let (Self::AtMost(left, right) | Self::Different(left, right)) = self;
        [left, right]
    }

    pub(crate) fn leaves(&self) -> Vec<&Expr> {
        self.sides().into_iter().flat_map(Expr::leaves).collect()
    }

    pub(crate) fn with_leaves(&self, replace: &dyn Fn(&Expr) -> Expr) -> Self {
        let [left, right] = self.sides().map(|side| side.with_leaves(replace));
        match self {
            Self::AtMost(..) => Self::AtMost(left, right),
            Self::Different(..) => Self::Different(left, right),
        }
    }
}

impl Limit {
    /// Whether it names a value of another record.
    pub(crate) fn recalls(&self) -> bool {
        let recalls =
            |expr: &Expr| expr.leaves().into_iter().any(|leaf| matches!(leaf, Expr::Recalled { .. }));
        match self {
            Self::AtLeast(bound) | Self::AtMost(bound) => recalls(bound),
            Self::Ordered(left, right) | Self::Different(left, right) => recalls(left) || recalls(right),
        }
    }
}

impl VariableKind {
    /// A list without fields.
    pub(super) fn list(len: Expr) -> Self {
        Self::List(ListKind { len, fields: vec![], order: vec![], nodes: None })
    }
}

impl Variable {
    /// It may be any number.
    pub(super) fn new(name: &str, parent: VarId, slot: usize, kind: VariableKind) -> Self {
        Self {
            name: name.into(),
            parent,
            slot,
            kind,
            alphabet: Alphabet::Numbers(Span::ALL),
            has_characters: false,
            symbols_origin: None,
            limits: vec![],
            demands: vec![],
            decimals: None,
            comes_last: false,
            presence: None,
            role: None,
            indexes: None,
        }
    }

    pub(super) fn root() -> Self {
        Self::new("the input", ROOT, 0, VariableKind::list(1.into()))
    }

    /// The value as the judge writes it.
    pub(crate) fn word(&self, value: i64) -> Cow<'_, str> {
        match self.decimals {
            Some(decimals) => Cow::Owned(decimals.write(value.into())),
            None => self.alphabet.word(value),
        }
    }

    /// The value that the judge writes so.
    pub(crate) fn value(&self, word: &str) -> Option<i64> {
        match self.decimals {
            Some(decimals) => decimals.read(word).filter(|&value| self.alphabet.span().contains(value)),
            None => self.alphabet.value(word),
        }
    }

    /// The choices, for an error message.
    pub(crate) fn describe(&self) -> String {
        let Some(Decimals { places, .. }) = self.decimals else { return self.alphabet.describe() };
        let span = self.alphabet.span();
        format!(
            "a number from {} to {} with up to {places} decimals",
            self.word(span.min),
            self.word(span.max)
        )
    }

    pub(crate) fn has_symbols(&self) -> bool {
        matches!(self.alphabet, Alphabet::Tiles(_))
    }

    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self.kind, VariableKind::Scalar)
    }

    /// Whether its values, or its cells, are whole numbers that count nothing.
    pub(crate) fn has_plain_numbers(&self) -> bool {
        let has_values = !matches!(self.kind, VariableKind::List(_));
        has_values && !self.has_symbols() && self.decimals.is_none() && !self.is_length()
    }

    /// Whether an array's length depends on it.
    pub(crate) fn is_length(&self) -> bool {
        self.role.is_some_and(|role| role != Role::Vertices)
    }

    /// The number of the first of the things that it indexes.
    pub(crate) fn base(&self) -> i64 {
        if self.alphabet.span().min > 0 { 1 } else { 0 }
    }

    pub(crate) fn as_grid(&self) -> Option<&GridKind> {
        if let VariableKind::Grid(grid) = &self.kind { Some(grid) } else { None }
    }

    /// The lengths of an array along each of its axes.
    pub(crate) fn lengths(&self) -> &[Expr] {
        match &self.kind {
            VariableKind::Scalar => &[],
            VariableKind::Grid(grid) => &grid.extent,
            VariableKind::List(list) => std::slice::from_ref(&list.len),
        }
    }
}
