//! A C++ function as a program.

use gridiff_harness::input::Class;

use super::nodes::{self, LIST_NODE, TREE_NODE};
use crate::language::common::build::Call;
use crate::language::common::design_class::DesignClass;
use crate::language::common::entry_point::{FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, Tokens, offset_in};

/// The files that [`flag_choices`] name.
pub(crate) const HEADERS: &[TextFile] = &[
    TextFile { name: "gridiff-driver.hpp", text: include_str!("../../../shims/drivers/driver.hpp") },
    TextFile { name: "gridiff-nodes.hpp", text: include_str!("../../../shims/drivers/nodes.hpp") },
    TextFile { name: "gridiff-names.hpp", text: "using namespace std;\n" },
];

/// The flags to try in turn, for this source. LeetCode supplies all headers. Programmers does not, so names there may
/// clash with theirs.
pub(crate) fn flag_choices(text: &str) -> Vec<Vec<&'static str>> {
    const NAMES: [&str; 4] = ["-include", "bits/stdc++.h", "-include", "gridiff-names.hpp"];
    let tokens = SYNTAX.tokens(text);
    let mut driver = vec!["-include", "gridiff-nodes.hpp", "-include", "gridiff-driver.hpp"];
    for (name, flag) in [(LIST_NODE, "-DGRIDIFF_ListNode"), (TREE_NODE, "-DGRIDIFF_TreeNode")] {
        if nodes::lacks(&tokens, name, &["struct", "class"]) {
            driver.push(flag);
        }
    }
    vec![
        [&["-std=gnu++2a"], &NAMES[..], &driver].concat(),
        [&["-std=gnu++17"], &driver[..]].concat(),
        [&["-std=gnu++2b"], &NAMES[..], &driver].concat(),
    ]
}

const SYNTAX: Syntax =
    Syntax { raw_strings: &[("R\"(", ")\"")], quotes: &["\""], has_directives: true, ..Syntax::BRACES };

/// The source with a `main` that calls its function.
pub(crate) fn program(text: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = SYNTAX.tokens(text);
    let functions = outline(&tokens);
    let arity = call.callee.arguments.len();
    let main = match &call.callee.class {
        Some(class) => main_for_class(text, &DesignClass::find(&functions, class, arity)?, class, arity),
        None => main_for_function(&entry_point(&functions, FreeFunctions::OnlySolution, call)?, arity),
    };
    Ok(format!("{text}\n\n#line 1 \"gridiff's driver\"\n#undef main\n{main}"))
}

fn main_for_function(entry: &Callable, arity: usize) -> String {
    let deductions = deductions("gridiff_arguments", entry, arity);
    let name = entry.name;
    let path = format!("{}::{name}", entry.owner.unwrap_or_default());
    let callee = match entry.owner {
        // On the heap, since its arrays may be larger than the stack.
        Some(class) => format!("(new {class}())->{name}"),
        None => path.clone(),
    };
    format!(
        "#undef int\n{deductions}int main() {{\n\
         gridiff::answer_function<decltype(gridiff_arguments(&{path}))>(\n\
         [](auto&... gridiff_values) {{ return {callee}(gridiff_values...); }});\n\
         }}\n"
    )
}

/// `text` is the source.
fn main_for_class(
    text: &str,
    design: &DesignClass,
    Class { name: class, .. }: &Class,
    arity: usize,
) -> String {
    // A constructor has no address, so a function with its parameters stands in for it.
    let mut declarations =
        "gridiff::Arguments<> gridiff_arguments(void (*)());\nvoid gridiff_constructor();\n".into();
    if arity > 0
        && let Some(constructor) = &design.constructor
    {
        let parameters: Vec<_> =
            constructor.parameters.iter().map(|own| as_written(text, own.tokens)).collect();
        let deductions = deductions("gridiff_arguments", constructor, arity);
        declarations = format!("{deductions}void gridiff_constructor({});\n", parameters.join(", "));
    }
    let mut calls = String::new();
    for (index, (method, own)) in design.methods.iter().enumerate() {
        declarations += &deductions(&format!("gridiff_arguments_{index}"), own, method.arity);
        calls += &format!(
            "if (gridiff_name == {:?}) gridiff::answer_method<decltype(gridiff_arguments_{index}(&{class}::{own}))>(\n\
             gridiff_reader, [&](auto&... gridiff_values) {{ return gridiff_object.{own}(gridiff_values...); }});\n",
            method.name,
            own = own.name
        );
    }
    format!(
        "{declarations}#undef int\nint main() {{\n\
         gridiff::answer_class<decltype(gridiff_arguments(&gridiff_constructor))>(\n\
         [](auto&... gridiff_values) {{ return new {class}(gridiff_values...); }},\n\
         []({class}& gridiff_object, const std::string& gridiff_name, gridiff::Reader& gridiff_reader) {{\n{calls}}});\n\
         }}\n"
    )
}

/// The part of the source from the first of these tokens to the last.
fn as_written<'a>(text: &'a str, tokens: Tokens) -> &'a str {
    let start = tokens.first().and_then(|first| offset_in(text, first));
    let end = tokens.last().and_then(|last| Some(offset_in(text, last)? + last.len()));
    start.zip(end).map_or("", |(start, end)| &text[start..end])
}

/// Declares the function `name` for each kind of pointer that the function may have.
///
/// The compiler deduces the types, since only it can see through aliases and macros.
/// Naming each one picks the right overload.
fn deductions(name: &str, entry: &Callable, arity: usize) -> String {
    let types: Vec<_> = (0..entry.parameters.len()).map(|index| format!("Gridiff{index}")).collect();
    let template: String = types.iter().map(|own| format!(", class {own}")).collect();
    let all = types.join(", ");
    let given = types[..arity].join(", ");
    let deduce = |pointer: &str, qualifier: &str| {
        format!(
            "template <class GridiffResult{template}>\n\
             gridiff::Arguments<{given}> {name}(GridiffResult ({pointer})({all}) {qualifier});\n"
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
