//! `gridiff pack`. `.ci/judges` holds its output against problemtools and `oj`.

use std::fs;

use assert_cmd::Command;
use gridiff_puzzles::BUILTINS;

use crate::{LISTS, Scratch, folder_with, printing, puzzle};

/// The names and contents of a folder's files.
fn files(scratch: &Scratch, folder: &str) -> Vec<(String, String)> {
    let paths = gridiff_harness::files::list_folder(&scratch.0.path().join(folder)).unwrap();
    paths
        .iter()
        .map(|path| (path.file_name().unwrap().to_string_lossy().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn a_built_in_pack_kills_every_known_mistake_and_repeats() {
    let scratch = Scratch::with(&[]);
    let (table, _) = scratch.run("pack marbles --out one --flat --seed 5", 0);
    scratch.run("pack marbles --out two --flat --seed 5", 0);
    let (builtin, pack) = (gridiff_puzzles::builtin("marbles").unwrap(), files(&scratch, "one"));
    assert!(pack.len() == 80 && pack == files(&scratch, "two") && table.contains("01-sample"));
    for mistake in builtin.mistakes {
        let is_killed_by = |pair: &[(String, String)]| {
            builtin.mistaken(mistake).run(&pair[0].1)
                != gridiff_harness::check::Outcome::Printed(pair[1].1.trim().into())
        };
        assert!(pack.chunks(2).any(is_killed_by), "{}", mistake.name);
    }
    assert!(pack.chunks(2).all(|pair| pair[1].1 == format!("{}\n", builtin.reference_answer(&pair[0].1))));
    assert!(scratch.run("pack marbles --out one", 2).1.contains("not an empty folder"));
    assert_eq!(pack, files(&scratch, "one"));
}

#[test]
fn the_accepted_solutions_are_right() {
    for builtin in BUILTINS {
        assert_eq!(
            Scratch::with(&[("right.cpp", builtin.solution)]).hunt(&format!("{} right.cpp", builtin.name), 0)
                ["verdict"],
            "none-found"
        );
    }
}

#[test]
fn a_rarely_wrong_solution_gets_a_case_and_a_right_one_is_named() {
    let scratch =
        puzzle("H W; G[H][W]; 1 <= H, W <= 30; 0 <= G <= 10", "", "len == 4 && n[2] == 7 && n[3] == 9");
    scratch.write("right.c", &printing("0"));
    let (table, _) = scratch.run("pack p.toml --out pack --flat my.c right.c", 1);
    assert!(table.contains("right.c passes every case") && !table.contains("my.c passes"), "{table}");
    assert!(
        files(&scratch, "pack").iter().any(|(name, text)| name.ends_with("found.in") && text == "1 2\n7 9\n")
    );
}

/// The pack's validator accepts its cases and the good input, and refuses each damaged copy of that.
pub(crate) fn validator_is_strict(puzzle_file: &str, good: &str, damage: &[(&str, &str)]) {
    let scratch = folder_with(puzzle_file, "0");
    scratch.run("pack p.toml --out pack", 0);
    let validator = scratch.0.path().join("validator");
    Command::new("g++")
        .arg("-o")
        .arg(&validator)
        .arg(scratch.0.path().join("pack/input_validators/format.cpp"))
        .assert()
        .success();
    let validate = |text: &str, status| _ = Command::new(&validator).write_stdin(text).assert().code(status);
    files(&scratch, "pack/data/secret")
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

fn file_of(schema: &str) -> String {
    format!("version = 2\nreference = 'zero.c'\ninput = '''\n{}\n'''", schema.replace(';', "\n"))
}

#[test]
fn the_validator_is_strict_about_numbers_and_strings() {
    let schema = "P W Q M x;S[] in \"()\";D[] in \"0-9\";P, W, Q <= 99;1 <= M <= 99;0 <= x <= 1.5;1 <= |S|, |D| <= 9;\
                  prime(P);power_of_two(W);square(Q);M % 5 = 0;decimals(x) = 2;balanced(S);numeral(D)";
    let damage = [
        ("97", "91"),
        ("64", "66"),
        ("49", "48"),
        ("35", "36"),
        ("1.25", "1.51"),
        ("1.25", "1.2"),
        ("(())", "())("),
        ("107", "007"),
    ];
    validator_is_strict(&file_of(schema), "97 64 49 35 1.25\n(())\n107\n", &damage);
}

#[test]
fn the_validator_is_strict_about_orders_and_related_arrays() {
    let schema = "N;A[N];B[N];C[N];D[N];3 <= N <= 9;1 <= A, B, C, D <= 9;descending(A);different(A) >= 2;\
                  unimodal(B);product(B) <= 500;drawn(C, B);rotated(D);previous(D) != D;D <= A";
    let damage = [
        ("9 9 8", "9 8 9"),
        ("9 9 8", "9 9 9"),
        ("1 7 2\n2 1 7", "1 2 7\n2 1 7"),
        ("1 7 2\n2 1 7", "8 9 8\n8 8 9"),
        ("2 1 7", "2 2 7"),
        ("5 6 4", "6 5 4"),
        ("5 6 4", "5 5 4"),
        ("5 6 4", "5 6 9"),
    ];
    validator_is_strict(&file_of(schema), "3\n9 9 8\n1 7 2\n2 1 7\n5 6 4\n", &damage);
}

#[test]
fn the_validator_is_strict_about_state() {
    let schema = "Q;Q times: 1 x | 2 y | 3 | 4 k;1 <= Q, x, y, k <= 9;adds(x);absent(x);removes(y);not_empty(kind, 3);k <= held(x)";
    let damage = [("1 6", "1 5"), ("2 5", "2 7"), ("4 1", "4 2"), ("4 1", "2 6")];
    validator_is_strict(&file_of(schema), "5\n1 5\n1 6\n2 5\n4 1\n3\n", &damage);
}

const DIGITS: &str = "H W; G[H][W]; 1 <= H, W <= 3; 0 <= G <= 10";

#[test]
fn a_broken_checker_stops_the_pack() {
    let scratch = puzzle(DIGITS, "checker = 'broken.c'", "1");
    scratch.write("broken.c", "int main(void) { return 3; }");
    assert!(scratch.run("pack p.toml --out pack my.c", 2).1.contains("the checker failed"));
    assert!(!scratch.0.path().join("pack").exists());
}

#[test]
fn packed_programs_build_and_run() {
    let java = "package own; public class Promises { public static void main(String[] args) {} }";
    let c = "#include \"lib/one.h\"\nint main(void) { return ZERO; }";
    for (name, text) in [("any name.java", java), ("valid.c", c)] {
        let scratch = puzzle(DIGITS, &format!("validator = '{name}'"), "0");
        scratch.write(name, text);
        scratch.write("lib/one.h", "#include \"two.h\"\n");
        scratch.write("lib/two.h", "#define ZERO 0\n");
        scratch.run("pack p.toml --out pack", 0);
        let folder = scratch.0.path().join("pack/input_validators/promises");
        Command::new(folder.join("build")).assert().success();
        Command::new(folder.join("run")).assert().code(42);
    }
}

#[test]
fn a_reference_that_is_no_source_is_left_out() {
    let scratch = puzzle(DIGITS, "", "0");
    Command::new("gcc").args(["zero.c", "-o", "zero"]).current_dir(scratch.0.path()).assert().success();
    scratch.write("p.toml", &scratch.read("p.toml").replace("zero.c", "zero"));
    assert!(scratch.run("pack p.toml --out pack", 0).1.contains("no accepted submission"));
    assert!(!scratch.0.path().join("pack/submissions").exists());
}

const SUM: &str = "version = 2\nname = 'A <b> sum'\nreference = 'sum.c'\ntime_limit = 0.5\ntolerance = 1e-6\n\
                   input = '''\nA B\n0 <= A, B <= 1000\n'''\n";

/// A problem, and a wrong solution for each kind of verdict.
fn sum() -> Scratch {
    let scratch = Scratch::with(&[("p.toml", SUM), ("sum.c", &printing("n[0] + n[1]"))]);
    scratch.write("one_off.c", &printing("n[0] + n[1] + (n[0] > n[1])"));
    scratch.write("other/one-off.c", &printing("n[0] + n[1] + (n[0] < n[1])"));
    scratch.write("crash.py", "a, b = map(int, input().split())\nprint(a + b + 0 // (a + b))\n");
    scratch.write("crash.c", &printing("n[0] + n[1] ? n[0] + n[1] : *(volatile int *)0"));
    scratch.write("both.c", &printing("n[0] + n[1] ? -1 : *(volatile int *)0"));
    scratch.write("slow.c", &printing("({ for (volatile int sum = n[0] + n[1]; sum == 0;); n[0] + n[1]; })"));
    scratch
}

fn names(scratch: &Scratch, folder: &str) -> Vec<String> {
    let paths = gridiff_harness::files::list_folder(&scratch.0.path().join(folder)).unwrap();
    paths.iter().map(|path| gridiff_harness::files::file_name(path)).collect()
}

#[test]
fn wrong_solutions_go_under_their_verdicts() {
    let scratch = sum();
    scratch.run("pack p.toml --out new --format 2025-09 one_off.c other/one-off.c crash.py both.c slow.c", 0);
    for (verdict, expected) in [
        ("accepted", &["reference"][..]),
        ("wrong_answer", &["one_off", "one_off_2"]),
        ("run_time_error", &["crash"]),
        ("time_limit_exceeded", &["slow"]),
        ("rejected", &["both"]),
    ] {
        assert_eq!(names(&scratch, &format!("new/submissions/{verdict}")), expected);
    }
    assert_eq!(scratch.read("new/submissions/run_time_error/crash/__main__.py"), scratch.read("crash.py"));
    let metadata = scratch.read("new/problem.yaml");
    assert!(
        metadata.contains("version: 2025-09\n")
            && metadata.contains("time_limit: 0.5\n  time_resolution: 0.5\n")
    );
    assert!(scratch.read("new/data/secret/test_group.yaml").contains("- float_tolerance\n- '1e-6'"));

    assert_eq!(scratch.read("new/data/sample/01-sample.yaml").matches('/').count(), 0);

    // Its first failure is a wrong answer, and `wrong_answer` allows no crash.
    let (_, notes) = scratch.run("pack p.toml --out old both.c crash.c", 0);
    assert!(notes.contains("both.c cannot go into a package"), "{notes}");
    assert_eq!(names(&scratch, "old/submissions"), ["accepted", "run_time_error"]);
}

#[test]
fn a_zip_for_domjudge_has_the_statement_and_the_limits() {
    let scratch = sum();
    assert!(scratch.run("pack p.toml --out sum --format domjudge", 2).1.contains("NAME.zip"));
    scratch.run("pack p.toml --out sum.zip crash.c", 0);
    assert!(scratch.run("pack p.toml --out sum.zip", 2).1.contains("sum.zip exists"));
    let python = |arguments: &[&str]| {
        let ran = Command::new("python3")
            .args(["-m", "zipfile"])
            .args(arguments)
            .current_dir(scratch.0.path())
            .ok();
        String::from_utf8(ran.unwrap().stdout).unwrap()
    };
    assert!(python(&["-l", "sum.zip"]).contains("submissions/run_time_error/crash/ "));
    python(&["-e", "sum.zip", "sum"]);
    let page = scratch.read("sum/problem.html");
    assert!(
        page.contains("<h1>A &lt;b&gt; sum</h1>")
            && page.contains("<i>A</i> is a whole number from 0 to 1000.")
    );
    assert!(page.contains(&scratch.read("sum/data/sample/01-sample.in")));
    assert_eq!(scratch.read("sum/domjudge-problem.ini"), "timelimit = 0.5\n");
}

#[test]
fn the_validator_for_polygon_ends_as_testlib_does() {
    let scratch = sum();
    scratch.run("pack p.toml --out sum --format polygon", 0);
    let mut compile = Command::new("g++");
    compile
        .args(["-o", "validator", "sum/files/validator.cpp"])
        .current_dir(scratch.0.path())
        .assert()
        .success();
    let validate = |text: String| {
        Command::new(scratch.0.path().join("validator"))
            .args(["--testset", "tests"])
            .write_stdin(text)
            .assert()
    };
    validate(scratch.read("sum/tests/40")).code(0);
    validate("1001 0\n".into()).code(3).stderr("FAIL line 1: a number is out of range\n");
}

#[test]
fn a_checkers_crash_is_the_judges_error() {
    let python = "import sys\nexit(int(open(sys.argv[2]).read()))";
    let java = "public class Check { public static void main(String[] files) throws Exception { \
                System.exit(new java.util.Scanner(new java.io.File(files[1])).nextInt()); } }";
    let node = "process.exit(JSON.parse(require('fs').readFileSync(process.argv[3], 'utf8')))";
    for (name, source) in [("check.py", python), ("Check.java", java), ("check.js", node)] {
        let scratch = puzzle(DIGITS, &format!("checker = '{name}'"), "0");
        scratch.write(name, source);
        scratch.run("pack p.toml --out pack --format 2025-09", 0);
        let script = |name: &str| Command::new(scratch.0.path().join("pack/output_validator").join(name));
        script("build").assert().success();
        for (output, status) in [(&b"0"[..], 42), (b"1", 43), (b"3", 1), (b"word", 1), (b"\x80", 43)] {
            let mut check = script("run");
            check
                .args(["p.toml", "p.toml", "."])
                .current_dir(scratch.0.path())
                .write_stdin(output)
                .assert()
                .code(status);
        }
    }
}

#[test]
fn a_reference_that_gives_up_at_full_size_still_gets_large_cases() {
    let file = "version = 2\nreference = 'deep.js'\ntime_limit = 20\ninput = '''\nN\nA[N]\n1 <= N <= 100000\n0 <= A <= 9\n'''";
    let deep = "const n = parseInt(require('fs').readFileSync(0, 'utf8'));\n\
                const endless = () => 1 + endless();\nconsole.log(n > 20000 ? endless() : n);";
    let (table, _) =
        Scratch::with(&[("p.toml", file), ("deep.js", deep)]).run("pack p.toml --out pack --flat", 0);
    assert!(table.lines().any(|line| line.contains("-large") && line.ends_with(" 6250")), "{table}");
}

#[test]
fn a_rare_kind_of_answer_gets_several_cases() {
    let file = "version = 2\nreference = 'rare.c'\ninput = '''\nN\nA[N]\n5 <= N <= 9\n0 <= A <= 99\n'''";
    let rare = "#include <stdio.h>\nint main(void) { int n, sum = 0; scanf(\"%*d\"); while (scanf(\"%d\", &n) == 1) sum += n;\n\
                puts(sum % 97 == 13 ? \"Yes\" : \"No\"); }";
    let (table, _) =
        Scratch::with(&[("p.toml", file), ("rare.c", rare)]).run("pack p.toml --out pack --flat", 0);
    assert!(table.matches("Yes").count() >= 5, "{table}");
}

#[test]
fn a_crash_of_the_reference_stops_the_pack() {
    let file = "version = 2\nreference = 'inverse.py'\ninput = \"N\\n0 <= N <= 9\"\n";
    let scratch = Scratch::with(&[("p.toml", file), ("inverse.py", "print(9 // int(input()))")]);
    assert!(scratch.run("pack p.toml --out pack --flat", 2).1.contains("ZeroDivisionError"));
    scratch.write(
        "s.md",
        "## Input\n\n$N$\n\n## Constraints\n\n$0 \\le N \\le 9$\n\n```input1\n3\n```\n\n```output1\n3\n```\n",
    );
    assert!(scratch.run("pack s.md --reference inverse.py --out pack", 2).1.contains("may lack a promise"));
}
