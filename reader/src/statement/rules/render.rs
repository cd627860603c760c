//! Turns a fact into the constraints of a schema.

use gridiff_harness::input::property::NUMERAL;
use gridiff_harness::input::spec::{self, Choice, Constraint, Function, Relation};

use crate::blocks::{KIND, literal};
use crate::statement::grammar::Fact;
use crate::statement::layout::{NumberRange, Quantity, Skeleton, ValueType};
use crate::statement::math::{Comparator, Expr, MathTerm, Scope};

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
            Fact::Chain(chain) if chain.terms().any(|term| self.is_tag(term)) => {
                self.as_kinds(NumberRange::of(chain).and_then(|_| {
                    let least = chain.least().constant()?;
                    let most = chain.most().constant()?;
                    Some(
                        (least..=most)
                            .take(self.skeleton.kinds().len() + 1)
                            .map(|kind| kind.to_string())
                            .collect(),
                    )
                }))
            }
            Fact::OneOf(term, symbols) if self.is_tag(term) => self.as_kinds(Some(symbols.clone())),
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
            Fact::Starts { string, symbols, .. } => {
                let mut renderings = self.of_each(string, |quantity| {
                    starts_with(quantity, &self.symbols_without(quantity, symbols))
                });
                // A sample or a bound may show that the number 0 is allowed.
                if *symbols == ["0"] {
                    let as_numeral = self.of_each(string, |quantity| Some(vec![numeral(&quantity.name)]));
                    let place = if self.may_be_zero(string) { 0 } else { renderings.len() };
                    renderings.splice(place..place, as_numeral);
                }
                renderings
            }
            Fact::Count { within, symbol, relation, amount } => {
                self.counts(within, symbol, *relation, amount)
            }
            Fact::Has(claim, terms) => self.claims(*claim, terms),
            Fact::Real(term, places) => self.real(term, *places),
            Fact::IsTag(term) if self.is_tag(term) => vec![vec![]],
            Fact::IsTag(_) => vec![],
        }
    }

    /// The fact for each of several lines that give their values its names. None if it is no such fact.
    pub(super) fn for_each_scope(&self, fact: &Fact) -> Vec<Fact> {
        let mut scopes = Vec::new();
        for term in fact.terms().into_iter().filter(|term| !term.is_unnamed()) {
            let meant = self.skeleton.find(term);
            for quantity in &meant {
                let scope = &quantity.term.scope;
                if meant.iter().any(|other| other.term.scope != *scope) && !scopes.contains(&scope) {
                    scopes.push(scope);
                }
            }
        }
        let is_kind = |scope: &Scope| matches!(scope, Scope::Kind(_));
        // That values are distinct may be meant across the kinds.
        if fact.as_chain().is_none() && scopes.iter().any(|scope| is_kind(scope)) {
            return vec![];
        }
        let mut versions = Vec::new();
        for scope in scopes {
            let version = fact.in_scope(scope);
            let mut meant = version.terms().into_iter().flat_map(|term| self.skeleton.find(term));
            if !meant.any(|quantity| is_kind(&quantity.term.scope) && quantity.term.scope != *scope) {
                versions.push(version);
            }
        }
        versions
    }

    /// Whether the term is the first word of a line that has several kinds.
    fn is_tag(&self, term: &MathTerm) -> bool {
        self.skeleton.tag.as_ref() == Some(&term.name) && self.skeleton.find(term).is_empty()
    }

    /// The layout says that a line starts with one of these words, if it has just these kinds.
    fn as_kinds(&self, firsts: Option<Vec<String>>) -> Vec<Rendering> {
        let kinds = self.skeleton.kinds();
        match firsts {
            Some(firsts)
                if firsts.len() == kinds.len() && firsts.iter().all(|first| kinds.contains(first)) =>
            {
                vec![vec![]]
            }
            _ => vec![],
        }
    }

    fn real(&self, term: &MathTerm, places: Option<(Comparator, i128)>) -> Vec<Rendering> {
        let mut decimals = self.skeleton.find(term);
        decimals.retain(|quantity| quantity.value_type == ValueType::Decimal);
        if decimals.is_empty() {
            return vec![];
        }
        let Some((comparator, places)) = places else { return vec![vec![]] };
        let is_exact =
            |decimal: &Quantity| comparator == Comparator::Equal || decimal.seen_places() == (places, true);
        vec![decimals.iter().map(|decimal| decimal.with_places(places, is_exact(decimal))).collect()]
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
            let is_size = quantity.lengths.iter().any(|length| length.follows(&index));
            let is_position_from_0 = index.as_name().is_some() && first == 0 && !is_size;
            if !is_position_from_0 {
                index = index.plus(1 - first);
            }
            indices.push(index.to_spec()?);
        }
        Some(indices)
    }

    fn may_be_zero(&self, term: &MathTerm) -> bool {
        let mut ranges = self.facts.iter().filter_map(Fact::as_chain).filter_map(NumberRange::of);
        ranges.any(|range| {
            range.least == Some(0)
                && range
                    .subjects
                    .iter()
                    .flat_map(Expr::terms)
                    .any(|own| term.is_unnamed() || own.name == term.name)
        })
    }

    fn are_numbers(&self, term: &MathTerm) -> bool {
        let quantities = self.skeleton.find(term);
        !quantities.is_empty() && quantities.iter().all(|quantity| quantity.value_type == ValueType::Number)
    }

    /// Symbols without a subject are those of all strings, or else of a grid.
    fn all_are(&self, symbols: &[String]) -> Vec<Rendering> {
        let is_text =
            |quantity: &&Quantity| !matches!(quantity.value_type, ValueType::Number | ValueType::Decimal);
        let texts = self.skeleton.quantities.iter().filter(is_text);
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
        if within.name == KIND || self.is_tag(within) {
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

    pub(super) fn symbols_without(&self, quantity: &Quantity, excluded: &[String]) -> Vec<String> {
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

pub(super) fn numeral(name: &str) -> Constraint {
    Constraint::property(NUMERAL.name, &[name])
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
