//! A C++ function as a program.

use crate::language::common::build::Call;
use crate::language::common::entry_point::{FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, Tokens};

/// The files that [`FLAG_CHOICES`] name.
pub(crate) const HEADERS: &[TextFile] = &[
    TextFile { name: "gridiff-driver.hpp", text: include_str!("../../../shims/drivers/driver.hpp") },
    TextFile { name: "gridiff-imports.hpp", text: "#include <bits/stdc++.h>\nusing namespace std;\n" },
];

/// Tried in turn. LeetCode supplies all headers. Programmers does not, so names there may clash with theirs.
pub(crate) const FLAG_CHOICES: &[&[&str]] = &[
    &["-std=gnu++2a", "-include", "gridiff-imports.hpp", "-include", "gridiff-driver.hpp"],
    &["-std=gnu++17", "-include", "gridiff-driver.hpp"],
    &["-std=gnu++2b", "-include", "gridiff-imports.hpp", "-include", "gridiff-driver.hpp"],
];

const SYNTAX: Syntax =
    Syntax { raw_strings: &[("R\"(", ")\"")], quotes: &["\""], has_directives: true, ..Syntax::BRACES };

/// The source with a `main` that calls its function.
pub(crate) fn program(text: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = SYNTAX.tokens(text);
    let entry = entry_point(&outline(&tokens), FreeFunctions::OnlySolution, call)?;
    let deductions = deductions(&entry, call);
    let name = entry.name;
    let path = format!("{}::{name}", entry.owner.unwrap_or_default());
    let callee = match entry.owner {
        // On the heap, since its arrays may be larger than the stack.
        Some(class) => format!("(new {class}())->{name}"),
        None => path.clone(),
    };
    Ok(format!(
        "{text}\n\n#line 1 \"gridiff's driver\"\n#undef main\n#undef int\n{deductions}\
         int main() {{\n\
         gridiff::answer_one_call<decltype(gridiff_arguments(&{path}))>(\n\
         [](auto&... gridiff_values) {{ return {callee}(gridiff_values...); }});\n\
         }}\n"
    ))
}

/// Declares `gridiff_arguments` for each kind of pointer that the function may have.
///
/// The compiler deduces the types, since only it can see through aliases and macros.
/// Naming each one picks the right overload.
fn deductions(entry: &Callable, call: &Call) -> String {
    let types: Vec<_> = (0..entry.parameters.len()).map(|index| format!("Gridiff{index}")).collect();
    let template: String = types.iter().map(|name| format!(", class {name}")).collect();
    let all = types.join(", ");
    let given = types[..call.arguments.len()].join(", ");
    let deduce = |pointer: &str, qualifier: &str| {
        format!(
            "template <class GridiffResult{template}>\n\
             gridiff::Arguments<{given}> gridiff_arguments(GridiffResult ({pointer})({all}) {qualifier});\n"
        )
    };
    let mut deductions = deduce("*", "");
    if let Some(class) = entry.owner {
        let member = format!("{class}::*");
        deductions += &deduce(&member, "");
        deductions += &deduce(&member, "const");
    }
    deductions
}

fn outline(tokens: Tokens<'_>) -> Vec<Callable<'_>> {
    let mut is_public = true;
    functions(tokens, &["class", "struct"], |declaration| {
        if declaration.owner.is_none() {
            is_public = declaration.class_name(&["class"]).is_none();
        } else if let Some(label) = last_access_label(declaration.head) {
            is_public = label == "public";
        }
        let function = declaration.function_after_type()?;
        Some(Callable { is_public: is_public || function.owner.is_none(), ..function })
    })
}

fn last_access_label(head: Tokens<'_>) -> Option<&str> {
    head.iter().copied().rfind(|&token| matches!(token, "public" | "protected" | "private"))
}
