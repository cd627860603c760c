//! What the cells of sample grids have in common, and which numbers are positions on them.

use std::collections::BTreeSet;

use super::domain::Domain;
use super::evidence::{Evidence, FEW, last_of};
use super::layout::{Grid, Length};
use super::rule::{Region, Rule};
use super::symbols::{self, MANY_LETTERS};
use super::variable::Variable;

/// Looking for a marker takes a pass over the cells, so only this many tiles are tried.
const MOST_TILES: usize = 96;

/// One grid of a sample. Its layers count as further rows.
struct Cells<'e> {
    words: &'e [&'e str],
    rows: usize,
    cols: usize,
}

impl<'e> Cells<'e> {
    fn all(evidence: &Evidence<'e>, grid: Grid) -> Vec<Self> {
        let column = evidence.column(grid.cells);
        let runs = evidence.column(grid.repeat).visits.iter();
        runs.map(|run| {
            let (words, rows) = (&column.words[column.within(&run.lines)], run.lines.len());
            Self { words, rows, cols: words.len().checked_div(rows).unwrap_or(0) }
        })
        .collect()
    }

    fn holds(&self, region: Region, row: usize, col: usize) -> bool {
        match region {
            Region::FirstCorner => (row, col) == (0, 0),
            Region::LastCorner => (row + 1, col + 1) == (self.rows, self.cols),
            Region::Border => row == 0 || col == 0 || row + 1 == self.rows || col + 1 == self.cols,
            Region::Diagonal => row == col,
        }
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize, &'e str)> {
        self.words.iter().enumerate().map(|(index, &word)| (index / self.cols, index % self.cols, word))
    }
}

pub(super) fn rules(evidence: &Evidence, grid: Grid) -> Vec<Rule> {
    let (id, grids) = (grid.cells, Cells::all(evidence, grid));
    let tiles = match &evidence.domains[id] {
        Some(Domain::Numbers((-1.., ..=9))) => {
            symbols::tiles(&evidence.column(id).words, 11).unwrap_or_default()
        }
        domain => domain.iter().flat_map(Domain::symbols).collect(),
    };
    let (markers, mut rules) = (markers(&tiles[..tiles.len().min(MOST_TILES)], &grids), Vec::new());
    rules.extend(tiles.iter().find(|&tile| tile == "#").map(|wall| Rule::Wall(id, wall.clone())));
    if grid.layers.is_none() {
        let is_square = grid.rows == grid.cols;
        let is_symmetric = is_square && is_symmetric(&grids);
        rules.extend(is_symmetric.then_some(Rule::Symmetric(id)));
        let is_maze = tiles.len() == 2 && markers.is_empty() && !is_symmetric;
        rules.extend(
            fixed(&grids, is_square, is_maze)
                .into_iter()
                .map(|(region, tile)| Rule::Fixed(id, region, tile.into())),
        );
    }
    rules.extend((!markers.is_empty()).then_some(Rule::Once(id, markers)));
    rules
}

/// The tiles that occur exactly once in every grid. In a few grids, ground and wall do so only by chance.
fn markers(tiles: &[String], grids: &[Cells]) -> Vec<String> {
    let is_letter = |tile: &&String| tile.chars().all(char::is_alphabetic);
    let is_text = tiles.iter().take(MANY_LETTERS).filter(is_letter).count() == MANY_LETTERS;
    let may_be_terrain = |index, tile: &str| {
        index == 0 || index == 1 && tile.contains(|sign: char| sign == '#' || sign.is_ascii_digit())
    };
    let is_once = |tile: &str| {
        grids.iter().all(|grid| grid.words.iter().filter(|&&word| word == tile).take(2).count() == 1)
    };
    let is_telling = |index, tile| grids.len() > FEW || !is_text && !may_be_terrain(index, tile);
    let found: Vec<_> =
        tiles.iter().enumerate().filter(|(index, tile)| is_telling(*index, tile) && is_once(tile)).collect();
    // In a few grids of numbers, most of which occur once, none stands out.
    let are_amounts =
        grids.len() <= FEW && found.len() > 2 && found.iter().all(|(_, tile)| tile.parse::<i64>().is_ok());
    found.into_iter().filter(|_| !are_amounts).map(|(_, tile)| tile.clone()).collect()
}

fn is_symmetric(grids: &[Cells]) -> bool {
    let mirrors = |grid: &Cells| {
        grid.places().all(|(row, col, word)| grid.words.get(col * grid.cols + row) == Some(&word))
    };
    let is_telling = |grid: &Cells| grid.rows >= 3 && grid.words.iter().any(|&word| word != grid.words[0]);
    grids.iter().all(mirrors) && grids.iter().any(is_telling)
}

/// A border, a diagonal, or else corners, that are the same in every grid.
fn fixed<'e>(grids: &[Cells<'e>], is_square: bool, is_maze: bool) -> Vec<(Region, &'e str)> {
    let uniform = |region: Region| {
        let mut cells = grids
            .iter()
            .flat_map(|grid| grid.places().filter(move |&(row, col, _)| grid.holds(region, row, col)));
        let (.., first) = cells.next()?;
        cells.all(|(.., word)| word == first).then_some((region, first))
    };
    let has_inside = grids.iter().all(|grid| grid.rows.min(grid.cols) >= 3);
    let is_matrix =
        |&(_, tile): &(Region, &str)| is_square && (grids.len() > FEW || has_inside && tile == "0");
    if let Some(whole) =
        uniform(Region::Border).filter(|_| has_inside).or_else(|| uniform(Region::Diagonal).filter(is_matrix))
    {
        return vec![whole];
    }
    // A few grids' corners agree by chance, unless they are the ends of a route through a maze.
    match (uniform(Region::FirstCorner), uniform(Region::LastCorner)) {
        (start, goal) if grids.len() > FEW => start.into_iter().chain(goal).collect(),
        (Some(start), Some(goal)) if is_maze && start.1 == goal.1 => vec![start, goal],
        _ => vec![],
    }
}

/// Takes the two numbers for a row and a column, if they always name a cell of a grid that comes with them.
pub(super) fn position(
    evidence: &Evidence,
    pair: (&Variable, &Variable),
    known: &[Rule],
) -> Option<Vec<Rule>> {
    let sees = |side: Length| side.variables().all(|id| pair.0.visible.contains(&id));
    let owner = evidence.variables.iter().find(|variable| {
        evidence.grid(variable).is_some_and(|grid| grid.layers.is_none() && grid.sides().all(sees))
            && pair.0.blocks.starts_with(&variable.blocks)
    })?;
    let grid = owner.grid()?;
    let (grids, runs) = (Cells::all(evidence, grid), evidence.column(grid.repeat));
    let has_border =
        known.iter().any(|rule| matches!(rule, Rule::Fixed(id, Region::Border, _) if *id == grid.cells));
    let tiles_under = |(row, col, base): (usize, usize, i64)| {
        let places = evidence.column(row).located_numbers().zip(&evidence.column(col).numbers);
        let tile = |((line, row), &col): ((usize, i64), &i64)| {
            let earlier = runs.visit_at(line);
            let cells = grids.get(if grid.cells < pair.0.id {
                earlier?
            } else {
                earlier.map_or(0, |run| run + 1)
            })?;
            let index =
                |value: i64, len| usize::try_from(value.checked_sub(base)?).ok().filter(|&index| index < len);
            let (row, col) = (index(row, cells.rows)?, index(col, cells.cols)?);
            (!has_border || !cells.holds(Region::Border, row, col))
                .then(|| cells.words[row * cells.cols + col])
        };
        Some((row, col, base, places.map(tile).collect::<Option<BTreeSet<_>>>()?))
    };
    let (first, second) = (pair.0.id, pair.1.id);
    let readings = [(first, second, 1), (first, second, 0), (second, first, 1), (second, first, 0)];
    let (row, col, base, tiles) =
        readings.into_iter().filter_map(tiles_under).min_by_key(|reading| reading.3.len().min(2))?;

    // Among many samples, small numbers lie on every grid. Coordinates grow with it.
    let outgrows = |id, side: fn(&Cells) -> usize| {
        evidence
            .column(id)
            .span()
            .is_some_and(|(_, most)| grids.iter().any(|cells| side(cells) as i64 <= most - base))
    };
    let is_telling =
        evidence.is_scarce() || outgrows(row, |cells| cells.rows) && outgrows(col, |cells| cells.cols);
    let is_beside_grid = !pair.0.is_of_kind && pair.0.blocks.len() <= owner.blocks.len() + 1;
    let on = tiles
        .first()
        .filter(|_| tiles.len() == 1 && is_beside_grid && !evidence.is_number(grid.cells))
        .map(|&tile| tile.into());
    let limited = |id, side: Length| {
        let limit = match side {
            Length::Fixed(len) => Length::Fixed(len + base - 1),
            side => last_of(side.as_variable()?, base),
        };
        Some(Rule::Limited { id, base: Some(base), limit })
    };
    let position = Rule::Position { grid: grid.cells, row, col, base, on };
    Some(vec![limited(row, grid.rows)?, limited(col, grid.cols)?, position]).filter(|_| is_telling)
}
