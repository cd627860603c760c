use crate::{Scratch, printing};

#[test]
fn three_commands_lead_from_a_sample_to_a_smallest_counterexample() {
    let sample = "\u{feff}4 3\r\n0 0 -1 0 \r\n0 1 0 0\r\n-1 0 0 1\r\n\r\n";
    let scratch =
        Scratch::with(&[("s.in", sample), ("src/zero.c", &printing("0")), ("my.c", &printing("n[2] == -1"))]);
    let (said, _) = scratch.run("new puzzles/p.toml --sample s.in --reference src/zero.c", 0);
    assert!(
        said.contains("guesses") && said.contains("G[H][W]") && said.contains("reference prints: 0"),
        "{said}"
    );
    assert_eq!(scratch.hunt("puzzles/p.toml my.c", 1)["input"], "2 2\n-1 0\n0 0\n");
    assert!(scratch.run("new puzzles/p.toml --sample s.in --reference my.c", 2).1.contains("exists"));
}

#[test]
fn a_problem_without_a_grid_is_drafted_too() {
    let (sample, wrong) = ("5\n3 1 4 2 5\n", printing("n[1] == 3"));
    let scratch = Scratch::with(&[("s.in", sample), ("zero.c", &printing("0")), ("my.c", &wrong)]);
    scratch.run("new p.toml --sample s.in --reference zero.c", 0);
    assert!(
        scratch.read("p.toml").starts_with("version = 2\n")
            && scratch.read("p.toml").contains("permutation(A)")
    );
    assert_eq!(scratch.hunt("p.toml my.c", 1)["input"], "3\n3 1 2\n");
}

#[test]
fn what_was_pasted_with_a_sample_is_left_out_or_located() {
    const CLEAN: &str = "4 3\n0 0 -1 0\n0 1 0 0\n-1 0 0 1\n";
    let new = |sample: &str, status| {
        let scratch = Scratch::with(&[("s.in", sample), ("rows.c", &printing("n[1]"))]);
        let (said, message) = scratch.run("new p.toml --sample s.in --reference rows.c", status);
        (std::fs::read_to_string(scratch.0.path().join("p.toml")).ok(), said + &message)
    };
    let (drafted, said) = new(&format!("Sample Input 1\n\n{CLEAN}Salida\n3\n"), 0);
    assert!(drafted == new(CLEAN, 0).0, "{said}");
    assert!(said.contains("s.in: line 1 (") && said.contains("s.in: lines 7 to 8 ("), "{said}");
    let (drafted, said) = new(&CLEAN.replace("0 1 0 0", "0 1 0"), 2);
    assert!(drafted.is_none() && said.contains("s.in: line 3: "), "{said}");
}

#[test]
fn the_comparison_is_drafted_from_the_references_output() {
    for (output, key) in [
        ("0.125\n", "tolerance = 1e-6"),
        ("0.333333\n", "tolerance = 1e-5"),
        ("Yes\n", "letter_case = \"exact\""),
        (" *\n**\n", "whitespace = \"lines\""),
    ] {
        let scratch =
            Scratch::with(&[("s.in", "2 3\n..#\n#..\n"), ("any.c", &crate::verdicts::saying(output))]);
        scratch.run("new p.toml --sample s.in --reference any.c", 0);
        let drafted = scratch.read("p.toml");
        let keys = ["tolerance", "letter_case", "whitespace"].iter().filter(|key| drafted.contains(**key));
        assert!(drafted.contains(key) && keys.count() == 1, "{drafted}");
    }
}
