//! Pictures of a grid and its route.

mod excerpt;
mod svg;
mod text;

use std::collections::BTreeMap;

pub use self::svg::svg;
use crate::alphabet::{Alphabet, Colour};
use crate::grid::{Grid, Pos};
use crate::puzzle::Puzzle;
use crate::route::Route;

/// A grid with all that is drawn on it.
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    route: Option<&'a Route>,
    marks: BTreeMap<Pos, char>,
}

/// The mark of a position that the input gives as coordinates.
const SPOT_MARK: char = '@';

impl<'a> Picture<'a> {
    /// The grid, with the route on it if there is one.
    pub fn new(puzzle: &'a Puzzle, grid: &'a Grid, route: Option<&'a Route>) -> Self {
        let on_route =
            route.iter().flat_map(|route| &route.steps).filter_map(|step| Some((step.to, step.mark?)));
        let marks = grid.spots.iter().map(|&pos| (pos, SPOT_MARK)).chain(on_route).collect();
        Self { puzzle, grid, route, marks }
    }

    fn alphabet(&self) -> &Alphabet {
        &self.puzzle.shape.alphabet
    }

    /// Lines that say what the tiles, arrows, marks and header numbers are.
    fn legend(&self) -> Vec<String> {
        let shape = &self.puzzle.shape;
        let mut tiles = match self.alphabet() {
            Alphabet::Tiles(tiles) => tiles.iter().zip(0..).collect(),
            Alphabet::Numbers(_) => vec![],
        };
        tiles.retain(|(tile, cell)| !tile.name.is_empty() && self.grid.cells.contains(cell));
        tiles.sort_by_key(|(tile, _)| &tile.symbol);
        let tiles = tiles.iter().map(|(tile, _)| format!("{} {}", tile.symbol, tile.name));
        let params = shape
            .params
            .iter()
            .zip(&self.grid.params)
            .map(|(param, value)| format!("{} = {value}", param.name));
        let spots = shape.spots.iter().zip(&self.grid.spots);
        let spots = spots.map(|(spot, (row, col))| {
            format!("{SPOT_MARK} {} ({},{})", spot.name, row + spot.base, col + spot.base)
        });
        let arrows = self
            .route
            .filter(|route| !route.steps.is_empty())
            .and(self.puzzle.builtin)
            .map(|builtin| builtin.legend.to_string());
        let names = tiles.chain(params).chain(spots).collect::<Vec<_>>().join("   ");
        [names].into_iter().chain(arrows).filter(|line| !line.is_empty()).collect()
    }
}

impl Colour {
    /// The index among a terminal's 256 colours. All are light enough for black text.
    fn terminal(self) -> u8 {
        match self {
            Self::White => 255,
            Self::Grey => 244,
            Self::Red => 203,
            Self::Orange => 214,
            Self::Blue => 75,
            Self::Purple => 141,
            Self::Green => 114,
            Self::Yellow => 227,
            Self::Pink => 225,
        }
    }
}
