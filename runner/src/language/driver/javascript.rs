//! A JavaScript function as a program.

use std::ops::Range;
use std::path::Path;

use super::nodes;
use super::returns::Returns;
use crate::language::common::build::Call;
use crate::language::common::design_class::DesignClass;
use crate::language::common::entry_point::{FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, Declaration, NameStands, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, Tokens, is_word, offset_in, outermost, split_bracket};

/// The module that the script needs beside it.
pub(crate) const MODULE: TextFile =
    TextFile { name: "gridiff_driver.cjs", text: include_str!("../../../shims/drivers/driver.js") };

pub(crate) const SYNTAX: Syntax = Syntax { quotes: &["\"", "'", "`"], has_patterns: true, ..Syntax::BRACES };

/// The globals that LeetCode supplies, each with its package.
const LIBRARY_GLOBALS: [(&str, &str); 6] = [
    ("_", "lodash"),
    ("Deque", "@datastructures-js/deque"),
    ("Queue", "@datastructures-js/queue"),
    ("PriorityQueue", "@datastructures-js/priority-queue"),
    ("MinPriorityQueue", "@datastructures-js/priority-queue"),
    ("MaxPriorityQueue", "@datastructures-js/priority-queue"),
];

/// The script that calls the function of the source at `path`. With `--check`, it only sees whether it could.
/// `typed` is the same source with its types, if it is TypeScript.
pub(crate) fn script(text: &str, typed: &str, path: &Path, call: &Call) -> anyhow::Result<String> {
    let text = &without_exports(text);
    let tokens = with_semicolons(text);
    let functions = outline(text, &tokens);
    let typed = &without_exports(typed);
    let typed_tokens = with_semicolons(typed);
    let typed_functions = outline(typed, &typed_tokens);
    let with_types = |plain: &Callable| {
        typed_functions.iter().rfind(|typed| typed.name == plain.name && typed.owner == plain.owner)
    };
    let (entry, description) = match &call.callee.class {
        Some(class) => {
            let design = DesignClass::find(&functions, class, call.callee.arguments.len())?;
            let forms = nodes::forms(&call.callee, design.constructor.as_ref().and_then(with_types));
            // Test code is known by its calls of the constructor.
            let name =
                functions.iter().find_map(|function| function.owner.filter(|&owner| owner == class.name));
            let entry =
                Callable { owner: None, name: name.unwrap_or_default(), ..design.methods[0].1.clone() };
            (entry, format!("callee: \"new {}\", isClass: true, forms: {forms:?}", class.name))
        }
        None => {
            let entry = entry_point(&functions, FreeFunctions::OfAnyName, call)?;
            let description = describe(with_types(&entry).unwrap_or(&entry), call);
            (entry, description)
        }
    };
    let needed = LIBRARY_GLOBALS.into_iter().filter(|(name, _)| uses_undeclared(&tokens, name));
    let globals: Vec<_> = needed.map(|(name, package)| [name, package]).collect();
    let path = path.to_string_lossy();
    let text = without_test_code(text, &tokens, &entry);
    // The debug forms of strings and lists are also JavaScript's literals.
    Ok(format!(
        "require('./{}').main({{ path: {path:?}, text: {text:?}, {description}, globals: {globals:?} }});\n",
        MODULE.name
    ))
}

/// The fields that tell the driver of a function.
fn describe(entry: &Callable, call: &Call) -> String {
    let callee = match entry.owner {
        Some(class) if entry.head.contains(&"static") => format!("{class}.{}", entry.name),
        Some(class) => format!("new {class}().{}", entry.name),
        None => entry.name.into(),
    };
    let declared = match (entry.tail, entry.type_comment.split_once("@return")) {
        ([":", annotation @ ..], _) => Some(annotation.concat()),
        (_, Some((_, result))) => Some(result.trim_start_matches(['s', ' ', '{']).into()),
        _ => None,
    };
    let returns = match &declared {
        Some(result) if result.starts_with("void") => Returns::Nothing,
        Some(_) => Returns::Value,
        None => Returns::undeclared(call),
    };
    let forms = nodes::forms(&call.callee, Some(entry));
    let returns_nodes = nodes::returns_nodes(declared.as_deref(), &forms);
    format!(
        "callee: {callee:?}, forms: {forms:?}, returns: {:?}, returnsNodes: {returns_nodes}",
        returns.word()
    )
}

/// Blanks `export` before declarations, since the source runs as the body of a function.
fn without_exports(text: &str) -> String {
    let tokens = SYNTAX.tokens(text);
    let mut kept = text.to_owned();
    for (at, token) in outermost(&tokens) {
        if matches!(tokens[..=at], [.., "export"] | [.., "export", "default"])
            && let Some(start) = offset_in(text, token)
        {
            kept.replace_range(start..start + token.len(), &" ".repeat(token.len()));
        }
    }
    kept
}

/// The tokens, with the `;` that may be left out before a declaration.
fn with_semicolons(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for token in SYNTAX.tokens(text) {
        let is_value = matches!(tokens[..], [.., "="] | [.., "=", "async"]);
        if matches!(token, "var" | "let" | "const" | "function" | "class") && !is_value {
            tokens.push(";");
        }
        tokens.push(token);
    }
    tokens
}

fn outline<'a>(text: &'a str, tokens: Tokens<'a>) -> Vec<Callable<'a>> {
    let mut found = functions(tokens, &["class"], function);
    let classes: Vec<_> = found.iter().filter_map(|function| function.owner).collect();
    for function in &mut found {
        function.type_comment = comment_before(text, function.head[0]).unwrap_or_default();
        // A function with methods on its prototype is their constructor.
        if function.owner.is_none() && classes.contains(&function.name) {
            function.owner = Some(function.name);
        }
    }
    found
}

fn function(declaration: Declaration<'_>) -> Option<Callable<'_>> {
    let mut head = declaration.head;
    while let ["var" | "let" | "const" | "static" | "async", rest @ ..] = head {
        head = rest;
    }
    let (owner, name, signature) = match head {
        ["function", "*", name, rest @ ..] | ["function", name, rest @ ..] => {
            (None, name, split_bracket(rest)?)
        }
        [class, ".", "prototype", ".", name, "=", value @ ..] => (Some(*class), name, signature_of(value)?),
        [name, "=", value @ ..] => (declaration.owner, name, signature_of(value)?),
        [name, rest @ ..] => (Some(declaration.owner?), name, split_bracket(rest)?),
        [] => return None,
    };
    Some(Declaration { owner, ..declaration }.function(name, signature, NameStands::First))
}

/// The parameters of a function expression, and what follows them.
fn signature_of(value: Tokens<'_>) -> Option<(Tokens<'_>, Tokens<'_>)> {
    match value.strip_prefix(&["async"]).unwrap_or(value) {
        ["function", rest @ ..] => split_bracket(&rest[rest.iter().position(|&token| token == "(")?..]),
        arrow @ [_, "=", ">", ..] => Some(arrow.split_at(1)),
        other => split_bracket(other).filter(|(_, rest)| rest.starts_with(&["=", ">"])),
    }
}

/// The JSDoc comment that ends just before the token.
fn comment_before<'a>(text: &'a str, token: &str) -> Option<&'a str> {
    let before = text[..offset_in(text, token)?].trim_end().strip_suffix("*/")?;
    let (_, comment) = before.rsplit_once("/*")?;
    Some(comment)
}

/// Whether the name only ever stands as in `new Queue` or `_.sum`.
fn uses_undeclared(tokens: Tokens, name: &str) -> bool {
    // `_` also names parameters that are ignored, so one of lodash's calls settles it.
    if name == "_" && calls_lodash(tokens) && !declares_variable(tokens, name) {
        return true;
    }
    let places: Vec<_> = tokens.windows(3).filter(|around| around[1] == name && around[0] != ".").collect();
    !places.is_empty() && places.iter().all(|around| matches!(around, ["new", _, _] | [_, _, "."]))
}

fn calls_lodash(tokens: Tokens) -> bool {
    tokens.windows(5).any(|five| matches!(five, [before, "_", ".", _, "("] if *before != "."))
}

fn declares_variable(tokens: Tokens, name: &str) -> bool {
    tokens.windows(2).any(|pair| matches!(pair, ["var" | "let" | "const", declared] if *declared == name))
}

/// Blanks the top-level statements after the function that call it, since one of the user's own tests may fail.
fn without_test_code(text: &str, tokens: Tokens, entry: &Callable) -> String {
    let mut kept = text.as_bytes().to_vec();
    let definition = offset_in(text, entry.name);
    for statement in statements(text, tokens) {
        let Some(span) = span_of(text, statement) else { continue };
        let follows_entry = definition.is_none_or(|definition| span.start > definition);
        // What declares a name stays, since other code may need it.
        let declares =
            matches!(statement, ["var" | "let" | "const" | "function" | "class", ..] | [_, "=", ..]);
        if follows_entry && calls(statement, entry) && !declares {
            make_empty(&mut kept[span]);
        }
    }
    String::from_utf8_lossy(&kept).into()
}

/// Where a statement stands in the text. `None` if it has only tokens that were added.
fn span_of(text: &str, statement: Tokens) -> Option<Range<usize>> {
    let start = statement.iter().find_map(|token| offset_in(text, token))?;
    let end = statement.iter().rev().find_map(|token| Some(offset_in(text, token)? + token.len()))?;
    Some(start..end)
}

fn calls(statement: Tokens, function: &Callable) -> bool {
    for (at, pair) in statement.windows(2).enumerate() {
        let is_member = statement[..at].ends_with(&["."]);
        if pair == [function.name, "("] && is_member == function.owner.is_some() {
            return true;
        }
    }
    false
}

/// Turns a statement into an empty one of as many lines.
fn make_empty(statement: &mut [u8]) {
    for byte in statement.iter_mut() {
        if *byte != b'\n' {
            *byte = b' ';
        }
    }
    statement[0] = b';';
}

/// The top-level statements.
fn statements<'a>(text: &str, tokens: Tokens<'a>) -> Vec<Tokens<'a>> {
    let mut starts = Vec::new();
    for (at, token) in outermost(tokens) {
        if at == 0 || starts_statement(text, tokens[at - 1], token) {
            starts.push(at);
        }
    }
    starts.push(tokens.len());
    starts.windows(2).map(|pair| &tokens[pair[0]..pair[1]]).collect()
}

/// One starts after a `;`, or where a line starts with a name after a finished expression.
fn starts_statement(text: &str, previous: &str, token: &str) -> bool {
    if matches!(token, "else" | "catch" | "finally") {
        return false;
    }
    if previous == ";" {
        return true;
    }
    let ends_expression = is_word(previous) || ")]}".contains(previous);
    is_word(token) && ends_expression && starts_line(text, token)
}

fn starts_line(text: &str, token: &str) -> bool {
    offset_in(text, token).is_some_and(|at| text[..at].trim_end_matches([' ', '\t']).ends_with('\n'))
}
