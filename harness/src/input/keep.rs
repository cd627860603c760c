//! Keeps only some of the things that a size counts. Every array of that length follows, and every index
//! into them is renumbered, so that it still means the same row, element or vertex.

use super::expr::{Expr, VarId};
use super::place::Place;
use super::property::graph;
use super::property::permutation::{self, Permutation};
use super::property::simple::Simple;
use super::schema::Schema;
use super::value::{Input, List, Value};
use super::variable::Kind;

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
    pub(crate) fn nearest(&self, old: usize) -> usize {
        let above = self.by_old.partition_point(|kept| kept.0 < old);
        let around = self.by_old.iter().skip(above.saturating_sub(1)).take(2);
        around.min_by_key(|kept| kept.0.abs_diff(old)).map_or(0, |kept| kept.1)
    }

    /// The elements that stay of an array whose length is `len`, if that is the size plus some number.
    fn along(&self, size: VarId, len: &Expr, present: usize) -> Option<Vec<usize>> {
        let (_, shift) = len.as_shifted().filter(|shifted| shifted.0 == size)?;
        // An array such as P_2 to P_N lacks the first things, and one such as A_0 to A_N has more before them.
        let moved = self.old.iter().skip((-shift).max(0) as usize).map(|&old| old as i128 + shift);
        let indices = (0..shift).chain(moved).map(|index| index.max(0) as usize);
        Some(indices.filter(|&index| index < present).collect())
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
            let is_contracted = self.contract(var, record).is_some();
            match (&schema[var].kind, &mut record[schema[var].slot]) {
                (_, Value::Scalar(value)) => self.renumber(var, std::slice::from_mut(value)),
                (Kind::Grid(kind), Value::Grid(grid)) => {
                    let [layers, rows, cols] = [0, 1, 2].map(|axis| {
                        let present = grid.extent()[axis];
                        let lines = self.kept.along(self.size, &kind.extent[axis], present);
                        lines.filter(|lines| !lines.is_empty()).unwrap_or_else(|| (0..present).collect())
                    });
                    **grid = grid.select_layers(&layers).select(&rows, &cols);
                    self.renumber(var, &mut grid.cells);
                }
                (Kind::List(kind), Value::List(list)) => {
                    let indices = self.kept.along(self.size, &kind.len, list.values.len() / list.width);
                    if let Some(indices) = indices.filter(|_| !is_contracted) {
                        select(list, &indices);
                        self.rank_permutations(var, list);
                    }
                    list.values.chunks_mut(list.width).for_each(|record| self.record(var, record));
                }
                _ => {}
            }
        }
    }

    fn renumber(&self, var: VarId, values: &mut [i64]) {
        if self.kept.are_renumbered && self.schema[var].indexes == Some(self.size) {
            let base = self.schema[var].base();
            values
                .iter_mut()
                .for_each(|value| *value = self.kept.nearest((*value - base) as usize) as i64 + base);
        }
    }

    /// Where a permutation's values are no indices, their order is what matters.
    fn rank_permutations(&self, var: VarId, list: &mut List) {
        let rules = self.schema.rules.iter().filter(|rule| rule.property_as::<Permutation>().is_some());
        for field in rules.map(|rule| &self.schema[rule.subject()]).filter(|field| field.parent == var) {
            if !self.kept.are_renumbered {
                let column = list.values.iter_mut().skip(field.slot).step_by(list.width);
                let mut column: Vec<_> = column.collect();
                let values: Vec<_> = column.iter().filter_map(|value| value.as_scalar()).collect();
                let ranks = permutation::ranks(&values, field.base());
                column.iter_mut().zip(ranks).for_each(|(value, rank)| **value = Value::Scalar(rank));
            }
        }
    }

    /// If the variable lists the edges between the things, merges each lost vertex into a neighbour.
    fn contract(&self, var: VarId, record: &mut [Value]) -> Option<()> {
        let schema = self.schema;
        let mut rules = schema.rules.iter().filter(|rule| {
            let first = &schema[rule.subject()];
            rule.property.is_about_edges() && first.parent == var && first.indexes == Some(self.size)
        });
        let is_simple = rules.clone().any(|rule| rule.property_as::<Simple>().is_some());
        let ends =
            &rules.next().filter(|_| self.kept.are_renumbered && self.count <= Input::MOST_VALUES)?.members;
        let (slots, base) =
            ([0, 1].map(|end| schema[ends[end]].slot), schema[ends[0]].base().min(schema[ends[1]].base()));
        let Value::List(list) = &mut record[schema[var].slot] else { return None };
        let vertex =
            |value: &Value| Some((value.as_scalar()? - base) as usize).filter(|&vertex| vertex < self.count);
        let edges = list
            .values
            .chunks(list.width)
            .map(|edge| Some([vertex(&edge[slots[0]])?, vertex(&edge[slots[1]])?]));
        let edges: Vec<_> = edges.collect::<Option<_>>()?;
        let mut is_kept = vec![false; self.count];
        self.kept.old.iter().for_each(|&vertex| is_kept[vertex] = true);

        let left = graph::contract(&edges, &is_kept, is_simple);
        select(list, &left.iter().map(|edge| edge.0).collect::<Vec<_>>());
        for (record, &(index, mut moved)) in list.values.chunks_mut(list.width).zip(&left) {
            // A constraint such as `u < v` must survive.
            if (moved[0] < moved[1]) != (edges[index][0] < edges[index][1]) {
                moved.reverse();
            }
            slots
                .iter()
                .zip(moved)
                .for_each(|(&slot, vertex)| record[slot] = Value::Scalar(vertex as i64 + base));
        }
        let counter =
            schema.list(var).len.as_shifted().filter(|&(len, _)| schema[len].parent == schema[var].parent);
        if let Some((len, shift)) = counter {
            record[schema[len].slot] = Value::Scalar(left.len() as i64 - shift as i64);
        }
        Some(())
    }
}

fn select(list: &mut List, indices: &[usize]) {
    list.values =
        indices.iter().flat_map(|index| &list.values[index * list.width..][..list.width]).cloned().collect();
}
