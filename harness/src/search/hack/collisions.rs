//! Inputs with two different texts that have one hash.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Aim;
use super::polynomial::{Directions, Hash};
use crate::check::Puzzle;
use crate::input::complete::Gap;
use crate::input::expr::VarId;
use crate::input::value::Value;
use crate::input::{Alphabet, Grid, Input, Random, Schema, Span};
use crate::search::generate::{Scale, Steering};

/// With more different values, collisions get hardly shorter.
const MOST_REACH: i64 = 99;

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
struct Plan {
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

/// A variable whose values form strings, arrays or rows that can be any text.
#[derive(Clone, Copy)]
struct Carrier {
    var: VarId,
    /// The size that is the length of such a text, unless that is fixed.
    size: Option<VarId>,
    /// The values to use. Their codes lie as far apart as they do.
    values: Span,
}

fn carriers(schema: &Schema) -> Vec<Carrier> {
    let mut carriers = Vec::new();
    for var in schema.ids() {
        let variable = &schema[var];
        let is_element = variable.as_grid().is_some() || (variable.is_scalar() && !schema.is_lone(var));
        let is_free = variable.limits.is_empty() && variable.role.is_none() && variable.decimals.is_none();
        let values = consecutive_values(&variable.alphabet);
        if is_element && is_free && values.len() > 1 {
            let size = schema[schema.holder(var)].lengths().last().and_then(|len| len.as_variable());
            carriers.push(Carrier { var, size, values });
        }
    }
    carriers
}

/// Any two symbols will do, since a hash is linear.
fn consecutive_values(alphabet: &Alphabet) -> Span {
    match alphabet {
        Alphabet::Numbers(span) => {
            let min = span.clamp(span.max.saturating_sub(MOST_REACH).min(1));
            Span { min, max: span.clamp(min.saturating_add(MOST_REACH)) }
        }
        Alphabet::Tiles(tiles) => {
            let codes: Vec<_> =
                tiles.iter().map(|tile| tile.symbol.chars().next().map_or(0, u32::from)).collect();
            let steps = codes.windows(2).take_while(|pair| pair[0] + 1 == pair[1]).count();
            Span { min: 0, max: alphabet.span().clamp(steps.max(1) as i64) }
        }
    }
}

/// The index of a hash, and the reach.
type Wanted = (usize, Directions, i64);

pub(crate) struct Collisions<'a> {
    puzzle: &'a Puzzle<'a>,
    pub(crate) hashes: Vec<Hash>,
    carriers: Vec<Carrier>,
    /// Finding one takes far longer than a run.
    blind_spots: Mutex<HashMap<Wanted, Option<Vec<i64>>>>,
}

impl<'a> Collisions<'a> {
    /// `None` if there is nothing to hash, or no source to suggest a hash.
    pub(crate) fn new(puzzle: &'a Puzzle<'a>, constants: &[u64]) -> Option<Self> {
        let carriers = carriers(puzzle.narrowest_schema());
        if carriers.is_empty() || constants.is_empty() {
            return None;
        }
        Some(Self { puzzle, hashes: Hash::suggested_by(constants), carriers, blind_spots: Mutex::default() })
    }

    /// The turns in which each hash gets the plainest collisions, which leave least to shrink.
    pub(crate) fn opening_turns(&self) -> usize {
        PLAIN_TURNS.len() * self.hashes.len()
    }

    pub(crate) fn of_opening(&self, turn: usize, random: &mut Random) -> Option<Input> {
        let (arrangement, is_reversed) = PLAIN_TURNS[turn % PLAIN_TURNS.len()];
        let plan = Plan { hash: turn / PLAIN_TURNS.len(), arrangement, is_reversed, is_plain: true, side: 2 };
        self.build(plan, Aim::Hit, random)
    }

    /// Against the hash with that index. Both aims draw the same random numbers.
    pub(crate) fn against(&self, hash: usize, aim: Aim, random: &mut Random) -> Option<Input> {
        /// Now and then, lists are long enough for some query to ask about just the two texts.
        const SIDES: [usize; 3] = [2, 4, 60];
        let plan = Plan {
            hash,
            arrangement: random.weighted(&ARRANGEMENTS),
            is_reversed: random.percent(50),
            is_plain: random.percent(50),
            side: random.pick(&SIDES),
        };
        self.build(plan, aim, random)
    }

    fn build(&self, plan: Plan, aim: Aim, random: &mut Random) -> Option<Input> {
        let Plan { hash, arrangement, .. } = plan;
        let Carrier { values, .. } = random.pick(&self.carriers);
        let directions =
            if let Arrangement::Mirrored = arrangement { Directions::Both } else { Directions::Forward };
        let mut difference = self.blind_spot((hash, directions, values.max - values.min))?;
        if plan.is_reversed {
            difference.reverse();
        }
        let mut one = Vec::new();
        let mut other = Vec::new();
        for &part in &difference {
            let most = if plan.is_plain { values.min } else { values.max - part.abs() };
            let lower = random.within(Span { min: values.min, max: most });
            one.push(lower + part.max(0));
            other.push(lower - part.min(0));
        }
        if aim == Aim::Miss {
            let place = difference.iter().position(|&part| part != 0)?;
            other[place] = one[place];
        }
        let texts = match arrangement {
            Arrangement::Apart => vec![one, other],
            Arrangement::Together => vec![[one, other].concat()],
            Arrangement::Mirrored => vec![one.into_iter().chain(other.into_iter().rev()).collect()],
        };
        let carriers = self.carriers.iter().copied().filter(|carrier| carrier.values == values).collect();
        let mut planting = Planting { carriers, texts, planted: 0, half: difference.len() as i64 };
        self.puzzle.input_space().generate_steered(&mut planting, Scale::UpTo(plan.side), random)
    }

    fn blind_spot(&self, wanted: Wanted) -> Option<Vec<i64>> {
        let (hash, directions, reach) = wanted;
        let mut known = self.blind_spots.lock().expect("no panic while locked");
        known.entry(wanted).or_insert_with(|| self.hashes[hash].blind_spot(directions, reach)).clone()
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

/// Whether the input has two different stretches with one hash. Either may be read backward.
pub(crate) fn has_collision(schema: &Schema, input: &Input, hash: &Hash) -> bool {
    /// In a longer input, only whole texts and their halves are compared.
    const MOST_SEARCHED: usize = 200;
    let mut texts = texts_of(schema, input);
    let reversed: Vec<Vec<_>> = texts.iter().map(|text| text.iter().rev().copied().collect()).collect();
    texts.extend(reversed);
    let mut seen = HashMap::new();
    for text in &texts {
        let mut stretches = vec![&text[..]];
        if input.elements() <= MOST_SEARCHED {
            stretches.extend((1..text.len()).flat_map(|len| text.windows(len)));
        } else {
            stretches.extend(text.chunks(text.len().div_ceil(2).max(1)));
        }
        for stretch in stretches {
            if *seen.entry(hash.of(stretch.iter().copied())).or_insert(stretch) != stretch {
                return true;
            }
        }
    }
    false
}

/// Symbols count from 1, as in most hashes.
fn texts_of(schema: &Schema, input: &Input) -> Vec<Vec<i64>> {
    let mut texts = Vec::new();
    for Carrier { var, .. } in carriers(schema) {
        let code = |value: i64| value + i64::from(schema[var].has_symbols());
        for (_, array) in schema.places(input, schema.holder(var)) {
            if let Value::Grid(grid) = array {
                for row in grid.cells.chunks(grid.cols.max(1)) {
                    texts.push(row.iter().copied().map(code).collect());
                }
            } else {
                let values = array.records().filter_map(|record| record[schema[var].slot].as_scalar());
                texts.push(values.map(code).collect());
            }
        }
    }
    texts
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::check::{InProcess, Outcome};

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
