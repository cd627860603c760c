//! Which lines of sample inputs are headers and which are cells: every plausible layout is tried.

use crate::compat::format::{Batch, Field, Records};

/// The most lines of numbers above a grid, and below it.
const MOST_LINES: usize = 4;
/// The most numbers on one such line.
const MOST_NUMBERS: usize = 6;
/// A side that no header states must be this long, or any list of numbers would pass for a grid.
const LEAST_FIXED_SIDE: usize = 3;

/// The layers of two matrices that share their header.
const PAIR: Side = Side::Fixed(2);

/// A sample's lines that are not blank, as words.
pub(super) type Lines<'a> = [Vec<&'a str>];

/// Where a grid's number of layers, of rows or of columns comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    /// The header's number with this index.
    Stated(usize),
    Fixed(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cells {
    Words,
    Characters,
    /// As many lines of coordinates as the header's number with the index `count` says.
    Points {
        count: usize,
        col_first: bool,
        base: usize,
    },
}

/// A list after all else.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tail {
    pub(super) records: Records,
    /// The index of the number that counts the records.
    pub(super) len: Option<usize>,
    /// The words in a record.
    pub(super) width: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) batch: Batch,
    /// How many numbers each line above the cells has.
    pub(super) above: Vec<usize>,
    pub(super) below: Vec<usize>,
    pub(super) layers: Side,
    pub(super) rows: Side,
    pub(super) cols: Side,
    pub(super) cells: Cells,
    pub(super) tail: Option<Tail>,
}

/// A grid whose numbers and symbols have no meaning yet.
pub(super) struct RawGrid<'a> {
    /// Those above the cells, then those below.
    pub(super) numbers: Vec<i64>,
    pub(super) layers: usize,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) symbols: Vec<&'a str>,
    pub(super) entries: Vec<&'a str>,
}

/// A word such as `001` is a row of tiles, not a number.
fn numbers(line: &[&str]) -> Option<Vec<i64>> {
    line.iter().map(|word| word.parse().ok().filter(|_| word.len() == 1 || !word.starts_with('0'))).collect()
}

fn take<'l, 'a>(lines: &mut &'l Lines<'a>, count: usize) -> Option<&'l Lines<'a>> {
    lines.split_off(..count)
}

fn take_numbers(lines: &mut &Lines, widths: &[usize]) -> Option<Vec<i64>> {
    let each = take(lines, widths.len())?
        .iter()
        .zip(widths)
        .map(|(line, &width)| numbers(line).filter(|found| found.len() == width));
    Some(each.collect::<Option<Vec<_>>>()?.concat())
}

/// The widths of the first 0, 1, 2, ... lines, for as long as these are short lines of numbers.
fn prefixes(lines: &Lines) -> impl Iterator<Item = Vec<usize>> {
    let is_header = |line: &&Vec<&str>| line.len() <= MOST_NUMBERS && numbers(line).is_some();
    let widths: Vec<_> = lines.iter().take(MOST_LINES).take_while(is_header).map(Vec::len).collect();
    (0..=widths.len()).map(move |count| widths[..count].to_vec())
}

impl Tail {
    fn entries<'a>(self, lines: &mut &Lines<'a>, numbers: &[i64]) -> Option<Vec<&'a str>> {
        let len = self.len.map(|index| usize::try_from(numbers[index])).transpose().ok()?;
        let entries = match self.records {
            _ if len == Some(0) => vec![],
            Records::Lines => Some(take(lines, len?)?)
                .filter(|lines| lines.iter().all(|line| line.len() == self.width))?
                .concat(),
            Records::Words => take(lines, 1)?.concat(),
            Records::Letters => match take(lines, 1)?[0][..] {
                [word] => word.split_inclusive(|_| true).collect(),
                _ => return None,
            },
        };
        len.is_none_or(|len| entries.len() == len * self.width).then_some(entries)
    }

    /// The lists that may start on this line, after that many numbers.
    fn candidates(line: &[&str], numbers: usize) -> impl Iterator<Item = Self> {
        let forms = [(Records::Lines, line.len()), (Records::Words, 1), (Records::Letters, 1)];
        // A count tends to stand next to its list.
        let counted = (0..numbers)
            .rev()
            .flat_map(move |index| forms.map(|(records, width)| Self { records, len: Some(index), width }));
        counted
            .chain([Self { records: Records::Letters, len: None, width: 1 }])
            .filter(|tail| tail.width <= MOST_NUMBERS)
    }
}

impl Layout {
    /// The sample's grids, if it has this layout.
    pub(super) fn split<'a>(&self, mut lines: &Lines<'a>) -> Option<Vec<RawGrid<'a>>> {
        let count = match &self.batch {
            Batch::Single => Some(1),
            Batch::Counted => Some(usize::try_from(take_numbers(&mut lines, &[1])?[0]).ok()?),
            Batch::Until(last) => {
                lines.split_off_last().filter(|line| line.join(" ") == *last)?;
                None
            }
        };
        let mut grids = Vec::new();
        while !lines.is_empty() && count != Some(grids.len()) {
            let mut grid = self.header_and_cells(&mut lines)?;
            grid.numbers.extend(take_numbers(&mut lines, &self.below)?);
            if let Some(tail) = self.tail {
                grid.entries = tail.entries(&mut lines, &grid.numbers)?;
            }
            grids.push(grid);
        }
        (lines.is_empty() && !grids.is_empty() && count.is_none_or(|count| count == grids.len()))
            .then_some(grids)
    }

    fn header_and_cells<'a>(&self, lines: &mut &Lines<'a>) -> Option<RawGrid<'a>> {
        const MOST_CELLS: usize = 1 << 24;
        let header = take_numbers(lines, &self.above)?;
        let len = |side| match side {
            Side::Stated(index) => usize::try_from(header[index]).ok().filter(|&len| len > 0),
            Side::Fixed(len) => Some(len),
        };
        let (layers, rows, cols) = (len(self.layers)?, len(self.rows)?, len(self.cols)?);
        let height = layers.checked_mul(rows)?;
        let cells = height.checked_mul(cols).filter(|&cells| cells <= MOST_CELLS)?;
        let symbols = match self.cells {
            Cells::Words => {
                Some(take(lines, height)?).filter(|rows| rows.iter().all(|row| row.len() == cols))?.concat()
            }
            Cells::Characters => {
                let rows = Some(take(lines, height)?)
                    .filter(|rows| rows.iter().all(|row| row.len() == 1 && row[0].chars().count() == cols))?;
                rows.iter().flat_map(|row| row[0].split_inclusive(|_| true)).collect()
            }
            Cells::Points { count, col_first, base } => {
                let (points, mut symbols) = (take(lines, usize::try_from(header[count]).ok()?)?, vec![]);
                for point in points {
                    let &[first, second] = &numbers(point)?[..] else { return None };
                    let line = |number: i64, len| {
                        usize::try_from(number).ok()?.checked_sub(base).filter(|&line| line < len)
                    };
                    let (row, col) = if col_first { (second, first) } else { (first, second) };
                    let index = line(row, rows)? * cols + line(col, cols)?;
                    symbols.resize(cells, ".");
                    (std::mem::replace(&mut symbols[index], "#") == ".").then_some(())?;
                }
                symbols.resize(cells, ".");
                symbols
            }
        };
        Some(RawGrid { numbers: header, layers, rows, cols, symbols, entries: vec![] })
    }

    /// The layout that fits nearly all of the samples, which come shortest first.
    pub(super) fn likeliest(samples: &[Vec<Vec<&str>>]) -> Option<Self> {
        const TRIED_ON: usize = 60;
        let small = &samples[..samples.len().min(TRIED_ON)];
        let fits = |layout: &Self| small.iter().filter(|sample| layout.split(sample).is_some()).count();
        // The right layout is among the candidates of any sample that has it; two guard against an odd one.
        let mut candidates = [small.get(small.len() / 2)?, small.get(small.len() / 4)?]
            .map(|sample| Self::candidates(sample))
            .concat();
        candidates.sort_by_key(Self::oddness);
        candidates.into_iter().rev().max_by_key(fits).filter(|layout| 10 * fits(layout) >= 9 * small.len())
    }

    /// The layouts that this sample has.
    fn candidates(lines: &Lines) -> Vec<Self> {
        let last = lines
            .last()
            .filter(|line| numbers(line).is_some_and(|numbers| numbers.iter().all(|&number| number <= 0)));
        let batches =
            [Batch::Single, Batch::Counted].into_iter().chain(last.map(|line| Batch::Until(line.join(" "))));
        let mut found = Vec::new();
        for batch in batches {
            let body = lines.get(usize::from(batch == Batch::Counted)..).unwrap_or_default();
            for above in prefixes(body) {
                let count = above.iter().sum();
                for (rows, cols, cells) in bodies(count, &body[above.len()..]) {
                    for layers in layerings(count, rows, cols, cells) {
                        let (batch, above) = (batch.clone(), above.clone());
                        let start =
                            Self { batch, above, below: vec![], layers, rows, cols, cells, tail: None };
                        found.extend(start.endings(body).into_iter().filter(|layout| layout.explains(lines)));
                    }
                }
            }
        }
        found
    }

    /// Whether the sample has this layout, and shows it: any 0 could count an empty list of points.
    fn explains(&self, lines: &Lines) -> bool {
        let has_cells =
            |grid: &RawGrid| !matches!(self.cells, Cells::Points { count, .. } if grid.numbers[count] == 0);
        self.split(lines).is_some_and(|grids| grids.iter().any(has_cells))
    }

    /// This layout with all that may follow the cells of the first grid.
    fn endings(self, mut rest: &Lines) -> Vec<Self> {
        if self.header_and_cells(&mut rest).is_none() {
            return vec![];
        }
        let endings = prefixes(rest).flat_map(|below| {
            let numbers = self.above.iter().chain(&below).sum();
            let tails =
                rest.get(below.len()).into_iter().flat_map(move |line| Tail::candidates(line, numbers));
            let free = tails.filter(|tail| tail.len.is_none_or(|index| self.size_at(index).is_none()));
            [None].into_iter().chain(free.map(Some)).map(move |tail| (below.clone(), tail))
        });
        endings.map(|(below, tail)| Self { below, tail, ..self.clone() }).collect()
    }

    /// What the number with this index counts, if anything.
    pub(super) fn size_at(&self, index: usize) -> Option<Field> {
        match [self.layers, self.rows, self.cols].map(|side| side == Side::Stated(index)) {
            [true, ..] => Some(Field::Layers),
            [_, true, true] => Some(Field::Side),
            [_, true, false] => Some(Field::Rows),
            [_, false, true] => Some(Field::Cols),
            _ if self.tail.is_some_and(|tail| tail.len == Some(index)) => Some(Field::ListLen(0)),
            _ => matches!(self.cells, Cells::Points { count, .. } if count == index)
                .then_some(Field::PointCount),
        }
    }

    /// Of two layouts that fit equally well, the one that leaves fewer numbers unexplained is likelier.
    fn oddness(&self) -> impl Ord + use<> {
        let fixed = [self.rows, self.cols].iter().filter(|side| matches!(side, Side::Fixed(_))).count();
        // A lone 1 above one grid is more often a parameter than a count, so a count earns nothing.
        let numbers =
            self.above.iter().chain(&self.below).sum::<usize>() + usize::from(self.batch == Batch::Counted);
        let line_of = |side| match side {
            Side::Stated(index) => {
                (1..=self.above.len()).find(|&lines| index < self.above[..lines].iter().sum())
            }
            Side::Fixed(_) => None,
        };
        let is_apart = line_of(self.rows) != line_of(self.cols);
        let is_list = matches!(self.cells, Cells::Points { .. });
        // Layers and lists are rare, so they must explain more than the number that counts them.
        let rarity = usize::from(self.layers != Side::Fixed(1)) + 2 * usize::from(self.tail.is_some());
        let unexplained = numbers + usize::from(self.rows == self.cols) - usize::from(is_list) + rarity;
        let is_uncounted = self.layers == PAIR || self.tail.is_some_and(|tail| tail.len.is_none());
        // Lines alone do not tell rows from layers, but rows are stated next to columns.
        let distance = match (self.rows, self.cols) {
            (Side::Stated(rows), Side::Stated(cols)) => rows.abs_diff(cols).max(1),
            _ => 1,
        };
        (fixed, is_apart, unexplained, rarity, is_uncounted, is_list, distance)
    }
}

/// One layer, a stated number of them, or a pair.
fn layerings(count: usize, rows: Side, cols: Side, cells: Cells) -> impl Iterator<Item = Side> {
    let may_have_more = matches!((cols, cells), (Side::Stated(_), Cells::Words | Cells::Characters));
    let more = (0..count).map(Side::Stated).filter(move |side| ![rows, cols].contains(side)).chain([PAIR]);
    [Side::Fixed(1)].into_iter().chain(more.filter(move |_| may_have_more))
}

/// The ways in which a header of `count` numbers may describe the lines that follow it.
fn bodies(count: usize, rest: &Lines) -> Vec<(Side, Side, Cells)> {
    let pairs = || (0..count).flat_map(|rows| (0..count).map(move |cols| (rows, cols)));
    let mut found = Vec::new();
    let widths =
        rest.first().map(|row| [(Cells::Words, row.len()), (Cells::Characters, row[0].chars().count())]);
    // A line such as `S.#` is three tiles, not one.
    let is_run = |row: &Vec<&str>| matches!(row[..], [word] if word.len() > 1) && numbers(row).is_none();
    let is_plausible = |(cells, _): &(Cells, usize)| *cells != Cells::Words || !is_run(&rest[0]);
    for (cells, width) in widths.into_iter().flatten().filter(is_plausible) {
        found.extend(pairs().map(|(rows, cols)| (Side::Stated(rows), Side::Stated(cols), cells)));
        if width >= LEAST_FIXED_SIDE {
            found.extend((count == 1).then_some((Side::Stated(0), Side::Fixed(width), cells)));
            let is_row = |row: &&Vec<&str>| {
                if cells == Cells::Words {
                    row.len() == width
                } else {
                    row.len() == 1 && row[0].chars().count() == width
                }
            };
            let height = rest.iter().take_while(is_row).count();
            found.extend((count == 0 && height >= LEAST_FIXED_SIDE).then_some((
                Side::Fixed(height),
                Side::Fixed(width),
                cells,
            )));
        }
    }
    // Points need both sides: `N M` and M pairs is far more often a graph than a square grid.
    for (rows, cols) in pairs().filter(|(rows, cols)| rows != cols) {
        for count in (0..count).filter(|&count| count != rows && count != cols) {
            let points = [0, 1].map(|base| Cells::Points { count, col_first: cols < rows, base });
            found.extend(points.map(|cells| (Side::Stated(rows), Side::Stated(cols), cells)));
        }
    }
    found
}
