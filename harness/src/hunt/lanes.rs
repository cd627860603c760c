//! The sources of cases. Each lane gives inputs of one kind and about one size, and has its own share of the search.

use std::iter::{self, successors};

use super::Hunt;
use crate::enumerate::MOST_ENUMERATED_CELLS;
use crate::generate::Style;
use crate::puzzle::{Case, Puzzle};
use crate::random::Random;
use crate::shape::Shape;

/// A source of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Stored,
    Enumerated,
    Small,
    Medium,
    Thin,
    FullSize,
    Supplied,
    Sanitizers,
}

impl Stage {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stored => "stored cases",
            Self::Enumerated => "every grid, smallest first",
            Self::Small => "small random grids",
            Self::Medium => "medium random grids",
            Self::Thin => "thin grids",
            Self::FullSize => "full-size grids",
            Self::Supplied => "the problem's own tests",
            Self::Sanitizers => "under sanitizers",
        }
    }
}

/// Makes one case, on the thread that will run it. It answers as [`Supply::case`](super::Supply::case) does.
pub(super) type Maker<'a> = Box<dyn FnOnce() -> Option<Option<Case>> + Send + 'a>;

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
}

/// The longest sides of the small lanes, with their shares. Most bugs show here, so together with the
/// enumeration they get more than half of the time, however wide the puzzle's limits are.
const SMALL: [(usize, f64, f64); 3] = [(4, 13.0, 8.0), (6, 15.0, 13.0), (9, 15.0, 14.0)];
const MEDIUM: [(usize, f64, f64); 2] = [(16, 6.0, 8.0), (32, 5.0, 6.0)];

type Size = (usize, usize);

struct Builder<'a> {
    puzzle: &'a Puzzle,
    shape: &'a Shape,
    /// The most cells in a layer.
    cap: usize,
    /// The most cells in an input.
    max_cells: usize,
    largest: Size,
    random: Random,
    lanes: Vec<Lane<'a>>,
}

/// The lanes of a hunt. One follows only an earlier one.
pub(super) fn lanes<'a>(hunt: &Hunt<'a>) -> Vec<Lane<'a>> {
    let (puzzle, max_cells) = (hunt.puzzle, hunt.max_cells);
    let shape = puzzle.generated_shape();
    let largest = shape.largest_size(max_cells);
    let (cap, random) = (largest.0 * largest.1, Random::new(hunt.seed));
    let mut builder = Builder { puzzle, shape, cap, max_cells, largest, random, lanes: vec![] };
    builder.add(Stage::Stored, (1000.0, 1000.0), None, listed(hunt.first.clone().into_iter()));
    builder.add(Stage::Stored, (40.0, 200.0), None, listed(puzzle.stored_cases().into_iter()));
    if let Some(supply) = hunt.supply {
        let supplied = || -> Makers<'a> {
            Box::new((0..).map(move |index| -> Maker<'a> { Box::new(move || supply.case(index)) }))
        };
        let plain = builder.add(Stage::Supplied, (60.0, 85.0), None, supplied());
        builder.add(Stage::Sanitizers, (6.0, 15.0), Some(plain), supplied());
    }
    // Beside a problem's own tests, only its validator can tell whether ours are fair.
    if hunt.supply.is_none() || puzzle.guard.is_some() && !puzzle.format.sections.is_empty() {
        let most =
            shape.max_cells().saturating_mul(*shape.grids.end()).min(max_cells).min(MOST_ENUMERATED_CELLS);
        let inputs = (shape.min_cells()..=most).flat_map(|cells| shape.inputs_with(cells));
        builder.add(Stage::Enumerated, (15.0, 25.0), None, listed(inputs.map(|input| puzzle.case(input))));
        builder.add_random();
    }
    builder.lanes
}

fn listed<'a>(cases: impl Iterator<Item = Case> + Send + 'a) -> Makers<'a> {
    Box::new(cases.map(|case| -> Maker<'a> { Box::new(|| Some(Some(case))) }))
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
        });
        self.lanes.len() - 1
    }

    fn add_random(&mut self) {
        let (rows, cols) = self.largest;
        let growth = 1 + (rows - self.shape.rows.start()).max(cols - self.shape.cols.start());
        // A lane that the limits make the same as the one before adds its share to that.
        let (mut last, mut reached): (usize, _) = (0, 0);
        let stages = iter::repeat_n(Stage::Small, SMALL.len()).chain(iter::repeat(Stage::Medium));
        let mut small = None;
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
        self.add_large(last);
        self.add_many(small);
        if !self.shape.square {
            self.add_thin(small);
        }
    }

    /// Sides that double up to the limits. The last lane has the limits themselves.
    fn add_large(&mut self, mut below: usize) {
        let (largest, least) = (self.largest, (*self.shape.rows.start(), *self.shape.cols.start()));
        let sides = successors(Some(64), |side| Some(2 * side));
        let sizes = sides.map(|side| (largest.0.min(least.0 - 1 + side), largest.1.min(least.1 - 1 + side)));
        let rungs: Vec<_> = sizes.take_while(|size| 2 * size.0 * size.1 <= self.cap).collect();
        for (index, &(rows, cols)) in rungs.iter().enumerate() {
            // Each starts with another style, since a slow program gets only a few cases of each.
            let makers = self.in_every_style(rungs.len() - index, move |_, random| {
                (random.between(rows - rows / 4, rows), random.between(cols - cols / 4, cols))
            });
            let share = (8.0 / rungs.len() as f64, 1.5 / rungs.len() as f64);
            below = self.add(Stage::Medium, share, Some(below), makers);
            self.lanes[below].is_huge = self.is_huge((rows, cols));
        }
        let first_round = adversaries(self.puzzle).len();
        let size = move |turn: usize, random: &mut Random| match turn < first_round || random.percent(40) {
            true => largest,
            false => (random.between(largest.0 / 2, largest.0), random.between(largest.1 / 2, largest.1)),
        };
        let makers = self.in_every_style(0, size);
        let plain = self.add(Stage::FullSize, (14.0, 2.5), Some(below), makers);
        let makers = self.in_every_style(0, size);
        let sanitized = self.add(Stage::Sanitizers, (2.0, 0.6), Some(plain), makers);
        for lane in [plain, sanitized] {
            self.lanes[lane].is_huge = self.is_huge(largest);
        }
    }

    fn is_huge(&self, (rows, cols): Size) -> bool {
        rows * cols * self.shape.layers.end() * self.shape.grids.start() > Shape::MOST_VALUES / 8
    }

    /// Ever more small grids in one input, for what is not reset between them, or is reset at great cost.
    fn add_many(&mut self, mut below: Option<usize>) {
        const SIDE: usize = 4;
        /// A small grid takes as much memory beside its cells as this many would.
        const OVERHEAD: usize = 100;
        let (puzzle, shape, least) = (self.puzzle, self.shape, *self.shape.grids.start());
        let size = shape.clamp_size(shape.rows.start() + SIDE - 1, shape.cols.start() + SIDE - 1);
        let values = shape.least_values(size) / least * SIDE.min(*shape.layers.end());
        let most =
            (self.max_cells / values).min(Shape::MOST_VALUES / (values + OVERHEAD)).min(*shape.grids.end());
        let counts = successors(Some(least + 3), |&count| (count < most).then(|| most.min(8 * count)));
        for count in counts.skip(1) {
            let makers = self.endless(move |turn, random| {
                let count =
                    if turn.is_multiple_of(2) { count } else { random.between(least.max(count / 8), count) };
                Some(puzzle.case(puzzle.generate_many(count, SIDE, random)?))
            });
            below = Some(self.add(Stage::Medium, (2.0, 1.0), below, makers));
        }
    }

    /// One side long and the other short, for array bounds at little cost.
    fn add_thin(&mut self, mut below: Option<usize>) {
        let (cap, longest) = (self.cap, *self.shape.rows.end().max(self.shape.cols.end()));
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

    /// Every case has its own random stream, so that it is the same whichever thread makes it.
    fn endless(
        &mut self,
        make: impl Fn(usize, &mut Random) -> Option<Case> + Clone + Send + 'a,
    ) -> Makers<'a> {
        let mut random = self.random.fork();
        Box::new((0..).map(move |turn| -> Maker<'a> {
            let (make, mut random) = (make.clone(), random.fork());
            Box::new(move || Some(make(turn, &mut random)))
        }))
    }

    fn up_to(&mut self, side: usize) -> Makers<'a> {
        let (puzzle, shape, cap) = (self.puzzle, self.shape, self.cap);
        // Under narrow limits this would be the full size, and be tried as often.
        let full = shape.clamp_size(shape.rows.start() + side - 1, shape.cols.start() + side - 1);
        self.endless(move |turn, random| {
            let input = match turn % 4 == 3 && full.0 * full.1 <= cap && shape.lists.is_empty() {
                true => puzzle.generate(puzzle.styles()[0], full, random),
                false => puzzle.generate_up_to(side, random),
            };
            Some(puzzle.case(input?))
        })
    }

    fn in_every_style(
        &mut self,
        first_style: usize,
        size: impl Fn(usize, &mut Random) -> Size + Clone + Send + 'a,
    ) -> Makers<'a> {
        let (puzzle, shape, styles) = (self.puzzle, self.shape, adversaries(self.puzzle));
        self.endless(move |turn, random| {
            let (rows, cols) = size(turn, random);
            let style = styles[(first_style + turn) % styles.len()];
            Some(puzzle.case(puzzle.generate(style, shape.clamp_size(rows, cols), random)?))
        })
    }
}

/// The styles that are hardest on time, memory and recursion come first.
pub(crate) fn adversaries(puzzle: &Puzzle) -> Vec<Style> {
    let mut styles = puzzle.styles();
    styles.retain(Style::is_quick);
    styles.reverse();
    styles.sort_by_key(|style| (style.name != "snake", style.weight > 1));
    styles
}
