//! The sources of cases, and whose turn it is.

use std::iter::{self, repeat_with};
use std::time::{Duration, Instant};

use super::{Hunt, Report};
use crate::check::{Checker, Fault, Sweep};
use crate::generate::Style;
use crate::grid::Input;
use crate::puzzle::{Case, Puzzle};
use crate::random::Random;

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

    /// Its share of the time, and its share of the cases where these are what is limited.
    fn shares(self) -> (f64, f64) {
        match self {
            Self::Stored => (200.0, 200.0),
            Self::Enumerated => (15.0, 25.0),
            Self::Small => (25.0, 35.0),
            Self::Medium => (20.0, 15.0),
            Self::Thin => (5.0, 5.0),
            Self::FullSize => (25.0, 2.5),
            Self::Supplied => (90.0, 85.0),
            Self::Sanitizers => (10.0, 15.0),
        }
    }
}

/// `None` is a try that gave no case. It still counts, so that a barren source cannot hold up the hunt.
type Cases<'a> = Box<dyn Iterator<Item = Option<Case>> + Send + 'a>;

struct Source<'a> {
    stage: Stage,
    cases: Cases<'a>,
    is_open: bool,
    /// The cases of its next turn.
    slice: usize,
    time: Duration,
    tried: u64,
    judged: u64,
}

pub(super) struct Stages<'a> {
    hunt: &'a Hunt<'a>,
    sources: Vec<Source<'a>>,
    /// The size that is being enumerated.
    cells: usize,
    cleared_below: usize,
    largest: (usize, usize),
    /// The reference could not finish a text of half this length, so longer ones are not worth the wait.
    too_long: usize,
}

impl<'a> Stages<'a> {
    pub(super) fn new(hunt: &'a Hunt<'a>) -> Self {
        let (puzzle, mut random, cells) =
            (hunt.puzzle, Random::new(hunt.seed), hunt.puzzle.shape.min_cells());
        let stored = || hunt.first.iter().cloned().chain(puzzle.stored_cases()).map(Some);
        let cap = (hunt.max_cells / puzzle.shape.layers.end()).max(1);
        let sources: Vec<(Stage, Cases)> = match hunt.supply {
            Some(supply) => {
                let supplied = || (0..).map_while(move |index| supply.case(index));
                vec![
                    (Stage::Stored, Box::new(stored())),
                    (Stage::Supplied, Box::new(supplied())),
                    (Stage::Sanitizers, Box::new(supplied())),
                ]
            }
            None => {
                let mut each_kind = [
                    of_sides(puzzle, 1, 8, cap, random.fork()),
                    thin(puzzle, cap, random.fork()),
                    of_sides(puzzle, 8, 40, cap, random.fork()),
                    full_size(puzzle, cap, random.fork()),
                ];
                let in_turn = (0..).map(move |turn: usize| {
                    each_kind[if turn % 25 == 12 { 3 } else { [0, 1, 0, 2][turn % 4] }].next().flatten()
                });
                vec![
                    (Stage::Stored, Box::new(stored())),
                    (Stage::Enumerated, enumerated(puzzle, cells)),
                    (Stage::Small, of_sides(puzzle, 3, 9, cap, random.fork())),
                    (Stage::Medium, of_sides(puzzle, 9, 32, cap, random.fork())),
                    (Stage::Thin, thin(puzzle, cap, random.fork())),
                    (Stage::FullSize, full_size(puzzle, cap, random.fork())),
                    (Stage::Sanitizers, Box::new(in_turn)),
                ]
            }
        };
        let source = |(stage, cases)| Source {
            stage,
            cases,
            is_open: true,
            slice: 2,
            time: Duration::ZERO,
            tried: 0,
            judged: 0,
        };
        let sources = sources.into_iter().map(source).collect();
        Self { hunt, sources, cells, cleared_below: cells, largest: (0, 0), too_long: usize::MAX }
    }

    fn source(&mut self, stage: Stage) -> &mut Source<'a> {
        self.sources.iter_mut().find(|source| source.stage == stage).expect("only a listed stage gets a turn")
    }

    pub(super) fn close(&mut self, stage: Stage) {
        self.source(stage).is_open = false;
    }

    pub(super) fn cleared_below(&self) -> usize {
        self.cleared_below
    }

    fn spent(&self) -> (Duration, u64) {
        (
            self.sources.iter().map(|source| source.time).sum(),
            self.sources.iter().map(|source| source.tried).sum(),
        )
    }

    /// The stage that is furthest behind its share, or `None` when the hunt is over.
    pub(super) fn next_turn(&self) -> Option<Stage> {
        let (time, tried) = self.spent();
        let is_over = self.hunt.time.is_some_and(|most| time >= most)
            || self.hunt.cases.is_some_and(|most| tried >= most);
        let behind = |source: &Source| match self.hunt.cases {
            Some(_) => source.tried as f64 / source.stage.shares().1,
            None => source.time.as_secs_f64() / source.stage.shares().0,
        };
        // Costly stages wait until the cheap ones have had their chance: longer, the slower the program is.
        let budget = self.hunt.time.unwrap_or_default().min(Duration::from_secs(10)).as_secs_f64();
        let pace = time.as_secs_f64() / tried.max(1) as f64;
        let is_ready = |source: &&Source| match (source.stage, self.hunt.cases) {
            (Stage::FullSize | Stage::Sanitizers, Some(most)) => tried >= most.min(1000) / 4,
            (Stage::FullSize, None) => time.as_secs_f64() >= budget * (100.0 * pace).clamp(0.05, 0.35),
            (Stage::Sanitizers, None) => time.as_secs_f64() >= budget * 0.2,
            _ => true,
        };
        let open = || self.sources.iter().filter(|source| source.is_open);
        let next = open()
            .filter(is_ready)
            .min_by(|one, other| behind(one).total_cmp(&behind(other)))
            .or(open().next());
        next.filter(|_| !is_over && !self.hunt.deadline(None).has_passed()).map(|source| source.stage)
    }

    pub(super) fn take_turn(
        &mut self,
        stage: Stage,
        checker: &Checker,
        is_wanted: &(dyn Fn(&Fault) -> bool + Sync),
    ) -> Sweep {
        const TURN: Duration = Duration::from_millis(40);
        const COUNTED_TURN: usize = 16;

        let (hunt, too_long, (time, tried), mut largest) =
            (self.hunt, self.too_long, self.spent(), self.largest);
        let (started, source) = (Instant::now(), self.source(stage));
        let slice = hunt.cases.map_or(source.slice, |most| source.slice.min((most - tried) as usize));
        let mut drawn = 0;
        let cases = source
            .cases
            .by_ref()
            .take(slice)
            .inspect(|_| drawn += 1)
            .flatten()
            .filter(|case| case.text.len() < too_long);
        let sizes = cases.inspect(|case| {
            let grids = case.input.iter().flat_map(Input::grids);
            largest = grids
                .map(|grid| grid.size())
                .fold(largest, |one, other| if other.0 * other.1 > one.0 * one.1 { other } else { one });
        });
        let sweep =
            checker.sweep(sizes, hunt.deadline(hunt.time.map(|most| most.saturating_sub(time))), is_wanted);
        let is_used_up = sweep.is_complete && drawn < slice;
        source.time += started.elapsed();
        source.tried += drawn as u64;
        source.judged += sweep.judged;
        source.is_open = !is_used_up;
        source.slice = match hunt.cases {
            Some(_) if stage == Stage::FullSize => 2,
            Some(_) => COUNTED_TURN,
            None if started.elapsed() < TURN => source.slice * 2,
            None => (source.slice * 3 / 4).max(hunt.jobs),
        };
        match sweep.trouble.as_ref().filter(|_| stage != Stage::Sanitizers) {
            Some(trouble) if trouble.is_overload() => {
                self.too_long = self.too_long.min(2 * trouble.text.len())
            }
            Some(_) => {}
            None => self.largest = largest,
        }
        if stage == Stage::Enumerated {
            self.advance_enumeration(
                sweep.fault.is_some() || sweep.trouble.is_some() || !sweep.unwanted.is_empty(),
                is_used_up,
            );
        }
        sweep
    }

    fn advance_enumeration(&mut self, has_gap: bool, is_size_done: bool) {
        let (puzzle, is_unbroken) = (self.hunt.puzzle, self.cleared_below == self.cells);
        // A size that is cut short is never finished, since threads may have skipped some of its grids.
        if is_size_done || has_gap && is_unbroken {
            self.cells += 1;
            if is_unbroken && !has_gap && puzzle.shape.is_enumerable() && self.too_long == usize::MAX {
                self.cleared_below = self.cells;
            }
            let most =
                puzzle.shape.max_cells().saturating_mul(*puzzle.shape.grids.end()).min(self.hunt.max_cells);
            let cells = self.cells;
            let source = self.source(Stage::Enumerated);
            (source.cases, source.is_open) = (enumerated(puzzle, cells), cells <= most);
        }
    }

    pub(super) fn report_to(self, report: &mut Report) {
        report.covered = self
            .sources
            .iter()
            .filter(|source| source.judged > 0)
            .map(|source| (source.stage, source.judged))
            .collect();
        (report.cleared_below, report.largest) = (self.cleared_below, self.largest);
    }
}

fn enumerated(puzzle: &Puzzle, cells: usize) -> Cases<'_> {
    Box::new(puzzle.shape.inputs_with(cells).map(|input| Some(puzzle.case(input))))
}

fn of_sides(puzzle: &Puzzle, least: usize, most: usize, cap: usize, mut random: Random) -> Cases<'_> {
    let inputs = repeat_with(move || {
        puzzle.generate_up_to(random.between(least, most).min(cap.isqrt().max(1)), &mut random)
    });
    Box::new(inputs.map(|input| Some(puzzle.case(input?))))
}

/// The styles that are hardest on time, memory and recursion come first.
pub(crate) fn adversaries(puzzle: &Puzzle) -> Vec<Style> {
    let mut styles = puzzle.styles();
    styles.retain(Style::is_quick);
    styles.reverse();
    styles.sort_by_key(|style| (style.name != "snake", style.weight > 1));
    styles
}

fn in_every_style<'a>(
    puzzle: &'a Puzzle,
    mut size: impl FnMut(usize, &mut Random) -> (usize, usize) + Send + 'a,
    mut random: Random,
) -> Cases<'a> {
    let styles = adversaries(puzzle);
    Box::new((0..).map(move |turn: usize| {
        let (rows, cols) = size(turn, &mut random);
        let input =
            puzzle.generate(styles[turn % styles.len()], puzzle.shape.clamp_size(rows, cols), &mut random)?;
        Some(puzzle.case(input))
    }))
}

/// One side at its limit and the other short, for array bounds at little cost.
fn thin(puzzle: &Puzzle, cap: usize, random: Random) -> Cases<'_> {
    if puzzle.shape.square {
        return Box::new(iter::empty());
    }
    let size = move |turn: usize, random: &mut Random| {
        let short = if turn < 4 { 1 + turn / 2 } else { random.between(1, 5) };
        let is_wide = if turn < 4 { turn.is_multiple_of(2) } else { random.percent(50) };
        if is_wide { (short, cap / short) } else { (cap / short, short) }
    };
    in_every_style(puzzle, size, random)
}

fn full_size(puzzle: &Puzzle, cap: usize, random: Random) -> Cases<'_> {
    let (mut rows, mut cols) = (*puzzle.shape.rows.end(), *puzzle.shape.cols.end());
    while rows * cols > cap && rows.max(cols) > 1 {
        (rows, cols) = (rows - rows.div_ceil(20).min(rows - 1), cols - cols.div_ceil(20).min(cols - 1));
    }
    let first_round = adversaries(puzzle).len();
    let size = move |turn: usize, random: &mut Random| match turn < first_round || random.percent(40) {
        true => (rows, cols),
        false => (random.between(rows / 8, rows), random.between(cols / 8, cols)),
    };
    in_every_style(puzzle, size, random)
}
