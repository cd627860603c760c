//! The part of the C++ validator that keeps what a constraint looks back at.

use super::cpp_text::field;
use crate::input::expr::VarId;
use crate::input::schema::Schema;

impl Schema {
    /// What comes before the checks of a record of the list.
    pub(super) fn cpp_recollections(&self, list: VarId) -> Vec<String> {
        let mut statements = Vec::new();
        for &var in &self.recalled {
            let array = self[var].parent;
            if self[array].parent == list {
                let records = format!("{}.records", field(self, array));
                statements.push(format!("columns[{var}] = tuples({records}, {{{}}});", self[var].slot));
            }
        }
        for (index, pool) in self.pools.iter().enumerate() {
            if pool.home == list {
                statements.push(format!("pools[{index}] = Pool();"));
            }
        }
        statements
    }

    /// What comes after them.
    pub(super) fn cpp_pool_changes(&self, list: VarId) -> Vec<String> {
        let mut statements = Vec::new();
        for (index, pool) in self.pools.iter().enumerate() {
            for change in pool.changes.iter().filter(|change| self[change.var].parent == list) {
                let own = field(self, change.var);
                let step = if change.is_removal { -1 } else { 1 };
                statements.push(match change.kind {
                    Some(kind) => format!("if ({own}.number == {kind}) pools[{index}].size += {step};"),
                    None => format!("if ({own}.is_set) pools[{index}].change({own}.number, {step});"),
                });
            }
        }
        statements
    }
}
