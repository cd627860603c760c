//! The tests that contestants' tools keep.

use serde_json::Value;

use crate::verdicts::notes;
use crate::{LARGEST, Scratch, largest};

const SAMPLE: [(&str, &str); 2] =
    [("test/sample-1.in", "2\r\n2\r\n3 1\r\n3\r\n4 9 2\r\n"), ("test/sample-1.out", "3\r\n9\r\n")];

fn with_sample() -> Scratch {
    let scratch = Scratch::with(&SAMPLE);
    scratch.write("right.py", &largest("max(a)"));
    scratch.write("my.py", &largest("max(a[:2])"));
    scratch
}

#[test]
fn a_folder_of_tests_is_a_problem_on_which_only_its_tests_are_certain() {
    let scratch = with_sample();
    let report = scratch.hunt("test my.py --reference right.py --out test", 3);
    assert!(report["input"].is_string() && !scratch.0.path().join("test/gridiff-1.in").exists());
    scratch.run(report["next"].as_str().unwrap().strip_prefix("gridiff ").unwrap(), 0);
    assert!(scratch.read("problem.toml").contains("[[sample]]"));
    scratch.write("test/own.in", "1\r3\r1 1 5");
    scratch.write("test/own.ans", "5");
    scratch.write("generator.py", "");
    assert_eq!(scratch.hunt(". my.py", 1)["input"], "1\n3\n1 1 5\n");
}

#[test]
fn a_counterexample_is_saved_as_the_tools_name_their_tests() {
    let scratch = with_sample();
    scratch.write("s.md", LARGEST);
    for _ in 0..2 {
        scratch.hunt("s.md my.py --reference right.py --out test", 1);
    }
    assert_eq!(
        (scratch.read("test/gridiff-1.in"), scratch.read("test/gridiff-1.out")),
        ("1\n3\n1 1 2\n".into(), "2\n".into())
    );
    assert_eq!(std::fs::read_dir(scratch.0.path().join("test")).unwrap().count(), 4);
    assert_eq!(scratch.hunt("s.md my.py", 1)["input"], "1\n3\n1 1 2\n");
}

#[test]
fn the_tests_of_another_problem_are_left_out() {
    let scratch = Scratch::with(&[("s.md", LARGEST), ("my.py", &largest("max(a)"))]);
    let notes_with = |files: &[(&str, &str)]| {
        for (name, text) in files {
            scratch.write(name, text);
        }
        notes(&scratch.hunt("s.md my.py --reference my.py", 0))
    };
    assert!(notes_with(&[("test/1.in", "1\n1\n5\n"), ("test/1.out", "Yes\n")]).contains("none is a sample"));
    assert!(
        notes_with(&[SAMPLE[0], SAMPLE[1], ("test/2.in", "abc"), ("test/2.out", "1")]).contains("2 in all")
    );
    assert!(notes_with(&[("test/sample-1.out", "1\n2\n")]).contains("another output"));
    assert!(notes_with(&[(".cph/.my.py_1.prob", "{")]).contains("no file of cph"));
}

#[test]
fn an_input_in_doubt_that_was_saved_stays_in_doubt() {
    let promise = "It is guaranteed that the numbers please the king.\n\n## Output";
    let scratch = Scratch::with(&[("s.md", &LARGEST.replace("## Output", promise))]);
    scratch.write("right.py", &largest("max(a)"));
    scratch.write("my.py", &largest("max(a[:2])"));
    for _ in 0..2 {
        scratch.hunt("s.md my.py --reference right.py --out tests", 3);
    }
    assert!(scratch.0.path().join("tests/s-1.in").exists());
}

#[test]
fn a_file_of_cph_gives_tests_and_limits_and_takes_a_counterexample() {
    const FILE: &str = ".cph/.my.py_0123abcd.prob";
    let scratch = with_sample();
    let tests =
        r#"[{"id":7,"input":"2\n2\n3 1\n3\n4 9 2\n","output":"3\n9\n"},{"id":8,"input":"","output":""}]"#;
    scratch.write(FILE, &format!(r#"{{"name":"A. Top","url":"https://codeforces.com/x","timeLimit":1500,"memoryLimit":64,"tests":{tests},"srcPath":"x"}}"#));
    assert!(
        scratch.run(&format!("hunt {FILE} right.py --cases 20"), 3).0.contains("Limits: 1.5 s and 64 MB")
    );
    scratch.write("s.md", LARGEST);
    scratch.hunt(&format!("s.md my.py --reference right.py --out {FILE}"), 1);
    let saved: Value = serde_json::from_str(&scratch.read(FILE)).unwrap();
    assert_eq!(saved["tests"][2], serde_json::json!({"id": 9, "input": "1\n3\n1 1 2\n", "output": "2\n"}));
    assert_eq!(saved["srcPath"], "x");
    assert_eq!(scratch.hunt("s.md my.py", 1)["expected"], "2");
}
