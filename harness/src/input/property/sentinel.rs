//! No record starts with the line that ends its list.

use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::expr::Expr;
use crate::input::random::Random;

/// The values of that line.
#[derive(Debug)]
pub(crate) struct Sentinel(pub(crate) Vec<i64>);

impl Property for Sentinel {
    fn breach(&self, view: &View) -> Option<Breach> {
        let at = view.tuples().position(|tuple| tuple == self.0)?;
        Some(Breach::new(at, "this line would end the input"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let other = view.candidates().find(|tuple| *tuple != self.0)?;
        let mut repaired = Vec::new();
        for tuple in view.tuples() {
            repaired.extend(if tuple == self.0 { &other } else { tuple });
        }
        Some(repaired)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Contents
    }

    /// The description of the lines says it.
    fn sentences(&self, _: &dyn Wording) -> Vec<String> {
        vec![]
    }

    fn cpp(&self) -> CppTest {
        CppTest {
            body: "return !std::count(tuples.begin(), tuples.end(), Numbers(arguments.begin(), arguments.end()));",
            arguments: self.0.iter().map(|&value| Expr::Number(value.into())).collect(),
            complaint: "would end the input",
        }
    }
}
