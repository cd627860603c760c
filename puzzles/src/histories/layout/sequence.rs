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

const SEEDS: usize = 32;

#[derive(Clone, Copy)]
enum Mutation {
    DropStep,
    AddStep,
    AddVariant,
    Cut,
    Damage,
    Clean,
    Recipe,
}

const MUTATIONS: [(Mutation, usize); 7] = [
    (Mutation::DropStep, 1),
    (Mutation::AddStep, 1),
    (Mutation::AddVariant, 2),
    (Mutation::Cut, 1),
    (Mutation::Damage, 2),
    (Mutation::Clean, 1),
    (Mutation::Recipe, 4),
];

#[derive(Clone)]
struct Step {
    /// How often it comes again. A stamp that stands in for clearing a buffer wraps only after many inputs.
    repeats: u16,
    cuts: Cuts,
    damage: Damage,
    recipe: Recipe,
}

impl Step {
    fn clean(recipe: Recipe) -> Self {
        Self { repeats: 0, cuts: Cuts::default(), damage: Damage::default(), recipe }
    }

    fn read(set: &SolverSet, bytes: &mut Unstructured) -> Self {
        let repeats = next(bytes);
        let cuts = Cuts::read(bytes);
        let damage = Damage::read(bytes);
        let edits = usize::from(next::<u8>(bytes)) % (MOST_EDITS + 1);
        Self { repeats, cuts, damage, recipe: Recipe::read(set, bytes, edits) }
    }

    fn random(set: &SolverSet, random: &mut Random) -> Self {
        const CUT_PERCENT: usize = 30;
        const DAMAGED_PERCENT: usize = 30;
        const WIDE_PERCENT: usize = 15;
        let cells = affordable_cells(random.pick(&[4, 16, 16, 64]), random);
        let mut step = Self::clean(Recipe::random(set, cells, random));
        if random.percent(CUT_PERCENT) {
            step.cuts = Cuts::random(random);
        }
        if random.percent(DAMAGED_PERCENT) {
            step.damage = Damage::random(set, random);
        }
        // To a parser, it is the width that matters.
        if random.percent(WIDE_PERCENT) {
            step.recipe.size = few_wide_rows(&set.shape, random);
        }
        step
    }

    /// The least input, about as often as a counter of 8 or 16 bits takes to wrap.
    fn filler(set: &SolverSet, random: &mut Random) -> Self {
        const SIXTEEN_BITS_ONE_IN: usize = 64;
        const NEAR_WRAP_PERCENT: usize = 80;
        let wrap = if random.below(SIXTEEN_BITS_ONE_IN) == 0 { 1 << 16 } else { 1 << 8 };
        let repeats = if random.percent(NEAR_WRAP_PERCENT) {
            wrap - random.between(1, 4)
        } else {
            any_magnitude(1, 256, random)
        };
        let mut recipe = Recipe::random(set, 1, random);
        recipe.size = set.shape.clamp_size(set.shape.rows.start() + 1, set.shape.cols.start() + 1);
        Self { repeats: repeats as u16, ..Self::clean(recipe) }
    }

    fn feed(&self, set: &SolverSet) -> Option<Feed> {
        let mut text = set.write_grid(&self.recipe.grid(set)?).into_bytes();
        self.damage.apply(set, &mut text);
        let cuts = self.cuts.offsets(&text);
        let most_repeats = MOST_REPEATED_BYTES / text.len().max(1);
        let times = 1 + usize::from(self.repeats).min(most_repeats);
        Some(Feed::whole(text).cut_at(cuts).repeated(times))
    }
}

fn decode(set: &SolverSet, bytes: &[u8]) -> Vec<Step> {
    let bytes = &mut Unstructured::new(bytes);
    let mut steps = Vec::new();
    while steps.len() < MOST_STEPS && !bytes.is_empty() {
        steps.push(Step::read(set, bytes));
    }
    steps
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
    const VARIANT_PERCENT: usize = 50;
    const FILLER_PERCENT: usize = 3;
    let mut steps = vec![Step::random(set, random)];
    for _ in 0..random.between(1, 2) {
        if random.percent(VARIANT_PERCENT) {
            steps.push(variant(set, &steps[0], random));
        } else {
            steps.push(Step::random(set, random));
        }
    }
    if random.percent(FILLER_PERCENT) {
        steps.insert(1, Step::filler(set, random));
    }
    steps
}

/// A clean input of about the same size, whose cells lie where those of the other left their traces.
fn variant(set: &SolverSet, step: &Step, random: &mut Random) -> Step {
    const SAME_RECIPE_PERCENT: usize = 30;
    let (rows, cols) = step.recipe.size;
    let mut recipe = if random.percent(SAME_RECIPE_PERCENT) {
        step.recipe.clone()
    } else {
        Recipe::random(set, step.recipe.cells(), random)
    };
    let mut near = |side: usize| side.saturating_add_signed(random.pick(&[0, 0, 0, 0, -1, -1, -2, 1]));
    recipe.size = set.shape.clamp_size(near(rows), near(cols));
    Step::clean(recipe)
}

/// The steps, or new ones if they are too costly for this turn.
fn affordable(set: &SolverSet, steps: Vec<Step>, random: &mut Random) -> Vec<u8> {
    const KEEP_PERCENT: usize = 75;
    const ALWAYS_AFFORDABLE_CELLS: usize = 160;
    let cells: usize = steps.iter().map(|step| step.recipe.cells() * (1 + usize::from(step.repeats))).sum();
    let is_kept = !steps.is_empty()
        && random.percent(KEEP_PERCENT)
        && cells <= affordable_cells(ALWAYS_AFFORDABLE_CELLS, random);
    if is_kept { encode(set, &steps) } else { encode(set, &random_steps(set, random)) }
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
        let mut seeds = Vec::new();
        for index in 0..SEEDS {
            let mut steps = random_steps(set, random);
            if index.is_multiple_of(2) {
                steps[0].recipe.size = set.shape.clamp_size(4, usize::MAX);
                steps[0].damage = Damage::random(set, random);
                steps[0].cuts = Cuts::random(random);
            }
            seeds.push(encode(set, &steps));
        }
        seeds
    }

    fn mutate(&self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let mut steps = decode(set, bytes);
        let at = random.below(steps.len().max(1));
        let place = random.below(steps.len() + 1);
        match random.weighted(&MUTATIONS) {
            _ if steps.is_empty() => {}
            Mutation::DropStep => {
                steps.remove(at);
            }
            Mutation::AddStep => steps.insert(place, Step::random(set, random)),
            Mutation::AddVariant => steps.insert(place, variant(set, &steps[at], random)),
            Mutation::Cut => steps[at].cuts = Cuts::random(random),
            Mutation::Damage => steps[at].damage = Damage::random(set, random),
            Mutation::Clean => {
                steps[at].cuts = Cuts::default();
                steps[at].damage = Damage::default();
            }
            Mutation::Recipe => steps[at].recipe.mutate(set, random),
        }
        Some(affordable(set, steps, random))
    }

    fn cross(&self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let mut steps = decode(set, one);
        let other = decode(set, other);
        steps.truncate(random.between(1, 3));
        steps.extend(other.into_iter().skip(random.below(3)).take(2));
        Some(affordable(set, steps, random))
    }
}
