//! Which of a skeleton's quantities a statement's term means.

use gridiff_harness::input::spec;

use super::quantity::{Quantity, ValueType};
use super::skeleton::{Alias, Skeleton};
use crate::statement::grammar::{Chain, Fact};
use crate::statement::math::{Comparator, Expr, Function, MathTerm, Scope, is_index_letter};

/// How well a quantity fits a term. The greater is the better, and the earlier field decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TermFit {
    by_name: NameFit,
    is_in_same_scope: bool,
    equal_indices: usize,
    has_as_many_indices: bool,
    /// Of the lines before the term's, a later one is nearer.
    nearness: usize,
}

impl TermFit {
    fn by_name_alone(by_name: NameFit) -> Self {
        Self { by_name, is_in_same_scope: false, equal_indices: 0, has_as_many_indices: false, nearness: 0 }
    }
}

fn nearness(own: &Scope, wanted: &Scope) -> usize {
    match (own, wanted) {
        (Scope::Line(own), Scope::Line(wanted)) if own <= wanted => own + 1,
        (Scope::Line(own), Scope::Kind(_)) => own + 1,
        (Scope::Anywhere, Scope::Kind(_)) => 1,
        _ => 0,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameFit {
    /// The term has no name, and fits anything.
    Unnamed,
    Near,
    Same,
}

/// Statements slip, as from `matrix` to `mat`, from `queries` to `query`, or from `N` to `n`.
pub(super) fn is_near_name(one: &str, other: &str) -> bool {
    const LEAST_PREFIX: usize = 3;
    const ENOUGH_PREFIX: usize = 4;
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let is_abbreviation = shared >= LEAST_PREFIX && shared == one.len().min(other.len());
    one.eq_ignore_ascii_case(other) || is_abbreviation || shared >= ENOUGH_PREFIX
}

/// The length of what the term names within the quantity.
fn length_in(quantity: &Quantity, term: &MathTerm) -> Option<Expr> {
    quantity.lengths.get(term.indices.len()).or(quantity.lengths.last()).cloned()
}

/// What `|term|` is: a string's length, or else an absolute value.
fn measure_in(quantity: &Quantity, term: &MathTerm) -> Option<Expr> {
    if quantity.is_string {
        length_in(quantity, term)
    } else {
        Some(Expr::Bars(Expr::name(&quantity.name).into()))
    }
}

impl Skeleton {
    /// Whether the index stands for any element, as `i` does, and not for a certain one.
    pub(crate) fn is_running(&self, index: &Expr) -> bool {
        index.is_axis() || !index.terms().all(|term| self.is_value(&term.name))
    }

    fn is_value(&self, name: &str) -> bool {
        let is_named = |quantity: &Quantity| quantity.name == name || quantity.term.name == name;
        self.quantities.iter().any(is_named) && !is_index_letter(name)
    }

    /// The quantities that fit the term best. `x_i` may mean both `x_1` and `x_2`.
    pub(crate) fn find(&self, term: &MathTerm) -> Vec<&Quantity> {
        let fitting =
            self.quantities.iter().filter_map(|quantity| Some((quantity, self.fit(quantity, term)?)));
        let fitting: Vec<_> = fitting.collect();
        let best = fitting.iter().map(|&(_, fit)| fit).max();
        fitting.into_iter().filter(|&(_, fit)| Some(fit) == best).map(|(quantity, _)| quantity).collect()
    }

    pub(crate) fn find_one(&self, term: &MathTerm) -> Option<&Quantity> {
        if let [only] = self.find(term)[..] { Some(only) } else { None }
    }

    fn fit(&self, quantity: &Quantity, term: &MathTerm) -> Option<TermFit> {
        if term.is_unnamed() {
            return Some(TermFit::by_name_alone(NameFit::Unnamed));
        }
        if term.name == quantity.term.name {
            return self.fit_of_indices(quantity, term, NameFit::Same);
        }
        // A name that the notation reserves has got a `_`.
        if [&term.name, &term.flattened(), &format!("{}_", term.name)].contains(&&quantity.name) {
            return Some(TermFit::by_name_alone(NameFit::Same));
        }
        if is_near_name(&term.name, &quantity.term.name) {
            return self.fit_of_indices(quantity, term, NameFit::Near);
        }
        None
    }

    /// `None` if they name different elements, as `x_1` and `x_2` do.
    fn fit_of_indices(&self, quantity: &Quantity, term: &MathTerm, by_name: NameFit) -> Option<TermFit> {
        let mut equal_indices = 0;
        for (own, index) in quantity.term.indices.iter().zip(&term.indices) {
            let may_be_same = own.is_axis() || self.is_running(index);
            if own == index {
                equal_indices += 1;
            } else if !may_be_same {
                return None;
            }
        }
        // A statement gives a string no index for its characters.
        let implied = if quantity.is_string { 1 } else { 0 };
        let has_as_many_indices = quantity.term.indices.len() == term.indices.len() + implied;
        Some(TermFit {
            by_name,
            is_in_same_scope: term.scope != Scope::Anywhere && term.scope == quantity.term.scope,
            equal_indices,
            has_as_many_indices,
            nearness: nearness(&quantity.term.scope, &term.scope),
        })
    }

    /// The expression in the schema's names. A bare term may stand for several quantities.
    pub(crate) fn expand(&self, expr: &Expr) -> Option<Vec<Expr>> {
        let mut all = match expr {
            Expr::Term(term) => self.values(term),
            Expr::Length(term) => {
                self.find(term).into_iter().filter_map(|found| length_in(found, term)).collect()
            }
            Expr::Bars(inner) if let Expr::Term(term) = &**inner => {
                self.find(term).into_iter().filter_map(|found| measure_in(found, term)).collect()
            }
            Expr::Call(Function::Different, counted)
                if counted[0].as_term().is_some_and(MathTerm::is_unnamed)
                    && let [array] = self.arrays()[..] =>
            {
                vec![Expr::Call(Function::Different, vec![Expr::name(&array.name)])]
            }
            Expr::Repetition | Expr::Call(Function::Index, _) => vec![expr.clone()],
            _ => vec![expr.try_map(|operand| self.resolve(operand))?],
        };
        all.dedup();
        if all.is_empty() { None } else { Some(all) }
    }

    /// Without a name, the term stands for all numbers.
    fn values(&self, term: &MathTerm) -> Vec<Expr> {
        if let Some(alias) = self.aliases.iter().find(|alias| alias.name == term.name) {
            return vec![alias.meaning.clone()];
        }
        let mut meant = self.find(term);
        if term.is_unnamed() {
            meant.retain(|quantity| matches!(quantity.value_type, ValueType::Number | ValueType::Decimal));
        }
        meant.into_iter().map(|quantity| Expr::name(&quantity.name)).collect()
    }

    /// The expression in the schema's names, if it has just one meaning.
    pub(crate) fn resolve(&self, expr: &Expr) -> Option<Expr> {
        let mut all = self.expand(expr)?;
        if all.len() == 1 { all.pop() } else { None }
    }

    /// The same, as a part of a schema.
    pub(crate) fn translate(&self, expr: &Expr) -> Option<spec::Expr> {
        self.resolve(expr)?.to_spec()
    }

    /// Takes `|S| = N - 1` for the definition of `N`, if the input has no such name.
    pub(super) fn add_aliases(&mut self, facts: &[Fact]) {
        for (left, relation, right) in facts.iter().filter_map(Fact::as_chain).flat_map(Chain::pairs) {
            if relation == Comparator::Equal {
                self.add_alias(left, right);
                self.add_alias(right, left);
            }
        }
    }

    fn add_alias(&mut self, defined: &Expr, meaning: &Expr) {
        if let (Some(core), shift) = defined.split_shift()
            && let Some(name) = core.as_name()
            && self.expand(core).is_none()
            && let Some(meaning) = self.resolve(meaning)
        {
            self.aliases.push(Alias { name: name.into(), meaning: meaning.plus(-shift) });
        }
    }
}
