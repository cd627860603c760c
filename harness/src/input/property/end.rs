//! The first or the last value of an array is one of a few.

use std::sync::Arc;

use super::palindrome::Palindrome;
use super::rule::{CppTest, Property, Rule, Wording};
use super::sorted::Sorted;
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
    compiler.require(EndValue { side, values, array: ArrayRules::default() }, vec![var]);
    Ok(())
}

/// Tells each rule about an end what else holds for its array. It is called once all rules are declared.
pub(crate) fn link(rules: &mut [Rule]) {
    for index in 0..rules.len() {
        let Some(end) = rules[index].property_as::<EndValue>() else { continue };
        let array = ArrayRules::of(&rules[index].members, rules);
        rules[index].property = Arc::new(EndValue { array, ..end.clone() });
    }
}

#[derive(Clone, Debug)]
struct EndValue {
    side: Side,
    values: Vec<i64>,
    array: ArrayRules,
}

/// What the repair of an end must not undo.
#[derive(Clone, Debug, Default)]
struct ArrayRules {
    /// What each rule about an end allows there.
    ends: Vec<(Side, Vec<i64>)>,
    is_sorted: bool,
    is_palindrome: bool,
}

impl ArrayRules {
    fn of(members: &[VarId], rules: &[Rule]) -> Self {
        let mut array = Self::default();
        for rule in rules {
            if rule.members != members {
                continue;
            }
            if let Some(end) = rule.property_as::<EndValue>() {
                array.ends.push((end.side, end.values.clone()));
            }
            array.is_sorted |= rule.property_as::<Sorted>().is_some();
            array.is_palindrome |= rule.property_as::<Palindrome>().is_some();
        }
        array
    }

    /// The values that all rules allow at an end of the array, or `None` if no rule is about that end.
    fn allowed_at(&self, at: usize, array: &[i64]) -> Option<Vec<i64>> {
        let mut allowed = None;
        for (side, values) in &self.ends {
            if self.is_palindrome || side.index_in(array) == Some(at) {
                allowed.get_or_insert_with(|| values.clone()).retain(|value| values.contains(value));
            }
        }
        allowed
    }

    /// Gives an end an allowed value, which it does not take from the `spared` index.
    fn mend(&self, array: &mut [i64], at: usize, spared: Option<usize>) -> Option<()> {
        let Some(allowed) = self.allowed_at(at, array) else { return Some(()) };
        if allowed.contains(&array[at]) {
            return Some(());
        }
        // A swap keeps counts and distinct values as they are, but not an order.
        let has_order = self.is_sorted || self.is_palindrome;
        let can_give = |index: usize| Some(index) != spared && allowed.contains(&array[index]);
        if !has_order && let Some(giver) = (0..array.len()).find(|&index| can_give(index)) {
            array.swap(at, giver);
            return Some(());
        }
        array[at] = *allowed.iter().min_by_key(|value| value.abs_diff(array[at]))?;
        if self.is_sorted {
            level_around(array, at);
        }
        Some(())
    }
}

/// Makes an array sorted again after one value has changed, by moving the others as far as they must.
fn level_around(array: &mut [i64], at: usize) {
    let changed = array[at];
    for earlier in &mut array[..at] {
        *earlier = changed.min(*earlier);
    }
    for later in &mut array[at + 1..] {
        *later = changed.max(*later);
    }
}

impl Property for EndValue {
    fn breach(&self, view: &View) -> Option<Breach> {
        let at = self.side.index_in(&view.values)?;
        if self.values.contains(&view.values[at]) {
            return None;
        }
        Some(Breach::new(at, format!("this cannot be the {} value", self.side.name())))
    }

    /// Mends both ends. The one with fewer choices chooses first.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut array = view.values.clone();
        let last = Side::Last.index_in(&array)?;
        let choices = |at| self.array.allowed_at(at, &array).map_or(usize::MAX, |allowed| allowed.len());
        let [choosier, other] = if choices(last) < choices(0) { [last, 0] } else { [0, last] };
        self.array.mend(&mut array, choosier, None)?;
        self.array.mend(&mut array, other, Some(choosier))?;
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
