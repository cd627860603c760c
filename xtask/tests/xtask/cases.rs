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

/// The bytes of `1 2 4 3 1`, with a sixth tile that stays pink.
const ARTIFACT: [u8; 11] = [5, 0, 0, 0, 0, 0, 2, 4, 3, 0, 0];

#[test]
fn an_artifact_that_never_failed_again_is_kept_and_reported_but_a_fixed_one_passes() {
    let scratch = Scratch::new();
    scratch.write("fuzz/artifacts/dream/crash-1", ARTIFACT);
    let said = scratch.xtask("minimize --sanitizer none", 1);
    assert!(said.contains("To try it again: cargo fuzz run dream fuzz/artifacts/dream/crash-1\n"), "{said}");
    assert!(scratch.path("fuzz/artifacts/dream/crash-1").exists() && !scratch.path("corpus").exists());

    scratch.xtask("minimize --plant dream/stale-smell", 1);
    assert!(scratch.xtask("minimize --sanitizer none", 0).contains("does not fail"));
}

#[test]
fn a_slow_input_and_a_folder_of_the_users_are_no_failures() {
    let scratch = Scratch::new();
    scratch.write("fuzz/artifacts/dream/slow-unit-1", ARTIFACT);
    scratch.write("fuzz/artifacts/set-aside/crash-1", ARTIFACT);
    assert!(scratch.xtask("minimize --sanitizer none", 0).contains("slow-unit-1 does not fail"));
}

#[test]
fn what_repro_shows_only_across_an_edge_is_minimized_too() {
    let scratch = Scratch::new();
    scratch.write("grid.txt", "1 2\n00\n");
    scratch.xtask("repro grid.txt --plant wall/depth-first", 1);
    assert!(scratch.xtask("minimize grid.txt --plant wall/depth-first", 1).contains("1 find(s), 1 new."));
}

#[test]
fn a_bug_that_has_a_red_case_gets_no_second_one() {
    let (scratch, open) = (Scratch::new(), "corpus/dream/regressions/wrong-answer-0123abcd");
    scratch.write("fuzz/artifacts/dream/crash-1", ARTIFACT);
    scratch.write(&format!("{open}.in"), STALE_SMELL);
    scratch.write(&format!("{open}.ans"), "-1\n");
    let said = scratch.xtask("minimize --plant dream/stale-smell", 1);
    assert!(said.contains("wrong-answer-0123abcd: ") && said.contains("1 find(s), 0 new."), "{said}");

    scratch.write(&format!("{open}.in"), "1 1\n1\n");
    assert!(scratch.xtask("minimize --plant dream/stale-smell", 1).contains("1 find(s), 1 new."));
}

#[test]
fn a_printed_command_works_when_it_is_pasted() {
    let scratch = Scratch::new();
    scratch.write("grid.txt", STALE_SMELL);
    let xtask = env!("CARGO_BIN_EXE_xtask");
    let shell = |line: &str| {
        let script = format!("cargo() {{ shift; \"$0\" \"$@\"; }}; {line}");
        let mut shell = assert_cmd::Command::new("sh");
        let output = shell.args(["-c", &script, xtask]).current_dir(scratch.path("")).assert().code(1);
        String::from_utf8(output.get_output().stdout.clone()).unwrap()
    };
    let said = shell(r#"cargo xtask minimize grid.txt --root "it's \$HERE" --plant dream/stale-smell"#);
    let pasted = said.lines().find_map(|line| line.split_once("To see it: ")).unwrap().1;
    assert!(shell(pasted).contains("<- wrong"));
}

#[test]
fn a_large_case_is_shown_as_a_window_and_a_summary() {
    let scratch = Scratch::new();
    let row = |row: usize| {
        if row == 150 { format!("{}1{}\n", "0".repeat(99), "0".repeat(100)) } else { "0".repeat(200) + "\n" }
    };
    scratch.write(
        "corpus/wall/regressions/large.in",
        format!("200 200\n{}", (0..200).map(row).collect::<String>()),
    );
    scratch.write("corpus/wall/regressions/large.ans", "399\n");
    scratch.xtask("regen", 0);
    for shown in
        [scratch.read("xtask/tests/snapshots/wall__regressions__large.snap"), scratch.xtask("repro large", 0)]
    {
        assert!(
            shown.contains("a 200x200 grid with 39999 of `0`, `1` at (151,100)") && shown.len() < 3000,
            "{shown}"
        );
        assert!(
            shown.lines().any(|line| line.len() == 48 && line.starts_with(['0', '1']) && line.contains('1')),
            "{shown}"
        );
    }
}

#[test]
fn a_folder_of_cases_that_cannot_be_read_costs_no_snapshot() {
    let scratch = Scratch::new();
    scratch.write("corpus/dream/samples/one.in", "1 1\n1\n");
    scratch.write("corpus/dream/samples/one.ans", "0\n");
    scratch.xtask("regen", 0);
    // Permissions would not stop root, but nobody can list a link to itself.
    let folder = scratch.path("corpus/dream/samples");
    std::fs::rename(&folder, scratch.path("aside")).unwrap();
    std::os::unix::fs::symlink(&folder, &folder).unwrap();
    assert!(scratch.xtask("regen", 2).contains("cannot read the folder"));
    std::fs::remove_file(&folder).unwrap();
    std::fs::rename(scratch.path("aside"), &folder).unwrap();
    scratch.xtask("regen --check", 0);
}
