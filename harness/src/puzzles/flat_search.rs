//! The search of the second solvers, which judge grids that are too large for the reference.
//!
//! It shares no code with the reference or the optimized solvers, and is quick only because states are
//! numbered, so that a flat array records the visits.

use crate::builtin::NO_ROUTE;

/// The fewest steps from `start` to a goal, or [`NO_ROUTE`]. `number` gives each state its own, below `states`.
pub(super) fn fewest_steps<State: Copy, const N: usize>(
    start: State,
    (states, number): (usize, impl Fn(State) -> usize),
    is_goal: impl Fn(State) -> bool,
    steps: impl Fn(State) -> [Option<State>; N],
) -> i64 {
    let mut is_visited = vec![false; states];
    is_visited[number(start)] = true;
    let (mut layer, mut next, mut distance) = (vec![start], vec![], 0);
    while !layer.is_empty() {
        for state in layer.drain(..) {
            if is_goal(state) {
                return distance;
            }
            for after in steps(state).into_iter().flatten() {
                if !std::mem::replace(&mut is_visited[number(after)], true) {
                    next.push(after);
                }
            }
        }
        (layer, next, distance) = (next, layer, distance + 1);
    }
    NO_ROUTE
}
