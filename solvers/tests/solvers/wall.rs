//! Wall's answers.

use crate::support::Solvers;

#[test]
fn corpus() {
    Solvers::wall().check_corpus("wall");
}

#[test]
fn each_rule() {
    let mut solvers = Solvers::wall();
    for (rows, expected) in [
        ("0", Some(1)),
        ("000", Some(3)),
        ("010", Some(3)),
        ("0110", None),
        ("01010", None),
        // The end of one row is no neighbour of the next one's start.
        ("0110/0110", None),
        // The first wall is a shortcut, but the break is needed for the last.
        ("010000/010111/000110", Some(12)),
    ] {
        solvers.check_both_ways(rows, expected);
    }
}

#[test]
fn grids_beyond_the_judges_sides() {
    Solvers::wall().check_both_ways(&format!("01{}", "0".repeat(300_000)), Some(300_002));
}
