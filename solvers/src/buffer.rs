//! Growable storage that is cheap to touch for the first time.
//!
//! A judge-sized Dream grid fills a megabyte, and faulting that in page by page takes longer than
//! parsing it. So large buffers are mapped directly, and ask for huge pages where there are any.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// From about this size on, clearing one huge page is faster than faulting in the small ones.
const MAP_FROM: usize = 256 << 10;

/// A slice that only grows. Its items are zero at first, and afterwards whatever was left in them.
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod> Buffer<T> {
    /// Makes room for `len` items, on the way to the `announced` number that the header promises.
    ///
    /// The promise is trusted for one huge page, and beyond that only in proportion to `len`.
    #[inline]
    pub(crate) fn grow(&mut self, len: usize, announced: usize) {
        if len > self.len() {
            self.reallocate(announced.min((4 * len).max(HUGE_PAGE / size_of::<T>())));
        }
    }

    #[cold]
    fn reallocate(&mut self, len: usize) {
        let mut larger =
            Self::map(len * size_of::<T>()).unwrap_or_else(|| Self::Heap(vec![T::zeroed(); len]));
        larger[..self.len()].copy_from_slice(self);
        *self = larger;
    }

    fn map(bytes: usize) -> Option<Self> {
        if bytes < MAP_FROM {
            return None;
        }
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self::Mapped(map))
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_buffers_stay_on_the_heap() {
        let mut buffer = Buffer::<u64>::default();
        buffer.grow(3, 10);
        assert!(matches!(buffer, Buffer::Heap(_)));
        assert_eq!(*buffer, [0; 10]);
    }

    #[test]
    fn a_promise_is_trusted_in_proportion_and_growth_keeps_the_items() {
        let page = HUGE_PAGE / 8;
        let mut buffer = Buffer::<u64>::default();
        buffer.grow(1, usize::MAX);
        assert!(matches!(buffer, Buffer::Mapped(_)));
        buffer[page - 1] = 7;
        buffer.grow(page, usize::MAX);
        assert_eq!(buffer.len(), page);
        buffer.grow(2 * page, usize::MAX);
        assert_eq!(buffer.len(), 8 * page);
        assert_eq!(buffer[page - 1..=page], [7, 0]);
    }
}
