//! What the constraints say that decides a layout: which lengths are equal, and which arrays have rules for each row.

use crate::statement::grammar::{Fact, Property};
use crate::statement::math::{Expr, Term};

/// All expressions that the facts set equal to one for which `is_wanted` holds, directly or through others.
pub(super) fn equal_to(facts: &[Fact], is_wanted: impl Fn(&Expr) -> bool) -> Vec<&Expr> {
    let pairs = facts.iter().filter_map(Fact::as_chain).flat_map(|chain| chain.pairs());
    let equal: Vec<_> = pairs
        .filter(|pair| pair.1 == "=")
        .flat_map(|(left, _, right)| [(left, right), (right, left)])
        .collect();
    let mut found = Vec::new();
    while let Some(&(_, next)) = equal.iter().find(|(one, other)| {
        (is_wanted(one) || found.contains(one) && one.constant().is_none()) && !found.contains(other)
    }) {
        found.push(next);
    }
    found
}

/// Whether a table of this name has a rule that a grid cannot: one for each row, or a `!=` for its cells.
pub(super) fn needs_rows(facts: &[Fact], name: &str, has_strings: bool) -> bool {
    facts.iter().any(|fact| {
        let own = || fact.terms().into_iter().filter(|term| term.name == name);
        match fact {
            Fact::Has(Property::Distinct, _) if has_strings => own().any(|term| term.indices.len() < 2),
            Fact::Has(Property::Monotone | Property::Symmetric, _) => false,
            Fact::Has(..) | Fact::Count { .. } | Fact::Starts { .. } => own().any(Term::is_row),
            Fact::Chain(chain) => {
                let has_sum = chain.exprs().flat_map(Expr::parts).any(|part| {
                    matches!(part, Expr::Call("sum", terms) if terms[0].as_term().is_some_and(|term| term.name == name))
                });
                has_sum || chain.relations.contains(&"!=") && own().any(|term| term.indices.iter().all(|index| index.as_name().is_some()))
            }
            _ => false,
        }
    })
}
