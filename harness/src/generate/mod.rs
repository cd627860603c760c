//! The one generator: random inputs in named styles, valid by construction.

mod climb;
mod layouts;
mod mutate;
mod palette;

pub(crate) use self::layouts::carve_maze;
pub(crate) use self::mutate::mutate;
pub(crate) use self::palette::Palette;
use crate::cutoff::is_cut_off;
use crate::grid::{Grid, Input};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::shape::Shape;

/// What a style paints with.
pub(crate) struct Canvas<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) shape: &'a Shape,
    layers: usize,
    /// The most cells and list entries that the grid may have.
    room: usize,
    /// Whether its lists may be as long as the shape allows, and not only as long as suits its size.
    has_long_lists: bool,
    /// In all layers, which are painted as one tall grid.
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) random: &'a mut Random,
}

/// A way to fill a grid.
#[derive(Clone, Copy)]
pub struct Style {
    /// The name for `--style`.
    pub name: &'static str,
    /// What its grids are like.
    pub about: &'static str,
    /// Its share of the default style.
    pub(crate) weight: usize,
    /// May ignore fixed cells, quotas, parameters, positions and lists: those are seen to afterwards.
    pub(crate) paint: fn(&mut Canvas) -> Grid,
}

impl Style {
    /// Whether it paints a grid without solving any. A climb solves hundreds.
    pub(crate) fn is_quick(&self) -> bool {
        !["mixed", "climb"].contains(&self.name)
    }
}

const GENERAL_STYLES: [Style; 10] = [
    Style { name: "mixed", about: "any of the others (the default)", weight: 0, paint: mixed },
    Style { name: "swarm", about: "random tile weights, some tiles off", weight: 8, paint: layouts::swarm },
    Style { name: "uniform", about: "every tile equally likely", weight: 1, paint: layouts::uniform },
    Style { name: "maze", about: "a maze with a few gaps in its walls", weight: 2, paint: layouts::maze },
    Style {
        name: "corridors",
        about: "one corridor that winds through all",
        weight: 1,
        paint: layouts::corridors,
    },
    Style { name: "tiled", about: "a small motif, repeated", weight: 1, paint: layouts::tiled },
    Style {
        name: "planted",
        about: "a long route, planted among random tiles",
        weight: 6,
        paint: layouts::planted,
    },
    Style { name: "climb", about: "hill-climbed toward a large answer", weight: 0, paint: climb::long },
    Style { name: "open", about: "nothing in the way", weight: 0, paint: layouts::open },
    Style { name: "snake", about: "one plain corridor, as long as can be", weight: 0, paint: layouts::snake },
];

fn mixed(canvas: &mut Canvas) -> Grid {
    // A climb costs many runs of the oracle, which only a built-in one makes cheaply.
    if canvas.puzzle.builtin.is_some() && canvas.rows * canvas.cols <= 400 && canvas.random.percent(12) {
        return climb::short(canvas);
    }
    any_layout(canvas)
}

fn any_layout(canvas: &mut Canvas) -> Grid {
    let styles: Vec<_> = canvas.puzzle.styles().iter().map(|style| (style.paint, style.weight)).collect();
    canvas.random.weighted(&styles)(canvas)
}

/// All that the shape allows for the largest size, and otherwise a number that suits the size.
fn random_layers(shape: &Shape, size: (usize, usize), random: &mut Random) -> usize {
    let (least, most) = (*shape.layers.start(), *shape.layers.end());
    match least == most || size == (*shape.rows.end(), *shape.cols.end()) && random.percent(50) {
        true => most,
        false => random.between(least, most.min(least + size.0.max(size.1))),
    }
}

impl<'a> Canvas<'a> {
    /// For one of `count` grids of an input. `None` if no grid of that size is valid.
    fn new(
        puzzle: &'a Puzzle,
        shape: &'a Shape,
        (rows, cols): (usize, usize),
        count: usize,
        random: &'a mut Random,
    ) -> Option<Self> {
        if !shape.allows_size(rows, cols) {
            return None;
        }
        let (layers, room) = (random_layers(shape, (rows, cols), random), Shape::MOST_VALUES / count);
        let canvas =
            Self { puzzle, shape, layers, room, has_long_lists: false, rows: layers * rows, cols, random };
        (canvas.rows * cols >= shape.needed_tiles()).then_some(canvas)
    }

    fn paint(mut self, style: Style) -> Option<Grid> {
        const TRIES: usize = 4;
        (0..TRIES).take_while(|_| !is_cut_off()).find_map(|_| {
            let grid = (style.paint)(&mut self);
            self.finish(grid).filter(|_| !is_cut_off())
        })
    }

    /// Makes a painted grid valid, with random choices for all that the style left open.
    fn finish(&mut self, grid: Grid) -> Option<Grid> {
        let mut grid = grid.folded(self.layers);
        let Self { shape, random, .. } = self;
        let cells = grid.cells.len();
        for quota in shape.quotas.iter().filter(|quota| quota.max != usize::MAX || quota.min > 0) {
            let present = grid.count(quota.cell);
            if present < quota.min.max(1) {
                let most = quota.max.min(quota.min.max(1 + cells / random.pick(&[2, 4, 8, 16])));
                for _ in present..random.between(quota.min, most) {
                    let pos = grid.pos_of(random.below(cells));
                    if shape.quota(grid[pos]).max > 1 {
                        grid[pos] = quota.cell;
                    }
                }
            }
        }
        if grid.params.is_empty() && grid.spots.is_empty() {
            grid.params = shape.params.iter().map(|param| random.notable(param.span)).collect();
            grid.spots = shape.spots.iter().map(|_| grid.pos_of(random.below(cells))).collect();
        }
        let may_be_longest = self.has_long_lists && cells == shape.max_cells();
        for list in &shape.lists[grid.lists.len()..] {
            let most = random.pick(&[2, 6, 2 * cells]);
            let records =
                if may_be_longest && random.percent(50) { usize::MAX } else { random.between(0, most) };
            let room = self.room.saturating_sub(cells) / shape.lists.len() / list.items.len();
            grid.lists.push(list.draw(records.min(room), grid.size(), random));
        }
        shape.repair(grid, |len| random.below(len))
    }
}

impl Puzzle {
    /// The styles in which this puzzle is generated, the default first.
    pub fn styles(&self) -> Vec<Style> {
        let own = self.builtin.map_or(&[][..], |builtin| builtin.styles);
        let general = GENERAL_STYLES.iter().filter(|style| own.iter().all(|own| own.name != style.name));
        general.chain(own).copied().collect()
    }

    /// A random input whose grids all have that size, or `None` if the size has no valid grid.
    /// It may still break a promise; [`expected`](Self::expected) tells.
    pub fn generate(&self, style: Style, (rows, cols): (usize, usize), random: &mut Random) -> Option<Input> {
        let (shape, count) = (self.generated_shape(), self.random_count(rows * cols, random));
        let grids = (0..count).map(|_| {
            let canvas = Canvas::new(self, shape, (rows, cols), count, random)?;
            Canvas { has_long_lists: true, ..canvas }.paint(style)
        });
        Some(Input { grids: grids.collect::<Option<_>>()? })
    }

    /// A random input in the default style, whose grids have random sizes up to about `side` by `side`.
    pub fn generate_up_to(&self, side: usize, random: &mut Random) -> Option<Input> {
        self.generate_in(GENERAL_STYLES[0], side, random)
    }

    /// Like [`generate_up_to`](Self::generate_up_to), in any style.
    pub fn generate_in(&self, style: Style, side: usize, random: &mut Random) -> Option<Input> {
        let shape = self.likely_shape(random);
        let count = self.random_count(side * side, random);
        self.generate_grids(shape, style, side, count, random)
    }

    /// Like [`generate_up_to`](Self::generate_up_to), with that many grids.
    pub(crate) fn generate_many(&self, count: usize, side: usize, random: &mut Random) -> Option<Input> {
        self.generate_grids(self.generated_shape(), GENERAL_STYLES[0], side, count, random)
    }

    fn generate_grids(
        &self,
        shape: &Shape,
        style: Style,
        side: usize,
        count: usize,
        random: &mut Random,
    ) -> Option<Input> {
        let grids = (0..count).map(|_| {
            let mut len = |least: usize| least - 1 + random.between(1, side).max(random.between(1, side));
            let size = shape.clamp_size(len(*shape.rows.start()), len(*shape.cols.start()));
            Canvas::new(self, shape, size, count, random)?.paint(style)
        });
        Some(Input { grids: grids.collect::<Option<_>>()? })
    }

    /// The hint, where there is one, or else the shape.
    pub(crate) fn generated_shape(&self) -> &Shape {
        self.hint.as_ref().unwrap_or(&self.shape)
    }

    /// Mostly the hint, where there is one: its grids are the likelier to pass the guard.
    pub(crate) fn likely_shape(&self, random: &mut Random) -> &Shape {
        self.hint.as_ref().filter(|_| random.percent(75)).unwrap_or(&self.shape)
    }

    /// How many grids to put in an input. Large ones come at most in pairs, for the judge's time limit.
    fn random_count(&self, cells: usize, random: &mut Random) -> usize {
        let (least, most) = (*self.shape.grids.start(), *self.shape.grids.end());
        let fitting = (Shape::MOST_VALUES / (cells * self.shape.layers.end()).max(1)).clamp(least, most);
        match least == most {
            true => least,
            false => random.between(least, fitting.min(least + if cells > 2500 { 1 } else { 3 })),
        }
    }
}
