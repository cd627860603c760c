//! The parts of an input format, in the statement's own names.

use crate::statement::math::{Expr, MathTerm, Scope};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Value(MathTerm),
    Text(String),
    Dots,
    Line(Vec<Node>),
    /// Lines that are told apart by their first word.
    Kinds(Vec<Node>),
    /// Within a line it repeats words, and elsewhere lines.
    Repeat {
        count: Expr,
        body: Vec<Node>,
    },
}

impl Node {
    pub(super) fn children(&self) -> &[Self] {
        match self {
            Self::Line(nodes) | Self::Kinds(nodes) | Self::Repeat { body: nodes, .. } => nodes,
            Self::Value(_) | Self::Text(_) | Self::Dots => &[],
        }
    }

    /// The word with which it starts, if it is a kind of line.
    pub(crate) fn first_word(&self) -> Option<&str> {
        if let Some(Self::Text(first)) = self.children().first() { Some(first) } else { None }
    }

    /// Gives each of its terms for which `is_meant` holds that scope, in counts too.
    pub(crate) fn set_scope(&mut self, scope: &Scope, is_meant: &dyn Fn(&MathTerm) -> bool) {
        if let Self::Repeat { count, .. } = self {
            *count = count.in_scope(scope);
        }
        match self {
            Self::Value(term) if is_meant(term) => term.scope = scope.clone(),
            Self::Line(inner) | Self::Kinds(inner) | Self::Repeat { body: inner, .. } => {
                for node in inner {
                    node.set_scope(scope, is_meant);
                }
            }
            Self::Value(_) | Self::Text(_) | Self::Dots => {}
        }
    }

    pub(crate) fn terms(&self) -> Vec<&MathTerm> {
        match self {
            Self::Value(term) => vec![term],
            _ => self.children().iter().flat_map(Self::terms).collect(),
        }
    }
}

/// Makes an axis, which starts at `first`, of the index that has this value. That is mostly at position `axis`.
pub(super) fn generalize(nodes: &mut [Node], axis: usize, value: &Expr, first: i128) {
    for node in nodes {
        match node {
            Node::Value(MathTerm { indices, .. }) => {
                if indices.get(axis) == Some(value) {
                    indices[axis] = Expr::From(first);
                } else if let Some(index) = indices.iter_mut().find(|index| *index == value) {
                    *index = Expr::From(first);
                }
            }
            Node::Line(inner) | Node::Kinds(inner) | Node::Repeat { body: inner, .. } => {
                generalize(inner, axis, value, first);
            }
            Node::Text(_) | Node::Dots => {}
        }
    }
}
