//! Random edits of choices that respect what they stand for.

use std::ops::Range;

use super::generator::Generator;
use super::record::{Kind, List, Record};
use crate::input::Random;

/// The fuzzer's own mutation, which leaves at most that many bytes. It knows the numbers that the code under test has
/// compared with.
pub type NativeMutation<'a> = &'a dyn Fn(&mut Vec<u8>, usize);

#[derive(Clone, Copy)]
enum Mutation {
    Repeat,
    Drop,
    /// Inserts elements of a new value.
    Borrow,
    /// Makes one list a copy of another.
    Twin,
    /// Makes one number near to another.
    Echo,
    Native,
}

const WEIGHTS: [(Mutation, usize); 6] = [
    (Mutation::Repeat, 2),
    (Mutation::Drop, 2),
    (Mutation::Borrow, 3),
    (Mutation::Twin, 1),
    (Mutation::Echo, 4),
    (Mutation::Native, 4),
];

fn any_of<'a, T>(items: &'a [T], random: &mut Random) -> Option<&'a T> {
    items.get(random.below(items.len()))
}

/// The choices of a few elements in a row.
fn any_elements(list: &List, random: &mut Random) -> Range<usize> {
    let count = random.of_any_magnitude(list.len());
    let first = random.between(0, list.len() - count);
    list.choices(first..first + count)
}

impl Record {
    fn any_list_of(&self, type_name: &str, random: &mut Random) -> Option<&List> {
        let alike: Vec<_> = self.lists.iter().filter(|list| list.type_name == type_name).collect();
        any_of(&alike, random).copied()
    }

    /// The place of a choice that is no part of a list's frame.
    fn any_value(&self, random: &mut Random) -> Option<usize> {
        let start = random.below(self.kinds.len());
        (start..self.kinds.len()).chain(0..start).find(|&index| self.kinds[index] != Kind::More)
    }

    /// Its bytes with some elements of the other record.
    pub(crate) fn crossed(&self, other: &Self, random: &mut Random) -> Option<Vec<u8>> {
        let list = any_of(&self.lists, random)?;
        let elements = any_elements(other.any_list_of(list.type_name, random)?, random);
        let place = random.pick(&list.starts);
        Some(self.bytes_of(&self.spliced(place..place, &other.choices[elements])))
    }

    fn repeated(&self, random: &mut Random) -> Option<Vec<u128>> {
        const MOST_CHOICES: usize = 256;
        let elements = any_elements(any_of(&self.lists, random)?, random);
        let times = 1 + random.of_any_magnitude(MOST_CHOICES / elements.len().max(1)) * random.below(2);
        Some(self.spliced(elements.end..elements.end, &self.choices[elements].repeat(times)))
    }

    fn twinned(&self, random: &mut Random) -> Option<Vec<u128>> {
        let list = any_of(&self.lists, random)?;
        let model = self.any_list_of(list.type_name, random)?;
        Some(self.spliced(list.choices(0..list.len()), &self.choices[model.choices(0..model.len())]))
    }

    fn echoed(&self, random: &mut Random) -> Option<Vec<u128>> {
        let index = self.any_value(random)?;
        let model = self.any_value(random)?;
        let step = random.pick(&[0, 0, 1, -1]);
        let choice = match (self.kinds[index], self.kinds[model]) {
            (Kind::Number(own), Kind::Number(its)) => {
                own.choice(its.number(self.choices[model]).wrapping_add(step))?
            }
            _ => self.choices[model].saturating_add_signed(step),
        };
        Some(self.spliced(index..index + 1, &[choice]))
    }

    fn changed_natively(&self, native: NativeMutation, random: &mut Random) -> Option<Vec<u128>> {
        let index = self.any_value(random)?;
        let Kind::Number(interval) = self.kinds[index] else { return None };
        let width = (interval.last_choice().max(1).ilog2() as usize / 8 + 1).next_power_of_two();
        let mut bytes = interval.number(self.choices[index]).to_le_bytes()[..width].to_vec();
        native(&mut bytes, width);
        bytes.resize(size_of::<i128>(), 0);
        let unused_bits = 8 * (bytes.len() - width);
        let shifted = i128::from_le_bytes(bytes.try_into().ok()?) << unused_bits;
        let unsigned = (shifted as u128 >> unused_bits) as i128;
        let choice = interval.choice(unsigned).or(interval.choice(shifted >> unused_bits))?;
        Some(self.spliced(index..index + 1, &[choice]))
    }
}

impl Generator<'_> {
    /// The bytes of a value much like the record's, or `None` if the edit that was drawn does not fit it.
    pub(crate) fn mutate(
        self,
        record: &Record,
        native: NativeMutation,
        random: &mut Random,
    ) -> Option<Vec<u8>> {
        const BORROWED_SIZE: usize = 4;
        let choices = match random.weighted(&WEIGHTS) {
            Mutation::Repeat => record.repeated(random)?,
            Mutation::Drop => record.spliced(any_elements(any_of(&record.lists, random)?, random), &[]),
            Mutation::Borrow => return record.crossed(&self.roll(BORROWED_SIZE, random), random),
            Mutation::Twin => record.twinned(random)?,
            Mutation::Echo => record.echoed(random)?,
            Mutation::Native => record.changed_natively(native, random)?,
        };
        Some(record.bytes_of(&choices))
    }
}
