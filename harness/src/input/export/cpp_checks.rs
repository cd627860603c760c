//! The part of the C++ validator that checks bounds and properties.

use super::cpp_text::{braced, expression, field, literal, number};
use crate::input::expr::{Expr, VarId};
use crate::input::property::count::Counts;
use crate::input::property::rule::{CppTest, Property, Rule};
use crate::input::schema::Schema;
use crate::input::variable::{GridKind, Limit, VariableKind};

impl Schema {
    /// Two functions for a record of the list: one makes its values and sums the present ones, and one checks it.
    pub(super) fn cpp_checks(&self, list: VarId) -> String {
        let mut checks = vec![format!("load_{list}(record);")];
        checks.extend(self.cpp_recollections(list));
        for &var in &self.list(list).order {
            checks.extend(self.checks_of(var));
        }
        checks.extend(self.cpp_pool_changes(list));
        for rule in self.rules_in(list) {
            checks.push(self.check_rule(rule));
        }
        let load = braced(&format!("void load_{list}(const Record &record)"), self.loads(list));
        let check = braced(&format!("void check_{list}(const Record &record)"), checks);
        format!("{load}\n\n{check}\n")
    }

    fn loads(&self, list: VarId) -> Vec<String> {
        let mut loads = Vec::new();
        for &var in &self.list(list).fields {
            if self[var].is_scalar() {
                loads.push(format!("now[{var}] = {}.number;", field(self, var)));
            }
        }
        for (index, &(inner, ref term)) in self.sums.iter().enumerate() {
            if self[inner].parent == list {
                let add =
                    format!("load_{inner}(inner), sums[{index}] = add(sums[{index}], {});", expression(term));
                loads.push(format!("sums[{index}] = 0;\n{}", self.for_each_record(inner, &add)));
            }
        }
        loads
    }

    fn for_each_record(&self, list: VarId, statement: &str) -> String {
        let records = field(self, list);
        format!("now[{list}] = 0;\nfor (const Record &inner : {records}.records) now[{list}]++, {statement}")
    }

    fn checks_of(&self, var: VarId) -> Vec<String> {
        let own = field(self, var);
        match &self[var].kind {
            VariableKind::Scalar => vec![format!("if ({own}.is_set) {}", self.check_limits(var))],
            VariableKind::List(_) => vec![self.for_each_record(var, &format!("check_{var}(inner);"))],
            VariableKind::Grid(kind) => {
                let grid = format!("{own}.grid");
                let mut checks = vec![format!(
                    "for (Number cell : {grid}.cells) now[{var}] = cell, {}",
                    self.check_limits(var)
                )];
                if !kind.counts.is_empty() {
                    let test = Counts(kind.counts.clone()).cpp();
                    checks.push(check_test(&test, &format!("tuples({grid})"), &grid, &self[var].name));
                }
                if !kind.shape.fixed.is_empty() {
                    checks.push(check_fixed(&grid, kind));
                }
                checks
            }
        }
    }

    fn check_limits(&self, var: VarId) -> String {
        let variable = &self[var];
        let span = variable.alphabet.span();
        let bounds =
            [Limit::AtLeast(Expr::Number(span.min.into())), Limit::AtMost(Expr::Number(span.max.into()))];
        let mut conditions = Vec::new();
        for limit in bounds.iter().chain(&variable.limits) {
            let condition = match limit {
                Limit::AtLeast(least) => format!("{} <= now[{var}]", expression(least)),
                Limit::AtMost(most) => format!("now[{var}] <= {}", expression(most)),
                Limit::Ordered(left, right) => format!("{} <= {}", expression(left), expression(right)),
                Limit::Different(left, right) => format!("{} != {}", expression(left), expression(right)),
            };
            conditions.push(if limit.recalls() {
                format!("(is_beyond = false, {condition} || is_beyond)")
            } else {
                condition
            });
        }
        for demand in &variable.demands {
            conditions.push(format!("({})", demand.item.cpp(&format!("now[{var}]"))));
        }
        require(&conditions.join(" && "), &format!("{} breaks a constraint", variable.name))
    }

    fn check_rule(&self, rule: &Rule) -> String {
        let holder = self.holder(rule.members[0]);
        let slots: Vec<_> = rule.members.iter().map(|&member| self[member].slot.to_string()).collect();
        let slots = slots.join(", ");
        let tuples = if holder == self.home_of(rule) {
            format!("tuples({{record}}, {{{slots}}})")
        } else if self[holder].as_grid().is_some() {
            format!("tuples({}.grid)", field(self, holder))
        } else {
            format!("tuples({}.records, {{{slots}}})", field(self, holder))
        };
        let grid = match self[rule.main_variable()].as_grid() {
            Some(_) => format!("{}.grid", field(self, rule.main_variable())),
            None => "Grid()".into(),
        };
        let names: Vec<_> = rule.members.iter().map(|&member| &*self[member].name).collect();
        check_test(&rule.property.cpp(), &tuples, &grid, &names.join(", "))
    }
}

fn require(holds: &str, rule: &str) -> String {
    format!("require({holds}, {});", literal(rule))
}

/// A block that defines the test, and applies it to these tuples and this grid.
fn check_test(test: &CppTest, tuples: &str, grid: &str, names: &str) -> String {
    let head = "const auto holds = [](const Tuples &tuples, const Grid &grid, const std::vector<Wide> &arguments) -> bool";
    let arguments: Vec<_> = test.arguments.iter().map(expression).collect();
    let call = format!("holds({tuples}, {grid}, {{{}}})", arguments.join(", "));
    let definition = braced(head, [test.body.to_string()]) + ";";
    braced("", [definition, require(&call, &format!("{names} {}", test.complaint))]).trim_start().into()
}

fn check_fixed(grid: &str, kind: &GridKind) -> String {
    let mut regions = Vec::new();
    for &(region, cell) in &kind.shape.fixed {
        regions.push(format!("{{{}, {}}}", literal(region.name()), number(cell.into())));
    }
    format!("check_fixed({grid}, {{{}}});", regions.join(", "))
}
