//! An input as JSON, name by name, for a checker or a validator that is a function.

use super::write::Writer;
use crate::input::expr::VarId;
use crate::input::layout::{Block, Word};
use crate::input::schema::Schema;
use crate::input::value::{Input, Value};
use crate::input::variable::{ROOT, VariableKind};

impl Schema {
    /// The names that a person has given to its values.
    pub fn value_names(&self) -> Vec<&str> {
        self.named_variables().map(|var| &*self[var].name).collect()
    }

    /// For each of those, its values, within a list for each repeated block or array around it. Characters that stand
    /// side by side are a string, and a value that a kind of line lacks is `null`.
    pub fn values_as_json(&self, input: &Input) -> Vec<String> {
        let mut values = Vec::new();
        for var in self.named_variables() {
            let mut lists: Vec<_> = self.ancestors(var).filter(|&list| list != ROOT).collect();
            lists.reverse();
            let mut writer = Writer { schema: self, text: String::new() };
            writer.values_of(var, &lists, &input.record);
            values.push(writer.text);
        }
        values
    }

    fn named_variables(&self) -> impl Iterator<Item = VarId> {
        let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        self.ids()
            .filter(move |&var| !matches!(self[var].kind, VariableKind::List(_)) && is_name(&self[var].name))
    }
}

impl Writer<'_> {
    /// `lists` lead from the record to the variable.
    fn values_of(&mut self, var: VarId, lists: &[VarId], record: &[Value]) {
        let variable = &self.schema[var];
        let outermost = lists.first().copied().unwrap_or(var);
        match &record[self.schema[outermost].slot] {
            Value::Absent => self.text.push_str("null"),
            &Value::Scalar(value) => self.scalar(var, value),
            Value::Grid(_) => {
                self.block(
                    &Block::Rows { grid: var, is_spaced: !variable.has_characters, has_gaps: false },
                    record,
                );
            }
            Value::List(_) if self.schema[outermost].name == variable.name && variable.has_characters => {
                self.word(&Word::Letters(outermost), record);
            }
            list => self.list(list.records(), |writer, inner| writer.values_of(var, &lists[1..], inner)),
        }
    }
}
