//! What constraints and examples together say of an argument's shape: string or character, grid or list of tuples.

use super::argument::SampleArgument;
use super::lookup::is_near_name;
use super::quantity::ValueType;
use super::sizes::{equal_to, is_compared, needs_rows};
use crate::statement::grammar::{Chain, Fact};
use crate::statement::math::{Comparator, Expr, MathTerm};
use crate::statement::patterns::regex;

/// A longer row of a fixed length is a grid's.
const MOST_MEMBERS: i64 = 6;

/// Rows up to this length are taken for tuples even where nothing says so.
const MOST_UNSTATED_MEMBERS: i64 = 3;

pub(super) struct Shapes<'a> {
    arguments: &'a [SampleArgument<'a>],
    facts: Vec<Fact>,
}

fn length_of(argument: &SampleArgument, depth: usize) -> Expr {
    Expr::Length(MathTerm::indexed(argument.name, vec![Expr::name("i"); depth]))
}

impl<'a> Shapes<'a> {
    pub(super) fn new(arguments: &'a [SampleArgument<'a>], facts: &[Fact], task: &str) -> Self {
        let mut shapes = Self { arguments, facts: facts.to_vec() };
        shapes.add_sizes_of_task(task);
        shapes
    }

    fn is_length(&self, expr: &Expr, argument: &SampleArgument, depth: usize) -> bool {
        matches!(expr, Expr::Length(term) if self.is_named_by(term, argument, depth))
    }

    /// Whether the term names the argument's lists or strings at that depth.
    fn is_named_by(&self, term: &MathTerm, argument: &SampleArgument, depth: usize) -> bool {
        let is_unknown = self.arguments.iter().all(|any| any.name != term.name);
        term.indices.len() == depth
            && (term.name == argument.name || is_unknown && is_near_name(&term.name, argument.name))
    }

    fn has_length_fact(&self, argument: &SampleArgument, depth: usize) -> bool {
        is_compared(&self.facts, |expr| self.is_length(expr, argument, depth))
    }

    pub(super) fn equal_lengths(&self, argument: &SampleArgument, depth: usize) -> Vec<&Expr> {
        equal_to(&self.facts, |expr| self.is_length(expr, argument, depth))
    }

    /// Whether a fact sets its length at that depth equal to something.
    pub(super) fn has_stated_length(&self, argument: &SampleArgument, depth: usize) -> bool {
        !self.equal_lengths(argument, depth).is_empty()
    }

    /// Reads "an `m x n` grid" and "an array of length `n`" for the arguments whose lengths have no constraint.
    fn add_sizes_of_task(&mut self, task: &str) {
        let task = task.replace(['`', '$'], "");
        // "m x n"
        let sides = regex!(r"\b([a-zA-Z]|rows) ?[x×*] ?([a-zA-Z]|cols)\b").captures(&task);
        // "of length n" or "array of n integers", but not "of size m x n" or "of length n and m".
        let length = regex!(
            r"\b(?:of (?:the same |equal )?(?:length|size)|array of|list of) ([a-zA-Z])\b[^ ]?( [^ax]|$|\n)"
        )
        .captures(&task);
        // "of lengths n and m", for the first two arguments.
        let pair = regex!(r"\bof (?:lengths|sizes) ([a-z]) and ([a-z])\b").captures(&task);
        let pair = match &pair {
            Some(found) => vec![&found[1], &found[2]],
            None => vec![],
        };
        for (position, argument) in self.arguments.iter().enumerate() {
            let axes = self.axes(argument);

            let sizes = if axes == 1
                && let Some(size) = pair.get(position).copied()
            {
                vec![size]
            } else if axes == 2
                && argument.shows_one_length(1)
                && let Some(sides) = &sides
            {
                vec![&sides[1], &sides[2]]
            } else if axes > 0
                && let Some(length) = &length
            {
                vec![&length[1]]
            } else {
                continue;
            };
            if (0..sizes.len()).any(|depth| self.has_length_fact(argument, depth)) {
                continue;
            }
            for (depth, size) in sizes.into_iter().enumerate() {
                self.facts.push(Fact::Chain(Chain::of(
                    length_of(argument, depth),
                    Comparator::Equal,
                    Expr::name(size),
                )));
            }
        }
    }

    /// Whether its strings are more than characters.
    pub(super) fn has_strings(&self, argument: &SampleArgument) -> bool {
        argument.value_type == ValueType::Characters
            && (argument.constant_length(argument.depth) != Some(1)
                || self.has_length_fact(argument, argument.depth))
    }

    pub(super) fn axes(&self, argument: &SampleArgument) -> usize {
        if self.has_strings(argument) { argument.depth + 1 } else { argument.depth }
    }

    /// Whether all rows have one length. Numbers that are so in each example are taken to be so always. Strings also
    /// need a fact, or the name of a grid.
    pub(super) fn has_one_length(&self, argument: &SampleArgument, depth: usize) -> bool {
        let is_text = self.has_strings(argument) && depth == argument.depth;
        let is_chance = is_text
            && !self.has_stated_length(argument, depth)
            && !regex!("grid|board|matrix|maze|map").is_match(argument.name);
        argument.shows_one_length(depth) && !is_chance && argument.nodes.is_none()
    }

    pub(super) fn is_grid(&self, argument: &SampleArgument) -> bool {
        let axes = self.axes(argument);
        let has_empty = (0..axes).any(|depth| argument.lengths(depth).contains(&0));
        axes > 1
            && !has_empty
            && argument.value_type != ValueType::Decimal
            && (1..axes).all(|depth| self.has_one_length(argument, depth))
            && !needs_rows(&self.facts, argument.name, self.has_strings(argument))
    }

    /// Whether it has as many columns as rows: by a fact, or by the examples if there is no statement.
    pub(super) fn is_square(&self, argument: &SampleArgument) -> bool {
        self.equal_lengths(argument, 1).iter().any(|expr| self.is_length(expr, argument, 0))
            || self.facts.is_empty() && argument.is_square()
    }

    /// The names of its members, if the argument is a list of tuples of numbers, or one tuple.
    pub(super) fn members(&self, argument: &SampleArgument) -> Option<Vec<String>> {
        if argument.value_type != ValueType::Number || argument.nodes.is_some() {
            return None;
        }
        let is_list = match argument.depth {
            1 => false,
            2 => true,
            _ => return None,
        };
        // The depth of the tuples.
        let last = argument.depth - 1;
        let stated = self.constant_length(argument, last);
        let named = self.facts.iter().find_map(|fact| match fact {
            Fact::Members(list, names) if self.is_named_by(list, argument, last) => Some(names),
            _ => None,
        });
        let count = argument.constant_length(last).or(stated).or(named.map(|names| names.len() as i64))?;

        let looks_like_pairs = is_list
            && count <= MOST_UNSTATED_MEMBERS
            && !self.has_length_fact(argument, 1)
            && !argument.is_square();
        let is_fixed = stated.is_some() || named.is_some() || looks_like_pairs;
        let fits = (2..=MOST_MEMBERS).contains(&count)
            && argument.lengths(last).iter().all(|&length| length == count);
        // Such as a board of 3 by 3.
        let is_fixed_grid = is_list && self.constant_length(argument, 0).is_some();
        if !(is_fixed && fits) || is_fixed_grid {
            return None;
        }
        match named {
            Some(names) if names.len() as i64 == count => Some(names.clone()),
            _ => Some((0..count).map(|position| format!("{}_{position}", argument.name)).collect()),
        }
    }

    /// The number that a fact gives for its length at that depth.
    fn constant_length(&self, argument: &SampleArgument, depth: usize) -> Option<i64> {
        let length = self.equal_lengths(argument, depth).into_iter().find_map(Expr::constant)?;
        Some(length as i64)
    }
}
