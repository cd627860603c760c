//! Each reference against the stored cases, and against routes worked out from the rules.
//!
//! Every grid here has only one best route, so no test depends on the order in which moves are tried.

use gridiff_reference::{Route, dream, gravity, keys, marbles, wall};

type Solve<State> = fn(&str) -> Option<Route<State>>;

fn check_corpus<State>(puzzle: &str, solve: Solve<State>) {
    assert_ne!(gridiff_corpus::cases(puzzle).count(), 0);
    for case in gridiff_corpus::cases(puzzle) {
        let answer = solve(case.input).map_or("-1".to_owned(), |route| route.answer.to_string());
        assert_eq!(answer, case.answer.trim_end(), "{puzzle}/{}", case.name);
    }
}

/// Each case is rows joined by `/`, then the answer and the states as `show` writes them.
fn check_routes<State>(
    solve: Solve<State>,
    show: fn(&State) -> String,
    cases: &[(&str, Option<(usize, &str)>)],
) {
    for &(grid, expected) in cases {
        let rows: Vec<_> = grid.split('/').collect();
        let text = format!("{} {}\n{}\n", rows.len(), rows[0].replace(' ', "").len(), rows.join("\n"));
        let found = solve(&text)
            .map(|route| (route.answer, route.states.iter().map(show).collect::<Vec<_>>().join(" ")));
        assert_eq!(found, expected.map(|(answer, states)| (answer, states.to_owned())), "{grid}");
    }
}

/// A cell as two digits: its row and its column.
fn cell((row, col): (usize, usize)) -> String {
    format!("{row}{col}")
}

fn arrow(way: (isize, isize)) -> &'static str {
    match way {
        (0, 1) => ">",
        (1, 0) => "v",
        (0, -1) => "<",
        (-1, 0) => "^",
        _ => panic!("{way:?} does not lead to a neighbour"),
    }
}

#[test]
fn stored_cases() {
    check_corpus("dream", dream::solve);
    check_corpus("gravity", gravity::solve);
    check_corpus("keys", keys::solve);
    check_corpus("marbles", marbles::solve);
    check_corpus("wall", wall::solve);
}

/// `*` is the smell, and an arrow the way in which a purple tile was entered.
#[test]
fn dream_routes() {
    check_routes(
        dream::solve,
        |state| cell(state.at) + if state.smells { "*" } else { "" } + state.sliding.map_or("", arrow),
        &[
            ("1", Some((0, "00"))),
            ("1 0 1", None),
            ("1 3 1", None),
            ("1 2 1 3 1", Some((4, "00 01* 02* 03* 04*"))),
            // Purple takes the smell at once.
            ("1 2 4 1", Some((3, "00 01* 02> 03"))),
            ("1 2 4 3 1", None),
            // A detour for the smell, and back over the same tile.
            ("1 3 1/2 0 1", Some((5, "00 10* 00* 01* 02* 12*"))),
            // A slide passes a turning, unless red, blue or the edge stops it there.
            ("1 4 1/0 1 0/0 1 1", None),
            ("1 4 0/0 1 1", Some((3, "00 01> 11 12"))),
            ("1 4 3/0 1 1", Some((3, "00 01> 11 12"))),
            ("1 0/4 1", Some((2, "00 10v 11"))),
            ("1 0 4 4 4/4 4 4 0 1", Some((7, "00 10v 11> 12> 02^ 03> 04> 14"))),
            ("1 1/0 1/4 1/1 0/1 1", Some((7, "00 01 11 21 20< 30 40 41"))),
        ],
    );
}

/// The arrow is gravity.
#[test]
fn gravity_routes() {
    check_routes(
        gravity::solve,
        |state| cell(state.at) + arrow((state.gravity, 0)),
        &[
            // Without a floor he falls off the grid before he can step or flip.
            ("CD", None),
            ("D/C/.", None),
            ("CD/#.", Some((0, "00v 01v"))),
            ("DC/.#", Some((0, "01v 00v"))),
            ("C#D/###", None),
            // She is met in mid-fall.
            ("C/./D/.", Some((0, "00v 10v 20v"))),
            ("D/C/#", Some((1, "10v 10^ 00^"))),
            // A flip between two blocks.
            ("##./C.D/#..", Some((1, "10v 10^ 11^ 12^"))),
            // Steps are free, so a long walk beats a flip.
            ("####/C.../###./D.../####", Some((0, "10v 11v 12v 13v 23v 33v 32v 31v 30v"))),
        ],
    );
}

/// `*` is a broken wall.
#[test]
fn wall_routes() {
    check_routes(
        wall::solve,
        |state| cell(state.at) + if state.has_broken { "*" } else { "" },
        &[
            ("0", Some((1, "00"))),
            ("0/0", Some((2, "00 10"))),
            ("0100", Some((4, "00 01* 02* 03*"))),
            ("0110", None),
            ("01010", None),
            // The first wall is a shortcut, but the break is needed for the last.
            ("0100010/0101110/0001110", Some((13, "00 10 20 21 22 12 02 03 04 05* 06* 16* 26*"))),
        ],
    );
}

/// The letters are the keys held.
#[test]
fn keys_routes() {
    check_routes(
        keys::solve,
        |state| {
            cell(state.at)
                + &('a'..='f')
                    .zip(state.keys)
                    .filter_map(|(key, held)| held.then_some(key))
                    .collect::<String>()
        },
        &[
            ("1.0...1", Some((2, "02 01 00"))),
            ("1/0", Some((1, "10 00"))),
            ("0#1", None),
            ("0A1", None),
            ("0abcdeF1", None),
            ("f0F1", Some((4, "01 00f 01f 02f 03f"))),
            // A key stays, whether it is used or found again.
            ("0aaAA1", Some((5, "00 01a 02a 03a 04a 05a"))),
            ("0bdDB1", Some((5, "00 01b 02bd 03bd 04bd 05bd"))),
            ("0ceEC1", Some((5, "00 01c 02ce 03ce 04ce 05ce"))),
        ],
    );
}

/// Red's cell, then blue's.
#[test]
fn marbles_routes() {
    check_routes(
        marbles::solve,
        |state| cell(state.red) + "," + &cell(state.blue),
        &[
            ("#####/#BOR#/#####", Some((1, "13,11 12,11"))),
            ("######/#O#RB#/######", None),
            // Blue may drop neither before red nor after it.
            ("#####/#OBR#/#####", None),
            ("#####/#ORB#/#####", None),
            // Red drops in mid-roll, and blue rolls on.
            ("######/#RO..#/#B...#/######", Some((1, "11,21 12,24"))),
            // Red stops above the hole only because blue is ahead of it.
            ("######/#R.B.#/###O##/######", Some((2, "11,13 13,14 23,14"))),
            // Blue stops behind red.
            ("######/#B.R.#/####O#/######", Some((2, "13,11 14,13 24,13"))),
        ],
    );
}
