//! A Rust function as a program.

use super::nodes;
use crate::language::common::build::Call;
use crate::language::common::design_class::DesignClass;
use crate::language::common::entry_point::{CLASS, FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, Parameter, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, offset_in};

/// The modules that the program may need beside it.
pub(crate) const MODULES: [TextFile; 3] = [
    TextFile { name: "gridiff_driver.rs", text: include_str!("../../../shims/drivers/driver.rs") },
    TextFile { name: "gridiff_list_node.rs", text: include_str!("../../../shims/drivers/list_node.rs") },
    TextFile { name: "gridiff_tree_node.rs", text: include_str!("../../../shims/drivers/tree_node.rs") },
];

/// Each type of node with its module and its definition.
const NODES: [(&str, &str, &str); 2] = [
    (
        nodes::LIST_NODE,
        "gridiff_list_node",
        "#[derive(PartialEq, Eq, Clone, Debug)] pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }\n\
         impl ListNode { pub fn new(val: i32) -> Self { Self { val, next: None } } }\n",
    ),
    (
        nodes::TREE_NODE,
        "gridiff_tree_node",
        "type GridiffTree = Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>;\n\
         #[derive(PartialEq, Eq, Debug)] pub struct TreeNode { pub val: i32, pub left: GridiffTree, pub right: GridiffTree }\n\
         impl TreeNode { pub fn new(val: i32) -> Self { Self { val, left: None, right: None } } }\n",
    ),
];

pub(crate) const SYNTAX: Syntax =
    Syntax { raw_strings: &[("r\"", "\""), ("r#\"", "\"#")], quotes: &["\""], ..Syntax::BRACES };

/// The source with a `main` that calls its function.
pub(crate) fn program(text: &str, call: &Call) -> anyhow::Result<String> {
    let tokens = SYNTAX.tokens(text);
    let functions = functions(&tokens, &["impl"], |declaration| {
        let is_public = declaration.head.contains(&"pub") || declaration.owner.is_none();
        Some(Callable { is_public, ..declaration.function_after("fn")? })
    });
    let (answer, signature) = match &call.callee.class {
        Some(class) => {
            let design = DesignClass::find(&functions, class, call.callee.arguments.len())?;
            (answer_class(&design, &class.name), design.constructor.map_or(&[][..], |new| new.head))
        }
        None => {
            let entry = entry_point(&functions, FreeFunctions::OnlySolution, call)?;
            (answer_function(&entry), entry.head)
        }
    };

    let mut program = text.to_owned();
    let own_main = functions.iter().find(|function| function.owner.is_none() && function.name == "main");
    if let Some(at) = own_main.and_then(|main| offset_in(text, main.name)) {
        program.insert_str(at, "own_");
    }
    let declares_class = tokens.windows(2).any(|pair| matches!(pair, ["struct" | "enum", CLASS]));
    program.push('\n');
    if !declares_class {
        program += &format!("struct {CLASS};\n");
    }
    for (name, module, definition) in NODES {
        if nodes::lacks(&tokens, name, &["struct"]) {
            program += definition;
        }
        if signature.contains(&name) {
            program += &format!("mod {module};\n");
        }
    }
    Ok(format!(
        "{program}mod gridiff_driver;\nfn main() {{\nuse gridiff_driver::Json as _;\n\
         gridiff_driver::Judge::connect().answer_all(|arguments, out| {{\n{answer}\n}});\n}}\n"
    ))
}

/// Statements that read the arguments, and the list that passes them. `keeps_first` leaves them usable after the call.
fn read_arguments(function: &Callable, keeps_first: bool) -> (String, String) {
    let mut statements = String::new();
    let mut passed = Vec::new();
    for (index, parameter) in function.parameters.iter().enumerate() {
        let ParameterType { is_borrowed, name } = ParameterType::of(parameter);
        // So a `&str` is read as a `String`, and a slice as a `Vec`.
        statements += &format!("let mut argument{index}: <{name} as ToOwned>::Owned = arguments.read();\n");
        if is_borrowed {
            passed.push(format!("&mut argument{index}"));
        } else if keeps_first {
            passed.push(format!("argument{index}.clone()"));
        } else {
            passed.push(format!("argument{index}"));
        }
    }
    (statements, passed.join(", "))
}

fn answer_function(entry: &Callable) -> String {
    let returns_nothing = matches!(entry.tail, [] | ["-", ">", "(", ")"]);
    let (statements, passed) = read_arguments(entry, returns_nothing);
    let path = match entry.owner {
        Some(owner) => format!("{owner}::{}", entry.name),
        None => entry.name.into(),
    };
    if returns_nothing {
        format!("{statements}{path}({passed});\neprintln!({:?});\nargument0.write(out);", Call::IN_PLACE_MARK)
    } else {
        format!("{statements}{path}({passed}).write(out);")
    }
}

fn answer_class(design: &DesignClass, class: &str) -> String {
    let (statements, passed) =
        design.constructor.as_ref().map(|new| read_arguments(new, false)).unwrap_or_default();
    let mut arms = String::new();
    for (method, own) in &design.methods {
        let (statements, passed) = read_arguments(own, false);
        arms += &format!("{:?} => {{ {statements}object.{}({passed}).write(out) }}\n", method.name, own.name);
    }
    format!(
        "arguments.answer_calls(out, |arguments| {{ {statements}{class}::new({passed}) }},\n\
         |object, name, arguments, out| match name {{\n{arms}_ => gridiff_driver::fail(format!(\"{{name}} is no method\")) }});"
    )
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
