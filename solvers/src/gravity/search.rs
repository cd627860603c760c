//! The search: one flood for each flip, a word of cells at a time.
//!
//! Walking and falling are free, so flood `k` visits all that takes `k` flips, and gravity alternates
//! from one flood to the next. A flood follows a column of words in the direction of gravity. In each
//! word it walks along the floor, and what then stands on nothing goes on to the next word. A walk
//! over the word's end starts another such descent.
//!
//! The captain can flip wherever he stood in the previous flood. That can be read from the planes, so
//! a descent takes along the flips of every word that it passes, and most descents from those words
//! then end at once. Each step of a descent visits a new cell, so the time is linear.

use super::Place;
use super::board::{Board, Lane, Word};
use crate::bits::{flood_left, flood_right};

#[derive(Default)]
pub(super) struct Search {
    /// The words from which this flood has yet to descend, with the cells entered in each.
    descents: Vec<(usize, u64)>,
    /// The same for the next flood. Taken from the back, they come in the order of its gravity.
    flipped: Vec<(usize, u64)>,
}

impl Search {
    #[inline(always)]
    pub(super) fn fewest_flips<L: Lane>(
        &mut self,
        board: &mut Board<L>,
        captain: Place,
        doctor: Place,
    ) -> Option<u32> {
        self.descents.clear();
        self.flipped.clear();
        self.descents.push(board.locate(captain));
        let (goal, goal_cell) = board.locate(doctor);
        let stride = board.stride;
        let words = board.enclose();
        let mut flips = 0;
        while !self.descents.is_empty() {
            flood::<L, 0>(words, stride, &mut self.descents, &mut self.flipped);
            if words[goal].unvisited[0].into() & goal_cell == 0 {
                return Some(flips);
            }
            flood::<L, 1>(words, stride.wrapping_neg(), &mut self.flipped, &mut self.descents);
            if words[goal].unvisited[1].into() & goal_cell == 0 {
                return Some(flips + 1);
            }
            flips += 2;
        }
        None
    }
}

#[inline(always)]
fn flood<L: Lane, const GRAVITY: usize>(
    words: &mut [Word<L>],
    fall: usize,
    descents: &mut Vec<(usize, u64)>,
    flipped: &mut Vec<(usize, u64)>,
) {
    while let Some((mut at, mut cells)) = descents.pop() {
        cells &= words[at].unvisited[GRAVITY].into();
        while cells != 0 {
            let word = words[at];
            let unvisited = word.unvisited[GRAVITY].into();
            let unvisited_flipped = word.unvisited[1 - GRAVITY].into();
            let next = at.wrapping_add(fall);
            let floor = words[next].blocks.into();
            let ceiling = words[at.wrapping_sub(fall)].blocks.into();

            cells |= ceiling & !unvisited_flipped & unvisited;
            let path = floor & unvisited;
            let mut standing = flood_right(cells, path);
            if standing >> 1 & path & !standing != 0 {
                standing |= flood_left(cells, path);
            }
            cells |= standing << 1 | standing | standing >> 1;
            cells &= unvisited;
            words[at].unvisited[GRAVITY] = L::truncate(unvisited & !cells);

            if standing & unvisited_flipped != 0 {
                flipped.push((at, standing));
            }
            if standing & 1 != 0 {
                descents.push((at - 1, 1 << (L::CELLS - 1)));
            }
            if standing >> (L::CELLS - 1) != 0 {
                descents.push((at + 1, 1));
            }
            cells &= words[next].unvisited[GRAVITY].into();
            at = next;
        }
    }
}
