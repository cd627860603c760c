//! The Moon Is Rising (BOJ 1194): the fewest moves to an exit, through doors that need keys.

use crate::Route;
use crate::board::{Board, Cell, WAYS, Way};
use crate::search::{Step, cheapest};

const WALL: char = '#';
const START: char = '0';
const EXIT: char = '1';

/// The walker after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The row and column, from 0.
    pub at: Cell,
    /// Whether each of the keys `a` to `f` has been taken.
    pub keys: [bool; 6],
}

/// A shortest route, or `None` if there is none.
pub fn solve(text: &str) -> Option<Route<State>> {
    let board = Board::parse(text);
    let start = State { at: board.find(START), keys: [false; 6] };
    let moves =
        |state| WAYS.into_iter().filter_map(|way| enter(&board, state, way)).map(Step::Paid).collect();
    cheapest(start, |state| board.tile(state.at) == EXIT, moves)
}

/// The walker in the next cell that way, if it may be entered.
fn enter(board: &Board, State { at, mut keys }: State, way: Way) -> Option<State> {
    let at = board.next(at, way)?;
    match board.tile(at) {
        WALL => return None,
        door @ 'A'..='F' if !keys[door as usize - 'A' as usize] => return None,
        key @ 'a'..='f' => keys[key as usize - 'a' as usize] = true,
        _ => {}
    }
    Some(State { at, keys })
}
