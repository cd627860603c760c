//! Wall's answers.

use crate::support::{Random, Solvers};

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

#[test]
fn a_wall_is_broken_at_each_place_in_a_word() {
    let mut solvers = Solvers::wall();
    for shift in 0..=130 {
        let lead_in = "0".repeat(shift);
        solvers.check_both_ways(&format!("{lead_in}010"), Some(shift as u32 + 3));
        solvers.check_both_ways(&format!("{lead_in}0110"), None);
        // After the break, the only way leads through a cell that is entered from the left and the right at once.
        let lower =
            ["10110", "00110", "01110", "00000", "11101", "11100"].map(|row| "1".repeat(shift + 2) + row);
        solvers.check_both_ways(&format!("01{lead_in}00000/{}", lower.join("/")), Some(shift as u32 + 15));
    }
}

#[test]
fn back_ends_agree_on_random_grids_and_their_transposes() {
    let mut random = Random(1);
    let grids = (0..2000).map(|round| {
        let height = 1 + random.below(12);
        let cols = 1 + random.below([10, 140][round % 2]);
        let mut rows = random.rows(height, cols, ["01", "001", "0001"][round % 3]);
        rows[0].replace_range(..1, "0");
        rows[height - 1].replace_range(cols - 1.., "0");
        rows
    });
    assert!(Solvers::wall().count_solved(grids) > 500);
}

/// One back end only sweeps, so it is the check on the runs of the others.
#[test]
fn back_ends_agree_on_corridors() {
    let mut random = Random(1);
    let grids = (0..6000).map(|_| random.corridors(b'1', b'0', &["0", "0", "000000000000001"]));
    assert!(Solvers::wall().count_solved(grids) > 2000);
}

/// It has 45,000 layers, so no back end may do work for the whole board in each.
#[test]
fn a_long_snake_is_walked_from_end_to_end() {
    let lanes = 301;
    let cols = 300;
    let (lane, wall) = ("0".repeat(cols), "1".repeat(cols - 1));
    let bend = |index: usize| if index % 2 == 1 { format!("{wall}0") } else { format!("0{wall}") };
    let rows = (1..lanes).flat_map(|index| [bend(index), bend(index), lane.clone()]);
    let rows: Vec<_> = std::iter::once(lane.clone()).chain(rows).collect();
    // The walls are too thick to break through.
    assert_eq!(Solvers::wall().answer(&rows), Some((lanes * cols + 2 * (lanes - 1)) as u32));
}
