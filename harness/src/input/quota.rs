//! Limits on how often a value occurs, and meeting them.

use super::grid::Cell;
use super::span::Span;

/// Limits on how often a value occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub cell: Cell,
    pub min: usize,
    pub max: usize,
}

impl Quota {
    pub(crate) fn allows(self, count: usize) -> bool {
        (self.min..=self.max).contains(&count)
    }

    pub(crate) fn count_in(self, cells: &[Cell]) -> usize {
        cells.iter().filter(|&&cell| cell == self.cell).count()
    }
}

/// Changes as few free cells as it takes to meet every quota.
///
/// `start_at(n)` picks the cell, below `n`, at which the search for a cell to change begins.
pub(crate) fn meet(
    quotas: &[Quota],
    span: Span,
    cells: &mut [Cell],
    is_free: impl Fn(usize) -> bool,
    mut start_at: impl FnMut(usize) -> usize,
) -> Option<()> {
    let mut counts: Vec<usize> = quotas.iter().map(|quota| quota.count_in(cells)).collect();
    let slot = |cell: Cell| quotas.iter().position(|quota| quota.cell == cell);
    for (index, quota) in quotas.iter().enumerate() {
        if quota.allows(counts[index]) {
            continue;
        }
        let start = start_at(cells.len());
        // Each search goes on where the last has stopped, so the cells are gone through once.
        let mut order = (start..cells.len()).chain(0..start);
        while !quota.allows(counts[index]) {
            let (at, new) = if counts[index] > quota.max {
                let has_room = |&cell: &Cell| slot(cell).is_none_or(|slot| counts[slot] < quotas[slot].max);
                let excess = order.find(|&at| cells[at] == quota.cell && is_free(at))?;
                (excess, span.values().find(has_room)?)
            } else {
                let is_spare = |cell: Cell| slot(cell).is_none_or(|slot| counts[slot] > quotas[slot].min);
                let spare = order.find(|&at| is_spare(cells[at]) && is_free(at))?;
                (spare, quota.cell)
            };
            if let Some(slot) = slot(cells[at]) {
                counts[slot] -= 1;
            }
            if let Some(slot) = slot(new) {
                counts[slot] += 1;
            }
            cells[at] = new;
        }
    }
    Some(())
}
