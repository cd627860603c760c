//! Wrong solutions to Dream.

use super::dijkstra::{self, SmellGoes};
use crate::builtin::Mistake;

pub(super) const MISTAKES: &[Mistake] = &[Mistake {
    name: "stale-smell",
    sentence: "It slides with the old smell: a purple tile takes the smell at once, so blue can never be entered from purple.",
    disputed: true,
    solve: |grid| dijkstra::solve(grid, SmellGoes::OnSlidingOn),
}];
