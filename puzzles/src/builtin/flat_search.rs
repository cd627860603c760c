//! The search of the second solvers, which judge grids that are too large for the reference.
//!
//! It shares no code with the reference or the optimized solvers, and is quick only because states are
//! numbered, so that a flat array records the visits.

use std::collections::VecDeque;

use gridiff_harness::check::NO_ROUTE;

/// The fewest steps from `start` to a goal, or [`NO_ROUTE`]. `number` gives each state its own, below `states`.
pub(super) fn fewest_steps<State: Copy, Steps: Iterator<Item = State>>(
    start: State,
    states: usize,
    number: impl Fn(State) -> usize,
    is_goal: impl Fn(State) -> bool,
    steps: impl Fn(State) -> Steps,
) -> i64 {
    let mut is_visited = vec![false; states];
    is_visited[number(start)] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, distance)) = queue.pop_front() {
        if is_goal(state) {
            return distance;
        }
        for after in steps(state) {
            let index = number(after);
            if !is_visited[index] {
                is_visited[index] = true;
                queue.push_back((after, distance + 1));
            }
        }
    }
    NO_ROUTE
}
