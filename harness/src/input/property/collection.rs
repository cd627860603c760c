//! State over queries. Lines add values to a collection and remove them, and a later line depends on what it has.

use super::among::demand_membership;
use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::Wording;
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::demand::{Demand, Known};
use crate::input::export::cpp_text::expression;
use crate::input::expr::{Expr, VarId};
use crate::input::pool::{Change, Pool};

/// `adds(x)` or `adds(kind, "push")`. It rules nothing out.
pub const ADDS: Definition = Definition {
    name: "adds",
    member_kind: MemberKind::Array,
    values: Values::MayBeListed,
    declare: |compiler, usage| declare_change(compiler, usage, false),
};

/// `removes(x)` or `removes(kind, "pop")`. What is removed must be there.
pub const REMOVES: Definition =
    Definition { name: "removes", declare: |compiler, usage| declare_change(compiler, usage, true), ..ADDS };

pub const PRESENT: Definition = Definition {
    name: "present",
    member_kind: MemberKind::Array,
    values: Values::None,
    declare: |compiler, usage| declare_membership(compiler, usage.members[0], true),
};

pub const ABSENT: Definition = Definition {
    name: "absent",
    declare: |compiler, usage| declare_membership(compiler, usage.members[0], false),
    ..PRESENT
};

/// `not_empty(kind, "top")`.
pub const NOT_EMPTY: Definition = Definition {
    name: "not_empty",
    member_kind: MemberKind::Array,
    values: Values::Listed,
    declare: |compiler, usage| declare_not_empty(compiler, usage.members[0], usage.values),
};

/// The index of the pool that the arrays and lines beside this variable's share.
pub(crate) fn collection_of(compiler: &mut Compiler, var: VarId) -> Compiled<usize> {
    let array = compiler.array_of(var)?;
    let schema = compiler.schema();
    if !schema[var].is_scalar() || schema[array].name == schema[var].name && schema[array].presence.is_some()
    {
        return Err("a collection has single values, and no grids or strings".into());
    }
    let home = schema[array].parent;
    let known = schema.pools.iter().position(|pool| pool.is_collection && pool.home == home);
    Ok(known.unwrap_or_else(|| compiler.add_pool(Pool { home, is_collection: true, ..Pool::default() })))
}

fn declare_change(
    compiler: &mut Compiler,
    Usage { members, values }: Usage,
    is_removal: bool,
) -> Compiled<()> {
    let var = members[0];
    let pool = collection_of(compiler, var)?;
    let changes = &mut compiler.pool_mut(pool).changes;
    if values.is_empty() {
        changes.push(Change { var, kind: None, is_removal });
    }
    changes.extend(values.iter().map(|&kind| Change { var, kind: Some(kind), is_removal }));
    match (is_removal, values.is_empty()) {
        (true, true) => declare_membership(compiler, var, true),
        (true, false) => declare_not_empty(compiler, var, values),
        (false, _) => Ok(()),
    }
}

fn declare_membership(compiler: &mut Compiler, var: VarId, is_member: bool) -> Compiled<()> {
    let pool = collection_of(compiler, var)?;
    if is_member {
        look_ahead(compiler, var, 1.into(), Expr::Held(pool));
    }
    demand_membership(compiler, var, pool, is_member)
}

fn declare_not_empty(compiler: &mut Compiler, tag: VarId, kinds: Vec<i64>) -> Compiled<()> {
    let pool = collection_of(compiler, tag)?;
    compiler.demand(tag, ForKinds { kinds, left: 1.into(), right: Expr::Held(pool) });
    Ok(())
}

/// Keeps a line from being of a kind that has the variable, where `left <= right` cannot hold.
pub(crate) fn look_ahead(compiler: &mut Compiler, var: VarId, left: Expr, right: Expr) {
    if let Some(presence) = compiler.schema()[var].presence.clone() {
        compiler.demand(presence.tag, ForKinds { kinds: presence.kinds, left, right });
    }
}

/// On lines of these kinds, `left <= right`.
#[derive(Debug)]
struct ForKinds {
    kinds: Vec<i64>,
    left: Expr,
    right: Expr,
}

impl Demand for ForKinds {
    fn may_hold(&self, known: &dyn Known, kind: i64) -> bool {
        !self.kinds.contains(&kind) || known.interval(&self.left).min <= known.interval(&self.right).max
    }

    fn sentence(&self, wording: &dyn Wording) -> String {
        let kinds: Vec<_> = self.kinds.iter().map(|&kind| wording.symbol(kind)).collect();
        let [left, right] = [&self.left, &self.right].map(|expr| wording.expression(expr));
        format!("Where {} is {}, ${left} \\le {right}$.", wording.names(), kinds.join(" or "))
    }

    fn cpp(&self, value: &str) -> String {
        let others: Vec<_> = self.kinds.iter().map(|kind| format!("{value} != {kind}")).collect();
        format!("({}) || {} <= {}", others.join(" && "), expression(&self.left), expression(&self.right))
    }
}
