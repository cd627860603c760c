//! Chains of comparisons, such as `1 <= H, W <= 1000` and `count(S, "x") >= 2`.

use super::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, Operator, VarId};
use crate::input::property::bound::Bound;
use crate::input::property::count::Counts;
use crate::input::property::{collection, different, product, remainder};
use crate::input::sorting::sort_by_number;
use crate::input::spec::{self, Chain, Function, Relation, Stated};
use crate::input::variable::{Count, Inequality, ROOT, VariableKind};

/// No line of a statement compares more pairs.
const MOST_PAIRS: usize = 400;

/// A side of a comparison.
enum Term {
    Expr(Expr),
    Symbol(String),
    /// How often the variable has this value.
    Count(VarId, i64),
    /// Something else that is measured of the variable's array, with the function that declares a limit on it.
    Measure(VarId, fn(&mut Compiler, VarId, Bound) -> Compiled<()>),
}

impl Compiler {
    pub(super) fn chain(&mut self, chain: &Chain) -> Compiled<()> {
        let mut lefts = self.side(&chain.sides[0])?;
        for (&relation, side) in chain.relations.iter().zip(&chain.sides[1..]) {
            let rights = self.side(side)?;
            if lefts.len() * rights.len() > MOST_PAIRS {
                return Err("this line compares too many names".into());
            }
            for left in &lefts {
                for right in &rights {
                    self.compare(left, relation, right)?;
                }
            }
            lefts = rights;
        }
        Ok(())
    }

    /// One term, or several that have names in them.
    fn side(&mut self, side: &[spec::Expr]) -> Compiled<Vec<Term>> {
        let mut terms = Vec::new();
        for expr in side {
            let term = self.term(expr)?;
            if side.len() > 1 && matches!(term, Term::Expr(Expr::Number(_))) {
                let advice = "write numbers as `1000000`, and one constraint to a line";
                return Err(format!("a comma stands only between names: {advice}"));
            }
            terms.push(term);
        }
        Ok(terms)
    }

    fn term(&mut self, expr: &spec::Expr) -> Compiled<Term> {
        match expr {
            spec::Expr::Symbol(symbol) => Ok(Term::Symbol(symbol.clone())),
            spec::Expr::Call(Function::Count, arguments) => {
                if let [spec::Expr::Name(name), value] = &arguments[..]
                    && let Some(value) = value.as_literal()
                {
                    let var = self.variable(name)?;
                    return Ok(Term::Count(var, self.value_of(var, &value.written())?));
                }
                Err("`count` takes a name and a value, as in `count(S, \"x\")`".into())
            }
            spec::Expr::Call(function @ (Function::Different | Function::Product), arguments)
                if let [spec::Expr::Name(name)] = &arguments[..] =>
            {
                let declare =
                    if *function == Function::Different { different::declare } else { product::declare };
                Ok(Term::Measure(self.variable(name)?, declare))
            }
            _ => Ok(Term::Expr(self.expression(expr, ROOT)?)),
        }
    }

    fn compare(&mut self, left: &Term, relation: Relation, right: &Term) -> Compiled<()> {
        match relation {
            Relation::AtMost => self.order(left, 0, right),
            Relation::Below => self.order(left, 1, right),
            Relation::AtLeast => self.order(right, 0, left),
            Relation::Above => self.order(right, 1, left),
            Relation::Equal => self.equate(left, right),
            Relation::Different => self.tell_apart(left, right),
        }
    }

    fn equate(&mut self, left: &Term, right: &Term) -> Compiled<()> {
        if let Some([left, right]) = self.as_symbols(left, right)? {
            self.at_most(left.clone(), right.clone())?;
            return self.at_most(right, left);
        }
        self.order(left, 0, right)?;
        self.order(right, 0, left)?;
        if let (Term::Expr(left), Term::Expr(right)) = (left, right) {
            remainder::declare(self, left, right);
        }
        Ok(())
    }

    fn tell_apart(&mut self, left: &Term, right: &Term) -> Compiled<()> {
        if let Some([left, right]) = self.as_symbols(left, right)? {
            return self.constrain(Inequality::Different(left, right));
        }
        let (Term::Expr(left), Term::Expr(right)) = (left, right) else {
            return Err("`!=` does not apply to a count".into());
        };
        self.require_numbers(left)?;
        self.require_numbers(right)?;
        self.constrain(Inequality::Different(left.clone(), right.clone()))
    }

    /// Both terms as places in one alphabet, if one is a single value with symbols.
    fn as_symbols(&self, one: &Term, other: &Term) -> Compiled<Option<[Expr; 2]>> {
        let schema = self.schema();
        let with_symbols = |term: &Term| match term {
            Term::Expr(expr)
                if let Some(var) = expr.as_variable()
                    && schema[var].has_symbols() =>
            {
                Some((var, expr.clone()))
            }
            _ => None,
        };
        let ((var, own), other) = match (with_symbols(one), with_symbols(other)) {
            (Some(first), _) => (first, other),
            (None, Some(second)) => (second, one),
            (None, None) => return Ok(None),
        };
        if !schema[var].is_scalar() {
            return Ok(None);
        }
        let other = match (other, with_symbols(other)) {
            (Term::Symbol(symbol), _) => Expr::Number(self.value_of(var, symbol)?.into()),
            (Term::Expr(Expr::Number(number)), _) => {
                Expr::Number(self.value_of(var, &number.to_string())?.into())
            }
            (_, Some((other, expr))) if schema[other].alphabet == schema[var].alphabet => expr,
            _ => return Ok(None),
        };
        Ok(Some([own, other]))
    }

    /// `left + gap <= right`.
    fn order(&mut self, left: &Term, gap: i128, right: &Term) -> Compiled<()> {
        match (left, right) {
            (Term::Expr(left), Term::Expr(right)) => {
                self.require_numbers(left)?;
                self.require_numbers(right)?;
                let least = left.clone() + gap;
                if let (Expr::Number(0), &Expr::Value(var)) = (&least, right) {
                    self.stated_from_zero.insert(var);
                }
                if right.leaves().into_iter().any(|leaf| matches!(leaf, Expr::Held(_))) {
                    for var in left.variables() {
                        collection::look_ahead(self, var, least.clone(), right.clone());
                    }
                }
                self.at_most(least, right.clone())
            }
            (Term::Expr(least), &Term::Measure(var, declare)) => {
                self.require_outside_array(var, least)?;
                declare(self, var, Bound::AtLeast(least.clone() + gap))
            }
            (&Term::Measure(var, declare), Term::Expr(most)) => {
                self.require_outside_array(var, most)?;
                declare(self, var, Bound::AtMost(most.clone() + -gap))
            }
            (Term::Expr(least), &Term::Count(var, value)) => {
                self.limit_count(var, value, Some(least.clone() + gap), None)
            }
            (&Term::Count(var, value), Term::Expr(most)) => {
                self.limit_count(var, value, None, Some(most.clone() + -gap))
            }
            _ => Err("these two cannot be compared".into()),
        }
    }

    fn require_outside_array(&self, var: VarId, limit: &Expr) -> Compiled<()> {
        let array = self.array_of(var)?;
        self.require_numbers(limit)?;
        if !self.schema().is_within(self.schema()[array].parent, self.schema().innermost([limit])?) {
            return Err("a count's limits can only name values outside its array".into());
        }
        Ok(())
    }

    /// Narrows how often a grid or an array has the value.
    pub(crate) fn limit_count(
        &mut self,
        var: VarId,
        value: i64,
        min: Option<Expr>,
        max: Option<Expr>,
    ) -> Compiled<()> {
        for limit in min.iter().chain(&max) {
            self.require_outside_array(var, limit)?;
        }
        let mut counts = self.counts.remove(&var).map(|earlier| earlier.item).unwrap_or_default();
        let index = counts.iter().position(|count| count.value == value).unwrap_or(counts.len());
        if index == counts.len() {
            counts.push(Count::unlimited(value));
        }
        let unlimited = Count::unlimited(value);
        let count = &mut counts[index];
        if let Some(min) = min {
            count.min = tighter(Operator::Max, &count.min, &unlimited.min, min);
        }
        if let Some(max) = max {
            count.max = tighter(Operator::Min, &count.max, &unlimited.max, max);
        }
        self.counts.insert(var, Stated::new(counts, self.origin.clone()));
        Ok(())
    }

    /// Gives each array its counts, and room for the values that they ask for.
    pub(super) fn make_room_for_counts(&mut self) -> Compiled<()> {
        let mut by_var: Vec<_> = self.counts.drain().collect();
        sort_by_number(&mut by_var, &|(var, _)| *var as i64);
        for (var, Stated { item: counts, origin }) in by_var {
            self.origin = origin;
            let mins = counts.iter().map(|count| count.min.clone());
            if let Some(needed) = mins.reduce(|one, other| Expr::apply(Operator::Add, one, other)) {
                self.imply(needed, self.size_of(self.schema().holder(var)))?;
            }
            match &mut self.builder.schema.variables[var].kind {
                VariableKind::Grid(grid) => grid.counts = counts,
                _ => self.require(Counts(counts), vec![var]),
            }
        }
        Ok(())
    }
}

/// The limit that a known and a new one make together.
fn tighter(choose: Operator, known: &Expr, unlimited: &Expr, new: Expr) -> Expr {
    if known == unlimited { new } else { Expr::apply(choose, known.clone(), new) }
}
