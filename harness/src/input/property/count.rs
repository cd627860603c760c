//! How often a value occurs in a grid or an array.

use crate::input::grid::Cell;
use crate::input::span::Span;

/// Limits on how often a value occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quota {
    pub(crate) cell: Cell,
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Quota {
    pub(crate) fn once(cell: Cell) -> Self {
        Self { cell, min: 1, max: 1 }
    }

    pub(crate) fn allows(self, count: usize) -> bool {
        (self.min..=self.max).contains(&count)
    }
}

/// Changes as few free cells as it takes to meet every quota.
///
/// `start_at(n)` picks the cell, below `n`, at which the search for a cell to change begins.
pub(crate) fn repair(
    quotas: &[Quota],
    span: Span,
    cells: &mut [Cell],
    is_free: impl Fn(usize) -> bool,
    mut start_at: impl FnMut(usize) -> usize,
) -> Option<()> {
    let count = |quota: &Quota| cells.iter().filter(|&&cell| cell == quota.cell).count();
    let mut counts: Vec<usize> = quotas.iter().map(count).collect();
    let slot = |cell: Cell| quotas.iter().position(|quota| quota.cell == cell);
    for (index, quota) in quotas.iter().enumerate() {
        if quota.allows(counts[index]) {
            continue;
        }
        let (len, start) = (cells.len(), start_at(cells.len()));
        let mut order = (start..len).chain(0..start);
        while !quota.allows(counts[index]) {
            let (at, new) = if counts[index] > quota.max {
                let has_room = |&cell: &Cell| slot(cell).is_none_or(|at| counts[at] < quotas[at].max);
                (order.find(|&at| cells[at] == quota.cell && is_free(at))?, span.values().find(has_room)?)
            } else {
                let is_spare = |cell: Cell| slot(cell).is_none_or(|at| counts[at] > quotas[at].min);
                (order.find(|&at| is_spare(cells[at]) && is_free(at))?, quota.cell)
            };
            slot(cells[at]).into_iter().for_each(|at| counts[at] -= 1);
            slot(new).into_iter().for_each(|at| counts[at] += 1);
            cells[at] = new;
        }
    }
    Some(())
}
