//! Puzzle files, `gridiff new`, problem folders and packs, end to end.

mod checkers;
mod downloading;
mod examples;
mod faithful;
mod folders;
mod generators;
mod grounds;
mod judges;
mod new;
mod no_reference;
mod nodes;
mod own_tests;
mod pack;
mod promises;
mod statements;
mod verdicts;
mod version_1;
mod version_2;
mod vouching;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

/// Bounds a hunt by count, so that it is the same on every machine.
const BOUNDED: &str = "--json --seed 1 --cases 300 --max-cells 400 --no-sanitizers";

/// An input of `golden/v1-lists.toml`.
const LISTS: &str = "2 1 3 2\n..#\n\n#..\n\n1 3 W\n1 1 B\n2\n-5 5\nUDU\n";

/// A statement in Codeforces' style, whose answer is the largest number of each test case.
const LARGEST: &str = "time limit per test 1 second\n\nFind the largest number.\n\n## Input\n\n\
    The first line contains the number of test cases $t$ ($1 \\le t \\le 10$).\n\n\
    The first line of each test case contains one integer $n$ ($1 \\le n \\le 50$).\n\n\
    The second line of each test case contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($1 \\le a_i \\le 10^9$).\n\n\
    ## Output\n\nFor each test case, print the largest number.\n\n\
    ## Sample Input 1\n\n```\n2\n2\n3 1\n3\n4 9 2\n```\n\n## Sample Output 1\n\n```\n3\n9\n```\n";

/// A Python program for [`LARGEST`] that prints this expression of `a`, and of `best`, the largest number so far.
fn largest(expression: &str) -> String {
    format!(
        "best = 0\nfor _ in range(int(input())):\n    input()\n    a = list(map(int, input().split()))\n    \
         best = max(best, *a)\n    print({expression})\n"
    )
}

/// A folder in which a user works.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            scratch.write(name, text);
        }
        scratch
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridiff"));
        command
            .args(line.split(' '))
            .current_dir(self.0.path())
            .env("GRIDIFF_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command
    }

    /// The standard output and error of a command that must end with this status.
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let Output { status: ended, stdout, stderr } = self.command(line).output().unwrap();
        let said = (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap());
        assert_eq!(ended.code(), Some(status), "{line}: {said:?}");
        said
    }

    fn hunt(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("hunt {arguments} {BOUNDED}"), status).0).unwrap()
    }
}

/// A C program that reads all numbers into `n[0..len]`, and prints the expression.
fn printing(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint n[9999], len;\n\
         int count(int from, int least) {{ int found = 0; while (from < len) found += n[from++] >= least; return found; }}\n\
         int main(void) {{ while (scanf(\"%d\", n + len) == 1) len++; printf(\"%d\\n\", {expression}); }}\n"
    )
}

/// Grids of bits, with sides of up to 6.
const BITS: &str = "H W; G[H][W] in {0, 1}; 1 <= H, W <= 6";

/// A puzzle file whose reference is `zero.c`. A semicolon ends a line of the schema.
fn puzzle_file(schema: &str, keys: &str) -> String {
    format!("version = 2\nreference = 'zero.c'\ninput = '''\n{}\n'''\n{keys}\n", schema.replace("; ", "\n"))
}

/// That file as `p.toml`, `zero.c`, which prints 0, and `my.c`, which prints the expression.
fn folder_with(puzzle_file: &str, expression: &str) -> Scratch {
    Scratch::with(&[("p.toml", puzzle_file), ("zero.c", &printing("0")), ("my.c", &printing(expression))])
}

fn puzzle(schema: &str, keys: &str, expression: &str) -> Scratch {
    folder_with(&puzzle_file(schema, keys), expression)
}
