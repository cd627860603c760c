//! Writes a chain of comparisons, and the elements that it names.

use super::render::{Renderer, Wording};
use crate::statement::grammar::Chain;
use crate::statement::layout::{Form, symbols_line};
use crate::statement::math::{Expr, Operator, Term};

impl Renderer<'_> {
    pub(super) fn comparisons(&self, chain: &Chain) -> Vec<Wording> {
        [Self::elements, Self::positive_digits, Self::digits, Self::digit_range, Self::chain]
            .iter()
            .filter_map(|wording| wording(self, chain))
            .collect()
    }

    fn chain(&self, chain: &Chain) -> Option<Wording> {
        let mut sides = Vec::new();
        for (position, side) in chain.sides.iter().enumerate() {
            let expanded = side.iter().map(|expr| self.layout.expand(&self.with_indices(expr, chain)?));
            let mut exprs = expanded.collect::<Option<Vec<_>>>()?.concat();
            exprs.dedup();
            // A schema's division rounds down, which would widen a lower bound.
            if position == 0
                && chain.relations[0] == "<="
                && exprs.iter().all(|expr| expr.constant().is_none())
            {
                exprs = exprs.into_iter().map(Expr::rounded_up).collect();
            }
            sides.push(exprs.iter().map(Expr::to_string).collect::<Vec<_>>().join(", "));
        }
        // An equality of lengths is in the layout already.
        let is_news = |position: &usize| {
            chain.relations[position - 1] != "=" || sides[position - 1] != sides[*position]
        };
        let rest: String = (1..sides.len())
            .filter(is_news)
            .map(|at| format!(" {} {}", chain.relations[at - 1], sides[at]))
            .collect();
        Some(if rest.is_empty() { vec![] } else { vec![format!("{}{rest}", sides[0])] })
    }

    /// Replaces a bare index, as in `P_i < i`, by the number of the element.
    fn with_indices(&self, expr: &Expr, chain: &Chain) -> Option<Expr> {
        let is_indexed = |term: &&Term| term.indices.last() == Some(expr) && self.layout.is_running(expr);
        match chain.exprs().flat_map(Expr::terms).find(is_indexed) {
            Some(element) if expr.as_name().is_some() => {
                let variable = self.layout.find_one(element)?;
                Some(Expr::Call("index", vec![Expr::name(&variable.name)]).plus(variable.axes().last()? - 1))
            }
            _ if matches!(expr, Expr::Binary(..)) => {
                expr.try_map(|operand| self.with_indices(operand, chain))
            }
            _ => Some(expr.clone()),
        }
    }

    /// Certain elements that equal a number, as in `grid[0][0] = grid[m-1][n-1] = 1` and `A_{i,i} = 0`.
    fn elements(&self, chain: &Chain) -> Option<Wording> {
        let value = chain
            .exprs()
            .find_map(Expr::constant)
            .filter(|_| chain.relations.iter().all(|sign| *sign == "="))?;
        let fixed = |term: &Term| match &term.indices[..] {
            [row, col] if row == col && self.layout.is_running(row) => {
                Some(format!("diagonal({})", self.layout.find_one(term)?.name))
            }
            _ => self.element(term),
        };
        let terms = chain.exprs().filter(|expr| expr.constant().is_none());
        terms.map(|expr| Some(format!("{} = {value}", fixed(expr.as_term()?)?))).collect()
    }

    /// The one element that the term names, counted from 1.
    pub(super) fn element(&self, term: &Term) -> Option<String> {
        let variable = self.layout.find_one(term)?;
        let axes = variable.axes();
        let is_certain = !term.indices.iter().any(|index| self.layout.is_running(index));
        let index = |(index, first): (&Expr, &i128)| {
            let index = self.layout.resolve(index)?;
            Some(format!(
                "[{}]",
                if index.as_name().is_some() && *first == 0 { index } else { index.plus(1 - first) }
            ))
        };
        let indices = term.indices.iter().zip(&axes).map(index).collect::<Option<String>>()?;
        let is_whole =
            !axes.is_empty() && [axes.len(), variable.term.indices.len()] == [term.indices.len(); 2];
        (is_certain && is_whole).then(|| format!("{}{indices}", variable.name))
    }

    /// That a number which is held as a string is positive, or not negative.
    fn positive_digits(&self, chain: &Chain) -> Option<Wording> {
        let ([numbers, least], [">="]) = (&chain.sides[..], &chain.relations[..]) else { return None };
        least[0].constant().filter(|&least| least <= 1)?;
        let line = |number: &Expr| {
            let variable =
                self.layout.find_one(number.as_term()?).filter(|variable| variable.form == Form::Digits)?;
            Some(format!("{}[1] in \"1-9\"", variable.name))
        };
        numbers.iter().map(line).collect()
    }

    /// The bounds of a number that is held as a string, as in `1 <= N < 10^100`.
    fn digits(&self, chain: &Chain) -> Option<Wording> {
        let [least, numbers, most] = &chain.sides[..] else { return None };
        let Expr::Binary(Operator::Power, power) = &most[0] else { return None };
        let digits =
            power[1].constant().filter(|_| power[0] == Expr::Number(10) && least[0].constant() <= Some(1))?;
        let lines = |number: &Expr| {
            let name = &self
                .layout
                .find_one(number.as_term()?)
                .filter(|variable| variable.form == Form::Digits)?
                .name;
            Some([
                format!("{name} in \"0-9\""),
                format!("1 <= |{name}| <= {digits}"),
                format!("{name}[1] in \"1-9\""),
            ])
        };
        Some(numbers.iter().map(lines).collect::<Option<Vec<_>>>()?.concat())
    }

    /// The bounds of digits that stand side by side, as in `1 <= c_{i,j} <= 9`.
    fn digit_range(&self, chain: &Chain) -> Option<Wording> {
        let ([least, cells, most], ["<=", "<="]) = (&chain.sides[..], &chain.relations[..]) else {
            return None;
        };
        let digits = Some(least[0].constant()?..=most[0].constant()?)
            .filter(|range| *range.start() >= 0 && *range.end() <= 9)?;
        let digits: Vec<_> = digits.map(|digit| digit.to_string()).collect();
        let line = |cell: &Expr| {
            let variable =
                self.layout.find_one(cell.as_term()?).filter(|variable| variable.form == Form::Characters)?;
            Some(symbols_line(&variable.name, variable.form, &digits))
        };
        cells.iter().map(line).collect()
    }
}
