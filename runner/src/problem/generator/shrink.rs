//! Shrinks the draws of a generator, so that each input on the way is one that the generator makes.
//!
//! Nothing tells what a draw stands for. But one that sets a size shows itself: when it is lowered, fewer draws are made.

use std::collections::HashSet;

use gridiff_harness::check::is_cut_off;
use gridiff_harness::input::Random;

use super::draws::Drawn;

/// With more draws than this, only sizes and whole bands are tried.
const FEW_DRAWS: usize = 120;
/// Sizes are drawn early, so only this many draws are suspected of being one.
const MOST_SIZES: usize = 40;
const MOST_BANDS: usize = 16;
/// Edits stall where several draws must change together, so this many new small inputs are tried too.
const RESTARTS: usize = 300;

pub(super) struct DrawShrinker<'a> {
    /// Runs the generator with these draws first. `None` if it fails on them.
    generate: &'a dyn Fn(&[u64]) -> Option<Drawn>,
    fails: &'a dyn Fn(&str) -> bool,
    best: Drawn,
    scripts: HashSet<Vec<u64>>,
    passed: HashSet<String>,
    gains: usize,
}

impl<'a> DrawShrinker<'a> {
    /// The simplest input that is found to fail, before the work is cut off.
    pub(super) fn shrink(
        failing: Drawn,
        generate: &'a dyn Fn(&[u64]) -> Option<Drawn>,
        fails: &'a dyn Fn(&str) -> bool,
    ) -> Drawn {
        let mut shrinker = Self {
            generate,
            fails,
            best: failing,
            scripts: HashSet::new(),
            passed: HashSet::new(),
            gains: 0,
        };
        shrinker.descend();
        let mut random = Random::new(0);
        for _ in 0..RESTARTS {
            let script = shrinker.smaller_at_random(&mut random);
            if shrinker.offer(script) {
                shrinker.descend();
            }
        }
        shrinker.best
    }

    fn descend(&mut self) {
        loop {
            let before = self.gains;
            self.lower_sizes();
            self.zero_bands();
            if self.best.draws.len() <= FEW_DRAWS {
                self.drop_runs();
                self.lower_alike();
                self.lower_each();
            }
            if self.gains == before && self.best.draws.len() <= FEW_DRAWS {
                self.shift_all_down();
            }
            if self.gains == before || is_cut_off() {
                return;
            }
        }
    }

    /// Takes the input of these draws if it is simpler and fails. Returns whether it did.
    fn offer(&mut self, script: Vec<u64>) -> bool {
        if is_cut_off() || script == self.best.draws || self.scripts.contains(&script) {
            return false;
        }
        let drawn = (self.generate)(&script);
        if script.len() <= FEW_DRAWS {
            self.scripts.insert(script);
        }
        let Some(drawn) = drawn else { return false };
        if !drawn.is_simpler_than(&self.best) || self.passed.contains(&drawn.text) {
            return false;
        }
        if drawn.text != self.best.text && !(self.fails)(&drawn.text) {
            self.passed.insert(drawn.text);
            return false;
        }
        self.best = drawn;
        self.gains += 1;
        true
    }

    fn with_draws(&self, places: &[usize], value: u64) -> Vec<u64> {
        let mut script = self.best.draws.clone();
        for &place in places {
            if let Some(draw) = script.get_mut(place) {
                *draw = value;
            }
        }
        script
    }

    /// How many fewer draws are made if this one is lower by one.
    fn draws_per_unit(&self, place: usize) -> usize {
        let Some(lower) = self.best.draws[place].checked_sub(1) else { return 0 };
        match (self.generate)(&self.with_draws(&[place], lower)) {
            Some(drawn) => self.best.draws.len().saturating_sub(drawn.draws.len()),
            None => 0,
        }
    }

    fn lower_sizes(&mut self) {
        let mut place = 0;
        while place < self.best.draws.len().min(MOST_SIZES) && !is_cut_off() {
            let mut units = self.best.draws[place];
            while units > 0 && !is_cut_off() {
                let per_unit = self.draws_per_unit(place);
                if per_unit == 0 {
                    break;
                }
                while units > 0 && !self.drop_units(place, units, per_unit) {
                    units /= 2;
                }
                units = units.min(self.best.draws.get(place).copied().unwrap_or(0));
            }
            place += 1;
        }
    }

    /// Lowers a size, and drops the draws of that many units: as one band, or as one in each of several arrays.
    fn drop_units(&mut self, size: usize, units: u64, per_unit: usize) -> bool {
        const MOST_ARRAYS: usize = 3;
        let len = self.best.draws.len();
        let value = self.best.draws[size];
        let lowered = self.with_draws(&[size], value - units);
        let dropped = (units as usize).saturating_mul(per_unit).min(len);
        let step = if len <= FEW_DRAWS { 1 } else { dropped.max(len / MOST_BANDS) };
        for start in (size + 1..len - dropped).step_by(step) {
            if self.offer([&lowered[..start], &lowered[start + dropped..]].concat()) {
                return true;
            }
        }
        if (2..=MOST_ARRAYS).contains(&per_unit) {
            let array_len = (len - size - 1) / per_unit;
            let first = len - array_len * per_unit;
            for start in (0..array_len).step_by(step.div_ceil(per_unit)) {
                let is_kept = |place: &usize| {
                    *place < first
                        || !(start..start + units as usize).contains(&((place - first) % array_len))
                };
                if self.offer((0..len).filter(is_kept).map(|place| lowered[place]).collect()) {
                    return true;
                }
            }
        }
        self.offer(lowered)
    }

    fn zero_bands(&mut self) {
        let mut width = self.best.draws.len().div_ceil(2);
        while width > 1 && width * MOST_BANDS >= self.best.draws.len() {
            for start in (0..self.best.draws.len()).step_by(width) {
                let band: Vec<_> = (start..start + width).collect();
                self.offer(self.with_draws(&band, 0));
            }
            width /= 2;
        }
    }

    /// For the draws of a try that the generator has thrown away, or of a loop that ends by chance.
    fn drop_runs(&mut self) {
        const LONGEST: usize = 3;
        for run in (1..=LONGEST).rev() {
            let mut start = 0;
            while start + run < self.best.draws.len() {
                let draws = &self.best.draws;
                if !self.offer([&draws[..start], &draws[start + run..]].concat()) {
                    start += 1;
                }
            }
        }
    }

    fn lower_alike(&mut self) {
        let mut values = self.best.draws.clone();
        values.sort_unstable();
        values.dedup();
        for value in values {
            let places: Vec<_> =
                (0..self.best.draws.len()).filter(|&place| self.best.draws[place] == value).collect();
            if places.len() > 1 {
                self.lower(&places, value);
            }
        }
    }

    fn lower_each(&mut self) {
        let mut place = 0;
        while let Some(&value) = self.best.draws.get(place) {
            self.lower(&[place], value);
            place += 1;
        }
    }

    /// Tries the lowest values, then searches as if all above some value failed, and last the next ones below.
    fn lower(&mut self, places: &[usize], mut value: u64) {
        const NEAR: u64 = 3;
        for low in 0..value.min(NEAR) {
            if self.offer(self.with_draws(places, low)) {
                return;
            }
        }
        let mut passing = NEAR - 1;
        while passing + 1 < value {
            let middle = passing + (value - passing) / 2;
            if self.offer(self.with_draws(places, middle)) {
                value = middle;
            } else {
                passing = middle;
            }
        }
        for step in 2..=NEAR.min(value) {
            if self.offer(self.with_draws(places, value - step)) {
                return;
            }
        }
    }

    /// For values whose differences matter: lowers all from some value up by the same amount.
    fn shift_all_down(&mut self) {
        let mut values = [&[0], &self.best.draws[..]].concat();
        values.sort_unstable();
        values.dedup();
        for pair in values.windows(2).rev() {
            let gap = pair[1] - pair[0];
            for shift in [gap, gap - 1, gap / 2] {
                let shifted =
                    self.best.draws.iter().map(|&draw| if draw >= pair[1] { draw - shift } else { draw });
                if self.offer(shifted.collect()) {
                    return;
                }
            }
        }
    }

    /// The best draws with one lower, and those after it new: small, or among the present ones.
    fn smaller_at_random(&self, random: &mut Random) -> Vec<u64> {
        const SMALL: usize = 8;
        let draws = &self.best.draws[..self.best.draws.len().min(FEW_DRAWS)];
        let positive: Vec<_> = (0..draws.len()).filter(|&place| draws[place] > 0).collect();
        if positive.is_empty() {
            return draws.into();
        }
        let among = random.between(1, positive.len());
        let place = random.pick(&positive[..among]);
        let mut script = draws[..place].to_vec();
        script.push(draws[place] - 1 - random.below(SMALL).min(draws[place] as usize - 1) as u64);
        let small_percent = random.below(100);
        while script.len() < draws.len() {
            script.push(if random.percent(small_percent) {
                random.below(SMALL) as u64
            } else {
                random.pick(draws)
            });
        }
        script
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shrinks the first failing input of a generator that is given a way to draw below a bound.
    fn shrunk(generator: fn(&mut dyn FnMut(u64) -> u64) -> Vec<u64>, fails: fn(&[u64]) -> bool) -> String {
        let run = |seed, script: &[u64]| {
            let mut random = Random::new(seed);
            let mut draws = Vec::new();
            let numbers = generator(&mut |bound| {
                let own = random.below(bound as usize) as u64;
                draws.push(script.get(draws.len()).map_or(own, |&draw| draw.min(bound - 1)));
                draws[draws.len() - 1]
            });
            Drawn { text: numbers.iter().map(|number| format!("{number} ")).collect(), draws }
        };
        let fails = |text: &str| {
            fails(&text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<_>>())
        };
        let failing = (0..).map(|seed| run(seed, &[])).find(|drawn| fails(&drawn.text)).unwrap();
        DrawShrinker::shrink(failing, &|script| Some(run(0, script)), &fails).text
    }

    #[test]
    fn a_long_array_keeps_only_the_element_that_matters() {
        let odd_numbers =
            |draw: &mut dyn FnMut(u64) -> u64| (0..1 + draw(3000)).map(|_| 2 * draw(5000) + 1).collect();
        assert_eq!(shrunk(odd_numbers, |numbers| numbers.iter().any(|&number| number > 9990)), "9991 ");
    }

    #[test]
    fn two_arrays_lose_their_elements_together() {
        let two_arrays =
            |draw: &mut dyn FnMut(u64) -> u64| (0..2 * (1 + draw(40))).map(|_| draw(300)).collect();
        let have_a_match = |numbers: &[u64]| {
            let (one, other) = numbers.split_at(numbers.len() / 2);
            one.iter().zip(other).any(|(one, other)| one == other && *one >= 100)
        };
        assert_eq!(shrunk(two_arrays, have_a_match), "100 100 ");
    }

    #[test]
    fn a_generator_that_draws_again_until_a_value_is_new_still_ends() {
        let distinct = |draw: &mut dyn FnMut(u64) -> u64| {
            let len = 1 + draw(30) as usize;
            let mut numbers = Vec::new();
            while numbers.len() < len {
                let number = draw(50);
                if !numbers.contains(&number) {
                    numbers.push(number);
                }
            }
            numbers
        };
        assert_eq!(shrunk(distinct, |numbers| numbers.len() > 2), "0 1 2 ");
    }
}
