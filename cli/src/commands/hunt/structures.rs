//! Pictures of what JSON hides: trees, linked lists, and the calls of a class beside their results.

use std::fmt::{self, Write};

use gridiff_harness::check::Fault;
use gridiff_harness::input::{Callee, Nodes};
use serde_json::Value as Json;

use crate::blame::excerpt;

/// A larger one would scroll the verdict off the screen.
const MOST_ITEMS: usize = 40;

/// Nothing for plain arguments, or for several tests in one input.
pub(super) fn draw(out: &mut String, callee: &Callee, fault: &Fault) -> fmt::Result {
    let values: Result<Vec<Json>, _> = fault.case.text.lines().map(serde_json::from_str).collect();
    let values = values.unwrap_or_default();
    if values.len() != callee.lines() {
        return Ok(());
    }
    let mut arguments = &values[..];
    if callee.class.is_some() {
        draw_calls(out, items(&values[0]), items(&values[1]), fault)?;
        arguments = items(&values[1][0]);
    }
    for (argument, value) in callee.arguments.iter().zip(arguments) {
        let Some(nodes) = argument.nodes else { continue };
        let structures = if argument.is_repeated { items(value) } else { std::slice::from_ref(value) };
        if structures.iter().map(|structure| items(structure).len()).sum::<usize>() > MOST_ITEMS {
            continue;
        }
        writeln!(out, "\n  {}", argument.name)?;
        for structure in structures {
            match (items(structure), nodes) {
                ([], _) => writeln!(out, "    (no node)")?,
                (values, Nodes::LinkedList) => writeln!(out, "    {}", joined(values, " → "))?,
                (places, Nodes::Tree) => draw_tree(out, places, 0, "    ", "    ")?,
            }
        }
    }
    Ok(())
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn joined(values: &[Json], separator: &str) -> String {
    values.iter().map(Json::to_string).collect::<Vec<_>>().join(separator)
}

/// The node at that place after `branch`, and its children below it after `margin`.
fn draw_tree(out: &mut String, places: &[Json], place: usize, branch: &str, margin: &str) -> fmt::Result {
    writeln!(out, "{branch}{}", places[place])?;
    // Each earlier node has two places, after the root's.
    let left = 1 + 2 * places[..place].iter().filter(|earlier| !earlier.is_null()).count();
    let has_node = |place: usize| places.get(place).is_some_and(|value| !value.is_null());
    let right = left + 1;
    if has_node(left) {
        let (fork, trunk) = if has_node(right) { ('├', '│') } else { ('└', ' ') };
        draw_tree(
            out,
            places,
            left,
            &format!("{margin}{fork}─left── "),
            &format!("{margin}{trunk}        "),
        )?;
    }
    if has_node(right) {
        draw_tree(out, places, right, &format!("{margin}└─right─ "), &format!("{margin}         "))?;
    }
    Ok(())
}

fn draw_calls(out: &mut String, names: &[Json], arguments: &[Json], fault: &Fault) -> fmt::Result {
    if names.len() > MOST_ITEMS {
        return Ok(());
    }
    let [expected, got] = [fault.expected.as_deref().unwrap_or_default(), &fault.failure.printed]
        .map(|output| serde_json::from_str::<Json>(output).unwrap_or_default());
    writeln!(out)?;
    for (index, (name, arguments)) in names.iter().zip(arguments).enumerate() {
        let mut line = format!("  {}({})", name.as_str().unwrap_or_default(), joined(items(arguments), ", "));
        match (expected.get(index), got.get(index)) {
            (Some(expected), Some(got)) if expected != got => write!(line, " → {got}, expected {expected}")?,
            (_, Some(got)) if !got.is_null() => write!(line, " → {got}")?,
            _ => {}
        }
        writeln!(out, "{}", excerpt(&line, 1))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_shows_on_which_side_each_child_hangs() {
        let places: Json = serde_json::from_str("[1,2,3,null,4,5]").unwrap();
        let mut out = String::new();
        draw_tree(&mut out, items(&places), 0, "", "").unwrap();
        assert_eq!(out, "1\n├─left── 2\n│        └─right─ 4\n└─right─ 3\n         └─left── 5\n");
    }
}
