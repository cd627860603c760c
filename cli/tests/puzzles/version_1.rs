//! Puzzle files of version 1, through the commands. The runner tests each of their keys.

use crate::{LISTS, Scratch, folder_with};

fn puzzle(keys: &str, expression: &str) -> Scratch {
    folder_with(&format!("version = 1\nreference = \"zero.c\"\n{keys}"), expression)
}

#[test]
fn a_fixed_size_and_contest_files() {
    let scratch = puzzle(
        "layout = ['grid']\nrows = 2\ncols = 3\ntiles = ['.', 'x']\nfiles = ['board.dat', 'board.res']",
        "0",
    );
    let names = "#define IN \"board\" \".dat\"\n#define OUT \"board\" \".res\"\n#include <stdio.h>\n";
    scratch.write(
        "my.c",
        &format!(
            "{names}int main(void) {{ fprintf(fopen(OUT, \"w\"), \"%d\", fgetc(fopen(IN, \"r\")) == 'x'); }}"
        ),
    );
    assert_eq!(scratch.hunt("p.toml my.c", 1)["input"], "x..\n...\n");
}

#[test]
fn the_golden_files_of_version_1_open() {
    let scratch = puzzle("", "0");
    scratch.write("p.toml", include_str!("golden/v1.toml"));
    scratch.write("old.in", "2\n4 3\n####\n#.x#\n####\n2 2\n0\n");
    assert_eq!(scratch.run("solve p.toml old.in", 0).0, "0\n");
    scratch.write("p.toml", include_str!("golden/v1-lists.toml"));
    scratch.write("old.in", LISTS);
    assert_eq!(scratch.run("solve p.toml old.in", 0).0, "0\n");
}
