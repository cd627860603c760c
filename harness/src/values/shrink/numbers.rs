//! The passes that lower choices.

use std::collections::BTreeMap;

use super::shrinker::Shrinker;
use crate::search::halving_bands;
use crate::values::record::{Kind, Record};

/// Each choice below this is tried before a search by halves, which takes failing to be monotonic.
const FIRST_FEW: u128 = 4;

impl Record {
    pub(super) fn number(&self, index: usize) -> Option<i128> {
        let Kind::Number(interval) = self.kinds[index] else { return None };
        Some(interval.number(self.choices[index]))
    }

    /// Its choices, with the amount added to each of these numbers whose range allows it.
    pub(super) fn with_added(&self, indices: &[usize], amount: i128) -> Vec<u128> {
        let mut choices = self.choices.clone();
        for &index in indices {
            if let Kind::Number(interval) = self.kinds[index]
                && let Some(choice) = interval.choice(interval.number(choices[index]).wrapping_add(amount))
            {
                choices[index] = choice;
            }
        }
        choices
    }

    /// The places of the choices above 0, by their value. Variants and frames of lists are left out.
    fn places_by_choice(&self) -> BTreeMap<u128, Vec<usize>> {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (index, &choice) in self.choices.iter().enumerate() {
            if choice > 0 && self.kinds[index].is_value() {
                places.entry(choice).or_default().push(index);
            }
        }
        places
    }
}

impl Shrinker<'_> {
    /// Offers the edit for ever greater amounts up to `most`, as a search by halves finds them to work.
    fn push_by_halves(&mut self, most: u128, edit: &dyn Fn(u128) -> Vec<u128>) {
        // If not even the least step works, a search would seldom find a greater one.
        if most == 0 || self.offer(&edit(most)) || !self.offer(&edit(1)) {
            return;
        }
        let mut works = 1;
        let mut fails = most;
        while fails - works > 1 && !self.is_late() {
            // Near the simplest first, since most wide numbers end there.
            let left = most - works;
            let middle =
                if fails == most { most - left.isqrt().min(left / 2) } else { works + (fails - works) / 2 };
            if self.offer(&edit(middle)) {
                works = middle;
            } else {
                fails = middle;
            }
        }
    }

    /// Lowers these equal choices together.
    fn lower(&mut self, indices: &[usize]) {
        let start = self.best.clone();
        let present = start.choices[indices[0]];
        let with = |choice: u128| {
            let mut choices = start.choices.clone();
            for &index in indices {
                choices[index] = choice;
            }
            choices
        };
        let first_few =
            if start.kinds[indices[0]] == Kind::Symbol { FIRST_FEW * FIRST_FEW } else { FIRST_FEW };
        if (0..present.min(first_few)).any(|choice| self.offer(&with(choice))) || present <= first_few {
            return;
        }
        let before = self.gains;
        // Steps of two keep a number's sign, or its parity.
        for step in [2, 1] {
            if self.gains == before {
                self.push_by_halves(present / step, &|amount| with(present - step * amount));
            }
        }
        // A failure may need one bit, or a remainder.
        for bit in (0..=present.ilog2()).rev().filter(|bit| present >> bit & 1 == 1) {
            if self.gains == before {
                self.offer(&with(present ^ 1 << bit));
            }
        }
    }

    /// Another variant may take more or fewer choices, so what follows its value is kept apart.
    fn lower_variant(&mut self, index: usize) {
        let own = self.best.around(index);
        for variant in 0..self.best.choices[index] {
            for kept in [own.end, index + 1] {
                let mut head = self.best.choices[..kept].to_vec();
                head[index] = variant;
                let parsed = self.parse(&head);
                let new = &parsed.choices[..parsed.around(index).end];
                if self.offer(&self.best.spliced(0..own.end, new)) {
                    return;
                }
            }
        }
    }

    pub(super) fn lower_each(&mut self) {
        if !self.is_small() {
            self.clear_bands();
        }
        let mut index = 0;
        while index < self.best.choices.len() && !self.is_late() {
            match self.best.kinds[index] {
                _ if self.best.choices[index] == 0 => {}
                Kind::More => {}
                Kind::Variant => self.lower_variant(index),
                _ => self.lower(&[index]),
            }
            index += 1;
        }
    }

    /// Makes many values the simplest at once.
    fn clear_bands(&mut self) {
        for band in halving_bands(self.best.choices.len()) {
            if self.is_late() || band.end > self.best.choices.len() {
                return;
            }
            let is_value = |index: &usize| self.best.kinds[*index].is_value();
            let raised: Vec<_> =
                band.filter(is_value).filter(|&index| self.best.choices[index] > 0).collect();
            if raised.len() > 1 {
                let mut choices = self.best.choices.clone();
                for index in raised {
                    choices[index] = 0;
                }
                self.offer(&choices);
            }
        }
    }

    /// Values that are equal often have to stay so.
    pub(super) fn lower_alike(&mut self) {
        for choice in self.best.places_by_choice().into_keys() {
            if !self.is_late()
                && let Some(indices) = self.best.places_by_choice().remove(&choice)
                && indices.len() > 1
            {
                self.lower(&indices);
            }
        }
    }

    /// Lowers all choices from some value up, which keeps their order and their distances.
    pub(super) fn shift_down(&mut self) {
        let start = self.best.clone();
        let places = start.places_by_choice();
        let before = self.gains;
        for &least in places.keys() {
            for step in [1, 2] {
                self.push_by_halves(least / step, &|amount| {
                    let mut choices = start.choices.clone();
                    for &index in places.range(least..).flat_map(|(_, indices)| indices) {
                        choices[index] -= step * amount;
                    }
                    choices
                });
                if self.gains > before {
                    return;
                }
            }
        }
    }

    /// Moves all numbers alike, so that the first that is not 0 becomes so.
    pub(super) fn translate(&mut self) {
        let numbers: Vec<_> =
            (0..self.best.kinds.len()).filter(|&index| self.best.number(index).is_some()).collect();
        if let Some(first) =
            numbers.iter().filter_map(|&index| self.best.number(index)).find(|&number| number != 0)
        {
            self.offer(&self.best.with_added(&numbers, first.wrapping_neg()));
        }
    }

    /// Swaps two values wherever they stand, as two vertices or two letters can be.
    pub(super) fn relabel(&mut self) {
        let start = self.best.clone();
        for (&choice, &kind) in start.choices.iter().zip(&start.kinds).filter(|(_, kind)| kind.is_value()) {
            for lower in 0..choice.min(FIRST_FEW) {
                let mut choices = start.choices.clone();
                for (own, _) in
                    choices.iter_mut().zip(&start.kinds).filter(|(_, own_kind)| **own_kind == kind)
                {
                    if *own == choice || *own == lower {
                        *own = choice + lower - *own;
                    }
                }
                if self.offer(&choices) {
                    return;
                }
            }
        }
    }

    /// Lowers a number of several raw bytes by one of its higher bytes, alone or together with an equal number.
    pub(super) fn carry_bytes(&mut self) {
        let start = self.best.clone();
        if !start.is_raw() {
            return;
        }
        for indices in start.places_by_choice().into_values() {
            for (place, &one) in indices.iter().enumerate().filter(|(_, one)| **one > 0) {
                for &other in &indices[place..] {
                    let lowered = |byte: u128, below: Option<u128>| {
                        let mut choices = start.choices.clone();
                        for index in [one, other] {
                            choices[index] = byte;
                            choices[index - 1] = below.unwrap_or(choices[index - 1]);
                        }
                        choices
                    };
                    let less = start.choices[one] - 1;
                    let edits = [lowered(0, None), lowered(0, Some(1)), lowered(less, Some(u8::MAX.into()))];
                    if edits.iter().any(|edit| self.offer(edit)) {
                        return;
                    }
                }
            }
        }
    }

    /// Takes one number toward zero, and moves a later one with it or against it.
    pub(super) fn move_amounts(&mut self) {
        const MOST_NUMBERS: usize = 16;
        let start = self.best.clone();
        let before = self.gains;
        let numbers: Vec<_> = (0..start.kinds.len()).filter(|&index| start.number(index).is_some()).collect();
        for (place, &first) in numbers.iter().enumerate().take(MOST_NUMBERS) {
            let number = start.number(first).unwrap_or(0);
            // A small number without a sign is a name or an index rather than an amount.
            let has_sign = matches!(start.kinds[first], Kind::Number(interval) if interval.is_two_sided());
            if start.choices[first] < FIRST_FEW && !has_sign {
                continue;
            }
            for &second in numbers[place + 1..].iter().take(MOST_NUMBERS) {
                for direction in [1, -1] {
                    self.push_by_halves(number.unsigned_abs(), &|amount| {
                        let step = (amount as i128).wrapping_mul(-number.signum());
                        let mut choices = start.with_added(&[first], step);
                        choices[second] = start.with_added(&[second], step.wrapping_mul(direction))[second];
                        choices
                    });
                    if self.gains > before {
                        return;
                    }
                }
            }
        }
    }
}
