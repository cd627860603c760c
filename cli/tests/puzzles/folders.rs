//! Problem folders in testcase.ac's layout.

use crate::verdicts::{notes, saying};
use crate::{BOUNDED, Scratch, printing};

const FOLDER: &str = "testcase/judge/7";

/// Grids of 5 to 8 rows and columns, of values 2 to 4 inside a border of 9.
const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[argc - 1]));
    int rows = 5 + rand() % 4, cols = 5 + rand() % 4;
    printf("%d %d\n", rows, cols);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            printf("%d%c", r % (rows - 1) && c % (cols - 1) ? 2 + rand() % 3 : 9, c + 1 < cols ? ' ' : '\n');
}"#;

/// Asks for far less than the generator makes: at least two rows. Its header is the checkout's.
const VALIDATOR: &str = "#include \"testlib.h\"\nint main() { int rows; return scanf(\"%d\", &rows) == 1 && rows >= 2 ? 0 : INVALID; }";

fn folder(generator: &str, validator: Option<&str>, is_wrong: &str) -> Scratch {
    let scratch = Scratch::with(&[
        ("third_party/testlib/testlib.h", "#include <cstdio>\n#define INVALID 3\n"),
        ("my.c", &printing(is_wrong)),
    ]);
    let files = [
        ("correct_a.c", &*printing("0")),
        ("generator_1.c", generator),
        ("metadata.yaml", "title: \"꿈\"\ntimeLimitMs: 1500\n"),
    ];
    for (name, text) in files.into_iter().chain(validator.map(|text| ("validator.cpp", text))) {
        scratch.write(&format!("{FOLDER}/{name}"), text);
    }
    scratch
}

#[test]
fn the_validator_alone_limits_shrinking() {
    let scratch = folder(GENERATOR, Some(VALIDATOR), "count(2, 4) > 0");
    let report = scratch.hunt(&format!("{FOLDER} my.c"), 1);
    assert_eq!((report["input"].as_str(), report["minimal"].as_str()), (Some("2 1\n2\n4\n"), Some("local")));
}

#[test]
fn a_list_after_the_grid_shrinks_with_it() {
    let queries = r#"printf("%d\n", rows + 9);
        for (int i = 0; i < rows + 9; i++) printf("%d %d\n", 1 + rand() % rows, 1 + rand() % cols);
    }"#;
    let generator = format!("{}{queries}", GENERATOR.trim_end_matches('}'));
    let scratch = folder(&generator, Some(VALIDATOR), "n[2 + n[0] * n[1]] >= 2 && n[len - 1] >= 3");
    assert_eq!(scratch.hunt(&format!("{FOLDER} my.c"), 1)["input"], "2 1\n2\n2\n2\n0 0\n0 3\n");
}

#[test]
fn a_right_solution_passes_under_the_folders_limits() {
    let scratch = folder(GENERATOR, Some(VALIDATOR), "0");
    let (said, _) = scratch.run(&format!("hunt {FOLDER} my.c --cases 50 --seed 1 --no-sanitizers"), 0);
    assert!(
        ["on 50 inputs", "the problem's own tests", "small random grids", "1.5 s"]
            .iter()
            .all(|part| said.contains(part)),
        "{said}"
    );
    assert_eq!(
        scratch.run(&format!("gen {FOLDER} --seed 4"), 0),
        scratch.run(&format!("gen {FOLDER} --seed 4"), 0)
    );
}

#[test]
fn fixed_tests_and_single_generators_are_run() {
    for (name, text) in [
        ("testcase_1.txt", "2 1\n777\n1\n"),
        ("sample_1.in", "2 1\n777\n1\n"),
        ("singlegen_1.py", "print('2 1\\n777\\n1')"),
    ] {
        let scratch = folder(GENERATOR, Some(VALIDATOR), "n[2] == 777");
        scratch.write(&format!("{FOLDER}/{name}"), text);
        assert!(scratch.hunt(&format!("{FOLDER} my.c"), 1)["input"].as_str().unwrap().contains("777"));
    }
}

/// One line of numbers that count down to 2, with a blank after the last.
const COUNTDOWN: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
    int main(int argc, char **argv) { for (int n = 2 + atoi(argv[1]) % 9; n > 1; n--) printf(\"%d \", n); puts(\"\"); }";

#[test]
fn an_input_that_nothing_counts_shrinks_too() {
    let report = folder(COUNTDOWN, Some(VALIDATOR), "len >= 3").hunt(&format!("{FOLDER} my.c"), 1);
    assert_eq!(report["input"], "2 0 0\n");
}

#[test]
fn without_a_validator_or_a_schema_the_shortest_failure_is_reported() {
    let wants_last_blank = "#include <cstdio>\nint main() { int c, last = 0; while ((c = getchar()) > 10) last = c; return last != ' '; }";
    for (validator, cause) in [(None, "no validator"), (Some(wants_last_blank), "No schema fits")] {
        let (report, notes) =
            folder(COUNTDOWN, validator, "len >= 3").run(&format!("hunt {FOLDER} my.c {BOUNDED}"), 1);
        assert!(
            notes.contains(cause)
                && report.contains(r#""input":"4 3 2 \n""#)
                && report.contains("unfinished"),
            "{notes}{report}"
        );
    }
}

#[test]
fn another_problems_saved_inputs_are_not_run() {
    let scratch = folder(GENERATOR, None, "n[0] == 777");
    scratch.write("saved/other-1.in", "777\n");
    scratch.hunt(&format!("{FOLDER} my.c --out saved"), 0);
    scratch.write("saved/7-1.in", "777\n");
    scratch.hunt(&format!("{FOLDER} my.c --out saved"), 1);
}

#[test]
fn an_answer_that_another_accepted_solution_gives_is_no_fault() {
    let scratch = folder(GENERATOR, Some(VALIDATOR), "n[1] == 1 ? 7 : count(2, 4) > 0");
    scratch.write(&format!("{FOLDER}/correct_b.c"), &printing("n[1] == 1 ? 7 : 0"));
    assert_eq!(scratch.hunt(&format!("{FOLDER} my.c"), 1)["input"], "2 2\n2 2\n2 4\n");
}

#[test]
fn our_own_inputs_reach_the_limits_that_the_validator_states() {
    let validator = "#include <cstdio>\n#include <cstdlib>\n\
        struct { void readInt(int least, int most) { int n; scanf(\"%d\", &n); if (n < least || n > most) exit(3); } } inf;\n\
        const int MOST = 5 * 10;\nint main() { inf.readInt(2, 12); inf.readInt(1, MOST); }";
    let scratch = folder(GENERATOR, Some(validator), "n[1] == 50");
    let (report, _) =
        scratch.run(&format!("hunt {FOLDER} my.c --json --seed 1 --cases 300 --time 12s --no-sanitizers"), 1);
    assert!(report.contains(r#""input":"2 50\n"#), "{report}");
}

#[test]
fn a_single_generators_input_shrinks_however_large_and_unlike_the_others() {
    let scratch = folder(GENERATOR, Some(VALIDATOR), "n[2] == 777");
    scratch.write(&format!("{FOLDER}/singlegen_1.py"), "print(2, 2000)\nfor _ in 'ab': print(*[777] * 2000)");
    let (report, _) =
        scratch.run(&format!("hunt {FOLDER} my.c --json --seed 1 --cases 300 --time 12s --no-sanitizers"), 1);
    assert!(report.contains(r#""input":"2 1\n777\n"#), "{report}");
}

#[test]
fn a_reference_can_be_given_and_is_blamed_if_it_wavers() {
    let scratch = folder(GENERATOR, None, "0");
    scratch
        .write(&format!("{FOLDER}/correct_a.c"), &format!("#include <unistd.h>\n{}", printing("getpid()")));
    scratch.write(&format!("{FOLDER}/correct_b.c"), &printing("1"));
    let hunt = format!("hunt {FOLDER} my.c {BOUNDED}");
    assert!(scratch.run(&hunt, 2).1.contains("its answer changes from run to run"));
    ["a", "b"].iter().for_each(|name| {
        std::fs::remove_file(scratch.0.path().join(format!("{FOLDER}/correct_{name}.c"))).unwrap()
    });
    assert!(scratch.run(&hunt, 2).1.contains("--reference"));
    scratch.run(&format!("{hunt} --reference my.c"), 0);
}

/// A problem without input, whose accepted solution is this C program.
fn without_input(accepted: &str) -> Scratch {
    Scratch::with(&[("1/metadata.yaml", "outputOnly: true\n"), ("1/correct_a.c", accepted)])
}

#[test]
fn leading_blanks_count_and_long_output_is_allowed() {
    let long = "#include <stdio.h>\nint main(void) { for (int i = 0; i < BOJ << 20; i++) puts(\" ** \"); }";
    let scratch = without_input(long);
    scratch.write("same.c", &long.replace("** ", "**"));
    scratch.write("left.c", &long.replace(" ** ", "**"));
    assert_eq!(notes(&scratch.hunt("1 same.c", 0)), "");
    assert!(scratch.hunt("1 left.c", 1)["detail"].as_str().unwrap().contains("only the spaces"));
}

#[test]
fn a_checker_sees_no_trailing_blanks() {
    let scratch = without_input(&saying("a \nb\n"));
    let checker = "#include <cstdio>\nint main(int, char **files) { char text[9];\n\
                   for (int i = 2; i < 4; i++) if (fread(text, 1, 9, fopen(files[i], \"r\")) != 3) return 2; }";
    scratch.write("1/checker.cpp", checker);
    scratch.write("my.c", &saying("b\t\na \n\n"));
    scratch.hunt("1 my.c", 0);
}

#[test]
fn metadata_names_a_files_language_and_is_not_endless() {
    let scratch = without_input(&printing("__STDC_VERSION__ == 199901"));
    scratch.write("my.c", &saying("1"));
    scratch.write("1/metadata.yaml", "outputOnly: true\ncodes:\n  correct_a.c: c99\n");
    scratch.hunt("1 my.c", 0);
    scratch.write("1/metadata.yaml", &format!("title: {}", "[".repeat(100_000)));
    assert!(scratch.run("hunt 1 my.c", 2).1.contains("metadata.yaml: it is larger than"));
}

#[test]
fn a_checker_that_fails_on_our_inputs_hides_no_fault() {
    let scratch = folder(GENERATOR, Some(VALIDATOR), "n[0] == 2");
    scratch.write(&format!("{FOLDER}/checker.cpp"), "int main() { return *(volatile int *)0; }");
    assert!(scratch.run(&format!("hunt {FOLDER} my.c {BOUNDED}"), 2).1.contains("the checker failed"));
}

#[test]
fn a_generator_that_fails_on_some_seeds_is_named() {
    let scratch =
        folder(&GENERATOR.replace("srand(", "if (atoi(argv[1]) % 7 == 0) abort(); srand("), None, "0");
    assert!(notes(&scratch.hunt(&format!("{FOLDER} my.c"), 0)).contains("generator_1.c failed: SIGABRT"));
}
