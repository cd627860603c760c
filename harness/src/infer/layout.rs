//! Which lines of sample inputs are headers and which are cells: every plausible layout is tried.

use crate::format::Batch;

/// The most lines of numbers above a grid, and below it.
const MOST_LINES: usize = 4;
/// The most numbers on one such line.
const MOST_NUMBERS: usize = 6;
/// A side that no header states must be this long, or any list of numbers would pass for a grid.
const LEAST_FIXED_SIDE: usize = 3;

/// A sample's lines that are not blank, as words.
pub(super) type Lines<'a> = [Vec<&'a str>];

/// Where a grid's number of rows, or of columns, comes from.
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

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) batch: Batch,
    /// How many numbers each line above the cells has.
    pub(super) above: Vec<usize>,
    pub(super) below: Vec<usize>,
    pub(super) rows: Side,
    pub(super) cols: Side,
    pub(super) cells: Cells,
}

/// A grid whose numbers and symbols have no meaning yet.
pub(super) struct RawGrid<'a> {
    /// Those above the cells, then those below.
    pub(super) numbers: Vec<i64>,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) symbols: Vec<&'a str>,
}

fn numbers(line: &[&str]) -> Option<Vec<i64>> {
    line.iter().map(|word| word.parse().ok()).collect()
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
        let (rows, cols) = (len(self.rows)?, len(self.cols)?);
        let cells = rows.checked_mul(cols).filter(|&cells| cells <= MOST_CELLS)?;
        let symbols = match self.cells {
            Cells::Words => {
                Some(take(lines, rows)?).filter(|rows| rows.iter().all(|row| row.len() == cols))?.concat()
            }
            Cells::Characters => {
                let rows = Some(take(lines, rows)?)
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
        Some(RawGrid { numbers: header, rows, cols, symbols })
    }

    /// The layouts that this sample has, the likeliest first.
    pub(super) fn candidates(lines: &Lines) -> Vec<Self> {
        let last = lines
            .last()
            .filter(|line| numbers(line).is_some_and(|numbers| numbers.iter().all(|&number| number <= 0)));
        let batches =
            [Batch::Single, Batch::Counted].into_iter().chain(last.map(|line| Batch::Until(line.join(" "))));
        let mut found = Vec::new();
        for batch in batches {
            let body = lines.get(usize::from(batch == Batch::Counted)..).unwrap_or_default();
            for above in prefixes(body) {
                for (rows, cols, cells) in bodies(above.iter().sum(), &body[above.len()..]) {
                    let (layout, mut rest) = (
                        Self { batch: batch.clone(), above: above.clone(), below: vec![], rows, cols, cells },
                        body,
                    );
                    if layout.header_and_cells(&mut rest).is_some() {
                        found.extend(
                            prefixes(rest)
                                .map(|below| Self { below, ..layout.clone() })
                                .filter(|layout| layout.split(lines).is_some()),
                        );
                    }
                }
            }
        }
        found.sort_by_key(Self::oddness);
        found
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
        (fixed, is_apart, numbers + usize::from(self.rows == self.cols) - usize::from(is_list), is_list)
    }
}

/// The ways in which a header of `count` numbers may describe the lines that follow it.
fn bodies(count: usize, rest: &Lines) -> Vec<(Side, Side, Cells)> {
    let pairs = || (0..count).flat_map(|rows| (0..count).map(move |cols| (rows, cols)));
    let mut found = Vec::new();
    let widths =
        rest.first().map(|row| [(Cells::Words, row.len()), (Cells::Characters, row[0].chars().count())]);
    for (cells, width) in widths.into_iter().flatten() {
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
