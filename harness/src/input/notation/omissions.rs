//! What a schema's text may allow and no input can have: some empty arrays, and numbers beyond 64 bits.

use super::parser::{Parser, Unmarked};
use super::tokens::Parsed;
use crate::input::Alphabet;
use crate::input::expr::Expr;
use crate::input::layout::{Block, End};
use crate::input::variable::Limit;

/// Whether a blank line or the end of the input already has a meaning.
fn needs_blank_lines(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| match block {
        Block::Rows { has_gaps, .. } => *has_gaps,
        Block::Repeat { body, end, .. } => *end != End::Counted || needs_blank_lines(body),
        Block::Line(_) | Block::Kinds { .. } | Block::Points { .. } => false,
    })
}

impl Parser {
    /// An array of unstated length is empty only where a line allows that, and a blank line can show it.
    pub(super) fn settle_empty_arrays(&mut self, layout: &[Block]) -> Parsed<()> {
        let mut never_zero = Vec::new();
        for Unmarked { len, has_own_line } in self.unmarked.clone() {
            if !(self.stated_from_zero.contains(&len) && has_own_line && !needs_blank_lines(layout)) {
                self.builder.at_most(1.into(), Expr::Value(len))?;
                never_zero.push((len, "nothing in the input would show an empty array there"));
            }
        }
        for grid in self.schema().variables.iter().filter_map(|variable| variable.as_grid()) {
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
            let variable = &self.schema()[var];
            let Alphabet::Numbers(span) = variable.alphabet else { continue };
            let scope = self.schema().scope_at(var);
            let (mut least, mut most) = (i128::MIN, i128::MAX);
            for limit in &variable.limits {
                match limit {
                    Limit::AtLeast(bound) => least = least.max(scope.interval(bound).min),
                    Limit::AtMost(bound) => most = most.min(scope.interval(bound).max),
                    Limit::Ordered(..) | Limit::Different(..) => {}
                }
            }
            let is_cut_below = span.min == i64::MIN && least < span.min.into();
            let is_cut_above = span.max == i64::MAX && most > span.max.into();
            if !variable.limits.is_empty() && (is_cut_below || is_cut_above) {
                let omission = format!(
                    "`{}` stays between -2^63 and 2^63 - 1; describe a wider number as two, or as a string of digits",
                    variable.name
                );
                self.builder.schema.omissions.push(omission);
            }
        }
    }
}
