//! The values that one sentence puts on a line, as in "two integers n and m" or "n distinct integers a_1, …, a_n".

use crate::statement::math::{Expr, MathTerm, Token};

/// Values of one sort that stand side by side.
#[derive(Clone)]
pub(super) struct LineItem {
    /// As the sentence writes them.
    pub(super) terms: Vec<MathTerm>,
    /// The length, if it is one array.
    pub(super) length: Option<Expr>,
    pub(super) is_text: bool,
    /// Whether the statement has no name for it, so that its term is ours.
    pub(super) is_unnamed: bool,
    /// Its adjectives and its noun.
    pub(super) attributes: Vec<Token>,
    /// What follows its names, up to a dash or the next item.
    pub(super) trailing: Vec<Token>,
}

impl LineItem {
    /// One that has no noun.
    pub(super) fn bare(terms: Vec<MathTerm>, length: Option<Expr>) -> Self {
        Self { terms, length, is_text: false, is_unnamed: false, attributes: vec![], trailing: vec![] }
    }

    /// Whether its length is that of this term. In "the integers k and a_1, …, a_k" it is only the last one's.
    pub(super) fn is_array(&self, term: &MathTerm) -> bool {
        self.length.is_some() && (is_run(term) || !self.terms.iter().any(is_run))
    }
}

/// A number `w` and an array `w_i` are two values.
pub(super) fn declaration(term: &MathTerm) -> String {
    if term.indices.iter().any(is_running) { format!("{}_", term.name) } else { term.flattened() }
}

/// Whether it stands for a run such as `a_1, …, a_n`.
pub(super) fn is_run(term: &MathTerm) -> bool {
    term.indices.iter().any(|index| matches!(index, Expr::From(_)))
}

/// Whether the index stands for any element.
pub(super) fn is_running(index: &Expr) -> bool {
    matches!(index, Expr::From(_)) || index.terms().any(|term| ["i", "j"].contains(&&*term.name))
}
