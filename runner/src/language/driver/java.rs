//! A Java method as a program.

use super::nodes;
use crate::language::common::build::Call;
use crate::language::common::design_class::DesignClass;
use crate::language::common::entry_point::{CLASS, FreeFunctions, entry_point};
use crate::language::common::outline::{Callable, declarations, functions};
use crate::language::common::text_file::TextFile;
use crate::language::common::tokens::{Syntax, offset_in};

/// The files of the library that the source is compiled against and run with.
pub(crate) const LIBRARY: &[TextFile] = &[
    TextFile { name: "GridiffDriver.java", text: include_str!("../../../shims/drivers/GridiffDriver.java") },
    TextFile { name: "Pair.java", text: include_str!("../../../shims/drivers/Pair.java") },
];

/// Whole packages only, so that the user's own `Pair` wins.
const IMPORTS: &str = "import java.math.*; import java.util.*; import java.util.concurrent.*; \
                       import java.util.concurrent.atomic.*; import java.util.function.*; \
                       import java.util.regex.*; import java.util.stream.*; import javafx.util.*; ";

const NODES: [(&str, &str); 2] = [
    (
        nodes::LIST_NODE,
        "\nclass ListNode { int val; ListNode next; ListNode() {} ListNode(int val) { this.val = val; } \
         ListNode(int val, ListNode next) { this.val = val; this.next = next; } }",
    ),
    (
        nodes::TREE_NODE,
        "\nclass TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int val) { this.val = val; } \
         TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; } }",
    ),
];

pub(crate) struct DrivenClass {
    /// The source with the judges' imports.
    pub(crate) text: String,
    /// The class to launch, and its arguments.
    pub(crate) main: Vec<String>,
}

pub(crate) fn program(text: &str, call: &Call) -> anyhow::Result<DrivenClass> {
    let tokens = Syntax::BRACES.tokens(text);
    let methods = functions(&tokens, &["class"], |declaration| {
        let is_public = declaration.head.contains(&"public");
        Some(Callable { is_public, ..declaration.function_after_type()? })
    });
    let arity = call.callee.arguments.len();
    let mut callees = Vec::new();
    let mut class = CLASS.to_string();
    if let Some(design) = &call.callee.class {
        class.clone_from(&design.name);
        callees.extend(["new".into(), arity.to_string()]);
        for (method, _) in DesignClass::find(&methods, design, arity)?.methods {
            callees.extend([method.name.clone(), method.arity.to_string()]);
        }
    } else {
        callees.extend([
            entry_point(&methods, FreeFunctions::OnlySolution, call)?.name.into(),
            arity.to_string(),
        ]);
    }
    let mut imports_at = 0;
    if let Some(first) = declarations(&tokens, None).first()
        && let ["package", package @ ..] = first.head
    {
        class = format!("{}.{class}", package.concat());
        let after_semicolon = tokens.get(first.head.len() + 1);
        imports_at = after_semicolon.and_then(|token| offset_in(text, token)).unwrap_or(text.len());
    }
    let (before, after) = text.split_at(imports_at);
    let mut text = [before, IMPORTS, after].concat();
    for (name, definition) in NODES {
        if nodes::lacks(&tokens, name, &["class"]) {
            text += definition;
        }
    }
    Ok(DrivenClass { text, main: [vec!["GridiffDriver".into(), class], callees].concat() })
}
