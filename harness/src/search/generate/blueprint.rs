//! A regular input of any size. What makes a program slow on a small one of its kind can so be tried at full size.

use super::dice::is_cut_off_at;
use super::layouts::{SOLID, carve_maze, carve_snake, carve_stairs};
use super::scale::Scale;
use super::styles::{adversaries, all_styles};
use super::wave::{Spot, Wave};
use crate::check::Puzzle;
use crate::input::complete::{Gap, ValueSource};
use crate::input::expr::VarId;
use crate::input::style::{Answerer, Canvas};
use crate::input::variable::ROOT;
use crate::input::{Grid, GridShape, Input, Random, Schema, Style};

// How often a blueprint has each of its options.
const HALVES_PERCENT: usize = 30;
const FORMS_PERCENT: usize = 20;
/// How often a mutant keeps each gene, and the options.
const INHERITED_PERCENT: usize = 75;

// How often a grid has only extreme cells, is painted in a style, and has a rim.
const EXTREME_PERCENT: usize = 50;
const STYLED_PERCENT: usize = 40;
const RIM_PERCENT: usize = 40;

#[derive(Clone)]
pub(crate) struct Blueprint {
    /// By variable.
    genes: Vec<Gene>,
    /// Whether the second half of each list follows the genes' second waves.
    has_halves: bool,
    /// Whether trees, permutations and the like take one of their typical forms, whatever their waves.
    draws_forms: bool,
}

#[derive(Clone)]
struct Gene {
    /// For a size, a grid's layout, and noise.
    random: Random,
    /// For the halves of a list, or for a grid's channel and its walls.
    waves: [Wave; 2],
}

impl Gene {
    fn random(schema: &Schema, var: VarId, random: &mut Random) -> Self {
        let follows_index =
            var > 0 && schema[var].indexes.is_some() && schema[var].indexes == schema[var - 1].indexes;
        let waves = if schema[var].as_grid().is_some() && random.percent(EXTREME_PERCENT) {
            random.pick(&[[Wave::LOW, Wave::HIGH], [Wave::LOW, Wave::HIGH], [Wave::HIGH, Wave::LOW]])
        } else {
            [Wave::random(follows_index, random), Wave::random(follows_index, random)]
        };
        Self { random: random.fork(), waves }
    }
}

impl Blueprint {
    pub(crate) fn random(schema: &Schema, random: &mut Random) -> Self {
        let genes = (0..schema.variables.len()).map(|var| Gene::random(schema, var, random)).collect();
        Self { genes, has_halves: random.percent(HALVES_PERCENT), draws_forms: random.percent(FORMS_PERCENT) }
    }

    /// The same, with a few genes drawn anew.
    pub(crate) fn mutated(&self, schema: &Schema, random: &mut Random) -> Self {
        let mut mutant = Self::random(schema, random);
        let renewed = random.below(self.genes.len());
        for (var, gene) in mutant.genes.iter_mut().enumerate() {
            if var != renewed && random.percent(INHERITED_PERCENT) {
                gene.clone_from(&self.genes[var]);
            }
        }
        if random.percent(INHERITED_PERCENT) {
            mutant.has_halves = self.has_halves;
            mutant.draws_forms = self.draws_forms;
        }
        mutant
    }

    pub(crate) fn build(self, puzzle: &Puzzle, scale: Scale) -> Option<Input> {
        let schema = puzzle.narrowest_schema();
        let repairs = self.genes[ROOT].random.clone();
        let styles = adversaries(all_styles(puzzle.expertise.styles));
        let mut building = Building { blueprint: self, scale, styles, repairs, previous: 0 };
        schema.complete(schema.blank(), &mut building)
    }
}

struct Building {
    blueprint: Blueprint,
    scale: Scale,
    styles: Vec<Style>,
    repairs: Random,
    previous: i64,
}

impl ValueSource for Building {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        if is_cut_off_at(&gap) {
            return None;
        }
        let schema = gap.scope.schema;
        let Gene { random, waves } = &mut self.blueprint.genes[gap.var];
        let span = gap.span;
        let previous = self.previous;
        let list = schema[gap.var].parent;
        let value = match schema[gap.var].role {
            Some(role) => self.scale.size(&gap, role, random),
            // A lone number is taken from the middle of its wave.
            None if list == ROOT => waves[0].value(Spot { index: 1, len: 3, span, previous }, random),
            None => {
                let index = gap.index();
                let whole = gap.scope.interval(&schema.list(list).len).min as usize;
                // Each wave runs through one part of the list: a half, or all of it.
                let len = if self.blueprint.has_halves { whole.div_ceil(2) } else { whole }.max(1);
                let part = index / len;
                waves[part % waves.len()].value(Spot { index: index % len, len, span, previous }, random)
            }
        };
        self.previous = value;
        Some(value)
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, [layers, rows, cols]: [usize; 3]) -> Option<Grid> {
        let Gene { random, waves } = &mut self.blueprint.genes[var];
        let answerer = Answerer { answer: &|_| None, is_cheap: false };
        let mut canvas =
            Canvas { shape, styles: &self.styles, answerer, layers, rows: layers * rows, cols, random };
        if canvas.random.percent(STYLED_PERCENT) {
            let style = canvas.random.pick(&self.styles);
            return canvas.paint(style);
        }
        let grid = relief(&mut canvas, *waves);
        canvas.finish(grid)
    }

    fn random(&mut self) -> Option<&mut Random> {
        Some(&mut self.repairs)
    }

    fn draws_forms(&self) -> bool {
        self.blueprint.draws_forms
    }
}

#[derive(Clone, Copy)]
enum Winding {
    AlongRows,
    AlongCols,
    Stairs,
    Maze,
}

/// A winding channel between walls, each with its wave along the diagonal. It may have a rim with one outlet.
fn relief(canvas: &mut Canvas, [channel, walls]: [Wave; 2]) -> Grid {
    let Canvas { shape, rows, cols, ref mut random, .. } = *canvas;
    let rim = if random.percent(RIM_PERCENT) && rows.min(cols) > 2 { 1 } else { 0 };
    let height = rows - 2 * rim;
    let width = cols - 2 * rim;
    let plan = match random.pick(&[Winding::AlongRows, Winding::AlongCols, Winding::Stairs, Winding::Maze]) {
        Winding::AlongRows => carve_snake(height, width),
        Winding::AlongCols => carve_snake(width, height).transposed(),
        Winding::Stairs => carve_stairs(height, width),
        Winding::Maze => {
            let (maze, _) = carve_maze(height, width, random);
            maze
        }
    };
    let span = shape.alphabet.span();
    Grid::from_fn(rows, cols, |(row, col)| {
        let is_inside = (rim..rim + height).contains(&row) && (rim..rim + width).contains(&col);
        // The outlet is the corner and the cell above the channel's start.
        let is_outlet = row == 0 && col <= 1;
        let is_wall = if is_inside { plan[(row - rim, col - rim)] == SOLID } else { !is_outlet };
        let wave = if is_wall { walls } else { channel };
        span.clamp(wave.value(Spot { index: row + col, len: rows + cols - 1, span, previous: 0 }, random))
    })
}
