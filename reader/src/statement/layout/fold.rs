//! Folds each run with an ellipsis, across or down, into a repetition.

use std::ops::Range;

use super::node::{Node, generalize};
use crate::statement::math::{Expr, Operator};

/// The most words or lines of one element, as in `K_1` and the line below it.
const LONGEST_PERIOD: usize = 4;

/// `None` if an ellipsis stands in no run.
pub(super) fn fold(mut nodes: Vec<Node>) -> Option<Vec<Node>> {
    nodes.dedup_by(|one, other| *one == Node::Dots && *other == Node::Dots);
    while let Some(dots) = nodes.iter().position(|node| *node == Node::Dots) {
        nodes.remove(dots);
        let run = (1..=LONGEST_PERIOD).find_map(|period| FoldedRun::at(&nodes, dots, period))?;
        run.replace_in(&mut nodes);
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
        let body = match Triangle::of(first, element(start + period)?, last, axis) {
            Some(triangle) => triangle.body(axis, from)?,
            None => first.generalized(axis, from)?,
        };
        Some(Self { range: start..last_start + period, count: last.index(axis)?.plus(1 - from), body })
    }

    /// An ellipsis may be left out before an element such as `A_N`, and a run that is written out needs none.
    fn needs_no_ellipsis(&self) -> bool {
        self.count.constant().is_none_or(|count| count > 2 && count == self.range.len() as i128)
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
    fn of(first: RunElement<'a>, second: RunElement, last: RunElement<'a>, axis: usize) -> Option<Self> {
        let top = first.width()?;
        let bottom = last.width()?;
        let turn = Expr::Repetition;
        let (size, _) = bottom.split_shift();
        let (rows, _) = last.index(axis)?.split_shift();
        if let Expr::Number(least) = top
            && size.is_some()
            && size == rows
        {
            return Some(Self { longest: last, width: turn.plus(least - 1) });
        }
        if top.constant().is_none() && (bottom.constant().is_some() || second.width() == Some(top.plus(-1))) {
            return Some(Self { longest: first, width: top.plus(1).apply(Operator::Subtract, turn) });
        }
        None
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
