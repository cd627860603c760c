use crate::{Desk, printing};

#[test]
fn three_commands_lead_from_a_sample_to_a_smallest_counterexample() {
    let sample = "\u{feff}4 3\r\n0 0 -1 0 \r\n0 1 0 0\r\n-1 0 0 1\r\n\r\n";
    let desk =
        Desk::with(&[("s.in", sample), ("src/zero.c", &printing("0")), ("my.c", &printing("n[2] == -1"))]);
    let (said, _) = desk.run("new puzzles/p.toml --sample s.in --reference src/zero.c", 0);
    assert!(
        said.contains("guesses")
            && said.contains(r#"["cols rows", "grid"]"#)
            && said.contains("reference prints: 0"),
        "{said}"
    );
    assert_eq!(desk.hunt("puzzles/p.toml my.c", 1)["input"], "2 2\n-1 0\n0 0\n");
    assert!(desk.run("new puzzles/p.toml --sample s.in --reference my.c", 2).1.contains("exists"));
}

#[test]
fn common_forms_are_recognised() {
    for (sample, keys) in [
        ("3\n011\n100\n001\n", &[r#"["side", "grid"]"#, "spaced = false"][..]),
        ("2\n3 2\n0 0 1\n1 0 0\n", &[r#"["k1", "cols rows", "grid"]"#, "fixed.top-left"]),
        ("2 3\n50 45 37\n35 50 40\n", &["numbers = [1, 50]"]),
        (
            "3 4\n1 2 0\n1 1 1 1\n1 0 0 1\n1 1 1 1\n",
            &["p1.row p1.col k1", "fixed.border", r#"base = 0, on = ["0"]"#],
        ),
        (
            "2\n3 1\n#@.\n2 2\n.*\n@#\n",
            &["cols rows", "grids = [1, 3]", r#"counts."@" = 1"#, r##"wall = "#""##],
        ),
        ("1 1\n0\n3 2\n1 0 1\n0 1 0\n0 0\n", &[r#"until = "0 0""#]),
        ("5 3 2\n4 0\n0 2\n", &[r#"["rows cols points", "cells at row col from 0"]"#]),
        ("3 2 2\n0 1 0\n-1 0 0\n0 0 0\n0 0 1\n", &[r#"["cols rows layers", "grid"]"#, "layers = [2, 8]"]),
        (
            "2 3 4\nS.#.\n..#.\n....\n\n#...\n##..\n#..E\n\n0 0 0\n",
            &[r#"["layers rows cols", "grid"]"#, "gap = true"],
        ),
        ("2 3\n001\n010\n100\n000\n", &[r#"["rows cols", "grid"]"#, "layers = 2"]),
        (
            "2 3\n1 2 4\n8 16 32\n5\n1 1 9\n2 3 7\n1 2 7\n2 2 8\n1 3 7\n",
            &[r#""grid", "records", "lines of records"]"#, r#"items = ["row", "col", [7, 9]]"#, "base = 1"],
        ),
        ("2 3 7\n.#.\n#..\n4 4 1 3 3 2 1\n", &[r#"["rows cols records", "grid", "words of records"]"#]),
        ("2 3\n.#.\n#..\nLRRL\n", &[r#""letters of records"]"#, r#"items = [["L", "R"]]"#]),
        ("3 4\n.A..\n....\n..B.\n", &[r#"counts."A" = 1"#, r#"counts."B" = 1"#]),
        ("2 3\nESO\nOOO\n", &[r#"tiles = ["O", "E", "S"]"#, r#"counts."E" = 1"#]),
        ("4 6 2\n1 2\n3 1\n2 6\n4 5\n", &["list of coordinates"]),
        ("2 2\n.#\n#.\n", &["not swapped"]),
        ("...\n.R.\nRRY\n", &["rows = 3", "cols = 3"]),
    ] {
        let desk = Desk::with(&[("s.in", sample), ("zero.c", &printing("0"))]);
        desk.run("new p.toml --sample s.in --reference zero.c", 0);
        let drafted = desk.read("p.toml");
        assert!(keys.iter().all(|key| drafted.contains(key)), "{sample}\n{drafted}");
    }
}

#[test]
fn text_that_is_no_grid_is_refused() {
    let desk = Desk::with(&[("s.in", "hello world\n"), ("zero.c", &printing("0"))]);
    assert!(desk.run("new p.toml --sample s.in --reference zero.c", 2).1.contains("no grid was recognised"));
}

#[test]
fn what_was_pasted_with_a_sample_is_left_out_or_located() {
    const CLEAN: &str = "4 3\n0 0 -1 0\n0 1 0 0\n-1 0 0 1\n";
    let new = |sample: &str, status| {
        let desk = Desk::with(&[("s.in", sample), ("rows.c", &printing("n[1]"))]);
        let (said, message) = desk.run("new p.toml --sample s.in --reference rows.c", status);
        (std::fs::read_to_string(desk.0.path().join("p.toml")).ok(), said + &message)
    };
    let (clean, _) = new(CLEAN, 0);
    for (above, below, place) in [
        ("", "\n7\n", "line 6"),
        ("", "3\n", "line 5"),
        ("", "예제 출력 1\n3\n", "lines 5 to 6"),
        ("", "Salida\n3\n", "lines 5 to 6"),
        ("Sample Input 1\n\n", "", "line 1"),
        ("SAMPLE INPUT:\n```\n", "```\nINPUT DETAILS:\n\nFour by three.\n", "line 1"),
        ("Input: ", "Output: 3\n", "line 5"),
        ("Tomatoes\n", "", "line 1"),
    ] {
        let (drafted, said) = new(&format!("{above}{CLEAN}{below}"), 0);
        assert!(drafted == clean && said.contains(&format!("s.in: {place} (")), "{above}{below}: {said}");
    }
    for (sample, place) in
        [(CLEAN.replace("0 1 0 0", "0 1 0"), "line 3"), (format!("{CLEAN}see the note\n"), "line 5")]
    {
        let (drafted, said) = new(&sample, 2);
        assert!(drafted.is_none() && said.contains(&format!("s.in: {place}: ")), "{sample}: {said}");
    }
}

#[test]
fn the_comparison_is_drafted_from_the_references_output() {
    for (output, key) in [
        ("0.125\n", "tolerance = 1e-6"),
        ("0.333333\n", "tolerance = 1e-5"),
        ("Yes\n", "letter_case = \"exact\""),
        (" *\n**\n", "whitespace = \"lines\""),
    ] {
        let desk = Desk::with(&[("s.in", "2 3\n..#\n#..\n"), ("any.c", &crate::verdicts::saying(output))]);
        desk.run("new p.toml --sample s.in --reference any.c", 0);
        let drafted = desk.read("p.toml");
        let keys = ["tolerance", "letter_case", "whitespace"].iter().filter(|key| drafted.contains(**key));
        assert!(drafted.contains(key) && keys.count() == 1, "{drafted}");
    }
}
