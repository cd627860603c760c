//! Guesses a problem's format and shape from sample inputs.

mod cells;
mod layout;

use std::collections::BTreeSet;
use std::io::Read;

use self::layout::{Cells, Layout, RawGrid, Side};
use crate::alphabet::{Alphabet, Span};
use crate::format::{Batch, Field, Format, Section};
use crate::grid::Grid;
use crate::read::ReadError;
use crate::shape::{Param, Place, Shape, Spot};

/// What some samples suggest.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// Their layout.
    pub format: Format,
    /// The narrowest shape that has them all.
    pub seen: Shape,
    /// Whether the samples would also fit with rows and columns swapped.
    pub may_be_swapped: bool,
}

impl Sketch {
    /// A sample as people really save it, as clean lines of words.
    pub fn clean(source: impl Read) -> Result<String, ReadError> {
        crate::read::clean(source)
    }

    /// The likeliest reading that fits nearly all of the samples, or `None` if they are no grids.
    pub fn infer(samples: &[&str]) -> Option<Self> {
        const TRIED_ON: usize = 60;
        let mut samples: Vec<(usize, Vec<Vec<&str>>)> =
            samples.iter().map(|text| (text.len(), words(text))).collect();
        samples.sort_by_key(|sample| sample.0);
        let small = &samples[..samples.len().min(TRIED_ON)];
        let fits = |layout: &Layout| small.iter().filter(|sample| layout.split(&sample.1).is_some()).count();
        // The right layout is among the candidates of any sample that has it; two guard against an odd one.
        let candidates = [small.get(small.len() / 2)?, small.get(small.len() / 4)?]
            .map(|sample| Layout::candidates(&sample.1))
            .concat();
        let layout = candidates
            .iter()
            .rev()
            .max_by_key(|layout| fits(layout))
            .filter(|layout| 10 * fits(layout) >= 9 * small.len())?;

        let inputs: Vec<_> = samples.iter().filter_map(|sample| layout.split(&sample.1)).collect();
        let counts = span(inputs.iter().map(|grids| grids.len() as i64));
        let raw: Vec<RawGrid> = inputs.into_iter().flatten().collect();
        let alphabet = match layout.cells {
            Cells::Points { .. } => Alphabet::of_symbols([".".into(), "#".into()]),
            _ => cells::alphabet(&raw)?,
        };
        let grid = |raw: &RawGrid| {
            let cells = raw.symbols.iter().map(|symbol| alphabet.cell(symbol)).collect::<Option<_>>()?;
            Some(Grid { rows: raw.rows, cols: raw.cols, cells, ..Grid::default() })
        };
        let grids: Vec<_> = raw.iter().map(grid).collect::<Option<_>>()?;

        let lens = |len: fn(&Grid) -> usize| range(span(grids.iter().map(|grid| len(grid) as i64)));
        let mut seen = Shape::new(lens(|grid| grid.rows), lens(|grid| grid.cols), alphabet.clone());
        seen.grids = range(counts);
        seen.square = layout.rows == layout.cols && matches!(layout.rows, Side::Stated(_));
        seen.wall = alphabet.cell("#");
        seen.quotas = cells::markers(&alphabet, &grids);
        seen.fixed = cells::fixed(&alphabet, &grids, !seen.quotas.is_empty());
        let sections = Header { layout, raw: &raw, grids: &grids, shape: &mut seen }.sections();
        let may_be_swapped = layout.rows != layout.cols
            && matches!(layout.cols, Side::Stated(_))
            && grids.iter().all(|grid| grid.rows == grid.cols);
        Some(Self {
            format: Format { batch: layout.batch.clone(), sections, spaced: layout.cells == Cells::Words },
            seen,
            may_be_swapped,
        })
    }

    /// Two shapes for a problem whose validator has the last word: one with no rule but the layout,
    /// and one that also has the markers and fixed cells that were seen.
    pub fn open_shapes(&self) -> (Shape, Shape) {
        let mut hint = self.seen.clone();
        let open = |seen: &std::ops::RangeInclusive<usize>| 1..=seen.end().saturating_mul(100);
        let states = |field| {
            self.format
                .sections
                .iter()
                .any(|section| matches!(section, Section::Fields(fields) if fields.contains(&field)))
        };
        if states(Field::Rows) || states(Field::Side) {
            hint.rows = open(&hint.rows);
        }
        if states(Field::Cols) || states(Field::Side) {
            hint.cols = open(&hint.cols);
        }
        if self.format.batch != Batch::Single {
            hint.grids = open(&hint.grids);
        }
        let mut wide = Shape {
            alphabet: cells::widened(&hint.alphabet, self.format.spaced),
            quotas: vec![],
            fixed: vec![],
            ..hint.clone()
        };
        wide.params.iter_mut().for_each(|param| param.span = widened(param.span));
        wide.spots.iter_mut().for_each(|spot| spot.on.clear());
        (wide, hint)
    }
}

fn words(text: &str) -> Vec<Vec<&str>> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .collect()
}

fn span(values: impl Iterator<Item = i64>) -> Span {
    values.fold(Span { min: i64::MAX, max: i64::MIN }, |span, value| Span {
        min: span.min.min(value),
        max: span.max.max(value),
    })
}

fn range(span: Span) -> std::ops::RangeInclusive<usize> {
    span.min as usize..=span.max as usize
}

/// Down to 0, and ten times as far out.
fn widened(span: Span) -> Span {
    Span { min: span.min.min(0).saturating_mul(10), max: span.max.max(1).saturating_mul(10) }
}

/// Gives each number of the header its meaning.
struct Header<'a> {
    layout: &'a Layout,
    raw: &'a [RawGrid<'a>],
    grids: &'a [Grid],
    shape: &'a mut Shape,
}

impl Header<'_> {
    fn sections(mut self) -> Vec<Section> {
        let (layout, mut start) = (self.layout, 0);
        let mut sections = Vec::new();
        for width in layout.above.iter().chain(&layout.below) {
            let mut fields = Vec::new();
            while fields.len() < *width {
                let index = start + fields.len();
                let spot = (fields.len() + 1 < *width).then(|| self.spot(index)).flatten();
                fields.extend(
                    spot.map_or_else(
                        || vec![self.size(index).unwrap_or_else(|| self.param(index))],
                        Vec::from,
                    ),
                );
            }
            start += width;
            sections.push(Section::Fields(fields));
        }
        let cells = match layout.cells {
            Cells::Points { col_first, base, .. } => Section::Points { col_first, base },
            _ => Section::Rows,
        };
        sections.insert(layout.above.len(), cells);
        sections
    }

    fn size(&self, index: usize) -> Option<Field> {
        match (self.layout.rows == Side::Stated(index), self.layout.cols == Side::Stated(index)) {
            (true, true) => Some(Field::Side),
            (true, false) => Some(Field::Rows),
            (false, true) => Some(Field::Cols),
            (false, false) => matches!(self.layout.cells, Cells::Points { count, .. } if count == index)
                .then_some(Field::PointCount),
        }
    }

    fn param(&mut self, index: usize) -> Field {
        let name = format!("k{}", self.shape.params.len() + 1);
        self.shape.params.push(Param { name, span: span(self.raw.iter().map(|grid| grid.numbers[index])) });
        Field::Param(self.shape.params.len() - 1)
    }

    /// Takes this number and the next for coordinates, if they always lie on the grid.
    fn spot(&mut self, index: usize) -> Option<[Field; 2]> {
        if self.size(index).or(self.size(index + 1)).is_some() {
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
                (!is_bordered || !Place::Border.holds(grid.size(), pos)).then(|| grid[pos])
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
