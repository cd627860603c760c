//! Writes a fact in the notation of schemas.

use crate::statement::grammar::Fact;
use crate::statement::layout::{Form, Layout, Variable, symbols_line};
use crate::statement::math::{Expr, Term};

/// Lines that together state a fact.
pub(super) type Wording = Vec<String>;

pub(super) struct Renderer<'a> {
    pub(super) layout: &'a Layout,
    /// All that the statement says.
    pub(super) facts: &'a [Fact],
}

impl Renderer<'_> {
    /// What the fact may mean, likeliest first. Each is the fact itself, or rules out more.
    pub(super) fn wordings(&self, fact: &Fact) -> Vec<Wording> {
        match fact {
            Fact::Chain(chain) => self.comparisons(chain),
            Fact::IsString(term) | Fact::Members(term, _) => self.of_each(term, |_| Some(vec![])),
            Fact::OneOf(term, symbols) if term.name.is_empty() => self.all_are(symbols),
            Fact::OneOf(term, symbols) => self.of_each(term, |variable| {
                Some(vec![match self.element(term) {
                    Some(element) => symbols_line(&element, variable.form, symbols),
                    None => one_of(variable, symbols),
                }])
            }),
            Fact::NoneOf(term, symbols) => self.of_each(term, |variable| {
                let differs = |symbol: &String| format!("{} != {}", variable.name, literal(variable, symbol));
                Some(match self.element(term) {
                    Some(element) => {
                        vec![symbols_line(&element, variable.form, &self.symbols_without(variable, symbols))]
                    }
                    None => symbols.iter().map(differs).collect(),
                })
            }),
            // No number is written with a leading zero.
            Fact::Starts { string, symbols, is_denied: true }
                if *symbols == ["0"] && self.are_numbers(string) =>
            {
                vec![vec![]]
            }
            Fact::Starts { string, symbols, is_denied } => self.of_each(string, |variable| {
                let symbols = if *is_denied { &self.symbols_without(variable, symbols) } else { symbols };
                let first = format!("{}[1]", variable.name);
                variable.is_string.then(|| vec![symbols_line(&first, variable.form, symbols)])
            }),
            Fact::Count { within, symbol, relation, amount } => {
                let count = |name: &str, symbol: &str| {
                    Some(vec![format!("count({name}, {symbol}) {relation} {}", self.layout.resolve(amount)?)])
                };
                match &*within.name {
                    "kind" => count("kind", symbol).into_iter().collect(),
                    _ => self.of_each(within, |variable| {
                        count(&variable.name, &literal(variable, symbol))
                            .filter(|_| variable.is_covered_by(within))
                    }),
                }
            }
            Fact::Has(property, terms) => self.properties(*property, terms),
            Fact::Shows(..) => vec![],
        }
    }

    /// One wording for all variables that the term names. Without a name, one wording for each variable.
    pub(super) fn of_each(
        &self,
        term: &Term,
        wording: impl Fn(&Variable) -> Option<Wording>,
    ) -> Vec<Wording> {
        let wordings = self.layout.find(term).into_iter().map(wording);
        match term.name.is_empty() {
            true => wordings.flatten().collect(),
            false => {
                wordings.reduce(|all, next| Some([all?, next?].concat())).flatten().into_iter().collect()
            }
        }
    }

    fn are_numbers(&self, term: &Term) -> bool {
        let variables = self.layout.find(term);
        !variables.is_empty() && variables.iter().all(|variable| variable.form == Form::Number)
    }

    /// Symbols without a subject are those of all strings, or else of a grid.
    fn all_are(&self, symbols: &[String]) -> Vec<Wording> {
        let texts = self.layout.variables.iter().filter(|variable| variable.form != Form::Number);
        let of_texts: Wording = texts.map(|variable| one_of(variable, symbols)).collect();
        let of_grids = self
            .of_each(&Term::default(), |variable| variable.is_grid.then(|| vec![one_of(variable, symbols)]));
        [of_texts].into_iter().filter(|lines| !lines.is_empty()).chain(of_grids).collect()
    }

    fn symbols_without(&self, variable: &Variable, excluded: &[String]) -> Vec<String> {
        let stated = self.facts.iter().find_map(|fact| match fact {
            Fact::OneOf(term, symbols) if term.name == variable.term.name && self.element(term).is_none() => {
                Some(symbols.clone())
            }
            _ => None,
        });
        let digits =
            (variable.form == Form::Digits).then(|| (0..10).map(|digit| digit.to_string()).collect());
        stated
            .or(digits)
            .unwrap_or_else(|| variable.distinct_values())
            .into_iter()
            .filter(|symbol| !excluded.contains(symbol))
            .collect()
    }
}

fn literal(variable: &Variable, symbol: &str) -> String {
    if variable.form == Form::Number { symbol.into() } else { Expr::Symbol(symbol.into()).to_string() }
}

fn one_of(variable: &Variable, symbols: &[String]) -> String {
    let mut numbers: Vec<i64> = symbols.iter().filter_map(|symbol| symbol.parse().ok()).collect();
    numbers.sort_unstable();
    let is_range =
        numbers.len() == symbols.len() && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
    match (numbers.first(), numbers.last()) {
        (Some(least), Some(most)) if is_range && variable.form == Form::Number => {
            format!("{least} <= {} <= {most}", variable.name)
        }
        _ => symbols_line(&variable.name, variable.form, symbols),
    }
}
