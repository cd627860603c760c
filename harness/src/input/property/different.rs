//! How many different values an array has, as in `different(A) >= 2`.

use std::collections::HashSet;

use super::bound::Bound;
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::VarId;
use crate::input::random::Random;

pub(crate) fn declare(compiler: &mut Compiler, var: VarId, bound: Bound) -> Compiled<()> {
    if let Bound::AtLeast(least) = &bound {
        compiler.imply(least.clone(), compiler.size_of(compiler.array_of(var)?))?;
    }
    compiler.require(Different(bound), vec![var]);
    Ok(())
}

#[derive(Debug)]
struct Different(Bound);

impl Property for Different {
    fn breach(&self, view: &View) -> Option<Breach> {
        let count = view.values.iter().collect::<HashSet<_>>().len();
        if self.0.allows(view, count as i128) {
            return None;
        }
        Some(Breach::new(view.values.len().saturating_sub(1), format!("there are {count} different values")))
    }

    /// Gives the first repeats values of their own, or makes the last new values repeats.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let wanted = usize::try_from(self.0.value(view)).ok()?;
        let used: HashSet<_> = view.values.iter().copied().collect();
        let unused = view.candidates().map(|tuple| tuple[0]).filter(|value| !used.contains(value));
        let mut lacking = unused.take(wanted.saturating_sub(used.len()));
        let mut seen = HashSet::new();
        let mut values = view.values.clone();
        for at in 0..values.len() {
            if seen.contains(&values[at]) {
                values[at] = lacking.next().unwrap_or(values[at]);
            } else if seen.len() < wanted {
                seen.insert(values[at]);
            } else {
                values[at] = values[at / 2];
            }
        }
        Some(values)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Repeats
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("{} has {} different values.", wording.names(), self.0.words(wording))]
    }

    fn cpp(&self) -> CppTest {
        CppTest {
            body: CPP,
            arguments: self.0.arguments(),
            complaint: "has too few or too many different values",
        }
    }
}

const CPP: &str = "\
const Wide count = std::set<Numbers>(tuples.begin(), tuples.end()).size();
return arguments[0] <= count && count <= arguments[1];";
