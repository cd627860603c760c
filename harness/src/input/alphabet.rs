//! What a value can be, and how it is spelled.

use std::borrow::Cow;

use super::grid::Cell;
use super::span::Span;

/// The background of a tile in a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Grey,
    Red,
    Orange,
    Blue,
    Purple,
    Green,
    Yellow,
    Pink,
}

/// One kind of cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// As the judge writes it.
    pub symbol: String,
    /// What a legend calls it. May be empty.
    pub(crate) name: String,
    /// How it is drawn.
    pub(crate) colour: Colour,
}

/// The values that a variable or a grid's cell can have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// Tiles from the simplest to the most complex. A cell is an index into them.
    Tiles(Vec<Tile>),
    /// Whole numbers.
    Numbers(Span),
}

impl Alphabet {
    /// Unnamed tiles in colours that tell them apart.
    pub fn of_symbols(symbols: impl IntoIterator<Item = String>) -> Self {
        use Colour::*;
        const FIRST: [Colour; 2] = [White, Grey];
        const REPEATED: [Colour; 7] = [Red, Green, Blue, Orange, Purple, Yellow, Pink];
        let colours = FIRST.into_iter().chain(REPEATED.into_iter().cycle());
        let mut tiles = Vec::new();
        for (symbol, colour) in symbols.into_iter().zip(colours) {
            tiles.push(Tile { symbol, name: String::new(), colour });
        }
        Self::Tiles(tiles)
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Tiles(tiles) => Span { min: 0, max: tiles.len() as i64 - 1 },
            Self::Numbers(span) => *span,
        }
    }

    /// The simplest cell.
    pub fn plain(&self) -> Cell {
        self.span().simplest()
    }

    /// Every cell, simplest first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.span().values()
    }

    /// The cell as the judge writes it.
    pub fn word(&self, cell: Cell) -> Cow<'_, str> {
        match self {
            Self::Tiles(tiles) => Cow::Borrowed(&tiles[cell as usize].symbol),
            Self::Numbers(_) => Cow::Owned(cell.to_string()),
        }
    }

    /// The cell that the judge writes so.
    pub fn value(&self, symbol: &str) -> Option<Cell> {
        match self {
            Self::Tiles(tiles) => {
                tiles.iter().position(|tile| tile.symbol == symbol).map(|index| index as Cell)
            }
            Self::Numbers(span) => symbol.parse().ok().filter(|&cell: &Cell| span.contains(cell)),
        }
    }

    /// Whether rows can be read without spaces between their cells.
    pub fn is_single_character(&self) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.iter().all(|tile| tile.symbol.chars().count() == 1),
            Self::Numbers(span) => span.min >= 0 && span.max <= 9,
        }
    }

    pub(crate) fn colour(&self, cell: Cell) -> Colour {
        match self {
            Self::Tiles(tiles) => tiles[cell as usize].colour,
            Self::Numbers(_) => Colour::White,
        }
    }

    /// The choices, for an error message.
    pub fn describe(&self) -> String {
        match self {
            Self::Tiles(tiles) => {
                let symbols: Vec<_> = tiles.iter().map(|tile| tile.symbol.as_str()).collect();
                format!("one of {}", symbols.join(" "))
            }
            Self::Numbers(span) => format!("a number from {} to {}", span.min, span.max),
        }
    }
}
