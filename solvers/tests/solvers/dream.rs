//! Dream's answers.

use crate::support::{Random, Solvers, transpose};

/// The rules do not tell rows from columns, so each case is checked both ways.
#[track_caller]
fn check(solvers: &mut Solvers, rows: &[impl AsRef<str>], expected: Option<usize>) {
    let expected = expected.map(|moves| moves as u32);
    assert_eq!(solvers.answer(rows), expected);
    assert_eq!(solvers.answer(&transpose(rows)), expected, "transposed");
}

#[test]
fn corpus() {
    Solvers::dream().check_corpus("dream");
}

#[test]
fn each_rule_at_each_place_in_a_word() {
    let cases: [(&[&str], _); 12] = [
        (&["1"], Some(0)),
        (&["101"], None),
        (&["131"], None),
        (&["121331"], Some(5)),
        (&["12431"], None),
        (&["124234231"], Some(8)),
        (&["1021", "1141", "1040", "1311"], Some(10)),
        // A detour for the smell, and back over the same tile.
        (&["1131", "2001"], Some(6)),
        // A slide passes its exit, and blue stops it there.
        (&["1410", "0100", "0111"], None),
        (&["1430", "0100", "0111"], Some(5)),
        // Two slides stop on one tile at once: down and to the left, and then up and to the left.
        (&["12434", "34011", "44414", "44041"], Some(11)),
        (&["1134432", "4144444", "4444403", "4104421", "2441041"], Some(18)),
    ];
    let mut solvers = Solvers::dream();
    for (rows, expected) in cases {
        for shift in 0..=130 {
            let lead_in = |row| if row == 0 { "1" } else { "0" }.repeat(shift);
            let rows: Vec<_> = rows.iter().enumerate().map(|(row, tiles)| lead_in(row) + tiles).collect();
            check(&mut solvers, &rows, expected.map(|moves| moves + shift));
        }
    }
}

#[test]
fn snakes_are_walked_from_end_to_end() {
    let mut solvers = Solvers::dream();
    for cols in [3, 63, 64, 65, 128, 200] {
        for (bend, tile) in [("1", "1"), ("2", "1"), ("1", "2"), ("1", "4")] {
            let lane = format!("1{}1", tile.repeat(cols - 2));
            let wall = "0".repeat(cols - 1);
            let rows = [lane.clone(), format!("{wall}{bend}"), lane.clone(), format!("1{wall}"), lane];
            check(&mut solvers, &rows, Some(3 * cols + 1));
        }
    }
}

#[test]
fn a_corridor_is_left_through_its_only_opening() {
    Solvers::dream().check_openings(b'1', b'0');
}

#[test]
fn bessie_turns_back_at_a_corridor_s_first_tile() {
    // Only the slide back is stopped above the opening, by the blue tile that she came over. The detour at
    // the start keeps this out of the first layer, which is always swept.
    let mut solvers = Solvers::dream();
    for blue in 1..5 {
        for purple in 1..6 {
            let top = format!("10112{}{}1111111111", "3".repeat(blue), "4".repeat(purple));
            let rock = "0".repeat(2 + blue);
            let opening = format!("111{rock}1{}", "0".repeat(purple + 9));
            let rows = [top, opening, format!("000{rock}{}", "1".repeat(purple + 10))];
            check(&mut solvers, &rows, Some(18 + blue + 3 * purple));
        }
    }
}

#[test]
fn a_corridor_may_open_into_a_room() {
    // Down the left side, along the bottom, up and back through the whole room, and out at its top.
    let side = 150;
    let mut rows = vec![format!("10{}", "1".repeat(side + 2))];
    rows.extend((1..side).map(|_| format!("10{}01", "1".repeat(side))));
    rows.push(format!("1{}101", "0".repeat(side)));
    rows.push(format!("{}01", "1".repeat(side + 2)));
    check(&mut Solvers::dream(), &rows, Some(4 * (side + 1) + 2));
}

#[test]
fn long_and_large_grids() {
    let mut solvers = Solvers::dream();
    check(&mut solvers, &[format!("1{}1", "4".repeat(9998))], Some(9999));
    check(&mut solvers, &vec!["1".repeat(64); 4200], Some(63 + 4199));
}

#[test]
fn back_ends_agree_on_random_grids_and_their_transposes() {
    let mut random = Random(1);
    let grids = (0..3000).map(|round| {
        let height = 1 + random.below(12);
        let cols = 1 + random.below([10, 140][round % 2]);
        let mut rows =
            random.rows(height, cols, ["01234", "0111", "0111112234", "0123444444", "0112333"][round % 5]);
        rows[0].replace_range(..1, "1");
        rows[height - 1].replace_range(cols - 1.., "1");
        rows
    });
    assert!(Solvers::dream().count_solved(grids) > 500);
}

/// One back end only sweeps, so it is the check on the runs of the others.
#[test]
fn back_ends_agree_on_corridors() {
    let mixtures =
        ["1", "4", "3", "124", "1112", "1114", "11123", "11111124", "44444442", "1111111111112434"];
    let mut random = Random(1);
    let grids = (0..12_000).map(|round| random.corridors(b"0004"[round % 4], b'1', &mixtures));
    assert!(Solvers::dream().count_solved(grids) > 2000);
}
