//! What a walk through an input remembers of the records that it has left: the arrays that a constraint looks back
//! at, and the pools that earlier values have filled.

use std::sync::Arc;

use super::expr::VarId;
use super::pool::{Pool, Stock};
use super::schema::Schema;

/// A scope is copied for each property of each record, so copies share what they remember.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// For each of the schema's recalled variables, its values so far.
    columns: Vec<Arc<Vec<i64>>>,
    /// By pool. `None` where a value that has changed it is not known.
    stocks: Vec<Option<Arc<Stock>>>,
}

impl Memory {
    pub(super) fn new(schema: &Schema) -> Self {
        Self {
            columns: schema.recalled.iter().map(|_| Arc::default()).collect(),
            stocks: schema.pools.iter().map(|_| Some(Arc::default())).collect(),
        }
    }

    pub(super) fn column(&self, schema: &Schema, var: VarId) -> &[i64] {
        match schema.recalled.iter().position(|&recalled| recalled == var) {
            Some(index) => &self.columns[index],
            None => &[],
        }
    }

    pub(super) fn stock(&self, pool: usize) -> Option<&Stock> {
        self.stocks[pool].as_deref()
    }

    /// For a walk that has skipped the records which change the pools for which `is_lost` holds.
    pub(super) fn lose_pools(&mut self, schema: &Schema, is_lost: impl Fn(&Pool) -> bool) {
        for (pool, stock) in schema.pools.iter().zip(&mut self.stocks) {
            if is_lost(pool) {
                *stock = None;
            }
        }
    }

    /// Takes note of a record of the list as the walk leaves it.
    pub(super) fn note(&mut self, schema: &Schema, list: VarId, field: impl Fn(VarId) -> Field) {
        for (&var, column) in schema.recalled.iter().zip(&mut self.columns) {
            let array = schema[var].parent;
            if schema[array].parent == list {
                *column = Arc::default();
            } else if array == list
                && let Field::Known(value) = field(var)
            {
                Arc::make_mut(column).push(value);
            }
        }
        for (pool, stock) in schema.pools.iter().zip(&mut self.stocks) {
            if pool.home == list {
                *stock = Some(Arc::default());
            }
            for change in pool.changes.iter().filter(|change| schema[change.var].parent == list) {
                match (field(change.var), stock.as_mut()) {
                    (Field::Known(value), Some(stock)) => Arc::make_mut(stock).change(change, value),
                    (Field::Unknown, _) => *stock = None,
                    (Field::Absent, _) | (_, None) => {}
                }
            }
        }
    }
}

/// A scalar in the record that is left.
pub(super) enum Field {
    Known(i64),
    Unknown,
    /// This kind of line lacks it.
    Absent,
}
