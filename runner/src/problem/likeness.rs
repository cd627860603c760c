//! What some legal inputs all have in common. Another input that has it too is likely to be legal.

use std::collections::BTreeSet;

use gridiff_harness::input::{Column, Input, Schema, Sizes};
use gridiff_reader::Trait;
use gridiff_reader::infer::{Inference, LayoutDoubt, Strength};

/// The traits that all of some inputs have, each with the index of its column.
pub(super) struct SharedTraits(Vec<(usize, Trait)>);

impl SharedTraits {
    pub(super) fn of<'a>(schema: &Schema, inputs: impl IntoIterator<Item = &'a Input>) -> Self {
        let inputs: Vec<_> = inputs.into_iter().map(|input| schema.columns(input)).collect();
        let mut shared = Vec::new();
        for index in 0..inputs.first().map_or(0, Vec::len) {
            // One value alone has its traits by chance.
            let values: BTreeSet<_> =
                inputs.iter().flat_map(|columns| columns[index].arrays.iter().flatten()).collect();
            if values.len() < 2 {
                continue;
            }
            let is_shared = |candidate: Trait| inputs.iter().all(|columns| candidate.holds(columns, index));
            for candidate in Trait::ALL {
                let is_implied = candidate == Trait::EqualCounts && is_shared(Trait::Distinct);
                if is_shared(candidate) && !is_implied {
                    shared.push((index, candidate));
                }
            }
        }
        Self(shared)
    }

    /// How many of them an input lacks.
    pub(super) fn lost_in(&self, columns: &[Column]) -> usize {
        self.0.iter().filter(|(index, shared)| !shared.holds(columns, *index)).count()
    }
}

/// The layout, ranges, relations, properties and traits that all of some inputs have.
pub(super) struct Likeness {
    narrow: Schema,
    traits: SharedTraits,
}

impl Likeness {
    pub(super) fn of(texts: &[&str]) -> Option<Self> {
        let inference = Inference::of(texts)?;
        // The other doubts are about inputs unlike all of these.
        if let Some(LayoutDoubt::Uncounted | LayoutDoubt::Unexplained | LayoutDoubt::MayBeList) =
            inference.doubt()
        {
            return None;
        }
        let narrow = inference.schema(Strength::Narrow).ok()?;
        let inputs: Vec<_> =
            texts.iter().filter_map(|text| narrow.read(text.as_bytes(), Sizes::Judge).ok()).collect();
        Some(Self { traits: SharedTraits::of(&narrow, &inputs), narrow })
    }

    pub(super) fn admits(&self, text: &str) -> bool {
        let Ok(input) = self.narrow.read(text.as_bytes(), Sizes::Judge) else { return false };
        self.traits.lost_in(&self.narrow.columns(&input)) == 0
    }
}
