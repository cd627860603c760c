//! A package holds only what we can vouch for, under the rules of its own judge.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;

use crate::Scratch;
use crate::statements::{plain, statement, with};
use crate::verdicts::saying;

const LARGE: &str = "version = 2\nreference = 'right.c'\ntolerance = 1e-6\nletter_case = 'any'\ninput = \"N\\n1 <= N <= 99\"\n";

#[test]
fn tests_that_may_be_illegal_are_not_written() {
    for (constraints, cause) in [
        ("$1 \\le A_i \\le 1000$\n- Each $A_i$ is a lucky number.", "is a lucky number"),
        ("All values are integers.", "only guessed"),
    ] {
        let scratch = with(&statement(constraints, "Print the sum."), "");
        let error = scratch.run("pack s.md --reference brute.py --out pack", 2).1;
        assert!(error.contains(cause) && error.contains("gridiff new s.toml --statement s.md"), "{error}");
        assert!(!scratch.0.path().join("pack").exists());
    }
}

#[test]
fn contestants_see_the_statement_alone() {
    let scratch =
        with(&format!("Add the numbers. <!-- SECRET -->\n\n{}\n## Editorial\n\nSECRET\n", plain()), "");
    scratch.write("sum.c", &saying("984"));
    assert!(
        scratch.run("pack s.md --reference sum.c --out sum.zip", 0).1.contains("these sections: Editorial")
    );
    Command::new("python3")
        .args(["-m", "zipfile", "-e", "sum.zip", "sum"])
        .current_dir(scratch.0.path())
        .assert()
        .success();
    let text = scratch.read("sum/problem.txt");
    assert!(
        text.contains("Add the numbers.") && text.contains("73 911") && !text.contains("SECRET"),
        "{text}"
    );
}

#[test]
fn a_whole_number_within_the_tolerance_is_no_kill_on_kattis_but_one_on_polygon() {
    let scratch = Scratch::with(&[
        ("p.toml", LARGE),
        ("right.c", &saying("1000000000 0.5 yes\n")),
        ("my.c", &saying("1000000001 0.5 yes\n")),
    ]);
    assert!(scratch.run("pack p.toml --out kattis my.c", 1).0.contains("my.c passes every case"));
    scratch.run("pack p.toml --out polygon --format polygon my.c", 0);
    assert!(scratch.read("polygon/solutions/main/reference/reference.c").contains(&scratch.read("right.c")));
    assert!(scratch.read("polygon/solutions/wrong-answer/my/my.c").contains(&scratch.read("my.c")));

    let in_scratch = |program: &str| {
        let mut command = Command::new(program);
        command.current_dir(scratch.0.path());
        command
    };
    in_scratch("g++").args(["-o", "check", "polygon/files/check.cpp"]).assert().success();
    for (output, status) in [
        ("1000000000 0.5000001 YES", 0),
        ("1000000001 0.5 yes", 1),
        ("1000000000 0.6 yes", 1),
        ("1000000000 0.5", 1),
    ] {
        scratch.write("output", output);
        in_scratch("./check")
            .args(["polygon/tests/01", "output", "polygon/answers/01.a"])
            .assert()
            .code(status);
    }
}

#[test]
fn an_accepted_solution_is_right_without_our_flags_and_files() {
    let guarded =
        "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\nputs(\"7\"); }";
    let scratch = Scratch::with(&[
        ("p.toml", LARGE),
        ("guarded.c", guarded),
        ("filed.py", "print(open('input.txt').read())"),
    ]);
    scratch.run("pack p.toml --reference guarded.c --out one", 0);
    let built = scratch.0.path().join("built");
    Command::new("gcc")
        .arg("-o")
        .arg(&built)
        .arg(scratch.0.path().join("one/submissions/accepted/reference/main.c"))
        .assert()
        .success();
    Command::new(built).assert().stdout("7\n");

    assert!(
        scratch.run("pack p.toml --reference filed.py --out two", 0).1.contains("The reference is left out")
    );
    assert!(!scratch.0.path().join("two/submissions").exists());
}
