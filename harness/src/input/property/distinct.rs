//! No tuple comes twice.

use std::collections::HashSet;

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::random::Random;
use crate::input::variable::ROOT;

pub const DISTINCT: Definition =
    Definition { name: "distinct", member_kind: MemberKind::Tuples, values: Values::None, declare };

fn declare(compiler: &mut Compiler, Usage { members, .. }: Usage) -> Compiled<()> {
    let schema = compiler.schema();
    let first = &schema[members[0]];
    let array = schema.holder(members[0]);
    let is_string = first.has_characters && first.is_scalar() && schema[array].name == first.name;
    // Of repeated strings, it is the strings that are meant, and not the letters of each.
    if is_string && schema[array].parent != ROOT {
        compiler.require(Distinct, vec![array]);
        return Ok(());
    }
    let mut choices = 1_i128;
    for &member in &members {
        choices = choices.saturating_mul(schema[member].alphabet.span().len().into());
    }
    compiler.imply(compiler.size_of(array), Expr::Number(choices))?;
    compiler.require(Distinct, members);
    Ok(())
}

#[derive(Debug)]
pub(super) struct Distinct;

impl Property for Distinct {
    fn breach(&self, view: &View) -> Option<Breach> {
        let mut seen = HashSet::new();
        let at = view.tuples().position(|tuple| !seen.insert(tuple))?;
        Some(Breach::new(at, "this comes twice"))
    }

    /// Replaces each repeat by the simplest tuple that is unused.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let used: HashSet<_> = view.tuples().collect();
        let mut unused = view.candidates().filter(|tuple| !used.contains(&tuple[..]));
        let mut seen = HashSet::new();
        let mut repaired = Vec::new();
        for tuple in view.tuples() {
            if seen.insert(tuple) {
                repaired.extend(tuple);
            } else {
                repaired.extend(unused.next()?);
            }
        }
        Some(repaired)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Repeats
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("No value of ({}) comes twice.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: "return are_distinct(tuples);", arguments: vec![], complaint: "has a repeat" }
    }
}
