//! A sample that is JSON may be a function's arguments or a whole program's input. Only a real source can tell.

use crate::language::Source;
use crate::problem::{Drafted, draft_from_samples};

fn draft(sample: &str, file: &str, text: &str) -> anyhow::Result<Drafted> {
    let (folder, reference) = Source::among(&[(file, text), ("s.in", sample)]);
    draft_from_samples(&folder.path().join("p.toml"), &[folder.path().join("s.in")], &reference.path(), file)
}

#[test]
fn a_program_that_gives_the_same_answer_without_input_is_no_function() {
    const PYTHON: &str = "import sys\nprint('NO' if sys.stdin.readline().count('[') > 9 else 'YES')";
    const C: &str = "int main() { puts(\"YES\"); }";
    for (sample, file, text) in [("[[]]\n", "a.py", PYTHON), ("[1]\n", "a.py", PYTHON), ("[1]\n", "a.c", C)] {
        let drafted = draft(sample, file, text).unwrap();
        assert!(!drafted.draft.text.contains("arguments("), "{}", drafted.draft.text);
        assert_eq!(drafted.answer.unwrap(), "YES");
        assert!(drafted.notes[0].starts_with("The reference is taken for a whole program"));
    }
}

#[test]
fn a_function_beside_its_authors_own_calls_is_no_program() {
    let drafted = draft("[1,2]\n", "a.py", "def solution(a): return sum(a)\nprint(solution([7]))").unwrap();
    assert_eq!(drafted.answer.unwrap(), "3");
}

#[test]
fn a_function_that_cannot_be_called_is_refused() {
    for (text, cause) in [
        ("def total(a): return sum(a)", "nor a function `solution`"),
        ("def solution(a, b): return b\nprint(solution([7], 1))", "the source has `solution(a, b)`"),
    ] {
        let error = draft("[1,2]\n", "a.py", text).err().unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}
