//! What the cells of sample grids have in common, and which numbers are positions on them.

use std::collections::BTreeSet;

use gridiff_harness::input::property::SYMMETRIC;

use super::domain::{Domain, may_be_tiles};
use super::evidence::{Evidence, FEW, last_of};
use super::layout::{GridView, Id, Length};
use super::regularity::{Regularity, Zone};
use super::symbols::{self, MANY_LETTERS};
use super::variable::LayoutVariable;

/// Looking for a marker takes a pass over the cells, so only this many tiles are tried.
const MOST_TILES: usize = 96;

/// A smaller grid is all border, and is symmetric by chance.
const LEAST_TELLING_SIDE: usize = 3;

/// A start and a goal. More numbers that come once are amounts.
const MOST_NUMBERED_MARKERS: usize = 2;

/// One grid of a sample. Its layers count as further rows.
struct SampleGrid<'e> {
    words: &'e [&'e str],
    rows: usize,
    cols: usize,
}

impl<'e> SampleGrid<'e> {
    fn all(evidence: &Evidence<'e>, grid: GridView) -> Vec<Self> {
        let column = evidence.column(grid.cells);
        let mut all = Vec::new();
        for run in &evidence.column(grid.repeat).visits {
            let words = &column.words[column.within(&run.lines)];
            let rows = run.lines.len();
            all.push(Self { words, rows, cols: words.len().checked_div(rows).unwrap_or(0) });
        }
        all
    }

    fn is_in(&self, zone: Zone, row: usize, col: usize) -> bool {
        match zone {
            Zone::FirstCorner => row == 0 && col == 0,
            Zone::LastCorner => row + 1 == self.rows && col + 1 == self.cols,
            Zone::Border => row == 0 || col == 0 || row + 1 == self.rows || col + 1 == self.cols,
            Zone::Diagonal => row == col,
        }
    }

    /// Each cell's row, column and tile.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, &'e str)> {
        self.words.iter().enumerate().map(|(index, &word)| (index / self.cols, index % self.cols, word))
    }

    fn tiles_in(&self, zone: Zone) -> impl Iterator<Item = &'e str> {
        self.cells().filter(move |&(row, col, _)| self.is_in(zone, row, col)).map(|(.., tile)| tile)
    }

    fn has_once(&self, tile: &str) -> bool {
        self.words.iter().filter(|&&word| word == tile).take(2).count() == 1
    }

    fn is_symmetric(&self) -> bool {
        self.cells().all(|(row, col, tile)| self.words.get(col * self.cols + row) == Some(&tile))
    }

    fn has_inside(&self) -> bool {
        self.rows >= LEAST_TELLING_SIDE && self.cols >= LEAST_TELLING_SIDE
    }
}

pub(super) fn regularities(evidence: &Evidence, grid: GridView) -> Vec<Regularity> {
    let id = grid.cells;
    let grids = SampleGrid::all(evidence, grid);
    let tiles = tiles(evidence, id);
    let markers = markers(&tiles[..tiles.len().min(MOST_TILES)], &grids);
    let mut found = Vec::new();
    if let Some(wall) = tiles.iter().find(|&tile| tile == "#") {
        found.push(Regularity::Wall(id, wall.clone()));
    }
    if grid.layers.is_none() {
        let is_square = grid.rows == grid.cols;
        let is_symmetric = is_square && are_symmetric(&grids);
        if is_symmetric {
            found.push(Regularity::Has(SYMMETRIC, vec![id]));
        }
        let is_maze = tiles.len() == 2 && markers.is_empty() && !is_symmetric;
        for (zone, tile) in fixed(&grids, is_square, is_maze) {
            found.push(Regularity::Fixed(grid, zone, tile.into()));
        }
    }
    if !markers.is_empty() {
        found.push(Regularity::Once(id, markers));
    }
    found
}

/// Simplest first. Small numbers count as tiles too.
fn tiles(evidence: &Evidence, cells: Id) -> Vec<String> {
    match &evidence.domains[cells] {
        Some(Domain::Numbers(span)) if may_be_tiles(*span) => {
            symbols::tiles(&evidence.column(cells).words, MOST_TILES).unwrap_or_default()
        }
        Some(domain) => domain.symbols(),
        None => vec![],
    }
}

/// The tiles that occur exactly once in every grid. In a few grids, ground and wall do so only by chance.
fn markers(tiles: &[String], grids: &[SampleGrid]) -> Vec<String> {
    let is_letter = |tile: &String| tile.chars().all(char::is_alphabetic);
    let is_text = tiles.len() >= MANY_LETTERS && tiles[..MANY_LETTERS].iter().all(is_letter);
    let are_many = grids.len() > FEW;
    let mut markers = Vec::new();
    for (rank, tile) in tiles.iter().enumerate() {
        let is_telling = are_many || !(is_text || may_be_terrain(rank, tile));
        if is_telling && grids.iter().all(|grid| grid.has_once(tile)) {
            markers.push(tile.clone());
        }
    }
    // In a few grids of numbers, most of which occur once, none stands out.
    let are_amounts = !are_many
        && markers.len() > MOST_NUMBERED_MARKERS
        && markers.iter().all(|tile| tile.parse::<i64>().is_ok());
    if are_amounts { vec![] } else { markers }
}

/// The simplest tile is the ground, and the next may be the wall.
fn may_be_terrain(rank: usize, tile: &str) -> bool {
    match rank {
        0 => true,
        1 => tile.contains(|sign: char| sign == '#' || sign.is_ascii_digit()),
        _ => false,
    }
}

fn are_symmetric(grids: &[SampleGrid]) -> bool {
    let has_two_tiles = |grid: &SampleGrid| grid.words.iter().any(|&word| word != grid.words[0]);
    let is_telling = |grid: &SampleGrid| grid.rows >= LEAST_TELLING_SIDE && has_two_tiles(grid);
    grids.iter().all(SampleGrid::is_symmetric) && grids.iter().any(is_telling)
}

/// A border, a diagonal, or else corners, that are the same in every grid.
fn fixed<'e>(grids: &[SampleGrid<'e>], is_square: bool, is_maze: bool) -> Vec<(Zone, &'e str)> {
    let have_inside = grids.iter().all(SampleGrid::has_inside);
    let are_many = grids.len() > FEW;
    if have_inside && let Some(tile) = only_tile(grids, Zone::Border) {
        return vec![(Zone::Border, tile)];
    }
    // A few grids show only the zeros of a table of distances.
    if is_square
        && let Some(tile) = only_tile(grids, Zone::Diagonal)
        && (are_many || have_inside && tile == "0")
    {
        return vec![(Zone::Diagonal, tile)];
    }
    let mut corners = Vec::new();
    for corner in [Zone::FirstCorner, Zone::LastCorner] {
        if let Some(tile) = only_tile(grids, corner) {
            corners.push((corner, tile));
        }
    }
    // A few grids' corners agree by chance, unless they are the ends of a route through a maze.
    let are_ends = is_maze && matches!(corners[..], [(_, start), (_, goal)] if start == goal);
    if are_many || are_ends { corners } else { vec![] }
}

/// The one tile that all grids have all over the zone.
fn only_tile<'e>(grids: &[SampleGrid<'e>], zone: Zone) -> Option<&'e str> {
    let mut tiles = grids.iter().flat_map(|grid| grid.tiles_in(zone));
    let first = tiles.next()?;
    if tiles.all(|tile| tile == first) { Some(first) } else { None }
}

/// One way to take two numbers for a cell.
#[derive(Clone, Copy)]
struct Coordinates {
    row: Id,
    col: Id,
    /// The number of the first row and column.
    base: i64,
}

impl Coordinates {
    /// The likeliest first.
    fn all(first: Id, second: Id) -> [Self; 4] {
        [
            Self { row: first, col: second, base: 1 },
            Self { row: first, col: second, base: 0 },
            Self { row: second, col: first, base: 1 },
            Self { row: second, col: first, base: 0 },
        ]
    }

    /// The value's place from 0, if it is on a side of that length.
    fn index(self, value: i64, side: usize) -> Option<usize> {
        let index = usize::try_from(value.checked_sub(self.base)?).ok()?;
        if index < side { Some(index) } else { None }
    }

    /// That the coordinate stays on its side.
    fn limited(self, id: Id, side: Length) -> Option<Regularity> {
        let limit = match side {
            Length::Fixed(len) => Length::Fixed(len + self.base - 1),
            side => last_of(side.as_variable()?, self.base),
        };
        Some(Regularity::Limited { id, base: Some(self.base), limit })
    }
}

/// A grid on which two numbers may be a position.
struct Terrain<'e> {
    evidence: &'e Evidence<'e>,
    grid: GridView,
    grids: Vec<SampleGrid<'e>>,
    /// Whether it stands before the numbers.
    comes_first: bool,
    has_border: bool,
}

impl<'e> Terrain<'e> {
    /// The tiles that the coordinates name. `None` if they ever leave the grid, or name its border.
    fn tiles_under(&self, coordinates: Coordinates) -> Option<BTreeSet<&'e str>> {
        let rows = self.evidence.column(coordinates.row).located_numbers();
        let cols = &self.evidence.column(coordinates.col).numbers;
        let mut tiles = BTreeSet::new();
        for ((line, row), &col) in rows.zip(cols) {
            let grid = self.grid_for(line)?;
            let row = coordinates.index(row, grid.rows)?;
            let col = coordinates.index(col, grid.cols)?;
            if self.has_border && grid.is_in(Zone::Border, row, col) {
                return None;
            }
            tiles.insert(grid.words[row * grid.cols + col]);
        }
        Some(tiles)
    }

    /// The grid that goes with the numbers on that line.
    fn grid_for(&self, line: usize) -> Option<&SampleGrid<'e>> {
        let latest = self.evidence.column(self.grid.repeat).visit_at(line);
        match latest {
            Some(latest) if self.comes_first => self.grids.get(latest),
            Some(latest) => self.grids.get(latest + 1),
            None if self.comes_first => None,
            None => self.grids.first(),
        }
    }

    /// Whether each coordinate is somewhere too large for another of the grids.
    fn is_outgrown_by(&self, Coordinates { row, col, base }: Coordinates) -> bool {
        let (Some((_, last_row)), Some((_, last_col))) =
            (self.evidence.column(row).span(), self.evidence.column(col).span())
        else {
            return false;
        };
        self.grids.iter().any(|grid| last_row - base >= grid.rows as i64)
            && self.grids.iter().any(|grid| last_col - base >= grid.cols as i64)
    }
}

/// Takes the two numbers for a row and a column, if they always name a cell of a grid that comes with them.
pub(super) fn position(
    evidence: &Evidence,
    first: &LayoutVariable,
    second: &LayoutVariable,
    found: &[Regularity],
) -> Option<[Regularity; 3]> {
    let cells = evidence.variables.iter().find(|cells| comes_with(evidence, cells, first))?;
    let grid = cells.grid()?;
    let is_border =
        |found: &Regularity| matches!(found, Regularity::Fixed(own, Zone::Border, _) if *own == grid);
    let terrain = Terrain {
        evidence,
        grid,
        grids: SampleGrid::all(evidence, grid),
        comes_first: grid.cells < first.id,
        has_border: found.iter().any(is_border),
    };
    let ways = Coordinates::all(first.id, second.id).into_iter();
    let fitting = ways.filter_map(|coordinates| Some((coordinates, terrain.tiles_under(coordinates)?)));
    // A way that always names the same tile beats a likelier one that does not.
    let (coordinates, tiles) = fitting.min_by_key(|(_, tiles)| tiles.len() > 1)?;

    // Among many samples, small numbers lie on every grid. Coordinates grow with it.
    if !evidence.is_scarce() && !terrain.is_outgrown_by(coordinates) {
        return None;
    }
    // In the grid's own block, or in a plain list within that.
    let further_blocks = first.blocks.len() - cells.blocks.len();
    let is_beside_grid = !first.is_of_kind && further_blocks <= 1;
    let has_own_tile = tiles.len() == 1 && is_beside_grid && !evidence.is_number(grid.cells);
    let on = if has_own_tile { tiles.first().map(|&tile| tile.into()) } else { None };
    let Coordinates { row, col, .. } = coordinates;
    Some([
        coordinates.limited(row, grid.rows)?,
        coordinates.limited(col, grid.cols)?,
        Regularity::Position { grid: grid.cells, row, col, on },
    ])
}

/// Whether the cells are those of a flat grid whose sides the number sees, in its block or one around that.
fn comes_with(evidence: &Evidence, cells: &LayoutVariable, number: &LayoutVariable) -> bool {
    let Some(grid) = evidence.grid(cells) else { return false };
    let sees_sides = grid.sides().flat_map(Length::variables).all(|id| number.visible.contains(&id));
    grid.layers.is_none() && sees_sides && number.blocks.starts_with(&cells.blocks)
}
