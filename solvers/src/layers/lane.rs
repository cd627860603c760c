//! A straight line of cells in any of the four directions, to be tested or marked many at a time.

use std::ops::Range;

use super::word::{DOWN, LEFT, RIGHT, UP, opposite};
use crate::arch::Isa;

/// What a stretch of a lane must look like, as bits of its cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pattern {
    /// The bits that a cell of the lane must have, and those that it must lack.
    pub(crate) with: u8,
    pub(crate) without: u8,
    /// The bits that the cells on both sides must lack, and those for the cells one further out.
    pub(crate) beside: u8,
    pub(crate) beyond: u8,
}

impl Pattern {
    /// The bits that are looked at, in each of the five cells across the lane.
    #[inline(always)]
    fn masks(self) -> [u8; 5] {
        [self.beyond, self.beside, self.with | self.without, self.beside, self.beyond]
    }

    #[inline(always)]
    fn wanted(self) -> [u8; 5] {
        [0, 0, self.with, 0, 0]
    }
}

/// The cells from `first` on, going `way`. They are counted from 0.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub(super) isa: Isa,
    /// Cells in a row of the board.
    pub(super) row: usize,
    pub(super) first: usize,
    pub(crate) way: usize,
}

/// What leads to the next cell going `way`, in a wrapping addition.
#[inline(always)]
pub(super) fn offset(way: usize, row: usize) -> usize {
    let distance = if way % 2 == DOWN { row } else { 1 };
    if way < LEFT { distance } else { distance.wrapping_neg() }
}

impl Lane {
    #[inline(always)]
    pub(crate) fn cell(self, index: usize) -> usize {
        self.first.wrapping_add(index.wrapping_mul(offset(self.way, self.row)))
    }

    #[inline(always)]
    pub(super) fn is_column(self) -> bool {
        matches!(self.way, DOWN | UP)
    }

    /// The lane that begins just before `index`, and leads back.
    #[inline(always)]
    pub(crate) fn back_from(self, index: usize) -> Self {
        Self { first: self.cell(index.wrapping_sub(1)), way: opposite(self.way), ..self }
    }

    /// Where in `range` the pattern ends. One that looks sideways may end early in the first and last rows.
    #[inline(always)]
    pub(crate) fn end_of(self, pattern: Pattern, range: Range<usize>, cells: &[u8]) -> usize {
        if self.is_column() {
            return range.start + self.matching_in_column(pattern, range, cells);
        }
        let mut end = range.start;
        while end < range.end {
            let matching = self.matching_in_row(pattern, end, cells).unwrap_or(0);
            end += matching;
            if matching < 64 {
                break;
            }
        }
        end.min(range.end)
    }

    /// The five cells across a column lie side by side, and are tested as one number.
    #[inline(always)]
    fn matching_in_column(self, pattern: Pattern, range: Range<usize>, cells: &[u8]) -> usize {
        let number = |[a, b, c, d, e]: [u8; 5]| u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
        let [mask, wanted] = [pattern.masks(), pattern.wanted()].map(number);
        let matches = |row: &&[u8]| {
            row.first_chunk().is_some_and(|&across| u64::from_le_bytes(across) & mask == wanted)
        };
        // Only a cell of the border is below 2, and no pattern matches there.
        let start = self.cell(range.start).saturating_sub(2);
        if self.way == DOWN {
            cells[start..].chunks_exact(self.row).take(range.len()).take_while(matches).count()
        } else {
            cells[..start + self.row].rchunks_exact(self.row).take(range.len()).take_while(matches).count()
        }
    }

    /// How many cells match, of the 64 from `index` on.
    #[inline(always)]
    fn matching_in_row(self, pattern: Pattern, index: usize, cells: &[u8]) -> Option<usize> {
        let leftmost = if self.way == RIGHT { self.cell(index) } else { self.cell(index + 63) };
        let mut flaws = [0; 64];
        for (side, (mask, wanted)) in pattern.masks().into_iter().zip(pattern.wanted()).enumerate() {
            if mask != 0 {
                let start = leftmost.wrapping_add(side * self.row).wrapping_sub(2 * self.row);
                for (flaw, cell) in flaws.iter_mut().zip(cells.get(start..)?.first_chunk::<64>()?) {
                    *flaw |= (cell & mask) ^ wanted;
                }
            }
        }
        let flawless = self.isa.matches(&flaws, 0);
        Some(if self.way == RIGHT { flawless.trailing_ones() } else { flawless.leading_ones() } as usize)
    }

    /// Takes `bits` from the first `len` cells.
    #[inline(always)]
    pub(crate) fn clear(self, bits: u8, len: usize, cells: &mut [u8]) {
        let lowest = if self.way < LEFT { self.first } else { self.cell(len.wrapping_sub(1)) };
        if self.is_column() {
            for row in cells[lowest..].chunks_exact_mut(self.row).take(len) {
                row[0] &= !bits;
            }
        } else {
            for cell in &mut cells[lowest..][..len] {
                *cell &= !bits;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: usize = 320;
    const PATTERN: Pattern = Pattern { with: 0b1, without: 0b10, beside: 0b100, beyond: 0b1000 };
    /// It suits every place across the lane, and has a bit that none looks at.
    const PLAIN: u8 = 0b1_0001;

    fn lanes() -> [Lane; 4] {
        [RIGHT, DOWN, LEFT, UP].map(|way| Lane { isa: Isa::best(), row: SIDE, first: 160 * SIDE + 160, way })
    }

    /// The cell that many ahead, and that many to one side.
    fn place(way: usize, ahead: isize, aside: isize) -> usize {
        let (down, right) = [(aside, ahead), (ahead, aside), (aside, -ahead), (-ahead, aside)][way];
        ((160 + down) * SIDE as isize + 160 + right) as usize
    }

    #[test]
    fn a_pattern_ends_at_its_first_flaw_on_either_side() {
        let flaws = [(0, 0b1), (0, 0b10), (-1, 0b100), (1, 0b100), (-2, 0b1000), (2, 0b1000)];
        let mut cells = vec![PLAIN; SIDE * SIDE];
        for lane in lanes() {
            assert_eq!(lane.end_of(PATTERN, 3..140, &cells), 140);
            for ahead in 3..140 {
                for (aside, bit) in flaws {
                    cells[place(lane.way, ahead, aside)] ^= bit;
                    assert_eq!(lane.end_of(PATTERN, 3..140, &cells), ahead as usize, "{} {aside}", lane.way);
                    cells[place(lane.way, ahead, aside)] = PLAIN;
                }
            }
        }
    }

    #[test]
    fn a_lane_leads_back_over_its_own_cells_and_clears_only_those() {
        for lane in lanes() {
            let mut cells = vec![PLAIN; SIDE * SIDE];
            lane.back_from(9).clear(0b1, 5, &mut cells);
            let mut expected = vec![PLAIN; SIDE * SIDE];
            for ahead in 4..9 {
                expected[place(lane.way, ahead, 0)] = PLAIN - 0b1;
            }
            assert!(cells == expected, "{}", lane.way);
        }
    }
}
