//! The first or the last value of an array is one of a few.

use super::rule::{CppTest, Property, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::{Expr, VarId};
use crate::input::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    First,
    Last,
}

impl Side {
    /// The end at which the index stands in an array of that length, if it stands at one.
    pub(crate) fn at(index: &Expr, len: &Expr) -> Option<Self> {
        if *index == 1.into() {
            Some(Self::First)
        } else if index == len {
            Some(Self::Last)
        } else {
            None
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Last => "last",
        }
    }

    /// `None` if the array is empty.
    fn index_in(self, array: &[i64]) -> Option<usize> {
        let last = array.len().checked_sub(1)?;
        Some(if self == Self::Last { last } else { 0 })
    }
}

/// For `A[1] in {1, 2}` or `A[N] = 0`.
pub(crate) fn declare(compiler: &mut Compiler, var: VarId, index: &Expr, values: Vec<i64>) -> Compiled<()> {
    let len = compiler.size_of(compiler.array_of(var)?);
    let Some(side) = Side::at(index, &len) else {
        return Err("this must be an array's first or last value, as in `A[1]` or `A[N]`".into());
    };
    compiler.require(EndValue { side, values }, vec![var]);
    Ok(())
}

#[derive(Debug)]
struct EndValue {
    side: Side,
    values: Vec<i64>,
}

impl Property for EndValue {
    fn breach(&self, view: &View) -> Option<Breach> {
        let at = self.side.index_in(&view.values)?;
        if self.values.contains(&view.values[at]) {
            return None;
        }
        Some(Breach::new(at, format!("this cannot be the {} value", self.side.name())))
    }

    /// A swap is preferred, since it keeps counts and distinct values as they are.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut array = view.values.clone();
        let at = self.side.index_in(&array)?;
        match array.iter().position(|value| self.values.contains(value)) {
            Some(other) => array.swap(at, other),
            None => array[at] = *self.values.iter().min_by_key(|value| value.abs_diff(array[at]))?,
        }
        Some(array)
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        let values: Vec<_> = self.values.iter().map(|&value| wording.symbol(value)).collect();
        vec![format!("The {} value of {} is {}.", self.side.name(), wording.names(), values.join(" or "))]
    }

    fn cpp(&self) -> CppTest {
        let body = match self.side {
            Side::First => {
                "return tuples.empty() || std::count(arguments.begin(), arguments.end(), tuples.front()[0]);"
            }
            Side::Last => {
                "return tuples.empty() || std::count(arguments.begin(), arguments.end(), tuples.back()[0]);"
            }
        };
        let arguments = self.values.iter().map(|&value| Expr::Number(value.into())).collect();
        CppTest { body, arguments, complaint: "has a wrong value at one end" }
    }
}
