//! The search: one layer for each step away from the goal.
//!
//! A route with `k` steps left or up has `(rows - 1) + (cols - 1) + 2k` moves. So only those steps are
//! paid for, and steps right or down are free. Layer `k` finds all that takes `k` paid steps, and the
//! first layer to reach the goal gives the answer. On an open grid, that is the very first.
//!
//! A layer is either [swept](super::sweep) by words or [walked](super::walk) by cells, and the method can
//! change between any two layers. Both touch only what is about to gain a bit, and a cell has five to
//! gain, so the time is linear.

use std::ops::ControlFlow::{self, Break, Continue};

use super::agenda::Agenda;
use super::board::Board;
use super::frontier::{Frontier, Step};
use super::pace::Pace;
use super::run::{Passage, Run, Runner};
use super::sweep::{Site, Sweep, sweep};
use super::walk::{Ground, walk};
use super::word::{LEFT, RIGHT, UP};
use crate::arch::Isa;
use crate::backend::Backend;
use crate::bits::ones;

/// `Break` ends the search with its answer; `Continue` hands the frontier to the other method.
type Outcome = ControlFlow<Option<u32>>;

/// The buffers of the search.
#[derive(Default)]
pub(super) struct Search {
    agenda_slots: Vec<u32>,
    /// The frontier as words for a sweep: those entered going up, and those entered going left.
    entered: [Vec<u32>; 2],
    /// The frontier as steps for a walk.
    frontier: Frontier,
    runner: Runner,
}

/// The board, and how far the search has come.
struct Layers<'a, W> {
    board: &'a mut Board<W>,
    /// The answer, if the layer in hand reaches the goal.
    moves: u32,
    isa: Isa,
    pace: Pace,
}

impl Search {
    pub(super) fn fewest_moves<W: Sweep + Run>(
        &mut self,
        board: &mut Board<W>,
        Backend { isa, method, .. }: Backend,
    ) -> Option<u32> {
        board.enclose();
        let start = board.locate(0, 0) / 64;
        board.words()[start].start();
        let [up, left] = &mut self.entered;
        up.clear();
        left.clear();
        left.push(start as u32);

        let moves = (board.shape.rows + board.shape.cols - 2) as u32;
        let pace = Pace::new(method, board.words().len());
        let mut layers = Layers { board, moves, isa, pace };
        loop {
            let swept = isa.run(
                #[inline(always)]
                || self.sweep_while_wide(&mut layers),
            );
            if let Break(answer) = swept {
                return answer;
            }
            let walked = isa.run(
                #[inline(always)]
                || self.walk_while_thin(&mut layers),
            );
            if let Break(answer) = walked {
                return answer;
            }
        }
    }

    #[inline(always)]
    fn sweep_while_wide<W: Sweep>(&mut self, layers: &mut Layers<W>) -> Outcome {
        let Layers { board, moves, pace, .. } = layers;
        let stride = board.stride;
        let goal = board.goal();
        let words = board.words();
        let mut agenda = Agenda::new(&mut self.agenda_slots, words.len(), stride, &self.entered);
        let mut pace = pace.of_sweeps();
        loop {
            let waste = sweep(words, stride, &mut agenda);
            let has_arrived = (words[goal / 64].exits(RIGHT) >> (goal % 64)) & 1 == 1;
            close(moves, has_arrived, agenda.upcoming().iter().all(|queue| queue.is_empty()))?;
            let is_thin = pace.after_layer(waste);
            if is_thin {
                break;
            }
        }

        self.frontier.next.clear();
        for (way, queue) in [UP, LEFT].into_iter().zip(agenda.upcoming()) {
            for &at in queue {
                let (cells, charged) = Site::new(words, stride, at as usize).arrivals(way);
                for bit in ones(cells) {
                    self.frontier.next.push(Step::new(
                        64 * at as usize + bit,
                        way,
                        (charged >> bit) & 1 == 1,
                    ));
                }
            }
        }
        self.frontier.begin_layer();
        Continue(())
    }

    #[inline(always)]
    fn walk_while_thin<W: Run>(&mut self, layers: &mut Layers<W>) -> Outcome {
        let Self { frontier, runner, entered, .. } = self;
        let &mut Layers { ref mut board, ref mut moves, isa, ref mut pace } = layers;
        board.change_to_cells(isa);
        let mut pace = pace.of_walk(frontier.now.len());
        loop {
            let mut ground = Ground::of(board);
            let begun = walk::<W>(frontier, &mut ground, pace.budget());
            *moves += 2 * begun as u32;
            let passage = if let [step, ..] = frontier.now.steps() {
                let is_free = step.way() < LEFT;
                if is_free {
                    runner.run::<W>(isa, std::slice::from_mut(step), &mut ground)
                } else {
                    Passage::NONE
                }
            } else {
                close(moves, ground.is_goal_reached(), frontier.next.len() == 0)?;
                let is_wide = pace.after_layers(begun + 1, frontier.next.len());
                if is_wide {
                    break;
                }
                let passage = runner.run::<W>(isa, frontier.next.steps(), &mut ground);
                *moves += 2 * passage.len as u32;
                frontier.begin_layer();
                passage
            };
            let is_turn_due = pace.after_run(passage);
            if is_turn_due {
                let row = board.cells_in_row();
                board.turn(isa);
                frontier.turn(row, board.cells_in_row());
            }
        }

        board.change_to_words(isa);
        for (way, words) in [UP, LEFT].into_iter().zip(entered) {
            let steps = frontier.next.steps().iter().filter(|step| step.way() == way);
            words.clear();
            words.extend(steps.map(|step| (step.cell() / 64) as u32));
            words.sort_unstable();
            words.dedup();
        }
        Continue(())
    }
}

/// Ends the layer in hand, and with it the search if the goal is reached or nothing is pending.
#[inline(always)]
fn close(moves: &mut u32, has_arrived: bool, is_exhausted: bool) -> Outcome {
    if has_arrived {
        return Break(Some(*moves));
    }
    *moves += 2;
    if is_exhausted { Break(None) } else { Continue(()) }
}
