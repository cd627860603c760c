//! Folds each run with an ellipsis, across or down, into a repeat.
//!
//! `x_1 y_1 … x_N y_N` has elements of two words on both sides of its ellipsis, so its period is 2. They differ in
//! their first index, which is its axis, and it becomes `N` times `x y`.

use std::ops::Range;

use super::node::{Node, generalize};
use crate::statement::math::{Expr, Operator};

/// The most words or lines of one element, as in `K_1` and the line below it.
const LONGEST_PERIOD: usize = 4;

/// `x_1 x_2` are two values, and `x_1 x_2 x_3` is an array.
const LEAST_WRITTEN_OUT: i128 = 3;

/// `None` if an ellipsis stands in no run.
pub(super) fn fold(mut nodes: Vec<Node>) -> Option<Vec<Node>> {
    nodes.dedup_by(|one, other| *one == Node::Dots && *other == Node::Dots);
    while let Some(dots) = nodes.iter().position(|node| *node == Node::Dots) {
        nodes.remove(dots);
        let run = (1..=LONGEST_PERIOD).find_map(|period| FoldedRun::at(&nodes, dots, period));
        run.or_else(|| FoldedRun::of_like_lines(&nodes, dots))?.replace_in(&mut nodes);
    }
    for gap in (1..nodes.len()).rev() {
        if let Some(run) = FoldedRun::at(&nodes, gap, 1)
            && run.needs_no_ellipsis()
        {
            run.replace_in(&mut nodes);
        }
    }
    Some(nodes)
}

struct FoldedRun {
    /// The nodes that it stands for.
    range: Range<usize>,
    count: Expr,
    body: Vec<Node>,
}

impl FoldedRun {
    /// The run that has elements of this length on both sides of the gap.
    fn at(nodes: &[Node], gap: usize, period: usize) -> Option<Self> {
        let element = |start: usize| nodes.get(start..start + period).map(RunElement);
        let mut start = gap.checked_sub(period)?;
        let mut last_start = gap;
        let axis = element(start)?.axis_to(element(last_start)?)?;
        while start >= period && element(start - period)?.is_just_before(element(start)?, axis) {
            start -= period;
        }
        while let Some(next) = element(last_start + period)
            && element(last_start)?.is_just_before(next, axis)
        {
            last_start += period;
        }
        let first = element(start)?;
        let last = element(last_start)?;
        let &Expr::Number(from) = first.index(axis)? else { return None };
        let second = element(start + period)?;
        let triangle =
            Triangle::growing(first, last, axis).or_else(|| Triangle::shrinking(first, second, last));
        let body = match triangle {
            Some(triangle) => triangle.body(axis, from)?,
            None => first.generalized(axis, from)?,
        };
        // `A_0 … A_{N-1}` has `N` elements.
        let count = last.index(axis)?.plus(1 - from);
        Some(Self { range: start..last_start + period, count, body })
    }

    /// Lines without indices, as in `A B`, `⋮`, `A B`. The last single value above them counts them.
    fn of_like_lines(nodes: &[Node], gap: usize) -> Option<Self> {
        let start = gap.checked_sub(1)?;
        let Some([first @ Node::Line(words), last]) = nodes.get(start..=gap) else { return None };
        let count = nodes[..start].iter().flat_map(Node::terms).rfind(|term| term.indices.is_empty())?;
        let mut words = words.clone();
        for word in &mut words {
            let Node::Value(term) = word else { return None };
            term.indices.push(Expr::From(1));
        }
        let run =
            Self { range: start..gap + 1, count: Expr::Term(count.clone()), body: vec![Node::Line(words)] };
        if first == last { Some(run) } else { None }
    }

    /// An ellipsis may be left out before an element such as `A_N`, and a run that is written out needs none.
    fn needs_no_ellipsis(&self) -> bool {
        let Some(count) = self.count.constant() else { return true };
        let is_written_out = count == self.range.len() as i128;
        is_written_out && count >= LEAST_WRITTEN_OUT
    }

    fn replace_in(self, nodes: &mut Vec<Node>) {
        nodes.splice(self.range, [Node::Repeat { count: self.count, body: self.body }]);
    }
}

/// One element of a run: a few words, or a few lines.
#[derive(Clone, Copy)]
struct RunElement<'a>(&'a [Node]);

impl<'a> RunElement<'a> {
    fn names(self) -> Vec<&'a str> {
        let mut names: Vec<_> = self.0.iter().flat_map(Node::terms).map(|term| &*term.name).collect();
        names.dedup();
        names
    }

    /// That of its first term.
    fn index(self, axis: usize) -> Option<&'a Expr> {
        self.0.iter().flat_map(Node::terms).next()?.indices.get(axis)
    }

    /// The position of the index in which it differs from a later element of the same run.
    fn axis_to(self, later: Self) -> Option<usize> {
        if self.names() != later.names() {
            return None;
        }
        let mut axis = 0;
        while self.index(axis)? == later.index(axis)? {
            axis += 1;
        }
        Some(axis)
    }

    fn is_just_before(self, next: Self, axis: usize) -> bool {
        let (Some(own), Some(later)) = (self.index(axis), next.index(axis)) else { return false };
        self.axis_to(next) == Some(axis) && later.follows(own)
    }

    /// The length of the array that is its only line.
    fn width(self) -> Option<Expr> {
        let [Node::Line(words)] = self.0 else { return None };
        match &words[..] {
            [Node::Repeat { count, .. }] => Some(count.clone()),
            _ if self.names().len() == 1 => Some(Expr::Number(words.len() as i128)),
            _ => None,
        }
    }

    /// What stands for it and all other elements of a run that starts with the index `from`.
    fn generalized(self, axis: usize, from: i128) -> Option<Vec<Node>> {
        let mut body = self.0.to_vec();
        generalize(&mut body, axis, self.index(axis)?, from);
        Some(body)
    }
}

/// Rows that grow or shrink by one.
struct Triangle<'a> {
    /// The row that shows an array.
    longest: RunElement<'a>,
    /// The length of each row.
    width: Expr,
}

impl<'a> Triangle<'a> {
    /// From a row of a few words to one that is about as long as there are rows: `A_{1,1}` to `A_{N,1} … A_{N,N}`.
    fn growing(first: RunElement, last: RunElement<'a>, axis: usize) -> Option<Self> {
        let Expr::Number(top) = first.width()? else { return None };
        let bottom = last.width()?;
        let (size, _) = bottom.split_shift();
        let (rows, _) = last.index(axis)?.split_shift();
        if size? != rows? {
            return None;
        }
        Some(Self { longest: last, width: Expr::Repetition.plus(top - 1) })
    }

    /// From an array to a row of a few words, or to a second row that is one shorter: `A_{1,2} … A_{1,N}` to
    /// `A_{N-1,N}`.
    fn shrinking(first: RunElement<'a>, second: RunElement, last: RunElement) -> Option<Self> {
        let top = first.width()?;
        let bottom = last.width()?;
        let shrinks = bottom.constant().is_some() || second.width() == Some(top.plus(-1));
        if top.constant().is_some() || !shrinks {
            return None;
        }
        Some(Self { longest: first, width: top.plus(1).apply(Operator::Subtract, Expr::Repetition) })
    }

    fn body(self, axis: usize, from: i128) -> Option<Vec<Node>> {
        let mut body = self.longest.generalized(axis, from)?;
        if let [Node::Line(words)] = &mut body[..]
            && let [Node::Repeat { count, .. }] = &mut words[..]
        {
            *count = self.width;
        }
        Some(body)
    }
}
