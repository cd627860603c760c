//! Breeds from the inputs that a problem has accepted, where its validator or its reference refuses most random ones.
//!
//! Nothing is known of the promise that they break. So each kind of edit is used as often as it has kept that promise:
//! balanced brackets soon grow by copied stretches, and shrink by pairs.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::feedback::{Learner, Observation};
use super::supply::{Maker, Supplied};
use crate::check::Puzzle;
use crate::input::digest;
use crate::input::{Input, Random, Schema};
use crate::search::mutate::{drift, drift_twice, gain_one, gain_stretch, lose_one, lose_two, splice};

/// A larger input is no parent.
const MOST_ELEMENTS: usize = 1000;
const MOST_PARENTS: usize = 256;
/// Enough to keep every job busy.
const MOST_PENDING: usize = 16;
/// If more than half of this many random inputs are accepted, the other lanes need no help.
const RANDOM_TRIALS: usize = 40;

type Edit = fn(&Schema, &Input, &mut Random) -> Option<Input>;
const EDITS: [Edit; 7] = [drift, drift_twice, lose_one, lose_two, gain_one, gain_stretch, splice];

/// How a child is made.
#[derive(Clone, Copy)]
enum Way {
    Random,
    /// By its index in [`EDITS`].
    Edit(usize),
}

#[derive(Clone, Copy, Default)]
struct Record {
    tries: usize,
    successes: usize,
}

impl Record {
    /// Never 0, since an edit may suit later parents.
    fn weight(self) -> usize {
        const LEAST: usize = 20;
        LEAST + 1000 * (self.successes + 1) / (self.tries + 2)
    }
}

pub(super) struct Kin<'a> {
    puzzle: &'a Puzzle<'a>,
    most_elements: usize,
    random: Random,
    parents: Vec<Arc<Input>>,
    /// The digests of all inputs that were accepted.
    known: HashSet<u64>,
    of_random: Record,
    of_edits: [Record; EDITS.len()],
    /// For each proposal without a result.
    pending: VecDeque<Way>,
}

impl<'a> Kin<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        samples: &[Input],
        most_elements: usize,
        random: Random,
    ) -> Self {
        let most_elements = most_elements.min(MOST_ELEMENTS);
        let mut parents = Vec::new();
        for sample in samples {
            // One test case that is refused would spoil all the others.
            parents.extend(puzzle.schema.each_case_alone(sample).unwrap_or_else(|| vec![sample.clone()]));
        }
        parents.retain(|parent| parent.elements() <= most_elements);
        Self {
            puzzle,
            most_elements,
            random,
            known: parents.iter().map(digest).collect(),
            parents: parents.into_iter().map(Arc::new).collect(),
            of_random: Record::default(),
            of_edits: Default::default(),
            pending: VecDeque::new(),
        }
    }

    fn is_needless(&self) -> bool {
        self.of_random.tries >= RANDOM_TRIALS && 2 * self.of_random.successes > self.of_random.tries
    }

    fn choose_way(&mut self) -> Way {
        if self.parents.is_empty() || self.of_random.tries < RANDOM_TRIALS && self.random.percent(50) {
            return Way::Random;
        }
        let mut ways = vec![(Way::Random, self.of_random.weight())];
        ways.extend(
            self.of_edits.iter().enumerate().map(|(index, record)| (Way::Edit(index), record.weight())),
        );
        self.random.weighted(&ways)
    }
}

impl<'a> Learner<'a> for Kin<'a> {
    fn most_pending(&self) -> usize {
        MOST_PENDING
    }

    fn propose(&mut self) -> Maker<'a> {
        const LONGEST_SIDE: usize = 12;
        let way = self.choose_way();
        self.pending.push_back(way);
        if self.is_needless() {
            return Box::new(|| Supplied::Exhausted);
        }
        let puzzle = self.puzzle;
        let most = self.most_elements;
        let mut random = self.random.fork();
        let edit = match way {
            Way::Random => None,
            Way::Edit(index) => {
                let parent = &self.parents[self.random.below(self.parents.len())];
                Some((EDITS[index], Arc::clone(parent)))
            }
        };
        Box::new(move || {
            let child = match edit {
                Some((edit, parent)) => {
                    edit(&puzzle.schema, &parent, &mut random).filter(|child| *child != *parent)
                }
                None => puzzle.generate_up_to(random.between(1, LONGEST_SIDE), &mut random),
            };
            Supplied::generated(puzzle, child.filter(|child| child.elements() <= most))
        })
    }

    fn learn(&mut self, observation: Observation) {
        let record = match self.pending.pop_front() {
            Some(Way::Edit(index)) => &mut self.of_edits[index],
            Some(Way::Random) | None => &mut self.of_random,
        };
        record.tries += 1;
        let Observation::Passed { input, .. } = observation else { return };
        if !self.known.insert(digest(&input)) {
            return;
        }
        record.successes += 1;
        if self.parents.len() < MOST_PARENTS {
            self.parents.push(Arc::new(input));
        } else {
            self.parents[self.random.below(MOST_PARENTS)] = Arc::new(input);
        }
    }
}
