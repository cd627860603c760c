//! The manual's examples and picture are what gridiff really makes.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::{gridiff, refusal, stdout};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");

/// Bounds a hunt by count, so that a slow machine gets the same result.
fn bounded(mut words: Vec<&str>) -> Vec<&str> {
    if words[0] == "hunt" {
        words.extend(["--cases", "3000", "--seed", "1", "--max-cells", "100"]);
    }
    words
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let scratch = tempfile::tempdir().unwrap();
    let folders = fs::read_dir(format!("{CHECKOUT}/examples")).unwrap().map(|entry| entry.unwrap().path());
    assert_cmd::Command::new("cp")
        .arg("-R")
        // A crate's build folder is large.
        .args(folders.filter(|folder| !folder.join("Cargo.toml").exists()))
        .arg(scratch.path())
        .assert()
        .success();
    let mut printed_by = HashMap::new();
    let pages = [
        ("README.md", 2),
        ("README.ko.md", 2),
        ("docs/hunt.md", 1),
        ("docs/statements.md", 2),
        ("docs/puzzle-files.md", 2),
    ];
    for (page, count) in pages {
        let text = fs::read_to_string(Path::new(CHECKOUT).join(page)).unwrap();
        let examples: Vec<_> = text
            .split("\n$ ")
            .filter_map(|example| example.strip_prefix("gridiff ")?.split("\n```").next()?.split_once('\n'))
            .collect();
        assert_eq!(examples.len(), count, "{page}");
        for (line, shown) in examples {
            let printed = printed_by.entry(line.to_owned()).or_insert_with(|| {
                let mut command = gridiff(&bounded(line.split(' ').collect()));
                command.current_dir(scratch.path()).env("GRIDIFF_CACHE", CACHE);
                stdout(&mut command, i32::from(line.starts_with("hunt")))
            });
            assert!(shown.split("...").all(|piece| printed.contains(piece.trim())), "{line}:\n{printed}");
        }
    }
}

#[test]
fn the_picture_is_that_of_the_built_in_example() {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = gridiff(&bounded(vec![
        "hunt",
        "dream",
        "examples/dream/my.cpp",
        "--out",
        scratch.path().to_str().unwrap(),
    ]));
    stdout(command.current_dir(CHECKOUT).env("GRIDIFF_CACHE", CACHE), 1);
    assert_eq!(
        fs::read_to_string(scratch.path().join("dream-1.svg")).unwrap(),
        include_str!("../../../docs/counterexample.svg")
    );
}

#[test]
fn a_misspelt_name_gets_a_suggestion_and_shells_get_the_names() {
    assert!(refusal(&mut gridiff(&["solve", "gravty"])).contains("did you mean `gravity`?"));
    assert!(!refusal(&mut gridiff(&["solve", "sudoku"])).contains("did you mean"));
    assert!(
        ["bash", "zsh"]
            .iter()
            .all(|shell| stdout(&mut gridiff(&["completions", shell]), 0).contains("marbles"))
    );
}
