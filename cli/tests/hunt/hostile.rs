//! A program that misbehaves gets its verdict, and leaves nothing behind.
//!
//! So that a faulty runner does no harm, each program here ends by itself and takes at most 512 MB.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Pid, Signal, kill_process};

use crate::program::{Program, c, java, python};
use crate::user::{QUICK, Report, User, hunt};

const TIGHT: &str = "--cases 40 --max-cells 2000 --no-sanitizers --time-limit 300ms";

/// Appends the process's id to a file, whose name [`watched`] puts in the environment.
const NOTE_PID: &str =
    r#"FILE *f = fopen(getenv("PIDS"), "a"); fprintf(f, "%d\n", (int)getpid()); fclose(f);"#;

fn posix() -> Program {
    c().include("stdlib.h").include("time.h").include("unistd.h")
}

/// The right solution in C, after `code`.
fn doing(code: &str) -> Program {
    posix().first(&format!("alarm(50); {code}"))
}

fn watched(user: &User, flags: &str) -> Command {
    let mut command = user.command(flags);
    command.env("PIDS", user.outside("pids"));
    command
}

/// The flag that starts a hunt at an input which cannot be shrunk.
fn from_the_smallest_grid(user: &User) -> String {
    user.write("smallest.in", if user.program.puzzle == "dream" { "1 1\n1\n" } else { "1 2\nCD\n" });
    "--from smallest.in".into()
}

fn eventually(what: &str, seconds: u64, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}

fn assert_no_survivors(user: &User) {
    let pids = fs::read_to_string(user.outside("pids")).unwrap();
    let pids = pids.lines().collect::<Vec<_>>().join(",");
    // A killed process takes a moment to go, and stays a zombie where nothing reaps orphans.
    eventually("the program's processes to end", 5, || {
        let states = Command::new("ps").args(["-o", "stat=", "-p", &pids]).output().unwrap().stdout;
        String::from_utf8(states).unwrap().split_whitespace().all(|state| state.starts_with('Z'))
    });
}

#[test]
fn a_program_that_never_ends_times_out_and_is_stopped() {
    let programs = [
        doing(&format!("{NOTE_PID} for (;;) {{}}")),
        doing(&format!("{NOTE_PID} pause();")),
        doing(&format!("if (fork() == 0) {{ alarm(50); {NOTE_PID} }} for (;;) {{}}")),
        python().first(
            "import os, signal; signal.alarm(50)
    print(os.getpid(), file=open(os.environ['PIDS'], 'a'), flush=True)
    while True: pass",
        ),
        java().first(
            r#"try (Writer out = new FileWriter(System.getenv("PIDS"), true)) {
                out.write(ProcessHandle.current().pid() + "\n");
            }
            for (long end = System.currentTimeMillis() + 50000; System.currentTimeMillis() < end;) {}"#,
        ),
    ];
    for (index, program) in programs.into_iter().enumerate() {
        let user = User::new(program);
        // Each run takes the whole limit, so only one program goes through the search and the shrinking.
        let start = if index == 0 { String::new() } else { from_the_smallest_grid(&user) };
        user.report(&mut watched(&user, &format!("{TIGHT} {start}"))).is("verdict", "timeout");
        assert_no_survivors(&user);
    }
}

#[test]
fn children_do_not_outlive_the_hunt() {
    // The child holds standard output open, which must not delay the verdict.
    let user = User::new(doing(&format!(
        "int ready[2]; char byte = 0; pipe(ready);
        if (fork() == 0) {{ {NOTE_PID} write(ready[1], &byte, 1); sleep(50); _exit(0); }}
        read(ready[0], &byte, 1);"
    )));
    user.report(&mut watched(&user, TIGHT)).passes();
    assert_no_survivors(&user);
}

#[test]
fn waiting_is_not_charged_as_time() {
    // As on a busy machine: more wall time than the limit, but hardly any CPU time.
    let program = posix().printing(r#"if (rows * cols == 2) usleep(400000); printf("%d\n", answer);"#);
    hunt(program, TIGHT).passes();
}

#[test]
fn a_timeout_that_needs_a_large_input_is_reported_on_one() {
    let user =
        User::new(posix().printing(r#"alarm(50); while (rows * cols > 10000) {} printf("%d\n", answer);"#));
    user.write(
        "big.in",
        format!("200 200\nCD{}\n{}", ".".repeat(198), format!("{}\n", "#".repeat(200)).repeat(199)),
    );
    let report = user.hunt("--from big.in --time 500ms --time-limit 100ms --no-sanitizers");
    assert!(report.is("verdict", "timeout").cells() > 10_000, "{:?}", report.size());
}

#[test]
fn output_that_is_no_answer_is_bad() {
    for code in [r#"for (long i = 0; i < 1L << 27; i++) puts("1");"#, "putchar(0xFF);", "return 0;"] {
        hunt(doing(code), QUICK).is("verdict", "bad-output");
    }
}

#[test]
fn a_memory_hog_exceeds_the_limit() {
    let hogs = [
        doing("volatile char *hog = malloc(1 << 29); for (int i = 0; i < 1 << 29; i += 4096) hog[i] = 1;"),
        python().first("hog = [b'x' * (1 << 20) for _ in range(400)]"),
        java().first("byte[][] hog = new byte[400][1 << 20];"),
    ];
    for hog in hogs {
        let user = User::new(hog);
        user.hunt(&format!("{QUICK} --memory-limit 96 {}", from_the_smallest_grid(&user)))
            .is("verdict", "memory");
    }
}

#[test]
fn endless_recursion_ends() {
    let program =
        c().prepend("int down(int n) { volatile int v = n; return n > 1 << 24 ? 0 : down(n + 1) + v; }\n");
    let report = hunt(program.first("if (down(0) == 1) return 1;"), &format!("{QUICK} --memory-limit 32"));
    assert!(matches!(report.text("verdict"), "crash" | "memory"), "{report:?}");
}

#[test]
fn input_may_be_closed_or_left_unread() {
    for code in [r#"close(0); puts("77"); return 0;"#, r#"puts("77"); return 0;"#] {
        let user = User::new(doing(code));
        // Larger than a pipe's buffer.
        let rows = format!("CD{}\n{}", ".".repeat(498), format!("{}\n", "#".repeat(500)).repeat(499));
        user.write("big.in", format!("500 500\n{rows}"));
        user.hunt(&format!("{QUICK} --from big.in")).is("verdict", "wrong-answer");
    }
}

#[test]
fn answers_that_vary_are_flaky() {
    let program = posix().printing(r#"printf("%d\n", answer + 1 + (int)getpid());"#);
    hunt(program, QUICK).is("verdict", "flaky");
}

#[test]
fn files_that_the_program_writes_are_cleared_away() {
    hunt(doing(r#"fclose(fopen("debug.log", "w"));"#), QUICK).passes();
}

#[test]
fn an_interrupt_prints_the_report_so_far() {
    // `--all` keeps the hunt going after the fault, which is on the smallest grid.
    let noting = format!(r#"{NOTE_PID} printf("%d\n", rows * cols == 2 ? 77 : answer);"#);
    let user = User::new(posix().printing(&noting));
    let mut command = watched(&user, "--json --all --cases 500000 --max-cells 2000 --no-sanitizers");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let runs = || fs::read_to_string(user.outside("pids")).map_or(0, |pids| pids.lines().count());
    eventually("the hunt to get going", 120, || runs() >= 2000);

    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let report = Report::new("gravity", &child.wait_with_output().unwrap());
    report.is("verdict", "wrong-answer");
    assert!(report.0["cases"].as_u64().unwrap() < 500_000, "{report:?}");
    user.assert_no_scratch_files();
    assert_no_survivors(&user);
}

#[test]
fn an_interrupt_ends_the_wait_for_input() {
    let user = User::new(c());
    user.write("p.toml", "version = 2\nreference = 'gravity.c'\ninput = \"N\\n1 <= N <= 2\"");
    assert!(Command::new("mkfifo").arg(user.path("typed")).status().unwrap().success());
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridiff"));
    command
        .args(["solve", "p.toml", "typed"])
        .current_dir(user.path(""))
        .env("GRIDIFF_CACHE", user.outside("cache"));
    let mut child = command.spawn().unwrap();
    // Opening succeeds once gridiff has built the reference and turned to its input.
    let mut keyboard = None;
    eventually("gridiff to read", 120, || {
        keyboard = open(user.path("typed"), OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty()).ok();
        keyboard.is_some()
    });
    eventually("gridiff to end", 20, || {
        _ = kill_process(Pid::from_child(&child), Signal::TERM);
        child.try_wait().unwrap().is_some()
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_ends_with_a_killed_gridiff_and_the_next_one_tidies_up() {
    let user = User::new(doing(&format!("fork(); alarm(50); {NOTE_PID} for (;;) {{}}")));
    let mut child = watched(&user, "--cases 9 --time-limit 40s --no-sanitizers").spawn().unwrap();
    eventually("the program to start", 120, || {
        fs::read_to_string(user.outside("pids")).is_ok_and(|pids| pids.lines().count() > 1)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_no_survivors(&user);
    assert!(!crate::user::files(&user.outside("tmp")).is_empty());
    user.write("gravity.c", c().source);
    user.hunt(QUICK).passes();
}
