//! From a statement to a counterexample, for whole programs and for functions.

use crate::Scratch;

pub(crate) const SUM: &str = "print(sum(map(int, open(0).read().split()[1:])))";

pub(crate) fn statement(constraints: &str, output: &str) -> String {
    format!(
        "## Constraints\n\n- $1 \\le N \\le 50$\n- {constraints}\n\n## Input\n\n> $N$\n>\n> $A_1$ $\\dots$ $A_N$\n\n\
         ## Output\n\n{output}\n\n```input1\n2\n73 911\n```\n\n```output1\n984\n```\n"
    )
}

pub(crate) fn with(statement: &str, solution: &str) -> Scratch {
    Scratch::with(&[("s.md", statement), ("brute.py", SUM), ("my.py", solution)])
}

pub(crate) fn plain() -> String {
    statement(r"$1 \le A_i \le 1000$", "Print the sum.")
}

#[test]
fn the_samples_are_tried_first_and_hold_the_reference() {
    let scratch =
        with(&plain(), "text = open(0).read()\nprint(sum(map(int, text.split()[1:])) + ('73 911' in text))");
    assert_eq!(scratch.hunt("s.md my.py --reference brute.py", 1)["input"], "2\n73 911\n");
    let error = scratch.run("hunt s.md brute.py --reference my.py", 2).1;
    assert!(
        error.contains("s.md: sample 1: the reference prints `985`, and the sample has `984`"),
        "{error}"
    );
    assert_eq!(scratch.hunt("s.md my.py", 1)["got"], "985");
}

#[test]
fn the_written_file_has_each_rule_beside_its_sentence_and_hunts_alike() {
    let scratch = with(&plain(), "print(min(1000, sum(map(int, open(0).read().split()[1:]))))");
    scratch.run("new p.toml --statement s.md", 0);
    let file = scratch.read("p.toml");
    assert!(file.contains("1 <= A <= 1000  // 1 ≤ A_i ≤ 1000"), "{file}");
    assert!(scratch.run("pack p.toml --out pack", 2).1.contains("name a solution that you trust"));
    for problem in ["p.toml", "s.md"] {
        let report = scratch.hunt(&format!("{problem} my.py --reference brute.py"), 1);
        assert!(report["expected"] == "1001" && report["unread"] == serde_json::json!([]), "{report}");
    }
    assert!(scratch.run("new p.toml --statement s.md", 2).1.contains("exists"));
    assert_eq!(scratch.run("gen s.md --reference brute.py --length 7 --seed 1", 0).0.lines().count(), 2);
}

#[test]
fn several_right_answers_need_a_checker_for_a_pack() {
    let scratch = with(&statement(r"$1 \le A_i \le 1000$", "Print any answer, or -1 if there is none."), "");
    assert!(scratch.run("pack s.md --reference brute.py --out package", 2).1.contains("need a checker"));
}

const EVENS: &str = "Return the even values in any order.\n\nExample 1:\nInput: nums = [4,1,2]\nOutput: [2,4]\n\n\
                     Constraints:\n1 <= nums.length <= 100\n0 <= nums[i] <= 100\n";

#[test]
fn a_function_may_answer_in_any_order_and_its_input_is_json() {
    let solution =
        |body: &str| format!("class Solution:\n    def evens(self, nums):\n        return {body}\n");
    let (brute, backwards) =
        (solution("[n for n in nums if n % 2 == 0]"), solution("[n for n in nums[::-1] if n % 2 == 0]"));
    let once = solution("list({n for n in nums if n % 2 == 0})");
    let scratch =
        Scratch::with(&[("s.txt", EVENS), ("brute.py", &brute), ("right.py", &backwards), ("my.py", &once)]);
    assert_eq!(scratch.hunt("s.txt right.py --reference brute.py", 0)["verdict"], "none-found");
    scratch.write("big.in", "[8, 3, 6, 8]\r\n");
    let report = scratch.hunt("s.txt my.py --reference brute.py --from big.in --out cases", 1);
    assert!(
        report["input"] == "[0,0]\n" && report["expected"] == "[0,0]" && report["got"] == "[0]",
        "{report}"
    );
    assert_eq!(scratch.read("cases/s-1.in"), "[0,0]\n");
}

#[test]
fn a_sample_of_arguments_drafts_a_function_but_a_whole_program_stays_one() {
    let scratch = Scratch::with(&[
        ("args.json", "[[0,0,0],[0,1,0],[1,0,0]], 2\n"),
        (
            "brute.py",
            "def solution(board, k):\n    return k * sum(map(sum, board))\n\nprint(solution([[1]], 1))\n",
        ),
        ("my.py", "def solution(board, k):\n    return k * sum(map(max, board))\n"),
        ("list.in", "[1,2]\n"),
        ("whole.py", "def solution(text):\n    return len(text)\n\nprint(solution(input()))\n"),
    ]);
    scratch.run("new p.toml --sample args.json --reference brute.py", 0);
    let report = scratch.hunt("p.toml my.py", 1);
    assert!(report["expected"] == "2" && report["got"] == "1", "{report}");
    scratch.run("new q.toml --sample list.in --reference whole.py", 0);
    assert!(!scratch.read("q.toml").contains("arguments("));
}

#[test]
fn a_command_without_a_trusted_solution_says_what_to_do_with_a_statement() {
    let scratch = Scratch::with(&[("s.md", EVENS)]);
    for command in ["solve s.md", "list s.md"] {
        assert!(scratch.run(command, 2).1.contains("make a puzzle file of it first"));
    }
}

#[test]
fn a_checker_that_fails_on_a_sample_is_blamed() {
    let file = "version = 2\nreference = 'one.py'\nchecker = 'check.py'\ninput = \"N\\n1 <= N <= 9\"\n\
                [[sample]]\ninput = '1'\noutput = '2'";
    let scratch = Scratch::with(&[("p.toml", file), ("one.py", "print(1)"), ("check.py", "1 / 0")]);
    assert!(scratch.run("gen p.toml", 2).1.contains("sample 1: the checker fails on it"));
}

#[test]
fn a_kattis_package_is_a_statement_with_its_samples_and_limits() {
    let tex = r"\problemname{Jars}
\section*{Input}
The first line contains an integer $n$ ($1 \le n \le 50$). The second line contains $n$ integers, each between $1$ and $1\,000$.
\section*{Output}
Output their sum.";
    let scratch = Scratch::with(&[
        ("jars/problem_statement/problem.en.tex", tex),
        ("jars/problem.yaml", "limits:\n  memory: 128\n"),
        ("jars/.timelimit", "3\n"),
        ("jars/data/testdata.yaml", "output_validator_flags: float_absolute_tolerance 1e-6\n"),
        ("jars/data/sample/1.in", "2\n73 911\n"),
        ("jars/data/sample/1.ans", "984\n"),
        ("brute.py", SUM),
        ("my.py", "print(min(1000, sum(map(int, open(0).read().split()[1:]))))"),
    ]);
    for problem in ["jars", "jars/problem_statement/problem.en.tex"] {
        assert_eq!(scratch.hunt(&format!("{problem} my.py --reference brute.py"), 1)["expected"], "1001");
    }
    scratch.run("new p.toml --statement jars", 0);
    let file = scratch.read("p.toml");
    for key in [
        "judge = \"kattis\"",
        "memory_limit = 128",
        "time_limit = 3",
        "tolerance = 1e-6",
        "absolute_error = true",
    ] {
        assert!(file.contains(&format!("\n{key}")), "{key}: {file}");
    }
    scratch.write("jars/problem.yaml", "validation: custom interactive\n");
    assert!(scratch.run("gen jars", 2).1.contains("interactive"));
}

#[test]
fn a_reference_that_finds_no_answer_rules_the_input_out() {
    let text = statement(
        r"$1 \le A_i \le 1000$",
        "Print the sum, which is 984 or a multiple of it. It is guaranteed that an answer exists.",
    );
    let sum = "total = sum(map(int, open(0).read().split()[1:]))\n";
    let scratch = with(&text, &format!("{sum}print(984)"));
    scratch.write("deciding.py", &format!("{sum}print(total if total % 984 == 0 else -1)"));
    assert_eq!(scratch.hunt("s.md my.py --reference deciding.py", 1)["expected"], "1968");
    // This one takes the promise on trust, so its answers show nothing.
    assert_eq!(scratch.hunt("s.md my.py --reference brute.py", 3)["verdict"], "undecided");
}
