//! Each thing that a puzzle file of version 1 can say. The wrong program fails where a stated condition holds, so
//! the smallest failing input follows from the rules.

use crate::{LISTS, Scratch, folder_with};

fn puzzle(keys: &str, expression: &str) -> Scratch {
    folder_with(&format!("version = 1\nreference = \"zero.c\"\n{keys}"), expression)
}

/// Checks the shrunk input, and that what `gen` writes reads back.
fn shrinks_to(keys: &str, is_wrong: &str, smallest: &str, minimal: &str) {
    let scratch = puzzle(keys, is_wrong);
    let report = scratch.hunt("p.toml my.c", 1);
    assert_eq!((report["input"].as_str(), report["minimal"].as_str()), (Some(smallest), Some(minimal)));
    scratch.write("made.in", &scratch.run("gen p.toml --seed 3", 0).0);
    assert!(scratch.run("solve p.toml made.in --route", 0).0.starts_with("0\n\n"));
}

const BITS: &str = "tiles = [0, 1]\nspaced = true\n";

#[test]
fn a_parameter_on_a_line_of_its_own_and_columns_first() {
    let keys = format!(
        "layout = ['K', 'cols rows', 'grid']\nrows = [1, 9]\ncols = [1, 9]\nparams.K = [0, 30]\n{BITS}"
    );
    shrinks_to(&keys, "n[0] >= 7 && n[1] >= 2", "7\n2 1\n0 0\n", "proved");
}

#[test]
fn a_square_of_unspaced_digits() {
    shrinks_to(
        "layout = ['side', 'grid']\nside = [2, 9]\ntiles = [0, 1]\nspaced = false",
        "n[0] >= 3 && n[1] >= 100",
        "3\n100\n000\n000\n",
        "proved",
    );
}

#[test]
fn tokens_with_counts_and_fixed_corners() {
    let keys = "layout = ['rows cols', 'grid']\nrows = [1, 8]\ncols = [1, 8]\ntiles = [0, -1, 2]\n\
                counts.2 = [2, 10]\nfixed = { top-left = -1, bottom-right = 0 }";
    shrinks_to(keys, "1", "1 4\n-1 2 2 0\n", "proved");
}

#[test]
fn numbers_tie_at_their_extreme_and_shrink() {
    let keys = "layout = ['rows cols', 'grid']\nrows = [1, 9]\ncols = [1, 9]\nnumbers = [1, 10000]";
    shrinks_to(keys, "count(2, 10000) >= 2", "1 2\n10000 10000\n", "proved");
    shrinks_to(keys, "count(2, 4321) >= 1", "1 1\n4321\n", "proved");
}

#[test]
fn a_position_on_a_kind_of_cell_inside_a_border() {
    let keys = format!(
        "layout = ['rows cols', 'robot.row robot.col d', 'grid']\nrows = [3, 9]\ncols = [3, 9]\n{BITS}\
         fixed.border = 1\nparams.d = [0, 3]\npositions.robot = {{ base = 0, on = [0] }}"
    );
    shrinks_to(&keys, "n[3] == 2 && n[4] == 1", "3 4\n1 2 1\n1 1 1 1\n1 0 0 1\n1 1 1 1\n", "proved");
}

#[test]
fn several_grids_after_a_count() {
    let keys =
        format!("layout = ['rows cols', 'grid']\nrows = [1, 9]\ncols = [1, 9]\ngrids = [1, 100]\n{BITS}");
    shrinks_to(&keys, "n[0] >= 2", "2\n1 1\n0\n1 1\n0\n", "proved");
}

#[test]
fn cells_as_a_list_of_points() {
    let keys = "layout = ['cols rows points', 'cells at col row from 1']\nrows = [1, 9]\ncols = [1, 9]\ntiles = ['.', '#']";
    shrinks_to(keys, "n[2] >= 1 && n[3] == 3", "3 1 1\n3 1\n", "proved");
}

#[test]
fn layers_with_a_blank_line_after_each() {
    let keys = format!(
        "layout = ['cols rows layers', 'grid']\nrows = [1, 5]\ncols = [1, 5]\nlayers = [1, 5]\ngap = true\n{BITS}"
    );
    shrinks_to(&keys, "n[2] >= 2 && n[0] >= 2 && n[3]", "2 1 2\n1 0\n\n0 0\n\n", "proved");
}

#[test]
fn two_matrices_under_one_header() {
    let keys = "layout = ['side', 'grid']\nside = [1, 6]\nlayers = 2\nnumbers = [0, 1000]";
    shrinks_to(keys, "n[0] >= 3 && n[len - 1] > 0", "3\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 1\n", "local");
}

#[test]
fn a_list_of_queries_keeps_to_its_cells() {
    let keys = "layout = ['rows cols queries', 'grid', 'lines of queries']\nrows = [1, 12]\ncols = [1, 12]\nnumbers = [0, 50]\n\
                lists.queries = { length = [1, 200], items = ['row', 'col', [1, 9]], base = 1 }";
    let last_cell = "n[3 + (n[len - 3] - 1) * n[1] + n[len - 2] - 1]";
    shrinks_to(
        keys,
        &format!("n[2] >= 2 && n[len - 1] >= 4 && {last_cell} >= 20"),
        "1 1 2\n20\n1 1 1\n1 1 4\n",
        "proved",
    );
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
        "len > n[0] * n[0] + 3 && n[len - 1] > 2",
        "1\n0\n2\n1 3\n",
        "proved",
    );
    shrinks_to(
        &keys("'letters of moves'", "['U', 'D']"),
        "getchar() == 'D' && getchar() == 'U'",
        "1\n0\nDU\n",
        "proved",
    );
}

#[test]
fn a_fixed_size_and_contest_files() {
    let scratch = puzzle(
        "layout = ['grid']\nrows = 2\ncols = 3\ntiles = ['.', 'x']\nfiles = ['board.dat', 'board.res']",
        "0",
    );
    let names = "#define IN \"board\" \".dat\"\n#define OUT \"board\" \".res\"\n#include <stdio.h>\n";
    scratch.write(
        "my.c",
        &format!(
            "{names}int main(void) {{ fprintf(fopen(OUT, \"w\"), \"%d\", fgetc(fopen(IN, \"r\")) == 'x'); }}"
        ),
    );
    assert_eq!(scratch.hunt("p.toml my.c", 1)["input"], "x..\n...\n");
}

#[test]
fn the_golden_files_of_version_1_open() {
    let scratch = puzzle("", "0");
    scratch.write("p.toml", include_str!("golden/v1.toml"));
    scratch.write("old.in", "2\n4 3\n####\n#.x#\n####\n2 2\n0\n");
    assert_eq!(scratch.run("solve p.toml old.in", 0).0, "0\n");
    scratch.write("p.toml", include_str!("golden/v1-lists.toml"));
    scratch.write("old.in", LISTS);
    assert_eq!(scratch.run("solve p.toml old.in", 0).0, "0\n");
}

#[test]
fn a_mistake_in_a_list_is_located() {
    let scratch = puzzle("", "0");
    scratch.write("p.toml", include_str!("golden/v1-lists.toml"));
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
        scratch.write("bad.in", &LISTS.replacen(old, new, 1));
        let (_, said) = scratch.run("solve p.toml bad.in", 2);
        assert!(said.contains(message), "{new}: {said}");
    }
}

#[test]
fn the_enumeration_keeps_moving_where_valid_inputs_are_sparse() {
    let many = format!("layout = ['rows cols', 'grid']\nrows = [3, 10]\ncols = [3, 10]\ngrids = 30\n{BITS}");
    let rare = "layout = ['side', 'p.row p.col', 'grid']\nside = [5, 9]\nnumbers = [0, 100]\npositions.p = { base = 1, on = [100] }";
    for keys in [&many, rare] {
        assert_eq!(puzzle(keys, "0").hunt("p.toml my.c", 0)["verdict"], "none-found");
    }
}

#[test]
fn each_mistake_is_located() {
    const GOOD: &str = "layout = ['rows cols', 'grid']\nrows = [1, 6]\ncols = [1, 6]\ntiles = ['.', '#']\n";
    for (old, new, message) in [
        ("version = 1", "version = 3\nshiny = true", "line 1: this gridiff reads versions 1 to 2, not 3"),
        ("version = 1", "", "line 1: a puzzle file starts with `version = 2`"),
        ("zero.c", "gone.c", "line 2: "),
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
        let scratch = puzzle(GOOD, "0");
        scratch.write("p.toml", &scratch.read("p.toml").replacen(old, new, 1));
        let (_, said) = scratch.run("gen p.toml", 2);
        assert!(said.starts_with(&format!("error: p.toml: {message}")), "{new}: {said}");
    }
}
