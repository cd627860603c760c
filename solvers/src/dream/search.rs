//! The search: one sweep over the board for each step away from the goal.
//!
//! A route with `k` steps left or up has `(rows - 1) + (cols - 1) + 2k` moves, so only `k` matters,
//! and steps right or down are free. A sweep [advances](Word::advance) words in reading order. Each
//! word then sees its upper and left neighbours as this sweep left them, but itself and its lower and
//! right neighbours as the previous one did. So a sweep adds any number of free steps and exactly one
//! paid step, and the first sweep to reach the goal gives `k`.
//!
//! A sweep visits only the words that will gain a bit, and a cell has five bits to gain, so the time
//! is linear.

use super::agenda::Agenda;
use super::board::Board;
use super::word::{Neighbours, Word};

/// Searches a complete board. `buffer` is scratch space, passed in so that it can be reused.
#[inline(always)]
pub(super) fn fewest_moves(board: &mut Board, buffer: &mut Vec<u32>) -> Option<u32> {
    let (shape, stride) = (board.shape, board.stride);
    let (start, start_cell) = board.locate(0, 0);
    let (goal, goal_cell) = board.locate(shape.rows - 1, shape.cols - 1);
    let words = board.enclose();
    words[start].exit_right = start_cell;

    let mut agenda = Agenda::new(buffer, words.len(), stride, start);
    let mut paid_steps = 0;
    loop {
        let mut at = agenda.begin_sweep()?;
        loop {
            let (word, near) = surroundings(words, at, stride);
            let Some(next) = agenda.after(at, word.advance(&near)) else { break };
            at = next;
        }
        if words[goal].exit_right & goal_cell != 0 {
            return Some((shape.rows + shape.cols - 2) as u32 + 2 * paid_steps);
        }
        paid_steps += 1;
        if let Some(at) = agenda.lone_word() {
            let (word, near) = surroundings(words, at, stride);
            paid_steps += word.skip_corridor(&near);
        }
    }
}

#[inline(always)]
fn surroundings(words: &mut [Word], at: usize, stride: usize) -> (&mut Word, Neighbours<'_>) {
    let (before, rest) = words[at - stride..=at + stride].split_at_mut(stride);
    let (word, after) = rest.split_at_mut(1);
    let near = Neighbours {
        above: &before[0],
        left: &before[stride - 1],
        right: &after[0],
        below: &after[stride - 1],
    };
    (&mut word[0], near)
}
