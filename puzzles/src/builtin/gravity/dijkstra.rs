//! The textbook solution: Dijkstra over (cell, gravity), where only flips have a length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::Grid;

use super::tiles::{BLOCK, CAPTAIN, DOCTOR};

pub(super) fn solve(grid: &Grid) -> i64 {
    let mut is_settled = vec![[false; 2]; grid.cells.len()];
    let Some(start) = grid.find(CAPTAIN) else { return NO_ROUTE };
    let mut heap = BinaryHeap::from([Reverse((0, start, 1))]);
    while let Some(Reverse((flips, at, gravity))) = heap.pop() {
        if grid[at] == DOCTOR {
            return flips;
        }
        let settled = &mut is_settled[at.0 * grid.cols + at.1][usize::from(gravity > 0)];
        if *settled {
            continue;
        }
        *settled = true;
        match grid.next(at, (gravity, 0)) {
            None => {}
            Some(below) if grid[below] != BLOCK => heap.push(Reverse((flips, below, gravity))),
            Some(_) => {
                for side in [-1, 1] {
                    if let Some(to) = grid.next(at, (0, side))
                        && grid[to] != BLOCK
                    {
                        heap.push(Reverse((flips, to, gravity)));
                    }
                }
                heap.push(Reverse((flips + 1, at, -gravity)));
            }
        }
    }
    NO_ROUTE
}
