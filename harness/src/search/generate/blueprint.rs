//! A regular input of any size. What makes a program slow on a small one of its kind can so be tried at full size.

use super::generator::is_cut_off_at;
use super::layouts::{SOLID, carve_maze, carve_snake, carve_stairs};
use super::scale::Scale;
use super::styles::adversaries;
use super::wave::{Spot, Wave};
use crate::check::Puzzle;
use crate::input::complete::{Gap, Source};
use crate::input::expr::VarId;
use crate::input::style::{Answerer, Canvas};
use crate::input::variable::ROOT;
use crate::input::{Grid, GridShape, Input, Random, Schema, Style};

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
        let waves = match schema[var].as_grid().is_some() && random.percent(50) {
            true => random.pick(&[[false, true], [false, true], [true, false]]).map(Wave::extreme),
            false => [(); 2].map(|()| Wave::random(follows_index, random)),
        };
        Self { random: random.fork(), waves }
    }
}

impl Blueprint {
    pub(crate) fn random(schema: &Schema, random: &mut Random) -> Self {
        let genes =
            schema.variables.iter().enumerate().map(|(var, _)| Gene::random(schema, var, random)).collect();
        Self { genes, has_halves: random.percent(30), draws_forms: random.percent(20) }
    }

    /// The same, with a few genes drawn anew.
    pub(crate) fn mutated(&self, schema: &Schema, random: &mut Random) -> Self {
        let mut mutant = Self::random(schema, random);
        let renewed = random.below(self.genes.len());
        for (var, gene) in mutant.genes.iter_mut().enumerate().filter(|&(var, _)| var != renewed) {
            if random.percent(75) {
                gene.clone_from(&self.genes[var]);
            }
        }
        if random.percent(75) { Self { genes: mutant.genes, ..*self } } else { mutant }
    }

    pub(crate) fn build(self, puzzle: &Puzzle, scale: Scale) -> Option<Input> {
        let (schema, repairs) = (puzzle.narrowest_schema(), self.genes[ROOT].random.clone());
        let styles = adversaries(puzzle.expertise.all_styles());
        schema
            .complete(schema.blank(), &mut Building { blueprint: self, scale, styles, repairs, previous: 0 })
    }
}

struct Building {
    blueprint: Blueprint,
    scale: Scale,
    styles: Vec<Style>,
    repairs: Random,
    previous: i64,
}

impl Source for Building {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        if is_cut_off_at(&gap) {
            return None;
        }
        let (schema, Gene { random, waves }) = (gap.scope.schema, &mut self.blueprint.genes[gap.var]);
        let (span, previous, list) = (gap.span, self.previous, schema[gap.var].parent);
        self.previous = match schema[gap.var].role {
            Some(role) => self.scale.size(&gap, role, random),
            // A lone number is taken from the middle of its wave.
            None if list == ROOT => waves[0].value(Spot { index: 1, len: 3, span, previous }, random),
            None => {
                let index = gap.index();
                let whole = gap.scope.interval(&schema.list(list).len).min as usize;
                let len = if self.blueprint.has_halves { whole.div_ceil(2) } else { whole }.max(1);
                waves[index / len % 2].value(Spot { index: index % len, len, span, previous }, random)
            }
        };
        Some(self.previous)
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, [layers, rows, cols]: [usize; 3]) -> Option<Grid> {
        let (Gene { random, waves }, rows) = (&mut self.blueprint.genes[var], layers * rows);
        let style = random.percent(40).then(|| random.pick(&self.styles));
        let answerer = Answerer { answer: &|_| None, is_cheap: false };
        let mut canvas = Canvas { shape, styles: &self.styles, answerer, layers, rows, cols, random };
        match style {
            Some(style) => canvas.paint(style),
            None => {
                let grid = relief(&mut canvas, *waves);
                canvas.finish(grid)
            }
        }
    }

    fn random(&mut self) -> Option<&mut Random> {
        Some(&mut self.repairs)
    }

    fn draws_forms(&self) -> bool {
        self.blueprint.draws_forms
    }
}

/// A winding channel between walls, each with its wave along the diagonal. It may have a rim with one outlet.
fn relief(canvas: &mut Canvas, [channel, walls]: [Wave; 2]) -> Grid {
    let Canvas { shape, rows, cols, ref mut random, .. } = *canvas;
    let rim = usize::from(random.percent(40) && rows.min(cols) > 2);
    let (height, width) = (rows - 2 * rim, cols - 2 * rim);
    let plan = match random.below(4) {
        0 => carve_snake(height, width),
        1 => carve_snake(width, height).transposed(),
        2 => carve_stairs(height, width),
        _ => carve_maze(height, width, random).0,
    };
    Grid::from_fn(rows, cols, |(row, col)| {
        let is_inside = (rim..rim + height).contains(&row) && (rim..rim + width).contains(&col);
        let is_wall = if is_inside { plan[(row - rim, col - rim)] == SOLID } else { row > 0 || col > 1 };
        let spot = Spot { index: row + col, len: rows + cols - 1, span: shape.alphabet.span(), previous: 0 };
        shape.alphabet.span().clamp(if is_wall { walls } else { channel }.value(spot, random))
    })
}
