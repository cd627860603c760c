//! No input that breaks a promise is reported, and a failure of the puzzle's own programs is theirs.

use crate::{BITS, BOUNDED, printing, puzzle};

#[test]
fn an_answer_that_the_reference_never_prints() {
    let scratch = puzzle(BITS, "never_prints = [-1]", "7");
    scratch.write("zero.c", &printing("count(2, 1) >= 3 ? 0 : -1"));
    assert_eq!(scratch.hunt("p.toml my.c", 1)["input"], "1 3\n1 1 1\n");
    assert!(
        (0..5).all(|seed| scratch.run(&format!("gen p.toml --seed {seed}"), 0).0.matches('1').count() >= 3)
    );
    scratch.write("bad.in", "1 1\n0\n");
    assert!(scratch.run("hunt p.toml my.c --from bad.in", 2).1.contains("breaks a promise"));
}

#[test]
fn an_input_on_which_the_reference_prints_nan_is_left_out() {
    let scratch = puzzle("A; 0 <= A <= 9", "tolerance = 1e-6", "n[0] < 5");
    let quotient =
        "#include <stdio.h>\nint main(void) { double a; scanf(\"%lf\", &a); printf(\"%f\\n\", 0 / a); }\n";
    scratch.write("zero.c", quotient);
    assert_eq!(scratch.hunt("p.toml my.c", 1)["input"], "1\n");
}

#[test]
fn a_validator_guards_the_search_and_the_shrinking() {
    let scratch = puzzle(BITS, "validator = 'valid.py'", "1");
    scratch.write(
        "valid.py",
        "n = open(0).read().split()\nassert n[0] == '2' and n[2:].count('1') == 2, 'two rows, two ones'\n",
    );
    scratch.write("big.in", "2 5\n0 1 0 0 0\n0 0 0 1 0\n");
    for arguments in ["p.toml my.c", "p.toml my.c --from big.in"] {
        assert_eq!(scratch.hunt(arguments, 1)["input"], "2 1\n1\n1\n");
    }
    scratch.write("valid.py", "exit('never')\n");
    assert!(
        scratch.run(&format!("hunt p.toml my.c {BOUNDED}"), 2).1.contains("the validator refuses it: never")
    );
}

#[test]
fn a_brute_force_that_crashes_is_blamed() {
    let scratch = puzzle(BITS, "", "0");
    scratch.write("zero.c", &printing("n[0] == 2 ? *(volatile int *)0 : 0"));
    let (_, message) = scratch.run(&format!("hunt p.toml my.c {BOUNDED}"), 2);
    assert!(
        message.contains("the reference failed") && message.contains("SIGSEGV") && message.contains("\n2 "),
        "{message}"
    );
}

#[test]
fn a_brute_force_is_trusted_only_where_it_finishes() {
    let scratch = puzzle(BITS, "reference_time_limit = '100ms'", "len > 20");
    scratch.write("zero.c", &printing("({ for (volatile int on = len > 20; on;); 0; })"));
    assert_eq!(scratch.hunt("p.toml my.c", 0)["verdict"], "none-found");
}

#[test]
fn a_checker_tells_by_its_status_and_is_blamed_when_it_fails() {
    let scratch = puzzle(BITS, "checker = 'check.py'", "1");
    let hunt = |checker: &str, status| {
        scratch.write(
            "check.py",
            &format!(
                "import sys\nassert [open(p).read() for p in sys.argv[2:]] == ['1\\n', '0\\n']\n{checker}\n"
            ),
        );
        let (report, message) = scratch.run(&format!("hunt p.toml my.c {BOUNDED}"), status);
        report + &message
    };
    assert!(hunt("exit(0)", 0).contains("none-found"));
    assert!(hunt("exit('too big')", 1).contains("the checker says: too big"));
    assert!(hunt("exit(2)", 1).contains("bad-output"));
    assert!(hunt("exit(3)", 2).contains("the checker failed"));
    assert!(hunt("1 / 0", 2).contains("ZeroDivisionError"));
}

#[test]
fn a_brute_force_that_is_slow_on_tiny_inputs_gets_its_whole_time() {
    let scratch = puzzle(BITS, "", "n[0] == 6");
    scratch.write(
        "zero.c",
        &format!(
            "#include <time.h>\n{}",
            printing("({ while (n[0] == 6 && n[1] == 1 && clock() < CLOCKS_PER_SEC / 8); 0; })")
        ),
    );
    scratch.write("bad.in", "6 2\n0 0\n0 0\n0 0\n0 0\n0 0\n0 0\n");
    assert_eq!(scratch.hunt("p.toml my.c --from bad.in", 1)["input"], "6 1\n0\n0\n0\n0\n0\n0\n");
}

#[test]
fn a_brute_force_that_wavers_is_blamed() {
    let scratch = puzzle(BITS, "", "0");
    scratch.write("zero.c", &format!("#include <unistd.h>\n{}", printing("getpid()")));
    assert!(
        scratch
            .run(&format!("hunt p.toml my.c {BOUNDED}"), 2)
            .1
            .contains("its answer changes from run to run")
    );
}

#[test]
fn a_run_that_was_cut_short_proves_nothing() {
    let scratch = puzzle(BITS, "", "0");
    scratch.write(
        "my.c",
        &format!(
            "#include <time.h>\n{}",
            printing("({ while (len == 4 && clock() < CLOCKS_PER_SEC); len >= 4; })")
        ),
    );
    scratch.write("bad.in", "1 3\n0 0 0\n");
    let report = scratch.hunt("p.toml my.c --from bad.in", 1);
    assert!(report["minimal"] == "local" || report["input"] == "1 2\n0 0\n", "{report}");
}
