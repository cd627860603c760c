//! What is known at one point of a walk through an input, and what that leaves for the next variable.
//!
//! A variable that has no value yet stands for all that it could be. Constraints so look ahead: with
//! `H * W <= 100` and `W >= 2`, `H` is at most 50 before `W` is chosen.

use std::borrow::Cow;

use super::alphabet::Alphabet;
use super::demand::{Direction, Known};
use super::expr::{Expr, Interval, Operator, VarId};
use super::grid_shape::GridShape;
use super::memory::{Field, Memory};
use super::pool::Stock;
use super::quota::Quota;
use super::schema::Schema;
use super::span::Span;
use super::spec::Origin;
use super::value::Input;
use super::variable::{Count, GridKind, Limit, VariableKind};

#[derive(Clone)]
pub(crate) struct Scope<'s> {
    pub(crate) schema: &'s Schema,
    /// By variable: a scalar's value, or the number of a list's present record.
    values: Vec<Interval>,
    /// By variable.
    lists: Vec<ListState>,
    /// By sum.
    totals: Vec<RunningSum>,
    memory: Memory,
}

#[derive(Clone, Copy)]
struct RunningSum {
    /// What the finished records add up to.
    so_far: Interval,
    /// What any later one may add.
    each: Interval,
}

/// Where the walk stands with a list.
#[derive(Clone, Copy)]
enum ListState {
    Ahead,
    /// The list is in a record, and this many follow.
    Open(Interval),
    Done,
}

const ANY_INDEX: Span = Span { min: 1, max: Input::MOST_VALUES as i64 };

impl Schema {
    /// A scope inside any record that has the variable, in which no value is known.
    pub(crate) fn scope_at(&self, var: VarId) -> Scope<'_> {
        let mut scope = Scope::new(self);
        scope.memory.lose_pools(self, |_| true);
        let lists: Vec<_> = self.ancestors(var).collect();
        for &list in lists.iter().rev() {
            scope.enter_any(list);
        }
        scope
    }
}

impl<'s> Scope<'s> {
    /// Nothing is known yet.
    pub(crate) fn new(schema: &'s Schema) -> Self {
        let count = schema.variables.len();
        let nothing = RunningSum { so_far: Interval::point(0), each: Interval::point(0) };
        Self {
            schema,
            values: (0..count).map(|var| widest(schema, var)).collect(),
            lists: vec![ListState::Ahead; count],
            totals: vec![nothing; schema.sums.len()],
            memory: Memory::new(schema),
        }
    }

    pub(crate) fn set(&mut self, var: VarId, value: i64) {
        self.values[var] = Interval::point(value);
    }

    /// A scalar's value, if it is known.
    pub(crate) fn value(&self, var: VarId) -> Option<i64> {
        let Interval { min, max } = self.values[var];
        if min == max { Some(min as i64) } else { None }
    }

    pub(crate) fn forget(&mut self, var: VarId) {
        self.values[var] = widest(self.schema, var);
        self.lists[var] = ListState::Ahead;
    }

    pub(crate) fn forget_all(&mut self, vars: &[VarId]) {
        for &var in vars {
            self.forget(var);
        }
    }

    /// Whether the present record is of a kind that has the variable.
    pub(crate) fn is_present(&self, var: VarId) -> bool {
        self.schema[var].presence.as_ref().is_none_or(|presence| {
            presence.kinds.iter().any(|&kind| self.values[presence.tag] == Interval::point(kind))
        })
    }

    pub(crate) fn interval(&self, expr: &Expr) -> Interval {
        match expr {
            &Expr::Number(number) => Interval::point(number),
            &Expr::Value(var) | &Expr::Index(var) => self.values[var],
            &Expr::Sum(index) => self.sum(index),
            &Expr::Recalled { var, list, shift } => self.recalled(var, list, shift),
            &Expr::Held(pool) => match self.stock(pool) {
                Some(stock) => Interval::point(stock.size as i128),
                None => Interval { min: 0, max: ANY_INDEX.max.into() },
            },
            Expr::Apply(operator, operands) => {
                operator.apply(self.interval(&operands[0]), self.interval(&operands[1]))
            }
        }
    }

    /// A record that may not exist, such as the one before the first, limits nothing.
    fn recalled(&self, var: VarId, list: VarId, shift: i8) -> Interval {
        let number = Operator::Add.apply(self.values[list], Interval::point(shift));
        if let Some(number @ 1..) = number.length()
            && let Some(&value) = self.memory.column(self.schema, var).get(number - 1)
        {
            return Interval::point(value);
        }
        let array = self.schema[var].parent;
        if shift != 0 && (number.min < 1 || number.max > self.interval(&self.schema.list(array).len).min) {
            return Interval::ALL;
        }
        let mut range = widest(self.schema, var);
        let is_outside =
            |bound: &Expr| bound.as_shifted().is_some_and(|(other, _)| self.schema[other].parent != array);
        for limit in &self.schema[var].limits {
            match limit {
                Limit::AtLeast(least) if is_outside(least) => {
                    range.min = range.min.max(self.interval(least).min)
                }
                Limit::AtMost(most) if is_outside(most) => range.max = range.max.min(self.interval(most).max),
                _ => {}
            }
        }
        range
    }

    fn sum(&self, index: usize) -> Interval {
        let (list, term) = &self.schema.sums[index];
        let RunningSum { so_far, each } = self.totals[index];
        match self.lists[*list] {
            ListState::Ahead => {
                Operator::Multiply.apply(self.interval(&self.schema.list(*list).len), self.interval(term))
            }
            ListState::Open(later) => {
                let rest = Operator::Add.apply(self.interval(term), Operator::Multiply.apply(later, each));
                Operator::Add.apply(so_far, rest)
            }
            ListState::Done => so_far,
        }
    }

    /// Starts a list. Call [`enter`](Self::enter) and [`leave`](Self::leave) for each of its records.
    pub(crate) fn open(&mut self, list: VarId) {
        for (index, (summed, term)) in self.schema.sums.iter().enumerate() {
            if *summed == list {
                self.totals[index] = RunningSum { so_far: Interval::point(0), each: self.interval(term) };
            }
        }
        // An empty list is never entered.
        self.lists[list] = ListState::Done;
    }

    /// Starts the record with this index, in a list of that length.
    pub(crate) fn enter(&mut self, list: VarId, index: usize, len: Interval) {
        let later = |len: i128| len.saturating_sub(index as i128 + 1).max(0);
        self.values[list] = Interval::point(index as i128 + 1);
        self.lists[list] = ListState::Open(Interval { min: later(len.min), max: later(len.max) });
    }

    pub(crate) fn leave(&mut self, list: VarId) {
        for (index, (summed, term)) in self.schema.sums.iter().enumerate() {
            if *summed == list {
                self.totals[index].so_far =
                    Operator::Add.apply(self.totals[index].so_far, self.interval(term));
            }
        }
        self.remember(list);
        self.forget_all(&self.schema.list(list).fields);
        self.values[list] = ANY_INDEX.into();
        self.lists[list] = ListState::Done;
    }

    fn remember(&mut self, list: VarId) {
        if self.schema.recalled.is_empty() && self.schema.pools.is_empty() {
            return;
        }
        let mut memory = std::mem::take(&mut self.memory);
        memory.note(self.schema, list, |var| match self.value(var) {
            _ if !self.is_present(var) => Field::Absent,
            Some(value) => Field::Known(value),
            None => Field::Unknown,
        });
        self.memory = memory;
    }

    /// Moves into a record of the list that could be any of them.
    pub(crate) fn enter_any(&mut self, list: VarId) {
        let schema = self.schema;
        self.memory
            .lose_pools(schema, |pool| pool.changes.iter().any(|change| schema[change.var].parent == list));
        let len = self.interval(&self.schema.list(list).len);
        self.open(list);
        self.enter(list, 0, len);
        self.values[list].max = len.max.max(1);
    }

    /// How many records, the present one among them, will still have this variable.
    pub(crate) fn occurrences_left(&self, var: VarId) -> usize {
        let records = self.schema.ancestors(var).map(|list| match self.lists[list] {
            ListState::Open(later) => later.lengths().start() + 1,
            ListState::Ahead | ListState::Done => 1,
        });
        records.fold(1, usize::saturating_mul)
    }

    /// Gives the variable this value, if no constraint is against it.
    pub(crate) fn try_set(&mut self, var: VarId, value: i64) -> bool {
        let variable = &self.schema[var];
        self.set(var, value);
        let is_allowed = variable.alphabet.span().contains(value)
            && variable.limits.iter().all(|limit| self.may_hold(var, limit))
            && variable.demands.iter().all(|demand| demand.item.may_hold(self, value));
        if !is_allowed {
            self.forget(var);
        }
        is_allowed
    }

    /// Who states the first constraint that is against this value. There is none if it takes several together.
    pub(crate) fn origin_against(&mut self, var: VarId, value: i64) -> Option<Origin> {
        let schema = self.schema;
        self.set(var, value);
        let against = schema.stated.iter().find(|stated| {
            let applies = schema.bound_by(&stated.item).is_ok_and(|bound| bound.contains(&var));
            applies && !self.may_hold(var, &schema.limit_on(var, &stated.item))
        });
        let unmet = schema[var].demands.iter().find(|demand| !demand.item.may_hold(self, value));
        self.forget(var);
        against.map(|stated| &stated.origin).or(unmet.map(|demand| &demand.origin)).cloned()
    }

    /// The same for any text that is no value of the variable.
    pub(crate) fn origin_against_text(&mut self, var: VarId, text: &str) -> Option<Origin> {
        let variable = &self.schema[var];
        if variable.has_symbols() {
            return variable.symbols_origin.clone();
        }
        let value = match variable.decimals {
            Some(decimals) => decimals.read(text)?,
            None => text.parse().ok()?,
        };
        self.origin_against(var, value)
    }

    fn may_hold(&self, var: VarId, limit: &Limit) -> bool {
        match limit {
            Limit::AtLeast(least) => self.interval(least).min <= self.values[var].max,
            Limit::AtMost(most) => self.values[var].min <= self.interval(most).max,
            Limit::Ordered(left, right) => self.interval(left).min <= self.interval(right).max,
            Limit::Different(left, right) => {
                let left = self.interval(left);
                let must_be_equal = left.min == left.max && left == self.interval(right);
                !must_be_equal
            }
        }
    }

    /// The least and the greatest value that the variable can still have. Not all between need be allowed.
    pub(crate) fn span(&mut self, var: VarId) -> Option<Span> {
        let Interval { mut min, mut max } = widest(self.schema, var);
        let before = self.values[var];
        for limit in &self.schema[var].limits {
            match limit {
                Limit::AtLeast(least) => min = min.max(self.interval(least).min),
                Limit::AtMost(most) => max = max.min(self.interval(most).max),
                Limit::Ordered(..) if min <= max => {
                    // From each end, cut off the longest stretch within which the limit cannot hold.
                    let mut may_hold = |min, max| {
                        self.values[var] = Interval { min, max };
                        self.may_hold(var, limit)
                    };
                    min += distance(max - min, |step| may_hold(min, min + step));
                    max -= distance(max - min, |step| may_hold(max - step, max));
                }
                Limit::Ordered(..) | Limit::Different(..) => {}
            }
        }
        self.values[var] = before;
        if min > max {
            return None;
        }
        let min = self.next_value(var, min as i64, Direction::Up)?;
        let max = self.next_value(var, max as i64, Direction::Down)?;
        if min <= max { Some(Span { min, max }) } else { None }
    }

    /// Skips values that the variable's demands rule out, from this one on.
    pub(crate) fn next_value(&self, var: VarId, mut from: i64, direction: Direction) -> Option<i64> {
        for demand in &self.schema[var].demands {
            from = demand.item.next(self, from, direction)?;
        }
        Some(from)
    }

    /// A grid's rules, given the variables so far.
    pub(crate) fn grid_shape(&mut self, var: VarId, grid: &'s GridKind) -> Option<Cow<'s, GridShape>> {
        let mut shape = Cow::Borrowed(&grid.shape);
        if !self.schema[var].limits.is_empty() {
            shape.to_mut().alphabet = Alphabet::Numbers(self.span(var)?);
        }
        for (index, count) in grid.counts.iter().enumerate() {
            let quota = self.quota(count);
            if quota != shape.quotas[index] {
                shape.to_mut().quotas[index] = quota;
            }
        }
        Some(shape)
    }

    pub(crate) fn quota(&self, count: &Count) -> Quota {
        count.quota(|expr| self.interval(expr))
    }

    /// A grid's layers, rows and columns, once these are known.
    pub(crate) fn extent(&self, grid: &GridKind) -> Option<[usize; 3]> {
        let [layers, rows, cols] = grid.extent.each_ref().map(|len| self.interval(len).length());
        Some([layers?, rows?, cols?])
    }
}

impl Known for Scope<'_> {
    fn interval(&self, expr: &Expr) -> Interval {
        Scope::interval(self, expr)
    }

    fn stock(&self, pool: usize) -> Option<&Stock> {
        let pool_kind = &self.schema.pools[pool];
        let is_ahead = |var: VarId| matches!(self.lists[self.schema[var].parent], ListState::Ahead);
        if !pool_kind.is_collection && is_ahead(pool_kind.changes[0].var) {
            return None;
        }
        self.memory.stock(pool)
    }
}

fn widest(schema: &Schema, var: VarId) -> Interval {
    match schema[var].kind {
        VariableKind::List(_) => ANY_INDEX.into(),
        _ => schema[var].alphabet.span().into(),
    }
}

/// The first step from 0 to `most` that is far enough, or `most + 1`. Every later step is far enough too.
fn distance(most: i128, mut is_far_enough: impl FnMut(i128) -> bool) -> i128 {
    if most < 0 || is_far_enough(0) {
        return 0;
    }
    let mut short: i128 = 0;
    let mut enough = most + 1;
    while enough - short > 1 {
        let middle = short.midpoint(enough);
        if is_far_enough(middle) {
            enough = middle;
        } else {
            short = middle;
        }
    }
    enough
}
