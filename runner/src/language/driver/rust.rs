//! A Rust function as a program.

use crate::language::common::build::Call;
use crate::language::common::entry_point::{CLASS, FreeFunctions, entry_point};
use crate::language::common::outline::{Function, Parameter, functions};
use crate::language::common::tokens::{Syntax, offset_in};

/// The module that the program needs beside it: its file name and its text.
pub(crate) const MODULE: (&str, &str) =
    ("gridiff_driver.rs", include_str!("../../../shims/drivers/driver.rs"));

const SYNTAX: Syntax =
    Syntax { raw_strings: &[("r\"", "\""), ("r#\"", "\"#")], quotes: &["\""], ..Syntax::BRACES };

/// The source with a `main` that calls its function.
pub(crate) fn program(text: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = SYNTAX.tokens(text);
    let functions = functions(&tokens, &["impl"], |declaration| {
        let is_public = declaration.head.contains(&"pub") || declaration.owner.is_none();
        Some(Function { is_public, ..declaration.function_after("fn")? })
    });
    let entry = entry_point(&functions, FreeFunctions::OnlySolution, call)?;

    let mut program = text.to_owned();
    let own_main = functions.iter().find(|function| function.owner.is_none() && function.name == "main");
    if let Some(at) = own_main.and_then(|main| offset_in(text, main.name)) {
        program.insert_str(at, "own_");
    }
    let declares_class = tokens.windows(2).any(|pair| matches!(pair, ["struct" | "enum", CLASS]));
    let class = if declares_class { String::new() } else { format!("struct {CLASS};") };
    Ok(format!("{program}\n{class}\nmod gridiff_driver;\nfn main() {{\n{}\n}}\n", main_body(&entry)))
}

fn main_body(entry: &Function) -> String {
    let returns_nothing = matches!(entry.tail, [] | ["-", ">", "(", ")"]);
    let (mut reads, mut passed) = (String::new(), Vec::new());
    for (index, parameter) in entry.parameters.iter().enumerate() {
        let (is_borrowed, of_type) = type_of(parameter);
        // So a `&str` is read as a `String`, and a slice as a `Vec`.
        reads += &format!("let mut argument{index}: <{of_type} as ToOwned>::Owned = arguments.read();\n");
        passed.push(match is_borrowed {
            true => format!("&mut argument{index}"),
            false if returns_nothing => format!("argument{index}.clone()"),
            false => format!("argument{index}"),
        });
    }
    let path = entry.owner.map_or(entry.name.into(), |owner| format!("{owner}::{}", entry.name));
    let answer = match returns_nothing {
        true => format!("; eprintln!({:?}); argument0", Call::IN_PLACE_MARK),
        false => String::new(),
    };
    format!(
        "gridiff_driver::Judge::connect().answer_one_call(|arguments| {{\n{reads}{path}({}){answer}\n}});",
        passed.join(", ")
    )
}

/// Whether it is a reference, and the type behind that.
fn type_of(parameter: &Parameter) -> (bool, String) {
    let declared = parameter.tokens.splitn(2, |&token| token == ":").last().unwrap_or_default();
    match declared {
        ["&", "'", _, "mut", rest @ ..]
        | ["&", "'", _, rest @ ..]
        | ["&", "mut", rest @ ..]
        | ["&", rest @ ..] => (true, rest.concat()),
        owned => (false, owned.concat()),
    }
}
