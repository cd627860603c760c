//! The test cases of an input, each as an input of its own.

use super::input::{Edit, Survivors};
use crate::input::expr::Expr;
use crate::input::variable::ROOT;
use crate::input::{Input, Schema};

impl Schema {
    /// `None` unless an input is only a count and that many blocks, each of which is valid alone.
    pub fn each_case_alone(&self, input: &Input) -> Option<Vec<Input>> {
        let &[count, cases] = &self.list(ROOT).fields[..] else { return None };
        if self[cases].lengths() != [Expr::Value(count)] {
            return None;
        }
        let (size, value) = self.places(input, count).next()?;
        let mut inputs = Vec::new();
        for case in 0..value.as_scalar()? as usize {
            let survivors = Survivors::Only(case..case + 1);
            let alone = Edit::Keep { size: size.clone(), survivors, renumbers: false }.apply(self, input)?;
            if alone.record[self[cases].slot].records().len() != 1 {
                return None;
            }
            inputs.push(alone);
        }
        Some(inputs)
    }
}
