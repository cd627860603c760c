//! Bytes as a recipe for the generator: style, size, seed, then edits. A few of them make a full-size grid.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use gridiff_harness::history::History;
use gridiff_harness::input::{Grid, Random, Style};

use super::codec::{Layout, next};
use super::edit::Edit;
use super::sizes::{affordable_cells, any_magnitude, size_with};
use crate::builtin::Margins;
use crate::histories::SolverSet;

pub(super) const MOST_EDITS: usize = 12;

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
        let painted = [(); 2].map(|()| next(bytes));
        let seed = next(bytes);
        let margins = [(); 3].map(|()| next(bytes));
        let edits = (0..most_edits).map_while(|_| (!bytes.is_empty()).then(|| Edit::read(bytes))).collect();
        Self { style, size, painted, seed, margins, edits }
    }

    pub(super) fn write(&self, set: &SolverSet, bytes: &mut Vec<u8>) {
        bytes.push(self.style);
        bytes.extend(((self.size.0 - set.shape.rows.start()) as u16).to_le_bytes());
        bytes.extend(((self.size.1 - set.shape.cols.start()) as u16).to_le_bytes());
        bytes.extend(self.painted.into_iter().chain(self.seed.to_le_bytes()).chain(self.margins));
        self.edits.iter().for_each(|edit| edit.write(bytes));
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
        let edits = (0..random.pick(&[0, 0, 0, 1, 1, 2, 3, 5])).map(|_| Edit::random(size, random)).collect();
        let style = random_style(set, size, random);
        let painted = random_painted(random);
        Self {
            style,
            size,
            painted,
            seed: random.below(1 << 31) as u32,
            margins: [(); 3].map(|()| random.byte()),
            edits,
        }
    }

    pub(super) fn mutate(&mut self, set: &SolverSet, random: &mut Random) {
        let (rows, cols) = self.size;
        let edit = random.below(self.edits.len().max(1));
        match random.below(16) {
            0..=2 => self.seed = random.below(1 << 31) as u32,
            3 => self.style = random_style(set, self.size, random),
            4 => self.painted = random_painted(random),
            5 => self.margins = [(); 3].map(|()| random.byte()),
            6 => {
                self.size = size_with(&set.shape, random.between(self.cells() / 2, 2 * self.cells()), random)
            }
            7 => self.size = set.shape.clamp_size(rows + random.below(3) - 1, cols + random.below(3) - 1),
            8 | 9 if edit < self.edits.len() => _ = self.edits.remove(edit),
            10 | 11 if edit < self.edits.len() => self.edits[edit] = Edit::random(self.size, random),
            _ if self.edits.len() < MOST_EDITS => self.edits.push(Edit::random(self.size, random)),
            _ => self.edits[edit] = Edit::random(self.size, random),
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
            grid = grid.select(&rows, &stretched(size.1, self.size.1, &mut random));
        }
        self.edits.iter().for_each(|edit| edit.apply(set, &mut grid, self.seed.into()));
        shape.repair(grid, |len| random.below(len))
    }
}

/// Small grids favour the random styles. Large ones favour the regular styles, which have no weight of their
/// own: only those have routes long enough to overflow a count.
fn random_style(set: &SolverSet, (rows, cols): (usize, usize), random: &mut Random) -> u8 {
    let is_large = 16 * rows * cols > set.shape.max_cells().max(16_000);
    let weight = |style: Style| if is_large && style.weight == 0 { 5 } else { style.weight.clamp(1, 8) };
    random.weighted(&(0..).zip(set.quick_styles().iter().copied().map(weight)).collect::<Vec<_>>())
}

fn random_painted(random: &mut Random) -> [u8; 2] {
    let is_stretched = random.percent(45);
    [(); 2].map(|()| if is_stretched && random.percent(80) { any_magnitude(3, 40, random) as u8 } else { 0 })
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
        match random.percent(70) && recipe.cells() <= affordable_cells(256, random) {
            true => recipe.encode(set),
            false => Recipe::random(set, affordable_cells(80.min(set.shape.max_cells() / 4), random), random)
                .encode(set),
        }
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
        match recipe.grid(set) {
            Some(grid) if grid.rows <= MOST_EMBEDDED_ROWS || (top + 1).is_multiple_of(TALL_ONE_IN) => {
                set.with_relatives(&grid, Margins { top, left, right })
            }
            grid => set.history_of(&grid),
        }
    }

    /// Every style at the extreme sizes, so that no campaign is too short to reach them.
    fn seeds(&self, set: &SolverSet, _: &[Grid], random: &mut Random) -> Vec<Vec<u8>> {
        let rows = *set.shape.rows.end();
        let cols = *set.shape.cols.end();
        let mut seeds = Vec::new();
        for (index, style) in (0..).zip(set.quick_styles()) {
            // A regular grid has only one form for each size, so it also comes in some sizes near the limit.
            let near_limit =
                [(); 2].map(|()| (rows - random.below(rows / 16 + 1), cols - random.below(cols / 16 + 1)));
            let near_limit = near_limit.into_iter().filter(|_| style.weight == 0);
            for (rows, cols) in [(9, 9), (5, cols), (rows, 5), (rows, cols)].into_iter().chain(near_limit) {
                let style = index;
                let size = set.shape.clamp_size(rows, cols);
                seeds.push(Recipe {
                    style,
                    size,
                    painted: [0; 2],
                    edits: vec![],
                    ..Recipe::random(set, 1, random)
                });
            }
        }
        seeds.iter().map(|recipe| recipe.encode(set)).collect()
    }

    fn mutate(&self, set: &SolverSet, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let mut recipe = Recipe::decode(set, bytes);
        recipe.mutate(set, random);
        Some(Self::affordable(set, recipe, random))
    }

    fn cross(&self, set: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let [mut recipe, other] = [one, other].map(|bytes| Recipe::decode(set, bytes));
        match other.edits.is_empty() || random.percent(40) {
            true => recipe.size = other.size,
            false => recipe.edits.extend(other.edits.iter().take(MOST_EDITS - recipe.edits.len())),
        }
        Some(Self::affordable(set, recipe, random))
    }
}
