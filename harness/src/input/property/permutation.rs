//! Each number of the span comes once. The span is as wide as the array is long, so the test is that of `distinct`.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::distinct::Distinct;
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::random::Random;
use crate::input::sorting::rising_order;

pub const PERMUTATION: Definition =
    Definition { name: "permutation", member_kind: MemberKind::Array, values: Values::None, declare };

fn declare(compiler: &mut Compiler, usage: Usage) -> Compiled<()> {
    let var = usage.members[0];
    let len = compiler.size_of(compiler.array_of(var)?);
    // Bounds of its own, as in P_2 to P_N, stay.
    let first = i128::from(compiler.first_number(var)?.max(compiler.schema()[var].alphabet.span().min));
    compiler.imply(Expr::Number(first), Expr::Value(var))?;
    compiler.imply(Expr::Value(var), len + (first - 1))?;
    compiler.require(Permutation, usage.members);
    Ok(())
}

#[derive(Debug)]
pub(crate) struct Permutation;

impl Property for Permutation {
    fn breach(&self, view: &View) -> Option<Breach> {
        Distinct.breach(view)
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        Some(ranks(&view.values, view.spans[0].min))
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Structure
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("{} is a permutation.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        Distinct.cpp()
    }
}

/// The values' ranks from `first` on, so that their order stays. This repairs a permutation, also one from
/// which elements were dropped. Of equal values the earlier gets the lower rank.
pub(crate) fn ranks(values: &[i64], first: i64) -> Vec<i64> {
    let mut ranks = vec![0; values.len()];
    for (index, rank) in rising_order(values).into_iter().zip(first..) {
        ranks[index] = rank;
    }
    ranks
}
