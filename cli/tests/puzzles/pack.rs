//! `gridiff pack`. `.ci/judges` holds its output against problemtools and `oj`.

use std::fs;

use assert_cmd::Command;
use gridiff_harness::builtin::BUILTINS;

use crate::{Desk, LISTS, printing, puzzle};

/// The names and contents of a folder's files.
fn files(desk: &Desk, folder: &str) -> Vec<(String, String)> {
    let paths = gridiff_runner::list_folder(&desk.0.path().join(folder)).unwrap();
    paths
        .iter()
        .map(|path| (path.file_name().unwrap().to_string_lossy().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn a_built_in_pack_kills_every_known_mistake_and_repeats() {
    let desk = Desk::with(&[]);
    let (table, _) = desk.run("pack marbles --out one --flat --seed 5", 0);
    desk.run("pack marbles --out two --flat --seed 5", 0);
    let (builtin, pack) = (gridiff_harness::builtin("marbles").unwrap(), files(&desk, "one"));
    assert!(pack.len() == 80 && pack == files(&desk, "two") && table.contains("01-sample"));
    for mistake in builtin.mistakes {
        let is_killed_by = |pair: &[(String, String)]| {
            builtin.mistaken(mistake).run(&pair[0].1)
                != gridiff_harness::check::Outcome::Printed(pair[1].1.trim().into())
        };
        assert!(pack.chunks(2).any(is_killed_by), "{}", mistake.name);
    }
    assert!(pack.chunks(2).all(|pair| pair[1].1 == format!("{}\n", builtin.reference_answer(&pair[0].1))));
    assert!(desk.run("pack marbles --out one", 2).1.contains("not an empty folder"));
    assert_eq!(pack, files(&desk, "one"));
}

#[test]
fn the_accepted_solutions_are_right() {
    for builtin in BUILTINS {
        assert_eq!(
            Desk::with(&[("right.cpp", builtin.solution)]).hunt(&format!("{} right.cpp", builtin.name), 0)["verdict"],
            "none-found"
        );
    }
}

#[test]
fn a_rarely_wrong_solution_gets_a_case_and_a_right_one_is_named() {
    let desk = puzzle(
        "layout = ['rows cols', 'grid']\nrows = [1, 30]\ncols = [1, 30]\nnumbers = [0, 10]",
        "len == 4 && n[2] == 7 && n[3] == 9",
    );
    desk.write("right.c", &printing("0"));
    let (table, _) = desk.run("pack p.toml --out pack --flat my.c right.c", 1);
    assert!(table.contains("right.c passes every case") && !table.contains("my.c passes"), "{table}");
    assert!(
        files(&desk, "pack").iter().any(|(name, text)| name.ends_with("found.in") && text == "1 2\n7 9\n")
    );
}

/// The pack's validator accepts its cases and the good input, and refuses each damaged copy of that.
pub(crate) fn validator_is_strict(puzzle_file: &str, good: &str, damage: &[(&str, &str)]) {
    let desk = puzzle("", "0");
    desk.write("p.toml", puzzle_file);
    desk.run("pack p.toml --out pack", 0);
    let validator = desk.0.path().join("validator");
    Command::new("g++")
        .arg("-o")
        .arg(&validator)
        .arg(desk.0.path().join("pack/input_validators/format.cpp"))
        .assert()
        .success();
    let validate = |text: &str, status| _ = Command::new(&validator).write_stdin(text).assert().code(status);
    files(&desk, "pack/data/secret")
        .iter()
        .filter(|file| file.0.ends_with(".in"))
        .for_each(|file| validate(&file.1, 42));

    validate(good, 42);
    damage.iter().for_each(|(old, new)| validate(&good.replacen(old, new, 1), 43));
}

#[test]
fn the_validator_is_strict_about_layers_and_lists() {
    let damage = [
        ("2 1 3", "3 1 3"),
        ("#\n\n", "#\n"),
        ("1 3 W", "2 3 W"),
        ("1 3 W", "1 4 W"),
        ("1 1 B\n", ""),
        ("-5 5", "-6 5"),
        ("-5 5", "-5"),
        ("-5 5", "-5 5 "),
        ("UDU", ""),
        ("UDU", "UDUUUUU"),
        ("UDU", "U D"),
    ];
    validator_is_strict(include_str!("golden/v1-lists.toml"), LISTS, &damage);
}

#[test]
fn the_validator_is_strict_about_strings_on_a_line() {
    let file = "version = 2\nreference = 'zero.c'\ninput = '''\nN\n(S[])[N]\n(T[])[L]\n\
                1 <= N, L <= 3\nS, T in \"ab\"\n|S|, |T| <= 3\n'''";
    let damage =
        [("2\n", "3\n"), ("ab b", "ab  b"), ("ab b", "abab b"), ("bb a", "bb a a a"), ("bb a", "bb c")];
    validator_is_strict(file, "2\nab b\nbb a\n", &damage);
}

#[test]
fn the_validator_is_strict_about_every_rule() {
    let damage = [
        ("2\n4", "02\n4"),
        ("2\n4", "5\n4"),
        ("4 3", "4  3"),
        ("x#\n", "x# \n"),
        ("x#\n", "x#\r\n"),
        (".x", ".."),
        (".x", ".y"),
        ("x#", "x."),
        ("2 2", "2 3"),
        ("2 2", "9 2"),
        ("0\n", "0"),
        ("0\n", "0\n\n"),
        ("\n0\n", "\n"),
    ];
    validator_is_strict(include_str!("golden/v1.toml"), "2\n4 3\n####\n#.x#\n####\n2 2\n0\n", &damage);
}

const DIGITS: &str = "layout = ['rows cols', 'grid']\nrows = [1, 3]\ncols = [1, 3]\nnumbers = [0, 10]\n";

#[test]
fn a_broken_checker_stops_the_pack() {
    let desk = puzzle(&format!("{DIGITS}checker = 'broken.c'"), "1");
    desk.write("broken.c", "int main(void) { return 3; }");
    assert!(desk.run("pack p.toml --out pack my.c", 2).1.contains("the checker failed"));
    assert!(!desk.0.path().join("pack").exists());
}

#[test]
fn packed_programs_build_and_run() {
    let java = "package own; public class Promises { public static void main(String[] args) {} }";
    let c = "#include \"lib/one.h\"\nint main(void) { return ZERO; }";
    for (name, text) in [("any name.java", java), ("valid.c", c)] {
        let desk = puzzle(&format!("{DIGITS}validator = '{name}'"), "0");
        desk.write(name, text);
        desk.write("lib/one.h", "#include \"two.h\"\n");
        desk.write("lib/two.h", "#define ZERO 0\n");
        desk.run("pack p.toml --out pack", 0);
        let folder = desk.0.path().join("pack/input_validators/promises");
        Command::new(folder.join("build")).assert().success();
        Command::new(folder.join("run")).assert().code(42);
    }
}

#[test]
fn a_reference_that_is_no_source_is_left_out() {
    let desk = puzzle(DIGITS, "0");
    Command::new("gcc").args(["zero.c", "-o", "zero"]).current_dir(desk.0.path()).assert().success();
    desk.write("p.toml", &desk.read("p.toml").replace("zero.c", "zero"));
    assert!(desk.run("pack p.toml --out pack", 0).1.contains("no accepted submission"));
    assert!(!desk.0.path().join("pack/submissions").exists());
}
