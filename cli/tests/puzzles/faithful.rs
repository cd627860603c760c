//! A program is compared as its judge would compare it, runs as a fresh process would, and harms no file.

use crate::statements::{plain, with};
use crate::{BITS, Scratch, printing, puzzle};

const LISTS: &str =
    "version = 2\nreference = 'brute.py'\ninput = '''\narguments(A)\nA[]\n1 <= |A| <= 5\n1 <= A <= 99\n'''\n";
const NUMBER: &str = "version = 2\nreference = 'zero.c'\ninput = \"N\\n1 <= N <= 300\"\n";

fn function(body: &str) -> String {
    format!("def solution(A):\n    {body}\n")
}

#[test]
fn a_function_answers_with_all_its_digits_and_in_place_only_if_the_reference_does() {
    for (right, mine, status) in [
        ("return 10**30 * len(A)", "return 10**30 * len(A) + 1", 1),
        ("return sorted(A)", "return A.sort()", 1),
        ("A.sort()", "A.sort(key=int)", 0),
    ] {
        let scratch =
            Scratch::with(&[("p.toml", LISTS), ("brute.py", &function(right)), ("my.py", &function(mine))]);
        scratch.hunt("p.toml my.py", status);
    }
}

#[test]
fn a_key_that_cannot_be_obeyed_is_refused() {
    for (file, key) in
        [(LISTS, "files = ['a.in', 'a.out']"), (NUMBER, "in_place = true"), (NUMBER, "extra_time = false")]
    {
        let scratch = Scratch::with(&[("p.toml", &format!("{file}{key}"))]);
        let name = key.split(' ').next().unwrap();
        assert!(scratch.run("gen p.toml", 2).1.contains(&format!(": `{name}` ")), "{key}");
    }
}

#[test]
fn blanks_count_where_a_sample_is_laid_out_with_them() {
    let scratch = with(&plain().replace("984\n", " *\n**\n"), "print('*\\n**')");
    scratch.write("brute.py", "print(' *\\n**')");
    scratch.hunt("s.md my.py --reference brute.py", 1);
    scratch.hunt("s.md brute.py --reference my.py", 0);
}

#[test]
fn a_literal_in_another_encoding_is_refused_and_a_comment_is_not() {
    let scratch = Scratch::with(&[("p.toml", NUMBER), ("zero.c", &printing("0"))]);
    let write = |bytes: &[u8]| std::fs::write(scratch.0.path().join("my.c"), bytes).unwrap();
    write(b"#include <stdio.h>\nint main(void) { puts(\"\xbf\xb9\"); }");
    assert!(scratch.run("hunt p.toml my.c", 2).1.contains("my.c: line 2: its encoding"));
    write(b"#include <stdio.h>\nint main(void) { puts(\"0\"); } // \xbf\xb9");
    scratch.hunt("p.toml my.c", 0);
}

#[test]
fn atcoders_statements_get_its_flags() {
    let source = "#include <stdio.h>\nint main(void) {\n#ifdef ATCODER\n puts(\"984\");\n#endif\n}";
    let scratch = Scratch::with(&[("my.c", source), ("brute.py", "print(984)")]);
    for (header, status) in [("Time Limit: 2 sec / Memory Limit: 1024 MB", 0), ("Time limit: 2 s", 1)] {
        scratch.write("s.md", &format!("{header}\n\n{}", plain()));
        scratch.hunt("s.md my.c --reference brute.py", status);
    }
}

/// Each program is wrong for 200 in a fresh process, and right once it has seen a smaller number.
#[test]
fn what_an_earlier_run_left_behind_hides_no_fault() {
    let python = "import os\nn = int(input())\nif n < 9: os.environ['SEEN'] = '1'\nprint(int(n == 200 and 'SEEN' not in os.environ))";
    let node = "const n = parseInt(require('fs').readFileSync(0, 'utf8'));\n\
                if (n < 9) Math.seen = true;\nconsole.log(n == 200 && !Math.seen ? 1 : 0);";
    let java = "public class Main { public static void main(String[] words) { int n = new java.util.Scanner(System.in).nextInt();\n\
                if (n < 9) System.setProperty(\"seen\", \"1\");\n\
                System.out.println(n == 200 && System.getProperty(\"seen\") == null ? 1 : 0); } }";
    for (name, source) in [("my.py", python), ("my.js", node), ("Main.java", java)] {
        let scratch = Scratch::with(&[("p.toml", NUMBER), ("zero.c", &printing("0")), (name, source)]);
        let report = scratch.run(&format!("hunt p.toml {name} --cases 3000 --seed 1 --jobs 1"), 1).0;
        assert!(report.contains("Input\n200\n"), "{report}");
    }
}

#[test]
fn a_command_changes_no_file_through_a_relative_path() {
    let scratch = Scratch::with(&[("p.toml", NUMBER), ("zero.c", &printing("0"))]);
    scratch.write("my.sh", ": > log.txt; echo more >> notes/todo.txt; rm notes/old.txt; echo 0");
    let kept = ["log.txt", "notes/todo.txt", "notes/old.txt"];
    kept.iter().for_each(|name| scratch.write(name, "mine"));
    let output =
        scratch.command("hunt p.toml --cases 3 --cmd").arg("sh my.sh 2> /dev/null").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    scratch.write("moving.sh", &format!("cd \"$(dirname \"$0\")\"; {}", scratch.read("my.sh")));
    scratch.run("hunt p.toml moving.sh --interpreter sh --cases 3", 0);
    assert_eq!(kept.map(|name| scratch.read(name)), ["mine"; 3]);
}

#[test]
fn a_compilers_message_cannot_steer_the_terminal() {
    let error = Scratch::with(&[("my.c", "#error \x1b[2J")]).run("hunt dream my.c --no-sanitizers", 2).1;
    assert!(error.contains("[2J") && !error.contains('\x1b'), "{error}");
}

#[test]
fn constraints_that_go_round_in_a_circle_are_refused() {
    let file = "version = 2\nreference = 'zero.c'\ninput = '''\na b\n1 <= a, b <= 10^9\na < b\nb < a\n'''";
    assert!(Scratch::with(&[("p.toml", file)]).run("gen p.toml", 2).1.contains("no value"));
}

#[test]
fn a_programs_own_files_are_neither_its_input_nor_the_users() {
    let scratch = puzzle(BITS, "", "0");
    scratch.write(
        "log.py",
        "open('debug.txt', 'w')\nprint(7, file=open('log.out', 'w'))\nprint(int(not input()))\n",
    );
    assert_eq!(scratch.hunt("p.toml log.py", 0)["verdict"], "none-found");
    scratch.write("in.txt", "mine");
    assert_eq!(scratch.hunt("p.toml --cmd cat>in.txt;echo${IFS}0", 0)["verdict"], "none-found");
    assert_eq!(scratch.read("in.txt"), "mine");
}
