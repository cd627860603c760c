//! The product of an array's values, as in `product(A) <= 10^18`.

use super::bound::Bound;
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::VarId;
use crate::input::random::Random;

pub(crate) fn declare(compiler: &mut Compiler, var: VarId, bound: Bound) -> Compiled<()> {
    compiler.require_whole_number(var)?;
    compiler.require(Product(bound), vec![var]);
    Ok(())
}

#[derive(Debug)]
struct Product(Bound);

impl Property for Product {
    fn breach(&self, view: &View) -> Option<Breach> {
        let product =
            view.values.iter().fold(1, |product: i128, &value| product.saturating_mul(value.into()));
        if self.0.allows(view, product) {
            return None;
        }
        Some(Breach::new(view.values.len().saturating_sub(1), "the product is beyond its limit"))
    }

    /// Lowers each value to what those before it leave, and to no less than 1.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut room = i64::try_from(self.0.value(view).saturating_abs()).unwrap_or(i64::MAX).max(1);
        let mut values = view.values.clone();
        for value in &mut values {
            *value = view.spans[0].clamp((*value).clamp(-room, room));
            room = (room / value.saturating_abs().max(1)).max(1);
        }
        Some(values)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Contents
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The product of {} is {}.", wording.names(), self.0.words(wording))]
    }

    fn cpp(&self) -> CppTest {
        CppTest { body: CPP, arguments: self.0.arguments(), complaint: "has a product beyond its limit" }
    }
}

const CPP: &str = "\
Wide product = 1;
for (const Numbers &value : tuples) product = multiply(product, value[0]);
return arguments[0] <= product && product <= arguments[1];";
