//! What the constraints say that decides a layout: which lengths are equal, and which arrays have rules for each row.

use gridiff_harness::input::property::{DISTINCT, MemberKind};

use crate::statement::grammar::{Chain, Claim, Fact};
use crate::statement::math::{Comparator, Expr, Function, MathTerm};

/// Whether `is_wanted` holds for any part of a comparison.
pub(super) fn is_compared(facts: &[Fact], is_wanted: impl Fn(&Expr) -> bool) -> bool {
    facts.iter().filter_map(Fact::as_chain).flat_map(Chain::exprs).flat_map(Expr::parts).any(is_wanted)
}

/// All expressions that the facts set equal to one for which `is_wanted` holds, directly or through others.
pub(super) fn equal_to(facts: &[Fact], is_wanted: impl Fn(&Expr) -> bool) -> Vec<&Expr> {
    let mut equations = Vec::new();
    for (left, relation, right) in facts.iter().filter_map(Fact::as_chain).flat_map(Chain::pairs) {
        if relation == Comparator::Equal {
            equations.push((left, right));
            equations.push((right, left));
        }
    }
    let mut found = Vec::new();
    loop {
        // Two things that equal the same number need not be the same.
        let is_reached = |expr| is_wanted(expr) || found.contains(&expr) && expr.constant().is_none();
        match equations.iter().find(|(one, other)| is_reached(one) && !found.contains(other)) {
            Some(&(_, next)) => found.push(next),
            None => return found,
        }
    }
}

/// Whether a table of this name has a rule that a grid cannot: one for each row, or a `!=` for its cells.
pub(super) fn needs_rows(facts: &[Fact], name: &str, has_strings: bool) -> bool {
    facts.iter().any(|fact| is_about_rows(fact, name, has_strings))
}

fn is_about_rows(fact: &Fact, name: &str, has_strings: bool) -> bool {
    let mut own = fact.terms().into_iter().filter(|term| term.name == name);
    match fact {
        // Distinct strings are distinct rows, unless the term names a character.
        Fact::Has(claim, _) if claim.is(DISTINCT) && has_strings => own.any(|term| term.indices.len() < 2),
        Fact::Has(Claim::Property(property), _) if property.member_kind == MemberKind::Grid => false,
        Fact::Has(..) | Fact::Count { .. } | Fact::Starts { .. } => own.any(MathTerm::is_row),
        Fact::Chain(chain) => {
            let is_any_cell = |term: &MathTerm| term.indices.iter().all(|index| index.as_name().is_some());
            let has_sum = chain.exprs().flat_map(Expr::parts).any(|part| is_sum_of(part, name));
            has_sum || chain.relations.contains(&Comparator::Different) && own.any(is_any_cell)
        }
        _ => false,
    }
}

fn is_sum_of(expr: &Expr, name: &str) -> bool {
    let Expr::Call(Function::Sum, summands) = expr else { return false };
    summands[0].as_term().is_some_and(|term| term.name == name)
}
