//! How often a value occurs in an array. A grid has its counts in its shape, so that its styles can keep to them.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::quota::{self, Quota};
use crate::input::random::Random;
use crate::input::variable::Count;

pub const ONCE: Definition =
    Definition { name: "once", member_kind: MemberKind::Array, values: Values::Listed, declare };

fn declare(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    for value in usage.values {
        compiler.limit_count(usage.members[0], value, Some(1.into()), Some(1.into()))?;
    }
    Ok(())
}

#[derive(Debug)]
pub(crate) struct Counts(pub(crate) Vec<Count>);

impl Counts {
    fn quotas(&self, view: &View) -> Vec<Quota> {
        self.0.iter().map(|count| count.quota(view.evaluate)).collect()
    }
}

impl Property for Counts {
    fn breach(&self, view: &View) -> Option<Breach> {
        if self.quotas(view).iter().all(|quota| quota.allows(quota.count_in(&view.values))) {
            return None;
        }
        Some(Breach::new(view.values.len().saturating_sub(1), "a value comes too often or too seldom"))
    }

    fn repair(&self, view: &mut View, mut random: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut values = view.values.clone();
        let start_at = |len| random.as_mut().map_or(0, |random| random.below(len));
        quota::meet(&self.quotas(view), view.spans[0], &mut values, |_| true, start_at)?;
        Some(values)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Contents
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        let mut sentences = Vec::new();
        for count in &self.0 {
            let least = wording.expression(&count.min);
            let how_often = if count.max == Count::unlimited(count.value).max {
                format!("at least ${least}$")
            } else if count.min == count.max {
                format!("exactly ${least}$")
            } else {
                format!("${least}$ to ${}$", wording.expression(&count.max))
            };
            sentences.push(format!(
                "{} has {how_often} of {}.",
                wording.names(),
                wording.symbol(count.value)
            ));
        }
        sentences
    }

    fn cpp(&self) -> CppTest {
        let mut arguments = Vec::new();
        for count in &self.0 {
            arguments.extend([Expr::Number(count.value.into()), count.min.clone(), count.max.clone()]);
        }
        CppTest { body: CPP, arguments, complaint: "has a value too often or too seldom" }
    }
}

const CPP: &str = "\
for (size_t first = 0; first < arguments.size(); first += 3) {
    const Wide value = arguments[first], least = arguments[first + 1], most = arguments[first + 2];
    const Wide count = std::count(tuples.begin(), tuples.end(), Numbers{Number(value)});
    if (count < least || count > most) return false;
}
return true;";
