//! Marbles' answers.

use crate::support::Solvers;

#[test]
fn corpus() {
    Solvers::marbles().check_corpus("marbles");
}

#[test]
fn each_rule() {
    let mut solvers = Solvers::marbles();
    for (rows, expected) in [
        ("#####/#BOR#/#####", Some(1)),
        ("#####/#ORB#/#####", None),
        ("#####/#OBR#/#####", None),
        ("######/#O#RB#/######", None),
        // Red stops above the hole only because blue is ahead of it.
        ("######/#R.B.#/###O##/######", Some(2)),
    ] {
        solvers.check_both_ways(rows, expected);
    }
}

#[test]
fn a_staircase_may_take_ten_tilts_and_no_more() {
    let mut solvers = Solvers::marbles();
    for tilts in 1..=12 {
        let mut rows = vec!["#".repeat(100); 100];
        for stair in 0..=tilts {
            let tile = match stair {
                0 => "R",
                _ if stair == tilts => "O",
                _ => ".",
            };
            let col = 1 + usize::div_ceil(stair, 2);
            rows[1 + stair / 2].replace_range(col..=col, tile);
        }
        rows[98].replace_range(1..2, "B");
        solvers.check_both_ways(&rows.join("/"), (tilts <= 10).then_some(tilts as u32));
    }
}
