//! Keys' answers.

use crate::support::Solvers;

#[test]
fn corpus() {
    Solvers::keys().check_corpus("keys");
}

#[test]
fn each_rule() {
    let mut solvers = Solvers::keys();
    for (rows, expected) in [
        ("1.0...1", Some(2)),
        ("0#1", None),
        ("0aB1", None),
        ("f0.F..1", Some(7)),
        ("0aaAA1", Some(5)),
        ("0abcdefFEDCBA1", Some(13)),
        // The end of one row is no neighbour of the next one's start.
        ("##0/1##", None),
    ] {
        solvers.check_both_ways(rows, expected);
    }
}

#[test]
fn the_largest_grid_is_searched_to_the_end() {
    let mut rows = vec![".".repeat(500); 500];
    rows[0].replace_range(..13, "0.a.b.c.d.e.f");
    rows[498].replace_range(499.., "#");
    rows[499].replace_range(498.., "#1");
    assert_eq!(Solvers::keys().answer(&rows), None);
}
