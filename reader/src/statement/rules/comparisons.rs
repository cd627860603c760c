//! Turns a chain of comparisons into constraints.

use gridiff_harness::input::property::DIAGONAL;
use gridiff_harness::input::spec::{self, Choice, Constraint, Literal, Relation, Symbols};

use super::render::{Renderer, Rendering, numeral};
use crate::statement::grammar::Chain;
use crate::statement::layout::{NumberRange, Quantity, ValueType};
use crate::statement::math::{Comparator, Expr, Function, MathTerm, Operator};

/// `N[1] in "1-9"`.
fn nonzero_start(name: &str) -> Constraint {
    let choice = Choice::Among(Symbols::Characters("1-9".into()));
    Constraint::Element { name: name.into(), indices: vec![spec::Expr::Number(1)], choice }
}

/// `1 <= |N| <= 100`.
fn digit_count(name: &str, fewest: i128, most: i128) -> Constraint {
    Constraint::between(spec::Expr::Number(fewest), spec::Expr::length_of(name), spec::Expr::Number(most))
}

/// A schema's division rounds down, which would widen a lower bound.
fn lower_bound(expr: &Expr) -> Option<spec::Expr> {
    match expr.as_negated() {
        Some(quotient @ Expr::Binary(Operator::Divide, _)) => Some(quotient.to_spec()?.negated()),
        _ => expr.clone().rounded_up().to_spec(),
    }
}

fn with_single_sums(expr: &Expr) -> Expr {
    match expr {
        Expr::Call(Function::Sum, summands) if let [inner @ Expr::Call(Function::Sum, _)] = &summands[..] => {
            inner.clone()
        }
        _ => expr.try_map(|operand| Some(with_single_sums(operand))).unwrap_or_else(|| expr.clone()),
    }
}

/// The terms that stand for values of single records.
fn values_outside_sums(expr: &Expr) -> Vec<&MathTerm> {
    match expr {
        Expr::Term(term) if !term.is_unnamed() => vec![term],
        Expr::Binary(_, operands) => operands.iter().flat_map(values_outside_sums).collect(),
        Expr::Bars(inner) if inner.as_term().is_none() => values_outside_sums(inner),
        _ => vec![],
    }
}

impl Renderer<'_> {
    pub(super) fn comparisons(&self, chain: &Chain) -> Vec<Rendering> {
        let ways = [Self::elements, Self::digits, Self::digit_range, Self::chain, Self::chain_within_cases];
        ways.iter().filter_map(|render| render(self, chain)).collect()
    }

    /// A sum over all test cases is one sum less deep where each case has just one of its values.
    fn chain_within_cases(&self, chain: &Chain) -> Option<Rendering> {
        let side = |side: &Vec<Expr>| side.iter().map(with_single_sums).collect();
        let shallow =
            Chain { sides: chain.sides.iter().map(side).collect(), relations: chain.relations.clone() };
        if shallow == *chain { None } else { self.chain(&shallow) }
    }

    /// Whether it can hold for each record, as a schema takes it: `A_1 < B_N` and `S ≠ T` say something else.
    fn is_about_each_record(&self, chain: &Chain) -> bool {
        chain.pairs().all(|(left, _, right)| {
            let mut elements = values_outside_sums(left);
            elements.extend(values_outside_sums(right));
            let arrays: Vec<_> = elements
                .into_iter()
                .flat_map(|term| self.skeleton.find(term).into_iter().map(move |quantity| (term, quantity)))
                .filter(|(_, quantity)| quantity.is_array())
                .collect();
            let is_running =
                |term: &MathTerm| term.indices.last().is_some_and(|index| self.skeleton.is_running(index));
            let is_one_list = arrays.iter().all(|(_, quantity)| quantity.list == arrays[0].1.list);
            let is_nested =
                arrays.iter().any(|(_, quantity)| quantity.axes().len() != arrays[0].1.axes().len());
            let is_whole_string = |(term, quantity): &(&MathTerm, &Quantity)| {
                quantity.is_string && term.indices.len() < quantity.axes().len()
            };
            let compares_strings = arrays.len() > 1 && arrays.iter().any(is_whole_string);
            !compares_strings && (is_one_list || is_nested || arrays.iter().all(|(term, _)| is_running(term)))
        })
    }

    fn chain(&self, chain: &Chain) -> Option<Rendering> {
        if !self.is_about_each_record(chain) {
            return None;
        }
        let mut rendered = spec::Chain { sides: vec![self.side(chain, 0)?], relations: vec![] };
        for (position, comparator) in (1..).zip(&chain.relations) {
            let relation = comparator.to_spec()?;
            let side = self.side(chain, position)?;
            // An equality of lengths is in the layout already.
            let is_idle = relation == Relation::Equal && rendered.sides.last() == Some(&side);
            if !is_idle {
                rendered.relations.push(relation);
                rendered.sides.push(side);
            }
        }
        Some(if rendered.relations.is_empty() { vec![] } else { vec![Constraint::Chain(rendered)] })
    }

    fn side(&self, chain: &Chain, position: usize) -> Option<Vec<spec::Expr>> {
        let mut exprs = Vec::new();
        for expr in &chain.sides[position] {
            exprs.extend(self.skeleton.expand(&self.with_indices(expr, chain)?)?);
        }
        exprs.dedup();
        let is_decimal =
            |term| self.skeleton.find(term).iter().any(|found| found.value_type == ValueType::Decimal);
        if chain.terms().any(is_decimal) {
            return exprs.iter().map(|expr| expr.to_decimal().or_else(|| expr.to_spec())).collect();
        }
        let is_lower_bound = position == 0 && chain.relations[0] == Comparator::AtMost;
        if is_lower_bound && exprs.iter().all(|expr| expr.constant().is_none()) {
            exprs.iter().map(lower_bound).collect()
        } else {
            exprs.iter().map(Expr::to_spec).collect()
        }
    }

    /// Replaces a bare index, as in `P_i < i`, by the number of the element.
    fn with_indices(&self, expr: &Expr, chain: &Chain) -> Option<Expr> {
        if let Expr::Binary(..) = expr {
            return expr.try_map(|operand| self.with_indices(operand, chain));
        }
        if expr.as_name().is_some()
            && self.skeleton.is_running(expr)
            && let Some(element) =
                chain.terms().find(|term| term.indices.last().and_then(Expr::as_name) == expr.as_name())
        {
            let array = self.skeleton.find_one(element)?;
            // A schema numbers elements from 1, and the statement from `first`.
            let first = *array.axes().last()?;
            return Some(Expr::Call(Function::Index, vec![Expr::name(&array.name)]).plus(first - 1));
        }
        Some(expr.clone())
    }

    /// Certain elements that equal a number, as in `grid[0][0] = grid[m-1][n-1] = 1` and `A_{i,i} = 0`.
    fn elements(&self, chain: &Chain) -> Option<Rendering> {
        if chain.relations.iter().any(|&relation| relation != Comparator::Equal) {
            return None;
        }
        let value = chain.exprs().find_map(Expr::constant)?;
        let elements = chain.exprs().filter(|expr| expr.constant().is_none());
        elements.map(|element| self.fixed(element.as_term()?, value)).collect()
    }

    fn fixed(&self, term: &MathTerm, number: i128) -> Option<Constraint> {
        let Quantity { name, value_type, .. } = self.skeleton.find_one(term)?;
        let is_number = *value_type == ValueType::Number;
        let value = if is_number { Literal::Number(number) } else { Literal::Text(number.to_string()) };
        if let [row, col] = &term.indices[..]
            && row == col
            && self.skeleton.is_running(row)
        {
            return Some(Constraint::assignment(DIAGONAL.name, name, value));
        }
        let indices = self.certain_indices(term)?;
        Some(Constraint::Element { name: name.clone(), indices, choice: Choice::Exactly(value) })
    }

    /// The bounds of a number that is held as a string, as in `1 <= N < 10^100`.
    fn digits(&self, chain: &Chain) -> Option<Rendering> {
        let range = NumberRange::of(chain)?;
        let fewest = range.fewest_digits()?;
        let mut rendering = Vec::new();
        for number in self.all_of_type(range.subjects, ValueType::Digits)? {
            if let Some(ceiling) = range.ceiling {
                // With `N < 2^1000` and the sample `1101`, its digits may not be decimal.
                let may_be_binary = number.distinct_values().iter().all(|digit| digit == "0" || digit == "1");
                if may_be_binary && !ceiling.is_exact {
                    return None;
                }
                rendering.push(number.made_of(&number.usual_symbols()));
                rendering.push(digit_count(&number.name, fewest, ceiling.digits));
            } else if fewest > 1 {
                let length = spec::Expr::length_of(&number.name);
                rendering.push(Constraint::comparison(spec::Expr::Number(fewest), Relation::AtMost, length));
            }
            let allows_zero = range.least.is_none_or(|least| least == 0);
            rendering.push(if allows_zero { numeral(&number.name) } else { nonzero_start(&number.name) });
        }
        Some(rendering)
    }

    /// Which of the numbers that the chain allows are ruled out by a constraint on their digits, if any are.
    pub(super) fn numbers_left_out(&self, chain: &Chain, constraint: &Constraint) -> Option<&'static str> {
        let range = NumberRange::of(chain)?;
        for number in self.all_of_type(range.subjects, ValueType::Digits)? {
            if *constraint == nonzero_start(&number.name) && range.least? <= 0 {
                return Some("the numbers below 1");
            }
            if let Some(ceiling) = range.ceiling
                && !ceiling.is_exact
                && *constraint == digit_count(&number.name, range.fewest_digits()?, ceiling.digits)
            {
                return Some("the longest numbers");
            }
        }
        None
    }

    /// The bounds of digits that stand side by side, as in `1 <= c_{i,j} <= 9`.
    fn digit_range(&self, chain: &Chain) -> Option<Rendering> {
        let ([_, cells, _], [Comparator::AtMost, Comparator::AtMost]) =
            (&chain.sides[..], &chain.relations[..])
        else {
            return None;
        };
        let least = chain.least().constant()?;
        let most = chain.most().constant()?;
        if least < 0 || most > 9 {
            return None;
        }
        let digits: Vec<_> = (least..=most).map(|digit| digit.to_string()).collect();
        let cells = self.all_of_type(cells, ValueType::Characters)?;
        Some(cells.iter().map(|cell| cell.made_of(&digits)).collect())
    }

    /// The quantity that each expression names, if all have this type.
    fn all_of_type(&self, exprs: &[Expr], value_type: ValueType) -> Option<Vec<&Quantity>> {
        let quantity = |expr: &Expr| {
            self.skeleton.find_one(expr.as_term()?).filter(|quantity| quantity.value_type == value_type)
        };
        exprs.iter().map(quantity).collect()
    }
}
