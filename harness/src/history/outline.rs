//! What is left of a history after shrinking, in the terms that tell one bug from another.

use std::collections::BTreeSet;

/// What a history still needs in order to fail, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    /// No more than one valid input.
    Input,
    BadText,
    Cut,
    EarlierInput,
}

/// The values of an input that stand out. Shrinking leaves such a value only if the failure needs it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub BTreeSet<String>);

/// What has to differ for two failures to count as two bugs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Telltale {
    SymptomOrInput,
    /// Among grids, one bug leaves many different inputs that no edit shrinks.
    Symptom,
    /// Where several back ends share code, one bug also has several symptoms.
    SymptomAndInput,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub needs: Needs,
    /// Cells and elements.
    pub size: usize,
    pub marks: Marks,
    pub telltale: Telltale,
    /// The order of "simpler".
    pub complexity: Vec<i64>,
}

impl Marks {
    pub const NEGATIVE: &str = "negative";
    /// A tile, a letter or a kind of operation.
    pub fn add_kind(&mut self, name: impl ToString) {
        self.0.insert(name.to_string());
    }

    /// A number of an input with that many elements. Any bug leaves small ones, as indices or to be unequal. Of a
    /// large one only the magnitude counts, since one sum can be made of many terms.
    pub fn add_number(&mut self, number: i128, size: usize) {
        const ALWAYS_SMALL: u128 = 3;
        const LARGE: u128 = 256;
        const BITS_OF_A_MAGNITUDE: u32 = 8;
        let magnitude = number.unsigned_abs();
        if number < 0 {
            self.add_kind(Self::NEGATIVE);
        }
        if magnitude >= LARGE {
            self.add_kind(format!("{} bytes wide", magnitude.ilog2() / BITS_OF_A_MAGNITUDE + 1));
        } else if magnitude > ALWAYS_SMALL + size as u128 {
            self.add_kind(magnitude);
        }
    }
}

impl Outline {
    /// Whether an edit that gives the other is so bold that it may well lead to another bug: it leaves less than half,
    /// or trades an element or a number that stands out for a negative one.
    pub fn is_far_from(&self, edited: &Self) -> bool {
        let [Marks(before), Marks(after)] = [&self.marks, &edited.marks];
        let turns_negative = after.contains(Marks::NEGATIVE) && !before.contains(Marks::NEGATIVE);
        2 * edited.size + 1 < self.size
            || turns_negative && (edited.size < self.size || !before.is_subset(after))
    }

    /// Words that are the same for outlines which are much alike.
    pub fn class(&self) -> String {
        let mut class = format!("size up to {}", self.size.next_power_of_two());
        for mark in &self.marks.0 {
            class += &format!(", {}", mark.escape_debug());
        }
        class
    }
}
