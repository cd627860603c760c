//! The sources of cases. Each lane gives inputs of one kind and about one size, and has its own share of the search.

use std::iter::{self, successors};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::feedback::{Feedback, Learner};
use super::novelty::{self, Novelty};
use super::plan::Hunt;
use super::slowness::Slowness;
use super::stage::Stage;
use super::supply::{Maker, Supplied};
use crate::check::{Case, Puzzle};
use crate::input::variable::Role;
use crate::input::{GridShape, Input, Random, Schema};
use crate::search::generate::{Scale, adversaries};
use crate::search::mutate::variation;

type Makers<'a> = Box<dyn Iterator<Item = Maker<'a>> + Send + 'a>;

/// A lane's weight in a search that is limited by time, and in one that is limited by a number of cases.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) of_time: f64,
    pub(super) of_cases: f64,
}

pub(super) struct Lane<'a> {
    pub(super) stage: Stage,
    pub(super) share: Share,
    /// The lane of the next cheaper inputs, with which the programs must keep up before this one opens.
    pub(super) follows: Option<usize>,
    /// Whether its inputs can take far longer than a program's start.
    pub(super) is_costly: bool,
    /// Whether its inputs take so much memory that only one such may be held at a time.
    pub(super) is_huge: bool,
    pub(super) makers: Makers<'a>,
    /// Where its results go, if its later cases depend on them.
    pub(super) feedback: Option<Arc<Feedback<'a>>>,
}

/// The longest sides of the small lanes, with their shares. Most bugs show here, so together with the
/// enumeration and the bred inputs they get more than half of the time, however wide the puzzle's limits are.
const SMALL: [(usize, f64, f64); 3] = [(4, 4.0, 8.0), (6, 5.0, 13.0), (9, 7.0, 14.0)];
const MEDIUM: [(usize, f64, f64); 2] = [(16, 6.0, 8.0), (32, 5.0, 6.0)];

type Size = (usize, usize);

struct Builder<'a> {
    puzzle: &'a Puzzle<'a>,
    schema: &'a Schema,
    /// The most cells or elements in an input.
    max_size: usize,
    random: Random,
    lanes: Vec<Lane<'a>>,
}

/// The lanes of a hunt. One follows only an earlier one. The enumeration lowers `first_gap` to the first size of
/// which it leaves an input out.
pub(super) fn lanes<'a>(hunt: &Hunt<'a>, first_gap: Arc<AtomicUsize>) -> Vec<Lane<'a>> {
    let (puzzle, max_size) = (hunt.puzzle, hunt.max_size);
    let (schema, random) = (puzzle.narrowest_schema(), Random::new(hunt.seed));
    let mut builder = Builder { puzzle, schema, max_size, random, lanes: vec![] };
    builder.add(Stage::Stored, (1000.0, 1000.0), None, listed(hunt.first.clone().into_iter()));
    builder.add(Stage::Stored, (40.0, 200.0), None, listed(puzzle.stored_cases().into_iter()));
    if let Some(supply) = hunt.supply {
        let supplied = || -> Makers<'a> {
            Box::new((0..).map(move |index| -> Maker<'a> { Box::new(move || supply.case(index)) }))
        };
        let plain = builder.add(Stage::Supplied, (85.0, 85.0), None, supplied());
        builder.add(Stage::Sanitizers, (6.0, 15.0), Some(plain), supplied());
    }
    // Beside a problem's own tests, only its validator can tell whether ours are fair.
    if hunt.supply.is_none() || puzzle.validator.is_some() && !schema.is_opaque() {
        let inputs = enumeration(schema, max_size, first_gap);
        builder.add(Stage::Enumerated, (7.0, 25.0), None, listed(inputs.map(|input| puzzle.case(input))));
        builder.add_random(hunt.cases.is_none());
        builder.add_variations(&hunt.samples);
    }
    builder.lanes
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
    iter::from_fn(move || {
        loop {
            let (size, inputs) = present.as_mut()?;
            let next = inputs.next();
            if inputs.has_gaps() {
                first_gap.fetch_min(*size, Ordering::Relaxed);
            }
            if next.is_some() || inputs.is_abandoned() {
                return next;
            }
            let next_size = sizes.next();
            if next_size.is_none() && *size < largest {
                first_gap.fetch_min(*size + 1, Ordering::Relaxed);
            }
            present = next_size.map(|size| (size, schema.inputs_of_size(size)));
        }
    })
}

fn listed<'a>(cases: impl Iterator<Item = Case> + Send + 'a) -> Makers<'a> {
    Box::new(cases.map(|case| -> Maker<'a> { Box::new(|| Supplied::Case(case)) }))
}

impl<'a> Builder<'a> {
    fn add(
        &mut self,
        stage: Stage,
        (of_time, of_cases): (f64, f64),
        follows: Option<usize>,
        makers: Makers<'a>,
    ) -> usize {
        let is_costly = of_cases < 3.0 || stage == Stage::Sanitizers;
        self.lanes.push(Lane {
            stage,
            share: Share { of_time, of_cases },
            follows,
            is_costly,
            is_huge: false,
            makers,
            feedback: None,
        });
        self.lanes.len() - 1
    }

    fn add_learner(
        &mut self,
        stage: Stage,
        share: (f64, f64),
        follows: Option<usize>,
        learner: impl Learner<'a> + 'a,
    ) -> usize {
        let feedback = Arc::new(Feedback::new(learner));
        let lane = self.add(stage, share, follows, Box::new(feedback.clone().makers()));
        self.lanes[lane].feedback = Some(feedback);
        lane
    }

    /// `heeds_time` allows a lane that learns from running times, and so never repeats exactly.
    fn add_random(&mut self, heeds_time: bool) {
        let grid = self.schema.grid_shape().zip(self.schema.largest_grid(self.max_size));
        let longest = self.schema.longest_list().min(self.max_size);
        let growth = match grid {
            Some((shape, (rows, cols))) => 1 + (rows - shape.rows.start()).max(cols - shape.cols.start()),
            None => longest.max(SMALL[0].0),
        };
        // A lane that the limits make the same as the one before adds its share to that.
        let (mut last, mut reached): (usize, _) = (0, 0);
        let stages = iter::repeat_n(Stage::Small, SMALL.len()).chain(iter::repeat(Stage::Medium));
        let (smallest, mut small) = (self.lanes.len(), None);
        for (stage, (side, of_time, of_cases)) in stages.zip(SMALL.into_iter().chain(MEDIUM)) {
            let side = side.min(growth);
            if side == reached {
                self.lanes[last].share.of_time += of_time;
                self.lanes[last].share.of_cases += of_cases;
                continue;
            }
            let makers = self.up_to(side);
            (last, reached) = (
                self.add(stage, (of_time, of_cases), (stage == Stage::Medium).then_some(last), makers),
                side,
            );
            small = Some(last).filter(|_| stage == Stage::Small).or(small);
        }
        let makers = self.up_to(growth.min(8));
        self.add(Stage::Sanitizers, (2.0, 8.0), small, makers);
        let makers = self.up_to(reached);
        self.add(Stage::Sanitizers, (1.0, 3.0), Some(last), makers);
        match grid {
            Some((shape, largest)) => self.add_large(shape, largest, last),
            None => self.add_long(longest, last),
        }
        self.add_many(small);
        if let Some((shape, (rows, cols))) = grid.filter(|grid| !grid.0.square) {
            self.add_thin(shape, rows * cols, small);
        }
        let most = self.most_elements();
        if self.schema.least_elements() <= novelty::MOST_ELEMENTS {
            let novelty = Novelty::new(self.puzzle, most, self.random.fork());
            let lane = self.add_learner(Stage::Small, (50.0, 25.0), Some(smallest), novelty);
            self.lanes[lane].is_costly = true;
        }
        let largest = grid.map_or(Scale::Long(longest), |(_, (rows, cols))| Scale::Grid(rows, cols));
        if heeds_time && largest.elements() > novelty::MOST_ELEMENTS {
            let slowness = Slowness::new(self.puzzle, largest, most, self.random.fork());
            let lane = self.add_learner(Stage::Medium, (20.0, 0.0), Some(last), slowness);
            self.lanes[lane].is_huge = is_huge(largest.elements());
        }
    }

    fn add_variations(&mut self, samples: &[Input]) {
        const MOST_ELEMENTS: usize = 1000;
        let small = samples.iter().filter(|sample| sample.elements() <= MOST_ELEMENTS);
        let (puzzle, samples) = (self.puzzle, small.cloned().collect::<Arc<[_]>>());
        if !samples.is_empty() {
            let makers = self.endless(move |turn, random| {
                Some(puzzle.case(variation(&puzzle.schema, &samples[turn % samples.len()], random)?))
            });
            self.add(Stage::Small, (20.0, 20.0), None, makers);
        }
    }

    /// Lengths that grow fourfold up to the limit. The last lane has the limit itself.
    fn add_long(&mut self, longest: usize, mut below: usize) {
        if longest <= MEDIUM[0].0 {
            return;
        }
        let (puzzle, rungs) =
            (self.puzzle, successors(Some(128), |len| Some(4 * len)).take_while(|len| 2 * len <= longest));
        let of_length =
            |len| move |_, random: &mut Random| Some(puzzle.case(puzzle.generate_long(len, random)?));
        let count = rungs.clone().count() as f64;
        for len in rungs {
            let makers = self.endless(of_length(len));
            below = self.add(Stage::Medium, (8.0 / count, 1.5 / count), Some(below), makers);
            self.lanes[below].is_huge = is_huge(len);
        }
        let makers = [(); 2].map(|()| self.endless(of_length(longest)));
        self.add_full_size(makers, below, is_huge(longest));
    }

    /// One lane for the plain build and one for the sanitized.
    fn add_full_size(&mut self, [plain, sanitized]: [Makers<'a>; 2], below: usize, is_huge: bool) {
        let plain = self.add(Stage::FullSize, (14.0, 2.5), Some(below), plain);
        let sanitized = self.add(Stage::Sanitizers, (2.0, 0.6), Some(plain), sanitized);
        [plain, sanitized].into_iter().for_each(|lane| self.lanes[lane].is_huge = is_huge);
    }

    /// Sides that double up to the limits. The last lane has the limits themselves.
    fn add_large(&mut self, shape: &GridShape, largest: Size, mut below: usize) {
        let least = (*shape.rows.start(), *shape.cols.start());
        let layers = shape.layers.end() * self.schema.counts(Role::Cases).start();
        let sides = successors(Some(64), |side| Some(2 * side));
        let sizes = sides.map(|side| (largest.0.min(least.0 - 1 + side), largest.1.min(least.1 - 1 + side)));
        let rungs: Vec<_> = sizes.take_while(|size| 2 * size.0 * size.1 <= largest.0 * largest.1).collect();
        for (index, &(rows, cols)) in rungs.iter().enumerate() {
            // Each starts with another style, since a slow program gets only a few cases of each.
            let makers = self.in_every_style(rungs.len() - index, move |_, random| {
                (random.between(rows - rows / 4, rows), random.between(cols - cols / 4, cols))
            });
            let share = (8.0 / rungs.len() as f64, 1.5 / rungs.len() as f64);
            below = self.add(Stage::Medium, share, Some(below), makers);
            self.lanes[below].is_huge = is_huge(rows * cols * layers);
        }
        let first_round = adversaries(self.puzzle.styles()).len();
        let size = move |turn: usize, random: &mut Random| match turn < first_round || random.percent(40) {
            true => largest,
            false => (random.between(largest.0 / 2, largest.0), random.between(largest.1 / 2, largest.1)),
        };
        let makers = [(); 2].map(|()| self.in_every_style(0, size));
        self.add_full_size(makers, below, is_huge(largest.0 * largest.1 * layers));
    }

    /// Ever more small test cases in one input, for what is not reset between them, or is reset at great cost.
    fn add_many(&mut self, mut below: Option<usize>) {
        const SIDE: usize = 4;
        /// A small case takes as much memory beside its values as this many would.
        const OVERHEAD: usize = 100;
        let (puzzle, (least, limit)) = (self.puzzle, self.schema.counts(Role::Cases).into_inner());
        let values = self.schema.least_elements() / least.max(1) + SIDE * SIDE;
        let most = (self.max_size / values).min(Input::MOST_VALUES / (values + OVERHEAD)).min(limit);
        let counts = successors(Some(least + 3), |&count| (count < most).then(|| most.min(8 * count)));
        for count in counts.skip(1) {
            let makers = self.endless(move |turn, random| {
                let count =
                    if turn.is_multiple_of(2) { count } else { random.between(least.max(count / 8), count) };
                Some(puzzle.case(puzzle.generate_at(
                    puzzle.styles()[0],
                    Scale::Many { cases: count, side: SIDE },
                    random,
                )?))
            });
            below = Some(self.add(Stage::Medium, (2.0, 1.0), below, makers));
        }
    }

    /// One side long and the other short, for array bounds at little cost.
    fn add_thin(&mut self, shape: &GridShape, cap: usize, mut below: Option<usize>) {
        let longest = *shape.rows.end().max(shape.cols.end());
        let thin = |long: usize| {
            move |turn: usize, random: &mut Random| {
                let short = if turn < 4 { 1 + turn / 2 } else { random.between(1, 5) };
                let is_wide = if turn < 4 { turn.is_multiple_of(2) } else { random.percent(50) };
                if is_wide { (short, long.min(cap / short)) } else { (long.min(cap / short), short) }
            }
        };
        for long in
            successors(Some(64), |long| Some(8 * long)).take_while(|long| 4 * long <= longest.min(cap))
        {
            let makers = self.in_every_style(0, thin(long));
            below = Some(self.add(Stage::Thin, (0.5, 0.5), below, makers));
        }
        let makers = self.in_every_style(0, thin(longest));
        let plain = self.add(Stage::Thin, (3.0, 5.0), below, makers);
        let makers = self.in_every_style(0, thin(longest));
        self.add(Stage::Sanitizers, (1.0, 3.5), Some(plain), makers);
    }

    fn most_elements(&self) -> usize {
        self.max_size.max(self.schema.least_elements())
    }

    /// Every case has its own random stream, so that it is the same whichever thread makes it.
    fn endless(
        &mut self,
        make: impl Fn(usize, &mut Random) -> Option<Case> + Clone + Send + 'a,
    ) -> Makers<'a> {
        let (mut random, most) = (self.random.fork(), self.most_elements());
        let fits = move |case: &Case| case.input.as_ref().is_none_or(|input| input.elements() <= most);
        Box::new((0..).map(move |turn| -> Maker<'a> {
            let (make, mut random) = (make.clone(), random.fork());
            Box::new(move || make(turn, &mut random).filter(fits).map_or(Supplied::Missing, Supplied::Case))
        }))
    }

    fn up_to(&mut self, side: usize) -> Makers<'a> {
        let (puzzle, largest) = (self.puzzle, self.schema.largest_grid(self.max_size));
        // Every fourth input has the lane's largest size, which random sides seldom reach.
        let full = self
            .schema
            .grid_shape()
            .map(|shape| shape.clamp_size(shape.rows.start() + side - 1, shape.cols.start() + side - 1));
        let fits = full.zip(largest).is_some_and(|(full, largest)| full.0 * full.1 <= largest.0 * largest.1);
        let full = full.filter(|_| fits && self.schema.longest_list() == 0);
        self.endless(move |turn, random| {
            let input = match full.filter(|_| turn % 4 == 3) {
                Some((rows, cols)) => puzzle.generate_at(puzzle.styles()[0], Scale::Grid(rows, cols), random),
                None => puzzle.generate_up_to(side, random),
            };
            Some(puzzle.case(input?))
        })
    }

    fn in_every_style(
        &mut self,
        first_style: usize,
        size: impl Fn(usize, &mut Random) -> Size + Clone + Send + 'a,
    ) -> Makers<'a> {
        let (puzzle, styles) = (self.puzzle, adversaries(self.puzzle.styles()));
        self.endless(move |turn, random| {
            let (rows, cols) = size(turn, random);
            let style = styles[(first_style + turn) % styles.len()];
            Some(puzzle.case(puzzle.generate_at(style, Scale::Grid(rows, cols), random)?))
        })
    }
}

fn is_huge(values: usize) -> bool {
    values > Input::MOST_VALUES / 8
}
