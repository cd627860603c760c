//! Floods along a row of 64 cells. Bit 0 is the leftmost cell, so `<< 1` is a step to the right.

/// The cells of `path` that are reached by going right from a seed without leaving `path`.
///
/// Adding a seed to a run of ones sends a carry to the run's end, flipping every bit on the way
/// except those of further seeds. Seeds outside `path` are ignored.
#[inline(always)]
pub(crate) fn flood_right(seeds: u64, path: u64) -> u64 {
    let seeds = seeds & path;
    (path & !path.wrapping_add(seeds)) | seeds
}

/// The mirror image of [`flood_right`]. No carry runs this way, so the stride doubles instead.
#[inline(always)]
pub(crate) fn flood_left(seeds: u64, mut path: u64) -> u64 {
    let mut cells = seeds & path;
    for stride in [1, 2, 4, 8, 16, 32] {
        cells |= path & (cells >> stride);
        path &= path >> stride;
    }
    cells
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut cells: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(cells)?.trailing_zeros();
        cells &= cells - 1;
        Some(lowest as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floods_stop_at_gaps_and_ignore_stray_seeds() {
        assert_eq!(flood_right(0b0001_1010, 0b1110_1111), 0b0000_1110);
        assert_eq!(flood_left(0b0101_1000, 0b1110_0111), 0b0110_0000);
    }

    #[test]
    fn floods_cross_the_whole_word() {
        for bit in 0..64 {
            assert_eq!(flood_right(1 << bit, u64::MAX), u64::MAX << bit);
            assert_eq!(flood_left(1 << bit, u64::MAX), u64::MAX >> (63 - bit));
        }
    }

    #[test]
    fn ones_come_lowest_first() {
        assert_eq!(ones(1 << 63 | 0b101).collect::<Vec<_>>(), [0, 2, 63]);
    }
}
