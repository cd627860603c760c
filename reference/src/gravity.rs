//! What's Up With Gravity (BOJ 5827): the fewest flips that bring the captain to the doctor.

use crate::Route;
use crate::board::{Board, Cell};
use crate::search::{Step, cheapest};

const BLOCK: char = '#';

/// The captain after a step, a flip or one cell of a fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// His row and column, from 0.
    pub at: Cell,
    /// The change of row in a fall: 1 toward the last row, -1 toward the first.
    pub gravity: isize,
}

/// A route with the fewest flips, or `None` if there is none.
pub fn solve(text: &str) -> Option<Route<State>> {
    let board = Board::parse(text);
    let start = State { at: board.find('C'), gravity: 1 };
    cheapest(start, |state| board.tile(state.at) == 'D', |state| steps(&board, state))
}

fn steps(board: &Board, State { at, gravity }: State) -> Vec<Step<State>> {
    let Some(below) = board.next(at, (gravity, 0)) else {
        return vec![];
    };
    if board.tile(below) != BLOCK {
        return vec![Step::Free(State { at: below, gravity })];
    }
    [(0, -1), (0, 1)]
        .into_iter()
        .filter_map(|way| board.next(at, way))
        .filter(|&beside| board.tile(beside) != BLOCK)
        .map(|beside| Step::Free(State { at: beside, gravity }))
        .chain([Step::Paid(State { at, gravity: -gravity })])
        .collect()
}
