//! Gravity's answers.

use crate::support::{Random, Solvers};

fn mirror(rows: &[String]) -> Vec<String> {
    rows.iter().map(|row| row.chars().rev().collect()).collect()
}

/// The rules do not tell left from right, so each case is checked both ways.
#[track_caller]
fn check(solvers: &mut Solvers, rows: &[String], expected: Option<u32>) {
    assert_eq!(solvers.answer(rows), expected, "{rows:?}");
    assert_eq!(solvers.answer(&mirror(rows)), expected, "{rows:?} mirrored");
}

#[test]
fn corpus() {
    Solvers::gravity().check_corpus("gravity");
}

#[test]
fn each_rule_at_each_place_in_a_word() {
    let cases: [(&[&str], _); 10] = [
        // Without a floor he falls off the grid before he can step.
        (&["CD"], None),
        (&["CD", "#."], Some(0)),
        (&["C", "D", "."], Some(0)),
        (&["D", "C", "#"], Some(1)),
        (&["D", "C", "."], None),
        (&["C#D", "###"], None),
        // A flip between two blocks.
        (&["##.", "C.D", "#.."], Some(1)),
        // He cannot flip in mid-fall, though a block would then bear him.
        (&[".#.", "C.D", "#.."], None),
        (&["#..", "..D", "C#.", "#.."], None),
        (&["#####", "#...#", "#...D", "#C...", "##.##"], Some(3)),
    ];
    let mut solvers = Solvers::gravity();
    for (rows, expected) in cases {
        for shift in 0..=130 {
            let rows: Vec<_> = rows.iter().map(|row| "#".repeat(shift) + row).collect();
            check(&mut solvers, &rows, expected);
        }
    }
}

#[test]
fn long_walks_end_at_a_hole() {
    let mut solvers = Solvers::gravity();
    for gap in 1..200 {
        let hall = format!("C{}D", ".".repeat(gap));
        check(&mut solvers, &[hall.clone(), "#".repeat(gap + 2)], Some(0));
        check(&mut solvers, &[hall, "#".repeat(gap) + ".#"], None);
    }
}

#[test]
fn a_long_fall_upwards() {
    let mut rows = vec![".".to_owned(); 10_000];
    rows[0] = "D".to_owned();
    rows.extend(["C", "#"].map(String::from));
    check(&mut Solvers::gravity(), &rows, Some(1));
}

#[test]
fn back_ends_agree_on_random_grids_and_their_mirror_images() {
    let mut solvers = Solvers::gravity();
    let mut random = Random(1);
    let mut flipped = 0;
    for round in 0..2000 {
        let height = 4 + random.below(12);
        let cols = 1 + random.below(140);
        let mut rows = random.rows(height, cols, ["#...", "#......"][round % 2]);
        rows[0] = "#".repeat(cols);
        rows[height - 1] = "#".repeat(cols);
        for (row, marker) in [(1, "C"), (height - 2, "D")] {
            let col = random.below(cols);
            rows[row].replace_range(col..=col, marker);
        }
        let answer = solvers.answer(&rows);
        assert_eq!(solvers.answer(&mirror(&rows)), answer, "{rows:?}");
        flipped += usize::from(answer > Some(0));
    }
    assert!(flipped > 200);
}
