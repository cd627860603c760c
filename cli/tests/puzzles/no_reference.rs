//! What a hunt finds without a reference, and what it makes of several.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::{BOUNDED, LARGEST, Scratch, largest};

fn solving(expression: &str) -> Scratch {
    Scratch::with(&[("s.md", LARGEST), ("my.py", &largest(expression))])
}

#[test]
fn a_right_solution_is_undecided_and_is_asked_for_a_reference() {
    let report = solving("max(a)").hunt("s.md my.py", 3);
    assert_eq!(report["input"], Value::Null);
    assert!(report["next"].as_str().unwrap().ends_with("--reference brute.py"), "{report}");
}

#[test]
fn a_failed_sample_is_reported_as_it_is() {
    let report = solving("a[0]").hunt("s.md my.py", 1);
    assert_eq!(report["input"], "2\n2\n3 1\n3\n4 9 2\n");
    assert_eq!((&report["expected"], &report["minimal"]), (&"3\n9".into(), &"unfinished".into()));
}

#[test]
fn a_crash_is_shrunk_and_has_no_expected_output() {
    let scratch = solving("max(a[0], *a[1:])");
    let report = scratch.hunt("s.md my.py --out found", 1);
    assert_eq!((&report["verdict"], &report["input"]), (&"crash".into(), &"1\n1\n1\n".into()));
    assert_eq!(report["expected"], Value::Null);
    assert!(!scratch.0.path().join("found/s-1.ans").exists());
}

#[test]
fn a_test_case_must_be_answered_as_it_is_alone() {
    let report = solving("best").hunt("s.md my.py", 1);
    assert_eq!((&report["input"], &report["got"]), (&"2\n1\n2\n1\n1\n".into(), &"2\n2".into()));
    assert!(report["detail"].as_str().unwrap().contains("`2 / 1`"), "{report}");
}

#[test]
fn numbered_test_cases_are_not_run_alone() {
    let numbered = LARGEST.replace("3\n9\n", "Case 1: 3\nCase 2: 9\n");
    Scratch::with(&[("s.md", &numbered), ("my.py", &largest("'Case %d:' % (_ + 1), max(a)"))])
        .hunt("s.md my.py", 3);
}

#[test]
fn an_answer_must_not_change_between_runs() {
    let report = solving("max(a) if len(a) > 1 else __import__('os').getpid()").hunt("s.md my.py", 1);
    assert_eq!(report["verdict"], "flaky");
}

#[test]
fn an_input_on_which_references_disagree_is_not_held_against_the_solution() {
    let scratch = solving("max(a)");
    scratch.write("right.py", &largest("sorted(a)[-1]"));
    scratch.write("odd.py", &largest("max(a) if len(a) > 1 else 0"));
    for references in ["right.py --reference odd.py", "odd.py --reference right.py"] {
        let report = scratch.hunt(&format!("s.md my.py --reference {references}"), 3);
        assert!(
            report["question"].as_str().unwrap().starts_with("The references disagree on `1 / 1 / "),
            "{report}"
        );
    }
    scratch.write("wrong.py", &largest("max(a[:3])"));
    let report = scratch.hunt("s.md wrong.py --reference odd.py --reference right.py", 1);
    assert_eq!(report["input"], "1\n4\n1 1 1 2\n");
    scratch.write("broken.py", "1 / 0");
    let refusal =
        scratch.run(&format!("hunt s.md my.py --reference right.py --reference broken.py {BOUNDED}"), 2).1;
    assert!(refusal.contains("broken.py has answered no input"), "{refusal}");
}

#[test]
fn a_piped_statement_can_be_named_by_the_next_command() {
    let scratch = solving("max(a)");
    let mut command = scratch.command(&format!("hunt - my.py {BOUNDED}"));
    let mut hunt = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    hunt.stdin.take().unwrap().write_all(LARGEST.as_bytes()).unwrap();
    let report: Value = serde_json::from_slice(&hunt.wait_with_output().unwrap().stdout).unwrap();
    let (_, next) = report["next"].as_str().unwrap().split_once("&& gridiff ").unwrap();
    scratch.write("brute.py", &largest("sorted(a)[-1]"));
    scratch.run(next, 0);
}
