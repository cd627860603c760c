//! Breeds small inputs whose answers are rare and easily changed.
//!
//! Most random inputs have a trivial answer, such as "no route", or one that hangs on few of their values. A mistake
//! seldom reaches such an answer. So inputs are sorted into niches by size and answer, and the rare niches breed.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::feedback::{Learner, Observation};
use super::supply::{Maker, Supplied};
use crate::check::Puzzle;
use crate::input::{Input, Random, Schema, digest};
use crate::search::mutate::{drift, gain_one, lose_one};

/// Up to here, more elements cost a slow program less than a further run would.
pub(super) const MOST_ELEMENTS: usize = 256;

/// Where nearly every answer is new, niches share these places.
const MOST_NICHES: u64 = 4096;

/// The first so many inputs, and then this share in percent, come from the generator.
const FOUNDERS: usize = 200;
const FRESH: usize = 30;

/// The niches that compete for each child.
const RIVALS: usize = 3;

/// Enough to keep every job busy.
const MOST_PENDING: usize = 32;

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
        // The chance that a child has another answer. It starts at one half.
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
    /// It starts this many elements above the least input.
    const HEADROOM: usize = 8;
    const FIRST_GROWTH: f64 = 0.25;
    const LEAST_GROWTH: f64 = 0.02;
    /// What is left of it, and of its growth, after an input that was too hard.
    const SETBACK: f64 = 0.75;
    const GROWTH_SETBACK: f64 = 0.5;

    fn new(least: usize, most: usize) -> Self {
        let least = (least + Self::HEADROOM).min(most) as f64;
        Self { elements: least, least, most: most as f64, growth: Self::FIRST_GROWTH }
    }

    fn adapt(&mut self, observation: &Observation) {
        match observation {
            Observation::Passed { .. } => self.elements = self.most.min(self.elements + self.growth),
            Observation::TooHard => {
                self.elements = self.least.max(Self::SETBACK * self.elements);
                self.growth = Self::LEAST_GROWTH.max(Self::GROWTH_SETBACK * self.growth);
            }
            Observation::Took(_) | Observation::Nothing => {}
        }
    }
}

/// Where a proposal comes from.
enum Descent {
    Founder,
    /// With its parent's answer, since the niche may have another input by the time of the result.
    Child {
        niche: usize,
        parent_answer: u64,
    },
}

pub(super) struct Novelty<'a> {
    puzzle: &'a Puzzle<'a>,
    window: Window,
    random: Random,
    niches: Vec<Niche>,
    /// Each niche's index, by [`niche_key`].
    indices: HashMap<u64, usize>,
    /// For each proposal without a result.
    pending: VecDeque<Descent>,
    proposed: usize,
}

impl<'a> Novelty<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, most_elements: usize, random: Random) -> Self {
        let window =
            Window::new(puzzle.narrowest_schema().least_elements(), most_elements.min(MOST_ELEMENTS));
        Self {
            puzzle,
            window,
            random,
            niches: vec![],
            indices: HashMap::new(),
            pending: VecDeque::new(),
            proposed: 0,
        }
    }

    /// The winner of a small tournament, or `None` if it is the generator's turn.
    fn choose_niche(&mut self) -> Option<usize> {
        if self.proposed < FOUNDERS || self.niches.is_empty() || self.random.percent(FRESH) {
            return None;
        }
        let mut winner = self.random.below(self.niches.len());
        for _ in 1..RIVALS {
            let rival = self.random.below(self.niches.len());
            if self.niches[rival].fitness() >= self.niches[winner].fitness() {
                winner = rival;
            }
        }
        Some(winner)
    }
}

impl<'a> Learner<'a> for Novelty<'a> {
    fn most_pending(&self) -> usize {
        MOST_PENDING
    }

    fn propose(&mut self) -> Maker<'a> {
        let niche = self.choose_niche();
        self.proposed += 1;
        let puzzle = self.puzzle;
        let most = self.window.elements as usize;
        let mut random = self.random.fork();
        let Some(niche) = niche else {
            self.pending.push_back(Descent::Founder);
            return Box::new(move || Supplied::generated(puzzle, founder(puzzle, most, &mut random)));
        };
        self.pending.push_back(Descent::Child { niche, parent_answer: self.niches[niche].answer });
        let parent = self.niches[niche].input.clone();
        Box::new(move || {
            Supplied::Case(puzzle.case(child(puzzle.narrowest_schema(), &parent, most, &mut random)))
        })
    }

    fn learn(&mut self, observation: Observation) {
        let descent = self.pending.pop_front();
        self.window.adapt(&observation);
        let Observation::Passed { input, expected } = observation else { return };
        let answer = digest(&expected);
        if let Some(Descent::Child { niche, parent_answer }) = descent {
            self.niches[niche].children += 1;
            if answer != parent_answer {
                self.niches[niche].changed += 1;
            }
        }
        let index = *self.indices.entry(niche_key(&input, &expected)).or_insert(self.niches.len());
        let input = Arc::new(input);
        if let Some(niche) = self.niches.get_mut(index) {
            niche.input = input;
            niche.answer = answer;
            niche.hits += 1;
        } else {
            self.niches.push(Niche { input, answer, hits: 1, children: 0, changed: 0 });
        }
    }
}

/// A random input, with ever shorter sides until it fits.
fn founder(puzzle: &Puzzle, most_elements: usize, random: &mut Random) -> Option<Input> {
    const LEAST_SIDE: usize = 6;
    const MOST_SIDE: usize = 16;
    const NEXT_SIDE_PERCENT: usize = 75;
    let mut side = random.between(LEAST_SIDE, MOST_SIDE);
    while side > 0 {
        if let Some(input) = puzzle.generate_up_to(side, random)
            && input.elements() <= most_elements
        {
            return Some(input);
        }
        side = side * NEXT_SIDE_PERCENT / 100;
    }
    None
}

/// Many edits at once, since an input that differs little from one that passed will mostly pass too.
fn child(schema: &Schema, parent: &Input, most_elements: usize, random: &mut Random) -> Input {
    const FEWEST_EDITS: usize = 2;
    const MOST_EDITS: usize = 14;
    const RESIZING_PERCENT: usize = 5;
    let mut input = parent.clone();
    for _ in 0..random.between(FEWEST_EDITS, MOST_EDITS) {
        let edit = if random.percent(RESIZING_PERCENT) { random.pick(&[lose_one, gain_one]) } else { drift };
        if let Some(edited) = edit(schema, &input, random)
            && edited.elements() <= most_elements
        {
            input = edited;
        }
    }
    input
}

/// Sizes count by their power of two, and each word of an answer by its length and its start.
fn niche_key(input: &Input, answer: &str) -> u64 {
    const START_BYTES: usize = 2;
    let mut words = Vec::new();
    for word in answer.split_whitespace() {
        let start = &word.as_bytes()[..word.len().min(START_BYTES)];
        words.push((word.len(), start));
    }
    digest(&(input.elements().checked_ilog2(), words)) % MOST_NICHES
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
        let puzzle = puzzle();
        let subject = InProcess(|text: &str| Outcome::answer(matched(text).min(11)));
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
