//! Each judge's flags and libraries.

use crate::verdicts::notes;
use crate::{BOUNDED, LARGEST, Scratch, largest};

/// For [`LARGEST`]. It doubles each number in a `long` on the way.
const DOUBLING: &str = "#include <stdio.h>\nint main(void) { int t, n; scanf(\"%d\", &t); while (t--) { long best = 0, a;\n\
    scanf(\"%d\", &n); while (n--) { scanf(\"%ld\", &a); if (4L * a > best) best = 4L * a; } printf(\"%ld\\n\", best / 4); } }\n";

pub(crate) fn with_statement(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(files);
    scratch.write("s.md", LARGEST);
    scratch.write("right.py", &largest("max(a)"));
    scratch
}

#[test]
fn a_long_overflows_on_codeforces_alone() {
    let scratch = with_statement(&[("my.c", DOUBLING)]);
    let report = scratch.hunt("s.md my.c --reference right.py", 1);
    assert_eq!(report["input"], "1\n1\n536870912\n");
    assert!(notes(&report).contains("32 bits"));
    scratch.hunt("s.md my.c --reference right.py --judge cses", 0);
}

#[test]
fn the_atcoder_library_is_used_where_it_is_and_named_where_it_is_not() {
    let source = format!("#include <atcoder/all>\n{}", DOUBLING.replace("4L", "FOUR"));
    let scratch = with_statement(&[("abc/my.cpp", &source)]);
    let arguments = "s.md abc/my.cpp --reference right.py --judge atcoder";
    let mut without = scratch.command(&format!("hunt {arguments} {BOUNDED}"));
    let refusal = String::from_utf8(without.env("HOME", scratch.0.path()).output().unwrap().stderr).unwrap();
    assert!(refusal.contains("This installs the library: git clone "), "{refusal}");
    scratch.write("ac-library/atcoder/all", "#define FOUR 4L\n");
    scratch.hunt(arguments, 0);
}

#[test]
fn one_command_installs_all_of_a_python_solutions_libraries() {
    let scratch = with_statement(&[("my.py", "from atcoder.dsu import DSU\nimport numpy as np\n")]);
    let mut without_libraries = scratch.command(&format!("hunt s.md my.py {BOUNDED}"));
    let output = without_libraries.env("PYTHON", "python3 -S").env_remove("PYTHONPATH").output().unwrap();
    let refusal = String::from_utf8(output.stderr).unwrap();
    assert!(refusal.contains(" -m pip install ac-library-python numpy"), "{refusal}");
}

#[test]
fn a_reference_may_put_its_own_class_in_place_of_standard_output() {
    let buffered = "import os, sys\nclass Out:\n    text = ''\n    def write(self, text): self.text += text\n    \
                    def flush(self): os.write(1, self.text.encode()); self.text = ''\nsys.stdout = Out()\n";
    let scratch = with_statement(&[("buffered.py", &(buffered.to_owned() + &largest("max(a)")))]);
    assert_eq!(scratch.hunt("s.md buffered.py --reference buffered.py", 0)["fast_path"], true);
}
