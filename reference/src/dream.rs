//! Bessie's Dream (BOJ 11965): the fewest moves from the top left to the bottom right.

use crate::Route;
use crate::board::{Board, Cell, WAYS, Way};
use crate::search::{Step, cheapest};

const RED: char = '0';
const ORANGE: char = '2';
const BLUE: char = '3';
const PURPLE: char = '4';

/// Bessie after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// Her row and column, from 0.
    pub at: Cell,
    /// Whether she smells of oranges.
    pub smells: bool,
    /// On a purple tile, the change of row and column with which she entered it.
    pub sliding: Option<Way>,
}

/// A shortest route, or `None` if there is none.
pub fn solve(text: &str) -> Option<Route<State>> {
    let board = Board::parse(text);
    let start = State { at: (0, 0), smells: false, sliding: None };
    cheapest(start, |state| state.at == board.bottom_right(), |state| moves(&board, state))
}

fn moves(board: &Board, state: State) -> Vec<Step<State>> {
    match state.sliding.and_then(|way| enter(board, state, way)) {
        Some(slid) => vec![Step::Paid(slid)],
        None => WAYS.into_iter().filter_map(|way| enter(board, state, way)).map(Step::Paid).collect(),
    }
}

/// Bessie on the next tile that way, if she may enter it.
fn enter(board: &Board, state: State, way: Way) -> Option<State> {
    let at = board.next(state.at, way)?;
    match board.tile(at) {
        RED => None,
        BLUE if !state.smells => None,
        ORANGE => Some(State { at, smells: true, sliding: None }),
        PURPLE => Some(State { at, smells: false, sliding: Some(way) }),
        _ => Some(State { at, smells: state.smells, sliding: None }),
    }
}
