//! The layout of a function's arguments. Examples show their types, and constraints name their lengths.

use anyhow::bail;

use super::argument::{Argument, word};
use super::examples::Examples;
use super::fallback::Fallback;
use super::lookup::Layout;
use super::shapes::Shapes;
use super::sizes::needs_rows;
use super::variable::{Form, Variable};
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, Term};

impl Examples {
    /// `task` is the statement's prose, which may name a length too.
    pub(crate) fn layout(&self, facts: &[Fact], task: &str) -> anyhow::Result<Layout> {
        let argument = |(position, name)| {
            Argument::new(name, self.inputs.iter().map(|values| &values[position]).collect())
        };
        let arguments = self
            .names
            .iter()
            .map(String::as_str)
            .enumerate()
            .map(argument)
            .collect::<anyhow::Result<Vec<_>>>()?;
        let mut builder = Builder { shapes: Shapes::new(&arguments, facts, task), layout: Layout::default() };
        builder.layout.lines.push(format!("arguments({})", self.names.join(", ")));
        for argument in
            arguments.iter().filter(|argument| builder.shapes.axes(argument) == 0).collect::<Vec<_>>()
        {
            builder.declare(argument);
        }
        for argument in &arguments {
            let symbols = if argument.form == Form::Boolean { " in {false, true}" } else { "" };
            let line = builder.line(argument)? + symbols;
            builder.layout.lines.push(line);
        }
        builder.layout.add_aliases(facts);
        builder.layout.add_fallbacks();
        Ok(builder.layout)
    }
}

struct Builder<'a> {
    shapes: Shapes<'a>,
    layout: Layout,
}

impl Builder<'_> {
    fn declare(&mut self, argument: &Argument) -> usize {
        let term =
            Term { name: argument.name.into(), indices: vec![Expr::From(0); self.shapes.axes(argument)] };
        let words = argument.leaves().into_iter().map(word);
        let seen = match argument.form {
            Form::Characters => words.collect::<String>().chars().map(String::from).collect(),
            _ => words.collect(),
        };
        let (form, is_string) = (argument.form, self.shapes.has_strings(argument));
        let variable =
            Variable { form, is_string, seen, ..Variable::new(argument.name, term, &self.layout.variables) };
        self.layout.variables.push(variable);
        self.layout.variables.len() - 1
    }

    fn line(&mut self, argument: &Argument) -> anyhow::Result<String> {
        let axes = self.shapes.axes(argument);
        if axes == 0 {
            return Ok(self.layout.find(&Term::named(argument.name))[0].name.clone());
        } else if let Some(members) = self.shapes.members(argument) {
            return Ok(self.tuples(argument, members));
        }
        let var = self.declare(argument);
        let has_empty = (0..axes).any(|depth| argument.lengths(depth).concat().contains(&0));
        let is_grid = axes > 1
            && !has_empty
            && (1..axes).all(|depth| self.shapes.is_even(argument, depth))
            && !needs_rows(&self.shapes.facts, argument.name, self.shapes.has_strings(argument));
        let name = self.layout.variables[var].name.clone();
        let is_even_by_chance = |depth| {
            self.shapes.is_even(argument, depth) && self.shapes.equal_lengths(argument, depth).is_empty()
        };
        if (1..axes).any(is_even_by_chance) {
            self.layout.narrowed.push(format!("rows of one length in {name}"));
        }
        let own = Expr::Bars(Expr::name(&name).into());
        let mut lengths = Vec::new();
        for depth in 0..axes {
            let is_shared = match depth {
                0 => axes > 1 || !self.shapes.equal_lengths(argument, 0).is_empty(),
                _ => is_grid || depth + 1 < axes || self.shapes.is_even(argument, depth),
            };
            lengths.push(if is_shared { self.shared_length(argument, depth, is_grid) } else { own.clone() });
        }
        if lengths.contains(&own) {
            self.layout
                .fallbacks
                .extend(Fallback::bounds(&own.to_string(), argument.lengths(axes - 1).concat().into_iter()));
        }
        let bracket = |length: &Expr| if *length == own { "[]".into() } else { format!("[{length}]") };
        let line = match &lengths[..] {
            [_, _] | [_, _, _] if is_grid => {
                format!("{name}{}", lengths.iter().map(bracket).collect::<String>())
            }
            [only] => format!("{name}{}", bracket(only)),
            [outer, inner] => format!("{outer} times: {name}{}", bracket(inner)),
            [outer, middle, inner] if argument.is_even_at(1) => {
                format!("{outer} times: {middle} times: {name}{}", bracket(inner))
            }
            _ => bail!(
                "`{}` has lists of lists of different lengths, which no schema describes",
                argument.name
            ),
        };
        let variable = &mut self.layout.variables[var];
        (variable.is_grid, variable.lengths, variable.list) = (is_grid, lengths, Some(var));
        Ok(if argument.form == Form::Characters && !variable.is_string { line + " as list" } else { line })
    }

    fn tuples(&mut self, argument: &Argument, members: Vec<String>) -> String {
        let count = (argument.depth == 2).then(|| self.shared_length(argument, 0, false));
        let lengths: Vec<_> = count.iter().cloned().chain([Expr::Number(members.len() as i128)]).collect();
        let (first, leaves) = (self.layout.variables.len(), argument.leaves());
        for (position, name) in members.iter().enumerate() {
            let indices =
                count.iter().map(|_| Expr::From(0)).chain([Expr::Number(position as i128)]).collect();
            self.layout.variables.push(Variable {
                lengths: lengths.clone(),
                list: count.as_ref().map(|_| first),
                seen: leaves.iter().copied().skip(position).step_by(members.len()).map(word).collect(),
                ..Variable::new(name, Term { name: argument.name.into(), indices }, &self.layout.variables)
            });
        }
        let names =
            self.layout.variables[first..].iter().map(|member| &*member.name).collect::<Vec<_>>().join(" ");
        count.map_or(names.clone(), |count| format!("({names})[{count}]"))
    }

    /// The length that all lists at this depth have: another argument, a formula, or a name of its own.
    fn shared_length(&mut self, argument: &Argument, depth: usize, is_grid: bool) -> Expr {
        let equals = self.shapes.equal_lengths(argument, depth);
        let has_length = |expr: &Expr| expr.parts().iter().any(|part| matches!(part, Expr::Length(_)));
        let is_declared = |expr: &Expr| {
            expr.terms().all(|term| self.layout.variables.iter().any(|known| known.term.name == term.name))
        };
        let formula = equals
            .iter()
            .copied()
            .filter(|expr| !has_length(expr))
            .min_by_key(|expr| (!is_declared(expr), expr.as_name().is_some()));
        let has_depth = |expr: &&Expr| {
            expr.terms().all(|term| {
                self.layout.find(term).iter().all(|other| other.lengths.len() > term.indices.len())
            })
        };
        let of_other = equals.iter().copied().filter(has_depth).find_map(|expr| self.layout.resolve(expr));
        let is_square = depth == 1
            && (equals.iter().any(|expr| self.shapes.is_length(expr, argument, 0))
                || self.shapes.facts.is_empty() && argument.is_square());
        let axis = if is_grid {
            ["layers", "rows", "cols"][(3 + depth).saturating_sub(self.shapes.axes(argument))]
        } else {
            ["len", "width", "depth"][depth.min(2)]
        };
        let length = match (formula, of_other) {
            (Some(formula), _) => formula.clone(),
            (None, _) if is_square => return self.shared_length(argument, 0, is_grid),
            (None, Some(length)) => return length,
            (None, None) => Expr::name(&format!("{}_{axis}", argument.name)),
        };
        for term in length.terms() {
            if !self.layout.variables.iter().any(|known| known.term.name == term.name) {
                let solved = |seen: i128| {
                    (0..=2 * seen + 2).find(|&value| length.value(&|_| Some(value)) == Some(seen))
                };
                let seen =
                    argument.lengths(depth).concat().into_iter().filter_map(|seen| solved(seen.into()));
                let seen = seen.map(|seen| seen.to_string()).collect();
                self.layout.variables.push(Variable {
                    seen,
                    ..Variable::new(&term.name, term.clone(), &self.layout.variables)
                });
            }
        }
        self.layout.resolve(&length).unwrap_or(length)
    }
}
