//! The search: one flood for each flip, a word of cells at a time.
//!
//! Walking and falling are free, so flood `k` visits all that takes `k` flips, and gravity alternates
//! from one flood to the next. A flood follows a column of words in the direction of gravity. In each
//! word it walks along the floor, and what then stands on nothing goes on to the next word. A walk
//! over the word's end starts another such descent.
//!
//! The captain can flip wherever he stood in the previous flood. That can be read from the planes, so
//! a descent takes along the flips of every word that it passes, and the descents queued for those
//! words then end at once. Each step of a descent visits a new cell, so the time is linear.
//!
//! A flood does not stop at the doctor: what lies beyond her cannot change the count.

use super::Place;
use super::board::{Board, Lane, Word};
use crate::bits::{flood_left, flood_right};

/// The gravities, as indices of [`Word::unvisited`].
const DOWN: usize = 0;
const UP: usize = 1;

/// Words at which to start a descent, each with the cells that are entered.
///
/// One flood fills this in the order of its gravity, so the next pops it in the order of its own.
type Starts = Vec<(usize, u64)>;

/// The buffers of the search.
#[derive(Default)]
pub(super) struct Search {
    down: Starts,
    up: Starts,
}

impl Search {
    #[inline(always)]
    pub(super) fn fewest_flips<L: Lane>(
        &mut self,
        board: &mut Board<L>,
        captain: Place,
        doctor: Place,
    ) -> Option<u32> {
        self.down.clear();
        self.up.clear();
        self.down.push(board.locate(captain));
        let (goal, goal_cell) = board.locate(doctor);
        let arrived =
            |words: &[Word<L>], gravity: usize| words[goal].unvisited[gravity].into() & goal_cell == 0;
        let stride = board.stride;
        let words = board.enclose();

        let mut flips = 0;
        while !self.down.is_empty() {
            flood::<L, DOWN>(words, stride, &mut self.down, &mut self.up);
            if arrived(words, DOWN) {
                return Some(flips);
            }
            flood::<L, UP>(words, stride, &mut self.up, &mut self.down);
            if arrived(words, UP) {
                return Some(flips + 1);
            }
            flips += 2;
        }
        None
    }
}

/// Visits all that is reached from `starts` without a flip, and notes in `flips` where one is possible.
#[inline(always)]
fn flood<L: Lane, const GRAVITY: usize>(
    words: &mut [Word<L>],
    stride: usize,
    starts: &mut Starts,
    flips: &mut Starts,
) {
    let unvisited_in = |word: Word<L>| -> u64 { word.unvisited[GRAVITY].into() };
    let last = L::CELLS - 1;
    while let Some((mut at, mut cells)) = starts.pop() {
        cells &= unvisited_in(words[at]);
        while cells != 0 {
            let (overhead, underfoot) =
                if GRAVITY == DOWN { (at - stride, at + stride) } else { (at + stride, at - stride) };
            let unvisited = unvisited_in(words[at]);
            let unvisited_flipped: u64 = words[at].unvisited[1 - GRAVITY].into();

            cells |= words[overhead].blocks.into() & !unvisited_flipped;
            let standing = walk(cells, words[underfoot].blocks.into() & unvisited);
            cells = (cells | (standing << 1) | (standing >> 1)) & unvisited;
            words[at].unvisited[GRAVITY] = L::truncate(unvisited & !cells);

            // Whether to keep this is a coin toss on a random grid, so it is decided without a branch.
            flips.push((at, standing));
            flips.truncate(flips.len() - usize::from(standing & unvisited_flipped == 0));

            if standing & (1 | 1 << last) != 0 {
                if standing & (unvisited_in(words[at - 1]) >> last) != 0 {
                    starts.push((at - 1, 1 << last));
                }
                if (standing >> last) & unvisited_in(words[at + 1]) != 0 {
                    starts.push((at + 1, 1));
                }
            }
            cells &= unvisited_in(words[underfoot]);
            at = underfoot;
        }
    }
}

/// The runs of `floor` that hold one of `cells`.
#[inline(always)]
fn walk(cells: u64, floor: u64) -> u64 {
    let step_left = |cells: u64| cells | ((cells >> 1) & floor);
    // Most floors are short, and two single steps cost far less than a flood to the left.
    let near = step_left(step_left(flood_right(cells, floor)));
    if step_left(near) == near { near } else { flood_left(near, floor) }
}
