//! Each thing that a file of version 1 can say. The wrong solution fails where a stated condition holds, so the
//! smallest failing input follows from the rules.

use gridiff_harness::check::Verdict;
use gridiff_harness::input::{Random, Sizes};
use gridiff_harness::search::Minimal;

use super::{Claim, Printing, claim, hunt, numbers, of_file, saying};
use crate::problem::Problem;

const HEADER: &str = "version = 1\nname = 'p'\n";
const GOLDEN_LISTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../cli/tests/puzzles/golden/v1-lists.toml");

/// The right answer is always 0.
fn problem(keys: &str) -> Problem {
    of_file(&format!("{HEADER}{keys}"), saying("0")).unwrap()
}

/// Checks the shrunk input, and that a generated one reads back.
fn text_shrinks_to(keys: &str, is_wrong: &(dyn Fn(&str) -> bool + Sync), smallest: &str, minimal: Minimal) {
    let problem = problem(keys);
    let report = hunt(&problem, &Printing(|text: &str| u8::from(is_wrong(text)).to_string()));
    let finding = &report.findings[0];
    assert_eq!(finding.fault.failure.verdict, Verdict::WrongAnswer);
    assert_eq!((&*finding.fault.case.text, finding.minimal), (smallest, minimal));

    let puzzle = &problem.puzzle;
    let made = puzzle.generate_up_to(6, &mut Random::new(3)).unwrap();
    assert!(puzzle.read(puzzle.write(&made).as_bytes(), Sizes::Judge).unwrap() == made);
}

/// The condition is on the input's numbers.
fn shrinks_to(keys: &str, is_wrong: fn(&[i64]) -> bool, smallest: &str, minimal: Minimal) {
    text_shrinks_to(keys, &|text| is_wrong(&numbers(text)), smallest, minimal);
}

const BITS: &str = "tiles = [0, 1]\nspaced = true\n";

#[test]
fn a_parameter_on_a_line_of_its_own_and_columns_first() {
    let keys = format!(
        "layout = ['K', 'cols rows', 'grid']\nrows = [1, 9]\ncols = [1, 9]\nparams.K = [0, 30]\n{BITS}"
    );
    shrinks_to(&keys, |n| n[0] >= 7 && n[1] >= 2, "7\n2 1\n0 0\n", Minimal::Proved);
}

#[test]
fn a_square_of_unspaced_digits() {
    shrinks_to(
        "layout = ['side', 'grid']\nside = [2, 9]\ntiles = [0, 1]\nspaced = false",
        |n| n[0] >= 3 && n[1] >= 100,
        "3\n100\n000\n000\n",
        Minimal::Proved,
    );
}

#[test]
fn tokens_with_counts_and_fixed_corners() {
    let keys = "layout = ['rows cols', 'grid']\nrows = [1, 8]\ncols = [1, 8]\ntiles = [0, -1, 2]\n\
                counts.2 = [2, 10]\nfixed = { top-left = -1, bottom-right = 0 }";
    shrinks_to(keys, |_| true, "1 4\n-1 2 2 0\n", Minimal::Proved);
}

#[test]
fn numbers_tie_at_their_extreme_and_shrink() {
    let keys = "layout = ['rows cols', 'grid']\nrows = [1, 9]\ncols = [1, 9]\nnumbers = [1, 10000]";
    shrinks_to(
        keys,
        |n| n[2..].iter().filter(|&&cell| cell == 10000).count() >= 2,
        "1 2\n10000 10000\n",
        Minimal::Proved,
    );
    shrinks_to(keys, |n| n[2..].iter().any(|&cell| cell >= 4321), "1 1\n4321\n", Minimal::Proved);
}

#[test]
fn a_position_on_a_kind_of_cell_inside_a_border() {
    let keys = format!(
        "layout = ['rows cols', 'robot.row robot.col d', 'grid']\nrows = [3, 9]\ncols = [3, 9]\n{BITS}\
         fixed.border = 1\nparams.d = [0, 3]\npositions.robot = {{ base = 0, on = [0] }}"
    );
    shrinks_to(&keys, |n| n[3] == 2 && n[4] == 1, "3 4\n1 2 1\n1 1 1 1\n1 0 0 1\n1 1 1 1\n", Minimal::Proved);
}

#[test]
fn several_grids_after_a_count() {
    let keys =
        format!("layout = ['rows cols', 'grid']\nrows = [1, 9]\ncols = [1, 9]\ngrids = [1, 100]\n{BITS}");
    shrinks_to(&keys, |n| n[0] >= 2, "2\n1 1\n0\n1 1\n0\n", Minimal::Proved);
}

#[test]
fn cells_as_a_list_of_points() {
    let keys = "layout = ['cols rows points', 'cells at col row from 1']\nrows = [1, 9]\ncols = [1, 9]\ntiles = ['.', '#']";
    shrinks_to(keys, |n| n[2] >= 1 && n[3] == 3, "3 1 1\n3 1\n", Minimal::Proved);
}

#[test]
fn layers_with_a_blank_line_after_each() {
    let keys = format!(
        "layout = ['cols rows layers', 'grid']\nrows = [1, 5]\ncols = [1, 5]\nlayers = [1, 5]\ngap = true\n{BITS}"
    );
    shrinks_to(&keys, |n| n[2] >= 2 && n[0] >= 2 && n[3] != 0, "2 1 2\n1 0\n\n0 0\n\n", Minimal::Proved);
}

#[test]
fn two_matrices_under_one_header() {
    let keys = "layout = ['side', 'grid']\nside = [1, 6]\nlayers = 2\nnumbers = [0, 1000]";
    shrinks_to(
        keys,
        |n| n[0] >= 3 && n[n.len() - 1] > 0,
        "3\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 1\n",
        Minimal::Local,
    );
}

#[test]
fn a_list_of_queries_keeps_to_its_cells() {
    let keys = "layout = ['rows cols queries', 'grid', 'lines of queries']\nrows = [1, 12]\ncols = [1, 12]\nnumbers = [0, 50]\n\
                lists.queries = { length = [1, 200], items = ['row', 'col', [1, 9]], base = 1 }";
    let is_wrong = |n: &[i64]| {
        let &[.., row, col, value] = n else { return false };
        n[2] >= 2 && value >= 4 && n[(3 + (row - 1) * n[1] + col - 1) as usize] >= 20
    };
    shrinks_to(keys, is_wrong, "1 1 2\n20\n1 1 1\n1 1 4\n", Minimal::Proved);
}

#[test]
fn commands_as_words_or_as_letters() {
    let keys = |layout, items| {
        format!(
            "layout = ['side', 'grid', {layout}]\nside = [1, 9]\n{BITS}lists.moves = {{ length = [1, 50], items = [{items}] }}"
        )
    };
    shrinks_to(
        &keys("'moves', 'words of moves'", "[1, 4]"),
        |n| n.len() as i64 > n[0] * n[0] + 3 && n[n.len() - 1] > 2,
        "1\n0\n2\n1 3\n",
        Minimal::Proved,
    );
    text_shrinks_to(
        &keys("'letters of moves'", "['U', 'D']"),
        &|text| text.contains("\nDU"),
        "1\n0\nDU\n",
        Minimal::Proved,
    );
}

#[test]
fn a_mistake_in_a_list_is_located() {
    const LISTS: &str = "2 1 3 2\n..#\n\n#..\n\n1 3 W\n1 1 B\n2\n-5 5\nUDU\n";
    let problem = of_file(&std::fs::read_to_string(GOLDEN_LISTS).unwrap(), saying("0")).unwrap();
    for (old, new, message) in [
        ("2 1 3 2", "2 1 3 9", "line 1, column 7: the number of pieces is 9; the judge allows 0 to 4"),
        ("1 3 W", "2 3 W", "line 6, column 1: item 1 of pieces is 2; the judge allows 1 to 1"),
        ("1 3 W", "1 3 w", "line 6, column 5: item 3 of pieces is `w`; expected one of B W"),
        ("1 3 W", "1 3", "line 6, column 4: item 3 of pieces is missing"),
        ("-5 5", "-5 5 0", "line 9, column 6: this line of costs has 3 items; expected 2"),
        ("UDU", "UDUUUUU", "line 10, column 7: this line of moves has 7 items; expected 1 to 6"),
        ("UDU\n", "", "line 10, column 1: the input ends before moves"),
        ("UDU\n", "UDU\nD", "line 11, column 1: extra text after the last of the moves"),
    ] {
        let said =
            problem.read(LISTS.replacen(old, new, 1).as_bytes(), Sizes::Judge).unwrap_err().to_string();
        assert!(said.contains(message), "{new}: {said}");
    }
}

#[test]
fn the_enumeration_keeps_moving_where_valid_inputs_are_sparse() {
    let many = format!("layout = ['rows cols', 'grid']\nrows = [3, 10]\ncols = [3, 10]\ngrids = 30\n{BITS}");
    let rare = "layout = ['side', 'p.row p.col', 'grid']\nside = [5, 9]\nnumbers = [0, 100]\npositions.p = { base = 1, on = [100] }";
    for keys in [&many, rare] {
        assert_eq!(claim(&problem(keys), &saying("0")), Claim::NoneFound);
    }
}

#[test]
fn each_mistake_is_located() {
    const GOOD: &str = "layout = ['rows cols', 'grid']\nrows = [1, 6]\ncols = [1, 6]\ntiles = ['.', '#']\n";
    for (old, new, message) in [
        ("version = 1", "version = 3\nshiny = true", "line 1: this gridiff reads versions 1 to 2, not 3"),
        ("version = 1", "", "line 1: a puzzle file starts with `version = 2`"),
        ("name = 'p'", "validator = 'gone.c'", "line 2: "),
        ("'rows cols'", "'rows N'", "line 3: `N` is not known"),
        ("'rows cols'", "'rows'", "line 3: `cols` must come before the cells"),
        (", 'grid'", "", "line 3: the layout has no \"grid\""),
        ("'.', '#'", "0, 1", "line 3: say whether spaces stand between the digits"),
        ("rows = [1, 6]", "rows = [6, 1]", "line 4: 6 is greater than 1"),
        ("rows = [1, 6]", "rows = 'six'", "line 4: expected a number, [least, most]"),
        ("rows = [1, 6]", "rows = [1, 99999999999]", "line 4: this must be from 1 to"),
        ("cols = [1, 6]", "cols = [1, 6", "line 6: "),
        ("'#']", "'.']", "line 6: `.` is listed twice"),
        ("'#']", "'#']\ncolour = 1", "line 7: unknown field `colour`"),
        ("'#']", "'#']\ncounts.X = 1", "line 7: `X` is not one of . #"),
        ("'#']", "'#']\nfixed.middle = '#'", "line 7: `middle` is none of top-left"),
        ("'#']", "'#']\nfiles = ['../x', 'y']", "line 7: expected two file names"),
        ("'#']", "'#']\nparams.K = [0, 3]", "line 3: the layout lacks `K`"),
        ("'#']", "'#']\nlayers = [1, 3]", "line 3: `layers` must come before the cells"),
        ("'#']", "'#']\nlayers = 2\nfixed.border = '#'", "line 7: `layers` cannot go with"),
        ("'#']", "'#']\nlists.Q = { length = 2, items = [[1, 2]] }", "line 3: the layout lacks `lines of Q`"),
        (
            "'grid']",
            "'grid', 'lines of Q']\nlists.Q = { length = 2, items = ['row'] }",
            "line 4: `base` must give",
        ),
        ("'#']", "'#']\nlists.Q = { length = 2, items = ['x'] }", "line 7: expected \"row\", \"col\""),
        (
            "'grid']",
            "'grid', 'lines of Q']\nlists.Q = { length = [1, 2], items = [[1, 2]] }",
            "line 3: `Q` must come before the list",
        ),
        (
            "'grid']",
            "'grid', 'letters of Q']\nlists.Q = { length = 2, items = [[1, 20]] }",
            "line 3: `letters` must be single",
        ),
        ("'#']", "'#']\ncounts = { '.' = 30, '#' = 30 }", "line 7: even the largest grid cannot meet"),
    ] {
        let file = format!("{HEADER}{GOOD}").replacen(old, new, 1);
        let said = of_file(&file, saying("0")).err().unwrap().to_string();
        assert!(said.starts_with(message), "{new}: {said}");
    }
}
