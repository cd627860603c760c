//! Inputs as values, and the one order that says which is simpler.

use std::cmp::Ordering;

use super::grid::Grid;
use super::span::rank;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// Not chosen yet, or no part of this kind of record.
    #[default]
    Absent,
    /// A number, or a symbol's place in its alphabet.
    Scalar(i64),
    Grid(Box<Grid>),
    List(Box<List>),
}

/// Records of equal width, end to end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct List {
    pub(crate) width: usize,
    pub(crate) values: Vec<Value>,
}

/// What one run of a solution reads. Its [`Schema`](super::Schema) tells what the values mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// The one record of the schema's root.
    pub(crate) record: Vec<Value>,
}

impl Value {
    pub(crate) fn list(width: usize, values: Vec<Self>) -> Self {
        Self::List(Box::new(List { width, values }))
    }

    pub(crate) fn as_scalar(&self) -> Option<i64> {
        if let &Self::Scalar(value) = self { Some(value) } else { None }
    }

    pub(crate) fn as_grid(&self) -> Option<&Grid> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    /// A list's records; none for any other value.
    pub(crate) fn records(&self) -> std::slice::Chunks<'_, Self> {
        if let Self::List(list) = self { list.values.chunks(list.width) } else { [].chunks(1) }
    }

    pub(crate) fn records_mut(&mut self) -> std::slice::ChunksMut<'_, Self> {
        if let Self::List(list) = self { list.values.chunks_mut(list.width) } else { [].chunks_mut(1) }
    }

    fn is_flat(&self) -> bool {
        matches!(self, Self::Absent | Self::Scalar(_))
    }

    fn elements(&self) -> usize {
        match self {
            Self::Absent | Self::Scalar(_) => 0,
            Self::Grid(grid) => grid.cells.len(),
            Self::List(list) if list.values.iter().all(Self::is_flat) => list.values.len() / list.width,
            Self::List(_) => self.records().map(|record| elements(record).max(1)).sum(),
        }
    }

    /// Calls `visit` on every scalar and grid within, in order.
    fn visit_leaves<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::List(list) => {
                for value in &list.values {
                    value.visit_leaves(visit);
                }
            }
            Self::Absent => {}
            leaf => visit(leaf),
        }
    }
}

/// The cells and innermost records within a record.
fn elements(record: &[Value]) -> usize {
    record.iter().map(Value::elements).sum()
}

impl Input {
    /// The most numbers and symbols in one input. Inputs are held in memory.
    pub const MOST_VALUES: usize = 25_000_000;

    /// Where an input is given up. The few sizes and parameters around the largest grid must not count against it.
    pub(crate) const MOST_VALUES_WITH_SLACK: usize = Self::MOST_VALUES + Self::MOST_VALUES / 4;

    /// What "smallest" is about: the number of grid cells and array elements. For an input that is only a
    /// few numbers, it is the sum of their absolute values.
    pub(crate) fn size(&self) -> usize {
        if self.record.iter().any(|value| matches!(value, Value::Grid(_) | Value::List(_))) {
            return elements(&self.record);
        }
        let magnitudes = self.record.iter().filter_map(Value::as_scalar).map(i64::unsigned_abs);
        magnitudes.fold(0, u64::saturating_add) as usize
    }

    /// The number of grid cells and array elements.
    pub fn elements(&self) -> usize {
        elements(&self.record)
    }

    /// The number of cells in all grids.
    pub fn cells(&self) -> usize {
        self.all_grids().iter().map(|grid| grid.cells.len()).sum()
    }

    /// Its grids, in order.
    pub fn all_grids(&self) -> Vec<&Grid> {
        self.leaves(Value::as_grid)
    }

    /// Its grid, if it has exactly one.
    pub fn only_grid(&self) -> Option<&Grid> {
        if let [grid] = self.all_grids()[..] { Some(grid) } else { None }
    }

    fn leaves<'a, T>(&'a self, pick: impl Fn(&'a Value) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        let mut visit = |leaf| {
            if let Some(item) = pick(leaf) {
                picked.push(item);
            }
        };
        for value in &self.record {
            value.visit_leaves(&mut visit);
        }
        picked
    }

    /// The total order of "simpler": smaller size, fewer grids, fewer rows, plainer cells, and then the other
    /// values one by one, each as near to 0 as can be.
    pub(crate) fn cmp_complexity(&self, other: &Self) -> Ordering {
        let scalars = |input: &Self| input.leaves(|leaf| leaf.as_scalar().map(rank));
        (self.size().cmp(&other.size()))
            .then_with(|| cmp_grids(&self.all_grids(), &other.all_grids()))
            .then_with(|| scalars(self).cmp(&scalars(other)))
    }
}

fn cmp_grids(grids: &[&Grid], others: &[&Grid]) -> Ordering {
    fn ranks<'a>(grids: &'a [&Grid]) -> impl Iterator<Item = u128> + 'a {
        grids.iter().flat_map(|grid| &grid.cells).map(|&cell| rank(cell).into())
    }
    let extent = |grid: &&Grid| grid.extent();
    (grids.len().cmp(&others.len()))
        .then_with(|| grids.iter().map(extent).cmp(others.iter().map(extent)))
        .then_with(|| ranks(grids).sum::<u128>().cmp(&ranks(others).sum()))
        .then_with(|| ranks(grids).cmp(ranks(others)))
}
