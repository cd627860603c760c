//! Turns a fact into the constraints of a schema.

use gridiff_harness::input::spec::{self, Choice, Constraint, Function, Relation};

use crate::blocks::{KIND, literal};
use crate::statement::grammar::Fact;
use crate::statement::layout::{Quantity, Skeleton, ValueType};
use crate::statement::math::{Comparator, Expr, MathTerm};

/// Constraints that together state a fact.
pub(super) type Rendering = Vec<Constraint>;

pub(super) struct Renderer<'a> {
    pub(super) skeleton: &'a Skeleton,
    /// All that the statement says.
    pub(super) facts: &'a [Fact],
}

impl Renderer<'_> {
    /// What the fact may mean, likeliest first. Each is the fact itself, or rules out more.
    pub(super) fn renderings(&self, fact: &Fact) -> Vec<Rendering> {
        match fact {
            Fact::Chain(chain) => self.comparisons(chain),
            // The layout has these.
            Fact::IsString(term) | Fact::Members(term, _) => self.of_each(term, |_| Some(vec![])),
            Fact::OneOf(term, symbols) if term.is_unnamed() => self.all_are(symbols),
            Fact::OneOf(term, symbols) => {
                self.of_each(term, |quantity| Some(self.one_of(quantity, term, symbols)))
            }
            Fact::NoneOf(term, symbols) => {
                self.of_each(term, |quantity| Some(self.none_of(quantity, term, symbols)))
            }
            Fact::Starts { string, symbols, is_denied: false } => {
                self.of_each(string, |quantity| starts_with(quantity, symbols))
            }
            // No number is written with a leading zero.
            Fact::Starts { string, symbols, .. } if *symbols == ["0"] && self.are_numbers(string) => {
                vec![vec![]]
            }
            Fact::Starts { string, symbols, .. } => self
                .of_each(string, |quantity| starts_with(quantity, &self.symbols_without(quantity, symbols))),
            Fact::Count { within, symbol, relation, amount } => {
                self.counts(within, symbol, *relation, amount)
            }
            Fact::Has(claim, terms) => self.claims(*claim, terms),
            Fact::Shows(..) => vec![],
        }
    }

    /// One rendering for all quantities that the term names. Without a name, one rendering for each quantity.
    pub(super) fn of_each(
        &self,
        term: &MathTerm,
        render: impl Fn(&Quantity) -> Option<Rendering>,
    ) -> Vec<Rendering> {
        let quantities = self.skeleton.find(term);
        let renderings: Vec<_> = quantities.iter().filter_map(|quantity| render(quantity)).collect();
        if term.is_unnamed() {
            renderings
        } else if !renderings.is_empty() && renderings.len() == quantities.len() {
            vec![renderings.concat()]
        } else {
            vec![]
        }
    }

    pub(super) fn grids(&self) -> impl Iterator<Item = &Quantity> {
        self.skeleton.quantities.iter().filter(|quantity| quantity.is_grid)
    }

    /// The indices, counted from 1, of the one element that the term names.
    pub(super) fn certain_indices(&self, term: &MathTerm) -> Option<Vec<spec::Expr>> {
        let quantity = self.skeleton.find_one(term)?;
        let axes = quantity.axes();
        let names_element = !axes.is_empty()
            && term.indices.len() == axes.len()
            && term.indices.len() == quantity.term.indices.len();
        if !names_element || term.indices.iter().any(|index| self.skeleton.is_running(index)) {
            return None;
        }
        let mut indices = Vec::new();
        for (index, first) in term.indices.iter().zip(axes) {
            let mut index = self.skeleton.resolve(index)?;
            // A position's own bounds tell a schema that it counts from 0.
            let is_position_from_0 = index.as_name().is_some() && first == 0;
            if !is_position_from_0 {
                index = index.plus(1 - first);
            }
            indices.push(index.to_spec()?);
        }
        Some(indices)
    }

    fn are_numbers(&self, term: &MathTerm) -> bool {
        let quantities = self.skeleton.find(term);
        !quantities.is_empty() && quantities.iter().all(|quantity| quantity.value_type == ValueType::Number)
    }

    /// Symbols without a subject are those of all strings, or else of a grid.
    fn all_are(&self, symbols: &[String]) -> Vec<Rendering> {
        let texts =
            self.skeleton.quantities.iter().filter(|quantity| quantity.value_type != ValueType::Number);
        let of_texts: Rendering = texts.map(|text| each_among(text, symbols)).collect();
        let mut renderings = Vec::new();
        if !of_texts.is_empty() {
            renderings.push(of_texts);
        }
        renderings.extend(self.grids().map(|grid| vec![each_among(grid, symbols)]));
        renderings
    }

    fn one_of(&self, quantity: &Quantity, term: &MathTerm, symbols: &[String]) -> Rendering {
        match self.certain_indices(term) {
            Some(indices) => vec![element_among(quantity, indices, symbols)],
            None => vec![each_among(quantity, symbols)],
        }
    }

    fn none_of(&self, quantity: &Quantity, term: &MathTerm, symbols: &[String]) -> Rendering {
        if let Some(indices) = self.certain_indices(term) {
            return vec![element_among(quantity, indices, &self.symbols_without(quantity, symbols))];
        }
        let differs = |symbol: &String| {
            Constraint::comparison(
                spec::Expr::name(&quantity.name),
                Relation::Different,
                value(quantity, symbol),
            )
        };
        symbols.iter().map(differs).collect()
    }

    fn counts(
        &self,
        within: &MathTerm,
        symbol: &str,
        comparator: Comparator,
        amount: &Expr,
    ) -> Vec<Rendering> {
        let (Some(relation), Some(amount)) = (comparator.to_spec(), self.skeleton.translate(amount)) else {
            return vec![];
        };
        let count = |name: &str, value| {
            let count = spec::Expr::Call(Function::Count, vec![spec::Expr::name(name), value]);
            vec![Constraint::comparison(count, relation, amount.clone())]
        };
        if within.name == KIND {
            return vec![count(KIND, literal(symbol).into())];
        }
        self.of_each(within, |quantity| {
            if quantity.is_covered_by(within) {
                Some(count(&quantity.name, value(quantity, symbol)))
            } else {
                None
            }
        })
    }

    fn symbols_without(&self, quantity: &Quantity, excluded: &[String]) -> Vec<String> {
        let stated = self.facts.iter().find_map(|fact| match fact {
            Fact::OneOf(term, symbols)
                if term.name == quantity.term.name && self.certain_indices(term).is_none() =>
            {
                Some(symbols.clone())
            }
            _ => None,
        });
        let mut symbols = stated.unwrap_or_else(|| quantity.usual_symbols());
        symbols.retain(|symbol| !excluded.contains(symbol));
        symbols
    }
}

/// A symbol as a value of the quantity. For a number it may be the name of another, set as code.
fn value(quantity: &Quantity, symbol: &str) -> spec::Expr {
    if quantity.value_type != ValueType::Number {
        return spec::Expr::Symbol(symbol.into());
    }
    match symbol.parse() {
        Ok(number) => spec::Expr::Number(number),
        Err(_) => spec::Expr::name(symbol),
    }
}

fn element_among(quantity: &Quantity, indices: Vec<spec::Expr>, symbols: &[String]) -> Constraint {
    Constraint::Element {
        name: quantity.name.clone(),
        indices,
        choice: Choice::Among(quantity.listed(symbols)),
    }
}

fn starts_with(quantity: &Quantity, symbols: &[String]) -> Option<Rendering> {
    if !quantity.is_string {
        return None;
    }
    Some(vec![element_among(quantity, vec![spec::Expr::Number(1)], symbols)])
}

/// Numbers without a gap between them stay numbers, so that other constraints can calculate with them.
fn each_among(quantity: &Quantity, symbols: &[String]) -> Constraint {
    let mut numbers: Vec<i64> = symbols.iter().filter_map(|symbol| symbol.parse().ok()).collect();
    numbers.sort_unstable();
    let is_range =
        numbers.len() == symbols.len() && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
    match (numbers.first(), numbers.last()) {
        (Some(&least), Some(&most)) if is_range && quantity.value_type == ValueType::Number => {
            let values = spec::Expr::name(&quantity.name);
            Constraint::between(spec::Expr::Number(least.into()), values, spec::Expr::Number(most.into()))
        }
        _ => quantity.made_of(symbols),
    }
}
