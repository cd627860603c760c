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
use super::cells;
use super::frontier::{Frontier, Step};
use super::run::{Run, Runner};
use super::sweep::{Site, Sweep, sweep};
use super::walk::{Ground, walk};
use super::word::{LEFT, RIGHT, UP};
use crate::arch::Isa;
use crate::backend::{Backend, Method};
use crate::bits::ones;

/// A frontier is wide once it has doubled since the last sweep, and has grown by this many steps more.
const SLACK: usize = 64;

/// The budgets of a walk between two tries of a run: after a long run, and after many tries in vain.
const BUDGETS: [usize; 2] = [2, 256];
const LONG_RUN: usize = 32;

/// Each hand-over turns the whole board into cells and back, so alternating for ever would take quadratic time.
const MOST_ALTERNATED_WORDS: usize = 1 << 16;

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
    words: &'a mut [W],
    stride: usize,
    goal: usize,
    /// The answer, if the layer in hand reaches the goal.
    moves: u32,
    isa: Isa,
    method: Method,
    /// The steps that sweeps may waste before a walk takes over. It is about what the change costs.
    sweep_patience: i64,
    /// The same for the steps in wide layers of a walk. Sweeps may turn out no better, so it doubles each time.
    walk_patience: usize,
}

impl Search {
    pub(super) fn fewest_moves<W: Sweep + Run>(
        &mut self,
        board: &mut Board<W>,
        Backend { isa, method, .. }: Backend,
    ) -> Option<u32> {
        let (shape, stride) = (board.shape, board.stride);
        let (start, goal) = (board.locate(0, 0) / 64, board.locate(shape.rows - 1, shape.cols - 1));
        let (words, moves) = (board.enclose(), (shape.rows + shape.cols - 2) as u32);
        let (sweep_patience, walk_patience) = ((SLACK + words.len() / 4) as i64, SLACK + words.len());
        let mut layers = Layers { words, stride, goal, moves, isa, method, sweep_patience, walk_patience };

        layers.words[start].start();
        self.entered.iter_mut().for_each(Vec::clear);
        self.entered[1].push(start as u32);
        let mut turned_words = 0;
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
            layers.walk_patience = layers.walk_patience.saturating_mul(2);
            turned_words += layers.words.len();
            if layers.method == Method::Alternating && turned_words > MOST_ALTERNATED_WORDS {
                layers.method = Method::Adaptive;
            }
        }
    }

    #[inline(always)]
    fn sweep_while_wide<W: Sweep>(&mut self, layers: &mut Layers<W>) -> Outcome {
        let stride = layers.stride;
        let mut agenda = Agenda::new(&mut self.agenda_slots, layers.words.len(), stride, &self.entered);
        let mut waste = 0;
        loop {
            waste = (waste + sweep(layers.words, stride, &mut agenda)).max(0);
            let has_arrived = (layers.words[layers.goal / 64].exits(RIGHT) >> (layers.goal % 64)) & 1 == 1;
            close(&mut layers.moves, has_arrived, agenda.upcoming().iter().all(|queue| queue.is_empty()))?;
            match layers.method {
                Method::Words => {}
                Method::Adaptive if waste < layers.sweep_patience => {}
                _ => break,
            }
        }

        let queues = [UP, LEFT].into_iter().zip(agenda.upcoming());
        let entered = queues.flat_map(|(way, queue)| queue.iter().map(move |&at| (way, at as usize)));
        self.frontier.restart(entered.flat_map(|(way, at)| {
            let (cells, charged) = Site::new(layers.words, stride, at).arrivals(way);
            ones(cells).map(move |bit| Step::new(64 * at + bit, way, (charged >> bit) & 1 == 1))
        }));
        Continue(())
    }

    #[inline(always)]
    fn walk_while_thin<W: Run>(&mut self, layers: &mut Layers<W>) -> Outcome {
        let (Self { frontier, runner, .. }, isa) = (&mut *self, layers.isa);
        // The other methods try a run as often as they can, so that small grids have runs too.
        let (most_budget, patience) = match layers.method {
            Method::Adaptive => (BUDGETS[1], layers.walk_patience),
            Method::Cells => (1, usize::MAX),
            Method::Words | Method::Alternating => (0, 0),
        };
        let mut ground =
            Ground { cells: cells::to_cells(isa, layers.words), row: 64 * layers.stride, goal: layers.goal };
        let (wide, mut wide_steps, mut budget) = (2 * frontier.now.len() + SLACK, 0, 0);
        loop {
            let begun = walk::<W>(frontier, &mut ground, budget);
            layers.moves += 2 * begun as u32;
            let width = frontier.next.len();
            let len = if let [step, ..] = frontier.now.steps() {
                let is_free = step.way() < LEFT;
                if is_free { runner.run::<W>(isa, std::slice::from_mut(step), &mut ground) } else { 0 }
            } else {
                close(&mut layers.moves, ground.is_goal_reached(), width == 0)?;
                wide_steps = if width < wide { 0 } else { wide_steps + (begun + 1) * width };
                if wide_steps >= patience {
                    break;
                }
                let len = runner.run::<W>(isa, frontier.next.steps(), &mut ground);
                layers.moves += 2 * len as u32;
                frontier.begin_layer();
                len
            };
            budget = if len >= LONG_RUN { BUDGETS[0] } else { 2 * budget + 1 }.min(most_budget);
        }

        cells::to_words(isa, layers.words);
        for (way, words) in [UP, LEFT].into_iter().zip(&mut self.entered) {
            let steps = self.frontier.next.steps().iter().filter(|step| step.way() == way);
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
