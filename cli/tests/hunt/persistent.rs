//! Many inputs in one process, and what happens when a program's state outlives a run.

#![cfg(target_os = "linux")]

use std::collections::HashSet;

use crate::program::{Program, c, cpp, java, log, python};
use crate::user::{QUICK, User, hunt};

/// How many runs there were, and in how many processes or class loaders.
fn runs_and_homes(program: Program) -> (usize, usize) {
    let user = User::new(program);
    user.hunt("--cases 200 --max-cells 100 --no-sanitizers --jobs 1").passes().is("fast_path", true);
    let homes = user.take_log();
    (homes.len(), homes.iter().collect::<HashSet<_>>().len())
}

fn python_logging_its_pid(code: &str) -> Program {
    python().first(&format!("import os; print(os.getpid(), file=open(os.environ['LOG'], 'a')); {code}"))
}

#[test]
fn small_inputs_share_a_process() {
    let native =
        |program: Program| program.include("stdlib.h").include("unistd.h").first(&log(r#""%d\n", getpid()"#));
    let logs_its_class = r#"try (Writer log = new FileWriter(System.getenv("LOG"), true)) {
        log.write(System.identityHashCode(Main.class) + "\n"); } catch (IOException e) { throw new Error(e); }"#;
    for program in [native(c()), native(cpp()), python_logging_its_pid(""), java().first(logs_its_class)] {
        let path = program.path;
        let (runs, homes) = runs_and_homes(program);
        assert!(runs >= 200 && homes < 30, "{path}: {runs} runs in {homes}");
    }
}

#[test]
fn globals_statics_and_the_heap_start_afresh() {
    let counts_runs = "static int runs; static auto *table = new int(0); if (runs++ || (*table)++) return 1;";
    let program = cpp()
        .include("stdlib.h")
        .include("unistd.h")
        .first(&format!("{counts_runs} {}", log(r#""%d\n", getpid()"#)));
    assert!(runs_and_homes(program).1 < 30);
}

#[test]
fn state_in_a_module_or_deeper_sends_each_input_to_a_new_fork() {
    for holder in ["sys", "__import__('fractions').Fraction"] {
        let leak = format!("assert not hasattr({holder}, 'ran'); {holder}.ran = True");
        let (runs, homes) = runs_and_homes(python_logging_its_pid(&leak));
        assert!(homes >= 190, "{holder}: {runs} runs in {homes}");
    }
}

/// Only an audit can notice this leak, since it makes wrong answers right.
#[test]
fn a_leak_does_not_hide_a_fault() {
    let program = python().printing(
        "from fractions import Fraction; is_fresh = not hasattr(Fraction, 'ran'); Fraction.ran = True
    print(answer + is_fresh * (rows > 2 or cols > 2) * 2, end='\\n' * (1 + is_fresh))",
    );
    hunt(program, &format!("{QUICK} --jobs 1")).is("verdict", "wrong-answer").is("minimal", "proved");
}

/// The faults show on so few inputs that no audit meets them.
#[test]
fn what_a_run_does_late_does_not_reach_the_next() {
    let sets_precision = python().printing(
        "import decimal; is_rare = tiles == [1, 4, 1]
    print(answer + (is_rare and decimal.getcontext().prec == 28)); decimal.getcontext().prec = 99",
    );
    let initializes_late = java()
        .replace(
            "static int rows, cols;",
            "static int rows, cols; static class Late { static int width = cols; }",
        )
        .printing("System.out.println(answer + (Late.width == 3 && rows == 1 && answer < 0 ? 1 : 0));");
    hunt(sets_precision, "--cases 2000 --max-cells 9").is("verdict", "wrong-answer");
    hunt(initializes_late, "--cases 2000 --max-cells 9").is("verdict", "wrong-answer");
}
