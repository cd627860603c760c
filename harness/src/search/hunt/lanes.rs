//! The sources of cases. Each lane gives inputs of one kind and about one size, and has its own share of the search.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::feedback::{Feedback, Learner};
use super::kin::Kin;
use super::novelty::{self, Novelty};
use super::plan::Hunt;
use super::shares::{LaneKind, RunCost, Share, kinds};
use super::slowness::{Slowness, regular_input};
use super::stage::Stage;
use super::supply::{Maker, Supplied, Supply};
use crate::check::{Case, Puzzle};
use crate::input::variable::Role;
use crate::input::{GridShape, Input, Random, Schema};
use crate::search::generate::{Blueprint, Scale, adversaries};
use crate::search::hack::{Aim, Collisions, Constants};
use crate::search::mutate::variation;

/// The full size has at least this many times the elements of the highest rung below it.
const LEAST_LAST_STEP: usize = 2;

/// Only one input with more values is held at a time.
const MOST_ORDINARY_VALUES: usize = Input::MOST_VALUES / 8;

type Makers<'a> = Box<dyn Iterator<Item = Maker<'a>> + Send + 'a>;

/// Rows and columns.
type Sides = (usize, usize);

pub(super) struct Lane<'a> {
    pub(super) stage: Stage,
    pub(super) share: Share,
    pub(super) cost: RunCost,
    pub(super) needs_answers: bool,
    /// The lane of the next cheaper inputs, with which the programs must keep up before this one opens.
    pub(super) follows: Option<usize>,
    /// Whether its inputs take so much memory that only one such may be held at a time.
    pub(super) is_huge: bool,
    pub(super) makers: Makers<'a>,
    /// Where its results go, if its later cases depend on them.
    pub(super) feedback: Option<Arc<Feedback<'a>>>,
}

/// The lanes of a hunt. One follows only an earlier one. The enumeration lowers `first_gap` to the first size of
/// which it leaves an input out.
pub(super) fn lanes<'a>(hunt: &Hunt<'a>, first_gap: Arc<AtomicUsize>) -> Vec<Lane<'a>> {
    let Hunt { puzzle, max_size, .. } = *hunt;
    let schema = puzzle.narrowest_schema();
    let mut planner = LanePlanner { puzzle, schema, max_size, random: Random::new(hunt.seed), lanes: vec![] };
    planner.add(kinds::FIRST, None, listed(hunt.first.clone().into_iter()));
    planner.add(kinds::STORED, None, listed(puzzle.stored_cases().into_iter()));
    if let Some(supply) = hunt.supply {
        let plain = planner.add(kinds::SUPPLIED, None, supplied(supply));
        planner.add(kinds::SANITIZED_SUPPLIED, Some(plain), supplied(supply));
    }
    if !schema.is_opaque() && !hunt.supply.is_some_and(|supply| supply.stands_alone()) {
        let inputs = enumeration(schema, max_size, first_gap);
        planner.add(kinds::ENUMERATED, None, listed(inputs.map(|input| puzzle.case(input))));
        let footholds = planner.add_random(hunt.cases.is_none());
        planner.add_variations(&hunt.samples);
        if puzzle.refuses_inputs() {
            let kin = Kin::new(puzzle, &hunt.samples, planner.most_elements(), planner.random.fork());
            planner.add_learner(kinds::KIN, None, Box::new(kin));
        }
        planner.add_aimed(&hunt.clues.constants, footholds);
    }
    planner.lanes
}

/// Every input, smallest first.
fn enumeration(
    schema: &Schema,
    max_size: usize,
    first_gap: Arc<AtomicUsize>,
) -> impl Iterator<Item = Input> + Send {
    let mut sizes = schema.enumerable_sizes().take_while(move |&size| size <= max_size || schema.is_flat());
    let largest = *schema.sizes().end();
    let mut present = sizes.next().map(|size| (size, schema.inputs_of_size(size)));
    let note_gap = move |size: usize| {
        first_gap.fetch_min(size, Ordering::Relaxed);
    };
    iter::from_fn(move || {
        while let Some((size, inputs)) = &mut present {
            let next = inputs.next();
            if inputs.has_gaps() {
                note_gap(*size);
            }
            if next.is_some() || inputs.is_abandoned() {
                return next;
            }
            let next_size = sizes.next();
            if next_size.is_none() && *size < largest {
                // The schema has larger inputs than are enumerated.
                note_gap(*size + 1);
            }
            present = next_size.map(|size| (size, schema.inputs_of_size(size)));
        }
        None
    })
}

fn listed<'a>(cases: impl Iterator<Item = Case> + Send + 'a) -> Makers<'a> {
    Box::new(cases.map(|case| -> Maker<'a> { Box::new(|| Supplied::Case(case)) }))
}

fn supplied<'a>(supply: &'a dyn Supply) -> Makers<'a> {
    Box::new((0..).map(move |index| -> Maker<'a> { Box::new(move || supply.case(index)) }))
}

/// Decides which lanes a puzzle's limits call for. Each random lane forks `random`, so their order matters.
struct LanePlanner<'a> {
    puzzle: &'a Puzzle<'a>,
    schema: &'a Schema,
    /// The most cells or elements in an input.
    max_size: usize,
    random: Random,
    lanes: Vec<Lane<'a>>,
}

/// Those of the small and medium lanes that others follow.
#[derive(Clone, Copy)]
struct Footholds {
    smallest: usize,
    last_small: usize,
    last: usize,
}

impl<'a> LanePlanner<'a> {
    /// Returns the lane's index.
    fn add(&mut self, kind: LaneKind, follows: Option<usize>, makers: Makers<'a>) -> usize {
        let LaneKind { stage, share, cost, needs_answers } = kind;
        self.lanes.push(Lane {
            stage,
            share,
            cost,
            needs_answers,
            follows,
            is_huge: false,
            makers,
            feedback: None,
        });
        self.lanes.len() - 1
    }

    /// For inputs of up to that many values.
    fn add_sized(&mut self, kind: LaneKind, follows: usize, values: usize, makers: Makers<'a>) -> usize {
        let lane = self.add(kind, Some(follows), makers);
        self.lanes[lane].is_huge = is_huge(values);
        lane
    }

    fn add_learner(
        &mut self,
        kind: LaneKind,
        follows: Option<usize>,
        learner: Box<dyn Learner<'a> + 'a>,
    ) -> usize {
        let feedback = Arc::new(Feedback::new(learner));
        let lane = self.add(kind, follows, Box::new(feedback.clone().makers()));
        self.lanes[lane].feedback = Some(feedback);
        lane
    }

    /// `heeds_time` allows a lane that learns from running times, and so never repeats exactly.
    fn add_random(&mut self, heeds_time: bool) -> Footholds {
        /// Lists get lanes of this length even where the limits have none.
        const LEAST_GROWTH: usize = 4;
        let longest = self.schema.longest_list().min(self.max_size);
        let footholds;
        let largest;
        if let Some(shape) = self.schema.grid_shape()
            && let Some((rows, cols)) = self.schema.largest_grid(self.max_size)
        {
            let row_counts = rows - shape.rows.start() + 1;
            let col_counts = cols - shape.cols.start() + 1;
            footholds = self.add_small_and_medium(row_counts.max(col_counts));
            self.add_large(shape, (rows, cols), footholds);
            self.add_many(footholds.last_small);
            if !shape.square {
                self.add_thin(shape, rows * cols, footholds.last_small);
            }
            largest = Scale::Grid(rows, cols);
        } else {
            footholds = self.add_small_and_medium(longest.max(LEAST_GROWTH));
            self.add_long(longest, footholds);
            self.add_many(footholds.last_small);
            largest = Scale::Long(longest);
        }

        let most = self.most_elements();
        if self.schema.least_elements() <= novelty::MOST_ELEMENTS {
            let novelty = Novelty::new(self.puzzle, most, self.random.fork());
            self.add_learner(kinds::BRED, Some(footholds.smallest), Box::new(novelty));
        }
        if heeds_time {
            self.add_regular(largest, footholds);
        }
        footholds
    }

    fn add_aimed(&mut self, numbers: &[u64], footholds: Footholds) {
        /// By then, each hash has met each arrangement many times.
        const COLLISION_TURNS: usize = 1500;
        /// A longer length waits until the reference has answered a full-size input.
        const MODEST_LENGTH: i64 = 2100;
        let Footholds { smallest, last, .. } = footholds;
        let constants = Constants::new(self.puzzle, numbers);
        let full_size = self.lanes.iter().position(|lane| lane.stage == Stage::FullSize).unwrap_or(last);
        let modest = (constants.lengths(..=MODEST_LENGTH), last);
        let long = (
            constants.lengths(MODEST_LENGTH + 1..=self.max_size.min(MOST_ORDINARY_VALUES) as i64),
            full_size,
        );
        for (lengths, below) in [modest, long] {
            if let Some(lengths) = lengths {
                let makers = self.endless(move |turn, random| lengths.input(turn, random));
                self.add(kinds::CONSTANT_LENGTHS, Some(below), makers);
            }
        }
        if constants.has_values() {
            let makers = self.endless(move |_, random| constants.as_value(random));
            self.add(kinds::CONSTANT_VALUES, Some(smallest), makers);
        }
        if let Some(collisions) = Collisions::new(self.puzzle, numbers) {
            let collisions = Arc::new(collisions);
            let turns = collisions.opening_turns();
            let opening = collisions.clone();
            let makers = self.endless(move |turn, random| opening.of_opening(turn, random));
            self.add(kinds::PLAIN_COLLISIONS, None, Box::new(makers.take(turns)));
            let makers = self.endless(move |turn, random| {
                collisions.against(turn % collisions.hashes.len(), Aim::Hit, random)
            });
            self.add(kinds::COLLISIONS, Some(smallest), Box::new(makers.take(COLLISION_TURNS)));
        }
    }

    /// Ramps, peaks and the like: at a size that the reference may answer, and bred for a long running time.
    fn add_regular(&mut self, largest: Scale, footholds: Footholds) {
        let puzzle = self.puzzle;
        if largest.elements() > novelty::MOST_ELEMENTS {
            let makers = self.endless(move |_, random| regular_input(puzzle, largest, random));
            self.add(kinds::REGULAR, Some(footholds.last), makers);
        }
        let slowness = Slowness::new(puzzle, largest, self.most_elements(), self.random.fork());
        let lane = self.add_learner(kinds::SLOWEST, Some(footholds.smallest), Box::new(slowness));
        self.lanes[lane].is_huge = is_huge(largest.elements());
    }

    /// `growth` is how many lengths the limits allow a side.
    fn add_small_and_medium(&mut self, growth: usize) -> Footholds {
        const SIDES: [(usize, LaneKind); 5] = [
            (4, kinds::UP_TO_4),
            (6, kinds::UP_TO_6),
            (9, kinds::UP_TO_9),
            (16, kinds::UP_TO_16),
            (32, kinds::UP_TO_32),
        ];
        const SANITIZED_SIDE: usize = 8;
        let smallest = self.lanes.len();
        let mut last_small = smallest;
        let mut last = smallest;
        let mut reached = 0;
        for (side, kind) in SIDES {
            let side = side.min(growth);
            if side == reached {
                // A lane that the limits make the same as the one before adds its share to that.
                self.lanes[last].share.of_time += kind.share.of_time;
                self.lanes[last].share.of_cases += kind.share.of_cases;
                continue;
            }
            let makers = self.up_to(side);
            if kind.stage == Stage::Small {
                last = self.add(kind, None, makers);
                last_small = last;
            } else {
                last = self.add(kind, Some(last), makers);
            }
            reached = side;
        }
        let makers = self.up_to(growth.min(SANITIZED_SIDE));
        self.add(kinds::SANITIZED_SMALL, Some(last_small), makers);
        let makers = self.up_to(reached);
        self.add(kinds::SANITIZED_MEDIUM, Some(last), makers);
        Footholds { smallest, last_small, last }
    }

    fn add_variations(&mut self, samples: &[Input]) {
        const MOST_ELEMENTS: usize = 1000;
        let samples: Vec<_> =
            samples.iter().filter(|sample| sample.elements() <= MOST_ELEMENTS).cloned().collect();
        if samples.is_empty() {
            return;
        }
        let schema = &self.puzzle.schema;
        let makers =
            self.endless(move |turn, random| variation(schema, &samples[turn % samples.len()], random));
        self.add(kinds::VARIED_SAMPLES, None, makers);
    }

    /// Ever greater lengths up to the limit. The last lane has the limit itself.
    fn add_long(&mut self, longest: usize, footholds: Footholds) {
        /// The medium lanes meet a limit of up to this often enough.
        const SHORT: usize = 16;
        const FIRST_RUNG: usize = 128;
        const GROWTH: usize = 4;
        if longest <= SHORT {
            return;
        }
        let mut rungs = Vec::new();
        let mut len = FIRST_RUNG;
        while LEAST_LAST_STEP * len <= longest {
            rungs.push(len);
            len *= GROWTH;
        }
        let mut below = footholds.last;
        for &len in &rungs {
            let makers = self.of_length(len);
            below = self.add_sized(kinds::ALL_RUNGS.split_among(rungs.len()), below, len, makers);
        }
        for (kind, below) in [(kinds::FULL_SIZE, below), (kinds::SANITIZED_FULL_SIZE, footholds.smallest)] {
            let makers = self.of_full_length(longest);
            self.add_sized(kind, below, longest, makers);
        }
    }

    /// Sides that double up to the limits. The last lane has the limits themselves.
    fn add_large(&mut self, shape: &GridShape, (most_rows, most_cols): Sides, footholds: Footholds) {
        /// After one round of all styles, this share of the full-size grids has the very limits.
        const LARGEST_PERCENT: usize = 40;
        /// A rung's sides fall short by up to one part in so many. Those of the other full-size grids are at least
        /// one part in so many of the limits.
        const RUNG_PARTS: usize = 4;
        const FULL_SIZE_PARTS: usize = 2;
        let layers = shape.layers.end() * self.schema.counts(Role::Cases).start();
        let rungs = grid_rungs(shape, (most_rows, most_cols));
        let mut below = footholds.last;
        for (index, &(rows, cols)) in rungs.iter().enumerate() {
            // Each starts with another style, since a slow program gets only a few cases of each.
            let makers = self.in_every_style(rungs.len() - index, move |_, random| {
                let mut side_near = |most: usize| random.between(most - most / RUNG_PARTS, most);
                (side_near(rows), side_near(cols))
            });
            below = self.add_sized(
                kinds::ALL_RUNGS.split_among(rungs.len()),
                below,
                rows * cols * layers,
                makers,
            );
        }
        let first_round = adversaries(self.puzzle.styles()).len();
        for (kind, below) in [(kinds::FULL_SIZE, below), (kinds::SANITIZED_FULL_SIZE, footholds.smallest)] {
            let makers = self.in_every_style(0, move |turn, random| {
                if turn < first_round || random.percent(LARGEST_PERCENT) {
                    return (most_rows, most_cols);
                }
                let mut side_near = |most: usize| random.between(most / FULL_SIZE_PARTS, most);
                (side_near(most_rows), side_near(most_cols))
            });
            self.add_sized(kind, below, most_rows * most_cols * layers, makers);
        }
    }

    /// Ever more small test cases in one input, for what is not reset between them, or is reset at great cost.
    fn add_many(&mut self, mut below: usize) {
        const SIDE: usize = 4;
        /// A small case takes as much memory beside its values as this many would.
        const OVERHEAD: usize = 100;
        const GROWTH: usize = 8;
        let puzzle = self.puzzle;
        let (least, limit) = self.schema.counts(Role::Cases).into_inner();
        let values_per_case = self.schema.least_elements() / least.max(1) + SIDE * SIDE;
        let fitting_memory = Input::MOST_VALUES / (values_per_case + OVERHEAD);
        let most = limit.min(self.max_size / values_per_case).min(fitting_memory);
        // The small lanes reach this many.
        let mut count = least + SIDE - 1;
        while count < most {
            count = most.min(GROWTH * count);
            let makers = self.endless(move |turn, random| {
                let cases = if turn.is_multiple_of(2) {
                    count
                } else {
                    random.between(least.max(count / GROWTH), count)
                };
                puzzle.generate_at(puzzle.styles()[0], Scale::Many { cases, side: SIDE }, random)
            });
            below = self.add(kinds::MANY_CASES, Some(below), makers);
        }
    }

    /// One side long and the other short, for array bounds at little cost.
    fn add_thin(&mut self, shape: &GridShape, most_cells: usize, mut below: usize) {
        const FIRST_RUNG: usize = 64;
        const GROWTH: usize = 8;
        /// The limit is at least this many times the highest rung.
        const HEADROOM: usize = 4;
        let longest = *shape.rows.end().max(shape.cols.end());
        let mut long = FIRST_RUNG;
        while HEADROOM * long <= longest.min(most_cells) {
            let makers = self.thin(long, most_cells);
            below = self.add(kinds::THIN_RUNG, Some(below), makers);
            long *= GROWTH;
        }
        for kind in [kinds::THIN, kinds::SANITIZED_THIN] {
            let makers = self.thin(longest, most_cells);
            below = self.add(kind, Some(below), makers);
        }
    }

    fn most_elements(&self) -> usize {
        self.max_size.max(self.schema.least_elements())
    }

    /// Every case has its own random stream, so that it is the same whichever thread makes it.
    fn endless(
        &mut self,
        make: impl Fn(usize, &mut Random) -> Option<Input> + Send + Sync + 'a,
    ) -> Makers<'a> {
        generated(self.puzzle, self.most_elements(), self.random.fork(), Arc::new(make))
    }

    fn up_to(&mut self, side: usize) -> Makers<'a> {
        /// One input in so many has the lane's largest size, which random sides seldom reach.
        const FULL_PERIOD: usize = 4;
        let puzzle = self.puzzle;
        let full = self.full_grid(side);
        self.endless(move |turn, random| match full {
            Some(full) if (turn + 1).is_multiple_of(FULL_PERIOD) => {
                puzzle.generate_at(puzzle.styles()[0], full, random)
            }
            _ => puzzle.generate_up_to(side, random),
        })
    }

    /// The largest grid of a lane with that side, if it is allowed and the input has no list beside it.
    fn full_grid(&self, side: usize) -> Option<Scale> {
        let shape = self.schema.grid_shape()?;
        let (most_rows, most_cols) = self.schema.largest_grid(self.max_size)?;
        let (rows, cols) = shape.clamp_size(shape.rows.start() + side - 1, shape.cols.start() + side - 1);
        if rows * cols > most_rows * most_cols || self.schema.longest_list() > 0 {
            return None;
        }
        Some(Scale::Grid(rows, cols))
    }

    fn of_length(&mut self, len: usize) -> Makers<'a> {
        let puzzle = self.puzzle;
        self.endless(move |_, random| puzzle.generate_long(len, random))
    }

    /// The constant inputs take every second turn while they last.
    fn of_full_length(&mut self, len: usize) -> Makers<'a> {
        let puzzle = self.puzzle;
        let constants = Blueprint::constants(self.schema, &mut self.random);
        self.endless(move |turn, random| match constants.get(turn / 2) {
            Some((_, constant)) if turn % 2 == 1 => constant.clone().build_one_case(puzzle, Scale::Long(len)),
            _ => puzzle.generate_long(len, random),
        })
    }

    fn thin(&mut self, long: usize, most_cells: usize) -> Makers<'a> {
        const MOST_SHORT: usize = 5;
        /// The first grids' short sides, and whether they are wide.
        const OPENING: [(usize, bool); 4] = [(1, true), (1, false), (2, true), (2, false)];
        self.in_every_style(0, move |turn, random| {
            let (short, is_wide) = match OPENING.get(turn) {
                Some(&opening) => opening,
                None => (random.between(1, MOST_SHORT), random.percent(50)),
            };
            let long = long.min(most_cells / short);
            if is_wide { (short, long) } else { (long, short) }
        })
    }

    fn in_every_style(
        &mut self,
        first_style: usize,
        sides: impl Fn(usize, &mut Random) -> Sides + Send + Sync + 'a,
    ) -> Makers<'a> {
        let puzzle = self.puzzle;
        let styles = adversaries(puzzle.styles());
        self.endless(move |turn, random| {
            let (rows, cols) = sides(turn, random);
            let style = styles[(first_style + turn) % styles.len()];
            puzzle.generate_at(style, Scale::Grid(rows, cols), random)
        })
    }
}

/// Makes the input of a lane's turn with that number.
type MakeInput<'a> = Arc<dyn Fn(usize, &mut Random) -> Option<Input> + Send + Sync + 'a>;

fn generated<'a>(
    puzzle: &'a Puzzle<'a>,
    most_elements: usize,
    mut random: Random,
    make: MakeInput<'a>,
) -> Makers<'a> {
    Box::new((0..).map(move |turn| -> Maker<'a> {
        let make = make.clone();
        let mut random = random.fork();
        Box::new(move || match make(turn, &mut random) {
            Some(input) if input.elements() <= most_elements => Supplied::Case(puzzle.case(input)),
            _ => Supplied::Missing,
        })
    }))
}

/// Sides that double, for as long as the grid is clearly smaller than the largest.
fn grid_rungs(shape: &GridShape, (most_rows, most_cols): Sides) -> Vec<Sides> {
    const FIRST_SIDE: usize = 64;
    let mut rungs = Vec::new();
    let mut side = FIRST_SIDE;
    loop {
        let rows = most_rows.min(shape.rows.start() + side - 1);
        let cols = most_cols.min(shape.cols.start() + side - 1);
        if LEAST_LAST_STEP * rows * cols > most_rows * most_cols {
            return rungs;
        }
        rungs.push((rows, cols));
        side *= 2;
    }
}

fn is_huge(values: usize) -> bool {
    values > MOST_ORDINARY_VALUES
}
