//! The one search that all references use.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// A best way through a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<State> {
    /// What the judge expects.
    pub answer: usize,
    /// Every state on the way, from the start to the goal.
    pub states: Vec<State>,
}

/// A step to another state, and whether it counts toward the answer.
pub(crate) enum Step<State> {
    Free(State),
    Paid(State),
}

/// Searches layer by layer: a layer holds all that free steps reach, and paid steps seed the next.
pub(crate) fn cheapest<State: Copy + Eq + Hash>(
    start: State,
    is_goal: impl Fn(State) -> bool,
    steps: impl Fn(State) -> Vec<Step<State>>,
) -> Option<Route<State>> {
    let mut came_from: HashMap<State, Option<State>> = HashMap::new();
    let mut layer = VecDeque::from([(start, None)]);
    let mut answer = 0;
    while !layer.is_empty() {
        let mut next_layer = VecDeque::new();
        while let Some((state, before)) = layer.pop_front() {
            if came_from.contains_key(&state) {
                continue;
            }
            came_from.insert(state, before);
            if is_goal(state) {
                let mut states: Vec<_> =
                    std::iter::successors(Some(state), |state| came_from[state]).collect();
                states.reverse();
                return Some(Route { answer, states });
            }
            for step in steps(state) {
                match step {
                    Step::Free(after) => layer.push_back((after, Some(state))),
                    Step::Paid(after) => next_layer.push_back((after, Some(state))),
                }
            }
        }
        layer = next_layer;
        answer += 1;
    }
    None
}
