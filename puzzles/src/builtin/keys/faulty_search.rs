//! One breadth-first search that can be told to go wrong in one way.

use std::collections::VecDeque;

use gridiff_harness::check::Order;
use gridiff_harness::input::{Cell, Grid, Pos, WAYS};

use super::tiles::{DOORS, EMPTY, EXIT, KEYS, RINGS, START, WALL};

/// Where a search departs from the rules. The list of mistakes describes each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    VisitedIgnoresKeys,
    VisitedCountsKeys,
    KeysAreShared,
    KeyLeavesMap,
    DoorTakesKey,
    KeyAddedTwice,
    OnlyLastKey,
    AnyKeyOpens,
    ForgetsF,
    StartIsWall,
    OnlyLastExit,
}

/// A bit for each key.
type Ring = usize;

/// The answer of a program with that slip, or `None` where it finds no route.
pub(super) fn search(grid: &Grid, slip: Slip, order: Order) -> Option<i64> {
    let last_exit = grid.positions().filter(|&pos| grid[pos] == EXIT).last()?;
    let mut visited = vec![0u64; grid.cells.len()];
    let mut visit = |(row, col): Pos, ring: Ring| {
        let bit = match slip {
            Slip::VisitedIgnoresKeys => 1,
            Slip::VisitedCountsKeys => 1 << ring.count_ones(),
            _ => 1 << ring,
        };
        let seen = &mut visited[row * grid.cols + col];
        let is_new = *seen & bit == 0;
        *seen |= bit;
        is_new
    };
    let start = grid.find(START)?;
    visit(start, 0);
    let mut map = grid.clone();
    let mut shared = 0;
    let mut queue = VecDeque::from([(start, 0, 0)]);
    while let Some((at, ring, moves)) = queue.pop_front() {
        if grid[at] == EXIT && (slip != Slip::OnlyLastExit || at == last_exit) {
            return Some(moves);
        }
        for to in order.arrange(WAYS).into_iter().filter_map(|way| grid.next(at, way)) {
            let held = if slip == Slip::KeysAreShared { shared } else { ring };
            let Some(ring) = enter(map[to], held, slip) else { continue };
            shared |= ring;
            if slip == Slip::KeyLeavesMap && KEYS.contains(&map[to]) {
                map[to] = EMPTY;
            }
            if visit(to, ring) {
                queue.push_back((to, ring, moves + 1));
            }
        }
    }
    None
}

/// The keys after entering that tile, if it may be entered.
fn enter(tile: Cell, ring: Ring, slip: Slip) -> Option<Ring> {
    let letters = if slip == Slip::ForgetsF { KEYS.len() - 1 } else { KEYS.len() };
    let bit_among = |tiles: [Cell; 6]| tiles[..letters].iter().position(|&t| t == tile).map(|at| 1 << at);
    if let Some(key) = bit_among(KEYS) {
        return match slip {
            Slip::KeyAddedTwice => Some((ring + key) % RINGS),
            Slip::OnlyLastKey => Some(key),
            _ => Some(ring | key),
        };
    }
    if let Some(key) = bit_among(DOORS) {
        let opens = if slip == Slip::AnyKeyOpens { ring != 0 } else { ring & key != 0 };
        if !opens {
            return None;
        }
        return Some(if slip == Slip::DoorTakesKey { ring & !key } else { ring });
    }
    let is_wall = tile == WALL || (tile == START && slip == Slip::StartIsWall);
    if is_wall { None } else { Some(ring) }
}
