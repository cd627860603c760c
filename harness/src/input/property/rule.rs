//! What the rest of the harness asks of a property.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::view::{Breach, View};
use crate::input::expr::{Expr, VarId};
use crate::input::random::Random;
use crate::input::spec::Origin;

pub(crate) trait Property: Any + Debug + Send + Sync {
    /// Where the values lack it, if they do.
    fn breach(&self, view: &View) -> Option<Breach>;

    /// The values with few changes, such that it holds. Without a repair, an input that lacks it is given up.
    fn repair(&self, _view: &mut View, _random: Option<&mut Random>) -> Option<Vec<i64>> {
        None
    }

    /// Random values in one of its typical forms, where repairing random values would miss these.
    fn draw(&self, _view: &View, _random: &mut Random) -> Option<Vec<i64>> {
        None
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Last
    }

    /// Whether its members are the ends of edges, so that shrinking merges vertices.
    fn is_about_edges(&self) -> bool {
        false
    }

    /// What a problem's statement says of it, in LaTeX.
    fn sentences(&self, wording: &dyn Wording) -> Vec<String>;

    /// How a problem's validator tests it.
    fn cpp(&self) -> CppTest;
}

/// A place in the order of repairs, which is such that one seldom undoes an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RepairPhase {
    /// Which values there are.
    Contents,
    /// What they make up as a whole.
    Structure,
    Repeats,
    Order,
    Last,
}

/// The parts of a sentence about one rule, in LaTeX.
pub(crate) trait Wording {
    /// Those of the members, with commas between them.
    fn names(&self) -> String;
    /// A value of the rule's main variable.
    fn symbol(&self, value: i64) -> String;
    fn expression(&self, expr: &Expr) -> String;

    /// The values that one of the schema's pools has.
    fn pool(&self, pool: usize) -> String;
}

/// The body of `bool holds(const Tuples &tuples, const Grid &grid, const std::vector<Wide> &arguments)`.
/// `export/validator.cpp` has these types.
pub(crate) struct CppTest {
    pub(crate) body: &'static str,
    pub(crate) arguments: Vec<Expr>,
    /// Follows the names in the validator's refusal.
    pub(crate) complaint: &'static str,
}

/// A property together with the variables for which it holds.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) property: Arc<dyn Property>,
    /// One grid, or fields of one list.
    pub(crate) members: Vec<VarId>,
    /// The grid to which the members refer, as a position's do.
    pub(crate) grid: Option<VarId>,
    pub(crate) origin: Origin,
}

impl Rule {
    /// The variable that it is about.
    pub(crate) fn main_variable(&self) -> VarId {
        self.grid.unwrap_or(self.members[0])
    }

    pub(crate) fn property_as<P: Property>(&self) -> Option<&P> {
        let property: &dyn Any = &*self.property;
        property.downcast_ref()
    }
}
