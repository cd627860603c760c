//! From the names in an expression to their variables.

use super::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, Operator, VarId};
use crate::input::property::collection::collection_of;
use crate::input::spec::{self, Function};
use crate::input::variable::ROOT;

/// `|x|` holds `x` twice, so its cost doubles with each level.
const MOST_NESTED_BARS: usize = 11;

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Context {
    /// The innermost repeated block, for a length. A constraint stands in none.
    block: VarId,
    bars: usize,
}

impl Compiler {
    pub(super) fn expression(&mut self, expr: &spec::Expr, block: VarId) -> Compiled<Expr> {
        self.resolve(expr, Context { block, bars: 0 })
    }

    fn resolve(&mut self, expr: &spec::Expr, context: Context) -> Compiled<Expr> {
        match expr {
            spec::Expr::Number(number) => Ok(Expr::Number(*number)),
            spec::Expr::Name(name) if name == spec::Expr::REPETITION && context.block != ROOT => {
                Ok(Expr::Index(context.block))
            }
            spec::Expr::Name(name) => Ok(Expr::Value(self.variable(name)?)),
            spec::Expr::Decimal { .. } => Err(format!("expected a whole number, found {expr}")),
            spec::Expr::Symbol(symbol) => Err(format!("expected a number or a name, found {symbol:?}")),
            spec::Expr::Negative(inner) => Ok(Expr::Number(0) - self.resolve(inner, context)?),
            spec::Expr::Bars(inner) => self.bars(inner, context),
            spec::Expr::Binary(operator, operands) => {
                let left = self.resolve(&operands[0], context)?;
                let right = self.resolve(&operands[1], context)?;
                let divides = matches!(operator, spec::Operator::Divide | spec::Operator::Remainder);
                if divides && matches!(right, Expr::Number(..=0)) {
                    return Err("a divisor must be above 0".into());
                }
                if *operator == spec::Operator::Remainder && matches!(right, Expr::Value(_)) {
                    self.imply(1.into(), right.clone())?;
                }
                Ok(Expr::apply(operation(*operator), left, right))
            }
            spec::Expr::Call(function, arguments) => {
                let mut resolved = Vec::new();
                for argument in arguments {
                    resolved.push(self.resolve(argument, context)?);
                }
                self.call(*function, &resolved)
            }
        }
    }

    fn bars(&mut self, inner: &spec::Expr, context: Context) -> Compiled<Expr> {
        if context.bars == MOST_NESTED_BARS {
            return Err("this expression is nested too deeply".into());
        }
        let inner = self.resolve(inner, Context { bars: context.bars + 1, ..context })?;
        if let Expr::Value(var) = inner
            && let Some(length) = self.length_of(var)
        {
            return Ok(length.clone());
        }
        Ok(Expr::apply(Operator::Max, inner.clone(), Expr::Number(0) - inner))
    }

    /// The length of the variable's array. A stated length needs no `|A|`, which is then an absolute value, unless
    /// the values are symbols.
    fn length_of(&self, var: VarId) -> Option<&Expr> {
        let schema = self.schema();
        let variable = &schema[var];
        let array = &schema[schema.holder(var)];
        let is_unstated = self.unstated_length(&variable.name).is_some();
        if array.name == variable.name && (is_unstated || variable.has_symbols()) {
            array.lengths().last()
        } else {
            None
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Compiled<Expr> {
        match (function, arguments) {
            (Function::Min, [first, rest @ ..]) => Ok(fold(Operator::Min, first, rest)),
            (Function::Max, [first, rest @ ..]) => Ok(fold(Operator::Max, first, rest)),
            (Function::Sum, [term]) => {
                self.require_numbers(term)?;
                self.builder.sum(term.clone())
            }
            (Function::Index, &[Expr::Value(var)]) if self.schema()[var].parent != ROOT => {
                Ok(Expr::Index(self.schema()[var].parent))
            }
            (Function::Previous, &[Expr::Value(var)]) if self.schema()[var].is_scalar() => {
                Ok(Expr::Recalled { var, list: self.array_of(var)?, shift: -1 })
            }
            (Function::Held, &[Expr::Value(var)]) => Ok(Expr::Held(collection_of(self, var)?)),
            (Function::Different | Function::Product | Function::Decimals, _) => {
                Err(format!("`{0}` stands alone on its side, as in `{0}(A) <= 2`", function.name()))
            }
            (Function::Count, _) => {
                Err("a count stands alone on its side, as in `count(S, \"x\") >= 2`".into())
            }
            _ => Err(format!("`{}` needs one value of an array or of a repeated block", function.name())),
        }
    }
}

fn operation(operator: spec::Operator) -> Operator {
    match operator {
        spec::Operator::Add => Operator::Add,
        spec::Operator::Subtract => Operator::Subtract,
        spec::Operator::Multiply => Operator::Multiply,
        spec::Operator::Divide => Operator::Divide,
        spec::Operator::Remainder => Operator::Remainder,
        spec::Operator::Power => Operator::Power,
    }
}

fn fold(operator: Operator, first: &Expr, rest: &[Expr]) -> Expr {
    let mut result = first.clone();
    for next in rest {
        result = Expr::apply(operator, result, next.clone());
    }
    result
}
