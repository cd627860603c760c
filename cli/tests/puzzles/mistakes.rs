//! A mistake in a puzzle file gets its line and its cause.

use crate::puzzle;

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
        (
            "'#']",
            "'#']\ncounts = { '.' = 30, '#' = 30 }",
            "line 3: the constraints leave `the number of rows` no value",
        ),
    ] {
        let scratch = puzzle(GOOD, "0");
        scratch.write("p.toml", &scratch.read("p.toml").replacen(old, new, 1));
        let (_, said) = scratch.run("gen p.toml", 2);
        assert!(said.starts_with(&format!("error: p.toml: {message}")), "{new}: {said}");
    }
}
