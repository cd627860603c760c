//! A regular input of any size. What makes a program slow on a small one of its kind can so be tried at full size.

use super::dice::is_cut_off_at;
use super::relief::relief;
use super::scale::Scale;
use super::styles::{adversaries, all_styles};
use super::wave::{Spot, Wave};
use crate::check::Puzzle;
use crate::input::complete::{Gap, ValueSource};
use crate::input::expr::VarId;
use crate::input::style::{Answerer, Canvas};
use crate::input::variable::{ROOT, Role};
use crate::input::{Grid, GridShape, Input, Random, Schema, Style};

// How often a blueprint has each of its options.
const HALVES_PERCENT: usize = 30;
const FORMS_PERCENT: usize = 20;
const ALIKE_PERCENT: usize = 30;
/// How often a mutant keeps each gene, and the options.
const INHERITED_PERCENT: usize = 75;

/// A length is the greatest of this many draws, so that most lists are full.
const LENGTH_DRAWS: usize = 4;

// How often a grid has only extreme cells, and is painted in a style.
const EXTREME_PERCENT: usize = 50;
const STYLED_PERCENT: usize = 40;

#[derive(Clone)]
pub(crate) struct Blueprint {
    /// By variable.
    genes: Vec<Gene>,
    options: Options,
}

#[derive(Clone, Copy)]
struct Options {
    /// Whether the second half of each list follows the genes' second waves.
    has_halves: bool,
    /// Whether trees, permutations and the like take one of their typical forms, whatever their waves.
    draws_forms: bool,
    case_size: CaseSize,
}

/// How large the test case is that an input repeats, where it may have several.
#[derive(Clone, Copy)]
enum CaseSize {
    Tiny,
    SquareRoot,
    Whole,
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
        let variable = &schema[var];
        let span = variable.alphabet.span();
        let follows_index =
            var > 0 && variable.indexes.is_some() && variable.indexes == schema[var - 1].indexes;
        let waves = if schema.is_lone(var) {
            [Wave::random_flat(span, random); 2]
        } else if variable.as_grid().is_some() && random.percent(EXTREME_PERCENT) {
            random.pick(&[[Wave::LOW, Wave::HIGH], [Wave::LOW, Wave::HIGH], [Wave::HIGH, Wave::LOW]])
        } else {
            [Wave::random(span, follows_index, random), Wave::random(span, follows_index, random)]
        };
        Self { random: random.fork(), waves }
    }

    fn nudged(&self, random: &mut Random) -> Self {
        Self { random: random.fork(), waves: self.waves.map(|wave| wave.nudged(random)) }
    }
}

impl Blueprint {
    pub(crate) fn random(schema: &Schema, random: &mut Random) -> Self {
        let options = Options {
            has_halves: random.percent(HALVES_PERCENT),
            draws_forms: random.percent(FORMS_PERCENT),
            case_size: random.pick(&[CaseSize::Tiny, CaseSize::SquareRoot, CaseSize::Whole, CaseSize::Whole]),
        };
        let genes = (0..schema.variables.len()).map(|var| Gene::random(schema, var, random)).collect();
        let mut blueprint = Self { genes, options };
        if random.percent(ALIKE_PERCENT) {
            blueprint.make_alike(schema);
        }
        blueprint
    }

    /// All values are the greatest, or all are 0, each with a name for that. Sums and counts of pairs overflow on these.
    pub(crate) fn constants(schema: &Schema, random: &mut Random) -> [(&'static str, Self); 2] {
        [("highest", Wave::HIGH), ("zeros", Wave::ZERO)].map(|(name, wave)| {
            let mut blueprint = Self::random(schema, random);
            for gene in &mut blueprint.genes {
                gene.waves = [wave; 2];
            }
            (name, blueprint)
        })
    }

    /// Those that anyone would try first.
    pub(crate) fn classics(schema: &Schema, random: &mut Random) -> Vec<Self> {
        let mut blueprints = Self::of_one_wave(schema, random);
        if schema.ids().filter(|&var| schema.is_element(var)).count() > 1 {
            blueprints.push(Self::alternating([Wave::LOW, Wave::HIGH], schema, random));
            blueprints.push(Self::alternating([Wave::HIGH, Wave::LOW], schema, random));
        }
        blueprints
    }

    /// Its arrays take these waves in turn, which makes each interval as wide as can be. Lone numbers are at the top.
    fn alternating(waves: [Wave; 2], schema: &Schema, random: &mut Random) -> Self {
        let mut blueprint = Self::random(schema, random);
        for var in schema.ids().filter(|&var| schema.is_lone(var)) {
            blueprint.genes[var].waves = [Wave::HIGH; 2];
        }
        for (var, &wave) in schema.ids().filter(|&var| schema.is_element(var)).zip(waves.iter().cycle()) {
            blueprint.genes[var].waves = [wave; 2];
        }
        blueprint
    }

    /// In each, all variables follow one classic wave. A lone number is then at the top unless the wave is flat.
    fn of_one_wave(schema: &Schema, random: &mut Random) -> Vec<Self> {
        let mut blueprints = Vec::new();
        for var in schema.ids() {
            let waves = Wave::classics(schema[var].alphabet.span(), random);
            blueprints.resize_with(waves.len(), || Self::random(schema, random));
            for (blueprint, wave) in blueprints.iter_mut().zip(waves) {
                let wave = if schema.is_lone(var) && !wave.is_flat() { Wave::HIGH } else { wave };
                blueprint.genes[var].waves = [wave; 2];
            }
        }
        blueprints
    }

    /// Gives the same waves to arrays with the same range of values, so that queries ask for what the data has.
    fn make_alike(&mut self, schema: &Schema) {
        for var in schema.ids().filter(|&var| schema.is_element(var)) {
            let span = schema[var].alphabet.span();
            let first =
                schema.ids().find(|&other| schema.is_element(other) && schema[other].alphabet.span() == span);
            self.genes[var].waves = self.genes[first.unwrap_or(var)].waves;
        }
    }

    /// The same with one gene nudged, or with a few drawn anew.
    pub(crate) fn mutated(&self, schema: &Schema, random: &mut Random) -> Self {
        let changed = random.between(schema.ids().start, schema.ids().end - 1);
        let mut mutant = self.clone();
        if random.percent(50) {
            mutant.genes[changed] = self.genes[changed].nudged(random);
            return mutant;
        }
        let stranger = Self::random(schema, random);
        for (var, gene) in stranger.genes.into_iter().enumerate() {
            if var == changed || !random.percent(INHERITED_PERCENT) {
                mutant.genes[var] = gene;
            }
        }
        if !random.percent(INHERITED_PERCENT) {
            mutant.options = stranger.options;
        }
        mutant
    }

    /// An input whose one test case has at most that scale, and is repeated for one part in so many of what
    /// the limits allow.
    pub(crate) fn build(self, puzzle: &Puzzle, scale: Scale, parts: usize) -> Option<Input> {
        const TINY: usize = 8;
        let schema = puzzle.narrowest_schema();
        let has_cases = *schema.counts(Role::Cases).end() > 1;
        let scale = match self.options.case_size {
            CaseSize::Tiny if has_cases => scale.divided((scale.elements() / TINY).max(1)),
            CaseSize::SquareRoot if has_cases => scale.divided(scale.elements().isqrt().max(1)),
            _ => scale,
        };
        let input = self.build_one_case(puzzle, scale)?;
        Some(schema.with_case_repeated(&input, parts).unwrap_or(input))
    }

    pub(crate) fn build_one_case(self, puzzle: &Puzzle, scale: Scale) -> Option<Input> {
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
            Some(Role::Cases) => span.clamp(1),
            Some(role @ (Role::Length | Role::Vertices)) => {
                (0..LENGTH_DRAWS).map(|_| self.scale.size(&gap, role, random)).max()?
            }
            Some(role) => self.scale.size(&gap, role, random),
            None => {
                let index = gap.index();
                let whole = gap.scope.interval(&schema.list(list).len).min as usize;
                // Each wave runs through one part of the list: a half, or all of it.
                let len = if self.blueprint.options.has_halves { whole.div_ceil(2) } else { whole }.max(1);
                let part = index / len;
                waves[part % waves.len()].value(Spot { index: index % len, len, span, previous }, random)
            }
        };
        self.previous = value;
        Some(value)
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, [layers, rows, cols]: [usize; 3]) -> Option<Grid> {
        let Gene { random, waves } = &mut self.blueprint.genes[var];
        let answerer = Answerer::NONE;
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
        self.blueprint.options.draws_forms
    }
}
