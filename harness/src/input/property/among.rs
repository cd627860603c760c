//! Each value of one name is one of an array's, or is none of them.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::Wording;
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::demand::{Demand, Direction, Known};
use crate::input::expr::{Expr, VarId};
use crate::input::pool::{Change, Pool};

pub const AMONG: Definition = Definition {
    name: "among",
    member_kind: MemberKind::Separate,
    values: Values::None,
    declare: |compiler, usage| declare(compiler, &usage, true).map(drop),
};

pub const APART: Definition = Definition {
    name: "apart",
    declare: |compiler, usage| declare(compiler, &usage, false).map(drop),
    ..AMONG
};

/// Each value is one of the array's that no earlier one has taken.
pub const DRAWN: Definition = Definition { name: "drawn", declare: declare_drawn, ..AMONG };

/// Returns the index of the new pool.
fn declare(compiler: &mut Compiler, usage: &Usage, is_member: bool) -> Compiled<usize> {
    let [var, source] = usage.members[..] else { unreachable!("the definition takes two names") };
    let array = compiler.array_of(source)?;
    let schema = compiler.schema();
    let home = schema[array].parent;
    if !schema.is_within(schema[var].parent, home) || schema.is_within(schema[var].parent, array) {
        return Err("the first name must stand beside the second one's array, and not in it".into());
    }
    if is_member && !schema[var].has_symbols() {
        let span = schema[source].alphabet.span();
        let is_single = schema[var].parent == home && schema[var].presence.is_none();
        let size = compiler.size_of(array);
        compiler.imply(Expr::Number(span.min.into()), Expr::Value(var))?;
        compiler.imply(Expr::Value(var), Expr::Number(span.max.into()))?;
        if is_single {
            compiler.imply(1.into(), size)?;
        }
    }
    let changes = vec![Change { var: source, kind: None, is_removal: false }];
    let pool = compiler.add_pool(Pool { home, changes, ..Pool::default() });
    demand_membership(compiler, var, pool, is_member)?;
    Ok(pool)
}

fn declare_drawn(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let var = usage.members[0];
    compiler.array_of(var)?;
    let pool = declare(compiler, &usage, true)?;
    compiler.pool_mut(pool).changes.push(Change { var, kind: None, is_removal: true });
    Ok(())
}

/// Makes each value of the variable one that the pool has at that time, or one that it lacks.
pub(super) fn demand_membership(
    compiler: &mut Compiler,
    var: VarId,
    pool: usize,
    is_member: bool,
) -> Compiled<()> {
    compiler.draw_after_arrays(var, pool)?;
    compiler.demand(var, Membership { pool, is_member });
    Ok(())
}

#[derive(Debug)]
struct Membership {
    pool: usize,
    is_member: bool,
}

impl Demand for Membership {
    fn may_hold(&self, known: &dyn Known, value: i64) -> bool {
        known.stock(self.pool).is_none_or(|stock| stock.counts.contains_key(&value) == self.is_member)
    }

    fn next(&self, known: &dyn Known, from: i64, direction: Direction) -> Option<i64> {
        /// Passing a longer run of taken values for each new one would take quadratic time.
        const LONGEST_RUN: usize = 64;
        let Some(stock) = known.stock(self.pool) else { return Some(from) };
        if self.is_member {
            let nearest = match direction {
                Direction::Up => stock.counts.range(from..).next(),
                Direction::Down => stock.counts.range(..=from).next_back(),
            };
            return nearest.map(|(&value, _)| value);
        }
        let mut value = from;
        for _ in 0..LONGEST_RUN {
            if !stock.counts.contains_key(&value) {
                break;
            }
            value = direction.step(value)?;
        }
        Some(value)
    }

    fn sentence(&self, wording: &dyn Wording) -> String {
        let which = if self.is_member { "one" } else { "none" };
        format!("{} is {which} of {}.", wording.names(), wording.pool(self.pool))
    }

    fn cpp(&self, value: &str) -> String {
        format!("pools[{}].has({value}) == {}", self.pool, self.is_member)
    }
}
