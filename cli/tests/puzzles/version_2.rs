//! Puzzle files of version 2, through the commands. The harness tests the notation itself.

use crate::pack::validator_is_strict;
use crate::{folder_with, puzzle};

const GOLDEN: &str = include_str!("golden/v2.toml");

const INPUT: &str = "1\nCase #1:\n2 2 2 1\n#S\n.#\n3 2\n2 3 1\n1 2 -5\n3 2 1000000000000000000\n1 3\n2 3\n\
                     2 up 4 down 4\n1 3\nsum 1 2\nabc\n2 1 7\n0\n";

#[test]
fn the_golden_file_opens() {
    let scratch = folder_with(GOLDEN, "0");
    scratch.write("old.in", INPUT);
    assert!(scratch.run("solve p.toml old.in --route", 0).0.contains("@ (r, x) (2,1)"));
}

#[test]
fn the_golden_file_of_a_function_opens() {
    let scratch = folder_with("", "0");
    let solution = |body: &str| format!("def solution(board, edges, rows, word, flag):\n    return {body}\n");
    scratch.write("p.toml", include_str!("golden/v2-function.toml"));
    scratch.write("brute.py", &solution("sorted(rows[-1])"));
    scratch.write("unsorted.py", &solution("rows[-1]"));
    scratch.hunt("p.toml unsorted.py --reference brute.py", 0);
    scratch.write("my.py", &solution("rows[-1] + [0] * flag"));
    let report = scratch.hunt("p.toml my.py --reference brute.py --time 2s", 1);
    // Only the sample is known to keep what is unread.
    assert_eq!(report["expected"], "[3,7]");
    assert!(report["doubtful"]["input"].as_str().unwrap().starts_with("[[\"0\"]]\n[]\n"), "{report}");
    assert!(report["unread"][0] == "Each word is a noun." && report["notes"].to_string().contains("10^4"));
}

#[test]
fn the_packs_validator_knows_every_constraint() {
    let damage = [
        ("#1:", "#2:"),
        ("#S", "#."),
        ("#S", ".S"),
        ("2 2 2 1", "2 2 2 2"),
        ("2 3 1\n", "2 3 2\n"),
        ("3 2 1000", "2 1 1000"),
        ("000\n1 3", "001\n1 3"),
        ("1 3\n2 3", "1 3\n3 1"),
        ("down 4", "up 4"),
        ("1 3\nsum", "1 4\nsum"),
        ("sum 1 2", "sum 2 2"),
        ("sum 1 2", "add 1 2"),
        ("abc", "abcabc"),
        ("2 1 7", "2 7 1"),
        ("7\n0\n", "7\n"),
        ("2 1 7\n", ""),
    ];
    validator_is_strict(GOLDEN, INPUT, &damage);
}

#[test]
fn the_packs_validator_knows_connected_acyclic_graphs() {
    let file = "version = 2\nreference = 'zero.c'\ninput = '''\nN M\nM times: u v\n2 <= N <= 9\nM <= 20\n\
                1 <= u, v <= N\nconnected(u, v)\nacyclic(u, v)\n'''";
    validator_is_strict(file, "4 4\n3 1\n1 2\n3 2\n4 2\n", &[("3 2", "2 3"), ("4 2", "1 2"), ("3 2", "3 3")]);
}

#[test]
fn the_packs_validator_knows_sorted_grids_and_the_ends_of_arrays() {
    let file = "version = 2\nreference = 'zero.c'\ninput = '''\nN\nG[N][N]\nA[N]\nS[] in \"0-9\"\n2 <= N <= 9\n\
                0 <= G, A <= 9\n|S| <= 9\nmonotone(G)\nA[1] = 0\nA[N] = 9\nS[1] in \"1-9\"\n'''";
    let damage =
        [("1 2\n3 4", "2 1\n3 4"), ("1 2\n3 4", "1 5\n3 4"), ("0 9", "1 9"), ("0 9", "0 8"), ("70", "07")];
    validator_is_strict(file, "2\n1 2\n3 4\n0 9\n70\n", &damage);
}

#[test]
fn an_input_without_a_grid_is_hunted_and_told_in_its_own_terms() {
    let scratch = puzzle("N; A[N]; 1 <= N <= 999; 0 <= A <= 99", "", "n[0] >= 2 && n[1] > n[2] + 5");
    let (said, _) = scratch.run("hunt p.toml my.c --seed 1 --cases 300 --no-sanitizers", 1);
    assert!(
        said.starts_with("Wrong answer on an input of 2 elements, the smallest possible.")
            && said.contains("\n2\n6 0\n"),
        "{said}"
    );
    assert_eq!(scratch.run("gen p.toml --length 500 --seed 2", 0).0.lines().count(), 2);
    assert!(scratch.run("gen p.toml --rows 2 --cols 2", 2).1.contains("has no grid"));
}

#[test]
fn a_mistake_gets_its_line_of_the_file() {
    let scratch = folder_with("", "0");
    for (old, new, message) in [
        ("M times", "Z times", "line 15: `Z` stands on no earlier line"),
        ("0 <= t <= 9", "0 <= t", "line 16: `t` needs both bounds"),
        ("time_limit", "rows", "line 4: unknown field `rows`"),
        ("S[1][1] = \"#\"", "border(S) = \"#\"\nH = 2", "line 6: no input was found"),
    ] {
        for line_end in ["\n", "\r\n"] {
            scratch.write("p.toml", &GOLDEN.replacen(old, new, 1).replace('\n', line_end));
            let (_, said) = scratch.run("gen p.toml", 2);
            assert!(said.contains(message), "{new}: {said}");
        }
    }
}
