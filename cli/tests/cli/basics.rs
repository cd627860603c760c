//! `list`, `solve` and `gen`.

use std::process::Stdio;

use gridiff_puzzles::BUILTINS;

use crate::{gridiff, refusal, stdout};

#[test]
fn solve_answers_every_sample_by_name_and_by_number() {
    for builtin in BUILTINS {
        for case in gridiff_corpus::cases(builtin.name).filter(|case| case.group == "samples") {
            for args in [&["solve", builtin.name][..], &["solve", &builtin.boj.to_string(), "--reference"]] {
                assert_eq!(stdout(gridiff(args).write_stdin(case.input), 0), case.answer);
            }
        }
    }
}

#[test]
fn an_error_names_the_file_and_the_place() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1 2\nCX\n").unwrap();
    let path = file.path().to_str().unwrap();
    let message = refusal(&mut gridiff(&["solve", "gravity", path]));
    assert_eq!(
        message,
        format!("error: {path}: line 2, column 2: unknown tile `X`; expected one of . # C D\n")
    );
    assert!(refusal(&mut gridiff(&["solve", "dream", "absent.in"])).contains("absent.in"));
}

#[test]
fn a_route_shows_smell_and_slides_without_colour() {
    let drawn = stdout(gridiff(&["solve", "dream", "--route"]).write_stdin("1 5\n1 2 3 4 1\n"), 0);
    assert!(drawn.starts_with("4\n") && drawn.contains("1 →  2*→  3*→  4 ⇒  1"), "{drawn}");
    assert!(drawn.contains("3  move right 2 to (1,4): smell off\n4  slide right 1 to (1,5)\n"), "{drawn}");
}

#[test]
fn a_route_shows_flips_and_has_colour_only_on_request() {
    let command = || {
        let mut command = gridiff(&["solve", "gravity", "--route"]);
        command.write_stdin("3 3\n##.\nC.D\n#..\n");
        command
    };
    let plain = stdout(&mut command(), 0);
    assert!(
        plain.contains("C↕→") && plain.contains("1  flip at (2,1): gravity up") && !plain.contains('\x1b'),
        "{plain}"
    );
    assert!(stdout(command().env("CLICOLOR_FORCE", "1"), 0).contains('\x1b'));
    assert_eq!(stdout(command().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), 0), plain);
}

#[test]
fn gen_repeats_by_seed_and_keeps_to_the_size() {
    let generate =
        |seed| stdout(&mut gridiff(&["gen", "gravity", "--seed", seed, "--rows", "6", "--cols", "9"]), 0);
    assert!(
        generate("1").starts_with("6 9\n")
            && generate("1") == generate("1")
            && generate("1") != generate("2")
    );
    assert!(refusal(&mut gridiff(&["gen", "dream", "--rows", "1001", "--cols", "1"])).contains("1 to 1000"));
    assert!(refusal(&mut gridiff(&["gen", "gravity", "--rows", "1", "--cols", "1"])).contains("no room"));
    assert!(refusal(&mut gridiff(&["gen", "dream", "--style", "plaid"])).contains("swarm"));
}

#[test]
fn list_names_every_puzzle() {
    let list = stdout(&mut gridiff(&["list"]), 0);
    assert!(
        BUILTINS.iter().all(|builtin| list.contains(builtin.name) && list.contains(&builtin.boj.to_string()))
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridiff"));
    command
        .args(["gen", "dream", "--rows", "1000", "--cols", "1000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
