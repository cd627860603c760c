//! Programs are taken as they are.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::program::{Program, c, cpp, java, python, rust};
use crate::user::{BRIEF, QUICK, User, files, hunt};

const BOM: &[u8] = b"\xEF\xBB\xBF";
/// A Korean word in CP949, which is not valid UTF-8.
const CP949: &[u8] = b"\xC7\xD1\xB1\xDB";

fn all_pass(programs: impl IntoIterator<Item = Program>) {
    for (index, program) in programs.into_iter().enumerate() {
        println!("program {index}");
        hunt(program, BRIEF).passes();
    }
}

fn with_cp949_comment(program: Program) -> Program {
    let start = if program.path.ends_with(".py") { "# coding: cp949 " } else { "// " };
    program.prepend([start.as_bytes(), CP949, b"\n"].concat())
}

/// Puts a shell script in the user's folder.
fn script(user: &User, name: &str, body: &str) {
    user.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(user.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn right_programs_with_cp949_comments_pass_from_fresh_state_on_the_fast_path() {
    for program in [cpp(), c(), python(), java(), rust()] {
        let report = hunt(with_cp949_comment(program), QUICK);
        report.passes();
        if cfg!(target_os = "linux") {
            report.is("fast_path", true);
        }
    }
}

#[test]
fn wrong_programs_fail_in_every_language() {
    for program in [cpp(), c(), python(), java(), rust()] {
        let report = hunt(program.replace("answer = solve(", "answer = 1 + solve("), QUICK);
        report.is("verdict", "wrong-answer").is("minimal", "proved");
    }
}

#[test]
fn c_and_cpp_may_use_the_contest_files() {
    let both = r#"freopen("dream.in", "r", stdin); freopen("dream.out", "w", stdout);"#;
    let under = |condition: &str, code: &str| cpp().first(&format!("\n{condition}\n{code}\n#endif"));
    all_pass([
        under("#ifndef ONLINE_JUDGE", both),
        under("#if !defined(HOME) && !defined(DEBUG)", both),
        under("#ifdef LOCAL", r#"freopen("mine.txt", "r", stdin);"#),
        cpp().first(r#"freopen("dream.in", "r", stdin);"#),
        cpp().first(r#"freopen("input.txt", "r", stdin);"#),
        c().printing(r#"fprintf(fopen("gravity.out", "w"), "%d\n", answer); printf("flips: %d\n", answer);"#),
    ]);
}

#[test]
fn streams_may_be_opened_before_main() {
    let program = cpp()
        .prepend("std::ifstream in(\"dream.in\");\nstd::ofstream out(\"dream.out\");\n")
        .include("fstream")
        .replace(r#"scanf("%d %d", &rows, &cols) != 2"#, "!(in >> rows >> cols)")
        .replace(r#"scanf("%d", &tile[r][c]) != 1"#, "!(in >> tile[r][c])")
        .printing("out << answer;");
    all_pass([program]);
}

#[test]
fn the_output_file_counts_over_standard_output() {
    let program = c().printing(r#"fputs("77\n", fopen("gravity.out", "w")); printf("%d\n", answer);"#);
    assert_eq!(hunt(program, QUICK).is("verdict", "wrong-answer").text("got").trim(), "77");
}

#[test]
fn python_may_read_write_and_end_as_it_likes() {
    let reading = |code| python().replace("sys.stdin.read()", code);
    all_pass([
        reading("open(0).read()").printing("print(answer); exit()").prepend(BOM),
        reading("sys.stdin.buffer.read()").printing("print(answer, end=' '); sys.exit(0)"),
        reading("open('dream.in').read()").printing("open('dream.out', 'w').write(str(answer))"),
        python().replace("\n    main()", "\n    import threading; threading.Thread(target=main).start()"),
        python().prepend([b"# ", CP949, b"\n"].concat()).saved_as("Bessie's \"Dream\"/꿈.py"),
    ]);
}

#[test]
fn java_may_have_any_name_and_end_as_it_likes() {
    all_pass([
        java().replace("class Main", "class Bessie").prepend("package usaco.gold;\n").prepend(BOM),
        java()
            .printing("System.out.println(answer); System.exit(0);")
            .prepend([b"// ", CP949, b"\n"].concat())
            .saved_as("Bessie's Dream/꿈.java"),
        java()
            .replace("new InputStreamReader(System.in)", "open()")
            .replace(
                "static int rows, cols;",
                r#"static int rows, cols;
                static Reader open() {
                    try { return new FileReader("dream.in"); } catch (IOException e) { throw new Error(e); }
                }"#,
            )
            .printing(r#"try (PrintWriter out = new PrintWriter("dream.out")) { out.println(answer); }"#),
    ]);
}

#[test]
fn cpp_may_have_any_path_encoding_and_header() {
    let program = cpp().include("bits/stdc++.h").prepend([BOM, b"// ", CP949, b"\n"].concat());
    all_pass([program.saved_as("Bessie's Dream/꿈.cpp")]);
}

#[test]
fn a_reference_gets_all_of_the_catch_all_header_if_it_needs_it() {
    let user = User::new(cpp());
    user.write("trusted.cpp", cpp().include("bits/stdc++.h").first("std::mt19937 unused;").source);
    user.hunt(&format!("{BRIEF} --reference trusted.cpp")).passes();
}

#[test]
fn a_compiler_without_the_catch_all_header_is_given_one() {
    let user = User::new(cpp().include("bits/stdc++.h"));
    // The compiler's own search path, mirrored without that header.
    let listing = Command::new("g++").args(["-E", "-v", "-xc++", "/dev/null"]).output().unwrap().stderr;
    let listing = String::from_utf8(listing).unwrap();
    let folders = listing.lines().skip_while(|line| !line.starts_with("#include <")).skip(1);
    let mut flags = String::from("-nostdinc");
    for (index, folder) in folders.map_while(|line| line.strip_prefix(' ')).enumerate() {
        let mut folder = std::path::PathBuf::from(folder);
        if folder.join("bits/stdc++.h").exists() {
            let mirror = user.outside(&format!("include{index}"));
            assert!(Command::new("cp").arg("-RL").args([&folder, &mirror]).status().unwrap().success());
            fs::remove_file(mirror.join("bits/stdc++.h")).unwrap();
            folder = mirror;
        }
        flags += &format!(" -isystem '{}'", folder.display());
    }
    script(&user, "c++", &format!("exec g++ {flags} \"$@\""));
    user.report(user.command(QUICK).env("CXX", user.path("c++"))).passes();
}

#[test]
fn trailing_blanks_and_debug_prints_are_ignored() {
    all_pass([
        c().printing(r#"printf(rows % 2 ? "%d\r\n" : "%d ", answer);"#),
        c().first("static char noise[1 << 20]; fwrite(noise, 1, sizeof noise, stderr);"),
    ]);
}

#[test]
fn large_static_arrays_are_allowed() {
    let program = cpp().first("static volatile char table[120 << 20]; table[sizeof table - 1] = 1;");
    hunt(program, "--cases 200 --max-cells 2000").passes();
}

#[test]
fn an_executable_or_a_command_will_do() {
    let user = User::new(cpp().define("START_NEVER_SET"));
    let mut compile = Command::new("g++");
    assert!(
        compile.args(["dream.cpp", "-o", "built"]).current_dir(user.path("")).status().unwrap().success()
    );
    script(&user, "wrapper", &format!("exec '{}'", user.path("built").display()));
    for solution in [&["./built"][..], &["./wrapper"], &["--cmd", "cat | ./built"]] {
        let report = user.report(user.bare_command(QUICK).args(solution));
        assert_eq!(report.is("verdict", "wrong-answer").text("got").trim(), "1000000000");
    }
}

#[test]
fn the_interpreter_can_be_chosen() {
    let user = User::new(python().prepend("import os; os.environ['CHOSEN']\n"));
    script(&user, "python", "CHOSEN=1 exec python3 \"$@\"");
    user.report(user.command(BRIEF).arg("--interpreter").arg(user.path("python"))).passes();
}

#[test]
fn a_compile_error_is_told_in_the_compilers_words() {
    for program in [cpp(), c(), java(), rust()] {
        let user = User::new(program.printing("misspelt += 1;"));
        let message = user.refusal(&mut user.command(QUICK));
        assert!(message.contains("misspelt"), "{message}");
    }
    let user = User::new(python().printing("print(answer"));
    assert!(user.refusal(&mut user.command(QUICK)).contains("SyntaxError"));
}

#[test]
fn a_missing_compiler_is_named() {
    for (program, variable) in [(cpp(), "CXX"), (c(), "CC")] {
        let user = User::new(program);
        let message = user.refusal(user.command(QUICK).env(variable, "absent-compiler"));
        assert!(message.contains("absent-compiler"), "{message}");
    }
}

#[test]
fn builds_are_cached_by_content() {
    let user = User::new(c());
    let (log, cache) = (user.outside("log"), user.outside("cache"));
    script(&user, "cc", &format!("echo \"$@\" >> '{}'\nexec gcc \"$@\"", log.display()));
    let hunt = || user.report(user.command(QUICK).env("CC", user.path("cc")).env("GRIDIFF_CACHE", &cache));
    let builds = || fs::read_to_string(&log).unwrap().matches("-o ").count();

    hunt().passes();
    let first = builds();
    assert!(first > 0 && !files(&cache).is_empty());

    user.write("gravity.c", c().source);
    hunt().passes();
    assert_eq!(builds(), first);

    user.write("gravity.c", c().define("BOTH_EDGES_FATAL").source);
    hunt().is("verdict", "wrong-answer");
}

#[test]
fn c_may_take_the_names_of_system_calls() {
    let own = "int scanf(const char *, ...);\nint write, close, wait4;\n\
               int read(void) { int number; return scanf(\"%d\", &number) == 1 ? number : 0; }\n";
    let report = hunt(c().prepend(own), QUICK);
    report.passes().is("fast_path", cfg!(target_os = "linux"));
}

#[test]
fn an_edit_to_a_header_on_the_include_path_is_seen() {
    for (variable, value) in [("CFLAGS", "-Iinc"), ("CFLAGS", "-isystem inc"), ("CPATH", "inc")] {
        let user = User::new(c().include("own.h"));
        let hunt = || user.report(user.command(QUICK).env(variable, value));
        user.write("inc/own.h", "");
        hunt().passes();
        user.write("inc/own.h", "#define BOTH_EDGES_FATAL\n");
        hunt().is("verdict", "wrong-answer");
    }
}

#[test]
fn python_may_import_its_own_packages() {
    let imports = "from lib.util import same\nfrom lib import zero\n";
    let user = User::new(python().printing("print(same(answer) + zero.ZERO)").prepend(imports));
    user.write("lib/__init__.py", "");
    user.write("lib/util.py", "from .deep.inner import same\n");
    user.write("lib/deep/inner.py", "import lib.zero\ndef same(x): return x + lib.zero.ZERO\n");
    user.write("lib/zero.py", "ZERO = 0\n");
    user.hunt(BRIEF).passes();
}

#[test]
fn python_gets_more_time_unless_the_limit_is_given() {
    // Dream allows 2 s.
    let user = User::new(python());
    assert!(user.text("--cases 5 --max-cells 9", 0).contains("Limits: 8 s"));
    assert!(user.text("--cases 5 --max-cells 9 --time-limit 3s", 0).contains("Limits: 3 s"));
}

#[test]
fn a_damaged_build_is_made_again() {
    let user = User::new(c());
    let hunt = || user.report(user.command(QUICK).env("GRIDIFF_CACHE", user.outside("cache")));
    let program =
        || files(&user.outside("cache")).into_iter().find(|path| path.ends_with("program")).unwrap();
    hunt().passes();
    fs::write(program(), &fs::read(program()).unwrap()[..5000]).unwrap();
    hunt().passes();
    fs::remove_file(program()).unwrap();
    hunt().passes();
}

#[test]
fn an_unwritable_temporary_folder_is_named() {
    let user = User::new(c());
    let message = user.refusal(user.command(QUICK).env("TMPDIR", user.path("gravity.c")));
    assert!(message.contains("cannot write in the temporary folder"), "{message}");
}

#[test]
fn code_that_only_cpp17_takes_is_built() {
    let only = "std::vector deduced(1, 1); int requires = deduced[0]; (void)requires;";
    all_pass([cpp().first(only)]);
}

#[test]
fn a_leftover_input_file_is_a_note_unless_standard_input_will_do() {
    hunt(c().first(r#"freopen("input.txt", "r", stdin);"#), QUICK)
        .passes()
        .notes("read input.txt, not standard input");
    let optional = c().first(r#"if (fopen("input.txt", "r")) freopen("input.txt", "r", stdin);"#);
    hunt(optional, QUICK).passes().is("notes", serde_json::json!([]));
}

#[test]
fn java_may_put_most_of_its_allowance_into_one_array() {
    // Gravity's 128 MB, with the allowance.
    let user = User::new(java().first("byte[] table = new byte[210 << 20]; table[table.length - 1] = 1;"));
    user.hunt("--cases 3 --memory-limit 272").is("verdict", "none-found");
}

#[test]
fn javascript_runs_warm_however_it_reads_and_ends() {
    let solve = "require('./solve.js')";
    for source in [
        format!("console.log({solve}(require('fs').readFileSync('/dev/stdin', 'utf8')));"),
        format!(
            "runs = (globalThis.runs ?? 0) + 1; const lines = [];
            require('readline').createInterface({{ input: process.stdin }}).on('line', line => lines.push(line))
                .on('close', () => {{ console.log(runs * {solve}(lines.join(' '))); process.exit(); console.log(7); }});"
        ),
    ] {
        let user = User::new(with_cp949_comment(Program { puzzle: "wall", path: "my.js", source: source.into() }));
        // Right on one row of Wall. It recurses deeper than Node.js allows by default.
        user.write(
            "solve.js",
            "const deep = n => n && deep(n - 1) + 1; deep(30000);
            module.exports = text => { const [rows, cols, row] = text.split(/\\s+/); if (rows > 1) null.crash;
                return row.split('1').length > 2 ? -1 : +cols; };",
        );
        let report = user.hunt(QUICK);
        report.is("input", "2 1\n0\n0\n").is("minimal", "proved").mentions("TypeError");
        report.is("fast_path", cfg!(target_os = "linux"));
    }
}

#[test]
fn es_modules_and_a_closed_output_stay_warm() {
    let last_line = "console.log(solve(require('fs').readFileSync('/dev/stdin', 'utf8')));";
    for (path, ending) in [
        ("my.mjs", "import { readFileSync } from 'node:fs'; console.log(solve(readFileSync(0, 'utf8')));"),
        (
            "my.mjs",
            "import readline from 'readline'; import { stdin } from 'process'; let text = '';
            for await (const line of readline.createInterface({ input: stdin })) text += ` ${line}`;
            console.log(solve(text));",
        ),
        ("my.js", "process.stdout.end(`${solve(require('fs').readFileSync(0, 'utf8'))}`);"),
    ] {
        let program = Program::load("dream", "dream.js").saved_as(path).replace(last_line, ending);
        hunt(program, BRIEF).passes().is("fast_path", cfg!(target_os = "linux"));
    }
}

#[test]
fn a_warm_jvm_forgets_earlier_runs() {
    let program = java()
        .replace("static int rows, cols;", "static int rows, cols; static byte[] table = new byte[8 << 20];")
        .first(r#"try (Writer out = new FileWriter(System.getenv("PIDS"), true)) { out.write(ProcessHandle.current().pid() + "\n"); }"#);
    let user = User::new(program);
    user.report(
        user.command("--cases 60 --max-cells 99 --memory-limit 128 --jobs 1")
            .env("PIDS", user.outside("pids")),
    )
    .passes();
    let pids = fs::read_to_string(user.outside("pids")).unwrap();
    let machines: std::collections::HashSet<_> = pids.lines().collect();
    assert!(machines.len() <= 3 || !cfg!(target_os = "linux"), "{machines:?}");
}
