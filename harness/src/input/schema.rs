//! The valid inputs of a problem, and their layout.

use std::iter::successors;
use std::ops::Index;

use super::alphabet::{Alphabet, Colour};
use super::callee::Callee;
use super::expr::{Expr, VarId};
use super::grid_shape::GridShape;
use super::layout::{Block, Encoding};
use super::pool::Pool;
use super::property::rule::Rule;
use super::spec::Stated;
use super::variable::{Inequality, ListKind, ROOT, Role, Variable, VariableKind};

/// Named variables with their bounds and properties, and how they are written.
#[derive(Clone, Debug)]
pub struct Schema {
    pub(crate) variables: Vec<Variable>,
    /// Each sum that a constraint names: a list, and the term that each of its records adds.
    pub(crate) sums: Vec<(VarId, Expr)>,
    /// The variables whose values a constraint needs after their records are left.
    pub(crate) recalled: Vec<VarId>,
    pub(crate) pools: Vec<Pool>,
    /// In the order in which they are repaired. A grid's tile counts and fixed cells are in its shape instead.
    pub(crate) rules: Vec<Rule>,
    /// The variables' limits come from these. They are kept so that an error can say who states a limit.
    pub(crate) stated: Vec<Stated<Inequality>>,
    pub(crate) layout: Vec<Block>,
    pub(crate) encoding: Encoding,
    /// Sentences on the values that its text allows, and that no input can have.
    pub(crate) omissions: Vec<String>,
}

#[doc(hidden)]
impl Index<VarId> for Schema {
    type Output = Variable;

    fn index(&self, var: VarId) -> &Variable {
        &self.variables[var]
    }
}

impl Schema {
    /// The schema of a problem whose layout is not known. It has no variables, and reads no text but the empty one.
    pub fn opaque() -> Self {
        Self {
            variables: vec![Variable::root()],
            sums: vec![],
            recalled: vec![],
            pools: vec![],
            rules: vec![],
            stated: vec![],
            layout: vec![],
            encoding: Encoding::Lines,
            omissions: vec![],
        }
    }

    /// Whether it is [`opaque`](Self::opaque).
    pub fn is_opaque(&self) -> bool {
        self.ids().is_empty()
    }

    /// What the judge calls, unless a solution is a whole program.
    #[doc(hidden)]
    pub fn callee(&self) -> Option<&Callee> {
        match &self.encoding {
            Encoding::Json(callee) => Some(callee),
            Encoding::Lines => None,
        }
    }

    /// Has messages and statements say this in place of the name, which may then be a phrase.
    pub fn label(&mut self, name: &str, label: &str) {
        for variable in &mut self.variables {
            if variable.name == name {
                variable.name = label.into();
            }
        }
    }

    /// Gives a tile of the first grid its name in legends, and its colour.
    pub fn label_tile(&mut self, symbol: &str, label: &str, colour: Colour) {
        let Some(var) = self.first_grid() else { return };
        let variable = &mut self.variables[var];
        if let Alphabet::Tiles(tiles) = &mut variable.alphabet
            && let Some(tile) = tiles.iter_mut().find(|tile| tile.symbol == symbol)
        {
            tile.name = label.into();
            tile.colour = colour;
        }
        if let VariableKind::Grid(grid) = &mut variable.kind {
            grid.shape.alphabet = variable.alphabet.clone();
        }
    }

    /// Sentences on the values that its text allows and no input can have, such as those beyond 64 bits.
    pub fn omissions(&self) -> &[String] {
        &self.omissions
    }

    /// The rules of its first grid, whatever the other variables are.
    pub fn grid_shape(&self) -> Option<&GridShape> {
        Some(&self[self.first_grid()?].as_grid()?.shape)
    }

    /// Whether spaces stand between the cells in a row of its first grid.
    pub fn has_spaced_grid(&self) -> bool {
        self.first_grid().is_some_and(|grid| !self[grid].has_characters)
    }

    pub(crate) fn first_grid(&self) -> Option<VarId> {
        self.ids().find(|&var| self[var].as_grid().is_some())
    }

    /// Whether its inputs are only a few scalars.
    pub(crate) fn is_flat(&self) -> bool {
        self.ids().all(|var| self[var].is_scalar())
    }

    /// Whether it is a scalar that stands in no array. A test case's own numbers are as lone as those of the input.
    pub(crate) fn is_lone(&self, var: VarId) -> bool {
        let list = self[var].parent;
        let counts_cases = |len: &Expr| len.variables().any(|size| self[size].role == Some(Role::Cases));
        self[var].is_scalar() && (list == ROOT || self[list].lengths().iter().any(counts_cases))
    }

    /// Whether it is a scalar that stands in an array.
    pub(crate) fn is_element(&self, var: VarId) -> bool {
        self[var].is_scalar() && !self.is_lone(var)
    }

    /// Every variable but the root.
    pub(crate) fn ids(&self) -> std::ops::Range<VarId> {
        ROOT + 1..self.variables.len()
    }

    pub(crate) fn list(&self, var: VarId) -> &ListKind {
        match &self[var].kind {
            VariableKind::List(list) => list,
            _ => unreachable!("{} is no list", self[var].name),
        }
    }

    /// The string in each record, if the list is one of strings on a line. Its length comes before it.
    pub(crate) fn string_in(&self, list: VarId) -> Option<VarId> {
        self.list(list).fields.last().copied().filter(|&last| !self[last].is_scalar())
    }

    /// The lists around a variable, from its parent out to the root.
    pub(crate) fn ancestors(&self, var: VarId) -> impl Iterator<Item = VarId> {
        successors(Some(var), |&var| if var == ROOT { None } else { Some(self[var].parent) }).skip(1)
    }

    /// Whether `inner` is `outer`, or lies in its records at any depth.
    pub(crate) fn is_within(&self, inner: VarId, outer: VarId) -> bool {
        inner == outer || self.ancestors(inner).any(|list| list == outer)
    }

    /// The array that holds a variable's values: a grid itself, or else the variable's list.
    pub(crate) fn holder(&self, var: VarId) -> VarId {
        if self[var].as_grid().is_some() { var } else { self[var].parent }
    }

    /// The list in each of whose records the rule must hold.
    pub(crate) fn home_of(&self, rule: &Rule) -> VarId {
        self[self.holder(rule.main_variable())].parent
    }

    pub(crate) fn rules_in(&self, list: VarId) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| self.home_of(rule) == list)
    }
}
