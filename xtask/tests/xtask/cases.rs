use crate::Scratch;

const STALE_SMELL: &str = "2 6\n1 1 2 4 3 0\n0 0 0 0 1 1\n";
const SNAPSHOT: &str = "xtask/tests/snapshots/dream__regressions__slip.snap";

#[test]
fn a_grid_file_becomes_a_case_with_a_snapshot() {
    let scratch = Scratch::new();
    scratch.write("grid.txt", STALE_SMELL);
    scratch.xtask("minimize grid.txt --name slip --plant dream/stale-smell", 1);
    assert_eq!(scratch.read("corpus/dream/regressions/slip.in"), "1 5\n1 2 4 3 1\n");
    assert_eq!(scratch.read("corpus/dream/regressions/slip.ans"), "-1\n");
    assert!(scratch.read(SNAPSHOT).contains("answer: -1"));
    let shown = scratch.xtask("repro slip --plant dream/stale-smell", 1);
    let words = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("reference -1") && words.contains("stale-smell 4 <- wrong"), "{shown}");
    scratch.xtask("repro dream/slip", 0);
    scratch.xtask("regen --check", 0);
}

#[test]
fn an_input_that_does_not_fail_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("grid.txt", STALE_SMELL);
    assert!(scratch.xtask("minimize grid.txt", 0).contains("does not fail"));
    assert!(!scratch.path("corpus").exists() && !scratch.path("xtask").exists());
}

#[test]
fn a_thousand_artifacts_of_one_bug_become_one_case() {
    let scratch = Scratch::new();
    for index in 0..1000u16 {
        let [left, right] = index.to_le_bytes();
        scratch.write(
            &format!("fuzz/artifacts/dream/crash-{index}"),
            [5, 0, left, right, 0, 0, 2, 4, 3, 2 * (left % 2), 0],
        );
    }
    assert!(scratch.xtask("minimize --plant dream/stale-smell", 1).contains("from 1000 file(s)"));
    assert_eq!(std::fs::read_dir(scratch.path("corpus/dream/regressions")).unwrap().count(), 2);
}

#[test]
fn regen_mends_snapshots_but_cannot_bless_a_wrong_answer() {
    let scratch = Scratch::new();
    scratch.write("corpus/dream/regressions/slip.in", "1 5\n1 2 4 3 1\n");
    scratch.write("corpus/dream/regressions/slip.ans", "4\n");
    assert!(scratch.xtask("regen", 1).contains("the .ans file says 4, but the reference says -1"));
    assert!(!scratch.path(SNAPSHOT).exists() && scratch.read("corpus/dream/regressions/slip.ans") == "4\n");

    scratch.write("corpus/dream/regressions/slip.ans", "-1\n");
    assert!(scratch.xtask("regen --plant dream/stale-smell", 1).contains("stale-smell says 4"));
    scratch.write("xtask/tests/snapshots/gone.snap", "");
    let complaints = scratch.xtask("regen --check", 1);
    assert!(
        complaints.contains("stale:") && complaints.contains("orphan:") && !scratch.path(SNAPSHOT).exists()
    );
    scratch.xtask("regen", 0);
    scratch.xtask("regen --check", 0);
}

#[test]
fn hangs_hogs_panics_and_aborts_shrink_like_wrong_answers() {
    for (effect, verdict) in [("hang", "timeout"), ("hog", "memory"), ("panic", "crash"), ("abort", "crash")]
    {
        let scratch = Scratch::new();
        scratch.write("grid.txt", STALE_SMELL);
        let said =
            scratch.xtask(&format!("minimize grid.txt --name slip --plant dream/stale-smell:{effect}"), 1);
        assert!(said.contains(&format!("slip: {verdict}, the smallest possible")), "{said}");
        assert_eq!(scratch.read("corpus/dream/regressions/slip.in"), "1 5\n1 2 4 3 1\n");
    }
}
