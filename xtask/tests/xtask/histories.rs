//! Cases that are more than one grid.

use crate::Scratch;

/// Add to these files; never change one.
const GOLDEN: &str = include_str!("../golden/v1/history.toml");
const SANITIZED: &str = include_str!("../golden/v1/sanitized.toml");

const CASE: &str = "corpus/dream/regressions/old.toml";

#[test]
fn a_golden_history_is_a_case_with_a_snapshot() {
    for text in [GOLDEN.into(), format!("\u{feff}{}", GOLDEN.replace('\n', "\r\n"))] {
        let scratch = Scratch::new();
        scratch.write(CASE, text);
        scratch.xtask("regen", 0);
        let snapshot = scratch.read("xtask/tests/snapshots/dream__regressions__old.snap");
        for shown in [
            "input 1, 2 times:",
            "1 \\xff\\r\\n   <- not valid",
            "1 5|\\n",
            "1 |2 4 3 1\\n\n",
            "answers: refused, -1",
        ] {
            assert!(snapshot.contains(shown), "{shown} is not in {snapshot}");
        }
        scratch.xtask("repro old", 0);
        assert!(
            scratch
                .xtask("repro old --plant dream/stale-smell", 1)
                .contains("at input 2, the reference says -1")
        );
    }
}

#[test]
fn a_golden_case_for_the_sanitizer_opens() {
    let scratch = Scratch::new();
    scratch.write(CASE, SANITIZED);
    assert!(scratch.xtask("repro old --sanitizer none", 0).starts_with("1 1\n1\n"));
}

#[test]
fn a_history_that_needs_only_its_grid_becomes_a_plain_case() {
    let scratch = Scratch::new();
    scratch.write("history.toml", GOLDEN);
    scratch.xtask("minimize history.toml --name slip --plant dream/stale-smell", 1);
    assert_eq!(scratch.read("corpus/dream/regressions/slip.in"), "1 5\n1 2 4 3 1\n");
}

#[test]
fn a_history_cannot_bless_a_wrong_answer_and_a_bad_one_says_why() {
    for (old, new, complaint) in [
        ("answer = -1", "answer = 4", "input 2 has 4, but the reference gives -1"),
        ("answer = -1", "", "input 2 has no answer, but the reference gives -1"),
        ("version = 1", "version = 2", "old.toml: it has version 2; this xtask reads 1"),
        ("[3, 16]", "[16, 3]", "old.toml: input 2: `cuts` must rise"),
        ("times = 2", "time = 2", "line 10"),
        ("times = 2", "times = 60000000", "more than 64 MB"),
        ("\\u00ff", "한", "input 1: `한` stands for no byte"),
        ("\"dream\"", "\"wall\"", "is for wall, but lies among dream's cases"),
    ] {
        let scratch = Scratch::new();
        scratch.write(CASE, GOLDEN.replace(old, new));
        let said = scratch.xtask("regen", 1);
        assert!(said.contains(complaint), "{said}");
    }
}
