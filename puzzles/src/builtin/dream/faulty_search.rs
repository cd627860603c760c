//! One breadth-first search that can be told to go wrong in one way.

use std::collections::{HashMap, VecDeque};

use gridiff_harness::check::Order;
use gridiff_harness::input::{Grid, Pos, WAYS};

use super::tiles::{BLUE, ORANGE, PINK, PURPLE, RED};

/// Where a search departs from the rules. The list of mistakes describes each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    SlideMissesOrange,
    VisitedIgnoresSmell,
    VisitedIgnoresDirection,
    SlideCostsOne,
    SlidesInPlainQueue,
    NoStopOnPurple,
    NoSlide,
    SlidesOneTile,
    SlidesIntoBlue,
    SmellNeverLost,
    PinkTakesSmell,
    BlueTakesSmell,
    BlueAlwaysOpen,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    at: Pos,
    smells: bool,
    /// The index in [`WAYS`] of the move that Bessie must make next.
    forced: Option<usize>,
}

const START: State = State { at: (0, 0), smells: false, forced: None };

/// The answer of a program with that slip, or `None` where it finds no route.
pub(super) fn search(grid: &Grid, slip: Slip, order: Order) -> Option<i64> {
    let rules = Rules { grid, slip: Some(slip), order };
    let mut visited = Visited::new(rules);
    let mut queue = VecDeque::from([(START, 0)]);
    while let Some((state, moves)) = queue.pop_front() {
        if state.at == grid.bottom_right() {
            return Some(moves);
        }
        if !visited.insert(state) {
            continue;
        }
        for next in rules.successors(state) {
            // Jumping the queue makes a whole slide one edge, without walking any slide twice.
            match (state.forced, slip) {
                (Some(_), Slip::SlideCostsOne) => queue.push_front((next, moves)),
                (Some(_), Slip::SlidesInPlainQueue) => queue.push_front((next, moves + 1)),
                _ => queue.push_back((next, moves + 1)),
            }
        }
    }
    None
}

/// Whether Bessie can get to where she may move for ever on purple tiles alone.
pub(super) fn reaches_purple_cycle(grid: &Grid) -> bool {
    let rules = Rules { grid, slip: None, order: Order::USUAL };
    let is_purple = |state: &State| grid[state.at] == PURPLE;

    let mut ways_in = HashMap::<State, usize>::new();
    let mut visited = Visited::new(rules);
    let mut stack = vec![START];
    while let Some(state) = stack.pop() {
        if state.at != grid.bottom_right() && visited.insert(state) {
            for next in rules.successors(state) {
                if is_purple(&next) {
                    *ways_in.entry(next).or_default() += usize::from(is_purple(&state));
                }
                stack.push(next);
            }
        }
    }

    // Peeling off the states that no purple state leads to leaves nothing, unless there is a cycle.
    for (&state, &count) in &ways_in {
        if count == 0 {
            stack.push(state);
        }
    }
    while let Some(state) = stack.pop() {
        for next in rules.successors(state).filter(is_purple) {
            let ways_left = ways_in.entry(next).and_modify(|count| *count -= 1).or_default();
            if *ways_left == 0 {
                stack.push(next);
            }
        }
    }
    ways_in.values().any(|&count| count > 0)
}

/// The rules as a program has them.
#[derive(Clone, Copy)]
struct Rules<'a> {
    grid: &'a Grid,
    slip: Option<Slip>,
    order: Order,
}

impl Rules<'_> {
    fn has(self, slip: Slip) -> bool {
        self.slip == Some(slip)
    }

    fn successors(self, from: State) -> impl Iterator<Item = State> {
        let is_allowed = move |&way: &usize| from.forced.is_none_or(|forced| forced == way);
        self.order
            .arrange([0, 1, 2, 3])
            .into_iter()
            .filter(is_allowed)
            .filter_map(move |way| self.step(from, way))
    }

    fn step(self, from: State, way: usize) -> Option<State> {
        let is_sliding = from.forced.is_some();
        let at = self.ahead(from.at, way, from.smells, is_sliding)?;
        let smells = match self.grid[at] {
            ORANGE => !(is_sliding && self.has(Slip::SlideMissesOrange)),
            PURPLE if !self.has(Slip::SmellNeverLost) => false,
            PINK if self.has(Slip::PinkTakesSmell) => false,
            BLUE if self.has(Slip::BlueTakesSmell) => false,
            _ => from.smells,
        };
        let has_grip = self.has(Slip::NoSlide) || (is_sliding && self.has(Slip::SlidesOneTile));
        let is_stopped = || self.ahead(at, way, smells, true).is_none() && !self.has(Slip::NoStopOnPurple);
        let slides_on = self.grid[at] == PURPLE && !has_grip && !is_stopped();
        let forced = if slides_on { Some(way) } else { None };
        Some(State { at, smells, forced })
    }

    /// The neighbour that way, if Bessie may enter it.
    fn ahead(self, from: Pos, way: usize, smells: bool, is_sliding: bool) -> Option<Pos> {
        let to = self.grid.next(from, WAYS[way])?;
        let may_enter = match self.grid[to] {
            RED => false,
            BLUE => {
                smells || self.has(Slip::BlueAlwaysOpen) || (is_sliding && self.has(Slip::SlidesIntoBlue))
            }
            _ => true,
        };
        if may_enter { Some(to) } else { None }
    }
}

/// The states that were expanded, as far as a program tells them apart.
struct Visited<'a> {
    rules: Rules<'a>,
    marks: Vec<[[bool; WAYS.len() + 1]; 2]>,
}

impl<'a> Visited<'a> {
    fn new(rules: Rules<'a>) -> Self {
        Self { rules, marks: vec![Default::default(); rules.grid.cells.len()] }
    }

    /// Marks the state, and tells whether it was new.
    fn insert(&mut self, State { at, smells, forced }: State) -> bool {
        let smells = smells && !self.rules.has(Slip::VisitedIgnoresSmell);
        let way = match forced {
            Some(way) if !self.rules.has(Slip::VisitedIgnoresDirection) => way,
            _ => WAYS.len(),
        };
        let cell = at.0 * self.rules.grid.cols + at.1;
        let mark = &mut self.marks[cell][usize::from(smells)][way];
        let is_new = !*mark;
        *mark = true;
        is_new
    }
}
