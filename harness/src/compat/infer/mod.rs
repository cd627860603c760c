//! Guesses a problem's format and shape from sample inputs.

mod cells;
mod header;
mod layout;
mod list;

use std::collections::HashSet;
use std::io::Read;

use self::header::Header;
use self::layout::{Cells, Layout, RawGrid, Side};
use crate::compat::format::{Batch, Field, Format, Records, Section};
use crate::compat::shape::Shape;
use crate::input::Grid;
use crate::input::read::ReadError;
use crate::input::{Alphabet, Span};

/// What no more grids than this have in common may well be chance.
const FEW_GRIDS: usize = 8;

/// What some samples suggest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sketch {
    /// Their layout.
    pub format: Format,
    /// The narrowest shape that has them all.
    pub seen: Shape,
    /// Whether the samples would also fit with rows and columns swapped.
    pub may_be_swapped: bool,
    /// Whether the rows look like a list of coordinates or edges, which fits only by chance.
    pub may_be_list: bool,
}

impl Sketch {
    /// A sample as people really save it, as clean lines of words.
    pub fn clean(source: impl Read) -> Result<String, ReadError> {
        Ok(Self::join(&Self::lines(source)?))
    }

    /// The lines of a sample that are not blank, with their numbers and with single spaces.
    pub fn lines(source: impl Read) -> Result<Vec<(usize, String)>, ReadError> {
        crate::input::read::numbered_lines(source)
    }

    /// Such lines as text, with one blank line wherever the sample had any between them.
    pub fn join(lines: &[(usize, String)]) -> String {
        let is_apart = lines.windows(2).map(|pair| pair[1].0 > pair[0].0 + 1).chain([false]);
        lines
            .iter()
            .zip(is_apart)
            .flat_map(|((_, line), is_apart)| [line.as_str(), if is_apart { "\n\n" } else { "\n" }])
            .collect()
    }

    /// The likeliest reading that fits nearly all of the samples, or `None` if they are no grids.
    pub fn infer(samples: &[&str]) -> Option<Self> {
        let mut samples = samples.to_vec();
        samples.sort_by_key(|text| text.len());
        let lines: Vec<_> = samples.iter().map(|text| words(text)).collect();
        let layout = &Layout::likeliest(&lines)?;
        let (texts, inputs): (Vec<&str>, Vec<_>) = samples
            .iter()
            .zip(&lines)
            .filter_map(|(&text, lines)| Some((text, layout.split(lines)?)))
            .unzip();
        let (gap, counts) = (has_gaps(&texts, &inputs), span(inputs.iter().map(|grids| grids.len() as i64)));
        let raw: Vec<RawGrid> = inputs.into_iter().flatten().collect();
        let alphabet = match layout.cells {
            Cells::Points { .. } => Alphabet::of_symbols([".".into(), "#".into()]),
            _ => cells::alphabet(raw.iter().flat_map(|grid| grid.symbols.iter().copied()))?,
        };
        let grid = |raw: &RawGrid| {
            let cells = raw.symbols.iter().map(|symbol| alphabet.value(symbol)).collect::<Option<_>>()?;
            Some(Grid { layers: raw.layers, rows: raw.rows, cols: raw.cols, cells })
        };
        let grids: Vec<_> = raw.iter().map(grid).collect::<Option<_>>()?;

        let lens = |len: fn(&Grid) -> usize| range(span(grids.iter().map(|grid| len(grid) as i64)));
        let mut seen = Shape::new(lens(|grid| grid.rows), lens(|grid| grid.cols), alphabet.clone());
        seen.grids = range(counts);
        seen.layers = lens(|grid| grid.layers);
        seen.square = layout.rows == layout.cols && matches!(layout.rows, Side::Stated(_));
        seen.wall = alphabet.cell("#");
        seen.quotas = cells::markers(&alphabet, &grids);
        if layout.layers == Side::Fixed(1) {
            seen.fixed = cells::fixed(&alphabet, &grids, !seen.quotas.is_empty());
        }
        if let Some(tail) = layout.tail {
            seen.lists.push(list::list(tail, &raw)?);
        }
        let sections = Header { layout, raw: &raw, grids: &grids, shape: &mut seen }.sections();
        let may_be_swapped = layout.rows != layout.cols
            && matches!(layout.cols, Side::Stated(_))
            && grids.iter().all(|grid| grid.rows == grid.cols);
        let format =
            Format { batch: layout.batch.clone(), sections, spaced: layout.cells == Cells::Words, gap };
        let may_be_list = layout.cells == Cells::Words && raw.iter().all(looks_like_list);
        Some(Self { format, seen, may_be_swapped, may_be_list })
    }

    /// Two shapes for a problem whose validator has the last word: one with no rule but the layout,
    /// and one that also has the markers, fixed cells and coordinates that were seen.
    pub fn open_shapes(&self) -> (Shape, Shape) {
        let (format, mut hint) = (&self.format, self.seen.clone());
        let is_square = format.states(Field::Side);
        for (lens, is_stated) in [
            (&mut hint.grids, format.batch != Batch::Single),
            (&mut hint.layers, format.states(Field::Layers)),
            (&mut hint.rows, format.states(Field::Rows) || is_square),
            (&mut hint.cols, format.states(Field::Cols) || is_square),
        ] {
            if is_stated {
                *lens = 1..=lens.end().saturating_mul(100);
            }
        }
        // A folder's random inputs are often tiny, and its largest test must still be read.
        for (sides, field) in [(&mut hint.rows, Field::Rows), (&mut hint.cols, Field::Cols)] {
            if is_square || format.states(field) {
                *sides = 1..=crate::input::Input::MOST_VALUES.isqrt().max(*sides.end());
            }
        }
        for list in &mut hint.lists {
            list.lens = usize::from(!format.states(Field::ListLen(0)))..=list.lens.end().saturating_mul(100);
        }
        let is_one_word = format.sections.contains(&Section::List(0, Records::Letters));
        let longest_side = *hint.rows.end().max(hint.cols.end());
        let mut wide = Shape {
            alphabet: cells::widened(&hint.alphabet, format.spaced),
            quotas: vec![],
            fixed: vec![],
            lists: hint.lists.iter().map(|list| list::widened(list, !is_one_word, longest_side)).collect(),
            ..hint.clone()
        };
        wide.params.iter_mut().for_each(|param| param.span = widened(param.span));
        wide.spots.iter_mut().for_each(|spot| spot.on.clear());
        (wide, hint)
    }
}

/// Whether the rows are different pairs or triples of numbers, whose first two a number of the header bounds.
fn looks_like_list(grid: &RawGrid) -> bool {
    if !(2..=3).contains(&grid.cols) || grid.rows <= 2 {
        return false;
    }
    let bound = grid.numbers.iter().copied().max().unwrap_or(0);
    let records: Vec<_> = grid.symbols.chunks(grid.cols).collect();
    let places = records.iter().flat_map(|record| record.iter().take(2)).map(|word| word.parse::<i64>().ok());
    let is_bounded = places.clone().all(|place| place.is_some_and(|place| (0..=bound).contains(&place)));
    let is_distinct = records.iter().collect::<HashSet<_>>().len() == records.len();
    is_bounded && is_distinct && places.max() > Some(Some(2))
}

/// Whether there is a blank line for each layer. One alone would be a stray.
fn has_gaps(texts: &[&str], inputs: &[Vec<RawGrid>]) -> bool {
    let layers = |grids: &Vec<RawGrid>| grids.iter().map(|grid| grid.layers).sum::<usize>();
    let blanks = |text: &&str| text.lines().filter(|line| line.trim().is_empty()).count();
    texts.iter().map(blanks).eq(inputs.iter().map(layers)) && inputs.iter().any(|grids| layers(grids) > 1)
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
