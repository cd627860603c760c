//! Changes to all values of some variables at once.

use crate::input::expr::VarId;
use crate::input::value::Value;
use crate::input::{Input, Schema};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mapping {
    Replace {
        from: i64,
        to: i64,
    },
    /// To the simplest numbers that are in the same order.
    Rank,
    /// Shifts them until the least is the simplest.
    ToOrigin,
    Divide(i64),
    Lower(i64),
    /// Takes this much out of each wider gap between one value and the next higher.
    CloseGaps(i64),
}

impl Mapping {
    /// `None` if the variables have no values.
    pub(super) fn change(self, schema: &Schema, input: &mut Input, vars: &[VarId]) -> Option<()> {
        let mut used = Vec::new();
        change_scalars(schema, input, vars, &mut |value| used.push(*value));
        used.sort_unstable();
        used.dedup();
        let least = *used.first()?;
        let origin = vars.iter().map(|&var| schema[var].alphabet.plain()).min()?;
        let mut above_gaps = Vec::new();
        if let Self::CloseGaps(step) = self {
            for pair in used.windows(2) {
                if pair[1].saturating_sub(pair[0]) > step {
                    above_gaps.push(pair[1]);
                }
            }
        }
        let map = |value: i64| match self {
            Self::Replace { from, to } if value == from => to,
            Self::Replace { .. } => value,
            Self::Rank => origin.saturating_add(used.partition_point(|&used| used < value) as i64),
            Self::ToOrigin => value.saturating_sub(least).saturating_add(origin),
            Self::Divide(divisor) => value / divisor,
            Self::Lower(step) => value - step * value.signum(),
            Self::CloseGaps(step) => {
                let gaps = above_gaps.partition_point(|&above| above <= value);
                value.saturating_sub(step.saturating_mul(gaps as i64))
            }
        };
        change_scalars(schema, input, vars, &mut |value| *value = map(*value));
        Some(())
    }
}

fn change_scalars(schema: &Schema, input: &mut Input, vars: &[VarId], change: &mut dyn FnMut(&mut i64)) {
    for &var in vars {
        schema.change_all(input, var, &mut |value| {
            if let Value::Scalar(value) = value {
                change(value);
            }
        });
    }
}
