//! Outputs are judged as the problem's judge does, and a report says what weakens it.

use serde_json::Value;

use crate::{BITS, BOUNDED, Scratch, printing, puzzle, puzzle_file};

/// A C program that prints the text, whatever its input.
pub(crate) fn saying(text: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ fputs({text:?}, stdout); }}")
}

pub(crate) fn notes(report: &Value) -> String {
    report["notes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|note| note.as_str().unwrap())
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_validator_refuses_on_purpose_and_is_blamed_for_a_crash() {
    let scratch = puzzle(BITS, "validator = 'valid.py'", "n[0] > 1");
    let hunt = |rule: &str, status| {
        scratch.write("valid.py", &format!("rows = int(input().split()[0])\n{rule}\n"));
        let (report, message) =
            scratch.run("hunt p.toml my.c --json --seed 1 --cases 40 --no-sanitizers", status);
        report + &message
    };
    let report: Value = serde_json::from_str(&hunt("if rows > 1: raise ValueError('one row')", 0)).unwrap();
    assert!(
        report["left_out"]["by_validator"].as_u64() > Some(0) && report["cases"].as_u64() >= Some(40),
        "{report}"
    );

    for rule in ["assert [1][rows - 1]", "if [0][rows - 1]: raise ValueError()"] {
        let message = hunt(rule, 2);
        assert!(
            message.contains("the validator failed") && message.contains("valid.py:2: IndexError"),
            "{message}"
        );
    }
}

#[test]
fn inputs_that_the_reference_rules_out_are_counted() {
    let scratch = puzzle(BITS, "never_prints = [-1]", "0");
    scratch.write("zero.c", &printing("len == 3 ? 0 : -1"));
    let (text, _) = scratch.run("hunt p.toml my.c --seed 1 --cases 200 --no-sanitizers", 0);
    assert!(
        text.contains("ruled out by the reference's answer") && text.contains("Most inputs were ruled out"),
        "{text}"
    );
}

#[test]
fn another_reference_replaces_the_problems_own() {
    let scratch = puzzle(BITS, "", "7");
    scratch.write("p.toml", &scratch.read("p.toml").replace("zero.c", "gone.c"));
    for problem in ["p.toml", "wall"] {
        scratch.hunt(&format!("{problem} my.c --reference my.c"), 0);
        assert_eq!(scratch.hunt(&format!("{problem} my.c --reference zero.c"), 1)["expected"], "0");
    }
}

#[test]
fn an_input_past_the_limit_is_refused() {
    let scratch = puzzle("T; T times:;   N;   G[N][N] in \".\"; T = 100; 500 <= N <= 1000", "", "0");
    assert!(scratch.run("gen p.toml --rows 501 --cols 501", 2).1.contains("the limit is 25000000"));
    scratch.write("p.toml", &scratch.read("p.toml").replace("500", "501"));
    assert!(scratch.run(&format!("hunt p.toml my.c {BOUNDED}"), 2).1.contains("even the smallest input"));
}

#[test]
fn a_peak_below_gridiffs_own_is_seen() {
    // The saved input makes gridiff larger than the program, which is over its limit on every input.
    let scratch = puzzle("N; G[N][N] in \".\"; 1 <= N <= 2000", "memory_limit = 4", "0");
    scratch.write(
        "my.c",
        &printing(
            "({ static volatile char a[6 << 20]; for (int i = 0; i < sizeof a; i += 4096) a[i] = 1; 0; })",
        ),
    );
    scratch.write("big.in", &format!("2000\n{}", format!("{}\n", ".".repeat(2000)).repeat(2000)));
    assert_eq!(scratch.hunt("p.toml my.c --from big.in", 1)["verdict"], "memory");
}

#[test]
fn a_command_leaves_the_files_that_it_names_alone() {
    let scratch =
        Scratch::with(&[("result.txt", "mine"), ("home/log.txt", "mine"), ("home/sub/out.txt", "mine")]);
    scratch.write("home/p.toml", &puzzle_file(BITS, ""));
    scratch.write("home/zero.c", &printing("0"));
    for command in [
        "echo 0 > ../result.txt; cat ../result.txt",
        "echo 0 >>sub/out.txt && cat ./sub/out.txt",
        "cd sub; echo 0 >out.txt; cat out.txt",
        "echo 0 | tee log.txt",
    ] {
        let mut hunt = scratch.command(&format!("hunt p.toml {BOUNDED} --jobs 2"));
        let output =
            hunt.args(["--cmd", command]).current_dir(scratch.0.path().join("home")).output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
        assert_eq!(
            ["result.txt", "home/log.txt", "home/sub/out.txt"].map(|name| scratch.read(name)),
            ["mine"; 3]
        );
    }
}

#[test]
fn a_picture_stays_xml_whatever_the_answer() {
    let scratch = puzzle(BITS, "", "0");
    scratch.write(
        "zero.c",
        "#include <stdio.h>\nint main(void) { puts(\"a\\xEF\\xBF\\xBE\\xEF\\xBF\\xBFz\"); }",
    );
    scratch.hunt("p.toml my.c --out saved", 1);
    assert!(scratch.read("saved/p-1.svg").contains("the answer is az<"));
}

#[test]
fn the_stated_number_of_grids_is_reached() {
    let scratch =
        puzzle("T; T times:;   H W;   G[H][W] in {0, 1}; 1 <= T <= 7; 1 <= H, W <= 6", "", "n[0] == 7");
    let (report, _) =
        scratch.run("hunt p.toml my.c --json --seed 1 --cases 400 --time 12s --no-sanitizers", 1);
    assert!(report.contains(&format!(r#""input":"7\n{}""#, r"1 1\n0\n".repeat(7))), "{report}");
}

#[test]
fn a_near_miss_gets_a_note_on_the_key_that_would_excuse_it() {
    let scratch = puzzle("N; N = 1", "", "0");
    scratch.write("zero.c", &saying("0.5\n"));
    scratch.write("my.c", &saying("0.5000001\n"));
    assert!(notes(&scratch.hunt("p.toml my.c", 1)).contains("tolerance"));
}
