//! A JavaScript function as a program.

use std::path::Path;

use crate::language::common::build::Call;
use crate::language::common::entry_point::{FreeFunctions, entry_point};
use crate::language::common::outline::{Declaration, Function, NameStands, functions};
use crate::language::common::tokens::{Syntax, Tokens, is_word, offset_in, outermost, split_bracket};

/// The module that the script needs beside it: its file name and its text.
pub(crate) const MODULE: (&str, &str) =
    ("gridiff_driver.cjs", include_str!("../../../shims/drivers/driver.js"));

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
pub(crate) fn script(text: &str, path: &Path, call: &Call) -> anyhow::Result<String> {
    let text = &without_exports(text);
    let tokens = with_semicolons(text);
    let entry = entry_point(&outline(text, &tokens), FreeFunctions::OfAnyName, call)?;
    let callee = match entry.owner {
        Some(class) if entry.head.contains(&"static") => format!("{class}.{}", entry.name),
        Some(class) => format!("new {class}().{}", entry.name),
        None => entry.name.into(),
    };
    let returns = match entry.type_comment.split_once("@return") {
        Some((_, result)) if result.trim_start_matches(['s', ' ']).starts_with("{void}") => "nothing",
        None if call.may_work_in_place => "unknown",
        _ => "value",
    };
    let needed = LIBRARY_GLOBALS.into_iter().filter(|(name, _)| uses_undeclared(&tokens, name));
    let globals: Vec<_> = needed.map(<[&str; 2]>::from).collect();
    let (path, text) = (path.to_string_lossy(), without_test_code(text, &tokens, &entry));
    // The debug forms of strings and lists are also JavaScript's literals.
    Ok(format!(
        "require('./{}').main({{ path: {path:?}, text: {text:?}, callee: {callee:?}, arity: {}, \
         returns: {returns:?}, globals: {globals:?} }});\n",
        MODULE.0,
        call.arguments.len()
    ))
}

/// Blanks `export` before declarations, since the source runs as the body of a function.
fn without_exports(text: &str) -> String {
    let (tokens, mut kept) = (SYNTAX.tokens(text), text.to_owned());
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

fn outline<'a>(text: &'a str, tokens: Tokens<'a>) -> Vec<Function<'a>> {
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

fn function(declaration: Declaration<'_>) -> Option<Function<'_>> {
    let is_modifier = |token: &&&str| matches!(**token, "var" | "let" | "const" | "static" | "async");
    let head = &declaration.head[declaration.head.iter().take_while(is_modifier).count()..];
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
    Some(before.rsplit_once("/*")?.1)
}

/// Whether the name only ever stands as in `new Queue` or `_.sum`.
fn uses_undeclared(tokens: Tokens, name: &str) -> bool {
    let mut places = tokens.windows(3).filter(|around| around[1] == name && around[0] != ".").peekable();
    let is_use = |around: Tokens| around[0] == "new" || around[2] == ".";
    // `_` also names parameters that are ignored, so one of lodash's calls settles it.
    let calls_lodash =
        tokens.windows(5).any(|five| matches!(five, [before, "_", ".", _, "("] if *before != "."));
    let declares =
        tokens.windows(2).any(|pair| matches!(pair[0], "var" | "let" | "const") && pair[1] == name);
    (name == "_" && calls_lodash && !declares) || (places.peek().is_some() && places.all(is_use))
}

/// Blanks the top-level statements after the function that call it, since one of the user's own tests may fail.
fn without_test_code(text: &str, tokens: Tokens, entry: &Function) -> String {
    let mut kept = text.as_bytes().to_vec();
    let definition = offset_in(text, entry.name);
    for statement in statements(text, tokens) {
        let mut offsets = statement.iter().filter_map(|token| Some((offset_in(text, token)?, token.len())));
        let Some(first) = offsets.next() else { continue };
        let last = offsets.next_back().unwrap_or(first);
        let calls_entry = statement.windows(2).enumerate().any(|(at, pair)| {
            pair == [entry.name, "("] && statement[..at].ends_with(&["."]) == entry.owner.is_some()
        });
        // What declares a name stays, since other code may need it.
        let declares =
            matches!(statement, ["var" | "let" | "const" | "function" | "class", ..] | [_, "=", ..]);
        if Some(first.0) > definition && calls_entry && !declares {
            let blanked = &mut kept[first.0..last.0 + last.1];
            blanked.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            blanked[0] = b';';
        }
    }
    String::from_utf8_lossy(&kept).into()
}

/// The top-level statements. One ends at a `;`, or where a line starts with a name after a finished expression.
fn statements<'a>(text: &str, tokens: Tokens<'a>) -> Vec<Tokens<'a>> {
    let starts_line = |token| {
        offset_in(text, token).is_some_and(|at| text[..at].trim_end_matches([' ', '\t']).ends_with('\n'))
    };
    let is_start = |&(at, token): &(usize, &'a str)| {
        let is_name = is_word(token) && !matches!(token, "else" | "catch" | "finally");
        match tokens[..at].last().copied() {
            Some(";") => is_name || !is_word(token),
            Some(previous) => {
                is_name && starts_line(token) && (is_word(previous) || ")]}".contains(previous))
            }
            None => true,
        }
    };
    let starts: Vec<_> = outermost(tokens).filter(is_start).map(|(at, _)| at).chain([tokens.len()]).collect();
    starts.windows(2).map(|pair| &tokens[pair[0]..pair[1]]).collect()
}
