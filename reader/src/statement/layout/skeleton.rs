//! A schema before the statement's constraints: its layout, its names, and what the samples show.

use gridiff_harness::input::spec::{self, Block, Constraint, Content, Operator, Repeat, Spec, Stated, Times};

use super::contents::{all_blocks, lengths_in};
use super::fallback::Fallback;
use super::quantity::{Quantity, ValueType};
use crate::statement::math::Expr;

/// Without a statement, a size or a single number may be this large.
const USUAL_MOST: i64 = 10;

#[derive(Default)]
pub(crate) struct Skeleton {
    /// It has no constraints.
    pub(crate) spec: Spec,
    /// What the kind of an argument promises, such as a search tree's order.
    pub(crate) implied: Vec<Stated<Constraint>>,
    pub(crate) quantities: Vec<Quantity>,
    pub(super) aliases: Vec<Alias>,
    /// The statement's name for the first word of a line that has several kinds.
    pub(crate) tag: Option<String>,
    /// The statement's names for which an inferred layout has no place.
    pub(super) unplaced: Vec<String>,
    /// With these the spec is a schema that reads the samples.
    pub(crate) fallbacks: Vec<Fallback>,
    /// Sentences on what in the layout is a guess that may let illegal inputs through.
    pub(crate) assumed: Vec<String>,
    /// The guesses that can only rule inputs out, each worded as a constraint: `|S| = N`.
    pub(crate) narrowed: Vec<String>,
}

/// A name that is no part of the input.
pub(super) struct Alias {
    pub(super) name: String,
    pub(super) meaning: Expr,
}

impl Skeleton {
    /// The names that the statement's sentences may use.
    pub(crate) fn names(&self) -> Vec<String> {
        let own = self.quantities.iter().flat_map(|quantity| [&quantity.term.name, &quantity.name]);
        own.chain(self.aliases.iter().map(|alias| &alias.name))
            .chain(&self.unplaced)
            .chain(&self.tag)
            .cloned()
            .collect()
    }

    /// By its name in the schema.
    pub(crate) fn quantity(&self, name: &str) -> Option<&Quantity> {
        self.quantities.iter().find(|quantity| quantity.name == name)
    }

    pub(crate) fn arrays(&self) -> Vec<&Quantity> {
        self.quantities.iter().filter(|quantity| quantity.is_array()).collect()
    }

    /// The quantities that are an array's length, or with which a count of lines starts, as `N` in `N - 1`.
    pub(crate) fn sizes(&self) -> Vec<&Quantity> {
        let mut sizes = Vec::new();
        for block in all_blocks(&self.spec.layout) {
            match block {
                Block::Line(line) => sizes.extend(lengths_in(&line.content)),
                Block::Repeat(Repeat { times: Times::Counted(count), .. }) => {
                    sizes.push(first_operand(count))
                }
                Block::Repeat(_) => {}
            }
        }
        let names: Vec<_> = sizes.into_iter().filter_map(spec::Expr::as_name).collect();
        self.quantities.iter().filter(|quantity| names.contains(&&*quantity.name)).collect()
    }

    /// The first word of each kind of line.
    pub(crate) fn kinds(&self) -> Vec<String> {
        let mut firsts = Vec::new();
        for block in all_blocks(&self.spec.layout) {
            if let Block::Line(spec::Line { content: Content::Kinds(kinds), .. }) = block {
                firsts.extend(kinds.iter().map(|kind| kind.first.written()));
            }
        }
        firsts
    }

    pub(crate) fn has_kind(&self, first: &str) -> bool {
        self.kinds().iter().any(|kind| kind == first)
    }

    /// The single values on the lines of that kind.
    pub(crate) fn values_of_kind(&self, first: &str) -> Vec<&Quantity> {
        let mut values = Vec::new();
        for block in all_blocks(&self.spec.layout) {
            let Block::Line(spec::Line { content: Content::Kinds(kinds), .. }) = block else { continue };
            for word in kinds.iter().filter(|kind| kind.first.written() == first).flat_map(|kind| &kind.words)
            {
                if let spec::Word::Value(name) = word {
                    values.extend(self.quantity(name));
                }
            }
        }
        values
    }

    /// Whether it has a list such as `N - 1 times: u v`.
    pub(crate) fn has_list_of_one_fewer(&self) -> bool {
        all_blocks(&self.spec.layout).into_iter().any(|block| match block {
            Block::Repeat(Repeat {
                times: Times::Counted(spec::Expr::Binary(Operator::Subtract, operands)),
                is_inline: true,
                ..
            }) => operands[1] == spec::Expr::Number(1),
            _ => false,
        })
    }

    /// Lets sizes and single numbers take the usual small values too, whatever the samples have.
    pub(crate) fn widen_sizes(&mut self) {
        let arrays: Vec<_> = self.arrays().into_iter().map(|array| array.name.clone()).collect();
        for fallback in &mut self.fallbacks {
            if arrays.iter().any(|array| fallback.name_of_values() == Some(array)) {
                continue;
            }
            match fallback {
                Fallback::AtLeast(_, least) => *least = 1.min(*least),
                Fallback::AtMost(_, most) => *most = USUAL_MOST.max(*most),
                Fallback::Other { .. } => {}
            }
        }
    }

    /// Limits each quantity's values to those of the samples.
    pub(super) fn add_fallbacks(&mut self) {
        for quantity in &self.quantities {
            match quantity.value_type {
                ValueType::Boolean => {}
                ValueType::Number => {
                    self.fallbacks
                        .extend(Fallback::bounds(spec::Expr::name(&quantity.name), &quantity.seen_numbers));
                }
                ValueType::Decimal => {
                    let values = quantity.seen_symbols.iter().filter_map(|word| word.parse::<f64>().ok());
                    let wholes: Vec<_> =
                        values.flat_map(|value| [value.floor() as i64, value.ceil() as i64]).collect();
                    self.fallbacks.extend(Fallback::bounds(spec::Expr::name(&quantity.name), &wholes));
                    let (places, is_exact) = quantity.seen_places();
                    let constraint = quantity.with_places(places.max(1), is_exact && places > 0);
                    self.fallbacks.push(Fallback::Other { name: Some(quantity.name.clone()), constraint });
                }
                ValueType::Digits | ValueType::Characters | ValueType::Words => {
                    let mut symbols = quantity.usual_symbols();
                    // Where the samples have only empty strings, a schema still needs a symbol.
                    if symbols.is_empty() {
                        symbols.push("a".into());
                    }
                    let name = Some(quantity.name.clone());
                    self.fallbacks.push(Fallback::Other { name, constraint: quantity.made_of(&symbols) });
                }
            }
        }
    }
}

/// The first factor of the first summand.
fn first_operand(expr: &spec::Expr) -> &spec::Expr {
    match expr {
        spec::Expr::Binary(operator, operands) if *operator != Operator::Power => first_operand(&operands[0]),
        _ => expr,
    }
}
