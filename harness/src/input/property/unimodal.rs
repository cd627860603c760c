//! An array rises strictly, and then falls strictly. Its peak is at neither end.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::random::Random;

pub const UNIMODAL: Definition =
    Definition { name: "unimodal", member_kind: MemberKind::Array, values: Values::None, declare };

fn declare(compiler: &mut Compiler, Usage { members, .. }: Usage) -> Compiled<()> {
    const SHORTEST: usize = 3;
    compiler.imply(SHORTEST.into(), compiler.size_of(compiler.array_of(members[0])?))?;
    compiler.require(Unimodal, members);
    Ok(())
}

#[derive(Debug)]
struct Unimodal;

impl Property for Unimodal {
    fn breach(&self, View { values, .. }: &View) -> Option<Breach> {
        let last = values.len().checked_sub(1)?;
        let at = match (1..=last).find(|&at| values[at] <= values[at - 1]) {
            None => last,
            Some(1) => 1,
            Some(fall) => (fall..=last).find(|&at| values[at] >= values[at - 1])?,
        };
        Some(Breach::new(at, "the array does not rise and then fall"))
    }

    /// The peak stays where the greatest value is.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut values = view.values.clone();
        let peak = (1..values.len().checked_sub(1)?).max_by_key(|&at| values[at])?;
        let most = view.spans[0].max;
        make_rising(&mut values[..=peak], most);
        let top = values[peak];
        // The fall is a rise from the other end. It may lift the peak, but not lower it.
        values[peak..].reverse();
        make_rising(&mut values[peak..], most);
        values[peak..].reverse();
        values[peak] = values[peak].max(top);
        Some(values)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("{} rises strictly, and then falls strictly.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: vec![], complaint: "does not rise and then fall" }
    }
}

/// Sorts the values, and parts equal ones: upward, and downward where they would pass `most`.
fn make_rising(values: &mut [i64], most: i64) {
    values.sort_unstable();
    for at in 1..values.len() {
        values[at] = values[at].max(values[at - 1].saturating_add(1));
    }
    let mut ceiling = most;
    for value in values.iter_mut().rev() {
        *value = ceiling.min(*value);
        ceiling = value.saturating_sub(1);
    }
}

const CPP: &str = "\
size_t peak = 0;
while (peak + 1 < tuples.size() && tuples[peak] < tuples[peak + 1]) peak++;
size_t end = peak;
while (end + 1 < tuples.size() && tuples[end] > tuples[end + 1]) end++;
return 0 < peak && peak < end && end + 1 == tuples.size();";
