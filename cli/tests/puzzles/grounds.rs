//! Exit 0 and exit 1 are claims, and what has no grounds for either is undecided.

use std::process::Command;

use crate::statements::{SUM, plain, statement, with};
use crate::{Scratch, printing};

const LUCKY: &str = "$1 \\le A_i \\le 1000$\n- Each $A_i$ is a lucky number.";
const UNKNOWN: &str = "$1 \\le A_i \\le 1000$\n- The $A_i$ are the sides of a polygon.";
const BRUTE: &str = "--reference brute.py";

/// The sum, which is 1 too high where the condition on the list `a` holds.
fn wrong_if(condition: &str) -> String {
    format!("a = list(map(int, open(0).read().split()[1:]))\nprint(sum(a) + ({condition}))")
}

#[test]
fn a_difference_that_may_be_illegal_is_undecided_and_its_command_runs() {
    let scratch = with(&statement(LUCKY, "Print the sum."), &wrong_if("4 in a"));
    let report = scratch.hunt(&format!("s.md my.py {BRUTE}"), 3);
    assert!(
        report["verdict"] == "undecided" && report["input"] == "1\n4\n" && report["got"] == "5",
        "{report}"
    );
    assert!(report["question"].as_str().unwrap().contains("Each A_i is a lucky number"), "{report}");

    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_gridiff")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", report["next"].as_str().unwrap()]).env("PATH", path).current_dir(scratch.0.path());
    assert!(shell.output().unwrap().status.success(), "{report}");

    assert!(scratch.read("validator.py").contains("To check: Each A_i is a lucky number"));

    // A key that is added at the end of a drafted file counts.
    scratch.run(&format!("new s.toml --statement s.md {BRUTE}"), 0);
    scratch.write("valid.py", "assert '4' not in open(0).read().split()[1:]");
    scratch.write("s.toml", &(scratch.read("s.toml") + "validator = 'valid.py'\n"));
    scratch.hunt("s.toml my.py", 0);
    scratch.write("my.py", &wrong_if("6 in a"));
    assert_eq!(scratch.hunt("s.toml my.py", 1)["input"], "1\n6\n");
}

#[test]
fn the_users_own_test_is_certain() {
    let scratch = with(&statement(UNKNOWN, "Print the sum."), &wrong_if("5 in a"));
    scratch.write("own.in", "3\n3 4 5\n");
    scratch.hunt(&format!("s.md my.py {BRUTE}"), 3);
    assert_eq!(scratch.hunt(&format!("s.md my.py {BRUTE} --from own.in"), 1)["input"], "3\n3 4 5\n");
}

#[test]
fn a_guessed_limit_clears_nothing_and_refuses_no_test() {
    let scratch = with(&statement("All values are integers.", "Print the sum."), &wrong_if("max(a) > 5000"));
    let report = scratch.hunt(&format!("s.md my.py {BRUTE}"), 3);
    assert!(
        report["input"].is_null() && report["question"].as_str().unwrap().contains("A <= 911"),
        "{report}"
    );
    scratch.write("own.in", "1\n9000\n");
    scratch.hunt(&format!("s.md my.py {BRUTE} --from own.in"), 1);
}

#[test]
fn inputs_that_the_notation_leaves_out_are_named_in_a_sentence_of_their_own() {
    let file = "version = 2\nreference = 'zero.c'\ninput = \"N\\n1 <= N <= 2^64\"";
    let scratch = Scratch::with(&[("p.toml", file), ("zero.c", &printing("0"))]);
    let report = scratch.hunt("p.toml zero.c", 3);
    let start = "Some inputs were never tried. `N` stays between";
    assert!(report["question"].as_str().unwrap().starts_with(start), "{report}");
}

#[test]
fn a_drafted_file_loads_even_if_a_constraint_nearly_fills_its_line() {
    let words: Vec<_> = ('a'..='z').map(|letter| letter.to_string().repeat(150)).collect();
    let text = format!(
        "## Constraints\n\n- $S$ is one of `{}`.\n\n## Input\n\n> $S$\n\n```input1\n{}\n```\n\n```output1\n0\n```\n",
        words.join("`, `"),
        words[0]
    );
    let scratch = Scratch::with(&[("s.md", &text), ("zero.c", &printing("0"))]);
    scratch.run("new p.toml --statement s.md --reference zero.c", 0);
    scratch.hunt("p.toml zero.c", 0);
}

#[test]
fn an_earlier_draft_keeps_its_guessed_limits() {
    let file = "version = 2\nreference = 'zero.c'\ninput = \"N\\n1 <= N <= 3\"\n\
                assumed = [\"These limits are the samples', since none were read: 1 <= N <= 3.\"]";
    let scratch = Scratch::with(&[("p.toml", file), ("zero.c", &printing("0")), ("one.c", &printing("1"))]);
    scratch.hunt("p.toml zero.c", 3);
    scratch.hunt("p.toml one.c", 1);
}

#[test]
fn a_broken_reference_or_machine_is_no_verdict() {
    let scratch = with(&plain(), SUM);
    scratch.write(
        "crashing.py",
        "text = open(0).read()\nprint(984 if '73 911' in text and len(text) == 9 else summ)",
    );
    assert!(scratch.run("hunt s.md my.py --reference crashing.py --cases 50", 2).1.contains("NameError"));
    scratch.write("needy.py", "import a_library_that_is_missing");
    assert!(
        scratch.run(&format!("hunt s.md needy.py {BRUTE} --cases 50"), 2).1.contains("ModuleNotFoundError")
    );

    scratch.write("p.toml", "version = 2\nreference = 'silent.py'\ninput = \"N\\n1 <= N <= 900\"");
    scratch.write("silent.py", "def solve(): print(1)");
    for command in
        ["hunt p.toml silent.py --cases 50", "hunt p.toml my.py --cases 50", "pack p.toml --out pack"]
    {
        assert!(scratch.run(command, 2).1.contains("the reference prints nothing"), "{command}");
    }
    let mut piped = scratch.command("hunt p.toml --reference brute.py --cases 5 --cmd");
    assert_eq!(piped.arg("./missing | cat").output().unwrap().status.code(), Some(2));
}

#[test]
fn a_few_inputs_clear_nothing_unless_they_are_all() {
    let file = "version = 2\nreference = 'zero.c'\nvalidator = 'rare.c'\ninput = \"N\\n1 <= N <= 9\"";
    let scratch = Scratch::with(&[("p.toml", file), ("zero.c", &printing("0"))]);
    scratch.write("rare.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n > 3; }");
    scratch.run("hunt p.toml zero.c --time 2s --no-sanitizers", 0);

    scratch.write("folder/correct_1.c", &printing("0"));
    scratch.write("folder/testcase_1", "1\n");
    assert!(scratch.hunt("folder zero.c", 3)["question"].as_str().unwrap().contains("Too few"));
}

/// Runs until it has used that much processor time, and prints the sum.
fn busy_for(seconds: f64) -> String {
    format!("import time\nwhile time.process_time() < {seconds}: pass\n{SUM}")
}

#[test]
fn a_timeout_is_certain_at_twice_the_limit_and_only_baekjoon_allows_more() {
    let scratch = with(&format!("Time limit: 0.25 seconds\n\n{}", plain()), &busy_for(0.32));
    scratch.write("own.in", "1\n1\n");
    let hunt =
        |problem: &str, status| scratch.hunt(&format!("{problem} my.py {BRUTE} --from own.in"), status);
    assert!(hunt("s.md", 3)["next"].as_str().unwrap().ends_with("--time-limit 0.25s"));
    assert_eq!(hunt("s.md --time-limit 0.25s", 1)["verdict"], "timeout");
    scratch.write("my.py", &(busy_for(0.32) + "\nprint(1)"));
    assert_eq!(hunt("s.md", 1)["verdict"], "wrong-answer");
    scratch.write("my.py", &busy_for(0.75));
    assert_eq!(hunt("s.md", 1)["verdict"], "timeout");
    scratch.write("boj.md", &format!("시간 제한: 0.25 초\n\n{}", plain()));
    hunt("boj.md", 0);
}

#[test]
fn a_folders_reference_is_held_to_its_outputs() {
    let scratch = Scratch::with(&[
        ("folder/correct_1.c", &printing("0")),
        ("folder/1.in", "1\n"),
        ("folder/1.out", "7\n"),
    ]);
    assert!(
        scratch
            .run("hunt folder folder/correct_1.c", 2)
            .1
            .contains("1.out: the reference gives another answer")
    );
}
