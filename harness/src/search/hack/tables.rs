//! Keys that make a hash table take quadratic time. In all of these, a whole number is its own hash.

use std::collections::{HashMap, HashSet, VecDeque};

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

/// Fewer keys or possible values than this take no time, however they collide.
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
    pub(crate) fn attack(self, puzzle: &Puzzle, most_elements: usize, aim: Aim, seed: u64) -> Option<Input> {
        let schema = puzzle.narrowest_schema();
        let lists = schema.ids().filter(|&var| schema[var].role == Some(Role::Length)).count();
        let longest = schema.longest_list().min(most_elements / lists.max(1));
        let has_room =
            |var| is_key(schema, var) && self.keys(schema[var].alphabet.span(), longest, aim).is_some();
        if !schema.ids().any(has_room) {
            return None;
        }
        let mut filling = Filling { table: self, aim, longest, keys: HashMap::new() };
        let input = puzzle.input_space().generate_steered(
            &mut filling,
            Scale::Long(longest),
            &mut Random::new(seed),
        )?;
        if input.elements() <= most_elements { Some(input) } else { None }
    }

    /// That many keys of the span, in the order of their use.
    fn keys(self, span: Span, len: usize, aim: Aim) -> Option<Vec<i64>> {
        let first = span.min.max(0);
        let room = usize::try_from(span.max.checked_sub(first)?).ok()?;
        if len.min(room) < FEWEST_KEYS {
            return None;
        }
        let different = match self {
            Self::Unordered => return one_bucket(first, room, len, aim),
            Self::PolicyBased => one_cluster(first, room, len)?,
            Self::PythonDict => probe_paths(first, room, len, Probing::DICT)?,
            Self::PythonSet => probe_paths(first, room, len, Probing::SET)?,
        };
        // The first of them has the slot of `first`, and is found at once.
        let repeated = if aim == Aim::Hit { first } else { different[0] };
        let mut keys = different;
        keys.resize(len, repeated);
        Some(keys)
    }
}

/// As many keys as one bucket can get, over and over.
fn one_bucket(first: i64, room: usize, len: usize, aim: Aim) -> Option<Vec<i64>> {
    // The table must grow to that size early, and no further.
    let count = |buckets: usize| buckets.min(room / buckets).min(len);
    let sizes = GCC_BUCKETS.windows(2).filter(|pair| count(pair[1]) > pair[0] && 2 * pair[0] <= len);
    let buckets = sizes.map(|pair| pair[1]).max_by_key(|&buckets| count(buckets))?;
    let stride = if aim == Aim::Hit { buckets } else { buckets - 1 };
    Some((0..count(buckets)).cycle().take(len).map(|index| first + (index * stride) as i64).collect())
}

/// Keys that fill the slots from that of `first` on, where a table tries one slot after another.
fn one_cluster(first: i64, room: usize, len: usize) -> Option<Vec<i64>> {
    /// The table's size is a power of two, and at most this many times its keys.
    const SPARSEST: usize = 4;
    let slots: usize = 1 << room.checked_ilog2()?;
    let count = (len / 2).min(slots / SPARSEST) as i64;
    Some([first + slots as i64].into_iter().chain(first + 1..first + count).collect())
}

/// How Python looks for a free slot: it tries a few in a row, and then jumps from slot `i` to `5 * i + 1`.
#[derive(Clone, Copy)]
struct Probing {
    run: usize,
    /// The sizes that the table has in both CPython and PyPy are the powers of four times this.
    least_slots: usize,
}

impl Probing {
    const DICT: Self = Self { run: 1, least_slots: 16 };
    /// CPython's only. PyPy's set is a `dict`.
    const SET: Self = Self { run: 10, least_slots: 8 };
}

/// Keys that fill the slots which Python tries for the key `first`.
fn probe_paths(first: i64, room: usize, len: usize, probing: Probing) -> Option<Vec<i64>> {
    /// The higher bits of a key would change its path.
    const MOST_FIRST: usize = 31;
    /// With this share of its slots in use, a table has just that many.
    const FILLED_PERCENT: usize = 55;
    let first = first as usize;
    let sizes = std::iter::successors(Some(probing.least_slots), |slots| Some(4 * slots));
    let slots = sizes.take_while(|&slots| slots <= len.min(room)).last()?;
    if first > MOST_FIRST {
        return None;
    }
    let mut taken = HashSet::new();
    let mut keys = Vec::new();
    // PyPy adds the key to its first jump.
    let mut starts = VecDeque::from([first, (5 * first + 1 + first) % slots]);
    while keys.len() < slots * FILLED_PERCENT / 100 {
        let start = starts.pop_front()?;
        for slot in start..slots.min(start + probing.run) {
            let is_new = taken.insert(slot);
            if is_new {
                // Another key takes the slot of `first`, and of any number below the span.
                keys.push(if slot <= first { slot + slots } else { slot } as i64);
            }
        }
        starts.push_back((5 * start + 1) % slots);
    }
    Some(keys)
}

fn is_key(schema: &Schema, var: VarId) -> bool {
    schema[var].has_plain_numbers() && schema.is_element(var)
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

    /// The steps to look each key up in GCC's chains, once the table has grown to hold them all.
    fn chained_steps(keys: &[i64]) -> usize {
        let different: HashSet<_> = keys.iter().collect();
        let buckets = GCC_BUCKETS.into_iter().find(|&buckets| buckets >= different.len()).unwrap();
        let mut chains = vec![0; buckets];
        for &key in different {
            chains[key as usize % buckets] += 1;
        }
        keys.iter().map(|&key| chains[key as usize % buckets]).sum()
    }

    /// The same in a table of that size, in which a key's slots are those of `path`.
    fn probed_steps<Path: Iterator<Item = usize>>(
        keys: &[i64],
        slots: usize,
        path: impl Fn(usize) -> Path,
    ) -> usize {
        let mut table = vec![None; slots];
        let mut costs = HashMap::new();
        let mut steps = 0;
        for &key in keys {
            let look_up =
                || path(key as usize).position(|slot| *table[slot % slots].get_or_insert(key) == key);
            steps += costs.entry(key).or_insert_with(look_up).unwrap();
        }
        steps
    }

    /// CPython shifts the key by 5 bits before its first jump, and PyPy after it.
    fn python_path(key: usize, run: usize, first_shift: u32) -> impl Iterator<Item = usize> {
        let jump = |&(slot, rest): &(usize, usize)| Some((5 * slot % (1 << 32) + 1 + rest, rest >> 5));
        std::iter::successors(Some((key, key >> first_shift)), jump)
            .flat_map(move |(slot, _)| slot..slot + run)
    }

    #[test]
    fn the_keys_take_quadratic_time_and_their_twins_do_not() {
        type Model = fn(&[i64]) -> usize;
        let models: [(HashTable, Model); 5] = [
            (HashTable::Unordered, chained_steps),
            (HashTable::PolicyBased, |keys| probed_steps(keys, 1 << 15, |key| key..)),
            (HashTable::PythonDict, |keys| probed_steps(keys, 1 << 14, |key| python_path(key, 1, 5))),
            (HashTable::PythonDict, |keys| probed_steps(keys, 1 << 14, |key| python_path(key, 1, 0))),
            (HashTable::PythonSet, |keys| probed_steps(keys, 1 << 13, |key| python_path(key, 10, 5))),
        ];
        for (table, steps) in models {
            let [hit, miss] = [Aim::Hit, Aim::Miss].map(|aim| table.keys(SPAN, LEN, aim).unwrap());
            assert!(hit.len() == LEN && hit.iter().all(|&key| SPAN.contains(key)), "{table:?}");
            assert!(steps(&hit) > LEN * LEN / 16, "{table:?}: {}", steps(&hit));
            assert!(steps(&miss) < LEN * 10, "{table:?}: {}", steps(&miss));
        }
    }
}
