//! The search: one layer for each step away from the goal.
//!
//! A route with `k` steps left or up has `(rows - 1) + (cols - 1) + 2k` moves. So only those steps are
//! paid for, and steps right or down are free. Layer `k` finds all that takes `k` paid steps, and the
//! first layer to reach the goal gives the answer. On an open grid, that is the very first.
//!
//! A layer is either [swept](super::sweep) by words or [walked](super::walk) by cells. Both leave the
//! same bits on the board, so the method can change between any two layers. Both touch only what is
//! about to gain a bit, and a cell has five to gain, so the time is linear.

use std::ops::ControlFlow::{self, Break, Continue};

use super::agenda::Agenda;
use super::board::Board;
use super::sweep::{Site, sweep};
use super::walk::{Step, Walk};
use super::word::{LEFT, RIGHT, UP, Word};
use crate::backend::{Backend, Method};
use crate::bits::ones;

/// Thin sweeps in a row after which walking takes over. A few of them often precede a wide one.
const PATIENCE: u32 = 16;

/// Growth of the frontier, beyond doubling, after which sweeping gets another try.
const SLACK: usize = 64;

/// `Break` ends the search with its answer; `Continue` hands the frontier to the other method.
type Outcome = ControlFlow<Option<u32>>;

/// The buffers of the search.
#[derive(Default)]
pub(super) struct Search {
    agenda_slots: Vec<u32>,
    /// The frontier as words for a sweep: those entered going up, and those entered going left.
    entered: [Vec<u32>; 2],
    /// The frontier as steps for a walk.
    walk: Walk,
}

/// The board, and how far the search has come.
struct Layers<'a> {
    words: &'a mut [Word],
    stride: usize,
    goal: (usize, u64),
    /// The answer, if the layer in hand reaches the goal.
    moves: u32,
    method: Method,
}

impl Search {
    pub(super) fn fewest_moves(
        &mut self,
        board: &mut Board,
        Backend { isa, method, .. }: Backend,
    ) -> Option<u32> {
        let (shape, stride) = (board.shape, board.stride);
        let (start, start_cell) = board.locate(0, 0);
        let goal = board.locate(shape.rows - 1, shape.cols - 1);
        let moves = (shape.rows + shape.cols - 2) as u32;
        let mut layers = Layers { words: board.enclose(), stride, goal, moves, method };

        let mut walking = method == Method::Cells;
        if walking {
            self.walk.restart([Step::new(64 * start, RIGHT, false)].into_iter());
        } else {
            layers.words[start].exits[RIGHT] = start_cell;
            self.entered.iter_mut().for_each(Vec::clear);
            self.entered[1].push(start as u32);
        }
        loop {
            let outcome = if walking {
                isa.run(
                    #[inline(always)]
                    || self.walk_while_thin(&mut layers),
                )
            } else {
                isa.run(
                    #[inline(always)]
                    || self.sweep_while_wide(&mut layers),
                )
            };
            if let Break(answer) = outcome {
                return answer;
            }
            walking = !walking;
        }
    }

    #[inline(always)]
    fn sweep_while_wide(&mut self, layers: &mut Layers) -> Outcome {
        let stride = layers.stride;
        let mut agenda = Agenda::new(&mut self.agenda_slots, layers.words.len(), stride, &self.entered);
        let mut thin_sweeps = 0;
        loop {
            let thin = sweep(layers.words, stride, &mut agenda);
            layers.close(agenda.upcoming().iter().all(|queue| queue.is_empty()))?;
            let skipped = match agenda.upcoming() {
                [[], &[at]] => Site::new(layers.words, stride, at as usize).skip_corridor(),
                _ => 0,
            };
            layers.moves += 2 * skipped;
            thin_sweeps = if thin && skipped < PATIENCE { thin_sweeps + 1 } else { 0 };
            match layers.method {
                Method::Words => {}
                Method::Adaptive if thin_sweeps < PATIENCE => {}
                _ => break,
            }
        }

        let queues = [UP, LEFT].into_iter().zip(agenda.upcoming());
        let entered = queues.flat_map(|(way, queue)| queue.iter().map(move |&at| (way, at as usize)));
        self.walk.restart(entered.flat_map(|(way, at)| {
            let (cells, with_smell) = Site::new(layers.words, stride, at).arrivals(way);
            ones(cells).map(move |bit| Step::new(64 * at + bit, way, (with_smell >> bit) & 1 == 1))
        }));
        Continue(())
    }

    #[inline(always)]
    fn walk_while_thin(&mut self, layers: &mut Layers) -> Outcome {
        let limit = match layers.method {
            Method::Adaptive => 2 * self.walk.steps().len() + SLACK,
            Method::Cells => usize::MAX,
            Method::Words | Method::Alternating => 0,
        };
        loop {
            self.walk.layer(layers.words, layers.stride);
            layers.close(self.walk.steps().is_empty())?;
            if self.walk.steps().len() > limit {
                break;
            }
        }

        for (way, words) in [UP, LEFT].into_iter().zip(&mut self.entered) {
            let steps = self.walk.steps().iter().filter(|step| step.way() == way);
            words.clear();
            words.extend(steps.map(|step| (step.cell() / 64) as u32));
            words.sort_unstable();
            words.dedup();
        }
        Continue(())
    }
}

impl Layers<'_> {
    /// Ends the layer in hand, and with it the search if the goal is reached or nothing is pending.
    #[inline(always)]
    fn close(&mut self, exhausted: bool) -> Outcome {
        let (goal, goal_cell) = self.goal;
        if self.words[goal].exits[RIGHT] & goal_cell != 0 {
            return Break(Some(self.moves));
        }
        self.moves += 2;
        if exhausted { Break(None) } else { Continue(()) }
    }
}
