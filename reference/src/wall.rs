//! Break a Wall and Move (BOJ 2206): the fewest cells from corner to corner, through at most one wall.

use crate::Route;
use crate::board::{Board, Cell, WAYS, Way};
use crate::search::{Step, cheapest};

const WALL: char = '1';

/// The walker after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The row and column, from 0.
    pub at: Cell,
    /// Whether the path has entered a wall.
    pub has_broken: bool,
}

/// A shortest route, or `None` if there is none. Its answer counts cells, both ends included.
pub fn solve(text: &str) -> Option<Route<State>> {
    let board = Board::parse(text);
    let start = State { at: (0, 0), has_broken: false };
    let moves =
        |state| WAYS.into_iter().filter_map(|way| enter(&board, state, way)).map(Step::Paid).collect();
    let route = cheapest(start, |state| state.at == board.bottom_right(), moves)?;
    Some(Route { answer: route.states.len(), ..route })
}

/// The walker in the next cell that way, if it may be entered.
fn enter(board: &Board, state: State, way: Way) -> Option<State> {
    let at = board.next(state.at, way)?;
    match board.tile(at) {
        WALL if state.has_broken => None,
        WALL => Some(State { at, has_broken: true }),
        _ => Some(State { at, ..state }),
    }
}
