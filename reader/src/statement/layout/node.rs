//! The parts of an input format, in the statement's own names.

use crate::statement::math::{Expr, MathTerm};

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

    pub(super) fn terms(&self) -> Vec<&MathTerm> {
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
