//! A best route, told in terms that suit any puzzle.

use crate::input::grid::{Grid, Pos, WAYS};

/// One step of a route: to a neighbouring cell, or a deed on the spot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where it starts.
    pub from: Pos,
    /// Where it ends.
    pub to: Pos,
    /// Whether the rules left no choice, as in a slide or a fall.
    pub is_forced: bool,
    /// A sign for the cell in which it ends.
    pub mark: Option<char>,
    pub verb: &'static str,
    /// What changes on arrival.
    pub event: Option<String>,
    /// What it adds to the answer.
    pub cost: usize,
}

impl Step {
    pub fn new(from: Pos, to: Pos, verb: &'static str, cost: usize) -> Self {
        Self { from, to, is_forced: false, mark: None, verb, event: None, cost }
    }

    /// The index of its direction in right, down, left, up; `None` on the spot.
    pub fn heading(&self) -> Option<usize> {
        let (from, to) = (self.from, self.to);
        [to.1 > from.1, to.0 > from.0, to.1 < from.1, to.0 < from.0].iter().position(|&is_so| is_so)
    }
}

/// Each step's change of row and column, and its end; `None` unless they join up, cell by cell, from `start`.
pub fn strides(grid: &Grid, mut start: Pos, steps: &[Step]) -> Option<Vec<((isize, isize), Pos)>> {
    let stride = |step: &Step| {
        let way = step.heading().map_or((0, 0), |heading| WAYS[heading]);
        (std::mem::replace(&mut start, step.to) == step.from && grid.next(step.from, way) == Some(step.to))
            .then_some((way, step.to))
    };
    steps.iter().map(stride).collect()
}

/// The reference's way to the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// What the judge expects.
    pub answer: usize,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

impl Route {
    /// Tells a search's route, with `step` for each pair of states.
    pub fn through<S: Copy>(answer: usize, states: &[S], mut step: impl FnMut(S, S) -> Step) -> Self {
        Self { answer, steps: states.windows(2).map(|pair| step(pair[0], pair[1])).collect() }
    }

    /// The route in words, a line for each straight stretch, after the count that it has then reached.
    pub fn itinerary(&self) -> Vec<String> {
        let goes_on = |step: &Step, next: &Step| {
            step.event.is_none() && (step.verb, step.heading()) == (next.verb, next.heading())
        };
        let width = self.answer.to_string().len();
        let mut total = self.answer - self.steps.iter().map(|step| step.cost).sum::<usize>();
        let tell = |stretch: &[Step]| {
            let last = &stretch[stretch.len() - 1];
            total += stretch.iter().map(|step| step.cost).sum::<usize>();
            let motion = last.heading().map_or("at".into(), |way| {
                format!("{} {} to", ["right", "down", "left", "up"][way], stretch.len())
            });
            let event = last.event.as_ref().map_or(String::new(), |event| format!(": {event}"));
            format!("{total:>width$}  {} {motion} ({},{}){event}", last.verb, last.to.0 + 1, last.to.1 + 1)
        };
        self.steps.chunk_by(goes_on).map(tell).collect()
    }
}
