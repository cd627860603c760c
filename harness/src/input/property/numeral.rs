//! A string of digits is a whole number of any length: only the number 0 starts with a 0.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::random::Random;

pub const NUMERAL: Definition =
    Definition { name: "numeral", member_kind: MemberKind::Array, values: Values::None, declare };

fn declare(compiler: &mut Compiler, Usage { members, .. }: Usage) -> Compiled<()> {
    let numeral =
        Numeral { zero: compiler.value_of(members[0], "0")?, one: compiler.value_of(members[0], "1")? };
    compiler.require(numeral, members);
    Ok(())
}

/// These digits, as values of the string.
#[derive(Debug)]
struct Numeral {
    zero: i64,
    one: i64,
}

impl Property for Numeral {
    fn breach(&self, view: &View) -> Option<Breach> {
        match view.values[..] {
            [first, _, ..] if first == self.zero => Some(Breach::new(0, "this number starts with a 0")),
            _ => None,
        }
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        Some([&[self.one], &view.values[1..]].concat())
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("{} has no leading zeros.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = "return tuples.size() < 2 || tuples[0][0] != arguments[0];";
        CppTest { body, arguments: vec![Expr::Number(self.zero.into())], complaint: "has a leading zero" }
    }
}
