//! A layout, and which of its variables a statement's term means.

use super::fallback::{Fallback, Limit};
use super::variable::{Form, Variable};
use crate::statement::grammar::{Chain, Fact};
use crate::statement::math::{Expr, Term};

#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) lines: Vec<String>,
    pub(crate) variables: Vec<Variable>,
    /// Names that are no part of the input, with what they stand for.
    pub(super) aliases: Vec<(String, Expr)>,
    /// The statement's names for which an inferred layout has no place.
    pub(super) unplaced: Vec<String>,
    /// With these the lines are a schema that reads the samples.
    pub(crate) fallbacks: Vec<Fallback>,
    /// Sentences on what in the lines is a guess that may let illegal inputs through.
    pub(crate) assumed: Vec<String>,
    /// Sentences on the guesses that can only rule inputs out.
    pub(crate) narrowed: Vec<String>,
}

/// Statements slip, as from `matrix` to `mat`, from `queries` to `query`, or from `N` to `n`.
pub(super) fn is_near_name(one: &str, other: &str) -> bool {
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    one.eq_ignore_ascii_case(other) || shared >= one.len().min(other.len()).clamp(3, 4)
}

impl Layout {
    /// The names that the statement's sentences may use.
    pub(crate) fn names(&self) -> Vec<String> {
        let names = self.variables.iter().flat_map(|variable| [&variable.term.name, &variable.name]);
        names.chain(self.aliases.iter().map(|alias| &alias.0)).chain(&self.unplaced).cloned().collect()
    }

    /// Whether the index stands for any element, as `i` does, and not for a certain one.
    pub(crate) fn is_running(&self, index: &Expr) -> bool {
        let is_value = |term: &Term| {
            let is_named =
                |variable: &Variable| variable.name == term.name || variable.term.name == term.name;
            self.variables.iter().any(is_named) && !["i", "j"].contains(&&*term.name)
        };
        matches!(index, Expr::From(_)) || !index.terms().all(is_value)
    }

    /// The variables that fit the term best. `x_i` may mean both `x_1` and `x_2`.
    pub(crate) fn find(&self, term: &Term) -> Vec<&Variable> {
        let fit = |variable: &Variable| {
            let by_name = match &*term.name {
                "" => return Some((0, 0, false)),
                name if name == variable.term.name => 2,
                name if name == variable.name || term.flattened() == variable.name => {
                    return Some((2, 0, false));
                }
                name => is_near_name(name, &variable.term.name).then_some(1)?,
            };
            let pairs = variable.term.indices.iter().zip(&term.indices);
            let may_match = |(own, index): (&Expr, &Expr)| {
                own == index || matches!(own, Expr::From(_)) || self.is_running(index)
            };
            let equal = pairs.clone().filter(|(own, index)| own == index).count();
            let has_as_many =
                variable.term.indices.len() - usize::from(variable.is_string) == term.indices.len();
            pairs.into_iter().all(may_match).then_some((by_name, equal, has_as_many))
        };
        let best = self.variables.iter().filter_map(fit).max();
        self.variables.iter().filter(|variable| best.is_some() && fit(variable) == best).collect()
    }

    pub(crate) fn find_one(&self, term: &Term) -> Option<&Variable> {
        if let [only] = self.find(term)[..] { Some(only) } else { None }
    }

    /// The expression in the schema's names. A bare term may stand for several variables.
    pub(crate) fn expand(&self, expr: &Expr) -> Option<Vec<Expr>> {
        let length = |term: &Term, variable: &Variable| {
            variable.lengths.get(term.indices.len()).or(variable.lengths.last()).cloned()
        };
        let is_meant =
            |term: &Term, variable: &Variable| !term.name.is_empty() || variable.form == Form::Number;
        let mut all: Vec<_> = match expr {
            Expr::Term(term)
                if let Some((_, meant)) = self.aliases.iter().find(|alias| alias.0 == term.name) =>
            {
                vec![meant.clone()]
            }
            Expr::Term(term) => {
                let variables = self.find(term).into_iter().filter(|variable| is_meant(term, variable));
                variables.map(|variable| Expr::name(&variable.name)).collect()
            }
            Expr::Length(term) => {
                self.find(term).into_iter().filter_map(|variable| length(term, variable)).collect()
            }
            Expr::Bars(inner) if let Expr::Term(term) = &**inner => {
                let measured = |variable: &Variable| match variable.is_string {
                    true => length(term, variable),
                    false => Some(Expr::Bars(Expr::name(&variable.name).into())),
                };
                self.find(term).into_iter().filter_map(measured).collect()
            }
            Expr::Call("index", _) => vec![expr.clone()],
            _ => vec![expr.try_map(|operand| self.resolve(operand))?],
        };
        all.dedup();
        Some(all).filter(|all| !all.is_empty())
    }

    pub(crate) fn resolve(&self, expr: &Expr) -> Option<Expr> {
        <[_; 1]>::try_from(self.expand(expr)?).ok().map(|[only]| only)
    }

    /// Takes `|S| = N - 1` for the definition of `N`, if the input has no such name.
    pub(super) fn add_aliases(&mut self, facts: &[Fact]) {
        for (left, relation, right) in facts.iter().filter_map(Fact::as_chain).flat_map(Chain::pairs) {
            for (defined, meant) in [(left, right), (right, left)].into_iter().filter(|_| relation == "=") {
                let (core, shift) = defined.split_shift();
                let name = core.filter(|core| self.expand(core).is_none()).and_then(Expr::as_name);
                let alias =
                    name.zip(self.resolve(meant)).map(|(name, meant)| (name.into(), meant.plus(-shift)));
                self.aliases.extend(alias);
            }
        }
    }

    /// Without a statement, sizes and single numbers range from 1 to at least 10, whatever the samples have.
    pub(crate) fn widen_sizes(&mut self) {
        for Fallback { subject, limit } in &mut self.fallbacks {
            let is_element = self
                .variables
                .iter()
                .any(|variable| variable.name == *subject && !variable.axes().is_empty());
            match limit {
                Limit::AtLeast(least) if !is_element => *least = 1.min(*least),
                Limit::AtMost(most) if !is_element => *most = 10.max(*most),
                _ => {}
            }
        }
    }

    /// Limits each variable's values to those of the samples.
    pub(super) fn add_fallbacks(&mut self) {
        for variable in &self.variables {
            let symbols = match variable.form {
                Form::Number => {
                    self.fallbacks.extend(Fallback::bounds(&variable.name, variable.numbers()));
                    continue;
                }
                Form::Boolean => continue,
                Form::Digits => (0..10).map(|digit| digit.to_string()).collect(),
                _ if variable.seen.is_empty() => vec!["a".into()],
                _ => variable.distinct_values(),
            };
            let line = symbols_line(&variable.name, variable.form, &symbols);
            self.fallbacks.push(Fallback { subject: variable.name.clone(), limit: Limit::Line(line) });
        }
    }
}

/// Such as `S in ".#a-z"` or `T in {sweet, salty}`. A `.` comes first, since a schema's first symbol is its plainest.
pub(crate) fn symbols_line(subject: &str, form: Form, symbols: &[String]) -> String {
    let mut symbols = symbols.to_vec();
    // At the end, a `-` is no range.
    symbols.sort_by_key(|symbol| (symbol != ".", symbol == "-"));
    if !matches!(form, Form::Digits | Form::Characters) {
        let is_plain =
            |word: &String| word.chars().all(|letter| letter.is_alphanumeric() || "-+.#".contains(letter));
        let words = symbols
            .into_iter()
            .map(|word| if is_plain(&word) { word } else { Expr::Symbol(word).to_string() });
        return format!("{subject} in {{{}}}", words.collect::<Vec<_>>().join(", "));
    }
    let letters: Vec<_> = symbols.concat().chars().collect();
    let follows = |&one: &char, &next: &char| {
        one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric() && one as u32 + 1 == next as u32
    };
    let runs = letters.chunk_by(follows).map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    });
    format!("{subject} in {}", Expr::Symbol(runs.collect()))
}
