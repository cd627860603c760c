//! A Rust function as a program.

use crate::language::common::build::Call;
use crate::language::common::entry_point::{CLASS, FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, Parameter, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, offset_in};

/// The module that the program needs beside it.
pub(crate) const MODULE: TextFile =
    TextFile { name: "gridiff_driver.rs", text: include_str!("../../../shims/drivers/driver.rs") };

const SYNTAX: Syntax =
    Syntax { raw_strings: &[("r\"", "\""), ("r#\"", "\"#")], quotes: &["\""], ..Syntax::BRACES };

/// The source with a `main` that calls its function.
pub(crate) fn program(text: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = SYNTAX.tokens(text);
    let functions = functions(&tokens, &["impl"], |declaration| {
        let is_public = declaration.head.contains(&"pub") || declaration.owner.is_none();
        Some(Callable { is_public, ..declaration.function_after("fn")? })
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

fn main_body(entry: &Callable) -> String {
    let returns_nothing = matches!(entry.tail, [] | ["-", ">", "(", ")"]);
    let mut lines = Vec::new();
    let mut passed = Vec::new();
    for (index, parameter) in entry.parameters.iter().enumerate() {
        let ParameterType { is_borrowed, name } = ParameterType::of(parameter);
        // So a `&str` is read as a `String`, and a slice as a `Vec`.
        lines.push(format!("let mut argument{index}: <{name} as ToOwned>::Owned = arguments.read();"));
        if is_borrowed {
            passed.push(format!("&mut argument{index}"));
        } else if returns_nothing {
            passed.push(format!("argument{index}.clone()"));
        } else {
            passed.push(format!("argument{index}"));
        }
    }
    let path = match entry.owner {
        Some(owner) => format!("{owner}::{}", entry.name),
        None => entry.name.into(),
    };
    let call = format!("{path}({})", passed.join(", "));
    if returns_nothing {
        lines.push(format!("{call};"));
        lines.push(format!("eprintln!({:?});", Call::IN_PLACE_MARK));
        lines.push("argument0".into());
    } else {
        lines.push(call);
    }
    format!("gridiff_driver::Judge::connect().answer_one_call(|arguments| {{\n{}\n}});", lines.join("\n"))
}

struct ParameterType {
    is_borrowed: bool,
    /// Of a reference, the type behind it.
    name: String,
}

impl ParameterType {
    fn of(parameter: &Parameter) -> Self {
        let declared = parameter.tokens.splitn(2, |&token| token == ":").last().unwrap_or_default();
        match declared {
            ["&", "'", _, "mut", rest @ ..]
            | ["&", "'", _, rest @ ..]
            | ["&", "mut", rest @ ..]
            | ["&", rest @ ..] => Self { is_borrowed: true, name: rest.concat() },
            owned => Self { is_borrowed: false, name: owned.concat() },
        }
    }
}
