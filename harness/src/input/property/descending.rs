//! No tuple is above the one before it.

use super::definition::{Definition, MemberKind, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::sorted::Sorted;
use super::view::{Breach, View};
use crate::input::random::Random;

pub const DESCENDING: Definition = Definition {
    name: "descending",
    member_kind: MemberKind::Tuples,
    values: Values::None,
    declare: |compiler, usage| {
        compiler.require(Descending, usage.members);
        Ok(())
    },
};

#[derive(Debug)]
struct Descending;

impl Property for Descending {
    fn breach(&self, view: &View) -> Option<Breach> {
        let before = view.tuples().zip(view.tuples().skip(1)).position(|(before, tuple)| tuple > before)?;
        Some(Breach::new(before + 1, "this is above the one before it"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let sorted = Sorted.repair(view, None)?;
        Some(sorted.rchunks(view.spans.len()).flatten().copied().collect())
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("No value of ({}) is above the one before it.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = "return std::is_sorted(tuples.rbegin(), tuples.rend());";
        CppTest { body, arguments: vec![], complaint: "does not descend" }
    }
}
