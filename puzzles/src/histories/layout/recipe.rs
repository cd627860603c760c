//! Bytes as a recipe for the generator: style, size, seed, then edits. A few of them make a full-size grid.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use gridiff_harness::history::History;
use gridiff_harness::input::{Grid, Random};

use super::codec::{Layout, next, next_array};
use super::edit::Edit;
use super::sizes::{affordable_cells, any_magnitude, size_with};
use crate::builtin::Margins;
use crate::histories::SolverSet;

pub(super) const MOST_EDITS: usize = 12;

#[derive(Clone, Copy)]
enum Mutation {
    Seed,
    Style,
    Painted,
    Margins,
    Resize,
    NudgeSize,
    DropEdit,
    ReplaceEdit,
    AddEdit,
}

const MUTATIONS: [(Mutation, usize); 9] = [
    (Mutation::Seed, 3),
    (Mutation::Style, 1),
    (Mutation::Painted, 1),
    (Mutation::Margins, 1),
    (Mutation::Resize, 1),
    (Mutation::NudgeSize, 1),
    (Mutation::DropEdit, 2),
    (Mutation::ReplaceEdit, 2),
    (Mutation::AddEdit, 4),
];

#[derive(Clone)]
pub(super) struct Recipe {
    style: u8,
    pub(super) size: (usize, usize),
    /// Unless 0, the most rows and columns to paint. Lines are then repeated up to the size, which makes
    /// long straight runs, and spreads a small grid's tight spots over many words.
    painted: [u8; 2],
    seed: u32,
    margins: [u8; 3],
    pub(super) edits: Vec<Edit>,
}

impl Recipe {
    /// Reads all before the edits, and then up to `most_edits` of those.
    pub(super) fn read(set: &SolverSet, bytes: &mut Unstructured, most_edits: usize) -> Self {
        let style = next(bytes);
        let mut side = |range: &RangeInclusive<usize>| {
            range.start() + usize::from(next::<u16>(bytes)) % (range.end() - range.start() + 1)
        };
        let size = (side(&set.shape.rows), side(&set.shape.cols));
        let painted = next_array(bytes);
        let seed = next(bytes);
        let margins = next_array(bytes);
        let mut edits = Vec::new();
        while edits.len() < most_edits && !bytes.is_empty() {
            edits.push(Edit::read(bytes));
        }
        Self { style, size, painted, seed, margins, edits }
    }

    pub(super) fn write(&self, set: &SolverSet, bytes: &mut Vec<u8>) {
        bytes.push(self.style);
        bytes.extend(((self.size.0 - set.shape.rows.start()) as u16).to_le_bytes());
        bytes.extend(((self.size.1 - set.shape.cols.start()) as u16).to_le_bytes());
        bytes.extend(self.painted);
        bytes.extend(self.seed.to_le_bytes());
        bytes.extend(self.margins);
        for edit in &self.edits {
            edit.write(bytes);
        }
    }

    fn decode(set: &SolverSet, bytes: &[u8]) -> Self {
        Self::read(set, &mut Unstructured::new(bytes), MOST_EDITS)
    }

    fn encode(&self, set: &SolverSet) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(set, &mut bytes);
        bytes
    }

    pub(super) fn cells(&self) -> usize {
        self.size.0 * self.size.1
    }

    /// A random recipe for about that many cells.
    pub(super) fn random(set: &SolverSet, cells: usize, random: &mut Random) -> Self {
        let size = size_with(&set.shape, cells, random);
        let edit_count = random.pick(&[0, 0, 0, 1, 1, 2, 3, 5]);
        let edits = (0..edit_count).map(|_| Edit::random(size, random)).collect();
        let style = random_style(set, size, random);
        let painted = random_painted(random);
        let seed = random_seed(random);
        let margins = random_margins(random);
        Self { style, size, painted, seed, margins, edits }
    }

    pub(super) fn mutate(&mut self, set: &SolverSet, random: &mut Random) {
        let (rows, cols) = self.size;
        let edit = random.below(self.edits.len().max(1));
        let has_edits = !self.edits.is_empty();
        let has_room = self.edits.len() < MOST_EDITS;
        match random.weighted(&MUTATIONS) {
            Mutation::Seed => self.seed = random_seed(random),
            Mutation::Style => self.style = random_style(set, self.size, random),
            Mutation::Painted => self.painted = random_painted(random),
            Mutation::Margins => self.margins = random_margins(random),
            Mutation::Resize => {
                let cells = random.between(self.cells() / 2, 2 * self.cells());
                self.size = size_with(&set.shape, cells, random);
            }
            Mutation::NudgeSize => {
                self.size = set.shape.clamp_size(rows + random.below(3) - 1, cols + random.below(3) - 1);
            }
            Mutation::DropEdit if has_edits => {
                self.edits.remove(edit);
            }
            Mutation::ReplaceEdit if has_edits => self.edits[edit] = Edit::random(self.size, random),
            Mutation::AddEdit if !has_room => self.edits[edit] = Edit::random(self.size, random),
            Mutation::DropEdit | Mutation::ReplaceEdit | Mutation::AddEdit => {
                self.edits.push(Edit::random(self.size, random));
            }
        }
    }

    /// The grid, or `None` if its size has no room for one.
    pub(super) fn grid(&self, set: &SolverSet) -> Option<Grid> {
        let shape = &set.shape;
        let styles = set.quick_styles();
        let mut random = Random::new(self.seed.into());
        let painted = |len: usize, most: u8| if most == 0 { len } else { len.min(most.into()) };
        let size =
            shape.clamp_size(painted(self.size.0, self.painted[0]), painted(self.size.1, self.painted[1]));
        let mut grid = set.paint(styles[usize::from(self.style) % styles.len()], size, &mut random)?;
        if size != self.size {
            let rows = stretched(size.0, self.size.0, &mut random);
            let cols = stretched(size.1, self.size.1, &mut random);
            grid = grid.select(&rows, &cols);
        }
        for edit in &self.edits {
            edit.apply(set, &mut grid, self.seed.into());
        }
        shape.repair(grid, |len| random.below(len))
    }
}

/// Small grids favour the random styles. Large ones favour the regular styles, which have no weight of their
/// own: only those have routes long enough to overflow a count.
fn random_style(set: &SolverSet, (rows, cols): (usize, usize), random: &mut Random) -> u8 {
    /// A large grid has more than one in this many of the judge's cells, and of `LEAST_LIMIT`.
    const LARGE_ONE_IN: usize = 16;
    const LEAST_LIMIT: usize = 16_000;
    const REGULAR_WEIGHT: usize = 5;
    const MOST_WEIGHT: usize = 8;
    let is_large = LARGE_ONE_IN * rows * cols > set.shape.max_cells().max(LEAST_LIMIT);
    let mut choices = Vec::new();
    for (index, style) in (0..).zip(set.quick_styles()) {
        let weight =
            if is_large && style.weight == 0 { REGULAR_WEIGHT } else { style.weight.clamp(1, MOST_WEIGHT) };
        choices.push((index, weight));
    }
    random.weighted(&choices)
}

fn random_painted(random: &mut Random) -> [u8; 2] {
    const STRETCHED_PERCENT: usize = 45;
    const EACH_AXIS_PERCENT: usize = 80;
    let mut painted = [0; 2];
    if random.percent(STRETCHED_PERCENT) {
        for most in &mut painted {
            if random.percent(EACH_AXIS_PERCENT) {
                *most = any_magnitude(3, 40, random) as u8;
            }
        }
    }
    painted
}

fn random_seed(random: &mut Random) -> u32 {
    random.below(1 << 31) as u32
}

fn random_margins(random: &mut Random) -> [u8; 3] {
    [random.byte(), random.byte(), random.byte()]
}

/// The indices of `lines` lines in order, `len` in all, with a few of them or all of them repeated.
fn stretched(lines: usize, len: usize, random: &mut Random) -> Vec<usize> {
    let mut repeats = vec![1; lines];
    let mut left = len - lines;
    let parts = random.pick(&[1, 2, 2, 4, lines]);
    for part in (1..=parts).rev() {
        let more = if part == 1 { left } else { random.between(0, (2 * left / part).min(left)) };
        repeats[random.below(lines)] += more;
        left -= more;
    }
    repeats.into_iter().enumerate().flat_map(|(line, times)| std::iter::repeat_n(line, times)).collect()
}

/// One grid of any size, and where that is cheap its relatives, as `crosscheck` makes them.
pub(crate) struct Recipes;

impl Recipes {
    /// The recipe, or if it is too costly for this turn a new one. Otherwise a few large grids in the corpus
    /// would take nearly all the time.
    fn affordable(set: &SolverSet, recipe: Recipe, random: &mut Random) -> Vec<u8> {
        const KEEP_PERCENT: usize = 70;
        const ALWAYS_AFFORDABLE_CELLS: usize = 256;
        const LEAST_NEW_CELLS: usize = 80;
        if random.percent(KEEP_PERCENT) && recipe.cells() <= affordable_cells(ALWAYS_AFFORDABLE_CELLS, random)
        {
            return recipe.encode(set);
        }
        let cells = affordable_cells(LEAST_NEW_CELLS.min(set.shape.max_cells() / 4), random);
        Recipe::random(set, cells, random).encode(set)
    }
}

impl Layout for Recipes {
    fn suffix(&self) -> &'static str {
        "-recipe"
    }

    fn max_len(&self) -> usize {
        256
    }

    fn decode(&self, set: &SolverSet, bytes: &[u8]) -> History {
        /// Margins add up to 318 cells to each row, so few of the taller grids get their relatives.
        const MOST_EMBEDDED_ROWS: usize = 24;
        const TALL_ONE_IN: usize = 16;
        let recipe = Recipe::decode(set, bytes);
        let [left, right, top] = recipe.margins.map(usize::from);
        let Some(grid) = recipe.grid(set) else { return History::default() };
        if grid.rows <= MOST_EMBEDDED_ROWS || (top + 1).is_multiple_of(TALL_ONE_IN) {
            set.with_relatives(&grid, Margins { top, left, right })
        } else {
            set.history_of([&grid])
        }
    }

    /// Every style at the extreme sizes, so that no campaign is too short to reach them.
    fn seeds(&self, set: &SolverSet, _: &[Grid], random: &mut Random) -> Vec<Vec<u8>> {
        let rows = *set.shape.rows.end();
        let cols = *set.shape.cols.end();
        let mut seeds = Vec::new();
        for (index, style) in (0..).zip(set.quick_styles()) {
            let mut sizes = vec![(9, 9), (5, cols), (rows, 5), (rows, cols)];
            // A regular grid has only one form for each size, so it also comes in some sizes near the limit.
            for _ in 0..2 {
                let near_limit = (rows - random.below(rows / 16 + 1), cols - random.below(cols / 16 + 1));
                if style.weight == 0 {
                    sizes.push(near_limit);
                }
            }
            for (rows, cols) in sizes {
                let recipe = Recipe {
                    style: index,
                    size: set.shape.clamp_size(rows, cols),
                    painted: [0; 2],
                    edits: vec![],
                    ..Recipe::random(set, 1, random)
                };
                seeds.push(recipe.encode(set));
            }
        }
        seeds
    }

    fn mutate(&self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let mut recipe = Recipe::decode(set, bytes);
        recipe.mutate(set, random);
        Some(Self::affordable(set, recipe, random))
    }

    fn cross(&self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        const TAKE_SIZE_PERCENT: usize = 40;
        let mut recipe = Recipe::decode(set, one);
        let other = Recipe::decode(set, other);
        if other.edits.is_empty() || random.percent(TAKE_SIZE_PERCENT) {
            recipe.size = other.size;
        } else {
            let room = MOST_EDITS - recipe.edits.len();
            recipe.edits.extend(other.edits.iter().take(room));
        }
        Some(Self::affordable(set, recipe, random))
    }
}
