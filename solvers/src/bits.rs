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
