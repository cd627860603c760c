//! LeetCode's nodes: which of them a source needs, and which arguments it takes as such.

use gridiff_harness::input::{Argument, Callee, Nodes};

use crate::language::common::outline::Callable;
use crate::language::common::tokens::Tokens;

pub(super) const LIST_NODE: &str = "ListNode";
pub(super) const TREE_NODE: &str = "TreeNode";

/// Whether the source uses the type without defining it after one of these keywords.
pub(super) fn lacks(tokens: Tokens, name: &str, keywords: &[&str]) -> bool {
    let defines =
        |three: &[&str]| keywords.contains(&three[0]) && three[1] == name && !"*&;>),".contains(three[2]);
    tokens.contains(&name) && !tokens.windows(3).any(defines)
}

pub(super) fn names_a_node(declared: &str) -> bool {
    declared.contains(LIST_NODE) || declared.contains(TREE_NODE)
}

/// The type of the parameter at this position, in its annotation or in the function's comment.
fn declared_type(function: &Callable, position: usize) -> String {
    let Some(parameter) = function.parameters.get(position) else { return String::new() };
    let is_about_it = |line: &&str| {
        let words: Vec<_> = line.split([' ', ':', '}']).collect();
        words.contains(&parameter.name) && (words.contains(&"type") || words.contains(&"@param"))
    };
    parameter.tokens.concat() + function.type_comment.lines().find(is_about_it).unwrap_or_default()
}

fn form(argument: &Argument, declared: &str) -> &'static str {
    let (nodes, is_repeated) = match argument.nodes {
        Some(nodes) => (nodes, argument.is_repeated),
        None if !names_a_node(declared) => return "plain",
        None => {
            let nodes = if declared.contains(TREE_NODE) { Nodes::Tree } else { Nodes::LinkedList };
            (nodes, ["List[", "list[", "[]", "Array<"].iter().any(|list| declared.contains(list)))
        }
    };
    match (nodes, is_repeated) {
        (Nodes::LinkedList, false) => "list",
        (Nodes::LinkedList, true) => "lists",
        (Nodes::Tree, false) => "tree",
        (Nodes::Tree, true) => "trees",
    }
}

/// How a driver for a language without static types is to pass each argument to this function or constructor.
pub(super) fn forms(callee: &Callee, function: Option<&Callable>) -> Vec<&'static str> {
    let declared = |position| function.map(|function| declared_type(function, position)).unwrap_or_default();
    callee
        .arguments
        .iter()
        .enumerate()
        .map(|(position, argument)| form(argument, &declared(position)))
        .collect()
}

/// Whether a result of none is an empty structure. `declared` is the result's type, if the source has one.
pub(super) fn returns_nodes(declared: Option<&str>, forms: &[&str]) -> bool {
    match declared {
        Some(declared) => names_a_node(declared),
        None => forms.iter().any(|&form| form != "plain"),
    }
}
