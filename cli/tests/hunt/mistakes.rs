//! Mistakes that people really make are found, shrunk and named.

use serde_json::Value;

use crate::program::{Program, c, cpp, log, python};
use crate::user::{FULL_SIZE, QUICK, Report, THOROUGH, User, hunt};

#[test]
fn a_stale_smell_shows_on_five_cells_and_no_fewer() {
    for program in
        [cpp().define("STALE_SMELL"), python().replace("STALE_SMELL = False", "STALE_SMELL = True")]
    {
        let report = hunt(program, THOROUGH);
        report.is("verdict", "wrong-answer").is("minimal", "proved").is("mistake", "stale-smell");
        assert_eq!((report.cells(), report.text("expected"), report.text("got").trim()), (5, "-1", "4"));
        assert!(report.text("diagnosis").contains("smell"), "{report:?}");
    }
}

#[test]
fn common_mistakes_are_shrunk_and_told_apart() {
    // With the cells of a grid that is known to show each.
    let mistakes = [
        (cpp(), "SLIDE_GIVES_NO_SMELL", 5),
        (c(), "VISITED_IGNORES_GRAVITY", 9),
        (c(), "START_MARKED_TWICE", 8),
        (c(), "FIRST_FALL_IGNORES_DOCTOR", 2),
        (c(), "BOTH_EDGES_FATAL", 4),
    ];
    let mut names = Vec::new();
    for (program, mistake, cells) in mistakes {
        let report = hunt(program.define(mistake), THOROUGH);
        report.is("verdict", "wrong-answer");
        assert!(report.cells() <= cells, "{mistake}: {report:?}");
        let name = report.0["mistake"].clone();
        assert!(name.is_string() && !names.contains(&name), "{mistake}: {report:?}");
        names.push(name);
    }
}

#[test]
fn a_start_without_a_distance_shows_on_one_cell() {
    let report = hunt(cpp().define("START_NEVER_SET"), QUICK);
    report.is("verdict", "wrong-answer").is("input", "1 1\n1\n").is("minimal", "proved");
    assert_eq!(report.text("got").trim(), "1000000000");
}

#[test]
fn a_search_that_never_marks_purple_overflows_the_stack() {
    let program = cpp().define("RECURSIVE").define("PURPLE_NEVER_MARKED");
    let report = hunt(program, &format!("{QUICK} --memory-limit 32"));
    assert!(matches!(report.text("verdict"), "crash" | "memory") && report.cells() <= 12, "{report:?}");
}

#[test]
fn a_rare_mistake_of_larger_grids_is_found_and_shrunk() {
    let report = hunt(c().define("FINAL_WHEN_PUSHED"), THOROUGH);
    report.is("verdict", "wrong-answer").is("minimal", "local");
    assert!(report.cells() <= 49, "{report:?}");
    let flips = |field| report.text(field).trim().parse::<i32>().unwrap();
    assert!(flips("got") > flips("expected"), "{report:?}");
}

#[test]
fn the_search_has_grids_on_which_walking_each_slide_anew_is_too_slow() {
    // After 200 steps for each cell of the largest grid, the slow search logs that and lets a fast one answer.
    let fast = cpp().printing(r#"printf("%d\n", answer); exit(0);"#).source;
    let give_up = format!(
        "static long walked; if (++walked > 200000000) {{ {} rewind(stdin); fast::main(); }}",
        log(r#""%d\n", rows * cols"#)
    );
    let program = Program::load("dream", "dream_cubic.cpp")
        .replace("steps++;", &format!("steps++; {give_up}"))
        .prepend([b"namespace fast {\n", &fast[..], b"}\n"].concat())
        .include("cstdio")
        .include("cstdlib")
        .include("vector");
    let user = User::new(program);
    user.hunt(&format!("{FULL_SIZE} --time-limit 20s")).passes();
    assert!(!user.take_log().is_empty());
}

#[test]
fn an_unknown_mistake_gets_no_diagnosis() {
    let report = hunt(cpp().printing(r#"printf("%d\n", answer == 3 ? 77 : answer);"#), THOROUGH);
    report.is("verdict", "wrong-answer").is("diagnosis", Value::Null).is("mistake", Value::Null);
}

#[test]
fn all_looks_past_a_slip_on_one_cell() {
    let program = cpp().define("START_NEVER_SET").define("STALE_SMELL");
    let report = hunt(program, "--all --cases 3000 --max-cells 2000 --no-sanitizers");
    let others = report.0["others"].as_array().unwrap().iter().cloned().map(Report);
    let mut sizes: Vec<_> = others.map(|fault| fault.cells()).chain([report.cells()]).collect();
    sizes.sort_unstable();
    assert!(sizes.starts_with(&[1, 5]), "{report:?}");
}
