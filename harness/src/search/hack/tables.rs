//! Keys that make a hash table take quadratic time. In all of these, a whole number is its own hash.

use std::collections::{HashMap, HashSet};

use super::Aim;
use crate::check::Puzzle;
use crate::input::complete::Gap;
use crate::input::expr::VarId;
use crate::input::variable::Role;
use crate::input::{Input, Random, Schema, Span};
use crate::search::generate::{Scale, Steering};

/// The numbers of buckets that GCC's tables go through. A table grows once it has as many keys.
const GCC_BUCKETS: [usize; 10] =
    [1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697];

/// Fewer keys than this take no time, however they collide.
const FEWEST_KEYS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum HashTable {
    /// C++'s `unordered_map` and its kin.
    Unordered,
    /// GCC's `gp_hash_table`.
    PolicyBased,
    PythonDict,
    PythonSet,
}

impl HashTable {
    /// What a program that is slow on these keys, and not on their twins, is told.
    pub(crate) fn hint(self) -> String {
        let (name, remedy) = match self {
            Self::Unordered => {
                ("`unordered_map` or `unordered_set`", "Use `map`, or a hash function with a random seed.")
            }
            Self::PolicyBased => ("`gp_hash_table`", "Give it a hash function with a random seed."),
            Self::PythonDict => ("a `dict`", "XOR each key with one random number, or use strings as keys."),
            Self::PythonSet => ("a `set`", "XOR each key with one random number, or use strings as keys."),
        };
        format!(
            "The input's numbers were chosen to collide in {name}, and it is in time on others like them. {remedy}"
        )
    }

    /// An input whose lists are full, and hold such keys. `None` if no list has room for them.
    pub(crate) fn attack(self, puzzle: &Puzzle, longest: usize, aim: Aim, seed: u64) -> Option<Input> {
        let schema = puzzle.narrowest_schema();
        let has_room =
            |var| is_key(schema, var) && self.keys(schema[var].alphabet.span(), longest, aim).is_some();
        if !schema.ids().any(has_room) {
            return None;
        }
        let mut filling = Filling { table: self, aim, longest, keys: HashMap::new() };
        puzzle.input_space().generate_steered(&mut filling, Scale::Long(longest), &mut Random::new(seed))
    }

    /// That many keys of the span, in the order of their use.
    fn keys(self, span: Span, len: usize, aim: Aim) -> Option<Vec<i64>> {
        let first = span.min.max(0);
        let room = usize::try_from(span.max.checked_sub(first)?).ok()?;
        let keys = match self {
            Self::Unordered => {
                // It must grow to that size, and no further.
                let count = |buckets: usize| buckets.min(room / buckets).min(len);
                let sizes =
                    GCC_BUCKETS.windows(2).filter(|pair| count(pair[1]) > pair[0] && 2 * pair[0] <= len);
                let buckets = sizes.map(|pair| pair[1]).max_by_key(|&buckets| count(buckets))?;
                multiples(first, buckets, count(buckets), len, aim)
            }
            Self::PolicyBased => {
                // Its size is a power of two, and at most four times the keys.
                let stride = (room.isqrt() * 2).next_power_of_two().min((4 * len).next_power_of_two());
                multiples(first, stride, (room / stride).min(len), len, aim)
            }
            Self::PythonDict => probe_path(first, room, len, 1, aim)?,
            // A set tries nine further slots before it jumps.
            Self::PythonSet => probe_path(first, room, len, 10, aim)?,
        };
        if keys.len() >= FEWEST_KEYS { Some(keys) } else { None }
    }
}

/// `count` keys for one bucket, over and over.
fn multiples(first: i64, stride: usize, count: usize, len: usize, aim: Aim) -> Vec<i64> {
    let stride = if aim == Aim::Hit { stride } else { stride - 1 };
    (0..count).cycle().take(len).map(|index| first + (index * stride) as i64).collect()
}

/// Keys that fill the slots which Python tries for the key `first`, and then that key over and over. It tries `run`
/// slots in a row, and then jumps from slot `i` to `5 * i + 1`.
fn probe_path(first: i64, room: usize, len: usize, run: usize, aim: Aim) -> Option<Vec<i64>> {
    /// The higher bits of a key would change its path.
    const MOST_FIRST: i64 = 31;
    /// With this share of its slots in use, a `dict` and a `set` both have just that many.
    const FILLED_PERCENT: usize = 55;
    if first > MOST_FIRST {
        return None;
    }
    let mut slots: usize = 1 << room.min(len).checked_ilog2()?;
    // A set grows fourfold.
    if run > 1 && slots.ilog2().is_multiple_of(2) && slots < 1 << 18 {
        slots /= 2;
    }
    let factor = if aim == Aim::Hit { 5 } else { 13 };
    let mut taken = HashSet::new();
    let mut keys = Vec::new();
    let mut start = first as usize % slots;
    while keys.len() < slots * FILLED_PERCENT / 100 {
        for slot in start..slots.min(start + run) {
            let is_new = taken.insert(slot);
            if is_new {
                // Another key takes the slot of `first`, and of any number below the span.
                keys.push(if slot as i64 <= first { slot + slots } else { slot } as i64);
            }
        }
        start = (factor * start + 1) % slots;
    }
    keys.resize(len, first);
    Some(keys)
}

fn is_key(schema: &Schema, var: VarId) -> bool {
    schema[var].has_plain_numbers() && schema[var].is_scalar() && !schema.is_lone(var)
}

struct Filling {
    table: HashTable,
    aim: Aim,
    longest: usize,
    /// By variable, for its present list.
    keys: HashMap<VarId, Vec<i64>>,
}

impl Steering for Filling {
    fn scalar(&mut self, gap: &Gap, _: &mut Random) -> Option<i64> {
        let schema = gap.scope.schema;
        match schema[gap.var].role {
            Some(Role::Cases) => return Some(1),
            Some(Role::Length) if schema.is_lone(gap.var) => return Some(self.longest as i64),
            _ if !is_key(schema, gap.var) => return None,
            _ => {}
        }
        if gap.index() == 0 {
            let len = gap.scope.interval(&schema.list(schema[gap.var].parent).len).length()?;
            self.keys.insert(gap.var, self.table.keys(gap.span, len, self.aim).unwrap_or_default());
        }
        self.keys.get(&gap.var)?.get(gap.index()).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEN: usize = 20_000;
    const SPAN: Span = Span { min: 1, max: 1_000_000_000 };

    /// The steps to look each key up in the chains of a table that has grown to hold them all.
    fn chained_steps(keys: &[i64], buckets_for: fn(usize) -> usize) -> usize {
        let different: HashSet<_> = keys.iter().collect();
        let mut chains = vec![0; buckets_for(different.len())];
        let bucket = |key: i64| key as usize % buckets_for(different.len());
        for &&key in &different {
            chains[bucket(key)] += 1;
        }
        keys.iter().map(|&key| chains[bucket(key)]).sum()
    }

    /// The steps to look the last key up in CPython's table, times how often it comes.
    fn probed_steps(keys: &[i64], slots: usize, run: usize) -> usize {
        let mut table = vec![None; slots];
        let mut look_up = |key: i64| {
            let mut start = key as usize % slots;
            let mut perturbation = key as usize;
            let mut steps = 0;
            loop {
                let end = if start + run <= slots { start + run } else { start + 1 };
                for slot in &mut table[start..end] {
                    steps += 1;
                    if *slot.get_or_insert(key) == key {
                        return steps;
                    }
                }
                perturbation >>= 5;
                start = (5 * start + 1 + perturbation) % slots;
            }
        };
        let last = keys[keys.len() - 1];
        let fillers = keys.iter().position(|&key| key == last).unwrap();
        for &key in &keys[..fillers] {
            look_up(key);
        }
        look_up(last) * (keys.len() - fillers)
    }

    #[test]
    fn the_keys_take_quadratic_time_and_their_twins_do_not() {
        type Model = fn(&[i64]) -> usize;
        let models: [(HashTable, Model); 4] = [
            (HashTable::Unordered, |keys| {
                chained_steps(keys, |count| {
                    GCC_BUCKETS.into_iter().find(|&buckets| buckets >= count).unwrap()
                })
            }),
            (HashTable::PolicyBased, |keys| chained_steps(keys, |count| (2 * count).next_power_of_two())),
            (HashTable::PythonDict, |keys| probed_steps(keys, 1 << 14, 1)),
            (HashTable::PythonSet, |keys| probed_steps(keys, 1 << 13, 10)),
        ];
        for (table, steps) in models {
            let [hit, miss] = [Aim::Hit, Aim::Miss].map(|aim| table.keys(SPAN, LEN, aim).unwrap());
            assert!(hit.len() == LEN && hit.iter().all(|&key| SPAN.contains(key)), "{table:?}");
            assert!(steps(&hit) > LEN * LEN / 8, "{table:?}: {}", steps(&hit));
            assert!(steps(&miss) < LEN * 100, "{table:?}: {}", steps(&miss));
        }
    }
}
