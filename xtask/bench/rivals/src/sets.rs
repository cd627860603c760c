//! rangemap, rust-lapper and roaring, which take operations. Each function makes one, and returns what can be seen.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use rangemap::RangeMap;
pub use roaring::RoaringBitmap;
use rust_lapper::{Interval, Lapper};

/// Its kind, a start and a length.
pub type Op = (usize, u32, u32);

pub const KINDS: usize = 4;

/// The first kind removes, and the others insert their number.
pub fn on_range_map(map: &mut RangeMap<u32, usize>, &(kind, start, len): &Op) -> Vec<(Range<u32>, usize)> {
    match kind {
        0 => map.remove(start..start + len),
        _ => map.insert(start..start + len, kind),
    }
    map.iter().map(|(range, &value)| (range.clone(), value)).collect()
}

pub fn on_plain_map(map: &mut BTreeMap<u32, usize>, &(kind, start, len): &Op) -> Vec<(Range<u32>, usize)> {
    map.extend((start..start + len).map(|key| (key, kind)));
    let mut ranges: Vec<(Range<u32>, usize)> = Vec::new();
    for (&key, &value) in map.iter().filter(|&(_, &value)| value != 0) {
        match ranges.last_mut() {
            Some((range, last)) if range.end == key && *last == value => range.end += 1,
            _ => ranges.push((key..key + 1, value)),
        }
    }
    ranges
}

pub fn lapper() -> Lapper<u32, ()> {
    Lapper::new(Vec::new())
}

/// Adds an interval, merges those that overlap, or tells whether any meets the range.
pub fn on_lapper(lapper: &mut Lapper<u32, ()>, &(kind, start, len): &Op) -> bool {
    let stop = start + len;
    match kind {
        0 | 1 => {
            *lapper = Lapper::new(lapper.iter().cloned().chain([Interval { start, stop, val: () }]).collect())
        }
        2 => lapper.merge_overlaps(),
        _ => return lapper.find(start, stop).next().is_some(),
    }
    false
}

pub fn on_plain_intervals(covered: &mut BTreeSet<u32>, &(kind, start, len): &Op) -> bool {
    if kind < 2 {
        covered.extend(start..start + len);
    }
    kind == 3 && covered.range(start..start + len).next().is_some()
}

pub fn on_bitmap(bitmap: &mut RoaringBitmap, &(kind, start, len): &Op) -> Vec<u32> {
    match kind {
        0 => _ = bitmap.insert_range(start..start + len),
        1 => _ = bitmap.remove_range(start..start + len),
        2 => _ = bitmap.optimize(),
        _ => bitmap.remove_smallest(len.into()),
    }
    bitmap.iter().collect()
}

pub fn on_plain_set(set: &mut BTreeSet<u32>, &(kind, start, len): &Op) -> Vec<u32> {
    match kind {
        0 => set.extend(start..start + len),
        1 => set.retain(|member| !(start..start + len).contains(member)),
        2 => {}
        _ => *set = set.iter().copied().skip(len as usize).collect(),
    }
    set.iter().copied().collect()
}
