//! Each driver on solutions of its language. These need g++, python3, Node.js and a JDK.

use std::io::{Seek, Write};

use gridiff_harness::input::Callee;

use crate::language::common::build::{Build, BuildOptions, Call, Role};
use crate::language::common::source::Source;
use crate::language::registry::{build_file, read_crash};

fn build(file: &str, text: &str, arguments: &str) -> Result<Build, String> {
    let (_folder, source) = Source::among(&[(file, text)]);
    let names: Vec<&str> = arguments.split_whitespace().collect();
    let call = Call { callee: Callee::taking(&names), may_work_in_place: true };
    let options =
        BuildOptions { role: Role::Function(call), is_unoptimized: true, ..BuildOptions::default() };
    build_file(&source.path(), &options, |_| 256).map_err(|error| format!("{error:#}"))
}

/// What it prints; or else its crash report, or all of its standard error.
fn run(build: &Build, arguments: &[&str]) -> Result<String, String> {
    let mut input = tempfile::tempfile().unwrap();
    writeln!(input, "{}", arguments.join("\n")).unwrap();
    input.rewind().unwrap();
    let output = build.fresh.command().stdin(input).output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    if output.status.success() {
        return Ok(stdout.strip_suffix('\n').unwrap().into());
    }
    match read_crash(&stderr, build) {
        Some(report) => Err(report.describe(build)),
        None => Err(stderr),
    }
}

fn answer(file: &str, text: &str, names: &str, arguments: &[&str]) -> String {
    run(&build(file, text, names).unwrap(), arguments).unwrap()
}

#[track_caller]
fn assert_refused(file: &str, text: &str, names: &str, words: &str) {
    let error = build(file, text, names).err().expect("it should not build");
    assert!(error.contains(words), "{error}");
}

/// Holds a solution to these rules: `describe(words, marks, big, half, flag)` gives the words, then a list of each
/// row of marks as a string, then the list of `big + 1`, `half * 4` as an integer, and `!flag`. With no words it
/// crashes on the line that ends with `crash`.
fn assert_takes_every_type(file: &str, text: &str) -> Build {
    let build = build(file, text, "words marks big half flag").unwrap();
    let words = r#"["a\"\\\u0001", "\u00e9\ud83d\ude00꿈", ""]"#;
    assert_eq!(
        run(&build, &[words, r#"[["x","]"],[]]"#, "-4000000000000", "0.75", "true"]).unwrap(),
        r#"[["a\"\\\u0001","é😀꿈",""],["x]",""],["-3999999999999","3","false"]]"#
    );
    let line = 1 + text.lines().position(|line| line.ends_with("crash")).unwrap();
    let crash = run(&build, &["[]", "[]", "0", "0", "false"]).unwrap_err();
    assert!(crash.starts_with(&format!("{file}:{line}: ")), "{crash}");
    build
}

fn assert_refuses_a_string_for_a_number(build: &Build) {
    let error = run(build, &["[\"a\"]", "[]", "\"1\"", "0", "false"]).unwrap_err();
    assert!(error.contains("argument 3 does not fit"), "{error}");
}

#[test]
fn python_takes_every_type_among_helpers_and_tests() {
    let text = "class Solution:
    def join(self, a, b, c, d, e): return reduce(add, a, '')

    def describe(
        self, w: List[str], m: List[List[str]], b: int, h: float, f: bool, unused={}
) -> List[List[str]]:
        print('debug', w[0])  # crash
        rows = (self.join(row, 0, 0, 0, 0) for row in m)
        return deque(w), rows, [str(b + pow(2, 2, 3)), str(floor(h * 4)), json.dumps(not f)]

case = input().split()
assert Solution().describe(*case) == 1
if __name__ == '__main__':
    raise SystemExit(1)";
    assert_takes_every_type("my.py", text);
}

#[test]
fn javascript_takes_every_type_among_helpers_and_tests() {
    let text = "const join = (a, b, c, d, e) => a.join('').replace(/[({]/, '')
var describe = function(w, m, b, h, f) {
    console.log('debug', w[0].length) // crash
    return [new Set(w), m.map(join), [`${b + 1}`, `${h * 4}`, `${!f}`]]
}
for (const words of [[]])
    console.log(describe(words))
module.exports = describe";
    assert_takes_every_type("my.js", text);
}

#[test]
fn cpp_takes_every_type_among_helpers_and_tests() {
    let text = r#"#define EACH(row, rows) for (auto& row : rows)
    class Solution {
        using Big = long long;
        int unused(int a, int b, int c, int d, int e) { return 1'000; }
    public:
        string join(vector<char>& a, int, int, int, int) { return {a.begin(), a.end()}; }
        vector<vector<string>> describe(const vector<string>& w, vector<vector<char>> m, Big b, double h, bool f) {
            cout << "debug" << endl, puts("{");
            assert(w.size());  // crash
            vector<string> rows;
            EACH(row, m) rows.push_back(join(row, 0, 0, 0, 0));
            return {w, rows, {to_string(b + 1), to_string(int(h * 4)), f ? "false" : "true"}};
        }
    };
    int main() { return 1; }"#;
    assert_refuses_a_string_for_a_number(&assert_takes_every_type("my.cpp", text));
}

#[test]
fn java_takes_every_type_among_helpers_and_tests() {
    let text = r#"package daily;
    class Solution {
        Map<String, Integer> seen = new HashMap<>();
        public String join(char[] a, int b, int c, int d, int e) { return new Pair<>(new String(a), b).getKey(); }
        @SuppressWarnings("unchecked")
        public List<String>[] describe(List<String> w, char[][] m, Long b, double h, boolean f) {
            System.out.println("debug" + w.get(0));  // crash
            List<String> rows = Stream.of(m).map(row -> join(row, 0, 0, 0, 0)).collect(Collectors.toList());
            return new List[] {w, rows, Arrays.asList("" + (b + 1), "" + (int) (h * 4), "" + !f)};
        }
        public static void main(String[] args) { new Solution().describe(null, null, 0L, 0, true); }
    }"#;
    assert_refuses_a_string_for_a_number(&assert_takes_every_type("my.java", text));
}

#[test]
fn rust_takes_every_type_among_helpers_and_tests() {
    let text = r#"impl Solution {
        pub fn join<'a>(a: &'a [char], _: u8, _: u8, _: u8, _: u8) -> String { a.iter().collect() }
        pub fn describe(w: Vec<String>, m: &[Vec<char>], mut b: i64, h: f64, f: bool) -> Vec<Vec<String>> {
            println!("debug {}", w[0]); // crash
            b += 1;
            let rows = m.iter().map(|row| Self::join(row, 0, 0, 0, 0)).collect();
            vec![w, rows, vec![b.to_string(), (h * 4.0).to_string(), (!f).to_string()]]
        }
    }
    fn main() { panic!() }"#;
    assert_refuses_a_string_for_a_number(&assert_takes_every_type("my.rs", text));
}

#[test]
fn a_function_without_a_result_answers_with_its_first_argument_in_full_precision() {
    for (file, text, infinity) in [
        ("my.py", "def solution(a, b) -> None:\n a[0] += b\n a[1] *= 9\n return 7", "Infinity"),
        (
            "my.js",
            "/** @return {void} */\nconst f = (a, b) => { a[0] += b; a[1] *= 9; return 7 }",
            "Infinity",
        ),
        // `sort` would clash with the standard library's if the source did not choose its own headers.
        (
            "my.cpp",
            "#include <vector>\nusing namespace std;\nint sort = 9;\n\
             void solution(vector<double>& a, double b) { a[0] += b; a[1] *= sort; }",
            "inf",
        ),
        (
            "my.java",
            "class Solution { void solution(double[] a, double b) { a[0] += b; a[1] *= 9; } }",
            "Infinity",
        ),
        (
            "my.rs",
            "struct Solution;\nimpl Solution { fn f(a: &mut Vec<f64>, b: f64) { a[0] += b; a[1] *= 9.0 } }",
            "inf",
        ),
    ] {
        let printed = answer(file, text, "values step", &["[0.1,1e308]", "0.2"]);
        assert_eq!(printed, format!("[0.30000000000000004,{infinity}]"), "{file}");
    }
}

#[test]
fn a_missing_result_stands_for_the_first_argument_only_where_no_result_is_declared() {
    for (file, text, printed) in [
        ("my.py", "solution = lambda a: a.reverse()", "[2,1]"),
        ("my.py", "def solution(a) -> list: a.reverse()", "null"),
        ("my.js", "function f(a) { a.reverse() }", "[2,1]"),
        ("my.js", "/** @return {number[]} */ function f(a) { a.reverse() }", "undefined"),
    ] {
        assert_eq!(answer(file, text, "a", &["[1,2]"]), printed, "{text}");
    }
}

#[test]
fn tables_that_are_filled_at_the_top_level_are_no_test_code() {
    for (file, text) in [
        (
            "my.py",
            "t = [1, 2]\nt.reverse()\nclass Solution:\n def reverse(self, a): return t\nfor x in [3]: t.append(x)",
        ),
        ("my.js", "const t = [2, 1]\nconst f = a => t\nfor (const x of [3]) t.push(x)\nif (f(0)) throw 1"),
    ] {
        assert_eq!(answer(file, text, "a", &["0"]), "[2,1,3]", "{file}");
    }
}

#[test]
fn in_python_a_name_is_a_module_or_its_function_as_the_source_uses_it() {
    for call in ["bisect(a, 5)", "bisect.bisect(a, 5)"] {
        assert_eq!(answer("my.py", &format!("def solution(a): return {call}"), "a", &["[4,5,6]"]), "2");
    }
}

#[test]
fn among_unrelated_functions_the_name_the_arity_and_the_parameters_choose() {
    for text in [
        "function other(a) { return 0 }\nfunction solution(b) { return 1 }",
        "export const other = (x, y) => 0\nexport default function f(x) { return 1 }",
        "function f(max_size) { return 1 }\nfunction other(x) { return 0 }",
        "function f(x) { return 0 }\nfunction f(x) { return 1 }",
        "function f(x) { return 1 }\nfunction check(x, expected) { return f(x) == expected }",
        "function Heap(x) {}\nHeap.prototype.top = function() { return 1 }\nvar f = x => new Heap(x).top()",
        "class Solution { f(x) { return this.g(x) + 1 }\n g(maxSize) { return 0 } }",
    ] {
        assert_eq!(answer("my.js", text, "maxSize", &["5"]), "1", "{text}");
    }
}

#[test]
fn a_source_without_one_fitting_function_is_refused() {
    let twins = "class Solution:\n def f(self, x): pass\n def g(self, y): pass";
    assert_refused("my.py", twins, "a", "cannot tell which of `f(x)` and `g(y)`");
    let helper_fits = "class Solution:\n def f(self, x, y): return self.g(x)\n def g(self, a): pass";
    assert_refused("my.py", helper_fits, "a", "arguments are (a), but the source has `f(x, y)`");
    assert_refused(
        "my.cpp",
        "int main() {}",
        "a",
        "neither a `Solution` with a public method nor a function",
    );
    assert_refused("my.c", "int solution(int a) {}", "a", "only in C++, Java, JavaScript, Python, Rust");
    for unfinished in ["class Solution { int f(", "}) class Solution { f(,=) '", "fn (", "def", "/* = `"] {
        for file in ["my.py", "my.js", "my.cpp", "my.java", "my.rs"] {
            assert_refused(file, unfinished, "a", "cannot build");
        }
    }
}

#[test]
fn unknown_nodes_and_a_class_in_place_of_a_function_are_refused() {
    for (file, text) in [
        ("my.py", "class Solution:\n def f(self, a: 'Optional[Node]'): pass"),
        ("my.js", "/** @param {_Node} a */\nvar f = function(a) {};"),
        ("my.cpp", "class Solution { public: Node* f(int a) {} };"),
        ("my.java", "class Solution { public int f(Node[] a) {} }"),
    ] {
        assert_refused(file, text, "a", "only `ListNode` and `TreeNode`");
    }
    for (file, text) in [
        ("my.py", "class Solution:\n def __init__(self, a): pass\n def pick(self, a): pass"),
        (
            "my.js",
            "var Cache = function(a) {};\nCache.prototype.get = function(a) { hash(a) };\nconst hash = a => a",
        ),
        ("my.cpp", "class Cache { public: Cache(int a) {} int get(int a) {} };"),
        ("my.java", "class Solution { public Solution(int[] a) {} public int pick(int a) {} }"),
        ("my.rs", "struct Cache {}\nimpl Cache { fn new(a: i32) -> Self {} }"),
    ] {
        assert_refused(file, text, "a", "design class");
    }
}

#[test]
fn a_build_error_names_the_users_file_and_line() {
    assert_refused("my.py", "\ndef solution(a): return +", "a", "\"my.py\", line 2");
    assert_refused("my.js", "\nfunction solution(a) { return + }", "a", "my.js:2");
    assert_refused("my.cpp", "\nint solution(int a) { return b; }", "a", "my.cpp:2");
    assert_refused("my.java", "\nclass Solution { int f(int a) { return b; } }", "a", "my.java:2");
    assert_refused("my.rs", "\nfn solution(a: i32) -> i32 { b }", "a", "my.rs:2");
}

#[test]
fn a_missing_javascript_package_is_named_unless_the_source_does_without() {
    assert_refused("my.js", "var f = a => _.sum(a.map((_, i) => i))", "a", "npm install lodash");
    assert_refused("my.js", "var f = a => new Queue(a)", "a", "npm install @datastructures-js/queue");
    let own = "class Queue { size = 1 }\nvar f = a => a.map(_ => new Queue().size + _.length)";
    assert_eq!(answer("my.js", own, "a", &["[[]]"]), "[1]");
}
