//! Each stage of the search finds the faults that only it can.

use std::collections::BTreeSet;

use crate::program::{c, cpp, log};
use crate::user::{FULL_SIZE, QUICK, THOROUGH, User, hunt};

const SANITIZED: &str = "--cases 400 --max-cells 2000";

#[test]
fn right_programs_pass_every_stage_under_sanitizers() {
    for program in [cpp(), c()] {
        hunt(program, "--cases 400").passes();
    }
}

#[test]
fn full_size_grids_have_the_longest_sides_and_routes_and_need_a_large_stack() {
    let logging = log(r#""%d %d\n", cols, answer"#) + r#"printf("%d\n", answer);"#;
    // This search recurses deeper than the usual 8 MB of stack allow.
    let user = User::new(cpp().define("RECURSIVE").include("stdlib.h").printing(&logging));
    user.hunt(FULL_SIZE).passes();
    let runs = user.take_log();
    let largest =
        |field| runs.iter().map(|run| run.split(' ').nth(field).unwrap().parse::<i32>().unwrap()).max();
    assert_eq!(largest(0), Some(1000));
    // So a million is too small to stand for infinity.
    assert!(largest(1) >= Some(1_000_000), "{:?}", largest(1));
}

#[test]
fn a_sanitizer_finding_names_its_line_though_the_answer_is_right() {
    let faults = [
        "std::vector<int> row(cols); volatile int past = row.data()[cols];",
        "volatile int sum = 2147483647; sum = sum + rows;",
    ];
    for fault in faults {
        let user = User::new(cpp().printing(&format!(r#"{fault} printf("%d\n", answer);"#)));
        let report = user.hunt(SANITIZED);
        report.is("verdict", "crash").mentions(&user.program.location(fault));
        report.mentions("the plain build answers right");
    }
}

#[test]
fn sanitizers_can_be_turned_off() {
    hunt(c().first("volatile int sum = 2147483647; sum = sum + 1;"), QUICK).passes();
}

#[test]
fn a_crash_of_both_builds_names_its_line() {
    let fault = "int *volatile nowhere = 0; *nowhere = 1;";
    let user = User::new(c().first(fault));
    let report = user.hunt(SANITIZED);
    report
        .is("verdict", "crash")
        .mentions(&user.program.location(fault))
        .mentions("the plain build fails too");
}

#[test]
fn memory_is_not_judged_under_sanitizers() {
    // The address sanitizer holds on to freed blocks; the plain build reuses one.
    let churn =
        "for (int i = 0; i < 48; i++) { std::vector<char> block(1 << 20); *(volatile char *)&block[0] = 1; }";
    hunt(cpp().first(churn), "--cases 60 --max-cells 2000 --memory-limit 32").passes();
}

#[test]
fn a_full_size_input_of_the_users_is_shrunk() {
    let user = User::new(cpp().define("STALE_SMELL"));
    let row = |start: &str, rest: &str| format!("{start}{}\n", rest.repeat(996));
    let input = ["1000 1000\n".into(), row("1 2 4 3", " 1"), row("0 0 0 0", " 1").repeat(999)].concat();
    user.write("big.in", input);
    let report = user.hunt(&format!("{THOROUGH} --from big.in"));
    assert_eq!(report.is("verdict", "wrong-answer").cells(), 5);
}

#[test]
fn from_starts_at_a_fault_that_no_search_would_find_and_claims_no_proof() {
    let user = User::new(cpp().printing(r#"printf("%d\n", rows == 37 && cols == 61 ? -2 : answer);"#));
    user.write("mine.in", format!("37 61\n{}", format!("1{}\n", " 1".repeat(60)).repeat(37)));
    let report = user.hunt(&format!("{QUICK} --from mine.in --time 500ms"));
    assert_eq!(report.is("verdict", "wrong-answer").size(), [37, 61]);
    assert_ne!(report.text("minimal"), "proved");
    let text = user.text(&format!("{QUICK} --from mine.in --time 500ms"), 1);
    assert!(!text.contains("smallest possible"), "{text}");
}

#[test]
fn an_invalid_input_is_refused() {
    let user = User::new(cpp());
    user.write("bad.in", "1 2\n1 9\n");
    assert!(user.refusal(user.command(QUICK).args(["--from", "bad.in"])).contains("bad.in"));
}

#[test]
fn a_seed_replays_the_search_and_the_shrinking() {
    let digest = "unsigned digest = 0; for (int i = 0; i < rows * cols; i++) digest = 5 * digest + tile[i / cols][i % cols];";
    let logging = log(r#""%d %d %u\n", rows, cols, digest"#);
    let printing = r#"printf("%d\n", rows == 2 && cols == 3 && tile[0][1] == PURPLE && tile[1][1] == ORANGE ? -2 : answer);"#;
    let user = User::new(cpp().include("stdlib.h").printing(&format!("{digest} {logging} {printing}")));
    let [first, second] = [(); 2].map(|()| {
        let report = user.hunt(&format!("{THOROUGH} --jobs 1"));
        report.is("seed", 1).is("verdict", "wrong-answer");
        (report.text("input").to_owned(), BTreeSet::from_iter(user.take_log()))
    });
    assert!(first.1.len() > 100, "{first:?}");
    assert_eq!(first, second);
}

#[test]
fn undefined_behaviour_is_headed_so_and_hides_no_wrong_answer() {
    let overflow = "volatile int sum = 2147483647; sum = sum + 1;";
    assert!(User::new(c().first(overflow)).text(SANITIZED, 1).starts_with("Undefined behaviour on"));
    // The wrong answers begin only once the sanitized build has run, and so has had its finding.
    let marking = format!("\n#ifdef __SANITIZE_ADDRESS__\n{}\n#endif\n", log(r#""ran""#));
    let wrong = c()
        .include("stdlib.h")
        .first(&format!("{marking} {overflow}"))
        .printing(r#"printf("%d\n", rows == 1 && cols == 4 && fopen(getenv("LOG"), "r") ? 77 : answer);"#);
    let report = hunt(wrong, "--cases 20000 --max-cells 2000 --jobs 1");
    report.is("verdict", "wrong-answer").is("undefined_behaviour", false).notes("signed integer overflow");
}

#[test]
fn idioms_that_work_on_every_judge_are_only_a_note() {
    let idioms = "static int table[4][4]; static char bytes[16]; volatile int end = 16, one = 1;
        for (int i = 0; i < end; i++) table[0][i] = i;
        for (int i = 0; i < end; i++) (*table)[i] = i;
        static int cube[2][2][4]; for (int i = 0; i < end; i++) cube[0][0][i] = i;
        end = *(int *)(bytes + one);";
    hunt(c().first(idioms), SANITIZED).passes().notes("out of bounds").notes("misaligned");
    let slip = format!("{idioms} end = table[one][3 + one];");
    hunt(c().first(&slip), SANITIZED).is("undefined_behaviour", true).mentions("index 4 out of bounds");
}

#[test]
fn a_sanitized_build_that_fails_is_a_note() {
    let program = c().prepend("#ifdef __SANITIZE_ADDRESS__\n#error not here\n#endif\n");
    hunt(program, SANITIZED).passes().notes("Nothing ran under sanitizers").notes("not here");
}
