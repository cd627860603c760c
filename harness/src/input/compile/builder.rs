//! Declares a schema's variables, and narrows their bounds by the inequalities between them.

use crate::input::alphabet::Alphabet;
use crate::input::expr::{Expr, VarId};
use crate::input::grid_shape::GridShape;
use crate::input::layout::Encoding;
use crate::input::schema::Schema;
use crate::input::span::Span;
use crate::input::variable::{GridKind, Inequality, ROOT, Variable, VariableKind};

/// Joining inequalities takes quadratic time. Real statements have a few dozen.
const MOST_JOINED: usize = 300;

pub(super) struct Builder {
    pub(super) schema: Schema,
    /// Those that are stated, and those that follow from two others.
    inequalities: Vec<Inequality>,
}

/// The constraints leave this variable no value.
pub(super) struct Unsatisfiable(pub(super) VarId);

impl Builder {
    pub(super) fn new(encoding: Encoding) -> Self {
        Self { schema: Schema { encoding, ..Schema::opaque() }, inequalities: vec![] }
    }

    fn declare(&mut self, parent: VarId, name: &str, kind: VariableKind) -> VarId {
        let var = self.schema.variables.len();
        let slot = self.schema.list(parent).fields.len();
        self.schema.variables.push(Variable::new(name, parent, slot, kind));
        if let VariableKind::List(list) = &mut self.schema.variables[parent].kind {
            list.fields.push(var);
        }
        var
    }

    pub(super) fn scalar(&mut self, parent: VarId, name: &str) -> VarId {
        self.declare(parent, name, VariableKind::Scalar)
    }

    pub(super) fn list(&mut self, parent: VarId, name: &str, len: Expr) -> VarId {
        self.declare(parent, name, VariableKind::list(len))
    }

    /// A grid of these layers, rows and columns. Its shape is worked out at the end.
    pub(super) fn grid(&mut self, parent: VarId, name: &str, extent: [Expr; 3]) -> VarId {
        let shape = GridShape::new(1..=1, 1..=1, Alphabet::Numbers(Span::ALL));
        self.declare(parent, name, VariableKind::Grid(Box::new(GridKind { extent, shape, counts: vec![] })))
    }

    /// The sum of the term over the innermost list that it names.
    pub(super) fn sum(&mut self, term: Expr) -> Result<Expr, String> {
        let list = self.schema.innermost([&term])?;
        if list == ROOT || self.schema[list].as_grid().is_some() {
            return Err("`sum` needs a value of an array or of a repeated block".into());
        }
        if term.variables().any(|var| self.schema[var].presence.is_some()) {
            return Err("`sum` needs a value that every kind of line has".into());
        }
        if term.leaves().into_iter().any(|leaf| matches!(leaf, Expr::Recalled { .. } | Expr::Held(_))) {
            return Err("`sum` takes no `previous` and no `held`".into());
        }
        self.schema.sums.push((list, term));
        Ok(Expr::Sum(self.schema.sums.len() - 1))
    }

    pub(super) fn constrain(&mut self, inequality: Inequality) -> Result<(), String> {
        self.schema.impose(&inequality)?;
        self.inequalities.push(inequality);
        Ok(())
    }

    pub(super) fn narrow(&mut self) -> Result<(), Unsatisfiable> {
        /// A bound travels one variable further in each round.
        const MOST_ROUNDS: usize = 32;
        self.join_inequalities()?;
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for var in self.schema.ids() {
                if self.schema[var].limits.is_empty() {
                    continue;
                }
                let span = self.schema.scope_at(var).span(var).ok_or(Unsatisfiable(var))?;
                if let Alphabet::Numbers(known) = &mut self.schema.variables[var].alphabet {
                    has_changed |= *known != span;
                    *known = span;
                }
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    fn join_inequalities(&mut self) -> Result<(), Unsatisfiable> {
        let mut next = 0;
        while next < self.inequalities.len() && self.inequalities.len() < MOST_JOINED {
            for joined in self.joined_with_earlier(next)? {
                if !self.inequalities.contains(&joined) {
                    self.constrain(joined).expect("a joined inequality limits some variable");
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// What follows from the inequality with this index and each one before it.
    fn joined_with_earlier(&self, index: usize) -> Result<Vec<Inequality>, Unsatisfiable> {
        let newest = &self.inequalities[index];
        let mut joined = Vec::new();
        for earlier in &self.inequalities[..index] {
            for (lower, upper) in [(newest, earlier), (earlier, newest)] {
                if let Some(var) = self.schema.above_itself(lower, upper) {
                    return Err(Unsatisfiable(var));
                }
                joined.extend(self.schema.join(lower, upper));
            }
        }
        Ok(joined)
    }
}
