//! From inequalities between expressions to the limits of single variables.

use crate::input::expr::{Expr, VarId};
use crate::input::schema::Schema;
use crate::input::variable::{Inequality, Limit, ROOT};

/// `first + gap <= last`.
#[derive(Clone, Copy)]
struct Rise {
    first: VarId,
    gap: i128,
    last: VarId,
}

impl Rise {
    fn of(inequality: &Inequality) -> Option<Self> {
        let Inequality::AtMost(left, right) = inequality else { return None };
        let (first, first_shift) = left.as_shifted()?;
        let (last, last_shift) = right.as_shifted()?;
        Some(Self { first, gap: first_shift.checked_sub(last_shift)?, last })
    }
}

impl Schema {
    /// The innermost array that the expressions name, which is where they have one value each.
    pub(super) fn innermost<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<VarId, String> {
        let mut innermost = ROOT;
        let mut leaves = Vec::new();
        for expr in exprs {
            leaves.append(&mut expr.leaves());
        }
        for leaf in leaves {
            let holder = match *leaf {
                Expr::Value(var) => self.holder(var),
                Expr::Index(list) | Expr::Recalled { list, .. } => list,
                Expr::Held(pool) => self.pools[pool].home,
                Expr::Sum(index) => self[self.sums[index].0].parent,
                Expr::Number(_) | Expr::Apply(..) => continue,
            };
            if self.is_within(holder, innermost) {
                innermost = holder;
            } else if !self.is_within(innermost, holder) {
                return Err(format!(
                    "{} and {} are separate arrays, and not of one stated length",
                    self[innermost].name, self[holder].name
                ));
            }
        }
        Ok(innermost)
    }

    /// The variables on which the expression's sums depend.
    pub(crate) fn summed(&self, expr: &Expr) -> Vec<VarId> {
        let mut variables = Vec::new();
        for leaf in expr.leaves() {
            if let &Expr::Sum(index) = leaf {
                let (list, term) = &self.sums[index];
                variables.extend(self.list(*list).len.variables());
                variables.extend(term.variables());
                variables.extend(self.summed(term));
            }
        }
        variables
    }

    /// Whether every record that has `var` also has `other`, or lies in one that has.
    pub(crate) fn implies(&self, var: VarId, other: VarId) -> bool {
        let Some(needed) = &self[other].presence else { return true };
        let mut presences =
            [var].into_iter().chain(self.ancestors(var)).filter_map(|var| self[var].presence.as_ref());
        presences.any(|own| own.tag == needed.tag && own.kinds.iter().all(|kind| needed.kinds.contains(kind)))
    }

    /// The variables that exist only where the inequality applies. It must not limit any other: `u < v <= N`
    /// says nothing about `N` where there are no edges.
    pub(crate) fn bound_by(&self, inequality: &Inequality) -> Result<Vec<VarId>, String> {
        let home = self.innermost(inequality.sides())?;
        let mut named = Vec::new();
        for side in inequality.sides() {
            named.extend(side.variables());
        }
        let mut bound = named.clone();
        for side in inequality.sides() {
            bound.extend(self.summed(side));
        }
        bound.retain(|&var| {
            self.is_within(self.holder(var), home) && named.iter().all(|&other| self.implies(var, other))
        });
        bound.sort_unstable();
        bound.dedup();
        Ok(bound)
    }

    /// Gives the inequality to the variables that must see to it.
    pub(super) fn impose(&mut self, inequality: &Inequality) -> Result<(), String> {
        let bound = self.bound_by(inequality)?;
        if bound.is_empty() {
            return match inequality {
                Inequality::AtMost(Expr::Number(left), Expr::Number(right)) if left <= right => Ok(()),
                Inequality::Different(Expr::Number(left), Expr::Number(right)) if left != right => Ok(()),
                _ => Err("this constraint is false, or limits no value".into()),
            };
        }
        for var in bound {
            let limit = self.limit_on(var, inequality);
            if self[var].as_grid().is_some() && matches!(limit, Limit::Different(..)) {
                return Err("`!=` does not apply to a grid's cells".into());
            }
            if !self[var].limits.contains(&limit) {
                self.variables[var].limits.push(limit);
            }
        }
        Ok(())
    }

    /// The inequality as the variable sees it.
    pub(crate) fn limit_on(&self, var: VarId, inequality: &Inequality) -> Limit {
        let (left, right) = match inequality {
            Inequality::AtMost(left, right) => (left, right),
            Inequality::Different(left, right) => return Limit::Different(left.clone(), right.clone()),
        };
        if let Some(most) = self.solved_for(var, left, right) {
            Limit::AtMost(most)
        } else if let Some(least) = self.solved_for(var, right, left) {
            Limit::AtLeast(least)
        } else {
            Limit::Ordered(left.clone(), right.clone())
        }
    }

    /// The other side once the variable stands alone on its own, if it takes only moving a number across.
    fn solved_for(&self, var: VarId, own: &Expr, other: &Expr) -> Option<Expr> {
        let (named, shift) = own.as_shifted()?;
        if named != var || other.variables().any(|named| named == var) || self.summed(other).contains(&var) {
            return None;
        }
        Some(other.clone() + shift.saturating_neg())
    }

    /// A variable that the two together put above itself, as `a < b` and `b < a` do.
    pub(super) fn above_itself(&self, lower: &Inequality, upper: &Inequality) -> Option<VarId> {
        let lower = Rise::of(lower)?;
        let upper = Rise::of(upper)?;
        let is_circle = lower.last == upper.first && upper.last == lower.first;
        let are_always_there = self.holder(lower.first) == ROOT && self.holder(lower.last) == ROOT;
        if is_circle && are_always_there && lower.gap.checked_add(upper.gap)? > 0 {
            Some(lower.first)
        } else {
            None
        }
    }

    /// What follows from two inequalities with a variable between them: `l < N` from `l < r` and `r <= N`.
    /// Without it, `l` could get a value that leaves none for `r`.
    pub(super) fn join(&self, lower: &Inequality, upper: &Inequality) -> Option<Inequality> {
        let Rise { first, last: middle, .. } = Rise::of(lower)?;
        let Inequality::AtMost(above, right) = upper else { return None };
        let (same, above_shift) = above.as_shifted()?;
        // Narrowing carries a constant bound across by itself.
        let is_news = right.variables().next().is_some()
            && right.variables().all(|last| last != first && last != middle);
        if middle != same || !is_news {
            return None;
        }
        let [left, below] = lower.sides();
        let shift = above_shift.checked_sub(below.as_shifted()?.1)?;
        let joined = Inequality::AtMost(left.clone() + shift, right.clone());
        let has_middle =
            |&var: &VarId| self.is_within(self.holder(var), self.holder(middle)) && self.implies(var, middle);
        let bound = self.bound_by(&joined).ok()?;
        if !bound.is_empty() && bound.iter().all(has_middle) { Some(joined) } else { None }
    }
}
