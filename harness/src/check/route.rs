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
        let (from_row, from_col) = self.from;
        let (to_row, to_col) = self.to;
        let goes = [to_col > from_col, to_row > from_row, to_col < from_col, to_row < from_row];
        goes.iter().position(|&is_so| is_so)
    }

    fn runs_on_into(&self, next: &Self) -> bool {
        self.event.is_none() && self.verb == next.verb && self.heading() == next.heading()
    }
}

/// Each step's change of row and column, and its end; `None` unless they join up, cell by cell, from `start`.
pub fn strides(grid: &Grid, start: Pos, steps: &[Step]) -> Option<Vec<((isize, isize), Pos)>> {
    let mut strides = Vec::with_capacity(steps.len());
    let mut at = start;
    for step in steps {
        let way = step.heading().map_or((0, 0), |heading| WAYS[heading]);
        if step.from != at || grid.next(at, way) != Some(step.to) {
            return None;
        }
        strides.push((way, step.to));
        at = step.to;
    }
    Some(strides)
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
        let width = self.answer.to_string().len();
        let mut total = self.answer - cost(&self.steps);
        let mut lines = Vec::new();
        for stretch in self.steps.chunk_by(Step::runs_on_into) {
            total += cost(stretch);
            lines.push(format!("{total:>width$}  {}", tell_stretch(stretch)));
        }
        lines
    }
}

fn cost(steps: &[Step]) -> usize {
    steps.iter().map(|step| step.cost).sum()
}

fn tell_stretch(stretch: &[Step]) -> String {
    const HEADINGS: [&str; 4] = ["right", "down", "left", "up"];
    let last = &stretch[stretch.len() - 1];
    let motion = match last.heading() {
        Some(heading) => format!("{} {} to", HEADINGS[heading], stretch.len()),
        None => "at".into(),
    };
    let (row, col) = last.to;
    let told = format!("{} {motion} ({},{})", last.verb, row + 1, col + 1);
    match &last.event {
        Some(event) => format!("{told}: {event}"),
        None => told,
    }
}
