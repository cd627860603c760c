//! One breadth-first search that can be told to go wrong in one way.

use std::collections::{HashSet, VecDeque};

use gridiff_harness::check::Order;
use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::{BLUE, HOLE, MOST_TILTS, RED, WALL};

/// Where a search departs from the rules. The list of mistakes describes each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    BothDropWins,
    RedPlugsHole,
    BlueDropEndsSearch,
    MarblesOverlap,
    MarblesSwap,
    RedRollsFirst,
    RollsOverHole,
    VisitedIgnoresBlue,
    RedMustMove,
    NineTilts,
    ElevenTilts,
    NoLimit,
}

/// The answer of a program with that slip, or `None` where it finds no route.
pub(super) fn search(grid: &Grid, slip: Slip, order: Order) -> Option<i64> {
    let most_tilts = match slip {
        Slip::NineTilts => MOST_TILTS - 1,
        Slip::ElevenTilts => MOST_TILTS + 1,
        Slip::NoLimit => usize::MAX,
        _ => MOST_TILTS,
    };
    let key = |(red, blue): (Pos, Pos)| {
        if slip == Slip::VisitedIgnoresBlue { (red, None) } else { (red, Some(blue)) }
    };
    let start = (grid.find(RED)?, grid.find(BLUE)?);
    let mut visited = HashSet::from([key(start)]);
    let mut queue = VecDeque::from([(start, 1)]);
    while let Some((before, tilts)) = queue.pop_front()
        && tilts <= most_tilts
    {
        for way in order.arrange(WAYS) {
            let after @ (red, blue) = tilt(grid, before, way, slip);
            match (grid[red], grid[blue]) {
                (HOLE, other) if other != HOLE || slip == Slip::BothDropWins => return Some(tilts as i64),
                (_, HOLE) if slip == Slip::BlueDropEndsSearch => return None,
                (_, HOLE) => {}
                _ if slip == Slip::RedMustMove && red == before.0 => {}
                _ => {
                    if visited.insert(key(after)) {
                        queue.push_back((after, tilts + 1));
                    }
                }
            }
        }
    }
    None
}

/// Where red and blue end: one rolls all the way, and then the other.
fn tilt(grid: &Grid, (red, blue): (Pos, Pos), way: (isize, isize), slip: Slip) -> (Pos, Pos) {
    let roll = |mut at: Pos, other: Option<Pos>| {
        let obstacle = other.filter(|&other| match slip {
            Slip::MarblesOverlap => false,
            Slip::RedPlugsHole => true,
            _ => grid[other] != HOLE,
        });
        while let Some(next) = grid.next(at, way).filter(|&to| grid[to] != WALL && Some(to) != obstacle) {
            at = next;
            if grid[at] == HOLE && slip != Slip::RollsOverHole {
                break;
            }
        }
        at
    };
    let lead = |(row, col): Pos| row as isize * way.0 + col as isize * way.1;
    let is_red_first = slip == Slip::RedRollsFirst || (lead(red) > lead(blue)) != (slip == Slip::MarblesSwap);
    if is_red_first {
        let in_the_way = if slip == Slip::RedRollsFirst { Some(blue) } else { None };
        let red = roll(red, in_the_way);
        (red, roll(blue, Some(red)))
    } else {
        let blue = roll(blue, None);
        (roll(red, Some(blue)), blue)
    }
}
