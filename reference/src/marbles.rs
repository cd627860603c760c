//! Marble Escape 2 (BOJ 13460): the fewest tilts that drop the red marble and not the blue one.

use crate::Route;
use crate::board::{Board, Cell, WAYS, Way};
use crate::search::{Step, cheapest};

const WALL: char = '#';
const HOLE: char = 'O';
const MOST_TILTS: usize = 10;

/// The marbles at rest after a tilt. One that is in the hole's cell has left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The red marble's row and column, from 0.
    pub red: Cell,
    /// The blue marble's.
    pub blue: Cell,
}

/// A route with the fewest tilts, or `None` if there is none of at most ten.
pub fn solve(text: &str) -> Option<Route<State>> {
    let board = Board::parse(text);
    let start = State { red: board.find('R'), blue: board.find('B') };
    cheapest(start, |state| board.tile(state.red) == HOLE, |state| tilts(&board, state))
        .filter(|route| route.answer <= MOST_TILTS)
}

fn tilts(board: &Board, state: State) -> Vec<Step<State>> {
    WAYS.into_iter()
        .map(|way| tilt(board, state, way))
        .filter(|after| board.tile(after.blue) != HOLE)
        .map(Step::Paid)
        .collect()
}

/// The marbles take turns to roll one cell, until neither can.
fn tilt(board: &Board, state: State, way: Way) -> State {
    let red = roll(board, state.red, state.blue, way);
    let after = State { red, blue: roll(board, state.blue, red, way) };
    if after == state { state } else { tilt(board, after, way) }
}

/// A marble one cell further that way, or where it is if it cannot roll.
fn roll(board: &Board, at: Cell, other: Cell, way: Way) -> Cell {
    let next = board.next(at, way).expect("the border is wall");
    match (board.tile(at), board.tile(next)) {
        (HOLE, _) | (_, WALL) => at,
        (_, HOLE) => next,
        _ if next == other => at,
        _ => next,
    }
}
