//! What the cells of sample grids have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::FEW_GRIDS;
use crate::compat::shape::Cell;
use crate::compat::shape::{Place, Quota};
use crate::input::{Alphabet, Span};
use crate::input::{Grid, span::rank};

/// More distinct numbers than this are amounts, not kinds of tile.
const MOST_NUMBERED_TILES: usize = 10;
const MOST_TILES: usize = 96;
/// This many letters are a text, in which none has a role of its own.
const MANY_LETTERS: usize = 8;

/// The symbols that were seen, simplest first, or the span of the numbers.
pub(super) fn alphabet<'a>(seen: impl Iterator<Item = &'a str>) -> Option<Alphabet> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    seen.for_each(|symbol| *counts.entry(symbol).or_default() += 1);
    let as_number = |symbol: &&str| {
        symbol.parse::<Cell>().ok().filter(|number| number.to_string() == *symbol).map(i64::from)
    };
    let mut symbols: Vec<&str> = counts.keys().copied().collect();
    if let Some(numbers) = symbols.iter().map(as_number).collect::<Option<Vec<_>>>() {
        let span = Span { min: *numbers.iter().min()?, max: *numbers.iter().max()? };
        if span.len() > MOST_NUMBERED_TILES as u64 + 1 || numbers.len() > MOST_NUMBERED_TILES || span.max > 9
        {
            return Some(Alphabet::Numbers(span));
        }
        symbols.sort_by_key(|symbol| as_number(symbol).map(rank));
    } else if !symbols.iter().all(|symbol| symbol.chars().all(char::is_alphabetic)) {
        symbols.sort_by_key(|&symbol| (symbol != ".", symbol != "#", Reverse(counts[symbol])));
    } else if symbols.len() < MANY_LETTERS {
        // A rare letter is no ground.
        let commonest = counts.values().copied().max().unwrap_or(0);
        symbols.sort_by_key(|symbol| 3 * counts[symbol] <= commonest);
    }
    (symbols.len() <= MOST_TILES).then(|| Alphabet::of_symbols(symbols.into_iter().map(Into::into)))
}

/// The alphabet with the values that samples may well have missed, after those that they have.
pub(super) fn widened(alphabet: &Alphabet, is_spaced: bool) -> Alphabet {
    match alphabet {
        Alphabet::Numbers(span) => {
            let (span, limit) = (super::widened(*span), i64::from(Cell::MAX));
            Alphabet::Numbers(Span {
                min: span.min.max(-limit),
                max: span.max.min(if is_spaced { limit } else { 9 }),
            })
        }
        Alphabet::Tiles(tiles) => {
            let seen: Vec<String> = tiles.iter().map(|tile| tile.symbol.clone()).collect();
            let is_common =
                |class: &Vec<String>| class.iter().filter(|symbol| seen.contains(symbol)).count() >= 5;
            let classes =
                ['0'..='9', 'A'..='Z', 'a'..='z'].map(|class| class.map(String::from).collect::<Vec<_>>());
            let unseen =
                classes.into_iter().filter(is_common).flatten().filter(|symbol| !seen.contains(symbol));
            Alphabet::of_symbols(seen.iter().cloned().chain(unseen))
        }
    }
}

/// The tiles that occur exactly once in every grid. In a few grids, ground and wall do so only by chance.
pub(super) fn markers(alphabet: &Alphabet, grids: &[Grid]) -> Vec<Quota> {
    let tiles = alphabet.cells().take(if matches!(alphabet, Alphabet::Tiles(_)) { usize::MAX } else { 0 });
    let is_letters = alphabet
        .cells()
        .take(MANY_LETTERS)
        .filter(|&cell| alphabet.word(cell).chars().all(char::is_alphabetic))
        .count()
        == MANY_LETTERS;
    let may_be_terrain = |cell: i64| {
        cell == 0
            || cell == 1 && alphabet.word(cell).contains(|sign: char| sign == '#' || sign.is_ascii_digit())
    };
    let is_marker = |&cell: &i64| {
        (grids.len() > FEW_GRIDS || !may_be_terrain(cell) && !is_letters)
            && grids.iter().all(|grid| grid.count(cell) == 1)
    };
    tiles.filter(is_marker).map(|cell| Quota { cell: cell as Cell, min: 1, max: 1 }).collect()
}

/// A border, or else a pair of opposite corners, that is the same in every grid.
pub(super) fn fixed(alphabet: &Alphabet, grids: &[Grid], has_markers: bool) -> Vec<(Place, Cell)> {
    let uniform = |place: Place| {
        let mut cells = grids.iter().flat_map(|grid| {
            grid.positions().filter(move |&pos| place.holds(grid.size(), pos)).map(|pos| grid[pos])
        });
        let first = cells.next()?;
        cells.all(|cell| cell == first).then_some((place, first as Cell))
    };
    if let Some(border) =
        uniform(Place::Border).filter(|_| grids.iter().all(|grid| grid.rows.min(grid.cols) >= 3))
    {
        return vec![border];
    }
    // A few grids' corners agree by chance, unless they are the ends of a route through a maze.
    let is_maze = alphabet.span().len() == 2 && !has_markers;
    match (uniform(Place::TopLeft), uniform(Place::BottomRight)) {
        (start, goal) if grids.len() > FEW_GRIDS => start.into_iter().chain(goal).collect(),
        (Some(start), Some(goal)) if is_maze && start.1 == goal.1 => vec![start, goal],
        _ => vec![],
    }
}
