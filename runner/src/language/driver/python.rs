//! A Python function as a program.

use crate::language::common::build::Call;
use crate::language::common::entry_point::{FreeFunctions, entry_point};
use crate::language::common::outline::{Declaration, Function, NameStands, functions};
use crate::language::common::tokens::{Syntax, offset_in, outermost};

/// The module that the script needs beside it: its file name and its text.
pub(crate) const MODULE: (&str, &str) =
    ("gridiff_driver.py", include_str!("../../../shims/drivers/driver.py"));

pub(crate) const SYNTAX: Syntax =
    Syntax { comments: &[("#", "\n")], quotes: &["\"\"\"", "'''", "\"", "'"], ..Syntax::BRACES };

/// The script that calls the function of the source, which is saved as `file` beside it.
/// Importing the script does all that can be done before a fork.
pub(crate) fn script(text: &str, file: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = with_braces(text);
    let entry = entry_point(&functions(&tokens, &["class"], function), FreeFunctions::OnlySolution, call)?;
    let owner = entry.owner.map_or("None".into(), |class| format!("'{class}'"));
    let stated_result = entry.type_comment.split_once(":rtype:").map(|(_, result)| result.trim_start());
    let returns = match (entry.tail, stated_result) {
        (["-", ">", "None", ..], _) => "nothing",
        (_, Some(result)) if result.starts_with("None") || result.starts_with("void") => "nothing",
        (["-", ">", ..], _) | (_, Some(_)) => "value",
        _ if call.may_work_in_place => "unknown",
        _ => "value",
    };
    Ok(format!(
        "import gridiff_driver\n\
         solution = gridiff_driver.compiled('{file}', {owner}, '{}', {}, '{returns}')\n\
         if __name__ == '__main__':\n    solution.main()\n",
        entry.name,
        call.arguments.len()
    ))
}

fn function(declaration: Declaration<'_>) -> Option<Function<'_>> {
    let function = match declaration.head {
        [name, "=", "lambda", rest @ ..] => {
            let colon = rest.iter().position(|&token| token == ":")?;
            declaration.function(name, rest.split_at(colon), NameStands::First)
        }
        _ => declaration.function_after("def")?,
    };
    // LeetCode's template for Python 2 has the types in the docstring.
    let docstring = function.body.first().copied().filter(|first| first.contains(":rtype:"));
    Some(Function {
        is_public: !function.name.starts_with('_'),
        type_comment: docstring.unwrap_or_default(),
        ..function
    })
}

/// The tokens, with `{` and `}` around each indented block and `;` after each other line.
fn with_braces(text: &str) -> Vec<&str> {
    let tokens = SYNTAX.tokens(text);
    let indent_of = |at: usize| {
        let before = text[..offset_in(text, tokens[at])?].rsplit('\n').next()?;
        let continues_line = matches!(tokens[..=at], [.., "\\", _] | [.., ")" | "]" | "}"]);
        (before.trim_start().is_empty() && !continues_line).then_some(before.len())
    };
    let (mut braced, mut open_indents, mut copied) = (Vec::new(), Vec::new(), 0);
    for (at, indent) in outermost(&tokens).filter_map(|(at, _)| Some((at, indent_of(at)?))) {
        braced.extend(&tokens[copied..at]);
        copied = at;
        if indent > open_indents.last().copied().unwrap_or(0) {
            open_indents.push(indent);
            braced.push("{");
        } else {
            braced.push(";");
        }
        while open_indents.pop_if(|open| *open > indent).is_some() {
            braced.push("}");
        }
    }
    braced.extend(&tokens[copied..]);
    braced.extend(open_indents.iter().map(|_| "}"));
    braced
}
