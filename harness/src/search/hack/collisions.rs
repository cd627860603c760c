//! Inputs with two different texts that have one hash.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::Aim;
use super::polynomial::{Directions, TextHash};
use super::texts::{Carrier, carriers};
use crate::check::Puzzle;
use crate::input::complete::Gap;
use crate::input::expr::VarId;
use crate::input::{Grid, Input, Random, Span};
use crate::search::generate::{Scale, Steering};

/// How the two colliding texts stand in an input.
#[derive(Clone, Copy)]
enum Arrangement {
    /// As two strings or arrays, which a program may compare.
    Apart,
    /// As the halves of one, whose parts it may compare.
    Together,
    /// The same with the second reversed, which passes for a palindrome.
    Mirrored,
}

const ARRANGEMENTS: [(Arrangement, usize); 3] =
    [(Arrangement::Apart, 2), (Arrangement::Together, 2), (Arrangement::Mirrored, 1)];

/// All that is chosen for one input.
#[derive(Clone, Copy)]
struct Recipe {
    hash: usize,
    arrangement: Arrangement,
    /// For a hash that gives the first value the lowest power.
    is_reversed: bool,
    /// Whether the texts have the least values that differ as they must.
    is_plain: bool,
    /// The scale of the rest of the input.
    side: usize,
}

/// With whether each is reversed.
const PLAIN_TURNS: [(Arrangement, bool); 4] = [
    (Arrangement::Apart, false),
    (Arrangement::Together, false),
    (Arrangement::Apart, true),
    (Arrangement::Together, true),
];

/// How often an input is drawn in the hope that it has a place for each text.
const DRAWS_FOR_ROOM: usize = 8;

/// The index of a hash, and the reach.
type Wanted = (usize, Directions, i64);

type BlindSpot = OnceLock<Option<Vec<i64>>>;

pub(crate) struct Collisions<'a> {
    puzzle: &'a Puzzle<'a>,
    pub(crate) hashes: Vec<TextHash>,
    carriers: Vec<Carrier>,
    /// Finding one takes far longer than a run.
    blind_spots: Mutex<HashMap<Wanted, Arc<BlindSpot>>>,
}

impl<'a> Collisions<'a> {
    /// `None` if there is nothing to hash, or no source to suggest a hash.
    pub(crate) fn new(puzzle: &'a Puzzle<'a>, constants: &[u64]) -> Option<Self> {
        let carriers = carriers(puzzle.narrowest_schema());
        if carriers.is_empty() || constants.is_empty() {
            return None;
        }
        Some(Self {
            puzzle,
            hashes: TextHash::suggested_by(constants),
            carriers,
            blind_spots: Mutex::default(),
        })
    }

    /// The turns in which each hash gets the plainest collisions, which leave least to shrink.
    pub(crate) fn opening_turns(&self) -> usize {
        /// The rest of an input is drawn, and must ask about just the two texts.
        const ROUNDS: usize = 6;
        ROUNDS * PLAIN_TURNS.len() * self.hashes_with_short_collisions()
    }

    /// All but the last.
    fn hashes_with_short_collisions(&self) -> usize {
        self.hashes.len() - 1
    }

    pub(crate) fn of_opening(&self, turn: usize, random: &mut Random) -> Option<Input> {
        let (arrangement, is_reversed) = PLAIN_TURNS[turn % PLAIN_TURNS.len()];
        let hash = turn / PLAIN_TURNS.len() % self.hashes_with_short_collisions();
        let recipe = Recipe { hash, arrangement, is_reversed, is_plain: true, side: 2 };
        self.build(recipe, Aim::Hit, random)
    }

    /// Against the hash with that index. Both aims draw the same random numbers.
    pub(crate) fn against(&self, hash: usize, aim: Aim, random: &mut Random) -> Option<Input> {
        /// Now and then, lists are long enough for some query to ask about just the two texts.
        const SIDES: [usize; 3] = [2, 4, 60];
        let recipe = Recipe {
            hash,
            arrangement: random.weighted(&ARRANGEMENTS),
            is_reversed: random.percent(50),
            is_plain: random.percent(50),
            side: random.pick(&SIDES),
        };
        self.build(recipe, aim, random)
    }

    fn build(&self, recipe: Recipe, aim: Aim, random: &mut Random) -> Option<Input> {
        let Recipe { hash, arrangement, .. } = recipe;
        let Carrier { values, .. } = random.pick(&self.carriers);
        let directions =
            if let Arrangement::Mirrored = arrangement { Directions::Both } else { Directions::Forward };
        let mut difference = self.blind_spot((hash, directions, values.max - values.min))?;
        if recipe.is_reversed {
            difference.reverse();
        }
        let mut one = Vec::new();
        let mut other = Vec::new();
        for &part in &difference {
            let most = if recipe.is_plain { values.min } else { values.max - part.abs() };
            let lower = random.within(Span { min: values.min, max: most });
            one.push(lower + part.max(0));
            other.push(lower - part.min(0));
        }
        if aim == Aim::Miss {
            let place = difference.iter().position(|&part| part != 0)?;
            // The two still differ there, unless there are only two values.
            let third = values.values().find(|value| ![one[place], other[place]].contains(value));
            other[place] = third.unwrap_or(one[place]);
        }
        let texts = match arrangement {
            Arrangement::Apart => vec![one, other],
            Arrangement::Together => vec![[one, other].concat()],
            Arrangement::Mirrored => vec![one.into_iter().chain(other.into_iter().rev()).collect()],
        };
        let carriers = self.carriers.iter().copied().filter(|carrier| carrier.values == values).collect();
        let mut planting = Planting { carriers, texts, planted: 0, half: difference.len() as i64 };
        for _ in 0..DRAWS_FOR_ROOM {
            planting.planted = 0;
            let input = self.puzzle.input_space().generate_steered(
                &mut planting,
                Scale::UpTo(recipe.side),
                random,
            )?;
            if planting.planted >= planting.texts.len() {
                return Some(input);
            }
        }
        None
    }

    fn blind_spot(&self, wanted: Wanted) -> Option<Vec<i64>> {
        let (hash, directions, reach) = wanted;
        let known =
            self.blind_spots.lock().expect("no panic while locked").entry(wanted).or_default().clone();
        known.get_or_init(|| self.hashes[hash].blind_spot(directions, reach)).clone()
    }
}

/// Gives each string, array or row of the carriers the next of the texts.
struct Planting {
    carriers: Vec<Carrier>,
    /// They have one length.
    texts: Vec<Vec<i64>>,
    /// How many have been begun.
    planted: usize,
    /// The length of each of the two that collide.
    half: i64,
}

impl Planting {
    fn value(&mut self, index: usize) -> Option<i64> {
        if index == 0 {
            self.planted += 1;
        }
        self.texts[self.planted % self.texts.len()].get(index).copied()
    }
}

impl Steering for Planting {
    fn scalar(&mut self, gap: &Gap, random: &mut Random) -> Option<i64> {
        const LANDMARK_PERCENT: usize = 80;
        let variable = &gap.scope.schema[gap.var];
        if self.carriers.iter().any(|carrier| carrier.var == gap.var) {
            return self.value(gap.index());
        }
        if self.carriers.iter().any(|carrier| carrier.size == Some(gap.var)) {
            return Some(self.texts[0].len() as i64);
        }
        if !variable.has_plain_numbers() || !random.percent(LANDMARK_PERCENT) {
            return None;
        }
        // A place or a length: where the halves start and end.
        let half = self.half;
        let landmark = random.pick(&[0, half - 1, half, 2 * half - 1]) + variable.base();
        if gap.span.contains(landmark) { Some(landmark) } else { None }
    }

    fn grid(&mut self, var: VarId, grid: &mut Grid, _: &mut Random) {
        if self.carriers.iter().all(|carrier| carrier.var != var) {
            return;
        }
        for row in grid.cells.chunks_mut(grid.cols.max(1)) {
            for (index, cell) in row.iter_mut().enumerate() {
                *cell = self.value(index).unwrap_or(*cell);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::check::{InProcess, Outcome};
    use crate::search::hack::has_collision;

    #[test]
    fn rows_collide_under_overflow_with_a_base_that_no_source_shows() {
        let schema = "N M \n G[N][M] in \".#\" \n 2 <= N, M <= 1500".parse().unwrap();
        let puzzle = Puzzle::new("rows", schema, Box::new(InProcess(|_: &str| Outcome::answer(0))));
        let collisions = Collisions::new(&puzzle, &[1]).unwrap();
        let hash = |row: &str| {
            row.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(6_700_417).wrapping_add(byte.into()))
        };
        let mut hits = 0;
        for seed in 0..20 {
            for aim in [Aim::Hit, Aim::Miss] {
                let input = collisions.against(0, aim, &mut Random::new(seed)).unwrap();
                let text = puzzle.write(&input);
                let rows: HashSet<_> = text.lines().collect();
                let collides = rows.iter().map(|row| hash(row)).collect::<HashSet<_>>().len() < rows.len();
                assert_eq!(has_collision(&puzzle.schema, &input, &collisions.hashes[0]), collides);
                assert!(aim == Aim::Hit || !collides);
                hits += usize::from(collides);
            }
        }
        assert!(hits > 0);
    }
}
