//! From a style's painting to a valid grid.

use crate::check::is_cut_off;
use crate::input::Grid;
use crate::input::style::{Canvas, Style};

impl Canvas<'_> {
    /// `None` if no grid of the canvas's size is valid.
    pub fn paint(mut self, style: Style) -> Option<Grid> {
        const TRIES: usize = 4;
        let has_room = self.shape.allows_size(self.rows / self.layers, self.cols)
            && self.rows * self.cols >= self.shape.needed_tiles();
        (0..TRIES).take_while(|_| has_room && !is_cut_off()).find_map(|_| {
            let grid = (style.paint)(&mut self);
            self.finish(grid).filter(|_| !is_cut_off())
        })
    }

    /// Paints in one of the styles, chosen by weight.
    pub(super) fn any_layout(&mut self) -> Grid {
        let styles: Vec<_> = self.styles.iter().map(|style| (style.paint, style.weight)).collect();
        self.random.weighted(&styles)(self)
    }

    /// Makes a painted grid valid, with random choices for all that the style left open.
    pub(super) fn finish(&mut self, grid: Grid) -> Option<Grid> {
        let mut grid = grid.folded(self.layers);
        let Self { shape, random, .. } = self;
        let cells = grid.cells.len();
        for quota in shape.quotas.iter().filter(|quota| quota.max != usize::MAX || quota.min > 0) {
            let present = grid.count(quota.cell);
            if present < quota.min.max(1) {
                let most = quota.max.min(quota.min.max(1 + cells / random.pick(&[2, 4, 8, 16])));
                for _ in present..random.between(quota.min.min(most), most) {
                    let pos = grid.pos_of(random.below(cells));
                    if shape.quota(grid[pos]).max > 1 {
                        grid[pos] = quota.cell;
                    }
                }
            }
        }
        shape.repair(grid, |len| random.below(len))
    }
}
