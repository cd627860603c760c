//! Checks what a property is given, and hands that to the property's own file.

use super::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, VarId};
use crate::input::property::definition::{Definition, MemberKind, Usage, Values};
use crate::input::property::registry::DEFINITIONS;
use crate::input::property::{end, fixed, position};
use crate::input::spec::{self, Choice, Literal};
use crate::input::variable::ROOT;

impl Compiler {
    pub(super) fn property(
        &mut self,
        name: &str,
        subjects: &[String],
        listed: &[Literal],
        assigned: Option<&Literal>,
    ) -> Compiled<()> {
        let Some(definition) = DEFINITIONS.iter().find(|definition| definition.name == name) else {
            let names: Vec<_> = DEFINITIONS.iter().map(|definition| definition.name).collect();
            return Err(format!("`{name}` is no property; there are {}", names.join(", ")));
        };
        let members = self.members(definition, subjects)?;
        let literals = match (definition.values, listed, assigned) {
            (Values::None, [], None) | (Values::Listed, [_, ..], None) | (Values::MayBeListed, _, None) => {
                listed
            }
            (Values::Assigned, [], Some(value)) => std::slice::from_ref(value),
            (Values::None, ..) => return Err(format!("`{name}` takes only names")),
            (Values::Listed | Values::MayBeListed, ..) => {
                return Err(format!("write it as in `{name}(S, \"A\", \"B\")`"));
            }
            (Values::Assigned, ..) => return Err(format!("write it as in `{name}(S) = \"#\"`")),
        };
        let mut values = Vec::new();
        for literal in literals {
            values.push(self.value_of(members[0], &literal.written())?);
        }
        (definition.declare)(self, Usage { members, values })
    }

    /// The variables of these names, if they are what the property is about.
    fn members(&mut self, definition: &Definition, subjects: &[String]) -> Compiled<Vec<VarId>> {
        let mut members = Vec::new();
        for name in subjects {
            members.push(self.variable(name)?);
        }
        let are_in_one_array = !matches!(definition.member_kind, MemberKind::Number | MemberKind::Separate);
        for &member in &members {
            if are_in_one_array && self.schema().holder(member) != self.array_of(members[0])? {
                return Err("these names must stand on the same repeated line".into());
            }
        }
        match (definition.member_kind, &members[..]) {
            (MemberKind::Array, [_]) | (MemberKind::Tuples, [_, ..]) => {}
            (MemberKind::Number, &[number]) if self.schema()[number].is_scalar() => {
                self.require_whole_number(number)?
            }
            (MemberKind::Separate, &[one, other])
                if self.schema()[one].is_scalar() && self.schema()[other].is_scalar() => {}
            (MemberKind::Grid, &[grid]) => {
                self.grid_mut(grid)?;
            }
            (MemberKind::Edges, &[from, to]) if from != to => {
                self.require_whole_number(from)?;
                self.require_whole_number(to)?;
            }
            _ => return Err(format!("`{}` does not take these names", definition.name)),
        }
        Ok(members)
    }

    /// An end of an array, or a corner of a grid or a position in it.
    pub(super) fn element(&mut self, name: &str, indices: &[spec::Expr], choice: &Choice) -> Compiled<()> {
        let var = self.variable(name)?;
        let mut resolved = Vec::new();
        for index in indices {
            resolved.push(self.expression(index, ROOT)?);
        }
        let symbols = match choice {
            Choice::Exactly(value) => vec![value.written()],
            Choice::Among(symbols) => self.checked_symbols(symbols)?,
        };
        let mut values = Vec::new();
        for symbol in &symbols {
            values.push(self.value_of(var, symbol)?);
        }
        match &resolved[..] {
            [index] if self.schema()[var].is_scalar() => end::declare(self, var, index, values),
            [row, col] => self.cell(var, row, col, values),
            _ => Err("an array takes one index, and a grid two".into()),
        }
    }

    fn cell(&mut self, grid: VarId, row: &Expr, col: &Expr, tiles: Vec<i64>) -> Compiled<()> {
        let [_, rows, cols] = self.grid_mut(grid)?.extent.clone();
        match (end::Side::at(row, &rows), end::Side::at(col, &cols), row, col) {
            (Some(row), Some(col), ..) if tiles.len() == 1 => {
                fixed::declare_corner(self, grid, [row, col], tiles[0])
            }
            (None, None, &Expr::Value(row), &Expr::Value(col)) => {
                position::declare(self, grid, [row, col], tiles)
            }
            _ => Err(
                "this must be a corner with one tile, as in `S[1][W] = \".\"`, or a position of two names"
                    .into(),
            ),
        }
    }
}
