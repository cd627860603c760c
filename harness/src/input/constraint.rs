//! From constraints between expressions to the limits of single variables.

use super::expr::{Expr, VarId};
use super::schema::Schema;
use super::variable::{Limit, ROOT};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    AtMost(Expr, Expr),
    Different(Expr, Expr),
}

impl Constraint {
    pub(super) fn sides(&self) -> [&Expr; 2] {
        let (Self::AtMost(left, right) | Self::Different(left, right)) = self;
        [left, right]
    }

    fn variables(&self) -> impl Iterator<Item = VarId> {
        self.sides().into_iter().flat_map(Expr::variables)
    }

    /// The constraint as `var` sees it.
    fn limit_on(&self, schema: &Schema, var: VarId) -> Limit {
        let [left, right] = self.sides().map(Expr::clone);
        let alone = |side: &Expr, other: &Expr| {
            let (_, shift) = side.as_shifted().filter(|shifted| shifted.0 == var)?;
            let is_free = !other.variables().chain(schema.summed(other)).any(|named| named == var);
            is_free.then(|| other.clone() + shift.saturating_neg())
        };
        match (self, alone(&left, &right), alone(&right, &left)) {
            (Self::Different(..), ..) => Limit::Different(left, right),
            (_, Some(most), _) => Limit::AtMost(most),
            (_, _, Some(least)) => Limit::AtLeast(least),
            _ => Limit::Ordered(left, right),
        }
    }
}

impl Schema {
    /// The innermost array that the expressions name, which is where they have one value each.
    pub(super) fn innermost<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<VarId, String> {
        let holders = exprs.into_iter().flat_map(Expr::leaves).filter_map(|leaf| match *leaf {
            Expr::Value(var) => Some(self.holder(var)),
            Expr::Index(list) => Some(list),
            Expr::Sum(index) => Some(self[self.sums[index].0].parent),
            Expr::Number(_) | Expr::Apply(..) => None,
        });
        holders.into_iter().try_fold(ROOT, |one, other| {
            match (self.is_within(one, other), self.is_within(other, one)) {
                (true, _) => Ok(one),
                (_, true) => Ok(other),
                _ => Err(format!("{} and {} are separate arrays", self[one].name, self[other].name)),
            }
        })
    }

    /// The variables on which the expression's sums depend.
    fn summed(&self, expr: &Expr) -> Vec<VarId> {
        let mut variables = Vec::new();
        for leaf in expr.leaves() {
            if let &Expr::Sum(index) = leaf {
                let (list, term) = &self.sums[index];
                variables.extend(
                    self.list(*list).len.variables().chain(term.variables()).chain(self.summed(term)),
                );
            }
        }
        variables
    }

    /// Whether every record that has `var` also has `other`, or lies in one that has.
    fn implies(&self, var: VarId, other: VarId) -> bool {
        let Some(needed) = &self[other].presence else { return true };
        let mut presences =
            [var].into_iter().chain(self.ancestors(var)).filter_map(|var| self[var].presence.as_ref());
        presences.any(|own| own.tag == needed.tag && own.kinds.iter().all(|kind| needed.kinds.contains(kind)))
    }

    /// The variables that exist only where the constraint applies. It must not limit any other: `u < v <= N`
    /// says nothing about `N` where there are no edges.
    fn bound_by(&self, constraint: &Constraint) -> Result<Vec<VarId>, String> {
        let home = self.innermost(constraint.sides())?;
        let mut bound: Vec<_> = constraint.variables().collect();
        bound.extend(constraint.sides().into_iter().flat_map(|side| self.summed(side)));
        bound.retain(|&var| {
            self.is_within(self.holder(var), home)
                && constraint.variables().all(|other| self.implies(var, other))
        });
        bound.sort_unstable();
        bound.dedup();
        Ok(bound)
    }

    /// Gives the constraint to the variables that must see to it.
    pub(super) fn impose(&mut self, constraint: &Constraint) -> Result<(), String> {
        let bound = self.bound_by(constraint)?;
        if bound.is_empty() {
            return match constraint {
                Constraint::AtMost(Expr::Number(left), Expr::Number(right)) if left <= right => Ok(()),
                Constraint::Different(Expr::Number(left), Expr::Number(right)) if left != right => Ok(()),
                _ => Err("this constraint is false, or limits no value".into()),
            };
        }
        for var in bound {
            let limit = constraint.limit_on(self, var);
            if self[var].as_grid().is_some() && matches!(limit, Limit::Different(..)) {
                return Err("`!=` does not apply to a grid's cells".into());
            }
            let limits = &mut self.variables[var].limits;
            limits.extend(Some(limit).filter(|limit| !limits.contains(limit)));
        }
        Ok(())
    }

    /// A variable that the two constraints together put above itself, as `a < b` and `b < a` do.
    pub(super) fn above_itself(&self, lower: &Constraint, upper: &Constraint) -> Option<VarId> {
        let (Constraint::AtMost(left, below), Constraint::AtMost(above, right)) = (lower, upper) else {
            return None;
        };
        let ((middle, below_shift), (same, above_shift)) = (below.as_shifted()?, above.as_shifted()?);
        let ((first, left_shift), (last, right_shift)) = (left.as_shifted()?, right.as_shifted()?);
        let rise = left_shift.checked_sub(below_shift)?.checked_add(above_shift.checked_sub(right_shift)?)?;
        let is_always_there = |var: VarId| self.holder(var) == ROOT;
        (middle == same && first == last && rise > 0 && is_always_there(first) && is_always_there(middle))
            .then_some(first)
    }

    /// What follows from two constraints with a variable between them: `l < N` from `l < r` and `r <= N`.
    /// Without it, `l` could get a value that leaves none for `r`.
    pub(super) fn join(&self, lower: &Constraint, upper: &Constraint) -> Option<Constraint> {
        let (Constraint::AtMost(left, below), Constraint::AtMost(above, right)) = (lower, upper) else {
            return None;
        };
        let ((middle, shift), (same, other_shift)) = (below.as_shifted()?, above.as_shifted()?);
        let ((first, _), (last, _)) = (left.as_shifted()?, right.as_shifted()?);
        if middle != same || first == last {
            return None;
        }
        let joined = Constraint::AtMost(left.clone() + other_shift.checked_sub(shift)?, right.clone());
        let has_middle =
            |&var: &VarId| self.is_within(self.holder(var), self.holder(middle)) && self.implies(var, middle);
        let bound = self.bound_by(&joined).ok()?;
        (!bound.is_empty() && bound.iter().all(has_middle)).then_some(joined)
    }
}
