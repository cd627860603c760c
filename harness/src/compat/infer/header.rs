//! What the numbers around the cells of sample grids mean.

use std::collections::BTreeSet;

use super::layout::{Cells, Layout, RawGrid, Side};
use super::span;
use crate::compat::format::{Field, Section};
use crate::compat::shape::{Param, Place, Shape, Spot};
use crate::input::Alphabet;
use crate::input::Grid;

pub(super) struct Header<'a> {
    pub(super) layout: &'a Layout,
    pub(super) raw: &'a [RawGrid<'a>],
    pub(super) grids: &'a [Grid],
    pub(super) shape: &'a mut Shape,
}

impl Header<'_> {
    /// The lines of a grid. Adds the parameters and positions on them to the shape.
    pub(super) fn sections(mut self) -> Vec<Section> {
        let (layout, mut start) = (self.layout, 0);
        let mut sections = Vec::new();
        for width in layout.above.iter().chain(&layout.below) {
            let mut fields = Vec::new();
            while fields.len() < *width {
                let index = start + fields.len();
                let spot = (fields.len() + 1 < *width).then(|| self.spot(index)).flatten();
                fields.extend(spot.map_or_else(
                    || vec![self.layout.size_at(index).unwrap_or_else(|| self.param(index))],
                    Vec::from,
                ));
            }
            start += width;
            sections.push(Section::Fields(fields));
        }
        let cells = match layout.cells {
            Cells::Points { col_first, base, .. } => Section::Points { col_first, base },
            _ => Section::Rows,
        };
        sections.insert(layout.above.len(), cells);
        sections.extend(layout.tail.map(|tail| Section::List(0, tail.records)));
        sections
    }

    fn param(&mut self, index: usize) -> Field {
        let name = format!("k{}", self.shape.params.len() + 1);
        self.shape.params.push(Param { name, span: span(self.raw.iter().map(|grid| grid.numbers[index])) });
        Field::Param(self.shape.params.len() - 1)
    }

    /// Takes this number and the next for coordinates, if they always lie on the grid.
    fn spot(&mut self, index: usize) -> Option<[Field; 2]> {
        if self.layout.layers != Side::Fixed(1)
            || self.layout.size_at(index).or(self.layout.size_at(index + 1)).is_some()
        {
            return None;
        }
        let is_bordered = self.shape.fixed.iter().any(|fixed| fixed.0 == Place::Border);
        let under = |(col_first, base): (bool, usize)| {
            let cell = |(raw, grid): (&RawGrid, &Grid)| {
                let line = |at: usize, len| {
                    usize::try_from(raw.numbers[at]).ok()?.checked_sub(base).filter(|&line| line < len)
                };
                let pos = (
                    line(index + usize::from(col_first), grid.rows)?,
                    line(index + usize::from(!col_first), grid.cols)?,
                );
                (!is_bordered || !Place::Border.holds(grid.size(), pos))
                    .then(|| grid[pos] as crate::compat::Cell)
            };
            Some((
                col_first,
                base,
                self.raw.iter().zip(self.grids).map(cell).collect::<Option<BTreeSet<_>>>()?,
            ))
        };
        let readings = [(false, 1), (false, 0), (true, 1), (true, 0)].into_iter().filter_map(under);
        let (col_first, base, cells) = readings.min_by_key(|reading| reading.2.len().min(2))?;
        let on = if cells.len() == 1 && matches!(self.shape.alphabet, Alphabet::Tiles(_)) {
            cells.into_iter().collect()
        } else {
            vec![]
        };
        let number = self.shape.spots.len();
        self.shape.spots.push(Spot { name: format!("p{}", number + 1), on, base });
        let mut fields = [Field::SpotRow(number), Field::SpotCol(number)];
        fields.rotate_left(usize::from(col_first));
        Some(fields)
    }
}
