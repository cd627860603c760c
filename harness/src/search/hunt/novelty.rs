//! Breeds small inputs whose answers are rare and easily changed.
//!
//! Most random inputs have a trivial answer, such as "no route", or one that hangs on few of their values. A mistake
//! seldom reaches such an answer. So inputs are sorted into niches by size and answer, and the rare niches breed.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::successors;
use std::sync::Arc;

use super::feedback::{Learner, Observation};
use super::supply::{Maker, Supplied};
use crate::check::Puzzle;
use crate::input::{Input, Random, Schema};
use crate::search::mutate::{drift, gain_one, lose_one};

/// Up to here, more elements cost a slow program less than a further run would.
pub(super) const MOST_ELEMENTS: usize = 256;

/// Where nearly every answer is new, niches share these places.
const MOST_NICHES: u64 = 4096;

/// The first so many inputs, and then this share in percent, come from the generator.
const FOUNDERS: usize = 200;
const FRESH: usize = 30;

struct Niche {
    /// The last input that fell into it, and its answer.
    input: Arc<Input>,
    answer: u64,
    hits: usize,
    children: usize,
    /// The children whose answer was not their parent's.
    changed: usize,
}

impl Niche {
    fn fitness(&self) -> f64 {
        let sensitivity = (self.changed + 1) as f64 / (self.children + 2) as f64;
        sensitivity * sensitivity * (self.input.elements() + 1) as f64 / self.hits as f64
    }
}

/// How many elements an input may have. It grows while the reference keeps up, which a brute force soon does not.
struct Window {
    elements: f64,
    least: f64,
    most: f64,
    /// For each input that passes.
    growth: f64,
}

impl Window {
    fn new(least: usize, most: usize) -> Self {
        let least = (least + 8).min(most) as f64;
        Self { elements: least, least, most: most as f64, growth: 0.25 }
    }

    fn adapt(&mut self, observation: &Observation) {
        match observation {
            Observation::Passed { .. } => self.elements = self.most.min(self.elements + self.growth),
            Observation::TooHard => {
                (self.elements, self.growth) =
                    (self.least.max(0.75 * self.elements), (self.growth / 2.0).max(0.02))
            }
            Observation::Nothing => {}
        }
    }
}

pub(super) struct Novelty<'a> {
    puzzle: &'a Puzzle<'a>,
    window: Window,
    random: Random,
    niches: Vec<Niche>,
    /// Each niche's index, by [`niche_key`].
    indices: HashMap<u64, usize>,
    /// For each proposal without a result: the niche and answer of its parent, if it has one.
    parents: VecDeque<Option<(usize, u64)>>,
    proposed: usize,
}

impl<'a> Novelty<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, most_elements: usize, random: Random) -> Self {
        let (niches, indices, parents) = Default::default();
        let window =
            Window::new(puzzle.narrowest_schema().least_elements(), most_elements.min(MOST_ELEMENTS));
        Self { puzzle, window, random, niches, indices, parents, proposed: 0 }
    }

    /// The winner of a small tournament, or `None` if it is the generator's turn.
    fn choose_niche(&mut self) -> Option<usize> {
        let breeds = self.proposed >= FOUNDERS && !self.niches.is_empty() && !self.random.percent(FRESH);
        let rivals = breeds.then(|| [(); 3].map(|()| self.random.below(self.niches.len())))?;
        rivals
            .into_iter()
            .max_by(|&one, &other| self.niches[one].fitness().total_cmp(&self.niches[other].fitness()))
    }
}

impl<'a> Learner<'a> for Novelty<'a> {
    fn most_pending(&self) -> usize {
        32
    }

    fn propose(&mut self) -> Maker<'a> {
        let niche = self.choose_niche();
        self.proposed += 1;
        self.parents.push_back(niche.map(|niche| (niche, self.niches[niche].answer)));
        let parent = niche.map(|niche| self.niches[niche].input.clone());
        let (puzzle, most, mut random) = (self.puzzle, self.window.elements as usize, self.random.fork());
        Box::new(move || {
            let input = match parent {
                Some(parent) => Some(child(puzzle.narrowest_schema(), &parent, most, &mut random)),
                None => founder(puzzle, most, &mut random),
            };
            Supplied::generated(puzzle, input)
        })
    }

    fn learn(&mut self, observation: Observation) {
        let parent = self.parents.pop_front().flatten();
        self.window.adapt(&observation);
        let Observation::Passed { input, expected, .. } = observation else { return };
        let (key, input, answer) = (niche_key(&input, &expected), Arc::new(input), digest(&expected));
        if let Some((niche, its_answer)) = parent {
            self.niches[niche].children += 1;
            self.niches[niche].changed += usize::from(answer != its_answer);
        }
        let index = *self.indices.entry(key).or_insert(self.niches.len());
        match self.niches.get_mut(index) {
            Some(niche) => (niche.input, niche.answer, niche.hits) = (input, answer, niche.hits + 1),
            None => self.niches.push(Niche { input, answer, hits: 1, children: 0, changed: 0 }),
        }
    }
}

fn founder(puzzle: &Puzzle, most_elements: usize, random: &mut Random) -> Option<Input> {
    let mut sides = successors(Some(random.between(6, 16)), |&side| (side > 1).then_some(3 * side / 4));
    sides.find_map(|side| {
        puzzle.generate_up_to(side, random).filter(|input| input.elements() <= most_elements)
    })
}

/// Many edits at once, since an input that differs little from one that passed will mostly pass too.
fn child(schema: &Schema, parent: &Input, most_elements: usize, random: &mut Random) -> Input {
    (0..random.between(2, 14)).fold(parent.clone(), |input, _| {
        let edit = if random.percent(5) { random.pick(&[lose_one, gain_one]) } else { drift };
        edit(schema, &input, random).filter(|edited| edited.elements() <= most_elements).unwrap_or(input)
    })
}

/// Sizes count by their power of two, and each word of an answer by its length and its first two characters.
fn niche_key(input: &Input, answer: &str) -> u64 {
    let words: Vec<_> =
        answer.split_whitespace().map(|word| (word.len(), &word.as_bytes()[..word.len().min(2)])).collect();
    digest(&(input.elements().checked_ilog2(), words)) % MOST_NICHES
}

fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use crate::check::subject::InProcess;
    use crate::check::{Outcome, Puzzle};
    use crate::search::hunt::Hunt;

    /// One in 4^12 random strings starts with all of this.
    const SECRET: &str = "badcacdbbdac";

    fn matched(text: &str) -> i64 {
        text.bytes().zip(SECRET.bytes()).take_while(|(one, other)| one == other).count() as i64
    }

    fn puzzle() -> Puzzle<'static> {
        let schema = "S[] in \"abcd\"\n1 <= |S| <= 40".parse().unwrap();
        Puzzle::new("secret", schema, Box::new(InProcess(|text: &str| Outcome::answer(matched(text)))))
    }

    #[test]
    fn ever_rarer_answers_lead_to_a_fault_that_chance_does_not_reach() {
        let (puzzle, subject) = (puzzle(), InProcess(|text: &str| Outcome::answer(matched(text).min(11))));
        let report = Hunt::new(&puzzle, &subject, 100_000).run();
        assert_eq!(report.findings[0].fault.case.text.trim(), SECRET);
    }

    #[test]
    fn a_search_by_count_tries_the_same_inputs_on_any_number_of_jobs() {
        let tried = |jobs| {
            let texts = Mutex::new(vec![]);
            let subject = InProcess(|text: &str| {
                texts.lock().unwrap().push(text.to_owned());
                std::thread::yield_now();
                Outcome::answer(matched(text))
            });
            Hunt { jobs, ..Hunt::new(&puzzle(), &subject, 4000) }.run();
            let mut texts = texts.into_inner().unwrap();
            texts.sort();
            texts
        };
        assert!(tried(1) == tried(5));
    }
}
