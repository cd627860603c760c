//! A Python function as a program.

use super::nodes;
use super::returns::Returns;
use crate::language::common::build::Call;
use crate::language::common::design_class::DesignClass;
use crate::language::common::entry_point::{FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, Declaration, NameStands, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, Tokens, offset_in, outermost};

/// The module that the script needs beside it.
pub(crate) const MODULE: TextFile =
    TextFile { name: "gridiff_driver.py", text: include_str!("../../../shims/drivers/driver.py") };

pub(crate) const SYNTAX: Syntax =
    Syntax { comments: &[("#", "\n")], quotes: &["\"\"\"", "'''", "\"", "'"], ..Syntax::BRACES };

/// The script that calls the function of the source, which is saved as `file` beside it.
/// Importing the script does all that can be done before a fork.
pub(crate) fn script(text: &str, file: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = with_braces(text);
    let functions = functions(&tokens, &["class"], function);
    let callee = match &call.callee.class {
        Some(class) => {
            let design = DesignClass::find(&functions, class, call.callee.arguments.len())?;
            let forms = nodes::forms(&call.callee, design.constructor.as_ref());
            format!("None, '{}', True, tuple({forms:?}), 'value', False", class.name)
        }
        None => describe(&entry_point(&functions, FreeFunctions::OnlySolution, call)?, call),
    };
    Ok(format!(
        "import gridiff_driver\n\
         solution = gridiff_driver.compiled('{file}', gridiff_driver.Callee({callee}))\n\
         if __name__ == '__main__':\n    solution.main()\n"
    ))
}

/// The fields of the driver's `Callee`.
fn describe(entry: &Callable, call: &Call) -> String {
    let owner = entry.owner.map_or("None".into(), |class| format!("'{class}'"));
    let forms = nodes::forms(&call.callee, Some(entry));
    let declared = declared_result(entry);
    let returns = match declared.as_deref() {
        Some(result) if result.starts_with("None") || result.starts_with("void") => Returns::Nothing,
        Some(_) => Returns::Value,
        None => Returns::undeclared(call),
    };
    let returns_nodes = if nodes::returns_nodes(declared.as_deref(), &forms) { "True" } else { "False" };
    format!("{owner}, '{}', False, tuple({forms:?}), '{}', {returns_nodes}", entry.name, returns.word())
}

/// What its annotation or its docstring says.
fn declared_result(entry: &Callable) -> Option<String> {
    if let ["-", ">", annotation @ ..] = entry.tail {
        return Some(annotation.concat());
    }
    let (_, documented) = entry.type_comment.split_once(":rtype:")?;
    Some(documented.trim_start().into())
}

fn function(declaration: Declaration<'_>) -> Option<Callable<'_>> {
    let function = match declaration.head {
        [name, "=", "lambda", rest @ ..] => {
            let colon = rest.iter().position(|&token| token == ":")?;
            declaration.function(name, rest.split_at(colon), NameStands::First)
        }
        _ => declaration.function_after("def")?,
    };
    // LeetCode's template for Python 2 has the types in the docstring.
    let docstring = function.body.first().copied().filter(|first| first.contains(":rtype:"));
    Some(Callable {
        is_public: !function.name.starts_with('_'),
        type_comment: docstring.unwrap_or_default(),
        ..function
    })
}

/// The tokens, with `{` and `}` around each indented block and `;` after each other line.
pub(crate) fn with_braces(text: &str) -> Vec<&str> {
    let tokens = SYNTAX.tokens(text);
    let mut braced = Vec::new();
    let mut open_indents = Vec::new();
    let mut copied = 0;
    for (at, _) in outermost(&tokens) {
        let Some(indent) = indent_of(text, &tokens, at) else { continue };
        braced.extend(&tokens[copied..at]);
        copied = at;
        if indent > open_indents.last().copied().unwrap_or(0) {
            open_indents.push(indent);
            braced.push("{");
        } else {
            braced.push(";");
        }
        while open_indents.last().is_some_and(|&open| open > indent) {
            open_indents.pop();
            braced.push("}");
        }
    }
    braced.extend(&tokens[copied..]);
    braced.extend(std::iter::repeat_n("}", open_indents.len()));
    braced
}

/// The indent of the token with this index, if it starts a logical line.
fn indent_of(text: &str, tokens: Tokens, at: usize) -> Option<usize> {
    let before = text[..offset_in(text, tokens[at])?].rsplit('\n').next()?;
    let is_first_in_line = before.trim_start().is_empty();
    let continues_line = matches!(tokens[..=at], [.., "\\", _] | [.., ")" | "]" | "}"]);
    if is_first_in_line && !continues_line { Some(before.len()) } else { None }
}
