//! Errors, chunks and reuse: what `Solver` promises besides the answer.

use gridiff_solvers::{Dream, Gravity, Keys, Marbles, Solver};

use crate::support::{Solvers, transpose};

fn accepted(solver: &dyn Solver) -> String {
    let mut out = b"kept:".to_vec();
    solver.write_accepted(&mut out);
    String::from_utf8(out).unwrap().strip_prefix("kept:").unwrap().to_owned()
}

/// Each case is the good lines, the text that `feed` must refuse after them, and the cause.
fn check_refusals(mut solvers: Solvers, cases: &[(&str, &str, &str)]) {
    for &(good, bad, cause) in cases {
        for solver in &mut solvers.all {
            solver.reset();
            let error = solver.feed([good, bad].concat().as_bytes()).expect_err(bad);
            let line = good.lines().count() + 1;
            assert_eq!(error.to_string(), format!("line {line}: {cause}"), "{bad:?}");
            assert_eq!((error.line(), error.accepted()), (line, good.len()), "{bad:?}");
            assert_eq!(accepted(solver.as_ref()), good);
        }
    }
}

#[test]
fn headers_are_canonical() {
    let bad =
        ["\n", " 1 1\n", "1\n", "1 \n", "1  1\n", "1 1 \n", "1 1\r\n", "0 1\n", "1 0\n", "01 1\n", "+1 1\n"];
    let cases = bad.map(|header| ("", header, "expected the header `N M`, both at least 1"));
    check_refusals(Solvers::dream(), &cases);
    check_refusals(Solvers::gravity(), &cases);
}

#[test]
fn headers_are_limited_to_a_hundred_times_the_judges_cells() {
    let cause = "the grid has more than 100000000 cells";
    check_refusals(
        Solvers::dream(),
        &["10000 10001\n", "100000001", "1 999999999"].map(|bad| ("", bad, cause)),
    );
    check_refusals(Solvers::gravity(), &[("", "5001 5000\n", "the grid has more than 25000000 cells")]);
    check_refusals(Solvers::wall(), &[("", "10000 10001\n", cause)]);
    check_refusals(Solvers::keys(), &[("", "501 500\n", "the grid has more than 250000 cells")]);
    check_refusals(Solvers::marbles(), &[("", "101 100\n", "the grid has more than 10000 cells")]);
    for header in ["10000 10000\n", "1 100000000\n", "100000000 1\n"] {
        assert_eq!(Dream::new().feed(header.as_bytes()), Ok(header.len()));
    }
    assert_eq!(Gravity::new().feed(b"5000 5000\n"), Ok(10));
}

#[test]
fn dream_rows_are_strict() {
    let (length, tiles) = ("expected a row of width 2", "expected tiles 0 to 4 with one space between them");
    let corner = "the top-left and bottom-right tiles must be 1";
    let cases = [
        ("2 2\n", "1\n", length),
        ("2 2\n", "1\n1\n", length),
        ("2 2\n", "1 1 ", length),
        ("2 2\n", "1 1\r\n", length),
        ("2 2\n", "1 5\n", tiles),
        ("2 2\n", "111\n", tiles),
        ("2 2\n", "2 1\n", corner),
        ("2 2\n1 4\n", "1 0\n", corner),
        ("2 2\n1 3\n2 1\n", "\n", "there is text after the last row"),
    ];
    check_refusals(Solvers::dream(), &cases);
}

#[test]
fn gravity_rows_are_strict() {
    let cases = [
        ("2 2\n", "C\n", "expected a row of width 2"),
        ("2 2\n", "C..", "expected a row of width 2"),
        ("2 2\n", "Cd\n", "expected only the tiles `.`, `#`, `C` and `D`"),
        ("2 2\n", "CC\n", "there is more than one `C`"),
        ("2 2\n#D\n", "CD\n", "there is more than one `D`"),
    ];
    check_refusals(Solvers::gravity(), &cases);
}

#[test]
fn wall_rows_are_strict() {
    let corner = "expected `0` in the top-left and bottom-right corners";
    let cases = [
        ("2 2\n", "02\n", "expected only the tiles `0` and `1`"),
        ("2 2\n", "10\n", corner),
        ("2 2\n01\n", "01\n", corner),
    ];
    check_refusals(Solvers::wall(), &cases);
}

#[test]
fn keys_rows_are_strict() {
    let tiles = "expected only the tiles `.`, `#`, `0`, `1`, `a` to `f` and `A` to `F`";
    let cases = [
        ("2 2\n", "g0\n", tiles),
        ("2 2\n", "0G\n", tiles),
        ("2 2\n01\n", "10\n", "there is more than one `0`"),
    ];
    check_refusals(Solvers::keys(), &cases);
    assert_eq!(Keys::new().solve(b"1 1\n0\n").unwrap_err().to_string(), "line 2: there is no `1`");
}

#[test]
fn marbles_rows_are_strict() {
    let border = "expected `#` all along the border";
    let cases = [
        ("3 4\n", "#.##\n", border),
        ("3 4\n####\n", "R..#\n", border),
        ("3 4\n####\n", "#...\n", border),
        ("3 4\n####\n#RB#\n", "#O##\n", border),
        ("3 4\n####\n", "#r.#\n", "expected only the tiles `.`, `#`, `R`, `B` and `O`"),
        ("3 4\n####\n", "#OO#\n", "there is more than one `O`"),
    ];
    check_refusals(Solvers::marbles(), &cases);
    assert_eq!(Marbles::new().solve(b"2 1\n#\n#\n").unwrap_err().to_string(), "line 3: there is no `R`");
}

#[test]
fn finish_reports_what_is_missing() {
    let cases = [
        ("", 1, "expected the header `N M`, both at least 1"),
        ("2 2\nCD\n", 3, "the text ends before the last row"),
        ("1 2\n.D\n", 2, "there is no `C`"),
        ("1 2\nC#\n", 2, "there is no `D`"),
    ];
    for (text, line, cause) in cases {
        let mut solver = Gravity::new();
        let error = solver.solve(text.as_bytes()).unwrap_err();
        assert_eq!((error.to_string(), error.accepted()), (format!("line {line}: {cause}"), 0));
        assert_eq!(solver.finish(), Err(error));
        assert_eq!(accepted(&solver), text);
    }
}

#[test]
fn solve_refuses_an_unterminated_line() {
    let error = Dream::new().solve(b"2 2\n1 1\n1 1").unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.accepted()),
        ("line 3: the line does not end in a newline", 8)
    );
}

#[test]
fn a_short_row_is_noticed_across_chunks() {
    let mut solver = Gravity::new();
    assert_eq!(solver.feed(b"1 9\nC.."), Ok(4));
    assert_eq!(solver.feed(b"C..\n").unwrap_err().line(), 2);
}

#[test]
fn a_refused_line_can_be_replaced() {
    for solver in &mut Solvers::gravity().all {
        solver.feed(b"2 3\nDC?\n").unwrap_err();
        assert_eq!(solver.feed(b"C.D\n###\n"), Ok(8));
        assert_eq!(solver.finish(), Ok(Some(0)));
    }
    for solver in &mut Solvers::keys().all {
        solver.feed(b"1 2\n00\n").unwrap_err();
        assert_eq!(solver.feed(b"01\n"), Ok(3));
        assert_eq!(solver.finish(), Ok(Some(1)));
    }
    for solver in &mut Solvers::dream().all {
        solver.feed(b"2 2\n1 0\n0 0\n").unwrap_err();
        assert_eq!(solver.feed(b"4 1\n"), Ok(4));
        assert_eq!(solver.finish(), Ok(Some(2)));
    }
}

#[test]
fn the_accepted_text_outlasts_a_search_through_corridors() {
    for (mut solvers, free, rock) in [(Solvers::dream(), "1", "0"), (Solvers::wall(), "0", "1")] {
        let corridor = free.repeat(150);
        let wall = rock.repeat(149);
        let bend = [corridor.clone(), wall.clone() + free, wall.clone() + free, corridor.clone()];
        let back = [free.to_owned() + &wall, free.to_owned() + &wall];
        let mut snake = [&bend[..], &back].concat().into_iter().cycle().take(36).collect::<Vec<_>>();
        snake.push(corridor);
        solvers.check_copy_after_search(&snake);
        solvers.check_copy_after_search(&transpose(&snake));
    }
}

#[test]
fn chunks_of_any_size_give_the_same_text_and_answer() {
    let dream = ["1".repeat(70), "01234".repeat(13) + "11111"];
    let gravity = [format!("C{}D", ".".repeat(68)), "#".repeat(70)];
    for (mut solvers, rows, answer) in [(Solvers::dream(), dream, 70), (Solvers::gravity(), gravity, 0)] {
        let text = solvers.text(&rows);
        for solver in &mut solvers.all {
            for size in 1..=text.len() {
                solver.reset();
                let mut pending = Vec::new();
                for chunk in text.as_bytes().chunks(size) {
                    pending.extend(chunk);
                    let taken = solver.feed(&pending).unwrap();
                    pending.drain(..taken);
                    assert!(!pending.contains(&b'\n'));
                }
                assert_eq!([solver.finish(), solver.finish()], [Ok(Some(answer)), Ok(Some(answer))]);
                assert_eq!(accepted(solver.as_ref()), text);
            }
        }
    }
}

#[test]
fn finish_repeats_its_answer_though_the_search_has_used_up_the_grid() {
    for solver in &mut Solvers::dream().all {
        assert_eq!(solver.solve(b"2 3\n1 3 1\n2 0 1\n"), Ok(Some(5)));
        assert_eq!(solver.finish(), Ok(Some(5)));
    }
}

#[test]
fn back_ends_have_distinct_names() {
    let dream: Vec<_> = Dream::backends().iter().map(ToString::to_string).collect();
    let best = dream[0].as_str();
    assert_eq!(dream, [best, "portable-words", "portable-narrow-cells", &format!("{best}-alternating")]);
    let gravity: Vec<_> = Gravity::backends().iter().map(ToString::to_string).collect();
    let mut expected = vec![best, "portable", "portable-narrow"];
    expected.dedup();
    assert_eq!(gravity, expected);
}

#[test]
fn solvers_are_ordinary_values() {
    fn describe<S: Solver + Send + Default + std::fmt::Debug>() -> String {
        format!("{:?}", S::default())
    }
    assert_eq!([describe::<Dream>(), describe::<Gravity>()], ["Dream { .. }", "Gravity { .. }"]);
}
