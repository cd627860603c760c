//! The bounds that every number needs, and what they may allow that no input can have: some empty arrays, and
//! numbers beyond 64 bits.

use super::compiler::{Compiled, Compiler, Unmarked};
use crate::input::alphabet::Alphabet;
use crate::input::expr::{Expr, VarId};
use crate::input::layout::{Block, End};
use crate::input::variable::{Limit, Variable, VariableKind};

/// A bound beyond this counts as missing unless a line states it, since it may derive from an unbounded variable.
const FAR: i64 = i64::MAX / 4 * 3;

impl Compiler {
    pub(super) fn require_bounds(&mut self) -> Compiled<()> {
        for var in self.schema().ids() {
            if !self.has_bounds(var) {
                self.turn_to(var);
                let name = &self.schema()[var].name;
                return Err(format!("`{name}` needs both bounds, as in `1 <= {name} <= 100`, or symbols"));
            }
        }
        Ok(())
    }

    fn has_bounds(&self, var: VarId) -> bool {
        let variable = &self.schema()[var];
        if variable.has_symbols() || matches!(variable.kind, VariableKind::List(_)) {
            return true;
        }
        let mut states_far_below = false;
        let mut states_far_above = false;
        for any in &self.schema().variables {
            for limit in &any.limits {
                match *limit {
                    Limit::AtLeast(Expr::Number(least)) => states_far_below |= least <= (-FAR).into(),
                    Limit::AtMost(Expr::Number(most)) => states_far_above |= most >= FAR.into(),
                    _ => {}
                }
            }
        }
        let span = variable.alphabet.span();
        let is_limited_below = variable.limits.iter().any(|limit| matches!(limit, Limit::AtLeast(_)));
        let is_limited_above = variable.limits.iter().any(|limit| matches!(limit, Limit::AtMost(_)));
        let has_lower = span.min > -FAR || is_limited_below && states_far_below;
        let has_upper = span.max < FAR || is_limited_above && states_far_above;
        has_lower && has_upper
    }

    /// An array of unstated length is empty only where a line allows that, and a blank line can show it.
    pub(super) fn settle_empty_arrays(&mut self, layout: &[Block]) -> Compiled<()> {
        let mut never_zero = Vec::new();
        for Unmarked { len, has_own_line } in self.unmarked.clone() {
            let may_be_empty =
                self.stated_from_zero.contains(&len) && has_own_line && !needs_blank_lines(layout);
            if !may_be_empty {
                self.turn_to(len);
                self.at_most(1.into(), Expr::Value(len))?;
                never_zero.push((len, "nothing in the input would show an empty array there"));
            }
        }
        for grid in self.schema().variables.iter().filter_map(Variable::as_grid) {
            for side in &grid.extent {
                if let Expr::Value(side) = *side {
                    never_zero.push((side, "a grid has a cell; rows such as `H times: A[W]` may be empty"));
                }
            }
        }
        never_zero.dedup();
        for (var, cause) in never_zero {
            if self.stated_from_zero.contains(&var) {
                let omission = format!("`{}` is never 0, since {cause}", self.schema()[var].name);
                self.builder.schema.omissions.push(omission);
            }
        }
        Ok(())
    }

    pub(super) fn note_cut_bounds(&mut self) {
        for var in self.schema().ids() {
            if self.is_cut_to_64_bits(var) {
                let omission = format!(
                    "`{}` stays between -2^63 and 2^63 - 1; describe a wider number as two, or as a string of digits",
                    self.schema()[var].name
                );
                self.builder.schema.omissions.push(omission);
            }
        }
    }

    fn is_cut_to_64_bits(&self, var: VarId) -> bool {
        let variable = &self.schema()[var];
        let Alphabet::Numbers(span) = variable.alphabet else { return false };
        let scope = self.schema().scope_at(var);
        let mut least = i128::MIN;
        let mut most = i128::MAX;
        for limit in &variable.limits {
            match limit {
                Limit::AtLeast(bound) => least = least.max(scope.interval(bound).min),
                Limit::AtMost(bound) => most = most.min(scope.interval(bound).max),
                Limit::Ordered(..) | Limit::Different(..) => {}
            }
        }
        let is_cut_below = span.min == i64::MIN && least < span.min.into();
        let is_cut_above = span.max == i64::MAX && most > span.max.into();
        !variable.limits.is_empty() && (is_cut_below || is_cut_above)
    }
}

/// Whether a blank line or the end of the input already has a meaning.
fn needs_blank_lines(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| match block {
        Block::Rows { has_gaps, .. } => *has_gaps,
        Block::Repeat { body, end, .. } => *end != End::Counted || needs_blank_lines(body),
        Block::Line(_) | Block::Kinds { .. } | Block::Points { .. } => false,
    })
}
