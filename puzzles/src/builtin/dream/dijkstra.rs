//! The textbook solution: Dijkstra over (cell, smell), with a whole slide as one edge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::{BLUE, ORANGE, PURPLE, RED};

/// When a purple tile takes the smell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SmellGoes {
    /// The rule.
    OnEntering,
    /// A common slip: one step late, and never if Bessie cannot slide on.
    OnSlidingOn,
}

pub(super) fn solve(grid: &Grid, smell_goes: SmellGoes) -> i64 {
    let mut is_settled = vec![[false; 2]; grid.cells.len()];
    let mut heap = BinaryHeap::from([Reverse((0, (0, 0), false))]);
    while let Some(Reverse((moves, at, smells))) = heap.pop() {
        if at == grid.bottom_right() {
            return moves;
        }
        let settled = &mut is_settled[at.0 * grid.cols + at.1][usize::from(smells)];
        if *settled {
            continue;
        }
        *settled = true;
        for way in WAYS {
            if let Some((length, to, smells)) = edge(grid, at, smells, way, smell_goes) {
                heap.push(Reverse((moves + length, to, smells)));
            }
        }
    }
    NO_ROUTE
}

/// One move that way and the slide that follows: their length, their end, and the smell there.
fn edge(
    grid: &Grid,
    from: Pos,
    mut smells: bool,
    way: (isize, isize),
    smell_goes: SmellGoes,
) -> Option<(i64, Pos, bool)> {
    let enter = |from, smells: bool| {
        grid.next(from, way).filter(|&to| grid[to] != RED && (grid[to] != BLUE || smells))
    };
    let mut length = 1;
    let mut at = enter(from, smells)?;
    while grid[at] == PURPLE {
        if smell_goes == SmellGoes::OnEntering {
            smells = false;
        }
        let Some(next) = enter(at, smells) else { break };
        length += 1;
        at = next;
        smells = false;
    }
    Some((length, at, smells || grid[at] == ORANGE))
}
