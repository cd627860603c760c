//! The search: one layer for each step away from the goal.
//!
//! A route with `k` steps left or up has `(rows - 1) + (cols - 1) + 2k` moves. So only those steps are
//! paid for, and steps right or down are free. Layer `k` finds all that takes `k` paid steps, and the
//! first layer to reach the goal gives the answer. On an open grid, that is the very first.
//!
//! A layer is either [swept](super::sweep) by words or [walked](super::walk) by cells. Both leave the
//! same bits on the board, so the method can change between any two layers. Both touch only what is
//! about to gain a bit, and a cell has five to gain, so the time is linear.

use super::agenda::Agenda;
use super::board::Board;
use super::sweep::{Site, sweep};
use super::walk::{Step, Walk};
use super::word::{LEFT, RIGHT, UP, Word};
use crate::backend::Method;
use crate::bits::ones;

/// Thin sweeps in a row after which walking takes over. A few of them often precede a wide one.
const PATIENCE: u32 = 16;

/// Growth of the frontier, beyond doubling, after which sweeping gets another try.
const SLACK: usize = 64;

/// The buffers of the search.
#[derive(Default)]
pub(super) struct Search {
    agenda_slots: Vec<u32>,
    walk: Walk,
    handed_over: [Vec<u32>; 2],
}

impl Search {
    #[inline(always)]
    pub(super) fn fewest_moves(&mut self, board: &mut Board, method: Method) -> Option<u32> {
        let (shape, stride) = (board.shape, board.stride);
        let (start, start_cell) = board.locate(0, 0);
        let (goal, goal_cell) = board.locate(shape.rows - 1, shape.cols - 1);
        let words = board.enclose();
        let arrived = |words: &[Word]| words[goal].exits[RIGHT] & goal_cell != 0;
        let mut moves = (shape.rows + shape.cols - 2) as u32;

        let mut agenda = Agenda::new(&mut self.agenda_slots, words.len(), stride);
        let walk = &mut self.walk;
        let mut walking = method == Method::Cells;
        if walking {
            walk.restart([Step::new(64 * start, RIGHT, false)].into_iter());
        } else {
            words[start].exits[RIGHT] = start_cell;
            agenda.restart([&[], &[start as u32]]);
        }

        loop {
            if walking {
                let limit = match method {
                    Method::Adaptive => 2 * walk.steps().len() + SLACK,
                    Method::Cells => usize::MAX,
                    Method::Words | Method::Alternating => 0,
                };
                loop {
                    walk.layer(words, stride);
                    if arrived(words) {
                        return Some(moves);
                    }
                    moves += 2;
                    if !(1..=limit).contains(&walk.steps().len()) {
                        break;
                    }
                }
                let [up, left] = &mut self.handed_over;
                agenda.restart([words_entered(walk, UP, up), words_entered(walk, LEFT, left)]);
            }

            let mut thin_sweeps = 0;
            walking = false;
            while !walking {
                if agenda.upcoming() == [[]; 2] {
                    return None;
                }
                let thin = sweep(words, stride, &mut agenda);
                if arrived(words) {
                    return Some(moves);
                }
                let skipped = match agenda.upcoming() {
                    [[], &[at]] => Site::new(words, stride, at as usize).skip_corridor(),
                    _ => 0,
                };
                moves += 2 * (1 + skipped);
                thin_sweeps = if thin && skipped < PATIENCE { thin_sweeps + 1 } else { 0 };
                walking = match method {
                    Method::Adaptive => thin_sweeps == PATIENCE,
                    Method::Words => false,
                    Method::Cells | Method::Alternating => true,
                };
            }
            let entered = [UP, LEFT]
                .into_iter()
                .zip(agenda.upcoming())
                .flat_map(|(way, queue)| queue.iter().map(move |&at| (way, at as usize)));
            walk.restart(entered.flat_map(|(way, at)| {
                let (cells, with_smell) = Site::new(words, stride, at).arrivals(way);
                ones(cells).map(move |bit| Step::new(64 * at + bit, way, (with_smell >> bit) & 1 == 1))
            }));
        }
    }
}

/// The words that the walk is about to enter going `way`, in increasing order.
fn words_entered<'a>(walk: &Walk, way: usize, words: &'a mut Vec<u32>) -> &'a [u32] {
    words.clear();
    words.extend(walk.steps().iter().filter(|step| step.way() == way).map(|step| (step.cell() / 64) as u32));
    words.sort_unstable();
    words.dedup();
    words
}
