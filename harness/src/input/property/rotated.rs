//! An array is a sorted one, of which some first values have moved to the end.

use super::definition::{Definition, MemberKind, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::random::Random;

pub const ROTATED: Definition = Definition {
    name: "rotated",
    member_kind: MemberKind::Array,
    values: Values::None,
    declare: |compiler, usage| {
        compiler.require(Rotated, usage.members);
        Ok(())
    },
};

#[derive(Debug)]
struct Rotated;

impl Property for Rotated {
    fn breach(&self, View { values, .. }: &View) -> Option<Breach> {
        let fall = (1..values.len()).find(|&at| values[at] < values[at - 1])?;
        let is_misplaced = |&at: &usize| values[at] > values[0] || at > fall && values[at] < values[at - 1];
        Some(Breach::new((fall..values.len()).find(is_misplaced)?, "no rotation of the array is sorted"))
    }

    /// The least value stays where it is.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut values = view.values.clone();
        let start = (0..values.len()).min_by_key(|&at| values[at])?;
        values.sort_unstable();
        values.rotate_right(start);
        Some(values)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("Some rotation of {} is sorted.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: vec![], complaint: "is no rotation of a sorted array" }
    }
}

const CPP: &str = "\
size_t falls = 0;
for (size_t at = 0; at < tuples.size(); at++) falls += tuples[(at + 1) % tuples.size()] < tuples[at];
return falls <= 1;";
