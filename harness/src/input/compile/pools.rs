//! What the properties that look at earlier values share.

use super::compiler::{Compiled, Compiler};
use crate::input::expr::VarId;
use crate::input::pool::Pool;

impl Compiler {
    /// Returns its index.
    pub(crate) fn add_pool(&mut self, pool: Pool) -> usize {
        self.builder.schema.pools.push(pool);
        self.schema().pools.len() - 1
    }

    pub(crate) fn pool_mut(&mut self, pool: usize) -> &mut Pool {
        &mut self.builder.schema.pools[pool]
    }

    /// Has the variable, which is looked for in the pool, get its values after the arrays that fill that.
    pub(crate) fn draw_after_arrays(&mut self, var: VarId, pool: usize) -> Compiled<()> {
        let schema = self.schema();
        if schema
            .ids()
            .any(|array| schema[array].lengths().iter().any(|len| len.variables().any(|size| size == var)))
        {
            return Err(format!("`{}` is a size, and cannot depend on an array's values", schema[var].name));
        }
        self.seekers.push((var, pool));
        Ok(())
    }

    /// Called once all properties are declared.
    pub(super) fn settle_pools(&mut self) -> Compiled<()> {
        for (var, pool) in std::mem::take(&mut self.seekers) {
            self.turn_to(var);
            let schema = self.schema();
            let Pool { home, changes, .. } = &schema.pools[pool];
            for change in changes {
                let [seeker, changer] = [&schema[var], &schema[change.var]];
                if change.kind.is_some() {
                    return Err(format!("`{}` is looked for among values that are not known", seeker.name));
                }
                let are_alike = seeker.decimals == changer.decimals
                    && (seeker.alphabet == changer.alphabet
                        || !seeker.has_symbols() && !changer.has_symbols());
                if !are_alike {
                    return Err(format!("`{}` and `{}` must be written alike", seeker.name, changer.name));
                }
            }
            let outermost =
                [var].into_iter().chain(schema.ancestors(var)).find(|&outer| schema[outer].parent == *home);
            if let Some(field) = outermost {
                self.builder.schema.variables[field].comes_last = true;
            }
        }
        Ok(())
    }
}
