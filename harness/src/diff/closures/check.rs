//! Holding a schema's closures to one input.

use super::solve::Given;
use super::state::Closures;
use super::{hunt, output};
use crate::check::catch_panic;
use crate::diff::comparison::{Checking, Comparison, HuntPlan, Hunted, nothing_to_test};
use crate::diff::inputs::Inputs;
use crate::diff::report;
use crate::history::{Judgement, Watch};

impl Closures<'_> {
    fn expected(&self, bytes: &[u8], given: &Given, checking: &Checking) -> Result<String, Judgement> {
        checking.ask_oracle(bytes, || {
            self.assume(given)?;
            self.ask_reference(given)
        })
    }

    fn try_all(&self, bytes: &[u8], checking: &Checking) -> Result<(), Judgement> {
        if self.solvers.is_empty() {
            return Err(nothing_to_test());
        }
        let input = self.inputs.read(bytes).map_err(Judgement::Excluded)?;
        if checking.max_size < usize::MAX {
            checking.admit(input.elements())?;
        }
        let given = Given::new(&self.inputs.puzzle.schema, &input);
        let expected = self.expected(bytes, &given, checking)?;
        for (index, (name, solve)) in self.solvers.iter().enumerate() {
            checking.try_solver(index, name, bytes, &|| {
                let got = self.call(name, solve, &given)?;
                if self.agree(&expected, &got) {
                    return Ok(None);
                }
                match catch_panic(|| self.accepts(given.text(), &expected, &got)) {
                    Ok(true) => return Ok(None),
                    Ok(false) => {}
                    Err(panic) => {
                        return Err(Judgement::Misused(format!("the checker failed: {}", panic.detail)));
                    }
                }
                let [expected, got] = output::contrasted(&expected, &got);
                Ok(Some(report::wrong(name, "is wrong", expected, got)))
            })?;
        }
        Ok(())
    }
}

impl Comparison for Closures<'_> {
    fn inputs(&self) -> &dyn Inputs {
        &self.inputs
    }

    fn names(&self) -> Vec<String> {
        self.solvers.iter().map(|(name, _)| name.clone()).collect()
    }

    fn has_reference(&self) -> bool {
        true
    }

    fn check(&self, bytes: &[u8], checking: &Checking) -> Judgement {
        self.try_all(bytes, checking).err().unwrap_or(Judgement::Passed)
    }

    fn answer(&self, bytes: &[u8]) -> Result<String, Judgement> {
        let input = self.inputs.read(bytes).map_err(Judgement::Excluded)?;
        let given = Given::new(&self.inputs.puzzle.schema, &input);
        Ok(output::text(&self.expected(bytes, &given, &Checking::under(&Watch::OFF))?).into())
    }

    fn is_same_answer(&self, stored: &str, now: &str) -> bool {
        self.agree(stored, now)
    }

    fn hunt(&self, plan: &HuntPlan) -> Option<Hunted> {
        // A user's generator may make what the hunt's own inputs seldom obey.
        self.inputs.generator.is_none().then(|| hunt::hunt_each(self, plan))
    }

    fn remark(&self, bytes: &[u8], solver: usize, watch: &Watch) -> String {
        hunt::diagnose(self, bytes, solver, watch)
    }
}
