//! What constraints and examples together say of an argument's shape: string or character, grid or list of tuples.

use super::argument::Argument;
use super::lookup::is_near_name;
use super::sizes::equal_to;
use super::variable::Form;
use crate::statement::grammar::{Chain, Fact};
use crate::statement::math::{Expr, Term};
use crate::statement::patterns::regex;

/// A longer row of a fixed length is a grid's.
const MOST_MEMBERS: i64 = 6;

pub(super) struct Shapes<'a> {
    arguments: &'a [Argument<'a>],
    pub(super) facts: Vec<Fact>,
}

fn length_of(argument: &Argument, depth: usize) -> Expr {
    Expr::Length(Term { name: argument.name.into(), indices: vec![Expr::name("i"); depth] })
}

impl<'a> Shapes<'a> {
    pub(super) fn new(arguments: &'a [Argument<'a>], facts: &[Fact], task: &str) -> Self {
        let mut shapes = Self { arguments, facts: facts.to_vec() };
        shapes.add_sizes_of_task(task);
        shapes
    }

    pub(super) fn is_length(&self, expr: &Expr, argument: &Argument, depth: usize) -> bool {
        matches!(expr, Expr::Length(term) if self.names(term, argument, depth))
    }

    /// Whether the term names the argument's lists or strings at that depth.
    fn names(&self, term: &Term, argument: &Argument, depth: usize) -> bool {
        let is_unknown = self.arguments.iter().all(|any| any.name != term.name);
        term.indices.len() == depth
            && (term.name == argument.name || is_unknown && is_near_name(&term.name, argument.name))
    }

    fn has_length_fact(&self, argument: &Argument, depth: usize) -> bool {
        let mut parts = self
            .facts
            .iter()
            .filter_map(Fact::as_chain)
            .flat_map(|chain| chain.exprs().flat_map(Expr::parts));
        parts.any(|part| self.is_length(part, argument, depth))
    }

    pub(super) fn equal_lengths(&self, argument: &Argument, depth: usize) -> Vec<&Expr> {
        equal_to(&self.facts, |expr| self.is_length(expr, argument, depth))
    }

    /// Reads "an `m x n` grid" and "an array of length `n`" for the arguments whose lengths have no constraint.
    fn add_sizes_of_task(&mut self, task: &str) {
        let task = task.replace(['`', '$'], "");
        let sides = regex!(r"\b([a-zA-Z]|rows) ?[x×*] ?([a-zA-Z]|cols)\b").captures(&task);
        let length = regex!(
            r"\b(?:of (?:the same |equal )?(?:length|size)|array of|list of) ([a-zA-Z])\b[^ ]?( [^ax]|$|\n)"
        )
        .captures(&task);
        let pair = regex!(r"\bof (?:lengths|sizes) ([a-z]) and ([a-z])\b").captures(&task);
        for (position, argument) in self.arguments.iter().enumerate() {
            let sizes = match (self.axes(argument), &sides, &length) {
                (1, ..) if let Some(pair) = pair.as_ref().filter(|_| position < 2) => {
                    vec![&pair[1 + position]]
                }
                (2, Some(sides), _) if argument.is_even_at(1) => vec![&sides[1], &sides[2]],
                (1.., _, Some(length)) => vec![&length[1]],
                _ => vec![],
            };
            if !sizes.is_empty() && (0..sizes.len()).all(|depth| !self.has_length_fact(argument, depth)) {
                let equal =
                    |(depth, size)| Fact::Chain(Chain::of(length_of(argument, depth), "=", Expr::name(size)));
                self.facts.extend(sizes.into_iter().enumerate().map(equal));
            }
        }
    }

    /// Whether its strings are more than characters.
    pub(super) fn has_strings(&self, argument: &Argument) -> bool {
        argument.form == Form::Characters
            && (argument.constant_length(argument.depth) != Some(1)
                || self.has_length_fact(argument, argument.depth))
    }

    pub(super) fn axes(&self, argument: &Argument) -> usize {
        argument.depth + usize::from(self.has_strings(argument))
    }

    /// Whether all rows have one length. Numbers that are so in each example are taken to be so always.
    pub(super) fn is_even(&self, argument: &Argument, depth: usize) -> bool {
        let is_stated = !self.equal_lengths(argument, depth).is_empty();
        let is_text = self.has_strings(argument) && depth == argument.depth;
        argument.is_even_at(depth)
            && (is_stated || !is_text || regex!("grid|board|matrix|maze|map").is_match(argument.name))
    }

    /// The names of its members, if the argument is a list of tuples of numbers, or one tuple.
    pub(super) fn members(&self, argument: &Argument) -> Option<Vec<String>> {
        let last = argument.depth.checked_sub(1).filter(|&last| last < 2 && argument.form == Form::Number)?;
        let stated = self.equal_lengths(argument, last).into_iter().find_map(Expr::constant);
        let named = self.facts.iter().find_map(|fact| match fact {
            Fact::Members(list, names) if self.names(list, argument, last) => Some(names),
            _ => None,
        });
        let count = argument
            .constant_length(last)
            .or(stated.map(|count| count as i64))
            .or(named.map(|names| names.len() as i64))?;
        let has_fixed_rows =
            last == 1 && self.equal_lengths(argument, 0).into_iter().any(|rows| rows.constant().is_some());
        let looks_like_pairs =
            last == 1 && count < 4 && !self.has_length_fact(argument, 1) && !argument.is_square();
        let is_fixed = stated.is_some() || named.is_some() || looks_like_pairs;
        let numbered = || (0..count).map(|position| format!("{}_{position}", argument.name)).collect();
        let names = named.filter(|names| names.len() as i64 == count).cloned().unwrap_or_else(numbered);
        let fits = (2..=MOST_MEMBERS).contains(&count)
            && argument.lengths(last).concat().iter().all(|length| *length == count);
        (is_fixed && fits && !has_fixed_rows).then_some(names)
    }
}
