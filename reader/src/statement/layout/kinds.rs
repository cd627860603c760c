//! Gives each kind of line its own values, where the statement limits them for one kind alone.

use super::node::Node;
use crate::statement::grammar::Fact;
use crate::statement::math::{Comparator, Expr, MathTerm, Scope};

/// No statement has more kinds of query.
const MOST_KINDS: i128 = 9;

/// Returns the name of the value that told the kinds apart, if a line such as `t x y` has become several.
pub(super) fn separate(nodes: &mut [Node], facts: &[Fact]) -> Option<String> {
    let scoped: Vec<_> =
        facts.iter().flat_map(Fact::terms).filter(|term| matches!(term.scope, Scope::Kind(_))).collect();
    let mut tag = None;
    for node in &mut *nodes {
        let Node::Repeat { body, .. } = node else { continue };
        if let [Node::Line(words)] = &body[..]
            && let [Node::Value(first), rest @ ..] = &words[..]
            && rest.iter().flat_map(Node::terms).any(|term| scoped.iter().any(|own| own.name == term.name))
            && let Some(firsts) = values_of(first, facts)
            && scoped.iter().all(|term| matches!(&term.scope, Scope::Kind(kind) if firsts.contains(kind)))
        {
            tag = Some(first.name.clone());
            let line = |first: String| Node::Line([&[Node::Text(first)], rest].concat());
            *body = vec![Node::Kinds(firsts.into_iter().map(line).collect())];
        }
        tag = separate(body, facts).or(tag);
    }
    keep_apart(nodes, &|term| scoped.iter().any(|own| own.name == term.name));
    tag
}

/// Makes each of these terms a value of its own on each kind of line that has it.
pub(super) fn keep_apart(nodes: &mut [Node], is_meant: &dyn Fn(&MathTerm) -> bool) {
    for node in nodes {
        match node {
            Node::Repeat { body, .. } => keep_apart(body, is_meant),
            Node::Kinds(lines) => {
                for line in lines {
                    line.set_scope(&Scope::Kind(line.first_word().unwrap_or_default().into()), is_meant);
                }
            }
            _ => {}
        }
    }
}

/// The few values that the facts allow the term.
fn values_of(term: &MathTerm, facts: &[Fact]) -> Option<Vec<String>> {
    let is_term = |expr: &Expr| expr.as_term().is_some_and(|own| own.name == term.name);
    facts.iter().find_map(|fact| match fact {
        Fact::OneOf(own, symbols) if own.name == term.name && symbols.len() > 1 => Some(symbols.clone()),
        Fact::Chain(chain)
            if chain.relations == [Comparator::AtMost; 2] && chain.sides[1].iter().any(is_term) =>
        {
            let least = chain.least().constant()?;
            let most = chain.most().constant()?;
            let is_few = (1..MOST_KINDS).contains(&most.checked_sub(least)?);
            if is_few { Some((least..=most).map(|kind| kind.to_string()).collect()) } else { None }
        }
        _ => None,
    })
}
