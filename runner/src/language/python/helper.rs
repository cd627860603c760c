//! Tells a checker or a validator that is a function from one that is a whole program.

use std::path::Path;

use anyhow::bail;

use crate::language::common::language::is_one_of;
use crate::language::common::outline::{Callable, Declaration, declarations};
use crate::language::common::source::Source;
use crate::language::driver;

/// A whole program gets at its input by one of these.
const READERS: [&str; 6] = ["argv", "argparse", "fileinput", "open", "raw_input", "stdin"];

/// The function of a Python file that gridiff is to call. `None` for a whole program. `names` are the usual ones.
pub(crate) fn helper_function(path: &Path, names: &[&str]) -> anyhow::Result<Option<String>> {
    if !is_one_of(&path.extension().unwrap_or_default().to_string_lossy(), &["py"]) {
        return Ok(None);
    }
    let text = Source::read(path)?.text;
    let tokens = driver::python::with_braces(&text);
    let top_level = declarations(&tokens, None);
    let mut functions: Vec<Callable> = top_level.iter().filter_map(|top| top.function_after("def")).collect();
    let reads_input = tokens.iter().any(|token| READERS.contains(token))
        || tokens.windows(2).any(|pair| pair == ["input", "("]);
    for &name in names {
        let is_defined = functions.iter().any(|function| function.name == name);
        if is_defined && !(reads_input && is_used(name, &top_level)) {
            return Ok(Some(name.into()));
        }
    }
    if reads_input {
        return Ok(None);
    }
    functions.retain(|function| !function.parameters.is_empty() && !is_used(function.name, &top_level));
    match &functions[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.name.into())),
        _ => bail!("{} has several functions; name the one to call `{}`", path.display(), names[0]),
    }
}

/// Whether anything but the function itself names it.
fn is_used(function: &str, top_level: &[Declaration]) -> bool {
    let mut others = top_level.iter().filter(|top| !top.head.starts_with(&["def", function]));
    others.any(|other| other.head.contains(&function) || other.body.contains(&function))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(text: &str) -> anyhow::Result<Option<String>> {
        let (_folder, source) = Source::among(&[("c.py", text)]);
        helper_function(&source.path(), &["check"])
    }

    #[test]
    fn a_file_that_reads_no_input_is_a_function_of_any_name() {
        for (text, name) in [
            ("def check(n): pass\nassert check(1) is None", "check"),
            ("def gap(n): pass\ndef verify(input, output): gap(input)", "verify"),
        ] {
            assert_eq!(chosen(text).unwrap().as_deref(), Some(name), "{text}");
        }
        assert!(chosen("def one(n): pass\ndef other(n): pass").is_err());
    }

    #[test]
    fn a_file_that_reads_its_input_is_a_program() {
        for text in [
            "def check(n): pass\ncheck(int(input()))",
            "import sys\ndef unused(n): pass\nprint(sys.argv)",
            "import library\ndef main(): library.read()\nmain()",
        ] {
            assert_eq!(chosen(text).unwrap(), None, "{text}");
        }
    }
}
