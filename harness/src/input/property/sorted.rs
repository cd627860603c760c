//! No tuple is below the one before it.

use super::definition::{Definition, MemberKind, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::random::Random;

pub const SORTED: Definition = Definition {
    name: "sorted",
    member_kind: MemberKind::Tuples,
    values: Values::None,
    declare: |compiler, usage| {
        compiler.require(Sorted, usage.members);
        Ok(())
    },
};

#[derive(Debug)]
pub(super) struct Sorted;

impl Property for Sorted {
    fn breach(&self, view: &View) -> Option<Breach> {
        let before = view.tuples().zip(view.tuples().skip(1)).position(|(before, tuple)| tuple < before)?;
        Some(Breach::new(before + 1, "this is below the one before it"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut sorted: Vec<_> = view.tuples().collect();
        sorted.sort_unstable();
        Some(sorted.concat())
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("No value of ({}) is below the one before it.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = "return std::is_sorted(tuples.begin(), tuples.end());";
        CppTest { body, arguments: vec![], complaint: "is not sorted" }
    }
}
