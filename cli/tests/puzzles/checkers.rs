//! Checkers and validators as Python functions, and the rules for outputs that need no code.

use serde_json::Value;

use crate::{BOUNDED, LARGEST, Scratch, largest};

/// Any two numbers that add up to N are right.
const SPLIT: &str = "## Constraints\n\n- $2 \\le N \\le 1000$\n\n## Input\n\nInput is given from Standard Input in the following \
    format:\n\n```\nN\n```\n\n## Output\n\nPrint two positive integers whose sum is $N$. If there are several, print any of \
    them.\n\n## Sample Input 1\n\n```\n4\n```\n\n## Sample Output 1\n\n```\n1 3\n```\n";

fn splitting(expression: &str) -> String {
    format!("n = int(input())\nprint({expression})\n")
}

/// Runs the report's next command, and puts this line in place of the skeleton's last.
fn finish_skeleton(scratch: &Scratch, report: &Value, file: &str, line: &str) {
    scratch.run(report["next"].as_str().unwrap().strip_prefix("gridiff ").unwrap(), 0);
    let skeleton = scratch.read(file);
    let (start, _) = skeleton.split_once("raise NotImplementedError").unwrap();
    scratch.write(file, &format!("{start}{line}\n"));
}

#[test]
fn a_skeleton_becomes_a_checker_that_needs_no_reference() {
    let scratch = Scratch::with(&[
        ("s.md", SPLIT),
        ("right.py", &splitting("n - 1, 1")),
        ("my.py", &splitting("n // 2, n // 2")),
    ]);
    let report = scratch.hunt("s.md my.py", 3);
    finish_skeleton(
        &scratch,
        &report,
        "checker.py",
        "a, b = output.numbers(2); assert a + b == N and min(a, b) > 0",
    );
    let report = scratch.hunt("s.md my.py --checker checker.py", 1);
    assert_eq!((&report["input"], &report["expected"]), (&"3\n".into(), &Value::Null));
    scratch.hunt("s.md right.py --checker checker.py", 0);
    scratch.write("short.py", &splitting("n"));
    assert_eq!(scratch.hunt("s.md short.py --checker checker.py", 1)["verdict"], "bad-output");
}

#[test]
fn a_checker_that_may_be_broken_blames_no_solution() {
    let scratch = Scratch::with(&[
        ("s.md", SPLIT),
        ("right.py", &splitting("n - 1, 1")),
        ("other.py", &splitting("1, n - 1")),
    ]);
    let refusal = |body: &str, flags: &str| {
        scratch.write("c.py", &format!("def check(N, output):\n    {body}\n"));
        scratch.run(&format!("hunt s.md right.py --checker c.py{flags} {BOUNDED}"), 2).1
    };
    assert!(refusal("raise NotImplementedError", "").contains("c.py: line 2: NotImplementedError"));
    assert!(refusal("return False", "").contains("does not accept its output"));
    assert!(
        refusal("assert N < 9", " --reference other.py").contains("does not accept the right answer either")
    );
    assert!(refusal("print('WA')", "").contains("accepts the output"));
    assert!(
        refusal("if N == 4: return sum(output.numbers()) == 4\n    if N == 2: return True", "")
            .contains("nothing here")
    );
    scratch.write("c.py", "def check(N, output):\n    return output.numbers() and [1, 1, 1, 1, 1][N]\n");
    assert!(
        scratch.hunt("s.md right.py --checker c.py", 3)["detail"].as_str().unwrap().contains("IndexError")
    );
}

#[test]
fn a_checker_of_any_name_may_give_its_reason_and_has_the_last_word_on_order() {
    let checker = "def verify(output):\n    a, b = output.numbers(2)\n    return a <= b, 'not in order'\n";
    let scratch = Scratch::with(&[
        ("s.md", &SPLIT.replace("is $N$.", "is $N$, in any order in which they do not decrease.")),
        ("c.py", checker),
        ("right.py", &splitting("1, n - 1")),
        ("my.py", &splitting("*sorted([1, n - 1], reverse=n > 4)")),
    ]);
    scratch.hunt("s.md my.py --reference right.py", 3);
    scratch.run("new p.toml --statement s.md --reference right.py", 0);
    scratch.write("p.toml", &(scratch.read("p.toml") + "order = 'any'\n"));
    assert_eq!(scratch.hunt("p.toml my.py --checker c.py", 1)["input"], "5\n");
}

#[test]
fn without_a_reference_a_checker_program_gets_an_empty_answer() {
    let checker = "import sys\ngiven, output, answer = (open(name).read() for name in sys.argv[1:])\n\
                   sys.exit(3 if answer else sum(map(int, output.split())) != int(given))\n";
    let scratch = Scratch::with(&[("s.md", SPLIT), ("c.py", checker), ("right.py", &splitting("n - 1, 1"))]);
    scratch.hunt("s.md right.py --checker c.py", 0);
    scratch.write("my.py", &splitting("2, 2"));
    assert_eq!(scratch.hunt("s.md my.py --checker c.py", 1)["input"], "2\n");
}

#[test]
fn a_skeleton_becomes_a_validator_with_a_list_for_each_test_case() {
    let promise = "It is guaranteed that the numbers please the king.\n\n## Output";
    let scratch =
        Scratch::with(&[("s.md", &LARGEST.replace("## Output", promise)), ("right.py", &largest("max(a)"))]);
    scratch.write("my.py", &largest("max(a[:2])"));
    let report = scratch.hunt("s.md my.py --reference right.py", 3);
    finish_skeleton(&scratch, &report, "validator.py", "return all(numbers[0] > 2 for numbers in a)");
    assert!(scratch.read("validator.py").contains("a = [[3,1],[4,9,2]]"));
    let report = scratch.hunt("s.md my.py --reference right.py --validator validator.py", 1);
    assert_eq!(report["input"], "1\n3\n3 1 4\n");
    let refusal = scratch.run("pack s.md --reference right.py --validator validator.py --out pack", 2).1;
    assert!(refusal.contains("validator.py is a function"), "{refusal}");
}

#[test]
fn all_of_something_in_any_order_needs_no_checker() {
    let statement = SPLIT
        .replace(
            "Print two positive integers whose sum is $N$. If there are several, print any of them.",
            "Print all divisors of $N$, in any order.",
        )
        .replace("1 3\n", "1 2 4\n");
    let divisors = |range: &str| splitting(&format!("*[d for d in {range} if n % d == 0]"));
    let scratch = Scratch::with(&[("s.md", &statement), ("right.py", &divisors("range(1, n + 1)"))]);
    scratch.write("down.py", &divisors("range(n, 0, -1)"));
    scratch.write("my.py", &divisors("range(4, 0, -1)"));
    scratch.hunt("s.md down.py --reference right.py", 0);
    assert_eq!(scratch.hunt("s.md my.py --reference right.py", 1)["input"], "5\n");
    assert_eq!(scratch.hunt("s.md down.py --reference right.py --answers one", 1)["input"], "2\n");
}
