//! What the report says, and what `--out` saves.

use std::fs;

use crate::program::{c, cpp, java, python, rust};
use crate::user::{QUICK, THOROUGH, User, files, hunt};

#[test]
fn a_fault_comes_with_judge_text_and_its_explanation() {
    let user = User::new(cpp().define("STALE_SMELL"));
    let report = user.hunt(THOROUGH);
    let text = user.text(THOROUGH, 1);
    assert!(text.contains(report.text("input")), "{text}");
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in [report.text("diagnosis"), "smallest possible", "the judge may accept", "--all"] {
        assert!(unwrapped.contains(phrase), "no {phrase:?} in {text}");
    }
    assert!(!text.contains('\x1b'), "colour in a pipe: {text:?}");
}

#[test]
fn colour_can_be_forced() {
    let user = User::new(cpp().define("START_NEVER_SET"));
    assert!(user.run(user.command(QUICK).env("CLICOLOR_FORCE", "1")).stdout.contains(&0x1b));
}

#[test]
fn only_a_disputed_mistake_may_be_accepted() {
    for (mistake, disputed) in [("VISITED_IGNORES_GRAVITY", true), ("FIRST_FALL_IGNORES_DOCTOR", false)] {
        let text = User::new(c().define(mistake)).text(THOROUGH, 1);
        assert_eq!(text.contains("the judge may accept"), disputed, "{text}");
    }
}

#[test]
fn finding_nothing_is_no_proof() {
    let text = User::new(cpp()).text(QUICK, 0);
    assert!(text.contains("no proof"), "{text}");
}

#[test]
fn a_crash_names_its_cause() {
    let crashes = [
        (c().include("stdlib.h").first("abort();"), "SIGABRT"),
        (python().printing("print(tiles[rows * cols])"), "IndexError"),
        (java().printing("tile[rows][0] = 0;"), "ArrayIndexOutOfBoundsException"),
        (rust().printing("println!(\"{answer} {:?}\", grid[grid.len()]);"), "index out of bounds"),
    ];
    for (program, cause) in crashes {
        hunt(program, QUICK).is("verdict", "crash").mentions(cause);
    }
}

#[test]
fn out_saves_the_case() {
    let user = User::new(cpp().define("STALE_SMELL"));
    let report = user.hunt(&format!("{THOROUGH} --out ../saved"));
    let saved: Vec<_> = files(&user.outside("saved")).into_iter().collect();
    assert_eq!(saved, ["ans", "in", "svg"].map(|extension| saved[0].with_extension(extension)));
    let [answer, input, picture] = [0, 1, 2].map(|index| fs::read_to_string(&saved[index]).unwrap());
    assert_eq!((input.as_str(), answer.trim()), (report.text("input"), report.text("expected")));
    assert!(picture.contains("<svg") && picture.trim_end().ends_with("</svg>"), "{picture}");
}

#[test]
fn a_saved_case_is_tried_first() {
    let user = User::new(cpp().printing(r#"printf("%d\n", rows == 3 && cols == 1 ? -2 : answer);"#));
    user.write("mine.in", "3 1\n1\n1\n1\n");
    user.hunt(&format!("{QUICK} --from mine.in --out ../saved")).is("verdict", "wrong-answer");
    user.hunt("--cases 1 --no-sanitizers").is("verdict", "none-found");
    user.hunt("--cases 1 --no-sanitizers --out ../saved").is("verdict", "wrong-answer");
}

#[test]
fn a_hint_is_told_to_people_and_to_scripts() {
    let user = User::new(c().printing(r#"printf("%d\n", answer < 0 ? 1000000000 : answer);"#));
    assert!(user.hunt(QUICK).text("hint").contains("1000000000 where -1 is expected"));
    assert!(user.text(QUICK, 1).contains("\nHint. On all "));
    User::new(c()).hunt(QUICK).is("hint", serde_json::Value::Null);
}
