//! The last stage: what each variable is for, which the generator and the shrinker go by.

use crate::input::expr::{Expr, VarId};
use crate::input::grid_shape::GridShape;
use crate::input::layout::Block;
use crate::input::schema::Schema;
use crate::input::sorting::sort_by_number;
use crate::input::variable::{Limit, ListKind, ROOT, Role, VariableKind};

impl Schema {
    pub(super) fn finish(&mut self, layout: Vec<Block>) {
        self.layout = layout;
        for var in self.ids() {
            self.drop_constant_limits(var);
            self.widen_shape(var);
        }
        for (var, role) in self.roles() {
            self.variables[var].role.get_or_insert(role);
        }
        for var in self.ids() {
            self.variables[var].indexes = self.indexed_by(var);
        }
        for var in ROOT..self.variables.len() {
            self.order_fields(var);
        }
        sort_by_number(&mut self.rules, &|rule| rule.property.repair_phase() as i64);
    }

    /// A number's alphabet has these by now.
    fn drop_constant_limits(&mut self, var: VarId) {
        let variable = &mut self.variables[var];
        if !variable.has_symbols() {
            variable.limits.retain(|limit| {
                !matches!(limit, Limit::AtLeast(Expr::Number(_)) | Limit::AtMost(Expr::Number(_)))
            });
        }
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
        if let VariableKind::Grid(grid) = &mut self.variables[var].kind {
            grid.shape = shape;
        }
    }

    /// Each role of each size. Where a size has several, the first counts.
    fn roles(&self) -> Vec<(VarId, Role)> {
        let mut lengths = Vec::new();
        for var in self.ids() {
            if let Some(grid) = self[var].as_grid() {
                let [layers, rows, cols] = &grid.extent;
                lengths.extend([(rows, Role::Rows), (cols, Role::Cols), (layers, Role::Layers)]);
            }
        }
        for var in self.ids() {
            if let VariableKind::List(list) = &self[var].kind {
                lengths.push((&list.len, self.role_of_length(var, list)));
            }
        }
        let mut roles = Vec::new();
        for (len, role) in lengths {
            roles.extend(len.variables().map(|var| (var, role)));
        }
        for rule in &self.rules {
            if rule.property.is_about_edges()
                && let Some((count, _)) = self.last_vertex(&rule.members).and_then(Expr::as_shifted)
            {
                roles.push((count, Role::Vertices));
            }
        }
        roles
    }

    fn role_of_length(&self, var: VarId, list: &ListKind) -> Role {
        let is_class = self.callee().is_some_and(|callee| callee.class.is_some());
        // The calls of a class are the steps of one test, whatever their arguments are.
        if list.fields.iter().all(|&field| self[field].is_scalar()) {
            Role::Length
        } else if !is_class && self[var].parent == ROOT && self.list(ROOT).fields.len() <= 2 {
            Role::Cases
        } else {
            Role::OuterLength
        }
    }

    /// The highest bound of these ends of an edge that is a variable outside their list, such as `N - 1`.
    pub(crate) fn last_vertex(&self, ends: &[VarId]) -> Option<&Expr> {
        let mut bounds = Vec::new();
        for &end in ends {
            for limit in &self[end].limits {
                if let Limit::AtMost(most) = limit
                    && let Some((count, shift)) = most.as_shifted()
                    && self[count].parent != self[ends[0]].parent
                {
                    bounds.push((count, shift, most));
                }
            }
        }
        // Bounds by other variables come later, and only follow from the stated one: `N <= M + 1` in a connected graph.
        let &(stated, ..) = bounds.first()?;
        bounds.retain(|&(count, ..)| count == stated);
        let (.., highest) = bounds.into_iter().max_by_key(|&(_, shift, _)| shift)?;
        Some(highest)
    }

    /// The size that bounds the variable from above, if that makes it an index.
    fn indexed_by(&self, var: VarId) -> Option<VarId> {
        if self[var].role.is_some() || self[var].alphabet.span().min < 0 || self[var].decimals.is_some() {
            return None;
        }
        for limit in &self[var].limits {
            if let Limit::AtMost(most) = limit
                && let Some(size) = self.size_in(most)
                && (self[size].role.is_some() || self[size].parent != self.holder(var))
            {
                return Some(size);
            }
        }
        None
    }

    /// The variable of a bound such as `N - 1`. For `index(P)`, that of the length of `P`.
    fn size_in(&self, bound: &Expr) -> Option<VarId> {
        let (size, _) = match bound.as_shifted_leaf()? {
            (&Expr::Index(list), _) => self.list(list).len.as_shifted()?,
            _ => bound.as_shifted()?,
        };
        Some(size)
    }

    fn order_fields(&mut self, var: VarId) {
        let VariableKind::List(list) = &self[var].kind else { return };
        let presences = self.variables.iter().filter_map(|other| other.presence.as_ref());
        let tags: Vec<VarId> = presences.map(|presence| presence.tag).collect();
        let mut order = list.fields.clone();
        // The sort is stable, so the last key counts most.
        sort_by_number(&mut order, &|&field| self[field].role.is_none().into());
        sort_by_number(&mut order, &|field| (!tags.contains(field)).into());
        sort_by_number(&mut order, &|&field| (!self[field].is_scalar()).into());
        sort_by_number(&mut order, &|&field| self[field].comes_last.into());
        if let VariableKind::List(list) = &mut self.variables[var].kind {
            list.order = order;
        }
    }
}
