//! Keeps only some of the things that a size counts. Every array of that length follows, and every index
//! into them is renumbered, so that it still means the same row, element or vertex.

use super::expr::{Expr, VarId};
use super::grid::Grid;
use super::place::Place;
use super::property::graph;
use super::property::permutation::{self, Permutation};
use super::property::rule::Rule;
use super::property::simple::Simple;
use super::schema::Schema;
use super::value::{Input, List, Value};
use super::variable::{GridKind, VariableKind};

/// The things that stay, by their old indices from 0, in their new order. One may come twice.
pub(crate) struct Kept {
    old: Vec<usize>,
    /// Pairs of old and new index, in rising order.
    by_old: Vec<(usize, usize)>,
    /// Whether a value that the size bounds is an index. It may also be a mere amount.
    are_renumbered: bool,
}

impl Kept {
    pub(crate) fn new(old: Vec<usize>) -> Self {
        let mut by_old: Vec<_> = old.iter().copied().zip(0..).collect();
        by_old.sort_unstable();
        Self { old, by_old, are_renumbered: true }
    }

    pub(crate) fn without_renumbering(self) -> Self {
        Self { are_renumbered: false, ..self }
    }

    /// The new index of the kept thing that is nearest to an old one.
    fn nearest(&self, old: usize) -> usize {
        let above = self.by_old.partition_point(|&(kept, _)| kept < old);
        // The last one below it, and the first that is not.
        let around = self.by_old.iter().skip(above.saturating_sub(1)).take(2);
        match around.min_by_key(|(kept, _)| kept.abs_diff(old)) {
            Some(&(_, new)) => new,
            None => 0,
        }
    }

    /// The elements that stay of an array whose length is `len`, if that is the size plus some number.
    fn along(&self, size: VarId, len: &Expr, present: usize) -> Option<Vec<usize>> {
        let (var, shift) = len.as_shifted()?;
        if var != size {
            return None;
        }
        // An array such as P_2 to P_N lacks the first things, and one such as A_0 to A_N has more before them.
        let lacking = (-shift).max(0) as usize;
        let extra = shift.max(0) as usize;
        let mut indices: Vec<_> = (0..extra.min(present)).collect();
        for &old in self.old.iter().skip(lacking) {
            let index = old.saturating_sub(lacking).saturating_add(extra);
            if index < present {
                indices.push(index);
            }
        }
        Some(indices)
    }
}

impl Schema {
    /// The result needs [`repair`](Self::repair).
    pub(crate) fn keep(&self, input: &mut Input, size: &Place, kept: &Kept) -> Option<()> {
        let record = size.record_mut(self, input)?;
        let count = usize::try_from(record[self[size.var].slot].as_scalar()?).ok()?;
        Keeper { schema: self, size: size.var, count, kept }.record(self[size.var].parent, record);
        record[self[size.var].slot] = Value::Scalar(kept.old.len() as i64);
        Some(())
    }
}

struct Keeper<'a> {
    schema: &'a Schema,
    size: VarId,
    /// The size's old value.
    count: usize,
    kept: &'a Kept,
}

impl Keeper<'_> {
    fn record(&self, list: VarId, record: &mut [Value]) {
        let schema = self.schema;
        for &var in &schema.list(list).fields {
            let edges = self.edges_in(var, record);
            if let Some(edges) = &edges {
                self.contract(var, edges, record);
            }
            match (&schema[var].kind, &mut record[schema[var].slot]) {
                (_, Value::Scalar(value)) => self.renumber(var, std::slice::from_mut(value)),
                (VariableKind::Grid(kind), Value::Grid(grid)) => {
                    **grid = self.kept_of_grid(kind, grid);
                    self.renumber(var, &mut grid.cells);
                }
                (VariableKind::List(kind), Value::List(list)) => {
                    let present = list.values.len() / list.width;
                    if edges.is_none()
                        && let Some(indices) = self.kept.along(self.size, &kind.len, present)
                    {
                        select(list, &indices);
                        self.rank_permutations(var, list);
                    }
                    for inner in list.values.chunks_mut(list.width) {
                        self.record(var, inner);
                    }
                }
                _ => {}
            }
        }
    }

    /// An axis that would lose all its lines keeps them.
    fn kept_of_grid(&self, kind: &GridKind, grid: &Grid) -> Grid {
        let lines_along = |len: &Expr, present: usize| match self.kept.along(self.size, len, present) {
            Some(lines) if !lines.is_empty() => lines,
            _ => (0..present).collect(),
        };
        let [layers, rows, cols] = &kind.extent;
        grid.select_layers(&lines_along(layers, grid.layers))
            .select(&lines_along(rows, grid.rows), &lines_along(cols, grid.cols))
    }

    fn renumber(&self, var: VarId, values: &mut [i64]) {
        if self.kept.are_renumbered && self.schema[var].indexes == Some(self.size) {
            let base = self.schema[var].base();
            for value in values {
                *value = self.kept.nearest((*value - base) as usize) as i64 + base;
            }
        }
    }

    /// Where a permutation's values are no indices, their order is what matters.
    fn rank_permutations(&self, var: VarId, list: &mut List) {
        if self.kept.are_renumbered {
            return;
        }
        for rule in &self.schema.rules {
            let field = &self.schema[rule.main_variable()];
            if rule.property_as::<Permutation>().is_none() || field.parent != var {
                continue;
            }
            let values: Vec<_> =
                list.values.chunks(list.width).filter_map(|record| record[field.slot].as_scalar()).collect();
            let ranks = permutation::ranks(&values, field.base());
            for (record, rank) in list.values.chunks_mut(list.width).zip(ranks) {
                record[field.slot] = Value::Scalar(rank);
            }
        }
    }

    /// The edges that the variable lists, if it lists some between the things that are renumbered.
    fn edges_in(&self, var: VarId, record: &[Value]) -> Option<EdgeList> {
        if !self.kept.are_renumbered || self.count > Input::MOST_VALUES {
            return None;
        }
        let schema = self.schema;
        let is_on_edges = |rule: &&Rule| {
            let first = &schema[rule.main_variable()];
            rule.property.is_about_edges() && first.parent == var && first.indexes == Some(self.size)
        };
        let members = &schema.rules.iter().find(is_on_edges)?.members;
        let from = &schema[members[0]];
        let to = &schema[members[1]];
        let base = from.base().min(to.base());
        let vertex = |value: &Value| {
            let vertex = (value.as_scalar()? - base) as usize;
            if vertex < self.count { Some(vertex) } else { None }
        };
        let Value::List(list) = &record[schema[var].slot] else { return None };
        let mut ends = Vec::new();
        for edge in list.values.chunks(list.width) {
            ends.push([vertex(&edge[from.slot])?, vertex(&edge[to.slot])?]);
        }
        let is_simple =
            schema.rules.iter().filter(is_on_edges).any(|rule| rule.property_as::<Simple>().is_some());
        Some(EdgeList { ends, slots: [from.slot, to.slot], base, is_simple })
    }

    /// Merges each lost vertex into a neighbour.
    fn contract(&self, var: VarId, edges: &EdgeList, record: &mut [Value]) {
        let schema = self.schema;
        let mut is_kept = vec![false; self.count];
        for &vertex in &self.kept.old {
            is_kept[vertex] = true;
        }
        let left = graph::contract(&edges.ends, &is_kept, edges.is_simple);
        let old_edges = std::mem::take(&mut record[schema[var].slot]);
        let old_edges: Vec<_> = old_edges.records().collect();
        let mut values = Vec::new();
        for &(index, mut moved) in &left {
            // A constraint such as `u < v` must survive.
            let [from, to] = edges.ends[index];
            if (moved[0] < moved[1]) != (from < to) {
                moved.reverse();
            }
            let start = values.len();
            values.extend_from_slice(old_edges[index]);
            for (slot, vertex) in edges.slots.into_iter().zip(moved) {
                values[start + slot] = Value::Scalar(vertex as i64 + edges.base);
            }
        }
        let list = schema.list(var);
        record[schema[var].slot] = Value::list(list.fields.len(), values);
        if let Some((len, shift)) = list.len.as_shifted()
            && schema[len].parent == schema[var].parent
        {
            record[schema[len].slot] = Value::Scalar(left.len() as i64 - shift as i64);
        }
    }
}

/// A list whose records are edges.
struct EdgeList {
    /// Those of each edge, as vertices from 0.
    ends: Vec<[usize; 2]>,
    /// Where a record has them.
    slots: [usize; 2],
    /// The number of the first vertex.
    base: i64,
    is_simple: bool,
}

fn select(list: &mut List, indices: &[usize]) {
    let mut values = Vec::with_capacity(indices.len() * list.width);
    for index in indices {
        values.extend_from_slice(&list.values[index * list.width..][..list.width]);
    }
    list.values = values;
}
