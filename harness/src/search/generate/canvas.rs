//! From a style's painting to a valid grid.

use crate::check::is_cut_off;
use crate::input::style::{Canvas, Style};
use crate::input::{Grid, Quota};

impl Canvas<'_> {
    /// `None` if no grid of the canvas's size is valid.
    pub fn paint(mut self, style: Style) -> Option<Grid> {
        const TRIES: usize = 4;
        let has_room = self.shape.allows_size(self.rows / self.layers, self.cols)
            && self.rows * self.cols >= self.shape.needed_tiles();
        if !has_room {
            return None;
        }
        for _ in 0..TRIES {
            if is_cut_off() {
                break;
            }
            let painted = (style.paint)(&mut self);
            let finished = self.finish(painted);
            // A style that was cut off has left its work undone.
            if finished.is_some() && !is_cut_off() {
                return finished;
            }
        }
        None
    }

    /// Paints in one of the styles, chosen by weight.
    pub(super) fn any_layout(&mut self) -> Grid {
        let styles: Vec<_> = self.styles.iter().map(|style| (style.paint, style.weight)).collect();
        let paint = self.random.weighted(&styles);
        paint(self)
    }

    /// Makes a painted grid valid, with random choices for all that the style left open.
    pub(super) fn finish(&mut self, grid: Grid) -> Option<Grid> {
        let mut grid = grid.folded(self.layers);
        let shape = self.shape;
        for &quota in &shape.quotas {
            if quota.min > 0 || quota.max != usize::MAX {
                self.sprinkle(&mut grid, quota);
            }
        }
        shape.repair(grid, |len| self.random.below(len))
    }

    /// Adds some of a tile that the grid has none or too few of.
    fn sprinkle(&mut self, grid: &mut Grid, quota: Quota) {
        /// It may take up about one in so many cells.
        const SPARSITIES: [usize; 4] = [2, 4, 8, 16];
        let present = grid.count(quota.cell);
        if present >= quota.min.max(1) {
            return;
        }
        let cells = grid.cells.len();
        let share = 1 + cells / self.random.pick(&SPARSITIES);
        let most = share.max(quota.min).min(quota.max);
        let wanted = self.random.between(quota.min.min(most), most);
        for _ in present..wanted {
            let pos = grid.pos_of(self.random.below(cells));
            if self.shape.quota(grid[pos]).max > 1 {
                grid[pos] = quota.cell;
            }
        }
    }
}
