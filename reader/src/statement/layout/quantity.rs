//! A name of the schema, with what the statement calls it and what the samples show of it.

use std::cmp::Ordering;

use gridiff_harness::input::spec::{self, Constraint, Relation, Symbols};

use crate::statement::math::{Expr, MathTerm};
use crate::statement::patterns::regex;

/// These mean something in the notation.
const RESERVED: [&str; 8] = ["arguments", "as", "in", "index", "kind", "times", "until", "with"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum ValueType {
    #[default]
    Number,
    /// A number with a decimal point.
    Decimal,
    /// A number beyond 64 bits, held as a string.
    Digits,
    Characters,
    Words,
    Boolean,
}

/// Whether a schema can hold the word as a decimal.
pub(super) fn is_decimal(word: &str) -> bool {
    regex!(r"^-?(0|[1-9]\d{0,9})(\.\d{1,8})?$|^-?(0|[1-9]\d{0,3})\.\d{1,14}$").is_match(word)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Quantity {
    pub(crate) name: String,
    /// As the statement writes it, with [`Expr::From`] for each axis.
    pub(crate) term: MathTerm,
    pub(crate) value_type: ValueType,
    /// Whether its last axis is a string.
    pub(crate) is_string: bool,
    pub(crate) is_grid: bool,
    /// The lengths of its axes that a statement can name, outermost first.
    pub(crate) lengths: Vec<Expr>,
    /// Quantities with the same number stand in the same records of one list.
    pub(crate) list: Option<usize>,
    /// Its values in the samples, if it is a number.
    pub(crate) seen_numbers: Vec<i64>,
    /// Its values in the samples otherwise: words, or single characters.
    pub(super) seen_symbols: Vec<String>,
    /// The lengths of its strings in the samples.
    pub(crate) seen_lengths: Vec<usize>,
}

impl Quantity {
    /// Its name is one that the notation takes, and that none of `others` has.
    pub(super) fn new(wanted: &str, term: MathTerm, others: &[Self]) -> Self {
        let mut name = wanted.replace('\'', "_prime");
        name.retain(|letter| letter.is_alphanumeric() || letter == '_');
        if RESERVED.contains(&&*name) {
            name.push('_');
        }
        let stem = name.clone();
        for number in 2.. {
            if others.iter().all(|other| other.name != name) {
                break;
            }
            name = format!("{stem}{number}");
        }
        Self { name, term, ..Self::default() }
    }

    /// The number of the first element along each axis.
    pub(crate) fn axes(&self) -> Vec<i128> {
        let first = |index: &Expr| if let Expr::From(first) = *index { Some(first) } else { None };
        self.term.indices.iter().filter_map(first).collect()
    }

    /// A term for all its values, and for none of another line's.
    pub(crate) fn subject(&self) -> MathTerm {
        MathTerm::named(&self.term.name).in_scope(&self.term.scope)
    }

    pub(crate) fn is_array(&self) -> bool {
        self.term.is_run()
    }

    /// `|name|`, which stands for a length that nothing else states.
    pub(super) fn own_length(&self) -> Expr {
        Expr::Bars(Expr::name(&self.name).into())
    }

    /// Whether a schema's property of it holds for just what the term means. For a grid it holds for all cells
    /// together, and for rows of different lengths for each row alone.
    pub(crate) fn is_covered_by(&self, term: &MathTerm) -> bool {
        match self.axes().len() {
            0 => false,
            1 => true,
            _ if self.is_grid => !term.is_row(),
            _ => term.is_row(),
        }
    }

    /// Each value that the samples have, once.
    pub(crate) fn distinct_values(&self) -> Vec<String> {
        let mut values = self.seen_symbols.clone();
        values.extend(self.seen_numbers.iter().map(i64::to_string));
        values.sort_unstable();
        values.dedup();
        values
    }

    pub(super) fn has_been_seen(&self) -> bool {
        !(self.seen_numbers.is_empty() && self.seen_symbols.is_empty())
    }

    /// The most places that the samples give it, and whether they give it so many each time.
    pub(crate) fn seen_places(&self) -> (i128, bool) {
        let places = |word: &String| word.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i128);
        let most = self.seen_symbols.iter().map(places).max().unwrap_or(0);
        (most, self.seen_symbols.iter().all(|word| places(word) == most))
    }

    /// `decimals(x) = 2`, or `decimals(x) <= 2`.
    pub(crate) fn with_places(&self, places: i128, is_exact: bool) -> Constraint {
        let decimals = spec::Expr::Call(spec::Function::Decimals, vec![spec::Expr::name(&self.name)]);
        let relation = if is_exact { Relation::Equal } else { Relation::AtMost };
        Constraint::comparison(decimals, relation, spec::Expr::Number(places))
    }

    /// The symbols that it has if no sentence lists them.
    pub(crate) fn usual_symbols(&self) -> Vec<String> {
        match self.value_type {
            ValueType::Digits => ('0'..='9').map(String::from).collect(),
            _ => self.distinct_values(),
        }
    }

    /// Some of its values, as a schema lists them. A `.` comes first, since the first symbol is the plainest, and a `-`
    /// last, where it makes no range.
    pub(crate) fn listed(&self, symbols: &[String]) -> Symbols {
        let mut symbols = symbols.to_vec();
        symbols.sort_by_key(|symbol| match symbol.as_str() {
            "." => Ordering::Less,
            "-" => Ordering::Greater,
            _ => Ordering::Equal,
        });
        match self.value_type {
            ValueType::Digits | ValueType::Characters => {
                Symbols::characters(&symbols.concat().chars().collect::<Vec<_>>())
            }
            ValueType::Number | ValueType::Decimal | ValueType::Words | ValueType::Boolean => {
                Symbols::Words(symbols)
            }
        }
    }

    /// Such as `S in ".#a-z"` or `T in {sweet, salty}`.
    pub(crate) fn made_of(&self, symbols: &[String]) -> Constraint {
        Constraint::symbols(&self.name, self.listed(symbols))
    }
}
