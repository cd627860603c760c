//! The parts of a grid that may always hold the same tile.

use super::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Border,
    Diagonal,
}

impl Region {
    /// Whether the position is in this region of a layer of that size.
    pub(crate) fn holds(self, (rows, cols): (usize, usize), (row, col): Pos) -> bool {
        let top = row == 0;
        let bottom = row + 1 == rows;
        let left = col == 0;
        let right = col + 1 == cols;
        match self {
            Self::TopLeft => top && left,
            Self::TopRight => top && right,
            Self::BottomLeft => bottom && left,
            Self::BottomRight => bottom && right,
            Self::Border => top || bottom || left || right,
            Self::Diagonal => row == col,
        }
    }

    /// Whether it may have more of that row than its first and its last cell, in layers of that many rows.
    pub(crate) fn reaches_inside(self, rows: usize, row: usize) -> bool {
        match self {
            Self::Diagonal => true,
            Self::Border => [0, rows - 1].contains(&(row % rows)),
            Self::TopLeft | Self::TopRight | Self::BottomLeft | Self::BottomRight => false,
        }
    }

    /// The name in messages.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top-left",
            Self::TopRight => "top-right",
            Self::BottomLeft => "bottom-left",
            Self::BottomRight => "bottom-right",
            Self::Border => "border",
            Self::Diagonal => "diagonal",
        }
    }
}
