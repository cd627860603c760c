//! A `Diff` as a fuzz target.

use super::cases::{self, StoredCase};
use super::climb::USUAL_SIZE;
use super::description::{Diff, ReferenceSource};
use super::fuzz::Fuzz;
use crate::check::RunMode;
use crate::input::{Input, Random, Sizes};
use crate::search::mutate::{drift, gain_one, lose_one};

/// Its bytes are judge text, so every file of a corpus and every artifact is an input as it stands.
impl Fuzz for Diff<'_> {
    fn prepare(&self) {
        self.call_on_smallest();
        if let Err(told) = self.replay_for_fuzzer() {
            eprintln!("\n{}: {told}", self.puzzle.name);
            std::process::exit(1);
        }
    }

    fn most_bytes(&self) -> Option<usize> {
        Some(64 << 20)
    }

    fn check(&self, bytes: &[u8]) {
        let Some(input) = self.decode(bytes) else { return };
        let case = self.puzzle.case(input);
        if let Some(answer) = self.or_abort(self.answer(&case.text, RunMode::Quick)) {
            self.or_abort(self.check_solvers(case, &answer));
        }
    }

    fn mutate(&self, bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        const TRIES: usize = 8;
        let usual_size = match self.max_size {
            Some(max_size) => max_size,
            None => match self.grow(random) {
                Growth::Larger(text) => return Some(text.into_bytes()),
                Growth::Usual(size) => size.max(self.puzzle.schema.least_elements()),
            },
        };
        let old = self.decode(bytes);
        for _ in 0..TRIES {
            if let Some(new) = self.mutant(old.as_ref(), usual_size, random)
                && new.elements() <= usual_size
                && Some(&new) != old.as_ref()
            {
                return Some(self.puzzle.write(&new).into_bytes());
            }
        }
        None
    }
}

/// What the next input is to be, where no `max_size` says.
enum Growth {
    /// This one, which may be larger than usual.
    Larger(String),
    /// Any of up to this size.
    Usual(usize),
}

impl Diff<'_> {
    /// A panic would bury the input in a backtrace.
    fn or_abort<T>(&self, result: Result<T, String>) -> T {
        result.unwrap_or_else(|told| {
            eprintln!("\n{}: {told}\n", self.puzzle.name);
            std::process::abort()
        })
    }

    /// The folder's cases as they were at the first call.
    fn cases_for_fuzzer(&self) -> Result<&[StoredCase], String> {
        let loaded = self.fuzzer_cases.get_or_init(|| cases::load(&self.folder, &self.puzzle));
        loaded.as_deref().map_err(String::clone)
    }

    fn replay_for_fuzzer(&self) -> Result<(), String> {
        self.ensure_a_solver()?;
        self.replay(self.cases_for_fuzzer()?)?;
        Ok(())
    }

    fn decode(&self, bytes: &[u8]) -> Option<Input> {
        let max_size = self.max_size.unwrap_or(usize::MAX);
        self.puzzle.read(bytes, Sizes::Judge).ok().filter(|input| input.elements() <= max_size)
    }

    /// Climbs to the limits first. After that, a size is tried the less often the larger it is.
    fn grow(&self, random: &mut Random) -> Growth {
        const CLIMBS_ONE_IN: usize = 4;
        const LARGE_ONE_IN: usize = 50;
        // A mutator may be used by itself, and then has nothing to time.
        if let ReferenceSource::Missing = self.reference {
            return Growth::Usual(USUAL_SIZE);
        }
        let mut climb = self.fuzzer_climb.lock().expect("no panic while locked");
        let climb = climb.get_or_insert_with(|| self.start_climb());
        while climb.is_among_usual_sizes() {
            self.or_abort(self.climb(climb, random));
        }
        if climb.next_length().is_some() && random.below(CLIMBS_ONE_IN) == 0 {
            if let Some(largest) = self.or_abort(self.climb(climb, random)).into_iter().next() {
                return Growth::Larger(largest.case.text);
            }
        } else if climb.reached > USUAL_SIZE && random.below(LARGE_ONE_IN) == 0 {
            let length = large_length(climb.reached, random);
            if let Some(input) = self.input_of_length(length, random) {
                return Growth::Larger(self.puzzle.write(&input));
            }
        }
        Growth::Usual(climb.usual_size)
    }

    fn mutant(&self, old: Option<&Input>, max_size: usize, random: &mut Random) -> Option<Input> {
        #[derive(Clone, Copy)]
        enum Mutation {
            Fresh,
            Gain,
            Loss,
            Drift,
        }
        const WEIGHTS: [(Mutation, usize); 4] =
            [(Mutation::Fresh, 2), (Mutation::Gain, 2), (Mutation::Loss, 1), (Mutation::Drift, 5)];
        let schema = &self.puzzle.schema;
        let mutation = random.weighted(&WEIGHTS);
        let Some(old) = old.filter(|old| old.elements() <= max_size) else {
            return self.fresh(max_size, random);
        };
        match mutation {
            Mutation::Fresh => self.fresh(max_size, random),
            Mutation::Gain => gain_one(schema, old, random),
            Mutation::Loss => lose_one(schema, old, random),
            Mutation::Drift => drift(schema, old, random),
        }
    }

    /// A random input, of any magnitude up to the limit; or now and then a stored one.
    fn fresh(&self, max_size: usize, random: &mut Random) -> Option<Input> {
        const STORED_ONE_IN: usize = 500;
        let magnitudes = 1 + max_size.max(1).ilog2() as usize;
        let most = max_size.min(2 << random.below(magnitudes));
        let size = random.between(most / 2, most);
        if random.below(STORED_ONE_IN) == 0 {
            self.any_stored(random)
        } else if self.puzzle.schema.grid_shape().is_some() {
            self.puzzle.generate_up_to(size.isqrt() + 1, random)
        } else {
            self.puzzle.generate_long(size, random)
        }
    }

    /// One of the folder's cases or of the puzzle's own.
    fn any_stored(&self, random: &mut Random) -> Option<Input> {
        let in_folder = self.or_abort(self.cases_for_fuzzer());
        let count = in_folder.len() + self.puzzle.stored.len();
        if count == 0 {
            return None;
        }
        let index = random.below(count);
        match in_folder.get(index) {
            Some(stored) => stored.case.input.clone(),
            None => Some(self.puzzle.stored[index - in_folder.len()].clone()),
        }
    }
}

/// A length from [`USUAL_SIZE`] to `most`.
fn large_length(most: usize, random: &mut Random) -> usize {
    const DOUBLES_PERCENT: usize = 25;
    let mut length = random.between(USUAL_SIZE, 2 * USUAL_SIZE);
    while length < most && random.percent(DOUBLES_PERCENT) {
        length *= 2;
    }
    length.min(most)
}
