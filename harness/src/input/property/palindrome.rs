//! An array or a word reads the same from either end.

use super::definition::{Definition, MemberKind, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::random::Random;

pub const PALINDROME: Definition = Definition {
    name: "palindrome",
    member_kind: MemberKind::Array,
    values: Values::None,
    declare: |compiler, usage| {
        compiler.require(Palindrome, usage.members);
        Ok(())
    },
};

#[derive(Debug)]
pub(super) struct Palindrome;

impl Property for Palindrome {
    fn breach(&self, view: &View) -> Option<Breach> {
        let at = (0..view.values.len()).find(|&index| view.values[index] != earlier_twin(view, index))?;
        Some(Breach::new(at, "this does not read the same from either end"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        Some((0..view.values.len()).map(|index| earlier_twin(view, index)).collect())
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("{} reads the same from either end.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = "return std::equal(tuples.begin(), tuples.end(), tuples.rbegin());";
        CppTest { body, arguments: vec![], complaint: "is no palindrome" }
    }
}

/// Of the value and the one as far from the other end, that which comes first.
fn earlier_twin(view: &View, index: usize) -> i64 {
    view.values[index.min(view.values.len() - 1 - index)]
}
