//! How a schema states a property.

use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::VarId;

/// A name such as `tree`, with what it takes and what it means.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub name: &'static str,
    pub member_kind: MemberKind,
    pub(crate) values: Values,
    /// Adds the property to the schema, with the constraints that follow from it.
    pub(crate) declare: fn(&mut Compiler, Usage) -> Compiled<()>,
}

/// The names that a property takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    /// That of an array or a grid.
    Array,
    /// One or more of the same repeated line.
    Tuples,
    Grid,
    /// Two numbers of the same repeated line.
    Edges,
    /// A whole number, alone or in an array.
    Number,
    /// A value, alone or in an array, and then another array.
    Separate,
}

/// The values that a property takes beside its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    None,
    /// As in `once(S, "A", "B")`.
    Listed,
    /// The same, or none.
    MayBeListed,
    /// As in `border(S) = "#"`.
    Assigned,
}

/// What one line of a schema gives a property. It is as the definition asks.
pub(crate) struct Usage {
    pub(crate) members: Vec<VarId>,
    pub(crate) values: Vec<i64>,
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Definition {}
