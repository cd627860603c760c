//! One breadth-first search that can be told to go wrong in one way.

use std::collections::VecDeque;

use gridiff_harness::check::Order;
use gridiff_harness::input::{Grid, WAYS};

use super::tiles::WALL;

/// Where a search departs from the rules. The list of mistakes describes each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    VisitedIgnoresBreak,
    BreakIsShared,
    NeverBreaks,
    BreaksTwice,
    BreaksThickWalls,
    MustBreak,
    PrefersNoBreak,
    StartIsNeverGoal,
    CountsMoves,
    OnlyRightAndDown,
    DepthFirst,
}

/// The answer of a program with that slip, or `None` where it finds no route.
pub(super) fn search(grid: &Grid, slip: Slip, order: Order) -> Option<i64> {
    let ways = order.arrange(WAYS).into_iter();
    let ways = ways.filter(|&(down, right)| slip != Slip::OnlyRightAndDown || down + right > 0);
    let most_breaks = match slip {
        Slip::NeverBreaks => 0,
        Slip::BreaksTwice => 2,
        _ => 1,
    };
    let mut is_visited = vec![[false; 3]; grid.cells.len()];
    is_visited[0][0] = true;
    let first_length = if slip == Slip::CountsMoves { 0 } else { 1 };
    let mut queue = VecDeque::from([((0, 0), 0, first_length)]);
    let mut has_any_broken = false;
    let mut fallback = None;
    while let Some((at, breaks, length)) = queue.pop_front() {
        if at == grid.bottom_right() {
            match slip {
                Slip::MustBreak if breaks == 0 => {}
                Slip::PrefersNoBreak if breaks > 0 => fallback = Some(length),
                Slip::StartIsNeverGoal if at == (0, 0) => {}
                _ => return Some(length),
            }
        }
        for to in ways.clone().filter_map(|way| grid.next(at, way)) {
            let is_break = grid[to] == WALL && !(slip == Slip::BreaksThickWalls && grid[at] == WALL);
            let breaks = breaks + usize::from(is_break);
            if breaks > most_breaks || (is_break && has_any_broken && slip == Slip::BreakIsShared) {
                continue;
            }
            has_any_broken |= is_break;
            let layer = if slip == Slip::VisitedIgnoresBreak { 0 } else { breaks };
            let cell = to.0 * grid.cols + to.1;
            if !is_visited[cell][layer] {
                is_visited[cell][layer] = true;
                match slip {
                    Slip::DepthFirst => queue.push_front((to, breaks, length + 1)),
                    _ => queue.push_back((to, breaks, length + 1)),
                }
            }
        }
    }
    fallback
}
