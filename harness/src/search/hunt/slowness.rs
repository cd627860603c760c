//! Looks for the shape of input on which the subject is slowest.
//!
//! Full-size inputs are too costly to try many. So blueprints are tried small, the slowest of them breed, and one that
//! stands out climbs a ladder of sizes for as long as it does.

use std::collections::VecDeque;
use std::time::Duration;

use super::feedback::{Learner, Observation};
use super::supply::{Maker, Supplied};
use crate::check::Puzzle;
use crate::input::Random;
use crate::search::generate::{Blueprint, Scale};

/// Each rung has up to this many times the elements of the one below.
const GROWTH: usize = 8;

/// On fewer elements, even quadratic time is lost in the noise.
const LEAST_ELEMENTS: usize = 500;

/// A run stands out if it takes this many times as long as linear growth explains.
const STANDS_OUT: f64 = 1.8;

/// The usual time is the median of this many runs on the lowest rung, and unknown before the fewest.
const RECENT: usize = 15;
const FEWEST_RECENT: usize = 3;

const MOST_ELITES: usize = 4;

/// Each elite is the parent of one new blueprint in so many.
const ELITE_ODDS: usize = 3 * MOST_ELITES;

/// Few, so that a blueprint that stands out climbs soon.
const MOST_PENDING: usize = 2;

/// A blueprint on its way up the ladder.
#[derive(Clone)]
struct Climber {
    blueprint: Blueprint,
    rung: usize,
}

/// One of the slowest blueprints.
struct Elite {
    blueprint: Blueprint,
    /// Its time as a multiple of what linear growth explains.
    excess: f64,
}

pub(super) struct Slowness<'a> {
    puzzle: &'a Puzzle<'a>,
    most_elements: usize,
    /// The lowest first.
    rungs: Vec<Scale>,
    random: Random,
    running: VecDeque<Climber>,
    promoted: Vec<Climber>,
    recent: VecDeque<Duration>,
    /// The slowest first.
    elites: Vec<Elite>,
}

impl<'a> Slowness<'a> {
    /// `largest` is the scale of the top rung.
    pub(super) fn new(puzzle: &'a Puzzle<'a>, largest: Scale, most_elements: usize, random: Random) -> Self {
        let mut rungs = vec![largest];
        let mut lower = largest.divided(GROWTH);
        while lower.elements() >= LEAST_ELEMENTS {
            rungs.push(lower);
            lower = lower.divided(GROWTH);
        }
        rungs.reverse();
        Self {
            puzzle,
            most_elements,
            rungs,
            random,
            running: VecDeque::new(),
            promoted: vec![],
            recent: VecDeque::new(),
            elites: vec![],
        }
    }

    fn new_climber(&mut self) -> Climber {
        let schema = self.puzzle.narrowest_schema();
        let blueprint = match self.elites.get(self.random.below(ELITE_ODDS)) {
            Some(elite) => elite.blueprint.mutated(schema, &mut self.random),
            None => Blueprint::random(schema, &mut self.random),
        };
        Climber { blueprint, rung: 0 }
    }

    fn usual_time(&self) -> Option<Duration> {
        if self.recent.len() < FEWEST_RECENT {
            return None;
        }
        let mut times = Vec::from(self.recent.clone());
        times.sort_unstable();
        Some(times[times.len() / 2])
    }
}

impl<'a> Learner<'a> for Slowness<'a> {
    fn most_pending(&self) -> usize {
        MOST_PENDING
    }

    fn propose(&mut self) -> Maker<'a> {
        let climber = self.promoted.pop().unwrap_or_else(|| self.new_climber());
        self.running.push_back(climber.clone());
        let Self { puzzle, most_elements, .. } = *self;
        let scale = self.rungs[climber.rung];
        Box::new(move || {
            let input =
                climber.blueprint.build(puzzle, scale).filter(|input| input.elements() <= most_elements);
            Supplied::generated(puzzle, input)
        })
    }

    fn learn(&mut self, observation: Observation) {
        let Some(Climber { blueprint, rung }) = self.running.pop_front() else { return };
        let Observation::Passed { subject_time, .. } = observation else { return };
        if rung == 0 {
            self.recent.push_front(subject_time);
            self.recent.truncate(RECENT);
        }
        let Some(usual) = self.usual_time() else { return };
        let growth = self.rungs[rung].elements() as f64 / self.rungs[0].elements() as f64;
        let excess = subject_time.div_duration_f64(usual) / growth;
        if excess >= STANDS_OUT && rung + 1 < self.rungs.len() {
            self.promoted.push(Climber { blueprint, rung: rung + 1 });
            return;
        }
        // Only its highest rung counts, so that a run that was slow by chance breeds nothing.
        let place = self.elites.partition_point(|elite| elite.excess > excess);
        self.elites.insert(place, Elite { blueprint, excess });
        self.elites.truncate(MOST_ELITES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Outcome;
    use crate::check::subject::InProcess;

    /// Plays the lane with times that follow from the values. Returns the longest.
    fn simulate(steps: fn(&[u64]) -> usize) -> Duration {
        let schema = "N\nA[N]\n1 <= N <= 40000\n1 <= A <= 1000000".parse().unwrap();
        let puzzle = Puzzle::new("test", schema, Box::new(InProcess(|_: &str| Outcome::answer(0))));
        let mut slowness = Slowness::new(&puzzle, Scale::Long(40_000), usize::MAX, Random::new(1));
        let mut longest = Duration::ZERO;
        for _ in 0..150 {
            let case = slowness.propose()().into_case().unwrap();
            let values: Vec<_> =
                case.text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
            let subject_time = Duration::from_nanos(200_000 + 10 * steps(&values) as u64);
            slowness.learn(Observation::Passed {
                input: case.input.unwrap(),
                expected: "0".into(),
                subject_time,
            });
            longest = longest.max(subject_time);
        }
        longest
    }

    #[test]
    fn a_shape_that_takes_quadratic_time_reaches_the_full_size() {
        let quadratic_on_a_peak = |values: &[u64]| {
            let (up, down) = values.split_at(values.len() / 2);
            let is_peak =
                up.is_sorted_by(|one, next| one < next) && down.is_sorted_by(|one, next| one > next);
            values.len() * if is_peak { values.len() } else { 1 }
        };
        assert!(simulate(quadratic_on_a_peak) > Duration::from_secs(3));
    }

    #[test]
    fn linear_time_is_never_promoted() {
        assert!(simulate(|values| 100 * values.len()) < Duration::from_millis(1));
    }
}
