//! Looks for the input on which the subject is slowest. That takes no reference.
//!
//! Full-size inputs are too costly to try many. So there is a ladder of sizes, whose rungs get equal time. The
//! slowest blueprints on each rung breed there, and climb to the next.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::feedback::{Learner, Observation};
use super::supply::{Maker, Supplied};
use crate::check::{Puzzle, is_cut_off};
use crate::input::variable::Role;
use crate::input::{Input, Random, digest};
use crate::search::generate::{Blueprint, Scale};

/// Each rung has up to this many times the elements of the one below.
const GROWTH: usize = 8;

/// On fewer elements, even quadratic time is lost in the noise.
const LEAST_ELEMENTS: usize = 500;

/// Many small test cases count as an input of up to this many elements.
const MOST_BULK_OF_CASES: usize = 200_000;

/// A blueprint climbs out of turn if it takes this many times as long as all that have climbed before it.
const STANDS_OUT: u32 = 2;

/// What a rung is charged for an input that did not run, so that it cannot keep all turns.
const TURN_IN_VAIN: Duration = Duration::from_millis(1);

/// Where the blueprint for a rung's turn comes from.
#[derive(Clone, Copy)]
enum Origin {
    Below,
    Mutation,
    /// A cost that grows fast may still be lost in the noise of the rung below.
    Chance,
}

const ORIGIN_WEIGHTS: [(Origin, usize); 3] = [(Origin::Below, 1), (Origin::Mutation, 1), (Origin::Chance, 1)];

/// Few, so that a blueprint that stands out climbs soon.
const MOST_PENDING: usize = 2;

/// A few blueprints with their times, the slowest first.
#[derive(Default)]
struct Slowest(Vec<(Duration, Blueprint)>);

impl Slowest {
    const MOST: usize = 4;

    fn offer(&mut self, time: Duration, blueprint: Blueprint) {
        let place = self.0.partition_point(|(known, _)| *known > time);
        self.0.insert(place, (time, blueprint));
        self.0.truncate(Self::MOST);
    }
}

struct Rung {
    /// Its inputs have one part in so many of the full size.
    parts: usize,
    spent: Duration,
    parents: Slowest,
    /// Those that have not climbed yet.
    climbers: Slowest,
    /// The longest time here of any that has.
    record: Duration,
}

impl Rung {
    fn new(parts: usize) -> Self {
        let none = Duration::ZERO;
        Self { parts, spent: none, parents: Slowest::default(), climbers: Slowest::default(), record: none }
    }

    fn has_outstanding(&self) -> bool {
        self.climbers.0.first().is_some_and(|(time, _)| *time > STANDS_OUT * self.record)
    }

    fn take_climber(&mut self) -> Blueprint {
        let (time, blueprint) = self.climbers.0.remove(0);
        self.record = self.record.max(time);
        blueprint
    }
}

/// The scale of one test case on the rung with that many parts.
fn scale_at(largest: Scale, parts: usize) -> Scale {
    let mut kept = parts;
    while kept > 1 && largest.divided(kept).elements() < LEAST_ELEMENTS {
        kept /= GROWTH;
    }
    largest.divided(kept)
}

/// The parts of each rung, from the lowest to the full size.
fn ladder(puzzle: &Puzzle, largest: Scale) -> Vec<usize> {
    let cases = *puzzle.narrowest_schema().counts(Role::Cases).end();
    let bulk = largest.elements().saturating_mul(cases).min(MOST_BULK_OF_CASES).max(largest.elements());
    let mut parts = vec![1];
    while bulk / (parts[0] * GROWTH) >= LEAST_ELEMENTS {
        parts.insert(0, parts[0] * GROWTH);
    }
    parts
}

/// A random blueprint as the lowest rung has it.
pub(super) fn regular_input(puzzle: &Puzzle, largest: Scale, random: &mut Random) -> Option<Input> {
    let parts = ladder(puzzle, largest)[0];
    Blueprint::random(puzzle.narrowest_schema(), random).build(puzzle, scale_at(largest, parts), parts)
}

pub(super) struct Slowness<'a> {
    puzzle: &'a Puzzle<'a>,
    largest: Scale,
    most_elements: usize,
    /// The lowest first.
    rungs: Vec<Rung>,
    random: Random,
    /// These run on the lowest rung before all else.
    classics: Vec<Blueprint>,
    /// Each with the index of its rung.
    running: VecDeque<(usize, Blueprint)>,
    /// The digests of the inputs so far. Many blueprints give the same one, and its time is known.
    tried: Arc<Mutex<HashSet<u64>>>,
}

impl<'a> Slowness<'a> {
    /// `largest` is the scale of one test case at the limits.
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        largest: Scale,
        most_elements: usize,
        mut random: Random,
    ) -> Self {
        let classics = Blueprint::classics(puzzle.narrowest_schema(), &mut random);
        let rungs = ladder(puzzle, largest).into_iter().map(Rung::new).collect();
        Self {
            puzzle,
            largest,
            most_elements,
            rungs,
            random,
            classics,
            running: VecDeque::new(),
            tried: Arc::default(),
        }
    }

    /// A blueprint, with the index of the rung whose turn it is.
    fn next_trial(&mut self) -> (usize, Blueprint) {
        if let Some(classic) = self.classics.pop() {
            return (0, classic);
        }
        let mut furthest_behind = 0;
        for index in (1..self.rungs.len()).rev() {
            let below = &mut self.rungs[index - 1];
            if below.has_outstanding() {
                return (index, below.take_climber());
            }
            if !below.climbers.0.is_empty() && self.rungs[index].spent < self.rungs[furthest_behind].spent {
                furthest_behind = index;
            }
        }
        let schema = self.puzzle.narrowest_schema();
        let parents = &self.rungs[furthest_behind].parents.0;
        let blueprint = match self.random.weighted(&ORIGIN_WEIGHTS) {
            Origin::Below if furthest_behind > 0 => self.rungs[furthest_behind - 1].take_climber(),
            Origin::Mutation if !parents.is_empty() => {
                let (_, parent) = &parents[self.random.below(parents.len())];
                parent.mutated(schema, &mut self.random)
            }
            _ => Blueprint::random(schema, &mut self.random),
        };
        (furthest_behind, blueprint)
    }
}

impl<'a> Learner<'a> for Slowness<'a> {
    fn most_pending(&self) -> usize {
        MOST_PENDING
    }

    fn propose(&mut self) -> Maker<'a> {
        let (index, blueprint) = self.next_trial();
        self.running.push_back((index, blueprint.clone()));
        let Self { puzzle, largest, most_elements, .. } = *self;
        let parts = self.rungs[index].parts;
        let tried = self.tried.clone();
        Box::new(move || {
            if is_cut_off() {
                return Supplied::Missing;
            }
            let Some(input) = blueprint.build(puzzle, scale_at(largest, parts), parts) else {
                return Supplied::Missing;
            };
            let key = digest(&(index, &input));
            let is_new = tried.lock().expect("no panic while locked").insert(key);
            if is_new && input.elements() <= most_elements {
                Supplied::Case(puzzle.case(input))
            } else {
                Supplied::Missing
            }
        })
    }

    fn learn(&mut self, observation: Observation) {
        let Some((index, blueprint)) = self.running.pop_front() else { return };
        let rung = &mut self.rungs[index];
        let Observation::Took(time) = observation else {
            rung.spent += TURN_IN_VAIN;
            return;
        };
        rung.spent += time;
        rung.parents.offer(time, blueprint.clone());
        rung.climbers.offer(time, blueprint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Outcome;
    use crate::check::subject::InProcess;
    use crate::input::property::is_prime;

    fn puzzle(schema: &str) -> Puzzle<'static> {
        let reference = Box::new(InProcess(|_: &str| Outcome::answer(0)));
        Puzzle::new("test", schema.parse().unwrap(), reference)
    }

    /// Plays the lane for as long as it has with overtime, with times that follow from an input's numbers. Returns the longest.
    fn simulate(schema: &str, longest_list: usize, nanoseconds: fn(&[i64]) -> u64) -> Duration {
        const START: Duration = Duration::from_millis(2);
        let puzzle = puzzle(schema);
        let mut slowness = Slowness::new(&puzzle, Scale::Long(longest_list), usize::MAX, Random::new(1));
        let mut elapsed = Duration::ZERO;
        let mut longest = Duration::ZERO;
        while elapsed < Duration::from_secs(15) && longest <= TOO_SLOW {
            let Some(case) = slowness.propose()().into_case() else {
                slowness.learn(Observation::Nothing);
                continue;
            };
            let numbers: Vec<_> = case.text.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let time = START + Duration::from_nanos(5000 * numbers.len() as u64 + nanoseconds(&numbers));
            slowness.learn(Observation::Took(time));
            elapsed += time;
            longest = longest.max(time);
        }
        longest
    }

    const TOO_SLOW: Duration = Duration::from_secs(4);

    #[test]
    fn a_shape_that_takes_quadratic_time_reaches_the_full_size() {
        let quadratic_on_a_peak = |numbers: &[i64]| {
            let (up, down) = numbers[1..].split_at(numbers.len() / 2);
            let is_peak = up.is_sorted() && down.iter().rev().is_sorted() && up.last() > up.first();
            if is_peak && down.last() < down.first() { 5 * numbers.len().pow(2) as u64 } else { 0 }
        };
        assert!(
            simulate("N\nA[N]\n1 <= N <= 40000\n1 <= A <= 1000000", 40_000, quadratic_on_a_peak) > TOO_SLOW
        );
    }

    #[test]
    fn the_costliest_value_fills_all_test_cases() {
        let trial_division = |numbers: &[i64]| {
            numbers[1..]
                .iter()
                .filter(|&&number| is_prime(number))
                .map(|prime| 8 * prime.isqrt() as u64)
                .sum()
        };
        let schema = "T\nT times:\n  X\n1 <= T <= 20000\n1 <= X <= 1000000000";
        assert!(simulate(schema, 20_000, trial_division) > TOO_SLOW);
    }

    #[test]
    fn a_small_test_case_is_repeated_as_often_as_the_sum_allows() {
        let clears_a_table_for_each = |numbers: &[i64]| 500_000 * numbers[0] as u64;
        let schema = "T\nT times:\n  N\n  A[N]\n1 <= T <= 10000\n1 <= N, A <= 80000\nsum(N) <= 80000";
        assert!(simulate(schema, 80_000, clears_a_table_for_each) > TOO_SLOW);
    }

    #[test]
    fn the_widest_intervals_are_among_the_first_inputs() {
        let schema = "N\nL[N]\nR[N]\n1 <= N <= 9\n1 <= L, R <= 70";
        let puzzle = puzzle(schema);
        let mut texts = Blueprint::classics(&puzzle.schema, &mut Random::new(1))
            .into_iter()
            .filter_map(|blueprint| blueprint.build(&puzzle, Scale::Long(9), 1))
            .map(|input| puzzle.schema.write(&input));
        let is_all = |line: &str, value| line.split(' ').all(|word| word == value);
        assert!(texts.any(|text| {
            let lines: Vec<_> = text.lines().collect();
            is_all(lines[1], "1") && is_all(lines[2], "70")
        }));
    }

    #[test]
    fn a_lone_number_climbs_to_where_it_costs_most() {
        let near_the_peak = |numbers: &[i64]| {
            let distance = (numbers[1] as f64 / 30_000.0).ln().abs();
            (numbers[0] as f64 * 2e7 / (1.0 + 300.0 * distance * distance)) as u64
        };
        assert!(simulate("N M\n1 <= N <= 400\n1 <= M <= 1000000000", 0, near_the_peak) > TOO_SLOW);
    }
}
