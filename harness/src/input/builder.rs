//! Declares a schema's parts one by one, and then works out what follows from them.

use super::alphabet::Alphabet;
use super::constraint::Constraint;
use super::expr::{Expr, VarId};
use super::grid_shape::GridShape;
use super::layout::{Block, Word};
use super::property::{Property, Rule};
use super::schema::Schema;
use super::scope::Scope;
use super::span::Span;
use super::variable::{Count, GridKind, Kind, Limit, ROOT, Role, Variable};

/// Joining constraints takes quadratic time. Real statements have a few dozen.
const MOST_JOINED: usize = 300;

pub(crate) struct Builder {
    pub(crate) schema: Schema,
    constraints: Vec<Constraint>,
}

/// The constraints leave this variable no value.
#[derive(Debug)]
pub(crate) struct Unsatisfiable(pub(crate) VarId);

impl Builder {
    pub(crate) fn new() -> Self {
        Self { schema: Schema::opaque(), constraints: vec![] }
    }

    fn declare(&mut self, parent: VarId, name: &str, kind: Kind, alphabet: Alphabet) -> VarId {
        let (var, slot) = (self.schema.variables.len(), self.schema.list(parent).fields.len());
        self.schema.variables.push(Variable::new(name, parent, slot, kind, alphabet));
        if let Kind::List(list) = &mut self.schema.variables[parent].kind {
            list.fields.push(var);
        }
        var
    }

    pub(crate) fn scalar(&mut self, parent: VarId, name: &str, alphabet: Alphabet) -> VarId {
        self.declare(parent, name, Kind::Scalar, alphabet)
    }

    pub(crate) fn list(&mut self, parent: VarId, name: &str, len: Expr) -> VarId {
        self.declare(parent, name, Kind::list(len), any_number())
    }

    /// A grid of these layers, rows and columns, with the shape's cells and their rules.
    pub(crate) fn grid(&mut self, parent: VarId, name: &str, extent: [Expr; 3], shape: GridShape) -> VarId {
        let counts = shape.quotas.iter().map(|quota| Count {
            value: quota.cell,
            min: quota.min.into(),
            max: quota.max.into(),
        });
        let (counts, alphabet) = (counts.collect(), shape.alphabet.clone());
        self.declare(parent, name, Kind::Grid(Box::new(GridKind { extent, shape, counts })), alphabet)
    }

    /// The sum of the term over the innermost list that it names.
    pub(crate) fn sum(&mut self, term: Expr) -> Result<Expr, String> {
        let list = self.schema.innermost([&term])?;
        if list == ROOT || self.schema[list].as_grid().is_some() {
            return Err("`sum` needs a value of an array or of a repeated block".into());
        }
        if term.variables().any(|var| self.schema[var].presence.is_some()) {
            return Err("`sum` needs a value that every kind of line has".into());
        }
        self.schema.sums.push((list, term));
        Ok(Expr::Sum(self.schema.sums.len() - 1))
    }

    pub(crate) fn constrain(&mut self, constraint: Constraint) -> Result<(), String> {
        self.schema.impose(&constraint)?;
        self.constraints.push(constraint);
        Ok(())
    }

    pub(crate) fn at_most(&mut self, left: Expr, right: Expr) -> Result<(), String> {
        self.constrain(Constraint::AtMost(left, right))
    }

    pub(crate) fn rule(&mut self, property: Property, vars: Vec<VarId>) {
        self.schema.rules.push(Rule { property, vars });
    }

    /// Draws the consequences of the constraints so far. Each variable's alphabet then has its true bounds.
    pub(crate) fn narrow(&mut self) -> Result<(), Unsatisfiable> {
        /// A bound travels one variable further in each round.
        const MOST_ROUNDS: usize = 32;
        self.join_constraints()?;
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for var in
                self.schema.ids().filter(|&var| !self.schema[var].limits.is_empty()).collect::<Vec<_>>()
            {
                let span = self.schema.scope_at(var).span(var).ok_or(Unsatisfiable(var))?;
                if let Alphabet::Numbers(known) = &mut self.schema.variables[var].alphabet {
                    has_changed |= std::mem::replace(known, span) != span;
                }
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    fn join_constraints(&mut self) -> Result<(), Unsatisfiable> {
        let mut next = 0;
        while next < self.constraints.len() && self.constraints.len() < MOST_JOINED {
            let (newest, earlier) = (&self.constraints[next], &self.constraints[..next]);
            let pairs = earlier.iter().flat_map(|other| [(newest, other), (other, newest)]);
            if let Some(var) = pairs.clone().find_map(|(lower, upper)| self.schema.above_itself(lower, upper))
            {
                return Err(Unsatisfiable(var));
            }
            let joined: Vec<_> = pairs.filter_map(|(lower, upper)| self.schema.join(lower, upper)).collect();
            for constraint in joined {
                if !self.constraints.contains(&constraint) {
                    self.constrain(constraint).expect("a joined constraint limits some variable");
                }
            }
            next += 1;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self, layout: Vec<Block>) -> Result<Schema, Unsatisfiable> {
        self.narrow()?;
        let mut schema = Schema { layout, ..self.schema };
        for var in schema.ids() {
            let is_in_alphabet = |limit: &Limit| {
                matches!(limit, Limit::AtLeast(Expr::Number(_)) | Limit::AtMost(Expr::Number(_)))
            };
            if let Variable { alphabet: Alphabet::Numbers(_), limits, .. } = &mut schema.variables[var] {
                limits.retain(|limit| !is_in_alphabet(limit));
            }
            schema.widen_shape(var);
        }
        schema.assign_roles();
        schema.ids().for_each(|var| schema.variables[var].indexes = schema.indexed_by(var));
        (ROOT..schema.variables.len()).for_each(|var| schema.order_fields(var));
        schema.rules.sort_by_key(|rule| rule.property.turn());
        Ok(schema)
    }
}

pub(crate) fn any_number() -> Alphabet {
    Alphabet::Numbers(Span::ALL)
}

pub(crate) fn lengths(range: &std::ops::RangeInclusive<usize>) -> Alphabet {
    let number = |len: &usize| i64::try_from(*len).unwrap_or(i64::MAX);
    Alphabet::Numbers(Span { min: number(range.start()), max: number(range.end()) })
}

impl Schema {
    /// A line with the numbers of rows and columns, and then the rows.
    pub(crate) fn of_grid(shape: GridShape, is_spaced: bool) -> Self {
        let mut builder = Builder::new();
        let rows = builder.scalar(ROOT, "the number of rows", lengths(&shape.rows));
        let cols = builder.scalar(ROOT, "the number of columns", lengths(&shape.cols));
        let grid = builder.grid(ROOT, "the grid", [1.into(), Expr::Value(rows), Expr::Value(cols)], shape);
        let header = Block::Line(vec![Word::Value(rows), Word::Value(cols)]);
        let layout = vec![header, Block::Rows { grid, is_spaced, has_gaps: false }];
        builder.finish(layout).expect("there are no constraints")
    }

    /// A scope inside any record that has the variable, in which no value is known.
    pub(crate) fn scope_at(&self, var: VarId) -> Scope<'_> {
        let (mut scope, lists) = (Scope::new(self), self.ancestors(var).collect::<Vec<_>>());
        lists.into_iter().rev().for_each(|list| scope.enter_any(list));
        scope
    }

    /// Makes a grid's shape allow all that some values of the other variables allow.
    fn widen_shape(&mut self, var: VarId) {
        let Some(grid) = self[var].as_grid() else { return };
        let scope = self.scope_at(var);
        let [layers, rows, cols] = grid.extent.each_ref().map(|len| scope.interval(len).lengths());
        let shape = GridShape {
            square: grid.extent[1] == grid.extent[2] && rows.start() != rows.end(),
            layers,
            rows,
            cols,
            alphabet: self[var].alphabet.clone(),
            quotas: grid.counts.iter().map(|count| scope.quota(count)).collect(),
            ..grid.shape.clone()
        };
        if let Kind::Grid(grid) = &mut self.variables[var].kind {
            grid.shape = shape;
        }
    }

    fn assign_roles(&mut self) {
        let mut roles = Vec::new();
        for grid in self.variables.iter().filter_map(Variable::as_grid) {
            let [layers, rows, cols] = &grid.extent;
            roles.extend([(rows, Role::Rows), (cols, Role::Cols), (layers, Role::Layers)]);
        }
        for var in self.ids() {
            if let Kind::List(list) = &self[var].kind {
                let role = match list.fields.iter().all(|&field| self[field].is_scalar()) {
                    true => Role::Length,
                    false if self[var].parent == ROOT && self.list(ROOT).fields.len() <= 2 => Role::Cases,
                    false => Role::OuterLength,
                };
                roles.push((&list.len, role));
            }
        }
        let mut roles: Vec<_> =
            roles.into_iter().flat_map(|(len, role)| len.variables().map(move |var| (var, role))).collect();
        for rule in self.rules.iter().filter(|rule| rule.property.is_about_edges()) {
            let last = self.last_vertex(&rule.vars).and_then(Expr::as_shifted);
            roles.extend(last.map(|(count, _)| (count, Role::Vertices)));
        }
        roles.into_iter().for_each(|(var, role)| _ = self.variables[var].role.get_or_insert(role));
    }

    /// The highest bound of these ends of an edge that is a variable outside their list, such as `N - 1`.
    pub(crate) fn last_vertex(&self, ends: &[VarId]) -> Option<&Expr> {
        let bounds = ends.iter().flat_map(|&end| &self[end].limits).filter_map(|limit| {
            let Limit::AtMost(most) = limit else { return None };
            let (count, shift) = most.as_shifted()?;
            (self[count].parent != self[ends[0]].parent).then_some((count, shift, most))
        });
        // Bounds by other variables come later, and only follow from the stated one: `N <= M + 1` in a connected graph.
        let (stated, ..) = bounds.clone().next()?;
        bounds.filter(|bound| bound.0 == stated).max_by_key(|bound| bound.1).map(|bound| bound.2)
    }

    /// The size that bounds the variable from above, if that makes it an index.
    fn indexed_by(&self, var: VarId) -> Option<VarId> {
        if self[var].role.is_some() || self[var].alphabet.span().min < 0 {
            return None;
        }
        self[var].limits.iter().find_map(|limit| {
            let Limit::AtMost(most) = limit else { return None };
            let (count, _) = match *most.as_shifted_leaf()?.0 {
                Expr::Index(list) => self.list(list).len.as_shifted()?,
                _ => most.as_shifted()?,
            };
            (self[count].role.is_some() || self[count].parent != self.holder(var)).then_some(count)
        })
    }

    fn order_fields(&mut self, var: VarId) {
        let Kind::List(list) = &self[var].kind else { return };
        let mut order = list.fields.clone();
        let is_tag = |field| {
            self.variables
                .iter()
                .any(|other| other.presence.as_ref().is_some_and(|presence| presence.tag == field))
        };
        order.sort_by_key(|&field| (!self[field].is_scalar(), !is_tag(field), self[field].role.is_none()));
        if let Kind::List(list) = &mut self.variables[var].kind {
            list.order = order;
        }
    }
}
