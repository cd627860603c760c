//! Bytes as several inputs for one solver, each a recipe that may be repeated, damaged and cut.

use arbitrary::Unstructured;
use gridiff_harness::history::{Feed, History};
use gridiff_harness::input::{Grid, Random};

use super::codec::{Layout, next};
use super::damage::{Cuts, Damage};
use super::recipe::{MOST_EDITS, Recipe};
use super::sizes::{affordable_cells, any_magnitude, few_wide_rows};
use crate::histories::SolverSet;

const MOST_STEPS: usize = 8;

/// The most bytes that repeating one input may come to.
const MOST_REPEATED_BYTES: usize = 1 << 21;

#[derive(Clone)]
struct Step {
    /// How often it comes again. A stamp that stands in for clearing a buffer wraps only after many inputs.
    repeats: u16,
    cuts: Cuts,
    damage: Damage,
    recipe: Recipe,
}

impl Step {
    fn random(set: &SolverSet, random: &mut Random) -> Self {
        let cells = affordable_cells(random.pick(&[4, 16, 16, 64]), random);
        let recipe = Recipe::random(set, cells, random);
        let mut step = Self { repeats: 0, cuts: Cuts::default(), damage: Damage::default(), recipe };
        if random.percent(30) {
            step.cuts = Cuts::random(random);
        }
        if random.percent(30) {
            step.damage = Damage::random(set, random);
        }
        // To a parser, it is the width that matters.
        if random.percent(15) {
            step.recipe.size = few_wide_rows(&set.shape, random);
        }
        step
    }

    /// The least input, about as often as a counter of 8 or 16 bits takes to wrap.
    fn filler(set: &SolverSet, random: &mut Random) -> Self {
        let wrap = if random.below(64) == 0 { 1 << 16 } else { 1 << 8 };
        let repeats =
            if random.percent(80) { wrap - random.between(1, 4) } else { any_magnitude(1, 256, random) };
        let mut recipe = Recipe::random(set, 1, random);
        recipe.size = set.shape.clamp_size(set.shape.rows.start() + 1, set.shape.cols.start() + 1);
        Self { repeats: repeats as u16, cuts: Cuts::default(), damage: Damage::default(), recipe }
    }

    fn feed(&self, set: &SolverSet) -> Option<Feed> {
        let mut text = set.write_grid(&self.recipe.grid(set)?).into_bytes();
        self.damage.apply(set, &mut text);
        let cuts = self.cuts.offsets(&text);
        let most_repeats = MOST_REPEATED_BYTES / text.len().max(1);
        Some(Feed::whole(text).cut_at(cuts).repeated(1 + usize::from(self.repeats).min(most_repeats)))
    }
}

fn decode(set: &SolverSet, bytes: &[u8]) -> Vec<Step> {
    let bytes = &mut Unstructured::new(bytes);
    let step = |bytes: &mut Unstructured| {
        let repeats = next(bytes);
        let cuts = Cuts::read(bytes);
        let damage = Damage::read(bytes);
        let edits = usize::from(next::<u8>(bytes)) % (MOST_EDITS + 1);
        Step { repeats, cuts, damage, recipe: Recipe::read(set, bytes, edits) }
    };
    (0..MOST_STEPS).map_while(|_| (!bytes.is_empty()).then(|| step(bytes))).collect()
}

fn encode(set: &SolverSet, steps: &[Step]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for step in steps.iter().take(MOST_STEPS) {
        bytes.extend(step.repeats.to_le_bytes());
        step.cuts.write(&mut bytes);
        step.damage.write(&mut bytes);
        bytes.push(step.recipe.edits.len() as u8);
        step.recipe.write(set, &mut bytes);
    }
    bytes
}

fn random_steps(set: &SolverSet, random: &mut Random) -> Vec<Step> {
    let mut steps = vec![Step::random(set, random)];
    for _ in 0..random.between(1, 2) {
        steps.push(match random.percent(50) {
            true => variant(set, &steps[0], random),
            false => Step::random(set, random),
        });
    }
    if random.percent(3) {
        steps.insert(1, Step::filler(set, random));
    }
    steps
}

/// A clean input of about the same size, whose cells lie where those of the other left their traces.
fn variant(set: &SolverSet, step: &Step, random: &mut Random) -> Step {
    let (rows, cols) = step.recipe.size;
    let mut recipe = if random.percent(30) {
        step.recipe.clone()
    } else {
        Recipe::random(set, step.recipe.cells(), random)
    };
    let mut near = |side: usize| side.saturating_add_signed(random.pick(&[0, 0, 0, 0, -1, -1, -2, 1]));
    recipe.size = set.shape.clamp_size(near(rows), near(cols));
    Step { repeats: 0, cuts: Cuts::default(), damage: Damage::default(), recipe }
}

/// The steps, or new ones if they are too costly for this turn.
fn affordable(set: &SolverSet, steps: Vec<Step>, random: &mut Random) -> Vec<u8> {
    let cells: usize = steps.iter().map(|step| step.recipe.cells() * (1 + usize::from(step.repeats))).sum();
    let is_kept = !steps.is_empty() && random.percent(75) && cells <= affordable_cells(160, random);
    encode(set, &if is_kept { steps } else { random_steps(set, random) })
}

pub(crate) struct Sequences;

impl Layout for Sequences {
    fn suffix(&self) -> &'static str {
        "-history"
    }

    fn max_len(&self) -> usize {
        1280
    }

    fn decode(&self, set: &SolverSet, bytes: &[u8]) -> History {
        History::new(decode(set, bytes).iter().filter_map(|step| step.feed(set)))
    }

    /// Random sequences, and rows of full width that are damaged and cut.
    fn seeds(&self, set: &SolverSet, _: &[Grid], random: &mut Random) -> Vec<Vec<u8>> {
        let seed = |index: usize| {
            let mut steps = random_steps(set, random);
            if index.is_multiple_of(2) {
                steps[0].recipe.size = set.shape.clamp_size(4, usize::MAX);
                steps[0].damage = Damage::random(set, random);
                steps[0].cuts = Cuts::random(random);
            }
            encode(set, &steps)
        };
        (0..32).map(seed).collect()
    }

    fn mutate(&self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let mut steps = decode(set, bytes);
        let at = random.below(steps.len().max(1));
        let place = random.below(steps.len() + 1);
        match random.below(12) {
            _ if steps.is_empty() => {}
            0 => _ = steps.remove(at),
            1 => steps.insert(place, Step::random(set, random)),
            2 | 3 => steps.insert(place, variant(set, &steps[at], random)),
            4 => steps[at].cuts = Cuts::random(random),
            5 | 6 => steps[at].damage = Damage::random(set, random),
            7 => (steps[at].cuts, steps[at].damage) = Default::default(),
            _ => steps[at].recipe.mutate(set, random),
        }
        Some(affordable(set, steps, random))
    }

    fn cross(&self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let [mut steps, other] = [one, other].map(|bytes| decode(set, bytes));
        steps.truncate(random.between(1, 3));
        steps.extend(other.into_iter().skip(random.below(3)).take(2));
        Some(affordable(set, steps, random))
    }
}
