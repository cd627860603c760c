//! One 0-1 breadth-first search, with a whole fall as one edge, that can be told to go wrong in one way.

use std::collections::VecDeque;

use gridiff_harness::check::Order;
use gridiff_harness::input::{Grid, Pos};

use super::tiles::{BLOCK, CAPTAIN, DOCTOR};

/// Where a search departs from the rules. The list of mistakes describes each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    VisitedIgnoresGravity,
    StartMarkedTwice,
    FirstFallIgnoresDoctor,
    NoFirstFall,
    FallsIgnoreDoctor,
    EdgeRowsFatal,
    EdgeBeforeDoctor,
    EdgeIsFloor,
    PlainQueue,
    FinalWhenPushed,
    StepsCost,
    WalksInAir,
    FlipsInAir,
    StartsUpward,
}

const DOWN: isize = 1;
const UP: isize = -1;

#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    at: Pos,
    gravity: isize,
}

impl State {
    fn index(self, grid: &Grid) -> usize {
        2 * (self.at.0 * grid.cols + self.at.1) + usize::from(self.gravity == DOWN)
    }

    /// One cell further in gravity's direction, or `None` off the grid.
    fn lower(self, grid: &Grid) -> Option<Self> {
        grid.next(self.at, (self.gravity, 0)).map(|at| Self { at, ..self })
    }

    fn is_in_air(self, grid: &Grid) -> bool {
        self.lower(grid).is_some_and(|lower| grid[lower.at] != BLOCK)
    }
}

/// The answer of a program with that slip, or `None` where it finds no route.
pub(super) fn search(grid: &Grid, slip: Slip, order: Order) -> Option<i64> {
    let captain = grid.find(CAPTAIN)?;
    let falls = Falls::new(grid, slip);
    let start = State { at: captain, gravity: if slip == Slip::StartsUpward { UP } else { DOWN } };
    let start = match slip {
        Slip::NoFirstFall => start,
        Slip::FirstFallIgnoresDoctor => Falls::new(grid, Slip::FallsIgnoreDoctor).end(start)?,
        _ => falls.end(start)?,
    };

    let mut is_visited = vec![false; 2 * grid.cells.len()];
    if slip == Slip::StartMarkedTwice {
        is_visited[State { at: captain, gravity: UP }.index(grid)] = true;
    }
    let is_plain_queue = matches!(slip, Slip::PlainQueue | Slip::FinalWhenPushed | Slip::StepsCost);
    let mut queue = VecDeque::from([(start, 0)]);
    let mut arrivals = Vec::new();
    while let Some((state, cost)) = queue.pop_front() {
        // In a plain queue the first to be pushed is the first to be popped, so marking here serves both.
        let key = if slip == Slip::VisitedIgnoresGravity { State { gravity: DOWN, ..state } } else { state };
        if is_visited[key.index(grid)] {
            continue;
        }
        is_visited[key.index(grid)] = true;
        if grid[state.at] == DOCTOR {
            arrivals.push(cost);
            // That program runs to the end, and takes the better of the two gravities.
            if slip == Slip::FinalWhenPushed {
                continue;
            }
            break;
        }
        for (next, price) in order.arrange(moves(grid, state, slip)).into_iter().flatten() {
            match falls.end(next) {
                Some(end) if price == 0 && !is_plain_queue => queue.push_front((end, cost)),
                Some(end) => queue.push_back((end, cost + price)),
                None => {}
            }
        }
    }
    arrivals.into_iter().min()
}

/// What the captain may do where a fall has left him, and the price of each.
fn moves(grid: &Grid, from: State, slip: Slip) -> [Option<(State, i64)>; 4] {
    let is_falling = matches!(slip, Slip::WalksInAir | Slip::FlipsInAir) && from.is_in_air(grid);
    let may_walk = !is_falling || slip == Slip::WalksInAir;
    let may_flip = !is_falling || slip == Slip::FlipsInAir;
    let walk = |side| {
        let at = grid.next(from.at, (0, side))?;
        if !may_walk || grid[at] == BLOCK {
            return None;
        }
        let price = if slip == Slip::StepsCost { 1 } else { 0 };
        Some((State { at, ..from }, price))
    };
    let flip = if may_flip { Some((State { gravity: -from.gravity, ..from }, 1)) } else { None };
    let fall = if is_falling { from.lower(grid).map(|lower| (lower, 0)) } else { None };
    [walk(-1), walk(1), flip, fall]
}

/// Where the fall from each state ends, tabled so that the search stays linear.
struct Falls<'a> {
    grid: &'a Grid,
    ends: Vec<Option<State>>,
}

impl<'a> Falls<'a> {
    fn new(grid: &'a Grid, slip: Slip) -> Self {
        let mut falls = Self { grid, ends: vec![None; 2 * grid.cells.len()] };
        for (row, col) in grid.positions() {
            // Each sweep runs against its gravity, so the next cell of a fall is already known.
            let rising = State { at: (row, col), gravity: UP };
            let sinking = State { at: (grid.rows - 1 - row, col), gravity: DOWN };
            for state in [rising, sinking] {
                falls.ends[state.index(grid)] = falls.work_out(state, slip);
            }
        }
        falls
    }

    /// Where the captain next has a choice or meets the doctor, or `None` if he is lost.
    fn end(&self, from: State) -> Option<State> {
        self.ends[from.index(self.grid)]
    }

    fn work_out(&self, from: State, slip: Slip) -> Option<State> {
        let grid = self.grid;
        let meets_doctor = grid[from.at] == DOCTOR && slip != Slip::FallsIgnoreDoctor;
        let is_on_edge_row = from.at.0 == 0 || from.at.0 + 1 == grid.rows;
        match from.lower(grid) {
            None if slip == Slip::EdgeBeforeDoctor => None,
            _ if meets_doctor => Some(from),
            _ if slip == Slip::EdgeRowsFatal && is_on_edge_row => None,
            None if slip == Slip::EdgeIsFloor => Some(from),
            None => None,
            Some(lower) if grid[lower.at] == BLOCK => Some(from),
            Some(_) if matches!(slip, Slip::WalksInAir | Slip::FlipsInAir) => Some(from),
            Some(lower) => self.end(lower),
        }
    }
}
